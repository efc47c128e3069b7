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

// `taken` has two sets of colours for each row: with dynamic bodies, and with the rest.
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

struct colouring {
    const struct kpi_contact_source *source;
    struct kpi_rows *rows;
    const struct kpi_body_touch *touches;
    const uint32_t *listed;            // Places in those.
    uint8_t *colours;                  // Beside those.
    uint32_t cursors[CONTACT_COLOURS]; // In the entries.
};

// A second body that is not dynamic gets the fixed row.
KPI_INLINE void touch_rows(const struct colouring *colouring, struct kpi_body_touch touch,
                           uint32_t *rows)
{
    const uint32_t *slots = colouring->source->islands->slots;
    const uint32_t before = colouring->source->first->first_body - 1;
    rows[0] = slots[touch.first] - before;
    rows[1] = touch.second < KPI_TOUCH_MOVING ? slots[touch.second] - before : KPI_FIXED_ROW;
}

// Appends the contacts from `first` up to `end` to the entries of their colours.
static void deal_run(struct colouring *colouring, struct kpi_contact_entry *entries, uint32_t first,
                     uint32_t end)
{
    const struct kpi_contacts *contacts = colouring->source->contacts;
    uint32_t starts[CONTACT_COLOURS * KPI_PATCH_POINTS] = {0};
    for (uint32_t i = first; i < end; i++) {
        starts[contact_bucket(colouring->colours[i],
                              colouring->touches[colouring->listed[i]].points)]++;
    }
    for (uint32_t i = 0; i < KPI_COUNT(starts); i++) {
        const uint32_t size = starts[i];
        if (size > 0) {
            starts[i] = colouring->cursors[i / KPI_PATCH_POINTS];
            colouring->cursors[i / KPI_PATCH_POINTS] += size;
        }
    }
    for (uint32_t i = first; i < end; i++) {
        const uint32_t place = colouring->listed[i];
        const struct kpi_body_touch touch = colouring->touches[place];
        struct kpi_contact_entry *entry =
            &entries[starts[contact_bucket(colouring->colours[i], touch.points)]++];
        entry->manifold =
            kpi_manifold_at(contacts, ((const uint32_t *)contacts->active.items)[place]);
        entry->colour = colouring->colours[i];
        entry->points = (uint8_t)touch.points;
        entry->unmoved = (uint8_t)touch.unmoved;
        touch_rows(colouring, touch, entry->rows);
        if (touch.second == KPI_TOUCH_MOVING) {
            entry->rows[1] = kpi_rows_add_guest(
                colouring->rows, kpi_body_at(colouring->source->scene, entry->manifold->body[1]));
        }
    }
}

bool kpi_contact_solver_colour(struct kpi_contact_solver *solver, struct kpi_arena *arena,
                               struct kpi_rows *rows, const struct kpi_contact_source *source)
{
    const uint32_t count = source->end->first_contact - source->first->first_contact;
    solver->count = count;
    solver->rows = rows;
    if (count == 0) {
        return true;
    }
    const size_t sets = 2 * ((size_t)rows->dynamic_count + 1);
    struct colouring colouring = {.source = source,
                                  .rows = rows,
                                  .touches = source->contacts->touches.items,
                                  .listed =
                                      &source->islands->contacts[source->first->first_contact],
                                  .colours = kpi_arena_take(arena, count, 1)};
    uint32_t *taken = kpi_arena_take(arena, sets, sizeof *taken);
    solver->entries = kpi_arena_take(arena, count, sizeof *solver->entries);
    if (colouring.colours == NULL || taken == NULL || solver->entries == NULL) {
        return false;
    }
    memset(taken, 0, sets * sizeof *taken);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t ends[2];
        touch_rows(&colouring, colouring.touches[colouring.listed[i]], ends);
        const uint32_t colour = pick_colour(taken, ends, ends[1] != KPI_FIXED_ROW);
        colouring.colours[i] = (uint8_t)colour;
        colouring.cursors[colour]++;
    }
    for (uint32_t colour = 0, start = 0; colour < CONTACT_COLOURS; colour++) {
        const uint32_t size = colouring.cursors[colour];
        colouring.cursors[colour] = start;
        start += size;
    }
    const uint32_t length = (count + source->runs - 1) / source->runs;
    for (uint32_t first = 0; first < count; first += length) {
        deal_run(&colouring, solver->entries, first, kpi_min_u32(first + length, count));
    }
    return true;
}
