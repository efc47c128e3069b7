// The target's seeds, and inputs in files.
#ifndef TESTS_FUZZ_SEEDS_H
#define TESTS_FUZZ_SEEDS_H

#include "fuzz/harness/target.h"

struct seeds {
    struct input at[64];
    uint32_t count;
};

// They last as long as the program.
const struct seeds *seeds_of_target(void);

// The caller frees the bytes.
struct input input_of_file(const char *path);

#endif
