#include "maths/round/stages.h"

Cells expand_lane(const ExpandOptions *options, const Grid *grid, unsigned cell) {
    Cells lane = {{0}};
    if (!options->along_row) {
        cells_add_rows(&lane, cell_col(cell), (unsigned)bits_below(grid->height[cell_col(cell)]));
        return lane;
    }
    for (unsigned col = 0; col < grid->cols; col++) {
        if (cell_row(cell) < grid->height[col]) {
            cells_add(&lane, cell_at(col, cell_row(cell)));
        }
    }
    return lane;
}

static void spread(Round *round, const void *options) {
    const ExpandOptions *expand = options;
    ExpandState *state = &round->mechanics.expand;
    Grid *grid = &round->grid;
    Cells waiting = grid_find_any(grid, &expand->symbols);
    cells_keep_only(&waiting, &round->arrived);
    state->sources = (Cells){{0}};
    FOR_EACH_CELL (source, &waiting) {
        Cells lane = expand_lane(expand, grid, source);
        FOR_EACH_CELL (cell, &lane) {
            state->replaced[cell] = grid->symbol[cell];
            grid->symbol[cell] = grid->symbol[source];
        }
        cells_remove_all(&waiting, &lane);
        cells_add(&state->sources, source);
        mechanic_acted(round, MECHANIC_EXPAND);
    }
}

const Mechanic expand_mechanic = {.name = "expand", .stages = {[STAGE_TRANSFORM] = spread}};
