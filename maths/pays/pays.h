// Scoring a grid by a game's pay rules.
#pragma once

#include "maths/pays/win.h"

// The most wins that one step of this game can list.
size_t pays_most_wins(const Game *game);

// Every win on a grid, scatters last, with no phase or ladder multiplier and no cap. Returns their
// credits, which stop at AMOUNT_MAX. `list` may be NULL.
uint64_t pays_evaluate(const Game *game, const Grid *grid, WinList *list);

// The best reading of one line whose cells, from the first reel of the run, are `symbols`
// (game->cols of them). Its credits are 0 if nothing wins; it has no positions.
Win pays_read_line(const Game *game, unsigned rule, const Symbol *symbols);
