// What a move did, in the order that it happened, for a client to animate.
#pragma once

#include "maths/letters/limits.h"
#include "maths/letters/tile.h"

typedef enum LetterEventKind {
    LETTERS_REMOVE,
    LETTERS_FALL,
    LETTERS_SPAWN,
    LETTERS_BURN,
    LETTERS_RELETTER,
    LETTERS_IGNITE,
    LETTERS_LEVEL,
    LETTERS_OVER,
} LetterEventKind;

typedef struct LetterEvent {
    LetterEventKind kind;
    Tile tile; // the one that falls, spawns, is relettered, ignites, or burns another
    union {
        struct {
            unsigned first, count; // in LetterEvents.removed_ids
        } removed;
        struct {
            unsigned col, from_row, row; // a spawn has no from_row
        } place;
        uint32_t burned_id;
        unsigned level;
    };
} LetterEvent;

// A move fills each cell at most twice (or reletters it and fills it once), and burns or ignites
// fewer tiles than the board has. It can also reach every level, remove twice, and end the game.
enum { LETTERS_MAX_EVENTS = 3 * LETTERS_MAX_TILES + LETTERS_MAX_LEVELS + 3 };

typedef struct LetterEvents {
    unsigned count, removed_count;
    LetterEvent list[LETTERS_MAX_EVENTS];
    uint32_t removed_ids[LETTERS_MAX_WORD + LETTERS_MAX_TILES];
} LetterEvents;

// With no `events`, as in a replay, nothing is described.
static inline void events_add(LetterEvents *events, LetterEvent event) {
    if (events) {
        events->list[events->count++] = event;
    }
}
