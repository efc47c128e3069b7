// The scenes, in the order in which they run. Each is a `struct bench_scene` named NAME_scene.
#ifndef BENCH_SCENES_H
#define BENCH_SCENES_H

#include "bench/bench.h"

// clang-format off
#define BENCH_SCENES(X) \
    X(town) \
    X(town_rays) \
    X(town_sweeps) \
    X(town_overlaps) \
    X(ground_fine) \
    X(ground_rough) \
    X(ground_slabs) \
    X(fleet) \
    X(fleet_mesh) \
    X(fleet_geared) \
    X(fleet_parts) \
    X(scanned_road) \
    X(pyramid) \
    X(pile) \
    X(convex_pile) \
    X(washer) \
    X(trees) \
    X(ragdolls) \
    X(net) \
    X(rays) \
    X(sleep) \
    X(chain) \
    X(convoy) \
    X(traffic) \
    X(trucks) \
    X(rollback) \
    X(scenery) \
    X(props) \
    X(digging) \
    X(crumple) \
    X(crumple_normals) \
    /* A new scene goes above this line. */
// clang-format on

#define DECLARE_SCENE(name) extern const struct bench_scene name##_scene;
BENCH_SCENES(DECLARE_SCENE)

#endif
