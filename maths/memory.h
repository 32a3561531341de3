// Allocation that cannot fail. Every input has a limit, so running out of memory is a fault of the
// host, and stopping is safer than answering.
#pragma once

#include <stddef.h>

#include "maths/attributes.h"

// Both are released with free().
MUST_CHECK void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
MUST_CHECK void *memory_resize(void *memory, size_t count, size_t size)
    __attribute__((returns_nonnull));

// Many allocations with one lifetime. A zeroed Arena is empty.
typedef struct Arena {
    struct ArenaBlock *newest;
} Arena;

MUST_CHECK void *arena_zeroed(Arena *arena, size_t count, size_t size)
    __attribute__((returns_nonnull));
MUST_CHECK char *arena_text(Arena *arena, const char *text);
void arena_free(Arena *arena);
