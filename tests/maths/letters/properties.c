// What holds in every game, checked over seeded games with varied options, played from hints.
#include "proto/letters/reply.h"
#include "tests/support/letters.h"
#include "tests/support/test.h"

enum { GAMES = 200, MOVES = 30 };

static LetterOptions varied_options(unsigned number) {
    static const Adjacency adjacencies[] = {ADJACENCY_HEX, ADJACENCY_SIDES, ADJACENCY_CORNERS};
    LetterOptions options = letters_test_options(number);
    Isaac stream = test_stream(GAMES + number);
    if (number % 4 != 0) {
        options.shape.cols = 1 + isaac_below(&stream, LETTERS_MAX_SIDE);
        options.shape.rows = 1 + isaac_below(&stream, LETTERS_MAX_SIDE);
        options.shape.adjacency = adjacencies[number % 3];
        options.qu = isaac_below(&stream, 2);
        options.min_length = 1 + isaac_below(&stream, 4);
        options.length_for_bonus = 1 + isaac_below(&stream, 6);
        options.scramble_fire = isaac_below(&stream, 4);
        options.fire.chance = isaac_below(&stream, LETTERS_ONE);
        options.fire.most = isaac_below(&stream, 9);
    }
    return options;
}

// A small budget finds weak words, and none at all makes the move a scramble.
static void varied_move(LetterGame *game, Isaac *stream, LetterEvents *events) {
    static const unsigned budgets[] = {0, 30, 300, 300, 3000};
    letters_test_move(game, budgets[isaac_below(stream, COUNT_OF(budgets))], events);
}

// A client that knows only the events.
typedef struct Mirror {
    LetterBoard board;
    unsigned level;
    bool over;
} Mirror;

static Tile *mirror_tile(Mirror *mirror, uint32_t id) {
    int position = board_position_of(&mirror->board, id);
    REQUIRE(id != 0 && position >= 0);
    return &mirror->board.tiles[position];
}

static void mirror_place(Mirror *mirror, const LetterEvent *event) {
    unsigned top = event->place.col * mirror->board.options->shape.rows;
    Tile *landing = &mirror->board.tiles[top + event->place.row];
    REQUIRE(landing->id == 0);
    if (event->kind == LETTERS_SPAWN) {
        REQUIRE(event->tile.id > mirror->board.last_id);
        mirror->board.last_id = event->tile.id;
        *landing = event->tile;
        return;
    }
    Tile *tile = mirror_tile(mirror, event->tile.id);
    REQUIRE(tile == &mirror->board.tiles[top + event->place.from_row] && tile < landing);
    *landing = *tile;
    tile->id = 0;
}

static void mirror_change(Mirror *mirror, const LetterEvent *event) {
    Tile *tile = mirror_tile(mirror, event->tile.id);
    if (event->kind == LETTERS_BURN) {
        REQUIRE(tile->kind == TILE_FIRE && mirror_tile(mirror, event->burned_id) == tile + 1);
    } else if (event->kind == LETTERS_IGNITE) {
        REQUIRE((tile - mirror->board.tiles) % mirror->board.options->shape.rows == 0);
        tile->kind = TILE_FIRE;
    } else {
        REQUIRE(tile->kind == TILE_NORMAL && tile->letter != event->tile.letter);
        tile->letter = event->tile.letter;
        tile->with_u = event->tile.with_u;
    }
}

static void mirror_apply(Mirror *mirror, const LetterEvents *events, const LetterEvent *event) {
    REQUIRE(!mirror->over);
    if (event->kind == LETTERS_REMOVE) {
        for (unsigned i = 0; i < event->removed.count; i++) {
            mirror_tile(mirror, events->removed_ids[event->removed.first + i])->id = 0;
        }
    } else if (event->kind == LETTERS_FALL || event->kind == LETTERS_SPAWN) {
        mirror_place(mirror, event);
    } else if (event->kind == LETTERS_LEVEL) {
        mirror->level++;
        REQUIRE(event->level == mirror->level);
    } else if (event->kind == LETTERS_OVER) {
        mirror->over = true;
    } else {
        mirror_change(mirror, event);
    }
}

static void mirror_compare(const Mirror *mirror, const LetterGame *game) {
    const LetterOptions *options = game->board.options;
    unsigned fires = 0;
    bool on_bottom = false;
    for (unsigned position = 0; position < shape_size(&options->shape); position++) {
        Tile seen = mirror->board.tiles[position];
        Tile real = game->board.tiles[position];
        REQUIRE(seen.id != 0 && seen.id == real.id && seen.kind == real.kind);
        REQUIRE(seen.letter == real.letter && seen.with_u == real.with_u);
        fires += seen.kind == TILE_FIRE;
        on_bottom |= seen.kind == TILE_FIRE && (position + 1) % options->shape.rows == 0;
    }
    REQUIRE(fires == game->board.fires && fires <= options->fire.most);
    REQUIRE(mirror->level == game->level && mirror->over == game->over && game->over == on_bottom);
}

TEST(events_alone_give_the_new_board_and_ids_are_never_reused) {
    static LetterEvents events;
    unsigned kinds_seen = 0;
    for (unsigned number = 0; number < GAMES; number++) {
        LetterOptions options = varied_options(number);
        LetterGame *game = letters_test_game(&options);
        Mirror mirror = {.board = game->board, .level = 1};
        Isaac stream = test_stream(number);
        while (!game->over && game->turns < MOVES) {
            varied_move(game, &stream, &events);
            for (unsigned i = 0; i < events.count; i++) {
                mirror_apply(&mirror, &events, &events.list[i]);
                kinds_seen |= 1U << events.list[i].kind;
            }
            mirror_compare(&mirror, game);
        }
    }
    ck_assert_uint_eq(kinds_seen, 0xff);
}

static Buffer view_of(const LetterGame *game) {
    Buffer view = {0};
    letters_write_view(&view, NULL, game);
    return view;
}

TEST(undo_gives_back_each_earlier_view) {
    for (unsigned number = 0; number < GAMES / 2; number++) {
        LetterOptions options = varied_options(number);
        LetterGame *game = letters_test_game(&options);
        Isaac stream = test_stream(number);
        Buffer views[MOVES];
        unsigned count = 0;
        for (; !game->over && count < MOVES; count++) {
            views[count] = view_of(game);
            varied_move(game, &stream, NULL);
        }
        while (count-- > 0) {
            REQUIRE(letters_undo(game));
            Buffer view = view_of(game);
            REQUIRE(strcmp(buffer_text(&view), buffer_text(&views[count])) == 0);
            buffer_free(&view);
            buffer_free(&views[count]);
        }
        REQUIRE(!letters_undo(game));
    }
}

TEST(a_refusal_changes_not_one_byte) {
    static unsigned char before[sizeof(LetterGame)];
    unsigned refusals_seen = 0;
    for (unsigned number = 0; number < GAMES; number++) {
        LetterOptions options = varied_options(number);
        LetterGame *game = letters_test_game(&options);
        Isaac stream = test_stream(number);
        for (unsigned attempt = 0; attempt < MOVES; attempt++) {
            Path path = {.length = isaac_below(&stream, 5)};
            for (unsigned i = 0; i < path.length; i++) {
                path.positions[i] = (int)isaac_below(&stream, 5) - 1;
            }
            memcpy(before, game, sizeof before);
            Refusal refusal = letters_play(game, &path, NULL).refusal;
            REQUIRE(refusal == REFUSAL_NONE ||
                    memcmp(before, (const unsigned char *)game, sizeof before) == 0);
            refusals_seen |= 1U << refusal;
            if (!game->over) {
                varied_move(game, &stream, NULL);
            }
        }
    }
    ck_assert_uint_eq(refusals_seen, (1U << REFUSAL_GAME_FULL) - 1);
}

// Checks every chain of tiles, without asking whether it can still become a word.
static void try_every_path(const LetterGame *game, Path *path, Hint *best) {
    const BoardShape *shape = &game->board.options->shape;
    Verdict verdict = letters_check(game, path);
    if (verdict.refusal == REFUSAL_NONE &&
        (best->path.length == 0 || verdict.points > best->points)) {
        *best = (Hint){.path = *path, .points = verdict.points};
    }
    for (int position = 0; position < (int)shape_size(shape); position++) {
        if (path_can_extend(shape, path, position)) {
            path->positions[path->length++] = position;
            try_every_path(game, path, best);
            path->length--;
        }
    }
}

TEST(an_unbounded_hint_equals_trying_every_path) {
    static const BoardShape shapes[] = {
        {3, 3, ADJACENCY_HEX}, {4, 3, ADJACENCY_SIDES}, {2, 4, ADJACENCY_CORNERS}};
    unsigned found = 0;
    for (unsigned number = 0; number < GAMES / 2; number++) {
        LetterOptions options = varied_options(number);
        options.shape = shapes[number % COUNT_OF(shapes)];
        for (LetterGame *game = letters_test_game(&options); !game->over && game->turns < 3;) {
            Hint plain = {0};
            try_every_path(game, &(Path){0}, &plain);
            Hint hint = letters_hint(game, LETTERS_MAX_BUDGET);
            REQUIRE(hint.complete && hint.points == plain.points);
            REQUIRE(hint.path.length == plain.path.length);
            REQUIRE(memcmp(hint.path.positions, plain.path.positions,
                           plain.path.length * sizeof(int)) == 0);
            found += hint.path.length > 0;
            letters_test_move(game, LETTERS_MAX_BUDGET, NULL);
        }
    }
    ck_assert_uint_gt(found, GAMES / 2);
}

TEST(a_larger_budget_never_finds_less) {
    LetterOptions options = letters_test_options(1);
    const LetterGame *game = letters_test_game(&options);
    Hint hint = letters_hint(game, 0);
    ck_assert(hint.path.length == 0 && !hint.complete);
    for (unsigned budget = 1; !hint.complete; budget *= 2) {
        Hint next = letters_hint(game, budget);
        REQUIRE(next.points >= hint.points && next.path.length <= budget);
        hint = next;
    }
    ck_assert_uint_eq(hint.points, letters_hint(game, HINT_DEFAULT_BUDGET).points);
}

TEST(default_boards_have_words_when_fresh_and_through_a_long_game) {
    LetterOptions options = letters_test_options(0);
    for (unsigned number = 0; number < 1000; number++) {
        options.seed = test_seed(number);
        REQUIRE(letters_hint(letters_test_game(&options), HINT_DEFAULT_BUDGET).path.length > 0);
    }
    options.fire.most = 0;
    for (LetterGame *game = letters_test_game(&options); game->turns < 1000;) {
        letters_test_move(game, HINT_DEFAULT_BUDGET, NULL);
        REQUIRE(game->moves[game->turns - 1].tile_count > 0);
    }
}
