// The BMW drives a figure of eight: one loop on a height field, the other on a triangle mesh.
#include "common/sample_tire.h"
#include "runner/scenes.h"
#include "runner/track.h"

#include <math.h>

#define HALF_LENGTH 75.0   // m of the figure, along z
#define HALF_WIDTH 38.0    // m
#define LOOK_AHEAD 9.0     // m
#define TOP_SPEED 19.0     // m/s
#define CORNERING 4.5      // m/s^2 that the driver is content with
#define BRAKING 2.5        // m/s^2
#define ACCELERATION 2.5   // m/s^2
#define SPEED_GAIN 3.0     // 1/s
#define LONGEST_DRIVE 60.0 // s
#define ROUTE_STEP 0.002   // rad of the route's parameter

static double hills(double x, double z)
{
    return 1.3 * kp_sin(x / 17) * kp_sin(z / 21) + 0.12 * kp_sin(x / 4.3) * kp_sin(z / 3.7);
}

// One lap takes `phase` from 0 to 2 pi.
static kp_position route_at(double phase)
{
    return (kp_position){HALF_WIDTH * kp_sin(2 * phase), 0, HALF_LENGTH * kp_sin(phase)};
}

// The speed from which the driver can still slow down for every bend ahead, and for the finish.
static double safe_speed(double phase)
{
    const double step = 0.02;
    double speed = TOP_SPEED;
    double ahead = 0;
    for (int i = 0; BRAKING * 2 * ahead < TOP_SPEED * TOP_SPEED; i++) {
        const double at = phase + i * step;
        const double radius =
            radius_through(route_at(at - step), route_at(at), route_at(at + step));
        const double there = at < 2 * PI ? CORNERING * radius : 0;
        speed = fmin(speed, sqrt(there + 2 * BRAKING * ahead));
        ahead +=
            distance(route_at(at), route_at(at < 2 * PI ? fmin(at + step, 2 * PI) : at + step));
    }
    return speed;
}

static double advance_to(double phase, kp_position car, double reach)
{
    while (distance(route_at(phase), car) < reach) {
        phase += ROUTE_STEP;
    }
    return phase;
}

// Pure pursuit: steers along the arc that meets the route a little ahead.
static void work_controls(struct track *track, double *aim)
{
    const kp_pose pose = track_chassis(track).pose;
    *aim = advance_to(*aim, (kp_position){pose.position.x, 0, pose.position.z}, LOOK_AHEAD);
    kp_position target = route_at(*aim);
    target.y = pose.position.y;
    kp_vec3 local;
    kp_pose_to_local(&pose, &target, &local);
    track->steer =
        limited(kp_atan2(2 * track->totals.wheelbase * local.x, dot(local, local)), CAR_MAX_STEER);

    const double wanted = SPEED_GAIN * (safe_speed(*aim) - track_car(track).forward_speed);
    const double torque = track->totals.mass * CAR_WHEEL_RADIUS *
                          (*aim < 2 * PI ? fmin(wanted, ACCELERATION) : -BRAKING);
    track->drive_torque = fmax(torque, 0);
    track->brake_torque[FRONT] = fmax(-torque, 0) * track->data->front_brake_share;
    track->brake_torque[REAR] = fmax(-torque, 0) - track->brake_torque[FRONT];
    track_apply(track);
}

static void play(struct run *run)
{
    const struct terrain halves[] = {{hills, -80, 0, 1, 161, 121, false},
                                     {hills, -80, -120, 1, 161, 121, true}};
    for (uint32_t i = 0; i < LENGTH(halves); i++) {
        add_terrain(run->world, &halves[i]);
        watch_terrain(run->telemetry, &halves[i]);
    }
    const kp_tire_def tire = sample_tire();
    const kp_pose start = {{0, 0.05, 0}, turn_about(AXIS_Y, kp_atan2(2 * HALF_WIDTH, HALF_LENGTH))};
    struct track track = track_create(run->world, run->dt, &bmw_data, &tire, start);
    track.brake_torque[FRONT] = track.brake_torque[REAR] = LOCKING_TORQUE;
    track_run(&track, SETTLING_TIME);

    watch_vehicle(run->telemetry, "", track.car);
    run->duration = LONGEST_DRIVE;
    double aim = 0;
    double travelled = 0;
    double top_speed = 0;
    double loads[] = {INFINITY, 0};
    while (run_until(run, LONGEST_DRIVE)) {
        const double speed = track_car(&track).speed;
        travelled += speed * run->dt;
        top_speed = fmax(top_speed, speed);
        for (uint32_t i = 0; i < CAR_WHEELS; i++) {
            const double load = wheel_state(run->world, track.car, i).load;
            loads[0] = fmin(loads[0], load);
            loads[1] = fmax(loads[1], load);
        }
        if (aim >= 2 * PI && speed < STOP_SPEED) {
            break;
        }
        work_controls(&track, &aim);
    }

    run_finish(run);
    report_say("A BMW 320i on PAC2002 tires drives a figure of eight over hills: one loop on a\n"
               "height field, the other on a triangle mesh.");
    report_number("seconds", "time", run->time, 1, "s");
    report_number("travelled_m", "travelled", travelled, 0, "m");
    report_number("top_speed_mps", "top speed", top_speed, 1, "m/s");
    report_number("lightest_load_n", "lightest tire load", loads[0], 0, "N");
    report_number("heaviest_load_n", "heaviest tire load", loads[1], 0, "N");
    report_number("from_start_m", "ends from the start",
                  distance(track_chassis(&track).center, start.position), 1, "m");
}

const struct scene terrain_scene = {"terrain", "A BMW 320i drives a figure of eight over hills",
                                    play};
