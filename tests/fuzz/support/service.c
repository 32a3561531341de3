#include "tests/fuzz/support/service.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "proto/json/write.h"
#include "server/settings/keys.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/support/direct.h"

static Service *service;
static KeyRing token_keys;

static void put_configuration(void) {
    static const char secret[] = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";
    fuzz_put_file("token.key", secret, strlen(secret));
    Buffer text = {0};
    buffer_add_text(&text, "{\"format\":1,\"games\":\"tests/fuzz/games\",\"demo\":true,"
                           "\"console\":true,\"corsOrigins\":[\"https://games.example.com\"],"
                           "\"tokenKeys\":{\"seal\":{\"file\":\"token.key\"}},"
                           "\"betLimits\":{\"EUR\":{\"min\":2,\"max\":999,\"maxCost\":5000}},"
                           "\"letters\":{\"enabled\":true,"
                           "\"lists\":{\"named\":\"" DEFAULT_WORDS "\"}}");
    write_array(&text, "keys");
    for (const char *const *role = ROLE_NAMES; *role != NULL; role++) {
        uint8_t hash[KEY_HASH_BYTES];
        key_hash(*role, strlen(*role), hash);
        write_object(&text, NULL);
        write_text(&text, "name", *role);
        write_text(&text, "role", *role);
        write_hex(&text, "hash", hash, sizeof hash);
        write_object_end(&text);
    }
    write_array_end(&text);
    write_object_end(&text);
    fuzz_put_file("rgsd.json", text.data, text.length);
    buffer_free(&text);
}

static const char *new_journal(void) {
    static Buffer path;
    static const char *const endings[] = {"-wal", "-shm", ""};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        path.length = 0;
        buffer_printf(&path, "%s.sqlite%s", program_invocation_name, endings[i]);
        unlink(buffer_text(&path));
    }
    return buffer_text(&path);
}

void fuzz_open_service(bool with_journal) {
    static SettingsFlags flags = {.config = "rgsd.json"};
    flags.journal = with_journal ? new_journal() : "none";
    put_configuration();
    Buffer errors = {0};
    service = service_open(&flags, &errors);
    if (service == NULL) {
        FAIL("%s", buffer_text(&errors));
    }
    buffer_free(&errors);
    const Snapshot *snapshot = service_snapshot(service);
    token_keys = snapshot->settings.token_keys;
    snapshot_release(snapshot);
}

const KeyRing *fuzz_token_keys(void) {
    return &token_keys;
}

static void check_problem(const Exchange *exchange, const json_t *problem) {
    if (exchange->status >= 500 && exchange->problem.code != PROBLEM_NEWER_VERSION) {
        FAIL("%s answered %u: %s", exchange->path, exchange->status, exchange->problem.detail);
    }
    ENSURE(json_integer_value(json_object_get(problem, "status")) == exchange->status);
    ENSURE(json_string_length(json_object_get(problem, "code")) > 0);
    ENSURE(json_string_length(json_object_get(problem, "detail")) > 0);
}

json_t *fuzz_call(const char *method, const char *target, const Header *headers, const char *body,
                  size_t length) {
    static const Header as_tester[] = {{"Authorization", "Bearer qa"}, {NULL, NULL}};
    Exchange *exchange =
        direct_call(service, method, target, headers != NULL ? headers : as_tester, body, length);
    for (size_t i = 0; i < exchange->header_count; i++) {
        ENSURE(strpbrk(exchange->headers[i].value, "\r\n") == NULL);
    }
    // The contract and the schema are large, and the same every time.
    bool is_json = exchange->status >= 400 ||
                   (exchange->status == 200 && strncmp(exchange->path, "/v1/", 4) == 0);
    json_t *reply = is_json ? fuzz_parse_output(&exchange->reply) : NULL;
    if (exchange->status >= 400) {
        check_problem(exchange, reply);
        json_decref(reply);
        reply = NULL;
    }
    exchange_free(exchange);
    return reply;
}

json_t *fuzz_post(const char *target, json_t *body) {
    char *text = json_dumps(body, JSON_COMPACT);
    ENSURE(text != NULL);
    json_t *reply = fuzz_call("POST", target, NULL, text, strlen(text));
    free(text);
    json_decref(body);
    return reply;
}
