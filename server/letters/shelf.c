#include "server/letters/shelf.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "proto/suggest.h"
#include "server/log/log.h"

#define MISSING_ADVICE                                                                             \
    "install Debian's wamerican (apt-get install wamerican) or configure a readable list, then "   \
    "reload or restart rgsd"

// One version of one file.
typedef struct Volume {
    struct Volume *older;
    const char *path;
    WordList list;
} Volume;

struct Shelf {
    _Atomic(Volume *) newest;
    Arena arena;
};

Shelf *shelf_new(void) {
    return memory_zeroed(1, sizeof(Shelf));
}

void shelf_free(Shelf *shelf) {
    for (Volume *volume = shelf->newest; volume != NULL; volume = volume->older) {
        lexicon_free(&volume->list.lexicon);
    }
    arena_free(&shelf->arena);
    free(shelf);
}

// The file's newest version; with `hash`, only one that has it.
static const WordList *version_of(const Shelf *shelf, const char *path, const uint8_t *hash) {
    for (const Volume *volume = shelf->newest; volume != NULL; volume = volume->older) {
        if (strcmp(volume->path, path) == 0 &&
            (hash == NULL || memcmp(volume->list.hash, hash, WORDS_HASH_BYTES) == 0)) {
            return &volume->list;
        }
    }
    return NULL;
}

// NULL, or else what is wrong with the file.
static const char *load(const char *path, WordList *list) {
    FILE *file = fopen(path, "rbe");
    if (file == NULL) {
        return strerror(errno);
    }
    Buffer text = {0};
    char *room = buffer_room(&text, WORDS_FILE_MAX_BYTES + 1);
    text.length = fread(room, 1, WORDS_FILE_MAX_BYTES + 1, file);
    const char *fault = NULL;
    if (ferror(file)) {
        fault = strerror(errno);
    } else if (text.length > WORDS_FILE_MAX_BYTES) {
        fault = "it is over the limit of 16 MiB";
    } else if (!words_parse(&text, list)) {
        fault = "it has no words; save it as UTF-8, with one lower-case word a line";
    }
    fclose(file);
    buffer_free(&text);
    return fault;
}

static void stock_file(Shelf *shelf, const char *path) {
    WordList list = {0};
    const char *fault = load(path, &list);
    if (fault != NULL) {
        log_event(LOG_LEVEL_WARNING, "word_list_missing", NULL, "%s: %s; " MISSING_ADVICE, path,
                  fault);
        return;
    }
    const WordList *current = version_of(shelf, path, NULL);
    if (current != NULL && memcmp(current->hash, list.hash, sizeof list.hash) == 0) {
        lexicon_free(&list.lexicon);
        return;
    }
    Volume *volume = arena_zeroed(&shelf->arena, 1, sizeof *volume);
    *volume = (Volume){shelf->newest, arena_text(&shelf->arena, path), list};
    shelf->newest = volume;
    log_event(LOG_LEVEL_INFO, "word_list_loaded", NULL, "%s: %zu words", path,
              list.lexicon.word_count);
}

void shelf_stock(Shelf *shelf, const LetterSettings *settings) {
    if (!settings->enabled) {
        return;
    }
    stock_file(shelf, settings->words);
    for (size_t i = 0; i < settings->list_count; i++) {
        stock_file(shelf, settings->lists[i].path);
    }
}

static const char *path_of(const LetterSettings *settings, const char *name, const Node *field) {
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < settings->list_count; i++) {
        if (strcmp(settings->lists[i].name, name) == 0) {
            return settings->lists[i].path;
        }
        suggestion_offer(&suggestion, settings->lists[i].name);
    }
    node_report(field, PROBLEM_UNKNOWN_WORD_LIST, "no list is called \"%.64s\"; %s", name,
                settings->list_count > 0
                    ? suggestion_text(&suggestion)
                    : "none is configured, so leave `words` out or give an array of words");
    return NULL;
}

const WordList *shelf_find(const Shelf *shelf, const LetterSettings *settings, const char *name,
                           const uint8_t *hash, const Node *field) {
    const char *path = name != NULL ? path_of(settings, name, field) : settings->words;
    if (path == NULL) {
        return NULL;
    }
    const WordList *list = version_of(shelf, path, hash);
    list = list != NULL ? list : version_of(shelf, path, NULL);
    if (list == NULL) {
        node_report(
            field, PROBLEM_WORD_LIST_MISSING,
            "the server could not read the word list, and its log says why; " MISSING_ADVICE);
    }
    return list;
}
