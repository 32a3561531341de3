#include "proto/mechanics/prize_draw.h"

#include "maths/amount.h"

static void load_prize(Loader *loader, const Node *node, Prize *prize) {
    if (node_absent(FIELD(node, "credits"))) {
        read_only_for(FIELD(node, "jackpot"), "a prize with \"credits\"");
    } else {
        node_uint(FIELD(node, "credits"), 0, AMOUNT_MAX, &prize->credits);
        prize->jackpot = read_optional_jackpot(loader, FIELD(node, "jackpot"));
    }
    if (!node_absent(FIELD(node, "spins")) || !node_absent(FIELD(node, "phase"))) {
        node_unsigned(FIELD(node, "spins"), 1, MAX_AWARDED_SPINS, &prize->spins);
        read_phase(loader, FIELD(node, "phase"), &prize->phase);
    }
}

void prize_draw_load(Loader *loader, const Node *node, const char *key, PrizeDraw *draw) {
    refuse_with_active_lines(loader, node);
    const Node *symbol = FIELD(node, "symbol");
    if (read_symbol(loader, symbol, &draw->symbol)) {
        check_can_land(loader, symbol, draw->symbol);
    }
    node_unsigned(FIELD(node, "count"), 1, count_visible_cells(loader->game), &draw->count);
    const Node *list = FIELD(node, key);
    if (read_weighted_entries(loader, list, MAX_PRIZES,
                              NAMES("weight", "credits", "jackpot", "spins", "phase"),
                              &draw->weights)) {
        for (size_t i = 0; i < draw->weights.count; i++) {
            load_prize(loader, ITEM(list, i), &draw->prizes[i]);
        }
    }
}

void prize_draw_write_public(Buffer *out, const Game *game, const char *key,
                             const PrizeDraw *draw) {
    write_text(out, "symbol", game->symbols[draw->symbol].name);
    write_uint(out, "count", draw->count);
    write_array(out, key);
    for (const Prize *prize = draw->prizes; prize < draw->prizes + draw->weights.count; prize++) {
        write_object(out, NULL);
        if (prize->credits > 0) {
            write_uint(out, "credits", prize->credits);
        }
        if (prize->jackpot != NULL) {
            write_text(out, "jackpot", prize->jackpot);
        }
        if (prize->spins > 0) {
            write_uint(out, "spins", prize->spins);
            write_text(out, "phase", game->phases[prize->phase].name);
        }
        write_object_end(out);
    }
    write_array_end(out);
}

void prize_draw_describe_start(Buffer *out, const Round *round, const PrizeDraw *draw,
                               const Cells *starters) {
    buffer_printf(out, "started by %u x %s", cells_count(starters),
                  round->terms->game->symbols[draw->symbol].name);
}
