// Finds the mechanisms of a group, and the order in which their bodies are eliminated.
#include "joint/mechanism.h"

// The share of its lighter body that a loose joint of a net is weighed by; it then rings at 190
// rad/s.
#define NET_REACH 0.1

// A row that holds is this much heavier than what it could move. Where masses are very unequal it
// is less so, to leave the lightest body some digits in a double.
#define MOST_FIRMNESS 1e5
#define LEAST_FIRMNESS 10.0
#define WIDEST_WEIGHT_RATIO 1e14

// The graph of members and ties, with scratch for searching it. An end is 2 * tie + side.
struct planner {
    struct kpi_joint_solver *solver;
    struct kpi_arena *arena;
    const struct kpi_scene *scene;
    uint32_t *first_end; // By member: a list of the ends of ties that are in no system yet.
    uint32_t *next_end;  // By end.
    uint32_t *visit;     // By member: the search that last reached it,
    uint32_t *rank;      // and how many members that had reached before.
    uint32_t *found;     // The members that this search has reached, in order.
    uint32_t *branches;  // The ties by which it reached them,
    uint32_t *others;    // and the rest of their ties.
    uint32_t *tie_visit; // By tie: the search that last met it, or KPI_NONE once it has a system.
    uint32_t search;
    uint32_t found_count;
    uint32_t other_count;
};

static bool coordinate_acts(const struct kpi_joint *joint, uint32_t coordinate)
{
    const kp_joint_axis *axis = &joint->coordinates[coordinate].axis;
    const bool across_length = joint->kind == KP_JOINT_DISTANCE && coordinate < KPI_FIRST_ANGLE;
    return axis->mode != KP_AXIS_FREE || axis->motor != KP_MOTOR_OFF || axis->stiffness > 0 ||
           axis->damping > 0 || axis->friction > 0 || across_length;
}

static bool take_tie_rows(struct kpi_tie *tie, struct kpi_arena *arena)
{
    uint32_t acting[KPI_COORDINATES];
    for (uint32_t i = 0; i < KPI_COORDINATES; i++) {
        if (coordinate_acts(tie->joint, i)) {
            acting[tie->row_count++] = i;
        }
    }
    tie->rows = kpi_arena_take(arena, kpi_max_u32(tie->row_count, 1), sizeof *tie->rows);
    for (uint32_t i = 0; i < tie->row_count && tie->rows != NULL; i++) {
        tie->rows[i].coordinate = acting[i];
    }
    return tie->rows != NULL;
}

// `member_of_row` is KPI_NONE for the rows that have no member yet.
static void attach_tie(struct planner *planner, struct kpi_rows *rows, uint32_t *member_of_row,
                       uint32_t end)
{
    struct kpi_joint_solver *solver = planner->solver;
    struct kpi_tie *tie = &solver->ties[end / 2];
    const uint32_t side = end % 2;
    const struct kpi_body *body = kpi_body_at(planner->scene, tie->joint->body[side]);
    const uint32_t row = kpi_rows_find(rows, body);
    const kp_quat to_row =
        row == KPI_FIXED_ROW ? body->rotation : kpi_quat_inverse(body->principal);
    tie->body_rows[side] = row;
    tie->arms[side] = kpi_rotate(to_row, kpi_sub(tie->joint->anchor[side], body->center));
    tie->frames[side] = kpi_quat_multiply(to_row, tie->joint->frame[side]);
    if (body->type != KP_BODY_DYNAMIC) {
        return;
    }
    if (member_of_row[row] == KPI_NONE) {
        const uint32_t added = solver->member_count++;
        member_of_row[row] = added;
        solver->members[added] = (struct kpi_member){.row = row, .mass = body->mass};
        planner->first_end[added] = KPI_NONE;
        planner->visit[added] = 0;
    }
    const uint32_t member = member_of_row[row];
    tie->members[side] = &solver->members[member];
    tie->members[side]->joint_count++;
    planner->next_end[end] = planner->first_end[member];
    planner->first_end[member] = end;
}

static uint32_t index_of_member(const struct planner *planner, const struct kpi_member *member)
{
    return (uint32_t)(member - planner->solver->members);
}

static void reach_member(struct planner *planner, uint32_t member)
{
    planner->visit[member] = planner->search;
    planner->rank[member] = planner->found_count;
    planner->found[planner->found_count++] = member;
}

// Breadth first, over the ties that have no system. Eliminating in the reverse of this order takes
// leaves first, and keeps the fill of loops narrow (Cuthill and McKee).
static void search_from(struct planner *planner, uint32_t root)
{
    planner->search++;
    planner->found_count = 0;
    planner->other_count = 0;
    reach_member(planner, root);
    for (uint32_t i = 0; i < planner->found_count; i++) {
        for (uint32_t *end = &planner->first_end[planner->found[i]]; *end != KPI_NONE;) {
            const uint32_t tie = *end / 2;
            const struct kpi_member *far = planner->solver->ties[tie].members[1 - *end % 2];
            if (planner->tie_visit[tie] == KPI_NONE) {
                *end = planner->next_end[*end];
                continue;
            }
            end = &planner->next_end[*end];
            if (planner->tie_visit[tie] == planner->search) {
                continue;
            }
            planner->tie_visit[tie] = planner->search;
            if (far != NULL && planner->visit[index_of_member(planner, far)] != planner->search) {
                planner->branches[planner->found_count - 1] = tie;
                reach_member(planner, index_of_member(planner, far));
            } else {
                planner->others[planner->other_count++] = tie;
            }
        }
    }
}

static bool tie_is_grounded(const struct kpi_tie *tie)
{
    return tie->members[0] == NULL || tie->members[1] == NULL;
}

// Gives the ties their places, and couples those. Returns false if that is too wide.
static bool couple_ties(const struct planner *planner, struct kpi_direct *direct,
                        const uint32_t *ties, uint32_t count)
{
    bool fits = true;
    for (uint32_t i = 0; i < count; i++) {
        struct kpi_tie *tie = &planner->solver->ties[ties[i]];
        for (uint32_t side = 0; side < 2; side++) {
            const struct kpi_member *member = tie->members[side];
            tie->places[side] =
                member == NULL
                    ? KPI_NONE
                    : direct->count - 1 - planner->rank[index_of_member(planner, member)];
        }
        fits = fits &&
               (tie_is_grounded(tie) || kpi_direct_couple(direct, tie->places[0], tie->places[1]));
    }
    return fits;
}

static void give_tie(struct planner *planner, struct kpi_joint_system *system, uint32_t tie)
{
    system->ties[system->tie_count++] = &planner->solver->ties[tie];
    planner->tie_visit[tie] = KPI_NONE;
}

// Makes a system of what the last search found: of all its ties if their fill is narrow enough, and
// otherwise of its tree and the ties to the ground.
static bool add_system(struct planner *planner, struct kpi_mechanism *mechanism)
{
    const uint32_t count = planner->found_count;
    struct kpi_joint_system *system = kpi_arena_take(planner->arena, 1, sizeof *system);
    if (system == NULL) {
        return false;
    }
    *system = (struct kpi_joint_system){
        .members = kpi_arena_take(planner->arena, count, sizeof(struct kpi_member *)),
        .ties =
            kpi_arena_take(planner->arena, count + planner->other_count, sizeof(struct kpi_tie *)),
        .next = mechanism->systems};
    struct kpi_direct *direct = &system->direct;
    if (system->members == NULL || system->ties == NULL ||
        !kpi_direct_begin(direct, planner->arena, count)) {
        return false;
    }
    const bool whole = couple_ties(planner, direct, planner->others, planner->other_count) &&
                       couple_ties(planner, direct, planner->branches, count - 1) &&
                       kpi_direct_fill_in(direct);
    if (!whole) {
        kpi_direct_uncouple(direct);
        couple_ties(planner, direct, planner->branches, count - 1);
        kpi_direct_fill_in(direct);
    }
    for (uint32_t i = 0; i < count; i++) {
        system->members[count - 1 - i] = &planner->solver->members[planner->found[i]];
    }
    for (uint32_t i = 0; i + 1 < count; i++) {
        give_tie(planner, system, planner->branches[i]);
    }
    for (uint32_t i = 0; i < planner->other_count; i++) {
        if (whole || tie_is_grounded(&planner->solver->ties[planner->others[i]])) {
            give_tie(planner, system, planner->others[i]);
        }
    }
    mechanism->systems = system;
    return kpi_direct_reserve(direct, planner->arena);
}

// A mechanism's mass, with its first and second moments about `origin`.
struct mass_moments {
    kp_position origin;
    double mass;
    kp_position first;
    double second;
    float least_inertia; // Of any one body.
};

static const struct kpi_body *body_of_member(const struct planner *planner, uint32_t member)
{
    const uint32_t end = planner->first_end[member];
    return kpi_body_at(planner->scene, planner->solver->ties[end / 2].joint->body[end % 2]);
}

static struct mass_moments moments_of_found(const struct planner *planner)
{
    struct mass_moments sum = {.origin = body_of_member(planner, planner->found[0])->position,
                               .least_inertia = FLT_MAX};
    for (uint32_t i = 0; i < planner->found_count; i++) {
        const struct kpi_body *body = body_of_member(planner, planner->found[i]);
        const kp_vec3 offset = kpi_offset(body->position, sum.origin);
        planner->solver->members[planner->found[i]].start = offset;
        sum.mass += body->mass;
        sum.least_inertia = kpi_min(sum.least_inertia, kpi_smallest(body->inertia));
        sum.first = kpi_displace(sum.first, kpi_scale(offset, body->mass));
        sum.second += kpi_largest(body->inertia) + (double)body->mass * kpi_length_squared(offset);
    }
    return sum;
}

static void weigh_tie(const struct planner *planner, const struct mass_moments *moments,
                      struct kpi_mechanism *mechanism, struct kpi_tie *tie)
{
    const struct kpi_joint *joint = tie->joint;
    const struct kpi_body *body = kpi_body_at(planner->scene, joint->body[1]);
    const kp_vec3 at =
        kpi_add(kpi_offset(body->position, moments->origin), kpi_body_arm(body, joint->anchor[1]));
    const double about_anchor =
        moments->second + moments->mass * kpi_length_squared(at) -
        2 * (moments->first.x * at.x + moments->first.y * at.y + moments->first.z * at.z);
    tie->reach[0] = moments->mass;
    tie->reach[1] = fabs(about_anchor) + FLT_EPSILON * moments->second;
    const double firmness = WIDEST_WEIGHT_RATIO * moments->least_inertia / tie->reach[1];
    tie->firmness = firmness > LEAST_FIRMNESS ? firmness : LEAST_FIRMNESS;
    tie->firmness = firmness < MOST_FIRMNESS ? tie->firmness : MOST_FIRMNESS;
    mechanism->breakable |= joint->break_force > 0 || joint->break_torque > 0;
}

// All bodies that are not dynamic count as one, so every tie to them but the first closes a loop.
static void survey_mechanism(const struct planner *planner, struct kpi_mechanism *mechanism)
{
    const struct mass_moments moments = moments_of_found(planner);
    for (uint32_t i = 0; i + 1 < planner->found_count; i++) {
        weigh_tie(planner, &moments, mechanism, &planner->solver->ties[planner->branches[i]]);
    }

    for (uint32_t i = 0; i < planner->other_count; i++) {
        struct kpi_tie *tie = &planner->solver->ties[planner->others[i]];
        weigh_tie(planner, &moments, mechanism, tie);
        tie->closes_loop = mechanism->grounded || !tie_is_grounded(tie);
        mechanism->grounded |= tie_is_grounded(tie);
    }
}

// Systems that iterate do not converge in a substep, and joints as stiff as the whole mechanism
// could bear would ring. Those outside its first system are as stiff as their own bodies allow.
static void soften_tie(const struct planner *planner, struct kpi_tie *tie)
{
    for (uint32_t side = 0; side < 2; side++) {
        const struct kpi_body *body = kpi_body_at(planner->scene, tie->joint->body[side]);
        const double own[] = {body->mass, kpi_largest(body->inertia)};
        for (uint32_t i = 0; i < 2; i++) {
            const double reach = own[i] * NET_REACH;
            tie->reach[i] = reach < tie->reach[i] ? reach : tie->reach[i];
        }
    }
}

// `waiting` has room for every tie.
static bool add_mechanism(struct planner *planner, uint32_t root, uint32_t *waiting)
{
    struct kpi_joint_solver *solver = planner->solver;
    struct kpi_mechanism *mechanism = &solver->mechanisms[solver->mechanism_count++];
    *mechanism = (struct kpi_mechanism){0};
    search_from(planner, root);
    survey_mechanism(planner, mechanism);
    const uint32_t count = planner->other_count;
    memcpy(waiting, planner->others, count * sizeof *waiting);
    bool planned = add_system(planner, mechanism);
    mechanism->whole = mechanism->systems;
    for (uint32_t i = 0; i < count; i++) {
        if (planner->tie_visit[waiting[i]] != KPI_NONE) {
            soften_tie(planner, &solver->ties[waiting[i]]);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        while (planned && planner->tie_visit[waiting[i]] != KPI_NONE) {
            search_from(planner, index_of_member(planner, solver->ties[waiting[i]].members[0]));
            planned = add_system(planner, mechanism);
        }
    }
    return planned;
}

static bool take_planner_room(struct planner *planner, uint32_t ties, uint32_t members)
{
    struct kpi_joint_solver *solver = planner->solver;
    struct kpi_arena *arena = planner->arena;
    solver->members = kpi_arena_take(arena, members, sizeof *solver->members);
    solver->ties = kpi_arena_take(arena, ties, sizeof *solver->ties);
    solver->mechanisms = kpi_arena_take(arena, ties, sizeof *solver->mechanisms);
    planner->first_end = kpi_arena_take(arena, members, sizeof(uint32_t));
    planner->next_end = kpi_arena_take(arena, ties, 2 * sizeof(uint32_t));
    planner->visit = kpi_arena_take(arena, members, sizeof(uint32_t));
    planner->rank = kpi_arena_take(arena, members, sizeof(uint32_t));
    planner->found = kpi_arena_take(arena, members, sizeof(uint32_t));
    planner->branches = kpi_arena_take(arena, ties, sizeof(uint32_t));
    planner->others = kpi_arena_take(arena, ties, sizeof(uint32_t));
    planner->tie_visit = kpi_arena_take(arena, ties, sizeof(uint32_t));
    return !arena->failed;
}

bool kpi_joint_solver_init(struct kpi_joint_solver *solver, struct kpi_arena *arena,
                           const struct kpi_joints *joints, const struct kpi_scene *scene,
                           struct kpi_rows *rows, const uint32_t *links, uint32_t count, float h)
{
    *solver = (struct kpi_joint_solver){.rows = rows, .h = h, .tie_count = count};
    if (count == 0) {
        return true;
    }
    struct planner planner = {.solver = solver, .arena = arena, .scene = scene};
    uint32_t *member_of_row = kpi_arena_take(arena, rows->dynamic_count + 1, sizeof(uint32_t));
    uint32_t *waiting = kpi_arena_take(arena, count, sizeof(uint32_t));
    if (!take_planner_room(&planner, count, kpi_min_u32(2 * count, rows->dynamic_count))) {
        return false;
    }
    memset(member_of_row, UINT8_MAX, (rows->dynamic_count + 1) * sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i++) {
        struct kpi_joint *joint = kpi_joint_at(joints, kpi_link_at(scene, links[i])->owner);
        solver->ties[i] =
            (struct kpi_tie){.joint = joint,
                             .span = kpi_offset(kpi_body_at(scene, joint->body[1])->position,
                                                kpi_body_at(scene, joint->body[0])->position)};
        planner.tie_visit[i] = 0;
        attach_tie(&planner, rows, member_of_row, 2 * i);
        attach_tie(&planner, rows, member_of_row, 2 * i + 1);
        if (!take_tie_rows(&solver->ties[i], arena)) {
            return false;
        }
    }
    for (uint32_t member = 0; member < solver->member_count; member++) {
        if (planner.visit[member] == 0 && !add_mechanism(&planner, member, waiting)) {
            return false;
        }
    }
    return true;
}
