// Picks the kernels of one instruction set.
#ifndef KPI_WORLD_KERNELS_H
#define KPI_WORLD_KERNELS_H

#include "solver/contact_solver.h"
#include "vehicle/wheel_solver.h"

struct kpi_kernels {
    uint32_t lanes; // A KP_LANES_ value.
    const struct kpi_mesh_kernels *mesh;
    const struct kpi_motion_kernels *motion;
    const struct kpi_contact_kernels *contacts;
    const struct kpi_wheel_kernels *wheels;
};

kp_result kpi_kernels_choose(uint32_t lanes, struct kpi_kernels *out, kp_error *error);

#endif
