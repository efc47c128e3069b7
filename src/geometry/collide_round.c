// Spheres and capsules against each other and against boxes.
#include "geometry/collide_kinds.h"

#define ROUND_CORES_TOUCH 1e-5F // m: nearer cores give no reliable normal.

KPI_INLINE float round_half(const struct kpi_convex *round)
{
    return round->form.kind == KP_SHAPE_CAPSULE ? round->form.half.y : 0;
}

bool kpi_collide_rounds(const struct kpi_convex *a, const struct kpi_convex *b, float margin,
                        struct kpi_patch *patch)
{
    const float half_a = round_half(a);
    const float half_b = round_half(b);
    const kp_vec3 offset = kpi_sub(b->center, a->center);
    float along_a = 0;
    float along_b = 0;
    if (half_a + half_b > 0) {
        kpi_lines_nearest(offset, a->axes.y, half_a, b->axes.y, half_b, &along_a, &along_b);
    }
    const kp_vec3 from = kpi_scale(a->axes.y, along_a);
    const kp_vec3 between = kpi_sub(kpi_add_scaled(offset, b->axes.y, along_b), from);
    const float distance = kpi_length(between);
    const float separation = distance - (a->form.radius + b->form.radius);
    if (separation > margin) {
        return false;
    }
    const kp_vec3 normal = distance > ROUND_CORES_TOUCH
                               ? kpi_scale(between, 1 / distance)
                               : kpi_unit_or(kpi_cross(a->axes.y, b->axes.y), a->axes.x);
    const kp_vec3 side_a = kpi_add_scaled(a->center, normal, a->form.radius);
    kpi_patch_set_point(patch, normal, kpi_add(side_a, from), separation);
    if (half_a > 0 && half_b > 0) {
        const kp_vec3 side_b = kpi_add_scaled(b->center, normal, -b->form.radius);
        const kp_vec3 line_a[] = {kpi_add_scaled(side_a, a->axes.y, half_a),
                                  kpi_add_scaled(side_a, a->axes.y, -half_a)};
        const kp_vec3 line_b[] = {kpi_add_scaled(side_b, b->axes.y, half_b),
                                  kpi_add_scaled(side_b, b->axes.y, -half_b)};
        kpi_patch_along_lines(patch, line_a, line_b, margin);
    }
    return true;
}

// From a point to the nearest point of a box around the origin.
KPI_INLINE kp_vec3 round_way_to_box(kp_vec3 point, kp_vec3 half)
{
    return kpi_sub(kpi_lower(kpi_upper(point, kpi_negate(half)), half), point);
}

bool kpi_collide_sphere_box(const struct kpi_convex *sphere, const struct kpi_convex *box,
                            float margin, struct kpi_patch *patch)
{
    const kp_vec3 center = kpi_unapply(&box->axes, kpi_sub(sphere->center, box->center));
    const kp_vec3 way = round_way_to_box(center, box->form.half);
    float distance = kpi_length(way);
    if (distance - sphere->form.radius > margin) {
        return false;
    }
    kp_vec3 normal;
    if (distance > ROUND_CORES_TOUCH) {
        normal = kpi_apply(&box->axes, kpi_scale(way, 1 / distance));
    } else {
        const kp_vec3 axes[] = {box->axes.x, box->axes.y, box->axes.z};
        const kp_vec3 beyond = kpi_sub(kpi_absolute(center), box->form.half);
        const uint32_t axis = kpi_largest_axis(beyond);
        distance = kpi_part(beyond, axis);
        normal = kpi_scale(axes[axis], -kpi_sign(kpi_part(center, axis)));
    }
    kpi_patch_set_point(patch, normal, kpi_add_scaled(sphere->center, normal, sphere->form.radius),
                        distance - sphere->form.radius);
    return true;
}

// A capsule's axis in a box's frame.
struct round_line {
    kp_vec3 middle;
    kp_vec3 direction;
    float half;
};

KPI_INLINE float round_approach(const struct round_line *line, kp_vec3 half, float along)
{
    return kpi_dot(round_way_to_box(kpi_add_scaled(line->middle, line->direction, along), half),
                   line->direction);
}

// Where the line is nearest the box. Its rate of approach only falls along it, and is linear
// between the places where it crosses the plane of a face.
static float round_nearest_to_box(const struct round_line *line, kp_vec3 half)
{
    float low = -line->half;
    float high = line->half;
    float at_low = round_approach(line, half, low);
    if (at_low <= 0) {
        return low;
    }
    float at_high = round_approach(line, half, high);
    if (at_high >= 0) {
        return high;
    }
    const kp_vec3 inverse = kpi_reciprocal(line->direction);
    const kp_vec3 a = kpi_times(kpi_sub(half, line->middle), inverse);
    const kp_vec3 b = kpi_times(kpi_sub(kpi_negate(half), line->middle), inverse);
    const float crossings[] = {a.x, a.y, a.z, b.x, b.y, b.z};
    for (uint32_t i = 0; i < KPI_COUNT(crossings); i++) {
        if (crossings[i] > low && crossings[i] < high) {
            const float approach = round_approach(line, half, crossings[i]);
            *(approach > 0 ? &low : &high) = crossings[i];
            *(approach > 0 ? &at_low : &at_high) = approach;
        }
    }
    return low + (high - low) * at_low / (at_low - at_high);
}

// The ends of the part of the capsule that lies over the face. `inward` is the face's axis, signed.
static bool round_on_face(const struct kpi_convex *capsule, const struct kpi_convex *box,
                          const struct round_line *line, kp_vec3 inward, float margin,
                          struct kpi_patch *patch)
{
    const kp_vec3 prism = kpi_add_scaled(box->form.half, kpi_absolute(inward), 1e12F);
    float ends[] = {-line->half, line->half};
    if (!kpi_box_clip(kpi_box_around(KPI_ZERO, prism), line->middle,
                      kpi_reciprocal(line->direction), &ends[0], &ends[1])) {
        return false;
    }
    patch->normal = kpi_apply(&box->axes, inward);
    const kp_vec3 side = kpi_add_scaled(capsule->center, patch->normal, capsule->form.radius);
    const float height = -kpi_dot(line->middle, inward) -
                         kpi_dot(box->form.half, kpi_absolute(inward)) - capsule->form.radius;
    kp_vec3 points[2];
    float separations[2];
    for (uint32_t i = 0; i < 2; i++) {
        points[i] = kpi_add_scaled(side, capsule->axes.y, ends[i]);
        separations[i] = height - ends[i] * kpi_dot(line->direction, inward);
    }
    return kpi_patch_choose(patch, points, separations, 2, margin);
}

// Two points, where the capsule lies along the edge nearest to `nearest`.
static void round_along_edge(const struct kpi_convex *capsule, const struct kpi_convex *box,
                             kp_vec3 nearest, uint32_t axis, float margin, struct kpi_patch *patch)
{
    const kp_vec3 along = {axis == 0 ? 1.0F : 0, axis == 1 ? 1.0F : 0, axis == 2 ? 1.0F : 0};
    const kp_vec3 middle = kpi_add(box->center, kpi_apply(&box->axes, kpi_flatten(nearest, along)));
    const kp_vec3 half = kpi_apply(&box->axes, kpi_times(along, box->form.half));
    const kp_vec3 edge[] = {kpi_add(middle, half), kpi_sub(middle, half)};
    struct kpi_feature side;
    kpi_feature_find(capsule, patch->normal, &side);
    kpi_patch_along_lines(patch, side.points, edge, margin);
}

bool kpi_collide_capsule_box(const struct kpi_convex *capsule, const struct kpi_convex *box,
                             float margin, struct kpi_patch *patch)
{
    const struct round_line line = {kpi_unapply(&box->axes, kpi_sub(capsule->center, box->center)),
                                    kpi_unapply(&box->axes, capsule->axes.y), capsule->form.half.y};
    const float radius = capsule->form.radius;
    const kp_vec3 lean = kpi_absolute(line.direction);
    if (kpi_largest(kpi_sub(kpi_absolute(line.middle),
                            kpi_add_scaled(box->form.half, lean, line.half))) > radius + margin) {
        return false;
    }
    const float along = round_nearest_to_box(&line, box->form.half);
    const kp_vec3 point = kpi_add_scaled(line.middle, line.direction, along);
    const kp_vec3 way = round_way_to_box(point, box->form.half);
    const float distance = kpi_length(way);
    if (distance - radius > margin) {
        return false;
    }
    if (distance <= ROUND_CORES_TOUCH) {
        return kpi_collide_convexes(capsule, box, margin, patch);
    }
    const float least = KPI_FACE_ALIGNED * distance;
    if (kpi_largest(kpi_absolute(way)) > least) {
        const kp_vec3 inward = {fabsf(way.x) > least ? kpi_sign(way.x) : 0,
                                fabsf(way.y) > least ? kpi_sign(way.y) : 0,
                                fabsf(way.z) > least ? kpi_sign(way.z) : 0};
        if (round_on_face(capsule, box, &line, inward, margin, patch) &&
            kpi_patch_separation(patch) < distance - radius + (distance - least)) {
            return true;
        }
    }
    const kp_vec3 normal = kpi_apply(&box->axes, kpi_scale(way, 1 / distance));
    const kp_vec3 on_axis = kpi_add_scaled(capsule->center, capsule->axes.y, along);
    kpi_patch_set_point(patch, normal, kpi_add_scaled(on_axis, normal, radius), distance - radius);
    if (kpi_largest(lean) > KPI_FACE_ALIGNED) {
        round_along_edge(capsule, box, kpi_add(point, way), kpi_largest_axis(lean), margin, patch);
    }
    return true;
}
