// The joints' part in a substep: from joints to the rows of the direct solve, and the calls of both
// methods in their order.
#include "joint/mechanism.h"

#include "joint/measure.h"

// The mass that a row moves if each body is shared out among its joints.
static float least_mass_of_row(const struct kpi_solver_bodies *solver_bodies,
                               const struct kpi_constraint *constraint,
                               const struct kpi_joint_row *row)
{
    float mobility = 0;
    for (uint32_t side = 0; side < 2; side++) {
        const struct kpi_member *member = constraint->members[side];
        if (member != NULL) {
            const struct kpi_frame *frame = &solver_bodies->frames[member->solver_index];
            const kp_vec3 turn = kpi_unapply(&member->axes, kpi_six_half(&row->jacobian[side], 3));
            const float own = kpi_dot(turn, kpi_times(turn, frame->inverse_inertia)) +
                              (row->coordinate < KPI_FIRST_ANGLE ? frame->inverse_mass : 0);
            mobility += own * (float)member->joint_count;
        }
    }
    return mobility > 0 ? 1 / mobility : 0;
}

static void aim_row(struct kpi_joint_row *row, const struct kpi_joint_gauges *gauges)
{
    const kp_vec3 along = gauges->at[row->coordinate].direction;
    const kp_vec3 against = kpi_negate(along);
    if (row->coordinate < KPI_FIRST_ANGLE) {
        row->jacobian[0] = kpi_six_of(against, kpi_cross(gauges->arm[0], against));
        row->jacobian[1] = kpi_six_of(along, kpi_cross(gauges->arm[1], along));
    } else {
        row->jacobian[0] = kpi_six_of(KPI_ZERO, against);
        row->jacobian[1] = kpi_six_of(KPI_ZERO, along);
    }
    row->position = gauges->at[row->coordinate].position;
    row->approach = kpi_gauge_speed(gauges, row->coordinate);
}

static void prepare_row(const struct kpi_joint_solver *solver,
                        const struct kpi_constraint *constraint, struct kpi_joint_row *row,
                        const struct kpi_joint_gauges *gauges, float foresight)
{
    const struct kpi_joint *joint = constraint->joint;
    const struct kpi_coordinate *coordinate = &joint->coordinates[row->coordinate];
    const kp_joint_axis *axis = &joint->axes[row->coordinate];
    const struct kpi_gauge *gauge = &gauges->at[row->coordinate];
    aim_row(row, gauges);
    row->impulse = row->weight = row->offset = row->speed = 0;
    row->couple = KPI_ZERO;
    row->mass =
        axis->mode == KP_AXIS_LOCKED ? 0 : least_mass_of_row(solver->bodies, constraint, row);
    if (kpi_constraint_is_broken(constraint)) {
        row->bounds = kpi_impulse_bounds_linear(0, 0);
        return;
    }
    if (kpi_is_across_length(joint, row->coordinate)) {
        row->bounds = kpi_impulse_bounds_linear(0, 0);
        row->couple =
            kpi_scale(kpi_cross(gauges->at[0].direction, gauge->direction), gauges->at[0].position);
        return;
    }
    const bool docking = (joint->flags & KPI_JOINT_DOCKING) != 0;
    const struct kpi_axis_motion motion = {.position = gauge->position,
                                           .speed = row->approach,
                                           .drift = gauge->curvature * foresight,
                                           .mass = row->mass,
                                           .impulse = coordinate->force * solver->h,
                                           .closes_loop = constraint->closes_loop,
                                           .docking = docking,
                                           .slow = docking || constraint->mechanism->iterable,
                                           .unsigned_position = joint->kind == KP_JOINT_DISTANCE ||
                                                                row->coordinate == KPI_CONE};
    kpi_impulse_bounds_build(&row->bounds, axis, &motion, solver->h);
    row->impulse = motion.impulse;
}

// Half a substep, or 0 where the bodies turn too fast for their velocities to foretell their path.
static float foresight_of_constraint(const struct kpi_constraint *constraint,
                                     const struct kpi_joint_end *ends,
                                     const struct kpi_joint_gauges *gauges, float h)
{
    float fastest =
        kpi_max(kpi_length_squared(ends[0].angular), kpi_length_squared(ends[1].angular));
    if (constraint->joint->kind == KP_JOINT_DISTANCE) {
        const float length = kpi_max(gauges->at[0].position, KPI_NEGLIGIBLE);
        fastest = kpi_max(fastest, kpi_length_squared(gauges->velocity) / (length * length));
    }
    return fastest * h * h < KPI_WIDEST_FORESEEN_TURN * KPI_WIDEST_FORESEEN_TURN ? h / 2 : 0;
}

static void prepare_constraint(const struct kpi_joint_solver *solver,
                               struct kpi_constraint *constraint)
{
    const struct kpi_solver_bodies *solver_bodies = solver->bodies;
    struct kpi_joint_end ends[2];
    for (uint32_t side = 0; side < 2; side++) {
        const kp_quat rotation = solver_bodies->frames[constraint->solver_indices[side]].rotation;
        const struct kpi_motion *velocity =
            &solver_bodies->velocity[constraint->solver_indices[side]];
        ends[side] = (struct kpi_joint_end){kpi_rotate(rotation, constraint->arms[side]),
                                            kpi_quat_multiply(rotation, constraint->frames[side]),
                                            velocity->linear, velocity->angular};
    }
    const kp_vec3 moved =
        kpi_sub(solver_bodies->displacement[constraint->solver_indices[1]].linear,
                solver_bodies->displacement[constraint->solver_indices[0]].linear);
    const bool angles = constraint->acting >> KPI_FIRST_ANGLE != 0;
    struct kpi_joint_gauges gauges;
    kpi_joint_measure(constraint->joint, ends, kpi_add(constraint->span, moved), angles, &gauges);
    constraint->levers[0] = kpi_length(gauges.arm[0]);
    constraint->levers[1] = kpi_length(gauges.arm[1]);
    constraint->length = gauges.at[0].position;

    const float foresight = foresight_of_constraint(constraint, ends, &gauges, solver->h);
    for (uint32_t i = 0; i < constraint->row_count; i++) {
        prepare_row(solver, constraint, &constraint->rows[i], &gauges, foresight);
    }
}

static void prepare_mechanism(const struct kpi_joint_solver *solver,
                              struct kpi_mechanism *mechanism)
{
    for (uint32_t i = 0; i < mechanism->member_count; i++) {
        struct kpi_member *member = mechanism->members[i];
        const struct kpi_frame *frame = &solver->bodies->frames[member->solver_index];
        member->axes = kpi_matrix_of(frame->rotation);
        member->mass = 1 / frame->inverse_mass; // It may have borrowed inertia from a tire.
    }
    for (uint32_t i = 0; i < mechanism->constraint_count; i++) {
        prepare_constraint(solver, mechanism->constraints[i]);
    }
    kpi_mechanism_steady(solver, mechanism);
    mechanism->factored = false;
}

void kpi_joint_solver_prepare(const struct kpi_joint_solver *solver)
{
    for (uint32_t i = 0; i < solver->mechanism_count; i++) {
        if (kpi_mechanism_is_direct(&solver->mechanisms[i])) {
            prepare_mechanism(solver, &solver->mechanisms[i]);
        }
    }
    kpi_iterated_joints_run(solver, KPI_JOINTS_PREPARE);
}

// The impulses on a light link nearly cancel, so they are summed in double before they act.
static void warm_start_mechanism(const struct kpi_solver_bodies *solver_bodies,
                                 const struct kpi_mechanism *mechanism)
{
    for (uint32_t i = 0; i < mechanism->constraint_count; i++) {
        const struct kpi_constraint *constraint = mechanism->constraints[i];
        for (uint32_t side = 0; side < 2; side++) {
            struct kpi_member *member = constraint->members[side];
            for (uint32_t j = 0; j < constraint->row_count && member != NULL; j++) {
                kpi_six_add(&member->impulse, &constraint->rows[j].jacobian[side],
                            constraint->rows[j].impulse);
            }
        }
    }
    for (uint32_t i = 0; i < mechanism->member_count; i++) {
        struct kpi_member *member = mechanism->members[i];
        const struct kpi_frame *frame = &solver_bodies->frames[member->solver_index];
        struct kpi_motion *velocity = &solver_bodies->velocity[member->solver_index];
        const kp_vec3 turn = kpi_unapply(&member->axes, kpi_six_half(&member->impulse, 3));
        velocity->linear = kpi_add_scaled(velocity->linear, kpi_six_half(&member->impulse, 0),
                                          frame->inverse_mass);
        velocity->angular = kpi_add(
            velocity->angular, kpi_apply(&member->axes, kpi_times(turn, frame->inverse_inertia)));
        member->impulse = (struct kpi_six){{0}};
    }
}

void kpi_joint_solver_warm_start(const struct kpi_joint_solver *solver)
{
    for (uint32_t i = 0; i < solver->mechanism_count; i++) {
        if (kpi_mechanism_is_direct(&solver->mechanisms[i])) {
            warm_start_mechanism(solver->bodies, &solver->mechanisms[i]);
        }
    }
    kpi_iterated_joints_run(solver, KPI_JOINTS_WARM_START);
}

void kpi_joint_solver_solve(const struct kpi_joint_solver *solver)
{
    kpi_mechanisms_solve(solver);
    kpi_iterated_joints_run(solver, KPI_JOINTS_SOLVE);
}

void kpi_joint_solver_relax(const struct kpi_joint_solver *solver)
{
    kpi_iterated_joints_run(solver, KPI_JOINTS_RELAX);
}
