// The figures that a tally stands for. This is where whole numbers first become doubles.
#pragma once

#include "maths/simulation/tally.h"

// The normal distribution has 95% of its mass within this many standard deviations.
#define CONFIDENCE_95 1.959963984540054

// A figure is NaN where there are too few rounds to give it.
typedef struct Estimate {
    double rtp, rtp_std_err;  // fractions of the cost
    double rtp_low, rtp_high; // the 95% confidence interval
    double hit_rate;
    double std_dev, max_win; // of one round's win, in bets
} Estimate;

Estimate estimate_from(const Tally *tally, const Terms *terms);

// The part of the return that these credits make up.
double estimate_return(const Tally *tally, const Terms *terms, Wide credits);

// The estimate so far at the end of a stretch, with the interval that the whole run's standard
// deviation gives it.
typedef struct Checkpoint {
    uint64_t rounds;
    double rtp, low, high;
} Checkpoint;

// Returns how many there are.
size_t estimate_checkpoints(const Tally *tally, const Terms *terms,
                            Checkpoint checkpoints[STRETCH_COUNT]);
