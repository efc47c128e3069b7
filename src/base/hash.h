// A 64-bit hash of 32-bit words, equal on every machine. It finds accidents, not forgeries.
#ifndef KPI_BASE_HASH_H
#define KPI_BASE_HASH_H

#include "base/platform.h"

#define KPI_HASH_START 0x4b696e6770696e21U

KPI_INLINE uint64_t kpi_hash_word(uint64_t hash, uint32_t word)
{
    // The multiplier is 2^64 over the golden ratio.
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 29);
}

// `size` is a multiple of 4. A float's two zeros hash alike: no result depends on which it is.
KPI_INLINE uint64_t kpi_hash_words(uint64_t hash, const void *words, size_t size)
{
    for (size_t offset = 0; offset < size; offset += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)words + offset, sizeof word);
        hash = kpi_hash_word(hash, word == 0x80000000U ? 0 : word);
    }
    return hash;
}

#endif
