// The second half of continuous collision. Contacts foresee every impact at the velocities that a
// step begins with (collision/impact.h); a body that is struck during the step can still outrun
// them.
#ifndef KPI_SOLVER_CONTINUOUS_H
#define KPI_SOLVER_CONTINUOUS_H

#include "collision/broad_phase.h"

// Whether a body went so much farther than foreseen that it may have passed through something.
KPI_INLINE bool kpi_body_outran(const struct kpi_body *body, kp_vec3 moved, kp_vec3 foreseen)
{
    const float allowed = kpi_max(body->thickness / 2, KPI_CONTACT_MARGIN);
    return kpi_length_squared(kpi_sub(moved, foreseen)) > allowed * allowed &&
           kpi_length_squared(moved) > allowed * allowed;
}

// Takes a body that has just `moved` back along its way, until the middle of each of its shapes is
// short of any static shape. It keeps its velocity, so the next step has the impact.
void kpi_body_hold_back(const struct kpi_scene *scene, const struct kpi_broad_phase *broad,
                        uint32_t index, kp_vec3 moved);

#endif
