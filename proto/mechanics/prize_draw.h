// The fields that the wheel and the pick share: `symbol`, `count`, and a list of prizes under
// `key`.
#pragma once

#include "proto/mechanics/format.h"

void prize_draw_load(Loader *loader, const Node *node, const char *key, PrizeDraw *draw);
void prize_draw_write_public(Buffer *out, const Game *game, const char *key, const PrizeDraw *draw);
void prize_draw_describe_start(Buffer *out, const Round *round, const PrizeDraw *draw,
                               const Cells *starters);
