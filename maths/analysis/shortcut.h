// The odds of a spin that scores one grid, without visiting any. Reels are independent, and the
// mean of a sum is the sum of the means, so each line and each symbol is worked out by itself.
#pragma once

#include "maths/analysis/effort.h"
#include "maths/analysis/setup.h"
#include "maths/analysis/spin.h"

// A bit for each of the phase's mechanics that has no shortcut.
unsigned shortcut_blockers(const Phase *phase);
bool shortcut_exists(const Game *game, const Phase *phase);
// Adds to empty `odds`. False if a table grew too large or the budget ran out.
MUST_CHECK bool shortcut_spin(const Setup *setup, Budget *budget, SpinOdds *odds);

// The rest is for the shortcuts themselves.
typedef struct Shortcut {
    const Game *game;
    const Phase *phase;
    const Landing *landing;
    unsigned lines; // as in Terms
    Budget *budget;
    SpinOdds *odds;
    double top; // no spin pays more, before the phase's multiplier
} Shortcut;

// Counts `hits` wins a spin, each of `credits` before the phase's multiplier.
static inline void shortcut_pay(Shortcut *shortcut, WinType type, Symbol symbol, unsigned count,
                                double hits, double credits) {
    spin_odds_pay(shortcut->odds, type, symbol, count, hits,
                  hits * credits * shortcut->phase->multiplier);
}

static inline unsigned shortcut_active_lines(const Shortcut *shortcut, const PayRule *rule) {
    return shortcut->lines != 0 ? shortcut->lines : rule->line_count;
}

MUST_CHECK bool shortcut_lines(Shortcut *shortcut, unsigned rule);
MUST_CHECK bool shortcut_ways(Shortcut *shortcut, const PayRule *rule, Symbol symbol);
MUST_CHECK bool shortcut_mechanics(Shortcut *shortcut);
MUST_CHECK bool shortcut_hold_and_win(Shortcut *shortcut, const HoldAndWinOptions *hold);

// The mean number of cells of `symbol`, counted only on grids with at least `least` of `among`.
MUST_CHECK bool shortcut_mean_cells(const Shortcut *shortcut, Symbol symbol,
                                    const SymbolList *among, unsigned least, double *cells);
// Pays the prizes on so many cells a spin of a carrier. Returns its largest.
double shortcut_prizes(Shortcut *shortcut, Symbol symbol, double cells);
