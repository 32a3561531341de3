#include "proto/letters/words.h"

#include <sodium.h>
#include <stdlib.h>

#include "maths/memory.h"
#include "proto/text_file.h"

static const char LOWER_CASE[] = "abcdefghijklmnopqrstuvwxyz";
static const char PADDING[] = " \t";

static WordList list_of(const char **words, size_t count) {
    WordList list = {.lexicon = lexicon_make(words, count)};
    Buffer lines = {0};
    for (size_t i = 0; i < list.lexicon.word_count; i++) {
        buffer_add_text(&lines, words[i]);
        buffer_add_char(&lines, '\n');
    }
    crypto_generichash(list.hash, sizeof list.hash, (uint8_t *)lines.data, lines.length, NULL, 0);
    buffer_free(&lines);
    return list;
}

// The word on a line, cut from its padding, or NULL.
static const char *word_of(char *line) {
    // Lists that were joined end to end have a mark on a later line too.
    line += text_mark_length(line, strlen(line));
    char *word = line + strspn(line, PADDING);
    size_t length = strspn(word, LOWER_CASE);
    char *rest = word + length;
    if (length == 0 || length > LETTERS_MAX_WORD || rest[strspn(rest, PADDING)] != '\0') {
        return NULL;
    }
    *rest = '\0';
    return word;
}

bool words_parse(Buffer *text, WordList *list) {
    // UTF-16 is full of NULs, and would otherwise pass for its first letter.
    if (strlen(buffer_text(text)) != text->length) {
        return false;
    }
    Buffer words = {0};
    char *rest = text->data;
    for (char *line = NULL; (line = strsep(&rest, "\r\n")) != NULL;) {
        const char *word = word_of(line);
        if (word != NULL) {
            buffer_add(&words, &word, sizeof word);
        }
    }
    size_t count = words.length / sizeof(const char *);
    if (count > 0) {
        *list = list_of((const char **)(void *)words.data, count);
    }
    buffer_free(&words);
    return count > 0;
}

bool words_read_letters(const Node *node, size_t most, char *letters) {
    const char *text = NULL;
    if (!node_text(node, SIZE_MAX, &text)) {
        return false;
    }
    size_t length = 0;
    for (; text[length] != '\0'; length++) {
        char letter = (char)(text[length] | ('a' - 'A'));
        if (letter < 'a' || letter > 'z') {
            return NODE_FAIL(node, PROBLEM_INVALID_FIELD,
                             "\"%.64s\" cannot be used; give only letters from a to z", text);
        }
        if (length == most) {
            return NODE_FAIL(node, PROBLEM_LIMIT_EXCEEDED, "is too long; the limit is %zu letters",
                             most);
        }
        letters[length] = letter;
    }
    letters[length] = '\0';
    return true;
}

static bool read_all(const Node *array, size_t count, const char **words, Buffer *room) {
    // Taken all at once, so that the words do not move.
    char *next = buffer_room(room, count * (LETTERS_MAX_WORD + 1));
    size_t letters = 0;
    for (size_t i = 0; i < count; i++) {
        if (!words_read_letters(ITEM(array, i), LETTERS_MAX_WORD, next)) {
            return false;
        }
        words[i] = next;
        letters += strlen(next);
        next += strlen(next) + 1;
    }
    return letters <= WORDS_INLINE_MAX_LETTERS ||
           NODE_FAIL(array, PROBLEM_LIMIT_EXCEEDED,
                     "has %zu letters in all; the limit is %d, so configure it as a named list",
                     letters, WORDS_INLINE_MAX_LETTERS);
}

bool words_read(const Node *array, WordList *list) {
    size_t count = 0;
    if (!node_array(array, 1, WORDS_INLINE_MAX, &count)) {
        return false;
    }
    const char **words = memory_zeroed(count, sizeof *words);
    Buffer room = {0};
    bool ok = read_all(array, count, words, &room);
    if (ok) {
        *list = list_of(words, count);
    }
    buffer_free(&room);
    free(words);
    return ok;
}
