#include "tests/support/games.h"

#include <glob.h>
#include <stdio.h>

#include "tests/support/test.h"

#define SAMPLES "config/games/"

static GameFile *loaded(GameFile *file, GameReport *report) {
    ck_assert_msg(file != NULL, "%.2000s", buffer_text(&report->errors));
    game_report_free(report);
    return file;
}

GameFile *test_game_try(const char *json, GameReport *report) {
    Buffer text = {0};
    for (; *json != '\0'; json++) {
        buffer_add_char(&text, (char)(*json == '\'' ? '"' : *json));
    }
    GameFile *file = game_file_parse(buffer_text(&text), text.length, "test.json", report);
    buffer_free(&text);
    return file;
}

GameFile *test_game(const char *json) {
    GameReport report = {0};
    return loaded(test_game_try(json, &report), &report);
}

GameFile *test_game_at(const char *path) {
    GameReport report = {0};
    return loaded(game_file_load(path, &report), &report);
}

static glob_t find_samples(void) {
    glob_t found;
    REQUIRE(glob(SAMPLES "*.json", 0, NULL, &found) == 0);
    return found;
}

size_t test_sample_count(void) {
    glob_t found = find_samples();
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

GameFile *test_sample_at(size_t index) {
    glob_t found = find_samples();
    REQUIRE(index < found.gl_pathc);
    GameFile *file = test_game_at(found.gl_pathv[index]);
    globfree(&found);
    return file;
}

GameFile *test_sample(const char *id) {
    char path[sizeof SAMPLES ".json" + GAME_NAME_MAX_BYTES];
    snprintf(path, sizeof path, SAMPLES "%s.json", id);
    return test_game_at(path);
}
