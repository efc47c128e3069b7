#include "solver/continuous.h"

// How far the shape's middle could have come, up to `distance`.
static float free_distance(const struct kpi_scene *scene, const struct kpi_broad_phase *broad,
                           const struct kpi_shape *shape, kp_vec3 direction, float distance)
{
    const struct kpi_body *body = kpi_body_at(scene, shape->body);
    const kp_vec3 moved = kpi_scale(direction, distance);
    const kp_position start = kpi_displace(
        body->position, kpi_sub(kpi_body_arm(body, kpi_box_center(shape->box)), moved));
    const struct kpi_box box =
        kpi_box_sweep(kpi_box_around_wide(start, kpi_splat(body->thickness)), moved);
    float free = distance;
    for (uint32_t leaf = kpi_tree_next(&broad->fixed, &box, KPI_NONE); leaf != KPI_NONE;
         leaf = kpi_tree_next(&broad->fixed, &box, leaf)) {
        const struct kpi_shape *other =
            kpi_shape_at(scene, kpi_tree_at(&broad->fixed, leaf)->child[0]);
        if (!kpi_shape_stops(other, shape->filter, shape->answers) ||
            kpi_bodies_pass(scene, shape->body, other->body)) {
            continue;
        }
        const struct kpi_solid solid = kpi_shape_solid(scene, other, start);
        struct kpi_hit hit = {.distance = distance + body->thickness / 2};
        if (kpi_solid_ray(&solid, KPI_ZERO, direction, KPI_CAST_FRONTS_ONLY | KPI_CAST_SKIP_INSIDE,
                          &hit)) {
            free = kpi_clamp(hit.distance - body->thickness, 0, free);
        }
    }
    return free;
}

void kpi_body_hold_back(const struct kpi_scene *scene, const struct kpi_broad_phase *broad,
                        uint32_t index, kp_vec3 moved)
{
    struct kpi_body *body = kpi_body_at(scene, index);
    const kp_vec3 direction = kpi_unit(moved);
    const float distance = kpi_length(moved);
    float free = distance;
    for (uint32_t i = body->first_shape; i != KPI_NONE; i = kpi_shape_at(scene, i)->next) {
        const struct kpi_shape *shape = kpi_shape_at(scene, i);
        if ((shape->answers & KPI_ANSWERS_RIGID) != 0) {
            free = kpi_min(free, free_distance(scene, broad, shape, direction, distance));
        }
    }
    body->position = kpi_displace(body->position, kpi_scale(direction, free - distance));
}
