// Convolution, one dial at a time.
#include "maths/analysis/census.h"

#include "maths/pays/plan.h"

// Of a census so far with one of a dial. It also bounds the table's memory.
enum { MOST_PAIRS = 1 << 22 };

static uint64_t combine_factors(WildCombine combine, uint64_t left, uint64_t right) {
    return left == 0 || right == 0 || combine == WILDS_SUM ? left + right
                                                           : wilds_combine(combine, left, right);
}

static Census join(const CensusForm *form, const Census *left, const Census *right) {
    Census sum = {.factor = combine_factors(form->combine, left->factor, right->factor)};
    for (unsigned kind = 0; kind < CENSUS_KINDS; kind++) {
        uint16_t cells = (uint16_t)(left->cells[kind] + right->cells[kind]);
        sum.cells[kind] = cells < form->most[kind] ? cells : form->most[kind];
    }
    return sum;
}

static void add_chance(Table *odds, Census census, double chance) {
    if (chance > 0) {
        CensusOdds *row = table_row(odds, &census);
        row->chance += chance;
    }
}

static Table census_of_dial(const Dial *dial, const CensusForm *form) {
    Table odds = TABLE_OF(CensusOdds);
    for (uint32_t position = 0; position < dial->positions; position++) {
        Census census = {0};
        for (unsigned depth = 0; depth < dial->height; depth++) {
            census = join(form, &census, &form->of[dial_symbol(dial, position, depth)]);
        }
        add_chance(&odds, census, dial_weight(dial, position));
    }
    // Whole weights add exactly, so they are divided last.
    FOR_EACH_ROW (CensusOdds, row, &odds) {
        row->chance /= dial_total(dial);
    }
    return odds;
}

static bool add_dial(Table *odds, const Dial *dial, const CensusForm *form) {
    Table own = census_of_dial(dial, form);
    Table joined = TABLE_OF(CensusOdds);
    bool fits = odds->count * own.count <= MOST_PAIRS;
    if (fits) {
        FOR_EACH_ROW (const CensusOdds, before, odds) {
            FOR_EACH_ROW (const CensusOdds, added, &own) {
                add_chance(&joined, join(form, &before->key, &added->key),
                           before->chance * added->chance);
            }
        }
    }
    table_free(&own);
    table_free(odds);
    *odds = joined;
    return fits;
}

bool census_take(const Landing *landing, const CensusForm *form, unsigned first_col,
                 unsigned end_col, Table *odds) {
    *odds = TABLE_OF(CensusOdds);
    add_chance(odds, (Census){0}, 1);
    for (unsigned i = 0; i < landing->dial_count; i++) {
        const Dial *dial = &landing->dials[i];
        if (dial->col >= first_col && dial->col < end_col && !add_dial(odds, dial, form)) {
            return false;
        }
    }
    return true;
}
