// One worker's share of the pieces of a job. It takes them from the front, and workers that are
// done with their own take from the back, so that most pieces meet the same cache in every step.
#ifndef KPI_BASE_PIECES_H
#define KPI_BASE_PIECES_H

#include "base/atomic.h"

// How many other workers one that is done takes pieces from.
#define KPI_MOST_HELPED (KPI_HAS_ATOMICS ? 7U : 0U)

struct kpi_pieces {
    long left; // Below 0 once it has been asked for more.
    long back;
    uint32_t front;
};

KPI_INLINE struct kpi_pieces kpi_pieces_of(uint32_t first, uint32_t end)
{
    return (struct kpi_pieces){(long)(end - first), (long)end, first};
}

// Returns KPI_NONE if there is none left.
KPI_INLINE uint32_t kpi_pieces_take(struct kpi_pieces *pieces, bool own)
{
    if (kpi_atomic_add(&pieces->left, -1) < 0) {
        return KPI_NONE;
    }
    return own ? pieces->front++ : (uint32_t)kpi_atomic_add(&pieces->back, -1);
}

#endif
