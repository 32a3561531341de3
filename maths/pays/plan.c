#include "maths/pays/plan.h"

static void prepare_fits(Game *game, PayPlan *plan) {
    Fit(*fit)[SYMBOL_IDS] = arena_zeroed(&game->arena, game->symbol_count + 1, sizeof *fit);
    for (unsigned id = 1; id <= game->symbol_count; id++) {
        if (game->symbols[id].wild) {
            plan->wilds[plan->wild_count++] = (Symbol)id;
            plan->is_wild[id] = true;
        }
        if (game->symbols[id].group) {
            plan->groups[plan->group_count++] = (Symbol)id;
        }
        for (unsigned shown = 1; shown <= game->symbol_count; shown++) {
            if (game_counts_as(game, (Symbol)shown, (Symbol)id)) {
                fit[id][shown] = FIT_REAL;
            } else if (game_stands_in(game, (Symbol)shown, (Symbol)id)) {
                fit[id][shown] = FIT_WILD | (Fit)game->symbols[shown].multiplier
                                                << FIT_MULTIPLIER_SHIFT;
            }
        }
    }
    plan->fit = (const Fit(*)[SYMBOL_IDS])fit;
}

static bool takes_wilds(const PayPlan *plan, unsigned id) {
    for (unsigned i = 0; i < plan->wild_count; i++) {
        if ((plan->fit[id][plan->wilds[i]] & FIT_WILD) != 0) {
            return true;
        }
    }
    return false;
}

static void add_rule(Game *game, PayPlan *shared, unsigned index) {
    const PayRule *rule = &game->pays[index];
    shared->place_of_rule[index] = shared->rule_count;
    RulePlan *plan = &shared->rules[shared->rule_count++];
    *plan = (RulePlan){.rule = rule, .shared = shared};
    plan->payers = arena_zeroed(&game->arena, game->symbol_count, sizeof *plan->payers);
    unsigned most = rule->type == PAY_LINES || rule->type == PAY_WAYS ? game->cols : MAX_CELLS;
    for (unsigned id = 1; id <= game->symbol_count; id++) {
        if (rule->table[id] != NULL && count_table_least(rule->table[id]) <= most) {
            plan->payers[plan->payer_count++] =
                (Payer){(Symbol)id, takes_wilds(shared, id), count_table_least(rule->table[id]),
                        rule->table[id]};
        }
    }
    switch (rule->type) {
    case PAY_LINES:
        shared->line_count += rule->line_count;
        lines_prepare(plan, &game->arena);
        break;
    case PAY_WAYS:
        ways_prepare(plan, &game->arena);
        break;
    case PAY_CLUSTER:
        plan->score = cluster_score;
        break;
    case PAY_ANYWHERE:
        plan->score = anywhere_score;
        break;
    case PAY_SCATTER:
        plan->score = scatter_score;
        break;
    }
}

const PayPlan *pay_plan_make(Game *game) {
    PayPlan *plan = arena_zeroed(&game->arena, 1, sizeof *plan);
    plan->game = game;
    prepare_fits(game, plan);
    for (unsigned i = 0; i < game->pay_count; i++) {
        if (game->pays[i].type != PAY_SCATTER) {
            add_rule(game, plan, i);
        }
    }
    plan->grid_rule_count = plan->rule_count;
    for (unsigned i = 0; i < game->pay_count; i++) {
        if (game->pays[i].type == PAY_SCATTER) {
            add_rule(game, plan, i);
        }
    }
    return plan;
}

uint64_t wilds_factor(const RulePlan *plan, const Grid *grid, const Cells *cells) {
    const SymbolKind *symbols = plan->shared->game->symbols;
    uint64_t factor = 1;
    FOR_EACH_CELL (cell, cells) {
        factor = wilds_combine(plan->rule->wild_multipliers, factor,
                               symbols[grid->symbol[cell]].multiplier);
    }
    return factor;
}

unsigned rule_plan_depth(const RulePlan *plan) {
    unsigned depth = 1;
    for (unsigned i = 0; i < plan->payer_count; i++) {
        depth = plan->payers[i].least > depth ? plan->payers[i].least : depth;
    }
    return depth;
}
