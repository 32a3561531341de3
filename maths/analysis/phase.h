// Questions about a phase that decide how it can be analysed.
#pragma once

#include "maths/round/round.h"

static inline unsigned phase_index(const Game *game, const Phase *phase) {
    return (unsigned)(phase - game->phases);
}

static inline bool phase_has_mechanics(const Phase *phase) {
    bool any = false;
    for (unsigned i = 0; i < MAX_MECHANICS; i++) {
        any |= phase->mechanics[i] != NULL;
    }
    return any;
}

// The largest award that the player can get.
static inline unsigned phase_most_nudges(const Phase *phase) {
    unsigned most = 0;
    for (unsigned n = 0; phase->nudge != NULL && n < phase->nudge->award.count; n++) {
        most = weights_of(&phase->nudge->award, n) > 0 ? n : most;
    }
    return most;
}

// Whether the round's next step belongs to the spin that it is in.
static inline bool spin_goes_on(const Round *round) {
    return round->next != ACTION_NONE && round->next != ACTION_SPIN &&
           round->next != ACTION_FREE_SPIN;
}
