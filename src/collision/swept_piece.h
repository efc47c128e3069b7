// Where a convex piece goes within the step, as a mesh or height field sees it. Each of its points
// stays near the straight line between its first place and its last. So the two poses bound its way
// far more tightly than its speed does, above all when it rolls.
#ifndef KPI_COLLISION_SWEPT_PIECE_H
#define KPI_COLLISION_SWEPT_PIECE_H

#include "geometry/collide.h"
#include "geometry/mesh.h"

struct kpi_swept_piece {
    const struct kpi_convex *start;
    struct kpi_convex end;
    float bulge;           // m that a point can stray from its line.
    struct kpi_box bounds; // Holds every triangle that it may need a contact with.
    const struct kpi_mesh_kernels *kernels;
    struct kpi_cloud corners; // In both poses. It is empty for a round piece, or one with too many.
};

// The piece travels as `own`, and the triangles as `frame`, whose reach plays no part.
void kpi_swept_piece_set(struct kpi_swept_piece *swept, const struct kpi_convex *piece,
                         const struct kpi_travel *own, const struct kpi_travel *frame,
                         const struct kpi_mesh_kernels *kernels);

// Whether one of a few planes shows that it needs no contact with a triangle.
bool kpi_swept_piece_misses(const struct kpi_swept_piece *swept, const struct kpi_convex *triangle);

// Whether a quick look shows that it stays `gap` m from the triangle. The gap must be less than the
// drift of a manifold.
bool kpi_swept_piece_keeps_gap(const struct kpi_swept_piece *swept,
                               const struct kpi_convex *triangle, float gap);

#endif
