// An allocator inside one block of the host's.
#ifndef KPI_BASE_HEAP_H
#define KPI_BASE_HEAP_H

#include "base/platform.h"

enum {
    KPI_HEAP_GRAIN = 16,                   // bytes: every piece is a multiple of this.
    KPI_HEAP_OVERHEAD = 3 * KPI_HEAP_GRAIN // bytes, at most: its head, and its two ragged ends.
};

// What a request takes from a heap.
KPI_INLINE uint64_t kpi_heap_cost(uint64_t size)
{
    return (size + KPI_HEAP_GRAIN - 1) / KPI_HEAP_GRAIN * KPI_HEAP_GRAIN;
}

// `bytes` is at least the overhead and one grain.
void kpi_heap_create(void *block, size_t bytes);

// A kp_allocator whose context is that block.
void *kpi_heap_allocate(void *context, void *block, uint64_t size);

#endif
