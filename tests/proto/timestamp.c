#include "proto/timestamp.h"

#include "tests/support/test.h"

// From `date -u -d 2024-02-29 +%s`.
static const uint64_t LEAP_DAY = UINT64_C(1709164800000);

TEST(every_spelling_of_a_moment_reads_alike) {
    const char *const texts[] = {"2024-02-29", "2024-02-29T00:00:00Z",
                                 "2024-02-29T00:00:00.000999Z", "2024-02-29T05:30:00+05:30",
                                 "2024-02-28T16:00:00-08:00"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        uint64_t milliseconds = 0;
        ck_assert_msg(timestamp_parse(texts[i], &milliseconds), "%s", texts[i]);
        ck_assert_uint_eq(milliseconds, LEAP_DAY);
    }
}

TEST(a_doubtful_time_is_refused) {
    const char *const texts[] = {"",
                                 "2023-02-29",
                                 "2024-13-01",
                                 "01/02/2024",
                                 "1709164800",
                                 "01-02-24",
                                 "2024-02-29T00:00:00",
                                 "2024-02-29T00:00:00 01:00",
                                 "2024-02-29T00:00:00Zx",
                                 "1969-12-31"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        ck_assert_msg(!timestamp_parse(texts[i], &(uint64_t){0}), "%s", texts[i]);
    }
}

TEST(a_time_is_written_to_the_millisecond) {
    Buffer out = {0};
    timestamp_write(&out, "at", LEAP_DAY + 61050);
    ck_assert_str_eq(buffer_text(&out), "\"at\":\"2024-02-29T00:01:01.050Z\"");
    buffer_free(&out);
    uint64_t milliseconds = 0;
    ck_assert(timestamp_parse("2024-02-29T00:01:01.05Z", &milliseconds));
    ck_assert_uint_eq(milliseconds, LEAP_DAY + 61050);
}
