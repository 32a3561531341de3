#include "proto/standalone/columns.h"

bool columns_measure(const Node *node, unsigned longest, unsigned *cols, unsigned *length) {
    size_t count = 0;
    size_t first = 0;
    if (!node_array(node, 0, MAX_COLS, &count) ||
        (count > 0 && !node_array(ITEM(node, 0), 0, longest, &first))) {
        return false;
    }
    for (size_t col = 1; col < count; col++) {
        size_t other = 0;
        if (!node_array(ITEM(node, col), 0, SIZE_MAX, &other)) {
            return false;
        }
        if (other != first) {
            return NODE_FAIL(ITEM(node, col), PROBLEM_INVALID_GRID,
                             "the grid is ragged: this reel has %zu cells and the first has %zu; "
                             "give every reel the same number",
                             other, first);
        }
    }
    *cols = (unsigned)count;
    *length = (unsigned)first;
    return first > 0 || NODE_FAIL(node, PROBLEM_INVALID_GRID,
                                  "the grid is empty; give a list of symbol ids for each reel");
}

bool columns_read_symbols(const Node *node, size_t count, Symbol *symbols) {
    for (size_t i = 0; i < count; i++) {
        unsigned symbol = BLANK;
        if (!node_unsigned(ITEM(node, i), BLANK, MAX_SYMBOLS, &symbol)) {
            return false;
        }
        symbols[i] = (Symbol)symbol;
    }
    return true;
}
