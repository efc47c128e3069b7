#include "joint/pressed_joints.h"

bool kpi_pressed_list_joints(struct kpi_pressed_solver *pressed, struct kpi_arena *arena,
                             const struct kpi_joint_solver *joints)
{
    if (joints->constraint_count == 0 ||
        pressed->first->first_contact == pressed->end->first_contact) {
        return true;
    }
    struct kpi_pressed_link *list = kpi_arena_take(arena, joints->constraint_count, sizeof *list);
    for (uint32_t i = 0; list != NULL && i < joints->constraint_count; i++) {
        const struct kpi_constraint *constraint = &joints->constraints[i];
        list[i] = (struct kpi_pressed_link){
            {constraint->solver_indices[0], constraint->solver_indices[1]},
            constraint->row_count,
            (float)constraint->mechanism->mass};
    }
    pressed->links = list;
    return list != NULL;
}

// Their contacts can hold a torque, as the ground does. If steadying gave back what it took from
// the whole, that torque would act twice, and a mechanism that is crushed would be flung round.
void kpi_pressed_ground_mechanisms(const struct kpi_pressed_solver *pressed,
                                   const struct kpi_joint_solver *joints)
{
    for (const struct kpi_pressed_system *system = pressed->systems; system;
         system = system->next) {
        for (uint32_t i = 0; i < system->newton.constraint_count - system->contact_count; i++) {
            joints->constraints[system->links[i]].mechanism->grounded = true;
        }
    }
}

// The step of its bounds that holds a row, or else the one that it is nearest to.
static uint32_t nearest_bounds_step(const struct kpi_joint_row *row)
{
    const double speed = row->approach;
    const struct kpi_impulse_bounds *bounds = &row->bounds;
    const uint32_t next = bounds->piece / 2;
    if (kpi_impulse_bounds_holds(bounds) || next == 0) {
        return next;
    }
    return next == bounds->count || speed - bounds->speeds[next - 1] < bounds->speeds[next] - speed
               ? next - 1
               : next;
}

static float narrow_level(double level)
{
    if (fabs(level) < FLT_MAX) {
        return (float)level;
    }
    return level > 0 ? FLT_MAX : -FLT_MAX;
}

// Only one step of the bounds is taken over. If the row passes another, the joint solver catches
// it.
static void load_pressed_joint_row(struct kpi_newton_row *copy,
                                   const struct kpi_constraint *constraint,
                                   const struct kpi_joint_row *row, float h)
{
    const struct kpi_impulse_bounds *bounds = &row->bounds;
    for (uint32_t end = 0; end < 2; end++) {
        copy->jacobian[end] = (struct kpi_jacobian){kpi_six_half(&row->jacobian[end], 0),
                                                    kpi_six_half(&row->jacobian[end], 3)};
    }
    copy->push = (float)bounds->push;
    copy->drag = (float)bounds->drag;
    copy->impulse = row->impulse;
    copy->holds = kpi_impulse_bounds_holds(bounds);
    if (bounds->count == 0) {
        copy->aim = 0;
        copy->weight = 0;
        copy->least = copy->most = narrow_level(bounds->levels[0]);
        return;
    }
    const uint32_t step = nearest_bounds_step(row);
    const struct kpi_hold hold = kpi_row_hold(constraint, row, step, h);
    copy->weight = (float)hold.weight;
    copy->aim = (double)copy->weight * bounds->speeds[step];
    if (hold.corrects) {
        copy->aim += copy->holds ? row->impulse - bounds->push + bounds->drag * bounds->speeds[step]
                                 : bounds->levels[bounds->piece / 2];
    }
    copy->least = narrow_level(bounds->levels[step + 1]);
    copy->most = narrow_level(bounds->levels[step]);
}

static void load_pressed_joints(const struct kpi_joint_solver *joints,
                                struct kpi_pressed_system *system)
{
    for (uint32_t i = system->contact_count; i < system->newton.constraint_count; i++) {
        const struct kpi_constraint *constraint =
            &joints->constraints[system->links[i - system->contact_count]];
        for (uint32_t j = 0; j < constraint->row_count; j++) {
            load_pressed_joint_row(&system->newton.constraints[i].rows[j], constraint,
                                   &constraint->rows[j], joints->h);
        }
    }
}

static void store_pressed_joints(const struct kpi_joint_solver *joints,
                                 const struct kpi_pressed_system *system)
{
    for (uint32_t i = system->contact_count; i < system->newton.constraint_count; i++) {
        const struct kpi_constraint *constraint =
            &joints->constraints[system->links[i - system->contact_count]];
        for (uint32_t j = 0; j < constraint->row_count; j++) {
            const struct kpi_newton_row *copy = &system->newton.constraints[i].rows[j];
            struct kpi_joint_row *row = &constraint->rows[j];
            struct kpi_impulse_bounds *bounds = &row->bounds;
            row->impulse = copy->impulse;
            if (bounds->count == 0) {
                continue;
            }
            const uint32_t step = nearest_bounds_step(row);
            const bool above = copy->aim - copy->weight * copy->speed < copy->most;
            // Sweeps can leave a row that is going through a stop. There is no level beyond that.
            const bool holds = copy->holds || fabs(bounds->levels[step + above]) > FLT_MAX;
            const uint32_t piece = 2 * step + (holds ? 1 : 2 * (uint32_t)above);
            if (piece != bounds->piece) {
                bounds->piece = piece;
                constraint->mechanism->factored = false;
            }
        }
    }
}

// Returns whether a joint broke.
static bool break_pressed_joints(const struct kpi_joint_solver *joints,
                                 const struct kpi_pressed_system *system)
{
    const struct kpi_mechanism *last = NULL;
    for (uint32_t i = 0; i < system->newton.constraint_count - system->contact_count; i++) {
        struct kpi_mechanism *mechanism = joints->constraints[system->links[i]].mechanism;
        if (mechanism != last && mechanism->breakable &&
            kpi_mechanism_break_weakest(mechanism, joints->h)) {
            return true;
        }
        last = mechanism;
    }
    return false;
}

// A joint breaks while the contacts are in, or a light part would keep the whole's impulse. The
// solve then starts again, so that it need not take such an impulse back.
// Returns false if the solve fell back on sweeps.
static bool solve_pressed_system(const struct kpi_pressed_solver *pressed,
                                 const struct kpi_joint_solver *joints,
                                 struct kpi_pressed_system *system)
{
    for (uint32_t breaks = 0;; breaks++) {
        load_pressed_joints(joints, system);
        const bool solved = kpi_newton_solve(&system->newton, pressed->bodies, pressed->h);
        store_pressed_joints(joints, system);
        if (breaks == KPI_MOST_BREAKS || !break_pressed_joints(joints, system)) {
            return solved;
        }
        kpi_newton_undo(&system->newton, pressed->bodies);
        store_pressed_joints(joints, system);
    }
}

// Sweeps leave joints open, and the light links between them whipping.
static void close_pressed_joints(const struct kpi_joint_solver *joints,
                                 const struct kpi_pressed_system *system)
{
    const struct kpi_mechanism *last = NULL;
    for (uint32_t i = 0; i < system->newton.constraint_count - system->contact_count; i++) {
        struct kpi_mechanism *mechanism = joints->constraints[system->links[i]].mechanism;
        if (mechanism != last) {
            kpi_mechanism_try(joints, mechanism, true);
            kpi_mechanism_apply(joints, mechanism, 1);
        }
        last = mechanism;
    }
}

void kpi_pressed_solve(const struct kpi_pressed_solver *pressed,
                       const struct kpi_joint_solver *joints, enum kpi_pressed_stage stage)
{
    for (struct kpi_pressed_system *system = pressed->systems; system; system = system->next) {
        kpi_pressed_aim(pressed, system, stage);
        // The joints have new Jacobians in each substep.
        if (stage == KPI_PRESSED_START && system->newton.constraint_count > system->contact_count) {
            system->newton.factored = false;
        }
        // Light links would whip without their added inertia, which may have risen since the last
        // solve.
        const uint32_t link_count = system->newton.constraint_count - system->contact_count;
        for (uint32_t i = 0; i < link_count; i++) {
            system->newton.factored &= !kpi_mechanism_lend_inertia(
                pressed->bodies, joints->constraints[system->links[i]].mechanism);
        }
        const bool solved = solve_pressed_system(pressed, joints, system);
        for (uint32_t i = 0; i < link_count; i++) {
            kpi_mechanism_reclaim_inertia(pressed->bodies,
                                          joints->constraints[system->links[i]].mechanism);
        }
        if (!solved) {
            close_pressed_joints(joints, system);
        }
    }
}
