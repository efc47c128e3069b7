// Random values for the API's numbers and structs: mostly plausible, and now and then absurd.
#ifndef TESTS_FUZZ_CALLS_VALUES_H
#define TESTS_FUZZ_CALLS_VALUES_H

#include "fuzz/calls/api.h"
#include "support/random.h"

bool one_in(struct random *random, uint32_t count);

// Of a type that cannot grow it draws every number. One that can has been filled in, and gets
// handles and a few other changes. Handles are mostly those of the world's objects.
void draw_item(const struct api_type *type, void *item, const kp_world *world,
               struct random *random);

bool item_is_finite(const struct api_type *type, const void *item);

#endif
