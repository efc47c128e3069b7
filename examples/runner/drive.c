#include "runner/drive.h"

#include "common/sample_tire.h"
#include "runner/garage.h"
#include "runner/track.h"
#include "runner/trucks.h"

#include <math.h>
#include <string.h>

// What is driven. A load has no vehicle, and a rigid vehicle no soft body.
struct subject {
    kp_body body;
    kp_vehicle vehicle;
    kp_softbody soft;
};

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

static void report_journey(const struct run *run, const struct subject *subject,
                           const struct journey *journey)
{
    const kp_vehicle vehicle = subject->vehicle;
    const kp_vehicle_state state =
        vehicle != 0 ? vehicle_state(run->world, vehicle) : (kp_vehicle_state){0};
    kp_mass mass = {.size = sizeof mass};
    must(kp_body_get_mass(run->world, subject->body, &mass, WHY));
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
    if (subject->soft != 0) {
        const kp_softbody_state soft = softbody_state(run->world, subject->soft);
        report_number("nodes", "nodes", soft.node_count, 0, "");
        report_number("beams", "beams", soft.beam_count, 0, "");
        report_number("broken_beams", "broken beams", soft.broken_beams, 0, "");
    }
}

static struct subject add_rigid_subject(const struct run *run, kp_pose ground,
                                        struct warnings *warnings)
{
    const struct drive_options *options = &run->options->drive;
    const kp_vehicle vehicle = garage_add(run->world, run->options->vehicle, ground);
    if (options->tire != NULL) {
        const kp_tire_def tire = garage_read_tire(options->tire, warnings);
        refit_tires(run->world, vehicle, &tire, options->friction);
    } else if (!isnan(options->friction)) {
        refit_tires(run->world, vehicle, NULL, options->friction);
    }
    if (options->save != NULL) {
        garage_save(run->world, vehicle, options->save);
    }
    return (struct subject){vehicle_state(run->world, vehicle).chassis, vehicle, 0};
}

static struct subject add_soft_subject(const struct run *run, kp_pose ground, kp_material surface,
                                       struct warnings *warnings)
{
    const struct drive_options *options = &run->options->drive;
    if (options->tire != NULL || options->save != NULL) {
        give_up("%s is for rigid vehicles, and %s is made of nodes and beams",
                options->tire != NULL ? "--tire" : "--save", run->options->vehicle);
    }
    const kp_softbody soft =
        truck_add(run->world, run->options->vehicle, ground, surface, options->friction, warnings);
    const kp_softbody_state state = softbody_state(run->world, soft);
    return (struct subject){state.body, state.vehicle, soft};
}

static void settle_and_slide(struct run *run, kp_body load, kp_pose ground)
{
    const struct drive_options *options = &run->options->drive;
    if (options->drive_torque != 0 || options->brake_torque != 0) {
        give_up("a torque needs a wheel, and %s has none", run->options->vehicle);
    }
    run_settle(run, options->settle);
    const kp_vec3 velocity = rotated(ground.rotation, (kp_vec3){0, 0, (float)options->speed});
    must(kp_body_set_velocity(run->world, load, &velocity, NULL, WHY));
}

// Returns whether the vehicle blew up in the last step.
static bool warn_of_blow_up(const struct run *run, kp_vehicle vehicle, struct warnings *warnings)
{
    kp_vehicle_state state = {.size = sizeof state};
    if (kp_vehicle_get_state(run->world, vehicle, &state, NULL) != KP_OK || state.ready) {
        return false;
    }
    const size_t used = strlen(warnings->text);
    snprintf(warnings->text + used, sizeof warnings->text - used,
             "at %g s the vehicle or a wheel went too fast to simulate; it was stopped, and its "
             "input released\n",
             run->time);
    return true;
}

void drive(struct run *run)
{
    const struct drive_options *options = &run->options->drive;
    struct warnings warnings = {""};
    const bool soft = is_truck_file(run->options->vehicle);
    const kp_material surface = soft ? add_material(run->world, 0.6F, 1) : 0;
    const kp_pose ground =
        add_slope_of(run->world, options->slope * DEGREE, options->heading * DEGREE, surface);
    const struct subject subject = soft ? add_soft_subject(run, ground, surface, &warnings)
                                        : add_rigid_subject(run, ground, &warnings);
    if (subject.vehicle != 0) {
        settle_and_start(run, subject.vehicle);
        watch_vehicle(run->telemetry, "", subject.vehicle);
    } else {
        settle_and_slide(run, subject.body, ground);
        watch_body(run->telemetry, "", subject.body);
    }

    const kp_body_state start = body_state(run->world, subject.body);
    struct journey journey = {rotated(ground.rotation, AXIS_Y), start, start, 0, NAN};
    run->duration = options->seconds;
    bool blew_up = false;
    while (run_until(run, options->seconds)) {
        follow(&journey, body_state(run->world, subject.body), run->time);
        blew_up = blew_up || warn_of_blow_up(run, subject.vehicle, &warnings);
    }
    run_finish(run);
    report_journey(run, &subject, &journey);
    report_lines("warnings", "warning", warnings.text);
}
