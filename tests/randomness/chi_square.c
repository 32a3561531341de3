// Prints the chi-square tests of every kind of landing, from one stream and as first draws.
#include <sodium.h>
#include <stdio.h>

#include "proto/game/file.h"
#include "tests/support/fit.h"

enum { STREAM_ROUNDS = 100000000, SEEDED_ROUNDS = 10000000 };

// dieharder's thresholds. Too good a fit is as suspect as too bad a one.
static const double WEAK = 0.005;
static const double FAILED = 0.000001;

static bool print_fits(const Game *game, const Mode *mode, bool seed_each) {
    Fit fits[MAX_COLS + 1];
    fit_landings(game, mode, seed_each, seed_each ? SEEDED_ROUNDS : STREAM_ROUNDS, fits);
    bool passed = true;
    for (unsigned i = 0; i <= game->cols; i++) {
        double tail = fits[i].p < 0.5 ? fits[i].p : 1 - fits[i].p;
        char reels[16] = "1 and 2";
        if (i < game->cols) {
            snprintf(reels, sizeof reels, "%u", i + 1);
        }
        printf("%-12s %-15s %-8s %10.2f %8zu %7.4f  %s\n", seed_each ? "first draws" : "one stream",
               mode->name, reels, fits[i].statistic, fits[i].freedom, fits[i].p,
               tail >= WEAK     ? "PASSED"
               : tail >= FAILED ? "WEAK"
                                : "FAILED");
        passed &= tail >= FAILED;
    }
    return passed;
}

int main(void) {
    GameReport report = {0};
    GameFile *file = sodium_init() >= 0 ? game_file_load(FIT_GAME, &report) : NULL;
    fputs(buffer_text(&report.errors), stderr);
    game_report_free(&report);
    if (file == NULL) {
        return 1;
    }
    printf("%-12s %-15s %-8s %10s %8s %7s\n", "draws", "mode", "reel", "chi-square", "freedom",
           "p");
    bool passed = true;
    for (unsigned i = 0; i < 2 * file->game.mode_count; i++) {
        passed &= print_fits(&file->game, &file->game.modes[i / 2], i % 2 == 1);
    }
    game_file_free(file);
    return passed ? 0 : 1;
}
