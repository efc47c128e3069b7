// At walking pace the middle of the rear axle follows the radius L / tan(steer).
#include "runner/manoeuvres.h"

#define STEER 0.3 // rad

// This one steers through the driver's input, so that the Ackermann geometry is the library's.
void measure_ackermann_circle(const struct trial *trial)
{
    struct track track = level_track(trial);
    const kp_vehicle_input input = {.size = sizeof input, .steer = (float)(STEER / CAR_MAX_STEER)};
    must(kp_vehicle_set_input(track.world, track.car, &input, WHY));
    track_cruise(&track, 1);
    kp_position points[3];
    for (uint32_t i = 0; i < LENGTH(points); i++) {
        track_run(&track, 6);
        points[i] = axle_middle(track.world, track.car, REAR);
    }
    expect_percent(trial, "rear axle's radius, m", radius_through(points[0], points[1], points[2]),
                   for_car(trial, 7.735, 8.337), 1);
    track_destroy(&track);
}
