// Times as RFC 3339 text, from and to milliseconds since the start of 1970, UTC.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "proto/buffer.h"

#define TIMESTAMP_ADVICE "give a date such as 2025-03-01, or a time such as 2025-03-01T09:30:00Z"

// As write_text would, such as "2025-03-01T09:30:00.250Z".
void timestamp_write(Buffer *out, const char *key, uint64_t milliseconds);
// A time with its offset, or a date alone for its midnight in UTC.
MUST_CHECK bool timestamp_parse(const char *text, uint64_t *milliseconds);
