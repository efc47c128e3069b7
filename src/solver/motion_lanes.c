// Integrates the free motion of bodies, a body to a lane.
#include "solver/rows_lanes.h"

// Up to this half angle in one substep, a turn is right to a few percent.
#define LARGEST_HALF_TURN 1.2F // rad

struct push_lanes {
    lanes3 acceleration;
    lanes linear_damping;
    lanes3 torque;
    lanes angular_damping;
};

struct tumble_lanes {
    lanes3 inertia;
    lanes gyroscopic;
};

KPI_INLINE void point_at_rows(const struct kpi_rows *rows, uint32_t first, void **motions,
                              void **loads)
{
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        motions[lane] = &rows->velocity[first + lane];
        loads[lane] = &rows->loads[first + lane];
    }
}

static void accelerate_rows(const struct kpi_rows *rows, float h, uint32_t first, uint32_t end)
{
    for (; first < end; first += KPI_WIDTH) {
        void *motions[KPI_WIDTH];
        void *loads[KPI_WIDTH];
        struct motion_lanes v;
        struct push_lanes push;
        point_at_rows(rows, first, motions, loads);
        L_GATHER(motions, 0, v);
        L_GATHER(loads, 0, push);

        v.linear = l3_add_scaled(v.linear, push.acceleration, l_set(h));
        const lane_mask turned = l_positive(l3_dot(push.torque, push.torque));
        if (l_any(turned)) {
            struct frame_lanes frame;
            L_GATHER(motions, 2 * l_row_step(rows), frame);
            const lanes3x3 axes = l4_matrix(frame.rotation);
            const lanes3 gain = l3_times(l3_unapply(&axes, push.torque), frame.inverse_inertia);
            v.angular = l3_select(turned, l3_add_scaled(v.angular, l3_apply(&axes, gain), l_set(h)),
                                  v.angular);
        }
        v.linear =
            l3_sub_scaled(v.linear, v.linear, l_decay_share(l_scale(push.linear_damping, h)));
        v.angular =
            l3_sub_scaled(v.angular, v.angular, l_decay_share(l_scale(push.angular_damping, h)));
        L_SCATTER(motions, 0, v);
    }
}

// Solves inertia * x - t cross x = y, by the adjugate.
KPI_INLINE lanes3 solve_euler(lanes3 inertia, lanes3 t, lanes3 y)
{
    const lanes3 minors = {l_mul(inertia.y, inertia.z), l_mul(inertia.x, inertia.z),
                           l_mul(inertia.x, inertia.y)};
    const lanes3 weighted = l3_times(inertia, t);
    const lanes determinant = l_add_mul(l3_dot(weighted, t), minors.x, inertia.x);
    const lanes3 sum =
        l3_add_scaled(l3_add(l3_times(minors, y), l3_cross(weighted, y)), t, l3_dot(t, y));
    return l3_scale(sum, l_inverse(determinant));
}

// The midpoint rule on Euler's equations, in the principal axes: I (w' - w) = h L x (w + w') / 2.
// The right side is at right angles to the mean of w and w' whatever L is, so energy is kept
// exactly; with L at the midpoint, so is angular momentum. Returns that mean.
KPI_INLINE lanes3 midpoint_spin(lanes3 inertia, lanes3 spin, lanes half_step)
{
    const lanes largest = l_max(inertia.x, l_max(inertia.y, inertia.z));
    const lanes3 shares = l3_scale(inertia, l_inverse(largest));
    const lanes3 momentum = l3_times(shares, spin);
    const lanes3 guess = solve_euler(shares, l3_scale(momentum, half_step), momentum);
    return solve_euler(shares, l3_scale(l3_times(shares, guess), half_step), momentum);
}

// The quaternion (spin * t, 1) turns by 2 atan(|spin| t). Returns the t that makes it |spin| h.
KPI_INLINE lanes stretched_half_step(lanes3 spin, float h)
{
    const lanes z =
        l_min(l_scale(l3_dot(spin, spin), h * h / 4), l_set(LARGEST_HALF_TURN * LARGEST_HALF_TURN));
    const lanes high = l_add_mul(l_line(2.0F / 15, 17.0F / 315, z), l_square(z), l_set(0.035F));
    return l_scale(l_add_mul(l_line(1, 1.0F / 3, z), l_square(z), high), h / 2);
}

KPI_INLINE lanes4 turned_by(lanes4 rotation, lanes3 spin, lanes half_step)
{
    const lanes3 part = l3_scale(spin, half_step);
    return l4_compose((lanes4){part.x, part.y, part.z, l_one()}, rotation);
}

static void move_rows(const struct kpi_rows *rows, float h, uint32_t first, uint32_t end)
{
    const size_t step = l_row_step(rows);
    for (; first < end; first += KPI_WIDTH) {
        void *motions[KPI_WIDTH];
        void *loads[KPI_WIDTH];
        struct motion_lanes v;
        struct motion_lanes moved;
        struct tumble_lanes tumble;
        lanes4 rotation;
        point_at_rows(rows, first, motions, loads);
        L_GATHER(motions, 0, v);
        L_GATHER(motions, step, moved);
        L_GATHER(motions, 2 * step, rotation);
        L_GATHER(loads, offsetof(struct kpi_loads, inertia), tumble);

        const lanes half_step = stretched_half_step(v.angular, h);
        const lane_mask tumbles = l_positive(tumble.gyroscopic);
        lanes3 spin = v.angular;
        if (l_any(tumbles)) {
            const lanes3x3 axes = l4_matrix(rotation);
            const lanes3 own = l3_unapply(&axes, v.angular);
            const lanes3 change = l3_sub(midpoint_spin(tumble.inertia, own, half_step), own);
            spin = l3_select(tumbles, l3_add(v.angular, l3_apply(&axes, change)), spin);
            rotation = turned_by(rotation, spin, half_step);
            // The turn is about the mean, so that is the same in the old axes and the new.
            const lanes3x3 new_axes = l4_matrix(rotation);
            v.angular = l3_select(tumbles, l3_add(spin, l3_apply(&new_axes, change)), spin);
            L_SCATTER(motions, 0, v);
        } else {
            rotation = turned_by(rotation, spin, half_step);
        }
        moved.linear = l3_add_scaled(moved.linear, v.linear, l_set(h));
        moved.angular = l3_add_scaled(moved.angular, spin, l_set(h));
        L_SCATTER(motions, step, moved);
        L_SCATTER(motions, 2 * step, rotation);
    }
}

const struct kpi_motion_kernels KPI_ON_LANES(kpi_motion_kernels) = {accelerate_rows, move_rows};
