#include "joint/measure.h"

#include "math/functions.h"

// Where angles are singular, their directions are kept finite by dividing by no less than this.
#define SMALLEST_DIVISOR 0.02F

// How far a limited angle may seem to be past the opposite of its range before it is taken to have
// been put there, and not to have turned there.
#define WRAP_MARGIN 0.5F // rad

static kp_vec3 centripetal(kp_vec3 angular, kp_vec3 arm)
{
    return kpi_cross(angular, kpi_cross(angular, arm));
}

static float angle_of(float y, float x)
{
    return (float)kpi_atan2(y, x);
}

// Positions along the axes of frame a. Both bodies are pushed at the anchor of b, which keeps
// angular momentum however far apart the anchors are.
static void measure_offset(const struct kpi_joint_end *ends, const kp_vec3 *axes, kp_vec3 offset,
                           kp_vec3 acceleration, struct kpi_joint_gauges *out)
{
    const kp_vec3 turning = ends[0].angular;
    acceleration = kpi_add_scaled(acceleration, kpi_cross(turning, out->velocity), -2);
    acceleration = kpi_add(acceleration, centripetal(turning, offset));
    out->arm[0] = kpi_add(out->arm[0], offset);
    out->velocity = kpi_sub(out->velocity, kpi_cross(turning, offset));
    for (uint32_t i = 0; i < 3; i++) {
        out->at[i] =
            (struct kpi_gauge){kpi_dot(offset, axes[i]), kpi_dot(acceleration, axes[i]), axes[i]};
    }
}

// The length, and the two directions across it.
static void measure_length(kp_vec3 fallback, kp_vec3 offset, kp_vec3 acceleration,
                           struct kpi_joint_gauges *out)
{
    const float length = kpi_length(offset);
    const kp_vec3 along = kpi_unit_or(offset, fallback);
    const kp_vec3 across = kpi_perpendicular(along);
    const float whirl = kpi_length_squared(kpi_flatten(out->velocity, along));
    const float curvature = kpi_dot(acceleration, along) + (length > 0 ? whirl / length : 0);
    out->at[0] = (struct kpi_gauge){length, curvature, along};
    out->at[1] = (struct kpi_gauge){0, 0, across};
    out->at[2] = (struct kpi_gauge){0, 0, kpi_cross(along, across)};
}

// Frame b is frame a turned about its own axes i, j and k in turn. So the relative angular
// velocity is a sum along a[i], the line of nodes and b[k], and each angle's direction is the one
// at right angles to the other two of these.
static void measure_cardan(const kp_vec3 *a, const kp_vec3 *b, uint32_t j, kp_vec3 precession,
                           struct kpi_joint_gauges *out)
{
    const uint32_t i = (j + 2) % 3;
    const uint32_t k = (j + 1) % 3;
    const kp_vec3 crossed = kpi_cross(b[k], a[i]);
    const float cosine = kpi_length(crossed);
    const kp_vec3 nodes = kpi_unit_or(crossed, a[j]);
    const float secant = 1 / kpi_max(cosine, SMALLEST_DIVISOR);
    struct kpi_gauge *angles = &out->at[KPI_FIRST_ANGLE];
    angles[i].position = angle_of(-kpi_dot(b[k], a[j]), kpi_dot(b[k], a[k]));
    angles[j].position = angle_of(kpi_dot(a[i], b[k]), cosine);
    angles[k].position = angle_of(-kpi_dot(a[i], b[j]), kpi_dot(a[i], b[i]));
    angles[i].direction = kpi_scale(kpi_cross(nodes, b[k]), secant);
    angles[j].direction = nodes;
    angles[k].direction = kpi_scale(kpi_cross(a[i], nodes), secant);

    const kp_vec3 first = kpi_scale(a[i], kpi_dot(angles[i].direction, out->spin));
    const kp_vec3 second = kpi_scale(nodes, kpi_dot(nodes, out->spin));
    const kp_vec3 third = kpi_scale(b[k], kpi_dot(angles[k].direction, out->spin));
    const kp_vec3 change = kpi_sub(kpi_sub(precession, kpi_cross(first, second)),
                                   kpi_cross(kpi_add(first, second), third));
    for (uint32_t n = 0; n < 3; n++) {
        angles[n].curvature = kpi_dot(angles[n].direction, change);
    }
}

// Where a ball's x lies on the sphere about the x of frame a.
struct swing {
    float angle, sine, cosine;
    float stretch;  // The angle over its sine.
    kp_vec3 about;  // The axis of the swing.
    kp_vec3 toward; // Where it leans, across the x of frame a.
    kp_vec3 onward; // Where it would go if it swung further.
};

static struct swing swing_between(const kp_vec3 *a, kp_vec3 b_x)
{
    const kp_vec3 crossed = kpi_cross(a[0], b_x);
    struct swing swing = {.sine = kpi_length(crossed), .cosine = kpi_dot(a[0], b_x)};
    swing.angle = angle_of(swing.sine, swing.cosine);
    swing.sine = kpi_max(swing.sine, SMALLEST_DIVISOR);
    swing.stretch = kpi_max(swing.angle / swing.sine, 1);
    swing.about = kpi_unit(kpi_flatten(kpi_unit_or(crossed, a[1]), a[0]));
    swing.toward = kpi_cross(swing.about, a[0]);
    swing.onward = kpi_cross(swing.about, b_x);
    return swing;
}

// Frame b is frame a twisted about x, then swung the shortest way. The swing's turn, as a vector,
// has parts along y and z; its length is the angle of the cone. The curvatures are those of
// spherical coordinates, for the tip of x.
static void measure_swing(const kp_vec3 *a, kp_vec3 b_x, float cone, kp_vec3 precession,
                          struct kpi_joint_gauges *out)
{
    const struct swing s = swing_between(a, b_x);
    const kp_vec3 velocity = kpi_cross(out->spin, b_x);
    const kp_vec3 acceleration =
        kpi_add(kpi_cross(precession, b_x), kpi_cross(out->spin, velocity));
    const float circling = kpi_dot(velocity, s.about);
    const float outward = kpi_dot(acceleration, s.onward);
    const float radial = outward + circling * circling * (s.cosine - s.stretch) / s.sine;
    const float sideways =
        s.stretch * kpi_dot(acceleration, s.about) +
        2 * kpi_dot(velocity, s.onward) * circling * (1 - s.stretch * s.cosine) / s.sine;
    for (uint32_t i = 1; i < 3; i++) {
        const float part = kpi_dot(s.about, a[i]);
        const float lean = kpi_dot(s.toward, a[i]);
        out->at[KPI_FIRST_ANGLE + i] = (struct kpi_gauge){
            s.angle * part, radial * part - sideways * lean,
            kpi_add_scaled(kpi_scale(s.about, part), s.onward, s.stretch * lean)};
    }
    // Far inside the cone, the sharp curve of a path past its centre says nothing of its wall.
    const bool near_wall = s.angle > cone / 2;
    const float curve = near_wall ? outward + circling * circling * s.cosine / s.sine : 0;
    out->at[KPI_CONE] = (struct kpi_gauge){s.angle, curve, s.about};
}

static void measure_twist(const struct kpi_joint_end *ends, kp_vec3 a_x, kp_vec3 b_x,
                          kp_vec3 precession, struct kpi_joint_gauges *out)
{
    const kp_quat turn = kpi_quat_multiply(kpi_quat_inverse(ends[0].frame), ends[1].frame);
    const float scale = 1 / kpi_max(1 + kpi_dot(a_x, b_x), SMALLEST_DIVISOR);
    const kp_vec3 direction = kpi_scale(kpi_add(a_x, b_x), scale);
    const float nearing = kpi_dot(a_x, kpi_cross(out->spin, b_x)) * scale;
    out->at[KPI_FIRST_ANGLE] = (struct kpi_gauge){
        2 * angle_of(turn.x * kpi_sign(turn.w), fabsf(turn.w)),
        kpi_dot(direction, kpi_add_scaled(precession, out->spin, -nearing)), direction};
}

static float angle_near(float angle, float reference)
{
    return fabsf(angle - reference) <= KPI_PI_F ? angle
                                                : reference + kpi_wrap_angle(angle - reference);
}

// Chooses among the angles that differ by whole turns.
static float count_turns(const struct kpi_coordinate *coordinate, float angle)
{
    const kp_joint_axis *axis = &coordinate->axis;
    if (axis->mode == KP_AXIS_LOCKED) {
        return angle_near(angle, axis->rest);
    }
    const float followed = angle_near(angle, coordinate->angle);
    if (axis->mode == KP_AXIS_LIMITED) {
        const float middle = (axis->low + axis->high) / 2;
        const bool followed_fits = fabsf(followed - middle) < KPI_PI_F + WRAP_MARGIN;
        return followed_fits ? followed : angle_near(angle, middle);
    }
    return axis->stiffness > 0 || axis->motor == KP_MOTOR_POSITION ? followed : angle;
}

static void axes_of_frame(kp_quat frame, kp_vec3 *axes)
{
    const struct kpi_matrix matrix = kpi_matrix_of(frame);
    axes[0] = matrix.x;
    axes[1] = matrix.y;
    axes[2] = matrix.z;
}

void kpi_joint_measure(const struct kpi_joint *joint, const struct kpi_joint_end *ends,
                       kp_vec3 span, bool angles, struct kpi_joint_gauges *out)
{
    kp_vec3 a[3];
    axes_of_frame(ends[0].frame, a);
    const kp_vec3 offset = kpi_add(span, kpi_sub(ends[1].arm, ends[0].arm));
    const kp_vec3 acceleration = kpi_sub(centripetal(ends[1].angular, ends[1].arm),
                                         centripetal(ends[0].angular, ends[0].arm));
    out->arm[0] = ends[0].arm;
    out->arm[1] = ends[1].arm;
    out->velocity = kpi_add(
        kpi_sub(ends[1].linear, ends[0].linear),
        kpi_sub(kpi_cross(ends[1].angular, ends[1].arm), kpi_cross(ends[0].angular, ends[0].arm)));
    out->spin = kpi_sub(ends[1].angular, ends[0].angular);
    if (joint->kind == KP_JOINT_DISTANCE) {
        measure_length(a[0], offset, acceleration, out);
    } else {
        measure_offset(ends, a, offset, acceleration, out);
    }
    if (!angles) {
        return;
    }

    kp_vec3 b[3];
    axes_of_frame(ends[1].frame, b);
    const kp_vec3 precession = kpi_cross(ends[1].angular, ends[0].angular);
    if (joint->kind == KP_JOINT_BALL) {
        measure_twist(ends, a[0], b[0], precession, out);
        measure_swing(a, b[0], joint->coordinates[KPI_CONE].axis.high, precession, out);
    } else {
        measure_cardan(a, b, joint->middle, precession, out);
    }
    // A swing and a middle angle fold back instead of going round.
    for (uint32_t i = 0; i < 3; i++) {
        struct kpi_gauge *gauge = &out->at[KPI_FIRST_ANGLE + i];
        if (joint->kind == KP_JOINT_BALL ? i == 0 : i != joint->middle) {
            gauge->position =
                count_turns(&joint->coordinates[KPI_FIRST_ANGLE + i], gauge->position);
        }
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
    const kp_vec3 excess = {kpi_axis_excess(&joint->coordinates[0].axis, at[0].position),
                            kpi_axis_excess(&joint->coordinates[1].axis, at[1].position),
                            kpi_axis_excess(&joint->coordinates[2].axis, at[2].position)};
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
