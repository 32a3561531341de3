#include "maths/round/plan.h"

#include "maths/pays/plan.h"

static void watch_for(PhasePlan *plan, Symbol symbol, unsigned least) {
    Watch *watch = plan->watches;
    while (watch < plan->watches + plan->watch_count && watch->symbol != symbol) {
        watch++;
    }
    if (watch == plan->watches + plan->watch_count) {
        plan->watch_count++;
        *watch = (Watch){symbol, least};
    } else if (least < watch->least) {
        watch->least = least;
    }
}

static void list_hooks(PhasePlan *plan, const Phase *phase) {
    size_t listed[STAGE_COUNT] = {0};
    for (unsigned id = 0; id < MAX_MECHANICS; id++) {
        for (Stage stage = 0; phase->mechanics[id] != NULL && stage < STAGE_COUNT; stage++) {
            StageHook *run = mechanic_of(id)->stages[stage];
            if (run != NULL) {
                plan->hooks[stage][listed[stage]++] = (Hook){run, phase->mechanics[id]};
                plan->has_mechanics = true;
            }
        }
    }
}

const PhasePlan *phase_plan_make(Game *game, const Phase *phase) {
    PhasePlan *plan = arena_zeroed(&game->arena, 1, sizeof *plan);
    const PayPlan *pays = game->pay_plan;
    for (const RulePlan *rule = pays->rules + pays->grid_rule_count;
         rule < pays->rules + pays->rule_count; rule++) {
        for (unsigned i = 0; i < rule->payer_count; i++) {
            watch_for(plan, rule->payers[i].symbol, rule->payers[i].least);
        }
    }
    for (unsigned i = 0; i < phase->trigger_count; i++) {
        watch_for(plan, phase->triggers[i].symbol, count_table_least(phase->triggers[i].spins));
    }
    list_hooks(plan, phase);
    plan->has_even_strips = phase->reels->has_strips;
    for (unsigned col = 0; col < game->cols; col++) {
        plan->has_even_strips &= phase->reels->strips[col].stop_weights.count == 0;
    }
    return plan;
}
