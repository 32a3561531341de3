// Letter games for tests.
#pragma once

#include "maths/letters/hint.h"

#define PATH(...) (&(const Path){COUNT_OF(((int[]){__VA_ARGS__})), {__VA_ARGS__}})

// The default options and word list, with the seed for `number`.
LetterOptions letters_test_options(uint64_t number);
// The same with a set board and 8 neighbours; `rows` is like "cat/dog".
LetterOptions letters_test_board(const char *rows);
// Starts the one game that a test has, replacing any other. The options must outlast it.
LetterGame *letters_test_game(const LetterOptions *options);
// Plays the hint, or scrambles if there is none.
void letters_test_move(LetterGame *game, unsigned budget, LetterEvents *events);
