// A dial's positions, grouped by the counted symbols that they show. Until a run reaches the reel,
// any position of a group stands for all of them.
#pragma once

#include "maths/analysis/landing.h"
#include "maths/analysis/reach.h"

typedef struct Setting {
    uint32_t position;
    double weight;
} Setting;

typedef struct SettingGroup {
    const Setting *settings;
    uint32_t count;
    double weight; // of them all
} SettingGroup;

// Weights are divided by a power of two, so that their products cannot overflow and whole numbers
// still add exactly.
typedef struct DialGroups {
    SettingGroup all; // the positions that can land, group after group
    const SettingGroup *groups;
    uint32_t group_count;
} DialGroups;

DialGroups dial_groups_make(Arena *arena, const Dial *dial, const Reach *reach);
