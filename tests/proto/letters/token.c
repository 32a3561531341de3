// Payloads that we never seal. The development key is public, so they can still arrive.
#include "proto/letters/token.h"

#include "tests/support/test.h"

static const char OPTIONS[] = "{\"seed\":1,\"board\":[\"cat\",\"xxx\"],\"words\":[\"cat\"]}";

static const WordList *no_lists(const void *context, const char *name, const uint8_t *hash,
                                const Node *field) {
    (void)context, (void)name, (void)hash;
    node_report(field, PROBLEM_WORD_LIST_MISSING, "none here");
    return NULL;
}

static Buffer payload_of(const char *options) {
    Buffer words = {0};
    WordList list = {0};
    buffer_add_text(&words, "cat");
    ck_assert(words_parse(&words, &list));
    Buffer payload = {0};
    buffer_add_char(&payload, LETTERS_RULES);
    buffer_add(&payload, list.hash, sizeof list.hash);
    buffer_add(&payload, options, strlen(options) + 1);
    buffer_add(&payload, (uint8_t[]){3, 0, 2, 4}, 4);
    lexicon_free(&list.lexicon);
    buffer_free(&words);
    return payload;
}

static ProblemCode open_sealed(const Buffer *payload, size_t length) {
    KeyRing ring = key_ring_for_development();
    Buffer text = {0};
    seal_write(&text, NULL, &ring, TOKEN_LETTERS, 1, payload->data, length);
    Problem problem = {0};
    Faults faults = {.first = &problem};
    Node token = node_root(json_stringn(text.data + 1, text.length - 2), &faults);
    Match *match = match_new();
    bool opened = letters_read_token(&token, &ring, &(WordSource){.find = no_lists}, match);
    REQUIRE(opened == (problem.code == PROBLEM_NONE));
    match_free(match);
    json_decref(token.value);
    buffer_free(&text);
    return problem.code;
}

static ProblemCode open_changed(const char *options, size_t at, int change) {
    Buffer payload = payload_of(options);
    payload.data[at] = (char)(payload.data[at] + change);
    ProblemCode code = open_sealed(&payload, payload.length);
    buffer_free(&payload);
    return code;
}

TEST(a_payload_opens_only_when_cut_between_moves) {
    Buffer payload = payload_of(OPTIONS);
    for (size_t length = 0; length <= payload.length; length++) {
        bool is_whole = length == payload.length || length == payload.length - 4;
        REQUIRE(open_sealed(&payload, length) == (is_whole ? PROBLEM_NONE : PROBLEM_INVALID_TOKEN));
    }
    buffer_free(&payload);
}

TEST(each_part_of_a_payload_is_checked) {
    size_t first_position = 1 + WORDS_HASH_BYTES + sizeof OPTIONS + 1;
    ck_assert_int_eq(open_changed(OPTIONS, 0, 1), PROBLEM_NEWER_VERSION);
    ck_assert_int_eq(open_changed(OPTIONS, 0, -1), PROBLEM_INVALID_TOKEN);
    ck_assert_int_eq(open_changed(OPTIONS, 1, 1), PROBLEM_UNKNOWN_WORD_LIST);
    ck_assert_int_eq(open_changed(OPTIONS, first_position, 200), PROBLEM_INVALID_TOKEN);
    ck_assert_int_eq(open_changed("{\"seed\":1,\"cols\":99}", 0, 0), PROBLEM_INVALID_TOKEN);
    ck_assert_int_eq(open_changed("not JSON", 0, 0), PROBLEM_INVALID_TOKEN);
    ck_assert_int_eq(open_changed("{\"seed\":1}", 0, 0), PROBLEM_WORD_LIST_MISSING);
}
