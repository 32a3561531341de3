// Seeds as callers write them: 64 hex digits, or other text that stands for its hash.
#pragma once

#include "maths/random/isaac.h"
#include "proto/json/node.h"

// NULL, or else why the text is refused.
MUST_CHECK const char *seed_from_text(const char *text, Seed *seed);
// Text as above, or a whole number that stands for its decimal text.
MUST_CHECK bool seed_read(const Node *node, Seed *seed);
// From the operating system.
void seed_fresh(Seed *seed);
