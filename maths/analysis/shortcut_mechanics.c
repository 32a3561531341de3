// Mechanics whose mean pay follows from counts on the landing.
#include <math.h>

#include "maths/analysis/census.h"
#include "maths/analysis/shortcut.h"

// Retriggers keep the symbol, but it has no bearing on them, so its mean is that of a fresh draw.
static bool pay_feature_symbol(Shortcut *shortcut, const PayRule *rule, Symbol symbol,
                               double chance, double *top) {
    const Game *game = shortcut->game;
    CensusForm form = {.most = {1}};
    form.of[symbol].cells[0] = 1;
    double reels_showing[MAX_COLS + 1] = {chance};
    for (unsigned col = 0; col < game->cols; col++) {
        double shows[MAX_ROWS + 1];
        if (!census_count_reel(shortcut->landing, &form, col, shortcut->budget, shows)) {
            return false;
        }
        for (unsigned count = col + 1; count > 0; count--) {
            reels_showing[count] =
                reels_showing[count] * shows[0] + reels_showing[count - 1] * shows[1];
        }
        reels_showing[0] *= shows[0];
    }
    for (unsigned count = 1; count <= game->cols; count++) {
        double credits =
            (double)rule->table[symbol]->amount[count] * shortcut_active_lines(shortcut, rule);
        shortcut_pay(shortcut, WIN_EXPANDED, symbol, count, reels_showing[count], credits);
        *top = fmax(*top, credits);
    }
    return true;
}

static bool shortcut_feature_symbol(Shortcut *shortcut, const FeatureSymbolOptions *feature) {
    double top = 0;
    for (unsigned symbol = 1; symbol < feature->weights.count; symbol++) {
        double chance = weights_chance(&feature->weights, symbol);
        if (chance > 0 &&
            !pay_feature_symbol(shortcut, feature->lines, (Symbol)symbol, chance, &top)) {
            return false;
        }
    }
    shortcut->top += top;
    return true;
}

double shortcut_prizes(Shortcut *shortcut, Symbol symbol, double cells) {
    const ValuesOptions *values = shortcut->phase->mechanics[MECHANIC_VALUES];
    const Carrier *carrier = values->carriers[symbol];
    double top = 0;
    for (unsigned i = 0; i < carrier->weights.count; i++) {
        double chance = weights_chance(&carrier->weights, i);
        double credits = (double)carrier->values[i].amount;
        shortcut_pay(shortcut, WIN_PRIZE, symbol, 1, cells * chance, credits);
        top = fmax(top, credits);
    }
    return top;
}

bool shortcut_mean_cells(const Shortcut *shortcut, Symbol symbol, const SymbolList *among,
                         unsigned least, double *cells) {
    enum { ALL, OWN };
    CensusForm form = {.most = {[ALL] = (uint16_t)least, [OWN] = MAX_CELLS}};
    for (unsigned i = 0; i < among->count; i++) {
        form.of[among->ids[i]].cells[ALL] = 1;
    }
    form.of[symbol].cells[OWN] = 1;
    Table odds;
    bool fits =
        census_take(shortcut->landing, &form, 0, shortcut->game->cols, shortcut->budget, &odds);
    *cells = 0;
    FOR_EACH_ROW (const CensusOdds, row, &odds) {
        *cells += row->key.cells[ALL] == least ? row->chance * row->key.cells[OWN] : 0;
    }
    table_free(&odds);
    return fits;
}

static bool shortcut_values(Shortcut *shortcut, const ValuesOptions *values) {
    for (unsigned i = 0; i < values->symbols.count; i++) {
        Symbol symbol = values->symbols.ids[i];
        unsigned least = values->carriers[symbol]->pays_from;
        double cells = 0;
        if (least == 0) {
            continue;
        }
        if (!shortcut_mean_cells(shortcut, symbol, &(SymbolList){.count = 1, .ids = {symbol}},
                                 least, &cells)) {
            return false;
        }
        shortcut->top +=
            shortcut_prizes(shortcut, symbol, cells) * shortcut->game->cols * shortcut->game->rows;
    }
    return true;
}

bool shortcut_mechanics(Shortcut *shortcut) {
    const void *const *options = shortcut->phase->mechanics;
    const FeatureSymbolOptions *feature = options[MECHANIC_FEATURE_SYMBOL];
    const ValuesOptions *values = options[MECHANIC_VALUES];
    const HoldAndWinOptions *hold = options[MECHANIC_HOLD_AND_WIN];
    return (feature == NULL || shortcut_feature_symbol(shortcut, feature)) &&
           (values == NULL || shortcut_values(shortcut, values)) &&
           (hold == NULL || shortcut_hold_and_win(shortcut, hold));
}

unsigned shortcut_blockers(const Phase *phase) {
    unsigned solved = BONUS_MECHANICS | MECHANIC_BIT(MYSTERY) | MECHANIC_BIT(HEIGHTS) |
                      MECHANIC_BIT(FEATURE_SYMBOL);
    solved |= phase_settles_by_reel(phase) ? MECHANIC_BIT(EXPAND) : 0;
    solved |= phase_multiplier_symbols(phase) > 0 ? 0 : MECHANIC_BIT(VALUES);
    solved |= phase->mechanics[MECHANIC_HEIGHTS] != NULL ? 0 : MECHANIC_BIT(HOLD_AND_WIN);
    return phase_mechanics(phase) & ~solved;
}
