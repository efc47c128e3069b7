// The cars that results are calculated for: a plain reference car, and two published ones.
#ifndef RUNNER_CARS_H
#define RUNNER_CARS_H

#include "common/build.h"

enum {
    FRONT,
    REAR,
    AXLES
};
enum {
    FRONT_LEFT,
    FRONT_RIGHT,
    REAR_LEFT,
    REAR_RIGHT,
    CAR_WHEELS
};

#define CAR_WHEEL_RADIUS 0.344 // m, of both published cars
#define CAR_WHEEL_INERTIA 1.7  // kg m^2
#define CAR_MAX_STEER (30 * DEGREE)

// From the CommonRoad vehicle models (Althoff and colleagues, Technical University of Munich).
struct car_data {
    const char *name;
    double sprung_mass;      // kg
    double unsprung_mass;    // kg on each axle
    double to_axle[AXLES];   // m from the sprung centre of mass
    double sprung_height;    // m
    double roll_inertia;     // kg m^2, sprung
    double pitch_inertia;    // kg m^2, sprung
    double yaw_inertia;      // kg m^2, of the whole car
    double track[AXLES];     // m
    double spring[AXLES];    // N/m for each wheel
    double damper[AXLES];    // N s/m for each wheel
    double anti_roll[AXLES]; // N m/rad
    double tire_rate;        // N/m
    uint32_t driven_axle;
    double front_brake_share;
};

extern const struct car_data escort_data;
extern const struct car_data bmw_data;

// The sprung and unsprung masses together.
struct car_totals {
    double mass;      // kg
    double wheelbase; // m
    double to_front;  // m from the centre of mass
    double height;    // m
};

struct car_totals car_totals(const struct car_data *data);

// Each stands at its ride height, with its centre of mass over `ground`, whose Y is the ground's
// normal. The chassis' origin is its centre of mass.
kp_vehicle add_published_car(kp_world *world, const struct car_data *data, const kp_tire_def *tire,
                             kp_pose ground);
kp_vehicle add_reference_car(kp_world *world, kp_pose ground);

// The pose `height` m above this one, along its own Y.
kp_pose raised(kp_pose ground, double height);

#endif
