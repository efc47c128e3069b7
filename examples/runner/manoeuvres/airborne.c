// In free fall, 200 N m for 0.5 s spins the driven wheels one way and the body the other.
#include "runner/manoeuvres.h"

void measure_airborne_pitch(const struct trial *trial)
{
    const kp_tire_def tire = sample_tire_symmetric();
    struct track track = track_create(world_awake(trial->lanes, NULL, NULL), trial->dt, trial->car,
                                      &tire, pose_at(0, 0, 0));
    for (uint32_t i = 0; i < CAR_WHEELS; i++) {
        // Locked at ride height, which is half way up.
        kp_wheel_def wheel = wheel_def(track.world, track.car, i);
        wheel.position.y += wheel.travel / 2;
        wheel.travel = 0;
        must(kp_wheel_set_def(track.world, track.car, i, &wheel, WHY));
    }
    track.drive_torque = 200;
    track_run(&track, 0.5);

    // Wheels that roll forward turn about +X, and a nose that rises about -X.
    const kp_body_state body = track_chassis(&track);
    double momentum = body.angular_momentum.x;
    double spins[CAR_WHEELS];
    for (uint32_t i = 0; i < CAR_WHEELS; i++) {
        spins[i] = (double)wheel_state(track.world, track.car, i).spin + body.angular_velocity.x;
        momentum += CAR_WHEEL_INERTIA * spins[i];
    }
    const uint32_t left = 2 * trial->car->driven_axle;
    expect_percent(trial, "left driven wheel, rad/s", spins[left], 29.41, 2);
    expect_percent(trial, "right driven wheel, rad/s", spins[left + 1], 29.41, 2);
    expect_percent(trial, "nose rises, rad/s", -body.angular_velocity.x,
                   for_car(trial, 0.0646, 0.0559), 2);
    expect_within(trial, "angular momentum, N m s", momentum, 0, 1);
    track_destroy(&track);
}
