#include "vehicle/contact/faces.h"

#include "vehicle/contact/search.h"

#define NO_EDGE 1e9F // m: the offset of a bound that is not there.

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
static bool face_of_box(const struct kpi_convex *box, const struct kpi_tire_solid *ball, kp_vec3 up,
                        struct kpi_face *face)
{
    const kp_vec3 axes[] = {box->axes.x, box->axes.y, box->axes.z};
    const float half[] = {box->form.half.x, box->form.half.y, box->form.half.z};
    const kp_vec3 between = kpi_sub(ball->hub, box->center);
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
    return fabsf(along) + half[wide] > ball->shape.bound;
}

static bool face_of_convex(const struct kpi_convex *convex, const struct kpi_tire_solid *ball,
                           kp_vec3 up, struct kpi_face *face)
{
    switch (convex->form.kind) {
    case KP_SHAPE_BOX:
        return face_of_box(convex, ball, up, face);
    case KP_SHAPE_PLANE:
        set_face_plane(face, 0, convex->axes.y, convex->center);
        for (uint32_t k = 1; k < 4; k++) {
            face->planes[k].normal = KPI_ZERO;
            face->planes[k].offset = NO_EDGE;
        }
        return true;
    default:
        return false;
    }
}

static void add_convex_faces(struct kpi_face_search *search, const struct kpi_convex *convex,
                             uint32_t shape)
{
    for (uint32_t left = search->wheels; left != 0; left &= left - 1) {
        const uint32_t wheel = kpi_lowest_bit(left);
        const float radius = search->balls[wheel].radius;
        const struct kpi_tire_solid ball = {{.crown = 1, .rounding = radius, .bound = radius},
                                            search->balls[wheel].center,
                                            search->up};
        struct kpi_tire_touch touch;
        (void)kpi_tire_touch_guess(&ball, convex, &touch);
        if (touch.depth <= 0) {
            continue;
        }
        struct kpi_face face;
        if (face_of_convex(convex, &ball, search->up, &face)) {
            kpi_face_add(search, wheel, (const float *)&face, 1, search->width, shape, 0);
        } else {
            search->wheels &= ~(1U << wheel);
        }
    }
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
        terrain->is_turned = kpi_quat_is_turned(kpi_shape_rotation(search->scene, shape));
        kpi_shape_place(search->scene, shape, &(kp_position){0, 0, 0}, &terrain->solid);
    }
    search->has_terrain = kpi_solid_is_plain(&terrain->solid);
    search->wheels = search->has_terrain ? search->wheels : 0;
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
        add_convex_faces(search, &convex, index);
    } while (kpi_form_next(&convex.form));
}

void kpi_vehicle_find_faces(const struct kpi_wheel_caster *caster,
                            const struct kpi_vehicle *vehicle, struct kpi_face_search *search)
{
    kpi_wheels_visit_still(caster, vehicle, search->origin, &search->box, add_shape_faces, search);
}
