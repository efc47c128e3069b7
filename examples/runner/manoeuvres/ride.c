// The two modes of bounce and pitch, against the eigenvalues of the half-car model.
#include "runner/manoeuvres.h"
#include "runner/modes.h"

#include <math.h>

#define DISTURBANCE 0.01    // m
#define SAMPLE_INTERVAL 0.1 // s
#define WATCHING_TIME 2.0   // s

static void remove_dampers(struct track *track)
{
    for (uint32_t i = 0; i < CAR_WHEELS; i++) {
        kp_wheel_def wheel = wheel_def(track->world, track->car, i);
        wheel.bump_damping = wheel.rebound_damping = 0;
        must(kp_wheel_set_def(track->world, track->car, i, &wheel, WHY));
    }
}

// Lifts the body over one axle, and lets it go.
static void disturb(struct track *track, uint32_t axle)
{
    const double wheelbase = track->totals.wheelbase;
    const double front_share = 1 - track->totals.to_front / wheelbase;
    kp_pose pose = track_chassis(track).pose;
    pose.position.y += DISTURBANCE * (axle == FRONT ? front_share : 1 - front_share);
    const kp_quat pitch = turn_about(AXIS_X, (axle == FRONT ? -1 : 1) * DISTURBANCE / wheelbase);
    const kp_quat level = pose.rotation;
    kp_quat_multiply(&pitch, &level, &pose.rotation);
    must(kp_body_set_pose(track->world, track->chassis, &pose, WHY));
}

static void find_modes(const struct trial *trial, bool damped, struct mode *modes)
{
    const double interval = ceil(SAMPLE_INTERVAL / trial->dt) * trial->dt;
    struct mode_fit fit = {.signals = 2, .interval = interval};
    for (uint32_t axle = FRONT; axle < AXLES; axle++) {
        struct track track = level_track(trial);
        if (!damped) {
            remove_dampers(&track);
        }
        disturb(&track, axle);
        fit.held = 0;
        while (fit.held * interval < WATCHING_TIME) {
            track_run(&track, interval);
            const kp_body_state body = track_chassis(&track);
            mode_fit_add(&fit, (double[]){body.linear_velocity.y, body.angular_velocity.x});
        }
        track_destroy(&track);
    }
    mode_fit_solve(&fit, modes);
}

void measure_ride(const struct trial *trial)
{
    struct mode modes[2];
    find_modes(trial, false, modes);
    expect_percent(trial, "first mode, Hz", modes[0].frequency, for_car(trial, 1.217, 1.420), 3);
    expect_percent(trial, "second mode, Hz", modes[1].frequency, for_car(trial, 1.611, 1.436), 3);

    // The BMW's two frequencies are so close that damping can swap them.
    find_modes(trial, true, modes);
    const bool in_order = modes[0].damping < modes[1].damping;
    expect_percent(trial, "lower damping ratio", modes[in_order ? 0 : 1].damping,
                   for_car(trial, 0.230, 0.287), 10);
    expect_percent(trial, "higher damping ratio", modes[in_order ? 1 : 0].damping,
                   for_car(trial, 0.307, 0.343), 10);
}
