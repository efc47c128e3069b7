#include "collision/visit.h"

#include "collision/narrow_phase.h"

// A body this fast wakes those with KPI_WAKES_WHEN_NEAR, as it may slide into their extra bounds.
#define WAKING_SPEED 0.2F // m/s

#define BEARING_SHARE 0.2F // Of the lighter body's weight.

enum {
    PARTING_STEPS = 2 // Between the checks of whether a pair is over.
};

// The first word of a note. The second is a pair, but for a touch.
enum {
    NOTE_TOUCH,   // A manifold to list, with its kpi_body_touch.
    NOTE_PARTED,  // To be removed.
    NOTE_REPLACE, // With the start and count of its manifolds in the journal. Then as the next.
    NOTE_CONCLUDE // Its manifolds are up to date, and it may wake something.
};

// Wakes `index` for the sake of `by`, which is awake. What a moving kinematic body holds or carries
// stays awake.
KPI_INLINE void rouse(struct kpi_scene *scene, uint32_t index, uint32_t by)
{
    const bool driven =
        kpi_body_at(scene, by)->type == KP_BODY_KINEMATIC && kpi_body_is_awake(scene, by);
    const bool asleep = !kpi_body_is_awake(scene, index);
    if ((!driven && !asleep) || kpi_body_at(scene, index)->type != KP_BODY_DYNAMIC) {
        return;
    }
    if (driven) {
        kpi_body_edit(scene, index)->flags |= KPI_BODY_RESTLESS;
    }
    if (asleep) {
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

KPI_INLINE struct kpi_body_touch touch_of(const struct kpi_scene *scene,
                                          const struct kpi_manifold *manifold)
{
    const struct kpi_body *first = kpi_body_at(scene, manifold->body[0]);
    const struct kpi_body *second = kpi_body_at(scene, manifold->body[1]);
    const struct kpi_body *other = second->type == KP_BODY_DYNAMIC ? second : first;
    const float lighter = kpi_min(first->mass, other->mass);
    const float carried = kpi_manifold_load(manifold);
    float load = kpi_max(carried, kpi_max(first->mass, other->mass));
    if (((first->flags | other->flags) & KPI_BODY_RESTLESS) != 0) {
        load = kpi_max(load, kpi_max(kpi_body_applied_load(first), kpi_body_applied_load(other)));
    }
    struct kpi_body_touch touch = {first->solver_index,
                                   manifold->count - 1,
                                   carried > BEARING_SHARE * lighter,
                                   kpi_overload_level(load / lighter),
                                   (manifold->flags & KPI_MANIFOLD_REPORTS) != 0,
                                   (kpi_body_gives_way(second, first) ? 1U : 0U) |
                                       (kpi_body_gives_way(first, second) ? 2U : 0U),
                                   second->solver_index};
    if (second->type != KP_BODY_DYNAMIC) {
        touch.second = kpi_body_is_moving(second) ? KPI_TOUCH_MOVING : KPI_TOUCH_STILL;
    }
    return touch;
}

KPI_INLINE void list_touch(const struct kpi_visit *visit, uint32_t manifold,
                           struct kpi_body_touch touch)
{
    struct kpi_scene *scene = visit->scene;
    struct kpi_contacts *contacts = visit->contacts;
    const uint32_t count = contacts->active.count;
    if (count == contacts->active.capacity &&
        !(kpi_array_reserve(&contacts->touches, scene->memory, count + count / 8 + 1) &&
          kpi_array_resize(&contacts->active, scene->memory, contacts->touches.capacity))) {
        contacts->overflowed = true;
        kpi_manifold_at(contacts, manifold)->drift = KPI_MANIFOLD_DRIFT;
        return;
    }
    ((uint32_t *)contacts->active.items)[count] = manifold;
    ((struct kpi_body_touch *)contacts->touches.items)[count] = touch;
    contacts->active.count = contacts->touches.count = count + 1;
}

// Wakes a sleeper that a moving body has come near, if it wants that.
static void nudge(struct kpi_scene *scene, uint32_t index, uint32_t by)
{
    const struct kpi_body *cause = kpi_body_at(scene, by);
    if (!kpi_body_is_awake(scene, index) &&
        (kpi_body_at(scene, index)->properties & KPI_WAKES_WHEN_NEAR) != 0 &&
        (cause->type == KP_BODY_KINEMATIC || kpi_length(cause->linear) > WAKING_SPEED)) {
        rouse(scene, index, by);
    }
}

// Whether the pair has nothing to wake.
KPI_INLINE bool pair_is_awake(const struct kpi_scene *scene, const struct kpi_pair *pair)
{
    return pair->shape != KPI_NONE ||
           (kpi_body_is_awake(scene, pair->body[0]) && kpi_body_is_awake(scene, pair->body[1]) &&
            kpi_body_at(scene, pair->body[1])->type == KP_BODY_DYNAMIC);
}

// Lists the pair's solid manifolds, and wakes what it touches.
static void pair_conclude(const struct kpi_visit *visit, const struct kpi_pair *pair)
{
    struct kpi_scene *scene = visit->scene;
    const bool awake = pair_is_awake(scene, pair);
    bool any = false;
    for (uint32_t i = pair->first_manifold; i != KPI_NONE;) {
        const struct kpi_manifold *manifold = kpi_manifold_at(visit->contacts, i);
        if (manifold->count > 0) {
            if (!any && !awake) {
                rouse(scene, pair->body[0], pair->body[1]);
                rouse(scene, pair->body[1], pair->body[0]);
            }
            any = true;
            // However slow a conveyor is, and even if its load is held, that stays awake.
            if ((manifold->flags & KPI_MANIFOLD_CONVEYS) != 0 && kpi_manifold_force(manifold) > 0) {
                kpi_body_edit(scene, manifold->body[0])->still_time = 0;
            }
            list_touch(visit, i, touch_of(scene, manifold));
        }
        i = manifold->next;
    }
    if (!any && !awake && pair->near) {
        nudge(scene, pair->body[0], pair->body[1]);
        nudge(scene, pair->body[1], pair->body[0]);
    }
}

// There is room for one note.
static void pair_note_touches(const struct kpi_visit *visit, uint32_t index,
                              struct kpi_journal *journal)
{
    const struct kpi_pair *pair = kpi_pair_at(visit->broad, index);
    const uint32_t noted = journal->notes.count;
    bool done = pair_is_awake(visit->scene, pair);
    for (uint32_t i = pair->first_manifold; done && i != KPI_NONE;) {
        const struct kpi_manifold *manifold = kpi_manifold_at(visit->contacts, i);
        done = kpi_journal_room(journal) > 0 && (manifold->flags & KPI_MANIFOLD_CONVEYS) == 0;
        if (done && manifold->count > 0) {
            struct kpi_note note = {{NOTE_TOUCH, i}};
            const struct kpi_body_touch touch = touch_of(visit->scene, manifold);
            memcpy(&note.words[2], &touch, sizeof touch);
            kpi_journal_add(journal, note);
        }
        i = manifold->next;
    }
    if (!done) {
        journal->notes.count = noted;
        kpi_journal_add(journal, (struct kpi_note){{NOTE_CONCLUDE, index}});
    }
}

// Appends to `found` the manifolds that the pair needs now. Returns false if those that it has will
// do.
KPI_INLINE bool pair_collide(const struct kpi_visit *visit, const struct kpi_pair *pair,
                             bool overlaps, struct kpi_found *found)
{
    // A proxy body's feature finds its contacts and sensors.
    const uint32_t flags = kpi_body_at(visit->scene, pair->body[0])->flags |
                           kpi_body_at(visit->scene, pair->body[1])->flags;
    if ((flags & KPI_BODY_PROXY) != 0 || manifolds_still_hold(visit, pair)) {
        return false;
    }
    const uint32_t before = found->manifolds.count;
    if (overlaps) {
        kpi_narrow_phase(found, visit->scene, visit->broad, pair, visit->dt);
    }
    return pair->first_manifold != KPI_NONE || found->manifolds.count > before;
}

static void pair_update(const struct kpi_visit *visit, struct kpi_pair *pair, bool overlaps)
{
    struct kpi_contacts *contacts = visit->contacts;
    struct kpi_found *found = &contacts->found;
    if (pair_collide(visit, pair, overlaps, found)) {
        kpi_manifolds_replace(contacts, visit->scene, pair, found->manifolds.items,
                              found->manifolds.count, visit->events);
        found->manifolds.count = 0;
    }
    pair_conclude(visit, pair);
}

// The same on a worker. Returns false, and changes nothing, if its manifolds found no room.
static bool pair_survey(const struct kpi_visit *visit, uint32_t index, bool overlaps,
                        struct kpi_journal *journal)
{
    struct kpi_pair *pair = kpi_pair_at(visit->broad, index);
    struct kpi_array *list = &journal->found.manifolds;
    const uint32_t start = list->count;
    const bool changes = pair_collide(visit, pair, overlaps, &journal->found);
    if (journal->found.overflowed) {
        journal->found.overflowed = false;
        return false;
    }
    struct kpi_manifold *found = (struct kpi_manifold *)list->items + start;
    const uint32_t count = list->count - start;
    if (changes && !kpi_manifolds_fit(visit->contacts, pair, found, count)) {
        kpi_journal_add(journal, (struct kpi_note){{NOTE_REPLACE, index, start, count}});
        return true;
    }
    if (changes) {
        kpi_manifolds_replace(visit->contacts, visit->scene, pair, found, count, visit->events);
        list->count = start;
    }
    pair_note_touches(visit, index, journal);
    return true;
}

// Returns false if the journal, which may be null, has no room for it.
KPI_INLINE bool visit_pair(const struct kpi_visit *visit, uint32_t index,
                           struct kpi_journal *journal)
{
    const struct kpi_scene *scene = visit->scene;
    struct kpi_pair *pair = kpi_pair_at(visit->broad, index);
    if (journal != NULL && kpi_journal_room(journal) == 0) {
        return false;
    }
    const struct kpi_body *first = kpi_body_at(scene, pair->body[0]);
    const bool overlaps =
        kpi_box_overlaps(&first->swept, kpi_pair_other_box(visit->broad, scene, pair));
    const bool near = overlaps && (first->first_link == KPI_NONE ||
                                   !kpi_bodies_pass(scene, pair->body[0], pair->body[1]));
    if (pair->near != near) {
        pair->near = near; // Only then, so that other cores keep their copies.
    }
    if (overlaps || pair->first_manifold != KPI_NONE) {
        if (journal != NULL) {
            return pair_survey(visit, index, overlaps, journal);
        }
        pair_update(visit, pair, overlaps);
    } else if ((index + visit->contacts->step) % PARTING_STEPS == 0 &&
               kpi_pair_is_over(visit->broad, scene, pair)) {
        if (journal != NULL) {
            kpi_journal_add(journal, (struct kpi_note){{NOTE_PARTED, index}});
        } else {
            kpi_pair_remove(visit->broad, scene, index);
        }
    }
    return true;
}

// Whether a body has a place before this one.
KPI_INLINE bool comes_before(const struct kpi_scene *scene, uint32_t index, uint32_t place)
{
    return place > 0 && kpi_body_is_awake(scene, index) &&
           (place == scene->woken.count || kpi_body_at(scene, index)->solver_index < place);
}

// Asks for the records that the body's next pair will need.
KPI_INLINE void look_ahead(const struct kpi_visit *visit, uint32_t index, uint32_t body)
{
    const struct kpi_pair *pair = index != KPI_NONE ? kpi_pair_at(visit->broad, index) : NULL;
    if (pair == NULL || pair->body[0] != body) {
        return;
    }
    if (pair->next[0] != KPI_NONE) {
        kpi_prefetch_all(kpi_pair_at(visit->broad, pair->next[0]), sizeof *pair);
    }
    kpi_prefetch(&kpi_body_at(visit->scene, pair->body[1])->swept);
    if (pair->first_manifold != KPI_NONE) {
        kpi_prefetch_all(kpi_manifold_at(visit->contacts, pair->first_manifold),
                         sizeof(struct kpi_manifold));
    }
}

// A pair is visited from the first wake pass that has one of its bodies, and by its first body if
// that has both.
static void visit_page(const struct kpi_visit *visit, struct kpi_page *page,
                       struct kpi_journal *journal)
{
    const struct kpi_scene *scene = visit->scene;
    const bool has_all = visit->end - visit->first == visit->broad->moving.leaves;
    uint32_t resume = page->next_pair;
    for (uint32_t place = page->next; place < page->end; place++, resume = KPI_NONE) {
        const uint32_t body = kpi_woken_at(scene, place);
        if (place + 2 < page->end) {
            kpi_prefetch_all(kpi_body_at(scene, kpi_woken_at(scene, place + 2)),
                             sizeof(struct kpi_body));
            const uint32_t soon = kpi_body_at(scene, kpi_woken_at(scene, place + 1))->first_pair;
            if (soon != KPI_NONE) {
                kpi_prefetch(kpi_pair_at(visit->broad, soon));
            }
        }
        kpi_pairs_sort(visit->broad, scene, body);
        for (uint32_t i = resume != KPI_NONE ? resume : kpi_body_at(scene, body)->first_pair, next;
             i != KPI_NONE; i = next) {
            const struct kpi_pair *pair = kpi_pair_at(visit->broad, i);
            const uint32_t end = kpi_pair_end(pair, body);
            if (end == 1 && has_all) {
                break;
            }
            next = pair->next[end];
            look_ahead(visit, next, body);
            if (!comes_before(scene, pair->body[1 - end], end == 0 ? visit->first : visit->end) &&
                !visit_pair(visit, i, journal)) {
                page->next = place;
                page->next_pair = i;
                return;
            }
        }
    }
    page->next = page->end;
}

void kpi_wake_pass_survey(const struct kpi_visit *visit, struct kpi_page *page)
{
    visit_page(visit, page, page->journal);
}

// Lists the touches from a page's note `first` on, as far as there is room without growing. Returns
// the first note that is left.
static uint32_t list_noted_touches(const struct kpi_visit *visit, const struct kpi_page *page,
                                   uint32_t first)
{
    struct kpi_contacts *contacts = visit->contacts;
    const struct kpi_note *notes = page->journal->notes.items;
    uint32_t *active = contacts->active.items;
    struct kpi_body_touch *touches = contacts->touches.items;
    uint32_t count = contacts->active.count;
    const uint32_t end =
        first + kpi_min_u32(page->end_note - first, contacts->active.capacity - count);
    for (; first < end && notes[first].words[0] == NOTE_TOUCH; first++, count++) {
        active[count] = notes[first].words[1];
        memcpy(&touches[count], &notes[first].words[2], sizeof *touches);
    }
    contacts->active.count = contacts->touches.count = count;
    return first;
}

static void commit_note(const struct kpi_visit *visit, const struct kpi_page *page, uint32_t index)
{
    const uint32_t *note = kpi_page_note(page, index);
    if (note[0] == NOTE_TOUCH) {
        struct kpi_body_touch touch;
        memcpy(&touch, &note[2], sizeof touch);
        list_touch(visit, note[1], touch);
        return;
    }
    struct kpi_pair *pair = kpi_pair_at(visit->broad, note[1]);
    if (note[0] == NOTE_PARTED) {
        kpi_pair_remove(visit->broad, visit->scene, note[1]);
        return;
    }
    if (note[0] == NOTE_REPLACE) {
        kpi_manifolds_replace(visit->contacts, visit->scene, pair,
                              kpi_array_at(&page->journal->found.manifolds, note[2]), note[3],
                              visit->events);
    }
    pair_conclude(visit, pair);
}

void kpi_wake_pass_commit(const struct kpi_visit *visit, struct kpi_page *page)
{
    struct kpi_contacts *contacts = visit->contacts;
    for (uint32_t i = page->first_note; i < page->end_note; i++) {
        i = list_noted_touches(visit, page, i);
        if (i < page->end_note) {
            commit_note(visit, page, i);
        }
    }
    visit_page(visit, page, NULL);
    contacts->overflowed |= contacts->found.overflowed;
    contacts->found.overflowed = false;
}

void kpi_wake_pass_begin(struct kpi_visit *visit)
{
    struct kpi_scene *scene = visit->scene;
    visit->first = visit->end;
    for (uint32_t i = visit->first; i < scene->woken.count && scene->links.live > 0; i++) {
        if ((*kpi_marks_at(scene, i) & KPI_MARK_LINKED) != 0) {
            visit_links(scene, kpi_woken_at(scene, i));
        }
    }
    visit->end = scene->woken.count;
}
