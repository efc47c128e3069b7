// Measures a block of iterated joints as a substep begins, and sets what its solve aims for.
#include "joint/iterated_block.h"

// Keeps the pivot's response from being singular to rounding, as a share of its trace.
#define PIVOT_SLACK 1e-6F

// What the rows of a block are prepared from.
struct joint_pose_lanes {
    lanes4 frames[2];
    lanes3x3 axes[2];
    lanes3x3 inverse_inertia[2];
    lanes3 offset;   // m from anchor to anchor.
    lanes3 velocity; // m/s of body b relative to a, where forces act.
    lanes3 spin;     // rad/s, likewise.
    lanes3 drift; // m/s that the curves of the anchors' paths add to `velocity` over the substep.
    struct gauge_lanes gauges[KPI_COORDINATES];
};

// The twin of the start of kpi_mobility.
struct mobility_lanes {
    lanes3 inverse_inertia;
    lanes inverse_mass;
};

// Unless a joint holds a length, both bodies are pushed at the anchor of b.
static void place_joint_ends(struct joint_block *block,
                             const struct kpi_solver_bodies *solver_bodies,
                             struct joint_pose_lanes *pose)
{
    const size_t step = l_solver_body_step(solver_bodies);
    lanes4 moved[2];
    for (uint32_t side = 0; side < 2; side++) {
        lanes4 rotation;
        struct mobility_lanes mobility;
        L_GATHER(block->reads[side], step, moved[side]);
        L_GATHER(block->reads[side], 2 * step, rotation);
        L_GATHER(block->mobilities[side], 0, mobility);
        const lanes3x3 axes = l4_matrix(rotation);
        block->arms[side] = l3_apply(&axes, block->place.arms[side]);
        block->inverse_mass[side] = mobility.inverse_mass;
        pose->inverse_inertia[side] = l_tensor(&axes, mobility.inverse_inertia);
        if (block->row_count > 0) {
            pose->frames[side] = l4_compose(rotation, block->place.frames[side]);
            pose->axes[side] = l4_matrix(pose->frames[side]);
        }
    }
    const lanes3 span = l3_add(block->place.span, l3_sub(l4_vector(moved[1]), l4_vector(moved[0])));
    pose->offset = l3_add(span, l3_sub(block->arms[1], block->arms[0]));
    block->arms[0] =
        l3_select(block->is_distance, block->arms[0], l3_add(block->arms[0], pose->offset));
}

// The speed that the curve of an anchor's path adds over a substep.
KPI_INLINE lanes3 anchor_drift(lanes3 spin, lanes3 arm, float h)
{
    const lane_mask foreseen =
        l_less(l3_dot(spin, spin), l_square(l_set(KPI_WIDEST_FORESEEN_TURN / h)));
    return l3_scale(l3_cross(spin, l3_cross(spin, arm)), l_keep(foreseen, l_set(h / 2)));
}

static void read_joint_speeds(const struct joint_block *block, struct joint_pose_lanes *pose,
                              float h)
{
    struct joint_ends_lanes ends;
    l_gather_joint_ends(block, &ends);
    if (block->row_count > 0) {
        pose->velocity = l_joint_velocity(block, &ends);
        pose->spin = l3_sub(ends.b.angular, ends.a.angular);
    }
    pose->drift = l3_sub(anchor_drift(ends.b.angular, block->arms[1], h),
                         anchor_drift(ends.a.angular, block->arms[0], h));
}

// Sets the twists of one side, and returns what its turning adds to the response: arm x, the
// tensor, and the transpose of that.
KPI_INLINE lanes3x3 turning_response(struct joint_block *block, const struct joint_pose_lanes *pose,
                                     uint32_t side)
{
    const lanes3 arm = block->arms[side];
    const lanes3x3 *tensor = &pose->inverse_inertia[side];
    const lanes3x3 half = {l3_cross(arm, tensor->x), l3_cross(arm, tensor->y),
                           l3_cross(arm, tensor->z)};
    block->pivot.twists[side] = half;
    return (lanes3x3){l3_cross(arm, (lanes3){half.x.x, half.y.x, half.z.x}),
                      l3_cross(arm, (lanes3){half.x.y, half.y.y, half.z.y}),
                      l3_cross(arm, (lanes3){half.x.z, half.y.z, half.z.z})};
}

static void prepare_pivot(struct joint_block *block, const struct joint_pose_lanes *pose,
                          const struct kpi_iterated_joints *joints)
{
    struct pivot_lanes *pivot = &block->pivot;
    const lanes3x3 a = turning_response(block, pose, 0);
    const lanes3x3 b = turning_response(block, pose, 1);
    const lanes3x3 k = {l3_add(a.x, b.x), l3_add(a.y, b.y), l3_add(a.z, b.z)};
    const lanes least = l_add_mul(l_add(block->inverse_mass[0], block->inverse_mass[1]),
                                  l_add(l_add(k.x.x, k.y.y), k.z.z), l_set(PIVOT_SLACK));
    const lanes first = l_inverse_or_zero(l_add(k.x.x, least));
    pivot->lower.x = l_mul(k.x.y, first);
    pivot->lower.y = l_mul(k.x.z, first);
    const lanes second = l_inverse_or_zero(l_add(l_sub_mul(k.y.y, pivot->lower.x, k.x.y), least));
    const lanes coupling = l_sub_mul(k.y.z, pivot->lower.y, k.x.y);
    pivot->lower.z = l_mul(coupling, second);
    const lanes third = l_inverse_or_zero(
        l_add(l_sub_mul(l_sub_mul(k.z.z, pivot->lower.y, k.x.z), pivot->lower.z, coupling), least));
    const lanes present = l_keep(block->has_pivot, block->holds);
    pivot->masses = l3_scale((lanes3){first, second, third}, l_scale(present, joints->overshoot));
    pivot->impulse = l3_scale(pivot->impulse, present);

    const lanes rate =
        l_div(block->fastest_closing, l_at_least(l3_length(pose->offset), KPI_NEGLIGIBLE));
    // Relaxing leaves the drift in. Taking it out would slow whatever spins.
    pivot->closing[1] = pose->drift;
    pivot->closing[0] =
        l3_add_scaled(pose->drift, pose->offset, l_min(rate, l_set(joints->closing_rate)));
}

KPI_INLINE struct gauge_lanes select_gauge(lane_mask mask, const struct gauge_lanes *yes,
                                           const struct gauge_lanes *no)
{
    return (struct gauge_lanes){l_select(mask, yes->position, no->position),
                                l3_select(mask, yes->direction, no->direction)};
}

static void measure_block_positions(const struct joint_block *block, struct joint_pose_lanes *pose)
{
    l_measure_offset(&pose->axes[0], pose->offset, pose->gauges);
    if (l_any(block->is_distance)) {
        struct gauge_lanes length[3];
        l_measure_length(&pose->axes[0], pose->offset, length);
        for (uint32_t i = 0; i < 3; i++) {
            pose->gauges[i] = select_gauge(block->is_distance, &length[i], &pose->gauges[i]);
        }
    }
}

// Each lane's axes are shifted round until its middle angle is about the second.
static void measure_block_cardan(const struct joint_block *block, const lanes3x3 *axes,
                                 struct gauge_lanes *out)
{
    const lane_mask about_x = l_less(block->middle, l_one());
    const lane_mask about_z = l_less(l_one(), block->middle);
    lanes3x3 shifted[2];
    for (uint32_t side = 0; side < 2; side++) {
        const lanes3x3 *a = &axes[side];
        shifted[side] = (lanes3x3){l3_select(about_x, a->z, l3_select(about_z, a->y, a->x)),
                                   l3_select(about_x, a->x, l3_select(about_z, a->z, a->y)),
                                   l3_select(about_x, a->y, l3_select(about_z, a->x, a->z))};
    }
    struct gauge_lanes angles[3];
    l_measure_cardan(&shifted[0], &shifted[1], angles);
    for (uint32_t i = 0; i < 3; i++) {
        out[i] = select_gauge(about_z, &angles[(i + 2) % 3], &angles[i]);
        out[i] = select_gauge(about_x, &angles[(i + 1) % 3], &out[i]);
    }
}

static void measure_block_angles(const struct joint_block *block, struct joint_pose_lanes *pose)
{
    struct gauge_lanes *angles = &pose->gauges[KPI_FIRST_ANGLE];
    memset(angles, 0, (KPI_COORDINATES - KPI_FIRST_ANGLE) * sizeof *angles);
    if (l_any(block->is_cardan)) {
        measure_block_cardan(block, pose->axes, angles);
    }
    if (l_any(block->is_ball)) {
        const struct swing_lanes swing = l_swing_between(&pose->axes[0], pose->axes[1].x);
        struct gauge_lanes ball[4];
        l_measure_ball(pose->frames, &pose->axes[0], pose->axes[1].x, &swing, ball);
        for (uint32_t i = 0; i < KPI_COUNT(ball); i++) {
            angles[i] = select_gauge(block->is_ball, &ball[i], &angles[i]);
        }
    }
}

static void aim_joint_row(const struct joint_block *block, const struct joint_pose_lanes *pose,
                          struct joint_row_lanes *row, float overshoot)
{
    const struct gauge_lanes *gauge = &pose->gauges[row->coordinate];
    const bool linear = row->coordinate < KPI_FIRST_ANGLE;
    lanes response = linear ? l_add(block->inverse_mass[0], block->inverse_mass[1]) : l_zero();
    for (uint32_t side = 0; side < 2; side++) {
        const lanes3 lever =
            linear ? l3_cross(block->arms[side], gauge->direction) : gauge->direction;
        row->turns[side] = l3_apply(&pose->inverse_inertia[side], lever);
        response = l_add(response, l3_dot(row->turns[side], lever));
    }
    row->direction = gauge->direction;
    row->inverse_mass = l_scale(response, 1 / overshoot);
    row->mass = l_mul(l_inverse_or_zero(row->inverse_mass), block->holds);
    row->now.impulse =
        l_mul(row->now.impulse, l_sub_mul(block->holds, block->holds, row->stops.across));
    row->now.approach = l3_dot(gauge->direction, linear ? pose->velocity : pose->spin);
    row->now.position = linear ? gauge->position
                               : l_count_turns(gauge->position, row->now.position,
                                               row->stops.window_center, row->stops.window_reach);
}

// The least speeds away from a stop that is `room` away and that the axis leaves at `speed`: in the
// solve, and when relaxing. A stop that is not yet reached may be reached in this substep.
KPI_INLINE void speeds_off_stop(const struct joint_block *block, lanes room, lanes speed,
                                lanes restitution, float closing_rate, float h, lanes *out)
{
    const lane_mask apart = l_positive(room);
    const lanes arriving = l_keep(apart, l_scale(room, -1 / h));
    const lanes closing = l_min(l_scale(room, -closing_rate), block->fastest_closing);
    const lane_mask bounces = l_both(l_positive(restitution),
                                     l_less(speed, l_min(arriving, l_set(-KPI_SLOWEST_REBOUND))));
    out[1] = l_select(bounces, l_neg(l_mul(restitution, speed)), arriving);
    out[0] = l_select(apart, out[1], l_max(closing, out[1]));
}

// An axis that is on a stop or past it is soft, and so is a lock.
static void set_row_stops(const struct joint_block *block, struct joint_row_lanes *row,
                          const struct kpi_iterated_joints *joints, float h)
{
    const struct stops_lanes *stops = &row->stops;
    const lanes above = l_sub(row->now.position, stops->low);
    const lanes below = l_sub(stops->high, row->now.position);
    lanes off_high[2];
    speeds_off_stop(block, above, row->now.approach, stops->restitution, joints->closing_rate, h,
                    row->slowest);
    speeds_off_stop(block, below, l_neg(row->now.approach), stops->restitution,
                    joints->closing_rate, h, off_high);
    const lane_mask locked = l_at_most(stops->high, stops->low);
    const lanes held = l_limit(l_scale(below, joints->closing_rate), block->fastest_closing);
    for (uint32_t i = 0; i < 2; i++) {
        const lanes lock = i == 0 ? held : l_zero();
        row->slowest[i] = l_select(locked, lock, row->slowest[i]);
        row->fastest[i] = l_select(locked, lock, l_neg(off_high[i]));
    }
    row->share = l_select(l_positive(l_min(above, below)), l_one(), l_set(joints->share));
}

// A length grows as its ends whirl about each other.
static void follow_length(const struct joint_block *block, const struct joint_pose_lanes *pose,
                          struct joint_row_lanes *row, float h)
{
    const lanes3 across = l3_sub_scaled(pose->velocity, row->direction, row->now.approach);
    const lanes turning = l_mul(l3_length(across), l_inverse_or_zero(row->now.position));
    const lanes whirl = l_keep(l_less(l_scale(turning, h), l_set(KPI_WIDEST_FORESEEN_TURN)),
                               l_mul(l_scale(turning, h / 2), l3_length(across)));
    const lanes drift =
        l_keep(block->is_distance, l_add(l3_dot(pose->drift, row->direction), whirl));
    for (uint32_t i = 0; i < 2; i++) {
        row->slowest[i] = l_sub(row->slowest[i], drift);
        row->fastest[i] = l_sub(row->fastest[i], drift);
    }
}

// As in the direct solve, only what an explicit spring could not carry is made a drag. `sideways`
// is h^2 times the stiffness across a rope.
static void set_row_drive(const struct joint_block *block, struct joint_row_lanes *row,
                          lanes sideways, float overshoot, float h)
{
    const struct axis_drive_lanes *drive = &row->drive;
    const lanes stiffness = l_scale(drive->stiffness, h);
    const lanes carried = l_div(l_scale(row->mass, KPI_EXPLICIT_SHARE / overshoot), block->sharers);
    const lanes weight = l_select(l_positive(row->stops.across), sideways, l_scale(stiffness, h));
    row->drag = l_add(l_scale(drive->damping, h), l_at_least(l_sub(weight, carried), 0));
    row->push = l_mul(stiffness, l_sub(drive->rest, row->now.position));
    row->motor_speed = l_clamp(l_mul(l_sub(drive->target, row->now.position), drive->rate),
                               drive->slowest, drive->fastest);
}

void KPI_ON_LANES(kpi_joint_block_prepare)(struct joint_block *block,
                                           const struct kpi_joint_solver *solver,
                                           const struct kpi_iterated_joints *joints)
{
    const float h = solver->h;
    struct joint_pose_lanes pose;
    place_joint_ends(block, solver->bodies, &pose);
    read_joint_speeds(block, &pose, h);
    block->gap = pose.offset;
    if (l_any(block->has_pivot)) {
        prepare_pivot(block, &pose, joints);
    }
    lanes sideways = l_zero();
    if (block->has_positions) {
        measure_block_positions(block, &pose);
        // Where there is a rope, the first row is its length.
        sideways = l_mul(l_scale(block->rows[0].now.impulse, -h),
                         l_inverse_or_zero(pose.gauges[0].position));
    }
    if (block->has_angles) {
        measure_block_angles(block, &pose);
    }
    for (uint32_t i = 0; i < block->row_count; i++) {
        struct joint_row_lanes *row = &block->rows[i];
        aim_joint_row(block, &pose, row, joints->overshoot);
        set_row_stops(block, row, joints, h);
        if (row->coordinate == 0) {
            follow_length(block, &pose, row, h);
        }
        if (row->driven) {
            set_row_drive(block, row, sideways, joints->overshoot, h);
        }
    }
}
