// Solves blocks of contacts.
#include "solver/contact_block.h"

// A contact is an overdamped spring, so that overlap goes without adding energy. It is the same at
// every rate. A tall stack rings for ever once the frequency nears the substeps' over 2 pi, or the
// damping ratio is so high that warm starting leaks too little.
#define CONTACT_FREQUENCY 40.0F // Hz
#define CONTACT_DAMPING 2.5F    // As a ratio to the critical.
#define GROUND_FREQUENCY 60.0F  // Hz

enum {
    BOUNCE_PASSES = 4
};

// How an overlapping point yields: impulse = -mass * share * (rate + bias) - leak * impulse.
struct softness {
    float bias_rate; // 1/s
    float share;
    float leak;
};

static struct softness softness_of(float frequency, float h)
{
    const float omega = 2 * KPI_PI_F * frequency;
    const float damping = 2 * CONTACT_DAMPING + h * omega;
    const float firmness = h * omega * damping;
    return (struct softness){omega / damping, firmness / (1 + firmness), 1 / (1 + firmness)};
}

KPI_INLINE void scatter_ends(const struct contact_block *block, const struct ends_lanes *ends)
{
    L_SCATTER(ends->motions[0], 0, ends->a);
    if (!block->grounded) {
        L_SCATTER(ends->motions[1], 0, ends->b);
    }
}

// Applies an angular impulse to each body: against the first, and for the second.
KPI_INLINE void turn_ends(const struct contact_block *block, lanes3 first, lanes3 second,
                          struct ends_lanes *ends)
{
    ends->a.angular = l3_sub(ends->a.angular, l_tensor_apply(&block->inverse_inertia[0], first));
    ends->b.angular = l3_add(ends->b.angular, l_tensor_apply(&block->inverse_inertia[1], second));
}

// The tensors are applied before the impulse, which is known last, so that they need not wait.
KPI_INLINE void turn_by_point(const struct contact_block *block, const struct point_lanes *point,
                              lanes3 lever_gap, lanes impulse, struct ends_lanes *ends)
{
    const lanes3 first = l_tensor_apply(&block->inverse_inertia[0], point->lever);
    const lanes3 second =
        l_tensor_apply(&block->inverse_inertia[1], l3_add(point->lever, lever_gap));
    ends->a.angular = l3_sub_scaled(ends->a.angular, first, impulse);
    ends->b.angular = l3_add_scaled(ends->b.angular, second, impulse);
}

KPI_INLINE void push_ends(const struct contact_block *block, lanes3 impulse,
                          struct ends_lanes *ends)
{
    ends->a.linear = l3_sub_scaled(ends->a.linear, impulse, block->inverse_mass[0]);
    ends->b.linear = l3_add_scaled(ends->b.linear, impulse, block->inverse_mass[1]);
}

// Another worker may have had a block's solver bodies in the last colour. A plain read would share
// them with it, and the write would then wait again. Asking for all at once would stall too, so the
// block before asks for a part at a time, between its sums.
struct claim {
    const struct kpi_contact_entry *entries; // Of a full block, or null.
    const struct kpi_motion *velocity;
};

enum {
    CLAIM_PARTS = 4
};

KPI_INLINE void claim_bodies(struct claim claim, uint32_t part)
{
    if (claim.entries == NULL) {
        return;
    }
    const struct kpi_contact_entry *entries = claim.entries;
    const bool grounded = entries->colour >= KPI_COLOURS_OF_A_KIND;
    KPI_UNROLLED
    for (uint32_t lane = part * KPI_WIDTH / CLAIM_PARTS;
         lane != (part + 1) * KPI_WIDTH / CLAIM_PARTS; lane++) {
        kpi_prefetch_to_write(&claim.velocity[entries[lane].bodies[0]]);
        if (!grounded) {
            kpi_prefetch_to_write(&claim.velocity[entries[lane].bodies[1]]);
        }
    }
}

static void warm_start_contacts(const struct contact_block *block,
                                const struct kpi_solver_bodies *solver_bodies, struct claim next)
{
    struct ends_lanes ends;
    l_gather_ends(block, solver_bodies->velocity, &ends);
    claim_bodies(next, 0);
    const lanes3 sliding = l3_add_scaled(l3_scale(block->tangent, block->slide[0]),
                                         l3_cross(block->normal, block->tangent), block->slide[1]);
    lanes3 torque = l3_add_scaled(l3_cross(block->arm, sliding), block->normal, block->twist);
    claim_bodies(next, 1);
    lanes pressing = l_zero();
    for (uint32_t i = 0; i < block->point_count; i++) {
        torque = l3_add_scaled(torque, block->points[i].lever, block->points[i].impulse);
        pressing = l_add(pressing, block->points[i].impulse);
    }
    const lanes3 impulse = l3_add_scaled(sliding, block->normal, pressing);
    claim_bodies(next, 2);
    push_ends(block, impulse, &ends);
    turn_ends(block, torque, l3_add(torque, l3_cross(block->between, impulse)), &ends);
    claim_bodies(next, 3);
    scatter_ends(block, &ends);
}

// `pressing` is what the points have just added along the normal, which friction does not feel.
KPI_INLINE void solve_friction(struct contact_block *block, lanes load, lanes twist_load,
                               lanes pressing, struct ends_lanes *ends, struct claim next)
{
    const struct motion_lanes *a = &ends->a;
    const struct motion_lanes *b = &ends->b;
    const lanes3 second_arm = l3_add(block->arm, block->between);
    const lanes spin = l3_dot(l3_sub(b->angular, a->angular), block->normal);
    const lanes twist = l_limit(l_sub_mul(block->twist, block->twist_mass, spin),
                                l_mul(block->friction, twist_load));
    const lanes3 torque = l3_scale(block->normal, l_sub(twist, block->twist));
    turn_ends(block, torque, torque, ends);
    block->twist = twist;
    claim_bodies(next, 2);

    const lanes3 across = l3_cross(block->normal, block->tangent);
    const lanes3 slip = l3_sub(l3_add(b->linear, l3_cross(b->angular, second_arm)),
                               l3_add(a->linear, l3_cross(a->angular, block->arm)));
    const lanes u = l_sub(l3_dot(slip, block->tangent), block->conveyed[0]);
    const lanes v = l_sub(l3_dot(slip, across), block->conveyed[1]);
    lanes first =
        l_sub(block->slide[0], l_add_mul(l_mul(block->slide_mass[0], u), block->slide_mass[1], v));
    lanes second =
        l_sub(block->slide[1], l_add_mul(l_mul(block->slide_mass[1], u), block->slide_mass[2], v));
    claim_bodies(next, 3);

    // Sliding friction opposes the slip itself, so there the step uses one mass for both tangents.
    const lanes most = l_mul(block->friction, load);
    const lane_mask slides = l_less(l_square(most), l_add_mul(l_square(first), second, second));
    if (l_any(slides)) {
        const lanes mass =
            l_sub(l_min(block->slide_mass[0], block->slide_mass[2]), l_abs(block->slide_mass[1]));
        const lanes gentle =
            l_max(mass, l_scale(l_min(block->slide_mass[0], block->slide_mass[2]), 0.1F));
        const lanes x = l_sub_mul(block->slide[0], gentle, u);
        const lanes y = l_sub_mul(block->slide[1], gentle, v);
        const lanes size = l_sqrt(l_add_mul(l_square(x), y, y));
        const lanes share = l_min(l_div(most, l_at_least(size, 1e-20F)), l_one());
        first = l_select(slides, l_mul(x, share), first);
        second = l_select(slides, l_mul(y, share), second);
    }
    const lanes3 sliding = l3_add_scaled(l3_scale(block->tangent, l_sub(first, block->slide[0])),
                                         across, l_sub(second, block->slide[1]));
    block->slide[0] = first;
    block->slide[1] = second;
    push_ends(block, l3_add_scaled(sliding, block->normal, pressing), ends);
    turn_ends(block, l3_cross(block->arm, sliding), l3_cross(second_arm, sliding), ends);
}

// One pass over the points. With `masked`, only the block's impacts change. Returns what it added
// along the normal, whose linear part is left to the caller but for `linear`, the rate that it
// makes. `yields` is null if no lane does.
KPI_INLINE lanes solve_points(struct contact_block *block, const struct yield_lanes *yields,
                              struct softness soft, float h, bool relaxing, bool masked,
                              lanes *linear, struct ends_lanes *ends)
{
    const lanes3 lever_gap = l_lever_gap(block);
    const lanes response = l_add(block->inverse_mass[0], block->inverse_mass[1]);
    lanes pressing = l_zero();
    lanes spare = block->most;
    for (uint32_t i = 0; block->grounded && i < block->point_count; i++) {
        spare = l_sub(spare, block->points[i].impulse);
    }
    for (uint32_t i = 0; i < block->point_count; i++) {
        struct point_lanes *point = &block->points[i];
        lanes gap = point->separation;
        if (yields != NULL) {
            // As kpi_yield_gap().
            gap = l_select(yields->yields, l_at_least(l_add(gap, yields->slack[i]), KPI_NEGLIGIBLE),
                           gap);
        }
        // A point that is still apart may close its gap in this substep, and no more.
        const lane_mask apart = l_positive(gap);
        const lanes bias = l_select(apart, l_scale(gap, 1 / h),
                                    l_at_least(l_scale(gap, soft.bias_rate), -KPI_FASTEST_PUSH));
        const lanes mass = l_select(apart, point->mass, l_scale(point->mass, soft.share));
        const lanes kept = l_select(apart, point->impulse, l_scale(point->impulse, 1 - soft.leak));
        const lanes rate = l_point_rate(point, lever_gap, l_add(*linear, bias), ends);
        lanes impulse = l_at_least(l_sub_mul(kept, mass, rate), 0);
        if (!relaxing && block->grounded) {
            const lanes room = l_at_least(l_add(point->separation, block->deepest), 0);
            const lanes excess = l_add_mul(l_sub(rate, bias), room, l_set(1 / h));
            impulse = l_max(impulse, l_sub_mul(point->impulse, point->mass, excess));
        }
        if (block->grounded) {
            // Whatever its bound, ground that moves resists as much as if it stood still.
            const lanes resisting = l_mul(point->mass, l_sub(bias, l_add(rate, block->advance)));
            const lanes more = l_max(l_sub(spare, pressing), resisting);
            impulse = l_min(impulse, l_at_least(l_add(point->impulse, more), 0));
        }
        if (relaxing) {
            // Relaxing must not stop a point that has yet to arrive: that is for the next substep.
            impulse =
                l_select(l_both(apart, l_at_most(point->impulse, l_zero())), l_zero(), impulse);
        }
        if (yields != NULL) {
            impulse = l_select(yields->yields, l_min(impulse, yields->most[i]), impulse);
        }
        impulse = masked ? l_select(block->impact, impulse, point->impulse) : impulse;
        const lanes change = l_sub(impulse, point->impulse);
        point->impulse = impulse;
        turn_by_point(block, point, lever_gap, change, ends);
        *linear = l_add_mul(*linear, response, change);
        pressing = l_add(pressing, change);
    }
    return pressing;
}

KPI_INLINE void solve_block(struct contact_block *block, const struct yield_lanes *yields,
                            const struct kpi_solver_bodies *solver_bodies, struct softness soft,
                            bool relaxing, float h, struct claim next)
{
    struct ends_lanes ends;
    l_gather_ends(block, solver_bodies->velocity, &ends);
    claim_bodies(next, 0);
    lanes linear = l_linear_rate(block, &ends);
    lanes pressing = solve_points(block, yields, soft, h, relaxing, false, &linear, &ends);
    for (uint32_t pass = 0; pass < block->impact_passes; pass++) {
        pressing =
            l_add(pressing, solve_points(block, yields, soft, h, relaxing, true, &linear, &ends));
    }
    claim_bodies(next, 1);
    lanes load = l_zero();
    lanes twist_load = l_zero();
    for (uint32_t i = 0; i < block->point_count; i++) {
        load = l_add(load, block->points[i].impulse);
        twist_load = l_add_mul(twist_load, block->points[i].impulse, block->points[i].radius);
    }
    solve_friction(block, load, twist_load, pressing, &ends, next);
    scatter_ends(block, &ends);
}

static void solve_contacts(struct contact_block *block,
                           const struct kpi_solver_bodies *solver_bodies, struct softness soft,
                           float h, struct claim next)
{
    solve_block(block, NULL, solver_bodies, soft, false, h, next);
}

static void solve_yielding_contacts(struct contact_block *block,
                                    const struct kpi_contact_solver *solver, struct softness soft,
                                    bool relaxing, struct claim next)
{
    struct yield_lanes yields;
    KPI_ON_LANES(kpi_contact_block_yields)(block, solver->yields, &yields);
    solve_block(block, &yields, solver->bodies, soft, relaxing, solver->h, next);
}

// The gap is linear in the displacements, which is exact for a rolling sphere or wheel.
KPI_INLINE void update_separations(struct contact_block *block,
                                   const struct kpi_solver_bodies *solver_bodies)
{
    struct ends_lanes ends;
    l_gather_ends(block, solver_bodies->displacement, &ends);
    const lanes3 lever_gap = l_lever_gap(block);
    const lanes linear = l_linear_rate(block, &ends);
    for (uint32_t i = 0; i < block->point_count; i++) {
        struct point_lanes *point = &block->points[i];
        point->separation = l_add(point->start, l_point_rate(point, lever_gap, linear, &ends));
    }
    if (l_any(l_either(block->uneven[0], block->uneven[1]))) {
        const lanes stale = l_set(KPI_STALE_TURN * KPI_STALE_TURN);
        const lane_mask turned[] = {
            l_both(block->uneven[0], l_less(stale, l3_dot(ends.a.angular, ends.a.angular))),
            l_both(block->uneven[1], l_less(stale, l3_dot(ends.b.angular, ends.b.angular)))};
        if (l_any(l_either(turned[0], turned[1]))) {
            KPI_ON_LANES(kpi_contact_block_turn)(block, solver_bodies, turned);
        }
    }
}

// The impulse that stopped an impact is not needed again, and taking it back would leave a bounce.
KPI_INLINE void close_substep(struct contact_block *block)
{
    for (uint32_t i = 0; i < block->point_count; i++) {
        struct point_lanes *point = &block->points[i];
        point->total = l_add(point->total, point->impulse);
    }
    l_forget_impulses(block, block->impact);
}

static void relax_contacts(struct contact_block *block, const struct kpi_contact_solver *solver,
                           uint32_t when, struct claim next)
{
    if ((when & KPI_RELAX_FIRST) != 0) {
        update_separations(block, solver->bodies);
    }
    const struct softness rigid = {0, 1, 0};
    if (block->yields) {
        solve_yielding_contacts(block, solver, rigid, true, next);
    } else {
        solve_block(block, NULL, solver->bodies, rigid, true, solver->h, next);
    }
    if ((when & KPI_RELAX_LAST) != 0) {
        close_substep(block);
    }
}

static void move_blocks(const struct kpi_contact_solver *solver, uint32_t pass, uint32_t first,
                        uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        if (i + 1 < end) {
            l_prefetch_manifolds(&solver->blocks[i + 1], solver);
        }
        if (pass == KPI_CONTACTS_LOAD) {
            KPI_ON_LANES(kpi_contact_block_load)(&solver->blocks[i], solver);
        } else {
            KPI_ON_LANES(kpi_contact_block_store)(solver->blocks[i].block, solver);
        }
    }
}

KPI_INLINE struct claim claim_of(const struct kpi_contact_solver *solver, uint32_t index,
                                 uint32_t end)
{
    const bool wanted = solver->shared && index < end && solver->blocks[index].used == KPI_WIDTH;
    return (struct claim){wanted ? &solver->entries[solver->blocks[index].first_entry] : NULL,
                          solver->bodies->velocity};
}

static void contacts_pass(const struct kpi_contact_solver *solver, uint32_t pass, uint32_t first,
                          uint32_t end)
{
    if (pass <= KPI_CONTACTS_STORE) {
        move_blocks(solver, pass, first, end);
        return;
    }
    const struct softness soft[] = {
        softness_of(solver->firm ? GROUND_FREQUENCY : CONTACT_FREQUENCY, solver->h),
        softness_of(GROUND_FREQUENCY, solver->h)};
    for (uint32_t part = 0; solver->shared && part < CLAIM_PARTS; part++) {
        claim_bodies(claim_of(solver, first, end), part);
    }
    for (uint32_t i = first; i < end; i++) {
        struct contact_block *block = solver->blocks[i].block;
        const struct claim next = claim_of(solver, i + 1, end);
        if (pass == KPI_CONTACTS_WARM_START) {
            if (block->yields) {
                KPI_ON_LANES(kpi_contact_block_aim_yields)(block, solver);
            }
            warm_start_contacts(block, solver->bodies, next);
        } else if (pass == KPI_CONTACTS_SOLVE && block->yields) {
            solve_yielding_contacts(block, solver, soft[block->grounded], false, next);
        } else if (pass == KPI_CONTACTS_SOLVE) {
            solve_contacts(block, solver->bodies, soft[block->grounded], solver->h, next);
        } else {
            relax_contacts(block, solver, pass - KPI_CONTACTS_RELAX, next);
        }
    }
}

// Has each point that was struck part at its share of the speed of approach. `friction` holds the
// restitution by now, and each `impulse` what the bounce has taken so far.
static void bounce_block(struct contact_block *block, const struct kpi_contact_solver *solver)
{
    const lanes3 lever_gap = l_lever_gap(block);
    struct ends_lanes ends;
    float added[KPI_WIDTH];
    lanes pressing = l_zero();
    l_gather_ends(block, solver->bodies->velocity, &ends);
    for (uint32_t i = 0; i < block->point_count; i++) {
        struct point_lanes *point = &block->points[i];
        const lane_mask struck =
            l_both(l_both(l_positive(point->total), l_positive(block->friction)),
                   l_less(l_set(KPI_SLOWEST_BOUNCE), point->approach));
        const lanes lack =
            l_sub(l_mul(block->friction, point->approach),
                  l_point_rate(point, lever_gap, l_linear_rate(block, &ends), &ends));
        const lanes impulse =
            l_keep(struck, l_at_least(l_add_mul(point->impulse, point->mass, lack), 0));
        const lanes change = l_sub(impulse, point->impulse);
        point->impulse = impulse;
        turn_by_point(block, point, lever_gap, change, &ends);
        push_ends(block, l3_scale(block->normal, change), &ends);
        pressing = l_add(pressing, change);
    }
    scatter_ends(block, &ends);
    l_store(added, pressing);
    for (uint32_t lane = 0; lane < block->used; lane++) {
        solver->manifolds[block->entries[lane].manifold].impulse += added[lane];
    }
}

// What yields bounces only once its crush is over, which the feature decides.
static void ready_bounce(struct contact_block *block, const struct kpi_contact_solver *solver)
{
    float restitution[KPI_WIDTH] = {0};
    for (uint32_t lane = 0; lane < block->used; lane++) {
        const uint32_t index = block->entries[lane].manifold;
        restitution[lane] = block->yields && kpi_yield_find(solver->yields, index) != NULL
                                ? 0
                                : solver->manifolds[index].restitution;
    }
    block->friction = l_load(restitution);
    for (uint32_t i = 0; i < block->point_count; i++) {
        block->points[i].impulse = l_zero();
    }
}

static void bounce_contacts(const struct kpi_contact_solver *solver)
{
    bool any = true;
    for (uint32_t pass = 0; pass < BOUNCE_PASSES && any; pass++) {
        any = false;
        for (uint32_t i = 0; i < solver->block_count; i++) {
            struct contact_block *block = solver->blocks[i].block;
            if (!block->bouncy) {
                continue;
            }
            if (pass == 0) {
                ready_bounce(block, solver);
            }
            bounce_block(block, solver);
            any = true;
        }
    }
}

const struct kpi_contact_kernels KPI_ON_LANES(kpi_contact_kernels) = {
    KPI_WIDTH, KPI_ON_LANES(kpi_contact_blocks_lay_out), contacts_pass, bounce_contacts};
