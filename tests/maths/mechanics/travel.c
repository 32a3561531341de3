// A value is drawn once, and then goes wherever its symbol goes.
#include <string.h>

#include "maths/round/round.h"
#include "tests/support/games.h"
#include "tests/support/test.h"

enum { CARRIER = 1, ROUNDS = 2000, STOPS = 12 };

#define CARRIERS                                                                                   \
    "'values':[{'symbol':'X','kind':'multiplier','draw':[{'value':2,'weight':1},{'value':3,'"      \
    "weight':1},"                                                                                  \
    "{'value':4,'weight':1},{'value':5,'weight':1},{'value':6,'weight':1}]}]"
#define GAME(grid, reels, phase)                                                                   \
    "{'format':1,'id':'g','credits':1,'grid':" grid                                                \
    ",'symbols':[{'name':'X'},{'name':'A'},{'name':'B'}],"                                         \
    "'pays':[{'type':'ways','table':{'A':{'3':1}}}],'reelSets':{'r':" reels "},"                   \
    "'modes':{'long':{'credits':1,'phase':'base','spins':3}},"                                     \
    "'phases':{'base':{'reels':'r'," CARRIERS "," phase "}}}"
#define STRIP "['X','B','X','B','A','X','B','B','X','B','X','B']"

// Returns how many values it checked in this step.
typedef unsigned CheckStep(const Round *before, const Round *after, const Step *step);

static void check_rounds(const char *json, CheckStep *check) {
    GameFile *file = test_game(json);
    Terms terms;
    REQUIRE(terms_make(&terms, &file->game, &file->game.modes[1], 1, 0) == TERMS_OK);
    Step *step = step_create(&file->game);
    Isaac stream = test_stream(1);
    Isaac player = test_stream(2);
    unsigned checked = 0;
    for (unsigned i = 0; i < ROUNDS; i++) {
        Round round = {0};
        round_start(&round, &terms, &stream, NULL);
        while (round.next != ACTION_NONE) {
            Choices choices;
            round_choices(&round, &choices);
            Round before = round;
            round_step(&round,
                       choices.count > 0 ? choices.list[isaac_below(&player, choices.count)]
                                         : (Choice){0},
                       step);
            checked += check(&before, &round, step);
        }
    }
    ck_assert_uint_gt(checked, ROUNDS);
    step_free(step);
    game_file_free(file);
}

static unsigned check_survivors(const Round *before, const Round *after, const Step *step) {
    unsigned checked = 0;
    for (const Move *move = step->slide.moves; move < step->slide.moves + step->slide.move_count;
         move++) {
        if (before->grid.symbol[move->from] == CARRIER) {
            REQUIRE(after->grid.value[move->to] == before->grid.value[move->from]);
            checked++;
        }
    }
    return checked;
}

TEST(values_travel_through_cascades) {
    check_rounds(GAME("{'cols':3,'rows':4}", "{'weights':{'X':2,'A':1,'B':1}}",
                      "'cascade':{'direction':'left','refill':'r'}"),
                 check_survivors);
    check_rounds(GAME("{'cols':3,'rows':4}", "{'weights':{'X':2,'A':1,'B':1}}",
                      "'heights':{'2':1,'4':3},'cascade':{'refill':'r'}"),
                 check_survivors);
}

// No spin here moves a reel as far as its length, so a stop is one cell.
static unsigned check_stops(const Round *before, const Round *after, const Step *step) {
    (void)before;
    static unsigned seen[3][STOPS];
    if (step->action != ACTION_NUDGE) {
        memset(seen, 0, sizeof seen);
    }
    unsigned checked = 0;
    Cells carriers = grid_find(&after->grid, CARRIER);
    FOR_EACH_CELL (cell, &carriers) {
        unsigned *value =
            &seen[cell_col(cell)][(after->stops[cell_col(cell)] + cell_row(cell)) % STOPS];
        REQUIRE(*value == 0 || *value == after->grid.value[cell] + 1U);
        checked += *value != 0;
        *value = after->grid.value[cell] + 1U;
    }
    return checked;
}

TEST(values_survive_a_nudge_out_of_view_and_back) {
    check_rounds(
        GAME("{'cols':3,'rows':3}", "{'strips':[" STRIP "," STRIP "," STRIP "]}",
             "'nudge':{'award':[0,0,0,0,0,0,1],'directions':['down','up'],'maxDistance':2}"),
        check_stops);
}

static unsigned check_held(const Round *before, const Round *after, const Step *step) {
    if (step->action == ACTION_SPIN) {
        return 0;
    }
    Cells carriers = grid_find(&before->grid, CARRIER);
    FOR_EACH_CELL (cell, &carriers) {
        REQUIRE(after->grid.symbol[cell] == CARRIER &&
                after->grid.value[cell] == before->grid.value[cell]);
    }
    return cells_count(&carriers);
}

TEST(values_stay_with_a_sticky_symbol) {
    check_rounds(GAME("{'cols':3,'rows':3}", "{'weights':{'X':1,'A':3,'B':3}}",
                      "'sticky':{'symbols':['X']}"),
                 check_held);
}
