#include "geometry/support.h"

kp_vec3 kpi_convex_support(const struct kpi_convex *convex, kp_vec3 direction)
{
    const kp_vec3 core = kpi_narrow(kpi_core_support(convex, kpi_widen(direction)));
    const float rounding = kpi_form_rounding(&convex->form);
    return rounding > 0 ? kpi_add_scaled(core, kpi_unit(direction), rounding) : core;
}
