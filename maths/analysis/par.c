// Chooses a method for each phase that a mode can reach, and then solves the modes.
#include "maths/analysis/par.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "maths/analysis/branching.h"
#include "maths/analysis/phase.h"
#include "maths/analysis/shortcut.h"

enum {
    CHEAP_WORK = 250000, // landings that take milliseconds, and so are enumerated unasked
    WORK_PER_NUDGE = 20, // about how many more landings the search plays, for each nudge awarded
    MOST_PASSES = 32,    // of policy iteration, which settles in three or four
};

typedef struct Solver {
    const ParRequest *request;
    Par *par;
    bool interrupted;
    // Phases whose nudges depend on what triggered spins are worth, and the worth last used.
    bool chooses[MAX_PHASES];
    SpinWorth used[MAX_PHASES];
} Solver;

static bool weighs_triggers(const Phase *phase) {
    return phase_most_nudges(phase) > 0 && phase->trigger_count > 0;
}

bool par_worth_matters(const Game *game) {
    bool matters = false;
    for (unsigned i = 0; i < game->phase_count; i++) {
        matters |= weighs_triggers(&game->phases[i]);
    }
    return matters;
}

static bool carries_a_ladder(const CascadeRule *cascade) {
    bool climbs = false;
    for (unsigned rung = 1; rung < cascade->rung_count; rung++) {
        climbs |= cascade->rungs[rung] != cascade->rungs[0];
    }
    return cascade->carry && climbs;
}

static Obstacle obstacle_in_rules(const Game *game, const Phase *phase) {
    Obstacle obstacle = {.phase = phase};
    if (phase->cascade != NULL && phase->cascade->refill != NULL) {
        obstacle.kind = OBSTACLE_REFILL;
    } else if (phase->cascade != NULL && carries_a_ladder(phase->cascade)) {
        obstacle.kind = OBSTACLE_CARRY;
    } else if (best_play_horizon(game, phase) < phase_most_nudges(phase)) {
        obstacle.kind = OBSTACLE_NUDGES;
    } else if (phase_has_mechanics(phase)) {
        obstacle.kind = OBSTACLE_MECHANIC;
        while (phase->mechanics[obstacle.detail] == NULL) {
            obstacle.detail++;
        }
    }
    return obstacle;
}

static void enumerate(Solver *solver, unsigned index) {
    Par *par = solver->par;
    PhaseSheet *sheet = &par->phases[index];
    const Phase *phase = &par->terms.game->phases[index];
    Enumeration *enumeration = enumeration_create(&par->terms, phase, &par->worth);
    Slice sum = {.odds = spin_odds_make()};
    solver->interrupted = !solver->request->run(solver->request->context, enumeration, &sum);
    enumeration_finish(enumeration, &sum.odds);
    enumeration_free(enumeration);
    spin_odds_free(&sheet->odds);
    sheet->odds = sum.odds;
    sheet->credits = spin_odds_credits(&sheet->odds);
    sheet->enumerated = true;
    sheet->obstacle = (Obstacle){sum.endless ? OBSTACLE_CASCADE : OBSTACLE_NONE, phase, 0, 0, {0}};
    memcpy(sheet->obstacle.stops, sum.endless_stops, sizeof sum.endless_stops);
    solver->used[index] = par->worth;
}

// Also analyses whatever the phase can trigger, unless it has an obstacle itself.
static void analyse_phase(Solver *solver, unsigned index) {
    Par *par = solver->par;
    const Game *game = par->terms.game;
    const Phase *phase = &game->phases[index];
    PhaseSheet *sheet = &par->phases[index];
    if (solver->interrupted || sheet->obstacle.kind != OBSTACLE_UNUSED || solver->chooses[index]) {
        return;
    }
    Landing landing;
    landing_describe(&landing, game, phase->reels);
    sheet->cycle = landing_cycle(&landing);
    sheet->obstacle = obstacle_in_rules(game, phase);
    if (sheet->obstacle.kind != OBSTACLE_NONE) {
        return;
    }
    double work = landing_count(&landing) * (1 + WORK_PER_NUDGE * phase_most_nudges(phase));
    sheet->can_enumerate = work <= (double)solver->request->limit;
    bool wanted = sheet->can_enumerate && (solver->request->full || work <= CHEAP_WORK);
    if (!wanted && phase->cascade == NULL && phase->nudge == NULL &&
        shortcut_spin(&par->terms, phase, &landing, &sheet->odds)) {
        sheet->credits = spin_odds_credits(&sheet->odds);
    } else if (!sheet->can_enumerate) {
        sheet->obstacle = (Obstacle){.kind = OBSTACLE_CYCLE, .phase = phase, .work = work};
    } else if (weighs_triggers(phase)) {
        solver->chooses[index] = true;
        sheet->obstacle.kind = OBSTACLE_UNUSED;
    } else {
        enumerate(solver, index);
    }
    bool solvable = sheet->obstacle.kind == OBSTACLE_NONE || solver->chooses[index];
    for (unsigned i = 0; solvable && i < phase->trigger_count; i++) {
        analyse_phase(solver, phase->triggers[i].phase);
    }
}

static bool needs_another_pass(const Solver *solver, unsigned index) {
    const Phase *phase = &solver->par->terms.game->phases[index];
    bool stale = !solver->par->phases[index].enumerated;
    for (unsigned i = 0; i < phase->trigger_count; i++) {
        unsigned target = phase->triggers[i].phase;
        stale |= solver->par->worth.credits[target] > solver->used[index].credits[target];
    }
    return stale;
}

// The best nudge depends on what spins are worth, and that on the nudges. Each pass plays the best
// for the worths of the last, which can only raise them, until nothing changes: policy iteration.
static void settle_choices(Solver *solver) {
    Par *par = solver->par;
    const Game *game = par->terms.game;
    bool settled = false;
    for (unsigned pass = 0; !settled && pass < MOST_PASSES; pass++) {
        for (unsigned i = 0; i < game->phase_count; i++) {
            par->worth.credits[i] = fmax(par->worth.credits[i], branching_worth(par, i));
        }
        settled = true;
        for (unsigned i = 0; i < game->phase_count && !solver->interrupted; i++) {
            if (solver->chooses[i] && needs_another_pass(solver, i)) {
                enumerate(solver, i);
                settled = false;
            }
        }
    }
}

// The best play is not known where it would have to weigh spins whose worth is not.
static void pass_on_obstacles(Solver *solver) {
    Par *par = solver->par;
    const Game *game = par->terms.game;
    for (unsigned pass = 0; pass < game->phase_count; pass++) {
        for (unsigned index = 0; index < game->phase_count; index++) {
            const Phase *phase = &game->phases[index];
            Obstacle *own = &par->phases[index].obstacle;
            for (unsigned i = 0; solver->chooses[index] && i < phase->trigger_count; i++) {
                if (own->kind == OBSTACLE_NONE) {
                    *own = branching_obstacle(par, phase->triggers[i].phase);
                }
            }
        }
    }
}

static int compare_pays(const void *left, const void *right) {
    const PayKey *first = left;
    const PayKey *second = right;
    return first->type != second->type       ? first->type - second->type
           : first->symbol != second->symbol ? first->symbol - second->symbol
                                             : (int)first->count - (int)second->count;
}

static void summarise_phase(PhaseSheet *sheet) {
    sheet->hit_rate = sheet->std_dev = sheet->top = NAN;
    if (sheet->obstacle.kind != OBSTACLE_NONE) {
        spin_odds_free(&sheet->odds);
        sheet->credits = NAN;
        return;
    }
    table_sort(&sheet->odds.pays, compare_pays);
    if (sheet->enumerated) {
        double squares = 0;
        sheet->hit_rate = 0;
        FOR_EACH_ROW (const Ending, ending, &sheet->odds.endings) {
            sheet->hit_rate += ending->winning;
            sheet->top = fmax(sheet->top, ending->top);
            squares += ending->squares;
        }
        sheet->std_dev = sqrt(fmax(squares - sheet->credits * sheet->credits, 0));
    }
}

// Amounts are in credits, so any bet would do.
static Terms terms_of(const ParRequest *request, const Mode *mode) {
    Terms terms;
    TermsFault fault =
        terms_make(&terms, request->game, mode, request->game->credits, request->lines);
    assert(fault == TERMS_OK);
    (void)fault;
    return terms;
}

Par *par_solve(const ParRequest *request) {
    const Game *game = request->game;
    Par *par = memory_zeroed(1, sizeof *par);
    par->terms = terms_of(request, &game->modes[0]);
    for (unsigned i = 0; i < game->phase_count; i++) {
        par->phases[i] =
            (PhaseSheet){.obstacle = {.kind = OBSTACLE_UNUSED, .phase = &game->phases[i]},
                         .odds = spin_odds_make()};
    }
    Solver solver = {.request = request, .par = par};
    for (const Mode *mode = game->modes; mode < game->modes + game->mode_count; mode++) {
        if (request->mode == NULL || request->mode == mode) {
            Terms terms = terms_of(request, mode);
            par->modes[par->mode_count++] = (ModeSheet){
                .mode = mode, .cost = (double)terms.cost_credits, .cap = (double)terms.cap_credits};
            analyse_phase(&solver, mode->phase);
        }
    }
    settle_choices(&solver);
    if (solver.interrupted) {
        par_free(par);
        return NULL;
    }
    pass_on_obstacles(&solver);
    for (unsigned i = 0; i < game->phase_count; i++) {
        summarise_phase(&par->phases[i]);
    }
    for (unsigned i = 0; i < par->mode_count; i++) {
        branching_solve(par, &par->modes[i]);
    }
    return par;
}

void par_free(Par *par) {
    for (unsigned i = 0; par != NULL && i < MAX_PHASES; i++) {
        spin_odds_free(&par->phases[i].odds);
    }
    free(par);
}
