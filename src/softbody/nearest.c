#include "softbody/nearest.h"

#define FLUSH_HEIGHT 5e-4F // m: what stands no higher than this over a plane is part of it.
#define OPPOSED_COSINE (-0.5F)
#define PARALLEL_COSINE 0.99999F

// Replaces `best` if the edge from corner `from` to the next comes nearer.
static void try_triangle_edge(const kp_vec3 *corners, kp_vec3 point, uint32_t from, float *best,
                              float *weights)
{
    const uint32_t to = (from + 1) % 3;
    const kp_vec3 edge = kpi_sub(corners[to], corners[from]);
    const kp_vec3 arm = kpi_sub(point, corners[from]);
    const float along =
        kpi_clamp(kpi_dot(arm, edge) / kpi_max(kpi_length_squared(edge), 1e-20F), 0, 1);
    const float squared = kpi_length_squared(kpi_add_scaled(arm, edge, -along));
    if (squared < *best) {
        *best = squared;
        weights[from] = 1 - along;
        weights[to] = along;
        weights[(to + 1) % 3] = 0;
    }
}

kp_vec3 kpi_triangle_weights(const kp_vec3 *corners, kp_vec3 point)
{
    const kp_vec3 first = kpi_sub(corners[1], corners[0]);
    const kp_vec3 second = kpi_sub(corners[2], corners[0]);
    const kp_vec3 arm = kpi_sub(point, corners[0]);
    const kp_vec3 normal = kpi_cross(first, second);
    const float area = kpi_length_squared(normal);
    const float b = kpi_dot(kpi_cross(arm, second), normal);
    const float c = kpi_dot(kpi_cross(first, arm), normal);
    if (b > 0 && c > 0 && b + c < area) {
        return (kp_vec3){(area - (b + c)) / area, b / area, c / area};
    }
    float best = FLT_MAX;
    float weights[3] = {1, 0, 0};
    for (uint32_t edge = 0; edge < 3; edge++) {
        try_triangle_edge(corners, point, edge, &best, weights);
    }
    return (kp_vec3){weights[0], weights[1], weights[2]};
}

void kpi_surfaces_add(struct kpi_surfaces *surfaces, const struct kpi_surface *surface)
{
    uint32_t at = surfaces->count;
    for (; at > 0 && surfaces->items[at - 1].distance > surface->distance; at--) {
        if (at < KPI_MOST_SURFACES) {
            surfaces->items[at] = surfaces->items[at - 1];
        }
    }
    if (at < KPI_MOST_SURFACES) {
        surfaces->items[at] = *surface;
        surfaces->count = kpi_min_u32(surfaces->count + 1, KPI_MOST_SURFACES);
    }
}

static bool surface_hides(const struct kpi_surface *near, const struct kpi_surface *far,
                          kp_vec3 point)
{
    const float cosine = kpi_dot(near->normal, far->normal);
    if (far->height < 0 && cosine < OPPOSED_COSINE) {
        return true;
    }
    if (cosine > PARALLEL_COSINE && far->height > near->height - FLUSH_HEIGHT) {
        return true;
    }
    return near->height + kpi_dot(kpi_sub(far->sample, point), near->normal) < FLUSH_HEIGHT;
}

void kpi_surfaces_prune(struct kpi_surfaces *surfaces, kp_vec3 point)
{
    uint32_t kept = kpi_min_u32(surfaces->count, 1);
    for (uint32_t i = 1; i < surfaces->count; i++) {
        bool hidden = false;
        for (uint32_t j = 0; j < kept; j++) {
            hidden |= surface_hides(&surfaces->items[j], &surfaces->items[i], point);
        }
        if (!hidden) {
            surfaces->items[kept++] = surfaces->items[i];
        }
    }
    surfaces->count = kept;
}
