#include "proto/timestamp.h"

#include <ctype.h>
#include <time.h>

#include "proto/json/write.h"

void timestamp_write(Buffer *out, const char *key, uint64_t milliseconds) {
    time_t seconds = (time_t)(milliseconds / 1000);
    struct tm parts = {0};
    char text[48] = "";
    gmtime_r(&seconds, &parts);
    strftime(text, sizeof text, "%FT%T", &parts);
    write_start(out, key);
    buffer_printf(out, "\"%s.%03uZ\"", text, (unsigned)(milliseconds % 1000));
}

// These give the rest of the text, or NULL.
static const char *parse_fraction(const char *text, unsigned *milliseconds) {
    if (text == NULL || *text != '.') {
        return text;
    }
    for (unsigned worth = 100; isdigit((unsigned char)*++text); worth /= 10) {
        *milliseconds += (unsigned)(*text - '0') * worth;
    }
    return text;
}

static const char *parse_clock(const char *text, struct tm *parts, unsigned *milliseconds) {
    if (text == NULL || *text == '\0') {
        return text;
    }
    text = parse_fraction(strptime(text, "T%T", parts), milliseconds);
    return text != NULL ? strptime(text, "%z", parts) : NULL;
}

bool timestamp_parse(const char *text, uint64_t *milliseconds) {
    struct tm parts = {0};
    unsigned fraction = 0;
    const char *rest = parse_clock(strptime(text, "%F", &parts), &parts, &fraction);
    long offset = parts.tm_gmtoff;
    int day = parts.tm_mday;
    time_t seconds = timegm(&parts) - offset;
    *milliseconds = (uint64_t)seconds * 1000 + fraction;
    // timegm turns 30 February into a day in March.
    return rest != NULL && *rest == '\0' && parts.tm_mday == day && seconds >= 0;
}
