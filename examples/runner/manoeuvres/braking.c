// Stopping from 30 m/s, and the load that braking and cornering move between the wheels.
#include "runner/manoeuvres.h"

#include <math.h>

#define START_SPEED 30.0      // m/s
#define BRAKE_TORQUE 2000.0   // N m in all
#define LONGEST_STOP 20.0     // s
#define TURN_SPEED 20.0       // m/s
#define TURN_ACCELERATION 3.0 // m/s^2
#define STEERING_RATE 1.0     // 1/s at which the driver closes on that acceleration

static void start_braking(struct track *track)
{
    start_rolling(track->world, track->car, START_SPEED);
    track->brake_torque[FRONT] = BRAKE_TORQUE * track->data->front_brake_share;
    track->brake_torque[REAR] = BRAKE_TORQUE - track->brake_torque[FRONT];
}

static double stopping_distance(const struct trial *trial, bool locked)
{
    struct track track = level_track(trial);
    start_braking(&track);
    for (uint32_t i = 0; i < CAR_WHEELS && locked; i++) {
        track.brake_torque[i / 2] = LOCKING_TORQUE;
        must(kp_wheel_set_spin(track.world, track.car, i, 0, WHY));
    }
    const kp_position start = track_chassis(&track).center;
    for (uint64_t i = steps_in(LONGEST_STOP, trial->dt);
         i > 0 && track_car(&track).forward_speed > STOP_SPEED; i--) {
        track_step(&track);
    }
    const double travelled = distance(start, track_chassis(&track).center);
    track_destroy(&track);
    return travelled;
}

// The deceleration is T / (R me), where me = m + 4 Iw / R^2.
void measure_braking(const struct trial *trial)
{
    expect_percent(trial, "stop at 2000 N m, m", stopping_distance(trial, false),
                   for_car(trial, 99.3, 89.1), 1);
    expect_percent(trial, "stop with wheels locked, m", stopping_distance(trial, true),
                   for_car(trial, 53.4, 52.0), 2);
}

// The front axle gains ax (m h + 4 Iw / R) / L.
static void measure_transfer_in_a_stop(const struct trial *trial)
{
    struct track track = level_track(trial);
    const double at_rest = track_axle_load(&track, FRONT);
    start_braking(&track);
    track_run(&track, 3);
    expect_percent(trial, "front axle's gain in the stop, N",
                   track_axle_load(&track, FRONT) - at_rest, for_car(trial, 1355, 1286), 5);
    track_destroy(&track);
}

// The roll is ay (m h + 4 Iw / R) / (Kf + Kr - m g h), and an outer wheel gains K roll / t.
static void measure_transfer_in_a_turn(const struct trial *trial)
{
    struct track track = level_track(trial);
    const double at_rest[AXLES] = {track_axle_load(&track, FRONT) / 2,
                                   track_axle_load(&track, REAR) / 2};
    track_cruise(&track, TURN_SPEED);
    const double steer_per_acceleration = track.totals.wheelbase / (TURN_SPEED * TURN_SPEED);
    for (uint64_t i = steps_in(12, trial->dt); i > 0; i--) {
        const double acceleration = track_chassis(&track).angular_velocity.y * TURN_SPEED;
        track.steer +=
            (TURN_ACCELERATION - acceleration) * steer_per_acceleration * STEERING_RATE * trial->dt;
        track_step(&track);
    }
    const kp_vec3 left = rotated(track_chassis(&track).pose.rotation, AXIS_X);
    expect_percent(trial, "roll at 3 m/s^2, deg", asinf(left.y) / DEGREE,
                   for_car(trial, 2.94, 3.01), 5);
    expect_percent(trial, "outer front wheel's gain, N",
                   wheel_state(track.world, track.car, FRONT_RIGHT).load - at_rest[FRONT],
                   for_car(trial, 1061, 962), 5);
    expect_percent(trial, "outer rear wheel's gain, N",
                   wheel_state(track.world, track.car, REAR_RIGHT).load - at_rest[REAR],
                   for_car(trial, 718, 706), 5);
    track_destroy(&track);
}

void measure_load_transfer(const struct trial *trial)
{
    measure_transfer_in_a_stop(trial);
    measure_transfer_in_a_turn(trial);
}
