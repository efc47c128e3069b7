// The solver bodies, as lanes.
#ifndef KPI_SOLVER_SOLVER_BODIES_LANES_H
#define KPI_SOLVER_SOLVER_BODIES_LANES_H

#include "math/lanes.h"
#include "solver/solver_bodies.h"

struct motion_lanes {
    lanes3 linear;
    lanes thickness;
    lanes3 angular;
    lanes unused_b;
};

struct frame_lanes {
    lanes4 rotation;
    lanes3 inverse_inertia;
    lanes inverse_mass;
};

KPI_INLINE float l_in_lane(lanes values, uint32_t lane)
{
    float all[KPI_WIDTH];
    l_store(all, values);
    return all[lane % KPI_WIDTH];
}

KPI_INLINE kp_vec3 l3_in_lane(lanes3 values, uint32_t lane)
{
    return (kp_vec3){l_in_lane(values.x, lane), l_in_lane(values.y, lane),
                     l_in_lane(values.z, lane)};
}

// From a body's velocity to its displacement, in bytes. Twice this leads to its frame.
KPI_INLINE size_t l_solver_body_step(const struct kpi_solver_bodies *solver_bodies)
{
    return (size_t)(solver_bodies->displacement - solver_bodies->velocity) *
           sizeof(struct kpi_motion);
}

// axes * diagonal * axes^T
KPI_INLINE lanes3x3 l_tensor(const lanes3x3 *axes, lanes3 diagonal)
{
    const lanes3x3 scaled = {l3_scale(axes->x, diagonal.x), l3_scale(axes->y, diagonal.y),
                             l3_scale(axes->z, diagonal.z)};
    const lanes3 x = l3_apply(&scaled, (lanes3){axes->x.x, axes->y.x, axes->z.x});
    const lanes3 y = l3_apply(&scaled, (lanes3){axes->x.y, axes->y.y, axes->z.y});
    const lanes3 z = l3_apply(&scaled, (lanes3){axes->x.z, axes->y.z, axes->z.z});
    // It is symmetric, so the parts that are left out here are never worked out.
    return (lanes3x3){x, {x.y, y.y, y.z}, {x.z, y.z, z.z}};
}

// What an implicit decay takes off in one substep, as a share; `amount` is its rate times that.
KPI_INLINE lanes l_decay_share(lanes amount)
{
    return l_div(amount, l_offset(amount, 1));
}

#endif
