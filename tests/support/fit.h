// Pearson's chi-square test of what the engine lands, against the odds in the game file.
#pragma once

#include "maths/game.h"

// Its modes land from plain strips, from strips with stop weights, and from symbol weights.
#define FIT_GAME "tests/randomness/landings.json"

typedef struct Fit {
    double statistic;
    size_t freedom; // its degrees of freedom
    double p;       // the chance that fair draws fit this badly, or worse
} Fit;

// Something counted where the odds are 0 gives a p of 0.
Fit fit_counts(const uint64_t *counts, const double *odds, size_t cells);

// Plays `rounds` first landings, all from one stream or else each from its own seed. fits[col] is
// of that reel's stop (from weights, its top symbol), and fits[cols] of the first two together.
void fit_landings(const Game *game, const Mode *mode, bool seed_each, uint64_t rounds,
                  Fit fits[MAX_COLS + 1]);
