// Triggers, and the queue of phases that they fill.
#include "maths/round/stages.h"

static uint64_t *spins_of(Round *round, const Phase *phase) {
    if (phase == round->phase) {
        return &round->spins_left;
    }
    WaitingPhase *waiting = round->waiting;
    while (waiting < round->waiting + round->waiting_count && waiting->phase != phase) {
        waiting++;
    }
    if (waiting == round->waiting + round->waiting_count) {
        round->waiting_count++;
        *waiting = (WaitingPhase){phase, 0};
    }
    return &waiting->spins;
}

void triggers_award(Round *round, const Triggered *triggered) {
    *spins_of(round, triggered->phase) += triggered->spins;
    if (round->step != NULL) {
        round->step->triggered[round->step->triggered_count++] = *triggered;
    }
    if (round->observer != NULL && round->observer->on_trigger != NULL) {
        round->observer->on_trigger(round->observer->context, triggered);
    }
}

void triggers_fire(Round *round) {
    const Phase *phase = round->phase;
    for (const Trigger *trigger = phase->triggers; trigger < phase->triggers + phase->trigger_count;
         trigger++) {
        unsigned count = reels_count(&round->grid, trigger->symbol);
        if (trigger->spins->amount[count] > 0) {
            triggers_award(round, &(Triggered){trigger->symbol, count,
                                               grid_find(&round->grid, trigger->symbol),
                                               trigger->spins->amount[count],
                                               &round->game->phases[trigger->phase]});
        }
    }
}

void triggers_take_waiting_phase(Round *round) {
    round->phase = round->waiting[0].phase;
    round->spins_left = round->waiting[0].spins;
    memmove(round->waiting, round->waiting + 1, --round->waiting_count * sizeof *round->waiting);
}
