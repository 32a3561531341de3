// The time of day, for a round's id and its record. No outcome depends on it.
#pragma once

#include <stdint.h>
#include <time.h>

static inline uint64_t clock_utc_microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}
