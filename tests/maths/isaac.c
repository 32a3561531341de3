// The stream against published known answers, and the bounded draw against exact counting.
#include "maths/random/isaac.h"

#include <stdbool.h>
#include <string.h>

#include "tests/support/test.h"

static void expect_words(Isaac *stream, const uint32_t *expected, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ck_assert_uint_eq(isaac_word(stream), expected[i]);
    }
}

static void skip_words(Isaac *stream, size_t count) {
    for (size_t i = 0; i < count; i++) {
        isaac_word(stream);
    }
}

// Bob Jenkins's randvect.txt lists the second and third blocks from a seed of zeros, each from its
// first word. These are the first and last lines of each.
TEST(a_zero_seed_gives_the_published_blocks) {
    static const uint32_t published[2][2][8] = {{{0xf650e4c8, 0xe448e96d, 0x98db2fb4, 0xf5fad54f,
                                                  0x433f1afb, 0xedec154a, 0xd8370487, 0x46ca4f9a},
                                                 {0xb8f6fd4a, 0x6a158d10, 0x01913fd3, 0xaf7d1fb8,
                                                  0x0b5e435f, 0x90c10757, 0x6554abda, 0x7a68710f}},
                                                {{0x82ac484f, 0xd7e1c7be, 0x95c85eaa, 0x94a302f4,
                                                  0x4d3cfbda, 0x786b2908, 0x1010b275, 0x82d53d12},
                                                 {0x9d8d1908, 0x86ba527f, 0xf943f672, 0xef73fbf0,
                                                  0x46d95ca5, 0xc54cd95b, 0x9d855e89, 0x4bb5af29}}};
    Isaac stream = test_stream(0);
    for (size_t block = 0; block < 2; block++) {
        isaac_refill(&stream);
        ck_assert_mem_eq(stream.results, published[block][0], sizeof published[0][0]);
        ck_assert_mem_eq(stream.results + ISAAC_WORDS - 8, published[block][1],
                         sizeof published[0][0]);
    }
}

// His randseed.txt lists words in the order of use, so it also fixes where a round starts.
TEST(jenkinss_text_seed_gives_the_published_words_in_order) {
    static const char text[] = "This is <i>not</i> the right mytext.";
    static const uint32_t first_line[] = {0xc9d3bc51, 0x5bc24339, 0x23e22e3a, 0x5659b89a,
                                          0x21c6dcfd, 0x168e10a4, 0x1df755f6, 0x99d3a910};
    static const uint32_t line_16[] = {0xe552480e, 0xb4317128, 0xa6a831c7, 0xef98ba77,
                                       0x082e2387, 0xa60f8187, 0x1bdda376, 0xd11b59d2};
    uint32_t words[ISAAC_WORDS] = {0};
    for (size_t i = 0; i < strlen(text); i++) {
        words[i / 4] |= (uint32_t)text[i] << (8 * (i % 4));
    }
    Isaac stream;
    isaac_seed_words(&stream, words);
    expect_words(&stream, first_line, COUNT_OF(first_line));
    skip_words(&stream, 14 * COUNT_OF(first_line));
    expect_words(&stream, line_16, COUNT_OF(line_16));
}

// Rust's rand_isaac takes 32 bytes as we do, and publishes these answers.
TEST(a_seed_of_32_bytes_gives_the_words_that_rand_isaac_does) {
    static const uint32_t first[] = {2558573138, 873787463, 263499565,  2103644246, 3595684709,
                                     4203127393, 264982119, 2765226902, 2737944514, 3900253796};
    static const uint32_t later[] = {3676831399, 3183332890, 2834741178, 3854698763, 2717568474,
                                     1576568959, 3507990155, 179069555,  141456972,  2478885421};
    Isaac stream;
    isaac_seed(&stream, &(Seed){{1, 0, 0, 0, 23, 0, 0, 0, 200, 1, 0, 0, 210, 30, 0, 0, 57, 48}});
    expect_words(&stream, first, COUNT_OF(first));
    isaac_seed(&stream, &(Seed){{57, 48, 0, 0, 50, 9, 1, 0, 49, 212, 0, 0, 148, 38}});
    skip_words(&stream, 10000);
    expect_words(&stream, later, COUNT_OF(later));
}

TEST(every_bit_of_the_seed_changes_the_first_word) {
    Isaac zero = test_stream(0);
    uint32_t first = isaac_word(&zero);
    for (unsigned bit = 0; bit < 8 * SEED_BYTES; bit++) {
        Seed seed = {{0}};
        seed.bytes[bit / 8] = (uint8_t)(1U << (bit % 8));
        Isaac stream;
        isaac_seed(&stream, &seed);
        REQUIRE(isaac_word(&stream) != first);
    }
}

// Whether a draw takes `word`, and if so its answer. The word after it is never refused.
static bool draw_from(Isaac *stream, uint32_t word, uint32_t bound, uint32_t *answer) {
    stream->results[1] = word;
    stream->results[0] = UINT32_MAX;
    stream->unused = 2;
    *answer = isaac_below(stream, bound);
    return stream->unused == 1;
}

// Tries every word that could give `answer`, and some on either side.
static uint64_t words_that_give(Isaac *stream, uint32_t answer, uint32_t bound) {
    uint64_t first = ((uint64_t)answer << 32) / bound;
    uint64_t last = (((uint64_t)answer + 1) << 32) / bound + 1;
    uint64_t count = 0;
    for (uint64_t word = first - (first > 0); word <= last && word <= UINT32_MAX; word++) {
        uint32_t drawn = 0;
        count += draw_from(stream, (uint32_t)word, bound, &drawn) && drawn == answer;
    }
    return count;
}

// A bias of one word in 2^32 would pass any test of frequencies, so this counts the words.
TEST(every_answer_comes_from_the_same_number_of_words) {
    static const uint32_t bounds[] = {65535,      65536,      1000003,    0x55555556,
                                      0x80000000, 0x80000001, 0xc0000000, UINT32_MAX};
    Isaac stream = test_stream(1);
    for (size_t i = 0; i < COUNT_OF(bounds); i++) {
        uint32_t bound = bounds[i];
        for (uint32_t offset = 0; offset < 8; offset++) {
            const uint32_t answers[] = {offset, bound / 2 + offset, bound - 1 - offset};
            for (size_t k = 0; k < COUNT_OF(answers); k++) {
                REQUIRE(words_that_give(&stream, answers[k], bound) == (UINT64_C(1) << 32) / bound);
            }
        }
    }
}

static uint32_t plain_below(Isaac *stream, uint32_t bound) {
    for (;;) {
        uint64_t product = (uint64_t)isaac_word(stream) * bound;
        if (product % (UINT64_C(1) << 32) >= (UINT64_C(1) << 32) % bound) {
            return (uint32_t)(product >> 32);
        }
    }
}

TEST(the_draw_takes_the_same_words_as_its_plain_twin) {
    Isaac bounds = test_stream(2);
    Isaac fast = test_stream(3);
    Isaac plain = fast;
    for (unsigned i = 0; i < 200000; i++) {
        uint32_t bound = isaac_word(&bounds) >> (i % 32);
        bound += bound == 0;
        REQUIRE(isaac_below(&fast, bound) == plain_below(&plain, bound));
        REQUIRE(fast.unused == plain.unused);
    }
}

TEST(a_draw_below_one_still_uses_a_word) {
    Isaac stream = test_stream(4);
    ck_assert_uint_eq(isaac_below(&stream, 1), 0);
    ck_assert_uint_eq(stream.unused, ISAAC_WORDS - 1);
}
