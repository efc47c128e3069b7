// The distance algorithm of Gilbert, Johnson and Keerthi (1988).
#include "geometry/gjk.h"

#include "geometry/support.h"

#define GJK_PRECISION 1e-9 // m: on a curved side, the error of the normal goes with its root.
#define GJK_TOUCHING 1e-7  // m: nearer cores give no reliable normal.

enum {
    GJK_MOST_ITERATIONS = 64
};

// The point nearest the origin of some corners of a simplex.
struct simplex_part {
    kpi_wide nearest;
    double squared;
    double weights[4];
};

// Each of these replaces `best` by a nearer point, if it finds one.
KPI_INLINE void simplex_try_edge(const struct kpi_simplex *simplex, uint32_t i, uint32_t j,
                                 struct simplex_part *best)
{
    const kpi_wide a = simplex->corners[i].point;
    const kpi_wide edge = kpi_wide_sub(simplex->corners[j].point, a);
    const double along = -kpi_wide_dot(a, edge);
    const double length = kpi_wide_dot(edge, edge);
    double share = 0;
    if (along > 0) {
        share = along < length ? along / length : 1;
    }
    const kpi_wide nearest = kpi_wide_add_scaled(a, edge, share);
    const double squared = kpi_wide_dot(nearest, nearest);
    if (squared < best->squared) {
        *best = (struct simplex_part){nearest, squared, {0}};
        best->weights[i] = 1 - share;
        best->weights[j] = share;
    }
}

// Leaves out the edge from corner i to j. `normal` is twice the area of i, j and k.
KPI_INLINE void simplex_try_face(const struct kpi_simplex *simplex, uint32_t i, uint32_t j,
                                 uint32_t k, kpi_wide normal, struct simplex_part *best)
{
    const kpi_wide a = simplex->corners[i].point;
    const kpi_wide b = simplex->corners[j].point;
    const kpi_wide c = simplex->corners[k].point;
    const kpi_wide across = kpi_wide_cross(normal, c);
    const double area_a = kpi_wide_dot(across, kpi_wide_sub(c, b));
    const double area_b = kpi_wide_dot(across, kpi_wide_sub(a, c));
    const double total = kpi_wide_dot(normal, normal);
    const double area_c = total - (area_a + area_b);
    if (!(area_a > 0)) {
        simplex_try_edge(simplex, j, k, best);
    }
    if (!(area_b > 0)) {
        simplex_try_edge(simplex, k, i, best);
    }
    if (!(area_a > 0 && area_b > 0 && area_c > 0)) {
        return;
    }
    const double inverse = 1 / total;
    const kpi_wide nearest = kpi_wide_scale(normal, kpi_wide_dot(normal, c) * inverse);
    const double squared = kpi_wide_dot(nearest, nearest);
    if (squared < best->squared) {
        *best = (struct simplex_part){nearest, squared, {0}};
        best->weights[i] = area_a * inverse;
        best->weights[j] = area_b * inverse;
        best->weights[k] = area_c * inverse;
    }
}

// Leaves out the face of the first three corners.
KPI_INLINE void simplex_try_volume(const struct kpi_simplex *simplex, struct simplex_part *best)
{
    const struct kpi_difference *corners = simplex->corners;
    const kpi_wide tip = corners[3].point;
    const kpi_wide edges[] = {kpi_wide_sub(corners[0].point, tip),
                              kpi_wide_sub(corners[1].point, tip),
                              kpi_wide_sub(corners[2].point, tip)};
    const kpi_wide areas[] = {kpi_wide_cross(edges[1], edges[2]),
                              kpi_wide_cross(edges[2], edges[0]),
                              kpi_wide_cross(edges[0], edges[1])};
    const double total = kpi_wide_dot(edges[0], areas[0]);
    const double scale = kpi_wide_dot(areas[0], areas[0]) * kpi_wide_dot(edges[0], edges[0]) +
                         kpi_wide_dot(areas[1], areas[1]) * kpi_wide_dot(edges[1], edges[1]) +
                         kpi_wide_dot(areas[2], areas[2]) * kpi_wide_dot(edges[2], edges[2]);
    // The signs of a flat tetrahedron's volumes are noise.
    const bool flat = total * total <= 1e-26 * scale;
    double volumes[4] = {0, 0, 0, total};
    bool inside = true;
    KPI_UNROLLED
    for (uint32_t k = 0; k < 3; k++) {
        volumes[k] = -kpi_wide_dot(tip, areas[k]);
        volumes[3] -= volumes[k];
        if (flat || volumes[k] * total <= 0) {
            inside = false;
            simplex_try_face(simplex, (k + 1) % 3, (k + 2) % 3, 3, areas[k], best);
        }
    }
    if (inside && volumes[3] * total > 0) {
        const double inverse = 1 / total;
        *best = (struct simplex_part){{0, 0, 0},
                                      0,
                                      {volumes[0] * inverse, volumes[1] * inverse,
                                       volumes[2] * inverse, volumes[3] * inverse}};
    }
}

// Tries all that has the last of the first `count` corners in it, but for that corner alone.
static void simplex_try_with_last(const struct kpi_simplex *simplex, uint32_t count,
                                  struct simplex_part *best)
{
    const struct kpi_difference *corners = simplex->corners;
    if (count == 2) {
        simplex_try_edge(simplex, 0, 1, best);
    } else if (count == 3) {
        simplex_try_face(simplex, 0, 1, 2,
                         kpi_wide_area(corners[2].point, corners[0].point, corners[1].point), best);
    } else {
        simplex_try_volume(simplex, best);
    }
}

// Drops the corners that the point does not need.
KPI_INLINE void simplex_keep(struct kpi_simplex *simplex, uint32_t count,
                             const struct simplex_part *best)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        simplex->corners[kept] = simplex->corners[i];
        simplex->weights[kept] = best->weights[i];
        kept += best->weights[i] != 0;
    }
    simplex->count = kept;
    simplex->nearest = best->nearest;
}

void kpi_simplex_reduce(struct kpi_simplex *simplex)
{
    const kpi_wide first = simplex->corners[0].point;
    struct simplex_part best = {first, kpi_wide_dot(first, first), {1, 0, 0, 0}};
    for (uint32_t count = 2; count <= simplex->count; count++) {
        simplex_try_with_last(simplex, count, &best);
    }
    simplex_keep(simplex, simplex->count, &best);
}

kpi_wide kpi_simplex_witness(const struct kpi_simplex *simplex)
{
    kpi_wide point = {0, 0, 0};
    for (uint32_t i = 0; i < simplex->count; i++) {
        point = kpi_wide_add_scaled(point, simplex->corners[i].on_a, simplex->weights[i]);
    }
    return point;
}

KPI_INLINE struct kpi_difference couple_support(const struct kpi_couple *couple, kpi_wide direction)
{
    const kpi_wide on_a = kpi_wide_add(kpi_core_support(couple->a, direction), couple->shift);
    const kpi_wide on_b = kpi_core_support(couple->b, kpi_wide_scale(direction, -1));
    return (struct kpi_difference){kpi_wide_sub(on_a, on_b), on_a};
}

struct kpi_difference kpi_couple_support(const struct kpi_couple *couple, kpi_wide direction)
{
    return couple_support(couple, direction);
}

KPI_INLINE double couple_rounding(const struct kpi_couple *couple)
{
    return (double)kpi_form_rounding(&couple->a->form) + kpi_form_rounding(&couple->b->form);
}

// Draws a reduced simplex toward the origin, until it is there or within `enough`, or can get no
// nearer. Returns false if the cores are more than `limit` apart. The loop needs no root.
static bool gjk_descend(const struct kpi_couple *couple, double limit, double enough,
                        struct kpi_simplex *simplex)
{
    struct simplex_part best = {
        simplex->nearest, kpi_wide_dot(simplex->nearest, simplex->nearest), {0}};
    for (uint32_t i = 0; i < GJK_MOST_ITERATIONS && best.squared > enough * enough; i++) {
        const double squared = best.squared;
        const struct kpi_difference next = couple_support(couple, kpi_wide_scale(best.nearest, -1));
        // Both are lengths times the distance so far.
        const double at_least = kpi_wide_dot(next.point, best.nearest);
        const double doubt = squared - at_least;
        if (at_least * fabs(at_least) > limit * fabs(limit) * squared) {
            return false;
        }
        if (doubt * fabs(doubt) <= GJK_PRECISION * GJK_PRECISION * squared) {
            break;
        }
        // The new corner is nearer, so the nearest point now needs it.
        simplex->corners[simplex->count] = next;
        simplex_try_with_last(simplex, simplex->count + 1, &best);
        if (!(best.squared < squared)) {
            break;
        }
        simplex_keep(simplex, simplex->count + 1, &best);
    }
    return true;
}

KPI_INLINE void gjk_start(const struct kpi_couple *couple, kpi_wide guess,
                          struct kpi_simplex *simplex)
{
    simplex->corners[0] = kpi_couple_support(couple, guess);
    simplex->nearest = simplex->corners[0].point;
    simplex->weights[0] = 1;
    simplex->count = 1;
}

static enum kpi_nearness gjk_finish(const struct kpi_couple *couple, double limit,
                                    struct kpi_simplex *simplex, struct kpi_gap *gap)
{
    if (!gjk_descend(couple, limit + couple_rounding(couple), GJK_TOUCHING, simplex)) {
        return KPI_FAR;
    }
    const double distance = sqrt(kpi_wide_dot(simplex->nearest, simplex->nearest));
    gap->point = kpi_simplex_witness(simplex);
    if (distance <= GJK_TOUCHING) {
        return KPI_CORES_MET;
    }
    gap->distance = distance;
    gap->normal = kpi_wide_scale(simplex->nearest, -1 / distance);
    kpi_gap_add_rounding(couple, gap);
    return gap->distance <= limit ? KPI_NEAR : KPI_FAR;
}

enum kpi_nearness kpi_couple_distance(const struct kpi_couple *couple, double limit,
                                      struct kpi_simplex *simplex, struct kpi_gap *gap)
{
    gjk_start(couple, gap->normal, simplex);
    return gjk_finish(couple, limit, simplex, gap);
}

enum kpi_nearness kpi_couple_distance_again(const struct kpi_couple *couple, kpi_wide moved,
                                            struct kpi_simplex *simplex, struct kpi_gap *gap)
{
    for (uint32_t i = 0; i < simplex->count; i++) {
        simplex->corners[i].point = kpi_wide_add(simplex->corners[i].point, moved);
        simplex->corners[i].on_a = kpi_wide_add(simplex->corners[i].on_a, moved);
    }
    kpi_simplex_reduce(simplex);
    return gjk_finish(couple, FLT_MAX, simplex, gap);
}

static kpi_wide gjk_first_guess(const struct kpi_convex *a, const struct kpi_convex *b)
{
    return kpi_widen(kpi_sub(kpi_convex_middle(b), kpi_convex_middle(a)));
}

bool kpi_gap_measure(const struct kpi_convex *a, const struct kpi_convex *b, float limit,
                     struct kpi_gap *gap)
{
    gap->normal = (kpi_wide){0, 0, 0};
    return kpi_gap_measure_from(a, b, limit, gap);
}

bool kpi_gap_measure_from(const struct kpi_convex *a, const struct kpi_convex *b, float limit,
                          struct kpi_gap *gap)
{
    const struct kpi_couple couple = {a, b, {0, 0, 0}};
    if (b->form.kind == KP_SHAPE_PLANE) {
        gap->normal = kpi_widen(kpi_negate(b->axes.y));
        gap->point = kpi_core_support(a, gap->normal);
        gap->distance = kpi_wide_dot(kpi_wide_sub(kpi_widen(b->center), gap->point), gap->normal);
        kpi_gap_add_rounding(&couple, gap);
        return gap->distance <= limit;
    }
    struct kpi_simplex simplex;
    if (kpi_wide_dot(gap->normal, gap->normal) == 0) {
        gap->normal = gjk_first_guess(a, b);
    }
    const enum kpi_nearness nearness = kpi_couple_distance(&couple, limit, &simplex, gap);
    if (nearness == KPI_CORES_MET) {
        kpi_couple_depth(&couple, &simplex, gap);
        return gap->distance <= limit;
    }
    return nearness == KPI_NEAR;
}

// The differences between a point and a triangle are one simplex, so they need no search. Returns
// the square of their distance.
static double point_to_triangle(kp_vec3 point, const struct kpi_convex *triangle)
{
    const kpi_wide offset = kpi_wide_sub(kpi_widen(point), kpi_widen(triangle->center));
    struct kpi_simplex simplex;
    struct simplex_part best = {.squared = DBL_MAX};
    simplex.corners[0].point = kpi_wide_sub(offset, kpi_widen(triangle->axes.x));
    simplex.corners[1].point = kpi_wide_sub(offset, kpi_widen(triangle->axes.y));
    simplex.corners[2].point = kpi_wide_sub(offset, kpi_widen(triangle->axes.z));
    simplex_try_edge(&simplex, 0, 1, &best);
    simplex_try_with_last(&simplex, 3, &best);
    return best.squared;
}

bool kpi_overlap(const struct kpi_convex *a, const struct kpi_convex *b)
{
    const struct kpi_couple couple = {a, b, {0, 0, 0}};
    const double rounding = couple_rounding(&couple);
    const double enough = rounding > GJK_TOUCHING ? rounding : GJK_TOUCHING;
    if (a->form.kind == KP_SHAPE_SPHERE && b->form.kind == KPI_SHAPE_TRIANGLE) {
        return point_to_triangle(a->center, b) <= enough * enough;
    }
    struct kpi_gap gap = {.normal = gjk_first_guess(a, b)};
    if (b->form.kind == KP_SHAPE_PLANE) {
        return kpi_gap_measure(a, b, 0, &gap);
    }
    struct kpi_simplex simplex;
    gjk_start(&couple, gap.normal, &simplex);
    return gjk_descend(&couple, rounding, enough, &simplex) &&
           kpi_wide_dot(simplex.nearest, simplex.nearest) <= enough * enough;
}
