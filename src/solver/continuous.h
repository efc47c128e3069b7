// The second half of continuous collision. Contacts foresee every impact at the velocities that a
// step begins with (collision/impact.h); a body that is struck during the step can still outrun
// them.
#ifndef KPI_SOLVER_CONTINUOUS_H
#define KPI_SOLVER_CONTINUOUS_H

#include "collision/manifold.h"
#include "solver/solver_bodies.h"

// How a body moved in this step.
struct kpi_sweep {
    kp_quat start; // Its rotation before.
    kp_vec3 shift;
    kp_vec3 turn;
};

// Before the body is written back: whether it went so far from what was foreseen that it may have
// passed through something.
KPI_INLINE bool kpi_body_outran(const struct kpi_body *body, const struct kpi_motion *moved,
                                float dt)
{
    // To take a jointed body back opens its joints, and they hold it to its neighbours anyway.
    const float allowed =
        kpi_max(body->thickness / 2, body->first_link != KPI_NONE ? KPI_CONTACT_MARGIN : 0);
    const float shift = kpi_length_squared(kpi_add_scaled(moved->linear, body->linear, -dt));
    const float turn = kpi_length_squared(kpi_add_scaled(moved->angular, body->angular, -dt));
    if (shift + turn * body->reach * body->reach <= allowed * allowed) {
        return false;
    }
    // A long body that turns about its length moves none of its points far.
    const kp_vec3 own = kpi_absolute(
        kpi_unrotate(body->rotation, kpi_add_scaled(moved->angular, body->angular, -dt)));
    const kp_vec3 arm = kpi_upper(body->local_box.high, kpi_negate(body->local_box.low));
    const kp_vec3 swing = {own.y * arm.z + own.z * arm.y, own.z * arm.x + own.x * arm.z,
                           own.x * arm.y + own.y * arm.x};
    return shift + kpi_length_squared(swing) > allowed * allowed;
}

// Once all has moved: takes each body with KPI_MARK_OUTRAN back along its way, until the middle of
// each of its shapes is short of anything at least as heavy, wherever that has moved. It keeps its
// velocity, so the next step has the impact. `sweeps` lies beside the scene's `woken`.
void kpi_bodies_clamp_to_impacts(const struct kpi_scene *scene, struct kpi_broad_phase *broad,
                                 const struct kpi_contacts *contacts, struct kpi_sweep *sweeps,
                                 float dt);

#endif
