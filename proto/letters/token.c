#include "proto/letters/token.h"

#include "proto/json/parse.h"

enum { TOKEN_VERSION = 1, HASH_AT = 1, OPTIONS_AT = HASH_AT + WORDS_HASH_BYTES };

static int add_json(const char *text, size_t length, void *buffer) {
    buffer_add(buffer, text, length);
    return 0;
}

void letters_write_token(Buffer *out, const char *key, const KeyRing *ring, const Match *match) {
    const LetterGame *game = &match->game;
    Buffer payload = {0};
    buffer_add_char(&payload, LETTERS_RULES);
    buffer_add(&payload, match->words->hash, WORDS_HASH_BYTES);
    json_dump_callback(match->written_options, add_json, &payload, JSON_COMPACT);
    buffer_add_char(&payload, '\0');
    for (const LetterMove *move = game->moves; move < game->moves + game->turns; move++) {
        buffer_add_char(&payload, (char)move->tile_count);
        buffer_add(&payload, &game->traced[move->first_tile], move->tile_count);
    }
    seal_write(out, key, ring, TOKEN_LETTERS, TOKEN_VERSION, payload.data, payload.length);
    buffer_free(&payload);
}

// Only a token that was sealed by someone else with our key can be like this.
static bool refuse_payload(const Node *token) {
    return NODE_FAIL(token, PROBLEM_INVALID_TOKEN,
                     "it does not hold a game that can be played; start a new one");
}

static bool start(const Node *token, const char *text, const uint8_t *hash,
                  const WordSource *source, Match *match) {
    // The options are not in the request, so a fault in them is reported on the token.
    Problem problem = {0};
    Faults faults = {.first = &problem};
    Node options = node_root(parse_json(text, strlen(text), &problem), &faults);
    bool started = options.value != NULL && match_start(match, &options, source, hash);
    json_decref(options.value);
    if (problem.code == PROBLEM_WORD_LIST_MISSING || problem.code == PROBLEM_UNKNOWN_WORD_LIST) {
        return NODE_FAIL(token, problem.code, "%s", problem.detail);
    }
    if (!started) {
        return refuse_payload(token);
    }
    return memcmp(match->words->hash, hash, WORDS_HASH_BYTES) == 0 ||
           NODE_FAIL(token, PROBLEM_UNKNOWN_WORD_LIST,
                     "the game's word list differs from the one on this server; give every "
                     "instance the same list, or start a new game");
}

static bool replay(LetterGame *game, const uint8_t *moves, const uint8_t *end) {
    while (moves < end) {
        unsigned count = *moves++;
        if (count > (size_t)(end - moves) || letters_repeat(game, moves, count) != REFUSAL_NONE) {
            return false;
        }
        moves += count;
    }
    return true;
}

static bool read_payload(const Node *token, const Buffer *payload, const WordSource *source,
                         Match *match) {
    const uint8_t *bytes = (const uint8_t *)payload->data;
    if (payload->length <= OPTIONS_AT || bytes[0] == 0) {
        return refuse_payload(token);
    }
    if (!match_check_rules(token, bytes[0])) {
        return false;
    }
    const uint8_t *nul = memchr(bytes + OPTIONS_AT, '\0', payload->length - OPTIONS_AT);
    if (nul == NULL) {
        return refuse_payload(token);
    }
    return start(token, payload->data + OPTIONS_AT, bytes + HASH_AT, source, match) &&
           (replay(&match->game, nul + 1, bytes + payload->length) || refuse_payload(token));
}

bool letters_read_token(const Node *token, const KeyRing *ring, const WordSource *source,
                        Match *match) {
    Buffer payload = {0};
    uint8_t version = 0;
    bool ok = seal_open(token, ring, TOKEN_LETTERS, TOKEN_VERSION, &version, &payload) &&
              read_payload(token, &payload, source, match);
    buffer_free(&payload);
    return ok;
}
