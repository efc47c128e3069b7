// Picks the kernels of one instruction set.
#ifndef KPI_WORLD_KERNELS_H
#define KPI_WORLD_KERNELS_H

#include "collision/bounds.h"
#include "solver/contact_solver.h"
#include "vehicle/wheel_solver.h"

struct kpi_kernels {
    uint32_t lanes; // A KP_LANES_ value.
    const struct kpi_mesh_kernels *mesh;
    const struct kpi_bounds_kernels *bounds;
    const struct kpi_motion_kernels *motion;
    const struct kpi_contact_kernels *contacts;
    const struct kpi_wheel_kernels *wheels;
};

kp_result kpi_kernels_choose(uint32_t lanes, struct kpi_kernels *out, kp_error *error);

// For work on this many bodies: narrower kernels if those have a lane for each, as they are
// quicker.
struct kpi_kernels kpi_kernels_for(const struct kpi_kernels *widest, uint32_t bodies);

#endif
