// With only its rear wheels locked, a car holds up to tan(slope) = mu a / (L + mu h) nose down, and
// mu a / (L - mu h) nose up.
#include "runner/manoeuvres.h"

#define FRICTION 0.5
#define RELEASE_TIME 2.0   // s
#define WATCHING_TIME 60.0 // s
#define MOST_CREEP 0.01    // m
#define SLIDE 1.0          // m: a car that has moved so far is sliding.

// Parks on all four brakes, and eases the front ones off so that nothing jerks.
static struct track parked_car(const struct trial *trial, double slope, double heading)
{
    kp_world *world = world_awake(trial->lanes, NULL, NULL);
    kp_tire_def tire = sample_tire_symmetric();
    tire_set_friction(&tire, FRICTION);
    struct track track =
        track_create(world, trial->dt, trial->car, &tire, add_slope(world, slope, heading));
    track.brake_torque[FRONT] = track.brake_torque[REAR] = LOCKING_TORQUE;
    track_run(&track, SETTLING_TIME);

    const double holding = track.totals.mass * GRAVITY * kp_sin(slope) * CAR_WHEEL_RADIUS;
    const uint64_t steps = steps_in(RELEASE_TIME, trial->dt);
    for (uint64_t i = 1; i <= steps; i++) {
        track.brake_torque[FRONT] = holding * (double)(steps - i) / (double)steps;
        track_step(&track);
    }
    track_run(&track, SETTLING_TIME);
    return track;
}

// How far the settled car moves, watched until it has clearly slid.
static double movement(const struct trial *trial, double slope, double heading)
{
    struct track track = parked_car(trial, slope, heading);
    const kp_position start = track_chassis(&track).center;
    double moved = 0;
    for (int second = 0; second < WATCHING_TIME && moved < SLIDE; second++) {
        track_run(&track, 1);
        moved = distance(start, track_chassis(&track).center);
    }
    track_destroy(&track);
    return moved;
}

void measure_slope_holding(const struct trial *trial)
{
    const double down = for_car(trial, 9.72, 11.54) * DEGREE;
    const double up = for_car(trial, 12.27, 14.36) * DEGREE;
    expect_within(trial, "nose down, 0.9 of the limit, creep in m", movement(trial, 0.9 * down, 0),
                  0, MOST_CREEP);
    expect_within(trial, "nose down, 1.1 of the limit, slides",
                  movement(trial, 1.1 * down, 0) >= SLIDE, 1, 0);
    expect_within(trial, "nose up, 0.9 of the limit, creep in m", movement(trial, 0.9 * up, PI), 0,
                  MOST_CREEP);
    expect_within(trial, "nose up, 1.1 of the limit, slides",
                  movement(trial, 1.1 * up, PI) >= SLIDE, 1, 0);
}
