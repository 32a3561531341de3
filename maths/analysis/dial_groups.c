// Positions are sorted by their signature, and each stretch of one signature is a group.
#include "maths/analysis/dial_groups.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct Signed {
    Symbol counted[MAX_ROWS]; // in falling order, then blanks
    uint32_t position;
} Signed;

static int compare_signatures(const Signed *left, const Signed *right) {
    return memcmp(left->counted, right->counted, sizeof left->counted);
}

static int compare_signed(const void *left, const void *right) {
    const Signed *first = left;
    const Signed *second = right;
    int order = compare_signatures(first, second);
    return order != 0 ? order : (int)first->position - (int)second->position;
}

static Signed sign(const Dial *dial, const Reach *reach, uint32_t position) {
    Signed result = {.position = position};
    for (unsigned depth = 0; reach->limited && depth < dial->height; depth++) {
        Symbol symbol = dial_symbol(dial, position, depth);
        unsigned place = depth;
        for (; reach->counted[symbol] && place > 0 && result.counted[place - 1] < symbol; place--) {
            result.counted[place] = result.counted[place - 1];
        }
        result.counted[place] = reach->counted[symbol] ? symbol : BLANK;
    }
    return result;
}

DialGroups dial_groups_make(Arena *arena, const Dial *dial, const Reach *reach) {
    Signed *sorted = memory_zeroed(dial->positions, sizeof *sorted);
    uint32_t count = 0;
    for (uint32_t position = 0; position < dial->positions; position++) {
        if (dial_weight(dial, position) > 0) {
            sorted[count++] = sign(dial, reach, position);
        }
    }
    qsort(sorted, count, sizeof *sorted, compare_signed);

    int exponent = 0;
    double total = frexp(dial_total(dial), &exponent);
    Setting *settings = arena_zeroed(arena, count, sizeof *settings);
    SettingGroup *groups = arena_zeroed(arena, count, sizeof *groups);
    uint32_t group_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t position = sorted[i].position;
        settings[i] = (Setting){position, ldexp(dial_weight(dial, position), -exponent)};
        if (i == 0 || !reach->limited || compare_signatures(&sorted[i - 1], &sorted[i]) != 0) {
            groups[group_count++].settings = &settings[i];
        }
        groups[group_count - 1].count++;
        groups[group_count - 1].weight += settings[i].weight;
    }
    free(sorted);
    return (DialGroups){{settings, count, total}, groups, group_count};
}
