// The convex hull of a part, as its dents have left it.
#ifndef KPI_DAMAGE_CRUMPLED_H
#define KPI_DAMAGE_CRUMPLED_H

#include "damage/damage.h"

// Fits `dop` around those of the part's shapes that are not sensors, and says where it lies in the
// owner's frame: in the axes of the first, or in their principal axes if those fit better. Returns
// that first shape; or KPI_NONE if they have no surface, or reach farther than a shape may.
uint32_t kpi_part_crumple(const struct kpi_damage *damage, const struct kpi_scene *scene,
                          uint32_t index, struct kpi_dop *dop, kp_vec3 *position,
                          kp_quat *rotation);

#endif
