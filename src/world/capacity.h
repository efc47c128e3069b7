// Room for given numbers of objects, taken all at once.
#ifndef KPI_WORLD_CAPACITY_H
#define KPI_WORLD_CAPACITY_H

#include "kingpin/memory.h"
#include "world/world.h"

// The size of a heap that holds a new world and then that room. `lanes` is not "widest".
uint64_t kpi_capacity_bytes(const kp_capacity *capacity, uint32_t lanes);

// Gives a new world all its arrays and its scratch.
bool kpi_capacity_reserve(kp_world *world, const kp_capacity *capacity);

#endif
