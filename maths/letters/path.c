#include "maths/letters/path.h"

static bool is_on_board(const BoardShape *shape, int position) {
    return position >= 0 && (unsigned)position < shape_size(shape);
}

// Why `position` cannot follow the first `length` tiles of the path.
static Refusal refuse_step(const BoardShape *shape, const Path *path, unsigned length,
                           int position) {
    if (!is_on_board(shape, position)) {
        return REFUSAL_OFF_BOARD;
    }
    if (length == 0) {
        return REFUSAL_NONE;
    }
    for (unsigned i = 0; i < length; i++) {
        if (path->positions[i] == position) {
            return REFUSAL_TILE_REUSED;
        }
    }
    int last = path->positions[length - 1];
    return is_on_board(shape, last) && shape_touches(shape, (unsigned)last, (unsigned)position)
               ? REFUSAL_NONE
               : REFUSAL_NOT_TOUCHING;
}

bool path_can_extend(const BoardShape *shape, const Path *path, int position) {
    return refuse_step(shape, path, path->length, position) == REFUSAL_NONE;
}

Refusal path_spell(const LetterBoard *board, const Path *path, char text[SPELLING_SIZE]) {
    *text = '\0';
    for (unsigned i = 0; i < path->length; i++) {
        Refusal refusal = refuse_step(&board->options->shape, path, i, path->positions[i]);
        if (refusal != REFUSAL_NONE) {
            return refusal;
        }
        text = tile_spell(board->tiles[path->positions[i]], text);
    }
    return REFUSAL_NONE;
}
