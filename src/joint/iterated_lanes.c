// Solves blocks of iterated joints.
#include "joint/iterated_block.h"

enum {
    BLOCKS_AHEAD = 4,
    MOST_CACHED_JOINTS = 4096
};

KPI_INLINE void scatter_joint_ends(const struct joint_block *block,
                                   const struct joint_ends_lanes *ends)
{
    L_SCATTER(block->writes[0], 0, ends->a);
    L_SCATTER(block->writes[1], 0, ends->b);
}

// Each of these applies an impulse against the first body, and for the second.
KPI_INLINE void shift_joint_ends(const struct joint_block *block, lanes3 impulse,
                                 struct joint_ends_lanes *ends)
{
    ends->a.linear = l3_sub_scaled(ends->a.linear, impulse, block->inverse_mass[0]);
    ends->b.linear = l3_add_scaled(ends->b.linear, impulse, block->inverse_mass[1]);
}

KPI_INLINE void apply_at_pivot(const struct joint_block *block, lanes3 impulse,
                               struct joint_ends_lanes *ends)
{
    shift_joint_ends(block, impulse, ends);
    ends->a.angular = l3_add(ends->a.angular, l3_unapply(&block->pivot.twists[0], impulse));
    ends->b.angular = l3_sub(ends->b.angular, l3_unapply(&block->pivot.twists[1], impulse));
}

KPI_INLINE void apply_along_row(const struct joint_block *block, const struct joint_row_lanes *row,
                                lanes impulse, struct joint_ends_lanes *ends)
{
    if (row->coordinate < KPI_FIRST_ANGLE) {
        shift_joint_ends(block, l3_scale(row->direction, impulse), ends);
    }
    ends->a.angular = l3_sub_scaled(ends->a.angular, row->turns[0], impulse);
    ends->b.angular = l3_add_scaled(ends->b.angular, row->turns[1], impulse);
}

static void warm_start_joints(const struct joint_block *block)
{
    struct joint_ends_lanes ends;
    l_gather_joint_ends(block, &ends);
    for (uint32_t i = 0; i < block->row_count; i++) {
        apply_along_row(block, &block->rows[i], block->rows[i].now.impulse, &ends);
    }
    if (l_any(block->has_pivot)) {
        apply_at_pivot(block, block->pivot.impulse, &ends);
    }
    scatter_joint_ends(block, &ends);
}

// The speed that spring, friction and motor give an axis that would otherwise have `speed`. These
// are the levels and steps of impulse_bounds.h, from the slowest to the fastest.
KPI_INLINE lanes driven_speed(const struct joint_row_lanes *row, lanes speed, float h)
{
    const lanes yield = l_inverse(l_add_mul(l_one(), row->inverse_mass, row->drag));
    const lanes sprung = l_mul(l_add_mul(speed, row->inverse_mass, row->push), yield);
    const lanes per_force = l_scale(l_mul(row->inverse_mass, yield), h);
    const lanes friction = l_mul(row->drive.friction, per_force);
    const lanes motor = l_mul(row->drive.force, per_force);
    const lanes both = l_add(friction, motor);
    const lanes between = l_mul(l_sub(motor, friction), l_sign(row->motor_speed));
    speed = l_min(l_add(sprung, both), l_min(row->motor_speed, l_zero()));
    speed = l_min(l_max(speed, l_add(sprung, between)), l_max(row->motor_speed, l_zero()));
    return l_max(speed, l_sub(sprung, both));
}

// Finds the speed that the axis would have without the row, then the speed that it is to have.
KPI_INLINE void solve_joint_row(const struct joint_block *block, struct joint_row_lanes *row,
                                bool relaxing, float h, struct joint_ends_lanes *ends)
{
    const lanes3 relative = row->coordinate < KPI_FIRST_ANGLE
                                ? l_joint_velocity(block, ends)
                                : l3_sub(ends->b.angular, ends->a.angular);
    const lanes alone =
        l_sub_mul(l3_dot(row->direction, relative), row->inverse_mass, row->now.impulse);
    const lanes driven = row->driven ? driven_speed(row, alone, h) : alone;
    lanes stopped = l_sub(l_clamp(driven, row->slowest[relaxing], row->fastest[relaxing]), driven);
    if (!relaxing) {
        const lane_mask limited = l_less(row->stops.low, row->stops.high);
        row->now.stop = l_keep(l_both(limited, l_positive(l_abs(stopped))), l_sign(stopped));
        stopped = l_mul(stopped, row->share);
    }
    const lanes impulse = l_mul(l_add(l_sub(driven, alone), stopped), row->mass);
    apply_along_row(block, row, l_sub(impulse, row->now.impulse), ends);
    row->now.impulse = impulse;
}

KPI_INLINE void solve_pivot(struct joint_block *block, bool relaxing, float share,
                            struct joint_ends_lanes *ends)
{
    struct pivot_lanes *pivot = &block->pivot;
    lanes3 x = l3_add(l_joint_velocity(block, ends), pivot->closing[relaxing]);
    x.y = l_sub_mul(x.y, pivot->lower.x, x.x);
    x.z = l_sub_mul(l_sub_mul(x.z, pivot->lower.y, x.x), pivot->lower.z, x.y);
    x = l3_times(x, pivot->masses);
    x.y = l_sub_mul(x.y, pivot->lower.z, x.z);
    x.x = l_sub_mul(l_sub_mul(x.x, pivot->lower.y, x.z), pivot->lower.x, x.y);
    lanes3 impulse = l3_sub(pivot->impulse, x);
    impulse = relaxing ? impulse : l3_scale(impulse, l_set(share));
    apply_at_pivot(block, l3_sub(impulse, pivot->impulse), ends);
    pivot->impulse = impulse;
}

// The pivot comes last, since a gap shows more than an angle does.
static void solve_joints(struct joint_block *block, bool relaxing, float share, float h)
{
    struct joint_ends_lanes ends;
    l_gather_joint_ends(block, &ends);
    for (uint32_t i = 0; i < block->row_count; i++) {
        solve_joint_row(block, &block->rows[i], relaxing, h, &ends);
    }
    if (l_any(block->has_pivot)) {
        solve_pivot(block, relaxing, share, &ends);
    }
    scatter_joint_ends(block, &ends);
}

// A large net does not fit in the cache, and a pass reads too little of each block for the
// processor to fetch the next by itself.
KPI_INLINE void fetch_joint_block(const struct joint_block *block, uint32_t pass)
{
    const size_t swept = offsetof(struct joint_block, given);
    kpi_prefetch_all(block, swept);
    if (pass == KPI_JOINTS_PREPARE) {
        kpi_prefetch_all(block->given, sizeof *block - swept);
    } else if (pass == KPI_JOINTS_RELAX_LAST) {
        kpi_prefetch_all(block->given, offsetof(struct joint_block, place.frames) - swept);
    }
}

static void joints_pass(const struct kpi_joint_solver *solver,
                        const struct kpi_iterated_joints *joints, uint32_t pass)
{
    for (uint32_t i = 0; i < joints->block_count; i++) {
        struct joint_block *block = joints->blocks[i].block;
        if (joints->count > MOST_CACHED_JOINTS && i + BLOCKS_AHEAD < joints->block_count) {
            fetch_joint_block(joints->blocks[i + BLOCKS_AHEAD].block, pass);
        }
        if (pass == KPI_JOINTS_PREPARE) {
            KPI_ON_LANES(kpi_joint_block_prepare)(block, solver, joints);
        } else if (pass == KPI_JOINTS_WARM_START) {
            warm_start_joints(block);
        } else {
            solve_joints(block, pass != KPI_JOINTS_SOLVE, joints->share, solver->h);
        }
        if (pass == KPI_JOINTS_RELAX_LAST) {
            KPI_ON_LANES(kpi_joint_block_end_substep)(solver, &joints->blocks[i]);
        }
    }
}

const struct kpi_joint_kernels KPI_ON_LANES(kpi_joint_kernels) = {
    KPI_WIDTH, KPI_ON_LANES(kpi_joint_block_load), joints_pass, KPI_ON_LANES(kpi_joint_block_end)};
