// The evaluators against their plain twins, on random games and grids.
#include <stdlib.h>

#include "maths/amount.h"
#include "maths/pays/pays.h"
#include "tests/maths/twins/plain_pays.h"
#include "tests/maths/twins/random_game.h"
#include "tests/support/test.h"

// What the comparisons met, to show that they were worth making.
typedef struct Tally {
    uint64_t wins[WIN_TYPE_COUNT];
    uint64_t of_groups, from_the_right, credits_stopped, ways_stopped;
} Tally;

static void expect_line_is_read_alone(const Game *game, const Grid *grid, const Win *win) {
    Symbol symbols[MAX_COLS];
    for (unsigned i = 0; i < game->cols; i++) {
        unsigned col = win->direction == RUN_LTR ? i : game->cols - 1 - i;
        symbols[i] = grid->reel[col][game->pays[0].lines[win->line - 1].row[col]];
    }
    Win read = pays_read_line(game, 0, symbols);
    REQUIRE(read.symbol == win->symbol && read.count == win->count && read.credits == win->credits);
}

static void compare_on_grid(const Game *game, const Grid *grid, WinList *list, Tally *tally) {
    static Ledger ledger = {.cap = AMOUNT_MAX, .multiplier = 1};
    ledger.total = ledger.count = 0;
    plain_pays(game, grid, false, &ledger);
    plain_pays(game, grid, true, &ledger);
    REQUIRE(ledger.count <= pays_most_wins(game));
    REQUIRE(pays_evaluate(game, grid, NULL) == ledger.total);
    REQUIRE(pays_evaluate(game, grid, list) == ledger.total);
    plain_expect_wins(&ledger, list);
    for (const Win *win = list->wins; win < list->wins + list->count; win++) {
        tally->wins[win->type]++;
        tally->of_groups += game->symbols[win->symbol].group;
        tally->from_the_right += win->direction == RUN_RTL;
        tally->credits_stopped += win->credits == AMOUNT_MAX;
        tally->ways_stopped += win->ways == AMOUNT_MAX;
        if (win->type == WIN_LINES && game->pay_count == 1) {
            expect_line_is_read_alone(game, grid, win);
        }
    }
}

static Tally compare(uint64_t seed, unsigned games, unsigned grids, GameRecipe recipe) {
    Isaac dice = test_stream(seed);
    Tally tally = {0};
    for (unsigned i = 0; i < games; i++) {
        Game game;
        random_game(&game, &dice, recipe);
        WinList list = {.wins = memory_zeroed(pays_most_wins(&game) + 1, sizeof(Win))};
        for (unsigned k = 0; k < grids; k++) {
            Grid grid = random_grid(&game, &dice);
            compare_on_grid(&game, &grid, &list, &tally);
        }
        free(list.wins);
        game_free(&game);
    }
    for (WinType type = WIN_LINES; type <= WIN_SCATTER; type++) {
        ck_assert_msg(tally.wins[type] >= 20, "too few wins by %s", win_type_name(type));
    }
    ck_assert_uint_gt(tally.from_the_right, 0);
    return tally;
}

TEST(games_of_the_usual_size) {
    compare(1, 1500, 30,
            (GameRecipe){.most_cols = 7, .most_rows = 6, .most_symbols = 12, .most_lines = 60});
}

TEST(games_of_any_size) {
    compare(
        2, 150, 12,
        (GameRecipe){
            .most_cols = MAX_COLS, .most_rows = MAX_ROWS, .most_symbols = 90, .most_lines = 200});
}

TEST(games_with_uneven_reels_and_groups) {
    Tally tally = compare(
        5, 800, 30,
        (GameRecipe){
            .most_cols = 7, .most_rows = 7, .most_symbols = 10, .most_lines = 30, .uneven = true});
    ck_assert_uint_gt(tally.of_groups, 100);
}

TEST(games_at_every_limit) {
    compare(3, 30, 12,
            (GameRecipe){.most_cols = MAX_COLS,
                         .most_rows = MAX_ROWS,
                         .most_symbols = MAX_SYMBOLS,
                         .most_lines = MAX_LINES,
                         .exactly = true});
}

TEST(credits_and_ways_stop_at_the_largest_amount) {
    Tally tally = compare(4, 150, 20,
                          (GameRecipe){.most_cols = MAX_COLS,
                                       .most_rows = MAX_ROWS,
                                       .most_symbols = 8,
                                       .most_lines = 20,
                                       .exactly = true,
                                       .huge = true});
    ck_assert_uint_gt(tally.credits_stopped, 0);
    ck_assert_uint_gt(tally.ways_stopped, 0);
}
