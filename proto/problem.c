#include "proto/problem.h"

#include <stdarg.h>
#include <stdio.h>

#include "proto/json/write.h"

#define PROBLEM_ROW(id, name, status, title) [PROBLEM_##id] = {name, status, title},
static const struct {
    const char *name;
    unsigned status;
    const char *title;
} problems[PROBLEM_COUNT] = {PROBLEMS(PROBLEM_ROW)};

void problem_make_one_line(char *text) {
    for (; *text != '\0'; text++) {
        if ((unsigned char)*text < ' ') {
            *text = '?';
        }
    }
}

void problem_record(Problem *problem, ProblemCode code, const char *pointer, const char *format,
                    ...) {
    problem->code = code;
    snprintf(problem->pointer, sizeof problem->pointer, "%s", pointer != NULL ? pointer : "");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->detail, sizeof problem->detail, format, arguments);
    va_end(arguments);
    problem_make_one_line(problem->detail);
}

unsigned problem_status(ProblemCode code) {
    return problems[code].status;
}

const char *problem_name(ProblemCode code) {
    return problems[code].name;
}

void problem_write_members(Buffer *out, const Problem *problem) {
    write_uint(out, "status", problems[problem->code].status);
    write_text(out, "title", problems[problem->code].title);
    write_text(out, "code", problems[problem->code].name);
    write_text(out, "detail", problem->detail);
    if (problem->pointer[0] != '\0') {
        write_text(out, "pointer", problem->pointer);
    }
}
