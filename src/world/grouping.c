#include "world/grouping.h"

#include "base/sort.h"
#include "world/group.h"

// A group closes at the first full set of lanes from the smaller size on, or at the larger. Actors
// take much scratch, so it also closes once it has the smaller number of those.
enum {
    SMALL_GROUP = 32, // bodies
    LARGE_GROUP = 96
};

// From this many contacts on, the workers share one group colour by colour.
enum {
    SHARED_GROUP = 1024
};

// Islands with links take more passes, so they are not mixed with others.
static bool group_is_closed(const struct kpi_island *first, const struct kpi_island *end)
{
    const uint32_t bodies = end->first_body - first->first_body;
    return end->sort == KPI_ISLAND_SORTS ||
           (first->sort < KPI_ISLAND_TOUCHING && end->sort != first->sort) ||
           (bodies >= SMALL_GROUP && bodies % KPI_WIDEST_LANES == 0) || bodies >= LARGE_GROUP;
}

static uint32_t count_actors(const struct kpi_step *step, const struct kpi_island *first,
                             const struct kpi_island *end)
{
    uint32_t count = 0;
    for (uint32_t i = first->first_body; i < end->first_body; i++) {
        count += (*kpi_marks_at(&step->core->scene, step->islands.places[i]) & KPI_MARK_ACTOR) != 0;
    }
    return count;
}

static const struct kpi_island *group_end(const struct kpi_step *step,
                                          const struct kpi_island *first)
{
    const struct kpi_island *end = first + 1;
    for (uint32_t actors = 0; !group_is_closed(first, end); end++) {
        actors += count_actors(step, end - 1, end);
        if (actors >= SMALL_GROUP) {
            break;
        }
    }
    return end;
}

static bool group_is_shared(const struct kpi_step *step, const struct kpi_island *first,
                            const struct kpi_island *end)
{
    return KPI_HAS_ATOMICS && step->core->workers.count > 1 &&
           end->first_contact - first->first_contact >= SHARED_GROUP;
}

// A few bodies that are left after a shared group would keep all but one worker waiting, so it
// takes them in. Actors and links would come between its passes.
static bool rest_fits_in(const struct kpi_step *step, const struct kpi_island *first,
                         const struct kpi_island *end)
{
    const struct kpi_island *last = &step->islands.islands[step->islands.count];
    return first->sort == KPI_ISLAND_TOUCHING &&
           last->first_body - end->first_body <= LARGE_GROUP && count_actors(step, end, last) == 0;
}

// Solves a range of islands as one group, here or, if `shared`, on all workers. Returns the scratch
// that it took from the arena, or 0 if that was not to be had.
static uint64_t solve_group(const struct kpi_step *step, const struct kpi_island *first,
                            const struct kpi_island *end, struct kpi_arena *arena, bool shared)
{
    const struct kpi_core *core = step->core;
    struct kpi_solver_group group = {
        .step = step,
        .arena = arena,
        .kernels = kpi_kernels_for(&core->kernels, end->first_body - first->first_body),
        .shared = shared,
        .first = first,
        .end = end};
    const uint64_t taken = core->assembly->solve_group(&group) ? arena->taken : 0;
    kpi_arena_reset(arena);
    return taken;
}

// The groups that workers take whole.
struct group_batch {
    const struct kpi_step *step;
    uint64_t *order; // The place of each one's first body, and below that its first island.
                     // UINT64_MAX once it is solved.
    uint32_t *ends;  // By first island.
    uint32_t count;
};

static void solve_listed(void *context, uint32_t worker, uint32_t first, uint32_t end)
{
    const struct group_batch *batch = context;
    const struct kpi_island *islands = batch->step->islands.islands;
    for (uint32_t i = first; i < end; i++) {
        const uint32_t start = (uint32_t)batch->order[i];
        if (solve_group(batch->step, &islands[start], &islands[batch->ends[start]],
                        &batch->step->core->workers.each[worker].arena, false) > 0) {
            batch->order[i] = UINT64_MAX;
        }
    }
}

// Returns false if it found no memory.
static bool solve_here(const struct kpi_step *step, const struct kpi_island *first,
                       const struct kpi_island *end)
{
    struct kpi_core *core = step->core;
    const bool shared = group_is_shared(step, first, end);
    const uint64_t taken = solve_group(step, first, end, &core->group_arena, shared);
    if (!shared && step->islands.count > 1) {
        kpi_workers_reserve(&core->workers, taken);
    }
    return taken > 0;
}

// Its `order` is null if workers are of no use in this step, or if there is no memory.
static struct group_batch batch_begin(const struct kpi_step *step)
{
    struct kpi_core *core = step->core;
    const struct kpi_islands *islands = &step->islands;
    struct group_batch batch = {step, NULL, NULL, 0};
    if (core->workers.count > 1 && islands->count > 1 &&
        islands->islands[islands->count].first_body > SMALL_GROUP) {
        const uint32_t most = core->scene.woken.count;
        uint64_t *order =
            kpi_arena_take(&core->step_arena, most / SMALL_GROUP + KPI_ISLAND_SORTS, sizeof *order);
        batch.ends = kpi_arena_take(&core->step_arena, most, sizeof *batch.ends);
        batch.order = batch.ends != NULL ? order : NULL;
    }
    return batch;
}

static void batch_add(struct group_batch *batch, const struct kpi_island *first,
                      const struct kpi_island *end)
{
    const struct kpi_islands *islands = &batch->step->islands;
    const uint32_t start = (uint32_t)(first - islands->islands);
    batch->order[batch->count++] = (uint64_t)islands->places[first->first_body] << 32 | start;
    batch->ends[start] = (uint32_t)(end - islands->islands);
}

// Workers take the groups in the order of their bodies, as in the other stages. A group that does
// not fit in a worker's scratch is solved here, which shows how much the workers need next time.
static bool batch_solve(struct group_batch *batch)
{
    const struct kpi_step *step = batch->step;
    const struct kpi_island *islands = step->islands.islands;
    kpi_sort(batch->order, batch->count);
    kpi_workers_range(&step->core->workers, 0, batch->count, 1, solve_listed, batch);
    bool complete = true;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t start = (uint32_t)batch->order[i];
        if (batch->order[i] != UINT64_MAX) {
            complete &= solve_here(step, &islands[start], &islands[batch->ends[start]]);
        }
    }
    return complete;
}

bool kpi_groups_solve(const struct kpi_step *step)
{
    const struct kpi_islands *islands = &step->islands;
    struct group_batch batch = batch_begin(step);
    bool complete = true;
    for (const struct kpi_island *first = islands->islands, *end; first->sort != KPI_ISLAND_SORTS;
         first = end) {
        end = group_end(step, first);
        if (group_is_shared(step, first, end)) {
            end = rest_fits_in(step, first, end) ? &islands->islands[islands->count] : end;
        } else if (batch.order != NULL) {
            batch_add(&batch, first, end);
            continue;
        }
        complete &= solve_here(step, first, end);
    }
    return (batch.count == 0 || batch_solve(&batch)) && complete;
}
