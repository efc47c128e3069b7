// Finds the mechanisms of a group, and the order of their bodies.
#include "joint/mechanism.h"

// A row that holds is this much heavier than what it could move. Where masses are very unequal it
// is less so, to leave the lightest body some digits in a double.
#define MOST_FIRMNESS 1e5
#define LEAST_FIRMNESS 10.0
#define WIDEST_WEIGHT_RATIO 1e14

enum {
    JOINTS_AHEAD = 3 // Their records are fetched so much before they are read.
};

// The graph of members and constraints, with scratch for searching it. An end is
// 2 * constraint + side.
struct planner {
    struct kpi_joint_solver *solver;
    const struct kpi_scene *scene;
    uint32_t *first_end; // By member: a list of the ends on it.
    uint32_t *next_end;  // By end.
    uint32_t *rank;      // By member: how many of its mechanism were found before it, or KPI_NONE.
    bool *met;           // By constraint.
    // Where the next mechanism lists its own.
    struct kpi_member **members;
    struct kpi_constraint **constraints;
};

static bool take_constraint_rows(struct kpi_constraint *constraint, struct kpi_arena *arena)
{
    for (uint32_t left = constraint->acting; left != 0; left &= left - 1) {
        constraint->row_count++;
    }
    constraint->rows =
        kpi_arena_take(arena, kpi_max_u32(constraint->row_count, 1), sizeof *constraint->rows);
    struct kpi_joint_row *row = constraint->rows;
    for (uint32_t left = constraint->acting; left != 0 && row != NULL; left &= left - 1) {
        row++->coordinate = kpi_lowest_bit(left);
    }
    return constraint->rows != NULL;
}

// `member_of_body` is KPI_NONE for the solver bodies that have no member yet.
KPI_INLINE void attach_constraint(struct planner *planner, struct kpi_solver_bodies *solver_bodies,
                                  uint32_t *member_of_body, uint32_t place, uint32_t side)
{
    struct kpi_joint_solver *solver = planner->solver;
    struct kpi_constraint *constraint = &solver->constraints[place];
    const uint32_t end = 2 * place + side;
    const struct kpi_body *body = kpi_body_at(planner->scene, constraint->joint->body[side]);
    const uint32_t solver_index = kpi_solver_bodies_find(solver_bodies, body);
    const kp_quat to_solver =
        solver_index == KPI_FIXED_BODY ? body->rotation : kpi_quat_inverse(body->principal);
    constraint->solver_indices[side] = solver_index;
    constraint->arms[side] = kpi_sub(constraint->joint->anchor[side], body->center);
    constraint->frames[side] = constraint->joint->frame[side];
    // The axes of most bodies are their principal ones.
    if (to_solver.w != 1 || to_solver.x != 0 || to_solver.y != 0 || to_solver.z != 0) {
        constraint->arms[side] = kpi_rotate(to_solver, constraint->arms[side]);
        constraint->frames[side] = kpi_quat_multiply(to_solver, constraint->frames[side]);
    }
    if (body->type != KP_BODY_DYNAMIC) {
        return;
    }
    if (member_of_body[solver_index] == KPI_NONE) {
        const uint32_t added = solver->member_count++;
        member_of_body[solver_index] = added;
        struct kpi_member *member = &solver->members[added];
        member->solver_index = solver_index;
        member->joint_count = 0;
        member->is_ridden = body->riding_points > 0;
        member->mass = body->mass;
        planner->first_end[added] = KPI_NONE;
        planner->rank[added] = KPI_NONE;
    }
    const uint32_t index = member_of_body[solver_index];
    constraint->members[side] = &solver->members[index];
    constraint->members[side]->joint_count++;
    planner->next_end[end] = planner->first_end[index];
    planner->first_end[index] = end;
}

static uint32_t index_of_member(const struct planner *planner, const struct kpi_member *member)
{
    return (uint32_t)(member - planner->solver->members);
}

static void reach_member(struct planner *planner, struct kpi_mechanism *mechanism,
                         struct kpi_member *member)
{
    planner->rank[index_of_member(planner, member)] = mechanism->member_count;
    mechanism->members[mechanism->member_count++] = member;
    mechanism->mass += member->mass;
    mechanism->strained |= member->is_ridden;
}

// Breadth first. All bodies that are not dynamic count as one, so every constraint to them but the
// first closes a loop.
static void search_from(struct planner *planner, struct kpi_mechanism *mechanism,
                        struct kpi_member *root)
{
    reach_member(planner, mechanism, root);
    for (uint32_t i = 0; i < mechanism->member_count; i++) {
        uint32_t end = planner->first_end[index_of_member(planner, mechanism->members[i])];
        for (; end != KPI_NONE; end = planner->next_end[end]) {
            struct kpi_constraint *constraint = &planner->solver->constraints[end / 2];
            struct kpi_member *far = constraint->members[1 - end % 2];
            if (planner->met[end / 2]) {
                continue;
            }
            planner->met[end / 2] = true;
            constraint->mechanism = mechanism;
            mechanism->constraints[mechanism->constraint_count++] = constraint;
            mechanism->breakable |= constraint->is_breakable;
            mechanism->resists_iteration |= !constraint->suits_iteration;
            mechanism->strained |= constraint->is_strained;
            if (far == NULL) {
                constraint->closes_loop = mechanism->grounded;
                mechanism->grounded = true;
            } else if (planner->rank[index_of_member(planner, far)] == KPI_NONE) {
                reach_member(planner, mechanism, far);
            } else {
                constraint->closes_loop = true;
            }
        }
    }
}

// Eliminating in the reverse of the search's order takes leaves first, and keeps the fill of loops
// narrow (Cuthill and McKee).
static void place_members(const struct planner *planner, const struct kpi_mechanism *mechanism)
{
    const uint32_t last = mechanism->member_count - 1;
    for (uint32_t i = 0; i < last - i; i++) {
        struct kpi_member *member = mechanism->members[i];
        mechanism->members[i] = mechanism->members[last - i];
        mechanism->members[last - i] = member;
    }
    for (uint32_t i = 0; i < mechanism->constraint_count; i++) {
        struct kpi_constraint *constraint = mechanism->constraints[i];
        for (uint32_t side = 0; side < 2; side++) {
            const struct kpi_member *member = constraint->members[side];
            constraint->places[side] =
                member == NULL ? KPI_NONE : last - planner->rank[index_of_member(planner, member)];
        }
    }
}

// A mechanism's mass, with its first and second moments about `origin`.
struct mass_moments {
    kp_position origin;
    double mass;
    kp_position first;
    double second;
    float least_inertia; // Of any one body.
};

static const struct kpi_body *body_of_member(const struct planner *planner,
                                             const struct kpi_member *member)
{
    const uint32_t end = planner->first_end[index_of_member(planner, member)];
    return kpi_body_at(planner->scene, planner->solver->constraints[end / 2].joint->body[end % 2]);
}

static struct mass_moments moments_of_mechanism(const struct planner *planner,
                                                const struct kpi_mechanism *mechanism)
{
    struct mass_moments sum = {.origin = body_of_member(planner, mechanism->members[0])->position,
                               .least_inertia = FLT_MAX};
    for (uint32_t i = 0; i < mechanism->member_count; i++) {
        const struct kpi_body *body = body_of_member(planner, mechanism->members[i]);
        const kp_vec3 offset = kpi_offset(body->position, sum.origin);
        mechanism->members[i]->start = offset;
        sum.mass += body->mass;
        sum.least_inertia = kpi_min(sum.least_inertia, kpi_smallest(body->inertia));
        sum.first = kpi_displace(sum.first, kpi_scale(offset, body->mass));
        sum.second += kpi_largest(body->inertia) + (double)body->mass * kpi_length_squared(offset);
    }
    return sum;
}

static void weigh_constraint(const struct planner *planner, const struct mass_moments *moments,
                             struct kpi_constraint *constraint)
{
    const struct kpi_joint *joint = constraint->joint;
    const struct kpi_body *body = kpi_body_at(planner->scene, joint->body[1]);
    const kp_vec3 at =
        kpi_add(kpi_offset(body->position, moments->origin), kpi_body_arm(body, joint->anchor[1]));
    const double about_anchor =
        moments->second + moments->mass * kpi_length_squared(at) -
        2 * (moments->first.x * at.x + moments->first.y * at.y + moments->first.z * at.z);
    constraint->reach[0] = moments->mass;
    constraint->reach[1] = fabs(about_anchor) + FLT_EPSILON * moments->second;
    const double firmness = WIDEST_WEIGHT_RATIO * moments->least_inertia / constraint->reach[1];
    constraint->firmness = firmness > LEAST_FIRMNESS ? firmness : LEAST_FIRMNESS;
    constraint->firmness = firmness < MOST_FIRMNESS ? constraint->firmness : MOST_FIRMNESS;
}

static bool add_mechanism(struct planner *planner, struct kpi_arena *arena, struct kpi_member *root)
{
    struct kpi_joint_solver *solver = planner->solver;
    struct kpi_mechanism *mechanism = &solver->mechanisms[solver->mechanism_count++];
    *mechanism =
        (struct kpi_mechanism){.members = planner->members, .constraints = planner->constraints};
    search_from(planner, mechanism, root);
    planner->members += mechanism->member_count;
    planner->constraints += mechanism->constraint_count;
    place_members(planner, mechanism);
    if (!kpi_mechanism_choose_method(mechanism, arena)) {
        return false;
    }
    if (!kpi_mechanism_is_direct(mechanism)) {
        solver->iterated[mechanism->method].count += mechanism->constraint_count;
        return true;
    }
    for (uint32_t i = 0; i < mechanism->member_count; i++) {
        struct kpi_member *member = mechanism->members[i];
        memset(&member->leverage, 0, sizeof *member - offsetof(struct kpi_member, leverage));
    }
    const struct mass_moments moments = moments_of_mechanism(planner, mechanism);
    for (uint32_t i = 0; i < mechanism->constraint_count; i++) {
        weigh_constraint(planner, &moments, mechanism->constraints[i]);
        if (!take_constraint_rows(mechanism->constraints[i], arena)) {
            return false;
        }
    }
    return true;
}

static bool take_planner_room(struct planner *planner, struct kpi_arena *arena,
                              uint32_t constraints, uint32_t members)
{
    struct kpi_joint_solver *solver = planner->solver;
    solver->members = kpi_arena_take(arena, members, sizeof *solver->members);
    solver->constraints = kpi_arena_take(arena, constraints, sizeof *solver->constraints);
    solver->mechanisms =
        kpi_arena_take(arena, kpi_min_u32(constraints, members), sizeof *solver->mechanisms);
    planner->first_end = kpi_arena_take(arena, members, sizeof(uint32_t));
    planner->next_end = kpi_arena_take(arena, constraints, 2 * sizeof(uint32_t));
    planner->rank = kpi_arena_take(arena, members, sizeof(uint32_t));
    planner->met = kpi_arena_take(arena, constraints, sizeof(bool));
    planner->members = kpi_arena_take(arena, members, sizeof(struct kpi_member *));
    planner->constraints = kpi_arena_take(arena, constraints, sizeof(struct kpi_constraint *));
    return !arena->failed;
}

static void start_constraint(struct kpi_constraint *constraint, const struct kpi_scene *scene,
                             struct kpi_joint *joint)
{
    constraint->joint = joint;
    constraint->members[0] = constraint->members[1] = NULL;
    constraint->closes_loop = false;
    constraint->span = kpi_offset(kpi_body_at(scene, joint->body[1])->position,
                                  kpi_body_at(scene, joint->body[0])->position);
    constraint->impulse = (struct kpi_wrench){KPI_ZERO, KPI_ZERO};
    constraint->row_count = 0;
    kpi_constraint_survey(constraint);
}

bool kpi_joint_solver_init(struct kpi_joint_solver *solver, struct kpi_arena *arena,
                           const struct kpi_joints *joints, const struct kpi_scene *scene,
                           struct kpi_solver_bodies *solver_bodies,
                           const struct kpi_joint_kernels *kernels, const uint32_t *links,
                           uint32_t count, float h)
{
    *solver = (struct kpi_joint_solver){.bodies = solver_bodies, .h = h, .constraint_count = count};
    if (count == 0) {
        return true;
    }
    struct planner planner = {.solver = solver, .scene = scene};
    const uint32_t bodies = solver_bodies->dynamic_count;
    uint32_t *member_of_body = kpi_arena_take(arena, bodies + 1, sizeof(uint32_t));
    if (!take_planner_room(&planner, arena, count, kpi_min_u32(2 * count, bodies))) {
        return false;
    }
    memset(member_of_body, UINT8_MAX, (bodies + 1) * sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t ahead = links[kpi_min_u32(i + JOINTS_AHEAD, count - 1)];
        kpi_prefetch_all(&kpi_joint_at(joints, kpi_link_at(scene, ahead)->owner)->kind,
                         offsetof(struct kpi_joint, coordinates[KPI_FIRST_ANGLE]) -
                             offsetof(struct kpi_joint, kind));
        start_constraint(&solver->constraints[i], scene,
                         kpi_joint_at(joints, kpi_link_at(scene, links[i])->owner));
        solver->has_hits |= solver->constraints[i].joint->hit.speed != 0;
        planner.met[i] = false;
        attach_constraint(&planner, solver_bodies, member_of_body, i, 0);
        attach_constraint(&planner, solver_bodies, member_of_body, i, 1);
    }
    for (uint32_t i = 0; i < solver->member_count; i++) {
        if (planner.rank[i] == KPI_NONE && !add_mechanism(&planner, arena, &solver->members[i])) {
            return false;
        }
    }
    for (uint32_t method = 0; method < KPI_METHOD_DIRECT; method++) {
        if (!kpi_iterated_joints_init(solver, method, kernels, arena)) {
            return false;
        }
    }
    return true;
}
