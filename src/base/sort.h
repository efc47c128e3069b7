// Sorting without recursion or scratch. Keys carry their payload in their low bits, so there are
// no ties and every sort gives the same order.
#ifndef KPI_BASE_SORT_H
#define KPI_BASE_SORT_H

#include "base/platform.h"

void kpi_sort(uint64_t *keys, uint32_t count);

// The place of the first of the sorted keys that is not below `key`; `count` if there is none.
KPI_INLINE uint32_t kpi_sorted_place(const uint64_t *keys, uint32_t count, uint64_t key)
{
    uint32_t low = 0;
    while (low < count) {
        const uint32_t middle = low + (count - low) / 2;
        if (keys[middle] < key) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

#endif
