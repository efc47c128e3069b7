// Keeps loose parts from being shot out or wedged. A vehicle does not feel one, so nothing limits
// the force with which it can trap one against the ground or a wall.
#ifndef KPI_DAMAGE_DEBRIS_H
#define KPI_DAMAGE_DEBRIS_H

#include "collision/manifold.h"
#include "damage/damage.h"

// After the solve. A loose part goes no faster than a plain push would send it. If it was trapped,
// it passes through the vehicle until clear.
void kpi_debris_release(const struct kpi_damage *damage, struct kpi_scene *scene,
                        struct kpi_broad_phase *broad, const struct kpi_contacts *contacts,
                        float dt);

// Eases a loose part out of its owner, or a vehicle, that it lingers in. Returns false once it has
// been stuck for too long.
bool kpi_debris_ease_out(const struct kpi_damage *damage, struct kpi_scene *scene,
                         struct kpi_body_part *part, kp_vec3 gravity, float dt);

#endif
