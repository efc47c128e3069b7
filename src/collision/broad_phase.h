// Finds the pairs that may touch. Each moving body has one roomy box, which is moved only when the
// body leaves it; each static shape has an exact one. Two plain dynamic bodies that their filters
// keep apart get no pair. Which pairs exist, and in what order, depends on that history, so nothing
// here is state: results follow only from the pairs whose swept boxes overlap, taken in the order
// of kpi_pairs_sort().
#ifndef KPI_COLLISION_BROAD_PHASE_H
#define KPI_COLLISION_BROAD_PHASE_H

#include "body/scene.h"
#include "collision/journal.h"
#include "collision/tree.h"

struct kpi_pair {
    union {
        struct kpi_slot slot; // A pair has no handle, so its generation is free for the next.
        uint32_t
            near; // 1 if at its last visit the swept boxes overlapped, and the two could collide.
    };
    uint32_t body[2]; // The first is dynamic if either is, and otherwise the lower. Never static.
    uint32_t shape;   // The one shape of a static second body that this is for, or KPI_NONE.
    uint32_t next[2]; // In the list of each body.
    uint32_t previous[2];
    uint32_t first_manifold;
};

struct kpi_broad_phase {
    struct kpi_tree fixed;     // Of the shapes of static bodies.
    struct kpi_tree moving;    // Of all other bodies.
    struct kpi_tree compounds; // See compound.h. Its root is only that of the last edit.
    struct kpi_pool pairs;
    struct kpi_array moved; // A bitset of the bodies that have to look for new pairs.
};

KPI_INLINE struct kpi_pair *kpi_pair_at(const struct kpi_broad_phase *broad, uint32_t index)
{
    return (struct kpi_pair *)broad->pairs.records.items + index;
}

// Whether it is live, and its second body is static.
KPI_INLINE bool kpi_pair_is_fixed(const struct kpi_pair *pair)
{
    return pair->slot.next_free == KPI_SLOT_LIVE && pair->shape != KPI_NONE;
}

// Which end of a pair a body is.
KPI_INLINE uint32_t kpi_pair_end(const struct kpi_pair *pair, uint32_t body)
{
    return pair->body[0] == body ? 0 : 1;
}

// The box that the pair's second end keeps to in this step.
KPI_INLINE const struct kpi_box *kpi_pair_other_box(const struct kpi_broad_phase *broad,
                                                    const struct kpi_scene *scene,
                                                    const struct kpi_pair *pair)
{
    if (pair->shape == KPI_NONE) {
        return &kpi_body_at(scene, pair->body[1])->swept;
    }
    return &kpi_tree_at(&broad->fixed, kpi_shape_at(scene, pair->shape)->leaf)->box;
}

// Whether its two ends may meet in this step.
KPI_INLINE bool kpi_pair_is_near(const struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                                 const struct kpi_pair *pair)
{
    return kpi_box_overlaps(&kpi_body_at(scene, pair->body[0])->swept,
                            kpi_pair_other_box(broad, scene, pair));
}

// All that a box on the body passes through in `dt`, with the margin of contacts.
KPI_INLINE struct kpi_box kpi_body_sweep(const struct kpi_body *body, struct kpi_box box, float dt)
{
    const float turn = kpi_min(kpi_length(body->angular) * dt, 2) * body->reach;
    return kpi_box_grow(kpi_box_sweep(box, kpi_scale(body->linear, dt)), KPI_CONTACT_MARGIN + turn);
}

// The world bounds of a box that is given in the body's frame.
KPI_INLINE struct kpi_box kpi_body_box(const struct kpi_body *body, const struct kpi_matrix *axes,
                                       struct kpi_box local)
{
    const kp_vec3 arm = kpi_apply(axes, kpi_sub(kpi_box_center(local), body->center));
    return kpi_box_around_wide(kpi_displace(body->position, arm),
                               kpi_turned_extents(axes, kpi_box_half(local)));
}

void kpi_broad_phase_init(struct kpi_broad_phase *broad);
void kpi_broad_phase_free(struct kpi_broad_phase *broad, struct kpi_memory *memory);

// Gives a body that is not static its leaf. Room has been reserved in the tree and in `moved`.
void kpi_broad_phase_add_body(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                              uint32_t index);

// Makes the body's leaf hold its `box`.
void kpi_broad_phase_follow(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                            uint32_t index);

// Brings the body's `box` up to date with its pose, and follows it.
void kpi_broad_phase_place(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                           uint32_t index);

// Factors on the usual room of a leaf. Room costs pairs, most of all in a crowd, and saves moves.
struct kpi_leaf_room {
    float in_a_crowd;
    float ahead; // Up to KPI_LEAF_MOST_LEAD over KPI_LEAF_LEAD.
};

// Moves the body's leaf to hold its `swept`, with room to spare.
void kpi_broad_phase_cover(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                           uint32_t index, struct kpi_leaf_room generosity);

// Sets the body's `swept` for a step of `dt`, from its `box`, and covers it if need be.
void kpi_broad_phase_sweep(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                           uint32_t index, float dt);

// Has each moving body whose leaf overlaps the box look for pairs again.
void kpi_broad_phase_alert(struct kpi_broad_phase *broad, struct kpi_box box);

// The same, and wakes those whose swept box overlaps it.
void kpi_broad_phase_disturb(struct kpi_broad_phase *broad, struct kpi_scene *scene,
                             struct kpi_box box);

// Optional, and safe beside other workers: notes the new pairs of those of a page of bodies that
// have moved.
void kpi_pairs_survey(const struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                      struct kpi_page *page);

// Adds those pairs; call it for each page in order. Returns false if some found no room. They try
// again in the next step.
bool kpi_pairs_commit(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                      const struct kpi_page *page);

// The same for all bodies, with no survey.
KPI_INLINE bool kpi_pairs_find(struct kpi_broad_phase *broad, const struct kpi_scene *scene)
{
    const struct kpi_page all = kpi_page_of(0, scene->bodies.records.count);
    return kpi_pairs_commit(broad, scene, &all);
}

// The pair of two bodies, or of `body` and a static `other`'s `shape`, which is added if it is new.
// KPI_NONE if there is no room.
uint32_t kpi_pair_ensure(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                         uint32_t body, uint32_t other, uint32_t shape);

// Puts a body's list of pairs in an order that does not depend on when they were found: first
// those whose first body it is. Different bodies' lists can be sorted side by side.
void kpi_pairs_sort(const struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                    uint32_t body);

// Snapshots do not hold static bodies' lists of pairs. The first call empties them, and the second
// makes them from the pairs.
void kpi_pairs_unthread(const struct kpi_broad_phase *broad, const struct kpi_scene *scene);
void kpi_pairs_thread(const struct kpi_broad_phase *broad, const struct kpi_scene *scene);

// Whether the two leaves have parted, so that the pair is no longer needed.
bool kpi_pair_is_over(const struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                      const struct kpi_pair *pair);

// The pair has no manifolds left.
void kpi_pair_remove(struct kpi_broad_phase *broad, const struct kpi_scene *scene, uint32_t index);

#endif
