#include "world/workers.h"

#include "math/cpu.h"

// A pair with more manifolds than this is left for the calling thread.
enum {
    WORKER_MANIFOLDS = 16
};

kp_result kpi_workers_set(struct kpi_workers *workers, struct kpi_memory *memory, uint32_t count,
                          kp_parallel_for parallel_for, void *context, kp_error *error)
{
    struct kpi_workers fresh = {parallel_for, context, 0, NULL};
    bool complete = true;
    if (count > 1) {
        fresh.each = kpi_allocate(memory, (uint64_t)count * sizeof *fresh.each);
        complete = fresh.each != NULL;
    }
    for (; fresh.each != NULL && fresh.count < count; fresh.count++) {
        struct kpi_worker *worker = &fresh.each[fresh.count];
        *worker = (struct kpi_worker){.arena = {.memory = memory, .fixed = true},
                                      .found.manifolds = KPI_ARRAY_OF(struct kpi_manifold)};
        complete &= kpi_array_reserve(&worker->found.manifolds, memory, WORKER_MANIFOLDS);
    }
    if (!complete) {
        kpi_workers_free(&fresh, memory);
        return kpi_error_no_memory("the workers", error);
    }
    kpi_workers_free(workers, memory);
    *workers = fresh;
    return KP_OK;
}

void kpi_workers_free(struct kpi_workers *workers, struct kpi_memory *memory)
{
    for (uint32_t i = 0; i < workers->count; i++) {
        kpi_arena_free(&workers->each[i].arena);
        kpi_array_free(&workers->each[i].found.manifolds, memory);
    }
    kpi_free(memory, workers->each, (uint64_t)workers->count * sizeof *workers->each);
}

void kpi_workers_reserve(const struct kpi_workers *workers, uint64_t bytes)
{
    for (uint32_t i = 0; i < workers->count; i++) {
        (void)kpi_arena_hold(&workers->each[i].arena, bytes);
    }
}

struct shared_job {
    kpi_job job;
    void *context;
    uint32_t workers;
};

static void run_share(void *context, uint32_t index)
{
    const struct shared_job *shared = context;
    const uint64_t modes = kpi_float_modes_enter();
    shared->job(shared->context, index, shared->workers);
    kpi_float_modes_leave(modes);
}

void kpi_workers_share(const struct kpi_workers *workers, kpi_job job, void *context)
{
    struct shared_job shared = {job, context, workers->count};
    workers->parallel_for(workers->context, run_share, &shared, workers->count);
}
