#include "proto/standalone/frames.h"

#include "proto/round/block.h"
#include "proto/standalone/columns.h"

// Far outside any frame, and small enough that no sum of places and sizes overflows.
enum { BLOCK_NUMBER_LIMIT = 1000000 };

// For each cell, one more than the index of the block that covers it, or 0.
typedef uint16_t Owners[MAX_COLS][MAX_FRAME];

static bool read_buffer(const Node *node, unsigned *cells) {
    *cells = 0;
    return node_absent(node) || node_unsigned(node, 0, MAX_BUFFER, cells);
}

static bool read_cells(const Node *node, Frames *frames) {
    unsigned total = 0;
    if (!columns_measure(node, MAX_FRAME, &frames->cols, &total)) {
        return false;
    }
    unsigned hidden = frames->above + frames->below;
    if (total <= hidden || total > hidden + MAX_ROWS) {
        return NODE_FAIL(node, PROBLEM_INVALID_GRID,
                         "each frame has %u cells; give bufferAbove (%u), then 1 to %d visible "
                         "rows, then bufferBelow (%u)",
                         total, frames->above, MAX_ROWS, frames->below);
    }
    frames->rows = total - hidden;
    for (unsigned col = 0; col < frames->cols; col++) {
        if (!columns_read_symbols(ITEM(node, col), total, frames->cells[col])) {
            return false;
        }
    }
    return true;
}

static bool read_block(const Node *node, Block *block) {
    unsigned symbol = BLANK;
    int64_t row = 0;
    bool ok = node_object(node, NAMES("symbol", "row", "col", "w", "h")) &&
              node_unsigned(FIELD(node, "symbol"), 1, MAX_SYMBOLS, &symbol) &&
              node_int(FIELD(node, "row"), -BLOCK_NUMBER_LIMIT, BLOCK_NUMBER_LIMIT, &row) &&
              node_unsigned(FIELD(node, "col"), 0, BLOCK_NUMBER_LIMIT, &block->col) &&
              node_unsigned(FIELD(node, "w"), 1, BLOCK_NUMBER_LIMIT, &block->width) &&
              node_unsigned(FIELD(node, "h"), 1, BLOCK_NUMBER_LIMIT, &block->height);
    block->symbol = (Symbol)symbol;
    block->row = (int)row;
    return ok;
}

// Marks the block's cells as its own, or else appends why it cannot have them.
static bool claim_cells(const Frames *frames, unsigned index, Owners owners, Buffer *why) {
    const Block *block = &frames->blocks[index];
    int last_row = (int)(frames->rows + frames->below) - 1;
    if (block->row < -(int)frames->above || block->row + (int)block->height - 1 > last_row ||
        block->col + block->width > frames->cols) {
        buffer_printf(why, "does not fit the frames; keep it within cols 0 to %u and rows %d to %d",
                      frames->cols - 1, -(int)frames->above, last_row);
        return false;
    }
    unsigned anchor = (unsigned)(block->row + (int)frames->above);
    for (unsigned col = block->col; col < block->col + block->width; col++) {
        for (unsigned at = anchor; at < anchor + block->height; at++) {
            if (frames->cells[col][at] != block->symbol) {
                buffer_printf(why,
                              "covers frames[%u][%u], which holds %u; put the block's symbol "
                              "in every one of its cells",
                              col, at, frames->cells[col][at]);
                return false;
            }
            if (owners[col][at] != 0) {
                buffer_printf(why, "overlaps blocks[%d] at frames[%u][%u]; list each block once",
                              owners[col][at] - 1, col, at);
                return false;
            }
            owners[col][at] = (uint16_t)(index + 1);
        }
    }
    return true;
}

static bool place_block(const Node *node, const Frames *frames, unsigned index, Owners owners) {
    Buffer why = {0};
    bool placed = claim_cells(frames, index, owners, &why);
    if (!placed) {
        Buffer block = {0};
        block_describe(&block, frames, &frames->blocks[index], NULL);
        node_report(node, PROBLEM_INVALID_BLOCK, "%s %s", buffer_text(&block), buffer_text(&why));
        buffer_free(&block);
    }
    buffer_free(&why);
    return placed;
}

static bool read_blocks(const Node *node, Frames *frames) {
    size_t count = 0;
    if (!node_absent(node) && !node_array(node, 0, MAX_BLOCKS, &count)) {
        return false;
    }
    frames->block_count = (unsigned)count;
    Owners owners = {0};
    for (unsigned i = 0; i < count; i++) {
        if (!read_block(ITEM(node, i), &frames->blocks[i]) ||
            !place_block(ITEM(node, i), frames, i, owners)) {
            return false;
        }
    }
    return true;
}

bool frames_read(const Node *body, Frames *frames) {
    return read_buffer(FIELD(body, "bufferAbove"), &frames->above) &&
           read_buffer(FIELD(body, "bufferBelow"), &frames->below) &&
           read_cells(FIELD(body, "frames"), frames) && read_blocks(FIELD(body, "blocks"), frames);
}
