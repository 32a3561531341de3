#include "maths/standalone/refill.h"

#include <math.h>

// Park and Miller's "minimal standard" generator.
enum { LEHMER_MODULUS = 2147483647, LEHMER_MULTIPLIER = 16807, LEHMER_STATES = LEHMER_MODULUS - 1 };

static uint64_t alphabet_length(const Alphabet *alphabet) {
    return alphabet->run_count > 0 ? alphabet->end[alphabet->run_count - 1] : 0;
}

static void alphabet_add(Alphabet *alphabet, Symbol symbol, uint64_t copies) {
    alphabet->symbol[alphabet->run_count] = symbol;
    alphabet->end[alphabet->run_count] = alphabet_length(alphabet) + copies;
    alphabet->run_count++;
}

// An index past the end means the last entry.
static Symbol alphabet_at(const Alphabet *alphabet, double index) {
    unsigned run = 0;
    while (run + 1 < alphabet->run_count && (double)alphabet->end[run] <= index) {
        run++;
    }
    return alphabet->symbol[run];
}

AlphabetFault alphabet_of_weights(Alphabet *alphabet, const double *weights, size_t count) {
    double smallest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        smallest = weights[i] > 0 ? fmin(smallest, weights[i]) : smallest;
    }
    alphabet->run_count = 0;
    for (size_t i = 0; i < count; i++) {
        double copies = ceil(weights[i] / smallest);
        if (copies > (double)(ALPHABET_MAX_LENGTH - alphabet_length(alphabet))) {
            return ALPHABET_TOO_LONG;
        }
        if (copies > 0) {
            alphabet_add(alphabet, (Symbol)(i + 1), (uint64_t)copies);
        }
    }
    return alphabet->run_count > 0 ? ALPHABET_OK : ALPHABET_EMPTY;
}

AlphabetFault alphabet_of_grid(Alphabet *alphabet, const Grid *grid) {
    bool seen[SYMBOL_IDS] = {[BLANK] = true};
    alphabet->run_count = 0;
    for (unsigned cell = 0; cell < cell_at(grid->cols, 0); cell++) {
        Symbol symbol = grid->symbol[cell];
        if (!seen[symbol]) {
            seen[symbol] = true;
            alphabet_add(alphabet, symbol, 1);
        }
    }
    return alphabet->run_count > 0 ? ALPHABET_OK : ALPHABET_EMPTY;
}

static uint64_t lehmer_start(double seed) {
    double magnitude = fabs(seed);
    double whole = floor(magnitude < 1 ? magnitude * LEHMER_STATES : magnitude);
    uint64_t state = (uint64_t)fmod(whole, LEHMER_MODULUS);
    return state != 0 ? state : LEHMER_STATES;
}

void refill_from_first_seed(Grid *grid, const Slide *slide, const Alphabet *alphabet, double seed) {
    double length = (double)alphabet_length(alphabet);
    uint64_t state = lehmer_start(seed);
    for (unsigned gap = 0; gap < slide->gap_count; gap++) {
        state = state * LEHMER_MULTIPLIER % LEHMER_MODULUS;
        double index = floor((double)(state - 1) / LEHMER_STATES * length);
        grid->symbol[slide->gaps[gap]] = alphabet_at(alphabet, index);
    }
}

void refill_per_cell(Grid *grid, const Slide *slide, const Alphabet *alphabet,
                     const double *seeds) {
    double length = (double)alphabet_length(alphabet);
    for (unsigned gap = 0; gap < slide->gap_count; gap++) {
        double index = floor(seeds[gap] * length / REFILL_SEED_RANGE);
        grid->symbol[slide->gaps[gap]] = alphabet_at(alphabet, index);
    }
}

// A fraction of 1 comes from a generator on another scale, and would always draw the first symbol.
bool refill_accepts_per_cell(double seed) {
    return seed == 0 || (seed >= 1 && seed < REFILL_SEED_RANGE);
}

uint64_t refill_next_seed(Isaac *stream) {
    // word * 10^12 / 2^32, with 2^12 cancelled so that the product fits 64 bits.
    return isaac_word(stream) * ((uint64_t)REFILL_SEED_RANGE >> 12) >> 20;
}
