#include "collision/broad_phase.h"

#include "collision/bounds.h"

// A body with more pairs than this is in a crowd.
#define CROWDED_PAIRS 6U

void kpi_broad_phase_init(struct kpi_broad_phase *broad)
{
    *broad = (struct kpi_broad_phase){KPI_EMPTY_TREE, KPI_EMPTY_TREE, KPI_EMPTY_TREE,
                                      KPI_POOL_OF(struct kpi_pair, KPI_KIND_INTERNAL),
                                      KPI_ARRAY_OF(uint32_t)};
}

void kpi_broad_phase_free(struct kpi_broad_phase *broad, struct kpi_memory *memory)
{
    kpi_array_free(&broad->fixed.nodes, memory);
    kpi_array_free(&broad->moving.nodes, memory);
    kpi_array_free(&broad->compounds.nodes, memory);
    kpi_array_free(&broad->pairs.records, memory);
    kpi_array_free(&broad->moved, memory);
}

void kpi_broad_phase_cover(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                           uint32_t index, struct kpi_leaf_room generosity)
{
    const struct kpi_body *body = kpi_body_at(scene, index);
    const float reach = kpi_max(body->reach, (body->properties & KPI_HAS_EXTRA_BOUNDS) != 0
                                                 ? kpi_largest(kpi_box_half(body->extra_box))
                                                 : 0);
    const float speed = kpi_length(body->linear);
    const bool crowded = body->pair_count > CROWDED_PAIRS;
    const float share = crowded ? generosity.in_a_crowd : 1;
    // Where a whole crowd is carried along, a leaf still has to last a few steps.
    const float farthest = crowded ? reach / 2 : reach;
    const float time = share * KPI_LEAF_LEAD;
    const float lead = speed * time > farthest ? farthest / speed : time;
    const struct kpi_box room =
        kpi_box_sweep(kpi_box_grow(body->swept, share * KPI_LEAF_ROOM * reach),
                      kpi_scale(body->linear, generosity.ahead * lead));
    kpi_tree_move(&broad->moving, body->leaf, room);
    kpi_bitset_add(&broad->moved, index);
}

void kpi_broad_phase_add_body(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                              uint32_t index)
{
    struct kpi_body *body = kpi_body_edit(scene, index);
    kpi_bounds_kernels_scalar.place(&body, 1);
    body->leaf = kpi_tree_insert(&broad->moving, body->box, index);
    kpi_broad_phase_sweep(broad, scene, index, 0);
}

void kpi_broad_phase_place(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                           uint32_t index)
{
    struct kpi_body *body = kpi_body_edit(scene, index);
    kpi_bounds_kernels_scalar.place(&body, 1);
    kpi_broad_phase_follow(broad, scene, index);
}

void kpi_broad_phase_follow(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                            uint32_t index)
{
    const struct kpi_body *body = kpi_body_at(scene, index);
    if (kpi_body_is_enabled(body) &&
        !kpi_box_contains(&kpi_tree_at(&broad->moving, body->leaf)->box, &body->box)) {
        kpi_broad_phase_sweep(broad, scene, index, 0);
    }
}

void kpi_broad_phase_sweep(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                           uint32_t index, float dt)
{
    struct kpi_body *body = kpi_body_edit(scene, index);
    if (kpi_body_is_enabled(body) &&
        kpi_bounds_kernels_scalar.sweep(&broad->moving, &body, 1, dt) != 0) {
        kpi_broad_phase_cover(broad, scene, index, (struct kpi_leaf_room){1, 1});
    }
}

void kpi_broad_phase_alert(struct kpi_broad_phase *broad, struct kpi_box box)
{
    for (uint32_t leaf = kpi_tree_next(&broad->moving, &box, KPI_NONE); leaf != KPI_NONE;
         leaf = kpi_tree_next(&broad->moving, &box, leaf)) {
        kpi_bitset_add(&broad->moved, kpi_tree_at(&broad->moving, leaf)->child[0]);
    }
}

void kpi_broad_phase_disturb(struct kpi_broad_phase *broad, struct kpi_scene *scene,
                             struct kpi_box box)
{
    for (uint32_t leaf = kpi_tree_next(&broad->moving, &box, KPI_NONE); leaf != KPI_NONE;
         leaf = kpi_tree_next(&broad->moving, &box, leaf)) {
        const uint32_t index = kpi_tree_at(&broad->moving, leaf)->child[0];
        kpi_bitset_add(&broad->moved, index);
        if (!kpi_body_is_awake(scene, index) &&
            kpi_box_overlaps(&kpi_body_at(scene, index)->swept, &box)) {
            kpi_body_wake(scene, index);
        }
    }
}
