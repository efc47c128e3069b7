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

// s that Kingpin's world has simulated; 0 on another engine.
double profile_simulated(const struct stage *stage);

// Adds the world's last step, if it has taken one since it had simulated so much.
void profile_add(struct profile *profile, const struct stage *stage, double simulated);

// Both print nothing without steps.
void profile_print(const struct profile *profile);
void profile_print_json(const struct profile *profile);

#endif
