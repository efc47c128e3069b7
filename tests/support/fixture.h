// Worlds for tests: bodies in a line each, and the reference car. Every call asserts its success.
#ifndef TESTS_SUPPORT_FIXTURE_H
#define TESTS_SUPPORT_FIXTURE_H

#include "kingpin/kingpin.h"

#define GRAVITY 9.81 // m/s^2, along -Y
#define DEGREE (3.14159265358979323846 / 180)

// "All rates", in Hz.
enum {
    RATE_COUNT = 5
};
extern const double RATES[RATE_COUNT];

// Sleep is off, since it hides creep.
kp_world *fixture_world(void);
kp_world *fixture_world_with_sleep(void);

// Leans gravity by `angle` toward the horizontal unit vector (x, z), which makes level ground a
// slope.
void fixture_tilt(kp_world *world, double angle, float x, float z);
void fixture_gravity(kp_world *world, kp_vec3 gravity);
void fixture_run(kp_world *world, double seconds, double hz);

kp_quat fixture_turn(kp_vec3 axis, double angle);
kp_pose fixture_at(double x, double y, double z);
kp_material fixture_material(kp_world *world, float friction, float restitution, float grip);

kp_shape_def fixture_box(float x, float y, float z); // By its half extents.
kp_shape_def fixture_round(uint32_t kind, float radius, float half_height);

// With a `mass` of 0, the shape's density gives it.
kp_body fixture_body(kp_world *world, uint32_t type, kp_pose pose, kp_shape_def shape, float mass);
kp_body fixture_bare_body(kp_world *world, uint32_t type, kp_pose pose); // Without shapes.
kp_shape fixture_first_shape(const kp_world *world, kp_body body);
void fixture_set_type(kp_world *world, kp_body body, uint32_t type);
void fixture_set_velocity(kp_world *world, kp_body body, kp_vec3 linear, kp_vec3 angular);
kp_body_state fixture_state(const kp_world *world, kp_body body);
uint64_t fixture_hash(const kp_world *world);

// Level ground at y = 0. The grid is a mesh or height field of square cells, from -4 m to
// `length` along z and `width` wide about x = 0.
kp_body fixture_plane(kp_world *world, kp_material material);
kp_body fixture_grid(kp_world *world, uint32_t kind, float width, float length, float cell,
                     kp_material material);

// Counts the last step's events of a kind, and copies the last of them to `out`, if not null.
uint32_t fixture_events(const kp_world *world, uint32_t kind, kp_event *out);

// The reference car: 1500 kg, with its centre of mass central and 0.5 m high at rest; wheelbase 2.6
// m and track 1.6 m; wheels of 0.3 m and 1 kg m^2 on 35 kN/m and 3.5 kN s/m; friction 1, on a curve
// that does not fall. It faces +Z, so its left is +X. Wheels 0 and 1 are in front, the left first.
#define CAR_MASS 1500.0
#define CAR_ROLLING_MASS (CAR_MASS + 4 * 1.0 / (0.3 * 0.3))
#define CAR_HEIGHT 0.5
#define CAR_RADIUS 0.3
#define CAR_SAG (CAR_MASS * GRAVITY / (4 * 35000))

struct car_plan {
    kp_body_def body;
    kp_mass mass;
    kp_shape_def shape;
    kp_vehicle_def vehicle;
    kp_tire_short_form tire;
    kp_wheel_def wheels[KP_MAX_WHEELS];
    uint32_t wheel_count;
};

struct car {
    kp_world *world;
    kp_body body;
    kp_vehicle vehicle;
    uint32_t wheel_count;
};

// At rest on y = 0, at the origin. More than two axles share the same springs and wheelbase.
struct car_plan car_plan(uint32_t axles);
struct car car_build(kp_world *world, const struct car_plan *plan);
struct car reference_car(kp_world *world);

// Of a small hatchback, with only what has no default.
kp_data_sheet fixture_data_sheet(void);

// Totals at the wheels: drive on the last two, brake on all.
void car_torques(const struct car *car, double drive, double brake);
void car_input(const struct car *car, float throttle, float brake, float handbrake, float steer);
void car_set_speed(const struct car *car, double speed);
kp_body_state car_body(const struct car *car);
kp_vehicle_state car_state(const struct car *car);
kp_wheel_state car_wheel(const struct car *car, uint32_t wheel);

double length_of(kp_vec3 a);
double distance_between(kp_position a, kp_position b);

// Of the pose's +Z about +Y, from the world's +Z.
double heading_of(kp_pose pose);

#endif
