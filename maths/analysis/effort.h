// What a method will cost, so that one which would take hours is refused at once. Effort is counted
// in landings of an ordinary game, and never timed, so every machine gives the same answer.
#pragma once

#include "maths/analysis/phase.h"

// Of scoring one grid.
double effort_of_step(const Game *game);

// A few spins of a phase with no refill from weights, played to see how much they do.
typedef struct Trial {
    double effort; // of enumerating one landing; at least 1
    bool endless;  // the spin from `stops` was still going at the step limit
    uint32_t stops[MAX_COLS];
} Trial;

Trial effort_try(const Game *game, const Phase *phase);

// The shortcuts cannot tell beforehand, so they pay as they go.
typedef struct Budget {
    double left;
} Budget;

// What one row of a table, and one look at a cell or a set of symbols, cost.
#define EFFORT_OF_ROW 0.5
#define EFFORT_OF_LOOK 0.02

// False once it has run out.
MUST_CHECK static inline bool budget_spend(Budget *budget, double effort) {
    budget->left -= effort;
    return budget->left >= 0;
}
