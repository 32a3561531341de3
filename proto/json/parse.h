// Text to a jansson tree, closing the gaps that jansson leaves.
#pragma once

#include <jansson.h>

#include "proto/problem.h"

enum {
    JSON_MAX_DEPTH = 32, // jansson recurses, and its own 2,048 overflows a small thread stack
    JSON_MAX_CONTAINERS = 300000, // more than any game has; `{}` takes jansson over 200 bytes
};

// Skips a byte-order mark, and refuses repeated keys, NUL bytes and deep nesting. Every number is
// read as a double, so `100.0` is 100; whole numbers are exact below 2^53. NULL sets the problem.
MUST_CHECK json_t *parse_json(const char *text, size_t length, Problem *problem);
