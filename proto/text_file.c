#include "proto/text_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK_BYTES = 64 << 10 };

static bool fail_from_errno(Problem *problem) {
    return PROBLEM_FAIL(problem, PROBLEM_INVALID_FIELD, NULL,
                        "cannot be read: %s; check its name and permissions", strerror(errno));
}

static bool read_open_file(int file, size_t most_bytes, Buffer *bytes, Problem *problem) {
    struct stat status;
    if (fstat(file, &status) != 0) {
        return fail_from_errno(problem);
    }
    if (!S_ISREG(status.st_mode)) {
        return PROBLEM_FAIL(problem, PROBLEM_INVALID_FIELD, NULL, "is %s; name a file",
                            S_ISDIR(status.st_mode) ? "a directory" : "a pipe or a device");
    }
    while ((size_t)status.st_size <= most_bytes && bytes->length <= most_bytes) {
        ssize_t count = read(file, buffer_room(bytes, CHUNK_BYTES), CHUNK_BYTES);
        if (count <= 0) {
            return count == 0 || fail_from_errno(problem);
        }
        bytes->length += (size_t)count;
    }
    return PROBLEM_FAIL(problem, PROBLEM_LIMIT_EXCEEDED, NULL,
                        "is larger than the limit of %zu MiB a file", most_bytes >> 20);
}

bool text_file_read(const char *path, size_t most_bytes, Buffer *bytes, Problem *problem) {
    // Without O_NONBLOCK, opening a pipe would wait for its writer.
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return fail_from_errno(problem);
    }
    bool ok = read_open_file(file, most_bytes, bytes, problem);
    close(file);
    return ok;
}
