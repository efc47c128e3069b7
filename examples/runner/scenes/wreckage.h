// Follows the damage of one vehicle through a scene, and tells of it.
#ifndef RUNNER_SCENES_WRECKAGE_H
#define RUNNER_SCENES_WRECKAGE_H

#include "runner/run.h"

struct wreckage {
    struct run *run;
    kp_vehicle vehicle;
    const char *const *names; // Of its parts.
    float steer;
    uint32_t torn;
    char story[2048];    // A line for each thing that befell a part.
    double deepest_dent; // m, for the plot.
};

// Before the run's first step. `wreckage` must outlast its last.
void wreckage_start(struct wreckage *wreckage, struct run *run, kp_vehicle vehicle,
                    const char *const *names);

// Holds the pedals and `steer` for this long, or for one step.
void wreckage_drive(struct wreckage *wreckage, float throttle, float brake, double seconds);

void wreckage_report(struct wreckage *wreckage);

#endif
