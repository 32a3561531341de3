// A letter game's options, as a caller writes them.
#pragma once

#include "maths/letters/options.h"
#include "proto/json/node.h"

// The seed rides in the token and the save as it was written.
enum { LETTERS_SEED_MAX_BYTES = 256 };

MUST_CHECK bool letters_read_seed(const Node *node, Seed *seed);
// All but `words`, which is allowed and left to the caller.
MUST_CHECK bool letters_read_options(const Node *object, LetterOptions *options);
