// The rates are rough measures. Only their order of magnitude matters.
#include "maths/analysis/effort.h"

#include <math.h>
#include <string.h>

#include "maths/analysis/best_play.h"

enum {
    TRIAL_SPINS = 64,
    // So many of each take as long as a landing.
    CLUSTER_CELLS = 5,
    COUNTED_CELLS = 64,
    LINE_CELLS = 400,
    WINS = 4,
};

double effort_of_step(const Game *game) {
    double cells = game->cols * game->rows;
    double effort = 0;
    for (const PayRule *rule = game->pays; rule < game->pays + game->pay_count; rule++) {
        effort += rule->type == PAY_CLUSTER ? cells / CLUSTER_CELLS : cells / COUNTED_CELLS;
        effort += (double)rule->line_count * game->cols / LINE_CELLS;
    }
    return fmax(effort, cells / COUNTED_CELLS);
}

static void count_win(void *context, const Win *win) {
    (void)win;
    ++*(double *)context;
}

Trial effort_try(const Game *game, const Phase *phase) {
    Mode mode = {.phase = phase_index(game, phase), .spins = 1};
    Terms terms = {.game = game, .mode = &mode, .cap_credits = AMOUNT_MAX};
    Isaac stream;
    isaac_seed(&stream, &(Seed){0});
    double wins = 0;
    Observer observer = {.on_win = count_win, .context = &wins};
    Trial trial = {0};
    unsigned spins = 0;
    unsigned steps = 0;
    for (; spins < TRIAL_SPINS && steps < MAX_STEPS; spins++) {
        Round round = {0};
        round_start(&round, &terms, &stream, &observer);
        round_step(&round, (Choice){0}, NULL);
        memcpy(trial.stops, round.stops, sizeof trial.stops);
        while (spin_goes_on(&round)) {
            round_step(&round, (Choice){.kind = CHOICE_PASS}, NULL);
        }
        steps += round.steps;
        trial.endless = round.capped && !round.scoring.capped;
    }
    double spin = (steps * effort_of_step(game) + wins / WINS) / spins;
    trial.effort = fmax(1, spin + best_play_effort(game, phase, spin));
    return trial;
}
