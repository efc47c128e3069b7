// Checks of the arrays that geometry is made from.
#ifndef KPI_API_GEOMETRY_H
#define KPI_API_GEOMETRY_H

#include "base/platform.h"

kp_result kpi_check_count(const char *name, uint32_t count, uint32_t least, uint32_t most,
                          kp_error *error);

// `name` is that of one point.
kp_result kpi_check_points(const char *name, const kp_vec3 *points, uint32_t count,
                           kp_error *error);

#endif
