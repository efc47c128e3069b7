// The hotrod drives on to the car trailer, is towed unstrapped over rough ground, and drives off.
#include "runner/scenes/haul.h"

#include "runner/scenes.h"
#include "runner/track.h"

#include <math.h>

#define ROUGH_FROM 12.0    // m along z. Level yards lie before and after.
#define ROUGH_TO 132.0     // m
#define ROUGH_EDGE 8.0     // m over which the ground gets rough
#define FINISH 160.0       // m along z
#define SWERVE 7.0         // m to each side
#define BENDS 2            // Whole waves of the route.
#define LOOK_AHEAD 6.0     // m
#define TOWING_SPEED 5.0   // m/s
#define LOADING_SPEED 1.2  // m/s
#define SLOWING 0.6        // m/s^2 with which a driver plans to stop
#define STOP_WITHIN 0.03   // m
#define HOTROD_BEHIND 8.5  // m from the trailer's middle, before loading and after
#define LONGEST_PHASE 60.0 // s

// From 0 in the yards to 1 between them.
static double roughness(double z)
{
    const double inside = fmin(fmax(fmin(z - ROUGH_FROM, ROUGH_TO - z) / ROUGH_EDGE, 0), 1);
    return inside * inside * (3 - 2 * inside);
}

static double rough_ground(double x, double z)
{
    return roughness(z) * (0.35 * kp_sin(z / 9) + 0.1 * kp_sin(x / 2.1) * kp_cos(z / 2.7) +
                           0.03 * kp_sin(z / 0.8 + x / 1.1));
}

static double route_x(double z)
{
    return roughness(z) * SWERVE *
           kp_sin(2 * PI * BENDS * (z - ROUGH_FROM) / (ROUGH_TO - ROUGH_FROM));
}

static kp_towing_state trailer_now(const struct haul *haul)
{
    kp_towing_state state = {.size = sizeof state};
    must(kp_vehicle_get_towing_state(haul->run->world, haul->trailer, &state, WHY));
    return state;
}

// The hotrod's origin, which is between its tires, in the trailer's frame.
static kp_vec3 hotrod_on_deck(const struct haul *haul)
{
    const kp_pose deck = chassis_state(haul->run->world, haul->trailer).pose;
    const kp_pose car = chassis_state(haul->run->world, haul->hotrod).pose;
    kp_vec3 local;
    kp_pose_to_local(&deck, &car.position, &local);
    return local;
}

static void hold(const struct haul *haul, kp_vehicle vehicle)
{
    const kp_vehicle_input input = {.size = sizeof input, .brake = 1, .handbrake = 1};
    must(kp_vehicle_set_input(haul->run->world, vehicle, &input, WHY));
}

// Works the pedals to stop `way` metres ahead, or behind if that is negative. Returns false, with
// the brakes on, once it has.
static bool drive_for(const struct haul *haul, kp_vehicle vehicle, double way, double top_speed,
                      double steer)
{
    const double sign = top_speed < 0 ? -1 : 1;
    const double speed = sign * vehicle_state(haul->run->world, vehicle).forward_speed;
    if (sign * way < STOP_WITHIN) {
        hold(haul, vehicle);
        return fabs(speed) > STOP_SPEED;
    }
    const double lack = fmin(fabs(top_speed), sqrt(2 * SLOWING * sign * way)) - speed;
    const kp_vehicle_input input = {.size = sizeof input,
                                    .throttle = (float)(sign * fmax(0.4 * lack, 0)),
                                    .brake = (float)fmax(-lack, 0),
                                    .steer = (float)steer};
    must(kp_vehicle_set_input(haul->run->world, vehicle, &input, WHY));
    return true;
}

static void wait_for(struct run *run, double seconds)
{
    const double end = run->time + seconds;
    while (run_until(run, end)) {
    }
}

static void work_ramps(const struct haul *haul)
{
    must(kp_vehicle_toggle_ramps(haul->run->world, haul->trailer, WHY));
    const double end = haul->run->time + LONGEST_PHASE;
    double before = INFINITY;
    while (haul->run->time < end && fabs(trailer_now(haul).ramp_angles[0] - before) > 0.002) {
        before = trailer_now(haul).ramp_angles[0];
        wait_for(haul->run, 0.25);
    }
}

// Drives the hotrod along the trailer's middle line, to this far ahead of its centre.
static void move_hotrod(const struct haul *haul, double place, double speed)
{
    const double end = haul->run->time + LONGEST_PHASE;
    while (drive_for(haul, haul->hotrod, place - hotrod_on_deck(haul).z, speed, 0) &&
           run_until(haul->run, end)) {
    }
}

// Pure pursuit: steers along the arc that meets the route a little ahead.
static double steer_truck(const struct haul *haul)
{
    const kp_world *world = haul->run->world;
    const kp_pose pose = chassis_state(world, haul->truck).pose;
    const double z = pose.position.z + LOOK_AHEAD;
    kp_vec3 aim;
    kp_pose_to_local(&pose, &(kp_position){route_x(z), pose.position.y, z}, &aim);
    const kp_wheel_def front = wheel_def(world, haul->truck, 0);
    const double wheelbase = front.position.z - wheel_def(world, haul->truck, 2).position.z;
    return -kp_atan2(2 * wheelbase * aim.x, dot(aim, aim)) / front.max_steer;
}

static void tow(struct haul *haul)
{
    struct run *run = haul->run;
    const kp_vec3 parked = hotrod_on_deck(haul);
    const double end = run->time + LONGEST_PHASE;
    while (drive_for(haul, haul->truck, FINISH - chassis_state(run->world, haul->truck).center.z,
                     TOWING_SPEED, steer_truck(haul)) &&
           run_until(run, end)) {
        const kp_vec3 now = hotrod_on_deck(haul);
        const double shift = magnitude((kp_vec3){now.x - parked.x, 0, now.z - parked.z});
        kp_joint_state hitch = {.size = sizeof hitch};
        must(kp_joint_get_state(run->world, haul->hitch, &hitch, WHY));
        haul->shift_now = 1000 * shift;
        haul->angle_now = trailer_now(haul).hitch_angle / DEGREE;
        haul->towed += vehicle_state(run->world, haul->trailer).speed * run->dt;
        haul->cargo_shift = fmax(haul->cargo_shift, shift);
        haul->worst_gap = fmax(haul->worst_gap, hitch.gap);
        haul->widest_angle = fmax(haul->widest_angle, fabs(haul->angle_now));
    }
}

void haul_build(struct haul *haul, struct run *run)
{
    kp_world *world = run->world;
    const struct terrain ground = {rough_ground, -30, -30, 0.5F, 121, 441, false};
    add_terrain(world, &ground);
    watch_terrain(run->telemetry, &ground);

    *haul = (struct haul){.run = run};
    must(kp_preset_spawn(world, KP_PRESET_TOW_TRUCK, NULL, &haul->truck, WHY));
    must(kp_preset_spawn(world, KP_PRESET_CAR_TRAILER, NULL, &haul->trailer, WHY));
    kp_hitch_def hitch;
    kp_hitch_def_init(&hitch, sizeof hitch);
    hitch.tower = haul->truck;
    hitch.trailer = haul->trailer;
    hitch.flags = KP_HITCH_LINE_UP;
    must(kp_hitch_def_fit(world, &hitch, WHY));
    must(kp_hitch_create(world, &hitch, &haul->hitch, WHY));
    const kp_pose behind =
        pose_at(0, 0, chassis_state(world, haul->trailer).pose.position.z - HOTROD_BEHIND);
    must(kp_preset_spawn(world, KP_PRESET_HOTROD, &behind, &haul->hotrod, WHY));
    must(kp_body_set_dent_field(world, vehicle_state(world, haul->hotrod).chassis, NULL, NULL, 0, 0,
                                WHY));
    hold(haul, haul->truck);
    hold(haul, haul->hotrod);

    watch_vehicle(run->telemetry, "truck", haul->truck);
    watch_vehicle(run->telemetry, "trailer", haul->trailer);
    watch_vehicle(run->telemetry, "hotrod", haul->hotrod);
    watch_number(run->telemetry, "cargo_shift_mm", "Shift on the deck, mm", "hotrod",
                 &haul->shift_now);
    watch_number(run->telemetry, "hitch_angle_deg", "Hitch angle, deg", "trailer",
                 &haul->angle_now);
}

void haul_play(struct haul *haul)
{
    work_ramps(haul);
    move_hotrod(haul, 0, LOADING_SPEED);
    work_ramps(haul);
    haul->deck_height = chassis_state(haul->run->world, haul->hotrod).pose.position.y;
    tow(haul);
    work_ramps(haul);
    move_hotrod(haul, -HOTROD_BEHIND, -2 * LOADING_SPEED);

    kp_towing_def fittings = {.size = sizeof fittings};
    must(kp_vehicle_get_towing(haul->run->world, haul->trailer, &fittings, WHY));
    haul->clearance = fittings.ramp_hinge.z - hotrod_on_deck(haul).z;
    haul->deepest_dent = damage_state(haul->run->world, haul->hotrod).deepest_dent;
}

void haul_report(const struct haul *haul)
{
    report_say(
        "The ramps come down and the hotrod drives on to the car trailer. The tow truck hauls\n"
        "it, held by its brakes alone, through bends over rough ground. Then it backs off.");
    report_number("deck_height_m", "parked at a height of", haul->deck_height, 2, "m");
    report_number("towed_m", "towed", haul->towed, 0, "m");
    report_number("widest_hitch_angle_deg", "widest hitch angle", haul->widest_angle, 0, "deg");
    report_number("worst_hitch_gap_m", "worst hitch gap", haul->worst_gap, 5, "m");
    report_number("cargo_shift_m", "worst shift on deck", haul->cargo_shift, 3, "m");
    report_number("deepest_dent_m", "deepest dent on arrival", haul->deepest_dent, 3, "m");
    report_number("clear_of_trailer_m", "ends clear by", haul->clearance, 1, "m");
}

static void play(struct run *run)
{
    struct haul haul;
    haul_build(&haul, run);
    run->duration = HAUL_DURATION;
    haul_play(&haul);
    run_finish(run);
    haul_report(&haul);
    report_number("seconds", "time", run->time, 1, "s");
}

const struct scene haul_scene = {"haul", "The tow truck hauls the hotrod on the car trailer", play};
