// Convolution: of a reel's dials, and then of the reels.
#include "maths/analysis/census.h"

#include <string.h>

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

static Table census_of_dial(const Dial *dial, const CensusForm *form, unsigned reel_height) {
    Table odds = TABLE_OF(CensusOdds);
    for (uint32_t position = 0; position < dial->positions; position++) {
        Census census = {0};
        for (unsigned depth = 0; depth < dial->height && dial->row + depth < reel_height; depth++) {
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

// Frees `own`.
static bool convolve(Table *odds, Table *own, const CensusForm *form) {
    Table joined = TABLE_OF(CensusOdds);
    bool fits = odds->count * own->count <= MOST_PAIRS;
    if (fits) {
        FOR_EACH_ROW (const CensusOdds, before, odds) {
            FOR_EACH_ROW (const CensusOdds, added, own) {
                add_chance(&joined, join(form, &before->key, &added->key),
                           before->chance * added->chance);
            }
        }
    }
    table_free(own);
    table_free(odds);
    *odds = joined;
    return fits;
}

// Adds to `reel` the case, of that chance, in which it is so high.
static bool add_height(const Landing *landing, const CensusForm *form, unsigned col,
                       unsigned height, double chance, Table *reel) {
    Table odds = TABLE_OF(CensusOdds);
    add_chance(&odds, (Census){0}, chance);
    bool fits = true;
    for (unsigned i = 0; chance > 0 && i < landing->dial_count; i++) {
        if (landing->dials[i].col == col) {
            Table own = census_of_dial(&landing->dials[i], form, height);
            fits &= convolve(&odds, &own, form);
        }
    }
    FOR_EACH_ROW (const CensusOdds, row, &odds) {
        add_chance(reel, row->key, row->chance);
    }
    table_free(&odds);
    return fits;
}

static bool census_of_reel(const Landing *landing, const CensusForm *form, unsigned col,
                           Table *reel) {
    if (landing->heights == NULL) {
        return add_height(landing, form, col, MAX_ROWS, 1, reel);
    }
    const Weights *heights = &landing->heights[col];
    bool fits = true;
    for (unsigned height = 1; height < heights->count; height++) {
        fits &= add_height(landing, form, col, height,
                           (double)weights_of(heights, height) / heights->total, reel);
    }
    return fits;
}

bool census_take(const Landing *landing, const CensusForm *form, unsigned first_col,
                 unsigned end_col, Table *odds) {
    *odds = TABLE_OF(CensusOdds);
    add_chance(odds, (Census){0}, 1);
    for (unsigned col = first_col; col < end_col; col++) {
        Table reel = TABLE_OF(CensusOdds);
        bool fits = census_of_reel(landing, form, col, &reel);
        if (!convolve(odds, &reel, form) || !fits) {
            table_free(odds);
            return false;
        }
    }
    return true;
}

bool census_count_reel(const Landing *landing, const CensusForm *form, unsigned col,
                       double chances[MAX_ROWS + 1]) {
    Table odds;
    bool fits = census_take(landing, form, col, col + 1, &odds);
    memset(chances, 0, (MAX_ROWS + 1) * sizeof *chances);
    FOR_EACH_ROW (const CensusOdds, row, &odds) {
        chances[row->key.cells[0]] += row->chance;
    }
    table_free(&odds);
    return fits;
}
