// Sorting without recursion or scratch. Keys carry their payload in their low bits, so there are
// no ties and every sort gives the same order.
#ifndef KPI_BASE_SORT_H
#define KPI_BASE_SORT_H

#include "base/platform.h"

void kpi_sort(uint64_t *keys, uint32_t count);

#endif
