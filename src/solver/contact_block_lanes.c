// Moves manifolds into blocks of lanes, and back.
#include "solver/contact_block.h"

// Of a body's thickness. The ground is rigid from there on, since a triangle would lose a body
// whose middle had passed it.
#define DEEPEST_SHARE 0.5F

#define UNEVEN_RATIO 1.1F // Of its largest moment of inertia to its least.

// A contact on lanes does not know what its body carries. For KPI_MOST_DRIVEN_GAIN, it counts on so
// many times that body's mass.
#define DRIVEN_BODIES 10.0F
#define NO_BOUND 1e9F

// An impact starts cold in each substep, and its points are solved until they agree.
#define IMPACT_SPEED 2.0F // m/s
enum {
    IMPACT_PASSES = 7
};

// The twins of kpi_manifold's rows.
struct surface_lanes {
    lanes3 normal;
    lanes friction;
    lanes3 between;
    lanes restitution;
};

struct grip_lanes {
    lanes3 friction_force;
    lanes twist_torque;
};

struct record_lanes {
    lanes drift, reach, impulse, approach;
};

struct anchor_lanes {
    lanes3 arm;
    lanes force;
};

KPI_INLINE size_t anchor_offset(uint32_t point)
{
    return offsetof(struct kpi_manifold, points) + point * sizeof(struct kpi_contact_point);
}

// Of one end, as it lies now.
static void load_masses(struct contact_block *block, const struct kpi_solver_bodies *solver_bodies,
                        uint32_t end, bool any_unmoved)
{
    struct frame_lanes frame;
    void *motions[KPI_WIDTH];
    l_point_at_ends(block, end, solver_bodies->velocity, motions);
    L_GATHER(motions, 2 * l_solver_body_step(solver_bodies), frame);
    if (any_unmoved) {
        float moves[KPI_WIDTH] = {0};
        for (uint32_t lane = 0; lane < block->used; lane++) {
            moves[lane] = (block->entries[lane].unmoved >> end & 1U) != 0 ? 0 : 1;
        }
        frame.inverse_mass = l_mul(frame.inverse_mass, l_load(moves));
        frame.inverse_inertia = l3_scale(frame.inverse_inertia, l_load(moves));
    }
    const lanes3x3 axes = l4_matrix(frame.rotation);
    const lanes3x3 t = l_tensor(&axes, frame.inverse_inertia);
    const lanes3 moments = frame.inverse_inertia;
    block->uneven[end] =
        l_less(l_scale(l_min(moments.x, l_min(moments.y, moments.z)), UNEVEN_RATIO),
               l_max(moments.x, l_max(moments.y, moments.z)));
    block->inverse_mass[end] = frame.inverse_mass;
    block->inverse_inertia[end] = (struct tensor_lanes){t.x.x, t.y.y, t.z.z, t.x.y, t.x.z, t.y.z};
}

KPI_INLINE void weigh_point(const struct contact_block *block, struct point_lanes *point,
                            lane_mask real)
{
    const lanes3 lever_gap = l_lever_gap(block);
    const lanes3 levers[] = {point->lever, l3_add(point->lever, lever_gap)};
    lanes response = l_add(block->inverse_mass[0], block->inverse_mass[1]);
    for (uint32_t end = 0; end < 2; end++) {
        const lanes3 turn = l_tensor_apply(&block->inverse_inertia[end], levers[end]);
        response = l_add(response, l3_dot(turn, levers[end]));
    }
    point->mass = l_keep(real, l_inverse_or_zero(response));
}

// Also finds the centre of friction.
static void load_points(struct contact_block *block, void *const *manifolds, lanes counts,
                        const struct kpi_solver_bodies *solver_bodies, float h)
{
    struct ends_lanes ends;
    lanes gaps[KPI_PATCH_POINTS];
    lanes3 arms[KPI_PATCH_POINTS];
    const lanes3 lever_gap = l_lever_gap(block);
    l_gather_ends(block, solver_bodies->velocity, &ends);
    L_GATHER(manifolds, offsetof(struct kpi_manifold, separations), gaps);
    const lane_mask moves = l_positive(
        l_add(l3_dot(ends.b.linear, ends.b.linear), l3_dot(ends.b.angular, ends.b.angular)));
    block->deepest = l_scale(ends.a.thickness, DEEPEST_SHARE);
    lanes nearest = gaps[0];
    for (uint32_t i = 1; i < block->point_count; i++) {
        nearest = l_select(l_less(l_set((float)i), counts), l_min(nearest, gaps[i]), nearest);
    }
    lanes3 center = l3_zero();
    lanes weights = l_zero();
    lanes fastest = l_zero();
    block->advance = l_zero();
    for (uint32_t i = 0; i < block->point_count; i++) {
        struct point_lanes *point = &block->points[i];
        const lane_mask real = l_less(l_set((float)i), counts);
        struct anchor_lanes anchor;
        L_GATHER(manifolds, anchor_offset(i), anchor);
        arms[i] = anchor.arm;
        point->lever = l3_cross(anchor.arm, block->normal);
        weigh_point(block, point, real);
        point->start = point->separation = gaps[i];
        point->impulse = l_scale(anchor.force, h);
        point->total = l_zero();
        point->approach = l_neg(l_point_rate(point, lever_gap, l_linear_rate(block, &ends), &ends));
        fastest = l_max(l_keep(real, point->approach), fastest);
        const lanes retreat = l_add(l3_dot(ends.b.linear, block->normal),
                                    l3_dot(ends.b.angular, l3_add(point->lever, lever_gap)));
        block->advance = l_max(l_keep(real, l_neg(retreat)), block->advance);
        const lanes weight = l_keep(
            real, l_at_least(l_line(1, -1 / KPI_FRICTION_DEPTH, l_sub(gaps[i], nearest)), 0));
        center = l3_add_scaled(center, anchor.arm, weight);
        weights = l_add(weights, weight);
    }
    const lanes gain = l_add(fastest, l_set(DRIVEN_BODIES * KPI_MOST_DRIVEN_GAIN));
    block->most =
        l_select(moves, l_mul(gain, l_inverse_or_zero(block->inverse_mass[0])), l_set(FLT_MAX));
    block->arm = l3_scale(center, l_inverse_or_zero(weights));
    for (uint32_t i = 0; i < block->point_count; i++) {
        const lanes3 offset = l3_sub(arms[i], block->arm);
        block->points[i].radius = l3_length(l3_cross(offset, block->normal));
    }
}

// A contact that yields is an impact in every substep.
static void find_impacts(struct contact_block *block, lane_mask yielding, float dt)
{
    lanes fastest = l_zero();
    for (uint32_t i = 0; i < block->point_count; i++) {
        const struct point_lanes *point = &block->points[i];
        const lane_mask arrives =
            l_both(l_positive(point->mass), l_less(point->start, l_scale(point->approach, dt)));
        fastest = l_max(l_keep(arrives, point->approach), fastest);
    }
    block->impact = l_either(l_less(l_set(IMPACT_SPEED), fastest), yielding);
    block->impact_passes = l_any(block->impact) ? IMPACT_PASSES : 0;
}

KPI_INLINE void weigh_friction(struct contact_block *block)
{
    const lanes3 n = block->normal;
    const lanes3 across = l3_cross(n, block->tangent);
    lanes k11 = l_add(block->inverse_mass[0], block->inverse_mass[1]);
    lanes k22 = k11;
    lanes k12 = l_zero();
    lanes twist = l_zero();
    for (uint32_t end = 0; end < 2; end++) {
        const struct tensor_lanes *inertia = &block->inverse_inertia[end];
        const lanes3 arm = end == 0 ? block->arm : l3_add(block->arm, block->between);
        const lanes3 first = l3_cross(arm, block->tangent);
        const lanes3 second = l3_cross(arm, across);
        const lanes3 turn = l_tensor_apply(inertia, first);
        k11 = l_add(k11, l3_dot(turn, first));
        k12 = l_add(k12, l3_dot(turn, second));
        k22 = l_add(k22, l3_dot(l_tensor_apply(inertia, second), second));
        twist = l_add(twist, l3_dot(l_tensor_apply(inertia, n), n));
    }
    // The floor keeps a needle's determinant from being rounding alone.
    const lanes diagonal = l_mul(k11, k22);
    const lanes factor =
        l_inverse_or_zero(l_max(l_sub_mul(diagonal, k12, k12), l_scale(diagonal, 1e-5F)));
    block->slide_mass[0] = l_mul(k22, factor);
    block->slide_mass[1] = l_neg(l_mul(k12, factor));
    block->slide_mass[2] = l_mul(k11, factor);
    block->twist_mass = l_inverse_or_zero(twist);
}

static void load_friction(struct contact_block *block, void *const *manifolds, float h)
{
    const lanes3 n = block->normal;
    block->tangent =
        l3_unit(l3_select(l_less(l_set(0.57F), l_abs(n.x)), (lanes3){n.y, l_neg(n.x), l_zero()},
                          (lanes3){l_zero(), n.z, l_neg(n.y)}));
    const lanes3 across = l3_cross(n, block->tangent);
    weigh_friction(block);

    struct grip_lanes grip;
    L_GATHER(manifolds, offsetof(struct kpi_manifold, friction_force), grip);
    block->slide[0] = l_scale(l3_dot(grip.friction_force, block->tangent), h);
    block->slide[1] = l_scale(l3_dot(grip.friction_force, across), h);
    block->twist = l_scale(grip.twist_torque, h);
}

static void load_conveyors(struct contact_block *block, const struct kpi_scene *scene,
                           void *const *manifolds)
{
    float parts[3][KPI_WIDTH];
    float conveys[KPI_WIDTH];
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        const kp_vec3 velocity = kpi_manifold_conveying(scene, manifolds[lane]);
        parts[0][lane] = velocity.x;
        parts[1][lane] = velocity.y;
        parts[2][lane] = velocity.z;
        conveys[lane] = kpi_length_squared(velocity);
    }
    // The other lanes get the same zero as in a block without conveyors.
    const lane_mask mask = l_positive(l_load(conveys));
    const lanes3 velocity = {l_load(parts[0]), l_load(parts[1]), l_load(parts[2])};
    block->conveyed[0] = l_keep(mask, l3_dot(velocity, block->tangent));
    block->conveyed[1] = l_keep(mask, l3_dot(velocity, l3_cross(block->normal, block->tangent)));
}

void KPI_ON_LANES(kpi_contact_block_yields)(const struct contact_block *block,
                                            const struct kpi_yields *yields,
                                            struct yield_lanes *out)
{
    float found[KPI_WIDTH];
    float slack[KPI_PATCH_POINTS][KPI_WIDTH];
    float most[KPI_PATCH_POINTS][KPI_WIDTH];
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        const struct kpi_yield *yield =
            lane < block->used ? kpi_yield_find(yields, block->entries[lane].manifold) : NULL;
        found[lane] = yield != NULL ? 1 : 0;
        for (uint32_t i = 0; i < KPI_PATCH_POINTS; i++) {
            slack[i][lane] = yield != NULL ? yield->points[i].slack : 0;
            most[i][lane] = yield != NULL ? yield->points[i].most : 0;
        }
    }
    out->yields = l_positive(l_load(found));
    for (uint32_t i = 0; i < KPI_PATCH_POINTS; i++) {
        out->slack[i] = l_load(slack[i]);
        out->most[i] = l_load(most[i]);
    }
}

void KPI_ON_LANES(kpi_contact_block_aim_yields)(const struct contact_block *block,
                                                const struct kpi_contact_solver *solver)
{
    struct ends_lanes ends;
    float separations[KPI_PATCH_POINTS][KPI_WIDTH];
    float rates[KPI_PATCH_POINTS][KPI_WIDTH];
    l_gather_ends(block, solver->bodies->velocity, &ends);
    for (uint32_t i = 0; i < block->point_count; i++) {
        const struct point_lanes *point = &block->points[i];
        l_store(separations[i], point->separation);
        l_store(rates[i],
                l_point_rate(point, l_lever_gap(block), l_linear_rate(block, &ends), &ends));
    }
    for (uint32_t lane = 0; lane < block->used; lane++) {
        const struct kpi_contact_entry *entry = &block->entries[lane];
        struct kpi_yield *yield = kpi_yield_find(solver->yields, entry->manifold);
        for (uint32_t i = 0; yield != NULL && i < block->point_count && i < entry->points; i++) {
            kpi_yield_aim(yield, i, separations[i][lane], -rates[i][lane], solver->h);
        }
    }
}

// Returns the lanes that yield. They may sink as far as they are let.
static lane_mask load_yields(struct contact_block *block, const struct kpi_yields *yields)
{
    struct yield_lanes found;
    KPI_ON_LANES(kpi_contact_block_yields)(block, yields, &found);
    block->deepest = l_select(found.yields, l_set(NO_BOUND), block->deepest);
    l_forget_impulses(block, found.yields);
    return found.yields;
}

void KPI_ON_LANES(kpi_contact_block_load)(const struct kpi_block_plan *plan,
                                          const struct kpi_contact_solver *solver)
{
    const struct kpi_solver_bodies *solver_bodies = solver->bodies;
    const float h = solver->h;
    struct kpi_manifold spare;
    void *manifolds[KPI_WIDTH];
    float counts[KPI_WIDTH];
    uint32_t unmoved = 0;
    uint32_t flags = 0;
    struct contact_block *block = plan->block;
    block->entries = &solver->entries[plan->first_entry];
    block->used = plan->used;
    block->point_count = plan->point_count;
    block->grounded = block->entries->colour >= KPI_COLOURS_OF_A_KIND;
    if (block->used < KPI_WIDTH) {
        memset(&spare, 0, sizeof spare);
    }
    l_point_at_manifolds(block, solver->manifolds, &spare, manifolds);
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        const bool used = lane < block->used;
        counts[lane] = used ? (float)block->entries[lane].points : 0;
        unmoved |= used ? block->entries[lane].unmoved : 0;
        flags |= ((const struct kpi_manifold *)manifolds[lane])->flags;
    }
    block->spare = solver_bodies->spare;
    struct surface_lanes surface;
    L_GATHER(manifolds, offsetof(struct kpi_manifold, normal), surface);
    block->normal = surface.normal;
    block->between = surface.between;
    block->friction = surface.friction;
    load_masses(block, solver_bodies, 0, unmoved != 0);
    load_masses(block, solver_bodies, 1, unmoved != 0);
    load_points(block, manifolds, l_load(counts), solver_bodies, h);
    load_friction(block, manifolds, h);
    block->conveyed[0] = block->conveyed[1] = l_zero();
    if ((flags & KPI_MANIFOLD_CONVEYS) != 0) {
        load_conveyors(block, solver->scene, manifolds);
    }
    const lane_mask yielding =
        solver->yields->count > 0 ? load_yields(block, solver->yields) : l_positive(l_zero());
    block->yields = l_any(yielding);
    find_impacts(block, yielding, solver->dt);
    block->bouncy = l_any(l_positive(surface.restitution));
}

void KPI_ON_LANES(kpi_contact_block_turn)(struct contact_block *block,
                                          const struct kpi_solver_bodies *solver_bodies,
                                          const lane_mask *turned)
{
    for (uint32_t end = 0; end < 2; end++) {
        const struct tensor_lanes old = block->inverse_inertia[end];
        struct tensor_lanes *now = &block->inverse_inertia[end];
        const lanes inverse_mass = block->inverse_mass[end];
        const lane_mask uneven = block->uneven[end];
        load_masses(block, solver_bodies, end, true);
        // A body that a tire squeezes may have another mass by now.
        block->inverse_mass[end] = l_select(turned[end], block->inverse_mass[end], inverse_mass);
        block->uneven[end] = uneven;
        *now = (struct tensor_lanes){
            l_select(turned[end], now->xx, old.xx), l_select(turned[end], now->yy, old.yy),
            l_select(turned[end], now->zz, old.zz), l_select(turned[end], now->xy, old.xy),
            l_select(turned[end], now->xz, old.xz), l_select(turned[end], now->yz, old.yz)};
    }
    for (uint32_t i = 0; i < block->point_count; i++) {
        weigh_point(block, &block->points[i], l_positive(block->points[i].mass));
    }
    weigh_friction(block);
}

bool KPI_ON_LANES(kpi_contact_blocks_lay_out)(struct kpi_contact_solver *solver,
                                              struct kpi_arena *arena)
{
    uint32_t count = 0;
    solver->block_count = 0;
    if (solver->count == 0) {
        return true;
    }
    for (uint32_t colour = 0; colour < KPI_CONTACT_COLOURS; colour++) {
        count += kpi_colour_blocks(solver, colour, KPI_WIDTH);
    }
    solver->blocks = kpi_arena_take(arena, count, sizeof *solver->blocks);
    for (uint32_t first = 0, end = 0; solver->blocks != NULL && first < solver->count;) {
        const struct kpi_contact_entry *entries = &solver->entries[first];
        end += first < end ? 0 : solver->colour_sizes[entries->colour];
        const uint32_t used =
            kpi_colour_is_leftover(entries->colour) ? 1 : kpi_min_u32(KPI_WIDTH, end - first);
        uint32_t points = 0;
        for (uint32_t lane = 0; lane < used; lane++) {
            points = kpi_max_u32(points, entries[lane].points);
        }
        struct contact_block *block =
            kpi_arena_take(arena, 1, sizeof *block + points * sizeof(struct point_lanes));
        if (block == NULL) {
            return false;
        }
        solver->blocks[solver->block_count++] =
            (struct kpi_block_plan){block, first, (uint16_t)used, (uint16_t)points};
        first += used;
    }
    return solver->blocks != NULL;
}

// What is not finite, or is negligible, becomes zero.
KPI_INLINE lanes kept_force(lanes impulse, float h)
{
    const lanes force = l_scale(impulse, 1 / h);
    return l_keep(l_less(l_abs(force), l_set(KPI_LARGEST_FORCE)), l_flush(force));
}

void KPI_ON_LANES(kpi_contact_block_store)(const struct contact_block *block,
                                           const struct kpi_contact_solver *solver)
{
    const struct kpi_solver_bodies *solver_bodies = solver->bodies;
    const float h = solver->h;
    struct kpi_manifold spare;
    void *manifolds[KPI_WIDTH];
    if (block->used < KPI_WIDTH) {
        memset(&spare, 0, sizeof spare);
    }
    l_point_at_manifolds(block, solver->manifolds, &spare, manifolds);

    struct ends_lanes ends;
    struct record_lanes record;
    l_gather_ends(block, solver_bodies->displacement, &ends);
    L_GATHER(manifolds, offsetof(struct kpi_manifold, drift), record);
    const lanes turning = l_add(l3_length(ends.a.angular), l3_length(ends.b.angular));
    const lanes moved =
        l_add_mul(l3_length(l3_sub(ends.b.linear, ends.a.linear)), turning, record.reach);
    record.drift = l_min(l_add(record.drift, moved), l_set(KPI_MANIFOLD_DRIFT));
    record.impulse = record.approach = l_zero();

    lanes gaps[KPI_PATCH_POINTS] = {l_zero(), l_zero(), l_zero(), l_zero()};
    for (uint32_t i = 0; i < block->point_count; i++) {
        const struct point_lanes *point = &block->points[i];
        struct anchor_lanes anchor;
        L_GATHER(manifolds, anchor_offset(i), anchor);
        anchor.force = kept_force(point->impulse, h);
        L_SCATTER(manifolds, anchor_offset(i), anchor);
        gaps[i] = l_keep(l_positive(point->mass), point->separation);
        record.impulse = l_add(record.impulse, point->total);
        record.approach = l_max(l_keep(l_positive(point->total), point->approach), record.approach);
    }
    const lanes3 across = l3_cross(block->normal, block->tangent);
    const struct grip_lanes grip = {
        l3_add_scaled(l3_scale(block->tangent, kept_force(block->slide[0], h)), across,
                      kept_force(block->slide[1], h)),
        kept_force(block->twist, h)};
    L_SCATTER(manifolds, offsetof(struct kpi_manifold, friction_force), grip);
    L_SCATTER(manifolds, offsetof(struct kpi_manifold, drift), record);
    L_SCATTER(manifolds, offsetof(struct kpi_manifold, separations), gaps);
}
