// Compiler annotations, by what they are for.
#pragma once

#define MUST_CHECK __attribute__((warn_unused_result))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define HOT_INLINE static inline __attribute__((always_inline))
#define OUT_OF_LINE static __attribute__((noinline))
#define UNROLLED _Pragma("GCC unroll 6")
#define UNLIKELY(condition) __builtin_expect((condition), 0)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
