// The leaves of static shapes in the broad phase. The tree is not in snapshots: a restore mends it
// for the shapes that have changed. So a leaf is only ever set here, where its shape is noted too.
#ifndef KPI_WORLD_LEAVES_H
#define KPI_WORLD_LEAVES_H

#include "world/core.h"

// Whether a live shape belongs in the tree of static shapes.
KPI_INLINE bool kpi_shape_wants_leaf(const struct kpi_scene *scene, const struct kpi_shape *shape)
{
    const struct kpi_body *body = kpi_body_at(scene, shape->body);
    return body->type == KP_BODY_STATIC && kpi_body_is_enabled(body);
}

// Gives a leaf to a shape that has none, and announces it. Room has been reserved.
void kpi_leaf_add(struct kpi_core *core, uint32_t shape);

// The same for one of many, which kpi_tree_insert_staged() then puts in the tree.
void kpi_leaf_stage(struct kpi_core *core, uint32_t *staged, uint32_t index);

// These do nothing for a shape without a leaf.
void kpi_leaf_move(struct kpi_core *core, uint32_t shape);
void kpi_leaf_remove(struct kpi_core *core, uint32_t shape);

// Has the bodies around it look for pairs again, and wakes those that are near.
void kpi_leaf_disturb(struct kpi_core *core, uint32_t shape);

// Call after the host has changed a shape, so that a restore can tell if it is streamed.
void kpi_shape_revise(struct kpi_scene *scene, uint32_t index);

#endif
