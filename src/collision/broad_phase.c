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

// Moves the leaf if the swept box has left it, or has become far smaller.
static void leaf_cover(struct kpi_broad_phase *broad, const struct kpi_body *body, uint32_t index)
{
    const struct kpi_box *leaf = &kpi_tree_at(&broad->moving, body->proxy)->box;
    const float reach = kpi_max(body->reach, kpi_largest(kpi_box_half(body->wheel_box)));
    const float speed = kpi_length(body->linear);
    const kp_vec3 spare = kpi_sub(kpi_box_half(*leaf), kpi_box_half(body->swept));
    if (kpi_box_contains(leaf, &body->swept) &&
        kpi_largest(spare) < LEAF_WASTE * reach + LEAF_LEAD * speed + KPI_CONTACT_MARGIN) {
        return;
    }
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
    struct kpi_body *body = kpi_body_at(scene, index);
    struct kpi_box box = body->box;
    if (body->vehicle != KPI_NONE) {
        const struct kpi_matrix axes = kpi_matrix_of(body->rotation);
        box = kpi_box_union(box, kpi_body_box(body, &axes, body->wheel_box));
    }
    body->swept = kpi_body_sweep(body, box, dt);
    leaf_cover(broad, body, index);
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

static uint32_t pair_find(const struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                          uint32_t body, uint32_t other, uint32_t shape)
{
    if (kpi_body_at(scene, other)->pair_count < kpi_body_at(scene, body)->pair_count) {
        const uint32_t fewer = other;
        other = body;
        body = fewer;
    }
    for (uint32_t i = kpi_body_at(scene, body)->first_pair; i != KPI_NONE;) {
        const struct kpi_pair *pair = kpi_pair_at(broad, i);
        const uint32_t end = kpi_pair_end(pair, body);
        if (pair->body[1 - end] == other && pair->shape == shape) {
            return i;
        }
        i = pair->next[end];
    }
    return KPI_NONE;
}

uint32_t kpi_pair_ensure(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                         uint32_t body, uint32_t other, uint32_t shape)
{
    const uint32_t found = pair_find(broad, scene, body, other, shape);
    if (found != KPI_NONE || kpi_pool_reserve(&broad->pairs, scene->memory, 1, NULL) != KP_OK) {
        return found;
    }
    const uint32_t type = kpi_body_at(scene, body)->type;
    const uint32_t other_type = kpi_body_at(scene, other)->type;
    const bool swap = type == other_type ? other < body : other_type > type;
    const uint32_t index = kpi_pool_add(&broad->pairs);
    struct kpi_pair *pair = kpi_pair_at(broad, index);
    pair->body[0] = swap ? other : body;
    pair->body[1] = swap ? body : other;
    pair->shape = shape;
    pair->first_manifold = KPI_NONE;
    if (shape != KPI_NONE) {
        kpi_body_at(scene, body)->clear = KPI_EMPTY_BOX;
    }
    for (uint32_t end = 0; end < 2; end++) {
        struct kpi_body *owner = kpi_body_at(scene, pair->body[end]);
        pair->next[end] = owner->first_pair;
        pair->previous[end] = KPI_NONE;
        if (owner->first_pair != KPI_NONE) {
            struct kpi_pair *next = kpi_pair_at(broad, owner->first_pair);
            next->previous[kpi_pair_end(next, pair->body[end])] = index;
        }
        owner->first_pair = index;
        owner->pair_count++;
    }
    return index;
}

// Returns false if there is no room.
static bool pair_add(struct kpi_broad_phase *broad, const struct kpi_scene *scene, uint32_t body,
                     uint32_t other, uint32_t shape)
{
    return body == other || kpi_pair_ensure(broad, scene, body, other, shape) != KPI_NONE;
}

static bool pairs_find_for(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                           uint32_t index)
{
    const struct kpi_box box = kpi_tree_at(&broad->moving, kpi_body_at(scene, index)->proxy)->box;
    bool complete = true;
    for (uint32_t leaf = kpi_tree_next(&broad->fixed, &box, KPI_NONE); leaf != KPI_NONE;
         leaf = kpi_tree_next(&broad->fixed, &box, leaf)) {
        const uint32_t shape = kpi_tree_at(&broad->fixed, leaf)->child[0];
        complete &= pair_add(broad, scene, index, kpi_shape_at(scene, shape)->body, shape);
    }
    for (uint32_t leaf = kpi_tree_next(&broad->moving, &box, KPI_NONE); leaf != KPI_NONE;
         leaf = kpi_tree_next(&broad->moving, &box, leaf)) {
        const uint32_t other = kpi_tree_at(&broad->moving, leaf)->child[0];
        complete &= pair_add(broad, scene, index, other, KPI_NONE);
    }
    return complete;
}

bool kpi_pairs_find(struct kpi_broad_phase *broad, const struct kpi_scene *scene)
{
    bool complete = true;
    for (uint32_t i = kpi_bitset_next(&broad->moved, 0); i != KPI_NONE;
         i = kpi_bitset_next(&broad->moved, i + 1)) {
        if (pairs_find_for(broad, scene, i)) {
            kpi_bitset_remove(&broad->moved, i);
        } else {
            complete = false;
        }
    }
    return complete;
}

bool kpi_pair_is_over(const struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                      const struct kpi_pair *pair)
{
    const struct kpi_tree *tree = &broad->moving;
    const struct kpi_box *other =
        pair->shape != KPI_NONE ? kpi_pair_other_box(broad, scene, pair)
                                : &kpi_tree_at(tree, kpi_body_at(scene, pair->body[1])->proxy)->box;
    return !kpi_box_overlaps(&kpi_tree_at(tree, kpi_body_at(scene, pair->body[0])->proxy)->box,
                             other);
}

void kpi_pair_remove(struct kpi_broad_phase *broad, const struct kpi_scene *scene, uint32_t index)
{
    const struct kpi_pair *pair = kpi_pair_at(broad, index);
    for (uint32_t end = 0; end < 2; end++) {
        const uint32_t body = pair->body[end];
        if (pair->previous[end] == KPI_NONE) {
            kpi_body_at(scene, body)->first_pair = pair->next[end];
        } else {
            struct kpi_pair *previous = kpi_pair_at(broad, pair->previous[end]);
            previous->next[kpi_pair_end(previous, body)] = pair->next[end];
        }
        if (pair->next[end] != KPI_NONE) {
            struct kpi_pair *next = kpi_pair_at(broad, pair->next[end]);
            next->previous[kpi_pair_end(next, body)] = pair->previous[end];
        }
        kpi_body_at(scene, body)->pair_count--;
    }
    kpi_pool_remove(&broad->pairs, index);
}

// Unlike kpi_pair_key(), this tells apart the pairs of a static body too.
static uint64_t pair_rank(const struct kpi_pair *pair, uint32_t body)
{
    return (uint64_t)pair->body[1 - kpi_pair_end(pair, body)] << 32 | pair->shape;
}

// Moves the pairs whose rank has `bit` behind the others, and keeps their order otherwise.
static void pairs_split(const struct kpi_broad_phase *broad, uint32_t *first, uint32_t body,
                        uint64_t bit)
{
    uint32_t heads[] = {KPI_NONE, KPI_NONE};
    uint32_t *tails[] = {&heads[0], &heads[1]};
    for (uint32_t i = *first; i != KPI_NONE;) {
        struct kpi_pair *pair = kpi_pair_at(broad, i);
        const bool behind = (pair_rank(pair, body) & bit) != 0;
        *tails[behind] = i;
        tails[behind] = &pair->next[kpi_pair_end(pair, body)];
        i = *tails[behind];
    }
    *tails[1] = KPI_NONE;
    *tails[0] = heads[1];
    *first = heads[0];
}

// A radix sort, since it may not allocate.
void kpi_pairs_sort(const struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                    uint32_t body)
{
    uint32_t *first = &kpi_body_at(scene, body)->first_pair;
    uint64_t differing = 0;
    uint64_t last = 0;
    bool sorted = true;
    for (uint32_t i = *first; i != KPI_NONE;) {
        const struct kpi_pair *pair = kpi_pair_at(broad, i);
        differing |= i != *first ? pair_rank(pair, body) ^ last : 0;
        sorted &= pair_rank(pair, body) >= last;
        last = pair_rank(pair, body);
        i = pair->next[kpi_pair_end(pair, body)];
    }
    for (; differing != 0 && !sorted; differing &= differing - 1) {
        pairs_split(broad, first, body, differing & (0 - differing));
    }
    for (uint32_t i = *first, previous = KPI_NONE; i != KPI_NONE && !sorted;) {
        struct kpi_pair *pair = kpi_pair_at(broad, i);
        pair->previous[kpi_pair_end(pair, body)] = previous;
        previous = i;
        i = pair->next[kpi_pair_end(pair, body)];
    }
}
