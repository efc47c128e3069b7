#include "geometry/shared.h"
#include "geometry/wide.h"

static struct kpi_bulk bulk_of_diagonal(float volume, kp_vec3 moments)
{
    return (struct kpi_bulk){
        volume, KPI_ZERO, {{moments.x, 0, 0}, {0, moments.y, 0}, {0, 0, moments.z}}};
}

// A cylinder along Y. With `capped`, half a ball sits on each end.
static struct kpi_bulk bulk_of_round(float radius, float half, bool capped)
{
    const float squared = radius * radius;
    const float tube = 2 * KPI_PI_F * squared * half;
    const float ball = capped ? 4 * KPI_PI_F / 3 * squared * radius : 0;
    const float along = (tube / 2 + ball * 0.4F) * squared;

    // Half a ball has its centre of mass 3/8 of the radius from its flat side.
    const float across = tube * (squared / 4 + half * half / 3) +
                         ball * (0.4F * squared + half * half + 0.75F * half * radius);
    return bulk_of_diagonal(tube + ball, (kp_vec3){across, along, across});
}

struct kpi_bulk kpi_form_bulk(const struct kpi_form *form)
{
    switch (form->kind) {
    case KP_SHAPE_BOX: {
        const float volume = 8 * form->half.x * form->half.y * form->half.z;
        const kp_vec3 s = kpi_scale(kpi_times(form->half, form->half), volume / 3);
        return bulk_of_diagonal(volume, (kp_vec3){s.y + s.z, s.z + s.x, s.x + s.y});
    }
    case KP_SHAPE_SPHERE:
        return bulk_of_round(form->radius, 0, true);
    case KP_SHAPE_CAPSULE:
    case KP_SHAPE_CYLINDER:
        return bulk_of_round(form->radius, form->half.y, form->kind == KP_SHAPE_CAPSULE);
    case KP_SHAPE_HULL:
    case KP_SHAPE_MESH:
        return form->geometry->bulk;
    default:
        return bulk_of_diagonal(0, KPI_ZERO);
    }
}

void kpi_bulk_add(struct kpi_bulk_sum *sum, kp_vec3 a, kp_vec3 b, kp_vec3 c)
{
    kpi_wide p[4] = {kpi_wide_sub(kpi_widen(a), sum->apex), kpi_wide_sub(kpi_widen(b), sum->apex),
                     kpi_wide_sub(kpi_widen(c), sum->apex)};
    p[3] = kpi_wide_add(kpi_wide_add(p[0], p[1]), p[2]);
    const double volume = kpi_wide_dot(p[0], kpi_wide_cross(p[1], p[2]));
    sum->volume += volume;
    sum->first = kpi_wide_add_scaled(sum->first, p[3], volume);

    // Over a tetrahedron, the integral of p p^T is V / 20 times the sum of that product for each
    // corner and for the corners' sum.
    for (uint32_t i = 0; i < 4; i++) {
        const kpi_wide squares = {p[i].x * p[i].x, p[i].y * p[i].y, p[i].z * p[i].z};
        const kpi_wide products = {p[i].y * p[i].z, p[i].z * p[i].x, p[i].x * p[i].y};
        sum->squares = kpi_wide_add_scaled(sum->squares, squares, volume);
        sum->products = kpi_wide_add_scaled(sum->products, products, volume);
    }
}

struct kpi_bulk kpi_bulk_finish(const struct kpi_bulk_sum *sum)
{
    const double volume = sum->volume / 6;
    const double spread = (sum->squares.x + sum->squares.y + sum->squares.z) / 120;

    // A sheet with two sides sums to rounding noise, of either sign.
    if (!(volume > 1e-30 && spread > 0)) {
        return bulk_of_diagonal(0, KPI_ZERO);
    }
    const kpi_wide c = kpi_wide_scale(sum->first, 1 / (24 * volume));
    const kp_vec3 s =
        kpi_narrow(kpi_wide_add_scaled(kpi_wide_scale(sum->squares, 1.0 / 120),
                                       (kpi_wide){c.x * c.x, c.y * c.y, c.z * c.z}, -volume));
    const kp_vec3 p =
        kpi_narrow(kpi_wide_add_scaled(kpi_wide_scale(sum->products, -1.0 / 120),
                                       (kpi_wide){c.y * c.z, c.z * c.x, c.x * c.y}, volume));
    if (!(kpi_smallest(s) > 0)) {
        return bulk_of_diagonal(0, KPI_ZERO);
    }
    return (struct kpi_bulk){(float)volume,
                             kpi_narrow(kpi_wide_add(c, sum->apex)),
                             {{s.y + s.z, p.z, p.y}, {p.z, s.z + s.x, p.x}, {p.y, p.x, s.x + s.y}}};
}

struct kpi_box kpi_form_bounds(const struct kpi_form *form)
{
    const float radius = form->radius;
    switch (form->kind) {
    case KP_SHAPE_BOX:
        return kpi_box_around(KPI_ZERO, form->half);
    case KP_SHAPE_SPHERE:
        return kpi_box_around(KPI_ZERO, kpi_splat(radius));
    case KP_SHAPE_CAPSULE:
        return kpi_box_around(KPI_ZERO, (kp_vec3){radius, form->half.y + radius, radius});
    case KP_SHAPE_CYLINDER:
        return kpi_box_around(KPI_ZERO, (kp_vec3){radius, form->half.y, radius});
    case KP_SHAPE_PLANE:
        return (struct kpi_box){kpi_splat(-KPI_PLANE_REACH), {KPI_PLANE_REACH, 0, KPI_PLANE_REACH}};
    default:
        return form->geometry->bounds;
    }
}
