#include "vehicle/support.h"

#include "collision/contact_walk.h"
#include "math/functions.h"

#define STEEPEST_SUPPORT 0.5F // The cosine of its slope.
#define SUPPORT_GAP 0.01F     // m within which a contact counts as resting.
#define UPRIGHT_DROP 0.05F    // m of clearance that a righted vehicle is given.
#define LEAST_LEVEL 0.05F     // Of the forward axis: with less, it is standing on an end.

static bool manifold_rests(const struct kpi_manifold *manifold)
{
    bool rests = false;
    for (uint32_t i = 0; i < manifold->count; i++) {
        rests |= manifold->separations[i] < SUPPORT_GAP;
    }
    return rests;
}

struct kpi_support kpi_body_support(const struct kpi_scene *scene,
                                    const struct kpi_broad_phase *broad,
                                    const struct kpi_contacts *contacts, uint32_t index, kp_vec3 up)
{
    struct kpi_support support = {KPI_NONE, up, KPI_ZERO};
    float best = STEEPEST_SUPPORT;
    uint32_t best_shape = KPI_NONE;
    for (struct kpi_contact_walk at = kpi_contact_walk_of(scene, broad, contacts, index);
         kpi_contact_walk_next(&at);) {
        const struct kpi_manifold *manifold = at.manifold;
        const uint32_t shape = manifold->shape[at.other];
        const float cosine = kpi_dot(at.normal, up);
        if (manifold_rests(manifold) &&
            (cosine > best || (cosine == best && kpi_shape_precedes(scene, shape, best_shape)))) {
            support = (struct kpi_support){
                manifold->body[at.other], at.normal,
                kpi_scale(kpi_manifold_conveying(scene, manifold), at.other == 1 ? -1 : 1)};
            best = cosine;
            best_shape = shape;
        }
    }
    return support;
}

// How far the solid shapes reach from the chassis' origin along `direction`, in its axes.
static float shapes_reach(const struct kpi_scene *scene, const struct kpi_body *body,
                          kp_vec3 direction)
{
    float reach = kpi_dot(body->center, direction);
    for (uint32_t i = body->first_shape; i != KPI_NONE; i = kpi_shape_at(scene, i)->next) {
        const struct kpi_shape *shape = kpi_shape_at(scene, i);
        struct kpi_convex convex = {kpi_shape_form(scene, shape), shape->position,
                                    kpi_matrix_of(shape->rotation), 0};
        if (!kpi_kind_has(shape->kind, KPI_TRAIT_CONVEX)) {
            convex = (struct kpi_convex){{.kind = KP_SHAPE_BOX, .half = kpi_box_half(shape->box)},
                                         kpi_box_center(shape->box),
                                         KPI_UNIT_MATRIX,
                                         0};
        }
        if ((shape->query_mask & KPI_MASK_RIGID) != 0) {
            reach = kpi_max(reach, kpi_dot(kpi_convex_support(&convex, direction), direction));
        }
    }
    return reach;
}

kp_quat kpi_vehicle_level_rotation(const struct kpi_vehicle *vehicle, const struct kpi_body *body,
                                   kp_vec3 up)
{
    const struct kpi_matrix now = kpi_vehicle_axes(vehicle, body);
    // One that stands on an end is tipped back the short way.
    const kp_vec3 level = kpi_flatten(now.x, up);
    const kp_vec3 tipped = kpi_scale(kpi_flatten(now.z, up), -kpi_sign(kpi_dot(now.x, up)));
    const kp_vec3 forward = kpi_unit(kpi_length(level) > LEAST_LEVEL ? level : tipped);
    const struct kpi_matrix axes = {forward, kpi_cross(up, forward), up};
    return kpi_quat_multiply(kpi_quat_of_matrix(&axes), kpi_quat_inverse(vehicle->frame));
}

kp_pose kpi_vehicle_upright_pose(const struct kpi_vehicles *vehicles,
                                 const struct kpi_vehicle *vehicle, const struct kpi_scene *scene,
                                 kp_vec3 up)
{
    const struct kpi_body *body = kpi_body_at(scene, vehicle->body);
    const kp_vec3 own_down = kpi_rotate(vehicle->frame, (kp_vec3){0, 0, -1});
    const kp_vec3 down = kpi_unrotate(body->rotation, kpi_negate(up));
    float depth_now = shapes_reach(scene, body, down);
    float depth_then = shapes_reach(scene, body, own_down);
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        const struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        const kp_vec3 tread = kpi_add_scaled(kpi_wheel_def(vehicles, wheel)->position, own_down,
                                             kpi_wheel_def(vehicles, wheel)->radius);
        depth_then = kpi_max(depth_then, kpi_dot(tread, own_down));
        if (kpi_wheel_has_ground(wheel) && wheel->motion.load > 0) {
            const kp_vec3 patch = kpi_add_scaled(tread, own_down, -wheel->motion.compression);
            depth_now = kpi_max(depth_now, kpi_dot(patch, down));
        }
    }
    const float lift = (depth_then - kpi_dot(body->center, own_down)) -
                       (depth_now - kpi_dot(body->center, down)) + UPRIGHT_DROP;

    const kp_quat rotation = kpi_vehicle_level_rotation(vehicle, body, up);
    const kp_vec3 shift = kpi_sub(kpi_scale(up, lift), kpi_rotate(rotation, body->center));
    return (kp_pose){kpi_displace(body->position, shift), rotation};
}

kp_vec3 kpi_vehicle_floor(const struct kpi_vehicles *vehicles, const struct kpi_vehicle *vehicle,
                          struct kpi_support support)
{
    for (uint32_t i = 0; i < vehicle->wheel_count && support.body == KPI_NONE; i++) {
        const struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        if (kpi_wheel_has_ground(wheel) && wheel->motion.load > 0 &&
            kpi_dot(wheel->ground.normal, support.normal) > STEEPEST_SUPPORT) {
            return wheel->ground.normal;
        }
    }
    return support.normal;
}
