// The input is a CSV of strips. If it loads, the same file as Windows would save it must give the
// same game.
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/games.h"

#include "proto/text_file.h"

void fuzz_set_up(void) {
    fuzz_copy_files("tests/fixtures/game/grove.json");
    fuzz_copy_files("tests/fuzz/games/lines.json");
}

// One game has a tall symbol, and the other has symbols that are named by numbers.
static GameFile *load(const char *csv, size_t size) {
    bool is_grove = memmem(csv, size, "FIG", strlen("FIG")) != NULL;
    fuzz_put_file(is_grove ? "grove.csv" : "lines.csv", csv, size);
    return fuzz_load_game(is_grove ? "grove.json" : "lines.json", false);
}

static void check_as_from_windows(const GameFile *file, const char *csv, size_t size) {
    Buffer saved = {0};
    buffer_add_text(&saved, "\xef\xbb\xbf");
    for (size_t at = text_mark_length(csv, size); at < size; at++) {
        if (csv[at] == '\n' && (at == 0 || csv[at - 1] != '\r')) {
            buffer_add_char(&saved, '\r');
        }
        buffer_add_char(&saved, csv[at]);
    }
    GameFile *again = load(saved.data, saved.length);
    ENSURE(again != NULL && strcmp(again->hash_hex, file->hash_hex) == 0);
    game_file_free(again);
    buffer_free(&saved);
}

void fuzz_one(const char *input, size_t size) {
    GameFile *file = load(input, size);
    if (file != NULL) {
        check_as_from_windows(file, input, size);
    }
    game_file_free(file);
}
