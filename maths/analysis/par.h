// A PAR sheet: the exact odds of each phase's spin, and from those, of each mode's round. All of it
// is before any cap, and under the best play. A figure that is not known exactly is NAN.
#pragma once

#include "maths/analysis/enumeration.h"

typedef enum ObstacleKind {
    OBSTACLE_NONE,
    OBSTACLE_UNUSED,     // no mode that can be solved plays the phase
    OBSTACLE_REFILL,     // cascades draw from weights, so a spin has no last outcome
    OBSTACLE_CARRY,      // a spin depends on the one before
    OBSTACLE_MECHANIC,   // `mechanic`, by itself or with the rest of the phase
    OBSTACLE_CYCLE,      // more work than the limit; `work` is how much
    OBSTACLE_NUDGES,     // too many ways to spend an award
    OBSTACLE_CASCADE,    // it never ends from `stops`
    OBSTACLE_RETRIGGERS, // a spin leads to one more or over, on average
} ObstacleKind;

// Why there is no exact answer.
typedef struct Obstacle {
    ObstacleKind kind;
    const Phase *phase;
    MechanicId mechanic;
    double work;
    uint32_t stops[MAX_COLS];
} Obstacle;

// One spin, without what it triggers.
typedef struct PhaseSheet {
    Obstacle obstacle;
    double cycle;
    double work; // of an enumeration, in landings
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

// Adds up every slice in order, stopping early if one is endless. False if it was interrupted.
typedef bool EnumerationRunner(void *context, const Enumeration *enumeration, Slice *sum);

// The most work for one phase, in landings: minutes on one thread.
#define PAR_DEFAULT_LIMIT UINT64_C(10000000000)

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
