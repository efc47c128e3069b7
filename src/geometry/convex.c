#include "geometry/convex.h"

#include "geometry/hull.h"
#include "geometry/mass.h"

void kpi_convex_move(struct kpi_convex *convex, kp_vec3 pivot, kp_quat turn, kp_vec3 shift)
{
    const struct kpi_matrix m = kpi_matrix_of(turn);
    const kp_vec3 arm = kpi_sub(convex->center, pivot);
    convex->center = kpi_add(convex->center, kpi_add(kpi_sub(kpi_apply(&m, arm), arm), shift));
    convex->axes = (struct kpi_matrix){kpi_apply(&m, convex->axes.x), kpi_apply(&m, convex->axes.y),
                                       kpi_apply(&m, convex->axes.z)};
}

float kpi_convex_extent(const struct kpi_convex *convex, kp_vec3 direction)
{
    const struct kpi_form *form = &convex->form;
    const kp_vec3 local = kpi_unapply(&convex->axes, direction);
    const float center = kpi_dot(convex->center, direction);
    switch (form->kind) {
    case KP_SHAPE_BOX:
        return center + kpi_dot(kpi_absolute(local), form->half);
    case KP_SHAPE_SPHERE:
        return center + form->radius;
    case KP_SHAPE_CAPSULE:
        return center + fabsf(local.y) * form->half.y + form->radius;
    case KP_SHAPE_CYLINDER:
        return center + fabsf(local.y) * form->half.y +
               sqrtf(local.x * local.x + local.z * local.z) * form->radius;
    case KP_SHAPE_HULL:
        return center + kpi_hull_extent(kpi_hull_of(form->geometry), kpi_form_stretch(form, local));
    default:
        return center + kpi_largest(local);
    }
}

float kpi_convex_radius(const struct kpi_convex *convex)
{
    const struct kpi_form *form = &convex->form;
    const struct kpi_matrix *corners = &convex->axes;
    switch (form->kind) {
    case KP_SHAPE_BOX:
        return kpi_length(form->half);
    case KP_SHAPE_SPHERE:
        return 0;
    case KP_SHAPE_CAPSULE:
        return form->half.y;
    case KP_SHAPE_CYLINDER:
        return sqrtf(form->radius * form->radius + form->half.y * form->half.y);
    case KP_SHAPE_HULL:
        return kpi_form_is_scaled(form)
                   ? kpi_hull_radius_at(kpi_hull_of(form->geometry), form->half)
                   : kpi_hull_of(form->geometry)->radius;
    case KPI_SHAPE_TRIANGLE: {
        const kp_vec3 middle = kpi_apply(corners, kpi_splat(1.0F / 3));
        return sqrtf(kpi_largest((kp_vec3){kpi_length_squared(kpi_sub(corners->x, middle)),
                                           kpi_length_squared(kpi_sub(corners->y, middle)),
                                           kpi_length_squared(kpi_sub(corners->z, middle))}));
    }
    default:
        return KPI_PLANE_REACH;
    }
}

kp_vec3 kpi_convex_middle(const struct kpi_convex *convex)
{
    const struct kpi_matrix *axes = &convex->axes;
    if (convex->form.kind == KP_SHAPE_HULL) {
        const kp_vec3 middle = kpi_form_stretch(&convex->form, convex->form.geometry->bulk.center);
        return kpi_add(convex->center, kpi_apply(axes, middle));
    }
    if (convex->form.kind == KPI_SHAPE_TRIANGLE) {
        return kpi_add(convex->center, kpi_apply(axes, kpi_splat(1.0F / 3)));
    }
    return convex->center;
}

// Bounded only on a side that it faces squarely.
static struct kpi_box bounds_of_plane(kp_vec3 point, kp_vec3 normal)
{
    float low[] = {-KPI_PLANE_REACH, -KPI_PLANE_REACH, -KPI_PLANE_REACH};
    float high[] = {KPI_PLANE_REACH, KPI_PLANE_REACH, KPI_PLANE_REACH};
    const uint32_t axis = kpi_largest_axis(kpi_absolute(normal));
    if (kpi_part(normal, (axis + 1) % 3) == 0 && kpi_part(normal, (axis + 2) % 3) == 0) {
        (kpi_part(normal, axis) > 0 ? high : low)[axis] = kpi_part(point, axis);
    }
    return (struct kpi_box){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

static struct kpi_box bounds_of_hull(const struct kpi_hull *hull, struct kpi_matrix axes)
{
    const kp_vec3 x = {axes.x.x, axes.y.x, axes.z.x};
    const kp_vec3 y = {axes.x.y, axes.y.y, axes.z.y};
    const kp_vec3 z = {axes.x.z, axes.y.z, axes.z.z};
    return (struct kpi_box){
        {-kpi_hull_extent(hull, kpi_negate(x)), -kpi_hull_extent(hull, kpi_negate(y)),
         -kpi_hull_extent(hull, kpi_negate(z))},
        {kpi_hull_extent(hull, x), kpi_hull_extent(hull, y), kpi_hull_extent(hull, z)}};
}

struct kpi_box kpi_convex_bounds(const struct kpi_convex *convex)
{
    const struct kpi_form *form = &convex->form;
    const struct kpi_matrix *axes = &convex->axes;
    const kp_vec3 ends = kpi_scale(kpi_absolute(axes->y), form->half.y);
    struct kpi_box box;
    switch (form->kind) {
    case KP_SHAPE_BOX:
        return kpi_box_around(convex->center, kpi_turned_extents(axes, form->half));
    case KP_SHAPE_SPHERE:
        return kpi_box_around(convex->center, kpi_splat(form->radius));
    case KP_SHAPE_CAPSULE:
        return kpi_box_around(convex->center, kpi_add(ends, kpi_splat(form->radius)));
    case KP_SHAPE_CYLINDER: {
        const kp_vec3 s = kpi_add(kpi_times(axes->x, axes->x), kpi_times(axes->z, axes->z));
        const kp_vec3 rim = {sqrtf(s.x), sqrtf(s.y), sqrtf(s.z)};
        return kpi_box_around(convex->center, kpi_add_scaled(ends, rim, form->radius));
    }
    case KP_SHAPE_PLANE:
        return bounds_of_plane(convex->center, axes->y);
    case KPI_SHAPE_TRIANGLE:
        box =
            kpi_box_include(kpi_box_include((struct kpi_box){axes->x, axes->x}, axes->y), axes->z);
        break;
    case KP_SHAPE_HULL:
        box = bounds_of_hull(kpi_hull_of(form->geometry),
                             kpi_form_is_scaled(form) ? kpi_convex_scaled_axes(convex) : *axes);
        break;
    default:
        box = kpi_form_bounds(form);
        box = kpi_box_around(kpi_apply(axes, kpi_box_center(box)),
                             kpi_turned_extents(axes, kpi_box_half(box)));
        break;
    }
    return (struct kpi_box){kpi_add(box.low, convex->center), kpi_add(box.high, convex->center)};
}
