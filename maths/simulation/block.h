// Plays one block of a simulation: rounds one after another, all from one stream.
#pragma once

#include "maths/simulation/player.h"
#include "maths/simulation/tally.h"

typedef struct RoundBlock {
    uint64_t number; // from 0, in the whole run
    unsigned rounds; // BLOCK_ROUNDS, but for the last
    Seed seed;
} RoundBlock;

// Adds the block's rounds to `tally`.
void block_play(const RoundBlock *block, const Terms *terms, Player *player, Tally *tally);
