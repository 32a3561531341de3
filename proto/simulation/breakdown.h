// A tally's lists of counts, each described once for the JSON, the text, the page and the shards.
#pragma once

#include "maths/simulation/tally.h"
#include "proto/game/file.h"

typedef enum BreakdownId {
    BY_BAND,
    BY_PHASE,
    BY_TRIGGER,
    BY_ACTION,
    BY_MECHANIC,
    BY_DEPTH,
    BY_WIN_TYPE,
    BY_SYMBOL,
    REPORTED_BREAKDOWNS,
    BY_STRETCH = REPORTED_BREAKDOWNS, // reports show it as a running total
    BREAKDOWN_COUNT
} BreakdownId;

typedef struct Breakdown {
    const char *key;   // in JSON
    const char *title; // of its table
    const char *times; // what Count.times counts, or NULL if it is not kept
    bool has_rounds, has_credits;
    size_t offset, length; // of its rows in a Tally
} Breakdown;

extern const Breakdown BREAKDOWNS[BREAKDOWN_COUNT];

typedef struct BreakdownRow {
    size_t index;
    char name[GAME_NAME_MAX_BYTES + 1]; // empty for the wins that have no symbol
    Count count;
} BreakdownRow;

enum { MAX_BREAKDOWN_ROWS = SYMBOL_IDS };

// The rows in which something was counted. Returns how many.
size_t breakdown_rows(BreakdownId id, const Game *game, const Tally *tally,
                      BreakdownRow rows[MAX_BREAKDOWN_ROWS]);
// NULL if this game has no such row.
Count *breakdown_find(BreakdownId id, const Game *game, Tally *tally, const char *name);
// False if this game has no such row.
bool breakdown_name(BreakdownId id, const Game *game, size_t index, BreakdownRow *row);
