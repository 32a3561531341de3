// All the optional mechanics of a phase at once, for the loader, the catalogue and the step writer.
#pragma once

#include "maths/round/round.h"
#include "proto/game/loader.h"

void mechanics_load(Loader *loader, const Node *phase_node, Phase *phase);
void mechanics_write_public(Buffer *out, const Game *game, const Phase *phase);
// `acted` has a bit for each MechanicId whose changes are to be described.
void mechanics_write_step(Buffer *out, const Round *round, uint32_t acted);
