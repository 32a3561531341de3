// The landings that are not a plain draw of stops.
#include "maths/round/stages.h"

static void draw_cells(Round *round) {
    Grid *grid = &round->grid;
    Isaac *stream = round->stream;
    for (unsigned col = 0; col < grid->cols; col++) {
        const Weights weights = round->phase->reels->weights[col];
        Symbol *reel = memset(grid->reel[col], BLANK, MAX_ROWS);
        for (const Symbol *end = reel + grid->height[col]; reel < end; reel++) {
            *reel = (Symbol)weights_pick(&weights, stream);
        }
    }
}

static void draw_stops(Round *round) {
    for (unsigned col = 0; col < round->grid.cols; col++) {
        const Strip *strip = &round->phase->reels->strips[col];
        round->stops[col] = strip->stop_weights.count > 0
                                ? weights_pick(&strip->stop_weights, round->stream)
                                : isaac_below(round->stream, strip->length);
        strip_show(round, col);
    }
}

void land_by_weight(Round *round) {
    if (round->phase->reels->has_strips) {
        draw_stops(round);
    } else {
        draw_cells(round);
    }
}

void land_by_force(Round *round, const Force *force) {
    for (unsigned col = 0; col < round->grid.cols; col++) {
        if (force->kind == FORCE_STOPS) {
            round->stops[col] = force->stops[col];
            strip_show(round, col);
        } else if (force->kind == FORCE_REELS) {
            round->grid.height[col] = force->grid.height[col];
            reel_show(round->grid.reel[col], force->grid.reel[col], force->grid.height[col]);
        }
    }
}
