// Convolution: of a reel's dials, and then of the reels.
#include "maths/analysis/census.h"

#include <string.h>

#include "maths/pays/plan.h"

// Of one table, which then takes about 50 MiB.
enum { MOST_ROWS = 1 << 19 };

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

typedef struct Taker {
    const Landing *landing;
    const CensusForm *form;
    Budget *budget;
    bool counted[SYMBOL_IDS];
    bool fits; // so far; after that every table is left empty
} Taker;

static bool pay_for(Taker *taker, double effort) {
    return taker->fits = taker->fits && budget_spend(taker->budget, effort);
}

// Whether the cells that are counted are those of the stop before, only a row higher.
static bool counts_as_before(const Taker *taker, const Dial *dial, uint32_t stop, unsigned height) {
    return stop > 0 && dial->strip != NULL && dial->windows == NULL &&
           !taker->counted[dial->strip->symbols[stop - 1]] &&
           !taker->counted[dial->strip->symbols[stop - 1 + height]];
}

// Of its top `height` cells.
static Table census_of_dial(Taker *taker, const Dial *dial, unsigned height) {
    Table weights = TABLE_OF(CensusOdds);
    CensusOdds *row = NULL;
    for (uint32_t position = 0; position < dial->positions && pay_for(taker, EFFORT_OF_LOOK);
         position++) {
        if (!counts_as_before(taker, dial, position, height)) {
            Census census = {0};
            for (unsigned depth = 0; depth < height; depth++) {
                Symbol symbol = dial_symbol(dial, position, depth);
                if (taker->counted[symbol]) {
                    census = join(taker->form, &census, &taker->form->of[symbol]);
                }
            }
            row = table_row(&weights, &census);
            pay_for(taker, EFFORT_OF_ROW);
        }
        row->chance += dial_weight(dial, position);
    }
    // Whole weights add exactly, so they are divided last.
    FOR_EACH_ROW (CensusOdds, sum, &weights) {
        sum->chance /= dial_total(dial);
    }
    return weights;
}

// Frees `own`.
static void convolve(Taker *taker, Table *odds, Table *own) {
    Table joined = TABLE_OF(CensusOdds);
    FOR_EACH_ROW (const CensusOdds, before, odds) {
        taker->fits &= joined.count <= MOST_ROWS;
        if (!pay_for(taker, (double)own->count * EFFORT_OF_ROW)) {
            table_free(&joined);
            break;
        }
        FOR_EACH_ROW (const CensusOdds, added, own) {
            add_chance(&joined, join(taker->form, &before->key, &added->key),
                       before->chance * added->chance);
        }
    }
    table_free(own);
    table_free(odds);
    *odds = joined;
}

// Adds to `reel` the case, of that chance, in which it is so high.
static void add_height(Taker *taker, unsigned col, unsigned height, double chance, Table *reel) {
    const Landing *landing = taker->landing;
    Table odds = TABLE_OF(CensusOdds);
    add_chance(&odds, (Census){0}, chance);
    for (const Dial *dial = landing->dials; dial < landing->dials + landing->dial_count; dial++) {
        if (chance > 0 && dial->col == col && dial->row < height) {
            Table own = census_of_dial(taker, dial,
                                       (unsigned)amount_least(dial->height, height - dial->row));
            convolve(taker, &odds, &own);
        }
    }
    FOR_EACH_ROW (const CensusOdds, row, &odds) {
        add_chance(reel, row->key, row->chance);
    }
    table_free(&odds);
}

static Table census_of_reel(Taker *taker, unsigned col) {
    Table reel = TABLE_OF(CensusOdds);
    if (taker->landing->heights == NULL) {
        add_height(taker, col, MAX_ROWS, 1, &reel);
        return reel;
    }
    const Weights *heights = &taker->landing->heights[col];
    for (unsigned height = 1; height < heights->count; height++) {
        add_height(taker, col, height, weights_chance(heights, height), &reel);
    }
    return reel;
}

bool census_take(const Landing *landing, const CensusForm *form, unsigned first_col,
                 unsigned end_col, Budget *budget, Table *odds) {
    Taker taker = {.landing = landing, .form = form, .budget = budget, .fits = true};
    pay_for(&taker, SYMBOL_IDS * EFFORT_OF_LOOK);
    for (unsigned symbol = 0; symbol < SYMBOL_IDS; symbol++) {
        taker.counted[symbol] = memcmp(&form->of[symbol], &(Census){0}, sizeof(Census)) != 0;
    }
    *odds = TABLE_OF(CensusOdds);
    add_chance(odds, (Census){0}, 1);
    for (unsigned col = first_col; col < end_col; col++) {
        Table reel = census_of_reel(&taker, col);
        convolve(&taker, odds, &reel);
    }
    return taker.fits;
}

bool census_count_reel(const Landing *landing, const CensusForm *form, unsigned col, Budget *budget,
                       double chances[MAX_ROWS + 1]) {
    Table odds;
    bool fits = census_take(landing, form, col, col + 1, budget, &odds);
    memset(chances, 0, (MAX_ROWS + 1) * sizeof *chances);
    FOR_EACH_ROW (const CensusOdds, row, &odds) {
        chances[row->key.cells[0]] += row->chance;
    }
    table_free(&odds);
    return fits;
}
