#include "maths/round/stages.h"

static void choose(Round *round, const void *options) {
    const FeatureSymbolOptions *feature = options;
    round->mechanics.feature_symbol.symbol = (Symbol)weights_pick(&feature->weights, round->stream);
}

static void pay(Round *round, const void *options) {
    const PayRule *rule = ((const FeatureSymbolOptions *)options)->lines;
    FeatureSymbolState *state = &round->mechanics.feature_symbol;
    const Grid *grid = &round->grid;
    Win win = {.type = WIN_EXPANDED, .symbol = state->symbol};
    state->reels = 0;
    for (unsigned col = 0; col < grid->cols; col++) {
        if (reel_rows_showing(grid->reel[col], state->symbol) != 0) {
            state->reels |= 1U << col;
            win.count++;
            cells_add_rows(&win.positions, col, (unsigned)bits_below(grid->height[col]));
        }
    }
    unsigned lines = round->terms->lines != 0 ? round->terms->lines : rule->line_count;
    win.credits = amount_times(rule->table[state->symbol]->amount[win.count], lines);
    if (win.credits > 0 && !round->scoring.capped) {
        scoring_pay(&round->scoring, &win);
        mechanic_acted(round, MECHANIC_FEATURE_SYMBOL);
    }
}

const Mechanic feature_symbol_mechanic = {
    .name = "featureSymbol",
    .stages = {[STAGE_ENTER] = choose, [STAGE_FINISH] = pay},
};
