#include "maths/random/isaac.h"

#include <stddef.h>
#include <string.h>

enum { LANES = 8, HALF = ISAAC_WORDS / 2 };

static const uint32_t GOLDEN_RATIO = 0x9e3779b9;

HOT_INLINE void mix(uint32_t lane[LANES]) {
    // Even lanes take their neighbour shifted left, odd lanes shifted right.
    static const unsigned shifts[LANES] = {11, 2, 8, 16, 10, 4, 8, 9};
#pragma GCC unroll 8
    for (size_t i = 0; i < LANES; i++) {
        uint32_t neighbour = lane[(i + 1) % LANES];
        lane[i] ^= i % 2 == 0 ? neighbour << shifts[i] : neighbour >> shifts[i];
        lane[(i + 3) % LANES] += lane[i];
        lane[(i + 1) % LANES] += lane[(i + 2) % LANES];
    }
}

HOT_INLINE void absorb(uint32_t lane[LANES], const uint32_t *input, uint32_t *memory) {
    for (size_t at = 0; at < ISAAC_WORDS; at += LANES) {
#pragma GCC unroll 8
        for (size_t i = 0; i < LANES; i++) {
            lane[i] += input[at + i];
        }
        mix(lane);
#pragma GCC unroll 8
        for (size_t i = 0; i < LANES; i++) {
            memory[at + i] = lane[i];
        }
    }
}

void isaac_seed_words(Isaac *stream, const uint32_t words[ISAAC_WORDS]) {
    uint32_t lane[LANES];
    for (size_t i = 0; i < LANES; i++) {
        lane[i] = GOLDEN_RATIO;
    }
    for (int pass = 0; pass < 4; pass++) {
        mix(lane);
    }
    absorb(lane, words, stream->memory);
    absorb(lane, stream->memory, stream->memory);
    stream->accumulator = stream->previous = stream->counter = 0;
    isaac_refill(stream);
}

void isaac_seed(Isaac *stream, const Seed *seed) {
    uint32_t words[ISAAC_WORDS] = {0};
    for (size_t i = 0; i < SEED_BYTES; i++) {
        words[i / 4] |= (uint32_t)seed->bytes[i] << (8 * (i % 4));
    }
    isaac_seed_words(stream, words);
}

// Makes result `at`, which is also the next call's `previous`.
HOT_INLINE uint32_t generate(Isaac *stream, size_t at, uint32_t *accumulator, uint32_t shifted,
                             uint32_t previous) {
    uint32_t *memory = stream->memory;
    uint32_t old = memory[at];
    *accumulator = (*accumulator ^ shifted) + memory[at ^ HALF];
    uint32_t fresh = memory[(old >> 2) % ISAAC_WORDS] + *accumulator + previous;
    memory[at] = fresh;
    return stream->results[at] = memory[(fresh >> 10) % ISAAC_WORDS] + old;
}

void isaac_refill(Isaac *stream) {
    uint32_t accumulator = stream->accumulator;
    uint32_t previous = stream->previous + ++stream->counter;
    for (size_t at = 0; at < ISAAC_WORDS; at += 4) {
        previous = generate(stream, at, &accumulator, accumulator << 13, previous);
        previous = generate(stream, at + 1, &accumulator, accumulator >> 6, previous);
        previous = generate(stream, at + 2, &accumulator, accumulator << 2, previous);
        previous = generate(stream, at + 3, &accumulator, accumulator >> 16, previous);
    }
    stream->accumulator = accumulator;
    stream->previous = previous;
    stream->unused = ISAAC_WORDS;
}
