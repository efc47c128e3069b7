#include "collision/visit.h"

#include "base/sort.h"
#include "collision/narrow_phase.h"

// A body this fast wakes a vehicle that it comes near, as it may slide under a wheel.
#define WAKING_SPEED 0.2F // m/s

// Wakes `index` for the sake of `by`, which is awake. What a moving kinematic body holds or carries
// stays awake.
static void rouse(struct kpi_scene *scene, uint32_t index, uint32_t by)
{
    struct kpi_body *body = kpi_body_at(scene, index);
    const struct kpi_body *cause = kpi_body_at(scene, by);
    if (body->type != KP_BODY_DYNAMIC) {
        return;
    }
    if (cause->type == KP_BODY_KINEMATIC && kpi_body_is_awake(scene, by)) {
        body->flags |= KPI_BODY_RESTLESS;
    }
    if (!kpi_body_is_awake(scene, index)) {
        kpi_body_wake(scene, index);
    }
}

static void visit_links(struct kpi_scene *scene, uint32_t index)
{
    for (uint32_t i = kpi_body_at(scene, index)->first_link; i != KPI_NONE;) {
        const struct kpi_link *link = kpi_link_at(scene, i);
        const uint32_t end = kpi_link_end(link, index);
        const uint32_t next = link->next[end];
        if ((link->flags & KPI_LINK_BINDS) != 0) {
            rouse(scene, link->body[1 - end], index);
        } else if ((link->flags & KPI_LINK_UNTIL_CLEAR) != 0 &&
                   !kpi_bodies_overlap(scene, index, link->body[1 - end])) {
            kpi_link_remove(scene, i);
        }
        i = next;
    }
}

static bool manifolds_still_hold(const struct kpi_visit *visit, const struct kpi_pair *pair)
{
    if (pair->first_manifold == KPI_NONE || !pair->near) {
        return false;
    }
    const struct kpi_body *a = kpi_body_at(visit->scene, pair->body[0]);
    const struct kpi_body *b = kpi_body_at(visit->scene, pair->body[1]);
    const struct kpi_manifold *manifold = kpi_manifold_at(visit->contacts, pair->first_manifold);
    if (manifold->drift >= KPI_MANIFOLD_DRIFT) {
        return false;
    }
    // No point that was beyond the margin can close in the coming step.
    const float speed = kpi_length(kpi_sub(a->linear, b->linear)) +
                        (kpi_length(a->angular) + kpi_length(b->angular)) * manifold->reach;
    bool hold = speed * visit->dt < KPI_CONTACT_MARGIN / 2;
    while (hold && manifold->next != KPI_NONE) {
        manifold = kpi_manifold_at(visit->contacts, manifold->next);
        hold = manifold->drift < KPI_MANIFOLD_DRIFT;
    }
    return hold;
}

// Lists the pair's solid manifolds, and returns whether it has any.
static bool activate_manifolds(const struct kpi_visit *visit, const struct kpi_pair *pair)
{
    struct kpi_contacts *contacts = visit->contacts;
    struct kpi_array *active = &contacts->active;
    bool any = false;
    for (uint32_t i = pair->first_manifold; i != KPI_NONE; i = kpi_manifold_at(contacts, i)->next) {
        if (kpi_manifold_at(contacts, i)->count == 0) {
            continue;
        }
        if (active->count == active->capacity &&
            !kpi_array_reserve(active, visit->scene->memory, active->count + 1)) {
            contacts->overflowed = true;
            kpi_manifold_at(contacts, i)->drift = KPI_MANIFOLD_DRIFT;
            continue;
        }
        ((uint32_t *)active->items)[active->count++] = i;
        any = true;
    }
    return any;
}

static void visit_pair(const struct kpi_visit *visit, struct kpi_pair *pair, uint32_t index)
{
    struct kpi_scene *scene = visit->scene;
    const struct kpi_body *body = kpi_body_at(scene, index);
    const uint32_t other = pair->body[1 - kpi_pair_end(pair, index)];
    const bool boxes_overlap = pair->near;
    pair->near = boxes_overlap && !kpi_bodies_pass(scene, pair->body[0], pair->body[1]);
    if (!manifolds_still_hold(visit, pair)) {
        // Soft bodies find their own contacts.
        if (boxes_overlap &&
            ((body->flags | kpi_body_at(scene, other)->flags) & KPI_BODY_SOFT) == 0) {
            kpi_narrow_phase(visit->contacts, scene, pair, visit->dt);
        }
        if (pair->first_manifold != KPI_NONE || visit->contacts->found.count > 0) {
            kpi_manifolds_replace(visit->contacts, scene, pair, visit->events);
        }
    }
    if (activate_manifolds(visit, pair)) {
        rouse(scene, other, index);
        rouse(scene, index, other);
        if (kpi_body_at(scene, pair->body[1])->type != KP_BODY_DYNAMIC) {
            kpi_body_at(scene, pair->body[0])->flags |= KPI_BODY_GROUNDED;
        }
    } else if (pair->near && kpi_body_at(scene, other)->vehicle != KPI_NONE &&
               !kpi_body_is_awake(scene, other) &&
               (body->type == KP_BODY_KINEMATIC || kpi_length(body->linear) > WAKING_SPEED)) {
        rouse(scene, other, index);
    }
}

void kpi_body_visit(const struct kpi_visit *visit, uint32_t index)
{
    struct kpi_scene *scene = visit->scene;
    struct kpi_contacts *contacts = visit->contacts;
    const struct kpi_body *body = kpi_body_at(scene, index);
    visit_links(scene, index);
    if (!kpi_array_reserve(&contacts->order, scene->memory, body->pair_count)) {
        contacts->overflowed = true;
        kpi_manifolds_expire(contacts, visit->broad, scene, index);
        return;
    }

    uint64_t *order = contacts->order.items;
    uint32_t count = 0;
    for (uint32_t i = body->first_pair, next; i != KPI_NONE; i = next) {
        struct kpi_pair *pair = kpi_pair_at(visit->broad, i);
        next = pair->next[kpi_pair_end(pair, index)];
        if (pair->visited == contacts->step) {
            continue;
        }
        pair->visited = contacts->step;
        pair->near = kpi_box_overlaps(&kpi_body_at(scene, pair->body[0])->swept,
                                      kpi_pair_other_box(visit->broad, scene, pair));
        if (pair->near || pair->first_manifold != KPI_NONE) {
            order[count++] = (uint64_t)kpi_pair_key(pair, index) << 32 | i;
        } else if (kpi_pair_is_over(visit->broad, scene, pair)) {
            kpi_pair_remove(visit->broad, scene, i);
        }
    }
    kpi_sort(order, count);
    for (uint32_t i = 0; i < count; i++) {
        visit_pair(visit, kpi_pair_at(visit->broad, (uint32_t)order[i]), index);
    }
}
