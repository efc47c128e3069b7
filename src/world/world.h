// The world: the owner of all state.
#ifndef KPI_WORLD_WORLD_H
#define KPI_WORLD_WORLD_H

#include "collision/manifold.h"
#include "joint/joint.h"
#include "kingpin/world.h"
#include "vehicle/vehicle.h"
#include "world/kernels.h"

struct kp_world {
    struct kpi_memory memory;
    kp_world_def def;
    struct kpi_kernels kernels;
    double time; // s

    struct kpi_scene scene;
    struct kpi_broad_phase broad;
    struct kpi_contacts contacts;
    struct kpi_vehicles vehicles;
    struct kpi_joints joints;
    struct kpi_pool towings; // Of kpi_towing.
    struct kpi_events events;

    struct kpi_arena step_arena;  // Lasts for one step.
    struct kpi_arena group_arena; // Lasts for one group of islands.
};

// `def` has been checked.
kp_result kpi_world_create(const kp_world_def *def, struct kpi_memory memory, kp_world **out,
                           kp_error *error);
void kpi_world_destroy(kp_world *world);
kp_result kpi_world_set_def(kp_world *world, const kp_world_def *def, kp_error *error);

// `dt` is above 0 and at most 1. Returns false if work was dropped for lack of memory.
bool kpi_world_step(kp_world *world, double dt);

uint64_t kpi_world_hash(const kp_world *world);

// The pool of the objects of a handle's kind, or null. Their user tags are `tag_offset` bytes into
// their records.
const struct kpi_pool *kpi_world_pool(const kp_world *world, uint64_t handle, size_t *tag_offset);

#endif
