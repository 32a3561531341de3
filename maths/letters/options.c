#include "maths/letters/options.h"

enum { PERCENT = LETTERS_ONE / 100, DEFAULT_COLS = 7 };

const LetterOptions LETTERS_DEFAULTS = {
    .shape = {.cols = DEFAULT_COLS, .rows = 8, .adjacency = ADJACENCY_HEX},
    .min_length = 3,
    .length_for_bonus = 6,
    .scramble_fire = 1,
    .qu = true,
    .scoring.values = {1, 3, 2, 2, 1, 4, 2, 3, 1, 6, 5, 1, 3,
                       1, 1, 3, 7, 1, 1, 1, 2, 4, 4, 6, 4, 7},
    .scoring.multiplier_count = 11,
    .scoring.multipliers = {100 * PERCENT, 100 * PERCENT, 100 * PERCENT, 100 * PERCENT,
                            150 * PERCENT, 200 * PERCENT, 250 * PERCENT, 300 * PERCENT,
                            400 * PERCENT, 500 * PERCENT, 600 * PERCENT},
    .fire = {.chance = 6 * PERCENT,
             .per_level = 3 * PERCENT,
             .per_weak = 18 * PERCENT,
             .weak_below = 8,
             .most = DEFAULT_COLS},
    .level_count = 9,
    .levels = {100, 250, 500, 850, 1300, 1900, 2700, 3700, 5000},
};
