#include "solver/contact_solver.h"

enum {
    CONTACT_COLOURS = 2 * KPI_COLOURS_OF_A_KIND
};

static uint32_t contact_bucket(uint32_t colour, uint32_t points)
{
    // Leftovers depend on each other, and must keep their order.
    return colour * KPI_PATCH_POINTS +
           (kpi_colour_is_leftover(colour) ? 0 : KPI_PATCH_POINTS - points);
}

static uint32_t pick_colour(uint32_t *taken, const uint32_t rows[2], bool both_dynamic)
{
    const uint32_t leftover = 1U << (KPI_COLOURS_OF_A_KIND - 1);
    uint32_t *first = &taken[2 * rows[0] + (both_dynamic ? 0 : 1)];
    uint32_t *second = both_dynamic ? &taken[2 * (size_t)rows[1]] : first;
    const uint32_t colour = kpi_lowest_bit(~(*first | *second) | leftover);
    *first |= 1U << colour;
    *second |= 1U << colour;
    return colour + (both_dynamic ? 0 : KPI_COLOURS_OF_A_KIND);
}

// Where the contacts are in the list of active manifolds.
KPI_INLINE const uint32_t *listed_contacts(const struct kpi_colouring *colouring)
{
    return &colouring->islands->contacts[colouring->first->first_contact];
}

// A second body that is not dynamic gets the fixed row.
KPI_INLINE void touch_rows(const struct kpi_colouring *colouring, struct kpi_body_touch touch,
                           uint32_t *rows)
{
    const uint32_t *slots = colouring->islands->slots;
    const uint32_t before = colouring->first->first_body - 1;
    rows[0] = slots[touch.first] - before;
    rows[1] = touch.second < KPI_TOUCH_MOVING ? slots[touch.second] - before : KPI_FIXED_ROW;
}

bool kpi_colouring_begin(struct kpi_colouring *colouring, struct kpi_arena *arena)
{
    struct kpi_contact_solver *solver = colouring->solver;
    solver->count = colouring->end->first_contact - colouring->first->first_contact;
    colouring->has_guests = false;
    if (solver->count == 0) {
        return true;
    }
    const size_t sets = 2 * ((size_t)solver->rows->dynamic_count + 1);
    colouring->colours = kpi_arena_take(arena, solver->count, 1);
    colouring->taken = kpi_arena_take(arena, sets, sizeof *colouring->taken);
    solver->entries = kpi_arena_take(arena, solver->count, sizeof *solver->entries);
    if (colouring->colours == NULL || colouring->taken == NULL || solver->entries == NULL) {
        return false;
    }
    memset(colouring->taken, 0, sets * sizeof *colouring->taken);
    return true;
}

void kpi_colouring_pick(struct kpi_colouring *colouring)
{
    const struct kpi_body_touch *touches = colouring->contacts->touches.items;
    const uint32_t *listed = listed_contacts(colouring);
    const uint32_t count = colouring->solver->count;
    if (count == 0) {
        return;
    }
    struct kpi_colouring own = *colouring; // So that no store in the loop seems to change it.
    memset(own.starts, 0, sizeof own.starts);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t ends[2];
        touch_rows(&own, touches[listed[i]], ends);
        const uint32_t colour = pick_colour(own.taken, ends, ends[1] != KPI_FIXED_ROW);
        own.colours[i] = (uint8_t)colour;
        own.starts[colour]++;
        own.has_guests |= touches[listed[i]].second == KPI_TOUCH_MOVING;
    }
    colouring->has_guests = own.has_guests;
    for (uint32_t colour = 0, start = 0; colour < CONTACT_COLOURS; colour++) {
        colouring->starts[colour] = start;
        start += own.starts[colour];
    }
}

// Finds where each bucket of the contacts from `first` up to `end` starts in the entries.
static void find_buckets(const struct kpi_colouring *colouring, uint32_t first, uint32_t end,
                         uint32_t *starts)
{
    const struct kpi_body_touch *touches = colouring->contacts->touches.items;
    const uint32_t *listed = listed_contacts(colouring);
    const uint8_t *colours = colouring->colours;
    uint32_t cursors[CONTACT_COLOURS];
    memcpy(cursors, colouring->starts, sizeof cursors);
    for (uint32_t i = 0; i < first; i++) {
        cursors[colours[i]]++;
    }
    for (uint32_t i = first; i < end; i++) {
        starts[contact_bucket(colours[i], touches[listed[i]].points)]++;
    }
    for (uint32_t i = 0; i < CONTACT_COLOURS * KPI_PATCH_POINTS; i++) {
        const uint32_t size = starts[i];
        if (size > 0) {
            starts[i] = cursors[i / KPI_PATCH_POINTS];
            cursors[i / KPI_PATCH_POINTS] += size;
        }
    }
}

void kpi_colouring_deal(const struct kpi_colouring *colouring, uint32_t run)
{
    const struct kpi_contacts *contacts = colouring->contacts;
    const struct kpi_contact_solver *solver = colouring->solver;
    const uint32_t *listed = listed_contacts(colouring);
    const uint32_t length = (solver->count + colouring->runs - 1) / colouring->runs;
    const uint32_t end = kpi_min_u32((run + 1) * length, solver->count);
    if (run * length >= end) {
        return;
    }
    uint32_t starts[CONTACT_COLOURS * KPI_PATCH_POINTS] = {0};
    find_buckets(colouring, run * length, end, starts);
    for (uint32_t i = run * length; i < end; i++) {
        const struct kpi_body_touch touch =
            ((const struct kpi_body_touch *)contacts->touches.items)[listed[i]];
        struct kpi_contact_entry entry = {
            .manifold =
                kpi_manifold_at(contacts, ((const uint32_t *)contacts->active.items)[listed[i]]),
            .colour = colouring->colours[i],
            .points = (uint8_t)touch.points,
            .unmoved = (uint8_t)touch.unmoved};
        touch_rows(colouring, touch, entry.rows);
        entry.rows[1] = touch.second == KPI_TOUCH_MOVING ? KPI_NONE : entry.rows[1];
        solver->entries[starts[contact_bucket(entry.colour, touch.points)]++] = entry;
    }
}

void kpi_colouring_end(const struct kpi_colouring *colouring, const struct kpi_scene *scene,
                       struct kpi_rows *rows)
{
    const struct kpi_contact_solver *solver = colouring->solver;
    for (uint32_t i = 0; colouring->has_guests && i < solver->count; i++) {
        struct kpi_contact_entry *entry = &solver->entries[i];
        if (entry->rows[1] == KPI_NONE) {
            entry->rows[1] = kpi_rows_add_guest(rows, kpi_body_at(scene, entry->manifold->body[1]));
        }
    }
}
