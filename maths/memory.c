#include "maths/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    max_align_t data[];
} ArenaBlock;

static void *or_abort(void *memory) {
    if (memory == NULL) {
        abort();
    }
    return memory;
}

// Never 0, for which an allocator may answer NULL.
static size_t byte_count(size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes)) {
        abort();
    }
    return bytes > 0 ? bytes : 1;
}

void *memory_zeroed(size_t count, size_t size) {
    return or_abort(calloc(1, byte_count(count, size)));
}

void *memory_resize(void *memory, size_t count, size_t size) {
    return or_abort(realloc(memory, byte_count(count, size)));
}

void *arena_zeroed(Arena *arena, size_t count, size_t size) {
    ArenaBlock *block = memory_zeroed(1, sizeof *block + byte_count(count, size));
    block->older = arena->newest;
    arena->newest = block;
    return block->data;
}

char *arena_text(Arena *arena, const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(arena_zeroed(arena, size, 1), text, size);
}

void arena_free(Arena *arena) {
    while (arena->newest != NULL) {
        ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}
