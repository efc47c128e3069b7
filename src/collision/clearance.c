#include "collision/clearance.h"

// A clearing has room for these shares of the body's reach, sideways and along the thinnest axis of
// its box, and for this long a time of its motion ahead, up to its reach.
#define CLEAR_WIDE 0.2F
#define CLEAR_THIN 0.02F
#define CLEAR_LEAD 0.4F // s

// A clearing is a cache, so it may only spare work that would have found nothing. That holds for a
// body that stays this far above its plane, and goes no farther than this in the step.
#define CLEAR_GAP (2.5F * KPI_CONTACT_MARGIN) // m
#define CLEAR_TRAVEL 1.5F                     // m

enum {
    CLEAR_WAIT = 12 // Steps, after no plane was found.
};

// The box around all of a body's shapes, in its own axes, over one step.
struct hovering_box {
    const struct kpi_body *body;
    kp_vec3 shift;
    float turning; // m that turning can add.
};

// The least that a point of the box has along `direction`, but for turning. It is measured from the
// centre of mass.
KPI_INLINE float hovering_lowest(const struct hovering_box *box, kp_vec3 direction)
{
    const kp_vec3 own = kpi_unrotate(box->body->rotation, direction);
    const kp_vec3 least = kpi_lower(kpi_times(own, box->body->local_box.low),
                                    kpi_times(own, box->body->local_box.high));
    return least.x + least.y + least.z + kpi_min(kpi_dot(direction, box->shift), 0);
}

static kp_vec3 triangle_area(const struct kpi_convex *triangle)
{
    const struct kpi_matrix *corners = &triangle->axes;
    return kpi_cross(kpi_sub(corners->y, corners->x), kpi_sub(corners->z, corners->x));
}

// On a slope the box stays in front of each triangle long after its bounds have met the ground.
static bool hovers_over_triangle(void *context, const struct kpi_convex *triangle, uint32_t index,
                                 uint32_t slot)
{
    (void)index;
    (void)slot;
    const struct hovering_box *box = context;
    const kp_vec3 area = triangle_area(triangle);
    return hovering_lowest(box, area) - kpi_dot(area, kpi_add(triangle->center, triangle->axes.x)) >
           (2 * KPI_CONTACT_MARGIN + box->turning) * kpi_length(area);
}

struct ground_survey {
    kp_vec3 normal;
    float highest; // m along it.
    kp_vec3 areas; // Summed.
};

static bool survey_triangle(void *context, const struct kpi_convex *triangle, uint32_t index,
                            uint32_t slot)
{
    (void)index;
    (void)slot;
    struct ground_survey *survey = context;
    survey->highest =
        kpi_max(survey->highest, kpi_dot(survey->normal, triangle->center) +
                                     kpi_largest(kpi_unapply(&triangle->axes, survey->normal)));
    survey->areas = kpi_add(survey->areas, triangle_area(triangle));
    return true;
}

KPI_INLINE kp_vec3 clearing_corner(const struct kpi_body *body)
{
    return kpi_offset(kpi_widen(body->clear.box.low), body->position);
}

KPI_INLINE bool is_above_clearing(const struct kpi_body *body, const struct hovering_box *box)
{
    const struct kpi_clearing *clear = &body->clear;
    return hovering_lowest(box, clear->normal) - kpi_dot(clear->normal, clearing_corner(body)) -
               clear->height >
           CLEAR_GAP + box->turning;
}

// Gives the body a new clearing around its swept box, and returns whether it is above that.
static bool clearing_renew(struct kpi_body *body, const struct kpi_solid *solid,
                           const struct hovering_box *box, struct kpi_box swept, float slack)
{
    struct kpi_clearing *clear = &body->clear;
    const kp_vec3 half = kpi_box_half(swept);
    const float thinnest = kpi_smallest(half);
    const kp_vec3 shares = {half.x > thinnest ? CLEAR_WIDE : CLEAR_THIN,
                            half.y > thinnest ? CLEAR_WIDE : CLEAR_THIN,
                            half.z > thinnest ? CLEAR_WIDE : CLEAR_THIN};
    const float speed = kpi_length(body->linear);
    const float lead = speed * CLEAR_LEAD > body->reach ? body->reach / speed : CLEAR_LEAD;
    clear->box = kpi_box_sweep(
        kpi_box_around(kpi_box_center(swept), kpi_add_scaled(half, shares, body->reach)),
        kpi_scale(body->linear, lead));
    const kp_vec3 corner = clearing_corner(body);
    const struct kpi_box seen = kpi_box_grow(
        (struct kpi_box){corner, kpi_offset(kpi_widen(clear->box.high), body->position)}, slack);

    // The last plane's normal mostly does again. Otherwise the triangles' mean is tried.
    struct ground_survey survey = {.normal = clear->normal};
    for (uint32_t attempt = 0; attempt < 2; attempt++) {
        survey.highest = -FLT_MAX / 2;
        (void)kpi_solid_bare_triangles(solid, seen, survey_triangle, &survey);
        clear->normal = survey.normal;
        clear->height = survey.highest - kpi_dot(survey.normal, corner);
        if (is_above_clearing(body, box)) {
            return true;
        }
        survey.normal = kpi_unit(survey.areas);
    }
    clear->wait = CLEAR_WAIT;
    return false;
}

static bool is_clear_of_triangles(const struct kpi_scene *scene, uint32_t shape,
                                  struct kpi_body *body, float dt)
{
    struct kpi_clearing *clear = &body->clear;
    struct hovering_box box = {body, kpi_scale(body->linear, dt),
                               kpi_min(kpi_length(body->angular) * dt, 2) * body->reach};
    const struct kpi_box swept =
        kpi_box_grow(kpi_box_sweep(body->box, box.shift), KPI_CONTACT_MARGIN + box.turning);
    const bool inside = kpi_box_contains(&clear->box, &swept);
    const float steady = CLEAR_TRAVEL - box.turning;
    const bool usable = steady > 0 && kpi_length_squared(box.shift) < steady * steady;
    if (usable && inside && clear->shape == shape && is_above_clearing(body, &box)) {
        return true;
    }
    const struct kpi_solid solid =
        kpi_shape_solid(scene, kpi_shape_at(scene, shape), body->position);
    // The slack covers the rounding between the world's frame and the body's.
    const float slack =
        KPI_CONTACT_MARGIN + 8 * FLT_EPSILON * kpi_largest(kpi_absolute(swept.high));
    if (clear->wait > 0) {
        clear->wait--;
    } else if (usable && (!inside || clear->shape == shape)) {
        clear->shape = shape & KPI_HANDLE_MASK;
        if (clearing_renew(body, &solid, &box, swept, slack)) {
            return true;
        }
    }
    const kp_vec3 center = kpi_offset(kpi_widen(kpi_box_center(swept)), body->position);
    return kpi_solid_bare_triangles(
        &solid, kpi_box_grow(kpi_box_around(center, kpi_box_half(swept)), slack),
        hovers_over_triangle, &box);
}

bool kpi_pair_is_clear(const struct kpi_scene *scene, const struct kpi_pair *pair, float dt)
{
    const struct kpi_shape *shape = kpi_shape_at(scene, pair->shape);
    struct kpi_body *body = kpi_body_edit(scene, pair->body[0]);
    if (shape->kind != KP_SHAPE_PLANE) {
        return kpi_kind_has(shape->kind, KPI_TRAIT_TRIANGLES) && pair->first_manifold == KPI_NONE &&
               is_clear_of_triangles(scene, pair->shape, body, dt);
    }
    const struct kpi_box box = kpi_body_sweep(body, body->box, dt);
    const struct kpi_solid solid = kpi_shape_solid(scene, shape, body->position);
    const kp_vec3 center = kpi_offset(kpi_widen(kpi_box_center(box)), body->position);
    const kp_vec3 normal = solid.axes.y;
    const double height = kpi_dot(normal, center) - kpi_unapply_wide(&solid.axes, solid.center).y;
    return height > kpi_dot(kpi_absolute(normal), kpi_box_half(box)) + KPI_CONTACT_MARGIN;
}
