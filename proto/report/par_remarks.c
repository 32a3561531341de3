// The sentences of a PAR sheet: what is not known, and why.
#include <inttypes.h>
#include <math.h>

#include "maths/analysis/phase.h"
#include "proto/report/par_listings.h"

static void explain_cascade(Buffer *out, const Game *game, const Obstacle *obstacle) {
    buffer_printf(out, "is still cascading after %d steps from the stops ", MAX_STEPS);
    for (unsigned col = 0; col < game->cols; col++) {
        buffer_printf(out, "%c%" PRIu32, col == 0 ? '[' : ',', obstacle->stops[col]);
    }
    buffer_add_text(out, "], so only the cap or the step limit ends the round");
}

static void explain_obstacle(Buffer *out, const Game *game, const Obstacle *obstacle) {
    switch (obstacle->kind) {
    case OBSTACLE_REFILL:
        buffer_add_text(out, "refills its cascades from weights, so a spin has endless outcomes");
        break;
    case OBSTACLE_CARRY:
        buffer_add_text(out, "carries its ladder, so each spin depends on those before it");
        break;
    case OBSTACLE_MECHANIC:
        buffer_printf(out, "uses \"%s\" in a way that cannot be solved",
                      mechanic_name(obstacle->mechanic));
        break;
    case OBSTACLE_CYCLE:
        buffer_printf(out, "needs an enumeration of about %.3g landings, which is past --limit",
                      obstacle->work);
        break;
    case OBSTACLE_NUDGES:
        buffer_add_text(out, "gives the player too many ways to spend an award of nudges");
        break;
    case OBSTACLE_CASCADE:
        explain_cascade(out, game, obstacle);
        break;
    default:
        buffer_add_text(out,
                        "retriggers at least one spin a spin on average, so the mean length of "
                        "a round is infinite but for the cap and the step limit");
    }
}

void par_explain(Buffer *out, const Par *par, const ModeSheet *sheet) {
    buffer_printf(out, "No exact return: phase \"%s\" ", sheet->obstacle.phase->name);
    explain_obstacle(out, par->terms.game, &sheet->obstacle);
    buffer_add_text(out, ". Measure it with `rgsd simulate`.");
}

static void add_sentence(Buffer *out, bool applies, const char *sentence) {
    if (applies) {
        buffer_printf(out, "%s%s", out->length > 0 ? " " : "", sentence);
    }
}

void par_remark(Buffer *out, const Par *par, const ModeSheet *sheet) {
    if (sheet->obstacle.kind != OBSTACLE_NONE) {
        par_explain(out, par, sheet);
        return;
    }
    const Game *game = par->terms.game;
    bool chooses = false;
    bool can_enumerate = true;
    for (unsigned i = 0; i < game->phase_count; i++) {
        chooses |= sheet->spins[i] > 0 && phase_most_nudges(&game->phases[i]) > 0;
        can_enumerate &= sheet->spins[i] == 0 || par->phases[i].can_enumerate;
    }
    add_sentence(out, chooses, "The player is taken to make the best nudges.");
    add_sentence(out, sheet->cap_could_lower,
                 "A round might win more than the cap, which could lower these figures.");
    add_sentence(out, sheet->step_limit_could_lower,
                 "A round might reach the step limit, which could lower these figures.");
    add_sentence(out, isnan(sheet->hit_rate),
                 can_enumerate ? "Add --full for the hit rate, standard deviation and top win."
                               : "The hit rate, standard deviation and top win are out of reach; "
                                 "measure them with `rgsd simulate`.");
}
