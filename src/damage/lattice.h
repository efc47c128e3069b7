// Points all through a convex shape, where the dents have taken them.
#ifndef KPI_DAMAGE_LATTICE_H
#define KPI_DAMAGE_LATTICE_H

#include "damage/warp.h"
#include "geometry/polytope.h"
#include "geometry/solid.h"

enum {
    KPI_LATTICE_POINTS = 512,
    KPI_LATTICE_NEIGHBOURS = 27
};

struct kpi_lattice {
    uint32_t sides[3]; // Points along each axis. The first runs fastest.
    uint32_t count;
    struct kpi_box box;
    kp_vec3 points[KPI_LATTICE_POINTS]; // m in the shape's frame.
};

// The solid is in its body's frame, and `planes` fit it.
void kpi_lattice_lay(struct kpi_lattice *lattice, const struct kpi_solid *solid,
                     const struct kpi_planes *planes, const struct kpi_warp *warp, uint32_t lanes);

// Lists the points that are at most one step from this one along each axis, and returns how many.
uint32_t kpi_lattice_around(const struct kpi_lattice *lattice, uint32_t point,
                            uint32_t around[KPI_LATTICE_NEIGHBOURS]);

#endif
