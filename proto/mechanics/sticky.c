// `sticky`: which symbols stay, and for how long.
#include "proto/mechanics/format.h"

static const void *load(Loader *loader, const Node *node, Phase *phase) {
    (void)phase;
    if (!read_object(node, NAMES("symbols", "spins"))) {
        return NULL;
    }
    StickyOptions *options = arena_zeroed(loader->arena, 1, sizeof *options);
    read_symbol_list(loader, FIELD(node, "symbols"), &options->symbols);
    options->spins = read_optional_number(FIELD(node, "spins"), 1, MAX_STEPS, 0);
    return options;
}

static void write_spins(Buffer *out, const char *key, const StickyOptions *sticky, unsigned spins) {
    if (sticky->spins > 0) {
        write_uint(out, key, spins);
    } else {
        write_null(out, key);
    }
}

static void write_public(Buffer *out, const Game *game, const void *options) {
    const StickyOptions *sticky = options;
    write_symbol_names(out, "symbols", game, &sticky->symbols);
    write_spins(out, "spins", sticky, sticky->spins);
}

static void write_step(Buffer *out, const Round *round, const void *options, bool acted) {
    (void)acted;
    const StickyState *state = &round->mechanics.sticky;
    if (round->in_bonus) {
        return;
    }
    write_object(out, "sticky");
    grid_write_positions(out, "held", &state->held);
    write_array(out, "cells");
    FOR_EACH_CELL (cell, &state->staying) {
        write_object(out, NULL);
        grid_write_position(out, "position", cell);
        write_uint(out, "symbol", state->symbol[cell]);
        write_spins(out, "spinsLeft", options, state->spins_left[cell]);
        write_object_end(out);
    }
    write_array_end(out);
    write_object_end(out);
}

static void describe(Buffer *out, const Round *round, const void *options, bool acted) {
    (void)options;
    const StickyState *state = &round->mechanics.sticky;
    if (acted) {
        buffer_printf(out, "%u held, %u to stay", cells_count(&state->held),
                      cells_count(&state->staying));
    }
}

static void mark_cell(Buffer *out, const Round *round, const void *options, unsigned cell) {
    (void)options;
    if (!round->in_bonus && cells_has(&round->mechanics.sticky.staying, cell)) {
        buffer_add_char(out, '*');
    }
}

const MechanicFormat sticky_format = {
    .load = load,
    .clashes = {{"cascade", "a cascade moves the cells"}, {"nudge", "a nudge moves the cells"}},
    .rewrites_cells = true,
    .write_public = write_public,
    .write_step = write_step,
    .describe = describe,
    .mark_cell = mark_cell,
};
