// A k-DOP of 26 planes: a box whose 12 edges and 8 corners are bevelled. It has a fixed size and no
// pointers, so it can be state; to all that collides, casts or draws, it is a hull.
//
// The bevels lie as those of a cube that has been stretched into the box, so they cut a thin panel
// as well as a block.
#ifndef KPI_GEOMETRY_DOP_H
#define KPI_GEOMETRY_DOP_H

#include "base/pool.h"
#include "geometry/hull.h"

enum {
    KPI_DOP_BEVELS = 20,
    KPI_DOP_FACES = 6 + KPI_DOP_BEVELS,
    KPI_DOP_CORNERS = 2 * KPI_DOP_FACES - 4, // At most, by Euler's formula.
    KPI_DOP_STEPS = 256,                     // From the middle of the box to each side.
    KPI_DOP_DEEPEST = 6 * KPI_DOP_STEPS      // From a corner to the opposite one.
};

struct kpi_dop {
    struct kpi_slot slot;
    kp_vec3 half;                    // m
    uint32_t bevels[KPI_DOP_BEVELS]; // Steps that each cuts off, summed over the axes.

    // From here on, all follows from the above.
    uint32_t padding;
    struct kpi_hull hull;
    uint8_t room[KPI_DOP_FACES * sizeof(struct kpi_hull_face) +
                 KPI_DOP_CORNERS * (sizeof(kp_vec3) + 3)];
};

// Starts one within a box around the origin. It holds nothing yet.
void kpi_dop_start(struct kpi_dop *dop, kp_vec3 half);

// Moves the bevels out until it holds `box`, which lies within its own.
void kpi_dop_include(struct kpi_dop *dop, struct kpi_box box);

// Works out the hull. Returns false if there is no volume, which cannot be once it holds something.
bool kpi_dop_finish(struct kpi_dop *dop);

#endif
