// The bytes of a game file or a strips CSV.
#pragma once

#include "proto/problem.h"

// Appends the whole file, if it is a regular one within GAME_FILE_MAX_BYTES.
MUST_CHECK bool source_read(const char *path, Buffer *bytes, Problem *problem);
