#include "joint/hydro.h"

#define SHORTEST_HYDRO 1e-3F // m: a strut needs a direction.

static kp_joint_def joint_def_of_hydro(kp_joint_def joint, const kp_hydro_def *def)
{
    joint.kind = KP_JOINT_DISTANCE;
    joint.body_a = def->body_a;
    joint.body_b = def->body_b;
    joint.anchor_a = def->anchor_a;
    joint.anchor_b = def->anchor_b;
    joint.flags &= KP_JOINT_STOP_EVENTS;
    joint.flags |= (def->flags & KP_HYDRO_INVISIBLE) != 0 ? KP_JOINT_INVISIBLE : 0U;
    joint.flags |= (def->flags & KP_HYDRO_COLLIDE) != 0 ? KP_JOINT_COLLIDE : 0U;
    joint.tag = def->tag;
    return joint;
}

// `joint` has the bodies and anchors of `def`.
static kp_result take_hydro_def(struct kpi_joint *joint, const struct kpi_scene *scene,
                                const struct kpi_vehicles *vehicles, const kp_hydro_def *def,
                                kp_error *error)
{
    struct kpi_hydro *hydro = &joint->hydro;
    hydro->vehicle = def->vehicle;
    for (uint32_t end = 0; end < 2 && hydro->vehicle == 0; end++) {
        hydro->vehicle = kpi_pool_handle(&vehicles->pool,
                                         kpi_vehicle_of_body(kpi_body_at(scene, joint->body[end])));
    }
    hydro->input = def->input;
    hydro->fades = (def->flags & KP_HYDRO_SPEED_FADE) != 0;
    hydro->factor = def->factor;
    hydro->rest = def->rest > 0 ? def->rest : kpi_joint_read(scene, joint).position;
    if (hydro->vehicle == 0 && (hydro->input != KP_HYDRO_HOST || hydro->fades)) {
        return KPI_FAIL(error, KP_ERROR_INVALID,
                        "vehicle is 0 and neither body has one, but the hydro's %s needs one",
                        hydro->fades ? "speed fade" : "input");
    }
    if (hydro->rest < SHORTEST_HYDRO) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "rest is %g m; it must be at least %g m",
                        (double)hydro->rest, (double)SHORTEST_HYDRO);
    }
    kp_joint_axis *length = &joint->axes[0];
    length->motor = KP_MOTOR_POSITION;
    length->target = hydro->rest;
    length->max_speed = def->max_rate;
    length->max_force = def->max_force;
    kpi_joint_summarize(joint);
    return KP_OK;
}

kp_result kpi_hydro_create(struct kpi_joints *joints, struct kpi_scene *scene,
                           const struct kpi_vehicles *vehicles, const kp_hydro_def *def,
                           uint32_t *out, kp_error *error)
{
    const kp_joint_def strut = joint_def_of_hydro(kpi_joint_defaults, def);
    struct kpi_joint made;
    KPI_TRY(kpi_joint_make(scene, &strut, &kpi_joint_axis_defaults, 1, &made, error));
    KPI_TRY(take_hydro_def(&made, scene, vehicles, def, error));
    KPI_TRY(kpi_joints_reserve(joints, scene, 1, error));
    made.flags |= KPI_JOINT_HYDRO;
    *out = kpi_joint_add(joints, scene, &made);
    return KP_OK;
}

kp_result kpi_hydro_set_def(struct kpi_joint *joint, struct kpi_scene *scene,
                            const struct kpi_vehicles *vehicles, const kp_hydro_def *def,
                            kp_error *error)
{
    const kp_joint_def strut = joint_def_of_hydro(kpi_joint_get_def(scene, joint), def);
    struct kpi_joint changed = *joint;
    changed.anchor[0] = def->anchor_a;
    changed.anchor[1] = def->anchor_b;
    KPI_TRY(take_hydro_def(&changed, scene, vehicles, def, error));
    KPI_TRY(kpi_joint_set_def(scene, &changed, &strut, error));
    *joint = changed;
    return KP_OK;
}

kp_hydro_def kpi_hydro_get_def(const struct kpi_scene *scene, const struct kpi_joint *joint)
{
    const kp_joint_def strut = kpi_joint_get_def(scene, joint);
    return (kp_hydro_def){.size = sizeof(kp_hydro_def),
                          .input = joint->hydro.input,
                          .body_a = strut.body_a,
                          .body_b = strut.body_b,
                          .vehicle = joint->hydro.vehicle,
                          .anchor_a = strut.anchor_a,
                          .anchor_b = strut.anchor_b,
                          .rest = joint->hydro.rest,
                          .factor = joint->hydro.factor,
                          .max_rate = joint->axes[0].max_speed,
                          .max_force = joint->axes[0].max_force,
                          .flags = (joint->hydro.fades ? KP_HYDRO_SPEED_FADE : 0U) |
                                   (strut.flags & KP_JOINT_INVISIBLE ? KP_HYDRO_INVISIBLE : 0U) |
                                   (strut.flags & KP_JOINT_COLLIDE ? KP_HYDRO_COLLIDE : 0U),
                          .tag = strut.tag};
}

static float input_of_hydro(const struct kpi_hydro *hydro, const struct kpi_scene *scene,
                            const struct kpi_vehicles *vehicles)
{
    if (!kpi_pool_holds(&vehicles->pool, hydro->vehicle)) {
        return hydro->input == KP_HYDRO_HOST ? hydro->host_input : 0;
    }
    const struct kpi_vehicle *vehicle = kpi_vehicle_at(vehicles, kpi_handle_index(hydro->vehicle));
    const float inputs[] = {[KP_HYDRO_STEERING] = vehicle->driver.steering,
                            [KP_HYDRO_THROTTLE] = vehicle->driver.throttle,
                            [KP_HYDRO_BRAKE] = vehicle->driver.brake,
                            [KP_HYDRO_HOST] = hydro->host_input};
    if (!hydro->fades) {
        return inputs[hydro->input];
    }
    const struct kpi_body *chassis = kpi_body_at(scene, vehicle->body);
    const kp_vec3 planar = kpi_flatten(chassis->linear, kpi_vehicle_axes(vehicle, chassis).z);
    return inputs[hydro->input] * kpi_speed_fade(kpi_length(planar));
}

static float length_of_hydro(const struct kpi_hydro *hydro, const struct kpi_scene *scene,
                             const struct kpi_vehicles *vehicles)
{
    const float share = 1 + hydro->factor * input_of_hydro(hydro, scene, vehicles);
    return kpi_max(hydro->rest * share, SHORTEST_HYDRO);
}

void kpi_hydros_wake(const struct kpi_joints *joints, struct kpi_scene *scene,
                     const struct kpi_vehicles *vehicles)
{
    for (uint32_t i = joints->first_hydro; i != KPI_NONE; i = kpi_joint_at(joints, i)->hydro.next) {
        struct kpi_joint *joint = kpi_joint_at(joints, i);
        const float length = length_of_hydro(&joint->hydro, scene, vehicles);
        if (length != joint->axes[0].target) {
            joint->axes[0].target = length;
            kpi_joint_wake(scene, joint);
        }
    }
}

void kpi_hydros_aim(const struct kpi_joints *joints, const struct kpi_scene *scene,
                    const struct kpi_vehicles *vehicles)
{
    for (uint32_t i = joints->first_hydro; i != KPI_NONE; i = kpi_joint_at(joints, i)->hydro.next) {
        struct kpi_joint *joint = kpi_joint_at(joints, i);
        if (kpi_body_is_awake(scene, joint->body[0]) || kpi_body_is_awake(scene, joint->body[1])) {
            joint->axes[0].target = length_of_hydro(&joint->hydro, scene, vehicles);
        }
    }
}
