#include "proto/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "maths/memory.h"

// Most replies fit the first allocation.
enum { FIRST_CAPACITY = 1000 };

void buffer_grow(Buffer *buffer, size_t extra) {
    size_t needed = buffer->length + extra + 1;
    size_t doubled = buffer->capacity > 0 ? 2 * buffer->capacity : FIRST_CAPACITY;
    buffer->capacity = doubled > needed ? doubled : needed;
    buffer->data = memory_resize(buffer->data, buffer->capacity, 1);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(buffer_room(buffer, length), length + 1, format, arguments);
    va_end(arguments);
    buffer->length += length;
}

const char *buffer_text(Buffer *buffer) {
    *buffer_room(buffer, 0) = '\0';
    return buffer->data;
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
