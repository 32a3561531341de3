#include "tests/maths/twins/plain_slide.h"

#include <string.h>

#include "tests/support/test.h"

enum { GAP = -1, OFF_GRID = -2 };

// `origin` says, for each cell, where its symbol started.
static bool step_once(int *origin, Direction direction) {
    static const int across[] = {[DIRECTION_LEFT] = -1, [DIRECTION_RIGHT] = 1};
    static const int down[COUNT_OF(across)] = {[DIRECTION_DOWN] = 1, [DIRECTION_UP] = -1};
    bool moved = false;
    for (unsigned cell = 0; cell < MAX_CELLS; cell++) {
        unsigned col = (unsigned)((int)cell_col(cell) + across[direction]);
        unsigned row = (unsigned)((int)cell_row(cell) + down[direction]);
        if (origin[cell] >= 0 && col < MAX_COLS && row < MAX_ROWS &&
            origin[cell_at(col, row)] == GAP) {
            origin[cell_at(col, row)] = origin[cell];
            origin[cell] = GAP;
            moved = true;
        }
    }
    return moved;
}

Slide plain_slide(Grid *grid, const Cells *cleared, Direction direction) {
    int origin[MAX_CELLS];
    for (unsigned cell = 0; cell < MAX_CELLS; cell++) {
        bool visible = cell_col(cell) < grid->cols && cell_row(cell) < grid->height[cell_col(cell)];
        origin[cell] = !visible ? OFF_GRID : cells_has(cleared, cell) ? GAP : (int)cell;
    }
    while (step_once(origin, direction)) {
    }
    const Grid before = *grid;
    Slide slide = {0};
    for (unsigned cell = 0; cell < MAX_CELLS; cell++) {
        grid->symbol[cell] = origin[cell] >= 0 ? before.symbol[origin[cell]] : BLANK;
        if (origin[cell] >= 0 && origin[cell] != (int)cell) {
            slide.moves[slide.move_count++] = (Move){(uint8_t)origin[cell], (uint8_t)cell};
        }
        unsigned in_fill_order =
            direction <= DIRECTION_UP ? cell : cell_at(cell % MAX_COLS, cell / MAX_COLS);
        if (origin[in_fill_order] == GAP) {
            slide.gaps[slide.gap_count++] = (uint8_t)in_fill_order;
        }
    }
    return slide;
}

void plain_expect_slide(const Slide *plain, const Slide *slide) {
    REQUIRE(slide->gap_count == plain->gap_count && slide->move_count == plain->move_count);
    REQUIRE(memcmp(slide->gaps, plain->gaps, plain->gap_count) == 0);
    REQUIRE(memcmp(slide->moves, plain->moves, plain->move_count * sizeof(Move)) == 0);
}

void expect_animation(const Grid *before, const Cells *cleared, const Slide *slide,
                      const Grid *after) {
    Grid shown = *before;
    Cells empty = *cleared;
    for (unsigned i = 0; i < slide->move_count; i++) {
        REQUIRE(!cells_has(&empty, slide->moves[i].from));
        cells_add(&empty, slide->moves[i].from);
    }
    REQUIRE(cells_count(&empty) == slide->move_count + slide->gap_count);
    Cells filled = {{0}};
    for (unsigned i = 0; i < slide->move_count; i++) {
        shown.symbol[slide->moves[i].to] = before->symbol[slide->moves[i].from];
        cells_add(&filled, slide->moves[i].to);
    }
    for (unsigned i = 0; i < slide->gap_count; i++) {
        shown.symbol[slide->gaps[i]] = after->symbol[slide->gaps[i]];
        cells_add(&filled, slide->gaps[i]);
    }
    REQUIRE(memcmp(&filled, &empty, sizeof empty) == 0);
    REQUIRE(memcmp(shown.symbol, after->symbol, cell_at(before->cols, 0)) == 0);
}
