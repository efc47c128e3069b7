// One block of contacts, a manifold to a lane. A lane with fewer points than its block has points
// without mass, which never take an impulse.
#ifndef KPI_SOLVER_CONTACT_BLOCK_H
#define KPI_SOLVER_CONTACT_BLOCK_H

#include "solver/contact_solver.h"
#include "solver/solver_bodies_lanes.h"

// A symmetric tensor.
struct tensor_lanes {
    lanes xx, yy, zz, xy, xz, yz;
};

struct point_lanes {
    lanes3 lever; // The first body's arm crossed with the normal.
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
    bool yields;            // Some lane does.
    uint32_t spare;         // The solver body of unused lanes.

    lane_mask impact;    // Where a point closes fast enough to strike in this step.
    lane_mask uneven[2]; // Where a body turns more easily about one axis than another.
    lanes inverse_mass[2];
    struct tensor_lanes inverse_inertia[2];
    lanes3 normal;
    lanes3 tangent; // The other is the normal crossed with it.
    lanes3 arm;     // From the first body to the centre of friction.
    lanes3 between; // From the second body to the first.
    lanes friction;
    lanes deepest; // m that the first body may sink into the ground.
    lanes advance; // m/s at which the ground comes at it,
    lanes most;    // and the N s with which that may drive it in a substep, at all points together.
    lanes slide_mass[3]; // The inverse of the symmetric 2 x 2 response: 11, 12, 22.
    lanes twist_mass;
    lanes conveyed[2]; // m/s along each tangent that the second body needs more than the first, not
                       // to slip.
    lanes slide[2];    // N s along each tangent in this substep.
    lanes twist;       // N m s.
    struct point_lanes points[];
};

KPI_INLINE lanes3 l_tensor_apply(const struct tensor_lanes *t, lanes3 a)
{
    const lanes3x3 full = {{t->xx, t->xy, t->xz}, {t->xy, t->yy, t->yz}, {t->xz, t->yz, t->zz}};
    return l3_apply(&full, a);
}

// The two bodies of each contact, in one of the arrays of the solver bodies.
struct ends_lanes {
    void *motions[2][KPI_WIDTH];
    struct motion_lanes a;
    struct motion_lanes b;
};

KPI_INLINE void l_point_at_ends(const struct contact_block *block, uint32_t end,
                                struct kpi_motion *array, void **motions)
{
    const struct kpi_contact_entry *entries = block->entries;
    const uint32_t used = block->used;
    for (uint32_t lane = 0; lane < used; lane++) {
        motions[lane] = &array[entries[lane].bodies[end]];
    }
    for (uint32_t lane = used; lane < KPI_WIDTH; lane++) {
        motions[lane] = &array[block->spare];
    }
}

KPI_INLINE void l_gather_ends(const struct contact_block *block, struct kpi_motion *array,
                              struct ends_lanes *ends)
{
    l_point_at_ends(block, 0, array, ends->motions[0]);
    l_point_at_ends(block, 1, array, ends->motions[1]);
    L_GATHER(ends->motions[0], 0, ends->a);
    L_GATHER(ends->motions[1], 0, ends->b);
}

// What the second body's lever has more than the first's, at every point.
KPI_INLINE lanes3 l_lever_gap(const struct contact_block *block)
{
    return l3_cross(block->between, block->normal);
}

// How fast a point's gap grows under two motions, given the part that their linear motion makes.
KPI_INLINE lanes l_point_rate(const struct point_lanes *point, lanes3 lever_gap, lanes linear,
                              const struct ends_lanes *ends)
{
    return l_add(linear, l_sub(l3_dot(ends->b.angular, l3_add(point->lever, lever_gap)),
                               l3_dot(ends->a.angular, point->lever)));
}

KPI_INLINE lanes l_linear_rate(const struct contact_block *block, const struct ends_lanes *ends)
{
    return l3_dot(l3_sub(ends->b.linear, ends->a.linear), block->normal);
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
void KPI_ON_LANES(kpi_contact_block_load)(const struct kpi_block_plan *plan,
                                          const struct kpi_contact_solver *solver);

// Loads the inertia anew where each end has `turned`, and the masses that follow from that.
void KPI_ON_LANES(kpi_contact_block_turn)(struct contact_block *block,
                                          const struct kpi_solver_bodies *solver_bodies,
                                          const lane_mask *turned);
void KPI_ON_LANES(kpi_contact_block_store)(const struct contact_block *block,
                                           const struct kpi_contact_solver *solver);

// What each point of a block may do in this substep, if some of its lanes yield.
struct yield_lanes {
    lane_mask yields;
    lanes slack[KPI_PATCH_POINTS];
    lanes most[KPI_PATCH_POINTS];
};

void KPI_ON_LANES(kpi_contact_block_yields)(const struct contact_block *block,
                                            const struct kpi_yields *yields,
                                            struct yield_lanes *out);

// At the start of a substep.
void KPI_ON_LANES(kpi_contact_block_aim_yields)(const struct contact_block *block,
                                                const struct kpi_contact_solver *solver);

// Asks for the manifolds of a block that is about to be loaded or stored.
KPI_INLINE void l_prefetch_manifolds(const struct kpi_block_plan *plan,
                                     const struct kpi_contact_solver *solver)
{
    for (uint32_t i = plan->first_entry; i < plan->first_entry + plan->used; i++) {
        for (size_t offset = offsetof(struct kpi_manifold, flags);
             offset < sizeof(struct kpi_manifold) + 48; offset += 64) {
            kpi_prefetch((const char *)&solver->manifolds[solver->entries[i].manifold] +
                         kpi_min_u32((uint32_t)offset, sizeof(struct kpi_manifold) - 1));
        }
    }
}

// Points at each lane's manifold; unused lanes get `spare`.
KPI_INLINE void l_point_at_manifolds(const struct contact_block *block, struct kpi_manifold *all,
                                     struct kpi_manifold *spare, void **manifolds)
{
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        manifolds[lane] = lane < block->used ? &all[block->entries[lane].manifold] : spare;
    }
}

#endif
