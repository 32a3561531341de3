// A board's size, and which of its tiles touch. A position is col * rows + row, with row 0 on top.
// On a hex board odd columns sit half a tile lower, so here 4 touches 1, 2, 3, 5, 7 and 8:
//
//     0   6
//       3
//     1   7
//       4
//     2   8
//       5
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum Adjacency { ADJACENCY_HEX, ADJACENCY_SIDES = 4, ADJACENCY_CORNERS = 8 } Adjacency;

typedef struct BoardShape {
    unsigned cols, rows;
    Adjacency adjacency;
} BoardShape;

typedef struct Neighbours {
    unsigned count;
    uint8_t positions[ADJACENCY_CORNERS]; // ascending
} Neighbours;

static inline unsigned shape_size(const BoardShape *shape) {
    return shape->cols * shape->rows;
}

// Both take positions on the board.
bool shape_touches(const BoardShape *shape, unsigned from, unsigned to);
Neighbours shape_neighbours(const BoardShape *shape, unsigned position);
