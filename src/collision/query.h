// Rays, sweeps and overlaps against all the shapes of a scene.
#ifndef KPI_COLLISION_QUERY_H
#define KPI_COLLISION_QUERY_H

#include "base/fields.h"
#include "collision/broad_phase.h"
#include "kingpin/query.h"

// A convex solid that a body carries beside its shapes.
struct kpi_attachment {
    struct kpi_convex convex; // From the body's centre of mass.
    uint32_t shape;           // Whose filter it has; KPI_NONE if it cannot be hit.
};

struct kpi_attachment_finder {
    // Returns false if the body has no more than `index` of them.
    bool (*at)(const void *context, const struct kpi_body *body, uint32_t index,
               struct kpi_attachment *out);
    // Names one in the fields of a hit that lie past KPI_SMALLEST_HIT.
    void (*name)(const void *context, const struct kpi_body *body, uint32_t index, kp_hit *hit);
};

// What can be found. One of these serves a whole batch.
struct kpi_search {
    const struct kpi_scene *scene;
    const struct kpi_broad_phase *broad;
    struct kpi_filter filter;
    uint32_t query_mask;                        // The KPI_MASK_ bit of its question.
    uint32_t flags;                             // KP_QUERY_ flags.
    uint32_t ignored;                           // A body, or KPI_NONE.
    const struct kpi_attachment_finder *finder; // Null if only shapes are wanted.
    const void *finder_context;

    // The last shape tried, seen from its body. Start with KPI_NONE.
    uint32_t known_shape;
    struct kpi_solid known_solid;
};

enum kpi_probe_kind {
    KPI_PROBE_RAY,
    KPI_PROBE_SWEEP,
    KPI_PROBE_OVERLAP
};

struct kpi_probe {
    enum kpi_probe_kind kind;
    kp_position origin;
    kp_vec3 direction;               // Unit; zero for an overlap.
    float distance;                  // m; zero for an overlap.
    const struct kpi_convex *convex; // Around the origin; null for a ray.
};

// The caller's array. Its stride is at least KPI_SMALLEST_HIT.
struct kpi_hit_list {
    void *items;
    uint32_t capacity;
    uint32_t stride;
};

// The size of a kp_hit in the first release, and so the shortest stride. Later fields may not fit.
enum {
    KPI_SMALLEST_HIT = offsetof(kp_hit, distance) + sizeof(float)
};

KPI_INLINE void kpi_hit_list_set(const struct kpi_hit_list *list, uint32_t index, const kp_hit *hit)
{
    if (list->stride >= sizeof *hit) {
        memcpy((char *)list->items + (size_t)index * list->stride, hit, sizeof *hit);
    } else {
        kpi_struct_write_item(list->items, index, list->stride, hit);
    }
}

void kpi_search_nearest(struct kpi_search *search, const struct kpi_probe *probe, kp_hit *hit);

// The same for up to KPI_RAYS_AT_ONCE rays, with the same results but faster.
void kpi_search_rays(struct kpi_search *search, const struct kpi_probe *probes, uint32_t count,
                     kp_hit *hits);

// Lists the first hits in order, one for each shape, and returns how many there are in all.
uint32_t kpi_search_all(struct kpi_search *search, const struct kpi_probe *probe,
                        const struct kpi_hit_list *list);

#endif
