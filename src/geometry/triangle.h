// What meshes and height fields share: how their triangles bend at an edge, and meet a ray.
#ifndef KPI_GEOMETRY_TRIANGLE_H
#define KPI_GEOMETRY_TRIANGLE_H

#include "geometry/wide.h"

// A ridge that bends by less than 5 degrees is smooth.
#define KPI_SMOOTH_COSINE 0.9961947F
#define KPI_SMOOTH_TANGENT 0.0874887F

// Zero if the triangle has no area.
KPI_INLINE kp_vec3 kpi_triangle_normal(kp_vec3 a, kp_vec3 b, kp_vec3 c)
{
    return kpi_narrow(kpi_wide_unit(kpi_wide_area(kpi_widen(a), kpi_widen(b), kpi_widen(c))));
}

// The cosine of the bend at an edge, which runs along `edge` in the triangle with `normal`. A
// valley counts as flat, and an edge with no neighbour is -1.
KPI_INLINE float kpi_edge_bend(kp_vec3 normal, kp_vec3 edge, kp_vec3 neighbour_normal)
{
    const float cosine = kpi_dot(normal, neighbour_normal);
    const bool valley = kpi_dot(kpi_cross(normal, neighbour_normal), edge) < 0;
    return valley && cosine > -KPI_SMOOTH_COSINE ? 1 : cosine;
}

// An edge's part of `sharp_edges`. The normals that an edge can give lie between those of its two
// triangles, so its byte holds the bend's cosine, rounded down.
KPI_INLINE uint32_t kpi_edge_code(uint32_t edge, float bend)
{
    if (bend > KPI_SMOOTH_COSINE) {
        return 0;
    }
    return 1U << edge | (uint32_t)kpi_max((bend + 1) * 127, 0) << (8 * edge + 8);
}

KPI_INLINE float kpi_edge_least_cosine(uint32_t sharp_edges, uint32_t edge)
{
    return (float)(sharp_edges >> (8 * edge + 8) & 0xFFU) / 127 - 1;
}

// Maps a ray on to the third axis (Woop, Benthin and Wald 2013). A corner then lands on the same
// place for each triangle that has it, and an edge gives them exactly opposite areas, so no ray can
// slip between two.
struct kpi_shear {
    uint32_t axes[3];
    float x, y, z;
};

KPI_INLINE struct kpi_shear kpi_shear_of(kp_vec3 direction)
{
    static const uint8_t after[] = {1, 2, 0, 1};
    const float parts[] = {direction.x, direction.y, direction.z};
    const uint32_t along = kpi_largest_axis(kpi_absolute(direction));
    const uint32_t backward = parts[along] < 0 ? 1 : 0;
    const uint32_t first = after[along + backward];
    const uint32_t second = after[along + 1 - backward];
    const float inverse = 1 / parts[along];
    return (struct kpi_shear){
        {first, second, along}, parts[first] * inverse, parts[second] * inverse, inverse};
}

#endif
