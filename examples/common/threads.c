// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): POSIX's own name
#define _POSIX_C_SOURCE 200809L
#include "common/threads.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <time.h>

// A thread that waits spins, then yields, then naps: a step's stages are microseconds apart.
enum {
    SPINS = 20000,
    YIELDS = 2000,
    NAP_NANOSECONDS = 200000
};

enum seat_state {
    IDLE,
    OFFERED,
    TAKEN,
    CLOSED
};

// Task i is offered to thread i, so that its data stays in one core's cache. The caller takes those
// that nobody has started once it is done with its own.
struct seat {
    atomic_uint state;
    uint32_t index;
    kp_task task;
    void *context;
    pthread_t thread;
    char apart[64];
};

struct thread_pool {
    uint32_t count;
    struct seat seats[MOST_THREADS];
};

static void wait_a_little(uint32_t *waited)
{
    if (*waited > SPINS + YIELDS) {
        nanosleep(&(struct timespec){0, NAP_NANOSECONDS}, NULL);
    } else if (++*waited > SPINS) {
        sched_yield();
    }
}

static bool serve(struct seat *seat)
{
    unsigned expected = OFFERED;
    if (atomic_load_explicit(&seat->state, memory_order_relaxed) != OFFERED ||
        !atomic_compare_exchange_strong(&seat->state, &expected, TAKEN)) {
        return false;
    }
    seat->task(seat->context, seat->index);
    atomic_store_explicit(&seat->state, IDLE, memory_order_release);
    return true;
}

static void *work(void *argument)
{
    struct seat *seat = argument;
    for (uint32_t waited = 0; atomic_load(&seat->state) != CLOSED; wait_a_little(&waited)) {
        waited = serve(seat) ? 0 : waited;
    }
    return NULL;
}

void thread_pool_run(void *pool, kp_task task, void *task_context, uint32_t count)
{
    struct thread_pool *own = pool;
    const uint32_t seated = count < own->count ? count : own->count;
    for (uint32_t i = 1; i < seated; i++) {
        own->seats[i].task = task;
        own->seats[i].context = task_context;
        atomic_store_explicit(&own->seats[i].state, OFFERED, memory_order_release);
    }
    for (uint32_t i = 0; i < count; i = i == 0 ? seated : i + 1) {
        task(task_context, i);
    }
    for (uint32_t i = 1; i < seated; i++) {
        (void)serve(&own->seats[i]);
    }
    for (uint32_t i = 1, waited = 0; i < seated; i++) {
        while (atomic_load_explicit(&own->seats[i].state, memory_order_acquire) != IDLE) {
            wait_a_little(&waited);
        }
    }
}

struct thread_pool *thread_pool_create(uint32_t count)
{
    struct thread_pool *pool = count <= MOST_THREADS ? calloc(1, sizeof *pool) : NULL;
    if (pool == NULL) {
        return NULL;
    }
    for (pool->count = 1; pool->count < count; pool->count++) {
        struct seat *seat = &pool->seats[pool->count];
        seat->index = pool->count;
        atomic_init(&seat->state, IDLE);
        if (pthread_create(&seat->thread, NULL, work, seat) != 0) {
            thread_pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void thread_pool_destroy(struct thread_pool *pool)
{
    for (uint32_t i = 1; pool != NULL && i < pool->count; i++) {
        atomic_store(&pool->seats[i].state, CLOSED);
        pthread_join(pool->seats[i].thread, NULL);
    }
    free(pool);
}
