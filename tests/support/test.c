#include "tests/support/test.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

// Only a hang should reach it, even under the sanitizers on a busy machine.
enum { TIMEOUT_SECONDS = 300 };

static SRunner *runner;

// A file's constructors run together, so a new file name starts a new suite.
void test_register(const TTest *test) {
    static const char *file = "";
    static TCase *test_case;
    if (runner == NULL) {
        runner = srunner_create(NULL);
    }
    if (strcmp(file, test->file) != 0) {
        file = test->file;
        Suite *suite = suite_create(file);
        test_case = tcase_create("all");
        tcase_set_timeout(test_case, TIMEOUT_SECONDS);
        suite_add_tcase(suite, test_case);
        srunner_add_suite(runner, suite);
    }
    tcase_add_test(test_case, test);
}

void test_fail(const char *file, int line, const char *condition) {
    ck_abort_msg("%s:%d: %s", file, line, condition);
    abort();
}

Seed test_seed(uint64_t number) {
    Seed seed = {{0}};
    for (size_t i = 0; i < sizeof number; i++) {
        seed.bytes[i] = (uint8_t)(number >> (8 * i));
    }
    return seed;
}

Isaac test_stream(uint64_t number) {
    Seed seed = test_seed(number);
    Isaac stream;
    isaac_seed(&stream, &seed);
    return stream;
}

int main(void) {
    if (sodium_init() < 0) {
        return EXIT_FAILURE;
    }
    srunner_run_all(runner, CK_ENV);
    int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
