// The distribution of what some reels show, counted. Dials are independent, so it is the
// convolution of their own distributions, and no landing is visited.
#pragma once

#include "maths/analysis/effort.h"
#include "maths/analysis/landing.h"
#include "maths/analysis/table.h"

// Every trigger and every bonus, rounded up to whole words.
enum { CENSUS_KINDS = 12 };

typedef struct Census {
    uint16_t cells[CENSUS_KINDS]; // of each kind that is being counted
    uint64_t factor;              // the multipliers among them, combined; 0 for none
} Census;

typedef struct CensusOdds {
    Census key;
    double chance;
} CensusOdds;

typedef struct CensusForm {
    Census of[SYMBOL_IDS];       // what one cell of each symbol adds
    uint16_t most[CENSUS_KINDS]; // counts stop here, where more would make no difference
    WildCombine combine;
} CensusForm;

// Makes `odds` a table of CensusOdds for the reels from `first_col` to before `end_col`. False,
// with an empty table, if it grew too large or the budget ran out.
MUST_CHECK bool census_take(const Landing *landing, const CensusForm *form, unsigned first_col,
                            unsigned end_col, Budget *budget, Table *odds);
// The chance of each count of the first kind on one reel.
MUST_CHECK bool census_count_reel(const Landing *landing, const CensusForm *form, unsigned col,
                                  Budget *budget, double chances[MAX_ROWS + 1]);
