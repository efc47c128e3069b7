#include "kingpin/joint.h"
#include "api/api.h"

#include "base/fields.h"

#define JOINT_FIELD(...) KPI_FIELD(kp_joint_def, __VA_ARGS__)
#define AXIS_FIELD(...) KPI_FIELD(kp_joint_axis, __VA_ARGS__)

static const struct kpi_field joint_fields[] = {
    JOINT_FIELD(kind, UNSIGNED, 0, KP_JOINT_SIX_AXIS, ""),
    JOINT_FIELD(anchor_a, VECTOR, -KPI_LONGEST, KPI_LONGEST, "m"),
    JOINT_FIELD(anchor_b, VECTOR, -KPI_LONGEST, KPI_LONGEST, "m"),
    JOINT_FIELD(axis, DIRECTION, 0, 0, ""),
    JOINT_FIELD(normal, VECTOR, -KPI_LARGEST, KPI_LARGEST, ""),
    JOINT_FIELD(cone_angle, FLOAT, 0, KPI_WIDEST_CONE, "rad"),
    JOINT_FIELD(cone_restitution, FLOAT, 0, 1, ""),
    JOINT_FIELD(break_force, FLOAT, 0, KPI_LARGEST, "N"),
    JOINT_FIELD(break_torque, FLOAT, 0, KPI_LARGEST, "N m"),
    JOINT_FIELD(flags, UNSIGNED, 0, KPI_JOINT_PUBLIC_FLAGS, ""),
    KPI_PADDING(kp_joint_def),
};

static const struct kpi_field joint_axis_fields[] = {
    AXIS_FIELD(mode, UNSIGNED, 0, KP_AXIS_LOCKED, ""),
    AXIS_FIELD(low, FLOAT, -KPI_LONGEST, KPI_LONGEST, ""),
    AXIS_FIELD(high, FLOAT, -KPI_LONGEST, KPI_LONGEST, ""),
    AXIS_FIELD(restitution, FLOAT, 0, 1, ""),
    AXIS_FIELD(rest, FLOAT, -KPI_LONGEST, KPI_LONGEST, ""),
    AXIS_FIELD(stiffness, FLOAT, 0, KPI_LARGEST, ""),
    AXIS_FIELD(damping, FLOAT, 0, KPI_LARGEST, ""),
    AXIS_FIELD(friction, FLOAT, 0, KPI_LARGEST, ""),
    AXIS_FIELD(motor, UNSIGNED, 0, KP_MOTOR_POSITION, ""),
    AXIS_FIELD(target, FLOAT, -KPI_FASTEST, KPI_FASTEST, ""),
    AXIS_FIELD(max_force, FLOAT, 0, KPI_LARGEST, ""),
    AXIS_FIELD(max_speed, FLOAT, 0, KPI_FASTEST, ""),
    AXIS_FIELD(slow_gap, FLOAT, 0, KPI_LONGEST, ""),
};

static const struct kpi_layout joint_layout =
    KPI_LAYOUT(kp_joint_def, kpi_joint_defaults, joint_fields);
static const struct kpi_layout joint_axis_layout =
    KPI_LAYOUT(kp_joint_axis, kpi_joint_axis_defaults, joint_axis_fields);

void kp_joint_def_init(kp_joint_def *def, uint32_t size)
{
    kpi_struct_init(def, size, &kpi_joint_defaults);
}

void kp_joint_axis_init(kp_joint_axis *axis, uint32_t size)
{
    kpi_struct_init(axis, size, &kpi_joint_axis_defaults);
}

void kp_joint_state_init(kp_joint_state *state, uint32_t size)
{
    kpi_struct_clear(state, size);
}

static kp_result find_joint(const kp_world *world, kp_joint handle, struct kpi_joint **out,
                            kp_error *error)
{
    uint32_t index = 0;
    KPI_NEED(world, error);
    KPI_TRY(kpi_pool_find(&world->joints.pool, handle, "joint", &index, error));
    *out = kpi_joint_at(&world->joints, index);
    return KP_OK;
}

// `axis` receives a copy of the settings.
static kp_result find_joint_axis(const kp_world *world, kp_joint handle, uint32_t index,
                                 struct kpi_joint **out, kp_joint_axis *axis, kp_error *error)
{
    KPI_TRY(find_joint(world, handle, out, error));
    KPI_TRY(kpi_check_index("index", index, kpi_joint_axis_count((*out)->kind), error));
    *axis = (*out)->axes[kpi_joint_first_axis((*out)->kind) + index];
    return KP_OK;
}

static kp_result read_joint_def(const kp_world *world, const kp_joint_def *given, kp_joint_def *def,
                                kp_error *error)
{
    uint32_t body = 0;
    KPI_NEED(world, error);
    KPI_TRY(kpi_struct_read(&joint_layout, given, def, error));
    KPI_TRY(kpi_find_joinable(world, def->body_a, "body_a", &body, error));
    return kpi_find_joinable(world, def->body_b, "body_b", &body, error);
}

kp_result kp_joint_def_place(const kp_world *world, kp_joint_def *def, const kp_position *point,
                             const kp_vec3 *axis, kp_error *error)
{
    kp_joint_def placed;
    KPI_TRY(read_joint_def(world, def, &placed, error));
    KPI_TRY(kpi_check_position("point", point, error));
    const kp_pose a =
        kpi_body_pose(kpi_body_at(&world->core.scene, kpi_handle_index(placed.body_a)));
    const kp_pose b =
        kpi_body_pose(kpi_body_at(&world->core.scene, kpi_handle_index(placed.body_b)));
    if (axis != NULL) {
        KPI_TRY(kpi_check_direction("axis", axis, error));
        placed.axis = kpi_unrotate(a.rotation, *axis);
    }
    kp_pose_to_local(&a, point, &placed.anchor_a);
    kp_pose_to_local(&b, point, &placed.anchor_b);
    return kpi_struct_write(def, &placed, error);
}

kp_result kp_joint_create(kp_world *world, const kp_joint_def *def, const kp_joint_axis *axes,
                          uint32_t count, uint32_t stride, kp_joint *out, kp_error *error)
{
    kp_joint_def checked;
    KPI_TRY(read_joint_def(world, def, &checked, error));
    KPI_NEED(out, error);
    if (count > kpi_joint_axis_count(checked.kind)) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "count is %u; this kind of joint has %u axes",
                        count, kpi_joint_axis_count(checked.kind));
    }
    kp_joint_axis checked_axes[KPI_COORDINATES];
    for (uint32_t i = 0; i < count; i++) {
        const kp_result read =
            kpi_struct_read_item(&joint_axis_layout, axes, i, stride, &checked_axes[i], error);
        KPI_TRY(kpi_error_within(read, "axis", i, error));
    }
    struct kpi_joint made;
    KPI_TRY(kpi_joint_make(&world->core.scene, &checked, checked_axes, count, &made, error));
    KPI_TRY(kpi_joints_reserve(&world->joints, &world->core.scene, 1, error));
    *out = kpi_pool_handle(&world->joints.pool,
                           kpi_joint_add(&world->joints, &world->core.scene, &made));
    return KP_OK;
}

kp_result kp_joint_destroy(kp_world *world, kp_joint joint, kp_error *error)
{
    struct kpi_joint *record = NULL;
    KPI_TRY(find_joint(world, joint, &record, error));
    kpi_joint_destroy(&world->joints, &world->core.scene, kpi_handle_index(joint));
    return KP_OK;
}

kp_result kp_joint_get_def(const kp_world *world, kp_joint joint, kp_joint_def *out,
                           kp_error *error)
{
    struct kpi_joint *record = NULL;
    KPI_TRY(find_joint(world, joint, &record, error));
    const kp_joint_def def = kpi_joint_get_def(&world->core.scene, record);
    return kpi_struct_write(out, &def, error);
}

kp_result kp_joint_set_def(kp_world *world, kp_joint joint, const kp_joint_def *def,
                           kp_error *error)
{
    struct kpi_joint *record = NULL;
    kp_joint_def checked;
    KPI_TRY(find_joint(world, joint, &record, error));
    KPI_TRY(read_joint_def(world, def, &checked, error));
    KPI_TRY(kpi_joint_set_def(&world->core.scene, record, &checked, error));
    kpi_manifolds_expire(&world->core.contacts, &world->core.broad, &world->core.scene,
                         record->body[0]);
    return KP_OK;
}

kp_result kp_joint_get_axis(const kp_world *world, kp_joint joint, uint32_t index,
                            kp_joint_axis *out, kp_error *error)
{
    struct kpi_joint *record = NULL;
    kp_joint_axis axis;
    KPI_TRY(find_joint_axis(world, joint, index, &record, &axis, error));
    return kpi_struct_write(out, &axis, error);
}

kp_result kp_joint_set_axis(kp_world *world, kp_joint joint, uint32_t index,
                            const kp_joint_axis *axis, kp_error *error)
{
    struct kpi_joint *record = NULL;
    kp_joint_axis checked;
    KPI_TRY(find_joint_axis(world, joint, index, &record, &checked, error));
    KPI_TRY(kpi_struct_read(&joint_axis_layout, axis, &checked, error));
    return kpi_joint_set_axis(&world->core.scene, record, index, &checked, error);
}

kp_result kp_joint_set_target(kp_world *world, kp_joint joint, uint32_t index, float target,
                              kp_error *error)
{
    struct kpi_joint *record = NULL;
    kp_joint_axis axis;
    KPI_TRY(find_joint_axis(world, joint, index, &record, &axis, error));
    KPI_TRY(kpi_check_range("target", target, -KPI_FASTEST, KPI_FASTEST, "", error));
    axis.target = target;
    return kpi_joint_set_axis(&world->core.scene, record, index, &axis, error);
}

kp_result kp_joint_get_state(const kp_world *world, kp_joint joint, kp_joint_state *out,
                             kp_error *error)
{
    struct kpi_joint *record = NULL;
    KPI_TRY(find_joint(world, joint, &record, error));
    const kp_joint_state state = kpi_joint_read(&world->core.scene, record);
    return kpi_struct_write(out, &state, error);
}

kp_result kp_body_get_joints(const kp_world *world, kp_body body, kp_joint *out, uint32_t capacity,
                             uint32_t *count, kp_error *error)
{
    uint32_t index = 0;
    KPI_NEED(world, error);
    KPI_NEED(count, error);
    KPI_TRY(kpi_pool_find(&world->core.scene.bodies, body, "body", &index, error));
    if (capacity > 0) {
        KPI_NEED(out, error);
    }
    *count = 0;
    for (uint32_t at = kpi_body_at(&world->core.scene, index)->first_link; at != KPI_NONE;) {
        const struct kpi_link *link = kpi_link_at(&world->core.scene, at);
        at = link->next[kpi_link_end(link, index)];
        if ((link->flags & KPI_LINK_BINDS) == 0) {
            continue;
        }
        if (*count < capacity) {
            out[*count] = kpi_pool_handle(&world->joints.pool, link->owner);
        }
        ++*count;
    }
    return kpi_check_room(out, *count, capacity, error);
}
