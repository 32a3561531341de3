// The files that a game is written in: its JSON, and any strips as CSV.
#pragma once

#include "proto/game/file.h"
#include "proto/text_file.h"

MUST_CHECK static inline bool source_read(const char *path, Buffer *bytes, Problem *problem) {
    return text_file_read(path, GAME_FILE_MAX_BYTES, bytes, problem);
}
