// A pick bonus. A prize is drawn when its box is opened, so no box is better than another.
#pragma once

#include "maths/mechanics/prize_draw.h"

enum { MAX_BOXES = 64 }; // a bit for each

typedef struct PickOptions {
    PrizeDraw draw;
    unsigned boxes, picks;
} PickOptions;

typedef struct PickState {
    Cells starters;
    uint64_t opened_boxes;
    unsigned opened_count;
    struct {
        uint8_t box, prize;
    } opened[MAX_BOXES];
} PickState;
