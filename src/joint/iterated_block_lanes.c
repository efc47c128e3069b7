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

static struct joint_traits traits_of_joint(const struct kpi_constraint *constraint)
{
    const bool angles = constraint->acting >> KPI_FIRST_ANGLE != 0;
    uint32_t sharers = 1;
    for (uint32_t side = 0; side < 2; side++) {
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

static void point_at_joint_bodies(struct joint_block *block,
                                  const struct kpi_joint_block_plan *plan,
                                  struct kpi_motion *velocity)
{
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        const struct kpi_constraint *constraint = plan->constraints[lane < plan->used ? lane : 0];
        for (uint32_t side = 0; side < 2; side++) {
            const bool moves = lane < plan->used && constraint->members[side] != NULL;
            block->reads[side][lane] = &velocity[constraint->solver_indices[side]];
            block->writes[side][lane] = moves ? block->reads[side][lane] : &block->sink;
            block->members[side][lane] = moves ? constraint->members[side] : &block->no_member;
        }
    }
}

static void load_joint_traits(struct joint_block *block, const struct kpi_joint_solver *solver,
                              const struct kpi_joint_block_plan *plan, struct joint_traits *traits)
{
    void *records[KPI_WIDTH];
    void *constraints[KPI_WIDTH];
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        records[lane] = &traits[lane];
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

bool KPI_ON_LANES(kpi_joint_block_load)(const struct kpi_joint_solver *solver,
                                        struct kpi_joint_block_plan *plan, struct kpi_arena *arena)
{
    struct joint_traits traits[KPI_WIDTH] = {{0}};
    uint32_t acting[KPI_WIDTH] = {0};
    uint32_t any = 0;
    for (uint32_t lane = 0; lane < plan->used; lane++) {
        traits[lane] = traits_of_joint(plan->constraints[lane]);
        acting[lane] = plan->constraints[lane]->acting &
                       ~(uint32_t)(traits[lane].pivot > 0 ? PIVOT_COORDINATES : 0);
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
    memset(&block->no_member, 0, offsetof(struct kpi_member, start));
    block->row_count = count;
    block->has_angles = any >> KPI_FIRST_ANGLE != 0;
    block->has_positions = (any & PIVOT_COORDINATES) != 0;
    block->given[0] = block->given[1] = l3_zero();
    point_at_joint_bodies(block, plan, solver->bodies->velocity);
    load_joint_traits(block, solver, plan, traits);
    for (uint32_t i = 0, left = any; left != 0; left &= left - 1, i++) {
        block->rows[i].coordinate = kpi_lowest_bit(left);
        load_joint_row(&block->rows[i], plan, acting, solver->h);
    }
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

void KPI_ON_LANES(kpi_joint_block_record)(const struct kpi_joint_solver *solver,
                                          const struct kpi_joint_block_plan *plan, bool watched,
                                          float duration)
{
    struct joint_block *block = plan->block;
    struct joint_impulse_lanes given = {{block->given[0], block->given[1]}, {l_zero(), l_zero()}};
    if (watched) {
        given.parts[0] = given.parts[1] = l3_zero();
        l_add_joint_impulse(block, given.parts);
        block->given[0] = l3_add(block->given[0], given.parts[0]);
        block->given[1] = l3_add(block->given[1], given.parts[1]);
    }
    const uint32_t chosen = (watched ? block->watched : ~block->watched) & ((1U << plan->used) - 1);
    if (watched && chosen == 0) {
        return;
    }
    struct joint_report reports[KPI_WIDTH];
    void *records[KPI_WIDTH];
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        records[lane] = &reports[lane];
    }
    L_SCATTER(records, 0, given);
    report_outcomes(block, solver->bodies, records);
    float holds[KPI_WIDTH];
    l_store(holds, block->holds);
    for (uint32_t left = chosen; left != 0; left &= left - 1) {
        const uint32_t lane = kpi_lowest_bit(left);
        kpi_constraint_record(plan->constraints[lane], reports[lane].outcomes, solver->h,
                              reports[lane].impulse, duration);
        holds[lane] = kpi_constraint_is_broken(plan->constraints[lane]) ? 0 : 1;
    }
    block->holds = l_load(holds);
    for (uint32_t lane = 0; lane < plan->used && !watched; lane++) {
        kpi_constraint_end(solver->bodies, plan->constraints[lane], duration);
    }
}
