// The word lists that the daemon has read. A reload adds any that changed and drops none, so games
// in progress go on with the words that they began with, and readers need no lock.
#pragma once

#include "proto/letters/words.h"
#include "server/settings/settings.h"

typedef struct Shelf Shelf;

MUST_CHECK Shelf *shelf_new(void);
void shelf_free(Shelf *shelf);

// Reads every list in the settings, from one thread at a time. One that cannot be read is logged
// and stops nothing else.
void shelf_stock(Shelf *shelf, const LetterSettings *settings);
// As WordSource.find, for settings that have been stocked.
const WordList *shelf_find(const Shelf *shelf, const LetterSettings *settings, const char *name,
                           const uint8_t *hash, const Node *field);
