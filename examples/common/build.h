// Short ways to fill a world and read it. Each gives up if the library refuses.
//
// Up is +Y. Vehicles face +Z, so their left is +X.
#ifndef COMMON_BUILD_H
#define COMMON_BUILD_H

#include "common/command.h"
#include "common/threads.h"

#define GRAVITY 9.81 // m/s^2
#define PI 3.14159265358979323846
#define DEGREE (PI / 180) // rad

#define AXIS_X ((kp_vec3){1, 0, 0})
#define AXIS_Y ((kp_vec3){0, 1, 0})
#define AXIS_Z ((kp_vec3){0, 0, 1})

// A world in which nothing sleeps. The allocator may be null.
kp_world *world_awake(uint32_t lanes, kp_allocator allocator, void *context);

// Has the worlds that world_awake() makes from now on step on this many threads.
void use_threads(uint32_t count);

kp_pose pose_at(double x, double y, double z);
kp_quat turn_about(kp_vec3 axis, double angle);
kp_vec3 rotated(kp_quat rotation, kp_vec3 vector);
kp_vec3 difference(kp_vec3 a, kp_vec3 b);
double dot(kp_vec3 a, kp_vec3 b);
double magnitude(kp_vec3 vector);
double distance(kp_position a, kp_position b);

// `value`, but no further from 0 than `limit`.
double limited(double value, double limit);

// The whole number of steps that comes nearest to a time.
uint64_t steps_in(double seconds, double dt);

kp_body add_body(kp_world *world, uint32_t type, kp_pose pose);

// The defaults, with this kind.
kp_shape_def shape_of_kind(uint32_t kind);
kp_shape_def box_of(float half_x, float half_y, float half_z);
void add_shape(kp_world *world, kp_body body, kp_shape_def def);

// A static, endless plane through the origin.
void add_plane(kp_world *world, kp_quat rotation, kp_material material);

kp_material add_material(kp_world *world, float friction, float grip);
void set_mass(kp_world *world, kp_body body, double mass, kp_vec3 inertia);

kp_body_state body_state(const kp_world *world, kp_body body);
kp_vehicle_state vehicle_state(const kp_world *world, kp_vehicle vehicle);
kp_wheel_state wheel_state(const kp_world *world, kp_vehicle vehicle, uint32_t wheel);
kp_wheel_def wheel_def(const kp_world *world, kp_vehicle vehicle, uint32_t wheel);
kp_body_state chassis_state(const kp_world *world, kp_vehicle vehicle);
kp_softbody_state softbody_state(const kp_world *world, kp_softbody softbody);

// A Rigs of Rods file, and its model. The caller destroys it.
kp_truck *must_read_truck(const char *path, const kp_soft_model **model);
kp_damage_state damage_state(const kp_world *world, kp_vehicle vehicle);
kp_part_state part_state(const kp_world *world, kp_part part);

#endif
