// A tile, and what it spells.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum TileKind { TILE_NORMAL, TILE_FIRE, TILE_GOLD, TILE_GEM } TileKind;

// A letter is its place in the alphabet, from 0.
enum { LETTER_Q = 'q' - 'a', LETTER_U = 'u' - 'a' };

typedef struct Tile {
    uint32_t id; // from 1; 0 is a gap, which exists only during a move
    uint8_t letter;
    bool with_u;  // a QU tile
    uint8_t kind; // TileKind
} Tile;

static inline unsigned tile_length(Tile tile) {
    return tile.with_u ? 2 : 1;
}

// Writes the tile's letters and a NUL, and returns where the NUL is.
static inline char *tile_spell(Tile tile, char *text) {
    *text++ = (char)('a' + tile.letter);
    if (tile.with_u) {
        *text++ = 'u';
    }
    *text = '\0';
    return text;
}
