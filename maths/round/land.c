// The landings that are not a plain draw of stops.
#include "maths/round/stages.h"

void land_from_weights(Round *round) {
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
