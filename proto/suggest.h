// "Did you mean...?" for a name that is not known.
#pragma once

#include <stddef.h>

enum { SUGGESTION_SIZE = 256 };

// Start with {.typed = name}, offer each known name, then append suggestion_text to the message.
typedef struct Suggestion {
    const char *typed;
    const char *nearest;
    size_t distance;
    size_t listed_length;
    char listed[SUGGESTION_SIZE - 32];
    char text[SUGGESTION_SIZE];
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *known);
// `did you mean "WILD"?` if one is near, or else `use one of: A, B, C`.
const char *suggestion_text(Suggestion *suggestion);
