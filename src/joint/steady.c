// Geometric stiffness. A force on an arm turns its body back like a spring of arm times force. A
// light link under a heavy load would whip unless the solve knew of that (Tournier and others,
// 2015), so such a link is given added inertia. Likewise a taut rope resists sideways motion like a
// spring of its tension over its length, and is given a drag across it.
//
// Both start from the forces of the last substep. When a chain snaps taut, its force grows a
// thousandfold within one, so they are then raised to fit the solution and it is found again.
#include "joint/mechanism.h"

#include "math/functions.h"

#define SMALLEST_INERTIA_SHARE 1e-5F

// The added inertia starts each substep with this share of its body's own spin. With none it drags
// on every loaded swing; with all, nothing calms a link that whips.
#define KEPT_SPIN 0.5F

// A solution is found again if it needs this many times the steadying that it had. Its force will
// rise further once the links give way less, so it is then given as many times what it needs.
#define STEADYING_MARGIN 2.0F

static kp_vec3 place_of_member(const struct kpi_solver_bodies *solver_bodies,
                               const struct kpi_member *member)
{
    return kpi_add(member->start, solver_bodies->displacement[member->solver_index].linear);
}

// The angular momentum of a member about a point `arm` behind its centre.
static kp_vec3 momentum_of_member(const struct kpi_solver_bodies *solver_bodies,
                                  const struct kpi_member *member, kp_vec3 arm, kp_vec3 linear,
                                  kp_vec3 angular)
{
    const kp_vec3 own = kpi_times(kpi_unapply(&member->axes, angular),
                                  solver_bodies->loads[member->solver_index].inertia);
    return kpi_add_scaled(kpi_apply(&member->axes, own), kpi_cross(arm, linear), member->mass);
}

static kp_vec3 spin_of_whole(const struct kpi_mechanism *mechanism, kp_vec3 momentum)
{
    const kp_vec3 own = kpi_unrotate(mechanism->principal, momentum);
    return kpi_rotate(mechanism->principal, kpi_times(own, mechanism->inverse_inertia));
}

// Finds the mechanism's centre and inertia as if it were rigid, and returns its spin as such.
static kp_vec3 measure_whole(const struct kpi_solver_bodies *solver_bodies,
                             struct kpi_mechanism *mechanism)
{
    kp_vec3 moment = KPI_ZERO;
    float mass = 0;
    for (uint32_t i = 0; i < mechanism->member_count; i++) {
        moment = kpi_add_scaled(moment, place_of_member(solver_bodies, mechanism->members[i]),
                                mechanism->members[i]->mass);
        mass += mechanism->members[i]->mass;
    }
    mechanism->center = kpi_scale(moment, 1 / mass);

    const kp_vec3 units[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    kp_vec3 columns[] = {KPI_ZERO, KPI_ZERO, KPI_ZERO};
    kp_vec3 momentum = KPI_ZERO;
    for (uint32_t i = 0; i < mechanism->member_count; i++) {
        const struct kpi_member *member = mechanism->members[i];
        const struct kpi_motion *velocity = &solver_bodies->velocity[member->solver_index];
        const kp_vec3 arm = kpi_sub(place_of_member(solver_bodies, member), mechanism->center);
        const kp_vec3 relative = kpi_sub(
            velocity->linear, solver_bodies->velocity[mechanism->members[0]->solver_index].linear);
        momentum = kpi_add(
            momentum, momentum_of_member(solver_bodies, member, arm, relative, velocity->angular));
        for (uint32_t k = 0; k < 3; k++) {
            columns[k] =
                kpi_add(columns[k], momentum_of_member(solver_bodies, member, arm,
                                                       kpi_cross(units[k], arm), units[k]));
        }
    }
    const kp_vec3 inertia = kpi_diagonalize(
        &(struct kpi_matrix){columns[0], columns[1], columns[2]}, &mechanism->principal);
    // Rounding leaves nothing of the least inertia of a long, straight chain.
    const kp_vec3 least = kpi_splat(SMALLEST_INERTIA_SHARE * kpi_largest(inertia));
    mechanism->inverse_inertia = kpi_reciprocal(kpi_upper(inertia, least));
    return spin_of_whole(mechanism, momentum);
}

kp_vec3 kpi_inertia_needed(const struct kpi_joint_solver *solver, uint32_t solver_index,
                           float leverage)
{
    const kp_vec3 own = solver->bodies->loads[solver_index].inertia;
    return kpi_upper(kpi_add_scaled(kpi_splat(solver->h * leverage), own, -KPI_EXPLICIT_SHARE),
                     KPI_ZERO);
}

static bool constraint_is_rope(const struct kpi_constraint *constraint)
{
    return !kpi_constraint_is_broken(constraint) && constraint->joint->kind == KP_JOINT_DISTANCE &&
           constraint->length > 0;
}

static double tried_impulse(const struct kpi_joint_row *row)
{
    return row->impulse + kpi_row_added_impulse(row);
}

// h^2 times a rope's sideways stiffness, in kg.
static double sideways_weight(const struct kpi_constraint *rope, float h)
{
    return -tried_impulse(&rope->rows[0]) * h / rope->length;
}

static void find_leverage(const struct kpi_mechanism *mechanism)
{
    for (uint32_t i = 0; i < mechanism->member_count; i++) {
        mechanism->members[i]->leverage = 0;
    }
    for (uint32_t i = 0; i < mechanism->constraint_count; i++) {
        const struct kpi_constraint *constraint = mechanism->constraints[i];
        double squared = 0;
        for (uint32_t j = 0; j < constraint->row_count && !kpi_constraint_is_broken(constraint);
             j++) {
            const struct kpi_joint_row *row = &constraint->rows[j];
            if (row->coordinate < KPI_FIRST_ANGLE &&
                !kpi_is_across_length(constraint->joint, row->coordinate)) {
                squared += tried_impulse(row) * tried_impulse(row);
            }
        }
        const float impulse = (float)sqrt(squared);
        for (uint32_t side = 0; side < 2; side++) {
            if (constraint->members[side] != NULL) {
                constraint->members[side]->leverage += impulse * constraint->levers[side];
            }
        }
    }
}

// Whether the leverage, or a rope's tension, needs over `margin` times the steadying that it has.
static bool steadying_is_short(const struct kpi_joint_solver *solver,
                               const struct kpi_mechanism *mechanism, float margin)
{
    for (uint32_t i = 0; i < mechanism->member_count; i++) {
        const struct kpi_member *member = mechanism->members[i];
        const kp_vec3 own = solver->bodies->loads[member->solver_index].inertia;
        const float has =
            kpi_smallest(kpi_add_scaled(member->added_inertia, own, KPI_EXPLICIT_SHARE));
        if (solver->h * member->leverage > margin * has) {
            return true;
        }
    }
    for (uint32_t i = 0; i < mechanism->constraint_count; i++) {
        const struct kpi_constraint *rope = mechanism->constraints[i];
        for (uint32_t j = 1; j < KPI_FIRST_ANGLE && constraint_is_rope(rope); j++) {
            const double has = rope->rows[j].bounds.drag + KPI_EXPLICIT_SHARE * rope->rows[j].mass;
            if (sideways_weight(rope, solver->h) > margin * has) {
                return true;
            }
        }
    }
    return false;
}

// Raises the steadying to what `margin` times the forces need. None of it resists the spin of the
// whole, and the inertia that is added here keeps none of its body's own.
static void raise_steadying(const struct kpi_joint_solver *solver, struct kpi_mechanism *mechanism,
                            float margin)
{
    mechanism->steadied = true;
    if (!mechanism->grounded && !mechanism->recoils) {
        mechanism->recoils = true;
        mechanism->spin = measure_whole(solver->bodies, mechanism);
    }
    for (uint32_t i = 0; i < mechanism->member_count; i++) {
        struct kpi_member *member = mechanism->members[i];
        const float had = kpi_largest(member->added_inertia);
        member->leverage *= margin;
        member->added_inertia =
            kpi_upper(member->added_inertia,
                      kpi_inertia_needed(solver, member->solver_index, member->leverage));
        const float kept = had > 0 ? had / kpi_largest(member->added_inertia) : 0;
        member->free_spin =
            kpi_add_scaled(mechanism->spin, kpi_sub(member->free_spin, mechanism->spin), kept);
    }
    for (uint32_t i = 0; i < mechanism->constraint_count; i++) {
        const struct kpi_constraint *rope = mechanism->constraints[i];
        for (uint32_t j = 1; j < KPI_FIRST_ANGLE && constraint_is_rope(rope); j++) {
            struct kpi_joint_row *row = &rope->rows[j];
            const double needed =
                margin * sideways_weight(rope, solver->h) - KPI_EXPLICIT_SHARE * row->mass;
            const double drag = needed > row->bounds.drag ? needed : row->bounds.drag;
            row->bounds =
                kpi_impulse_bounds_linear(drag * kpi_dot(row->couple, mechanism->spin), drag);
        }
    }
}

void kpi_mechanism_steady(const struct kpi_joint_solver *solver, struct kpi_mechanism *mechanism)
{
    mechanism->steadied = mechanism->recoils = false;
    mechanism->spin = KPI_ZERO;
    for (uint32_t i = 0; i < mechanism->member_count; i++) {
        struct kpi_member *member = mechanism->members[i];
        member->start_spin = solver->bodies->velocity[member->solver_index].angular;
        member->added_inertia = member->free_spin = member->steadying = KPI_ZERO;
    }
    find_leverage(mechanism);
    if (!steadying_is_short(solver, mechanism, 1)) {
        return;
    }
    raise_steadying(solver, mechanism, 1);
    for (uint32_t i = 0; i < mechanism->member_count; i++) {
        struct kpi_member *member = mechanism->members[i];
        member->free_spin = kpi_add_scaled(mechanism->spin,
                                           kpi_sub(member->start_spin, mechanism->spin), KEPT_SPIN);
    }
}

bool kpi_mechanism_steady_more(const struct kpi_joint_solver *solver,
                               struct kpi_mechanism *mechanism)
{
    find_leverage(mechanism);
    if (!steadying_is_short(solver, mechanism, STEADYING_MARGIN)) {
        return false;
    }
    raise_steadying(solver, mechanism, STEADYING_MARGIN);
    return true;
}

void kpi_mechanism_recoil(const struct kpi_solver_bodies *solver_bodies,
                          const struct kpi_mechanism *mechanism, kp_vec3 taken)
{
    const kp_vec3 spin = spin_of_whole(mechanism, taken);
    for (uint32_t i = 0; i < mechanism->member_count; i++) {
        const struct kpi_member *member = mechanism->members[i];
        struct kpi_motion *velocity = &solver_bodies->velocity[member->solver_index];
        const kp_vec3 arm = kpi_sub(place_of_member(solver_bodies, member), mechanism->center);
        velocity->linear = kpi_add(velocity->linear, kpi_cross(spin, arm));
        velocity->angular = kpi_add(velocity->angular, spin);
    }
}

// Each body first comes to the spin that it would share with its added inertia.
bool kpi_mechanism_lend_inertia(const struct kpi_solver_bodies *solver_bodies,
                                struct kpi_mechanism *mechanism)
{
    for (uint32_t i = 0; i < mechanism->member_count && mechanism->steadied && !mechanism->lent;
         i++) {
        struct kpi_member *member = mechanism->members[i];
        kp_vec3 *inverse = &solver_bodies->frames[member->solver_index].inverse_inertia;
        kp_vec3 *spin = &solver_bodies->velocity[member->solver_index].angular;
        member->own_inverse = *inverse;
        *inverse = kpi_reciprocal(kpi_add(kpi_reciprocal(*inverse), member->added_inertia));
        const kp_vec3 owed = kpi_sub(kpi_member_steadying(member, *spin), member->steadying);
        *spin = kpi_sub(
            *spin, kpi_apply(&member->axes, kpi_times(kpi_unapply(&member->axes, owed), *inverse)));
    }
    mechanism->lent = mechanism->steadied;
    return mechanism->lent;
}

void kpi_mechanism_reclaim_inertia(const struct kpi_solver_bodies *solver_bodies,
                                   struct kpi_mechanism *mechanism)
{
    for (uint32_t i = 0; i < mechanism->member_count && mechanism->lent; i++) {
        struct kpi_member *member = mechanism->members[i];
        solver_bodies->frames[member->solver_index].inverse_inertia = member->own_inverse;
        member->steadying =
            kpi_member_steadying(member, solver_bodies->velocity[member->solver_index].angular);
    }
    mechanism->lent = false;
}
