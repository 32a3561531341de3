// `mystery`: the symbol that turns, and what it may become.
#include "proto/mechanics/format.h"

static const void *load(Loader *loader, const Node *node, Phase *phase) {
    (void)phase;
    if (!read_object(node, NAMES("symbol", "weights"))) {
        return NULL;
    }
    MysteryOptions *options = arena_zeroed(loader->arena, 1, sizeof *options);
    bool ok = read_cell_symbol(loader, FIELD(node, "symbol"), &options->symbol);
    ok &= read_symbol_weights(loader, FIELD(node, "weights"), &options->weights);
    if (ok && weights_of(&options->weights, options->symbol) > 0) {
        LOAD_ERROR(FIELD(node, "weights"), "\"%s\" cannot turn into itself; remove its weight",
                   loader->game->symbols[options->symbol].name);
    }
    return options;
}

static void write_public(Buffer *out, const Game *game, const void *options) {
    const MysteryOptions *mystery = options;
    write_text(out, "symbol", game->symbols[mystery->symbol].name);
    write_drawable_names(out, "becomes", game, &mystery->weights);
}

static void write_step(Buffer *out, const Round *round, const void *options, bool acted) {
    const MysteryOptions *mystery = options;
    if (acted) {
        write_object(out, "mystery");
        write_uint(out, "from", mystery->symbol);
        write_uint(out, "symbol", round->mechanics.mystery.became);
        grid_write_positions(out, "positions", &round->mechanics.mystery.turned);
        write_object_end(out);
    }
}

const MechanicFormat mystery_format = {
    .load = load,
    .clashes = {{"nudge", "a nudge shows the strip again"}},
    .write_public = write_public,
    .write_step = write_step,
};
