#include "proto/token/seal.h"
#include "tests/support/test.h"

static KeyRing ring_of(uint64_t first, size_t count) {
    KeyRing ring = {.count = count};
    for (size_t i = 0; i < count; i++) {
        ring.keys[i] = token_key_from(test_seed(first + i).bytes);
    }
    return ring;
}

// The token's text, without its quotes.
static Buffer sealed(const KeyRing *ring, uint8_t version, const char *payload) {
    Buffer token = {0};
    seal_write(&token, NULL, ring, TOKEN_ROUND, version, payload, strlen(payload));
    token.length -= 2;
    memmove(token.data, token.data + 1, token.length);
    buffer_text(&token);
    return token;
}

static ProblemCode try_token(const char *token, const KeyRing *ring, TokenKind kind,
                             const char *expected) {
    Problem problem = {0};
    Faults faults = {.first = &problem};
    Node node = node_root(json_string_nocheck(token), &faults);
    Buffer payload = {0};
    uint8_t version = 0;
    if (seal_open(&node, ring, kind, 1, &version, &payload)) {
        REQUIRE(version == 1 && strcmp(buffer_text(&payload), expected) == 0);
    }
    buffer_free(&payload);
    json_decref(node.value);
    return problem.code;
}

TEST(a_token_has_one_spelling) {
    KeyRing ring = ring_of(1, 1);
    // Each length leaves another number of spare bits in the last character.
    for (const char *const *payload = NAMES("", "a", "ab"); *payload != NULL; payload++) {
        Buffer token = sealed(&ring, 1, *payload);
        for (size_t at = 0; at <= token.length; at++) {
            char right = token.data[at];
            token.data[token.length + 1] = '\0';
            for (int byte = 0; byte <= UINT8_MAX; byte++) {
                token.data[at] = (char)byte;
                REQUIRE(try_token(token.data, &ring, TOKEN_ROUND, *payload) ==
                        ((char)byte == right ? PROBLEM_NONE : PROBLEM_INVALID_TOKEN));
            }
            token.data[at] = right;
        }
        buffer_free(&token);
    }
}

TEST(any_key_of_the_ring_opens_a_token_of_its_own_kind) {
    KeyRing sealer = ring_of(3, 2);
    KeyRing with_it = ring_of(1, 3);
    KeyRing without_it = ring_of(4, 3);
    Buffer token = sealed(&sealer, 1, "round");
    Buffer again = sealed(&sealer, 1, "round");
    ck_assert_str_ne(token.data, again.data);
    ck_assert_int_eq(try_token(token.data, &with_it, TOKEN_ROUND, "round"), PROBLEM_NONE);
    ck_assert_int_eq(try_token(token.data, &without_it, TOKEN_ROUND, ""), PROBLEM_INVALID_TOKEN);
    ck_assert_int_eq(try_token(token.data, &sealer, TOKEN_LETTERS, ""), PROBLEM_INVALID_TOKEN);
    buffer_free(&token);
    buffer_free(&again);
}

TEST(only_an_authentic_token_can_be_newer) {
    KeyRing ring = ring_of(1, 1);
    KeyRing other = ring_of(2, 1);
    Buffer token = sealed(&ring, 2, "future");
    ck_assert_int_eq(try_token(token.data, &ring, TOKEN_ROUND, ""), PROBLEM_NEWER_VERSION);
    ck_assert_int_eq(try_token(token.data, &other, TOKEN_ROUND, ""), PROBLEM_INVALID_TOKEN);
    buffer_free(&token);
}
