// Usage: signatures GAME...
// Prints a hash of a few thousand seeded rounds for each mode of each game. It covers outcomes and
// not replies, which may grow, so it changes only if a game or the rules do.
#include <endian.h>
#include <sodium.h>
#include <stdio.h>

#include "maths/round/round.h"
#include "proto/game/file.h"
#include "proto/simulation/experiment.h"

enum { ROUNDS = 5000, SIGNATURE_BYTES = 16 };

typedef crypto_generichash_state Signature;

static void sign(Signature *signature, uint64_t number) {
    uint64_t bytes = htole64(number);
    crypto_generichash_update(signature, (const uint8_t *)&bytes, sizeof bytes);
}

static void sign_cells(Signature *signature, const Cells *cells) {
    sign(signature, cells_count(cells));
    FOR_EACH_CELL (cell, cells) {
        sign(signature, cell_row(cell));
        sign(signature, cell_col(cell));
    }
}

static void sign_step(Signature *signature, const Round *round, const Step *step) {
    for (unsigned col = 0; col < round->grid.cols; col++) {
        sign(signature, round->grid.height[col]);
        crypto_generichash_update(signature, round->grid.reel[col], round->grid.height[col]);
    }
    sign_cells(signature, &step->removed);
    for (const Win *win = step->wins.wins; win < step->wins.wins + step->wins.count; win++) {
        sign(signature, win->symbol);
        sign(signature, win->count);
        sign(signature, win->line);
        sign(signature, win->paid_credits);
        sign_cells(signature, &win->positions);
    }
    sign(signature, round_spins_left(round));
    sign(signature, round_total_win(round));
}

// Takes each of the choices on offer in turn, from one round to the next.
static Choice choose(const Round *round, unsigned round_number) {
    Choices choices;
    round_choices(round, &choices);
    return choices.count > 0 ? choices.list[(round_number + round->steps) % choices.count]
                             : (Choice){0};
}

static void sign_round(Signature *signature, const Terms *terms, unsigned number, Step *step) {
    Seed seed = experiment_seed_at(&(Seed){{0}}, number);
    Isaac stream;
    isaac_seed(&stream, &seed);
    Round round;
    round_start(&round, terms, &stream, NULL);
    while (round.next != ACTION_NONE) {
        round_step(&round, choose(&round, number), step);
        sign_step(signature, &round, step);
    }
}

static bool print_mode(const GameFile *file, const Mode *mode) {
    const Game *game = &file->game;
    Signature signature;
    crypto_generichash_init(&signature, NULL, 0, SIGNATURE_BYTES);
    Step *step = step_create(game);
    bool playable = true;
    for (unsigned number = 0; number < ROUNDS && playable; number++) {
        unsigned lines =
            game->line_choice_count > 0 ? game->line_choices[number % game->line_choice_count] : 0;
        Terms terms;
        playable = terms_make(&terms, game, mode, game->credits, lines) == TERMS_OK;
        if (playable) {
            sign_round(&signature, &terms, number, step);
        }
    }
    step_free(step);
    uint8_t digest[SIGNATURE_BYTES];
    char hex[2 * SIGNATURE_BYTES + 1];
    crypto_generichash_final(&signature, digest, sizeof digest);
    printf("%s %s %s %s\n", file->hash_hex, sodium_bin2hex(hex, sizeof hex, digest, sizeof digest),
           file->id, mode->name);
    return playable;
}

static bool print_game(const char *path) {
    GameReport report = {0};
    GameFile *file = game_file_load(path, &report);
    fputs(buffer_text(&report.errors), stderr);
    game_report_free(&report);
    bool printed = file != NULL;
    for (unsigned i = 0; printed && i < file->game.mode_count; i++) {
        printed = print_mode(file, &file->game.modes[i]);
    }
    game_file_free(file);
    return printed;
}

int main(int argc, char **argv) {
    bool printed = sodium_init() >= 0;
    for (int i = 1; printed && i < argc; i++) {
        printed = print_game(argv[i]);
    }
    return printed ? 0 : 1;
}
