// Word lists: from a file's text, or from an array in a request.
#pragma once

#include "maths/letters/lexicon.h"
#include "proto/json/node.h"

enum {
    WORDS_HASH_BYTES = 32,
    WORDS_FILE_MAX_BYTES = 16 << 20, // twice Debian's largest English list
    // An array rides in the token, beside the longest game's moves.
    WORDS_INLINE_MAX = 4000,
    WORDS_INLINE_MAX_LETTERS = 32000,
};

typedef struct WordList {
    Lexicon lexicon;
    // Of the words that count, so that neither their order nor how a file was saved matters.
    uint8_t hash[WORDS_HASH_BYTES];
} WordList;

// One word a line; entries that are not all a to z are left out. False if that leaves none.
// `text` is cut up in the reading. Release either kind of list with lexicon_free.
MUST_CHECK bool words_parse(Buffer *text, WordList *list);
MUST_CHECK bool words_read(const Node *array, WordList *list);

// Text made of 1 to `most` letters in either case, as lower case. `letters` has room for the NUL.
MUST_CHECK bool words_read_letters(const Node *node, size_t most, char *letters);
