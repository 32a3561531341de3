// One entry of a step's wins.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "maths/game.h"

// The first five are the PayTypes; the rest come from mechanics.
typedef enum WinType {
    WIN_LINES = PAY_LINES,
    WIN_WAYS = PAY_WAYS,
    WIN_CLUSTER = PAY_CLUSTER,
    WIN_ANYWHERE = PAY_ANYWHERE,
    WIN_SCATTER = PAY_SCATTER,
    WIN_EXPANDED,
    WIN_PRIZE,
    WIN_MULTIPLIER,
    WIN_FULL_GRID,
    WIN_WHEEL,
    WIN_PICK,
    WIN_TYPE_COUNT
} WinType;

typedef struct Win {
    WinType type;
    Symbol symbol;
    unsigned count;
    unsigned line;          // from 1, for `lines`
    RunDirection direction; // for `lines` and `ways`
    uint64_t ways;          // for `ways`
    uint64_t credits;       // after every multiplier
    uint64_t paid_credits;  // the same, unless the cap cut it
    const char *jackpot;    // the name of a fixed tier, or NULL
    Cells positions;
} Win;

// Field by field, because gcc clears a struct of this size with a slow string instruction.
HOT_INLINE void win_begin(Win *win, WinType type, Symbol symbol, unsigned count, uint64_t credits) {
    win->type = type;
    win->symbol = symbol;
    win->count = count;
    win->line = 0;
    win->direction = RUN_LTR;
    win->ways = 0;
    win->credits = credits;
    win->paid_credits = 0;
    win->jackpot = NULL;
    win->positions = (Cells){{0}};
}

// Room for pays_most_wins(game) entries.
typedef struct WinList {
    Win *wins;
    size_t count;
} WinList;

// As the API spells it, such as "lines".
const char *win_type_name(WinType type);
