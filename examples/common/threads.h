// A small pool of POSIX threads, as a kp_parallel_for.
#ifndef COMMON_THREADS_H
#define COMMON_THREADS_H

#include "kingpin/kingpin.h"

enum {
    MOST_THREADS = 64
};

struct thread_pool;

// `count` includes the calling thread. Null if the threads cannot be had.
struct thread_pool *thread_pool_create(uint32_t count);
void thread_pool_destroy(struct thread_pool *pool);

// kp_world_set_workers(world, count, thread_pool_run, pool, error). One caller at a time.
void thread_pool_run(void *pool, kp_task task, void *task_context, uint32_t count);

#endif
