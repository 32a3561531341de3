// Adjacency, against distances between the tiles' centres as they are drawn.
#include "maths/letters/shape.h"

#include "tests/support/test.h"

// In half tiles.
static int height_of(const BoardShape *shape, unsigned position) {
    bool lowered = shape->adjacency == ADJACENCY_HEX && position / shape->rows % 2 == 1;
    return 2 * (int)(position % shape->rows) + lowered;
}

static bool are_drawn_touching(const BoardShape *shape, unsigned from, unsigned to) {
    int across = 2 * ((int)(from / shape->rows) - (int)(to / shape->rows));
    int down = height_of(shape, from) - height_of(shape, to);
    int reach = shape->adjacency == ADJACENCY_CORNERS ? 8 : 5;
    return from != to && across * across + down * down <= reach;
}

static void compare_board(const BoardShape *shape) {
    for (unsigned from = 0; from < shape_size(shape); from++) {
        Neighbours listed = shape_neighbours(shape, from);
        unsigned count = 0;
        for (unsigned to = 0; to < shape_size(shape); to++) {
            bool touching = are_drawn_touching(shape, from, to);
            REQUIRE(shape_touches(shape, from, to) == touching);
            REQUIRE(!touching || listed.positions[count++] == to);
        }
        REQUIRE(listed.count == count);
    }
}

TEST(neighbours_are_the_tiles_drawn_touching) {
    static const unsigned sides[] = {1, 2, 3, 7, 8, 16};
    for (size_t c = 0; c < COUNT_OF(sides); c++) {
        for (size_t r = 0; r < COUNT_OF(sides); r++) {
            compare_board(&(BoardShape){sides[c], sides[r], ADJACENCY_HEX});
            compare_board(&(BoardShape){sides[c], sides[r], ADJACENCY_SIDES});
            compare_board(&(BoardShape){sides[c], sides[r], ADJACENCY_CORNERS});
        }
    }
}
