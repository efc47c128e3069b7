// Finds the planes that bound what a wheel touches. Positions are from the chassis' centre of mass,
// in world axes.
//
// The tire is pushed out of the deepest thing, then out of the deepest that is left, and so on.
// What it is clear of by then is never met: the inner edges of a mesh, or the seam between flush
// boxes.
#ifndef KPI_VEHICLE_CONTACT_SEARCH_H
#define KPI_VEHICLE_CONTACT_SEARCH_H

#include "solver/solver_bodies.h"
#include "vehicle/contact/candidates.h"
#include "vehicle/contact/nearby.h"

// What a tire is this near to gets a plane, so that it has one before they touch.
#define KPI_TIRE_MARGIN 0.01F // m

// A tire no deeper than this in a shape is clear of it.
#define KPI_TIRE_IS_CLEAR 2e-4F // m

// A plane faces the tread if it leans less than 45 degrees toward the axle.
#define KPI_TREAD_SINE_SQUARED 0.5F

#define KPI_MOST_PLANES 4U

// One wheel at one moment.
struct kpi_wheel_probe {
    const struct kpi_wheel_caster *caster;
    const struct kpi_triangles_kernel *triangles;
    const struct kpi_vehicle *vehicle;
    kp_position origin;
    kp_quat rotation; // Of the vehicle's axes.
    struct kpi_matrix axes;
    struct kpi_wheel *wheel;
    const kp_wheel_def *def;
    struct kpi_tire_solid tire; // Unloaded.
};

// Shapes that move as one: those of a body, or all that are still.
struct kpi_wheel_obstacle {
    const struct kpi_body *body; // Null for all that are still.
    uint32_t solver_index;       // KPI_FIXED_BODY unless it is dynamic.
    kp_vec3 center;              // Its centre of mass, now.
    kp_quat turn;                // Since the step began.
    struct kpi_motion velocity;
};

#define KPI_STILL_WORLD ((struct kpi_wheel_obstacle){.turn = {0, 0, 0, 1}})

typedef void (*kpi_obstacle_visitor)(void *context, const struct kpi_solid *solid, uint32_t shape);

// Visits each piece of the obstacle that stops the vehicle's wheels. What is still and lies outside
// `box` is left out.
void kpi_wheel_visit_obstacle(const struct kpi_wheel_probe *probe,
                              const struct kpi_wheel_obstacle *obstacle, struct kpi_box box,
                              kpi_obstacle_visitor visit, void *context);

struct kpi_wheel_plane {
    struct kpi_tire_touch touch; // Its depth is for the probe's own hub.
    uint32_t shape;              // For another vehicle's tire, its `filter_shape`.
    uint32_t slot;
};

struct kpi_wheel_planes {
    uint32_t count;
    kp_vec3 escape; // m: the least move that took the tire out of them.
    struct kpi_wheel_plane items[KPI_MOST_PLANES];
};

// The one plane that takes the place of two: leaving it is the shortest way out of both. Returns
// the share of the push that is the second's.
float kpi_tire_touch_combine(struct kpi_tire_touch *touch, const struct kpi_tire_touch *other);

typedef void (*kpi_still_visitor)(void *context, const struct kpi_shape *shape, uint32_t index);

// Visits the shapes that are still and can stop a vehicle's wheels. It may skip those outside
// `box`, which is given from `origin`.
void kpi_wheels_visit_still(const struct kpi_wheel_caster *caster,
                            const struct kpi_vehicle *vehicle, const kp_position *origin,
                            const struct kpi_box *box, kpi_still_visitor visit, void *context);

// For a round wheel with its hub at `hub`. Returns false if that is inside a shape.
bool kpi_wheel_find_planes(const struct kpi_wheel_probe *probe,
                           const struct kpi_wheel_obstacle *obstacle, kp_vec3 hub,
                           struct kpi_wheel_planes *planes);

// Casts a ray down the strut, from `above` the hub to `below` it, both in m. On a deformable mesh
// it sweeps a round wheel's own shape. The plane's depth is left for the caller to set.
bool kpi_wheel_cast_strut(const struct kpi_wheel_probe *probe,
                          const struct kpi_wheel_obstacle *obstacle, float above, float below,
                          struct kpi_wheel_plane *plane);

// Moves a box along its own z, by at most `reach` m. The plane is of the first thing that it meets,
// and its depth is how far the box would be in that at the end.
bool kpi_wheel_cast_box(const struct kpi_wheel_probe *probe,
                        const struct kpi_wheel_obstacle *obstacle, const struct kpi_convex *box,
                        float reach, struct kpi_wheel_plane *plane);

#endif
