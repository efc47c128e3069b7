// Keeps a body that is put in place by a call out of the static ground. Triangles have only a
// front, so one whose middle is put under them would fall for ever.
#ifndef KPI_COLLISION_GROUND_H
#define KPI_COLLISION_GROUND_H

#include "collision/broad_phase.h"

// The first front of a static shape that stops `own`, on the straight `way` from `from`. The hit's
// point is measured from there.
bool kpi_ground_crossed(const struct kpi_scene *scene, const struct kpi_broad_phase *broad,
                        const struct kpi_shape *own, kp_position from, kp_vec3 way,
                        struct kpi_hit *hit);

// How far a body must rise along `up` to bring the corners of its shapes out of the ground. `open`
// is a point nearby that is above ground: a corner that can be seen from there is not buried,
// whatever is over it.
float kpi_ground_depth(const struct kpi_scene *scene, const struct kpi_broad_phase *broad,
                       const struct kpi_body *body, kp_position open, kp_vec3 up);

#endif
