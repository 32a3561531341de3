// `pick`: what starts it, its boxes and its prizes.
#include "proto/mechanics/prize_draw.h"

static const void *load(Loader *loader, const Node *node, Phase *phase) {
    (void)phase;
    if (!read_object(node, NAMES("symbol", "count", "boxes", "picks", "prizes"))) {
        return NULL;
    }
    PickOptions *options = arena_zeroed(loader->arena, 1, sizeof *options);
    prize_draw_load(loader, node, "prizes", &options->draw);
    if (read_limited(FIELD(node, "boxes"), MAX_BOXES, "boxes", &options->boxes)) {
        node_unsigned(FIELD(node, "picks"), 1, options->boxes, &options->picks);
    }
    return options;
}

static void write_public(Buffer *out, const Game *game, const void *options) {
    const PickOptions *pick = options;
    prize_draw_write_public(out, game, "prizes", &pick->draw);
    write_uint(out, "boxes", pick->boxes);
    write_uint(out, "picks", pick->picks);
}

static unsigned picks_left(const Round *round, const PickOptions *pick) {
    return round->capped ? 0 : pick->picks - round->mechanics.pick.opened_count;
}

// While the player is to choose, the boxes are shown even if another bonus made this step.
static void write_step(Buffer *out, const Round *round, const void *options, bool acted) {
    const PickOptions *pick = options;
    const PickState *state = &round->mechanics.pick;
    if (!acted && round->next != ACTION_PICK) {
        return;
    }
    write_object(out, "pick");
    grid_write_positions(out, "positions", &state->starters);
    write_uint(out, "boxes", pick->boxes);
    write_uint(out, "picksLeft", picks_left(round, pick));
    write_array(out, "opened");
    for (unsigned i = 0; i < state->opened_count; i++) {
        write_object(out, NULL);
        write_uint(out, "box", state->opened[i].box);
        write_uint(out, "prize", state->opened[i].prize);
        write_object_end(out);
    }
    write_array_end(out);
    write_object_end(out);
}

static void describe(Buffer *out, const Round *round, const void *options, bool acted) {
    const PickOptions *pick = options;
    const PickState *state = &round->mechanics.pick;
    if (!acted) {
        return;
    }
    if (state->opened_count == 0) {
        prize_draw_describe_start(out, round, &pick->draw, &state->starters);
    } else {
        unsigned last = state->opened_count - 1;
        buffer_printf(out, "box %u held prize %u", state->opened[last].box,
                      state->opened[last].prize);
    }
    buffer_printf(out, ", picks left %u", picks_left(round, pick));
}

const MechanicFormat pick_format = {
    .load = load,
    .write_public = write_public,
    .write_step = write_step,
    .describe = describe,
};
