// Games for tests. Each is released with game_file_free, and one that does not load ends the test
// with its errors.
#pragma once

#include "proto/game/file.h"

// From JSON in which single quotes stand for double quotes.
GameFile *test_game(const char *json);
// The same, but NULL if there are errors.
GameFile *test_game_try(const char *json, GameReport *report);
GameFile *test_game_at(const char *path);

// The games in config/games, in the order of their names. Tests run from the top of the repository.
size_t test_sample_count(void);
GameFile *test_sample_at(size_t index);
GameFile *test_sample(const char *id);
