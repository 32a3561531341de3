#include "maths/round/stages.h"

static void start_if_enough(Round *round, const void *options) {
    const PickOptions *pick = options;
    PickState *state = &round->mechanics.pick;
    if (prize_draw_starts(&pick->draw, &round->grid, &state->starters)) {
        state->opened_boxes = 0;
        state->opened_count = 0;
        mechanic_start_bonus(round, MECHANIC_PICK);
    }
}

static void offer_closed_boxes(const Round *round, const void *options, Choices *choices) {
    const PickOptions *pick = options;
    for (unsigned box = 0; box < pick->boxes; box++) {
        if ((round->mechanics.pick.opened_boxes >> box & 1) == 0) {
            choices->list[choices->count++] = (Choice){.kind = CHOICE_PICK, .box = (uint8_t)box};
        }
    }
}

static bool open_box(Round *round, const void *options, Choice choice) {
    const PickOptions *pick = options;
    PickState *state = &round->mechanics.pick;
    state->opened_boxes |= UINT64_C(1) << choice.box;
    state->opened[state->opened_count].box = choice.box;
    state->opened[state->opened_count].prize =
        prize_draw_play(round, &pick->draw, WIN_PICK, &state->starters);
    return ++state->opened_count < pick->picks;
}

const Mechanic pick_mechanic = {
    .name = "pick",
    .stages = {[STAGE_FINISH] = start_if_enough},
    .action = ACTION_PICK,
    .play = open_box,
    .offer = offer_closed_boxes,
};
