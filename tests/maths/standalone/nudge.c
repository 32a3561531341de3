// The stand-alone nudge, for every size and place of a block and every distance.
#include "maths/standalone/nudge.h"

#include <string.h>

#include "tests/support/test.h"

enum { FIRST_OLD = 1, FIRST_INCOMING = 101, BIG = 200 };

// One reel, whose other cells all differ.
static void make_frame(Frames *frames, int anchor, unsigned height) {
    for (int index = 0; index < MAX_FRAME; index++) {
        bool covered = index >= anchor && index < anchor + (int)height;
        frames->cells[0][index] = (Symbol)(covered ? BIG : FIRST_OLD + index);
    }
    frames->block_count = 1;
    frames->blocks[0] = (Block){BIG, anchor - (int)frames->above, 0, 1, height};
}

static void try_nudge(const Frames *before, Direction direction, int distance) {
    FrameNudge nudge = {
        .distance = distance, .direction = direction, .incoming_count = (unsigned)distance};
    for (int entry = 0; entry < distance; entry++) {
        nudge.incoming[entry] = (Symbol)(FIRST_INCOMING + entry);
    }
    Frames after = *before;
    unsigned culprit = 0;
    FrameNudgeFault fault = frames_nudge(&after, &nudge, &culprit);

    int above = (int)before->above;
    int total = above + (int)(before->rows + before->below);
    int shift = direction == DIRECTION_DOWN ? distance : -distance;
    int anchor = above + before->blocks[0].row + shift;
    if (anchor < 0 || anchor + (int)before->blocks[0].height > total) {
        REQUIRE(fault == FRAME_NUDGE_WOULD_SPLIT && after.blocks[0].row == before->blocks[0].row);
        REQUIRE(memcmp(after.cells, before->cells, sizeof after.cells) == 0);
        return;
    }
    REQUIRE(fault == FRAME_NUDGE_OK && after.blocks[0].row == anchor - above);
    for (int index = 0; index < total; index++) {
        int from = index - shift;
        Symbol moved = from >= 0 && from < total ? before->cells[0][from] : BLANK;
        int entry = index - above - (shift > 0 ? 0 : (int)before->rows - distance);
        bool comes_in = moved != BIG && entry >= 0 && entry < distance;
        REQUIRE(after.cells[0][index] == (comes_in ? FIRST_INCOMING + entry : moved));
    }
}

TEST(a_block_moves_whole_exactly_when_it_stays_in_the_frame) {
    for (unsigned shape = 0; shape < 4 * 4 * 4; shape++) {
        Frames frames = {
            .cols = 1, .above = shape % 4, .rows = 1 + shape / 4 % 4, .below = shape / 16};
        int total = (int)(frames.above + frames.rows + frames.below);
        for (int height = 2; height <= total; height++) {
            for (int anchor = 0; anchor + height <= total; anchor++) {
                make_frame(&frames, anchor, (unsigned)height);
                for (int distance = 1; distance < total; distance++) {
                    try_nudge(&frames, DIRECTION_DOWN, distance);
                    try_nudge(&frames, DIRECTION_UP, distance);
                }
            }
        }
    }
}
