// Writes what a solve has found back to the joints.
#include "joint/mechanism.h"

#include "base/fields.h"
#include "joint/measure.h"
#include "solver/rounding.h"

// The impulse of a shorter substep says too little of the force that the next will need.
#define SHORTEST_TELLING_SUBSTEP 5e-4F // s

#define DOCKED_GAP 2e-4F    // m or rad
#define SLOWEST_HIT 0.05F   // m/s or rad/s at which reaching a stop counts as hitting it
#define SLOWEST_DRIVE 1e-3F // m/s or rad/s at which a position motor keeps its bodies awake

struct kpi_wrench kpi_constraint_impulse(const struct kpi_constraint *constraint)
{
    struct kpi_wrench sum = {KPI_ZERO, KPI_ZERO};
    for (uint32_t i = 0; i < constraint->row_count; i++) {
        const struct kpi_joint_row *row = &constraint->rows[i];
        const float impulse = (float)row->impulse;
        if (row->coordinate >= KPI_FIRST_ANGLE) {
            sum.angular = kpi_add_scaled(sum.angular, kpi_six_half(&row->jacobian[1], 3), impulse);
        } else if (!kpi_is_across_length(constraint->joint, row->coordinate)) {
            sum.linear = kpi_add_scaled(sum.linear, kpi_six_half(&row->jacobian[1], 0), impulse);
        }
    }
    return sum;
}

static bool motor_drives(const kp_joint_axis *axis, float speed)
{
    return axis->motor != KP_MOTOR_OFF &&
           (axis->motor == KP_MOTOR_VELOCITY ? axis->target != 0 : fabsf(speed) > SLOWEST_DRIVE);
}

// For a coordinate that is not locked.
static void record_motion(struct kpi_joint *joint, uint32_t index,
                          const struct kpi_axis_outcome *outcome)
{
    struct kpi_coordinate *coordinate = &joint->coordinates[index];
    joint->flags |= motor_drives(&joint->axes[index], outcome->approach) ? KPI_JOINT_DRIVEN : 0U;

    const uint32_t high = outcome->stop < 0 ? KPI_STEP_HIGH_STOP : 0;
    const uint32_t stop = outcome->stop > 0 ? KPI_STEP_LOW_STOP : high;
    const float speed = -outcome->stop * outcome->approach;
    if (stop != coordinate->stop && speed > kpi_max(joint->hit.speed, SLOWEST_HIT)) {
        joint->hit = (struct kpi_stop_hit){speed, index, stop - KPI_STEP_LOW_STOP};
    }
    coordinate->stop = stop;
}

// The loads of docking are forgotten, so that they do not count toward breaking.
static void check_docking(struct kpi_joint *joint, uint32_t acting,
                          const struct kpi_axis_outcome *outcomes)
{
    for (uint32_t left = acting; left != 0; left &= left - 1) {
        const uint32_t i = kpi_lowest_bit(left);
        if (fabsf(kpi_axis_excess(&joint->axes[i], outcomes[i].position)) > DOCKED_GAP) {
            return;
        }
    }
    joint->flags &= ~(uint32_t)KPI_JOINT_DOCKING;
    joint->window = (struct kpi_load_window){0};
}

void kpi_joint_note_outcome(struct kpi_joint *joint, uint32_t acting,
                            const struct kpi_axis_outcome *outcomes, float h,
                            struct kpi_wrench impulse, float duration)
{
    if (kpi_joint_can_break(joint) &&
        kpi_load_bearable(&joint->window, impulse, duration, joint->break_force,
                          joint->break_torque) < 1) {
        joint->flags |= KPI_JOINT_BROKEN;
    }
    kpi_load_add(&joint->window, impulse, duration);
    joint->flags &= ~(uint32_t)KPI_JOINT_DRIVEN;
    const float telling = kpi_max(h, SHORTEST_TELLING_SUBSTEP);
    for (uint32_t left = acting; left != 0; left &= left - 1) {
        const uint32_t i = kpi_lowest_bit(left);
        if (kpi_is_across_length(joint, i)) {
            continue;
        }
        struct kpi_coordinate *coordinate = &joint->coordinates[i];
        const float change = outcomes[i].impulse - coordinate->force * h;
        coordinate->force = kpi_flush(coordinate->force + change / telling);
        coordinate->angle = i < KPI_FIRST_ANGLE ? 0 : kpi_flush(outcomes[i].position);
        if ((joint->summary.locked >> i & 1U) != 0) {
            coordinate->stop = 0;
        } else {
            record_motion(joint, i, &outcomes[i]);
        }
    }
    if ((joint->flags & KPI_JOINT_DOCKING) != 0) {
        check_docking(joint, acting, outcomes);
    }
}

void kpi_constraint_record(struct kpi_constraint *constraint,
                           const struct kpi_axis_outcome *outcomes, float h,
                           struct kpi_wrench impulse, float duration)
{
    constraint->impulse = kpi_wrench_add(constraint->impulse, impulse, 1);
    kpi_joint_note_outcome(constraint->joint, constraint->acting, outcomes, h, impulse, duration);
}

static void record_rows(struct kpi_constraint *constraint, float h)
{
    struct kpi_axis_outcome outcomes[KPI_COORDINATES] = {{0}};
    for (uint32_t i = 0; i < constraint->row_count; i++) {
        const struct kpi_joint_row *row = &constraint->rows[i];
        const uint32_t kind =
            kpi_impulse_bounds_holds(&row->bounds) ? row->bounds.kinds[row->bounds.piece / 2] : 0;
        outcomes[row->coordinate] = (struct kpi_axis_outcome){
            (float)row->impulse, row->position, row->approach,
            (float)((kind == KPI_STEP_LOW_STOP) - (kind == KPI_STEP_HIGH_STOP))};
    }
    kpi_constraint_record(constraint, outcomes, h, kpi_constraint_impulse(constraint), h);
}

void kpi_joint_solver_record(const struct kpi_joint_solver *solver)
{
    for (uint32_t i = 0; i < solver->mechanism_count; i++) {
        const struct kpi_mechanism *mechanism = &solver->mechanisms[i];
        for (uint32_t j = 0; j < mechanism->constraint_count && kpi_mechanism_is_direct(mechanism);
             j++) {
            record_rows(mechanism->constraints[j], solver->h);
        }
    }
}

void kpi_joint_solver_begin(const struct kpi_joint_solver *solver)
{
    for (uint32_t i = 0; i < solver->constraint_count && solver->has_hits; i++) {
        solver->constraints[i].joint->hit = (struct kpi_stop_hit){0};
    }
}

// A joint whose bodies have blown up starts afresh with them.
static void forget_loads(struct kpi_joint *joint)
{
    joint->load = (struct kpi_wrench){KPI_ZERO, KPI_ZERO};
    joint->window = (struct kpi_load_window){0};
    joint->hit = (struct kpi_stop_hit){0};
    memset(joint->coordinates, 0, sizeof joint->coordinates);
}

// The impulse acts at the anchor on the second body.
static void add_constraint_gains(const struct kpi_solver_bodies *bodies,
                                 const struct kpi_constraint *constraint)
{
    const uint32_t *indices = constraint->solver_indices;
    const struct kpi_wrench impulse = constraint->impulse;
    const kp_vec3 arm = kpi_rotate(bodies->frames[indices[1]].rotation, constraint->arms[1]);
    const kp_vec3 turn = kpi_add(impulse.angular, kpi_cross(arm, impulse.linear));
    kpi_gains_add(bodies, indices[1], impulse.linear, turn);
    kpi_gains_add(bodies, indices[0], kpi_negate(impulse.linear),
                  kpi_sub(kpi_cross(impulse.linear, constraint->span), turn));
}

void kpi_constraint_end(const struct kpi_solver_bodies *solver_bodies,
                        const struct kpi_constraint *constraint, float dt)
{
    struct kpi_wrench *load = &constraint->joint->load;
    const struct kpi_wrench before = *load;
    *load = kpi_wrench_add((struct kpi_wrench){KPI_ZERO, KPI_ZERO}, constraint->impulse, 1 / dt);
    if (!(kpi_length(load->linear) + kpi_length(load->angular) < KPI_LARGEST * KPI_FASTEST)) {
        forget_loads(constraint->joint);
    }
    if (solver_bodies->gains != NULL) {
        add_constraint_gains(solver_bodies, constraint);
    }
    kpi_constraint_note_strain(solver_bodies, constraint, &before, dt);
}

void kpi_joint_solver_end(const struct kpi_joint_solver *solver, float dt)
{
    kpi_iterated_joints_end(solver, dt);
    for (uint32_t i = 0; i < solver->mechanism_count; i++) {
        const struct kpi_mechanism *mechanism = &solver->mechanisms[i];
        for (uint32_t j = 0; j < mechanism->constraint_count && kpi_mechanism_is_direct(mechanism);
             j++) {
            kpi_constraint_end(solver->bodies, mechanism->constraints[j], dt);
        }
    }
}
