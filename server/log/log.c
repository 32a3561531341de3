#include "server/log/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

#include "proto/json/write.h"

// Longer messages are cut short.
enum { MESSAGE_SIZE = 2048 };

static void write_time(Buffer *line) {
    // The calendar is worked out once a second, not once a line.
    static _Thread_local time_t known_second;
    static _Thread_local char text[sizeof "\"2000-01-01T00:00:00.000Z\""];
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (now.tv_sec != known_second) {
        struct tm parts;
        known_second = now.tv_sec;
        strftime(text, sizeof text, "\"%FT%T.000Z\"", gmtime_r(&now.tv_sec, &parts));
    }
    char *digit = text + sizeof text - sizeof "Z\"";
    for (long rest = now.tv_nsec / 1000000; *--digit != '.'; rest /= 10) {
        *digit = (char)('0' + rest % 10);
    }
    write_raw(line, "time", text);
}

Buffer log_open(LogLevel level, const char *event, const char *request_id) {
    static const char *const levels[] = {"info", "warning", "error"};
    Buffer line = {0};
    write_object(&line, NULL);
    write_time(&line);
    write_text(&line, "level", levels[level]);
    write_text(&line, "event", event);
    if (request_id != NULL) {
        write_text(&line, "requestId", request_id);
    }
    return line;
}

void log_close(Buffer *line) {
    buffer_add_text(line, "}\n");
    fwrite(line->data, 1, line->length, stderr);
    buffer_free(line);
}

void log_event(LogLevel level, const char *event, const char *request_id, const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    Buffer line = log_open(level, event, request_id);
    write_text(&line, "message", message);
    log_close(&line);
    fflush(stderr);
}
