// The running total that wins are paid into, up to a cap.
#pragma once

#include "maths/amount.h"
#include "maths/pays/win.h"

typedef struct Scoring {
    uint64_t credits, cap;
    uint64_t multiplier; // on every win paid from now on
    unsigned lines;      // how many are active, or 0 for all
    bool capped;
    bool wants_positions;
    Cells winning; // the positions of the wins paid since it was last emptied, if they are wanted
    WinList *list; // or NULL
    void (*on_win)(void *context, const Win *win); // or NULL
    void *context;
} Scoring;

// Multiplies the win's credits, which are not 0, and pays what fits under the cap.
HOT_INLINE void scoring_pay(Scoring *scoring, Win *win) {
    if (UNLIKELY(scoring->capped)) {
        return;
    }
    win->credits = amount_times(win->credits, scoring->multiplier);
    win->paid_credits = amount_least(win->credits, scoring->cap - scoring->credits);
    scoring->credits += win->paid_credits;
    scoring->capped = scoring->credits == scoring->cap;
    if (scoring->wants_positions) {
        cells_add_all(&scoring->winning, &win->positions);
    }
    if (scoring->list != NULL) {
        scoring->list->wins[scoring->list->count++] = *win;
    }
    if (scoring->on_win != NULL) {
        scoring->on_win(scoring->context, win);
    }
}
