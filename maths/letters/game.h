// A game of falling letter tiles: the board, the score, and the moves that led to them. The options
// and the moves are enough to rebuild the rest, which is how undo, saves and tokens work.
#pragma once

#include "maths/letters/path.h"

typedef struct LetterMove {
    uint64_t points;
    unsigned first_tile, tile_count; // in LetterGame.traced; a scramble has no tiles
    char word[LETTERS_MAX_WORD + 1];
} LetterMove;

typedef struct LetterGame {
    LetterBoard board;
    uint64_t score;
    unsigned level;    // from 1
    unsigned weak_run; // weak words since the last strong one
    bool over;
    unsigned turns, traced_count;
    LetterMove moves[LETTERS_MAX_MOVES];
    uint8_t traced[LETTERS_MAX_TRACED]; // the moves' paths, end to end
} LetterGame;

// What a path is worth now.
typedef struct Verdict {
    Refusal refusal;
    bool is_chain; // whether `spelling` means anything, even in a refusal
    char spelling[SPELLING_SIZE];
    uint64_t points;
} Verdict;

// The options must outlast the game. A game owns no memory but is too large for a small stack.
void letters_start(LetterGame *game, const LetterOptions *options);

Verdict letters_check(const LetterGame *game, const Path *path);
// A refused move changes nothing. `events` may be NULL.
MUST_CHECK Verdict letters_play(LetterGame *game, const Path *path, LetterEvents *events);
MUST_CHECK Verdict letters_scramble(LetterGame *game, LetterEvents *events);
// False if there is no move to take back.
bool letters_undo(LetterGame *game);

// The most tiles that the next word may have: 0 once the game is over or as long as it can be.
unsigned letters_room(const LetterGame *game);
// That the next word brings a burning tile, in millionths.
uint32_t letters_fire_chance(const LetterGame *game);
// The first of the highest-scoring words played, or NULL.
const LetterMove *letters_best(const LetterGame *game);
// Makes a move again from its kept tiles; with none, it is a scramble.
MUST_CHECK Refusal letters_repeat(LetterGame *game, const uint8_t *tiles, unsigned count);
