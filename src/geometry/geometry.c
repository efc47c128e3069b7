#include "geometry/shared.h"

#include "base/atomic.h"

void *kpi_geometry_allocate(const struct kpi_memory *memory, uint32_t kind, size_t head_size,
                            uint64_t size)
{
    struct kpi_memory own = {memory->allocator, memory->context, 0};
    kp_geometry *geometry = kpi_allocate(&own, size);
    if (geometry != NULL) {
        memset(geometry, 0, head_size);
        geometry->kind = kind;
        geometry->memory = own;
        geometry->references = &geometry->count;
        geometry->count = 1;
    }
    return geometry;
}

void kpi_geometry_set_bounds(kp_geometry *geometry, struct kpi_box bounds)
{
    geometry->bounds = bounds;
    geometry->reach = kpi_largest(kpi_upper(kpi_absolute(bounds.low), kpi_absolute(bounds.high)));
}

uint32_t kpi_geometry_kind(const kp_geometry *geometry)
{
    return geometry->kind;
}

struct kpi_box kpi_geometry_bounds(const kp_geometry *geometry)
{
    return geometry->bounds;
}

uint64_t kpi_geometry_hash(const kp_geometry *geometry)
{
    return geometry->hash;
}

void kpi_geometry_retain(const kp_geometry *geometry)
{
    if (geometry != NULL) {
        (void)kpi_atomic_add(geometry->references, 1);
    }
}

void kpi_geometry_release(const kp_geometry *geometry)
{
    if (geometry != NULL && kpi_atomic_add(geometry->references, -1) == 0) {
        struct kpi_memory memory = geometry->memory;
        kpi_free(&memory, (char *)geometry->references - offsetof(kp_geometry, count),
                 memory.bytes);
    }
}
