// The farthest point of a convex shape in a direction. It is the inner loop of GJK, and so inlined.
#ifndef KPI_GEOMETRY_SUPPORT_H
#define KPI_GEOMETRY_SUPPORT_H

#include "geometry/convex.h"
#include "geometry/hull.h"
#include "geometry/wide.h"

// In the shape's own axes.
KPI_INLINE kp_vec3 kpi_hull_support(const struct kpi_convex *convex, kp_vec3 direction)
{
    const struct kpi_form *form = &convex->form;
    const kp_vec3 local = kpi_form_stretch(form, kpi_unapply(&convex->axes, direction));
    return kpi_form_corner(form, kpi_hull_farthest_corner(kpi_hull_of(form->geometry), local));
}

KPI_INLINE kpi_wide kpi_triangle_support(const struct kpi_matrix *corners, kpi_wide direction)
{
    const kpi_wide along = kpi_unapply_wide(corners, direction);
    const kp_vec3 *const all[] = {&corners->x, &corners->y, &corners->z};
    const uint32_t first = along.y > along.x;
    const uint32_t third = (along.z > along.x) & (along.z > along.y);
    return kpi_widen(*all[(first & ~third) | third << 1]);
}

// For a box, capsule or cylinder. Both vectors are in its own axes.
KPI_INLINE kpi_wide kpi_primitive_support(const struct kpi_form *form, kpi_wide d)
{
    const double end = d.y < 0 ? -form->half.y : form->half.y;
    if (form->kind == KP_SHAPE_BOX) {
        return (kpi_wide){d.x < 0 ? -form->half.x : form->half.x, end,
                          d.z < 0 ? -form->half.z : form->half.z};
    }
    if (form->kind == KP_SHAPE_CYLINDER) {
        const kpi_wide out = kpi_wide_unit((kpi_wide){d.x, 0, d.z});
        return (kpi_wide){out.x * form->radius, end, out.z * form->radius};
    }
    return (kpi_wide){0, end, 0};
}

// Of the core: the shape less its rounding. `direction` need not be a unit vector.
KPI_INLINE kpi_wide kpi_core_support(const struct kpi_convex *convex, kpi_wide direction)
{
    const kpi_wide center = kpi_widen(convex->center);
    if (convex->form.kind == KP_SHAPE_SPHERE) {
        return center;
    }
    if (convex->form.kind == KPI_SHAPE_TRIANGLE) {
        return kpi_wide_add(center, kpi_triangle_support(&convex->axes, direction));
    }
    const kpi_wide local =
        convex->form.kind == KP_SHAPE_HULL
            ? kpi_widen(kpi_hull_support(convex, kpi_narrow(direction)))
            : kpi_primitive_support(&convex->form, kpi_unapply_wide(&convex->axes, direction));
    return kpi_wide_add(center, kpi_wide_apply(&convex->axes, local));
}

#endif
