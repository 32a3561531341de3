#include "maths/letters/lexicon.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "maths/memory.h"

static int compare_words(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static size_t sort_distinct(const char **words, size_t count) {
    qsort(words, count, sizeof *words, compare_words);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        if (strcmp(words[i], words[kept - 1]) != 0) {
            words[kept++] = words[i];
        }
    }
    return kept;
}

// In sorted words, each adds one prefix for every letter past those shared with the word before.
static size_t count_prefixes(const char *const *words, size_t count) {
    size_t prefixes = 1;
    for (size_t i = 0; i < count; i++) {
        size_t shared = 0;
        while (i > 0 && words[i][shared] == words[i - 1][shared]) {
            shared++;
        }
        prefixes += strlen(words[i] + shared);
    }
    return prefixes;
}

// Fills in the prefix of `length` letters that all of `words` begin with, and those below it.
static void grow(Lexicon *lexicon, Prefix *prefix, const char *const *words, size_t count,
                 size_t length) {
    size_t start = words[0][length] == '\0' ? 1 : 0;
    uint32_t letters = 0;
    for (size_t i = start; i < count; i++) {
        unsigned letter = (unsigned)(words[i][length] - 'a');
        assert(letter < LETTERS_ALPHABET);
        letters |= UINT32_C(1) << letter;
    }
    *prefix =
        (Prefix){letters | (start > 0 ? LEXICON_ENDS_WORD : 0U), (uint32_t)lexicon->prefix_count};
    lexicon->prefix_count += (size_t)__builtin_popcount(letters);

    for (Prefix *child = &lexicon->prefixes[prefix->first_child]; start < count; child++) {
        size_t end = start + 1;
        while (end < count && words[end][length] == words[start][length]) {
            end++;
        }
        grow(lexicon, child, words + start, end - start, length + 1);
        start = end;
    }
}

static void measure_shares(Lexicon *lexicon, const char *const *words) {
    uint64_t counts[LETTERS_ALPHABET] = {0};
    uint64_t total = 0;
    for (size_t i = 0; i < lexicon->word_count; i++) {
        for (const char *letter = words[i]; *letter != '\0'; letter++, total++) {
            counts[*letter - 'a']++;
        }
    }
    assert(total > 0);
    for (unsigned letter = 0; letter < LETTERS_ALPHABET; letter++) {
        uint32_t share = (uint32_t)(counts[letter] * LEXICON_SHARE_UNIT / total);
        lexicon->shares[letter] = share > 0 ? share : 1;
    }
}

Lexicon lexicon_make(const char **words, size_t count) {
    assert(count > 0);
    Lexicon lexicon = {.word_count = sort_distinct(words, count), .prefix_count = 1};
    lexicon.prefixes = memory_zeroed(count_prefixes(words, lexicon.word_count), sizeof(Prefix));
    grow(&lexicon, lexicon.prefixes, words, lexicon.word_count, 0);
    measure_shares(&lexicon, words);
    return lexicon;
}

void lexicon_free(Lexicon *lexicon) {
    free(lexicon->prefixes);
    *lexicon = (Lexicon){0};
}

bool lexicon_has(const Lexicon *lexicon, const char *word) {
    const Prefix *prefix = lexicon->prefixes;
    for (; *word != '\0' && prefix != NULL; word++) {
        prefix = lexicon_follow(lexicon, prefix, (unsigned)(*word - 'a'));
    }
    return prefix != NULL && prefix_is_word(prefix);
}
