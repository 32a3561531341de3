// A slice fixes the first dials. The others start as groups, each played at its first position; if
// a run then reaches one of them, that group is split into its positions and each is played again.
#include "maths/analysis/enumeration.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "maths/amount.h"
#include "maths/analysis/dial_groups.h"
#include "maths/analysis/phase.h"

enum {
    SLICE_LANDINGS = 1 << 16,   // at most, so that a slice takes milliseconds
    LEAST_SLICES = 16,          // so that even a small search of nudges is shared out
    BEST_PLAY_MEMORY = 8 << 20, // for each thread; more would only miss the processor's caches
};

struct Enumeration {
    Terms terms; // of one spin of the phase, with no cap
    Mode mode;
    const Phase *phase;
    SpinWorth worth;
    Landing landing;
    Reach reach;
    DialGroups dials[MAX_CELLS];
    unsigned order[MAX_CELLS]; // the dials, starting from the end that runs start from
    unsigned sliced;           // how many of them a slice fixes
    uint64_t slice_count;
    Arena arena;
};

struct Enumerator {
    const Enumeration *plan;
    Terms terms;
    Force force;  // how a landing from weights is given to the engine,
    Isaac stream; // which still makes its draws, and ignores them
    BestPlay *best;
    SettingGroup chosen[MAX_CELLS];
    uint32_t positions[MAX_CELLS];
    Round round;
    Observer tally, watch;
    Slice slice;
    // Of the spin being played.
    double weight;
    Award award;
    bool cleared_anywhere;
};

static bool starts_from_the_right(const Game *game) {
    bool right = false;
    for (unsigned i = 0; i < game->pay_count; i++) {
        right |= game->pays[i].direction == RUN_RTL;
    }
    return right;
}

Enumeration *enumeration_create(const Terms *terms, const Phase *phase, const SpinWorth *worth) {
    const Game *game = terms->game;
    Enumeration *plan = memory_zeroed(1, sizeof *plan);
    plan->mode = (Mode){.phase = phase_index(game, phase), .spins = 1};
    plan->terms = *terms;
    plan->terms.mode = &plan->mode;
    plan->terms.cap_credits = AMOUNT_MAX;
    plan->phase = phase;
    plan->worth = *worth;
    landing_describe(&plan->landing, game, phase->reels);
    reach_describe(&plan->reach, game, phase);
    plan->slice_count = 1;
    double landings = landing_count(&plan->landing);
    unsigned count = plan->landing.dial_count;
    for (unsigned i = 0; i < count; i++) {
        unsigned dial = plan->order[i] = starts_from_the_right(game) ? count - 1 - i : i;
        plan->dials[dial] =
            dial_groups_make(&plan->arena, &plan->landing.dials[dial], &plan->reach);
        if (plan->slice_count < LEAST_SLICES ||
            landings / (double)plan->slice_count > SLICE_LANDINGS) {
            plan->slice_count *= plan->dials[dial].all.count;
            plan->sliced++;
        }
    }
    return plan;
}

void enumeration_free(Enumeration *enumeration) {
    arena_free(&enumeration->arena);
    free(enumeration);
}

const Phase *enumeration_phase(const Enumeration *enumeration) {
    return enumeration->phase;
}

uint64_t enumeration_slice_count(const Enumeration *enumeration) {
    return enumeration->slice_count;
}

static void tally_win(void *context, const Win *win) {
    Enumerator *self = context;
    spin_odds_pay(&self->slice.odds, win->type, win->symbol, win->count, self->weight,
                  self->weight * (double)win->credits);
}

static void tally_trigger(void *context, const Triggered *triggered) {
    Enumerator *self = context;
    self->award.spins[phase_index(self->terms.game, triggered->phase)] +=
        (uint32_t)triggered->spins;
}

static void watch_win(void *context, const Win *win) {
    Enumerator *self = context;
    self->cleared_anywhere |= win->type == WIN_ANYWHERE && self->plan->phase->cascade != NULL;
}

Enumerator *enumerator_create(const Enumeration *enumeration) {
    const Game *game = enumeration->terms.game;
    Enumerator *self = memory_zeroed(1, sizeof *self);
    self->plan = enumeration;
    self->terms = enumeration->terms;
    if (!enumeration->phase->reels->has_strips) {
        self->force = (Force){.kind = FORCE_REELS, .grid.cols = game->cols};
        memcpy(self->force.grid.height, game->heights, sizeof game->heights);
        self->terms.force = &self->force;
        isaac_seed(&self->stream, &(Seed){0});
    }
    self->best = best_play_create(&self->terms, &enumeration->worth, BEST_PLAY_MEMORY);
    self->tally = (Observer){tally_win, tally_trigger, self};
    self->watch = (Observer){watch_win, NULL, self};
    return self;
}

void enumerator_free(Enumerator *enumerator) {
    best_play_free(enumerator->best);
    free(enumerator);
}

static void land(Enumerator *self, const Observer *observer, unsigned nudges) {
    if (self->terms.force == NULL) {
        round_start(&self->round, &self->terms, NULL, observer);
        round_step_at(&self->round, self->positions, nudges);
        return;
    }
    const Landing *landing = &self->plan->landing;
    for (unsigned i = 0; i < landing->dial_count; i++) {
        const Dial *dial = &landing->dials[i];
        self->force.grid.reel[dial->col][dial->row] = (Symbol)self->positions[i];
    }
    round_start(&self->round, &self->terms, &self->stream, observer);
    round_step(&self->round, (Choice){0}, NULL);
}

static void tally_spin(Enumerator *self, unsigned nudges, double weight) {
    Round *round = &self->round;
    self->weight = weight;
    self->award = (Award){0};
    land(self, &self->tally, nudges);
    while (spin_goes_on(round)) {
        round_step(round,
                   round_awaits_choice(round) ? best_play_choose(self->best, round) : (Choice){0},
                   NULL);
    }
    Slice *slice = &self->slice;
    if (round->steps > slice->odds.most_steps) {
        slice->odds.most_steps = round->steps;
        slice->endless = round->steps >= MAX_STEPS;
        memcpy(slice->endless_stops, self->positions, sizeof slice->endless_stops);
    }
    double credits = (double)round_credits(round);
    Ending *ending = table_row(&slice->odds.endings, &self->award);
    ending->chance += weight;
    ending->top = credits > ending->top ? credits : ending->top;
    ending->winning += credits > 0 ? weight : 0;
    ending->credits += weight * credits;
    ending->squares += weight * credits * credits;
}

static void tally_landing(Enumerator *self, double weight) {
    const NudgeRule *rule = self->plan->phase->nudge;
    if (rule == NULL || rule->award.count == 0) {
        tally_spin(self, 0, weight);
        return;
    }
    for (unsigned nudges = 0; nudges < rule->award.count; nudges++) {
        if (weights_of(&rule->award, nudges) > 0) {
            tally_spin(self, nudges, weight * weights_of(&rule->award, nudges));
        }
    }
}

// Plays the spin to see whether it depends on the stop of a reel among the bits of `loose`.
static unsigned reel_to_split(Enumerator *self, unsigned loose) {
    self->cleared_anywhere = false;
    for (land(self, &self->watch, 0);; round_step(&self->round, (Choice){0}, NULL)) {
        unsigned reel = reach_loose_reel(&self->plan->reach, &self->round.grid, ~loose);
        if (reel != NO_REEL) {
            return reel;
        }
        if (self->cleared_anywhere) {
            return bits_first(loose);
        }
        if (!spin_goes_on(&self->round)) {
            return NO_REEL;
        }
    }
}

// `weight` is that of the dials that are not loose.
static void split_groups(Enumerator *self, unsigned loose, double weight) {
    unsigned reel = loose != 0 ? reel_to_split(self, loose) : NO_REEL;
    if (reel == NO_REEL) {
        for (; loose != 0; loose &= loose - 1) {
            weight *= self->chosen[bits_first(loose)].weight;
        }
        tally_landing(self, weight);
        return;
    }
    const SettingGroup *group = &self->chosen[reel];
    for (uint32_t i = 0; i < group->count && !self->slice.endless; i++) {
        self->positions[reel] = group->settings[i].position;
        split_groups(self, loose & ~(1U << reel), weight * group->settings[i].weight);
    }
}

static void choose_groups(Enumerator *self, unsigned depth, unsigned loose, double weight) {
    const Enumeration *plan = self->plan;
    if (depth == plan->landing.dial_count) {
        split_groups(self, loose, weight);
        return;
    }
    unsigned dial = plan->order[depth];
    for (uint32_t i = 0; i < plan->dials[dial].group_count && !self->slice.endless; i++) {
        const SettingGroup *group = &plan->dials[dial].groups[i];
        self->chosen[dial] = *group;
        self->positions[dial] = group->settings[0].position;
        if (group->count > 1) {
            choose_groups(self, depth + 1, loose | 1U << dial, weight);
        } else {
            choose_groups(self, depth + 1, loose, weight * group->weight);
        }
    }
}

Slice enumerator_play(Enumerator *enumerator, uint64_t slice) {
    const Enumeration *plan = enumerator->plan;
    double weight = 1;
    for (unsigned depth = plan->sliced; depth-- > 0;) {
        const SettingGroup *all = &plan->dials[plan->order[depth]].all;
        const Setting *setting = &all->settings[slice % all->count];
        slice /= all->count;
        enumerator->positions[plan->order[depth]] = setting->position;
        weight *= setting->weight;
    }
    enumerator->slice = (Slice){.odds = spin_odds_make()};
    choose_groups(enumerator, plan->sliced, 0, weight);
    return enumerator->slice;
}

void slice_absorb(Slice *sum, Slice *slice) {
    if (slice->endless && !sum->endless) {
        sum->endless = true;
        memcpy(sum->endless_stops, slice->endless_stops, sizeof sum->endless_stops);
    }
    spin_odds_add(&sum->odds, &slice->odds);
    spin_odds_free(&slice->odds);
}

void enumeration_finish(const Enumeration *enumeration, SpinOdds *sum) {
    const NudgeRule *rule = enumeration->phase->nudge;
    double total = rule != NULL && rule->award.count > 0 ? rule->award.total : 1;
    for (unsigned i = 0; i < enumeration->landing.dial_count; i++) {
        total *= enumeration->dials[i].all.weight;
    }
    spin_odds_divide(sum, total);
}
