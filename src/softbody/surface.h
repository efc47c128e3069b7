// Collision triangles as rays, casts and rigid wheels meet them, and soft bodies as drawn.
//
// The rigid step comes after the soft one but covers the same time. So within it the triangles are
// where they were before, and move at the speed that takes them to where they are.
#ifndef KPI_SOFTBODY_SURFACE_H
#define KPI_SOFTBODY_SURFACE_H

#include "geometry/pen.h"
#include "softbody/group.h"

// Fills in `softs->sheets`.
void kpi_soft_surfaces_init(struct kpi_softs *softs);

// Gives an impulse, N s, to the triangle that is nearest to a point, over the next step.
void kpi_soft_surface_push(const struct kpi_softs *softs, uint32_t index, kp_position point,
                           kp_vec3 impulse);

void kpi_softs_draw(const struct kpi_softs *softs, const kp_draw_def *def, struct kpi_pen *pen);

#endif
