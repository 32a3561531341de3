// Seeds for the stand-alone cascade, from one ISAAC stream.
#include "maths/standalone/refill.h"
#include "proto/json/write.h"
#include "proto/seed.h"
#include "proto/standalone/standalone.h"

enum { MAX_SEEDS = 10000 }; // fixed by the API

bool standalone_seeds(Buffer *out, const Node *body) {
    unsigned size = 0;
    if (!node_object(body, NAMES("size", "seed")) ||
        !node_unsigned(FIELD(body, "size"), 1, MAX_SEEDS, &size)) {
        return false;
    }
    Seed seed;
    if (node_absent(FIELD(body, "seed"))) {
        seed_fresh(&seed);
    } else if (!seed_read(FIELD(body, "seed"), &seed)) {
        return false;
    }
    Isaac stream;
    isaac_seed(&stream, &seed);
    write_object(out, NULL);
    write_array(out, "array");
    for (unsigned i = 0; i < size; i++) {
        write_uint(out, NULL, refill_next_seed(&stream));
    }
    write_array_end(out);
    write_object_end(out);
    return true;
}
