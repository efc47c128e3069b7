// Faces that a flush neighbour hides. Where pieces of a wall or a floor stand end to end, something
// that slides along them dips a little into one, and would run into the end of the next.
//
//            viewer  o -->
//                          | probe
//       -------------------v-+--------------   the shared surface
//         neighbour        <-* point    piece
//                     normal |
//
// A point of a piece is hidden if the viewer is over one of the piece's faces, and another solid
// goes on from that face on the side where the normal points.
#ifndef KPI_COLLISION_SEAMS_H
#define KPI_COLLISION_SEAMS_H

#include "collision/broad_phase.h"

// m that a viewer may be sunk in the shared surface already.
#define KPI_SEAM_OVERLAP 0.05F

// All is where it is now, as seen from `origin`.
struct kpi_seam_query {
    kp_position origin;
    uint32_t shape;
    const struct kpi_convex *piece; // The shape itself, or the triangle of it that was met.
    const kp_vec3 *points;          // On the piece.
    uint32_t count;
    kp_vec3 normal; // Unit, out of the piece.
    float depth;    // m below the shared surface that a point may be.

    kp_vec3 viewer;                        // The middle of what meets it,
    const struct kpi_convex *viewer_piece; // and its shape.
    uint32_t viewer_body;                  // Neighbours count only if they would stop this body,
    struct kpi_filter filter;              // with this filter
    uint32_t query_mask;                   // and this mask.
    bool own_body_only;                    // Other bodies do not count as neighbours.
};

// False if no point of the piece can be hidden. Quick.
bool kpi_piece_may_have_seams(const struct kpi_convex *piece);

// Whether all the points of a piece that may have seams are hidden. If so, `surface` is the normal
// of the shared surface. It only reads, so workers may call it.
bool kpi_seam_hides(const struct kpi_scene *scene, const struct kpi_broad_phase *broad,
                    const struct kpi_seam_query *query, kp_vec3 *surface);

#endif
