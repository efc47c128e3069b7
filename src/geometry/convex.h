// Convex shapes, placed in a frame that has the world's axes and an origin near them.
#ifndef KPI_GEOMETRY_CONVEX_H
#define KPI_GEOMETRY_CONVEX_H

#include "geometry/form.h"

struct kpi_convex {
    struct kpi_form form;
    kp_vec3 center;         // Where the shape's own origin is.
    struct kpi_matrix axes; // Its own axes. A triangle keeps its corners here, less `center`.
    // Triangle: bit i if the edge from corner i can catch things. Byte i + 1 narrows the normals
    // that it may give (see triangle.h); zero allows all. Also KPI_EDGES_TWO_SIDED.
    uint32_t sharp_edges;
};

// Moves the shape, and turns it about `pivot`.
void kpi_convex_move(struct kpi_convex *convex, kp_vec3 pivot, kp_quat turn, kp_vec3 shift);

// A point of the shape that is farthest along `direction`, which need not be a unit vector.
kp_vec3 kpi_convex_support(const struct kpi_convex *convex, kp_vec3 direction);

// A sphere is a point, and a capsule a line, grown by this much. What is grown is the core.
KPI_INLINE float kpi_form_rounding(const struct kpi_form *form)
{
    return kpi_kind_has(form->kind, KPI_TRAIT_ROUNDED) ? form->radius : 0;
}

// For a scaled hull, these take a point of the geometry to the world's axes. For a box, that is a
// point of the cube from -1 to 1.
KPI_INLINE struct kpi_matrix kpi_convex_scaled_axes(const struct kpi_convex *convex)
{
    const kp_vec3 scale = convex->form.half;
    return (struct kpi_matrix){kpi_scale(convex->axes.x, scale.x),
                               kpi_scale(convex->axes.y, scale.y),
                               kpi_scale(convex->axes.z, scale.z)};
}

// A point well inside the shape, which a hull's or triangle's own origin need not be.
kp_vec3 kpi_convex_middle(const struct kpi_convex *convex);

// m from that middle to the farthest point of the core.
float kpi_convex_radius(const struct kpi_convex *convex);

// The most that a point of the shape has along a unit vector. Quicker than finding that point.
float kpi_convex_extent(const struct kpi_convex *convex, kp_vec3 direction);

struct kpi_box kpi_convex_bounds(const struct kpi_convex *convex);

#endif
