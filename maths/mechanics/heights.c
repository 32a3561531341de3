#include "maths/round/stages.h"

static void draw_heights(Round *round, const void *options) {
    const HeightsOptions *weights = options;
    for (unsigned col = 0; col < round->grid.cols; col++) {
        round->grid.height[col] = (uint8_t)weights_pick(&weights->heights[col], round->stream);
    }
    mechanic_acted(round, MECHANIC_HEIGHTS);
}

// After the landing, since a forced one brings its own heights.
static void count_ways(Round *round, const void *options) {
    (void)options;
    uint64_t ways = 1;
    for (unsigned col = 0; col < round->grid.cols; col++) {
        ways = amount_times(ways, round->grid.height[col]);
    }
    round->mechanics.heights.ways = ways;
}

const Mechanic heights_mechanic = {
    .name = "heights",
    .stages = {[STAGE_SHAPE] = draw_heights, [STAGE_LAND] = count_ways},
};
