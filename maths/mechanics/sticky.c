#include "maths/round/stages.h"

static void release_all(Round *round, const void *options) {
    (void)options;
    round->mechanics.sticky.staying = (Cells){{0}};
}

static void cover_landing(Round *round, const void *options) {
    (void)options;
    StickyState *state = &round->mechanics.sticky;
    state->held = state->staying;
    FOR_EACH_CELL (cell, &state->held) {
        round->grid.symbol[cell] = state->symbol[cell];
        round->grid.value[cell] = state->value[cell];
    }
    cells_remove_all(&round->arrived, &state->held);
}

static void note_who_stays(Round *round, const void *options) {
    const StickyOptions *sticky = options;
    StickyState *state = &round->mechanics.sticky;
    const Grid *grid = &round->grid;
    Cells shown = grid_find_any(grid, &sticky->symbols);
    state->staying = (Cells){{0}};
    FOR_EACH_CELL (cell, &shown) {
        bool was_held = cells_has(&state->held, cell) && state->symbol[cell] == grid->symbol[cell];
        state->symbol[cell] = grid->symbol[cell];
        state->value[cell] = grid->value[cell];
        state->spins_left[cell] =
            (uint16_t)(was_held ? state->spins_left[cell] - 1U : sticky->spins);
        if (sticky->spins == 0 || state->spins_left[cell] > 0) {
            cells_add(&state->staying, cell);
        }
    }
    if (cells_any(&shown)) {
        mechanic_acted(round, MECHANIC_STICKY);
    }
}

const Mechanic sticky_mechanic = {
    .name = "sticky",
    .stages = {[STAGE_ENTER] = release_all,
               [STAGE_LAND] = cover_landing,
               [STAGE_FINISH] = note_who_stays},
};
