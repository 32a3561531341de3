#include "maths/game.h"

#include "maths/pays/plan.h"
#include "maths/round/plan.h"

// Repeats the strip's start after its end, so that a window never wraps.
static void prepare_strip(Game *game, Strip *strip) {
    Symbol *symbols = arena_zeroed(&game->arena, (size_t)strip->length + MAX_ROWS, sizeof *symbols);
    for (uint32_t stop = 0; stop < strip->length + MAX_ROWS; stop++) {
        symbols[stop] = strip->symbols[stop % strip->length];
    }
    uint8_t *depth = arena_zeroed(&game->arena, strip->length, sizeof *depth);
    for (uint32_t stop = 1; stop < strip->length; stop++) {
        if (symbols[stop] == symbols[stop - 1]) {
            depth[stop] = (uint8_t)((depth[stop - 1] + 1U) % game->symbols[symbols[stop]].height);
        }
    }
    strip->symbols = symbols;
    strip->depth_in_block = depth;
}

void game_prepare(Game *game) {
    for (unsigned i = 0; i < game->reel_set_count; i++) {
        for (unsigned col = 0; game->reel_sets[i].has_strips && col < game->cols; col++) {
            prepare_strip(game, &game->reel_sets[i].strips[col]);
        }
    }
    game->pay_plan = pay_plan_make(game);
    for (unsigned i = 0; i < game->phase_count; i++) {
        game->phases[i].plan = phase_plan_make(game, &game->phases[i]);
    }
}

void game_free(Game *game) {
    arena_free(&game->arena);
}

unsigned count_table_least(const CountTable *table) {
    unsigned count = 1;
    while (count <= MAX_CELLS && table->amount[count] == 0) {
        count++;
    }
    return count;
}
