// The haul, as a part that other scenes can go on from.
#ifndef RUNNER_SCENES_HAUL_H
#define RUNNER_SCENES_HAUL_H

#include "runner/run.h"

#define HAUL_DURATION 75.0 // s, roughly

struct haul {
    struct run *run;
    kp_vehicle truck;
    kp_vehicle trailer;
    kp_vehicle hotrod;
    kp_joint hitch;

    double deck_height;  // m at which the hotrod parked.
    double towed;        // m
    double cargo_shift;  // m along the deck, at the worst.
    double worst_gap;    // m at the hitch.
    double widest_angle; // deg at the hitch.
    double clearance;    // m from the ramps' hinges to the hotrod at the end.
    double deepest_dent; // m in the hotrod by then.

    // For the plots.
    double shift_now; // mm
    double angle_now; // deg
};

// Builds the ground and the vehicles, and watches them. `haul` must outlast the run's last step.
void haul_build(struct haul *haul, struct run *run);

// Loads, tows and unloads. All then stand on level ground, the hotrod behind the trailer.
void haul_play(struct haul *haul);

void haul_report(const struct haul *haul);

#endif
