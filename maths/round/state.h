// All that a round in play remembers, as one flat struct.
#pragma once

#include "maths/pays/scoring.h"
#include "maths/round/step.h"
#include "maths/round/terms.h"

// Hears of wins and triggers as they happen, at far less cost than a Step. Either function may be
// NULL. A win's positions are not filled in for it.
typedef struct Observer {
    void (*on_win)(void *context, const Win *win);
    void (*on_trigger)(void *context, const Triggered *triggered);
    void *context;
} Observer;

typedef struct Round {
    // For anyone to read between steps.
    const Terms *terms;
    const Phase *phase; // of the last step; before the first, the mode's
    Action next;        // ACTION_NONE once the round has ended
    unsigned steps;     // played so far, so the last one's number is one less
    bool capped;
    unsigned cascades;    // so far in this spin
    unsigned nudges_left; // while the player is to choose a nudge
    uint32_t stops[MAX_COLS];
    Grid grid;

    // The engine's own.
    bool awaits_choice;
    Scoring scoring;
} Round;
