// rgsd par: a game's exact figures, on the screen and in files.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "proto/report/par.h"
#include "proto/round/terms.h"
#include "server/lab/par.h"
#include "server/lab/workers.h"

// Weeks on one thread.
#define LARGEST_LIMIT UINT64_C(10000000000000)

// --mode and --lines are read as a spin's fields are, so they are refused in the same words.
static ExitStatus read_terms(const Arguments *arguments, ParRequest *request) {
    uint64_t lines = 0;
    if (!argument_uint(arguments, "lines", 1, MAX_LINES, &lines)) {
        return EXIT_BAD_USAGE;
    }
    const char *mode = argument_text(arguments, "mode");
    json_t *tree = json_pack("{sIso*so*}", "bet", (json_int_t)request->game->credits, "mode",
                             json_string_nocheck(mode), "lines",
                             lines > 0 ? json_integer((json_int_t)lines) : NULL);
    Problem problem = {0};
    Faults faults = {.first = &problem};
    Node body = node_root(tree, &faults);
    Terms terms;
    Force force;
    bool valid = terms_read(&body, request->game, &terms, &force);
    json_decref(tree);
    if (!valid) {
        return command_fail(arguments, EXIT_BAD_INPUT, "--%s", problem.detail);
    }
    request->mode = mode != NULL ? terms.mode : NULL;
    request->lines = terms.lines;
    return EXIT_DONE;
}

static bool save(const Arguments *arguments, const char *path, const Buffer *text) {
    FILE *stream = fopen(path, "w");
    bool written = stream != NULL && fwrite(text->data, 1, text->length, stream) == text->length;
    if (stream == NULL || fclose(stream) != 0 || !written) {
        command_fail(arguments, EXIT_BAD_INPUT, "cannot write %s: %s", path, strerror(errno));
        return false;
    }
    return true;
}

static ExitStatus report(const Arguments *arguments, const GameFile *file, const Par *par) {
    static const struct {
        const char *flag;
        ParWriter *write;
    } forms[] = {{"csv", par_write_csv}, {"html", par_write_html}};
    Buffer text = {0};
    (argument_text(arguments, "json") != NULL ? par_write_json : par_write_text)(&text, file, par);
    fputs(buffer_text(&text), stdout);
    bool saved = true;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const char *path = argument_text(arguments, forms[i].flag);
        if (path != NULL) {
            text.length = 0;
            forms[i].write(&text, file, par);
            saved &= save(arguments, path, &text);
        }
    }
    buffer_free(&text);
    return saved ? EXIT_DONE : EXIT_BAD_INPUT;
}

static ExitStatus run(const Arguments *arguments) {
    ParRequest request = {.full = argument_text(arguments, "full") != NULL,
                          .limit = PAR_DEFAULT_LIMIT};
    unsigned thread_count = 0;
    if (!workers_read_threads(arguments, &thread_count) ||
        !argument_uint(arguments, "limit", 0, LARGEST_LIMIT, &request.limit)) {
        return EXIT_BAD_USAGE;
    }
    GameReport findings = {0};
    GameFile *file = game_file_load(arguments->operands[0], &findings);
    fputs(buffer_text(&findings.errors), stderr);
    game_report_free(&findings);
    if (file == NULL) {
        return EXIT_BAD_INPUT;
    }
    request.game = &file->game;
    ExitStatus status = read_terms(arguments, &request);
    if (status == EXIT_DONE) {
        Par *par = par_run(request, thread_count);
        status = par != NULL ? report(arguments, file, par)
                             : command_fail(arguments, EXIT_BAD_INPUT,
                                            "part of an enumeration gives no exact figure");
        par_free(par);
    }
    game_file_free(file);
    return status;
}

const Command par_command = {
    .name = "par",
    .operands = "GAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Work out a game's exact return, and print its PAR sheet",
    .details =
        "Figures are before any cap, and under the best play. Where there is no exact answer\n"
        "it says why, and `rtp` is null in the JSON.\n"
        "\n"
        "  rgsd par game.json\n"
        "  rgsd par game.json --full --csv par.csv --html par.html",
    .flags = {{"mode", "M", "only this mode (default: all of them)"},
              {"lines", "N", "how many lines are active, where the game has that choice"},
              {"full", NULL, "enumerate for the hit rate, standard deviation and top win"},
              {"limit", "N", "the most landings to enumerate for a phase (default: 1e10)"},
              THREADS_FLAG,
              {"json", NULL, "print JSON instead of text"},
              {"csv", "FILE", "also write the sheet for a spreadsheet"},
              {"html", "FILE", "also write it as a page with charts"}},
    .run = run,
};
