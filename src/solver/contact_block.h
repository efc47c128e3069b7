// One block of contacts, a manifold to a lane. A lane with fewer points than its block has points
// without mass, which never take an impulse.
#ifndef KPI_SOLVER_CONTACT_BLOCK_H
#define KPI_SOLVER_CONTACT_BLOCK_H

#include "solver/contact_solver.h"
#include "solver/rows_lanes.h"

// A symmetric tensor.
struct tensor_lanes {
    lanes xx, yy, zz, xy, xz, yz;
};

struct point_lanes {
    lanes3 lever[2]; // Each body's arm crossed with the normal.
    lanes3 turn[2];  // What a unit impulse adds to its angular velocity.
    lanes mass;
    lanes start;      // m: the separation when the step began.
    lanes separation; // m, now.
    lanes impulse;    // N s in this substep.
    lanes total;      // N s in the whole step.
    lanes approach;   // m/s when the step began.
    lanes radius;     // m from the centre of friction.
};

// Friction acts at one centre for the whole patch, with a torque against twisting.
struct contact_block {

    const struct kpi_contact_entry *entries;
    uint32_t used; // Lanes.
    uint32_t point_count;
    uint32_t impact_passes; // More over the points, for the lanes of `impact`.
    bool bouncy;            // Some lane has restitution.
    bool grounded;          // No second body is dynamic.
    void *rows[2][KPI_WIDTH];

    lane_mask impact; // Where a point closes fast enough to strike in this step.
    lanes inverse_mass[2];
    struct tensor_lanes inverse_inertia[2];
    lanes3 normal;
    lanes3 tangent; // The other is the normal crossed with it.
    lanes3 arm[2];  // To the centre of friction.
    lanes friction;
    lanes slide_mass[3]; // The inverse of the symmetric 2 x 2 response: 11, 12, 22.
    lanes twist_mass;
    lanes slide[2]; // N s along each tangent in this substep.
    lanes twist;    // N m s.
    struct point_lanes points[];
};

KPI_INLINE lanes3 l_tensor_apply(const struct tensor_lanes *t, lanes3 a)
{
    const lanes3x3 full = {{t->xx, t->xy, t->xz}, {t->xy, t->yy, t->yz}, {t->xz, t->yz, t->zz}};
    return l3_apply(&full, a);
}

// How fast a point's gap grows under two motions, given the part that their linear motion makes.
KPI_INLINE lanes l_point_rate(const struct point_lanes *point, lanes linear,
                              const struct motion_lanes *a, const struct motion_lanes *b)
{
    return l_add(linear,
                 l_sub(l3_dot(b->angular, point->lever[1]), l3_dot(a->angular, point->lever[0])));
}

KPI_INLINE lanes l_linear_rate(const struct contact_block *block, const struct motion_lanes *a,
                               const struct motion_lanes *b)
{
    return l3_dot(l3_sub(b->linear, a->linear), block->normal);
}

KPI_INLINE void l_gather_ends(const struct contact_block *block, size_t offset,
                              struct motion_lanes *a, struct motion_lanes *b)
{
    L_GATHER(block->rows[0], offset, *a);
    L_GATHER(block->rows[1], offset, *b);
}

// These lanes start the next substep cold.
KPI_INLINE void l_forget_impulses(struct contact_block *block, lane_mask mask)
{
    for (uint32_t i = 0; i < block->point_count; i++) {
        block->points[i].impulse = l_select(mask, l_zero(), block->points[i].impulse);
    }
    block->slide[0] = l_select(mask, l_zero(), block->slide[0]);
    block->slide[1] = l_select(mask, l_zero(), block->slide[1]);
    block->twist = l_select(mask, l_zero(), block->twist);
}

bool KPI_ON_LANES(kpi_contact_blocks_lay_out)(struct kpi_contact_solver *solver,
                                              struct kpi_arena *arena);
void KPI_ON_LANES(kpi_contact_block_load)(struct contact_block *block,
                                          const struct kpi_contact_solver *solver);
void KPI_ON_LANES(kpi_contact_block_store)(const struct contact_block *block,
                                           const struct kpi_rows *rows, float h);

void KPI_ON_LANES(kpi_contact_blocks_view)(const struct kpi_contact_solver *solver,
                                           struct kpi_contact_view *const *views);
void KPI_ON_LANES(kpi_contact_blocks_relieve)(const struct kpi_contact_solver *solver,
                                              uint32_t first, uint32_t end);

// Asks for the manifolds of a block that is about to be loaded or stored.
KPI_INLINE void l_prefetch_manifolds(const struct contact_block *block)
{
    for (uint32_t lane = 0; lane < block->used; lane++) {
        for (size_t offset = offsetof(struct kpi_manifold, normal);
             offset < sizeof(struct kpi_manifold) + 48; offset += 64) {
            kpi_prefetch((const char *)block->entries[lane].manifold +
                         kpi_min_u32((uint32_t)offset, sizeof(struct kpi_manifold) - 1));
        }
    }
}

// Points at each lane's manifold; unused lanes get `spare`.
KPI_INLINE void l_point_at_manifolds(const struct contact_block *block, struct kpi_manifold *spare,
                                     void **manifolds)
{
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        manifolds[lane] = lane < block->used ? block->entries[lane].manifold : spare;
    }
}

#endif
