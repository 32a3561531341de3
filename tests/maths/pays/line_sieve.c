// The sieve's plain loop, which the other tests miss on a processor with AVX2.
#include "maths/pays/line_sieve.h"

#include "tests/maths/twins/plain_pays.h"
#include "tests/maths/twins/random_game.h"
#include "tests/support/test.h"

// Returns how many wins it checked.
static size_t expect_winning_lines_pass(const Game *game, const LineSieve *sieves, Isaac *dice) {
    static Ledger ledger = {.cap = AMOUNT_MAX, .multiplier = 1};
    ledger.total = ledger.count = 0;
    Grid grid = random_grid(game, dice);
    plain_pays(game, &grid, false, &ledger);
    for (const Win *win = ledger.wins; win < ledger.wins + ledger.count; win++) {
        unsigned line = win->line - 1;
        uint32_t passed = line_sieve_plain(&sieves[win->direction], line / SIEVE_LANES, &grid);
        REQUIRE((passed >> (line % SIEVE_LANES) & 1) != 0);
    }
    return ledger.count;
}

TEST(the_plain_sieve_lets_every_winning_line_through) {
    const GameRecipe recipe = {
        .most_cols = 8, .most_rows = 16, .most_symbols = 40, .most_lines = 99};
    Isaac dice = test_stream(1);
    size_t checked = 0;
    while (checked < 50000) {
        Game game;
        random_game(&game, &dice, recipe);
        if (game.pay_count == 1 && game.pays[0].type == PAY_LINES) {
            const RulePlan *plan = &game.pay_plan->rules[0];
            const LineSieve sieves[] = {line_sieve_make(plan, RUN_LTR, &game.arena),
                                        line_sieve_make(plan, RUN_RTL, &game.arena)};
            for (unsigned grid = 0; grid < 40; grid++) {
                checked += expect_winning_lines_pass(&game, sieves, &dice);
            }
        }
        game_free(&game);
    }
}
