#include "runner/drive.h"

#include "common/sample_tire.h"
#include "runner/garage.h"
#include "runner/track.h"

#include <math.h>

// What the vehicle has done since the start.
struct journey {
    kp_vec3 normal; // Of the ground.
    kp_body_state start;
    kp_body_state now;
    double yaw;        // rad, positive to the left.
    double stopped_at; // s, or NaN.
};

// `tire` is null for the wheels' own, and `friction` NaN for the tire's own.
static void refit_tires(kp_world *world, kp_vehicle vehicle, const kp_tire_def *tire,
                        double friction)
{
    const uint32_t count = vehicle_state(world, vehicle).wheel_count;
    for (uint32_t i = 0; i < count; i++) {
        kp_wheel_def wheel = wheel_def(world, vehicle, i);
        kp_tire_def def;
        kp_tire_def_init(&def, sizeof def);
        if (tire != NULL) {
            def = *tire;
        } else if (wheel.tire != 0) {
            must(kp_tire_get_def(world, wheel.tire, &def, WHY));
        }
        if (!isnan(friction)) {
            tire_set_friction(&def, friction);
        }
        wheel.grip_scale = 1;
        must(kp_tire_create(world, &def, &wheel.tire, WHY));
        must(kp_wheel_set_def(world, vehicle, i, &wheel, WHY));
    }
}

// Where there are axles, they say which wheels are driven.
static bool is_driven(const kp_world *world, kp_vehicle vehicle, uint32_t wheel)
{
    kp_axle_def axle = {.size = sizeof axle};
    uint32_t count = 0;
    for (; kp_vehicle_get_axle(world, vehicle, count, &axle, NULL) == KP_OK; count++) {
        if (axle.connected && (axle.wheel_a == wheel || axle.wheel_b == wheel)) {
            return true;
        }
    }
    return count == 0 && wheel_def(world, vehicle, wheel).driven;
}

static void apply_torques(kp_world *world, kp_vehicle vehicle, const struct options *options)
{
    const uint32_t count = vehicle_state(world, vehicle).wheel_count;
    uint32_t driven = 0;
    for (uint32_t i = 0; i < count; i++) {
        driven += is_driven(world, vehicle, i);
    }
    if (driven == 0 && options->drive.drive_torque != 0) {
        give_up("--drive-torque needs a driven wheel, and %s has none", options->vehicle);
    }
    if (count == 0 && options->drive.brake_torque != 0) {
        give_up("--brake-torque needs a wheel, and %s has none", options->vehicle);
    }
    if (options->drive.throttle == 0 &&
        (options->drive.drive_torque != 0 || options->drive.brake_torque != 0)) {
        // The torques are totals, so a gearbox, if there is one, goes into neutral.
        (void)kp_vehicle_set_gear(world, vehicle, 0, NULL);
    }
    for (uint32_t i = 0; i < count; i++) {
        kp_wheel_control control = {.size = sizeof control};
        control.brake_torque = (float)(options->drive.brake_torque / count);
        if (driven > 0 && is_driven(world, vehicle, i)) {
            control.drive_torque = (float)(options->drive.drive_torque / driven);
        }
        must(kp_wheel_set_control(world, vehicle, i, &control, WHY));
    }
}

static void settle_and_start(struct run *run, kp_vehicle vehicle)
{
    const struct drive_options *options = &run->options->drive;
    const kp_vehicle_input parked = {.size = sizeof parked, .brake = 1, .handbrake = 1};
    must(kp_vehicle_set_input(run->world, vehicle, &parked, WHY));
    run_settle(run, options->settle);

    const kp_vehicle_input input = {.size = sizeof input,
                                    .throttle = (float)options->throttle,
                                    .brake = (float)options->brake,
                                    .steer = (float)options->steer};
    must(kp_vehicle_set_input(run->world, vehicle, &input, WHY));
    apply_torques(run->world, vehicle, run->options);
    start_rolling(run->world, vehicle, options->speed);
}

// A velocity that reverses within a step has passed through a stop, though no step ends on it.
static bool passes_through_rest(kp_vec3 before, kp_vec3 after)
{
    const kp_vec3 change = difference(after, before);
    if (dot(before, after) >= 0) {
        return false;
    }
    const double along = dot(before, change);
    return dot(before, before) - along * along / dot(change, change) < STOP_SPEED * STOP_SPEED;
}

static void follow(struct journey *journey, kp_body_state now, double time)
{
    // The turn of this step, about the ground's normal.
    const kp_quat before = journey->now.pose.rotation;
    kp_quat turn;
    kp_quat_multiply(&now.pose.rotation, &(kp_quat){-before.x, -before.y, -before.z, before.w},
                     &turn);
    const double twist = dot((kp_vec3){turn.x, turn.y, turn.z}, journey->normal);
    journey->yaw += 2 * kp_atan2(turn.w < 0 ? -twist : twist, fabsf(turn.w));

    if (isnan(journey->stopped_at) &&
        (magnitude(now.linear_velocity) < STOP_SPEED ||
         passes_through_rest(journey->now.linear_velocity, now.linear_velocity))) {
        journey->stopped_at = time;
    }
    journey->now = now;
}

static void report_journey(const struct run *run, kp_vehicle vehicle, const struct journey *journey)
{
    const kp_vehicle_state state = vehicle_state(run->world, vehicle);
    kp_mass mass = {.size = sizeof mass};
    must(kp_body_get_mass(run->world, state.chassis, &mass, WHY));
    double loads[KP_MAX_WHEELS];
    for (uint32_t i = 0; i < state.wheel_count; i++) {
        loads[i] = wheel_state(run->world, vehicle, i).load;
    }
    report_say("%s, after %g s at %g Hz:", run->options->vehicle, run->time, 1 / run->dt);
    report_number("mass_kg", "mass", mass.mass, 1, "kg");
    report_number("wheels", "wheels", state.wheel_count, 0, "");
    report_number("distance_m", "distance from start",
                  distance(journey->start.center, journey->now.center), 3, "m");
    report_number("speed_mps", "speed at the end", magnitude(journey->now.linear_velocity), 3,
                  "m/s");
    report_number("yaw_deg", "turned to the left", journey->yaw / DEGREE, 2, "deg");
    report_number("stopped_at_s", "time of first stop", journey->stopped_at, 2, "s");
    report_numbers("wheel_loads_n", "wheel loads", loads, state.wheel_count, 0, "N");
}

void drive(struct run *run)
{
    const struct drive_options *options = &run->options->drive;
    struct warnings warnings = {""};
    const kp_pose ground =
        add_slope(run->world, options->slope * DEGREE, options->heading * DEGREE);
    const kp_vehicle vehicle = garage_add(run->world, run->options->vehicle, ground);
    if (options->tire != NULL) {
        const kp_tire_def tire = garage_read_tire(options->tire, &warnings);
        refit_tires(run->world, vehicle, &tire, options->friction);
    } else if (!isnan(options->friction)) {
        refit_tires(run->world, vehicle, NULL, options->friction);
    }
    if (options->save != NULL) {
        garage_save(run->world, vehicle, options->save);
    }
    settle_and_start(run, vehicle);

    const kp_body_state start = chassis_state(run->world, vehicle);
    struct journey journey = {rotated(ground.rotation, AXIS_Y), start, start, 0, NAN};
    watch_vehicle(run->telemetry, "", vehicle);
    run->duration = options->seconds;
    while (run_until(run, options->seconds)) {
        follow(&journey, chassis_state(run->world, vehicle), run->time);
    }
    run_finish(run);
    report_journey(run, vehicle, &journey);
    report_lines("warnings", "warning", warnings.text);
}
