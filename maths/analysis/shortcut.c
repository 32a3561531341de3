// Pays and triggers that depend only on a count over the whole grid.
#include "maths/analysis/shortcut.h"

#include <math.h>

#include "maths/analysis/census.h"
#include "maths/pays/plan.h"

enum { COUNTED, REAL };

// `anywhere` and `scatter`, which differ only in that no wild stands in for the latter.
static bool shortcut_count(Shortcut *shortcut, const PayRule *rule, Symbol symbol) {
    const Game *game = shortcut->game;
    CensusForm form = {.most = {[COUNTED] = MAX_CELLS, [REAL] = 1},
                       .combine = rule->wild_multipliers};
    form.of[symbol] = (Census){.cells = {[COUNTED] = 1, [REAL] = 1}};
    for (unsigned wild = 1; wild <= game->symbol_count; wild++) {
        if (rule->type == PAY_ANYWHERE && game_stands_in(game, (Symbol)wild, symbol)) {
            uint32_t multiplier = game->symbols[wild].multiplier;
            form.of[wild] = (Census){{[COUNTED] = 1}, multiplier > 1 ? multiplier : 0};
        }
    }
    Table odds;
    if (!census_take(shortcut->landing, &form, 0, game->cols, shortcut->budget, &odds)) {
        return false;
    }
    double top = 0;
    FOR_EACH_ROW (const CensusOdds, row, &odds) {
        unsigned count = row->key.cells[REAL] > 0 ? row->key.cells[COUNTED] : 0;
        double credits = (double)amount_times(rule->table[symbol]->amount[count],
                                              row->key.factor > 0 ? row->key.factor : 1);
        if (rule->type == PAY_SCATTER && shortcut->lines != 0) {
            credits = credits / game->pay_plan->line_count * shortcut->lines;
        }
        shortcut_pay(shortcut, (WinType)rule->type, symbol, count, row->chance, credits);
        top = fmax(top, credits);
    }
    shortcut->top += top;
    table_free(&odds);
    return true;
}

static bool shortcut_rule(Shortcut *shortcut, unsigned index) {
    const PayRule *rule = &shortcut->game->pays[index];
    if (rule->type == PAY_LINES) {
        return shortcut_lines(shortcut, index);
    }
    bool solved = true;
    for (unsigned symbol = 1; solved && symbol <= shortcut->game->symbol_count; symbol++) {
        if (rule->table[symbol] != NULL) {
            solved = rule->type == PAY_WAYS ? shortcut_ways(shortcut, rule, (Symbol)symbol)
                                            : shortcut_count(shortcut, rule, (Symbol)symbol);
        }
    }
    return solved;
}

// The count from which a table no longer changes.
static uint16_t last_key(const CountTable *table) {
    uint16_t count = MAX_CELLS;
    while (count > 0 && table->amount[count - 1] == table->amount[count]) {
        count--;
    }
    return count;
}

_Static_assert(MAX_TRIGGERS + BONUS_KINDS <= CENSUS_KINDS, "a census can count all that they do");

static Award award_for(const Phase *phase, const Census *census) {
    Award award = {0};
    for (unsigned i = 0; i < phase->trigger_count; i++) {
        const Trigger *trigger = &phase->triggers[i];
        award.spins[trigger->phase] += (uint32_t)trigger->spins->amount[census->cells[i]];
    }
    for (unsigned kind = 0; kind < BONUS_KINDS; kind++) {
        const PrizeDraw *draw = phase_bonus(phase, kind).draw;
        unsigned cells = census->cells[MAX_TRIGGERS + kind];
        award.starters[kind] = draw != NULL && cells >= draw->count ? cells : 0;
    }
    return award;
}

// Triggers and bonuses are counted together, since their symbols compete for the same cells.
static bool shortcut_endings(const Shortcut *shortcut) {
    const Phase *phase = shortcut->phase;
    CensusForm form = {0};
    for (unsigned i = 0; i < phase->trigger_count; i++) {
        form.of[phase->triggers[i].symbol].cells[i] = 1;
        form.most[i] = last_key(phase->triggers[i].spins);
    }
    for (unsigned kind = 0; kind < BONUS_KINDS; kind++) {
        const PrizeDraw *draw = phase_bonus(phase, kind).draw;
        if (draw != NULL) {
            form.of[draw->symbol].cells[MAX_TRIGGERS + kind] = 1;
            form.most[MAX_TRIGGERS + kind] = MAX_CELLS;
        }
    }
    Table odds;
    bool fits =
        census_take(shortcut->landing, &form, 0, shortcut->game->cols, shortcut->budget, &odds);
    FOR_EACH_ROW (const CensusOdds, row, &odds) {
        Ending ending = {.key = award_for(phase, &row->key),
                         .chance = row->chance,
                         .top = shortcut->top * phase->multiplier};
        spin_odds_end(shortcut->odds, &ending, 1);
    }
    table_free(&odds);
    return fits;
}

bool shortcut_exists(const Game *game, const Phase *phase) {
    bool exists =
        phase->cascade == NULL && phase_most_nudges(phase) == 0 && shortcut_blockers(phase) == 0;
    for (unsigned i = 0; i < game->pay_count; i++) {
        exists &= game->pays[i].type != PAY_CLUSTER;
    }
    return exists;
}

bool shortcut_spin(const Setup *setup, Budget *budget, SpinOdds *odds) {
    const Game *game = &setup->game;
    Shortcut shortcut = {game, setup->phase, &setup->landing, setup->terms.lines, budget, odds, 0};
    odds->most_steps += setup->phase->nudge != NULL ? game->cols : 0;
    for (unsigned rule = 0; rule < game->pay_count; rule++) {
        if (!shortcut_rule(&shortcut, rule)) {
            return false;
        }
    }
    return shortcut_mechanics(&shortcut) && shortcut_endings(&shortcut);
}
