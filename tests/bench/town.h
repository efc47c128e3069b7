// The scenery of the town: a rolling mesh, and 20,000 props that keep clear of its roads.
#ifndef BENCH_TOWN_H
#define BENCH_TOWN_H

#include "bench/bench.h"

#define TOWN_ROAD_SPACING 40.0 // m

// The roads run along z, evenly to either side of the origin.
uint32_t town_road_count(const struct trial *trial);

// Adds the mesh first and then the props, and returns the ground.
struct terrain town_build(struct trial *trial);

#endif
