// What every fuzz target has: libFuzzer's entry points, checks that crash, and files in memory.
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "proto/problem.h"

// NOLINTBEGIN(readability-identifier-naming)
int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t most, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
// NOLINTEND(readability-identifier-naming)

// Each target defines these two. Only during the first can the product read the disk.
void fuzz_set_up(void);
void fuzz_one(const char *input, size_t size);

// The entries of the dictionary that libFuzzer was given.
extern json_t *fuzz_words;

_Noreturn void fuzz_fail(const char *file, int line, const char *format, ...) PRINTF_LIKE(3, 4);
#define FAIL(...) fuzz_fail(__FILE__, __LINE__, __VA_ARGS__)
#define ENSURE(condition) ((condition) ? (void)0 : FAIL("%s", #condition))

// The tree of something that the product wrote, which must be one valid JSON value.
MUST_CHECK json_t *fuzz_parse_output(const Buffer *text);
// Errors, warnings and notes must be whole lines that cannot steer a terminal.
void fuzz_check_lines(const Buffer *text);

// Makes or replaces a file that text_file_read finds, with a copy of the bytes.
void fuzz_put_file(const char *path, const void *bytes, size_t size);
// Puts each real file that matches `pattern` under its bare name.
void fuzz_copy_files(const char *pattern);
// From now on text_file_read finds no other files.
void fuzz_hide_disk(void);
