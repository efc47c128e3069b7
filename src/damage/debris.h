// Keeps loose parts from being shot out. A vehicle does not feel one, so nothing limits
// the force with which it can trap one against the ground or a wall.
#ifndef KPI_DAMAGE_DEBRIS_H
#define KPI_DAMAGE_DEBRIS_H

#include "collision/manifold.h"
#include "damage/damage.h"

// After the solve. A loose part goes no faster than a plain push would send it. If it was trapped,
// it passes through the vehicle until clear. Returns false if there was no memory for that.
bool kpi_debris_release(const struct kpi_damage *damage, struct kpi_scene *scene,
                        struct kpi_broad_phase *broad, const struct kpi_contacts *contacts,
                        float dt);

#endif
