#include "world/interpolate.h"

#include "math/functions.h"
#include "vehicle/readings.h"

kp_pose kpi_pose_between(const kp_pose *from, const kp_pose *to, float share)
{
    const kp_position a = from->position;
    const kp_position b = to->position;
    const double rest = 1.0 - share;
    const kp_quat change = kpi_quat_multiply(kpi_quat_unit(to->rotation),
                                             kpi_quat_inverse(kpi_quat_unit(from->rotation)));
    const kp_vec3 axis = kpi_scale(kpi_quat_vector(change), kpi_sign(change.w));
    const double angle = 2 * kpi_atan2(kpi_length(axis), fabsf(change.w));
    const kp_vec3 turn = kpi_scale(kpi_unit_or(axis, KPI_ZERO), (float)(angle * share));
    return (kp_pose){{a.x * rest + b.x * share, a.y * rest + b.y * share, a.z * rest + b.z * share},
                     kpi_quat_unit(kpi_quat_multiply(kpi_quat_of_turn(turn), from->rotation))};
}

static bool moved_in_last_call(const kp_world *world, const struct kpi_body *body)
{
    return body->before.call != 0 && body->before.call == world->calls;
}

// It is the centre of mass that goes straight.
kp_pose kpi_body_pose_between(const kp_world *world, uint32_t index, float share)
{
    const struct kpi_body *body = kpi_body_at(&world->scene, index);
    if (!moved_in_last_call(world, body) || share == 1) {
        return kpi_body_pose(body);
    }
    const kp_pose now = {body->position, body->rotation};
    kp_pose pose = kpi_pose_between(&body->before.center, &now, share);
    pose.position =
        kpi_displace(pose.position, kpi_rotate(pose.rotation, kpi_negate(body->center)));
    return pose;
}

kp_pose kpi_wheel_pose_between(const kp_world *world, const struct kpi_vehicle *vehicle,
                               uint32_t wheel, float share)
{
    const struct kpi_body *body = kpi_body_at(&world->scene, vehicle->body);
    const kp_wheel_state state = kpi_wheel_read(&world->vehicles, vehicle, wheel, &world->scene);
    if (!moved_in_last_call(world, body) || share == 1) {
        return state.pose;
    }
    const kp_pose now = kpi_body_pose(body);
    const kp_pose then = kpi_body_pose_between(world, vehicle->body, share);
    const kp_quat carry = kpi_quat_multiply(then.rotation, kpi_quat_inverse(now.rotation));
    const kp_vec3 axle = kpi_rotate(vehicle->frame, (kp_vec3){0, 1, 0});
    const kp_quat unspin =
        kpi_quat_of_turn(kpi_scale(axle, (float)(state.spin * (share - 1) * world->last_dt)));
    return (kp_pose){kpi_displace(then.position,
                                  kpi_rotate(carry, kpi_offset(state.pose.position, now.position))),
                     kpi_quat_multiply(kpi_quat_multiply(carry, state.pose.rotation), unspin)};
}
