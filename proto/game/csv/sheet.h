// A CSV as rows of trimmed cells, each row with its line in the file. Blank rows are left out.
#pragma once

#include "maths/limits.h"
#include "maths/memory.h"
#include "proto/problem.h"

enum {
    SHEET_COLUMNS = 2 * MAX_COLS + 8, // a spacer beside every reel, stop numbers and a margin
    SHEET_ROWS = MAX_STOPS + 1024,    // the longest strip, and ample room for titles
};

typedef struct SheetRow {
    unsigned line, last_line;        // they differ if a quoted cell holds a line break
    const char *cell[SHEET_COLUMNS]; // NULL where it is empty
} SheetRow;

typedef struct Sheet {
    SheetRow *rows;
    size_t row_count;
    unsigned line_count;
    Arena texts;
} Sheet;

// On a fault the sheet keeps the rows before it. Either way it is released with sheet_free.
bool sheet_read(Sheet *sheet, const char *text, size_t length, char separator, Problem *problem);
void sheet_free(Sheet *sheet);
// The row's filled cells, each in quotes and safe to print.
void sheet_quote_row(Buffer *out, const SheetRow *row);
