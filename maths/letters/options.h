// How a letter game is set up. With the moves, this is the whole game.
#pragma once

#include "maths/letters/lexicon.h"
#include "maths/letters/score.h"
#include "maths/letters/shape.h"
#include "maths/random/isaac.h"

// A change to any outcome, or to any default, needs a new revision.
enum { LETTERS_RULES = 1 };

typedef struct FireOptions {
    uint32_t chance, per_level, per_weak; // in millionths
    uint64_t weak_below;
    unsigned most; // 0 turns new fires off
} FireOptions;

typedef struct LetterOptions {
    Seed seed;
    const Lexicon *lexicon;
    BoardShape shape;
    unsigned min_length, length_for_bonus, scramble_fire;
    bool qu;
    WordScoring scoring;
    FireOptions fire;
    unsigned level_count;
    uint64_t levels[LETTERS_MAX_LEVELS]; // rising, from 1 or more
    // By position, at the start.
    bool has_board;
    uint8_t board[LETTERS_MAX_TILES]; // letters
    uint8_t kinds[LETTERS_MAX_TILES]; // TileKind
} LetterOptions;

// All but the seed and the lexicon. Whoever changes the columns should change `fire.most` to match.
extern const LetterOptions LETTERS_DEFAULTS;
