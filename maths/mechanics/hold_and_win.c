#include "maths/round/stages.h"

static void start_if_enough(Round *round, const void *options) {
    const HoldAndWinOptions *hold = options;
    Cells prizes = grid_find_any(&round->grid, &hold->symbols);
    if (cells_count(&prizes) >= hold->count) {
        round->mechanics.hold_and_win = (HoldAndWinState){prizes, prizes, hold->respins};
        mechanic_start_bonus(round, MECHANIC_HOLD_AND_WIN);
    }
}

static void pay(Round *round, const HoldAndWinOptions *hold, bool is_full) {
    const Cells *locked = &round->mechanics.hold_and_win.locked;
    values_pay_prizes(round, hold->values, locked);
    if (is_full && hold->full_grid > 0) {
        scoring_pay(&round->scoring, &(Win){.type = WIN_FULL_GRID,
                                            .symbol = hold->symbols.ids[0],
                                            .count = cells_count(locked),
                                            .credits = hold->full_grid,
                                            .positions = *locked});
    }
}

static bool respin(Round *round, const void *options, Choice choice) {
    (void)choice;
    const HoldAndWinOptions *hold = options;
    HoldAndWinState *state = &round->mechanics.hold_and_win;
    Cells spinning = grid_cells(&round->grid);
    cells_remove_all(&spinning, &state->locked);
    FOR_EACH_CELL (cell, &spinning) {
        round->grid.symbol[cell] =
            (Symbol)weights_pick(&hold->reels->weights[cell_col(cell)], round->stream);
    }
    values_draw(round, hold->values, &spinning);

    state->locked = grid_find_any(&round->grid, &hold->symbols);
    state->newly_locked = state->locked;
    cells_keep_only(&state->newly_locked, &spinning);
    cells_remove_all(&spinning, &state->locked);
    bool is_full = !cells_any(&spinning);
    state->respins_left = is_full                           ? 0
                          : cells_any(&state->newly_locked) ? hold->respins
                                                            : state->respins_left - 1;
    if (state->respins_left == 0) {
        pay(round, hold, is_full);
    }
    return state->respins_left > 0;
}

const Mechanic hold_and_win_mechanic = {
    .name = "holdAndWin",
    .stages = {[STAGE_FINISH] = start_if_enough},
    .action = ACTION_RESPIN,
    .play = respin,
};
