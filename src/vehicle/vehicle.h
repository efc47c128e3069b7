// Vehicles: a chassis, its wheels and its driver.
#ifndef KPI_VEHICLE_VEHICLE_H
#define KPI_VEHICLE_VEHICLE_H

#include "body/scene.h"
#include "driveline/driver.h"
#include "vehicle/masses.h"
#include "vehicle/suspension/suspension.h"
#include "vehicle/tire/tire.h"
#include "vehicle/tracks.h"

enum {
    KPI_WHEELS_BUSY = 1, // One is driven by the host, turns, or moves on its strut.
    KPI_WHEELS_BLEW_UP = 2,
    KPI_WHEELS_STRUCK = 4 // One may have a hit to report.
};

// What stability control does in this step. Each brake is a share of the pedal, which is added on
// the left of that end and taken away on the right.
#define KPI_STABILITY(real)                                                                        \
    real front_brake;                                                                              \
    real rear_brake;                                                                               \
    real divide;    /* m along the vehicle, between its two ends. */                               \
    real rear_slip; /* The tangent of the rear's slip angle, filtered. */

struct kpi_stability {
    KPI_STABILITY(float)
};

struct kpi_vehicle {
    struct kpi_slot slot;
    kp_vehicle_def def;
    uint64_t layout; // Vehicles share a block of lanes only if this is equal.
    uint32_t body;
    uint32_t first_wheel;
    uint32_t wheel_count;
    uint32_t filter_shape;                // The shape whose filter its wheels use, or KPI_NONE.
    uint32_t attached[KPI_VEHICLE_SLOTS]; // Its records in other features; see base/features.h.
    kp_quat frame;                        // From vehicle axes to the chassis'.
    kp_vec3 acceleration;                 // m/s^2; within a step, the velocity that it began with.
    kp_vec3 angular_acceleration;         // rad/s^2, likewise.
    uint32_t host_wheels;                 // A bit for each wheel that has a record of host_wheel.h.

    // From its wheels.
    float wheelbase;   // m between the two ends that set the curvature of a turn, or 0.
    float front_steer; // rad at those two ends.
    float rear_steer;
    float middle;        // m: the mean y.
    float driven_radius; // m
    uint32_t only_rays;  // 1 if it has wheels but no tracks, and all cast rays and are attached.
    uint32_t uses;       // The KPI_USES_ bits of its suspensions.

    struct kpi_sprung_mass sprung;
    struct kpi_tracks tracks;

    // From the start of this step, with a bit for each wheel.
    uint32_t followed;      // What it touches is found again in every substep.
    uint32_t moving_ground; // It is near something dynamic or moving.
    uint32_t wheel_news;    // KPI_WHEELS_ bits, from this step's solve.
    struct kpi_stability stability;
    struct kpi_driver driver;
};

struct kpi_vehicles {
    struct kpi_pool pool;
    struct kpi_runs wheels;
    struct kpi_pool wheel_types;
    struct kpi_pool suspensions;
    struct kpi_pool tires;
    struct kpi_drivelines drivelines;
    struct kpi_pool cues;
    struct kpi_pool host_wheels;
};

extern const struct kpi_layout kpi_vehicle_layout;
extern const struct kpi_layout kpi_wheel_layout;

// The index of the vehicle whose chassis it is, or KPI_NONE.
KPI_INLINE uint32_t kpi_vehicle_of_body(const struct kpi_body *body)
{
    return body->attached[KPI_ON_BODY_VEHICLE];
}

KPI_INLINE struct kpi_vehicle *kpi_vehicle_at(const struct kpi_vehicles *vehicles, uint32_t index)
{
    return (struct kpi_vehicle *)vehicles->pool.records.items + index;
}

KPI_INLINE struct kpi_wheel *kpi_wheel_at(const struct kpi_vehicles *vehicles,
                                          const struct kpi_vehicle *vehicle, uint32_t wheel)
{
    return (struct kpi_wheel *)vehicles->wheels.items.items + vehicle->first_wheel + wheel;
}

// Starts to fetch a vehicle's wheels from memory.
KPI_INLINE void kpi_wheels_prefetch(const struct kpi_vehicles *vehicles,
                                    const struct kpi_vehicle *vehicle)
{
    if (vehicle->wheel_count > 0) {
        kpi_prefetch_all(kpi_wheel_at(vehicles, vehicle, 0),
                         vehicle->wheel_count * sizeof(struct kpi_wheel));
    }
}

KPI_INLINE const kp_wheel_def *kpi_wheel_def(const struct kpi_vehicles *vehicles,
                                             const struct kpi_wheel *wheel)
{
    return &kpi_wheel_type_at(&vehicles->wheel_types, wheel->type)->def;
}

// N/m at the pressure that it has.
KPI_INLINE float kpi_wheel_tire_rate(const struct kpi_vehicles *vehicles,
                                     const struct kpi_wheel *wheel)
{
    return wheel->masses.tire_rate *
           kpi_wheel_type_at(&vehicles->wheel_types, wheel->type)->tuning.tire_rate;
}

KPI_INLINE struct kpi_tire *kpi_wheel_tire(const struct kpi_vehicles *vehicles,
                                           const struct kpi_wheel *wheel)
{
    return kpi_tire_at(&vehicles->tires, kpi_handle_index(kpi_wheel_def(vehicles, wheel)->tire));
}

KPI_INLINE const struct kpi_suspension *kpi_wheel_suspension(const struct kpi_vehicles *vehicles,
                                                             const struct kpi_wheel *wheel)
{
    return kpi_suspension_at(&vehicles->suspensions, wheel->suspension);
}

// Whether the driver or a fork turns it.
KPI_INLINE bool kpi_wheel_steers(const struct kpi_vehicles *vehicles, const struct kpi_wheel *wheel)
{
    return kpi_wheel_def(vehicles, wheel)->max_steer != 0 ||
           (kpi_wheel_suspension(vehicles, wheel)->uses & KPI_USES_FORK) != 0;
}

// A bit for each wheel that the belt of one track joins now.
KPI_INLINE uint32_t kpi_belt_wheels(const struct kpi_vehicles *vehicles,
                                    const struct kpi_vehicle *vehicle, uint32_t side)
{
    uint32_t wheels = 0;
    for (uint32_t left = vehicle->tracks.wheels[side]; left != 0; left &= left - 1) {
        const uint32_t index = kpi_lowest_bit(left);
        wheels |= kpi_wheel_at(vehicles, vehicle, index)->released ? 0 : 1U << index;
    }
    return wheels;
}

// The vehicle's forward, left and up in the world.
KPI_INLINE struct kpi_matrix kpi_vehicle_axes(const struct kpi_vehicle *vehicle,
                                              const struct kpi_body *body)
{
    return kpi_matrix_of(kpi_quat_multiply(body->rotation, vehicle->frame));
}

// The chassis' centre of mass in vehicle axes.
KPI_INLINE kp_vec3 kpi_vehicle_center(const struct kpi_vehicle *vehicle,
                                      const struct kpi_body *body)
{
    return kpi_unrotate(vehicle->frame, body->center);
}

// From the chassis' centre of mass to a hub, in world axes.
KPI_INLINE kp_vec3 kpi_wheel_hub(const struct kpi_vehicle *vehicle, const struct kpi_wheel *wheel,
                                 const struct kpi_body *body)
{
    return kpi_body_arm(body, kpi_rotate(vehicle->frame, kpi_wheel_path(wheel)));
}

// The same to where the tire's forces act.
KPI_INLINE kp_vec3 kpi_wheel_tip(const struct kpi_vehicle *vehicle, const struct kpi_wheel *wheel,
                                 const struct kpi_body *body)
{
    const kp_vec3 tip = kpi_add(kpi_wheel_path(wheel), wheel->ground.offset);
    return kpi_body_arm(body, kpi_rotate(vehicle->frame, tip));
}

kp_result kpi_vehicles_init(struct kpi_vehicles *vehicles, struct kpi_memory *memory,
                            kp_error *error);

// The checks that go beyond each field's range.
kp_result kpi_vehicle_def_check(const kp_vehicle_def *def, kp_error *error);
kp_result kpi_wheel_def_check(const kp_wheel_def *def, uint32_t index, uint32_t count,
                              kp_error *error);

kp_result kpi_vehicles_reserve(struct kpi_vehicles *vehicles, struct kpi_memory *memory,
                               uint32_t wheel_count, kp_error *error);

// Room has been reserved, and the definitions checked. Call kpi_vehicle_refresh() next.
uint32_t kpi_vehicle_add(struct kpi_vehicles *vehicles, uint32_t body, const kp_vehicle_def *def,
                         const kp_wheel_def *wheels, uint32_t count);
void kpi_vehicle_remove(struct kpi_vehicles *vehicles, uint32_t index);

// Room has been reserved for one more type of wheel.
void kpi_wheel_set_def(struct kpi_vehicles *vehicles, struct kpi_wheel *wheel,
                       const kp_wheel_def *def);

// The definition as the host gave it, before it was bent.
kp_wheel_def kpi_wheel_made_def(const struct kpi_vehicles *vehicles, const struct kpi_wheel *wheel);

// Seats a wheel otherwise than its definition says. Room has been reserved for one more type.
void kpi_wheel_bend(struct kpi_vehicles *vehicles, struct kpi_wheel *wheel,
                    struct kpi_wheel_seat seat);

// Works out all that follows from the definitions, the driveline's axles and the chassis' shapes,
// and the chassis' `extra_box`.
void kpi_vehicle_refresh(const struct kpi_vehicles *vehicles, struct kpi_vehicle *vehicle,
                         const struct kpi_scene *scene);

// Takes the wheels that stand on `shape`, or all for KPI_NONE, off the ground until the next step.
void kpi_vehicle_forget_ground(const struct kpi_vehicles *vehicles,
                               const struct kpi_vehicle *vehicle, uint32_t shape);

// Sets the chassis going forward and the wheels rolling, and wakes it.
void kpi_vehicle_set_speed(const struct kpi_vehicles *vehicles, const struct kpi_vehicle *vehicle,
                           struct kpi_scene *scene, float speed);

// Stops the wheels and lets go of all input.
void kpi_vehicle_halt(const struct kpi_vehicles *vehicles, struct kpi_vehicle *vehicle);

// The turn from vehicle axes to the wheel's, without its spin. Its y is the axle.
kp_quat kpi_wheel_turn(const struct kpi_wheel *wheel, const kp_wheel_def *def);

// A wheel as a plain shape, from the chassis' centre of mass in world axes.
struct kpi_convex kpi_wheel_convex(const struct kpi_vehicles *vehicles,
                                   const struct kpi_vehicle *vehicle, const struct kpi_wheel *wheel,
                                   const struct kpi_body *chassis);

// The part of kpi_vehicle_refresh() that a load needs: all that is not saved.
void kpi_vehicle_derive(const struct kpi_vehicles *vehicles, struct kpi_vehicle *vehicle,
                        const struct kpi_body *chassis);

// The properties of a body that is a chassis. Its extra bounds are all that its wheels can reach.
#define KPI_CHASSIS_PROPERTIES                                                                     \
    (KPI_IS_ACTOR | KPI_HAS_EXTRA_BOUNDS | KPI_WAKES_WHEN_NEAR | KPI_PUSHES_ONE_WAY)

#endif
