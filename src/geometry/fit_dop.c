// The k-DOP around a set of points, as a hull.
#include "geometry/fit.h"
#include "geometry/hull.h"
#include "geometry/slab.h"

enum {
    DOP_SLABS = 13,
    DOP_MOST_CORNERS = 128
};

struct dop_fit {
    struct kpi_slab slabs[DOP_SLABS];
    kp_vec3 corners[DOP_MOST_CORNERS];
    uint32_t slab_count;
    uint32_t corner_count;
    double tolerance; // m
};

static void dop_fit_try_corner(struct dop_fit *dop, kpi_wide point)
{
    for (uint32_t i = 0; i < dop->slab_count; i++) {
        const double along = kpi_wide_dot(point, dop->slabs[i].normal);
        if (along < dop->slabs[i].limits[0] - dop->tolerance ||
            along > dop->slabs[i].limits[1] + dop->tolerance) {
            return;
        }
    }
    const kp_vec3 corner = kpi_narrow(point);
    for (uint32_t i = 0; i < dop->corner_count; i++) {
        if (kpi_length(kpi_sub(dop->corners[i], corner)) <= 100 * dop->tolerance) {
            return;
        }
    }
    if (dop->corner_count < DOP_MOST_CORNERS) {
        dop->corners[dop->corner_count++] = corner;
    }
}

// Tries the eight points where the planes of three slabs meet.
static void dop_fit_try_slabs(struct dop_fit *dop, const struct kpi_slab *a,
                              const struct kpi_slab *b, const struct kpi_slab *c)
{
    const kpi_wide bc = kpi_wide_cross(b->normal, c->normal);
    const kpi_wide ca = kpi_wide_cross(c->normal, a->normal);
    const kpi_wide ab = kpi_wide_cross(a->normal, b->normal);
    const double volume = kpi_wide_dot(a->normal, bc);
    for (uint32_t sides = 0; volume != 0 && sides < 8; sides++) {
        const kpi_wide sum =
            kpi_wide_add_scaled(kpi_wide_add_scaled(kpi_wide_scale(bc, a->limits[sides & 1U]), ca,
                                                    b->limits[sides >> 1 & 1U]),
                                ab, c->limits[sides >> 2]);
        dop_fit_try_corner(dop, kpi_wide_scale(sum, 1 / volume));
    }
}

kp_result kpi_dop_create(const kp_vec3 *points, uint32_t count, uint32_t kind,
                         struct kpi_memory *memory, kp_geometry **out, kp_error *error)
{
    static const kpi_wide normals[DOP_SLABS] = {
        {1, 0, 0}, {0, 1, 0},  {0, 0, 1}, {0, 1, 1},  {0, 1, -1}, {1, 0, 1},  {1, 0, -1},
        {1, 1, 0}, {1, -1, 0}, {1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {1, -1, -1}};

    // For each kind, a bit for each normal that it has.
    static const uint32_t choices[] = {0x7, 0x1F, 0x67, 0x187, 0x1FF, 0x1FFF};
    const struct kpi_points all = {points, count};
    const double thinnest = kpi_slab_thinnest(all);
    struct dop_fit dop = {.tolerance = 1e-5 * thinnest};
    for (uint32_t i = 0; i < DOP_SLABS; i++) {
        if ((choices[kind] >> i & 1U) != 0) {
            dop.slabs[dop.slab_count++] = kpi_slab_around(all, normals[i], thinnest);
        }
    }
    for (uint32_t i = 0; i < dop.slab_count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            for (uint32_t k = 0; k < j; k++) {
                dop_fit_try_slabs(&dop, &dop.slabs[i], &dop.slabs[j], &dop.slabs[k]);
            }
        }
    }
    return kpi_hull_create(dop.corners, dop.corner_count, memory, out, error);
}
