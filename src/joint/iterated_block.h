// One block of iterated joints, a joint to a lane. The block has a row for each coordinate that
// acts in any of its lanes; in the others that row is free, and never takes an impulse.
#ifndef KPI_JOINT_ITERATED_BLOCK_H
#define KPI_JOINT_ITERATED_BLOCK_H

#include "joint/measure_lanes.h"
#include "joint/mechanism.h"
#include "solver/solver_bodies_lanes.h"

// The twins of the two parts of kpi_axis_settings, and of kpi_axis_outcome.
struct stops_lanes {
    lanes low, high, restitution, window_center, window_reach, angle, impulse, across;
};

struct axis_drive_lanes {
    lanes rest, stiffness, damping, friction;
    lanes target, rate, slowest, fastest, force;
    lanes unused[3];
};

struct outcome_lanes {
    lanes impulse, position, approach, stop;
};

struct joint_row_lanes {
    uint32_t coordinate;
    bool driven; // Some lane has a spring, friction or a motor here, or is across a rope.
    struct stops_lanes stops;
    struct outcome_lanes now;
    lanes3 direction;
    lanes3 turns[2]; // rad/s that each body gets from a unit impulse.
    lanes mass;
    lanes inverse_mass;
    lanes slowest[2]; // The speeds that its stops allow: in the solve, and when relaxing.
    lanes fastest[2];
    lanes share; // How much of the way to such a speed the solve takes it.

    // Set only if it is driven.
    struct axis_drive_lanes drive;
    lanes push; // As in kpi_impulse_bounds.
    lanes drag;
    lanes motor_speed;
};

// Three locks that hold the anchors together, solved as one in world axes.
struct pivot_lanes {
    lanes3 impulse;
    // m/s at which the anchors are drawn together: in the solve, and when relaxing.
    lanes3 closing[2];
    lanes3x3 twists[2]; // For each body: its arm across each column of its inverse inertia.
    lanes3 lower;       // The response is L D L'. These are the 21, 31 and 32 of L,
    lanes3 masses;      // and the inverse of D, which is zero in a lane that has no pivot.
};

// The twin of kpi_constraint's floats from `arms` on.
struct joint_place_lanes {
    lanes3 arms[2];
    lanes4 frames[2];
    lanes3 span;
    lanes3 force;
};

struct joint_block {
    // For each side and lane. An unused lane reads what the first does. It writes to `sink`, and so
    // does a body that is not dynamic.
    void *reads[2][KPI_WIDTH];
    void *writes[2][KPI_WIDTH];
    uint32_t row_count;
    uint32_t watched; // A bit for each lane.
    bool has_angles;
    bool has_positions; // Outside a pivot.
    struct kpi_motion sink;
    lane_mask has_pivot;
    lanes inverse_mass[2];
    lanes3 arms[2]; // m from each centre of mass to where forces act.
    struct pivot_lanes pivot;

    // A sweep reads nothing from here to the rows. The end of a substep reads as far as the arms.
    lanes3 given[2]; // N s and N m s to body b in the earlier substeps of this step.
    void *mobilities[2][KPI_WIDTH];
    lanes holds; // 1 until the joint breaks.
    struct joint_place_lanes place;
    lanes fastest_closing; // m/s or rad/s
    lanes3 gap;            // m between the anchors.
    lane_mask is_distance;
    lane_mask is_ball;
    lane_mask is_cardan;
    lanes middle;  // As in kpi_joint.
    lanes sharers; // The most joints on either body.
    struct joint_row_lanes rows[];
};

_Static_assert(sizeof(struct joint_block) + KPI_COORDINATES * sizeof(struct joint_row_lanes) <=
                   (size_t)KPI_WIDTH * KPI_JOINT_LANE_BYTES,
               "fixed memory is planned by this");

// The velocities of the two bodies of each joint.
struct joint_ends_lanes {
    struct motion_lanes a;
    struct motion_lanes b;
};

KPI_INLINE void l_gather_joint_ends(const struct joint_block *block, struct joint_ends_lanes *ends)
{
    L_GATHER(block->reads[0], 0, ends->a);
    L_GATHER(block->reads[1], 0, ends->b);
}

// Of body b relative to a, where forces act.
KPI_INLINE lanes3 l_joint_velocity(const struct joint_block *block,
                                   const struct joint_ends_lanes *ends)
{
    return l3_add(l3_sub(ends->b.linear, ends->a.linear),
                  l3_sub(l3_cross(ends->b.angular, block->arms[1]),
                         l3_cross(ends->a.angular, block->arms[0])));
}

// The rotation of the joint's frame on one side, now.
KPI_INLINE lanes4 l_joint_frame(const struct joint_block *block, uint32_t side,
                                const struct kpi_solver_bodies *solver_bodies)
{
    lanes4 rotation;
    L_GATHER(block->reads[side], 2 * l_solver_body_step(solver_bodies), rotation);
    return l4_compose(rotation, block->place.frames[side]);
}

bool KPI_ON_LANES(kpi_joint_block_load)(const struct kpi_joint_solver *solver,
                                        const struct kpi_iterated_joints *joints,
                                        struct kpi_joint_block_plan *plan, struct kpi_arena *arena);
void KPI_ON_LANES(kpi_joint_block_prepare)(struct joint_block *block,
                                           const struct kpi_joint_solver *solver,
                                           const struct kpi_iterated_joints *joints);
void KPI_ON_LANES(kpi_joint_block_end_substep)(const struct kpi_joint_solver *solver,
                                               const struct kpi_joint_block_plan *plan);
void KPI_ON_LANES(kpi_joint_block_end)(const struct kpi_joint_solver *solver,
                                       const struct kpi_joint_block_plan *plan, float dt);

#endif
