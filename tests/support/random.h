// Random numbers that are the same for the same seed on every machine.
//
// C leaves open the order in which arguments and initialisers are evaluated, so draw once in each
// statement wherever compilers must agree.
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include "kingpin/types.h"

// Any seed will do: struct random random = {1};
struct random {
    uint64_t state;
};

uint64_t random_bits(struct random *random);

// From 0 to `count` - 1.
uint32_t random_below(struct random *random, uint32_t count);

float random_between(struct random *random, float low, float high);

// Each part from -limit to limit.
kp_vec3 random_vector(struct random *random, float limit);

// Of length 1, and evenly spread.
kp_vec3 random_direction(struct random *random);
kp_quat random_rotation(struct random *random);

#endif
