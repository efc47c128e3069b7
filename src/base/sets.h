// Disjoint sets of indices. Each has a parent that is never above it; a set's lowest is its own.
#ifndef KPI_BASE_SETS_H
#define KPI_BASE_SETS_H

#include "base/platform.h"

KPI_INLINE uint32_t kpi_set_root(uint32_t *parents, uint32_t index)
{
    // Few paths are longer than these two steps, so the loop is seldom mispredicted.
    uint32_t root = parents[parents[index]];
    while (parents[root] != root) {
        parents[root] = parents[parents[root]];
        root = parents[root];
    }
    parents[index] = root;
    return root;
}

KPI_INLINE void kpi_sets_join(uint32_t *parents, uint32_t a, uint32_t b)
{
    const uint32_t root_a = kpi_set_root(parents, a);
    const uint32_t root_b = kpi_set_root(parents, b);
    parents[kpi_max_u32(root_a, root_b)] = kpi_min_u32(root_a, root_b);
}

#endif
