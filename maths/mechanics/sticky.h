// Symbols that stay in their cells for the following spins.
#pragma once

#include "maths/game.h"

typedef struct StickyOptions {
    SymbolList symbols;
    unsigned spins; // 0 for the rest of the phase
} StickyOptions;

typedef struct StickyState {
    Cells held;    // did not spin this time
    Cells staying; // will not spin next time; the arrays describe these
    Symbol symbol[MAX_CELLS];
    uint8_t value[MAX_CELLS];
    uint16_t spins_left[MAX_CELLS];
} StickyState;
