// The tiles, and the few things that can happen to them. Every draw of the game is made here.
//
// Letters come as if from a bag that holds what the board lacks: each tile in play lowers its
// letter's weight. That keeps a board playable through a long game without ever dealing twice.
#pragma once

#include "maths/letters/event.h"
#include "maths/letters/options.h"

typedef struct LetterBoard {
    const LetterOptions *options;
    Tile tiles[LETTERS_MAX_TILES]; // by position
    uint32_t last_id;
    unsigned fires;
    unsigned letter_counts[LETTERS_ALPHABET];
    Isaac stream;
} LetterBoard;

// What a word brings among its new tiles.
typedef struct Arrivals {
    uint32_t fire_chance;
    TileKind bonus; // TILE_NORMAL for none
} Arrivals;

// The options must outlast the board.
void board_start(LetterBoard *board, const LetterOptions *options);

// Takes a word's tiles away, closes the columns and fills them.
void board_clear(LetterBoard *board, const uint8_t *path, unsigned length, Arrivals arrivals,
                 LetterEvents *events);
// Each fire with an id up to `last_id` burns the tile below it, and the columns close and fill.
void board_burn(LetterBoard *board, uint32_t last_id, LetterEvents *events);
void board_reletter(LetterBoard *board, LetterEvents *events);
// Sets up to `count` tiles of the top row alight.
void board_ignite(LetterBoard *board, unsigned count, LetterEvents *events);
bool board_has_burnt_through(const LetterBoard *board);

// NULL outside the board.
const Tile *board_at(const LetterBoard *board, int col, int row);
// -1 once the tile is gone.
int board_position_of(const LetterBoard *board, uint32_t id);
