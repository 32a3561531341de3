// A trace across the board, as a player gives it: any numbers at all until they are checked.
#pragma once

#include "maths/letters/board.h"

typedef struct Path {
    unsigned length;
    int positions[LETTERS_MAX_TILES];
} Path;

typedef enum Refusal {
    REFUSAL_NONE,
    REFUSAL_OFF_BOARD,
    REFUSAL_TILE_REUSED,
    REFUSAL_NOT_TOUCHING,
    REFUSAL_TOO_SHORT,
    REFUSAL_NOT_A_WORD,
    REFUSAL_GAME_OVER,
    REFUSAL_GAME_FULL,
} Refusal;

// Room for a path through a whole board of QU tiles.
enum { SPELLING_SIZE = 2 * LETTERS_MAX_TILES + 1 };

// Whether `position` touches the path's last tile and is unused. Any tile can start a path.
bool path_can_extend(const BoardShape *shape, const Path *path, int position);
// Refuses all but a chain of touching tiles, each used once.
MUST_CHECK Refusal path_spell(const LetterBoard *board, const Path *path, char text[SPELLING_SIZE]);
