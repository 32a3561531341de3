// The letter game's capacities. Together they keep the largest token, and the largest save with its
// options, inside one request body.
#pragma once

enum {
    LETTERS_ALPHABET = 26,
    // So that a position fits in a byte.
    LETTERS_MAX_SIDE = 16,
    LETTERS_MAX_TILES = LETTERS_MAX_SIDE * LETTERS_MAX_SIDE,
    // In letters. Longer than any word of an ordinary English dictionary.
    LETTERS_MAX_WORD = 32,
    // Every request replays the game, so this bounds its work.
    LETTERS_MAX_MOVES = 2000,
    // Tiles in all of a game's paths: room for 1,000 of the longest words.
    LETTERS_MAX_TRACED = 1000 * LETTERS_MAX_WORD,
    // A move can reach them all, with an event for each.
    LETTERS_MAX_LEVELS = 256,
    // For a letter's value and for a multiplier, so that their product stays far inside 64 bits.
    LETTERS_MAX_FACTOR = 1000,
    // Over ten times the steps that the largest board needs with the default list, yet few enough
    // that no list can hold up a thread for long.
    LETTERS_MAX_BUDGET = 1000000,
};
