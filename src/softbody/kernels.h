// The loops over all nodes and beams. Forces are summed in the order of the slots, and along each
// ring, whatever the width of the lanes.
#ifndef KPI_SOFTBODY_KERNELS_H
#define KPI_SOFTBODY_KERNELS_H

#include "softbody/beams.h"

// A node's position and velocity, copied side by side for the loops that pick nodes out.
struct kpi_row_pair {
    struct kpi_row position, velocity;
};

// Half a tire: the nodes around one end of an axle. Rings go one to a lane, in blocks.
struct kpi_ring_block {
    uint32_t rays;                        // Of its longest ring.
    uint32_t count;                       // Of rings; the rest are spare rows.
    uint32_t *nodes;                      // Bytes into the rows, by ray and then by ring.
    float *masses;                        // kg, likewise; 0 past a ring's end.
    float *levers;                        // kg m: mass times the way that turning moves each node.
    uint32_t hub[KPI_SOFT_PADDING];       // Bytes into the rows.
    uint32_t axle[2][KPI_SOFT_PADDING];   // Likewise.
    float inertia[KPI_SOFT_PADDING];      // Out: kg m^2.
    float momentum[KPI_SOFT_PADDING];     // Out: kg m^2/s about the axle, relative to the hub.
    float acceleration[KPI_SOFT_PADDING]; // In: rad/s^2.
};

struct kpi_soft_kernels {
    // Call whenever the nodes have changed, before the next two.
    void (*pair)(const struct kpi_soft *soft, struct kpi_row_pair *pairs);

    // Adds the forces of all beams.
    void (*pull)(const struct kpi_soft *soft, const struct kpi_row_pair *pairs,
                 struct kpi_row *forces);

    // Fills in the inertias, momenta and levers of the block's first `count` rings.
    void (*measure_rings)(const struct kpi_row_pair *pairs, struct kpi_ring_block *block,
                          uint32_t count);

    // Adds the forces that give the measured rings their accelerations, and no net force.
    void (*turn_rings)(const struct kpi_ring_block *block, uint32_t count, struct kpi_row *forces);

    // Changes the velocities, and sets the forces back to `steady`.
    void (*accelerate)(const struct kpi_soft *soft, struct kpi_row *forces,
                       const struct kpi_row *steady, float h);
    void (*move)(const struct kpi_soft *soft, float h);

    // Takes the distance that each node may go in `time`, and `more`, from its clearance. Lists the
    // nodes that have none left and returns how many; or KPI_NONE if any has blown up.
    uint32_t (*spend_clearance)(const struct kpi_soft *soft, float *clearances, float time,
                                float more, uint32_t *spent);
};

extern const struct kpi_soft_kernels KPI_ON_ALL_LANES(kpi_soft_kernels);

#endif
