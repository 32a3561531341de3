// Reels whose heights are drawn for each spin.
#pragma once

#include "maths/game.h"

typedef struct HeightsOptions {
    Weights heights[MAX_COLS]; // the entries are heights, and 0 weighs nothing
} HeightsOptions;

typedef struct HeightsState {
    uint64_t ways; // the product of the heights
} HeightsState;
