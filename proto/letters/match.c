#include "proto/letters/match.h"

#include <stdlib.h>

#include "maths/memory.h"
#include "proto/letters/options.h"

Match *match_new(void) {
    return memory_zeroed(1, sizeof(Match));
}

void match_free(Match *match) {
    json_decref(match->written_options);
    lexicon_free(&match->own_words.lexicon);
    free(match);
}

static const WordList *find_words(Match *match, const Node *field, const WordSource *source,
                                  const uint8_t *hash) {
    if (json_is_array(field->value)) {
        return words_read(field, &match->own_words) ? &match->own_words : NULL;
    }
    if (!node_absent(field) && !json_is_string(field->value)) {
        node_report(field, PROBLEM_INVALID_FIELD,
                    "give the name of a configured list, or an array of words");
        return NULL;
    }
    return source->find(source->context, json_string_value(field->value), hash, field);
}

bool match_start(Match *match, const Node *options, const WordSource *source, const uint8_t *hash) {
    if (!letters_read_options(options, &match->options)) {
        return false;
    }
    match->words = find_words(match, FIELD(options, "words"), source, hash);
    if (match->words == NULL) {
        return false;
    }
    match->written_options = json_incref(options->value);
    match->options.lexicon = &match->words->lexicon;
    letters_start(&match->game, &match->options);
    return true;
}

bool match_check_rules(const Node *field, unsigned rules) {
    return rules <= LETTERS_RULES ||
           NODE_FAIL(field, PROBLEM_NEWER_VERSION,
                     "the game is played under revision %u of the rules, and this release has %d; "
                     "retry, so that an upgraded instance answers",
                     rules, LETTERS_RULES);
}
