// Two boxes, by their fifteen separating axes.
#include "geometry/collide_kinds.h"

// m. The second box's face, and then a pair of edges, must do this much better to be chosen, so
// that a resting box keeps its normal from step to step.
#define BOXES_FACE_BIAS 2e-4F
#define BOXES_EDGE_BIAS 1e-3F

// Edges nearer to parallel than this squared sine give no axis that a face does not.
#define BOXES_PARALLEL 1e-4F

// A box as the other sees it.
struct boxes_view {
    float axes[3][3]; // [i][j]: the viewer's axis i times the other's axis j.
    float center[3];
    float half[3];
    float other_half[3];
};

struct boxes_axis {
    float separation;
    uint32_t own;
    uint32_t other;
};

// A convex polygon in the frame of a face: two coordinates along it, and the height above it.
struct boxes_polygon {
    float points[16][3];
    uint32_t count;
};

static const uint8_t boxes_next[] = {1, 2, 0, 1};

KPI_INLINE void boxes_store(float *parts, kp_vec3 vector)
{
    parts[0] = vector.x;
    parts[1] = vector.y;
    parts[2] = vector.z;
}

KPI_INLINE void boxes_look(const struct kpi_convex *viewer, const struct kpi_convex *other,
                           struct boxes_view *view)
{
    boxes_store(view->axes[0], kpi_unapply(&other->axes, viewer->axes.x));
    boxes_store(view->axes[1], kpi_unapply(&other->axes, viewer->axes.y));
    boxes_store(view->axes[2], kpi_unapply(&other->axes, viewer->axes.z));
    boxes_store(view->center, kpi_unapply(&viewer->axes, kpi_sub(other->center, viewer->center)));
    boxes_store(view->half, viewer->form.half);
    boxes_store(view->other_half, other->form.half);
}

KPI_INLINE float boxes_face_separation(const struct boxes_view *view, uint32_t i)
{
    const float *row = view->axes[i];
    return fabsf(view->center[i]) - view->half[i] -
           (fabsf(row[0]) * view->other_half[0] + fabsf(row[1]) * view->other_half[1] +
            fabsf(row[2]) * view->other_half[2]);
}

KPI_INLINE struct boxes_axis boxes_best_face(const struct boxes_view *view)
{
    const kp_vec3 separations = {boxes_face_separation(view, 0), boxes_face_separation(view, 1),
                                 boxes_face_separation(view, 2)};
    return (struct boxes_axis){kpi_largest(separations), kpi_largest_axis(separations), KPI_NONE};
}

KPI_INLINE void boxes_try_edges(const struct boxes_view *view, uint32_t i, uint32_t j,
                                struct boxes_axis *best)
{
    const uint32_t i1 = (i + 1) % 3;
    const uint32_t i2 = (i + 2) % 3;
    const uint32_t j1 = (j + 1) % 3;
    const uint32_t j2 = (j + 2) % 3;
    const float u = view->axes[i1][j];
    const float v = view->axes[i2][j];
    const float squared = u * u + v * v;
    const float apart = fabsf(view->center[i2] * u - view->center[i1] * v) -
                        (view->half[i1] * fabsf(v) + view->half[i2] * fabsf(u)) -
                        (view->other_half[j1] * fabsf(view->axes[i][j2]) +
                         view->other_half[j2] * fabsf(view->axes[i][j1]));

    // Signed squares compare as the values do, without a root.
    if (squared > BOXES_PARALLEL &&
        apart * fabsf(apart) > best->separation * fabsf(best->separation) * squared) {
        *best = (struct boxes_axis){apart / sqrtf(squared), i, j};
    }
}

KPI_INLINE void boxes_try_edge_row(const struct boxes_view *view, uint32_t i,
                                   struct boxes_axis *best)
{
    boxes_try_edges(view, i, 0, best);
    boxes_try_edges(view, i, 1, best);
    boxes_try_edges(view, i, 2, best);
}

// Keeps the part where `sign` times the coordinate is at most `limit`. Returns whichever of the two
// polygons then holds it.
KPI_INLINE struct boxes_polygon *boxes_cut(struct boxes_polygon *polygons, struct boxes_polygon *in,
                                           uint32_t axis, float sign, float limit)
{
    struct boxes_polygon *out = in == polygons ? polygons + 1 : polygons;
    uint32_t count = 0;
    const float *from = in->points[in->count > 0 ? in->count - 1 : 0];
    float before = sign * from[axis] - limit;
    for (uint32_t i = 0; i < in->count && count + 2 <= KPI_COUNT(out->points); i++) {
        const float *to = in->points[i];
        const float beyond = sign * to[axis] - limit;
        if ((before > 0) != (beyond > 0)) {
            const float share = before / (before - beyond);
            out->points[count][axis] = sign * limit;
            out->points[count][1 - axis] = from[1 - axis] + (to[1 - axis] - from[1 - axis]) * share;
            out->points[count++][2] = from[2] + (to[2] - from[2]) * share;
        }
        if (beyond <= 0) {
            memcpy(out->points[count++], to, sizeof out->points[0]);
        }
        from = to;
        before = beyond;
    }
    out->count = count;
    return out;
}

// The other box's face that looks at the viewer's face `k`, cut to what lies over that.
static struct boxes_polygon *boxes_clip(const struct boxes_view *view, uint32_t k,
                                        struct boxes_polygon *polygons)
{
    const float side = kpi_sign(view->center[k]);
    const float *row = view->axes[k];
    const uint32_t j = kpi_largest_axis((kp_vec3){fabsf(row[0]), fabsf(row[1]), fabsf(row[2])});
    const float depth = -side * kpi_sign(row[j]) * view->other_half[j];
    float middle[3];
    float spread[3];
    for (uint32_t c = 0; c < 3; c++) {
        const uint32_t i = c < 2 ? boxes_next[k + c] : k;
        const float scale = c < 2 ? 1 : side;
        const float u = view->axes[i][boxes_next[j]] * view->other_half[boxes_next[j]];
        const float v = view->axes[i][boxes_next[j + 1]] * view->other_half[boxes_next[j + 1]];
        middle[c] =
            scale * (view->center[i] + view->axes[i][j] * depth) - (c < 2 ? 0 : view->half[k]);
        spread[c] = fabsf(u) + fabsf(v);
        polygons->points[0][c] = middle[c] + scale * (u + v);
        polygons->points[1][c] = middle[c] - scale * (u - v);
        polygons->points[2][c] = middle[c] - scale * (u + v);
        polygons->points[3][c] = middle[c] + scale * (u - v);
    }
    polygons->count = 4;

    // Sides that are flush to within a hair are left uncut: that would only add points.
    struct boxes_polygon *polygon = polygons;
    for (uint32_t c = 0; c < 2; c++) {
        const float limit = view->half[boxes_next[k + c]];
        const float hair = kpi_min(BOXES_EDGE_BIAS, 0.01F * limit);
        if (middle[c] + spread[c] > limit + hair) {
            polygon = boxes_cut(polygons, polygon, c, 1, limit);
        }
        if (spread[c] - middle[c] > limit + hair) {
            polygon = boxes_cut(polygons, polygon, c, -1, limit);
        }
    }
    return polygon;
}

// Contact on the viewer's face `k`. The viewer is the first shape unless `swapped`.
static bool boxes_on_face(const struct kpi_convex *viewer, const struct boxes_view *view,
                          uint32_t k, bool swapped, float margin, struct kpi_patch *patch)
{
    struct boxes_polygon polygons[2];
    const struct boxes_polygon *polygon = boxes_clip(view, k, polygons);
    const kp_vec3 axes[] = {viewer->axes.x, viewer->axes.y, viewer->axes.z};
    const kp_vec3 normal = kpi_scale(axes[k], kpi_sign(view->center[k]));
    const struct kpi_matrix frame = {axes[boxes_next[k]], axes[boxes_next[k + 1]],
                                     swapped ? normal : KPI_ZERO};
    const kp_vec3 origin = kpi_add_scaled(viewer->center, normal, view->half[k]);
    kp_vec3 points[KPI_COUNT(polygon->points)];
    float separations[KPI_COUNT(polygon->points)];
    for (uint32_t i = 0; i < polygon->count; i++) {
        const float *p = polygon->points[i];
        points[i] = kpi_add(origin, kpi_apply(&frame, (kp_vec3){p[0], p[1], p[2]}));
        separations[i] = p[2];
    }
    patch->normal = swapped ? kpi_negate(normal) : normal;
    return kpi_patch_choose(patch, points, separations, polygon->count, margin);
}

// The middle of the edge along `axis` that is farthest in `direction`.
static kp_vec3 boxes_edge_middle(const struct kpi_convex *box, uint32_t axis, kp_vec3 direction)
{
    const kp_vec3 local = kpi_unapply(&box->axes, direction);
    const kp_vec3 signs = {axis == 0 ? 0 : kpi_sign(local.x), axis == 1 ? 0 : kpi_sign(local.y),
                           axis == 2 ? 0 : kpi_sign(local.z)};
    return kpi_add(box->center, kpi_apply(&box->axes, kpi_times(signs, box->form.half)));
}

static bool boxes_on_edges(const struct kpi_convex *a, const struct kpi_convex *b,
                           struct boxes_axis axis, float margin, struct kpi_patch *patch)
{
    const kp_vec3 axes_a[] = {a->axes.x, a->axes.y, a->axes.z};
    const kp_vec3 axes_b[] = {b->axes.x, b->axes.y, b->axes.z};
    const kp_vec3 edge_a = axes_a[axis.own];
    const kp_vec3 edge_b = axes_b[axis.other];
    kp_vec3 normal = kpi_unit(kpi_cross(edge_a, edge_b));
    normal = kpi_scale(normal, kpi_sign(kpi_dot(normal, kpi_sub(b->center, a->center))));
    const kp_vec3 middle_a = boxes_edge_middle(a, axis.own, normal);
    const kp_vec3 middle_b = boxes_edge_middle(b, axis.other, kpi_negate(normal));
    const float half_a = kpi_part(a->form.half, axis.own);
    const float half_b = kpi_part(b->form.half, axis.other);
    float along_a;
    float along_b;
    kpi_lines_nearest(kpi_sub(middle_b, middle_a), edge_a, half_a, edge_b, half_b, &along_a,
                      &along_b);
    if (fabsf(along_a) >= half_a || fabsf(along_b) >= half_b) {
        return kpi_collide_convexes(a, b, margin, patch);
    }
    const struct kpi_gap gap = {axis.separation, kpi_widen(normal),
                                kpi_widen(kpi_add_scaled(middle_a, edge_a, along_a))};
    return kpi_patch_from_gap(a, b, &gap, margin, patch);
}

bool kpi_collide_boxes(const struct kpi_convex *a, const struct kpi_convex *b, float margin,
                       struct kpi_patch *patch)
{
    struct boxes_view from_a;
    boxes_look(a, b, &from_a);
    const struct boxes_axis face_a = boxes_best_face(&from_a);
    if (face_a.separation > margin) {
        return false;
    }
    struct boxes_view from_b;
    boxes_look(b, a, &from_b);
    const struct boxes_axis face_b = boxes_best_face(&from_b);
    if (face_b.separation > margin) {
        return false;
    }
    const bool swapped = face_b.separation > face_a.separation + BOXES_FACE_BIAS;
    const struct boxes_axis face = swapped ? face_b : face_a;
    struct boxes_axis edges = {face.separation + BOXES_EDGE_BIAS, KPI_NONE, KPI_NONE};
    boxes_try_edge_row(&from_a, 0, &edges);
    boxes_try_edge_row(&from_a, 1, &edges);
    boxes_try_edge_row(&from_a, 2, &edges);
    if (edges.own != KPI_NONE) {
        return edges.separation <= margin && boxes_on_edges(a, b, edges, margin, patch);
    }
    if (boxes_on_face(swapped ? b : a, swapped ? &from_b : &from_a, face.own, swapped, margin,
                      patch) &&
        kpi_patch_separation(patch) <=
            face.separation + 0.1F * fabsf(face.separation) + 2 * BOXES_EDGE_BIAS) {
        return true;
    }
    // The nearest corner is not over the face: the boxes pass corner to corner, or corner to edge.
    return kpi_collide_convexes(a, b, margin, patch);
}
