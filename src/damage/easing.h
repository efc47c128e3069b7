// Frees loose parts that lie inside their owner, or inside a vehicle that trapped them.
#ifndef KPI_DAMAGE_EASING_H
#define KPI_DAMAGE_EASING_H

#include "damage/damage.h"

// Eases a part that lingers along the shortest way out that has not failed. Returns false if it is
// walled in on every side and from above, and has long been so.
bool kpi_part_ease_out(const struct kpi_damage *damage, struct kpi_scene *scene,
                       struct kpi_body_part *part, kp_vec3 gravity, float dt);

#endif
