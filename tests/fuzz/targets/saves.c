// The input is a body for /v1/letters/restore. A game that restores is played on, and its own save
// must then give the same view, as must a move that is undone.
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/service.h"

enum { MOVES = 3, HINT_BUDGET = 200 };

void fuzz_set_up(void) {
    fuzz_open_service(false);
}

static json_t *with_token(const json_t *reply) {
    return json_pack("{sO}", "token", json_object_get(reply, "token"));
}

static void check_same_view(const json_t *expected, json_t *reply) {
    ENSURE(json_equal(json_object_get(expected, "view"), json_object_get(reply, "view")));
    json_decref(reply);
}

// The hint's word, or else a scramble. NULL if the game is over.
static json_t *move(const json_t *game) {
    json_t *body = with_token(game);
    json_object_set_new(body, "budget", json_integer(HINT_BUDGET));
    json_t *hint = fuzz_post("/v1/letters/hint", body);
    ENSURE(hint != NULL);
    json_t *path = json_object_get(json_object_get(hint, "hint"), "path");
    body = with_token(game);
    json_object_set(body, "path", path);
    json_t *moved = fuzz_post(path != NULL ? "/v1/letters/play" : "/v1/letters/scramble", body);
    ENSURE(moved != NULL || path == NULL);
    json_decref(hint);
    return moved;
}

static void check_save(const json_t *game, json_t *options) {
    json_t *body = fuzz_post("/v1/letters/snapshot", with_token(game));
    ENSURE(body != NULL);
    json_object_set(body, "options", options);
    check_same_view(game, fuzz_post("/v1/letters/restore", body));
}

void fuzz_one(const char *input, size_t size) {
    json_t *game = fuzz_call("POST", "/v1/letters/restore", NULL, input, size);
    json_t *body = game != NULL ? json_loadb(input, size, JSON_DECODE_INT_AS_REAL, NULL) : NULL;
    json_t *moved = NULL;
    for (size_t left = size % (MOVES + 1); body != NULL && left > 0 && (moved = move(game)) != NULL;
         left--) {
        if (left == 1) {
            check_same_view(game, fuzz_post("/v1/letters/undo", with_token(moved)));
        }
        json_decref(game);
        game = moved;
    }
    if (body != NULL) {
        check_save(game, json_object_get(body, "options"));
    }
    json_decref(body);
    json_decref(game);
}
