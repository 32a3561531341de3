// The running total that wins are paid into, up to a cap.
#pragma once

#include "maths/pays/win.h"

typedef struct Scoring {
    uint64_t credits;
} Scoring;
