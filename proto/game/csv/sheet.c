#include "proto/game/csv/sheet.h"

#include <csv.h>
#include <stdlib.h>

#include "proto/json/write.h"

enum { ROWS_AT_A_TIME = 1024, QUOTED_CELL_BYTES = 80 };

typedef struct Reading {
    Sheet *sheet;
    SheetRow row;
    size_t column;
    bool filled; // the row is not blank
    Problem *problem;
} Reading;

// What pads a cell unseen: white space, and the no-break space that comes with pasted text.
static const char *const PADDING[] = {" ", "\t", "\n", "\xc2\xa0"};

static void trim(const char **text, size_t *length) {
    for (size_t before = 0; before != *length;) {
        before = *length;
        for (size_t i = 0; i < COUNT_OF(PADDING); i++) {
            size_t size = strlen(PADDING[i]);
            if (*length >= size && memcmp(*text, PADDING[i], size) == 0) {
                *text += size;
                *length -= size;
            }
            if (*length >= size && memcmp(*text + *length - size, PADDING[i], size) == 0) {
                *length -= size;
            }
        }
    }
}

static void take_cell(void *bytes, size_t length, void *context) {
    Reading *reading = context;
    size_t column = reading->column++;
    const char *text = bytes;
    trim(&text, &length);
    if (length == 0 || reading->problem->code != PROBLEM_NONE) {
        return;
    }
    if (column >= SHEET_COLUMNS) {
        problem_record(reading->problem, PROBLEM_LIMIT_EXCEEDED, NULL,
                       "line %u: more columns than the limit of %d reels can need; give each reel "
                       "a column and each stop a row",
                       reading->row.line, MAX_COLS);
        return;
    }
    reading->row.cell[column] =
        memcpy(arena_zeroed(&reading->sheet->texts, length + 1, 1), text, length);
    reading->filled = true;
}

static void take_row(int terminator, void *context) {
    (void)terminator;
    Reading *reading = context;
    Sheet *sheet = reading->sheet;
    if (reading->filled && sheet->row_count == SHEET_ROWS) {
        problem_record(reading->problem, PROBLEM_LIMIT_EXCEEDED, NULL,
                       "line %u: more rows than the limit of %d stops a strip", reading->row.line,
                       MAX_STOPS);
    } else if (reading->filled) {
        if (sheet->row_count % ROWS_AT_A_TIME == 0) {
            sheet->rows =
                memory_resize(sheet->rows, sheet->row_count + ROWS_AT_A_TIME, sizeof *sheet->rows);
        }
        reading->row.last_line = sheet->line_count;
        sheet->rows[sheet->row_count++] = reading->row;
        reading->row = (SheetRow){0};
    }
    reading->row.line = sheet->line_count + 1;
    reading->column = 0;
    reading->filled = false;
}

// libcsv would also take a tab for padding, even where it separates cells.
static int is_space(unsigned char character) {
    return character == ' ';
}

// libcsv counts no lines, so it is given one at a time, each ended by a line feed.
static bool feed_lines(struct csv_parser *parser, const char *text, size_t length,
                       Reading *reading) {
    for (size_t at = 0; at < length && reading->problem->code == PROBLEM_NONE;) {
        size_t size = 0;
        while (at + size < length && text[at + size] != '\r' && text[at + size] != '\n') {
            size++;
        }
        reading->sheet->line_count++;
        if (csv_parse(parser, text + at, size, take_cell, take_row, reading) != size ||
            csv_parse(parser, "\n", 1, take_cell, take_row, reading) != 1) {
            return false;
        }
        at += size;
        at += length - at >= 2 && memcmp(text + at, "\r\n", 2) == 0 ? 2 : 1;
    }
    return csv_fini(parser, take_cell, take_row, reading) == 0;
}

bool sheet_read(Sheet *sheet, const char *text, size_t length, char separator, Problem *problem) {
    *sheet = (Sheet){0};
    *problem = (Problem){0};
    Reading reading = {.sheet = sheet, .row.line = 1, .problem = problem};
    struct csv_parser parser;
    // Strict, or a stray quote would swallow the stops after it.
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_space_func(&parser, is_space);
    csv_set_blk_size(&parser, length + 1); // grown in small steps, a huge cell would take long
    if (!feed_lines(&parser, text, length, &reading) && problem->code == PROBLEM_NONE) {
        problem_record(problem, PROBLEM_INVALID_FIELD, NULL,
                       "line %u: a quote (\") is out of place or never closed; put quotes round "
                       "the whole cell, and double any inside it",
                       reading.row.line);
    }
    csv_free(&parser);
    return problem->code == PROBLEM_NONE;
}

void sheet_free(Sheet *sheet) {
    free(sheet->rows);
    arena_free(&sheet->texts);
}

void sheet_quote_row(Buffer *out, const SheetRow *row) {
    const char *separator = "";
    for (size_t column = 0; column < SHEET_COLUMNS; column++) {
        if (row->cell[column] != NULL) {
            buffer_add_text(out, separator);
            write_quoted(out, row->cell[column], strnlen(row->cell[column], QUOTED_CELL_BYTES));
            separator = ", ";
        }
    }
}
