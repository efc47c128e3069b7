#include "solver/contact_solver.h"

enum {
    CONTACT_BUCKETS = 2 * KPI_COLOURS_OF_A_KIND * KPI_PATCH_POINTS
};

static uint32_t contact_bucket(const struct kpi_contact_entry *entry)
{
    // Leftovers depend on each other, and must keep their order.
    const bool leftover = kpi_colour_is_leftover(entry->colour);
    return entry->colour * KPI_PATCH_POINTS + (leftover ? 0 : KPI_PATCH_POINTS - entry->points);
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

bool kpi_contact_solver_colour(struct kpi_contact_solver *solver, struct kpi_arena *arena,
                               struct kpi_rows *rows, const struct kpi_scene *scene,
                               const struct kpi_contacts *contacts, const uint32_t *manifolds,
                               uint32_t count)
{
    solver->count = count;
    solver->rows = rows;
    if (count == 0) {
        return true;
    }
    const size_t sets = 2 * ((size_t)rows->dynamic_count + 1);
    struct kpi_contact_entry *unsorted = kpi_arena_take(arena, count, sizeof *unsorted);
    uint32_t *taken = kpi_arena_take(arena, sets, sizeof *taken);
    solver->entries = kpi_arena_take(arena, count, sizeof *solver->entries);
    if (unsorted == NULL || taken == NULL || solver->entries == NULL) {
        return false;
    }
    memset(taken, 0, sets * sizeof *taken);
    uint32_t starts[CONTACT_BUCKETS + 1] = {0};
    for (uint32_t i = 0; i < count; i++) {
        struct kpi_contact_entry *entry = &unsorted[i];
        entry->manifold = kpi_manifold_at(contacts, manifolds[i]);
        entry->points = entry->manifold->count;
        kpi_prefetch(kpi_manifold_at(contacts, manifolds[kpi_min_u32(i + 16, count - 1)]));
        const struct kpi_body *second = kpi_body_at(scene, entry->manifold->body[1]);
        const struct kpi_body *first = kpi_body_at(scene, entry->manifold->body[0]);
        entry->unmoved = (kpi_body_gives_way(second, first) ? 1U : 0U) |
                         (kpi_body_gives_way(first, second) ? 2U : 0U);
        entry->rows[0] = first->row;
        entry->rows[1] = kpi_rows_find(rows, second);
        entry->colour = pick_colour(taken, entry->rows, second->type == KP_BODY_DYNAMIC);
        starts[contact_bucket(entry) + 1]++;
    }
    for (uint32_t i = 1; i < CONTACT_BUCKETS; i++) {
        starts[i] += starts[i - 1];
    }
    for (uint32_t i = 0; i < count; i++) {
        solver->entries[starts[contact_bucket(&unsorted[i])]++] = unsorted[i];
    }
    return true;
}
