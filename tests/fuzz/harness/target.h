// What a fuzz target is. Each file in fuzz/targets defines one, which libFuzzer drives through
// engine.c, and the ordinary tests through seeded.c. A target reports a fault by an assertion.
#ifndef TESTS_FUZZ_TARGET_H
#define TESTS_FUZZ_TARGET_H

#include "support/test.h"

enum {
    LONGEST_INPUT = 1 << 18 // bytes
};

struct input {
    uint8_t *bytes;
    size_t size;
};

struct target {
    // Tries one input, which it may change. Returns whether the library accepted it.
    bool (*try_input)(struct input input);
    // Gives each of its seeds to add_seed().
    void (*make_seeds)(void);
    // Of text: words to splice in, between "|". Null for binary input.
    const char *words;
    // How many inputs the ordinary tests try.
    uint32_t rounds;
};

extern const struct target fuzz_target;

void add_seed(const void *bytes, size_t size);
void add_seed_text(const char *text);
void add_seed_file(const char *path); // From the top of the checkout.

// Changes an input a little, mostly by making a number extreme. It has room for `capacity` bytes.
void mutate(struct input *input, size_t capacity, struct random *random);

// Tries a copy of the input that has no byte to spare, and asserts that no memory is left.
bool try_copy(const uint8_t *bytes, size_t size);

// For all that a target creates. It has a cap.
extern struct allocations fuzz_memory;
#define MEMORY counting_allocator, &fuzz_memory

// Whether a call that was given ERR succeeded. Asserts that a failure has its code and a message.
#define accepted(call) is_accepted((check_clear_error(), (call)))
bool is_accepted(kp_result result);

kp_world *empty_world(void);
kp_world *world_with_ground(void);

// Gives every vehicle input, and steps.
void drive(kp_world *world, uint32_t steps);

// Asserts that all bodies are finite, and that a save loads into a world which goes on with the
// same bits on other lanes. Then destroys the world.
void finish_world(kp_world *world);

#endif
