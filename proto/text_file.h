// The one reader of the files that people write: games, strips, configuration, secrets and words.
#pragma once

#include "proto/problem.h"

// Appends the whole of a regular file. `most_bytes` is a whole number of MiB. The problem's detail
// reads on from the file's name.
MUST_CHECK bool text_file_read(const char *path, size_t most_bytes, Buffer *bytes,
                               Problem *problem);

// How many bytes to skip for the UTF-8 byte-order mark that Windows puts first: 3 or 0.
static inline size_t text_mark_length(const char *text, size_t length) {
    static const char mark[] = "\xef\xbb\xbf";
    return length >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
}
