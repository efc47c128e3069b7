// Dents from the contacts of a step.
#ifndef KPI_DAMAGE_IMPACTS_H
#define KPI_DAMAGE_IMPACTS_H

#include "collision/blow.h"
#include "collision/manifold.h"
#include "damage/damage.h"

// Before the solve: notes how the bodies that can be dented or can shake a part start out.
void kpi_impacts_begin(const struct kpi_damage *damage, const struct kpi_scene *scene,
                       const struct kpi_contacts *contacts);

// After it: dents them.
void kpi_impacts_dent(struct kpi_damage *damage, const struct kpi_scene *scene,
                      const struct kpi_contacts *contacts);

// Likewise for a soft body's blow on the body `index`, which need have no dent field.
void kpi_blow_dent(struct kpi_damage *damage, const struct kpi_scene *scene, uint32_t index,
                   const struct kpi_blow *blow);

#endif
