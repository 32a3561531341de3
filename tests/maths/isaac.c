#include "maths/random/isaac.h"
#include "tests/support/test.h"

// Bob Jenkins's randvect.txt lists the second and third blocks from a seed of zeros.
TEST(a_zero_seed_gives_the_published_blocks) {
    static const uint32_t published[] = {0xf650e4c8, 0xe448e96d, 0x98db2fb4, 0xf5fad54f,
                                         0x433f1afb, 0xedec154a, 0xd8370487, 0x46ca4f9a};
    Isaac stream = test_stream(0);
    isaac_refill(&stream);
    for (size_t i = 0; i < COUNT_OF(published); i++) {
        ck_assert_uint_eq(stream.results[i], published[i]);
    }
}
