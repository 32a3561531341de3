// Growing text or bytes. A zeroed Buffer is empty.
#pragma once

#include <stddef.h>
#include <string.h>

#include "maths/attributes.h"

typedef struct Buffer {
    char *data; // from malloc
    size_t length, capacity;
} Buffer;

void buffer_grow(Buffer *buffer, size_t extra);

// Where to write up to `extra` more bytes, before adding what was written to the length.
static inline char *buffer_room(Buffer *buffer, size_t extra) {
    if (UNLIKELY(buffer->capacity - buffer->length <= extra)) {
        buffer_grow(buffer, extra);
    }
    return buffer->data + buffer->length;
}

static inline void buffer_add(Buffer *buffer, const void *bytes, size_t length) {
    memcpy(buffer_room(buffer, length), bytes, length);
    buffer->length += length;
}

static inline void buffer_add_char(Buffer *buffer, char character) {
    *buffer_room(buffer, 1) = character;
    buffer->length++;
}

static inline void buffer_add_text(Buffer *buffer, const char *text) {
    buffer_add(buffer, text, strlen(text));
}

void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
// The contents as a C string, valid until the next change.
const char *buffer_text(Buffer *buffer);
void buffer_free(Buffer *buffer);
