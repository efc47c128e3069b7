#include "collision/query.h"

#include "collision/compound.h"
#include "geometry/wide.h"

enum {
    QUERY_SHAPES_AT_ONCE = 16
};

static const kp_hit NO_HIT = {.size = sizeof(kp_hit), .triangle = -1};

// What a probe has met.
struct target {
    uint32_t shape;
    uint32_t attachment; // 0 for the shape itself; else its index + 1.
};

// One probe on its way through the trees.
struct query {
    struct kpi_search *search;
    const struct kpi_probe *probe;
    struct kpi_box own; // The probe's bounds around its origin, grown by all rounding.
    struct kpi_hit best;
    struct target best_target;
    const struct kpi_hit_list *list; // Null if only the nearest is wanted.
    uint32_t count;
    struct kpi_ray_job *job; // If not null, the first mesh is left here to be walked later.
    uint32_t job_shape;
};

KPI_INLINE void query_describe(const struct query *query, struct target target,
                               const struct kpi_hit *found, kp_hit *hit)
{
    const struct kpi_scene *scene = query->search->scene;
    const struct kpi_probe *probe = query->probe;
    const struct kpi_shape *shape = kpi_shape_at(scene, target.shape);
    *hit = NO_HIT;
    hit->triangle = found->triangle == KPI_NONE ? -1 : (int32_t)found->triangle;
    hit->shape = kpi_pool_handle(&scene->shapes, target.shape);
    hit->body = kpi_pool_handle(&scene->bodies, shape->body);
    hit->material = kpi_material_handle(scene, kpi_shape_material(scene, shape, found->slot));
    hit->tag = shape->tag;
    hit->point = kpi_displace(probe->origin, found->point);
    hit->normal = found->normal;
    hit->distance = found->distance;
    if (target.attachment != 0) {
        hit->material = 0;
        query->search->finder->name(query->search->finder_context, kpi_body_at(scene, shape->body),
                                    target.attachment - 1, hit);
    }
}

KPI_INLINE bool target_precedes(const struct query *query, struct target a, struct target b)
{
    return a.shape != b.shape ? kpi_shape_precedes(query->search->scene, a.shape, b.shape)
                              : a.attachment < b.attachment;
}

static kp_hit query_list_get(const struct kpi_hit_list *list, uint32_t index)
{
    kp_hit hit = {0};
    memcpy(&hit, (const char *)list->items + (size_t)index * list->stride,
           kpi_min_u32(list->stride, sizeof hit));
    return hit;
}

static bool query_comes_before(const struct query *query, kp_hit a, kp_hit b)
{
    if (a.distance != b.distance) {
        return a.distance < b.distance;
    }
    // Attachments follow their shape, and differ only in a small index.
    return a.shape != b.shape ? kpi_shape_precedes(query->search->scene, kpi_handle_index(a.shape),
                                                   kpi_handle_index(b.shape))
                              : memcmp((char *)&a + KPI_SMALLEST_HIT, (char *)&b + KPI_SMALLEST_HIT,
                                       sizeof a - KPI_SMALLEST_HIT) < 0;
}

// The list is a heap, with its last hit on top. Puts `hit` at `place` or below it.
static void query_list_sink(const struct query *query, uint32_t place, uint32_t count, kp_hit hit)
{
    const struct kpi_hit_list *list = query->list;
    while (place < count / 2) {
        uint32_t child = 2 * place + 1;
        child += child + 1 < count && query_comes_before(query, query_list_get(list, child),
                                                         query_list_get(list, child + 1));
        const kp_hit later = query_list_get(list, child);
        if (query_comes_before(query, later, hit)) {
            break;
        }
        kpi_hit_list_set(list, place, &later);
        place = child;
    }
    kpi_hit_list_set(list, place, &hit);
}

// Keeps the hit if it is among the first that fit.
static void query_list_add(const struct query *query, uint32_t count, kp_hit hit)
{
    const struct kpi_hit_list *list = query->list;
    if (count >= list->capacity) {
        if (list->capacity > 0 && query_comes_before(query, hit, query_list_get(list, 0))) {
            query_list_sink(query, 0, list->capacity, hit);
        }
        return;
    }
    uint32_t place = count;
    for (; place > 0 && query_comes_before(query, query_list_get(list, (place - 1) / 2), hit);
         place = (place - 1) / 2) {
        const kp_hit parent = query_list_get(list, (place - 1) / 2);
        kpi_hit_list_set(list, place, &parent);
    }
    kpi_hit_list_set(list, place, &hit);
}

KPI_INLINE uint32_t query_options(const struct kpi_search *search)
{
    return ((search->flags & KP_QUERY_FRONTS_ONLY) != 0 ? KPI_CAST_FRONTS_ONLY : 0U) |
           ((search->flags & KP_QUERY_SKIP_INSIDE) != 0 ? KPI_CAST_SKIP_INSIDE : 0U);
}

KPI_INLINE bool query_meets(const struct query *query, const struct kpi_solid *solid,
                            struct kpi_hit *hit)
{
    const struct kpi_probe *probe = query->probe;
    const uint32_t options = query_options(query->search);
    if (probe->kind == KPI_PROBE_RAY) {
        return kpi_solid_ray(solid, KPI_ZERO, probe->direction, options, hit);
    }
    return probe->kind == KPI_PROBE_SWEEP
               ? kpi_solid_cast(solid, probe->convex, probe->direction, options, hit)
               : kpi_solid_overlaps(solid, probe->convex, hit);
}

// A shape is always tried a little beyond the best so far, so that the order of trying never
// decides between two that are all but equally near.
KPI_INLINE float query_reach(const struct query *query)
{
    return kpi_min(query->probe->distance, query->best.distance * 1.001F + 1e-3F);
}

KPI_INLINE void query_keep(struct query *query, struct target target, const struct kpi_hit *found)
{
    if (query->list != NULL) {
        kp_hit hit;
        query_describe(query, target, found, &hit);
        query_list_add(query, query->count++, hit);
    } else if (found->distance < query->best.distance ||
               (found->distance == query->best.distance &&
                target_precedes(query, target, query->best_target))) {
        query->best = *found;
        query->best_target = target;
    }
}

KPI_INLINE bool query_is_answered(const struct kpi_search *search, const struct kpi_shape *shape)
{
    return (shape->flags & KP_SHAPE_SENSOR) != 0
               ? (search->flags & KP_QUERY_SENSORS) != 0 && shape->query_mask != 0
               : (shape->query_mask & search->query_mask) != 0;
}

KPI_INLINE bool query_wants(const struct kpi_search *search, const struct kpi_shape *shape)
{
    return query_is_answered(search, shape) && shape->body != search->ignored &&
           kpi_filters_meet(shape->filter, search->filter);
}

KPI_INLINE void query_try_solid(struct query *query, const struct kpi_solid *solid,
                                struct target target)
{
    // A sweep's last bits depend on how far it may go, so it always gets the whole way.
    struct kpi_hit found = {.distance = query->probe->kind == KPI_PROBE_RAY
                                            ? query_reach(query)
                                            : query->probe->distance};
    if (query_meets(query, solid, &found)) {
        query_keep(query, target, &found);
    }
}

// As much of it as places the shape.
KPI_INLINE void query_prefetch_body(const struct kpi_scene *scene, const struct kpi_shape *shape)
{
    kpi_prefetch_all(kpi_body_at(scene, shape->body), offsetof(struct kpi_body, inertia));
}

static void query_try_shape(struct query *query, uint32_t index)
{
    struct kpi_search *search = query->search;
    const struct kpi_shape *shape = kpi_shape_at(search->scene, index);
    if (search->known_shape != index) {
        kpi_prefetch_all(shape, sizeof *shape);
        query_prefetch_body(search->scene, shape);
    }
    if (!query_wants(search, shape)) {
        return;
    }
    const kp_position position = kpi_body_at(search->scene, shape->body)->position;
    if (search->known_shape != index) {
        search->known_shape = index;
        search->known_solid = kpi_shape_solid(search->scene, shape, position);
    }
    const bool later =
        query->job != NULL && query->job_shape == KPI_NONE && shape->kind == KP_SHAPE_MESH;
    struct kpi_solid own;
    struct kpi_solid *solid = later ? &query->job->solid : &own;
    *solid = search->known_solid;
    solid->center =
        kpi_wide_add(kpi_wide_sub(position, query->probe->origin), search->known_solid.center);
    if (later) {
        query->job_shape = index;
    } else {
        query_try_solid(query, solid, (struct target){.shape = index});
    }
}

static void query_try_attachments(struct query *query, const struct kpi_body *body)
{
    const struct kpi_search *search = query->search;
    struct kpi_attachment one;
    for (uint32_t i = 0; search->finder->at(search->finder_context, body, i, &one); i++) {
        if (one.shape != KPI_NONE && query_wants(search, kpi_shape_at(search->scene, one.shape))) {
            const struct kpi_solid solid = {
                .form = one.convex.form,
                .center = kpi_displace(kpi_wide_sub(body->position, query->probe->origin),
                                       one.convex.center),
                .axes = one.convex.axes,
                .slots = UINT32_MAX};
            query_try_solid(query, &solid, (struct target){one.shape, i + 1});
        }
    }
}

// The probe is taken to the body's frame, where its shapes have their bounds.
static void query_try_shapes(struct query *query, const struct kpi_body *body)
{
    const struct kpi_scene *scene = query->search->scene;
    const struct kpi_broad_phase *broad = query->search->broad;
    const struct kpi_matrix axes = kpi_matrix_of(body->rotation);
    const kp_vec3 origin = kpi_offset(query->probe->origin, body->position);
    const kp_vec3 direction = kpi_unapply(&axes, query->probe->direction);
    const struct kpi_box start = kpi_box_in_body(
        body, &axes,
        (struct kpi_box){kpi_add(query->own.low, origin), kpi_add(query->own.high, origin)});
    const uint32_t root = kpi_compound_root(broad, scene, body);
    if (root != KPI_NONE) {
        struct kpi_tree_cast cast;
        kpi_tree_cast_aim(&cast, start, direction);
        kpi_tree_cast_below(&cast, root);
        for (uint32_t i = kpi_tree_cast_next(&cast, &broad->compounds, query_reach(query));
             i != KPI_NONE; i = kpi_tree_cast_next(&cast, &broad->compounds, query_reach(query))) {
            query_try_shape(query, i);
        }
        return;
    }
    const kp_vec3 reciprocal = kpi_reciprocal(direction);
    for (uint32_t i = body->first_shape; i != KPI_NONE; i = kpi_shape_at(scene, i)->next) {
        const struct kpi_box box = kpi_shape_search_box(kpi_shape_at(scene, i));
        float enter = 0;
        float leave = query_reach(query);
        if (kpi_box_clip(
                (struct kpi_box){kpi_sub(box.low, start.high), kpi_sub(box.high, start.low)},
                KPI_ZERO, reciprocal, &enter, &leave)) {
            query_try_shape(query, i);
        }
    }
}

static void query_try_body(struct query *query, uint32_t index)
{
    const struct kpi_body *body = kpi_body_at(query->search->scene, index);
    query_try_shapes(query, body);
    if (query->search->finder != NULL) {
        query_try_attachments(query, body);
    }
}

KPI_INLINE void query_walk(struct query *query, const struct kpi_box *start,
                           const struct kpi_tree *tree, bool of_bodies)
{
    struct kpi_tree_cast cast;
    if (tree->root != KPI_NONE && kpi_tree_at(tree, tree->root)->split != 0) {
        kpi_tree_cast_aim(&cast, *start, query->probe->direction);
    }
    kpi_tree_cast_below(&cast, tree->root);
    while (cast.count > 0) {
        const uint32_t item = kpi_tree_cast_next(&cast, tree, query_reach(query));
        if (item != KPI_NONE && of_bodies) {
            query_try_body(query, item);
        } else if (item != KPI_NONE) {
            query_try_shape(query, item);
        }
    }
}

// An overlap needs all that it meets, so it can ask for their records before it reads any.
static void query_overlap_shapes(struct query *query, struct kpi_box box)
{
    const struct kpi_scene *scene = query->search->scene;
    const struct kpi_tree *tree = &query->search->broad->fixed;
    struct kpi_tree_search walk;
    kpi_tree_search_below(&walk, box, tree->root);
    for (uint32_t count = QUERY_SHAPES_AT_ONCE; count == QUERY_SHAPES_AT_ONCE;) {
        uint32_t found[QUERY_SHAPES_AT_ONCE];
        count = kpi_tree_search_more(&walk, tree, found, QUERY_SHAPES_AT_ONCE);
        for (uint32_t i = 0; i < count; i++) {
            found[i] = kpi_tree_at(tree, found[i])->child[0];
            kpi_prefetch_all(kpi_shape_at(scene, found[i]), sizeof(struct kpi_shape));
        }
        for (uint32_t i = 0; i < count; i++) {
            if (i + 1 < count) {
                query_prefetch_body(scene, kpi_shape_at(scene, found[i + 1]));
            }
            query_try_shape(query, found[i]);
        }
    }
}

static void query_run(struct query *query, struct kpi_search *search, const struct kpi_probe *probe,
                      const struct kpi_hit_list *list, struct kpi_ray_job *job)
{
    const kp_vec3 origin = kpi_narrow(probe->origin);
    const float slack =
        1e-3F + 8 * FLT_EPSILON * (kpi_largest(kpi_absolute(origin)) + probe->distance);
    const struct kpi_box own = probe->convex != NULL ? kpi_convex_bounds(probe->convex)
                                                     : (struct kpi_box){KPI_ZERO, KPI_ZERO};
    query->search = search;
    query->probe = probe;
    query->own = kpi_box_grow(own, slack);
    query->best.distance = probe->distance;
    query->best_target = (struct target){.shape = KPI_NONE};
    query->list = list;
    query->count = 0;
    query->job = job;
    query->job_shape = KPI_NONE;
    const struct kpi_box start = {kpi_add(query->own.low, origin),
                                  kpi_add(query->own.high, origin)};
    const bool wants_static = (search->flags & KP_QUERY_NO_STATIC) == 0;
    if (wants_static && probe->kind == KPI_PROBE_OVERLAP) {
        query_overlap_shapes(query, start);
    } else if (wants_static) {
        query_walk(query, &start, &search->broad->fixed, false);
    }
    if ((search->flags & KP_QUERY_NO_MOVING) == 0) {
        query_walk(query, &start, &search->broad->moving, true);
    }
}

KPI_INLINE void query_finish(const struct query *query, kp_hit *hit)
{
    if (query->best_target.shape == KPI_NONE) {
        *hit = NO_HIT;
    } else {
        query_describe(query, query->best_target, &query->best, hit);
    }
}

void kpi_search_nearest(struct kpi_search *search, const struct kpi_probe *probe, kp_hit *hit)
{
    struct query query;
    query_run(&query, search, probe, NULL, NULL);
    query_finish(&query, hit);
}

void kpi_search_rays(struct kpi_search *search, const struct kpi_probe *probes, uint32_t count,
                     kp_hit *hits)
{
    struct query queries[KPI_RAYS_AT_ONCE];
    struct kpi_ray_job jobs[KPI_RAYS_AT_ONCE];
    struct kpi_ray_job *job = jobs;
    for (uint32_t i = 0; i < count; i++) {
        query_run(&queries[i], search, &probes[i], NULL, job);
        if (queries[i].job_shape != KPI_NONE) {
            job->origin = KPI_ZERO;
            job->direction = probes[i].direction;
            job->options = query_options(search);
            job->hit.distance = query_reach(&queries[i]);
            job++;
        }
    }
    kpi_solid_rays(jobs, (uint32_t)(job - jobs));
    for (uint32_t i = 0; i < count; i++) {
        struct query *query = &queries[i];
        if (query->job_shape != KPI_NONE && query->job->met) {
            query_keep(query, (struct target){.shape = query->job_shape}, &query->job->hit);
        }
        query_finish(query, &hits[i]);
    }
}

uint32_t kpi_search_all(struct kpi_search *search, const struct kpi_probe *probe,
                        const struct kpi_hit_list *list)
{
    struct query query;
    query_run(&query, search, probe, list, NULL);
    for (uint32_t count = kpi_min_u32(query.count, list->capacity); count-- > 1;) {
        const kp_hit last = query_list_get(list, 0);
        query_list_sink(&query, 0, count, query_list_get(list, count));
        kpi_hit_list_set(list, count, &last);
    }
    return query.count;
}
