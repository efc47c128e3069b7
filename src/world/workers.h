// The host's threads. A job is cut into fixed shares, one for each worker, which write to different
// records; whatever must happen in order is left for the calling thread. Workers never allocate.
#ifndef KPI_WORLD_WORKERS_H
#define KPI_WORLD_WORKERS_H

#include "collision/manifold.h"
#include "kingpin/world.h"

#define KPI_MOST_WORKERS 64U

struct kpi_worker {
    struct kpi_arena arena;
    struct kpi_found found;
    char apart[64]; // Keeps two workers off one cache line.
};

// None of it is state.
struct kpi_workers {
    kp_parallel_for parallel_for;
    void *context;
    uint32_t count; // 0 for none but the calling thread.
    struct kpi_worker *each;
};

typedef void (*kpi_job)(void *context, uint32_t worker, uint32_t workers);

kp_result kpi_workers_set(struct kpi_workers *workers, struct kpi_memory *memory, uint32_t count,
                          kp_parallel_for parallel_for, void *context, kp_error *error);
void kpi_workers_free(struct kpi_workers *workers, struct kpi_memory *memory);

// Gives each worker at least this much scratch, if it is to be had.
void kpi_workers_reserve(const struct kpi_workers *workers, uint64_t bytes);

void kpi_workers_share(const struct kpi_workers *workers, kpi_job job, void *context);

// Runs a job on all workers if `shared` and there are any, and otherwise here as the only one.
KPI_INLINE void kpi_workers_run(const struct kpi_workers *workers, bool shared, kpi_job job,
                                void *context)
{
    if (shared && workers->count > 1) {
        kpi_workers_share(workers, job, context);
    } else {
        job(context, 0, 1);
    }
}

// Whether this many bodies or pairs are worth sharing.
KPI_INLINE bool kpi_workers_pay(const struct kpi_workers *workers, uint32_t items)
{
    return workers->count > 1 && items > 32;
}

// Where a worker's share of `count` items starts, and the one before it ends.
KPI_INLINE uint32_t kpi_share_start(uint32_t count, uint32_t worker, uint32_t workers)
{
    return worker == workers ? count
                             : count / workers * worker + kpi_min_u32(worker, count % workers);
}

#endif
