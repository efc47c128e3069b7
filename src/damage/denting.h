// Makes dents of what a step has done.
#ifndef KPI_DAMAGE_DENTING_H
#define KPI_DAMAGE_DENTING_H

#include "collision/blow.h"
#include "damage/crush.h"
#include "damage/store.h"

// A body with one of these flags neither takes a dent nor gives one.
#define KPI_NO_DENTS ((uint32_t)KPI_BODY_ONE_WAY | KPI_BODY_STOPPED)

// The component whose field a body is dented in, or KPI_NONE. For a swinging part that is its
// owner's, whose frame it shares.
KPI_INLINE uint32_t kpi_component_struck(const struct kpi_damage *damage,
                                         const struct kpi_body *body)
{
    const uint32_t index = kpi_part_of_body(body) != KPI_NONE
                               ? kpi_part_at(damage, kpi_part_of_body(body))->component
                               : kpi_damage_of_body(body);
    return index != KPI_NONE && kpi_component_at(damage, index)->field.def.max_displacement > 0
               ? index
               : KPI_NONE;
}

// Before the solve: moves a vehicle's wheels out of the way of what will yield in `dt` seconds, so
// that they do not stop the crush. Returns false if there was no memory to move them all.
bool kpi_crushes_clear_wheels(struct kpi_core *core, float dt);

// After it: dents both ends of every crush, and forgets them.
void kpi_crushes_dent(struct kpi_core *core);

// Likewise for a soft body's blow on the body `index`, which need have no dent field.
void kpi_blow_dent(struct kpi_damage *damage, const struct kpi_scene *scene, uint32_t index,
                   const struct kpi_blow *blow);

#endif
