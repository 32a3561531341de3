// The odds of a spin that scores one landing, without visiting any. Reels are independent, and the
// mean of a sum is the sum of the means, so each line and each symbol is worked out by itself.
#pragma once

#include "maths/analysis/landing.h"
#include "maths/analysis/spin.h"
#include "maths/round/terms.h"

// Adds to empty `odds`. False if the game has a cluster rule, or a table grew too large.
MUST_CHECK bool shortcut_spin(const Terms *terms, const Phase *phase, const Landing *landing,
                              SpinOdds *odds);

// The rest is for the shortcuts themselves.
typedef struct Shortcut {
    const Terms *terms;
    const Game *game;
    const Landing *landing;
    double multiplier; // the phase's
    SpinOdds *odds;
    double top; // no spin pays more, before the multiplier
} Shortcut;

MUST_CHECK bool shortcut_lines(Shortcut *shortcut, unsigned rule);
MUST_CHECK bool shortcut_ways(Shortcut *shortcut, const PayRule *rule, Symbol symbol);
