// Measures one joint, and adds the curvatures that the direct solve needs.
#include "joint/measure.h"

#include "joint/measure_lanes.h"

// How far a limited angle may seem to be past the opposite of its range before it is taken to have
// been put there, and not to have turned there.
#define WRAP_MARGIN 0.5F // rad

static kp_vec3 vector_of_lane(lanes3 a)
{
    return (kp_vec3){a.x, a.y, a.z};
}

static struct kpi_gauge gauge_of_lane(const struct gauge_lanes *gauge)
{
    return (struct kpi_gauge){gauge->position, 0, vector_of_lane(gauge->direction)};
}

static kp_vec3 centripetal(kp_vec3 angular, kp_vec3 arm)
{
    return kpi_cross(angular, kpi_cross(angular, arm));
}

// Unless the joint holds a length, both bodies are pushed at the anchor of b, which keeps angular
// momentum however far apart the anchors are.
static void measure_positions(uint32_t kind, const struct kpi_joint_end *ends, const lanes3x3 *a,
                              kp_vec3 offset, struct kpi_joint_gauges *out)
{
    struct gauge_lanes gauges[3];
    kp_vec3 acceleration = kpi_sub(centripetal(ends[1].angular, ends[1].arm),
                                   centripetal(ends[0].angular, ends[0].arm));
    if (kind == KP_JOINT_DISTANCE) {
        l_measure_length(a, l3_set(offset), gauges);
    } else {
        const kp_vec3 turning = ends[0].angular;
        l_measure_offset(a, l3_set(offset), gauges);
        acceleration = kpi_add_scaled(acceleration, kpi_cross(turning, out->velocity), -2);
        acceleration = kpi_add(acceleration, centripetal(turning, offset));
        out->arm[0] = kpi_add(out->arm[0], offset);
        out->velocity = kpi_sub(out->velocity, kpi_cross(turning, offset));
    }
    for (uint32_t i = 0; i < 3; i++) {
        out->at[i] = gauge_of_lane(&gauges[i]);
        out->at[i].curvature = kpi_dot(acceleration, out->at[i].direction);
    }
    if (kind == KP_JOINT_DISTANCE && out->at[0].position > 0) {
        const float whirl = kpi_length_squared(kpi_flatten(out->velocity, out->at[0].direction));
        out->at[0].curvature += whirl / out->at[0].position;
    }
}

// The axes in the order that puts `middle` second.
static lanes3x3 axes_around(const lanes3x3 *axes, uint32_t middle)
{
    const lanes3 all[] = {axes->x, axes->y, axes->z};
    return (lanes3x3){all[(middle + 2) % 3], all[middle], all[(middle + 1) % 3]};
}

static void measure_cardan(const lanes3x3 *axes, uint32_t middle, kp_vec3 precession,
                           struct kpi_joint_gauges *out)
{
    const lanes3x3 a = axes_around(&axes[0], middle);
    const lanes3x3 b = axes_around(&axes[1], middle);
    struct gauge_lanes gauges[3];
    l_measure_cardan(&a, &b, gauges);

    // The relative angular velocity, as its three turns.
    const lanes3 about[] = {a.x, gauges[1].direction, b.z};
    kp_vec3 spins[3];
    for (uint32_t i = 0; i < 3; i++) {
        spins[i] = kpi_scale(vector_of_lane(about[i]),
                             kpi_dot(vector_of_lane(gauges[i].direction), out->spin));
    }
    const kp_vec3 change = kpi_sub(kpi_sub(precession, kpi_cross(spins[0], spins[1])),
                                   kpi_cross(kpi_add(spins[0], spins[1]), spins[2]));
    for (uint32_t i = 0; i < 3; i++) {
        struct kpi_gauge *angle = &out->at[KPI_FIRST_ANGLE + (middle + 2 + i) % 3];
        *angle = gauge_of_lane(&gauges[i]);
        angle->curvature = kpi_dot(angle->direction, change);
    }
}

// The curvatures of the swing are those of spherical coordinates, for the tip of x.
static void measure_ball(const lanes4 *frames, const lanes3x3 *axes, float cone, kp_vec3 precession,
                         struct kpi_joint_gauges *out)
{
    const struct swing_lanes s = l_swing_between(&axes[0], axes[1].x);
    struct gauge_lanes gauges[4];
    struct kpi_gauge *angles = &out->at[KPI_FIRST_ANGLE];
    l_measure_ball(frames, &axes[0], axes[1].x, &s, gauges);
    for (uint32_t i = 0; i < KPI_COUNT(gauges); i++) {
        angles[i] = gauge_of_lane(&gauges[i]);
    }
    const kp_vec3 b_x = vector_of_lane(axes[1].x);
    const lanes3 velocity = l3_set(kpi_cross(out->spin, b_x));
    const lanes3 acceleration =
        l3_add(l3_set(kpi_cross(precession, b_x)), l3_cross(l3_set(out->spin), velocity));
    const float nearing = l3_dot(axes[0].x, velocity) / kpi_max(1 + s.cosine, KPI_SMALLEST_DIVISOR);
    angles[0].curvature =
        kpi_dot(angles[0].direction, kpi_add_scaled(precession, out->spin, -nearing));

    const float circling = l3_dot(velocity, s.about);
    const float outward = l3_dot(acceleration, s.onward);
    const float radial = outward + circling * circling * (s.cosine - s.stretch) / s.sine;
    const float sideways =
        s.stretch * l3_dot(acceleration, s.about) +
        2 * l3_dot(velocity, s.onward) * circling * (1 - s.stretch * s.cosine) / s.sine;
    for (uint32_t i = 1; i < 3; i++) {
        const lanes3 axis = i == 1 ? axes[0].y : axes[0].z;
        angles[i].curvature = radial * l3_dot(s.about, axis) - sideways * l3_dot(s.toward, axis);
    }
    // Far inside the cone, the sharp curve of a path past its centre says nothing of its wall.
    if (s.angle > cone / 2) {
        out->at[KPI_CONE].curvature = outward + circling * circling * s.cosine / s.sine;
    }
}

struct kpi_turn_window kpi_turn_window_of(const struct kpi_joint *joint, uint32_t coordinate)
{
    const kp_joint_axis *axis = &joint->axes[coordinate];
    const uint32_t angle = coordinate - KPI_FIRST_ANGLE;
    // A swing and a middle angle fold back instead of going round.
    if (joint->kind == KP_JOINT_BALL ? angle > 0 : angle == joint->middle) {
        return (struct kpi_turn_window){0, 0};
    }
    if (axis->mode == KP_AXIS_LOCKED) {
        return (struct kpi_turn_window){axis->rest, 0};
    }
    if (axis->mode == KP_AXIS_LIMITED) {
        return (struct kpi_turn_window){(axis->low + axis->high) / 2, KPI_PI_F + WRAP_MARGIN};
    }
    const bool counts = axis->stiffness > 0 || axis->motor == KP_MOTOR_POSITION;
    return (struct kpi_turn_window){0, counts ? FLT_MAX : 0};
}

void kpi_joint_measure(const struct kpi_joint *joint, const struct kpi_joint_end *ends,
                       kp_vec3 span, bool angles, struct kpi_joint_gauges *out)
{
    lanes4 frames[2];
    for (uint32_t side = 0; side < 2; side++) {
        const kp_quat frame = ends[side].frame;
        frames[side] = (lanes4){frame.x, frame.y, frame.z, frame.w};
        out->arm[side] = ends[side].arm;
    }
    out->velocity = kpi_add(
        kpi_sub(ends[1].linear, ends[0].linear),
        kpi_sub(kpi_cross(ends[1].angular, ends[1].arm), kpi_cross(ends[0].angular, ends[0].arm)));
    out->spin = kpi_sub(ends[1].angular, ends[0].angular);
    lanes3x3 axes[2];
    axes[0] = l4_matrix(frames[0]);
    measure_positions(joint->kind, ends, &axes[0], kpi_add(span, kpi_sub(ends[1].arm, ends[0].arm)),
                      out);
    if (!angles) {
        return;
    }

    axes[1] = l4_matrix(frames[1]);
    const kp_vec3 precession = kpi_cross(ends[1].angular, ends[0].angular);
    if (joint->kind == KP_JOINT_BALL) {
        measure_ball(frames, axes, joint->axes[KPI_CONE].high, precession, out);
    } else {
        measure_cardan(axes, joint->middle, precession, out);
    }
    for (uint32_t i = KPI_FIRST_ANGLE; i < KPI_CONE; i++) {
        const struct kpi_turn_window window = kpi_turn_window_of(joint, i);
        out->at[i].position = l_count_turns(out->at[i].position, joint->coordinates[i].angle,
                                            window.center, window.reach);
    }
}

float kpi_axis_excess(const kp_joint_axis *axis, float position)
{
    if (axis->mode == KP_AXIS_LIMITED) {
        return position - kpi_clamp(position, axis->low, axis->high);
    }
    return axis->mode == KP_AXIS_LOCKED ? position - axis->rest : 0;
}

kp_joint_state kpi_joint_read(const struct kpi_scene *scene, const struct kpi_joint *joint)
{
    const struct kpi_body *bodies[2];
    struct kpi_joint_end ends[2];
    for (uint32_t i = 0; i < 2; i++) {
        bodies[i] = kpi_body_at(scene, joint->body[i]);
        ends[i] = (struct kpi_joint_end){kpi_body_arm(bodies[i], joint->anchor[i]),
                                         kpi_quat_multiply(bodies[i]->rotation, joint->frame[i]),
                                         bodies[i]->linear, bodies[i]->angular};
    }
    struct kpi_joint_gauges gauges;
    kpi_joint_measure(joint, ends, kpi_offset(bodies[1]->position, bodies[0]->position), true,
                      &gauges);
    const struct kpi_gauge *at = gauges.at;
    const struct kpi_gauge *angles = &at[KPI_FIRST_ANGLE];
    const kp_vec3 excess = {kpi_axis_excess(&joint->axes[0], at[0].position),
                            kpi_axis_excess(&joint->axes[1], at[1].position),
                            kpi_axis_excess(&joint->axes[2], at[2].position)};
    const uint32_t first = kpi_joint_first_axis(joint->kind);
    const struct kpi_wrench mean = kpi_load_mean(&joint->window);
    return (kp_joint_state){.size = sizeof(kp_joint_state),
                            .gap = kpi_length(excess),
                            .point = kpi_displace(bodies[1]->position, ends[1].arm),
                            .position = at[first].position,
                            .speed = kpi_gauge_speed(&gauges, first),
                            .offset = {at[0].position, at[1].position, at[2].position},
                            .angles = {angles[0].position, angles[1].position, angles[2].position},
                            .force = joint->load.linear,
                            .torque = joint->load.angular,
                            .load_force = kpi_length(mean.linear),
                            .load_torque = kpi_length(mean.angular)};
}
