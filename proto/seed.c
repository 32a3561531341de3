#include "proto/seed.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>

#include "maths/amount.h"

enum { SEED_HEX_DIGITS = 2 * SEED_BYTES, SUSPECT_HEX_DIGITS = 48 };

// Unicode's White_Space, and the two invisible characters that a paste most often brings.
static const char *const SPACES[] = {
    " ",      "\t",     "\n",     "\v",     "\f",     "\r",     "\xc2\x85", "\u00a0", "\u1680",
    "\u2000", "\u2001", "\u2002", "\u2003", "\u2004", "\u2005", "\u2006",   "\u2007", "\u2008",
    "\u2009", "\u200a", "\u2028", "\u2029", "\u202f", "\u205f", "\u3000",   "\u200b", "\ufeff"};

static bool has_space_at_an_end(const char *text, size_t length) {
    for (size_t i = 0; i < COUNT_OF(SPACES); i++) {
        size_t size = strlen(SPACES[i]);
        if (size <= length && (memcmp(text, SPACES[i], size) == 0 ||
                               memcmp(text + length - size, SPACES[i], size) == 0)) {
            return true;
        }
    }
    return false;
}

const char *seed_from_text(const char *text, Seed *seed) {
    size_t length = strlen(text);
    if (length == 0) {
        return "the seed is empty; give 64 hex digits or any other text";
    }
    if (has_space_at_an_end(text, length)) {
        return "the seed has white space at one end, which would play another round; remove it";
    }
    size_t prefix = text[0] == '0' && (text[1] == 'x' || text[1] == 'X') ? 2 : 0;
    size_t digits = strspn(text + prefix, "0123456789abcdefABCDEF");
    if (digits == SEED_HEX_DIGITS && length == SEED_HEX_DIGITS) {
        sodium_hex2bin(seed->bytes, SEED_BYTES, text, length, NULL, NULL, NULL);
        return NULL;
    }
    if (digits >= SUSPECT_HEX_DIGITS && prefix + digits == length) {
        return "the seed looks like a badly pasted hex seed; give exactly 64 hex digits, without "
               "0x";
    }
    crypto_generichash(seed->bytes, SEED_BYTES, (const unsigned char *)text, length, NULL, 0);
    return NULL;
}

bool seed_read(const Node *node, Seed *seed) {
    char decimal[24];
    const char *text = json_string_value(node->value);
    if (json_is_number(node->value)) {
        uint64_t number = 0;
        if (!node_uint(node, 0, AMOUNT_MAX, &number)) {
            return false;
        }
        snprintf(decimal, sizeof decimal, "%" PRIu64, number);
        text = decimal;
    }
    if (text == NULL) {
        return NODE_FAIL(node, node_absent(node) ? PROBLEM_MISSING_FIELD : PROBLEM_INVALID_SEED,
                         "give 64 hex digits, any other text, or a whole number");
    }
    const char *refusal = seed_from_text(text, seed);
    return refusal == NULL || NODE_FAIL(node, PROBLEM_INVALID_SEED, "%s", refusal);
}

void seed_fresh(Seed *seed) {
    randombytes_buf(seed->bytes, SEED_BYTES);
}
