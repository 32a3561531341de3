// Symbols that fill the reel or the row where they arrive.
#pragma once

#include "maths/game.h"

typedef struct ExpandOptions {
    SymbolList symbols;
    bool along_row;
} ExpandOptions;

typedef struct ExpandState {
    Cells sources;              // the cells that spread in this step
    Symbol replaced[MAX_CELLS]; // what the cells of their lanes showed
} ExpandState;

// The reel or row through `cell`.
Cells expand_lane(const ExpandOptions *options, const Grid *grid, unsigned cell);
