// Where Kingpin's time goes in one run, and how much work it has.
#ifndef BENCH_PROFILE_H
#define BENCH_PROFILE_H

#include "bench/stage.h"

#include <stdbool.h>

enum {
    PROFILE_STAGES = 8,
    PROFILE_COUNTS = 3
};

struct profile {
    uint32_t steps;                  // 0 if Kingpin took no timed step.
    double seconds[PROFILE_STAGES];  // Summed over those.
    uint32_t counts[PROFILE_COUNTS]; // Of the last.
    bool is_timing;                  // This step.
};

// Before each step.
void profile_prepare(struct profile *profile, const struct stage *stage, uint32_t step);

// After each step: adds that of the world, if it was timed.
void profile_add(struct profile *profile, const struct stage *stage);

// After the last.
void profile_finish(struct profile *profile, const struct stage *stage);

// Both print nothing without steps.
void profile_print(const struct profile *profile);
void profile_print_json(const struct profile *profile);

#endif
