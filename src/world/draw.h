// Debug drawing of all that is in a world.
#ifndef KPI_WORLD_DRAW_H
#define KPI_WORLD_DRAW_H

#include "geometry/pen.h"

void kpi_world_draw(const kp_world *world, const kp_draw_def *def, struct kpi_pen *pen);

#endif
