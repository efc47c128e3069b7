// 600 N m for 2 s from 10 m/s, with ice under the left wheels. An open differential gives each
// wheel half, even while one spins up; a locked one gives them one speed.
#include "runner/manoeuvres.h"

#include <math.h>

#define START_SPEED 10.0  // m/s
#define HOLDING_RATE 20.0 // 1/s at which the heading is brought back

static struct track car_astride(const struct trial *trial)
{
    kp_world *world = world_awake(trial->lanes, NULL, NULL);
    for (int side = -1; side <= 1; side += 2) {
        kp_shape_def lane = box_of(5, 1, 100);
        lane.material = add_material(world, 1, side > 0 ? 0.1F : 1);
        add_shape(world, add_body(world, KP_BODY_STATIC, pose_at(5 * side, -1, 0)), lane);
    }
    kp_tire_def tire = sample_tire_symmetric();
    tire_set_friction(&tire, 1);
    struct track track = track_create(world, trial->dt, trial->car, &tire, pose_at(0, 0, 0));
    track_run(&track, SETTLING_TIME);
    return track;
}

static void fit_driveline(const struct track *track, uint32_t differential)
{
    kp_driveline_def def;
    kp_driveline_def_init(&def, sizeof def);
    def.source = KP_SOURCE_WHEEL_CURVE;
    def.peak_torque = 600;
    kp_axle_def axle;
    kp_axle_def_init(&axle, sizeof axle);
    axle.wheel_a = 2 * track->data->driven_axle;
    axle.wheel_b = axle.wheel_a + 1;
    axle.kinds[0] = differential;
    must(kp_vehicle_set_driveline(track->world, track->car, &def, &axle, 1, sizeof axle, WHY));
}

// An outside torque cancels the moment of the tires' unequal push, and any turn that remains.
static void hold_heading(const struct track *track)
{
    const kp_body_state body = track_chassis(track);
    const double heading = rotated(body.pose.rotation, AXIS_Z).x;
    const double rate = fmin(HOLDING_RATE, 0.25 / track->dt);
    double torque =
        -track->data->yaw_inertia * rate * (rate * heading + 2 * body.angular_velocity.y);
    for (uint32_t i = 0; i < CAR_WHEELS; i++) {
        const kp_wheel_state wheel = wheel_state(track->world, track->car, i);
        torque += wheel.force_x * (wheel.pose.position.x - body.center.x);
    }
    must(kp_body_apply_torque(track->world, track->chassis, &(kp_vec3){0, (float)torque, 0}, WHY));
}

struct launch {
    double gain; // m/s
    double spin; // rad/s of the left driven wheel
};

static struct launch launch_with(const struct trial *trial, uint32_t differential)
{
    struct track track = car_astride(trial);
    fit_driveline(&track, differential);
    start_rolling(track.world, track.car, START_SPEED);
    const kp_vehicle_input input = {.size = sizeof input, .throttle = 1};
    must(kp_vehicle_set_input(track.world, track.car, &input, WHY));
    for (uint64_t i = steps_in(2, trial->dt); i > 0; i--) {
        hold_heading(&track);
        track_step(&track);
    }
    const struct launch launch = {
        track_chassis(&track).linear_velocity.z - START_SPEED,
        wheel_state(track.world, track.car, 2 * trial->car->driven_axle).spin};
    track_destroy(&track);
    return launch;
}

void measure_split_friction(const struct trial *trial)
{
    const struct launch open = launch_with(trial, KP_DIFFERENTIAL_OPEN);
    expect_percent(trial, "open, speed gained, m/s", open.gain, for_car(trial, 1.678, 1.782), 3);
    expect_percent(trial, "open, left wheel, rad/s", open.spin, for_car(trial, 303.8, 324.6), 3);
    const struct launch locked = launch_with(trial, KP_DIFFERENTIAL_LOCKED);
    expect_percent(trial, "locked, speed gained, m/s", locked.gain, for_car(trial, 2.713, 3.021),
                   3);
    expect_percent(trial, "locked, left wheel, rad/s", locked.spin, for_car(trial, 37.68, 39.04),
                   3);
}
