// The wins on a caller's grid, by the same evaluators that score a round.
#include <inttypes.h>
#include <stdlib.h>

#include "maths/amount.h"
#include "maths/pays/pays.h"
#include "proto/json/write.h"
#include "proto/round/grid.h"
#include "proto/round/terms.h"
#include "proto/round/wins.h"
#include "proto/standalone/standalone.h"

static bool sum_payouts(const Node *bet, const WinList *list, uint64_t worth, uint64_t *sum) {
    uint64_t credits = 0;
    for (size_t i = 0; i < list->count; i++) {
        credits += list->wins[i].credits;
        if (credits > AMOUNT_MAX / worth) {
            return NODE_FAIL(bet, PROBLEM_LIMIT_EXCEEDED,
                             "this grid wins %" PRIu64 " credits or more, worth %" PRIu64 " each, "
                             "and money must stay below 2^53; bet less, or give a grid that wins "
                             "less",
                             credits, worth);
        }
    }
    *sum = credits * worth;
    return true;
}

bool standalone_evaluate(Buffer *out, const Game *game, const Node *body) {
    Grid grid;
    uint64_t bet = 0;
    uint64_t largest_bet = AMOUNT_MAX - AMOUNT_MAX % game->credits;
    if (!grid_read(FIELD(body, "reels"), game, &grid) ||
        !terms_read_bet(FIELD(body, "bet"), game, largest_bet, &bet)) {
        return false;
    }
    uint64_t worth = bet / game->credits;
    WinList list = {.wins = memory_resize(NULL, pays_most_wins(game) + 1, sizeof(Win))};
    pays_evaluate(game, &grid, &list);
    uint64_t win = 0;
    bool payable = sum_payouts(FIELD(body, "bet"), &list, worth, &win);
    if (payable) {
        write_object(out, NULL);
        wins_write(out, &list, worth);
        write_uint(out, "win", win);
        write_object_end(out);
    }
    free(list.wins);
    return payable;
}
