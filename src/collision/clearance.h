// Spares the narrow phase for a body that is clear of the ground, such as a chassis on its wheels.
#ifndef KPI_COLLISION_CLEARANCE_H
#define KPI_COLLISION_CLEARANCE_H

#include "collision/broad_phase.h"

// Whether the shapes of the pair's first body surely miss its static plane or triangles in a step
// of `dt`. Writes only to that body's `clear`.
bool kpi_pair_is_clear(const struct kpi_scene *scene, const struct kpi_pair *pair, float dt);

#endif
