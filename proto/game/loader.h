// The reading of one game file. Each subject has a file and a function here, and they run in this
// order, so each may rely on those before it. All of them report a fault and carry on, so that one
// run lists every error; the Game is kept only if there were none.
#pragma once

#include "proto/game/file.h"
#include "proto/json/node.h"

typedef struct Loader {
    Game *game;
    Arena *arena;     // the game's
    const char *path; // NULL where the text came from no file
    Faults errors, warnings;
    Buffer *notes;
    json_t *symbol_ids;        // by name
    json_t *folded_symbol_ids; // by name, without its letter case
    struct CaseFolder *folder;
} Loader;

// Says what is wrong with a field. It is plainly false: `return LOAD_FAIL(...)`.
#define LOAD_FAIL(node, ...) NODE_FAIL(node, PROBLEM_INVALID_FIELD, __VA_ARGS__)
#define LOAD_ERROR(node, ...) node_report(node, PROBLEM_INVALID_FIELD, __VA_ARGS__)
// Says what is suspect about a field, without refusing the game.
#define LOAD_WARN(loader, node, ...)                                                               \
    LOAD_ERROR(                                                                                    \
        (&(Node){(node)->value, &(loader)->warnings, (node)->parent, (node)->key, (node)->index}), \
        "warning: " __VA_ARGS__)

// These two are false if the rest of the file cannot be understood without them.
bool load_grid(Loader *loader, const Node *grid);
bool load_symbols(Loader *loader, const Node *symbols);

void load_buffers(Loader *loader, const Node *grid);
void load_pays(Loader *loader, const Node *pays);
void load_active_lines(Loader *loader, const Node *list);
void load_reel_sets(Loader *loader, const Node *reel_sets);
void load_phases(Loader *loader, const Node *phases);
void load_modes(Loader *loader, const Node *root);
void check_active_lines(Loader *loader, const Node *list);
// Only for a game that is valid and prepared.
void warn_if_unreachable(Loader *loader, const Node *phases);
void warn_if_endless(Loader *loader, const Node *phases);

// The parts of a reel set and of a phase.
void load_strips(Loader *loader, const Node *reel_set, ReelSet *set);
void load_cascade(Loader *loader, const Node *cascade, Phase *phase);
void load_nudge(Loader *loader, const Node *nudge, Phase *phase);
