// Where a tire of tire_shape.h goes deepest into a plane.
//
// Include this from a *_lanes.c file, or from any other for the scalar build.
#ifndef KPI_VEHICLE_CONTACT_TIRE_SUPPORT_H
#define KPI_VEHICLE_CONTACT_TIRE_SUPPORT_H

#include "math/lanes.h"
#include "vehicle/contact/tire_shape.h"

struct tire_shape_lanes {
    lanes radius;
    lanes half_width;
    lanes crown;
    lanes rounding;
};

KPI_INLINE struct tire_shape_lanes l_tire_shape(const struct kpi_tire_shape *shape)
{
    return (struct tire_shape_lanes){l_set(shape->radius), l_set(shape->half_width),
                                     l_set(shape->crown), l_set(shape->rounding)};
}

// The point of a tire that goes deepest into a plane.
struct tire_support_lanes {
    lanes along;  // m from the middle plane, toward the surface.
    lanes out;    // m from the axle.
    lanes reach;  // m from the hub along the normal.
    lanes cosine; // Of the angle between that and the middle plane.
};

// `sine` is that of the angle between the plane's normal and the wheel's middle plane, from 0 to 1.
KPI_INLINE struct tire_support_lanes l_tire_support(struct tire_shape_lanes shape, lanes sine)
{
    const lanes cosine = l_sqrt(l_at_least(l_sub_mul(l_one(), sine, sine), 1e-12F));
    // From 0 in the middle of the tread to 1 at the shoulder.
    const lanes across = l_clamp(
        l_offset(l_div(sine, l_mul(cosine, l_scale(shape.crown, 2))), -0.5F), l_zero(), l_one());
    const lanes tread = l_sub_mul(shape.radius, l_mul(shape.crown, shape.half_width),
                                  l_add_mul(across, across, across));
    // From 1 at the shoulder to 0 in the middle of the sidewall.
    const lanes side = l_min(l_scale(cosine, 1 / KPI_SIDEWALL_CROWN), l_one());
    const lanes bulge =
        l_mul(l_scale(tread, KPI_SIDEWALL_CROWN / 2), l_sub_mul(l_one(), side, side));
    const lanes along =
        l_add(l_add(l_mul(across, shape.half_width), bulge), l_mul(sine, shape.rounding));
    const lanes out = l_add(l_mul(tread, side), l_mul(cosine, shape.rounding));
    return (struct tire_support_lanes){along, out, l_add_mul(l_mul(along, sine), out, cosine),
                                       cosine};
}

#endif
