#include "runner/track.h"

#include <math.h>

// The cruise control closes a gap at this rate, critically damped.
#define CRUISE_RATE 2.0    // 1/s
#define CRUISE_HARDEST 3.0 // m/s^2

kp_pose add_slope(kp_world *world, double slope, double heading)
{
    return add_slope_of(world, slope, heading, 0);
}

kp_pose add_slope_of(kp_world *world, double slope, double heading, kp_material material)
{
    const kp_quat tilt = turn_about(AXIS_X, slope);
    add_plane(world, tilt, material);
    const kp_quat turn = turn_about(AXIS_Y, heading);
    kp_pose ground = pose_at(0, 0, 0);
    kp_quat_multiply(&tilt, &turn, &ground.rotation);
    return ground;
}

void start_rolling(kp_world *world, kp_vehicle vehicle, double speed)
{
    must(kp_vehicle_set_speed(world, vehicle, (float)speed, WHY));

    // A chassis that stands nose down would otherwise be aimed into the ground.
    const kp_vehicle_state state = vehicle_state(world, vehicle);
    const kp_vec3 normal =
        state.wheel_count > 0 ? wheel_state(world, vehicle, 0).ground_normal : (kp_vec3){0};
    const kp_vec3 v = body_state(world, state.chassis).linear_velocity;
    const float into = (float)dot(v, normal);
    const kp_vec3 along = {v.x - into * normal.x, v.y - into * normal.y, v.z - into * normal.z};
    if (magnitude(along) > 0) {
        const float scale = (float)(fabs(speed) / magnitude(along));
        const kp_vec3 velocity = {along.x * scale, along.y * scale, along.z * scale};
        must(kp_body_set_velocity(world, state.chassis, &velocity, NULL, WHY));
    }
}

double radius_through(kp_position a, kp_position b, kp_position c)
{
    a.y = b.y = c.y = 0;
    const double twice_area = fabs((b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x));
    return twice_area > 0 ? distance(a, b) * distance(b, c) * distance(c, a) / (2 * twice_area)
                          : INFINITY;
}

kp_position axle_middle(const kp_world *world, kp_vehicle vehicle, uint32_t axle)
{
    const kp_position a = wheel_state(world, vehicle, 2 * axle).pose.position;
    const kp_position b = wheel_state(world, vehicle, 2 * axle + 1).pose.position;
    return (kp_position){(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2};
}

struct track track_create(kp_world *world, double dt, const struct car_data *data,
                          const kp_tire_def *tire, kp_pose ground)
{
    const kp_vehicle car = add_published_car(world, data, tire, ground);
    return (struct track){.world = world,
                          .dt = dt,
                          .data = data,
                          .totals = car_totals(data),
                          .car = car,
                          .chassis = vehicle_state(world, car).chassis};
}

void track_destroy(struct track *track)
{
    kp_world_destroy(track->world);
}

static void hold_speed(struct track *track)
{
    const double gap = track->cruise_speed - track_car(track).speed;
    const double rate = fmin(CRUISE_RATE, 0.25 / track->dt);
    const double wanted = 2 * rate * gap + rate * rate * track->speed_deficit;
    if (fabs(wanted) < CRUISE_HARDEST) {
        track->speed_deficit += gap * track->dt;
    }
    track->drive_torque = limited(wanted, CRUISE_HARDEST) * track->totals.mass * CAR_WHEEL_RADIUS;
}

// Ideal Ackermann geometry, set directly, so that the driver's smoothing plays no part.
static double front_wheel_angle(const struct track *track, uint32_t wheel)
{
    const double to_left = (wheel == FRONT_LEFT ? 0.5 : -0.5) * track->data->track[FRONT];
    const double sine = kp_sin(track->steer);
    return kp_atan2(sine, kp_cos(track->steer) - sine * to_left / track->totals.wheelbase);
}

void track_apply(struct track *track)
{
    if (track->cruise_speed > 0) {
        hold_speed(track);
    }
    kp_wheel_control controls[CAR_WHEELS];
    for (uint32_t i = 0; i < CAR_WHEELS; i++) {
        const uint32_t axle = i / 2;
        controls[i] = (kp_wheel_control){
            .size = sizeof controls[i],
            .drive_torque = axle == track->data->driven_axle ? (float)(track->drive_torque / 2) : 0,
            .brake_torque = (float)(track->brake_torque[axle] / 2),
            .steer_angle = axle == FRONT ? (float)-front_wheel_angle(track, i) : 0,
        };
    }
    must(kp_vehicles_set_controls(track->world, &track->car, 1, controls, CAR_WHEELS,
                                  sizeof controls[0], WHY));
}

void track_step(struct track *track)
{
    track_apply(track);
    must(kp_world_step(track->world, track->dt, WHY));
}

void track_run(struct track *track, double seconds)
{
    for (uint64_t i = steps_in(seconds, track->dt); i > 0; i--) {
        track_step(track);
    }
}

void track_cruise(struct track *track, double speed)
{
    start_rolling(track->world, track->car, speed);
    track->cruise_speed = speed;
}

kp_vehicle_state track_car(const struct track *track)
{
    return vehicle_state(track->world, track->car);
}

kp_body_state track_chassis(const struct track *track)
{
    return body_state(track->world, track->chassis);
}

double track_axle_load(const struct track *track, uint32_t axle)
{
    return (double)wheel_state(track->world, track->car, 2 * axle).load +
           wheel_state(track->world, track->car, 2 * axle + 1).load;
}
