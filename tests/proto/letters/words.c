// Word list files, as people save them.
#include "proto/letters/words.h"

#include "tests/support/test.h"

static bool parse(const char *bytes, size_t length, WordList *list) {
    Buffer text = {0};
    buffer_add(&text, bytes, length);
    bool ok = words_parse(&text, list);
    buffer_free(&text);
    return ok;
}

static WordList list_of(const char *text) {
    WordList list = {0};
    ck_assert(parse(text, strlen(text), &list));
    return list;
}

TEST(every_way_to_save_a_list_reads_alike) {
    static const char *const texts[] = {
        "cat\ncats\ndog",
        "cat\r\ncats\r\ndog\r\n",
        "cat\rcats\rdog\r",
        "\ufeffcat\ncats\ndog\n",
        "cat\n\ufeffcats\n\n\n  dog \t\n",
        "dog\ncats\ncat\ndog\n",
        "cat\nRex\ncat's\ncaf\u00e9\nhot dog\n# pets\ncats\ndog\n",
        "cat\ncats\ndog\nabcdefghijklmnopqrstuvwxyzabcdefg\n",
    };
    WordList clean = list_of("cat\ncats\ndog\n");
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        WordList list = list_of(texts[i]);
        ck_assert_mem_eq(list.hash, clean.hash, sizeof list.hash);
        ck_assert_mem_eq(list.lexicon.shares, clean.lexicon.shares, sizeof list.lexicon.shares);
        lexicon_free(&list.lexicon);
    }
    lexicon_free(&clean.lexicon);
}

TEST(a_list_holds_its_words_and_not_their_beginnings) {
    WordList list = list_of("cats\na\ncat\nzoo\n");
    const Lexicon *lexicon = &list.lexicon;
    ck_assert(lexicon_has(lexicon, "a") && lexicon_has(lexicon, "cat"));
    ck_assert(lexicon_has(lexicon, "cats") && lexicon_has(lexicon, "zoo"));
    ck_assert(!lexicon_has(lexicon, "") && !lexicon_has(lexicon, "ca"));
    ck_assert(!lexicon_has(lexicon, "catss") && !lexicon_has(lexicon, "dog"));
    ck_assert_uint_eq(lexicon->shares[0], 3 * LEXICON_SHARE_UNIT / 11);
    ck_assert_uint_eq(lexicon->shares[1], 1);
    lexicon_free(&list.lexicon);
}

TEST(text_with_no_words_is_refused) {
    WordList list = {0};
    ck_assert(!parse("", 0, &list));
    ck_assert(!parse("CAT\nDOG\n", 8, &list));
    ck_assert(!parse("c\0a\0t\0\n\0", 8, &list));
}
