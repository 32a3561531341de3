// The half of a random game that rounds need: reel sets, phases and modes.
#include "tests/maths/twins/random_game.h"

// Some strips are shorter than the window, and wrap within it.
enum { MOST_SYMBOLS_ON_A_STRIP = 14, MOST_STOPS = MOST_SYMBOLS_ON_A_STRIP * MAX_SYMBOL_HEIGHT };
enum { STRIPS, OTHER_STRIPS, WEIGHTS, REEL_SET_COUNT };

static Weights make_weights(Game *game, Isaac *dice, unsigned count) {
    uint32_t weights[MOST_STOPS] = {0};
    for (unsigned i = 0; i < count; i++) {
        weights[i] = roll(dice, 0, 3);
    }
    weights[isaac_below(dice, count)]++;
    return weights_make(&game->arena, weights, count);
}

static Strip make_strip(Game *game, Isaac *dice, bool weighted) {
    Symbol *symbols = arena_zeroed(&game->arena, MOST_STOPS, sizeof *symbols);
    Strip strip = {.symbols = symbols};
    for (unsigned left = roll(dice, 1, MOST_SYMBOLS_ON_A_STRIP); left > 0; left--) {
        // A tall symbol at both ends would be a run that wraps.
        unsigned id = strip.length == 0 ? 1 : roll(dice, 1, game->symbol_count);
        for (unsigned cell = 0; cell < game->symbols[id].height; cell++) {
            symbols[strip.length++] = (Symbol)id;
        }
    }
    if (weighted) {
        strip.stop_weights = make_weights(game, dice, strip.length);
    }
    return strip;
}

static Weights make_symbol_weights(Game *game, Isaac *dice) {
    uint32_t weights[SYMBOL_IDS] = {[1] = 1};
    for (unsigned id = 1; id <= game->symbol_count; id++) {
        weights[id] += game->symbols[id].height == 1 ? roll(dice, 0, 4) : 0;
    }
    return weights_make(&game->arena, weights, game->symbol_count + 1);
}

static void make_reel_sets(Game *game, Isaac *dice) {
    game->reel_set_count = REEL_SET_COUNT;
    ReelSet *sets = game->reel_sets = arena_zeroed(&game->arena, REEL_SET_COUNT, sizeof *sets);
    sets[STRIPS].has_strips = sets[OTHER_STRIPS].has_strips = true;
    for (unsigned col = 0; col < game->cols; col++) {
        sets[STRIPS].strips[col] = make_strip(game, dice, false);
        sets[OTHER_STRIPS].strips[col] = make_strip(game, dice, true);
        sets[WEIGHTS].weights[col] = make_symbol_weights(game, dice);
    }
}

static const CascadeRule *make_cascade(Game *game, Isaac *dice, const ReelSet *reels) {
    CascadeRule *rule = arena_zeroed(&game->arena, 1, sizeof *rule);
    rule->direction = (Direction)roll(dice, DIRECTION_DOWN, DIRECTION_RIGHT);
    bool from_strip = reels->has_strips && rule->direction <= DIRECTION_UP && !one_in(dice, 3);
    rule->refill = from_strip ? NULL : &game->reel_sets[WEIGHTS];
    rule->carry = one_in(dice, 2);
    rule->rung_count = roll(dice, 1, 6);
    for (unsigned i = 0; i < rule->rung_count; i++) {
        rule->rungs[i] = roll(dice, 1, 9);
    }
    return rule;
}

static const NudgeRule *make_nudge(Game *game, Isaac *dice) {
    NudgeRule *rule = arena_zeroed(&game->arena, 1, sizeof *rule);
    for (unsigned id = 1; id <= game->symbol_count; id++) {
        rule->reveal[id] = game->symbols[id].height > 1 && one_in(dice, 2);
    }
    if (!one_in(dice, 4)) {
        rule->award = make_weights(game, dice, roll(dice, 1, one_in(dice, 4) ? MAX_NUDGES + 1 : 6));
    }
    rule->down = !one_in(dice, 3);
    rule->up = !rule->down || one_in(dice, 2);
    rule->max_distance = roll(dice, 1, 8);
    return rule;
}

static void make_phase(Game *game, Isaac *dice, GameRecipe recipe, Phase *phase) {
    phase->name = "phase";
    phase->reels = &game->reel_sets[isaac_below(dice, REEL_SET_COUNT)];
    phase->multiplier = roll(dice, 1, recipe.huge ? MAX_MULTIPLIER : 3);
    if (!recipe.tall && one_in(dice, 2)) {
        phase->cascade = make_cascade(game, dice, phase->reels);
    }
    if (phase->reels->has_strips && (recipe.tall || one_in(dice, 3))) {
        phase->nudge = make_nudge(game, dice);
    }
    phase->trigger_count = roll(dice, 0, 3);
    for (Trigger *trigger = phase->triggers; trigger < phase->triggers + phase->trigger_count;
         trigger++) {
        trigger->symbol = (Symbol)roll(dice, 1, game->symbol_count);
        trigger->spins =
            random_table(game, dice, roll(dice, 1, game->cols * game->rows / 2 + 1), 3);
        trigger->phase = isaac_below(dice, game->phase_count);
    }
}

void random_phases(Game *game, Isaac *dice, GameRecipe recipe) {
    make_reel_sets(game, dice);
    game->phase_count = roll(dice, 1, 5);
    game->phases = arena_zeroed(&game->arena, game->phase_count, sizeof *game->phases);
    for (unsigned i = 0; i < game->phase_count; i++) {
        make_phase(game, dice, recipe, &game->phases[i]);
    }
    game->mode_count = 2;
    game->modes[0] = (Mode){"base", game->credits, 0, 1, roll(dice, 1, 500)};
    game->modes[1] = (Mode){.name = "buy", .credits = roll(dice, 1, 1000)};
    game->modes[1].phase = isaac_below(dice, game->phase_count);
    game->modes[1].spins = roll(dice, 1, 6);
    game->modes[1].max_win = recipe.huge ? UINT64_C(1) << 44 : roll(dice, 1, 2000);
}
