// A save is the seed and the moves in plain JSON, with notes of the rules and the word list. Unlike
// a token it needs no key, so it outlives them.
#pragma once

#include "proto/letters/match.h"

void letters_write_save(Buffer *out, const char *key, const Match *match);
// Starts a new match from the save, an object or its JSON text, and replays its moves. `options`
// may be absent, and the save's seed replaces theirs.
MUST_CHECK bool letters_read_save(const Node *save, const Node *options, const WordSource *source,
                                  Match *match);
