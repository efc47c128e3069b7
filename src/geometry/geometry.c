#include "geometry/shared.h"

// Returns the new count.
static long references_add(const kp_geometry *geometry, long change)
{
#if defined(_MSC_VER)
    return _InterlockedExchangeAdd(geometry->references, change) + change;
#elif defined(__GCC_ATOMIC_LONG_LOCK_FREE) && __GCC_ATOMIC_LONG_LOCK_FREE == 2
    return __atomic_add_fetch(geometry->references, change, __ATOMIC_ACQ_REL);
#else
    // A processor without atomic instructions has one core.
    *geometry->references += change;
    return *geometry->references;
#endif
}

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
        (void)references_add(geometry, 1);
    }
}

void kpi_geometry_release(const kp_geometry *geometry)
{
    if (geometry != NULL && references_add(geometry, -1) == 0) {
        struct kpi_memory memory = geometry->memory;
        kpi_free(&memory, (char *)geometry->references - offsetof(kp_geometry, count),
                 memory.bytes);
    }
}
