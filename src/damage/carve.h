// What the dents leave of one convex shape, for collision.
#ifndef KPI_DAMAGE_CARVE_H
#define KPI_DAMAGE_CARVE_H

#include "body/scene.h"
#include "damage/warp.h"

#define KPI_MOST_LOBES 15U // Of one shape, bulges included.

// What dents all the shapes of one owner.
struct kpi_denting {
    const struct kpi_dent_field *field;
    struct kpi_warp warp;
    uint32_t lanes; // The world's.
};

// In the shape's own frame: its trunk, and then the lobes that stand beside dents and the bulges
// that those have pushed out.
struct kpi_carving {
    uint32_t count; // 0 if the shape is as it was made.
    struct kpi_planes pieces[1 + KPI_MOST_LOBES];
};

// Whether dents change what the shape collides as.
KPI_INLINE bool kpi_shape_can_be_carved(const struct kpi_shape *shape)
{
    return kpi_kind_has(shape->kind, KPI_TRAIT_CONVEX) && (shape->flags & KP_SHAPE_SENSOR) == 0 &&
           (shape->query_mask & (KPI_STANDS_UPRIGHT | KPI_IS_CUT)) == 0;
}

// Makes at most `lobes` pieces beside the first: those that are needed most.
void kpi_shape_carve(struct kpi_carving *carving, const struct kpi_scene *scene,
                     const struct kpi_shape *shape, const struct kpi_denting *denting,
                     uint32_t lobes);

#endif
