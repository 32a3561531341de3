// A letter game in hand for one request: its options, as written and as read, its words, and its
// moves so far. It starts from options, a token or a save.
#pragma once

#include "maths/letters/game.h"
#include "proto/letters/words.h"

// The lists that a server has.
typedef struct WordSource {
    // The list called `name`, or the default for NULL; where it has had several versions, the one
    // with `hash` if that is not NULL and there is one. Failure reports on `field`.
    const WordList *(*find)(const void *context, const char *name, const uint8_t *hash,
                            const Node *field);
    const void *context;
} WordSource;

typedef struct Match {
    json_t *written_options;
    const WordList *words;
    WordList own_words; // where the options bring a list
    LetterOptions options;
    LetterGame game;
} Match;

MUST_CHECK Match *match_new(void);
void match_free(Match *match);

// Deals the first board of a new match. The caller compares `hash`, which may be NULL, with the
// list that it got.
MUST_CHECK bool match_start(Match *match, const Node *options, const WordSource *source,
                            const uint8_t *hash);
// Refuses a revision of the rules that this release does not have.
MUST_CHECK bool match_check_rules(const Node *field, unsigned rules);
