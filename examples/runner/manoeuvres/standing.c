// At rest the front axle carries m g b / L, and the rear m g a / L.
#include "runner/manoeuvres.h"

void measure_static_loads(const struct trial *trial)
{
    struct track track = level_track(trial);
    expect_percent(trial, "front axle, N", track_axle_load(&track, FRONT),
                   for_car(trial, 7415, 5852), 0.5);
    expect_percent(trial, "rear axle, N", track_axle_load(&track, REAR), for_car(trial, 4611, 4873),
                   0.5);
    track_destroy(&track);
}
