#include "proto/token/inputs.h"

enum { KIND_SHIFT = 6, DIRECTION_SHIFT = 4, DIRECTION_MASK = 3, COL_MASK = 15 };

_Static_assert(MAX_COLS <= COL_MASK + 1, "a stored choice has four bits for its reel");

void choices_pack(uint8_t *packed, const Choice *choices, size_t count) {
    for (const Choice *choice = choices; count-- > 0; choice++) {
        *packed++ = (uint8_t)(choice->kind << KIND_SHIFT | choice->direction << DIRECTION_SHIFT |
                              choice->col);
        *packed++ = choice->kind == CHOICE_PICK ? choice->box : choice->distance;
    }
}

const Choice *choices_unpack(const uint8_t *packed, size_t count, Arena *arena) {
    Choice *choices = count > 0 ? arena_zeroed(arena, count, sizeof *choices) : NULL;
    for (size_t i = 0; i < count; i++, packed += PACKED_CHOICE_BYTES) {
        uint8_t kind = packed[0] >> KIND_SHIFT;
        choices[i] = (Choice){.kind = kind,
                              .direction = packed[0] >> DIRECTION_SHIFT & DIRECTION_MASK,
                              .col = packed[0] & COL_MASK,
                              .distance = kind == CHOICE_PICK ? 0 : packed[1],
                              .box = kind == CHOICE_PICK ? packed[1] : 0};
    }
    return choices;
}

size_t inputs_shared_choices(const RoundInputs *left, const RoundInputs *right) {
    size_t shared = 0;
    while (shared < left->choice_count && shared < right->choice_count &&
           choice_equals(left->choices[shared], right->choices[shared])) {
        shared++;
    }
    return shared;
}
