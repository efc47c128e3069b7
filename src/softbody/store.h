// All the state of a world's soft bodies.
#ifndef KPI_SOFTBODY_STORE_H
#define KPI_SOFTBODY_STORE_H

#include "base/pool.h"

struct kpi_soft_store {
    struct kpi_pool bodies; // Of kpi_soft_body.
    struct kpi_array words; // Of uint32_t.
};

#endif
