// Why there is no exact answer.
#pragma once

#include "maths/mechanics/mechanic.h"

typedef enum ObstacleKind {
    OBSTACLE_NONE,
    OBSTACLE_UNUSED,     // no mode that can be solved plays the phase
    OBSTACLE_REFILL,     // cascades draw from weights, so a spin has no last outcome
    OBSTACLE_CARRY,      // a spin depends on the one before
    OBSTACLE_MECHANIC,   // `mechanic`, by itself or with the rest of the phase
    OBSTACLE_CYCLE,      // an enumeration is more work than the limit; `work` is how much
    OBSTACLE_SIZE,       // even the shortcut is too much work
    OBSTACLE_ENDINGS,    // a spin can award too many different things
    OBSTACLE_NUDGES,     // too many ways to spend an award
    OBSTACLE_CASCADE,    // it never ends from `stops`
    OBSTACLE_OVERFLOW,   // a spin wins more than the engine can count
    OBSTACLE_RETRIGGERS, // a spin leads to one more or over, on average
} ObstacleKind;

typedef struct Obstacle {
    ObstacleKind kind;
    const Phase *phase;
    MechanicId mechanic;
    double work;
    uint32_t stops[MAX_COLS];
} Obstacle;
