// The one atomic operation that the library needs.
#ifndef KPI_BASE_ATOMIC_H
#define KPI_BASE_ATOMIC_H

#include "base/platform.h"

#if defined(_MSC_VER) || (defined(__GCC_ATOMIC_LONG_LOCK_FREE) && __GCC_ATOMIC_LONG_LOCK_FREE == 2)
#define KPI_HAS_ATOMICS 1
#else
#define KPI_HAS_ATOMICS 0
#endif

// How many other workers one that is done takes work from.
#define KPI_MOST_HELPED (KPI_HAS_ATOMICS ? 7U : 0U)

// Returns the new value.
// NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes to it
KPI_INLINE long kpi_atomic_add(long *value, long change)
{
#if defined(_MSC_VER)
    return _InterlockedExchangeAdd(value, change) + change;
#elif KPI_HAS_ATOMICS
    return __atomic_add_fetch(value, change, __ATOMIC_ACQ_REL);
#else
    // A processor without atomic instructions has one core.
    *value += change;
    return *value;
#endif
}

#endif
