// Calls any function of the API with random arguments, and judges what it does.
#ifndef TESTS_FUZZ_CALLS_CALLER_H
#define TESTS_FUZZ_CALLS_CALLER_H

#include "fuzz/calls/api.h"
#include "fuzz/harness/target.h"

enum {
    KEPT_OBJECTS = 3, // Of each kind.
    KEPT_OUTPUTS = 4
};

// What calls have made, for later calls to take. It starts as zero, but for the world.
struct caller {
    kp_world *world;
    void *objects[MOST_OBJECT_KINDS][KEPT_OBJECTS];
    void *items[MOST_TYPES];            // The last struct of each type that was read.
    struct input outputs[KEPT_OUTPUTS]; // Saves, records and text.
    uint32_t output_count;
};

// Takes over an object, by the name of its type.
void caller_keep_object(struct caller *caller, const char *type, uint32_t place, void *object);

// Has later calls start from this struct, which is the function's first argument.
void caller_keep_item(struct caller *caller, const char *function, const void *item);

// Tries a function a few times, until it succeeds. Asserts that a call which fails says why and
// changes nothing, and that the numbers from one which succeeds are finite. Now and then an
// allocation fails.
void caller_call(struct caller *caller, const struct api_function *function, struct random *random);

// Frees all but the world.
void caller_finish(struct caller *caller);

#endif
