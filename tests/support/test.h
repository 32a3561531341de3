// TEST(name) { ... } is a Check test that adds itself to the suite named after its file.
#pragma once

#include <check.h>

#include "maths/random/isaac.h"

void test_register(const TTest *test);

// NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared
#define TEST(name)                                                                                 \
    static const TTest *name;                                                                      \
    __attribute__((constructor)) static void register_##name(void) {                               \
        test_register(name);                                                                       \
    }                                                                                              \
    START_TEST(name)
// NOLINTEND(bugprone-macro-parentheses)

// For loops: unlike ck_assert, it costs nothing while it holds.
#define REQUIRE(condition) ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, #condition))
_Noreturn void test_fail(const char *file, int line, const char *condition);

// A different seed for each number, and the stream that it starts.
Seed test_seed(uint64_t number);
Isaac test_stream(uint64_t number);
