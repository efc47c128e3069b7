// A vehicle's fittings, and the ramps among them.
#include "math/functions.h"
#include "towing/edit_rig.h"

#define RAMP_THICKNESS 0.04F // m

// A ramp has the axes of its vehicle when it is level: it reaches back along -x from its hinge. The
// hinge's x, y and z are the ramp's y, z and x.
#define RAMP_HINGE_FRAME ((kp_quat){0.5F, 0.5F, 0.5F, 0.5F})

kp_result kpi_towing_reserve(struct kpi_core *core, const kp_towing_def *def, uint32_t bodies,
                             uint32_t shapes, kp_error *error)
{
    KPI_TRY(kpi_pool_reserve(kpi_towings_of(core), &core->memory, 1, error));
    KPI_TRY(kpi_joints_reserve(kpi_joints_of(core), &core->scene, def->ramp_count, error));
    return kpi_world_reserve(core, bodies + def->ramp_count, shapes + def->ramp_count, error);
}

// `hinge` is in the chassis' frame. The ramp meets what the vehicle's wheels do.
static uint32_t add_ramp_body(struct kpi_core *core, const struct kpi_vehicle *vehicle,
                              const kp_towing_def *def, kp_vec3 hinge)
{
    const struct kpi_body *chassis = kpi_body_at(&core->scene, vehicle->body);
    const kp_vec3 arm = kpi_body_arm(chassis, hinge);
    const kp_quat raised = kpi_quat_of_turn((kp_vec3){0, def->ramp_up_angle, 0});
    kp_body_def body = *(const kp_body_def *)kpi_body_layout.defaults;
    body.type = KP_BODY_DYNAMIC;
    body.mass = def->ramp_mass;
    body.pose.position = kpi_displace(chassis->position, arm);
    body.pose.rotation =
        kpi_quat_multiply(kpi_quat_multiply(chassis->rotation, vehicle->frame), raised);
    const uint32_t index = kpi_body_add(core, &body);

    kp_shape_def plank = kpi_shape_def_for_vehicle(&core->scene, vehicle);
    plank.half_extents = (kp_vec3){def->ramp_length / 2, def->ramp_width / 2, RAMP_THICKNESS / 2};
    plank.position = (kp_vec3){-plank.half_extents.x, 0, -plank.half_extents.z};
    kpi_shape_add(core, index, &plank, NULL);
    struct kpi_body *ramp = kpi_body_edit(&core->scene, index);
    ramp->linear = kpi_body_velocity_at(chassis, kpi_offset(ramp->position, chassis->position));
    ramp->angular = chassis->angular;
    return index;
}

static uint32_t add_ramp_hinge(struct kpi_core *core, const struct kpi_vehicle *vehicle,
                               const kp_towing_def *def, kp_vec3 hinge, kp_body ramp)
{
    const kp_joint_def joint = {.kind = KP_JOINT_HINGE,
                                .body_a = kpi_pool_handle(&core->scene.bodies, vehicle->body),
                                .body_b = ramp,
                                .anchor_a = hinge,
                                .axis = kpi_rotate(vehicle->frame, (kp_vec3){0, 1, 0}),
                                .normal = kpi_rotate(vehicle->frame, (kp_vec3){0, 0, 1})};
    const kp_joint_axis angle = {.size = sizeof angle,
                                 .motor = KP_MOTOR_POSITION,
                                 .target = def->ramp_up_angle,
                                 .max_force = def->ramp_torque,
                                 .max_speed = def->ramp_speed,
                                 .slow_gap = def->ramp_slow_gap};
    struct kpi_joint made;
    // Nothing in these settings can be refused.
    (void)kpi_joint_make(&core->scene, &joint, &angle, 1, &made, NULL);
    made.frame[1] = RAMP_HINGE_FRAME;
    made.coordinates[KPI_FIRST_ANGLE].angle = def->ramp_up_angle;
    return kpi_joint_add(kpi_joints_of(core), &core->scene, &made);
}

void kpi_towing_set(struct kpi_core *core, struct kpi_vehicle *vehicle, const kp_towing_def *def)
{
    kpi_towing_remove(core, vehicle);
    vehicle->attached[KPI_ON_VEHICLE_TOWING] = kpi_pool_add(kpi_towings_of(core));
    struct kpi_towing *towing =
        kpi_towing_at(kpi_towings_of(core), vehicle->attached[KPI_ON_VEHICLE_TOWING]);
    towing->def = *def;
    for (uint32_t i = 0; i < def->ramp_count; i++) {
        const float left = def->ramp_spacing * ((float)(def->ramp_count - 1) / 2 - (float)i);
        const kp_vec3 hinge =
            kpi_add(def->ramp_hinge, kpi_rotate(vehicle->frame, (kp_vec3){0, left, 0}));
        towing->ramps[i] =
            kpi_pool_handle(&core->scene.bodies, add_ramp_body(core, vehicle, def, hinge));
        towing->hinges[i] =
            kpi_pool_handle(&kpi_joints_of(core)->pool,
                            add_ramp_hinge(core, vehicle, def, hinge, towing->ramps[i]));
    }
}

static struct kpi_joint *hinge_of_ramp(const struct kpi_core *core, const struct kpi_towing *towing,
                                       uint32_t ramp)
{
    const kp_joint hinge = towing->hinges[ramp];
    return kpi_pool_holds(&kpi_joints_of(core)->pool, hinge)
               ? kpi_joint_at(kpi_joints_of(core), kpi_handle_index(hinge))
               : NULL;
}

void kpi_towing_remove(struct kpi_core *core, struct kpi_vehicle *vehicle)
{
    if (vehicle->attached[KPI_ON_VEHICLE_TOWING] == KPI_NONE) {
        return;
    }
    const struct kpi_towing *towing =
        kpi_towing_at(kpi_towings_of(core), vehicle->attached[KPI_ON_VEHICLE_TOWING]);
    for (uint32_t i = 0; i < KP_MAX_RAMPS; i++) {
        // One that the host has made a vehicle of is the host's.
        const uint32_t ramp = kpi_handle_index(towing->ramps[i]);
        if (kpi_pool_holds(&core->scene.bodies, towing->ramps[i]) &&
            kpi_vehicle_of_body(kpi_body_at(&core->scene, ramp)) == KPI_NONE) {
            kpi_body_remove(core, ramp);
        }
    }
    kpi_pool_remove(kpi_towings_of(core), vehicle->attached[KPI_ON_VEHICLE_TOWING]);
    vehicle->attached[KPI_ON_VEHICLE_TOWING] = KPI_NONE;
}

void kpi_ramps_send(struct kpi_core *core, struct kpi_towing *towing, bool down)
{
    towing->ramps_down = down;
    for (uint32_t i = 0; i < KP_MAX_RAMPS; i++) {
        struct kpi_joint *hinge = hinge_of_ramp(core, towing, i);
        if (hinge != NULL) {
            hinge->axes[KPI_FIRST_ANGLE].target =
                towing->ramps_down ? towing->def.ramp_down_angle : towing->def.ramp_up_angle;
            kpi_joint_wake(&core->scene, hinge);
        }
    }
}

void kpi_ramps_read(const struct kpi_core *core, const struct kpi_vehicle *vehicle,
                    kp_towing_state *out)
{
    const struct kpi_scene *scene = &core->scene;
    if (vehicle->attached[KPI_ON_VEHICLE_TOWING] == KPI_NONE) {
        return;
    }
    const struct kpi_towing *towing =
        kpi_towing_at(kpi_towings_of(core), vehicle->attached[KPI_ON_VEHICLE_TOWING]);
    out->ramps_down = towing->ramps_down;
    for (uint32_t i = 0; i < KP_MAX_RAMPS; i++) {
        const struct kpi_joint *hinge = hinge_of_ramp(core, towing, i);
        if (hinge != NULL) {
            out->ramps[i] = towing->ramps[i];
            out->ramp_angles[i] = kpi_joint_read(scene, hinge).position;
        }
    }
    for (uint32_t i = kpi_body_at(scene, vehicle->body)->first_shape;
         i != KPI_NONE && towing->def.ramp_count > 0; i = kpi_shape_at(scene, i)->next) {
        if ((kpi_shape_at(scene, i)->flags & KP_SHAPE_SENSOR) != 0) {
            out->lever = kpi_pool_handle(&scene->shapes, i);
        }
    }
}
