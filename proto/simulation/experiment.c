#include "proto/simulation/experiment.h"

#include <sodium.h>

#include "maths/analysis/par.h"
#include "proto/json/write.h"
#include "proto/round/terms.h"
#include "proto/seed.h"

bool experiment_read(const Node *object, const GameFile *file, Experiment *experiment) {
    const Node *named = FIELD(object, "strategy");
    unsigned strategy = STRATEGY_BEST;
    bool usable = terms_read(object, &file->game, &experiment->terms, NULL) &&
                  (node_absent(named) || node_choice(named, STRATEGY_NAMES, &strategy)) &&
                  seed_read(FIELD(object, "seed"), &experiment->seed);
    experiment->file = file;
    experiment->strategy = strategy;
    return usable;
}

bool experiment_estimates_best_play(const Experiment *experiment) {
    return experiment->strategy == STRATEGY_BEST && !par_knows_best_play(&experiment->terms);
}

void experiment_write_terms(Buffer *out, const Experiment *experiment) {
    write_text(out, "game", experiment->file->id);
    write_text(out, "gameHash", experiment->file->hash_hex);
    write_uint(out, "rules", RULES_REVISION);
    write_uint(out, "bet", experiment->terms.bet);
    write_text(out, "mode", experiment->terms.mode->name);
    if (experiment->terms.lines != 0) {
        write_uint(out, "lines", experiment->terms.lines);
    }
}

void experiment_write_members(Buffer *out, const Experiment *experiment) {
    experiment_write_terms(out, experiment);
    write_text(out, "strategy", STRATEGY_NAMES[experiment->strategy]);
    write_hex(out, "seed", experiment->seed.bytes, SEED_BYTES);
}

Seed experiment_seed_at(const Seed *seed, uint64_t number) {
    uint8_t input[SEED_BYTES + sizeof number];
    memcpy(input, seed->bytes, SEED_BYTES);
    for (size_t i = 0; i < sizeof number; i++) {
        input[SEED_BYTES + i] = (uint8_t)(number >> (8 * i));
    }
    Seed derived;
    crypto_generichash(derived.bytes, SEED_BYTES, input, sizeof input, NULL, 0);
    return derived;
}
