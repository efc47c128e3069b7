// A test track: a plane with one published car on it, worked by torques and a steering angle.
#ifndef RUNNER_TRACK_H
#define RUNNER_TRACK_H

#include "runner/cars.h"

#define STOP_SPEED 0.01    // m/s: anything slower has stopped.
#define LOCKING_TORQUE 1e4 // N m on an axle
#define SETTLING_TIME 2.0  // s

// Adds a plane that falls toward +Z. Returns a place on it, turned left by `heading`. In rad.
kp_pose add_slope(kp_world *world, double slope, double heading);
kp_pose add_slope_of(kp_world *world, double slope, double heading, kp_material material);

// Sets a vehicle moving along the ground that it stands on, with its wheels rolling.
void start_rolling(kp_world *world, kp_vehicle vehicle, double speed);

// Of the circle through three points, seen from above; infinite if they lie in a line.
double radius_through(kp_position a, kp_position b, kp_position c);

// Between the hubs of wheels 2 * axle and 2 * axle + 1.
kp_position axle_middle(const kp_world *world, kp_vehicle vehicle, uint32_t axle);

struct track {
    kp_world *world;
    double dt; // s
    const struct car_data *data;
    struct car_totals totals;
    kp_vehicle car;
    kp_body chassis;

    // The controls.
    double drive_torque;        // N m, shared equally by the driven wheels.
    double brake_torque[AXLES]; // N m on each axle.
    double steer;               // rad of the single-track model's wheel, positive to the left.
    double cruise_speed;        // m/s that the drive torque is worked to hold, or 0.
    double speed_deficit;       // m: that controller's integral.
};

// Takes the world, and stands the car in it at `ground`.
struct track track_create(kp_world *world, double dt, const struct car_data *data,
                          const kp_tire_def *tire, kp_pose ground);
void track_destroy(struct track *track);

// Works the controls for the next step. track_step() does that, and steps.
void track_apply(struct track *track);
void track_step(struct track *track);
void track_run(struct track *track, double seconds);

// Sets the car rolling at this speed, and holds it there.
void track_cruise(struct track *track, double speed);

kp_vehicle_state track_car(const struct track *track);
kp_body_state track_chassis(const struct track *track);
double track_axle_load(const struct track *track, uint32_t axle);

#endif
