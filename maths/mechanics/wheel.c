#include "maths/round/stages.h"

static void start_if_enough(Round *round, const void *options) {
    WheelState *state = &round->mechanics.wheel;
    if (prize_draw_starts(options, &round->grid, &state->starters)) {
        state->has_spun = false;
        mechanic_start_bonus(round, MECHANIC_WHEEL);
    }
}

static bool spin(Round *round, const void *options, Choice choice) {
    (void)choice;
    WheelState *state = &round->mechanics.wheel;
    state->segment = prize_draw_play(round, options, WIN_WHEEL, &state->starters);
    state->has_spun = true;
    return false;
}

const Mechanic wheel_mechanic = {
    .name = "wheel",
    .stages = {[STAGE_FINISH] = start_if_enough},
    .action = ACTION_WHEEL,
    .play = spin,
};
