// What is derived for each phase when its game is prepared.
#pragma once

#include "maths/mechanics/mechanic.h"

typedef struct Hook {
    StageHook *run; // NULL ends a list
    const void *options;
} Hook;

// A spin can finish with a scatter pay or a trigger only if it shows this many of this symbol.
typedef struct Watch {
    Symbol symbol;
    unsigned least;
} Watch;

typedef struct PhasePlan {
    bool has_mechanics;
    bool has_even_strips; // strips whose stops are all as likely
    unsigned watch_count;
    Watch watches[MAX_SYMBOLS];
    Hook hooks[STAGE_COUNT][MAX_MECHANICS + 1];
} PhasePlan;

const PhasePlan *phase_plan_make(Game *game, const Phase *phase);
