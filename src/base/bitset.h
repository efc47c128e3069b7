// Sets of indices, visited in rising order. The words are a kpi_array of uint32_t.
#ifndef KPI_BASE_BITSET_H
#define KPI_BASE_BITSET_H

#include "base/memory.h"

// Makes room for the indices below `count`.
KPI_INLINE bool kpi_bitset_reserve(struct kpi_array *set, struct kpi_memory *memory, uint32_t count)
{
    return kpi_array_extend(set, memory, count / 32 + 1);
}

KPI_INLINE bool kpi_bitset_has(const struct kpi_array *set, uint32_t index)
{
    return (((const uint32_t *)set->items)[index / 32] >> (index % 32) & 1U) != 0;
}

KPI_INLINE void kpi_bitset_add(struct kpi_array *set, uint32_t index)
{
    ((uint32_t *)set->items)[index / 32] |= 1U << (index % 32);
}

KPI_INLINE void kpi_bitset_remove(struct kpi_array *set, uint32_t index)
{
    ((uint32_t *)set->items)[index / 32] &= ~(1U << (index % 32));
}

// The lowest member that is at least `from` and below `end`, or else `end`.
KPI_INLINE uint32_t kpi_bitset_next_before(const struct kpi_array *set, uint32_t from, uint32_t end)
{
    const uint32_t *words = set->items;
    const uint32_t count = kpi_min_u32(set->count, end / 32 + 1);
    uint32_t allowed = ~0U << (from % 32);
    for (uint32_t word = from / 32; word < count; word++, allowed = ~0U) {
        if ((words[word] & allowed) != 0) {
            return kpi_min_u32(word * 32 + kpi_lowest_bit(words[word] & allowed), end);
        }
    }
    return end;
}

// The lowest member that is at least `from`, or KPI_NONE.
KPI_INLINE uint32_t kpi_bitset_next(const struct kpi_array *set, uint32_t from)
{
    return kpi_bitset_next_before(set, from, KPI_NONE);
}

#endif
