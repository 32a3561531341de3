// `wheel`: what starts it, and its segments.
#include "proto/mechanics/prize_draw.h"

static const void *load(Loader *loader, const Node *node, Phase *phase) {
    (void)phase;
    if (!read_object(node, NAMES("symbol", "count", "segments"))) {
        return NULL;
    }
    WheelOptions *options = arena_zeroed(loader->arena, 1, sizeof *options);
    prize_draw_load(loader, node, "segments", options);
    return options;
}

static void write_public(Buffer *out, const Game *game, const void *options) {
    prize_draw_write_public(out, game, "segments", options);
}

static void write_step(Buffer *out, const Round *round, const void *options, bool acted) {
    (void)options;
    const WheelState *state = &round->mechanics.wheel;
    if (!acted) {
        return;
    }
    write_object(out, "wheel");
    grid_write_positions(out, "positions", &state->starters);
    if (state->has_spun) {
        write_uint(out, "segment", state->segment);
    }
    write_object_end(out);
}

static void describe(Buffer *out, const Round *round, const void *options, bool acted) {
    const WheelState *state = &round->mechanics.wheel;
    if (acted && state->has_spun) {
        buffer_printf(out, "stopped on segment %u", state->segment);
    } else if (acted) {
        prize_draw_describe_start(out, round, options, &state->starters);
    }
}

const MechanicFormat wheel_format = {
    .load = load,
    .write_public = write_public,
    .write_step = write_step,
    .describe = describe,
};
