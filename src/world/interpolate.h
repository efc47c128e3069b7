// Poses within the last step, for drawing. Nothing here affects a result.
#ifndef KPI_WORLD_INTERPOLATE_H
#define KPI_WORLD_INTERPOLATE_H

#include "world/world.h"

// In a step, before they move: notes where this call found the bodies that are awake.
KPI_INLINE void kpi_body_remember(const kp_world *world, struct kpi_body *body)
{
    if (body->before.call != world->calls) {
        body->before = (struct kpi_body_before){{body->position, body->rotation}, world->calls};
    }
}

kp_pose kpi_pose_between(const kp_pose *from, const kp_pose *to, float share);
kp_pose kpi_body_pose_between(const kp_world *world, uint32_t index, float share);
kp_pose kpi_wheel_pose_between(const kp_world *world, const struct kpi_vehicle *vehicle,
                               uint32_t wheel, float share);

#endif
