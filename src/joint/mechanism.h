// The joints of one group of islands, as the substeps see them. A mechanism is a set of dynamic
// bodies that joints connect; each is solved alone, so no result depends on what shares its group.
#ifndef KPI_JOINT_MECHANISM_H
#define KPI_JOINT_MECHANISM_H

#include "joint/impulse_bounds.h"
#include "joint/iterated_joints.h"
#include "joint/joint.h"
#include "solver/direct.h"
#include "solver/solver_bodies.h"

// How a mechanism is solved. method.c chooses.
enum {
    KPI_METHOD_ITERATED,      // In a few sweeps, on lanes: a loose tree, such as a ragdoll.
    KPI_METHOD_ITERATED_NET,  // Likewise, but a load has many joints to pass, so they are stiffer.
    KPI_METHOD_ITERATED_LONG, // In many: it needs the direct solve, but is too wide for that.
    KPI_METHOD_DIRECT
};

// A dynamic body of a mechanism.
struct kpi_member {
    uint32_t solver_index;
    uint32_t joint_count;
    bool is_ridden; // A tire may stand on it, and lend it far more mass (solver/pressed.c).
    float mass;     // kg

    // The rest is set only for the direct solve. For the first two, see steady.c.
    float leverage;         // N m s: the sum of arm times impulse over its joints.
    kp_vec3 added_inertia;  // kg m^2 about the principal axes.
    kp_vec3 start;          // m from the mechanism's first body, as the step began.
    struct kpi_matrix axes; // Its principal axes, now.
    kp_vec3 start_spin;     // rad/s as the substep began.
    kp_vec3 free_spin;      // rad/s that the added inertia does not resist.
    kp_vec3 kept_spin;      // Scratch for work.c: that, before it was relaxed.
    kp_vec3 own_inverse;    // Its solver body's inverse inertia, while that has the added too.
    kp_vec3 steadying;      // N m s that it has taken from the body in this substep.

    struct kpi_six impulse; // Scratch for the warm start.
};

// One coordinate of a joint, over a substep.
struct kpi_joint_row {
    struct kpi_six jacobian[2]; // Its speed per velocity of each body.
    struct kpi_impulse_bounds bounds;
    double impulse; // Applied so far.
    double weight;  // On its present piece, it adds `offset - weight * speed` to that.
    double offset;
    double speed;   // Before the solve, then after it.
    float position; // As the substep began,
    float approach; // and its speed then.
    float mass;     // kg that it moves at the least. Not set for a lock.
    kp_vec3 couple; // m: the angular momentum that a unit impulse adds, if it is across a rope.
    float aims[KPI_MOST_STEPS]; // Scratch for work.c: the speeds of the bounds as they were built.
    uint32_t coordinate;
};

// A joint of a mechanism.
struct kpi_constraint {
    struct kpi_joint *joint;
    struct kpi_mechanism *mechanism;
    struct kpi_member *members[2]; // Null for a body that is not dynamic.
    uint32_t solver_indices[2];
    uint32_t places[2]; // In the direct solve, or KPI_NONE likewise.
    uint32_t acting;    // A bit for each coordinate that is not simply free.
    // A joint's record is large, so planning reads it once.
    uint8_t kind;
    uint8_t middle;
    bool has_pivot; // It holds its anchors together.
    bool suits_iteration;
    bool is_breakable;
    bool is_watched; // See kpi_iterated_joints_end().
    bool is_strained;
    bool is_docking;
    bool closes_loop;
    // The iterated solve gathers the next four as one.
    kp_vec3 arms[2];           // m to the anchors, in the axes of each solver body.
    kp_quat frames[2];         // In the same axes.
    kp_vec3 span;              // m between the centres of mass as the step began.
    kp_vec3 force;             // N of its three positions, then.
    struct kpi_wrench impulse; // Over the step so far.

    // One for each that acts, in the direct solve; else 0, and the rest is not set.
    uint32_t row_count;
    struct kpi_joint_row *rows;
    double reach[2]; // The most mass (kg), and inertia (kg m^2), that it could have to move.
    double firmness; // The weight of a row that holds, over that reach.
    float levers[2]; // m from each centre of mass to where the force acts, now.
    float length;    // m, now, of a distance joint.
};

struct kpi_mechanism {
    struct kpi_member **members; // By place.
    struct kpi_constraint **constraints;
    uint32_t member_count;
    uint32_t constraint_count;
    uint32_t method;
    float stiffness; // 1/s^2 that its joints have whenever they are lightly loaded and iterated.
    double mass;     // kg
    bool iterable;   // It is iterated whenever none of its joints is strained.
    bool breakable;
    bool resists_iteration; // One of its joints does not suit that.
    bool strained;          // One of its joints is, or a tire may stand on one of its members.
    bool grounded; // It is joined to a body that is not dynamic, or is in a pressed system.

    // The rest is for the direct solve.
    struct kpi_direct direct;
    bool factored; // For the pieces that its rows are on.
    bool steadied; // It has added inertia, or drag across ropes, in this substep.
    bool lent;     // Its solver bodies have that inertia.

    // If it is not grounded, and is steadied in this substep, it is also measured as a rigid whole.
    bool recoils;
    kp_vec3 center; // m
    kp_vec3 spin;   // rad/s; zero unless it recoils.
    kp_vec3 inverse_inertia;
    kp_quat principal;
};

struct kpi_joint_solver {
    const struct kpi_solver_bodies *bodies;
    float h; // s: the substep.
    struct kpi_member *members;
    struct kpi_constraint *constraints;
    struct kpi_mechanism *mechanisms;
    uint32_t member_count;
    uint32_t constraint_count;
    uint32_t mechanism_count;
    bool has_hits; // One of its joints hit a stop in its last step.
    struct kpi_iterated_joints iterated[KPI_METHOD_DIRECT]; // By method.
};

// Plans the solve of the joints that own `links`, each of which has a dynamic body among
// `solver_bodies`. May add a kinematic copy for each. Changes no state, and fails only for lack of
// memory.
bool kpi_joint_solver_init(struct kpi_joint_solver *solver, struct kpi_arena *arena,
                           const struct kpi_joints *joints, const struct kpi_scene *scene,
                           struct kpi_solver_bodies *solver_bodies,
                           const struct kpi_joint_kernels *kernels, const uint32_t *links,
                           uint32_t count, float h);

// Each substep calls these in order. Preparing comes before any velocity changes, and solving can
// be repeated, in turn with other constraints. Straight after the move, the direct solve takes back
// any energy that it has added. The iterated one does so by relaxing, after the contacts have.
void kpi_joint_solver_prepare(const struct kpi_joint_solver *solver);
void kpi_joint_solver_warm_start(const struct kpi_joint_solver *solver);
void kpi_joint_solver_solve(const struct kpi_joint_solver *solver);
void kpi_joint_solver_cancel_work(const struct kpi_joint_solver *solver);
void kpi_joint_solver_relax(const struct kpi_joint_solver *solver);
void kpi_joint_solver_record(const struct kpi_joint_solver *solver);

// Around the substeps, which last `dt` in all.
void kpi_joint_solver_begin(const struct kpi_joint_solver *solver);
void kpi_joint_solver_end(const struct kpi_joint_solver *solver, float dt);

// ---- method.c

// Chooses the method of a mechanism whose members and constraints are listed. If it may be the
// direct one, this plans that solve. Fails only for lack of memory.
bool kpi_mechanism_choose_method(struct kpi_mechanism *mechanism, struct kpi_arena *arena);

// Sets `acting`, `force`, and the facts of its joint that planning asks for.
void kpi_constraint_survey(struct kpi_constraint *constraint);

// After a step of `dt` seconds: notes whether its joint is strained. `before` is its load in the
// step before.
void kpi_constraint_note_strain(const struct kpi_solver_bodies *solver_bodies,
                                const struct kpi_constraint *constraint,
                                const struct kpi_wrench *before, float dt);

// ---- solve.c, for mechanisms that are solved directly

// Solves them all, and breaks the joints that are overloaded. It may also follow the move.
void kpi_mechanisms_solve(const struct kpi_joint_solver *solver);

// How a row is held on a step of its bounds.
struct kpi_hold {
    double weight; // kg
    bool corrects; // It adds to the impulse so far. Otherwise it is a spring.
};

struct kpi_hold kpi_row_hold(const struct kpi_constraint *constraint,
                             const struct kpi_joint_row *row, uint32_t step, float h);

enum {
    KPI_MOST_BREAKS = 4 // That one solve makes up for; further joints break after the substep.
};

// Breaks the joint that is most overloaded. Returns false if none is.
bool kpi_mechanism_break_weakest(struct kpi_mechanism *mechanism, float h);

// Finds a solution, and leaves its changes of velocity in the direct solve's values. With
// `steadies`, the added inertia rises to what the solution's own forces need.
void kpi_mechanism_try(const struct kpi_joint_solver *solver, struct kpi_mechanism *mechanism,
                       bool steadies);

// Applies a share of that solution.
void kpi_mechanism_apply(const struct kpi_joint_solver *solver,
                         const struct kpi_mechanism *mechanism, double share);

// Sets the speed of each row from the bodies, and drops any solution that was being tried.
void kpi_mechanism_read_speeds(const struct kpi_joint_solver *solver,
                               const struct kpi_mechanism *mechanism);

// ---- iterated.c

// 1/s^2: that of a joint, over the mass that it moves.
float kpi_iterated_stiffness(uint32_t method);

// Colours and loads the joints of the mechanisms that have this method, once they are counted.
// Changes no state, and fails only for lack of memory.
bool kpi_iterated_joints_init(struct kpi_joint_solver *solver, uint32_t method,
                              const struct kpi_joint_kernels *kernels, struct kpi_arena *arena);

// Runs a pass for each method, with as many sweeps as that takes.
void kpi_iterated_joints_run(const struct kpi_joint_solver *solver, uint32_t pass);

// Records a step of `dt` seconds, and ends it. Only a joint that can break or reports its stops is
// watched, which is to say recorded after each substep instead.
void kpi_iterated_joints_end(const struct kpi_joint_solver *solver, float dt);

// Returns whether it has a spring, friction or a motor, or is across a rope.
bool kpi_axis_settings_of(const struct kpi_joint *joint, uint32_t coordinate, float h,
                          struct kpi_axis_settings *out);

// ---- steady.c

// The inertia to add to a solver body for a leverage.
kp_vec3 kpi_inertia_needed(const struct kpi_joint_solver *solver, uint32_t solver_index,
                           float leverage);

// As a substep begins: sets the added inertia, and the drag across ropes, for the last forces.
void kpi_mechanism_steady(const struct kpi_joint_solver *solver, struct kpi_mechanism *mechanism);

// Raises them if the solution that is being tried needs far more, and says whether it did.
bool kpi_mechanism_steady_more(const struct kpi_joint_solver *solver,
                               struct kpi_mechanism *mechanism);

// Around another solver's turn on a mechanism: puts the added inertia into the solver bodies, and
// takes it out again. Lending returns whether there is any. A second call of either does nothing.
bool kpi_mechanism_lend_inertia(const struct kpi_solver_bodies *solver_bodies,
                                struct kpi_mechanism *mechanism);
void kpi_mechanism_reclaim_inertia(const struct kpi_solver_bodies *solver_bodies,
                                   struct kpi_mechanism *mechanism);

// Gives the angular momentum that steadying has taken back to the whole mechanism.
void kpi_mechanism_recoil(const struct kpi_solver_bodies *solver_bodies,
                          const struct kpi_mechanism *mechanism, kp_vec3 taken);

// ---- record.c

// What a joint of the direct solve has given body b in this substep, about its anchor.
struct kpi_wrench kpi_constraint_impulse(const struct kpi_constraint *constraint);

// As kpi_joint_note_outcome(), and adds to the constraint's own sum.
void kpi_constraint_record(struct kpi_constraint *constraint,
                           const struct kpi_axis_outcome *outcomes, float h,
                           struct kpi_wrench impulse, float duration);

// Once its last substep is recorded: notes the load of a step of `dt` seconds.
void kpi_constraint_end(const struct kpi_solver_bodies *solver_bodies,
                        const struct kpi_constraint *constraint, float dt);

KPI_INLINE bool kpi_mechanism_is_direct(const struct kpi_mechanism *mechanism)
{
    return mechanism->method == KPI_METHOD_DIRECT;
}

KPI_INLINE bool kpi_constraint_is_broken(const struct kpi_constraint *constraint)
{
    return (constraint->joint->flags & KPI_JOINT_BROKEN) != 0;
}

// The second and third coordinates of a distance joint only steady it.
KPI_INLINE bool kpi_is_across_length(const struct kpi_joint *joint, uint32_t coordinate)
{
    return joint->kind == KP_JOINT_DISTANCE && coordinate > 0;
}

// What a row adds to its impulse in the solution that is being tried.
KPI_INLINE double kpi_row_added_impulse(const struct kpi_joint_row *row)
{
    return row->offset - row->weight * row->speed;
}

// What a body's added inertia takes from it in a substep that ends at this angular velocity.
KPI_INLINE kp_vec3 kpi_member_steadying(const struct kpi_member *member, kp_vec3 angular)
{
    if (kpi_largest(member->added_inertia) == 0) {
        return KPI_ZERO;
    }
    const kp_vec3 own = kpi_unapply(&member->axes, kpi_sub(angular, member->free_spin));
    return kpi_apply(&member->axes, kpi_times(own, member->added_inertia));
}

#endif
