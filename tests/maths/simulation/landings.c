// The quick form of `make test-randomness`. The seeds are fixed, so it never passes by luck.
#include <math.h>

#include "tests/support/fit.h"
#include "tests/support/games.h"
#include "tests/support/test.h"

TEST(every_kind_of_landing_fits_its_odds) {
    GameFile *file = test_game_at(FIT_GAME);
    const Game *game = &file->game;
    ck_assert_uint_eq(game->mode_count, 3);
    for (unsigned i = 0; i < 2 * game->mode_count; i++) {
        bool seed_each = i % 2 == 1;
        Fit fits[MAX_COLS + 1];
        fit_landings(game, &game->modes[i / 2], seed_each, seed_each ? 40000 : 300000, fits);
        for (unsigned reel = 0; reel <= game->cols; reel++) {
            ck_assert_double_gt(fits[reel].p, 0.0001);
            ck_assert_double_lt(fits[reel].p, 0.9999);
        }
    }
    game_file_free(file);
}

TEST(the_fit_matches_closed_forms_and_sees_a_bias) {
    const double odds[] = {0.5, 0.25, 0.25, 0};
    Fit even = fit_counts((const uint64_t[]){60, 20, 20, 0}, odds, 4);
    ck_assert_double_eq(even.statistic, 4);
    ck_assert_uint_eq(even.freedom, 2);
    ck_assert_double_eq_tol(even.p, exp(-2), 1e-12);
    // 8 on 3 degrees of freedom is a little past the tables' 5% point, 7.815.
    Fit odd = fit_counts((const uint64_t[]){35, 15, 25, 25}, (double[]){0.25, 0.25, 0.25, 0.25}, 4);
    ck_assert_double_eq_tol(odd.p, 0.0460, 1e-4);
    ck_assert_double_lt(fit_counts((const uint64_t[]){153000, 73500, 73500, 0}, odds, 4).p, 1e-9);
    ck_assert_double_eq(fit_counts((const uint64_t[]){50, 25, 25, 1}, odds, 4).p, 0);
}
