// Quickhull (Barber, Dobkin and Huhdanpaa 1996) on points rounded to a grid. There, the side of a
// plane that a point is on is an exact sum of integers, so no input can tangle the surface.
#include "base/error.h"
#include "geometry/hull.h"
#include "geometry/wide.h"

#define WRAP_GRID 1048576.0 // Steps along the longest side: triple products fit in 63 bits.
#define WRAP_TOLERANCE 10.0 // Steps.
#define WRAP_SMALLEST 1e-6F // m

struct wrap_point {
    int32_t x, y, z;
    uint32_t source; // Index among the caller's points.
    uint32_t facet;  // One that it is beyond.
    float height;    // Steps beyond that facet.
};

struct wrap_facet {
    int64_t x, y, z; // The normal, not a unit vector.
    int64_t offset;
    double inverse_length;
    uint8_t corners[3];
    bool alive;
};

struct wrapper {
    struct wrap_point corners[KPI_HULL_MOST_CORNERS];
    struct wrap_facet facets[2 * KPI_HULL_MOST_TRIANGLES];
    uint32_t fresh[KPI_HULL_MOST_CORNERS]; // The facets that the last corner made.
    bool seen_edges[KPI_HULL_MOST_CORNERS][KPI_HULL_MOST_CORNERS]; // Of facets it looks at.
    uint32_t seen[KPI_HULL_MOST_TRIANGLES];
    struct wrap_point *outside;
    uint32_t outside_count, corner_count, facet_count, fresh_count;
    double tolerance; // Steps.
};

static kpi_wide wrap_place(const struct wrap_point *point)
{
    return (kpi_wide){point->x, point->y, point->z};
}

static int64_t wrap_side(const struct wrap_facet *facet, const struct wrap_point *point)
{
    return facet->x * point->x + facet->y * point->y + facet->z * point->z - facet->offset;
}

static void wrap_add_facet(struct wrapper *w, uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t index = 0;
    while (index < w->facet_count && w->facets[index].alive) {
        index++;
    }
    w->facet_count = kpi_max_u32(w->facet_count, index + 1);
    w->fresh[w->fresh_count++] = index;

    // Products of two coordinates are exact in a double.
    const kpi_wide n = kpi_wide_area(wrap_place(&w->corners[a]), wrap_place(&w->corners[b]),
                                     wrap_place(&w->corners[c]));
    struct wrap_facet *facet = &w->facets[index];
    *facet = (struct wrap_facet){(int64_t)n.x,
                                 (int64_t)n.y,
                                 (int64_t)n.z,
                                 0,
                                 1 / sqrt(kpi_wide_dot(n, n)),
                                 {(uint8_t)a, (uint8_t)b, (uint8_t)c},
                                 true};
    facet->offset = wrap_side(facet, &w->corners[a]);
}

// Gives each point that lost its facet the fresh one that it is farthest beyond, and drops those
// that are now inside. Returns the farthest point.
static uint32_t wrap_sort_points(struct wrapper *w)
{
    uint32_t kept = 0;
    uint32_t farthest = 0;
    for (uint32_t i = 0; i < w->outside_count; i++) {
        struct wrap_point point = w->outside[i];
        if (point.facet == KPI_NONE || !w->facets[point.facet].alive) {
            point.height = 0;
            for (uint32_t k = 0; k < w->fresh_count; k++) {
                const struct wrap_facet *facet = &w->facets[w->fresh[k]];
                const float height =
                    (float)((double)wrap_side(facet, &point) * facet->inverse_length);
                if (height > point.height) {
                    point.height = height;
                    point.facet = w->fresh[k];
                }
            }
        }
        if (point.height > 0) {
            w->outside[kept] = point;
            farthest = point.height > w->outside[farthest].height ? kept : farthest;
            kept++;
        }
    }
    w->outside_count = kept;
    return farthest;
}

static void wrap_mark_edges(struct wrapper *w, const struct wrap_facet *facet, bool seen)
{
    for (uint32_t k = 0; k < 3; k++) {
        w->seen_edges[facet->corners[k]][facet->corners[(k + 1) % 3]] = seen;
    }
}

// Replaces the facets that the point sees by a cone from it to their outline.
static void wrap_add_corner(struct wrapper *w, struct wrap_point point)
{
    const uint32_t tip = w->corner_count++;
    w->corners[tip] = point;
    uint32_t seen_count = 0;
    for (uint32_t i = 0; i < w->facet_count; i++) {
        if (w->facets[i].alive && wrap_side(&w->facets[i], &point) > 0) {
            w->seen[seen_count++] = i;
            wrap_mark_edges(w, &w->facets[i], true);
        }
    }
    w->fresh_count = 0;
    for (uint32_t i = 0; i < seen_count; i++) {
        const uint8_t *corners = w->facets[w->seen[i]].corners;
        for (uint32_t k = 0; k < 3; k++) {
            if (!w->seen_edges[corners[(k + 1) % 3]][corners[k]]) {
                wrap_add_facet(w, corners[k], corners[(k + 1) % 3], tip);
            }
        }
    }
    for (uint32_t i = 0; i < seen_count; i++) {
        wrap_mark_edges(w, &w->facets[w->seen[i]], false);
        w->facets[w->seen[i]].alive = false;
    }
}

// Adds the point that is farthest from the point, line or plane through `origin` that the `axes`
// span. Returns the way from there to it.
static kpi_wide wrap_add_extreme(struct wrapper *w, kpi_wide origin, const kpi_wide *axes,
                                 uint32_t axis_count)
{
    kpi_wide best = {0, 0, 0};
    uint32_t chosen = 0;
    for (uint32_t i = 0; i < w->outside_count; i++) {
        kpi_wide away = kpi_wide_sub(wrap_place(&w->outside[i]), origin);
        for (uint32_t k = 0; k < axis_count; k++) {
            away = kpi_wide_add_scaled(away, axes[k], -kpi_wide_dot(away, axes[k]));
        }
        if (kpi_wide_dot(away, away) > kpi_wide_dot(best, best)) {
            best = away;
            chosen = i;
        }
    }
    w->corners[w->corner_count++] = w->outside[chosen];
    return best;
}

static kp_result wrap_refuse(uint32_t count, uint32_t dimensions, kp_error *error)
{
    static const char *const places[] = {"at one place", "on one line", "in one plane"};
    return KPI_FAIL(error, KP_ERROR_INVALID,
                    "the hull is degenerate: its %u points lie %s; they must span a volume", count,
                    places[dimensions]);
}

static kp_result wrap_start(struct wrapper *w, kp_error *error)
{
    kpi_wide axes[3] = {{0, 0, 0}};
    (void)wrap_add_extreme(w, wrap_place(&w->outside[0]), axes, 0);
    for (uint32_t k = 0; k < 3; k++) {
        const kpi_wide away = wrap_add_extreme(w, wrap_place(&w->corners[0]), axes, k);
        if (sqrt(kpi_wide_dot(away, away)) < 3 * w->tolerance) {
            return wrap_refuse(w->outside_count, k, error);
        }
        axes[k] = kpi_wide_unit(away);
    }
    const uint32_t b = kpi_wide_dot(kpi_wide_cross(axes[0], axes[1]), axes[2]) < 0 ? 1 : 2;
    const uint32_t c = 3 - b;
    wrap_add_facet(w, 0, b, c);
    wrap_add_facet(w, b, 0, 3);
    wrap_add_facet(w, c, b, 3);
    wrap_add_facet(w, 0, c, 3);
    return KP_OK;
}

static void wrap_export(const struct wrapper *w, const kp_vec3 *points, struct kpi_wrap *wrap)
{
    wrap->corner_count = w->corner_count;
    wrap->triangle_count = 0;
    for (uint32_t i = 0; i < w->corner_count; i++) {
        wrap->corners[i] = points[w->corners[i].source];
    }
    for (uint32_t i = 0; i < w->facet_count; i++) {
        const struct wrap_facet *facet = &w->facets[i];
        if (facet->alive) {
            struct kpi_wrap_triangle *triangle = &wrap->triangles[wrap->triangle_count++];
            const kpi_wide normal = {(double)facet->x, (double)facet->y, (double)facet->z};
            triangle->normal = kpi_wide_scale(normal, facet->inverse_length);
            memcpy(triangle->corners, facet->corners, sizeof triangle->corners);
        }
    }
}

kp_result kpi_wrap_points(const kp_vec3 *points, uint32_t count, struct kpi_arena *arena,
                          struct kpi_wrap *wrap, kp_error *error)
{
    struct kpi_box box = KPI_EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        box = kpi_box_include(box, points[i]);
    }
    const float size = kpi_largest(kpi_sub(box.high, box.low));
    if (size < WRAP_SMALLEST) {
        return wrap_refuse(count, 0, error);
    }
    struct wrapper *w = kpi_arena_take(arena, 1, sizeof *w);
    struct wrap_point *outside = kpi_arena_take(arena, count, sizeof *outside);
    if (w == NULL || outside == NULL) {
        return kpi_error_no_memory("building a hull", error);
    }
    const double scale = WRAP_GRID / size;
    for (uint32_t i = 0; i < count; i++) {
        const kpi_wide p =
            kpi_wide_scale(kpi_wide_sub(kpi_widen(points[i]), kpi_widen(box.low)), scale);
        outside[i] = (struct wrap_point){(int32_t)p.x, (int32_t)p.y, (int32_t)p.z, i, KPI_NONE, 0};
    }
    memset(w, 0, sizeof *w);
    w->outside = outside;
    w->outside_count = count;

    // Points far from their origin were rounded more coarsely than the grid.
    const float reach = kpi_largest(kpi_upper(kpi_absolute(box.low), kpi_absolute(box.high)));
    w->tolerance = WRAP_TOLERANCE + reach * FLT_EPSILON * scale;
    KPI_TRY(wrap_start(w, error));
    while (w->corner_count < KPI_HULL_MOST_CORNERS) {
        const uint32_t farthest = wrap_sort_points(w);
        if (w->outside_count == 0 || outside[farthest].height < w->tolerance / 4) {
            break;
        }
        wrap_add_corner(w, outside[farthest]);
    }
    wrap_export(w, points, wrap);
    wrap->tolerance = w->tolerance / scale;
    return KP_OK;
}
