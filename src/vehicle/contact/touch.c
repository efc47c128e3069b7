// A tire sinks into the ground by up to a third of its radius, which is too deep for GJK, and EPA
// is slow and noisy on round shapes. So the touch is found where a smaller copy of the tire, shrunk
// about its hub, just meets the other shape.
//
// The tire is a surface of revolution, so every normal of it crosses the axle. The point of touch
// is therefore the other shape's nearest point to some place on the axle, and the search is for
// that one number. Wherever it stops, it has a plane that the other shape truly lies behind.
#include "vehicle/contact/touch.h"

#include "geometry/gjk.h"
#include "vehicle/contact/tire_support.h"

#define DEEPEST_CROWN 0.08F   // Of the radius: how far a shoulder may be below the tread's middle.
#define TOUCH_TOLERANCE 1e-3F // Of the radius, along the axle.
#define ON_THE_SURFACE 1e-6F  // m: a point this near to a shape is inside it.

enum {
    TOUCH_BISECTIONS = 14
};

struct kpi_tire_shape kpi_tire_shape_of(const kp_wheel_def *def, float radius)
{
    if (def->cast == KP_CAST_SPHERE) {
        return (struct kpi_tire_shape){
            .crown = KPI_TREAD_CROWN, .rounding = radius, .bound = radius};
    }
    if (def->cast == KP_CAST_TORUS) {
        const float profile = kpi_min(def->width / 2, radius);
        return (struct kpi_tire_shape){radius - profile, 0, KPI_TREAD_CROWN, profile, radius};
    }
    const float half = kpi_max((def->width - radius * KPI_SIDEWALL_CROWN) / 2, 0);
    const float drop = kpi_min(2 * KPI_TREAD_CROWN * half, DEEPEST_CROWN * radius);
    const float shoulder = sqrtf((radius - drop) * (radius - drop) + half * half);
    return (struct kpi_tire_shape){radius, half, half > 0 ? drop / (2 * half) : KPI_TREAD_CROWN, 0,
                                   kpi_max(radius, shoulder)};
}

static struct tire_support_lanes support_against(const struct kpi_tire_solid *tire, kp_vec3 normal)
{
    return l_tire_support(l_tire_shape(&tire->shape),
                          kpi_min(fabsf(kpi_dot(normal, tire->axle)), 1));
}

float kpi_tire_reach(const struct kpi_tire_solid *tire, kp_vec3 normal)
{
    return support_against(tire, normal).reach;
}

float kpi_tire_radius_against(const struct kpi_tire_solid *tire, kp_vec3 normal)
{
    return support_against(tire, normal).out;
}

struct kpi_box kpi_tire_bounds(const struct kpi_tire_solid *tire)
{
    const struct kpi_tire_shape *shape = &tire->shape;
    const kp_vec3 sines = kpi_lower(kpi_absolute(tire->axle), kpi_splat(1));
    const kp_vec3 squares = kpi_sub(kpi_splat(1), kpi_times(sines, sines));
    const kp_vec3 cosines = {sqrtf(squares.x), sqrtf(squares.y), sqrtf(squares.z)};
    const float half_width = shape->half_width + shape->radius * KPI_SIDEWALL_CROWN / 2;
    const kp_vec3 half = kpi_add_scaled(kpi_scale(cosines, shape->radius), sines, half_width);
    return kpi_box_around(tire->hub, kpi_add(half, kpi_splat(shape->rounding)));
}

// The corners are taken from the point.
static kp_vec3 nearest_on_edge(kp_vec3 from, kp_vec3 to)
{
    const kp_vec3 edge = kpi_sub(to, from);
    const float share = -kpi_dot(from, edge) / kpi_max(kpi_length_squared(edge), KPI_NEGLIGIBLE);
    return kpi_add_scaled(from, edge, kpi_clamp(share, 0, 1));
}

static kp_vec3 away_from_triangle(const struct kpi_convex *triangle, kp_vec3 point)
{
    const kp_vec3 shift = kpi_sub(triangle->center, point);
    const kp_vec3 corners[] = {kpi_add(triangle->axes.x, shift), kpi_add(triangle->axes.y, shift),
                               kpi_add(triangle->axes.z, shift)};
    const kp_vec3 area = kpi_cross(kpi_sub(triangle->axes.y, triangle->axes.x),
                                   kpi_sub(triangle->axes.z, triangle->axes.x));
    const float height = -kpi_dot(corners[0], area) / kpi_max(kpi_length_squared(area), FLT_MIN);
    kp_vec3 away = kpi_scale(area, height);
    float least = FLT_MAX;
    for (uint32_t k = 0; k < 3; k++) {
        const kp_vec3 next = corners[k == 2 ? 0 : k + 1];
        if (kpi_dot(kpi_cross(corners[k], kpi_sub(next, corners[k])), area) <= 0) {
            const kp_vec3 nearest = nearest_on_edge(corners[k], next);
            away = kpi_length_squared(nearest) < least ? kpi_negate(nearest) : away;
            least = kpi_min(least, kpi_length_squared(nearest));
        }
    }
    return away;
}

static kp_vec3 shortened(kp_vec3 vector, float by)
{
    const float length = kpi_length(vector);
    return length > by ? kpi_scale(vector, 1 - by / length) : KPI_ZERO;
}

// From the surface of any shape to a point, which is inside it if the distance is negative.
static struct kpi_gap gap_from_shape(const struct kpi_convex *convex, kp_vec3 point)
{
    const struct kpi_convex dot = {
        .form = {.kind = KP_SHAPE_SPHERE}, .center = point, .axes = KPI_UNIT_MATRIX};
    struct kpi_gap gap = {0};
    (void)kpi_gap_measure(&dot, convex, FLT_MAX, &gap);
    gap.normal = kpi_wide_scale(gap.normal, -1);
    return gap;
}

// To a point from the shape's nearest one. Zero inside the shape.
static kp_vec3 away_from_shape(const struct kpi_convex *convex, kp_vec3 point)
{
    const struct kpi_form *form = &convex->form;
    if (form->kind == KPI_SHAPE_TRIANGLE) {
        return away_from_triangle(convex, point);
    }
    const kp_vec3 local = kpi_unapply(&convex->axes, kpi_sub(point, convex->center));
    const kp_vec3 beyond =
        kpi_sub(local, kpi_lower(kpi_upper(local, kpi_negate(form->half)), form->half));
    switch (form->kind) {
    case KP_SHAPE_PLANE:
        return kpi_scale(convex->axes.y, kpi_max(local.y, 0));
    case KP_SHAPE_BOX:
        return kpi_apply(&convex->axes, beyond);
    case KP_SHAPE_SPHERE:
    case KP_SHAPE_CAPSULE:
        return kpi_apply(&convex->axes, shortened(beyond, form->radius));
    case KP_SHAPE_CYLINDER: {
        const kp_vec3 radial = shortened((kp_vec3){local.x, 0, local.z}, form->radius);
        return kpi_apply(&convex->axes, (kp_vec3){radial.x, beyond.y, radial.z});
    }
    default: {
        const struct kpi_gap gap = gap_from_shape(convex, point);
        return kpi_scale(kpi_narrow(gap.normal), kpi_max((float)gap.distance, 0));
    }
    }
}

// The touch by the shape's nearest point to the place `along` the axle. False if that is inside it.
static bool touch_from_axle(const struct kpi_tire_solid *tire, const struct kpi_convex *convex,
                            float along, struct kpi_tire_touch *touch)
{
    const kp_vec3 from = kpi_add_scaled(tire->hub, tire->axle, along);
    const kp_vec3 away = away_from_shape(convex, from);
    const float distance = kpi_length(away);
    if (!(distance > ON_THE_SURFACE)) {
        return false;
    }
    touch->normal = kpi_scale(away, 1 / distance);
    touch->point = kpi_sub(from, away);
    touch->depth = kpi_tire_reach(tire, touch->normal) -
                   (distance - along * kpi_dot(tire->axle, touch->normal));
    return true;
}

bool kpi_tire_touch_guess(const struct kpi_tire_solid *tire, const struct kpi_convex *convex,
                          struct kpi_tire_touch *touch)
{
    if (touch_from_axle(tire, convex, 0, touch)) {
        return true;
    }
    const struct kpi_gap gap = gap_from_shape(convex, tire->hub);
    touch->normal = kpi_unit(kpi_narrow(gap.normal));
    touch->point = kpi_add_scaled(tire->hub, touch->normal, -(float)gap.distance);
    touch->depth = kpi_tire_reach(tire, touch->normal) - (float)gap.distance;
    return false;
}

struct touch_fit {
    float scale; // Of the copy of the tire that just meets the plane.
    float miss;  // m along the axle from where that copy meets it to the other shape's point.
    float along; // m: where the normal at that place crosses the axle.
};

static struct touch_fit fit_of_touch(const struct kpi_tire_solid *tire,
                                     const struct kpi_tire_touch *touch)
{
    const float sine = kpi_dot(touch->normal, tire->axle);
    const struct tire_support_lanes support = support_against(tire, touch->normal);
    const float scale = 1 - touch->depth / support.reach;
    const float side = -kpi_sign(sine) * support.along * kpi_max(scale, 0);
    const float cosine = sqrtf(kpi_max(1 - sine * sine, 1e-12F));
    return (struct touch_fit){scale, kpi_dot(kpi_sub(touch->point, tire->hub), tire->axle) - side,
                              side + kpi_max(scale, 0) * support.out * sine / cosine};
}

// The miss grows with the place on the axle. For a face, the first step finds its root. Bisection
// then covers the whole axle, through place = bound * t / (1 - |t|).
void kpi_tire_touch_refine(const struct kpi_tire_solid *tire, const struct kpi_convex *convex,
                           struct kpi_tire_touch *touch)
{
    const float bound = tire->shape.bound;
    struct touch_fit fit = fit_of_touch(tire, touch);
    float best = fit.scale;
    float low = fit.miss > 0 ? -1 : 0;
    float high = low + 1;
    float t = fit.along / (bound + fabsf(fit.along));
    for (uint32_t i = 0; i < TOUCH_BISECTIONS && fabsf(fit.miss) > TOUCH_TOLERANCE * bound; i++) {
        t = i == 0 && t > low && t < high ? t : (low + high) / 2;
        struct kpi_tire_touch trial;
        if (!touch_from_axle(tire, convex, bound * t / (1 - fabsf(t)), &trial)) {
            *(t > 0 ? &high : &low) = t;
            continue;
        }
        fit = fit_of_touch(tire, &trial);
        *(fit.miss > 0 ? &high : &low) = t;
        // All planes of a face are equally good but for rounding, and later points are better.
        if (fit.scale > best - TOUCH_TOLERANCE / 10) {
            best = kpi_max(best, fit.scale);
            *touch = trial;
        }
    }
}
