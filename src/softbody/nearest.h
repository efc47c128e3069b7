// The surfaces that are nearest to a node.
#ifndef KPI_SOFTBODY_NEAREST_H
#define KPI_SOFTBODY_NEAREST_H

#include "math/vector.h"

enum {
    KPI_MOST_SURFACES = 8
};

struct kpi_surface {
    kp_vec3 normal;  // Toward the node's side.
    float height;    // m of the node over the plane; negative behind it.
    float distance;  // m to the nearest point, by which surfaces are ranked.
    kp_vec3 sample;  // A point that shows whether a nearer surface hides this one.
    kp_vec3 weights; // Of a triangle's corners.
    uint32_t source;
    uint32_t slot;
};

struct kpi_surfaces {
    uint32_t count;
    struct kpi_surface items[KPI_MOST_SURFACES]; // Nearest first.
};

// The weights of the corners at the point of a triangle that is nearest to `point`. On an edge,
// that of the far corner is exactly 0.
kp_vec3 kpi_triangle_weights(const kp_vec3 *corners, kp_vec3 point);

KPI_INLINE kp_vec3 kpi_triangle_at(const kp_vec3 *corners, kp_vec3 weights)
{
    return kpi_add_scaled(kpi_add_scaled(corners[0], kpi_sub(corners[1], corners[0]), weights.y),
                          kpi_sub(corners[2], corners[0]), weights.z);
}

// Zero for a triangle without area.
KPI_INLINE kp_vec3 kpi_corners_normal(const kp_vec3 *corners)
{
    return kpi_unit_or(kpi_cross(kpi_sub(corners[1], corners[0]), kpi_sub(corners[2], corners[0])),
                       KPI_ZERO);
}

KPI_INLINE struct kpi_box kpi_triangle_box(const kp_vec3 *corners)
{
    return kpi_box_include(kpi_box_include((struct kpi_box){corners[0], corners[0]}, corners[1]),
                           corners[2]);
}

void kpi_surfaces_add(struct kpi_surfaces *surfaces, const struct kpi_surface *surface);

// Drops those that the node at `point` cannot reach but through a nearer one, such as the seams in
// a flat floor and the far side of a wall.
void kpi_surfaces_prune(struct kpi_surfaces *surfaces, kp_vec3 point);

#endif
