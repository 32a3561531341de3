// Credits, money and counts of ways. They stay below 2^53, so that JavaScript reads them exactly,
// and arithmetic stops there rather than wrapping.
#pragma once

#include <stdint.h>

#define AMOUNT_MAX ((UINT64_C(1) << 53) - 1)

static inline uint64_t amount_least(uint64_t left, uint64_t right) {
    return left < right ? left : right;
}

// Both terms are at most AMOUNT_MAX.
static inline uint64_t amount_plus(uint64_t left, uint64_t right) {
    return amount_least(left + right, AMOUNT_MAX);
}

static inline uint64_t amount_times(uint64_t left, uint64_t right) {
    uint64_t product = 0;
    return __builtin_mul_overflow(left, right, &product) ? AMOUNT_MAX
                                                         : amount_least(product, AMOUNT_MAX);
}
