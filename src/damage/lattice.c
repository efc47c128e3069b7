#include "damage/lattice.h"

#include "geometry/mass.h"

#define FINEST_LATTICE 0.1F // m
#define LATTICE_GROWTH 1.1F

static void count_sides(struct kpi_lattice *lattice, kp_vec3 half)
{
    const float halves[] = {half.x, half.y, half.z};
    float spacing = kpi_max(FINEST_LATTICE, 8 * kpi_largest(half) / KPI_LATTICE_POINTS);
    do {
        lattice->count = 1;
        for (uint32_t i = 0; i < 3; i++) {
            lattice->sides[i] = 2 + (uint32_t)(2 * halves[i] / spacing);
            lattice->count *= lattice->sides[i];
        }
        spacing *= LATTICE_GROWTH;
    } while (lattice->count > KPI_LATTICE_POINTS);
}

// Towards the middle, until it is inside.
static kp_vec3 draw_in(kp_vec3 point, kp_vec3 middle, const struct kpi_planes *planes)
{
    kp_vec3 arm = kpi_sub(point, middle);
    for (uint32_t i = 0; i < planes->count; i++) {
        const float room = kpi_max(-kpi_half_space_excess(planes->at[i], middle), 0);
        const float reach = kpi_dot(planes->at[i].normal, arm);
        arm = reach > room ? kpi_scale(arm, room / reach) : arm;
    }
    return kpi_add(middle, arm);
}

void kpi_lattice_lay(struct kpi_lattice *lattice, const struct kpi_solid *solid,
                     const struct kpi_planes *planes, const struct kpi_warp *warp, uint32_t lanes)
{
    const struct kpi_box bounds = kpi_form_bounds(&solid->form);
    const kp_vec3 center = kpi_narrow(solid->center);
    const kp_vec3 middle =
        kpi_convex_middle(&(struct kpi_convex){solid->form, KPI_ZERO, KPI_UNIT_MATRIX, 0});
    count_sides(lattice, kpi_box_half(bounds));
    const uint32_t *sides = lattice->sides;
    const kp_vec3 cell = kpi_times(
        kpi_sub(bounds.high, bounds.low),
        kpi_reciprocal((kp_vec3){(float)sides[0] - 1, (float)sides[1] - 1, (float)sides[2] - 1}));
    for (uint32_t i = 0; i < lattice->count; i++) {
        const uint32_t row = i / sides[0];
        const uint32_t layer = row / sides[1];
        const kp_vec3 steps = {(float)(i % sides[0]), (float)(row % sides[1]), (float)layer};
        const kp_vec3 point = draw_in(kpi_add(bounds.low, kpi_times(cell, steps)), middle, planes);
        lattice->points[i] = kpi_add(center, kpi_apply(&solid->axes, point));
    }
    char *bytes = (char *)lattice->points;
    kpi_warp_kernels_of(lanes)->apply(warp, (struct kpi_vertices){bytes, bytes, sizeof(kp_vec3)},
                                      (struct kpi_vertices){0}, lattice->count);
    lattice->box = bounds;
    for (uint32_t i = 0; i < lattice->count; i++) {
        lattice->points[i] = kpi_unapply(&solid->axes, kpi_sub(lattice->points[i], center));
        lattice->box = kpi_box_include(lattice->box, lattice->points[i]);
    }
}

uint32_t kpi_lattice_around(const struct kpi_lattice *lattice, uint32_t point,
                            uint32_t around[KPI_LATTICE_NEIGHBOURS])
{
    uint32_t count = 1;
    uint32_t stride = 1;
    around[0] = point;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const uint32_t place = point / stride % lattice->sides[axis];
        for (uint32_t i = count; i-- > 0;) {
            if (place > 0) {
                around[count++] = around[i] - stride;
            }
            if (place + 1 < lattice->sides[axis]) {
                around[count++] = around[i] + stride;
            }
        }
        stride *= lattice->sides[axis];
    }
    return count;
}
