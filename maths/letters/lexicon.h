// The words that count, as a tree of their beginnings. A node's children lie side by side in
// alphabetical order, so a node is only a mask of letters and the place of its first child.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "maths/letters/limits.h"

enum { LEXICON_ENDS_WORD = 1 << LETTERS_ALPHABET, LEXICON_SHARE_UNIT = 10000 };

typedef struct Prefix {
    uint32_t mask; // a bit for each letter that can follow, and LEXICON_ENDS_WORD
    uint32_t first_child;
} Prefix;

typedef struct Lexicon {
    Prefix *prefixes; // the first is the empty one
    size_t prefix_count, word_count;
    // Each letter's part of all the words' letters, in LEXICON_SHARE_UNITs and at least 1.
    uint32_t shares[LETTERS_ALPHABET];
} Lexicon;

// Takes one or more words, each of 1 to LETTERS_MAX_WORD letters from a to z. It leaves the first
// `word_count` of them sorted and distinct, and keeps no pointer to them.
Lexicon lexicon_make(const char **words, size_t count);
void lexicon_free(Lexicon *lexicon);
// `word` is made of letters from a to z.
bool lexicon_has(const Lexicon *lexicon, const char *word);

// NULL if no word goes on that way.
static inline const Prefix *lexicon_follow(const Lexicon *lexicon, const Prefix *prefix,
                                           unsigned letter) {
    uint32_t bit = UINT32_C(1) << letter;
    if ((prefix->mask & bit) == 0) {
        return NULL;
    }
    return &lexicon->prefixes[prefix->first_child] + __builtin_popcount(prefix->mask & (bit - 1));
}

static inline bool prefix_is_word(const Prefix *prefix) {
    return (prefix->mask & LEXICON_ENDS_WORD) != 0;
}
