#include "vehicle/readings.h"

#include "math/functions.h"
#include "vehicle/host_wheel.h"

static bool is_grounded(const struct kpi_wheel *wheel)
{
    return kpi_wheel_has_ground(wheel) && (wheel->motion.load > 0 || wheel->touches.rim_force > 0);
}

static bool was_stepped(const struct kpi_vehicle *vehicle, const struct kpi_scene *scene)
{
    const struct kpi_body *body = kpi_body_at(scene, vehicle->body);
    return (body->type == KP_BODY_DYNAMIC || (body->flags & KPI_BODY_PROXY) != 0) &&
           kpi_body_is_awake(scene, vehicle->body);
}

kp_inertial_reading kpi_vehicle_read_inertial(const struct kpi_vehicle *vehicle,
                                              const struct kpi_scene *scene, kp_vec3 point,
                                              kp_vec3 gravity)
{
    const struct kpi_body *body = kpi_body_at(scene, vehicle->body);
    const struct kpi_matrix axes = kpi_vehicle_axes(vehicle, body);
    const bool moves = was_stepped(vehicle, scene);
    const kp_vec3 arm = kpi_body_arm(body, point);
    const kp_vec3 angular = moves ? vehicle->angular_acceleration : KPI_ZERO;
    const kp_vec3 around =
        kpi_add(kpi_cross(angular, arm), kpi_cross(body->angular, kpi_cross(body->angular, arm)));
    const kp_vec3 acceleration = kpi_add(moves ? vehicle->acceleration : KPI_ZERO, around);
    return (kp_inertial_reading){
        sizeof(kp_inertial_reading),
        kpi_unapply(&axes, kpi_add_scaled(acceleration, gravity, -body->gravity_scale)),
        kpi_unapply(&axes, body->angular), kpi_unapply(&axes, angular)};
}

kp_vehicle_state kpi_vehicle_read(const struct kpi_vehicles *vehicles,
                                  const struct kpi_vehicle *vehicle, const struct kpi_scene *scene)
{
    const struct kpi_body *body = kpi_body_at(scene, vehicle->body);
    const struct kpi_matrix axes = kpi_vehicle_axes(vehicle, body);
    const kp_vec3 own = kpi_unapply(&axes, body->linear);
    const kp_vec3 acceleration = was_stepped(vehicle, scene) ? vehicle->acceleration : KPI_ZERO;
    kp_vehicle_state state = {.size = sizeof state,
                              .wheel_count = vehicle->wheel_count,
                              .chassis = kpi_pool_handle(&scene->bodies, vehicle->body),
                              .speed = kpi_length(body->linear),
                              .forward_speed = own.x,
                              .lateral_speed = own.y,
                              .planar_speed = sqrtf(own.x * own.x + own.y * own.y),
                              .yaw_rate = kpi_dot(body->angular, axes.z),
                              .acceleration = acceleration,
                              .forward_acceleration = kpi_dot(acceleration, axes.x),
                              .lateral_acceleration = kpi_dot(acceleration, axes.y),
                              .ready = (body->flags & KPI_BODY_STOPPED) == 0};
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        state.grounded_wheels += is_grounded(kpi_wheel_at(vehicles, vehicle, i));
    }
    return state;
}

// The shape may have been given other materials since the step, and the old one destroyed.
static uint32_t material_under(const struct kpi_wheel *wheel, const struct kpi_scene *scene)
{
    const struct kpi_shape *shape = kpi_shape_at(scene, wheel->ground_shape);
    for (uint32_t slot = 0; slot < shape->slot_count; slot++) {
        if (kpi_shape_material(scene, shape, slot) == wheel->ground_material) {
            return wheel->ground_material;
        }
    }
    return shape->material;
}

static void read_ground(kp_wheel_state *state, const struct kpi_wheel *wheel,
                        const struct kpi_scene *scene, kp_vec3 axle)
{
    const struct kpi_wheel_motion *motion = &wheel->motion;
    const kp_vec3 normal = wheel->ground.normal;
    const kp_vec3 ahead = kpi_unit_or(kpi_cross(axle, normal), KPI_ZERO);
    state->grounded = 1;
    if (wheel->ground_shape != KPI_NONE) {
        state->ground_body =
            kpi_pool_handle(&scene->bodies, kpi_shape_at(scene, wheel->ground_shape)->body);
        state->ground_shape = kpi_pool_handle(&scene->shapes, wheel->ground_shape);
        state->ground_material = kpi_material_handle(scene, material_under(wheel, scene));
    }
    state->ground_normal = normal;
    state->force =
        kpi_add_scaled(kpi_add_scaled(kpi_scale(normal, motion->load), ahead, motion->force_x),
                       kpi_cross(normal, ahead), motion->force_y);
    state->force = kpi_add(state->force, wheel->touches.other_force);
    state->load = motion->load + kpi_max(kpi_dot(wheel->touches.other_force, normal), 0);
    state->slip_ratio = motion->slip_x;
    state->slip_angle = (float)kpi_atan2(motion->slip_y, 1);
    state->sliding_speed = kpi_wheel_sliding_speed(wheel);
    state->force_x = motion->force_x;
    state->force_y = motion->force_y;
}

// `camber` is its sine, to the ground.
static float read_aligning_torque(const struct kpi_wheel *wheel,
                                  const struct kpi_wheel_tuning *tuning,
                                  const struct kpi_tire *tire, float camber)
{
    const struct kpi_wheel_motion *motion = &wheel->motion;
    const float side = wheel->mount.side * tire->model.side;
    const struct kpi_tire_question question = {
        .load = motion->load,
        .slip_x = motion->slip_x,
        .slip_y = motion->slip_y * side,
        .camber = camber * side,
        .grip = tuning->grip * wheel->ground.grip,
        .stiffness_x = tuning->stiffness_x,
        .stiffness_y = tuning->stiffness_y,
        .pressure = tuning->pressure,
        .speed = motion->ground_speed,
        .rolling = kpi_min(fabsf(motion->ground_speed) / KPI_SLIP_SPEED, 1)};
    return side *
           kpi_tire_aligning_torque(tire, &question, motion->force_x, motion->force_y * side);
}

static kp_shape side_shape_of(const struct kpi_wheel *wheel, const struct kpi_scene *scene)
{
    const uint32_t shape = wheel->touches.side_shape;
    const bool touches = kpi_length_squared(wheel->touches.side_force) > 0 &&
                         shape < scene->shapes.records.count &&
                         kpi_pool_is_live(&scene->shapes, shape);
    return touches ? kpi_pool_handle(&scene->shapes, shape) : 0;
}

kp_wheel_state kpi_wheel_read(const struct kpi_vehicles *vehicles,
                              const struct kpi_vehicle *vehicle, uint32_t index,
                              const struct kpi_scene *scene)
{
    const struct kpi_body *body = kpi_body_at(scene, vehicle->body);
    const struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, index);
    const kp_quat axes = kpi_quat_multiply(body->rotation, vehicle->frame);
    const kp_quat steered =
        kpi_quat_multiply(axes, kpi_wheel_turn(wheel, kpi_wheel_def(vehicles, wheel)));
    const kp_quat spun =
        kpi_quat_multiply(steered, kpi_quat_of_turn((kp_vec3){0, wheel->motion.angle, 0}));
    const struct kpi_wheel_type *type = kpi_wheel_type_at(&vehicles->wheel_types, wheel->type);
    const float compression =
        kpi_wheel_shown_compression(vehicles, wheel, wheel->motion.compression);
    const kp_vec3 hub =
        kpi_sub(kpi_wheel_path_at(wheel, compression), kpi_vehicle_center(vehicle, body));

    kp_wheel_state state = {.size = sizeof state,
                            .pose = {kpi_displace(body->position, kpi_rotate(axes, hub)),
                                     kpi_quat_multiply(spun, kpi_quat_inverse(vehicle->frame))},
                            .spin = wheel->motion.spin,
                            .angle = wheel->motion.angle,
                            .steer_angle = -wheel->motion.heading -
                                           wheel->mount.side * kpi_wheel_def(vehicles, wheel)->toe,
                            .compression = compression,
                            .drive_torque = wheel->motion.drive,
                            .brake_torque = fabsf(wheel->motion.brake),
                            .released = wheel->released,
                            .compression_speed = wheel->motion.compression_speed,
                            .deflection = wheel->motion.deflection,
                            .rim_force = wheel->touches.rim_force,
                            .side_force = wheel->touches.side_force,
                            .side_shape = side_shape_of(wheel, scene)};
    if ((body->flags & KPI_BODY_PROXY) == 0 && !wheel->released) {
        state.unsprung_mass = wheel->masses.unsprung;
        state.tire_rate = kpi_wheel_tire_rate(vehicles, wheel);
    }
    if (is_grounded(wheel)) {
        state.ground_point =
            kpi_displace(body->position,
                         kpi_add_scaled(kpi_wheel_tip(vehicle, wheel, body), wheel->ground.normal,
                                        wheel->motion.deflection + wheel->motion.overlap -
                                            wheel->motion.rest_deflection));
        const kp_vec3 axle = kpi_rotate(steered, (kp_vec3){0, 1, 0});
        read_ground(&state, wheel, scene, axle);
        state.aligning_torque =
            read_aligning_torque(wheel, &type->tuning, kpi_wheel_tire(vehicles, wheel),
                                 kpi_dot(axle, wheel->ground.normal));
        if ((wheel->from_host & KPI_HOST_FORCES) != 0) {
            state.aligning_torque = kpi_host_wheel_of(vehicles, wheel)->forces.aligning_torque;
        }
    }
    return state;
}
