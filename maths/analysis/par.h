// A PAR sheet: the exact odds of each phase's spin, and from those, of each mode's round. All of it
// is before any cap, and under the best play. A figure that is not known exactly is NAN.
#pragma once

#include "maths/analysis/enumeration.h"

// One spin, without what it triggers.
typedef struct PhaseSheet {
    Obstacle obstacle;
    double cycle;
    double work; // of an enumeration, as effort.h counts it; INFINITY if a mechanic rules it out
    bool can_enumerate, enumerated;
    SpinOdds odds; // its pays are in order of type, symbol and count
    double credits;
    double hit_rate, std_dev, top; // only if it was enumerated; the last two in credits
} PhaseSheet;

// A whole round. Amounts are in credits.
typedef struct ModeSheet {
    const Mode *mode;
    Obstacle obstacle;
    double cost, cap;
    double rtp;
    double spins[MAX_PHASES];  // the mean number in a round
    double chance[MAX_PHASES]; // that a round has any
    // Only if every phase that it plays was enumerated. With retriggers, `top` is INFINITY.
    double hit_rate, std_dev, top;
    // Whether some round might be cut short. Without an enumeration this errs toward true.
    bool cap_could_lower, step_limit_could_lower;
} ModeSheet;

typedef struct Par {
    Terms terms;
    PhaseSheet phases[MAX_PHASES];
    unsigned mode_count;
    ModeSheet modes[MAX_MODES];
    SpinWorth worth;
} Par;

// Adds up every slice in order, stopping early at an obstacle. False if it was interrupted.
typedef bool EnumerationRunner(void *context, const Enumeration *enumeration, Slice *sum);

// The most work for one phase, as effort.h counts it: a few minutes on one thread.
#define PAR_DEFAULT_LIMIT UINT64_C(2000000000)
// Weeks on one thread.
#define PAR_LARGEST_LIMIT UINT64_C(10000000000000)

typedef struct ParRequest {
    const Game *game;
    const Mode *mode; // NULL for all of them
    unsigned lines;   // as terms_make accepts them
    bool full;        // enumerate for the figures that need it, even where that is slow
    uint64_t limit;
    EnumerationRunner *run;
    void *context;
} ParRequest;

// NULL if it was interrupted.
MUST_CHECK Par *par_solve(const ParRequest *request);
void par_free(Par *par);

// Whether the best play depends on Par.worth at all.
bool par_worth_matters(const Game *game);
// Whether best_play_choose is exact on these terms, and needs no estimate of what a choice leads
// to.
bool par_knows_best_play(const Terms *terms);
