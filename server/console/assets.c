// The assembler includes each file that console.mk lists, with its length beside it.
#include "server/console/assets.h"

#include <string.h>

#include "maths/attributes.h"

#define ASSET(number, path)                                                                        \
    __asm__(".pushsection .rodata\n"                                                               \
            "asset_bytes_" #number ": .incbin \"" path "\"\n"                                      \
            "1: .balign 4\n"                                                                       \
            "asset_length_" #number ": .4byte 1b - asset_bytes_" #number "\n"                      \
            ".globl asset_bytes_" #number ", asset_length_" #number "\n"                           \
            ".popsection");                                                                        \
    extern const char asset_bytes_##number[];                                                      \
    extern const uint32_t asset_length_##number;
#include "assets.list"
#undef ASSET

static const Asset assets[] = {
#define ASSET(number, path) {path, asset_bytes_##number, &asset_length_##number},
#include "assets.list"
#undef ASSET
};

const Asset *asset_find(const char *folder, const char *name) {
    const size_t length = strlen(folder);
    for (size_t i = 0; i < COUNT_OF(assets); i++) {
        const char *path = assets[i].path;
        if (strncmp(path, folder, length) == 0 && strcmp(path + length, name) == 0) {
            return &assets[i];
        }
    }
    return NULL;
}

const char *asset_content_type(const Asset *asset) {
    static const struct {
        const char *ending, *type;
    } types[] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".mjs", "text/javascript; charset=utf-8"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
    };
    const char *ending = strrchr(asset->path, '.');
    for (size_t i = 0; ending != NULL && i < COUNT_OF(types); i++) {
        if (strcmp(ending, types[i].ending) == 0) {
            return types[i].type;
        }
    }
    return "application/octet-stream";
}
