// This runs for every landing, so the usual cases are kept out of the slice's hash tables.
#include "maths/analysis/lander.h"

#include <stdlib.h>
#include <string.h>

#include "maths/analysis/bonus.h"
#include "maths/analysis/carriers.h"

enum {
    BEST_PLAY_MEMORY = 16 << 20, // for each thread
    RECENT_PAYS = 256,           // more kinds of win than most games have
};

struct Lander {
    const Setup *setup;
    Terms terms;
    Force force;  // how a landing from weights is given to the engine,
    Isaac stream; // which still makes its draws, and ignores them
    BestPlay *best;
    Carriers carriers;
    Observer tally, watch;
    Round round;
    // The slice so far is these three together.
    Slice slice;
    PayOdds recent[RECENT_PAYS];
    Ending plain; // of the spins that award nothing
    // Of the spin being played.
    double weight;
    uint64_t stand_in; // the credits that the engine paid for values which it did not draw
    Award award;
    bool awards, cleared_anywhere;
};

static void flush_pay(Lander *lander, PayOdds *pay) {
    spin_odds_pay(&lander->slice.odds, pay->key.type, (Symbol)pay->key.symbol, pay->key.count,
                  pay->hits, pay->credits);
    *pay = (PayOdds){0};
}

static void tally_win(void *context, const Win *win) {
    Lander *lander = context;
    if (UNLIKELY(carriers_decide(win))) {
        lander->stand_in += win->paid_credits;
        return;
    }
    PayOdds *pay = &lander->recent[(win->symbol * 17U + win->count + win->type * 8U) % RECENT_PAYS];
    if (UNLIKELY(pay->key.symbol != win->symbol || pay->key.count != win->count ||
                 pay->key.type != win->type)) {
        flush_pay(lander, pay);
        pay->key = (PayKey){(uint16_t)win->type, win->symbol, win->count};
    }
    pay->hits += lander->weight;
    pay->credits += lander->weight * (double)win->credits;
}

static void tally_trigger(void *context, const Triggered *triggered) {
    Lander *lander = context;
    lander->award.spins[phase_index(lander->terms.game, triggered->phase)] +=
        (uint32_t)triggered->spins;
    lander->awards = true;
}

static void watch_win(void *context, const Win *win) {
    Lander *lander = context;
    lander->cleared_anywhere |= win->type == WIN_ANYWHERE && lander->setup->phase->cascade != NULL;
}

Lander *lander_create(const Setup *setup, const SpinWorth *worth) {
    Lander *lander = memory_zeroed(1, sizeof *lander);
    lander->setup = setup;
    lander->terms = setup->terms;
    if (!setup->reels.has_strips) {
        lander->force = (Force){.kind = FORCE_REELS, .grid.cols = setup->game.cols};
        memcpy(lander->force.grid.height, setup->game.heights, sizeof setup->game.heights);
        lander->terms.force = &lander->force;
        isaac_seed(&lander->stream, &(Seed){0});
    }
    lander->best = best_play_create(&lander->terms, worth, BEST_PLAY_MEMORY);
    carriers_describe(&lander->carriers, setup->phase);
    lander->tally = (Observer){tally_win, tally_trigger, lander};
    lander->watch = (Observer){watch_win, NULL, lander};
    lander->slice.odds = spin_odds_make();
    return lander;
}

void lander_free(Lander *lander) {
    best_play_free(lander->best);
    free(lander);
}

static void land(Lander *lander, const uint32_t *positions, unsigned nudges,
                 const Observer *observer) {
    if (lander->terms.force == NULL) {
        round_start(&lander->round, &lander->terms, NULL, observer);
        round_step_at(&lander->round, positions, nudges);
        return;
    }
    const Landing *landing = &lander->setup->landing;
    for (unsigned i = 0; i < landing->dial_count; i++) {
        const Dial *dial = &landing->dials[i];
        lander->force.grid.reel[dial->col][dial->row] = (Symbol)positions[i];
    }
    round_start(&lander->round, &lander->terms, &lander->stream, observer);
    round_step(&lander->round, (Choice){0}, NULL);
}

static Ending *ending_of_spin(Lander *lander) {
    const Round *round = &lander->round;
    if (round->bonuses != 0) {
        bonus_note_starters(round->phase, &round->grid, &lander->award);
    } else if (!lander->awards) {
        return &lander->plain;
    }
    Ending *ending = table_row(&lander->slice.odds.endings, &lander->award);
    lander->award = (Award){0};
    lander->awards = false;
    return ending;
}

static void tally_spin(Lander *lander, const uint32_t *positions, unsigned nudges, double weight) {
    Round *round = &lander->round;
    lander->weight = weight;
    lander->stand_in = 0;
    land(lander, positions, nudges, &lander->tally);
    while (spin_goes_on(round)) {
        round_step(round,
                   round_awaits_choice(round) ? best_play_choose(lander->best, round) : (Choice){0},
                   NULL);
    }
    Slice *slice = &lander->slice;
    if (UNLIKELY(round->capped) && slice->obstacle.kind == OBSTACLE_NONE) {
        slice->obstacle.kind = round->scoring.capped ? OBSTACLE_OVERFLOW : OBSTACLE_CASCADE;
        memcpy(slice->obstacle.stops, positions, sizeof slice->obstacle.stops);
    }
    if (round->steps > slice->odds.most_steps) {
        slice->odds.most_steps = round->steps;
    }
    double credits = (double)(round_credits(round) - lander->stand_in);
    Moments won = lander->carriers.options != NULL
                      ? carriers_pay(&lander->carriers, &round->grid, credits, weight, &slice->odds)
                      : (Moments){credits, credits * credits, credits};
    Ending *ending = ending_of_spin(lander);
    ending->chance += weight;
    ending->top = won.top > ending->top ? won.top : ending->top;
    ending->winning += won.top > 0 ? weight : 0;
    ending->credits += weight * won.mean;
    ending->squares += weight * won.square;
}

bool lander_tally(Lander *lander, const uint32_t *positions, double weight) {
    const NudgeRule *rule = lander->setup->phase->nudge;
    if (rule == NULL || rule->award.count == 0) {
        tally_spin(lander, positions, 0, weight);
    }
    for (unsigned nudges = rule != NULL ? rule->award.count : 0; nudges-- > 0;) {
        if (weights_of(&rule->award, nudges) > 0) {
            tally_spin(lander, positions, nudges, weight * weights_of(&rule->award, nudges));
        }
    }
    return lander->slice.obstacle.kind == OBSTACLE_NONE;
}

unsigned lander_probe(Lander *lander, const uint32_t *positions, const Reach *reach,
                      unsigned loose) {
    Round *round = &lander->round;
    lander->cleared_anywhere = false;
    for (land(lander, positions, 0, &lander->watch);; round_step(round, (Choice){0}, NULL)) {
        unsigned reel = reach_loose_reel(reach, &round->grid, ~loose);
        if (reel != NO_REEL) {
            return reel;
        }
        if (lander->cleared_anywhere) {
            return bits_first(loose);
        }
        if (!spin_goes_on(round)) {
            return NO_REEL;
        }
    }
}

Slice lander_take_slice(Lander *lander) {
    for (size_t i = 0; i < RECENT_PAYS; i++) {
        flush_pay(lander, &lander->recent[i]);
    }
    spin_odds_end(&lander->slice.odds, &lander->plain, 1);
    Slice slice = lander->slice;
    lander->plain = (Ending){0};
    lander->slice = (Slice){.odds = spin_odds_make()};
    return slice;
}
