// A joint's settings: checking them, and turning them into its record.
#include "joint/joint.h"

#include "base/fields.h"
#include "joint/impulse_bounds.h"
#include "math/functions.h"

// Of the angle between a joint's axis and a normal that can be told from it.
#define SMALLEST_NORMAL_SINE 1e-3F

// A rod needs a direction.
#define SHORTEST_ROD 1e-4F // m

const kp_joint_def kpi_joint_defaults = {.size = sizeof(kp_joint_def), .axis = {1, 0, 0}};
const kp_joint_axis kpi_joint_axis_defaults = {.size = sizeof(kp_joint_axis)};

static const struct {
    uint32_t first_axis;
    uint32_t axis_count;
    uint32_t locked; // A bit for each coordinate.
} joint_kinds[] = {
    [KP_JOINT_BALL] = {KPI_FIRST_ANGLE, 3, 0x07},
    [KP_JOINT_HINGE] = {KPI_FIRST_ANGLE, 1, 0x37},
    [KP_JOINT_SLIDER] = {0, 1, 0x3E},
    [KP_JOINT_WELD] = {0, 0, 0x3F},
    [KP_JOINT_DISTANCE] = {0, 1, 0x01},
    [KP_JOINT_SIX_AXIS] = {0, 6, 0x00},
};

uint32_t kpi_joint_axis_count(uint32_t kind)
{
    return joint_kinds[kind].axis_count;
}

uint32_t kpi_joint_first_axis(uint32_t kind)
{
    return joint_kinds[kind].first_axis;
}

static kp_result frame_of_def(const kp_joint_def *def, kp_quat *out, kp_error *error)
{
    const kp_vec3 x = kpi_unit(def->axis);
    kp_vec3 y = kpi_flatten(kpi_unit(def->normal), x);
    if (kpi_length(y) < SMALLEST_NORMAL_SINE) {
        if (kpi_length_squared(def->normal) > 0) {
            return KPI_FAIL(error, KP_ERROR_INVALID, "normal lies along axis; it must cross it");
        }
        y = kpi_perpendicular(x);
    }
    y = kpi_unit(y);
    *out = kpi_quat_unit(kpi_quat_of_matrix(&(struct kpi_matrix){x, y, kpi_cross(x, y)}));
    return KP_OK;
}

static bool coordinate_acts(const struct kpi_joint *joint, uint32_t coordinate)
{
    const kp_joint_axis *axis = &joint->axes[coordinate];
    const bool across_length = joint->kind == KP_JOINT_DISTANCE && coordinate < KPI_FIRST_ANGLE;
    return axis->mode != KP_AXIS_FREE || axis->motor != KP_MOTOR_OFF || axis->stiffness > 0 ||
           axis->damping > 0 || axis->friction > 0 || across_length;
}

void kpi_joint_summarize(struct kpi_joint *joint)
{
    uint32_t acting = 0;
    uint32_t locked = 0;
    bool pivot = joint->kind != KP_JOINT_DISTANCE;
    bool turns = false;
    bool driven = false;
    for (uint32_t i = 0; i < KPI_COORDINATES; i++) {
        const kp_joint_axis *axis = &joint->axes[i];
        const bool is_locked = axis->mode == KP_AXIS_LOCKED;
        acting |= coordinate_acts(joint, i) ? 1U << i : 0U;
        locked |= is_locked ? 1U << i : 0U;
        pivot &= i >= KPI_FIRST_ANGLE || (is_locked && axis->rest == 0);
        turns |= i >= KPI_FIRST_ANGLE && i < KPI_CONE && !is_locked;
        driven |= axis->motor != KP_MOTOR_OFF;
    }
    joint->summary =
        (struct kpi_joint_summary){(uint8_t)acting, (uint8_t)locked, pivot, turns && !driven};
}

// At a swing of half a turn, a ball's angles have no meaning. So one that holds any has a cone.
static void fit_cone(struct kpi_joint *joint)
{
    float angle = joint->cone_angle;
    for (uint32_t i = KPI_FIRST_ANGLE; i < KPI_CONE && joint->kind == KP_JOINT_BALL; i++) {
        const kp_joint_axis *axis = &joint->axes[i];
        if (axis->mode != KP_AXIS_FREE || axis->stiffness > 0 || axis->motor != KP_MOTOR_OFF) {
            angle = angle > 0 ? angle : KPI_WIDEST_CONE;
        }
    }
    joint->axes[KPI_CONE].mode = angle > 0 ? KP_AXIS_LIMITED : KP_AXIS_FREE;
    joint->axes[KPI_CONE].high = angle;
    kpi_joint_summarize(joint);
}

// Takes all that can change. `rest` turns the axes of body a to those of b, at angles of zero.
static kp_result take_joint_def(struct kpi_joint *joint, const kp_joint_def *def, kp_quat rest,
                                kp_error *error)
{
    if (def->cone_angle > 0 && def->kind != KP_JOINT_BALL) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "cone_angle is %g rad, but only a ball has a cone",
                        (double)def->cone_angle);
    }
    if (memcmp(&def->axis, &joint->axis, sizeof def->axis) != 0 ||
        memcmp(&def->normal, &joint->normal, sizeof def->normal) != 0) {
        KPI_TRY(frame_of_def(def, &joint->frame[0], error));
        joint->frame[1] = kpi_quat_unit(kpi_quat_multiply(rest, joint->frame[0]));
    }
    joint->tag = def->tag;
    joint->flags = (joint->flags & ~(uint32_t)KPI_JOINT_PUBLIC_FLAGS) | def->flags;
    joint->anchor[0] = def->anchor_a;
    joint->anchor[1] = def->anchor_b;
    joint->axis = def->axis;
    joint->normal = def->normal;
    joint->break_force = def->break_force;
    joint->break_torque = def->break_torque;
    joint->cone_angle = def->cone_angle;
    joint->axes[KPI_CONE].restitution = def->cone_restitution;
    fit_cone(joint);
    return KP_OK;
}

static kp_result check_axis_range(const kp_joint_axis *axis, float low, float high,
                                  const char *unit, kp_error *error)
{
    KPI_TRY(kpi_check_range("low", axis->low, low, high, unit, error));
    KPI_TRY(kpi_check_range("high", axis->high, low, high, unit, error));
    if (axis->low > axis->high) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "low is %g %s; it must not be above high, %g %s",
                        (double)axis->low, unit, (double)axis->high, unit);
    }
    return axis->mode == KP_AXIS_LOCKED
               ? kpi_check_range("rest", axis->rest, low, high, unit, error)
               : KP_OK;
}

static kp_result check_length_axis(const kp_joint_axis *axis, kp_error *error)
{
    KPI_TRY(check_axis_range(axis, 0, KPI_LONGEST, "m", error));
    KPI_TRY(kpi_check_range("rest", axis->rest, 0, KPI_LONGEST, "m", error));
    if (axis->motor == KP_MOTOR_POSITION) {
        KPI_TRY(kpi_check_range("target", axis->target, 0, KPI_LONGEST, "m", error));
    }
    const bool locked = axis->mode == KP_AXIS_LOCKED;
    const float longest = locked ? axis->rest : axis->high;
    if (axis->mode != KP_AXIS_FREE && longest < SHORTEST_ROD) {
        return KPI_FAIL(error, KP_ERROR_INVALID,
                        "%s is %g m; a length must be at least %g m, or use a ball joint",
                        locked ? "rest" : "high", (double)longest, (double)SHORTEST_ROD);
    }
    return KP_OK;
}

static kp_result take_joint_axis(struct kpi_joint *joint, const kp_joint_state *now, uint32_t index,
                                 kp_joint_axis axis, kp_error *error)
{
    const uint32_t which = joint_kinds[joint->kind].first_axis + index;
    if (joint->kind == KP_JOINT_DISTANCE) {
        axis.rest = axis.rest == 0 ? now->position : axis.rest;
        KPI_TRY(check_length_axis(&axis, error));
    } else if (which < KPI_FIRST_ANGLE) {
        KPI_TRY(check_axis_range(&axis, -KPI_LONGEST, KPI_LONGEST, "m", error));
    } else {
        KPI_TRY(check_axis_range(&axis, -KPI_PI_F, KPI_PI_F, "rad", error));
        joint->coordinates[which].angle = kpi_part(now->angles, which - KPI_FIRST_ANGLE);
    }
    joint->axes[which] = axis;
    fit_cone(joint);
    return KP_OK;
}

// Makes the narrowest angle the middle one, so that the other two can turn all the way round.
static kp_result choose_middle_angle(struct kpi_joint *joint, kp_error *error)
{
    const float unheld = KPI_PI_F;
    float narrowest = FLT_MAX;
    joint->middle = 1;
    for (uint32_t i = 1; i <= 3 && joint->kind == KP_JOINT_SIX_AXIS; i++) {
        const kp_joint_axis *axis = &joint->axes[KPI_FIRST_ANGLE + i % 3];
        const float held =
            axis->mode == KP_AXIS_LOCKED ? fabsf(axis->rest) : kpi_max(-axis->low, axis->high);
        const float width = axis->mode == KP_AXIS_FREE ? unheld : held;
        if ((axis->mode == KP_AXIS_FREE || held <= KPI_WIDEST_MIDDLE_ANGLE) && width < narrowest) {
            narrowest = width;
            joint->middle = i % 3;
        }
    }
    if (joint->kind == KP_JOINT_SIX_AXIS && narrowest == FLT_MAX) {
        return KPI_FAIL(error, KP_ERROR_INVALID,
                        "the limits of all three angles pass %g rad; one must stay within that, "
                        "or use a ball joint",
                        (double)KPI_WIDEST_MIDDLE_ANGLE);
    }
    return KP_OK;
}

kp_result kpi_joint_make(const struct kpi_scene *scene, const kp_joint_def *def,
                         const kp_joint_axis *axes, uint32_t count, struct kpi_joint *out,
                         kp_error *error)
{
    if (def->body_a == def->body_b) {
        return KPI_FAIL(error, KP_ERROR_INVALID,
                        "body_b is the same as body_a; a body cannot be joined to itself");
    }
    *out = (struct kpi_joint){
        .kind = def->kind, .body = {kpi_handle_index(def->body_a), kpi_handle_index(def->body_b)}};
    for (uint32_t i = 0; i < KPI_COORDINATES; i++) {
        const bool locked = (joint_kinds[def->kind].locked >> i & 1U) != 0;
        out->axes[i] = kpi_joint_axis_defaults;
        out->axes[i].mode = locked ? KP_AXIS_LOCKED : KP_AXIS_FREE;
    }
    const kp_quat rest =
        kpi_quat_multiply(kpi_quat_inverse(kpi_body_at(scene, out->body[1])->rotation),
                          kpi_body_at(scene, out->body[0])->rotation);
    KPI_TRY(take_joint_def(out, def, rest, error));

    const kp_joint_state now = kpi_joint_read(scene, out);
    if (count == 0 && def->kind == KP_JOINT_DISTANCE) {
        KPI_TRY(take_joint_axis(out, &now, 0, out->axes[0], error));
    }
    for (uint32_t i = 0; i < count; i++) {
        KPI_TRY(kpi_error_within(take_joint_axis(out, &now, i, axes[i], error), "axis", i, error));
    }
    return choose_middle_angle(out, error);
}

kp_joint_def kpi_joint_get_def(const struct kpi_scene *scene, const struct kpi_joint *joint)
{
    return (kp_joint_def){.size = sizeof(kp_joint_def),
                          .kind = joint->kind,
                          .body_a = kpi_pool_handle(&scene->bodies, joint->body[0]),
                          .body_b = kpi_pool_handle(&scene->bodies, joint->body[1]),
                          .anchor_a = joint->anchor[0],
                          .anchor_b = joint->anchor[1],
                          .axis = joint->axis,
                          .normal = joint->normal,
                          .cone_angle = joint->cone_angle,
                          .cone_restitution = joint->axes[KPI_CONE].restitution,
                          .break_force = joint->break_force,
                          .break_torque = joint->break_torque,
                          .flags = joint->flags & KPI_JOINT_PUBLIC_FLAGS,
                          .tag = joint->tag};
}

kp_result kpi_joint_set_def(struct kpi_scene *scene, struct kpi_joint *joint,
                            const kp_joint_def *def, kp_error *error)
{
    const kp_joint_def old = kpi_joint_get_def(scene, joint);
    if (def->kind != old.kind || def->body_a != old.body_a || def->body_b != old.body_b) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "%s cannot change; create another joint",
                        def->kind != old.kind ? "kind" : "body_a or body_b");
    }
    struct kpi_joint changed = *joint;
    const kp_quat rest = kpi_quat_multiply(joint->frame[1], kpi_quat_inverse(joint->frame[0]));
    KPI_TRY(take_joint_def(&changed, def, rest, error));
    *joint = changed;
    kpi_link_at(scene, joint->link)->flags = kpi_joint_link_flags(joint);
    kpi_joint_wake(scene, joint);
    return KP_OK;
}

kp_result kpi_joint_set_axis(struct kpi_scene *scene, struct kpi_joint *joint, uint32_t index,
                             const kp_joint_axis *axis, kp_error *error)
{
    const uint32_t which = joint_kinds[joint->kind].first_axis + index;
    if (memcmp(axis, &joint->axes[which], sizeof *axis) == 0) {
        return KP_OK;
    }
    const kp_joint_state now = kpi_joint_read(scene, joint);
    struct kpi_joint changed = *joint;
    KPI_TRY(take_joint_axis(&changed, &now, index, *axis, error));
    KPI_TRY(choose_middle_angle(&changed, error));
    *joint = changed;
    kpi_joint_wake(scene, joint);
    return KP_OK;
}
