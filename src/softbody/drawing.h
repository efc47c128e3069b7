// Soft bodies as lines and faces.
#ifndef KPI_SOFTBODY_DRAWING_H
#define KPI_SOFTBODY_DRAWING_H

#include "geometry/pen.h"
#include "softbody/store.h"

void kpi_softs_draw(const struct kpi_soft_store *store, const kp_draw_def *def,
                    struct kpi_pen *pen);

#endif
