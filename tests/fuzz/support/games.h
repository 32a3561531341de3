// What must hold of any game that loads.
#pragma once

#include "proto/game/file.h"

// Loads a file in memory, and checks its report and its stored definition. NULL if it is refused.
// `with_trials` plays the loader's search for endless rounds too, which takes most of the time.
MUST_CHECK GameFile *fuzz_load_game(const char *path, bool with_trials);
// Plays a few rounds in each mode, seeded by the game's hash.
void fuzz_play_game(const GameFile *file);
