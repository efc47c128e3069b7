#include "joint/mechanism.h"

// A sweep corrects each joint as if it alone moved its two bodies, and warm starting sums those
// corrections. For the slowest motion of a large net, that sum lags, and would make it ring ever
// more unless the springs leak it away. They leak enough if h^2 times their stiffness over mass is
// below the number of sweeps in a substep. So a joint is as stiff as it has sweeps.
//
// A sweep that overshoots each correction by a factor w does the work of w / (2 - w) on slow
// motions (successive over-relaxation). Quick motions then take longer to settle: a ragdoll's
// joints would open further, and from 1.8 on a net would shake.
#define STIFFNESS_OF_A_SWEEP 8e4F  // 1/s^2, with as many sweeps before the move as after.
#define SWEPT_SUBSTEP (1 / 240.0F) // s: that for which the sweeps are counted.

static const struct {
    uint32_t sweeps;
    float overshoot;
    float closing_rate; // 1/s
} iterated_methods[] = {[KPI_METHOD_ITERATED] = {2, 1, KPI_JOINT_CLOSING_RATE},
                        [KPI_METHOD_ITERATED_NET] = {2, 1.6F, KPI_JOINT_CLOSING_RATE},
                        [KPI_METHOD_ITERATED_LONG] = {32, 1, KPI_SLOW_CLOSING_RATE}};

// The last colour takes all that is left over, one joint to a block. Each other one has its balls
// after its other kinds, since those are measured in another way.
enum {
    JOINT_COLOURS = 32,
    JOINT_BUCKETS = 2 * JOINT_COLOURS
};

float kpi_iterated_stiffness(uint32_t method)
{
    const float overshoot = iterated_methods[method].overshoot;
    return STIFFNESS_OF_A_SWEEP * (float)iterated_methods[method].sweeps * overshoot /
           (2 - overshoot);
}

// `taken` has the colours on each member.
static uint8_t pick_joint_bucket(const struct kpi_joint_solver *solver,
                                 const struct kpi_constraint *constraint, uint32_t *taken)
{
    uint32_t unused[2] = {0, 0};
    uint32_t *sets[2];
    for (uint32_t side = 0; side < 2; side++) {
        const struct kpi_member *member = constraint->members[side];
        sets[side] = member != NULL ? &taken[member - solver->members] : &unused[side];
    }
    const uint32_t leftover = JOINT_COLOURS - 1;
    const uint32_t colour = kpi_lowest_bit(~(*sets[0] | *sets[1]) | 1U << leftover);
    *sets[0] |= 1U << colour;
    *sets[1] |= 1U << colour;
    return (uint8_t)(2 * colour + (colour != leftover && constraint->kind == KP_JOINT_BALL));
}

// Returns the constraints by colour, or null if there is no memory. `ends` is zero, and gets where
// each bucket ends.
static struct kpi_constraint **colour_joints(const struct kpi_joint_solver *solver, uint32_t method,
                                             struct kpi_arena *arena, uint32_t *ends)
{
    const uint32_t count = solver->iterated[method].count;
    struct kpi_constraint **listed = kpi_arena_take(arena, count, sizeof(struct kpi_constraint *));
    struct kpi_constraint **sorted =
        kpi_arena_take(arena, count + KPI_CONSTRAINTS_AHEAD, sizeof(struct kpi_constraint *));
    uint8_t *buckets = kpi_arena_take(arena, count, 1);
    uint32_t *taken = kpi_arena_take(arena, solver->member_count, sizeof *taken);
    if (arena->failed) {
        return NULL;
    }
    memset(taken, 0, solver->member_count * sizeof *taken);
    uint32_t found = 0;
    for (uint32_t i = 0; i < solver->constraint_count; i++) {
        if (solver->constraints[i].mechanism->method == method) {
            listed[found] = &solver->constraints[i];
            buckets[found] = pick_joint_bucket(solver, listed[found], taken);
            ends[buckets[found++]]++;
        }
    }
    for (uint32_t bucket = 0, start = 0; bucket < JOINT_BUCKETS; bucket++) {
        const uint32_t size = ends[bucket];
        ends[bucket] = start;
        start += size;
    }
    for (uint32_t i = 0; i < found; i++) {
        sorted[ends[buckets[i]]++] = listed[i];
    }
    for (uint32_t i = 0; i < KPI_CONSTRAINTS_AHEAD; i++) {
        sorted[found + i] = solver->constraints;
    }
    return sorted;
}

bool kpi_iterated_joints_init(struct kpi_joint_solver *solver, uint32_t method,
                              const struct kpi_joint_kernels *kernels, struct kpi_arena *arena)
{
    struct kpi_iterated_joints *joints = &solver->iterated[method];
    if (joints->count == 0) {
        return true;
    }
    uint32_t ends[JOINT_BUCKETS] = {0};
    struct kpi_constraint **sorted = colour_joints(solver, method, arena, ends);
    joints->kernels = kernels;
    // A shorter substep needs fewer for the same stiffness.
    const float sweeps = (float)iterated_methods[method].sweeps * solver->h / SWEPT_SUBSTEP;
    joints->sweeps = kpi_min_u32(1 + (uint32_t)sweeps, iterated_methods[method].sweeps);
    joints->closing_rate = iterated_methods[method].closing_rate;
    joints->overshoot = iterated_methods[method].overshoot;
    const float firmness = solver->h * kpi_iterated_stiffness(method) / joints->overshoot;
    joints->share = firmness / (firmness + joints->closing_rate);
    joints->blocks = kpi_arena_take(arena, joints->count, sizeof *joints->blocks);
    joints->mobilities =
        kpi_arena_take(arena, solver->member_count + 1, sizeof *joints->mobilities);
    if (arena->failed) {
        return false;
    }
    memset(joints->mobilities, 0, (solver->member_count + 1) * sizeof *joints->mobilities);
    for (uint32_t colour = 0, first = 0; colour < JOINT_COLOURS; colour++) {
        const uint32_t width = colour + 1 < JOINT_COLOURS ? kernels->width : 1;
        while (first < ends[2 * colour + 1]) {
            struct kpi_joint_block_plan *plan = &joints->blocks[joints->block_count++];
            *plan = (struct kpi_joint_block_plan){
                &sorted[first], kpi_min_u32(width, ends[2 * colour + 1] - first), NULL};
            first += plan->used;
            if (!kernels->load(solver, joints, plan, arena)) {
                return false;
            }
        }
    }
    return true;
}

bool kpi_axis_settings_of(const struct kpi_joint *joint, uint32_t coordinate, float h,
                          struct kpi_axis_settings *out)
{
    const struct kpi_coordinate *record = &joint->coordinates[coordinate];
    const kp_joint_axis *axis = &joint->axes[coordinate];
    *out = (struct kpi_axis_settings){.low = -FLT_MAX, .high = FLT_MAX};
    if (kpi_is_across_length(joint, coordinate)) {
        out->across = 1;
        return true;
    }
    out->angle = record->angle;
    out->impulse = record->force * h;
    if (coordinate >= KPI_FIRST_ANGLE && coordinate < KPI_CONE) {
        out->window = kpi_turn_window_of(joint, coordinate);
    }
    if (axis->mode == KP_AXIS_LOCKED) {
        out->low = out->high = axis->rest;
        return false;
    }
    if (axis->mode == KP_AXIS_LIMITED) {
        const bool unsigned_position = joint->kind == KP_JOINT_DISTANCE || coordinate == KPI_CONE;
        out->low = unsigned_position && axis->low == 0 ? -FLT_MAX : axis->low;
        out->high = axis->high;
        out->restitution = axis->low < axis->high ? axis->restitution : 0;
    }
    out->rest = axis->rest;
    out->stiffness = axis->stiffness;
    out->damping = axis->damping;
    out->friction = axis->friction;
    out->motor = kpi_motor_of(axis, h);
    return axis->stiffness > 0 || axis->damping > 0 || axis->friction > 0 || out->motor.force > 0;
}

// Turns the leverage into added inertia, as in steady.c. It keeps none of its body's spin, so it
// can only take energy.
static void steady_member(const struct kpi_joint_solver *solver, struct kpi_mobility *member)
{
    const struct kpi_frame *frame = &solver->bodies->frames[member->solver_index];
    member->inverse_mass = frame->inverse_mass;
    member->inverse_inertia = frame->inverse_inertia;
    member->added_inertia = KPI_ZERO;
    if (solver->h * member->leverage * kpi_largest(frame->inverse_inertia) > KPI_EXPLICIT_SHARE) {
        member->added_inertia = kpi_inertia_needed(solver, member->solver_index, member->leverage);
        member->inverse_inertia =
            kpi_reciprocal(kpi_add(kpi_reciprocal(frame->inverse_inertia), member->added_inertia));
    }
    member->leverage = 0;
}

// The body shares its angular momentum with the added inertia.
static void slow_member(const struct kpi_joint_solver *solver, struct kpi_mobility *member)
{
    if (kpi_largest(member->added_inertia) > 0) {
        const kp_quat rotation = solver->bodies->frames[member->solver_index].rotation;
        kp_vec3 *spin = &solver->bodies->velocity[member->solver_index].angular;
        const kp_vec3 lost = kpi_times(member->added_inertia, member->inverse_inertia);
        *spin =
            kpi_sub(*spin, kpi_rotate(rotation, kpi_times(kpi_unrotate(rotation, *spin), lost)));
    }
}

void kpi_iterated_joints_run(const struct kpi_joint_solver *solver, uint32_t pass)
{
    for (uint32_t method = 0; method < KPI_METHOD_DIRECT; method++) {
        const struct kpi_iterated_joints *joints = &solver->iterated[method];
        if (joints->count == 0) {
            continue;
        }
        for (uint32_t i = 0; i < solver->member_count && pass == KPI_JOINTS_PREPARE; i++) {
            steady_member(solver, &joints->mobilities[i]);
        }
        for (uint32_t i = 0; i < solver->member_count && pass == KPI_JOINTS_WARM_START; i++) {
            slow_member(solver, &joints->mobilities[i]);
        }
        for (uint32_t left = pass < KPI_JOINTS_SOLVE ? 1 : joints->sweeps; left > 0; left--) {
            joints->kernels->pass(solver, joints,
                                  pass == KPI_JOINTS_RELAX && left == 1 ? KPI_JOINTS_RELAX_LAST
                                                                        : pass);
        }
    }
}

void kpi_iterated_joints_end(const struct kpi_joint_solver *solver, float dt)
{
    for (uint32_t method = 0; method < KPI_METHOD_DIRECT; method++) {
        const struct kpi_iterated_joints *joints = &solver->iterated[method];
        for (uint32_t i = 0; i < joints->block_count; i++) {
            joints->kernels->end(solver, &joints->blocks[i], dt);
        }
    }
}
