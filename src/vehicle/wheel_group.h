// The wheels of one group. The kernel takes a vehicle to a lane and goes through its wheels, so the
// forces on a chassis are summed in wheel order and need no scatter.
//
// Each wheel has one ground in the kernel. If that moves, it is reached through a ground contact,
// outside the kernel: all are read before it runs and all are pushed after, in one order, so that
// it does not matter which vehicles share a block. Whatever else a wheel touches is a wheel
// contact, which contact/impulses.c solves.
#ifndef KPI_VEHICLE_WHEEL_GROUP_H
#define KPI_VEHICLE_WHEEL_GROUP_H

#include "solver/solver_bodies.h"
#include "vehicle/contact/candidates.h"
#include "vehicle/contact/rays.h"

// The other body of a contact, in world axes.
struct kpi_contact_end {
    uint32_t solver_index; // KPI_FIXED_BODY unless it is dynamic.
    kp_vec3 arm;           // m from its centre of mass.
    kp_vec3 carried;       // m/s there, beside the solver body's velocity.
};

// What the kernel reads of a wheel's moving ground. Exists twice, of floats and of lanes.
#define KPI_GROUND_VIEW(real, real3)                                                               \
    real3 velocity; /* m/s under the wheel. */                                                     \
    real unused_a;                                                                                 \
    real inverse_mass_n; /* 1/kg along the normal, allowing for the other wheels on it. */         \
    real inverse_mass_t; /* The same across it. */                                                 \
    real unused_b[2];

struct kpi_ground_contact {
    struct {
        KPI_GROUND_VIEW(float, kp_vec3)
    } view;
    kp_vec3 impulse; // N s on the wheel, which the kernel writes in a row with
    float twist;     // the N m s about the normal.
    struct kpi_contact_end end;
    kp_vec3 normal;
    float sharers;               // How many wheels may be on the same body.
    kp_vec3 *deformable_impulse; // Where it is summed for a soft body, or null.
};

enum {
    KPI_CONTACT_TREAD, // A spring.
    KPI_CONTACT_RIM,
    KPI_CONTACT_SIDEWALL
};

// How many contacts one wheel can have beside its ground.
#define KPI_WHEEL_CONTACTS 4U

// Lasts for one substep. Vectors are in vehicle axes, but for those of `other`.
struct kpi_wheel_contact {
    uint32_t wheel;
    uint32_t kind;
    uint32_t shape;
    struct kpi_contact_end other;
    kp_vec3 normal; // Toward the wheel.
    kp_vec3 arm;    // m from the chassis' centre of mass.
    kp_vec3 axle;
    kp_vec3 per_spin; // m/s that the tire's surface has there for each rad/s of spin.
    float depth;      // m; negative while they are apart.
    float friction;
    float warm_impulse;  // N s along the normal that it starts the substep with, at least.
    float approach;      // m/s before it was solved.
    kp_vec3 impulse;     // N s along the normal, and two ways across it.
    float strut_impulse; // N s that the strut has added for them. Only a wheel's first contact has
                         // it.
};

struct kpi_wheel_entry {
    struct kpi_vehicle *vehicle;
    const struct kpi_body *body;
    uint32_t solver_index;
    uint32_t first_ground_contact; // Its wheels with `moving_ground` have the next ones, in order.
    uint32_t contact_count;        // They follow those of the entries before it.
    // In this substep, a bit for each wheel whose ground the kernel has found, and for each other
    // one that it knows to meet what is still only through its tire's spring.
    uint32_t standing;
    uint32_t soft;
};

struct kpi_wheel_solver {
    const struct kpi_wheel_caster *caster;
    const struct kpi_wheel_kernels *kernels;
    const struct kpi_solver_bodies *bodies;
    struct kpi_wheel_entry *entries;
    struct kpi_wheel_entry **by_layout;
    uint32_t count;
    struct kpi_ground_contact *ground_contacts;
    uint32_t ground_contact_count;
    struct kpi_wheel_contact *contacts;
    uint32_t contact_count;
    bool follows; // Some wheel is followed.
    kp_vec3 gravity;
    kp_vec3 wind;      // m/s
    float air_density; // kg/m^3
    float hit_speed;   // m/s
    float h;           // s: the substep.
    void *first_block; // The kernels' own.
};

// The vehicle's axes now.
KPI_INLINE kp_quat kpi_wheel_entry_rotation(const struct kpi_wheel_entry *entry,
                                            const struct kpi_solver_bodies *bodies)
{
    return kpi_quat_multiply(
        bodies->frames[entry->solver_index].rotation,
        kpi_quat_multiply(kpi_quat_inverse(entry->body->principal), entry->vehicle->frame));
}

struct kpi_wheel_kernels {
    kpi_rays_kernel cast;
    const struct kpi_triangles_kernel *triangles;
    bool (*load)(struct kpi_wheel_solver *solver, struct kpi_arena *arena);
    // Finds the ground of the wheels that stand on one face or are in the air (contact/faces.h),
    // and readies the records of the others to be followed.
    void (*stand)(const struct kpi_wheel_solver *solver);
    // Places each wheel on its ground, measures its slip, and applies the forces of the last
    // substep with those of the air.
    void (*warm_start)(const struct kpi_wheel_solver *solver);
    // Struts and the tires' springs, then grip, driveline and brakes together. Moves the wheels.
    void (*solve)(const struct kpi_wheel_solver *solver);
    void (*store)(const struct kpi_wheel_solver *solver);
};

extern const struct kpi_wheel_kernels KPI_ON_ALL_LANES(kpi_wheel_kernels);

#endif
