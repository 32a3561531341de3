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
    if (!census_take(shortcut->landing, &form, 0, game->cols, &odds)) {
        return false;
    }
    double top = 0;
    FOR_EACH_ROW (const CensusOdds, row, &odds) {
        unsigned count = row->key.cells[REAL] > 0 ? row->key.cells[COUNTED] : 0;
        double credits = (double)amount_times(rule->table[symbol]->amount[count],
                                              row->key.factor > 0 ? row->key.factor : 1);
        if (rule->type == PAY_SCATTER && shortcut->terms->lines != 0) {
            credits = credits / game->pay_plan->line_count * shortcut->terms->lines;
        }
        spin_odds_pay(shortcut->odds, (WinType)rule->type, symbol, count, row->chance,
                      row->chance * credits * shortcut->multiplier);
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
    bool solved = rule->type != PAY_CLUSTER;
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

// Triggers are counted together, since their symbols compete for the same cells.
static bool shortcut_endings(const Shortcut *shortcut, const Phase *phase) {
    CensusForm form = {0};
    for (unsigned i = 0; i < phase->trigger_count; i++) {
        form.of[phase->triggers[i].symbol].cells[i] = 1;
        form.most[i] = last_key(phase->triggers[i].spins);
    }
    Table odds;
    if (!census_take(shortcut->landing, &form, 0, shortcut->game->cols, &odds)) {
        return false;
    }
    FOR_EACH_ROW (const CensusOdds, row, &odds) {
        Award award = {0};
        for (unsigned i = 0; i < phase->trigger_count; i++) {
            const Trigger *trigger = &phase->triggers[i];
            award.spins[trigger->phase] += (uint32_t)trigger->spins->amount[row->key.cells[i]];
        }
        Ending *ending = table_row(&shortcut->odds->endings, &award);
        ending->chance += row->chance;
        ending->top = shortcut->top * shortcut->multiplier;
    }
    table_free(&odds);
    return true;
}

bool shortcut_spin(const Terms *terms, const Phase *phase, const Landing *landing, SpinOdds *odds) {
    Shortcut shortcut = {terms, terms->game, landing, phase->multiplier, odds, 0};
    for (unsigned rule = 0; rule < terms->game->pay_count; rule++) {
        if (!shortcut_rule(&shortcut, rule)) {
            return false;
        }
    }
    return shortcut_endings(&shortcut, phase);
}
