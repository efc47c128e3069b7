#include "solver/contact_solver.h"

// Of the contacts of one run and colour, those with most points come first.
KPI_INLINE uint32_t contact_bucket(uint32_t colour, uint32_t points)
{
    // Leftovers depend on each other, and must keep their order.
    return kpi_colour_is_leftover(colour) ? 0 : KPI_PATCH_POINTS - points;
}

static uint32_t pick_colour(uint32_t *taken, const uint32_t indices[2], bool both_dynamic)
{
    const uint32_t leftover = 1U << (KPI_COLOURS_OF_A_KIND - 1);
    uint32_t *first = &taken[2 * indices[0] + (both_dynamic ? 0 : 1)];
    uint32_t *second = both_dynamic ? &taken[2 * (size_t)indices[1]] : first;
    const uint32_t colour = kpi_lowest_bit(~(*first | *second) | leftover);
    *first |= 1U << colour;
    *second |= 1U << colour;
    return colour + (both_dynamic ? 0 : KPI_COLOURS_OF_A_KIND);
}

static uint32_t run_start(const struct kpi_colouring *colouring, uint32_t run)
{
    const uint32_t count = colouring->solver->count;
    return kpi_min_u32(run * (count / colouring->runs + 1), count);
}

// A body's solver index is its slot less `before`. A second body that is not dynamic gets the fixed
// body.
KPI_INLINE void touch_indices(const uint32_t *slots, uint32_t before, struct kpi_body_touch touch,
                              uint32_t *indices)
{
    indices[0] = slots[touch.first] - before;
    indices[1] = touch.second < KPI_TOUCH_MOVING ? slots[touch.second] - before : KPI_FIXED_BODY;
}

bool kpi_colouring_begin(struct kpi_colouring *colouring, struct kpi_arena *arena)
{
    struct kpi_contact_solver *solver = colouring->solver;
    solver->count = colouring->count;
    colouring->has_kinematics = false;
    if (solver->count == 0) {
        return true;
    }
    const size_t sets = 2 * ((size_t)solver->bodies->dynamic_count + 1);
    colouring->colours = kpi_arena_take(arena, solver->count, 1);
    colouring->taken = kpi_arena_take(arena, sets, sizeof *colouring->taken);
    colouring->cursors = kpi_arena_take(arena, colouring->runs, sizeof *colouring->cursors);
    solver->entries = kpi_arena_take(arena, solver->count, sizeof *solver->entries);
    if (arena->failed) {
        return false;
    }
    kpi_colouring_restart(colouring, colouring->listed, colouring->count);
    return true;
}

void kpi_colouring_restart(struct kpi_colouring *colouring, const uint32_t *listed, uint32_t count)
{
    const size_t sets = 2 * ((size_t)colouring->solver->bodies->dynamic_count + 1);
    colouring->listed = listed;
    colouring->count = colouring->solver->count = count;
    colouring->has_kinematics = false;
    memset(colouring->solver->colour_sizes, 0, sizeof colouring->solver->colour_sizes);
    memset(colouring->taken, 0, sets * sizeof *colouring->taken);
    memset(colouring->cursors, 0, colouring->runs * sizeof *colouring->cursors);
}

// Ground that moves takes its colours first, so ground that stands still has the last word on a
// body between the two.
static void pick_for_moving_ground(struct kpi_colouring *colouring)
{
    const struct kpi_body_touch *touches = colouring->contacts->touches.items;
    for (uint32_t i = 0; i < colouring->count; i++) {
        const struct kpi_body_touch touch = touches[colouring->listed[i]];
        if (touch.second == KPI_TOUCH_MOVING) {
            uint32_t indices[2];
            touch_indices(colouring->islands->slots, colouring->first->first_body - 1, touch,
                          indices);
            colouring->colours[i] = (uint8_t)pick_colour(colouring->taken, indices, false);
            colouring->has_kinematics = true;
        }
    }
}

// Counts the contacts of each bucket in the run's cursors.
static void pick_for_run(const struct kpi_colouring *colouring, uint32_t run)
{
    const struct kpi_body_touch *touches = colouring->contacts->touches.items;
    const uint32_t *listed = colouring->listed;
    const uint32_t *slots = colouring->islands->slots;
    const uint32_t before = colouring->first->first_body - 1;
    const uint32_t end = run_start(colouring, run + 1);
    uint32_t *taken = colouring->taken;
    uint8_t *colours = colouring->colours;
    uint32_t(*sizes)[KPI_PATCH_POINTS] = colouring->cursors[run];
    for (uint32_t i = run_start(colouring, run); i < end; i++) {
        const struct kpi_body_touch touch = touches[listed[i]];
        uint32_t indices[2];
        touch_indices(slots, before, touch, indices);
        const uint32_t colour = touch.second == KPI_TOUCH_MOVING
                                    ? colours[i]
                                    : pick_colour(taken, indices, indices[1] != KPI_FIXED_BODY);
        colours[i] = (uint8_t)colour;
        sizes[colour][contact_bucket(colour, touch.last_point + 1U)]++;
    }
}

void kpi_colouring_pick(struct kpi_colouring *colouring)
{
    struct kpi_contact_solver *solver = colouring->solver;
    if (solver->count == 0) {
        return;
    }
    pick_for_moving_ground(colouring);
    for (uint32_t run = 0; run < colouring->runs; run++) {
        pick_for_run(colouring, run);
    }
    for (uint32_t colour = 0, next = 0; next < solver->count; colour++) {
        const uint32_t start = next;
        for (uint32_t run = 0; run < colouring->runs; run++) {
            uint32_t *cursors = colouring->cursors[run][colour];
            for (uint32_t i = 0; i < KPI_PATCH_POINTS; i++) {
                const uint32_t size = cursors[i];
                cursors[i] = next;
                next += size;
            }
        }
        solver->colour_sizes[colour] = next - start;
    }
}

void kpi_colouring_deal(const struct kpi_colouring *colouring, uint32_t run)
{
    if (colouring->solver->count == 0) {
        return;
    }
    const struct kpi_body_touch *touches = colouring->contacts->touches.items;
    const uint32_t *active = colouring->contacts->active.items;
    const uint32_t *listed = colouring->listed;
    const uint32_t *slots = colouring->islands->slots;
    const uint32_t before = colouring->first->first_body - 1;
    const uint32_t end = run_start(colouring, run + 1);
    const uint8_t *colours = colouring->colours;
    struct kpi_contact_entry *entries = colouring->solver->entries;
    uint32_t(*cursors)[KPI_PATCH_POINTS] = colouring->cursors[run];
    for (uint32_t i = run_start(colouring, run); i < end; i++) {
        const struct kpi_body_touch touch = touches[listed[i]];
        const uint8_t colour = colours[i];
        uint32_t indices[2];
        touch_indices(slots, before, touch, indices);
        entries[cursors[colour][contact_bucket(colour, touch.last_point + 1U)]++] =
            (struct kpi_contact_entry){
                active[listed[i]],
                {indices[0], touch.second == KPI_TOUCH_MOVING ? KPI_NONE : indices[1]},
                colour,
                (uint8_t)(touch.last_point + 1U),
                (uint8_t)touch.unmoved};
    }
}

void kpi_colouring_end(const struct kpi_colouring *colouring, const struct kpi_scene *scene,
                       struct kpi_solver_bodies *solver_bodies)
{
    const struct kpi_contact_solver *solver = colouring->solver;
    for (uint32_t i = 0; colouring->has_kinematics && i < solver->count; i++) {
        struct kpi_contact_entry *entry = &solver->entries[i];
        if (entry->bodies[1] == KPI_NONE) {
            const uint32_t kinematic = solver->manifolds[entry->manifold].body[1];
            entry->bodies[1] =
                kpi_solver_bodies_add_kinematic(solver_bodies, kpi_body_at(scene, kinematic));
        }
    }
}

kp_vec3 kpi_center_of_friction(const struct kpi_manifold *manifold)
{
    float nearest = FLT_MAX;
    for (uint32_t i = 0; i < manifold->count; i++) {
        nearest = kpi_min(nearest, manifold->separations[i]);
    }
    kp_vec3 sum = KPI_ZERO;
    float weights = 0;
    for (uint32_t i = 0; i < manifold->count; i++) {
        const float weight =
            kpi_max(1 - (manifold->separations[i] - nearest) / KPI_FRICTION_DEPTH, 0);
        sum = kpi_add_scaled(sum, manifold->points[i].arm, weight);
        weights += weight;
    }
    return kpi_scale(sum, 1 / weights);
}
