// The best word on the board: a depth-first walk over the tiles and the lexicon together, which
// turns back as soon as a trace begins no word.
#pragma once

#include "maths/letters/game.h"

enum { HINT_DEFAULT_BUDGET = 60000 };

typedef struct Hint {
    Path path; // empty if no word was found
    uint64_t points;
    char word[LETTERS_MAX_WORD + 1];
    bool complete; // false if the budget ran out
} Hint;

// A step adds one tile to a trace that still begins some word. Of equal words, the first found
// wins.
Hint letters_hint(const LetterGame *game, unsigned budget);
