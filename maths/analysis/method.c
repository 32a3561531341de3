// A shortcut is taken where there is one, unless an enumeration is cheap or was asked for.
#include "maths/analysis/method.h"

#include <string.h>

#include "maths/analysis/bonus.h"
#include "maths/analysis/shortcut.h"

enum {
    CHEAP_WORK = 250000, // landings that take milliseconds, and so are enumerated unasked
    WORK_PER_NUDGE = 20, // about how many more landings the search plays, for each nudge awarded
};

static bool carries_a_ladder(const CascadeRule *cascade) {
    bool climbs = false;
    for (unsigned rung = 1; rung < cascade->rung_count; rung++) {
        climbs |= cascade->rungs[rung] != cascade->rungs[0];
    }
    return cascade->carry && climbs;
}

// Mechanics that draw during a spin, or remember the one before.
static unsigned enumeration_blockers(const Phase *phase) {
    unsigned solved = BONUS_MECHANICS | MECHANIC_BIT(EXPAND);
    solved |= phase->cascade == NULL ? MECHANIC_BIT(MYSTERY) : 0;
    return phase_mechanics(phase) & ~solved;
}

static double work_of(const Phase *phase, const Landing *landing) {
    const MysteryOptions *mystery = phase->mechanics[MECHANIC_MYSTERY];
    unsigned setups = mystery == NULL;
    for (unsigned symbol = 0; mystery != NULL && symbol < mystery->weights.count; symbol++) {
        setups += weights_of(&mystery->weights, symbol) > 0;
    }
    return setups * landing_count(landing) * (1 + WORK_PER_NUDGE * phase_most_nudges(phase));
}

// Why a phase that has no shortcut is not enumerated.
static Obstacle obstacle_to_enumeration(const Phase *phase, const PhaseSheet *sheet) {
    unsigned blockers = enumeration_blockers(phase);
    unsigned of_both = blockers & shortcut_blockers(phase);
    if (blockers != 0) {
        return (Obstacle){.kind = OBSTACLE_MECHANIC,
                          .phase = phase,
                          .mechanic = bits_first(of_both != 0 ? of_both : blockers)};
    }
    return (Obstacle){.kind = OBSTACLE_CYCLE, .phase = phase, .work = sheet->work};
}

bool method_survey(const ParRequest *request, const Phase *phase, PhaseSheet *sheet) {
    Landing landing;
    landing_describe(&landing, request->game, phase->reels);
    sheet->cycle = landing_cycle(&landing);
    sheet->work = work_of(phase, &landing);
    sheet->can_enumerate =
        enumeration_blockers(phase) == 0 && sheet->work <= (double)request->limit;
    sheet->obstacle = (Obstacle){.phase = phase};
    if (phase->cascade != NULL && phase->cascade->refill != NULL) {
        sheet->obstacle.kind = OBSTACLE_REFILL;
    } else if (phase->cascade != NULL && carries_a_ladder(phase->cascade)) {
        sheet->obstacle.kind = OBSTACLE_CARRY;
    } else if (best_play_horizon(request->game, phase) < phase_most_nudges(phase)) {
        sheet->obstacle.kind = OBSTACLE_NUDGES;
    } else if (!sheet->can_enumerate && !shortcut_exists(request->game, phase)) {
        sheet->obstacle = obstacle_to_enumeration(phase, sheet);
    }
    return sheet->obstacle.kind == OBSTACLE_NONE;
}

bool method_is_slow(const Game *game, const Phase *phase, const PhaseSheet *sheet) {
    return sheet->work > CHEAP_WORK && !shortcut_exists(game, phase);
}

static bool take_shortcut(const Par *par, const Phase *phase, SpinOdds *odds) {
    bool solved = true;
    for (unsigned number = 0; solved && number < setup_count(phase); number++) {
        Setup *setup = setup_create(&par->terms, phase, number);
        if (setup != NULL) {
            SpinOdds part = spin_odds_make();
            solved = shortcut_spin(setup, &part);
            spin_odds_add(odds, &part, setup->chance);
            spin_odds_free(&part);
        }
        setup_free(setup);
    }
    return solved;
}

static bool enumerate(const ParRequest *request, const Par *par, const Phase *phase,
                      PhaseSheet *sheet) {
    bool finished = true;
    for (unsigned number = 0; finished && number < setup_count(phase); number++) {
        Setup *setup = setup_create(&par->terms, phase, number);
        if (setup == NULL) {
            continue;
        }
        Enumeration *enumeration = enumeration_create(setup, &par->worth);
        Slice sum = {.odds = spin_odds_make()};
        finished = request->run(request->context, enumeration, &sum);
        spin_odds_add(&sheet->odds, &sum.odds, setup->chance / enumeration_weight(enumeration));
        if (sum.endless) {
            sheet->obstacle.kind = OBSTACLE_CASCADE;
            memcpy(sheet->obstacle.stops, sum.endless_stops, sizeof sum.endless_stops);
        }
        spin_odds_free(&sum.odds);
        enumeration_free(enumeration);
        setup_free(setup);
    }
    return finished;
}

bool method_solve(const ParRequest *request, const Par *par, const Phase *phase,
                  PhaseSheet *sheet) {
    spin_odds_free(&sheet->odds);
    sheet->obstacle = (Obstacle){.phase = phase};
    bool wants_enumeration = sheet->can_enumerate && (request->full || sheet->work <= CHEAP_WORK);
    if (wants_enumeration || !shortcut_exists(request->game, phase) ||
        !take_shortcut(par, phase, &sheet->odds)) {
        spin_odds_free(&sheet->odds);
        sheet->enumerated = sheet->can_enumerate;
        if (!sheet->can_enumerate) {
            sheet->obstacle = obstacle_to_enumeration(phase, sheet);
        } else if (!enumerate(request, par, phase, sheet)) {
            return false;
        }
    }
    if (!bonus_resolve(phase, &sheet->odds)) {
        sheet->obstacle =
            (Obstacle){.kind = OBSTACLE_MECHANIC, .phase = phase, .mechanic = MECHANIC_PICK};
    }
    sheet->credits = spin_odds_credits(&sheet->odds);
    return true;
}
