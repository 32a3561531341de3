// Plays one landing through the engine to the end of its spin, and adds it to a slice.
#pragma once

#include "maths/analysis/enumeration.h"
#include "maths/analysis/reach.h"

typedef struct Lander Lander;

MUST_CHECK Lander *lander_create(const Setup *setup, const SpinWorth *worth);
void lander_free(Lander *lander);

// `positions` has one for each dial. False if the spin is an obstacle.
MUST_CHECK bool lander_tally(Lander *lander, const uint32_t *positions, double weight);
// Tallies nothing. Returns a reel among the bits of `loose` that the spin depends on, or NO_REEL.
unsigned lander_probe(Lander *lander, const uint32_t *positions, const Reach *reach,
                      unsigned loose);
// All that was tallied since the last call.
MUST_CHECK Slice lander_take_slice(Lander *lander);
