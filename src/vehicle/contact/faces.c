#include "vehicle/contact/faces.h"

#include "geometry/hull.h"
#include "vehicle/contact/search.h"

#define NO_EDGE 1e9F // m: the offset of a bound that is not there.

// The least cosine between the top of a hull and another face that a tire above it can meet.
#define LEAST_HULL_RISE 1e-3F

struct kpi_face {
    KPI_FACE(float, kp_vec3)
};

static void set_face_plane(struct kpi_face *face, uint32_t index, kp_vec3 normal, kp_vec3 point)
{
    face->planes[index].normal = normal;
    face->planes[index].offset = kpi_dot(normal, point);
}

// From above its plane, a box is as near as its top face. That has a fourth edge, so the farthest
// of them must lie outside the ball.
static bool face_of_box(const struct kpi_convex *box, const struct kpi_face_ball *ball, kp_vec3 up,
                        struct kpi_face *face)
{
    const kp_vec3 axes[] = {box->axes.x, box->axes.y, box->axes.z};
    const float half[] = {box->form.half.x, box->form.half.y, box->form.half.z};
    const kp_vec3 between = kpi_sub(ball->center, box->center);
    uint32_t top = 0;
    for (uint32_t k = 1; k < 3; k++) {
        top = fabsf(kpi_dot(axes[k], up)) > fabsf(kpi_dot(axes[top], up)) ? k : top;
    }
    const bool swaps = half[(top + 1) % 3] > half[(top + 2) % 3];
    const uint32_t narrow = (top + (swaps ? 2 : 1)) % 3;
    const uint32_t wide = (top + (swaps ? 1 : 2)) % 3;
    const float along = kpi_dot(axes[wide], between);
    const uint32_t sides[] = {top, wide, narrow, narrow};
    const bool forward[] = {kpi_dot(axes[top], up) > 0, along > 0, true, false};
    for (uint32_t k = 0; k < 4; k++) {
        const kp_vec3 normal = forward[k] ? axes[sides[k]] : kpi_negate(axes[sides[k]]);
        set_face_plane(face, k, normal, box->center);
        face->planes[k].offset += half[sides[k]];
    }
    return fabsf(along) + half[wide] > ball->radius;
}

static struct kpi_face endless_face(kp_vec3 normal, kp_vec3 point)
{
    return (struct kpi_face){{{normal, kpi_dot(normal, point)},
                              {.offset = NO_EDGE},
                              {.offset = NO_EDGE},
                              {.offset = NO_EDGE}}};
}

static kp_vec3 corner_of_hull_face(const struct kpi_convex *hull, const struct kpi_hull_face *face,
                                   uint32_t k)
{
    const kp_vec3 corner = kpi_form_corner(&hull->form, kpi_form_ring(&hull->form, face, k));
    return kpi_add(hull->center, kpi_apply(&hull->axes, corner));
}

// One face of a hull, as a ball finds it.
struct hull_face {
    struct kpi_face face; // It has only the edges that come into the ball, or lie beyond it.
    bool fits;            // Those are three at most.
    bool is_in_ball;      // As for a triangle.
};

static struct hull_face face_of_hull(const struct kpi_convex *hull, const struct kpi_hull_face *own,
                                     const struct kpi_face_ball *ball)
{
    const kp_vec3 normal = kpi_apply(&hull->axes, own->normal);
    kp_vec3 from = corner_of_hull_face(hull, own, own->count - 1);
    struct hull_face found = {.face = endless_face(normal, from)};
    const float height = kpi_dot(normal, kpi_sub(ball->center, from));
    float beside = 0;
    uint32_t edges = 0;
    for (uint32_t k = 0; k < own->count; k++) {
        const kp_vec3 to = corner_of_hull_face(hull, own, k);
        const kp_vec3 out = kpi_unit(kpi_cross(kpi_sub(to, from), normal));
        const float beyond = kpi_dot(out, kpi_sub(ball->center, from));
        beside = kpi_max(beside, beyond);
        if (beyond > -ball->radius && ++edges < KPI_COUNT(found.face.planes)) {
            set_face_plane(&found.face, edges, out, from);
        }
        from = to;
    }
    found.fits = edges < KPI_COUNT(found.face.planes);
    found.is_in_ball = height * height + beside * beside < ball->radius * ball->radius;
    return found;
}

static bool ball_meets_convex(const struct kpi_face_search *search, uint32_t wheel,
                              const struct kpi_convex *convex)
{
    const float radius = search->balls[wheel].radius;
    const struct kpi_tire_solid ball = {
        {.crown = 1, .rounding = radius, .bound = radius}, search->balls[wheel].center, search->up};
    struct kpi_tire_touch touch;
    (void)kpi_tire_touch_guess(&ball, convex, &touch);
    return touch.depth > 0;
}

static void add_face(struct kpi_face_search *search, uint32_t wheel, const struct kpi_face *face,
                     uint32_t shape)
{
    search->near_sides |= (uint32_t)(face->planes[1].offset != NO_EDGE) << wheel;
    kpi_face_add(search, wheel, (const float *)face, 1, search->width, shape, 0);
}

// A wheel stands only while its hub is above all its faces' planes. From above that of its top, a
// hull is as near as the faces that rise toward there. Returns false if they cannot be added.
static bool add_hull_faces(struct kpi_face_search *search, uint32_t wheel,
                           const struct kpi_convex *hull, uint32_t shape)
{
    const struct kpi_face_ball *ball = &search->balls[wheel];
    const struct kpi_form *form = &hull->form;
    const uint32_t highest = kpi_hull_facing_face(
        kpi_hull_of(form->geometry), kpi_form_stretch(form, kpi_unapply(&hull->axes, search->up)));
    const struct kpi_hull_face top = kpi_form_face(form, highest);
    struct hull_face found = face_of_hull(hull, &top, ball);
    if (!found.is_in_ball && !ball_meets_convex(search, wheel, hull)) {
        return true;
    }
    add_face(search, wheel, &found.face, shape);
    bool fit = found.fits;
    const kp_vec3 center = kpi_unapply(&hull->axes, kpi_sub(ball->center, hull->center));
    for (uint32_t i = 0; fit && i < kpi_hull_of(form->geometry)->face_count; i++) {
        const struct kpi_hull_face face = kpi_form_face(form, i);
        if (i == highest || kpi_dot(face.normal, top.normal) < LEAST_HULL_RISE ||
            fabsf(kpi_dot(face.normal, center) - face.offset) >= ball->radius) {
            continue;
        }
        found = face_of_hull(hull, &face, ball);
        if (found.is_in_ball) {
            add_face(search, wheel, &found.face, shape);
            fit = found.fits;
        }
    }
    return fit;
}

// Returns false if the wheel's ball holds a part of it that is no face.
static bool add_convex_faces(struct kpi_face_search *search, uint32_t wheel,
                             const struct kpi_convex *convex, uint32_t shape)
{
    if (convex->form.kind == KP_SHAPE_HULL) {
        return add_hull_faces(search, wheel, convex, shape);
    }
    if (!ball_meets_convex(search, wheel, convex)) {
        return true;
    }
    struct kpi_face face = endless_face(convex->axes.y, convex->center);
    const bool is_flat = convex->form.kind == KP_SHAPE_PLANE ||
                         (convex->form.kind == KP_SHAPE_BOX &&
                          face_of_box(convex, &search->balls[wheel], search->up, &face));
    if (is_flat) {
        add_face(search, wheel, &face, shape);
    }
    return is_flat;
}

static void take_terrain(struct kpi_face_search *search, uint32_t index)
{
    struct kpi_face_terrain *terrain = &search->terrain;
    if (search->has_terrain) {
        search->triangles->find_faces(search, 1);
    }
    if (terrain->shape != index && search->known->shape == index) {
        *terrain = *search->known;
    } else if (terrain->shape != index) {
        const struct kpi_shape *shape = kpi_shape_at(search->scene, index);
        terrain->shape = index;
        kpi_shape_place(search->scene, shape, &(kp_position){0, 0, 0}, &terrain->solid);
        terrain->scale = kpi_form_stretch(&terrain->solid.form, kpi_splat(1));
        terrain->is_mapped = kpi_form_is_scaled(&terrain->solid.form) ||
                             kpi_quat_is_turned(kpi_shape_rotation(search->scene, shape));
    }
    search->has_terrain = true;
}

static void add_shape_faces(void *context, const struct kpi_shape *shape, uint32_t index)
{
    struct kpi_face_search *search = context;
    if (kpi_kind_has(shape->kind, KPI_TRAIT_TRIANGLES)) {
        take_terrain(search, index);
        return;
    }
    struct kpi_solid solid;
    struct kpi_convex convex;
    kpi_shape_place(search->scene, shape, search->origin, &solid);
    kpi_solid_to_convex(&solid, &convex);
    do {
        for (uint32_t left = search->wheels; left != 0; left &= left - 1) {
            if (!add_convex_faces(search, kpi_lowest_bit(left), &convex, index)) {
                search->wheels &= ~(1U << kpi_lowest_bit(left));
            }
        }
    } while (kpi_form_next(&convex.form));
}

void kpi_vehicle_find_faces(const struct kpi_wheel_caster *caster,
                            const struct kpi_vehicle *vehicle, struct kpi_face_search *search)
{
    kpi_wheels_visit_still(caster, vehicle, search->origin, &search->box, add_shape_faces, search);
}
