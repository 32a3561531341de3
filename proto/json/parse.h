// Text to a jansson tree, closing the gaps that jansson leaves.
#pragma once

#include <jansson.h>

#include "proto/problem.h"

// jansson recurses, and its own limit of 2,048 overflows a small thread stack.
enum { JSON_MAX_DEPTH = 32 };

// Skips a byte-order mark, and refuses repeated keys, NUL bytes and deep nesting. Every number is
// read as a double, so `100.0` is 100; whole numbers are exact below 2^53. NULL sets the problem.
MUST_CHECK json_t *parse_json(const char *text, size_t length, Problem *problem);
