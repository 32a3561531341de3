// Ways pays: every way of taking one fitting cell from each reel of the run.
//
//     A  A  .
//     .  W  A      1 x 2 x 2 = 4 ways of three As
//     .  .  A
#include "maths/pays/plan.h"

enum { SLOTS = 64 };

// Payers share the bits of a mask by their place modulo SLOTS, which can only let more through.
typedef struct WaysSieve {
    unsigned depth;
    uint64_t fitted_by[SYMBOL_IDS];
    uint64_t long_enough[MAX_COLS]; // payers that a run of this many reels already pays
} WaysSieve;

HOT_INLINE uint64_t sift(const WaysSieve *sieve, const Grid *grid, RunDirection direction) {
    uint64_t alive = UINT64_MAX;
    for (unsigned distance = 0; distance < sieve->depth; distance++) {
        unsigned col = run_col(grid->cols, direction, distance);
        uint64_t kept = sieve->long_enough[distance];
        for (size_t row = 0; row < grid->height[col]; row++) {
            kept |= sieve->fitted_by[grid->reel[col][row]];
        }
        alive &= kept;
    }
    return alive;
}

// Ways so far, apart by whether they hold a real symbol yet. Adding and never subtracting keeps the
// count right when it stops at AMOUNT_MAX.
typedef struct Ways {
    uint64_t real, all_wild;
} Ways;

HOT_INLINE Ways ways_extend(Ways ways, uint64_t reals, uint64_t wilds) {
    return (Ways){
        amount_plus(amount_times(ways.real, reals + wilds), amount_times(ways.all_wild, reals)),
        amount_times(ways.all_wild, wilds)};
}

static void add_positions(const Fit *fit, const Grid *grid, Win *win) {
    for (unsigned distance = 0; distance < win->count; distance++) {
        unsigned col = run_col(grid->cols, win->direction, distance);
        unsigned rows = 0;
        for (unsigned row = 0; row < grid->height[col]; row++) {
            rows |= (unsigned)(fit[grid->reel[col][row]] != 0) << row;
        }
        cells_add_rows(&win->positions, col, rows);
    }
}

// Pays one direction of a symbol, unless its run is `barred_count` long. Returns the count paid.
static unsigned pay_run(const RulePlan *plan, const Payer *payer, const Grid *grid,
                        Scoring *scoring, RunDirection direction, unsigned barred_count) {
    const Fit *fit = plan->shared->fit[payer->symbol];
    Ways counted = {0, 1};
    Ways multiplied = {0, 1};
    unsigned count = 0;
    for (; count < grid->cols; count++) {
        unsigned col = run_col(grid->cols, direction, count);
        Fit sum = 0;
        for (size_t row = 0; row < grid->height[col]; row++) {
            sum += fit[grid->reel[col][row]];
        }
        if (sum == 0) {
            break;
        }
        counted = ways_extend(counted, sum % FIT_WILD, (uint32_t)sum / FIT_WILD);
        multiplied = ways_extend(multiplied, sum % FIT_WILD, sum >> FIT_MULTIPLIER_SHIFT);
    }
    Win win;
    win_begin(&win, WIN_WAYS, payer->symbol, count,
              amount_times(payer->table->amount[count], multiplied.real));
    win.direction = direction;
    win.ways = counted.real;
    if (win.credits == 0 || count == barred_count) {
        return 0;
    }
    if (scoring->wants_positions) {
        add_positions(fit, grid, &win);
    }
    scoring_pay(scoring, &win);
    return count;
}

OUT_OF_LINE void pay_symbols(const RulePlan *plan, const Grid *grid, Scoring *scoring,
                             uint64_t forward, uint64_t backward) {
    for (unsigned first = 0; first < plan->payer_count; first += SLOTS) {
        for (uint64_t slots = forward | backward; slots != 0; slots &= slots - 1) {
            unsigned slot = bits_first(slots);
            if (first + slot >= plan->payer_count) {
                return;
            }
            const Payer *payer = &plan->payers[first + slot];
            unsigned count = 0;
            if ((forward >> slot & 1) != 0) {
                count = pay_run(plan, payer, grid, scoring, RUN_LTR, 0);
            }
            if ((backward >> slot & 1) != 0) {
                // A symbol that wins from end to end pays once.
                pay_run(plan, payer, grid, scoring, RUN_RTL, count == grid->cols ? count : 0);
            }
        }
    }
}

static void score_ways(const RulePlan *plan, const Grid *grid, Scoring *scoring) {
    RunDirection direction = plan->rule->direction;
    uint64_t forward = direction != RUN_RTL ? sift(plan->ways, grid, RUN_LTR) : 0;
    uint64_t backward = direction != RUN_LTR ? sift(plan->ways, grid, RUN_RTL) : 0;
    if ((forward | backward) != 0) {
        pay_symbols(plan, grid, scoring, forward, backward);
    }
}

void ways_prepare(RulePlan *plan, Arena *arena) {
    WaysSieve *sieve = arena_zeroed(arena, 1, sizeof *sieve);
    sieve->depth = rule_plan_depth(plan);
    for (unsigned i = 0; i < plan->payer_count; i++) {
        const Payer *payer = &plan->payers[i];
        uint64_t bit = UINT64_C(1) << (i % SLOTS);
        for (unsigned shown = 0; shown < SYMBOL_IDS; shown++) {
            sieve->fitted_by[shown] |= plan->shared->fit[payer->symbol][shown] != 0 ? bit : 0;
        }
        for (unsigned reels = payer->least; reels < MAX_COLS; reels++) {
            sieve->long_enough[reels] |= bit;
        }
    }
    plan->ways = sieve;
    plan->score = score_ways;
}
