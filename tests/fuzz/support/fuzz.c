#include "tests/fuzz/support/fuzz.h"

#include <sodium.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

json_t *fuzz_words;

// On standard output, since standard error is closed to silence the daemon's log.
void fuzz_fail(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("%s:%d: failed: ", file, line);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    fflush(stdout);
    abort();
}

json_t *fuzz_parse_output(const Buffer *text) {
    json_error_t error;
    json_t *tree = json_loadb(text->data, text->length, JSON_REJECT_DUPLICATES, &error);
    if (tree == NULL) {
        FAIL("not JSON (%s): %.*s", error.text, (int)text->length, text->data);
    }
    return tree;
}

void fuzz_check_lines(const Buffer *text) {
    for (size_t i = 0; i < text->length; i++) {
        if ((uint8_t)text->data[i] < ' ' && text->data[i] != '\n') {
            FAIL("a control character at byte %zu of: %.*s", i, (int)text->length, text->data);
        }
    }
    ENSURE(text->length == 0 || text->data[text->length - 1] == '\n');
}

// Fresh seeds and nonces start again with each input, so that a failure can be repeated.
static _Thread_local unsigned entropy;

static uint32_t repeatable_word(void) {
    return (uint32_t)rand_r(&entropy);
}

static void repeatable_bytes(void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)repeatable_word();
    }
}

static void read_dictionary(const char *path) {
    FILE *file = fopen(path, "re");
    ENSURE(file != NULL);
    char word[64];
    while (fscanf(file, " \"%63[^\"]\"", word) == 1) {
        json_array_append_new(fuzz_words, json_string(word));
    }
    fclose(file);
}

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer fixes the type
int LLVMFuzzerInitialize(int *count, char ***arguments) {
    static randombytes_implementation source = {.random = repeatable_word, .buf = repeatable_bytes};
    ENSURE(randombytes_set_implementation(&source) == 0 && sodium_init() >= 0);
    fuzz_words = json_pack("[s]", "");
    for (int i = 1; i < *count; i++) {
        if (strncmp((*arguments)[i], "-dict=", strlen("-dict=")) == 0) {
            read_dictionary((*arguments)[i] + strlen("-dict="));
        }
    }
    fuzz_set_up();
    fuzz_hide_disk();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    entropy = 1;
    fuzz_one((const char *)data, size);
    return 0;
}
