// A letter game's token. Version 1 of its payload is
//
//     rules (1) | the word list's hash (32) | the options as JSON | NUL | moves
//
// where a move is its number of tiles (1), none for a scramble, and then their positions (1 each).
#pragma once

#include "proto/letters/match.h"
#include "proto/token/seal.h"

void letters_write_token(Buffer *out, const char *key, const KeyRing *ring, const Match *match);
// Starts a new match from the token, and replays its moves.
MUST_CHECK bool letters_read_token(const Node *token, const KeyRing *ring, const WordSource *source,
                                   Match *match);
