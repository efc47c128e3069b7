// Simple shapes around a set of points. The points are finite, and there is at least one.
#ifndef KPI_GEOMETRY_FIT_H
#define KPI_GEOMETRY_FIT_H

#include "base/memory.h"
#include "geometry/convex.h"

// `kind` is a KP_DOP_ kind.
kp_result kpi_dop_create(const kp_vec3 *points, uint32_t count, uint32_t kind,
                         struct kpi_memory *memory, kp_geometry **out, kp_error *error);

// `kind` is a box, sphere or cylinder.
kp_result kpi_convex_fit(const kp_vec3 *points, uint32_t count, uint32_t kind,
                         struct kpi_memory *memory, struct kpi_convex *out, kp_error *error);

#endif
