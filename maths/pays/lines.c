// Line pays: the unbroken run from the first reel, read as whichever symbol is worth most.
//
//     WILD WILD PLUM PEAR PLUM     two WILDs or three PLUMs
//
// Only three kinds of reading can hold a real symbol: the first cell, the first cell that is not
// wild, and a group that this one belongs to.
#include "maths/pays/line_sieve.h"
#include "maths/pays/pays.h"

// A line's cell numbers, in the order of a run.
typedef struct Path {
    uint8_t cell[MAX_COLS];
} Path;

typedef struct LinesPlan {
    LineSieve sieves[2]; // by RunDirection
    const Path *paths[2];
} LinesPlan;

typedef struct Reading {
    uint64_t credits;
    unsigned count;
    Symbol symbol;
} Reading;

// The symbols along a path.
typedef struct Run {
    const Symbol *symbols;
    const Path *path;
    unsigned length;
} Run;

HOT_INLINE Symbol run_symbol(Run run, size_t distance) {
    return run.symbols[run.path->cell[distance]];
}

HOT_INLINE Reading read_as(const RulePlan *plan, Run run, Symbol symbol) {
    const CountTable *table = plan->rule->table[symbol];
    if (table == NULL) {
        return (Reading){0};
    }
    const Fit *fit = plan->shared->fit[symbol];
    uint32_t fits = 0;
    for (size_t distance = run.length; distance-- > 0;) {
        fits = fits * 2 + (uint32_t)fit[run_symbol(run, distance)];
    }
    uint32_t real = fits % FIT_WILD;
    uint32_t wild = fits / FIT_WILD;
    unsigned count = bits_first(~(uint64_t)(real | wild));
    uint64_t factor = 1;
    for (uint64_t wilds = wild & bits_below(count); wilds != 0; wilds &= wilds - 1) {
        uint64_t multiplier = fit[run_symbol(run, bits_first(wilds))] >> FIT_MULTIPLIER_SHIFT;
        factor = wilds_combine(plan->rule->wild_multipliers, factor, multiplier);
    }
    uint64_t credits = (real & bits_below(count)) != 0 ? table->amount[count] : 0;
    return (Reading){amount_times(credits, factor), count, symbol};
}

HOT_INLINE Reading better_of(Reading one, Reading other) {
    if (one.credits != other.credits) {
        return one.credits > other.credits ? one : other;
    }
    if (one.count != other.count) {
        return one.count > other.count ? one : other;
    }
    return one.symbol < other.symbol ? one : other;
}

HOT_INLINE Reading read_run(const RulePlan *plan, Run run) {
    const PayPlan *shared = plan->shared;
    Symbol first = run_symbol(run, 0);
    Symbol plain = first;
    for (size_t distance = 1; shared->game->symbols[plain].wild && distance < run.length;
         distance++) {
        plain = run_symbol(run, distance);
    }
    Reading best = read_as(plan, run, plain);
    if (first != plain) {
        best = better_of(best, read_as(plan, run, first));
    }
    for (unsigned i = 0; i < shared->group_count; i++) {
        if (shared->fit[shared->groups[i]][plain] != 0) {
            best = better_of(best, read_as(plan, run, shared->groups[i]));
        }
    }
    return best;
}

Win pays_read_line(const Game *game, unsigned rule, const Symbol *symbols) {
    static const Path in_order = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
    const PayPlan *shared = game->pay_plan;
    Reading best = read_run(&shared->rules[shared->place_of_rule[rule]],
                            (Run){symbols, &in_order, game->cols});
    return (Win){
        .type = WIN_LINES, .symbol = best.symbol, .count = best.count, .credits = best.credits};
}

// Pays one direction of a line, unless its run is `barred_count` long. Returns the count paid.
HOT_INLINE unsigned pay_run(const RulePlan *plan, const Grid *grid, Scoring *scoring, unsigned line,
                            RunDirection direction, unsigned barred_count) {
    const Path *path = &plan->lines->paths[direction][line];
    Reading best = read_run(plan, (Run){grid->symbol, path, grid->cols});
    if (best.credits == 0 || best.count == barred_count) {
        return 0;
    }
    Win win = {.type = WIN_LINES,
               .symbol = best.symbol,
               .count = best.count,
               .line = line + 1,
               .direction = direction,
               .credits = best.credits};
    for (unsigned distance = 0; scoring->wants_positions && distance < best.count; distance++) {
        cells_add(&win.positions, path->cell[distance]);
    }
    scoring_pay(scoring, &win);
    return best.count;
}

// `forward` and `backward` have a bit for each line from `first` that may win in that direction.
__attribute__((noinline)) static void pay_lines(const RulePlan *plan, const Grid *grid,
                                                Scoring *scoring, unsigned first, uint32_t forward,
                                                uint32_t backward) {
    for (uint32_t lines = forward | backward; lines != 0; lines &= lines - 1) {
        unsigned lane = bits_first(lines);
        unsigned count = 0;
        if ((forward >> lane & 1) != 0) {
            count = pay_run(plan, grid, scoring, first + lane, RUN_LTR, 0);
        }
        if ((backward >> lane & 1) != 0) {
            // A line that wins from end to end pays once.
            pay_run(plan, grid, scoring, first + lane, RUN_RTL, count == grid->cols ? count : 0);
        }
    }
}

HOT_INLINE void score_lines(const RulePlan *plan, const Grid *grid, Scoring *scoring,
                            SiftLines *sift) {
    const LineSieve *sieves = plan->lines->sieves;
    unsigned active = scoring->lines != 0 ? scoring->lines : plan->rule->line_count;
    for (unsigned first = 0; first < active; first += SIEVE_LANES) {
        uint32_t in_play =
            (uint32_t)bits_below(active - first < SIEVE_LANES ? active - first : SIEVE_LANES);
        size_t batch = first / SIEVE_LANES;
        uint32_t forward =
            sieves[RUN_LTR].depth > 0 ? sift(&sieves[RUN_LTR], batch, grid) & in_play : 0;
        uint32_t backward =
            sieves[RUN_RTL].depth > 0 ? sift(&sieves[RUN_RTL], batch, grid) & in_play : 0;
        if ((forward | backward) != 0) {
            pay_lines(plan, grid, scoring, first, forward, backward);
        }
    }
}

static void score_lines_plain(const RulePlan *plan, const Grid *grid, Scoring *scoring) {
    score_lines(plan, grid, scoring, line_sieve_plain);
}

#if VECTOR_CODE
WITH_AVX2 static void score_lines_avx2(const RulePlan *plan, const Grid *grid, Scoring *scoring) {
    score_lines(plan, grid, scoring, line_sieve_avx2);
}
#endif

void lines_prepare(RulePlan *plan, Arena *arena) {
    const PayRule *rule = plan->rule;
    unsigned cols = plan->shared->game->cols;
    LinesPlan *lines = arena_zeroed(arena, 1, sizeof *lines);
    for (RunDirection direction = RUN_LTR; direction <= RUN_RTL; direction++) {
        Path *paths = arena_zeroed(arena, rule->line_count, sizeof *paths);
        for (unsigned line = 0; line < rule->line_count; line++) {
            for (unsigned distance = 0; distance < cols; distance++) {
                unsigned col = run_col(cols, direction, distance);
                paths[line].cell[distance] = (uint8_t)cell_at(col, rule->lines[line].row[col]);
            }
        }
        lines->paths[direction] = paths;
        lines->sieves[direction] = line_sieve_make(plan, direction, arena);
    }
    plan->lines = lines;
    plan->score = score_lines_plain;
#if VECTOR_CODE
    if (line_sieve_has_avx2()) {
        plan->score = score_lines_avx2;
    }
#endif
}
