// Mutations that keep JSON valid, so that most runs get past the parser. One in eight is still
// left to libFuzzer's own, which break it.
#include <stdlib.h>

#include "tests/fuzz/support/fuzz.h"

enum { MOST_PLACES = 8192, WORD_BYTES = 300, GROWTH_BYTES = 12000 };

// A value in a tree: a member of an object, or with no key an item of an array.
typedef struct Place {
    json_t *parent, *value;
    const char *key;
    size_t index;
} Place;

typedef struct Places {
    size_t count;
    Place list[MOST_PLACES];
} Places;

static unsigned dice;
static Places own, other;

static size_t below(size_t limit) {
    return (size_t)rand_r(&dice) % limit;
}

static void add_places(Places *places, json_t *parent);

static void add_place(Places *places, Place place) {
    if (places->count < MOST_PLACES) {
        places->list[places->count++] = place;
        add_places(places, place.value);
    }
}

// A long list offers only a few of its items, or strips would draw nearly every mutation.
static void add_places(Places *places, json_t *parent) {
    size_t size = json_array_size(parent);
    for (size_t i = 0; i < size; i++) {
        json_t *item = json_array_get(parent, i);
        if (json_is_object(item) || below(size) < 2) {
            add_place(places, (Place){parent, item, NULL, i});
        }
    }
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (parent, key, value) {
        add_place(places, (Place){parent, value, key, 0});
    }
}

static bool find_places(Places *places, json_t *tree) {
    places->count = 0;
    add_places(places, tree);
    return places->count > 0;
}

static const Place *any_place(const Places *places) {
    return &places->list[below(places->count)];
}

static const char *role_of(const Place *place) {
    return place->key != NULL ? place->key : "";
}

// One that has the same name and type, if there is any.
static const Place *place_like(const Places *places, const Place *model) {
    size_t start = below(places->count);
    for (size_t i = 0; i < places->count; i++) {
        const Place *place = &places->list[(start + i) % places->count];
        if (place->value != NULL && model->value != NULL && place->value != model->value &&
            strcmp(role_of(place), role_of(model)) == 0 &&
            json_typeof(place->value) == json_typeof(model->value)) {
            return place;
        }
    }
    return &places->list[start];
}

static void put(const Place *place, json_t *value) {
    if (place->key != NULL) {
        json_object_set_new(place->parent, place->key, value);
    } else {
        json_array_set_new(place->parent, place->index, value);
    }
}

// From the dictionary, or a name that the document uses.
static const char *any_word(void) {
    const Place *place = any_place(&own);
    if (below(2) == 0 && (json_is_string(place->value) || place->key != NULL)) {
        return json_is_string(place->value) ? json_string_value(place->value) : place->key;
    }
    return json_string_value(json_array_get(fuzz_words, below(json_array_size(fuzz_words))));
}

static json_t *other_number(double old) {
    static const double edges[] = {0,      16,    32,   64,     255,    1000,   5000,
                                   65536,  1e6,   1e12, 0x1p31, 0x1p32, 0x1p53, 0x1p63,
                                   0x1p64, 1e308, -1,   0.5,    1e-300, -0x1p53};
    double nearby = (double)below(3) - 1;
    double choices[] = {old + nearby, old * 2, (double)below(6), (double)below(18),
                        edges[below(COUNT_OF(edges))] + nearby};
    return json_real(choices[below(COUNT_OF(choices))]);
}

static json_t *other_text(const json_t *old) {
    if (below(3) > 0) {
        return json_string(any_word());
    }
    char text[WORD_BYTES] = {0};
    size_t length = strnlen(json_string_value(old), sizeof text);
    memcpy(text, json_string_value(old), length);
    length = LLVMFuzzerMutate((uint8_t *)text, length, sizeof text);
    return json_stringn(text, strnlen(text, length));
}

static json_t *any_value(void) {
    switch (below(8)) {
    case 0:
        return json_null();
    case 1:
        return json_boolean(below(2));
    case 2:
        return below(2) == 0 ? json_array() : json_object();
    case 3:
        return json_string(any_word());
    case 4:
    case 5:
        return other_number(1);
    default:
        return json_deep_copy(any_place(&own)->value);
    }
}

// By a few copies of its items, or else by hundreds, to reach the limits on counts.
static void grow(json_t *list) {
    size_t size = json_array_size(list);
    json_t *item = size > 0 ? json_deep_copy(json_array_get(list, below(size))) : any_value();
    size_t room = GROWTH_BYTES / (json_dumpb(item, NULL, 0, JSON_ENCODE_ANY) + 1) + 1;
    size_t copies = below(4) > 0 ? 1 : (size_t)1 << below(11);
    for (size_t i = 0; i < copies && i < room; i++) {
        json_array_insert(list, below(size + 1), item);
    }
    json_decref(item);
}

// Keeps the value's type.
static void vary(const Place *place) {
    json_t *value = place->value;
    if (json_is_number(value)) {
        put(place, other_number(json_number_value(value)));
    } else if (json_is_string(value)) {
        put(place,
            below(2) == 0 ? other_text(value) : json_deep_copy(place_like(&own, place)->value));
    } else if (json_is_array(value)) {
        grow(value);
    } else if (json_is_object(value)) {
        json_object_set_new(value, any_word(), any_value());
    } else {
        put(place, json_boolean(!json_is_true(value)));
    }
}

static void remove_place(const Place *place) {
    if (place->key != NULL) {
        json_object_del(place->parent, place->key);
    } else {
        json_array_remove(place->parent, place->index);
    }
}

// Takes the like of a value from `donors`, or only one of its members or items.
static void graft(const Place *place, const Places *donors) {
    json_t *donor = place_like(donors, place)->value;
    size_t items = json_array_size(donor);
    size_t members = json_object_size(donor);
    if (json_is_object(place->value) && members > 0 && below(4) > 0) {
        void *member = json_object_iter(donor);
        for (size_t skip = below(members); skip > 0; skip--) {
            member = json_object_iter_next(donor, member);
        }
        json_object_set_new(place->value, json_object_iter_key(member),
                            json_deep_copy(json_object_iter_value(member)));
    } else if (json_is_array(place->value) && items > 0 && below(2) > 0) {
        json_array_insert_new(place->value, below(json_array_size(place->value) + 1),
                              json_deep_copy(json_array_get(donor, below(items))));
    } else {
        put(place, json_deep_copy(donor));
    }
}

static void mutate(const Place *place) {
    size_t kind = below(16);
    if (kind < 9) {
        vary(place);
    } else if (kind < 12) {
        remove_place(place);
    } else if (kind < 14) {
        graft(place, &own);
    } else if (kind < 15 && place->key != NULL) {
        json_object_set_new(place->parent, any_word(), json_deep_copy(place->value));
    } else {
        put(place, any_value());
    }
}

// In a list of its own, so that the whole document is a place too.
static json_t *load(const uint8_t *data, size_t size) {
    return json_pack("[o]", json_loadb((const char *)data, size, JSON_DECODE_INT_AS_REAL, NULL));
}

// 0 if it does not fit.
static size_t save(const json_t *holder, uint8_t *out, size_t most) {
    const json_t *tree = json_array_get(holder, 0);
    return json_dumpb(tree, NULL, 0, JSON_COMPACT) <= most
               ? json_dumpb(tree, (char *)out, most, JSON_COMPACT)
               : 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    dice = seed;
    json_t *holder = below(8) > 0 ? load(data, size) : NULL;
    size_t saved = 0;
    if (find_places(&own, holder)) {
        mutate(any_place(&own));
        saved = save(holder, data, most);
    }
    json_decref(holder);
    return saved > 0 ? saved : LLVMFuzzerMutate(data, size, most);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t most, unsigned seed) {
    dice = seed;
    json_t *holder = load(first, first_size);
    json_t *donor = load(second, second_size);
    size_t saved = 0;
    if (find_places(&own, holder) && find_places(&other, donor)) {
        graft(any_place(&own), &other);
        saved = save(holder, out, most);
    }
    json_decref(holder);
    json_decref(donor);
    return saved;
}
