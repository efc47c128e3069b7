// A convex shape against one triangle of a surface. The triangle's own edges are mostly not edges
// of that surface, so it pushes along its normal unless a sharp edge could truly give another.
#include "geometry/collide_kinds.h"
#include "geometry/triangle.h"

// m. A shape no deeper than this below the plane is resting on the surface, not running into it.
#define TRIANGLE_SKIM 0.01F

// A normal may lean this far, as a difference of cosines, beyond those that an edge can give.
#define TRIANGLE_LEAN 0.02F

// m that a shape may reach through a surface with two sides, and still be wholly on one.
#define TRIANGLE_SCREEN 0.05F

// A little, so that rounding opens no crack between neighbours.
#define TRIANGLE_SEAM 1e-5F // m

#define TRIANGLE_ROUNDING 0.001F // m, at most, of a depth on a very large triangle.

struct triangle_contact {
    const struct kpi_convex *convex;
    const struct kpi_convex *triangle;
    struct kpi_feature face;
    float margin;
    float height; // m of the shape's lowest point above the plane.
};

static kp_vec3 triangle_outward(const struct kpi_feature *face, uint32_t edge)
{
    return kpi_unit(
        kpi_cross(kpi_sub(face->points[(edge + 1) % 3], face->points[edge]), face->normal));
}

// How far beside the triangle a point is, squared.
static float triangle_aside_squared(const struct kpi_feature *face, kp_vec3 point)
{
    float least = FLT_MAX;
    bool over = true;
    for (uint32_t k = 0; k < 3; k++) {
        const kp_vec3 edge = kpi_sub(face->points[(k + 1) % 3], face->points[k]);
        const kp_vec3 offset = kpi_flatten(kpi_sub(point, face->points[k]), face->normal);
        const float share = kpi_clamp(kpi_dot(offset, edge) / kpi_dot(edge, edge), 0, 1);
        over = over && kpi_dot(kpi_cross(edge, offset), face->normal) >= 0;
        least = kpi_min(least, kpi_length_squared(kpi_add_scaled(offset, edge, -share)));
    }
    return over ? 0 : least;
}

// Over a smooth ridge, a round shape's lowest point is over neither triangle. It rests on the edge:
// the separation is the true one, while the normal stays the face's.
static bool triangle_on_ridge(const struct triangle_contact *contact, struct kpi_patch *patch)
{
    const struct kpi_feature *face = &contact->face;
    const float radius = contact->convex->form.radius;
    struct kpi_feature feature;
    kpi_feature_find(contact->convex, kpi_negate(face->normal), &feature);
    kpi_feature_clip(&feature, face, (radius + kpi_max(contact->height, 0)) * KPI_SMOOTH_TANGENT);

    // A cylinder is not round at its ends.
    struct kpi_gap gap = {.distance = -FLT_MAX};
    if (feature.count > 0 && contact->convex->form.kind == KP_SHAPE_CYLINDER &&
        !kpi_gap_measure(contact->convex, contact->triangle, contact->margin, &gap)) {
        return false;
    }
    float separations[KPI_FEATURE_POINTS];
    for (uint32_t i = 0; i < feature.count; i++) {
        const float above =
            kpi_dot(kpi_sub(feature.points[i], face->points[0]), face->normal) + radius;
        separations[i] =
            sqrtf(above * above + triangle_aside_squared(face, feature.points[i])) - radius;
        separations[i] = kpi_max(separations[i], (float)gap.distance);
    }
    patch->normal = kpi_negate(face->normal);
    return kpi_patch_choose(patch, feature.points, separations, feature.count, contact->margin);
}

// Pushing out along the normal is wrong for a shape that is far below the plane only because it
// hangs over a nearby edge of the surface. It is pushed no farther than it truly overlaps.
static bool triangle_limit_depth(const struct triangle_contact *contact, struct kpi_patch *patch)
{
    if (kpi_patch_separation(patch) >= -TRIANGLE_SKIM ||
        triangle_aside_squared(&contact->face, kpi_convex_middle(contact->convex)) == 0) {
        return true;
    }
    // Over the face the two measures of depth agree, but for rounding, which must not lose it.
    struct kpi_gap gap;
    if (!kpi_gap_measure(contact->convex, contact->triangle, 0, &gap) ||
        gap.distance > TRIANGLE_ROUNDING - TRIANGLE_SKIM) {
        patch->count = 0;
        return false;
    }
    for (uint32_t i = 0; i < patch->count; i++) {
        patch->separations[i] = kpi_max(patch->separations[i], (float)gap.distance);
    }
    return true;
}

static bool triangle_on_face(const struct triangle_contact *contact, struct kpi_feature *feature,
                             struct kpi_patch *patch)
{
    const struct kpi_feature *face = &contact->face;
    const bool round = feature->count <= 2;
    kpi_feature_clip(feature, face, round ? TRIANGLE_SEAM : 0);
    const bool touches =
        feature->count == 0 && round
            ? triangle_on_ridge(contact, patch)
            : kpi_patch_on_plane(patch, feature, face->points[0], face->normal, contact->margin);
    return touches && triangle_limit_depth(contact, patch);
}

// Whether a sharp edge of the triangle can push along `push`, a unit vector.
static bool triangle_edge_gives(const struct triangle_contact *contact, kp_vec3 push)
{
    const struct kpi_feature *face = &contact->face;
    const uint32_t sharp = contact->triangle->sharp_edges;
    const kp_vec3 sideways = kpi_unit(kpi_flatten(push, face->normal));
    const kp_vec3 reach = {0, kpi_dot(kpi_sub(face->points[1], face->points[0]), sideways),
                           kpi_dot(kpi_sub(face->points[2], face->points[0]), sideways)};
    const uint32_t tip = kpi_largest_axis(reach);
    const uint32_t edges[] = {tip, (tip + 2) % 3};
    const bool both = (sharp >> edges[0] & sharp >> edges[1] & 1U) != 0;
    for (uint32_t i = 0; i < 2; i++) {
        // Where a sharp edge meets a smooth one, the neighbour answers for its own side.
        if ((sharp >> edges[i] & 1U) != 0 &&
            kpi_dot(push, face->normal) >= kpi_edge_least_cosine(sharp, edges[i]) - TRIANGLE_LEAN &&
            (both || kpi_dot(sideways, triangle_outward(face, edges[i])) > 0.1F) &&
            (both || kpi_dot(sideways, triangle_outward(face, edges[1 - i])) < KPI_FACE_ALIGNED)) {
            return true;
        }
    }
    return false;
}

// Whether the whole shape is more than the margin beyond one of the triangle's sides.
static bool triangle_is_passed(const struct triangle_contact *contact)
{
    const kp_vec3 middle = kpi_convex_middle(contact->convex);
    for (uint32_t k = 0; k < 3; k++) {
        const kp_vec3 out = triangle_outward(&contact->face, k);
        const kp_vec3 corner = contact->face.points[k];
        if (kpi_dot(kpi_sub(middle, corner), out) > contact->margin &&
            kpi_dot(kpi_sub(kpi_convex_support(contact->convex, kpi_negate(out)), corner), out) >
                contact->margin) {
            return true;
        }
    }
    return false;
}

// A shape that rests on a ridge and has sunk a little reaches into the valley behind it. It is on
// the far side of the neighbour there, and so none of this side's business.
static bool triangle_is_screened(const struct triangle_contact *contact)
{
    const struct kpi_feature *face = &contact->face;
    const uint32_t sharp = contact->triangle->sharp_edges;
    for (uint32_t k = 0; k < 3; k++) {
        const float cosine = kpi_edge_least_cosine(sharp, k);
        if ((sharp >> k & 1U) != 0 || cosine == -1) {
            continue;
        }
        const kp_vec3 normal =
            kpi_add_scaled(kpi_scale(face->normal, cosine), triangle_outward(face, k),
                           -sqrtf(kpi_max(1 - cosine * cosine, 0)));
        const float level = kpi_dot(face->points[k], normal);
        if (kpi_dot(kpi_convex_middle(contact->convex), normal) < level &&
            kpi_dot(kpi_convex_support(contact->convex, normal), normal) <
                level + TRIANGLE_SCREEN) {
            return true;
        }
    }
    return false;
}

bool kpi_collide_triangle(const struct kpi_convex *a, const struct kpi_convex *triangle,
                          float margin, struct kpi_patch *patch)
{
    struct triangle_contact contact;
    contact.convex = a;
    contact.triangle = triangle;
    contact.margin = margin;
    contact.height = FLT_MAX;
    kpi_feature_find(triangle, KPI_ZERO, &contact.face);
    const kp_vec3 normal = contact.face.normal;
    const kp_vec3 corner = contact.face.points[0];
    if (kpi_length_squared(normal) == 0 ||
        kpi_dot(kpi_sub(kpi_convex_middle(a), corner), normal) < 0) {
        return false;
    }
    struct kpi_feature feature;
    kpi_feature_find(a, kpi_negate(normal), &feature);
    kp_vec3 lowest = KPI_ZERO;
    for (uint32_t i = 0; i < feature.count; i++) {
        const float height = kpi_dot(kpi_sub(feature.points[i], corner), normal);
        lowest = height < contact.height ? feature.points[i] : lowest;
        contact.height = kpi_min(contact.height, height);
    }
    if (contact.height > margin ||
        ((triangle->sharp_edges & KPI_EDGES_TWO_SIDED) != 0 && triangle_is_screened(&contact))) {
        return false;
    }
    // A face that lies flat on the surface slides over any edge: even the seam between two meshes.
    const bool skims = feature.count > 2 && fabsf(contact.height) < TRIANGLE_SKIM &&
                       kpi_dot(feature.normal, normal) < -KPI_SMOOTH_COSINE;
    if ((triangle->sharp_edges & 7U) != 0 && !skims &&
        !(contact.height > -TRIANGLE_SKIM / 10 &&
          triangle_aside_squared(&contact.face, lowest) == 0)) {
        struct kpi_gap gap = {.normal = kpi_widen(kpi_negate(normal))};
        if (triangle_is_passed(&contact) || !kpi_gap_measure_from(a, triangle, margin, &gap)) {
            return false;
        }
        const kp_vec3 push = kpi_negate(kpi_narrow(gap.normal));
        if (fabsf(kpi_dot(push, normal)) < 1 - 1e-6F && triangle_edge_gives(&contact, push)) {
            return kpi_patch_from_gap(a, triangle, &gap, margin, patch);
        }
    }
    return triangle_on_face(&contact, &feature, patch);
}
