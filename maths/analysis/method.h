// The odds of one phase's spin, by the cheapest exact method; or why there is none.
#pragma once

#include "maths/analysis/par.h"

// Whether nothing in the phase's rules or size is known, from a few spins, to stand in the way.
// Fills in the sheet's cycle, work and obstacle.
bool method_survey(const ParRequest *request, const Phase *phase, PhaseSheet *sheet);
// Whether a surveyed phase can only be solved by an enumeration that would be noticed.
bool method_is_slow(const Game *game, const Phase *phase, const PhaseSheet *sheet);
// Replaces the odds of a surveyed phase, or finds an obstacle. False if it was interrupted.
MUST_CHECK bool method_solve(const ParRequest *request, const Par *par, const Phase *phase,
                             PhaseSheet *sheet);
