// Files of the source tree that are built into the program, so that it serves them from anywhere.
#pragma once

#include <stdint.h>

typedef struct Asset {
    const char *path; // from the top of the source tree
    const char *bytes;
    const uint32_t *length;
} Asset;

// NULL if `folder`, which ends in a slash, has no such file.
const Asset *asset_find(const char *folder, const char *name);
const char *asset_content_type(const Asset *asset);
