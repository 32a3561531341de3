#include "tests/support/letters.h"

#include "proto/letters/words.h"
#include "proto/text_file.h"
#include "server/settings/settings.h"
#include "tests/support/test.h"

static const Lexicon *english(void) {
    static WordList list;
    if (list.lexicon.word_count == 0) {
        Buffer text = {0};
        REQUIRE(text_file_read(DEFAULT_WORDS, WORDS_FILE_MAX_BYTES, &text, &(Problem){0}));
        REQUIRE(words_parse(&text, &list));
        buffer_free(&text);
    }
    return &list.lexicon;
}

LetterOptions letters_test_options(uint64_t number) {
    LetterOptions options = LETTERS_DEFAULTS;
    options.seed = test_seed(number);
    options.lexicon = english();
    return options;
}

LetterOptions letters_test_board(const char *rows) {
    LetterOptions options = letters_test_options(1);
    unsigned cols = (unsigned)strcspn(rows, "/");
    options.shape =
        (BoardShape){cols, (unsigned)(strlen(rows) + 1) / (cols + 1), ADJACENCY_CORNERS};
    options.fire.most = cols;
    options.has_board = true;
    for (unsigned row = 0; row < options.shape.rows; row++) {
        for (unsigned col = 0; col < cols; col++) {
            options.board[col * options.shape.rows + row] =
                (uint8_t)(rows[row * (cols + 1) + col] - 'a');
        }
    }
    return options;
}

LetterGame *letters_test_game(const LetterOptions *options) {
    static LetterGame game;
    letters_start(&game, options);
    return &game;
}

void letters_test_move(LetterGame *game, unsigned budget, LetterEvents *events) {
    Hint hint = letters_hint(game, budget);
    Verdict verdict = hint.path.length > 0 ? letters_play(game, &hint.path, events)
                                           : letters_scramble(game, events);
    REQUIRE(verdict.refusal == REFUSAL_NONE);
    REQUIRE(verdict.points == hint.points && strcmp(verdict.spelling, hint.word) == 0);
}
