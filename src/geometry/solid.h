// A shape of any kind, placed in a frame that has the world's axes and an origin near the question
// being asked: the rays, casts and overlaps that treat all kinds alike.
#ifndef KPI_GEOMETRY_SOLID_H
#define KPI_GEOMETRY_SOLID_H

#include "geometry/form.h"
#include "geometry/geometry.h"
#include "geometry/shared.h"

struct kpi_solid {
    struct kpi_form form;
    kp_position center;     // The shape's own origin, which for terrain can be far away.
    struct kpi_matrix axes; // Its own axes.
    uint32_t slots;         // Bit i: the triangles of material slot i take part.
    uint32_t deformable;
    bool two_sided; // Each triangle of a mesh is visited twice: as its front and as its back.
    const struct kpi_mesh_kernels *kernels;
    const struct kpi_deformable_meshes
        *deformables; // If not null, these answer for it, and its form only bounds it.
};

KPI_INLINE bool kpi_form_has_triangles(const struct kpi_form *form)
{
    return kpi_kind_has(form->kind, KPI_TRAIT_TRIANGLES);
}

// Only then may code go straight to a mesh's tree or a field's heights.
KPI_INLINE bool kpi_solid_is_plain(const struct kpi_solid *solid)
{
    return !solid->two_sided && !kpi_form_is_scaled(&solid->form);
}

// A hull may be the first of several convex pieces: see polytope.h.
KPI_INLINE bool kpi_form_has_next(const struct kpi_form *form)
{
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a hull has a geometry.
    return form->kind == KP_SHAPE_HULL && form->geometry->next_piece != 0;
}

// Makes the form its next piece. Returns false if it was the last.
KPI_INLINE bool kpi_form_next(struct kpi_form *form)
{
    if (!kpi_form_has_next(form)) {
        return false;
    }
    form->geometry = (const void *)((const char *)form->geometry + form->geometry->next_piece);
    return true;
}

// Any solid without triangles; of several pieces, the first. A plane's centre slides along it to
// near the origin.
struct kpi_convex kpi_solid_convex(const struct kpi_solid *solid);
void kpi_solid_to_convex(const struct kpi_solid *solid, struct kpi_convex *out); // In place.

// Returns false to stop the walk.
typedef bool (*kpi_triangle_visitor)(void *context, const struct kpi_convex *triangle,
                                     uint32_t index, uint32_t slot);

// Visits each triangle whose own bounds overlap `box`, and perhaps a few more, in an order that
// depends on the geometry alone. Returns false if the visitor stopped it.
bool kpi_solid_triangles(const struct kpi_solid *solid, struct kpi_box box,
                         kpi_triangle_visitor visit, void *context);

// The same for a visitor that does not read `sharp_edges`, which a scale makes dear.
bool kpi_solid_bare_triangles(const struct kpi_solid *solid, struct kpi_box box,
                              kpi_triangle_visitor visit, void *context);

// The same for a box that moves along the unit vector `direction`, as far as `*reach`, which the
// visitor may shorten. Near triangles mostly come first, and some may come twice. The visitor
// cannot stop it, and is not told of sharp edges.
void kpi_solid_triangles_along(const struct kpi_solid *solid, struct kpi_box box, kp_vec3 direction,
                               const float *reach, kpi_triangle_visitor visit, void *context);

// True only if kpi_solid_triangles() would visit nothing for any box inside this one. Quick.
bool kpi_solid_is_clear(const struct kpi_solid *solid, struct kpi_box box);

struct kpi_hit {
    float distance;    // m along the direction. Going in: the farthest that is of interest.
    kp_vec3 normal;    // Unit, out of the solid, against the direction.
    kp_vec3 point;     // On the solid.
    uint32_t triangle; // KPI_NONE for a solid without triangles.
    uint32_t slot;     // The triangle's material slot, or 0.
};

// How a ray or cast treats what is behind a surface.
enum {
    KPI_CAST_FRONTS_ONLY = 1, // Triangles that face away are passed.
    KPI_CAST_SKIP_INSIDE = 2  // A piece that overlaps the start is passed, not hit at 0.
};

// Triangles that move and have two sides. The feature that moves them answers queries on them.
struct kpi_deformable_meshes {
    bool (*ray)(const struct kpi_solid *solid, kp_vec3 origin, kp_vec3 direction,
                struct kpi_hit *hit);
    bool (*cast)(const struct kpi_solid *solid, const struct kpi_convex *moving, kp_vec3 direction,
                 uint32_t options, struct kpi_hit *hit);
    bool (*overlaps)(const struct kpi_solid *solid, const struct kpi_convex *convex,
                     struct kpi_hit *hit);
    // m/s, where the deformable mesh is nearest to a point of the world.
    kp_vec3 (*velocity)(const struct kpi_deformable_meshes *deformables, uint32_t deformable,
                        kp_position point);
};

// Both replace `hit` and return true if they meet the solid at `hit->distance` or nearer.
// `direction` is a unit vector. Among triangles equally near, the lowest index wins.
bool kpi_solid_ray(const struct kpi_solid *solid, kp_vec3 origin, kp_vec3 direction,
                   uint32_t options, struct kpi_hit *hit);
bool kpi_solid_cast(const struct kpi_solid *solid, const struct kpi_convex *moving,
                    kp_vec3 direction, uint32_t options, struct kpi_hit *hit);

struct kpi_ray_job {
    struct kpi_solid solid;
    kp_vec3 origin;
    kp_vec3 direction;
    uint32_t options;
    struct kpi_hit hit;
    bool met;
};

// kpi_solid_ray() for up to KPI_RAYS_AT_ONCE jobs. On large meshes this is much faster, since one
// ray works while another waits for memory.
void kpi_solid_rays(struct kpi_ray_job *jobs, uint32_t count);

// On overlap, sets the hit's `triangle` (the lowest) and `slot`.
bool kpi_solid_overlaps(const struct kpi_solid *solid, const struct kpi_convex *convex,
                        struct kpi_hit *hit);

#endif
