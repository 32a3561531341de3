#include "tests/support/fit.h"

#include <math.h>
#include <stdlib.h>

#include "maths/round/round.h"
#include "proto/simulation/experiment.h"

// For whole degrees of freedom the upper tail is a finite sum.
static double upper_tail(double statistic, size_t freedom) {
    double half = statistic / 2;
    double tail = freedom % 2 == 1 ? erfc(sqrt(half)) : 0;
    for (size_t twice = freedom % 2; twice < freedom; twice += 2) {
        double power = (double)twice / 2;
        tail += exp((twice > 0 ? power * log(half) : 0) - half - lgamma(power + 1));
    }
    return tail;
}

Fit fit_counts(const uint64_t *counts, const double *odds, size_t cells) {
    double total = 0;
    for (size_t i = 0; i < cells; i++) {
        total += (double)counts[i];
    }
    double statistic = 0;
    size_t possible = 0;
    for (size_t i = 0; i < cells; i++) {
        if (odds[i] > 0) {
            statistic += pow((double)counts[i] - total * odds[i], 2) / (total * odds[i]);
            possible++;
        } else if (counts[i] > 0) {
            return (Fit){.statistic = INFINITY};
        }
    }
    return (Fit){statistic, possible - 1, upper_tail(statistic, possible - 1)};
}

typedef struct Histogram {
    size_t cells;
    uint64_t *counts;
    double *odds;
} Histogram;

static Histogram histogram_make(Arena *arena, size_t cells) {
    return (Histogram){cells, arena_zeroed(arena, cells, sizeof(uint64_t)),
                       arena_zeroed(arena, cells, sizeof(double))};
}

static Histogram histogram_of_reel(Arena *arena, const ReelSet *reels, unsigned col) {
    const Strip *strip = &reels->strips[col];
    const Weights *weights = reels->has_strips ? &strip->stop_weights : &reels->weights[col];
    Histogram reel = histogram_make(arena, weights->count > 0 ? weights->count : strip->length);
    for (size_t i = 0; i < reel.cells; i++) {
        reel.odds[i] = weights->count > 0 ? (double)weights_of(weights, i) / weights->total
                                          : 1 / (double)reel.cells;
    }
    return reel;
}

static size_t landed(const Round *round, unsigned col) {
    return round->phase->reels->has_strips ? round->stops[col] : round->grid.reel[col][0];
}

void fit_landings(const Game *game, const Mode *mode, bool seed_each, uint64_t rounds,
                  Fit fits[MAX_COLS + 1]) {
    Terms terms;
    if (game->cols < 2 || terms_make(&terms, game, mode, game->credits, 0) != TERMS_OK) {
        abort();
    }
    Arena arena = {0};
    Histogram reels[MAX_COLS + 1];
    for (unsigned col = 0; col < game->cols; col++) {
        reels[col] = histogram_of_reel(&arena, game->phases[mode->phase].reels, col);
    }
    Histogram pairs = reels[game->cols] = histogram_make(&arena, reels[0].cells * reels[1].cells);
    for (size_t i = 0; i < pairs.cells; i++) {
        pairs.odds[i] = reels[0].odds[i / reels[1].cells] * reels[1].odds[i % reels[1].cells];
    }

    Seed origin = {{(uint8_t)mode->phase, seed_each}};
    Isaac stream;
    for (uint64_t number = 0; number < rounds; number++) {
        if (seed_each || number == 0) {
            Seed seed = experiment_seed_at(&origin, number);
            isaac_seed(&stream, &seed);
        }
        Round round;
        round_start(&round, &terms, &stream, NULL);
        round_step(&round, (Choice){0}, NULL);
        for (unsigned col = 0; col < game->cols; col++) {
            reels[col].counts[landed(&round, col)]++;
        }
        pairs.counts[landed(&round, 0) * reels[1].cells + landed(&round, 1)]++;
    }
    for (unsigned i = 0; i <= game->cols; i++) {
        fits[i] = fit_counts(reels[i].counts, reels[i].odds, reels[i].cells);
    }
    arena_free(&arena);
}
