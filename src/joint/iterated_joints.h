// The iterated solve of joints: soft constraints with warm starting, as for contacts. They are
// coloured so that no two of a colour share a dynamic body, and each colour fills lanes.
#ifndef KPI_JOINT_ITERATED_JOINTS_H
#define KPI_JOINT_ITERATED_JOINTS_H

#include "base/memory.h"
#include "joint/impulse_bounds.h"
#include "joint/measure.h"

struct kpi_constraint;
struct kpi_axis_outcome;
struct kpi_joint_solver;

// The most that a block takes for each of its lanes.
#define KPI_JOINT_LANE_BYTES 1700U

#define KPI_CONSTRAINTS_AHEAD 16U

// Joints that share a set of lanes.
struct kpi_joint_block_plan {
    // KPI_CONSTRAINTS_AHEAD more follow, to be fetched early: those of the next blocks, or any.
    struct kpi_constraint *const *constraints;
    uint32_t used; // Lanes.
    void *block;   // The kernels' own.
};

// All that the iterated solve keeps of a member.
struct kpi_mobility {
    kp_vec3 inverse_inertia; // With the added inertia.
    float inverse_mass;
    kp_vec3 added_inertia; // These two as in kpi_member.
    float leverage;
    uint32_t solver_index; // The fixed body's, if the member has another method.
};

// The joints of a group that have one method.
struct kpi_iterated_joints {
    const struct kpi_joint_kernels *kernels;
    struct kpi_joint_block_plan *blocks; // By colour.
    struct kpi_mobility *mobilities;     // By member, and then one for all other bodies.
    uint32_t count;                      // Of joints.
    uint32_t block_count;
    uint32_t sweeps;    // Of each solve, and of relaxing.
    float closing_rate; // 1/s: a joint's stiffness over its damping.
    float overshoot;    // A sweep takes each joint's bodies to be this many times as heavy.
    float share;        // How much of the way to its speed a soft constraint goes in one sweep.
};

// The passes over the blocks.
enum {
    KPI_JOINTS_PREPARE,
    KPI_JOINTS_WARM_START,
    KPI_JOINTS_SOLVE,     // Closes gaps, softly.
    KPI_JOINTS_RELAX,     // After the move, takes that out of the velocities again.
    KPI_JOINTS_RELAX_LAST // Its last sweep also ends the substep, while each block is at hand.
};

struct kpi_joint_kernels {
    uint32_t width; // Of a block.
    // Takes the memory for a block and fills it in. Returns false if there is none.
    bool (*load)(const struct kpi_joint_solver *solver, const struct kpi_iterated_joints *joints,
                 struct kpi_joint_block_plan *plan, struct kpi_arena *arena);
    void (*pass)(const struct kpi_joint_solver *solver, const struct kpi_iterated_joints *joints,
                 uint32_t pass);
    // See kpi_iterated_joints_end().
    void (*end)(const struct kpi_joint_solver *solver, const struct kpi_joint_block_plan *plan,
                float dt);
};

extern const struct kpi_joint_kernels KPI_ON_ALL_LANES(kpi_joint_kernels);
extern const struct kpi_joint_kernels *const kpi_joint_kernels_by_lanes[KPI_LANE_SETS];

// The settings of one coordinate, as floats for the lanes to gather.
struct kpi_axis_settings {
    float low; // A lock has both at its rest, and a free axis has them endlessly far.
    float high;
    float restitution;
    struct kpi_turn_window window;
    float angle;   // rad when last measured.
    float impulse; // N s, at the last force.
    float across;  // 1 if it is across a rope.

    // These are gathered only where one of them acts.
    float rest;
    float stiffness;
    float damping;
    float friction;
    struct kpi_axis_motor motor;
    float unused[3];
};

#endif
