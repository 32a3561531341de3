#include "maths/letters/shape.h"

#include <stdlib.h>

bool shape_touches(const BoardShape *shape, unsigned from, unsigned to) {
    unsigned from_col = from / shape->rows;
    int across = (int)(to / shape->rows) - (int)from_col;
    int down = (int)(to % shape->rows) - (int)(from % shape->rows);
    if (from == to || abs(across) > 1 || abs(down) > 1) {
        return false;
    }
    if (across == 0 || down == 0) {
        return true;
    }
    if (shape->adjacency == ADJACENCY_HEX) {
        return down == (from_col % 2 == 1 ? 1 : -1);
    }
    return shape->adjacency == ADJACENCY_CORNERS;
}

Neighbours shape_neighbours(const BoardShape *shape, unsigned position) {
    Neighbours found = {0};
    unsigned col = position / shape->rows;
    unsigned row = position % shape->rows;
    for (unsigned c = col > 0 ? col - 1 : 0; c <= col + 1 && c < shape->cols; c++) {
        for (unsigned r = row > 0 ? row - 1 : 0; r <= row + 1 && r < shape->rows; r++) {
            unsigned other = c * shape->rows + r;
            if (shape_touches(shape, position, other)) {
                found.positions[found.count++] = (uint8_t)other;
            }
        }
    }
    return found;
}
