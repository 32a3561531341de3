// Every optional mechanic, in the order that they run within a stage.
#pragma once

#define MECHANICS(ROW)

#define MECHANIC_ENUMERATOR(ID, name, State) MECHANIC_##ID,
typedef enum MechanicId { MECHANICS(MECHANIC_ENUMERATOR) MECHANIC_COUNT } MechanicId;
