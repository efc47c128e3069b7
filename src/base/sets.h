// Disjoint sets of indices. Each has a parent that is never above it; a set's lowest is its own.
#ifndef KPI_BASE_SETS_H
#define KPI_BASE_SETS_H

#include "base/platform.h"

KPI_INLINE uint32_t kpi_set_root(uint32_t *parents, uint32_t index)
{
    while (parents[index] != index) {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    return index;
}

KPI_INLINE void kpi_sets_join(uint32_t *parents, uint32_t a, uint32_t b)
{
    const uint32_t root_a = kpi_set_root(parents, a);
    const uint32_t root_b = kpi_set_root(parents, b);
    parents[kpi_max_u32(root_a, root_b)] = kpi_min_u32(root_a, root_b);
}

#endif
