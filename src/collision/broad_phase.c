#include "collision/broad_phase.h"

// A leaf has room for this share of the body's reach on each side, and for this long a time of its
// motion ahead, up to its reach.
#define LEAF_ROOM 0.1F
#define LEAF_LEAD 0.4F  // s
#define LEAF_WASTE 0.2F // The share past which it is too roomy.

void kpi_broad_phase_init(struct kpi_broad_phase *broad)
{
    *broad = (struct kpi_broad_phase){KPI_EMPTY_TREE, KPI_EMPTY_TREE,
                                      KPI_POOL_OF(struct kpi_pair, KPI_KIND_INTERNAL),
                                      KPI_ARRAY_OF(uint32_t)};
}

void kpi_broad_phase_free(struct kpi_broad_phase *broad, struct kpi_memory *memory)
{
    kpi_array_free(&broad->fixed.nodes, memory);
    kpi_array_free(&broad->moving.nodes, memory);
    kpi_array_free(&broad->pairs.records, memory);
    kpi_array_free(&broad->moved, memory);
}

struct kpi_box kpi_body_shapes_box(const struct kpi_body *body)
{
    const struct kpi_matrix axes = kpi_matrix_of(body->rotation);
    const kp_vec3 arm = kpi_apply(&axes, kpi_box_center(body->local_box));
    const kp_vec3 half = kpi_turned_extents(&axes, kpi_box_half(body->local_box));
    // For round things the sphere around the centre of mass is tighter.
    const struct kpi_box box = {kpi_upper(kpi_sub(arm, half), kpi_splat(-body->reach)),
                                kpi_lower(kpi_add(arm, half), kpi_splat(body->reach))};
    return kpi_box_around_wide(kpi_displace(body->position, kpi_box_center(box)),
                               kpi_box_half(box));
}

static float leaf_reach(const struct kpi_body *body)
{
    return kpi_max(body->reach, kpi_largest(kpi_box_half(body->wheel_box)));
}

bool kpi_body_set_swept(const struct kpi_broad_phase *broad, struct kpi_body *body, float dt)
{
    struct kpi_box box = body->box;
    if (body->vehicle != KPI_NONE) {
        const struct kpi_matrix axes = kpi_matrix_of(body->rotation);
        box = kpi_box_union(box, kpi_body_box(body, &axes, body->wheel_box));
    }
    body->swept = kpi_body_sweep(body, box, dt);

    // The swept box may have left the leaf, or have become far smaller.
    const struct kpi_box *leaf = &kpi_tree_at(&broad->moving, body->proxy)->box;
    const kp_vec3 spare = kpi_sub(kpi_box_half(*leaf), kpi_box_half(body->swept));
    return !(kpi_box_contains(leaf, &body->swept) &&
             kpi_largest(spare) < LEAF_WASTE * leaf_reach(body) +
                                      LEAF_LEAD * kpi_length(body->linear) + KPI_CONTACT_MARGIN);
}

void kpi_broad_phase_cover(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                           uint32_t index)
{
    const struct kpi_body *body = kpi_body_at(scene, index);
    const float reach = leaf_reach(body);
    const float speed = kpi_length(body->linear);
    const float lead = speed * LEAF_LEAD > reach ? reach / speed : LEAF_LEAD;
    const struct kpi_box room =
        kpi_box_sweep(kpi_box_grow(body->swept, LEAF_ROOM * reach), kpi_scale(body->linear, lead));
    kpi_tree_move(&broad->moving, body->proxy, room);
    kpi_bitset_add(&broad->moved, index);
}

void kpi_broad_phase_add_body(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                              uint32_t index)
{
    struct kpi_body *body = kpi_body_at(scene, index);
    body->box = kpi_body_shapes_box(body);
    body->proxy = kpi_tree_insert(&broad->moving, body->box, index);
    kpi_broad_phase_sweep(broad, scene, index, 0);
}

void kpi_broad_phase_place(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                           uint32_t index)
{
    kpi_body_at(scene, index)->box = kpi_body_shapes_box(kpi_body_at(scene, index));
    kpi_broad_phase_follow(broad, scene, index);
}

void kpi_broad_phase_follow(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                            uint32_t index)
{
    const struct kpi_body *body = kpi_body_at(scene, index);
    if (!kpi_box_contains(&kpi_tree_at(&broad->moving, body->proxy)->box, &body->box)) {
        kpi_broad_phase_sweep(broad, scene, index, 0);
    }
}

void kpi_broad_phase_sweep(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                           uint32_t index, float dt)
{
    if (kpi_body_set_swept(broad, kpi_body_at(scene, index), dt)) {
        kpi_broad_phase_cover(broad, scene, index);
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
