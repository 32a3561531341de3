// Every optional mechanic, in the order that they run within a stage. A row names NAME_mechanic
// here, NAME_format in proto/mechanics, and the state that it keeps in a Round.
#pragma once

#include "maths/mechanics/expand.h"
#include "maths/mechanics/feature_symbol.h"
#include "maths/mechanics/heights.h"
#include "maths/mechanics/hold_and_win.h"
#include "maths/mechanics/mystery.h"
#include "maths/mechanics/pick.h"
#include "maths/mechanics/sticky.h"
#include "maths/mechanics/values.h"
#include "maths/mechanics/wheel.h"

#define MECHANICS(ROW)                                                                             \
    ROW(HEIGHTS, heights, HeightsState)                                                            \
    ROW(STICKY, sticky, StickyState)                                                               \
    ROW(MYSTERY, mystery, MysteryState)                                                            \
    ROW(EXPAND, expand, ExpandState)                                                               \
    ROW(FEATURE_SYMBOL, feature_symbol, FeatureSymbolState)                                        \
    ROW(VALUES, values, ValuesState)                                                               \
    ROW(HOLD_AND_WIN, hold_and_win, HoldAndWinState)                                               \
    ROW(WHEEL, wheel, WheelState)                                                                  \
    ROW(PICK, pick, PickState)

#define MECHANIC_ENUMERATOR(ID, name, State) MECHANIC_##ID,
typedef enum MechanicId { MECHANICS(MECHANIC_ENUMERATOR) MECHANIC_COUNT } MechanicId;

// Nothing clears these. Each mechanic sets up its own, in its first stage.
#define MECHANIC_STATE(ID, name, State) State name;
typedef struct MechanicStates {
    MECHANICS(MECHANIC_STATE)
} MechanicStates;
