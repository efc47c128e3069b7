// Size and mass of a shape, in its own frame.
#ifndef KPI_GEOMETRY_MASS_H
#define KPI_GEOMETRY_MASS_H

#include "geometry/convex.h"

// At a density of 1 kg/m^3.
struct kpi_bulk {
    float volume;              // m^3. 0 for a plane, a height field or a mesh that is not closed.
    kp_vec3 center;            // m.
    struct kpi_matrix inertia; // m^5, about the centre.
};

struct kpi_bulk kpi_form_bulk(const struct kpi_form *form);

// A plane's bounds reach KPI_PLANE_REACH sideways and down.
#define KPI_PLANE_REACH 4e9F // m
struct kpi_box kpi_form_bounds(const struct kpi_form *form);

#endif
