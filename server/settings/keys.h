// The keys that callers send. Each is 256 random bits, so a plain SHA-256 is enough to store it.
#pragma once

#include "server/settings/settings.h"

// As the configuration spells each Role; the list ends with NULL.
extern const char *const ROLE_NAMES[];

void key_hash(const char *key, size_t length, uint8_t hash[KEY_HASH_BYTES]);
// NULL if the key is not configured.
const ApiKey *key_find(const Settings *settings, const char *key, size_t length);
// NULL, or else why an owner cannot have this name.
const char *key_name_refusal(const char *name);
