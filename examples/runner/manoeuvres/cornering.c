// A small steering angle at speed, against the linear single-track model (after ISO 4138 and 7401).
#include "runner/manoeuvres.h"

#include <math.h>

#define SPEED 30.0       // m/s
#define STEER 0.003      // rad
#define SOFT_FRONT 0.6F  // Of the front tires' cornering stiffness.
#define STEADY_AFTER 5.0 // s

// Returns the car just as it is steered.
static struct track steered_car(const struct trial *trial, float front_stiffness)
{
    struct track track = level_track(trial);
    for (uint32_t i = FRONT_LEFT; i <= FRONT_RIGHT; i++) {
        kp_wheel_def wheel = wheel_def(track.world, track.car, i);
        wheel.cornering_stiffness_scale = front_stiffness;
        must(kp_wheel_set_def(track.world, track.car, i, &wheel, WHY));
    }
    track_cruise(&track, SPEED);
    track_run(&track, 1);
    track.steer = STEER;
    return track;
}

// The steady yaw rate for each radian of steer.
static double yaw_gain(const struct trial *trial, float front_stiffness)
{
    struct track track = steered_car(trial, front_stiffness);
    track_run(&track, STEADY_AFTER);
    const double gain = track_car(&track).yaw_rate / STEER;
    track_destroy(&track);
    return gain;
}

// From gain = u / (L + K u^2), in degrees for each g.
static double understeer(const struct trial *trial, double gain)
{
    return (SPEED / gain - car_totals(trial->car).wheelbase) / (SPEED * SPEED) * GRAVITY / DEGREE;
}

void measure_steady_cornering(const struct trial *trial)
{
    const double stock = yaw_gain(trial, 1);
    expect_within(trial, "stock understeer, deg/g", understeer(trial, stock),
                  for_car(trial, 0.234, 0.073), 0.05);
    expect_percent(trial, "stock yaw gain, 1/s", stock, for_car(trial, 10.84, 11.13), 3);
    const double soft = yaw_gain(trial, SOFT_FRONT);
    expect_within(trial, "soft understeer, deg/g", understeer(trial, soft),
                  for_car(trial, 2.232, 1.975), 0.05);
    expect_percent(trial, "soft yaw gain, 1/s", soft, for_car(trial, 5.028, 5.225), 3);
}

void measure_step_steer(const struct trial *trial)
{
    const double steady = yaw_gain(trial, SOFT_FRONT) * STEER;
    struct track track = steered_car(trial, SOFT_FRONT);
    double response_time = NAN;
    double peak = 0;
    double before = 0;
    for (uint64_t i = 0; i < steps_in(2, trial->dt); i++) {
        track_step(&track);
        const double share = track_car(&track).yaw_rate / steady;
        if (isnan(response_time) && share >= 0.9) {
            response_time = ((double)i + (0.9 - before) / (share - before)) * trial->dt;
        }
        peak = fmax(peak, share);
        before = share;
    }
    expect_percent(trial, "time to 90% of the yaw rate, s", response_time,
                   for_car(trial, 0.125, 0.148), 10);
    expect_within(trial, "peak over final yaw rate", peak, for_car(trial, 1.19, 1.15), 0.04);
    track_destroy(&track);
}
