// One rule a test, on set boards.
#include <string.h>

#include "tests/support/letters.h"
#include "tests/support/test.h"

static LetterEvents events;

// A letter for each event: Remove, Fall, Spawn, Burn, new Text, Ignite, Level, Over.
static const char *story(void) {
    static char text[LETTERS_MAX_EVENTS + 1];
    for (unsigned i = 0; i < events.count; i++) {
        text[i] = "RFSBTILO"[events.list[i].kind];
    }
    text[events.count] = '\0';
    return text;
}

static uint64_t play(LetterGame *game, const Path *path) {
    Verdict verdict = letters_play(game, path, &events);
    ck_assert_int_eq(verdict.refusal, REFUSAL_NONE);
    return verdict.points;
}

static void scramble(LetterGame *game) {
    ck_assert_int_eq(letters_scramble(game, &events).refusal, REFUSAL_NONE);
}

static unsigned count_kind(const LetterGame *game, TileKind kind) {
    unsigned count = 0;
    for (unsigned position = 0; position < shape_size(&game->board.options->shape); position++) {
        count += game->board.tiles[position].kind == kind;
    }
    return count;
}

TEST(each_bad_path_has_its_own_refusal) {
    LetterOptions options = letters_test_board("cat/dog");
    const LetterGame *game = letters_test_game(&options);
    ck_assert_int_eq(letters_check(game, PATH(0, 2, 4)).refusal, REFUSAL_NONE);
    ck_assert_int_eq(letters_check(game, PATH(0, 2, 6)).refusal, REFUSAL_OFF_BOARD);
    ck_assert_int_eq(letters_check(game, PATH(-1)).refusal, REFUSAL_OFF_BOARD);
    ck_assert_int_eq(letters_check(game, PATH(1, 2, 1)).refusal, REFUSAL_TILE_REUSED);
    ck_assert_int_eq(letters_check(game, PATH(2, 0, 4)).refusal, REFUSAL_NOT_TOUCHING);
    ck_assert_int_eq(letters_check(game, PATH(2, 4)).refusal, REFUSAL_TOO_SHORT);
    ck_assert_int_eq(letters_check(game, &(Path){0}).refusal, REFUSAL_TOO_SHORT);
    ck_assert_int_eq(letters_check(game, PATH(4, 2, 0)).refusal, REFUSAL_NOT_A_WORD);
}

TEST(a_qu_tile_is_two_letters_with_the_value_of_q) {
    LetterOptions options = letters_test_board("qit");
    options.min_length = 4;
    Verdict verdict = letters_check(letters_test_game(&options), PATH(0, 1, 2));
    ck_assert_str_eq(verdict.spelling, "quit");
    ck_assert_uint_eq(verdict.points, 14);
    options.qu = false;
    verdict = letters_check(letters_test_game(&options), PATH(0, 1, 2));
    ck_assert_str_eq(verdict.spelling, "qit");
}

TEST(tiles_are_found_by_place_and_by_id) {
    LetterOptions options = letters_test_board("xyz/cat");
    LetterGame *game = letters_test_game(&options);
    uint32_t y = board_at(&game->board, 1, 0)->id;
    uint32_t a = board_at(&game->board, 1, 1)->id;
    play(game, PATH(1, 3, 5));
    ck_assert_int_eq(board_position_of(&game->board, y), 3);
    ck_assert_int_eq(board_position_of(&game->board, a), -1);
    ck_assert(board_at(&game->board, 3, 0) == NULL && board_at(&game->board, 0, 2) == NULL);
    ck_assert(board_at(&game->board, -1, 0) == NULL && board_at(&game->board, 1, -1) == NULL);
}

TEST(long_words_bring_gold_and_longer_ones_a_gem) {
    static const unsigned golds[] = {0, 1, 1, 0};
    for (unsigned extra = 0; extra < COUNT_OF(golds); extra++) {
        LetterOptions options = letters_test_board("painters/xxxxxxxx");
        options.length_for_bonus = 9 - extra;
        options.fire.chance = LETTERS_ONE;
        LetterGame *game = letters_test_game(&options);
        play(game, PATH(0, 2, 4, 6, 8, 10, 12, 14));
        ck_assert_uint_eq(count_kind(game, TILE_GOLD), golds[extra]);
        ck_assert_uint_eq(count_kind(game, TILE_GEM), extra == 3);
        ck_assert_uint_eq(count_kind(game, TILE_FIRE), 1);
    }
}

TEST(bonus_tiles_multiply_and_a_used_fire_goes_out) {
    LetterOptions options = letters_test_board("cat/xxx");
    options.fire.chance = 0;
    options.kinds[0] = TILE_GOLD;
    options.kinds[2] = TILE_GEM;
    options.kinds[4] = TILE_FIRE;
    LetterGame *game = letters_test_game(&options);
    ck_assert_uint_eq(play(game, PATH(0, 2, 4)), 24);
    ck_assert_str_eq(story(), "RSSS");
    ck_assert_uint_eq(game->board.fires, 0);
}

TEST(a_fire_burns_to_the_bottom_and_ends_the_game) {
    LetterOptions options = letters_test_board("catx/dogx/xxxx");
    options.fire.most = 0;
    options.kinds[9] = TILE_FIRE;
    options.level_count = 3;
    memcpy(options.levels, (uint64_t[]){5, 9, 10}, 3 * sizeof(uint64_t));
    LetterGame *game = letters_test_game(&options);
    play(game, PATH(0, 3, 6));
    ck_assert_str_eq(story(), "RSSSBRFS");
    play(game, PATH(1, 4, 7));
    ck_assert_str_eq(story(), "RFFFSSSBRFFSLLO");
    ck_assert_uint_eq(game->level, 3);
    ck_assert_int_eq(letters_scramble(game, NULL).refusal, REFUSAL_GAME_OVER);
    ck_assert_int_eq(letters_check(game, PATH(0)).refusal, REFUSAL_GAME_OVER);
    ck_assert_uint_eq(letters_hint(game, HINT_DEFAULT_BUDGET).path.length, 0);
    ck_assert(letters_undo(game) && !game->over);
}

TEST(a_fire_that_falls_to_the_bottom_ends_the_game) {
    LetterOptions options = letters_test_board("xxx/cat");
    options.kinds[0] = TILE_FIRE;
    play(letters_test_game(&options), PATH(1, 3, 5));
    ck_assert_str_eq(story(), "RFFFSSSO");
}

TEST(a_new_fire_lands_on_top_and_waits_a_turn) {
    for (unsigned number = 0; number < 20; number++) {
        LetterOptions options = letters_test_board("c/a/t");
        options.seed = test_seed(number);
        options.fire.chance = LETTERS_ONE;
        LetterGame *game = letters_test_game(&options);
        play(game, PATH(0, 1, 2));
        ck_assert_str_eq(story(), "RSSS");
        ck_assert_int_eq(game->board.tiles[0].kind, TILE_FIRE);
        ck_assert_uint_eq(letters_fire_chance(game), 0);
    }
}

TEST(the_fire_chance_follows_levels_and_weak_words) {
    LetterOptions options = letters_test_board("cat/dog/jab/xxx");
    options.fire =
        (FireOptions){.chance = 1, .per_level = 10, .per_weak = 100, .weak_below = 10, .most = 3};
    options.levels[0] = 9;
    LetterGame *game = letters_test_game(&options);
    ck_assert_uint_eq(letters_fire_chance(game), 1);
    play(game, PATH(0, 4, 8));
    ck_assert_uint_eq(letters_fire_chance(game), 101);
    play(game, PATH(1, 5, 9));
    ck_assert_uint_eq(letters_fire_chance(game), 211);
    ck_assert_uint_eq(play(game, PATH(2, 6, 10)), 10);
    ck_assert_uint_eq(letters_fire_chance(game), 11);
}

TEST(fires_come_as_often_as_the_view_says) {
    enum { GAMES = 10000, EXPECTED = 600, FOUR_DEVIATIONS = 95 };
    LetterOptions options = letters_test_board("cat/xxx");
    int fires = 0;
    for (unsigned number = 0; number < GAMES; number++) {
        options.seed = test_seed(number);
        LetterGame *game = letters_test_game(&options);
        REQUIRE(letters_play(game, PATH(0, 2, 4), NULL).refusal == REFUSAL_NONE);
        fires += (int)game->board.fires;
    }
    ck_assert_double_eq_tol(fires, EXPECTED, FOUR_DEVIATIONS);
}

TEST(a_scramble_spares_special_tiles_and_costs_fires_up_to_the_most) {
    LetterOptions options = letters_test_board("abc/def/ghi/jkl");
    options.kinds[0] = TILE_GEM;
    options.scramble_fire = 2;
    LetterGame *game = letters_test_game(&options);
    scramble(game);
    ck_assert_str_eq(story(), "TTTTTTTTTTTII");
    ck_assert(game->board.tiles[0].kind == TILE_GEM && game->board.tiles[0].letter == 0);
    scramble(game);
    ck_assert_str_eq(story(), "TTTTTTTTTBBRFFSSI");
    ck_assert_uint_eq(game->board.fires, 3);
    ck_assert_uint_eq(game->turns, 2);
}

TEST(a_game_stops_at_its_limit_of_moves) {
    LetterOptions options = letters_test_options(1);
    options.fire.most = 0;
    LetterGame *game = letters_test_game(&options);
    while (letters_scramble(game, NULL).refusal == REFUSAL_NONE) {
        REQUIRE(game->turns <= LETTERS_MAX_MOVES);
    }
    ck_assert_uint_eq(game->turns, LETTERS_MAX_MOVES);
    ck_assert_int_eq(letters_check(game, PATH(0)).refusal, REFUSAL_GAME_FULL);
    ck_assert_uint_eq(letters_hint(game, HINT_DEFAULT_BUDGET).path.length, 0);
}

TEST(a_game_stops_at_its_limit_of_traced_tiles) {
    LetterOptions options = letters_test_board("cats/xxxx");
    LetterGame *game = letters_test_game(&options);
    game->traced_count = LETTERS_MAX_TRACED - 3;
    ck_assert_int_eq(letters_check(game, PATH(0, 2, 4, 6)).refusal, REFUSAL_GAME_FULL);
    ck_assert_uint_eq(letters_hint(game, HINT_DEFAULT_BUDGET).path.length, 3);
    play(game, PATH(0, 2, 4));
    ck_assert_int_eq(letters_scramble(game, NULL).refusal, REFUSAL_GAME_FULL);
}
