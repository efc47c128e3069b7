// A dent as one shape sees it: the space that it has cleared, bounded by planes.
#ifndef KPI_DAMAGE_DIE_H
#define KPI_DAMAGE_DIE_H

#include "damage/warp.h"
#include "geometry/polytope.h"
#include "geometry/solid.h"

// m. A shallower dent is not worth the pieces that would stand beside it.
#define KPI_SLIGHTEST_NOTCH 0.015F

enum {
    KPI_DIE_FLOOR,
    KPI_DIE_FLANKS, // Four, in two pairs.
    KPI_DIE_FRONT = KPI_DIE_FLANKS + 4,
    KPI_DIE_PLANES
};

// Each plane holds what the die leaves, so the die is what lies outside all of them.
struct kpi_die {
    struct kpi_half_space planes[KPI_DIE_PLANES];
    float depth;          // m
    float layer;          // m of it in which its own dent may leave metal, as that is smooth.
    struct kpi_box floor; // Around that.
};

// The die is in the solid's frame, and the solid in its body's. Returns false if the dent is round,
// and too slight there.
bool kpi_die_of(struct kpi_die *die, const struct kpi_dent *dent, const struct kpi_solid *solid,
                const struct kpi_warp *warp);

// The plane that a point is least outside, or most inside.
uint32_t kpi_die_nearest(const struct kpi_die *die, kp_vec3 point);

// Whether a point lies deeper in the die than its own dent leaves metal. Then a later dent has put
// it there, or a limit has kept it there.
bool kpi_die_is_filled_at(const struct kpi_die *die, kp_vec3 point);

#endif
