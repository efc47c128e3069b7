// A walk over the manifolds of one body.
#ifndef KPI_COLLISION_CONTACT_WALK_H
#define KPI_COLLISION_CONTACT_WALK_H

#include "collision/manifold.h"

struct kpi_contact_walk {
    const struct kpi_broad_phase *broad;
    const struct kpi_contacts *contacts;
    uint32_t body;
    uint32_t next_pair;
    uint32_t next_manifold;

    // Where it is, after kpi_contact_walk_next() has returned true.
    struct kpi_manifold *manifold;
    uint32_t other; // The manifold's end that is not the body.
    kp_vec3 normal; // Toward the body.
};

KPI_INLINE struct kpi_contact_walk kpi_contact_walk_of(const struct kpi_scene *scene,
                                                       const struct kpi_broad_phase *broad,
                                                       const struct kpi_contacts *contacts,
                                                       uint32_t body)
{
    return (struct kpi_contact_walk){.broad = broad,
                                     .contacts = contacts,
                                     .body = body,
                                     .next_pair = kpi_body_at(scene, body)->first_pair,
                                     .next_manifold = KPI_NONE};
}

KPI_INLINE bool kpi_contact_walk_next(struct kpi_contact_walk *walk)
{
    while (walk->next_manifold == KPI_NONE) {
        if (walk->next_pair == KPI_NONE) {
            return false;
        }
        const struct kpi_pair *pair = kpi_pair_at(walk->broad, walk->next_pair);
        walk->next_manifold = pair->first_manifold;
        walk->next_pair = pair->next[kpi_pair_end(pair, walk->body)];
    }
    struct kpi_manifold *manifold = kpi_manifold_at(walk->contacts, walk->next_manifold);
    walk->next_manifold = manifold->next;
    walk->manifold = manifold;
    walk->other = manifold->body[0] == walk->body ? 1 : 0;
    walk->normal = walk->other == 1 ? kpi_negate(manifold->normal) : manifold->normal;
    return true;
}

#endif
