#include "maths/round/stages.h"

// None outlasts its step, so every mystery symbol on the grid has just arrived.
static void turn(Round *round, const void *options) {
    const MysteryOptions *mystery = options;
    MysteryState *state = &round->mechanics.mystery;
    state->turned = grid_find(&round->grid, mystery->symbol);
    if (!cells_any(&state->turned)) {
        return;
    }
    state->became = (Symbol)weights_pick(&mystery->weights, round->stream);
    FOR_EACH_CELL (cell, &state->turned) {
        round->grid.symbol[cell] = state->became;
    }
    mechanic_acted(round, MECHANIC_MYSTERY);
}

const Mechanic mystery_mechanic = {.name = "mystery", .stages = {[STAGE_TRANSFORM] = turn}};
