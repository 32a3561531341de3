#include "proto/letters/options.h"

#include <inttypes.h>

#include "maths/amount.h"
#include "proto/letters/fields.h"
#include "proto/letters/words.h"
#include "proto/seed.h"

// A count that is only compared may be set far out of reach, to turn its rule off.
enum { MAX_THRESHOLD = 1000000000 };

bool letters_read_seed(const Node *node, Seed *seed) {
    const char *text = NULL;
    return seed_read(node, seed) &&
           (!json_is_string(node->value) || node_text(node, LETTERS_SEED_MAX_BYTES, &text));
}

static bool read_fire(const Node *node, LetterOptions *options) {
    FireOptions *fire = &options->fire;
    fire->most = json_is_false(node->value) ? 0 : options->shape.cols;
    if (node_absent(node) || json_is_boolean(node->value)) {
        return true;
    }
    const Node *weak_below = FIELD(node, "weakBelow");
    return node_object(node, NAMES("chance", "perLevel", "perWeak", "weakBelow", "max")) &&
           letters_read_millionths(FIELD(node, "chance"), 1, &fire->chance) &&
           letters_read_millionths(FIELD(node, "perLevel"), 1, &fire->per_level) &&
           letters_read_millionths(FIELD(node, "perWeak"), 1, &fire->per_weak) &&
           (node_absent(weak_below) || node_uint(weak_below, 0, AMOUNT_MAX, &fire->weak_below)) &&
           letters_read_count(FIELD(node, "max"), 0, MAX_THRESHOLD, &fire->most);
}

static bool read_levels(const Node *node, LetterOptions *options) {
    size_t count = 0;
    if (!node_array(node, 0, LETTERS_MAX_LEVELS, &count)) {
        return false;
    }
    uint64_t *levels = options->levels;
    for (size_t i = 0; i < count; i++) {
        if (!node_uint(ITEM(node, i), 1, AMOUNT_MAX, &levels[i])) {
            return false;
        }
        if (i > 0 && levels[i] <= levels[i - 1]) {
            return NODE_FAIL(ITEM(node, i), PROBLEM_INVALID_FIELD,
                             "scores must rise; give more than %" PRIu64, levels[i - 1]);
        }
    }
    options->level_count = (unsigned)count;
    return true;
}

static bool agree_with_board(const Node *node, unsigned *side, size_t board_side) {
    if (!node_absent(node) && *side != board_side) {
        return NODE_FAIL(node, PROBLEM_INVALID_FIELD, "is %u, but `board` has %zu; leave it out",
                         *side, board_side);
    }
    *side = (unsigned)board_side;
    return true;
}

static bool read_board(const Node *object, LetterOptions *options) {
    const Node *board = FIELD(object, "board");
    size_t rows = 0;
    size_t cols = 0;
    if (!node_array(board, 1, LETTERS_MAX_SIDE, &rows)) {
        return false;
    }
    for (size_t row = 0; row < rows; row++) {
        char letters[LETTERS_MAX_SIDE + 1];
        if (!words_read_letters(ITEM(board, row), LETTERS_MAX_SIDE, letters)) {
            return false;
        }
        if (row > 0 && strlen(letters) != cols) {
            return NODE_FAIL(ITEM(board, row), PROBLEM_INVALID_FIELD,
                             "has %zu letters, but the first row has %zu; give one letter a tile, "
                             "with q alone for QU",
                             strlen(letters), cols);
        }
        cols = strlen(letters);
        for (size_t col = 0; col < cols; col++) {
            options->board[col * rows + row] = (uint8_t)(letters[col] - 'a');
        }
    }
    options->has_board = true;
    return agree_with_board(FIELD(object, "cols"), &options->shape.cols, cols) &&
           agree_with_board(FIELD(object, "rows"), &options->shape.rows, rows);
}

static bool read_special(const Node *node, LetterOptions *options) {
    unsigned col = 0;
    unsigned row = 0;
    unsigned past_fire = 0;
    if (!node_object(node, NAMES("col", "row", "kind")) ||
        !node_unsigned(FIELD(node, "col"), 0, options->shape.cols - 1, &col) ||
        !node_unsigned(FIELD(node, "row"), 0, options->shape.rows - 1, &row) ||
        !node_choice(FIELD(node, "kind"), &TILE_KIND_NAMES[TILE_FIRE], &past_fire)) {
        return false;
    }
    uint8_t *kind = &options->kinds[col * options->shape.rows + row];
    if (*kind != TILE_NORMAL) {
        return NODE_FAIL(node, PROBLEM_INVALID_FIELD,
                         "column %u, row %u is listed twice; give a tile one kind", col, row);
    }
    *kind = (uint8_t)(TILE_FIRE + past_fire);
    return true;
}

static bool read_specials(const Node *node, LetterOptions *options) {
    size_t count = 0;
    bool ok = node_array(node, 0, LETTERS_MAX_TILES, &count);
    for (size_t i = 0; ok && i < count; i++) {
        ok = read_special(ITEM(node, i), options);
    }
    return ok;
}

bool letters_read_options(const Node *object, LetterOptions *options) {
    const Node *qu = FIELD(object, "qu");
    const Node *levels = FIELD(object, "levels");
    const Node *specials = FIELD(object, "specials");
    *options = LETTERS_DEFAULTS;
    return node_object(object, NAMES("seed", "cols", "rows", "adjacency", "minLength", "words",
                                     "qu", "values", "lengthMultipliers", "fire", "lengthForBonus",
                                     "levels", "scrambleFire", "board", "specials")) &&
           letters_read_seed(FIELD(object, "seed"), &options->seed) &&
           letters_read_shape(object, &options->shape) &&
           (node_absent(FIELD(object, "board")) || read_board(object, options)) &&
           (node_absent(specials) || read_specials(specials, options)) &&
           (node_absent(qu) || node_bool(qu, &options->qu)) &&
           (node_absent(levels) || read_levels(levels, options)) &&
           letters_read_scoring(object, &options->scoring) &&
           read_fire(FIELD(object, "fire"), options) &&
           letters_read_count(FIELD(object, "minLength"), 1, LETTERS_MAX_WORD,
                              &options->min_length) &&
           letters_read_count(FIELD(object, "lengthForBonus"), 1, MAX_THRESHOLD,
                              &options->length_for_bonus) &&
           letters_read_count(FIELD(object, "scrambleFire"), 0, MAX_THRESHOLD,
                              &options->scramble_fire);
}
