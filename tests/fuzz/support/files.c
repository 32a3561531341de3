// A fuzzed game or configuration names files. The linker's --wrap sends every read of them here,
// where there are only the files that the target made.
#include <glob.h>

#include "proto/game/source.h"
#include "tests/fuzz/support/fuzz.h"

bool real_read(const char *path, size_t most_bytes, Buffer *bytes,
               Problem *problem) __asm__("__real_text_file_read");
bool confined_read(const char *path, size_t most_bytes, Buffer *bytes,
                   Problem *problem) __asm__("__wrap_text_file_read");

static json_t *files; // by path
static bool disk_hidden;

void fuzz_put_file(const char *path, const void *bytes, size_t size) {
    files = files != NULL ? files : json_object();
    json_object_set_new(files, path, json_stringn_nocheck(bytes, size));
}

void fuzz_copy_files(const char *pattern) {
    glob_t found;
    ENSURE(glob(pattern, 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Buffer bytes = {0};
        ENSURE(source_read(found.gl_pathv[i], &bytes, &(Problem){0}));
        fuzz_put_file(basename(found.gl_pathv[i]), bytes.data, bytes.length);
        buffer_free(&bytes);
    }
    globfree(&found);
}

void fuzz_hide_disk(void) {
    disk_hidden = true;
}

bool confined_read(const char *path, size_t most_bytes, Buffer *bytes, Problem *problem) {
    const json_t *file = json_object_get(files, path);
    if (file != NULL) {
        buffer_add(bytes, json_string_value(file), json_string_length(file));
        return true;
    }
    return disk_hidden ? PROBLEM_FAIL(problem, PROBLEM_INVALID_FIELD, NULL, "cannot be read")
                       : real_read(path, most_bytes, bytes, problem);
}
