// Moves joints into blocks of lanes, and back.
#include "joint/iterated_block.h"

enum {
    PIVOT_COORDINATES = (1 << KPI_FIRST_ANGLE) - 1 // A bit for each.
};

// What sets a joint apart from those beside it, and the twin of that.
struct joint_traits {
    float pivot, distance, ball, cardan;
    float watched, middle, fastest_closing, sharers;
};

struct joint_traits_lanes {
    lanes pivot, distance, ball, cardan;
    lanes watched, middle, fastest_closing, sharers;
};

static struct joint_traits traits_of_joint(const struct kpi_constraint *constraint, bool has_rows)
{
    const bool angles = constraint->acting >> KPI_FIRST_ANGLE != 0;
    uint32_t sharers = 1;
    for (uint32_t side = 0; side < 2 && has_rows; side++) {
        const struct kpi_member *member = constraint->members[side];
        sharers = kpi_max_u32(sharers, member != NULL ? member->joint_count : 1);
    }
    return (struct joint_traits){.pivot = constraint->has_pivot,
                                 .distance = constraint->kind == KP_JOINT_DISTANCE,
                                 .ball = (float)(angles && constraint->kind == KP_JOINT_BALL),
                                 .cardan = (float)(angles && constraint->kind != KP_JOINT_BALL),
                                 .watched = constraint->is_watched,
                                 .middle = constraint->middle,
                                 .fastest_closing = constraint->is_docking ? KPI_GENTLE_CLOSING
                                                                           : KPI_FASTEST_CLOSING,
                                 .sharers = (float)sharers};
}

static void point_at_joint_bodies(struct joint_block *block, const struct kpi_joint_solver *solver,
                                  const struct kpi_joint_block_plan *plan,
                                  struct kpi_mobility *mobilities)
{
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        const struct kpi_constraint *constraint = plan->constraints[lane < plan->used ? lane : 0];
        for (uint32_t side = 0; side < 2; side++) {
            const struct kpi_member *member = constraint->members[side];
            const bool moves = lane < plan->used && member != NULL;
            block->reads[side][lane] = &solver->bodies->velocity[constraint->solver_indices[side]];
            block->writes[side][lane] = moves ? block->reads[side][lane] : &block->sink;
            struct kpi_mobility *mobility =
                &mobilities[moves ? (uint32_t)(member - solver->members) : solver->member_count];
            mobility->solver_index = moves ? constraint->solver_indices[side] : KPI_FIXED_BODY;
            block->mobilities[side][lane] = mobility;
        }
    }
}

static void load_joint_traits(struct joint_block *block, const struct kpi_joint_solver *solver,
                              const struct kpi_joint_block_plan *plan, struct joint_traits *traits)
{
    void *records[KPI_WIDTH];
    void *constraints[KPI_WIDTH];
    struct joint_traits none = {0};
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        records[lane] = lane < plan->used ? &traits[lane] : &none;
        constraints[lane] = plan->constraints[lane < plan->used ? lane : 0];
    }
    struct joint_traits_lanes all;
    L_GATHER(records, 0, all);
    L_GATHER(constraints, offsetof(struct kpi_constraint, arms), block->place);
    block->has_pivot = l_positive(all.pivot);
    block->is_distance = l_positive(all.distance);
    block->is_ball = l_positive(all.ball);
    block->is_cardan = l_positive(all.cardan);
    block->watched = l_bits(l_positive(all.watched));
    block->holds = l_one();
    block->middle = all.middle;
    block->fastest_closing = all.fastest_closing;
    block->sharers = all.sharers;
    const lanes3x3 axes = l4_matrix(l_joint_frame(block, 0, solver->bodies));
    block->pivot.impulse =
        l3_scale(l3_apply(&axes, block->place.force), l_scale(all.pivot, solver->h));
}

// `acting` has the coordinates that need a row in each lane.
static void load_joint_row(struct joint_row_lanes *row, const struct kpi_joint_block_plan *plan,
                           const uint32_t *acting, float h)
{
    struct kpi_axis_settings free_axis = {.low = -FLT_MAX, .high = FLT_MAX};
    struct kpi_axis_settings settings[KPI_WIDTH];
    void *records[KPI_WIDTH];
    row->driven = false;
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        records[lane] = &free_axis;
        if ((acting[lane] >> row->coordinate & 1U) != 0) {
            records[lane] = &settings[lane];
            row->driven |= kpi_axis_settings_of(plan->constraints[lane]->joint, row->coordinate, h,
                                                &settings[lane]);
        }
    }
    L_GATHER(records, 0, row->stops);
    if (row->driven) {
        L_GATHER(records, offsetof(struct kpi_axis_settings, rest), row->drive);
    }
    row->now = (struct outcome_lanes){row->stops.impulse, row->stops.angle, l_zero(), l_zero()};
}

// Adds to the leverage of its bodies, for the next substep.
static void weigh_joints(const struct joint_block *block)
{
    lanes squared = l3_dot(block->pivot.impulse, block->pivot.impulse);
    for (uint32_t i = 0; i < block->row_count && block->rows[i].coordinate < KPI_FIRST_ANGLE; i++) {
        squared = l_add(squared, l_square(block->rows[i].now.impulse));
    }
    for (uint32_t side = 0; side < 2; side++) {
        const lanes3 arm = block->place.arms[side];
        float leverage[KPI_WIDTH];
        l_store(leverage, l_mul(l_sqrt(l_mul(squared, l3_dot(arm, arm))), block->holds));
        KPI_UNROLLED
        for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
            ((struct kpi_mobility *)block->mobilities[side][lane])->leverage += leverage[lane];
        }
    }
}

bool KPI_ON_LANES(kpi_joint_block_load)(const struct kpi_joint_solver *solver,
                                        const struct kpi_iterated_joints *joints,
                                        struct kpi_joint_block_plan *plan, struct kpi_arena *arena)
{
    struct joint_traits traits[KPI_WIDTH];
    uint32_t acting[KPI_WIDTH] = {0};
    uint32_t any = 0;
    for (uint32_t lane = 0; lane < plan->used; lane++) {
        const struct kpi_constraint *constraint = plan->constraints[lane];
        kpi_prefetch_all(plan->constraints[lane + KPI_CONSTRAINTS_AHEAD / 2],
                         offsetof(struct kpi_constraint, impulse));
        acting[lane] =
            constraint->acting & ~(uint32_t)(constraint->has_pivot ? PIVOT_COORDINATES : 0);
        traits[lane] = traits_of_joint(constraint, acting[lane] != 0);
        any |= acting[lane];
    }
    uint32_t count = 0;
    for (uint32_t left = any; left != 0; left &= left - 1) {
        count++;
    }
    struct joint_block *block = plan->block =
        kpi_arena_take(arena, 1, sizeof *block + count * sizeof(struct joint_row_lanes));
    if (block == NULL) {
        return false;
    }
    block->row_count = count;
    block->has_angles = any >> KPI_FIRST_ANGLE != 0;
    block->has_positions = (any & PIVOT_COORDINATES) != 0;
    block->given[0] = block->given[1] = l3_zero();
    point_at_joint_bodies(block, solver, plan, joints->mobilities);
    load_joint_traits(block, solver, plan, traits);
    for (uint32_t i = 0, left = any; left != 0; left &= left - 1, i++) {
        block->rows[i].coordinate = kpi_lowest_bit(left);
        load_joint_row(&block->rows[i], plan, acting, solver->h);
    }
    weigh_joints(block);
    return true;
}

// One joint on its way back, and the twin of its first part.
struct joint_report {
    struct kpi_wrench impulse;
    float unused[2];
    struct kpi_axis_outcome outcomes[KPI_COORDINATES];
};

struct joint_impulse_lanes {
    lanes3 parts[2];
    lanes unused[2];
};

static void report_outcomes(const struct joint_block *block,
                            const struct kpi_solver_bodies *solver_bodies, void *const *reports)
{
    const lanes3x3 axes = l4_matrix(l_joint_frame(block, 0, solver_bodies));
    const lanes3 impulse = l3_unapply(&axes, block->pivot.impulse);
    const lanes3 gap = l3_unapply(&axes, block->gap);
    struct outcome_lanes along[] = {{impulse.x, gap.x, l_zero(), l_zero()},
                                    {impulse.y, gap.y, l_zero(), l_zero()},
                                    {impulse.z, gap.z, l_zero(), l_zero()}};
    const size_t first = offsetof(struct joint_report, outcomes);
    const lane_mask pivot = block->has_pivot;
    for (uint32_t i = 0; i < block->row_count; i++) {
        const uint32_t coordinate = block->rows[i].coordinate;
        const struct outcome_lanes *now = &block->rows[i].now;
        if (coordinate >= KPI_FIRST_ANGLE) {
            L_SCATTER(reports, first + coordinate * sizeof(struct kpi_axis_outcome), *now);
        } else {
            along[coordinate] =
                (struct outcome_lanes){l_select(pivot, along[coordinate].impulse, now->impulse),
                                       l_select(pivot, along[coordinate].position, now->position),
                                       l_select(pivot, l_zero(), now->approach), now->stop};
        }
    }
    for (uint32_t i = 0; i < KPI_FIRST_ANGLE; i++) {
        L_SCATTER(reports, first + i * sizeof(struct kpi_axis_outcome), along[i]);
    }
}

// `impulse` is what the joints have given body b since they were last recorded.
static void report_joints(const struct joint_block *block,
                          const struct kpi_solver_bodies *solver_bodies, const lanes3 *impulse,
                          struct joint_report *reports)
{
    void *records[KPI_WIDTH];
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        records[lane] = &reports[lane];
    }
    const struct joint_impulse_lanes given = {{impulse[0], impulse[1]}, {l_zero(), l_zero()}};
    L_SCATTER(records, 0, given);
    report_outcomes(block, solver_bodies, records);
}

static void record_watched_joints(const struct kpi_joint_solver *solver,
                                  const struct kpi_joint_block_plan *plan, const lanes3 *impulse)
{
    struct joint_block *block = plan->block;
    struct joint_report reports[KPI_WIDTH];
    float holds[KPI_WIDTH];
    report_joints(block, solver->bodies, impulse, reports);
    l_store(holds, block->holds);
    for (uint32_t left = block->watched; left != 0; left &= left - 1) {
        const uint32_t lane = kpi_lowest_bit(left);
        kpi_constraint_record(plan->constraints[lane], reports[lane].outcomes, solver->h,
                              reports[lane].impulse, solver->h);
        holds[lane] = kpi_constraint_is_broken(plan->constraints[lane]) ? 0 : 1;
    }
    block->holds = l_load(holds);
}

void KPI_ON_LANES(kpi_joint_block_end_substep)(const struct kpi_joint_solver *solver,
                                               const struct kpi_joint_block_plan *plan)
{
    struct joint_block *block = plan->block;
    lanes3 given[] = {block->pivot.impulse, l3_zero()};
    for (uint32_t i = 0; i < block->row_count; i++) {
        const struct joint_row_lanes *row = &block->rows[i];
        lanes3 *part = &given[row->coordinate < KPI_FIRST_ANGLE ? 0 : 1];
        const lanes impulse = l_keep(l_at_most(row->stops.across, l_zero()), row->now.impulse);
        *part = l3_add_scaled(*part, row->direction, impulse);
    }
    block->given[0] = l3_add(block->given[0], given[0]);
    block->given[1] = l3_add(block->given[1], given[1]);
    if (block->watched != 0) {
        record_watched_joints(solver, plan, given);
    }
    weigh_joints(block);
}

void KPI_ON_LANES(kpi_joint_block_end)(const struct kpi_joint_solver *solver,
                                       const struct kpi_joint_block_plan *plan, float dt)
{
    const struct joint_block *block = plan->block;
    struct joint_report reports[KPI_WIDTH];
    report_joints(block, solver->bodies, block->given, reports);
    for (uint32_t lane = 0; lane < plan->used; lane++) {
        struct kpi_constraint *const *constraints = &plan->constraints[lane];
        const struct kpi_joint *soon = constraints[KPI_CONSTRAINTS_AHEAD / 2]->joint;
        kpi_prefetch_all(constraints[KPI_CONSTRAINTS_AHEAD],
                         offsetof(struct kpi_constraint, row_count));
        kpi_prefetch_all(&soon->kind, sizeof *soon - offsetof(struct kpi_joint, kind));
        if (!constraints[0]->is_watched) {
            kpi_constraint_record(constraints[0], reports[lane].outcomes, solver->h,
                                  reports[lane].impulse, dt);
        }
        kpi_constraint_end(solver->bodies, constraints[0], dt);
    }
}
