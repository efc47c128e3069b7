// How far a set of points reaches along a direction.
#ifndef KPI_GEOMETRY_SLAB_H
#define KPI_GEOMETRY_SLAB_H

#include "geometry/wide.h"

#define KPI_THINNEST_SLAB 1e-3 // Of the width.
#define KPI_SMALLEST_SLAB 1e-3 // m

struct kpi_points {
    const kp_vec3 *items;
    uint32_t count;
};

// A slab is the space between two planes.
struct kpi_slab {
    kpi_wide normal;
    double limits[2];
};

static inline struct kpi_slab kpi_slab_around(struct kpi_points points, kpi_wide normal,
                                              double thinnest)
{
    struct kpi_slab slab = {normal, {DBL_MAX, -DBL_MAX}};
    for (uint32_t i = 0; i < points.count; i++) {
        const double along = kpi_wide_dot(kpi_widen(points.items[i]), normal);
        slab.limits[0] = along < slab.limits[0] ? along : slab.limits[0];
        slab.limits[1] = along > slab.limits[1] ? along : slab.limits[1];
    }
    const double lacking = thinnest - (slab.limits[1] - slab.limits[0]);
    if (lacking > 0) {
        slab.limits[0] -= lacking / 2;
        slab.limits[1] += lacking / 2;
    }
    return slab;
}

static inline double kpi_slab_thinnest(struct kpi_points points)
{
    struct kpi_box box = KPI_EMPTY_BOX;
    for (uint32_t i = 0; i < points.count; i++) {
        box = kpi_box_include(box, points.items[i]);
    }
    const double thinnest = KPI_THINNEST_SLAB * kpi_largest(kpi_sub(box.high, box.low));
    return thinnest > KPI_SMALLEST_SLAB ? thinnest : KPI_SMALLEST_SLAB;
}

#endif
