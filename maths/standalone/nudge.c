#include "maths/standalone/nudge.h"

#include <string.h>

static int frame_total(const Frames *frames) {
    return (int)(frames->above + frames->rows + frames->below);
}

static bool touches(const Block *block, int64_t col) {
    return col >= block->col && col < block->col + block->width;
}

static FrameNudgeFault check_blocks(const Frames *frames, const FrameNudge *nudge,
                                    unsigned *culprit) {
    for (*culprit = 0; *culprit < frames->block_count; ++*culprit) {
        const Block *block = &frames->blocks[*culprit];
        if (touches(block, nudge->col) && block->width > 1) {
            return FRAME_NUDGE_CROSS_REEL;
        }
    }
    for (*culprit = 0; *culprit < frames->block_count; ++*culprit) {
        const Block *block = &frames->blocks[*culprit];
        if (touches(block, nudge->col) &&
            !frame_keeps_block(frame_total(frames), block->row + (int)frames->above,
                               (int)block->height, nudge->direction, (int)nudge->distance)) {
            return FRAME_NUDGE_WOULD_SPLIT;
        }
    }
    return FRAME_NUDGE_OK;
}

static FrameNudgeFault check(const Frames *frames, const FrameNudge *nudge, unsigned *culprit) {
    if (nudge->col < 0 || nudge->col >= frames->cols) {
        return FRAME_NUDGE_NO_SUCH_REEL;
    }
    if (nudge->distance < 1 || nudge->distance >= frame_total(frames)) {
        return FRAME_NUDGE_BAD_DISTANCE;
    }
    if (nudge->incoming_count != nudge->distance) {
        return FRAME_NUDGE_INCOMING_LENGTH;
    }
    for (*culprit = 0; *culprit < nudge->incoming_count; ++*culprit) {
        if (nudge->big[nudge->incoming[*culprit]]) {
            return FRAME_NUDGE_BIG_INCOMING;
        }
    }
    return check_blocks(frames, nudge, culprit);
}

// Each layer covers the one before: the old cells, then `incoming`, then the blocks.
static void move_reel(Frames *frames, const FrameNudge *nudge) {
    int total = frame_total(frames);
    int above = (int)frames->above;
    int distance = (int)nudge->distance;
    int shift = nudge->direction == DIRECTION_DOWN ? distance : -distance;
    int first = above + frame_first_incoming_row((int)frames->rows, nudge->direction, distance);
    Symbol moved[MAX_FRAME] = {BLANK};
    for (int index = 0; index < total; index++) {
        if (index >= first && index < first + distance) {
            moved[index] = nudge->incoming[index - first];
        } else if (index - shift >= 0 && index - shift < total) {
            moved[index] = frames->cells[nudge->col][index - shift];
        }
    }
    for (unsigned i = 0; i < frames->block_count; i++) {
        Block *block = &frames->blocks[i];
        if (touches(block, nudge->col)) {
            block->row += shift;
            memset(&moved[above + block->row], block->symbol, block->height);
        }
    }
    memcpy(frames->cells[nudge->col], moved, sizeof moved);
}

FrameNudgeFault frames_nudge(Frames *frames, const FrameNudge *nudge, unsigned *culprit) {
    FrameNudgeFault fault = check(frames, nudge, culprit);
    if (fault == FRAME_NUDGE_OK) {
        move_reel(frames, nudge);
    }
    return fault;
}

Grid frames_window(const Frames *frames) {
    Grid grid = {.cols = frames->cols};
    for (unsigned col = 0; col < frames->cols; col++) {
        grid.height[col] = (uint8_t)frames->rows;
        memcpy(grid.reel[col], &frames->cells[col][frames->above], frames->rows);
    }
    return grid;
}
