// One step of a group, in stages that can wait for room.
#include "softbody/group.h"

#include "base/sort.h"
#include "driveline/shafts.h"
#include "softbody/beam_contact.h"
#include "softbody/joints.h"
#include "softbody/rails.h"
#include "softbody/rotators.h"
#include "softbody/touches.h"

#define STILL_NODE_SPEED 0.03F // m/s

struct kpi_member *kpi_group_member(const struct kpi_group *group, uint32_t index)
{
    const uint32_t place = group->places[index];
    return place < group->count && group->members[place].index == index ? &group->members[place]
                                                                        : NULL;
}

static bool load_member(const struct kpi_group *group, uint32_t index, struct kpi_member *member)
{
    const struct kpi_soft_step *step = group->step;
    struct kpi_arena *arena = &group->scratch->arena;
    *member = (struct kpi_member){.soft = kpi_soft_view(step->softs->store, index), .index = index};
    const struct kpi_soft_body *body = member->soft.body;
    member->offset = kpi_offset(body->origin, group->origin);
    const uint32_t vehicle = kpi_vehicle_of_body(kpi_body_at(step->scene, body->body));
    if (vehicle != KPI_NONE) {
        struct kpi_vehicle *record = kpi_vehicle_at(step->vehicles, vehicle);
        member->vehicle = record;
        member->driver = &record->driver;
        member->settings = record->def;
    }
    const uint32_t rows = member->soft.row_count;
    member->clearances = kpi_arena_take(arena, rows, sizeof(float));
    member->spent = kpi_arena_take(arena, rows, sizeof(uint32_t));
    kpi_solid_beams_load(member, arena);
    if (member->driver != NULL && member->driver->driveline != KPI_NONE) {
        const struct kpi_driveline *driveline =
            kpi_driveline_at(&group->step->vehicles->drivelines, member->driver->driveline);
        member->driveline = kpi_arena_take(
            arena, 1, kpi_driveline_lanes_size(driveline->axle_count, driveline->motor_count));
    }
    return kpi_soft_work_load(&member->work, &member->soft, arena) && !arena->failed;
}

// Puts it back where the step began, at rest.
static void stop_member(struct kpi_member *member)
{
    const struct kpi_soft *soft = &member->soft;
    const size_t bytes = soft->row_count * sizeof(struct kpi_row);
    member->stopped = true;
    soft->body->flags |= KPI_SOFT_STOPPED;
    memcpy(soft->position, soft->previous, bytes);
    memset(soft->residue, 0, bytes);
    memset(soft->velocity, 0, bytes);
    memset(soft->applied, 0, bytes);
    memset(soft->body->keys, 0, sizeof soft->body->keys);
    kpi_actuators_move(soft, 1);
    kpi_node_wheels_halt(soft);
}

static void begin_member(const struct kpi_group *group, struct kpi_member *member)
{
    const struct kpi_soft *soft = &member->soft;
    soft->body->flags &= ~(uint32_t)(KPI_SOFT_ASLEEP | KPI_SOFT_STOPPED);
    memcpy(soft->previous, soft->position, soft->row_count * sizeof(struct kpi_row));
    memcpy(member->keys, soft->body->keys, sizeof member->keys);
    kpi_node_wheels_drive(group, member);
    if (!kpi_steady_forces_load(group->step, member)) {
        stop_member(member);
    }
}

static void accelerate_member(const struct kpi_group *group, struct kpi_member *member,
                              uint32_t substep)
{
    const struct kpi_soft *soft = &member->soft;
    const struct kpi_soft_kernels *kernels = group->step->kernels;
    if (member->actuating) {
        kpi_actuators_move(soft, (float)(substep + 1) / (float)group->substeps);
    }
    kpi_shocks_update(soft);
    kpi_node_wheels_pull(group, member);
    kernels->pull(soft, &member->work);
    if ((soft->body->flags & KPI_SOFT_DETACHING) != 0) {
        kpi_beams_detach(soft);
    }
    kernels->accelerate(soft, &member->work, group->h);
    kpi_slides_solve(soft, group->h);
    if (soft->body->counts.rotators > 0) {
        kpi_rotators_solve(soft, group->h);
    }
}

static void group_substep_nodes(const struct kpi_group *group, uint32_t substep)
{
    struct kpi_member *const end = group->members + group->count;
    for (struct kpi_member *member = group->members; member < end; member++) {
        if (!member->stopped) {
            accelerate_member(group, member, substep);
        }
    }
    kpi_partners_accelerate(group);
    kpi_struts_push(group);
    for (struct kpi_member *member = group->members; member < end; member++) {
        if (!member->stopped) {
            kpi_couplers_solve(group, member);
        }
    }
    kpi_soft_joints_solve(group);
    kpi_treads_drag(group);
    kpi_soft_contacts_solve(group);
    for (struct kpi_member *member = group->members; member < end; member++) {
        if (!member->stopped) {
            group->step->kernels->move(&member->soft, group->h);
        }
    }
    kpi_partners_move(group);
    kpi_crossings_follow(group);
}

static void probe_members(const struct kpi_group *group)
{
    for (uint32_t i = 0; i < group->count; i++) {
        struct kpi_member *member = &group->members[i];
        if (!member->stopped && !kpi_obstacles_probe(group, member)) {
            stop_member(member);
        }
        if (!member->stopped) {
            kpi_node_wheels_tick(group, member);
            kpi_member_actuate(group, member);
        }
    }
}

// Calls `visit` for each two members that may touch.
static void visit_member_pairs(const struct kpi_group *group,
                               void (*visit)(const struct kpi_group *, struct kpi_member *,
                                             struct kpi_member *))
{
    const uint64_t *overlaps = group->step->softs->scratch.overlaps.items;
    const uint32_t count = group->step->softs->scratch.overlaps.count;
    for (uint32_t i = 0; i + 1 < group->count; i++) {
        struct kpi_member *member = &group->members[i];
        for (uint32_t j = kpi_sorted_place(overlaps, count, (uint64_t)member->index << 32);
             j < count && overlaps[j] >> 32 == member->index; j++) {
            visit(group, member, kpi_group_member(group, (uint32_t)overlaps[j]));
        }
    }
}

static void list_skins_both_ways(const struct kpi_group *group, struct kpi_member *a,
                                 struct kpi_member *b)
{
    kpi_skins_list(group, a, b);
    kpi_skins_list(group, b, a);
}

static void collide_members(struct kpi_group *group)
{
    group->scratch->ground.count = group->scratch->contacts.count = 0;
    group->scratch->crossings.count = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        if (!group->members[i].stopped) {
            kpi_obstacles_collide(group, &group->members[i]);
        }
    }
    kpi_skins_collide(group);
    visit_member_pairs(group, kpi_beams_meet_beams);
    kpi_touches_begin(group);
}

static void end_member(const struct kpi_group *group, struct kpi_member *member)
{
    const struct kpi_soft_step *step = group->step;
    struct kpi_soft_body *body = member->soft.body;
    if (!member->stopped && step->kernels->spend_clearance(&member->soft, member->clearances, 0, 0,
                                                           member->spent) == KPI_NONE) {
        stop_member(member);
    }
    if (!member->stopped) {
        kpi_node_wheels_store(group, member);
    }
    kpi_soft_fit(&member->soft);
    body->last_dt = step->dt;
    const bool still = !member->restless && body->top_speed < STILL_NODE_SPEED &&
                       kpi_strays_top_speed(&member->soft) < STILL_NODE_SPEED;
    body->still_time = still ? kpi_min(body->still_time + step->dt, 2 * KPI_SOFT_SLEEP_TIME) : 0;
}

static bool load_members(struct kpi_group *group)
{
    group->members = kpi_arena_take(&group->scratch->arena, group->count, sizeof *group->members);
    for (uint32_t i = 0; i < group->count; i++) {
        if (group->members == NULL || !load_member(group, group->indices[i], &group->members[i])) {
            return false;
        }
    }
    return true;
}

static void begin_members(const struct kpi_group *group)
{
    for (uint32_t i = 0; i < group->count; i++) {
        begin_member(group, &group->members[i]);
    }
    kpi_members_command(group);
}

static void list_group_surroundings(struct kpi_group *group)
{
    struct kpi_group_scratch *scratch = group->scratch;
    scratch->supports.count = scratch->obstacles.count = 0;
    scratch->skin_pairs.count = scratch->candidates.count = 0;
    kpi_partners_load(group);
    kpi_soft_joints_list(group);
    kpi_struts_list(group);
    kpi_treads_list(group);
    float fastest = 0;
    for (uint32_t i = 0; i < group->partner_count; i++) {
        fastest = kpi_max(fastest, kpi_length(group->partners[i].linear));
    }
    for (uint32_t i = 0; i < group->count && group->count > 1; i++) {
        fastest = kpi_max(fastest, kpi_length(group->members[i].soft.body->linear));
    }
    group->shove = fastest * group->step->dt;

    group->first_touch = scratch->touches.count;
    for (uint32_t i = 0; i < group->count; i++) {
        struct kpi_member *member = &group->members[i];
        group->reports |= (member->soft.body->flags & KP_SOFTBODY_EVENTS) != 0;
        kpi_obstacles_list(group, member);
        kpi_skins_list(group, member, member);
    }
    visit_member_pairs(group, list_skins_both_ways);
}

// The calling thread goes on without what it had no room for.
static bool group_must_wait(const struct kpi_group *group)
{
    return group->scratch->room.exceeded && group->scratch->room.memory == NULL;
}

bool kpi_group_step(struct kpi_group *group)
{
    if (group->stage == KPI_GROUP_LOADING) {
        if (!load_members(group)) {
            group->scratch->room.exceeded = true;
            return !group_must_wait(group);
        }
        begin_members(group);
        group->stage = KPI_GROUP_LISTING;
    }
    if (group->stage == KPI_GROUP_LISTING) {
        list_group_surroundings(group);
        if (group_must_wait(group)) {
            return false;
        }
        for (uint32_t i = 0; i < group->count; i++) {
            kpi_treads_load(group, &group->members[i]);
        }
        group->stage = KPI_GROUP_PROBING;
    }
    for (; group->ticks_done < group->step->ticks; group->ticks_done++) {
        if (group->stage == KPI_GROUP_PROBING) {
            probe_members(group);
        }
        group->stage = KPI_GROUP_COLLIDING;
        collide_members(group);
        if (group_must_wait(group)) {
            return false;
        }
        for (uint32_t substep = 0; substep < group->substeps; substep++) {
            group_substep_nodes(group, substep);
        }
        kpi_soft_contacts_finish(group);
        kpi_touches_finish(group);
        group->stage = KPI_GROUP_PROBING;
    }
    for (uint32_t i = 0; i < group->count; i++) {
        end_member(group, &group->members[i]);
    }
    kpi_soft_joints_store(group);
    kpi_treads_repay(group);
    group->stage = KPI_GROUP_DONE;
    return true;
}
