#include "collision/visit.h"

#include "collision/narrow_phase.h"

// A body this fast wakes a vehicle that it comes near, as it may slide under a wheel.
#define WAKING_SPEED 0.2F // m/s

enum {
    PAIRS_AHEAD = 6,
    PARTING_STEPS = 4, // Between the checks of whether a pair is over.
    RADIX_BITS = 8
};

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

// Finds the manifolds that the pair needs now, unless those that it has will do. Returns whether
// they are to replace the old.
static bool pair_collide(const struct kpi_visit *visit, struct kpi_pair *pair,
                         struct kpi_found *found)
{
    const struct kpi_scene *scene = visit->scene;
    const bool boxes_overlap = pair->overlaps;
    pair->near = boxes_overlap && !kpi_bodies_pass(scene, pair->body[0], pair->body[1]);
    // Soft bodies find their own contacts and sensors.
    const uint32_t flags =
        kpi_body_at(scene, pair->body[0])->flags | kpi_body_at(scene, pair->body[1])->flags;
    if ((flags & KPI_BODY_SOFT) != 0 || manifolds_still_hold(visit, pair)) {
        return false;
    }
    if (boxes_overlap) {
        kpi_narrow_phase(found, scene, pair, visit->dt);
    }
    return pair->first_manifold != KPI_NONE || found->manifolds.count > 0;
}

// Asks for the records that the pairs a little further on will need.
static void look_ahead(const struct kpi_visit *visit, uint32_t place)
{
    const struct kpi_pair_entry *entries = visit->contacts->order.items;
    if (place + 2 * PAIRS_AHEAD >= visit->contacts->order.count) {
        return;
    }
    kpi_prefetch(kpi_pair_at(visit->broad, entries[place + 2 * PAIRS_AHEAD].pair));
    const uint32_t next = entries[place + PAIRS_AHEAD].manifold;
    for (size_t offset = 0; next != KPI_NONE && offset < sizeof(struct kpi_manifold);
         offset += 64) {
        kpi_prefetch((const char *)kpi_manifold_at(visit->contacts, next) + offset);
    }
}

void kpi_wave_collide(const struct kpi_visit *visit, struct kpi_found *found, uint32_t worker,
                      uint32_t workers)
{
    struct kpi_pair_entry *entries = visit->contacts->order.items;
    for (uint32_t i = 0; i < visit->contacts->order.count; i++) {
        if (kpi_worker_of(entries[i].body, workers) != worker) {
            continue;
        }
        look_ahead(visit, i);
        struct kpi_pair *pair = kpi_pair_at(visit->broad, entries[i].pair);
        bool done = !pair_collide(visit, pair, found);
        if (!done && kpi_manifolds_fit(visit->contacts, pair, found)) {
            kpi_manifolds_replace(visit->contacts, visit->scene, pair, found, visit->events);
            done = true;
        }
        entries[i].other = done && !found->overflowed ? KPI_NONE : entries[i].other;
        found->manifolds.count = 0;
        found->overflowed = false;
    }
}

// Wakes a sleeping vehicle that a moving body has come near.
static void nudge(struct kpi_scene *scene, uint32_t index, uint32_t by)
{
    const struct kpi_body *cause = kpi_body_at(scene, by);
    if (!kpi_body_is_awake(scene, index) && kpi_body_at(scene, index)->vehicle != KPI_NONE &&
        (cause->type == KP_BODY_KINEMATIC || kpi_length(cause->linear) > WAKING_SPEED)) {
        rouse(scene, index, by);
    }
}

void kpi_wave_finish(const struct kpi_visit *visit)
{
    struct kpi_scene *scene = visit->scene;
    struct kpi_contacts *contacts = visit->contacts;
    const struct kpi_pair_entry *entries = contacts->order.items;
    for (uint32_t i = 0; i < contacts->order.count; i++) {
        look_ahead(visit, i);
        struct kpi_pair *pair = kpi_pair_at(visit->broad, entries[i].pair);
        if (entries[i].other != KPI_NONE && pair_collide(visit, pair, &contacts->found)) {
            kpi_manifolds_replace(contacts, scene, pair, &contacts->found, visit->events);
        }
        if (activate_manifolds(visit, pair)) {
            rouse(scene, pair->body[0], pair->body[1]);
            rouse(scene, pair->body[1], pair->body[0]);
            if (kpi_body_at(scene, pair->body[1])->type != KP_BODY_DYNAMIC) {
                kpi_body_at(scene, pair->body[0])->flags |= KPI_BODY_GROUNDED;
            }
        } else if (pair->near && pair->shape == KPI_NONE) {
            nudge(scene, pair->body[0], pair->body[1]);
            nudge(scene, pair->body[1], pair->body[0]);
        }
    }
    contacts->overflowed |= contacts->found.overflowed;
    contacts->found.overflowed = false;
}

// Lists a pair if it may touch or has manifolds, and removes it if its leaves have parted.
KPI_INLINE void consider_pair(const struct kpi_visit *visit, uint32_t index)
{
    struct kpi_contacts *contacts = visit->contacts;
    struct kpi_pair *pair = kpi_pair_at(visit->broad, index);
    pair->visited = contacts->step;
    pair->near = false;
    pair->overlaps = kpi_box_overlaps(&kpi_body_at(visit->scene, pair->body[0])->swept,
                                      kpi_pair_other_box(visit->broad, visit->scene, pair));
    if (pair->overlaps || pair->first_manifold != KPI_NONE) {
        ((struct kpi_pair_entry *)contacts->order.items)[contacts->order.count++] =
            (struct kpi_pair_entry){pair->body[0], kpi_pair_key(pair, pair->body[0]), index,
                                    pair->first_manifold};
    } else if ((index + contacts->step) % PARTING_STEPS == 0 &&
               kpi_pair_is_over(visit->broad, visit->scene, pair)) {
        kpi_pair_remove(visit->broad, visit->scene, index);
    }
}

// Where most pairs are in the wave, going through all in memory order is faster than by the lists.
static void list_all_pairs(const struct kpi_visit *visit)
{
    for (uint32_t i = 0; i < visit->broad->pairs.records.count; i++) {
        const struct kpi_pair *pair = kpi_pair_at(visit->broad, i);
        if (pair->slot.next_free == KPI_SLOT_LIVE && pair->visited != visit->contacts->step &&
            (kpi_body_is_awake(visit->scene, pair->body[0]) ||
             kpi_body_is_awake(visit->scene, pair->body[1]))) {
            consider_pair(visit, i);
        }
    }
}

static void list_pairs_of(const struct kpi_visit *visit, uint32_t body)
{
    for (uint32_t i = kpi_body_at(visit->scene, body)->first_pair, next; i != KPI_NONE; i = next) {
        const struct kpi_pair *pair = kpi_pair_at(visit->broad, i);
        next = pair->next[kpi_pair_end(pair, body)];
        if (pair->visited != visit->contacts->step) {
            consider_pair(visit, i);
        }
    }
}

KPI_INLINE uint64_t entry_key(const struct kpi_pair_entry *entry)
{
    return (uint64_t)entry->body << 32 | entry->other;
}

// A radix sort, by `body` and then `other`. It skips the digits that all share.
static void sort_entries(struct kpi_contacts *contacts)
{
    const uint32_t count = contacts->order.count;
    uint64_t differing = 0;
    for (uint32_t i = 1; i < count; i++) {
        differing |=
            entry_key(kpi_array_at(&contacts->order, i)) ^ entry_key(contacts->order.items);
    }
    const uint32_t bits = count > 256 ? RADIX_BITS : RADIX_BITS / 2;
    const uint32_t mask = (1U << bits) - 1;
    for (uint32_t shift = 0; shift < 64 && differing >> shift != 0; shift += bits) {
        while ((differing >> shift & 1U) == 0) {
            shift++;
        }
        const struct kpi_pair_entry *from = contacts->order.items;
        struct kpi_pair_entry *to = contacts->spare_order.items;
        uint32_t starts[(1U << RADIX_BITS) + 1];
        memset(starts, 0, (mask + 2) * sizeof *starts);
        for (uint32_t i = 0; i < count; i++) {
            starts[(entry_key(&from[i]) >> shift & mask) + 1]++;
        }
        for (uint32_t digit = 1; digit <= mask; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (uint32_t i = 0; i < count; i++) {
            to[starts[entry_key(&from[i]) >> shift & mask]++] = from[i];
        }
        const struct kpi_array sorted = contacts->spare_order;
        contacts->spare_order = contacts->order;
        contacts->spare_order.count = 0;
        contacts->order = sorted;
        contacts->order.count = count;
    }
}

uint32_t kpi_wave_begin(const struct kpi_visit *visit, uint32_t first)
{
    struct kpi_scene *scene = visit->scene;
    struct kpi_contacts *contacts = visit->contacts;
    const uint32_t *woken = scene->woken.items;
    uint64_t ends = 0;
    for (uint32_t i = first; i < scene->woken.count; i++) {
        struct kpi_body *body = kpi_body_at(scene, woken[i]);
        body->row = woken[i];
        body->wheels_on_it = 0;
        ends += body->pair_count;
        visit_links(scene, woken[i]);
    }
    const uint32_t end = scene->woken.count;
    const uint32_t most = visit->broad->pairs.records.capacity;
    contacts->order.count = 0;
    if (!kpi_array_reserve(&contacts->order, scene->memory, most) ||
        !kpi_array_reserve(&contacts->spare_order, scene->memory, most)) {
        contacts->overflowed = true;
        for (uint32_t i = first; i < end; i++) {
            kpi_manifolds_expire(contacts, visit->broad, scene, woken[i]);
        }
    } else if (2 * ends > visit->broad->pairs.records.count) {
        list_all_pairs(visit);
    } else {
        for (uint32_t i = first; i < end; i++) {
            list_pairs_of(visit, woken[i]);
        }
    }
    sort_entries(contacts);
    return end;
}
