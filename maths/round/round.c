// The order of a round. Each step changes the grid (a landing, a nudge or a cascade), scores it,
// and decides what comes next:
//
//     land -> reveal* -> score -> player's nudges* -> cascades* -> finish -> bonus steps* -> land
//
// The path of a plain spin is inlined into round_step, which the simulator lives in.
#include "maths/round/round.h"

#include <assert.h>

#include "maths/pays/plan.h"
#include "maths/round/stages.h"

void round_start(Round *round, const Terms *terms, Isaac *stream, const Observer *observer) {
    const Game *game = terms->game;
    round->terms = terms;
    round->game = game;
    round->stream = stream;
    round->observer = observer;
    round->phase = &game->phases[terms->mode->phase];
    round->spins_left = terms->mode->spins;
    round->waiting_count = 0;
    round->next = ACTION_SPIN;
    round->steps = 0;
    round->bonuses = 0;
    round->capped = false;
    round->awaits_choice = false;
    round->grid.cols = game->cols;
    Scoring *scoring = &round->scoring;
    scoring->credits = 0;
    scoring->cap = terms->cap_credits;
    scoring->lines = terms->lines;
    scoring->capped = false;
    scoring->on_win = observer != NULL ? observer->on_win : NULL;
    scoring->context = observer != NULL ? observer->context : NULL;
}

uint64_t round_spins_left(const Round *round) {
    uint64_t spins = round->spins_left;
    for (unsigned i = 0; i < round->waiting_count; i++) {
        spins += round->waiting[i].spins;
    }
    return spins;
}

HOT_INLINE uint64_t spin_multiplier(const Round *round) {
    const Phase *phase = round->phase;
    return (uint64_t)phase->multiplier *
           (phase->cascade != NULL ? phase->cascade->rungs[round->rung] : 1);
}

uint64_t round_multiplier(const Round *round) {
    const Phase *phase = round->phase;
    return phase->plan->has_mechanics && round->in_bonus ? phase->multiplier
                                                         : spin_multiplier(round);
}

HOT_INLINE void after_spin(Round *round) {
    if (UNLIKELY(round->bonuses != 0)) {
        const Mechanic *bonus = mechanic_of(bits_first(round->bonuses));
        round->next = bonus->action;
        round->awaits_choice = bonus->offer != NULL;
    } else {
        round->next =
            (round->spins_left | round->waiting_count) != 0 ? ACTION_FREE_SPIN : ACTION_NONE;
    }
}

static void pay_and_trigger(Round *round) {
    round->scoring.multiplier = round->phase->multiplier;
    pays_score_scatters(round->game->pay_plan, &round->grid, &round->scoring);
    stage_run(round, STAGE_FINISH);
    if (!round->scoring.capped) {
        triggers_fire(round);
    }
}

HOT_INLINE void finish(Round *round, size_t cols) {
    const PhasePlan *plan = round->phase->plan;
    bool worth_a_look = plan->has_mechanics;
    for (const Watch *watch = plan->watches; watch < plan->watches + plan->watch_count; watch++) {
        worth_a_look |= reels_count_first(&round->grid, watch->symbol, cols) >= watch->least;
    }
    if (worth_a_look) {
        pay_and_trigger(round);
    }
    round->nudges_left = 0;
    after_spin(round);
}

// On a grid that won nothing: whether the player is now to choose.
static bool offer_nudges(Round *round) {
    const Weights *award = &round->phase->nudge->award;
    if (award->count == 0 || round->cascades > 0) {
        return false;
    }
    if (round->may_award_nudges && round->stream != NULL) {
        round->nudges_left = weights_pick(award, round->stream);
    }
    round->may_award_nudges = false;
    Choice first;
    return round->nudges_left > 0 && nudge_offers(round, &first, 1) > 0;
}

HOT_INLINE void score(Round *round, size_t cols) {
    const Phase *phase = round->phase;
    Scoring *scoring = &round->scoring;
    uint64_t before = scoring->credits;
    scoring->multiplier = spin_multiplier(round);
    scoring->wants_positions |= phase->cascade != NULL;
    scoring->winning = (Cells){{0}};
    pays_score_grid(round->game->pay_plan, &round->grid, scoring);
    if (phase->cascade != NULL && scoring->credits != before) {
        round->nudges_left = 0;
        round->next = ACTION_CASCADE;
    } else if (UNLIKELY(phase->nudge != NULL) && scoring->credits == before &&
               offer_nudges(round)) {
        round->awaits_choice = true;
        round->next = ACTION_NUDGE;
    } else {
        finish(round, cols);
    }
}

// After the grid has changed. Reveals are looked for from `reveal_col` on.
HOT_INLINE void settle(Round *round, unsigned reveal_col, size_t cols) {
    if (UNLIKELY(round->phase->plan->has_mechanics)) {
        stage_run(round, STAGE_TRANSFORM);
    }
    if (UNLIKELY(round->phase->nudge != NULL) && nudge_find_reveal(round, reveal_col)) {
        round->next = ACTION_NUDGE;
    } else {
        score(round, cols);
    }
}

HOT_INLINE void begin_spin(Round *round) {
    bool enters_phase = round->steps == 0;
    if (UNLIKELY(round->spins_left == 0)) {
        triggers_take_waiting_phase(round);
        enters_phase = true;
    }
    const Phase *phase = round->phase;
    round->spins_left--;
    round->cascades = 0;
    round->nudges_left = 0;
    if (enters_phase || phase->cascade == NULL || !phase->cascade->carry) {
        round->rung = 0;
    }
    memcpy(round->grid.height, round->game->heights, sizeof round->grid.height);
    if (UNLIKELY(phase->nudge != NULL)) {
        round->may_award_nudges = true;
        memset(round->shift, 0, sizeof round->shift);
    }
    if (UNLIKELY(phase->plan->has_mechanics)) {
        round->in_bonus = false;
        round->spin_started_at = round->scoring.credits;
        if (enters_phase) {
            stage_run(round, STAGE_ENTER);
        }
        stage_run(round, STAGE_SHAPE);
    }
}

HOT_INLINE void show_strips(Round *round, size_t cols) {
    const Strip *strips = round->phase->reels->strips;
    UNROLLED
    for (size_t col = 0; col < cols; col++) {
        reel_show(round->grid.reel[col], strips[col].symbols + round->stops[col],
                  round->grid.height[col]);
    }
}

HOT_INLINE void draw_landing(Round *round, size_t cols) {
    if (round->phase->plan->has_even_strips) {
        const Strip *strips = round->phase->reels->strips;
        Isaac *stream = round->stream;
        UNROLLED
        for (size_t col = 0; col < cols; col++) {
            round->stops[col] = isaac_below(stream, strips[col].length);
        }
        show_strips(round, cols);
    } else {
        land_by_weight(round);
    }
    if (UNLIKELY(round->terms->force != NULL) && round->steps == 0) {
        land_by_force(round, round->terms->force);
    }
}

// At `stops`, or with NULL wherever the stream says.
HOT_INLINE void play_landing(Round *round, const uint32_t *stops, size_t cols) {
    if (stops != NULL) {
        memcpy(round->stops, stops, cols * sizeof *stops);
        show_strips(round, cols);
    } else {
        draw_landing(round, cols);
    }
    if (UNLIKELY(round->phase->plan->has_mechanics)) {
        round->arrived = grid_cells(&round->grid);
        stage_run(round, STAGE_LAND);
    }
    settle(round, 0, cols);
}

OUT_OF_LINE void play_cascade(Round *round) {
    cascade_play(round);
    WITH_CONSTANT_COLS(round->grid.cols, settle, round, MAX_COLS);
}

OUT_OF_LINE void play_nudge(Round *round, Choice choice) {
    bool is_reveal = !round->awaits_choice;
    round->awaits_choice = false;
    if (!is_reveal && choice.kind == CHOICE_PASS) {
        finish(round, round->grid.cols);
        return;
    }
    Choice nudge = is_reveal ? round->reveal : choice;
    round->nudges_left -= is_reveal ? 0 : nudge.distance;
    nudge_play(round, nudge);
    settle(round, is_reveal ? nudge.col + 1U : MAX_COLS, round->grid.cols);
}

OUT_OF_LINE void play_bonus(Round *round, Choice choice) {
    MechanicId id = bits_first(round->bonuses);
    round->awaits_choice = false;
    round->in_bonus = true;
    mechanic_acted(round, id);
    round->scoring.multiplier = round->phase->multiplier;
    if (!mechanic_of(id)->play(round, round->phase->mechanics[id], choice)) {
        round->bonuses &= ~(1U << id);
    }
    after_spin(round);
}

static void begin_description(Step *step, Action action) {
    step->action = action;
    step->reels_moved = action == ACTION_SPIN || action == ACTION_FREE_SPIN;
    step->wins.count = 0;
    step->removed = (Cells){{0}};
    step->slide.gap_count = 0;
    step->slide.move_count = 0;
    step->nudge = (Choice){.kind = CHOICE_PASS};
    step->triggered_count = 0;
}

HOT_INLINE void begin_step(Round *round, Step *step) {
    round->step = step;
    round->scoring.list = step != NULL ? &step->wins : NULL;
    round->scoring.wants_positions = step != NULL;
    round->acted = 0;
}

HOT_INLINE void end_step(Round *round) {
    round->steps++;
    if (UNLIKELY(round->scoring.capped ||
                 (round->steps == MAX_STEPS && round->next != ACTION_NONE))) {
        round->capped = true;
        round->next = ACTION_NONE;
        round->awaits_choice = false;
        round->nudges_left = 0;
        round->spins_left = 0;
        round->waiting_count = 0;
    }
}

void round_step(Round *round, Choice choice, Step *step) {
    uint64_t before = round->scoring.credits;
    begin_step(round, step);
    if (step != NULL) {
        begin_description(step, round->next);
    }
    if (round->next == ACTION_SPIN || round->next == ACTION_FREE_SPIN) {
        begin_spin(round);
        WITH_CONSTANT_COLS(round->grid.cols, play_landing, round, NULL);
    } else if (round->next == ACTION_CASCADE) {
        play_cascade(round);
    } else if (round->next == ACTION_NUDGE) {
        play_nudge(round, choice);
    } else {
        assert(round->next != ACTION_NONE);
        play_bonus(round, choice);
    }
    end_step(round);
    if (step != NULL) {
        step->credits = round->scoring.credits - before;
    }
}

void round_step_at(Round *round, const uint32_t *stops, unsigned nudges) {
    assert(stops != NULL && (round->next == ACTION_SPIN || round->next == ACTION_FREE_SPIN));
    begin_step(round, NULL);
    begin_spin(round);
    round->nudges_left = nudges;
    WITH_CONSTANT_COLS(round->grid.cols, play_landing, round, stops);
    end_step(round);
}
