#include "proto/letters/save.h"

#include <limits.h>
#include <sodium.h>

#include "proto/json/parse.h"
#include "proto/json/write.h"
#include "proto/letters/fields.h"
#include "proto/letters/options.h"
#include "proto/letters/reply.h"

enum { SAVE_FORMAT = 1, HASH_DIGITS = 2 * WORDS_HASH_BYTES };

static void write_move(Buffer *out, const LetterGame *game, const LetterMove *move) {
    write_object(out, NULL);
    write_text(out, "kind", letters_move_kind(move));
    if (move->tile_count > 0) {
        letters_write_positions(out, "path", &game->traced[move->first_tile], move->tile_count);
    }
    write_object_end(out);
}

void letters_write_save(Buffer *out, const char *key, const Match *match) {
    const json_t *seed = json_object_get(match->written_options, "seed");
    write_object(out, key);
    write_uint(out, "format", SAVE_FORMAT);
    write_uint(out, "rules", LETTERS_RULES);
    write_hex(out, "wordsHash", match->words->hash, WORDS_HASH_BYTES);
    if (json_is_string(seed)) {
        write_text(out, "seed", json_string_value(seed));
    } else {
        write_uint(out, "seed", (uint64_t)json_number_value(seed));
    }
    write_array(out, "moves");
    for (unsigned turn = 0; turn < match->game.turns; turn++) {
        write_move(out, &match->game, &match->game.moves[turn]);
    }
    write_array_end(out);
    write_object_end(out);
}

// These come first, because a newer save may have fields that are unknown here.
static bool check_versions(const Node *save) {
    unsigned format = SAVE_FORMAT;
    unsigned rules = LETTERS_RULES;
    return node_object(save, NULL) &&
           letters_read_count(FIELD(save, "format"), 1, UINT_MAX, &format) &&
           (format <= SAVE_FORMAT ||
            NODE_FAIL(FIELD(save, "format"), PROBLEM_NEWER_VERSION,
                      "a newer release made this save; restore it on an upgraded instance")) &&
           letters_read_count(FIELD(save, "rules"), 1, UINT_MAX, &rules) &&
           match_check_rules(FIELD(save, "rules"), rules);
}

static bool read_hash(const Node *node, uint8_t *hash) {
    const char *text = json_string_value(node->value);
    return (json_string_length(node->value) == HASH_DIGITS &&
            sodium_hex2bin(hash, WORDS_HASH_BYTES, text, HASH_DIGITS, NULL, NULL, NULL) == 0) ||
           NODE_FAIL(node, PROBLEM_INVALID_SAVE, "give the %d hex digits that the save came with",
                     HASH_DIGITS);
}

static bool start(const Node *save, const Node *options, const WordSource *source, Match *match) {
    Seed seed;
    uint8_t hash[WORDS_HASH_BYTES];
    const Node *noted = FIELD(save, "wordsHash");
    if (!letters_read_seed(FIELD(save, "seed"), &seed) ||
        (!node_absent(noted) && !read_hash(noted, hash)) ||
        (!node_absent(options) && !node_object(options, NULL))) {
        return false;
    }
    Node seeded = *options;
    seeded.value = node_absent(options) ? json_object() : json_copy(options->value);
    json_object_set(seeded.value, "seed", FIELD(save, "seed")->value);
    bool started = match_start(match, &seeded, source, node_absent(noted) ? NULL : hash);
    json_decref(seeded.value);
    return started && (node_absent(noted) || memcmp(hash, match->words->hash, sizeof hash) == 0 ||
                       NODE_FAIL(noted, PROBLEM_INVALID_SAVE,
                                 "the save was made with another word list; give the `words` that "
                                 "its game had"));
}

static bool replay_move(const Node *move, LetterGame *game) {
    enum { WORD, SCRAMBLE };
    unsigned kind = WORD;
    Path path;
    if (!node_object(move, NULL) ||
        !node_choice(FIELD(move, "kind"), NAMES("word", "scramble"), &kind) ||
        !node_object(move, kind == WORD ? NAMES("kind", "path") : NAMES("kind")) ||
        (kind == WORD && !letters_read_path(FIELD(move, "path"), &path))) {
        return false;
    }
    Verdict verdict = kind == WORD ? letters_play(game, &path, NULL) : letters_scramble(game, NULL);
    return verdict.refusal == REFUSAL_NONE ||
           NODE_FAIL(move, PROBLEM_INVALID_SAVE,
                     "move %u does not replay. %s Restore the save with the options that its game "
                     "had.",
                     game->turns + 1, letters_reason(game, &verdict).text);
}

static bool read_object(const Node *save, const Node *options, const WordSource *source,
                        Match *match) {
    const Node *moves = FIELD(save, "moves");
    size_t count = 0;
    bool ok = check_versions(save) &&
              node_object(save, NAMES("format", "rules", "wordsHash", "seed", "moves")) &&
              node_array(moves, 0, LETTERS_MAX_MOVES, &count) &&
              start(save, options, source, match);
    for (size_t i = 0; ok && i < count; i++) {
        ok = replay_move(ITEM(moves, i), &match->game);
    }
    return ok;
}

bool letters_read_save(const Node *save, const Node *options, const WordSource *source,
                       Match *match) {
    if (!json_is_string(save->value)) {
        return read_object(save, options, source, match);
    }
    Problem problem = {0};
    Node parsed = *save;
    parsed.value =
        parse_json(json_string_value(save->value), json_string_length(save->value), &problem);
    if (parsed.value == NULL) {
        return NODE_FAIL(save, PROBLEM_INVALID_SAVE, "this text is not a save: %s", problem.detail);
    }
    bool ok = read_object(&parsed, options, source, match);
    json_decref(parsed.value);
    return ok;
}
