// Substeps are short here, so sequential impulses with warm starting are enough.
#include "softbody/joints.h"

#include "base/sets.h"
#include "vehicle/rig.h"

enum {
    ROW_SWEEPS = 3, // Over one joint's rows, each time that it has its turn.
    MOST_PIECES = 2 * KPI_MOST_STEPS + 1
};

static bool body_is_proxy(const struct kpi_scene *scene, uint32_t body)
{
    return (kpi_body_at(scene, body)->flags & KPI_BODY_PROXY) != 0;
}

// Kinematic bodies are in no rig, but their copies have to move.
static void find_kinematic_ends(const struct kpi_soft_step *step, uint32_t index, uint32_t body)
{
    struct kpi_soft_scratch *scratch = &step->softs->scratch;
    for (uint32_t at = kpi_body_at(step->scene, body)->first_link; at != KPI_NONE;) {
        const struct kpi_link *link = kpi_link_at(step->scene, at);
        const uint32_t other = link->body[1 - kpi_link_end(link, body)];
        if ((link->flags & KPI_LINK_BINDS) != 0 && !body_is_proxy(step->scene, other) &&
            kpi_body_at(step->scene, other)->type == KP_BODY_KINEMATIC &&
            kpi_body_is_enabled(kpi_body_at(step->scene, other))) {
            kpi_scratch_push_key(&scratch->room, &scratch->neighbours, other, index);
        }
        at = link->next[kpi_link_end(link, body)];
    }
}

void kpi_rig_partners_find(const struct kpi_soft_step *step, uint32_t index, uint32_t *leaders)
{
    struct kpi_soft_scratch *scratch = &step->softs->scratch;
    const uint32_t own = kpi_soft_body_at(step->softs->store, index)->body;
    if (kpi_body_at(step->scene, own)->first_link == KPI_NONE) {
        return;
    }
    struct kpi_rig rig;
    kpi_rig_find(&rig, step->scene, own);
    for (uint32_t i = 0; i < rig.count; i++) {
        if (body_is_proxy(step->scene, rig.bodies[i])) {
            kpi_sets_join(leaders, index, kpi_body_deformable(step->scene, rig.bodies[i]));
        } else if (kpi_body_is_enabled(kpi_body_at(step->scene, rig.bodies[i]))) {
            kpi_scratch_push_key(&scratch->room, &scratch->neighbours, rig.bodies[i], index);
        }
        find_kinematic_ends(step, index, rig.bodies[i]);
    }
}

static void mark_rig_partners(const struct kpi_group *group, uint32_t body)
{
    const struct kpi_scene *scene = group->step->scene;
    struct kpi_rig rig;
    float masses[] = {0, 0}; // Rigid, and soft.
    kpi_rig_find(&rig, scene, body);
    for (uint32_t i = 0; i < rig.count; i++) {
        masses[body_is_proxy(scene, rig.bodies[i])] += kpi_body_at(scene, rig.bodies[i])->mass;
    }
    for (uint32_t i = 0; i < rig.count; i++) {
        struct kpi_partner *partner = kpi_group_partner(group, rig.bodies[i]);
        if (partner != NULL && partner->rig_mass == 0) {
            partner->rig_mass = masses[0];
            partner->soft_mass = masses[1];
            kpi_trend_apply(group, partner);
        }
    }
}

static void add_soft_joint(const struct kpi_group *group, uint32_t index, bool is_own)
{
    struct kpi_soft_joint *added = kpi_scratch_push(&group->scratch->room, &group->scratch->joints);
    if (added == NULL) {
        return;
    }
    struct kpi_joint *joint = kpi_joint_at(group->step->joints, index);
    *added = (struct kpi_soft_joint){.joint = joint, .is_own = is_own};
    // The two directions across a length have rows only for the direct solve's sake.
    added->acting = joint->summary.acting & (joint->kind == KP_JOINT_DISTANCE ? 1U : UINT32_MAX);
    for (uint32_t left = added->acting; left != 0; left &= left - 1) {
        struct kpi_soft_joint_row *row = &added->rows[added->row_count++];
        row->coordinate = kpi_lowest_bit(left);
        row->impulse = joint->coordinates[row->coordinate].force * group->h;
    }
    if (!kpi_grip_load(group, index, 0, &added->grips[0]) ||
        !kpi_grip_load(group, index, 1, &added->grips[1])) {
        group->scratch->joints.count--;
    } else if (is_own) {
        joint->hit = (struct kpi_stop_hit){0};
    }
}

// The end that lists a joint: its first soft one, or else its first dynamic one.
static uint32_t listing_body(const struct kpi_scene *scene, const struct kpi_link *link)
{
    const bool first = kpi_link_has_proxy(scene, link)
                           ? body_is_proxy(scene, link->body[0])
                           : kpi_body_at(scene, link->body[0])->type == KP_BODY_DYNAMIC;
    return link->body[first ? 0 : 1];
}

// The next joint from link `*at` on that the body lists, or KPI_NONE. Moves `*at` past it.
static uint32_t next_listed_joint(const struct kpi_scene *scene, uint32_t body, uint32_t *at)
{
    while (*at != KPI_NONE) {
        const struct kpi_link *link = kpi_link_at(scene, *at);
        *at = link->next[kpi_link_end(link, body)];
        if ((link->flags & KPI_LINK_BINDS) != 0 && listing_body(scene, link) == body) {
            return link->owner;
        }
    }
    return KPI_NONE;
}

static void list_joints_of_body(const struct kpi_group *group, uint32_t body)
{
    const struct kpi_scene *scene = group->step->scene;
    uint32_t at = kpi_body_at(scene, body)->first_link;
    for (uint32_t joint; (joint = next_listed_joint(scene, body, &at)) != KPI_NONE;) {
        add_soft_joint(group, joint, body_is_proxy(scene, body));
    }
}

void kpi_soft_joints_list(const struct kpi_group *group)
{
    group->scratch->joints.count = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        const uint32_t body = group->members[i].soft.body->body;
        if (kpi_body_at(group->step->scene, body)->first_link != KPI_NONE) {
            mark_rig_partners(group, body);
            list_joints_of_body(group, body);
        }
    }
    for (uint32_t i = 0; i < group->partner_count; i++) {
        if (group->partners[i].rig_mass > 0) {
            list_joints_of_body(group, group->partners[i].body);
        }
    }
}

KPI_INLINE float wrench_dot(struct kpi_wrench wrench, kp_vec3 linear, kp_vec3 angular)
{
    return kpi_dot(wrench.linear, linear) + kpi_dot(wrench.angular, angular);
}

static void aim_soft_row(const struct kpi_soft_joint *joint, struct kpi_soft_joint_row *row,
                         const struct kpi_joint_gauges *gauges)
{
    row->mobility = 0;
    for (uint32_t end = 0; end < 2; end++) {
        const kp_vec3 along =
            kpi_scale(gauges->at[row->coordinate].direction, end == 0 ? -1.0F : 1);
        row->pushes[end] = row->coordinate < KPI_FIRST_ANGLE
                               ? (struct kpi_wrench){along, kpi_cross(gauges->arm[end], along)}
                               : (struct kpi_wrench){KPI_ZERO, along};
        row->responses[end] = kpi_grip_response(&joint->grips[end], row->pushes[end]);
        row->mobility +=
            wrench_dot(row->pushes[end], row->responses[end].linear, row->responses[end].angular);
    }
}

// What has blown up is not felt.
static bool soft_joint_acts(const struct kpi_soft_joint *joint)
{
    bool acts = (joint->joint->flags & KPI_JOINT_BROKEN) == 0;
    for (uint32_t end = 0; end < 2; end++) {
        const struct kpi_grip *grip = &joint->grips[end];
        acts &= (grip->member == NULL || !grip->member->stopped) &&
                kpi_length(grip->end.linear) < KPI_WILDEST_CONTACT &&
                kpi_length(grip->end.angular) < KPI_FASTEST;
    }
    return acts;
}

// A rigid body is a step behind on what its copy lacks. To close that gap fast would throw it.
static void prepare_soft_joint(struct kpi_soft_joint *joint, float h)
{
    const struct kpi_joint *record = joint->joint;
    const struct kpi_joint_end ends[] = {joint->grips[0].end, joint->grips[1].end};
    struct kpi_joint_gauges gauges;
    kpi_joint_measure(record, ends, kpi_sub(joint->grips[1].center, joint->grips[0].center),
                      joint->acting >> KPI_FIRST_ANGLE != 0, &gauges);
    for (uint32_t i = 0; i < joint->row_count; i++) {
        struct kpi_soft_joint_row *row = &joint->rows[i];
        const uint32_t coordinate = row->coordinate;
        aim_soft_row(joint, row, &gauges);
        const struct kpi_axis_motion motion = {
            .position = gauges.at[coordinate].position,
            .speed = kpi_gauge_speed(&gauges, coordinate),
            .drift = gauges.at[coordinate].curvature * h / 2,
            .mass = row->mobility > 0 ? 1 / row->mobility : 0,
            .impulse = row->impulse,
            .docking = (record->flags & KPI_JOINT_DOCKING) != 0,
            .slow = true,
            .unsigned_position = record->kind == KP_JOINT_DISTANCE || coordinate == KPI_CONE};
        kpi_impulse_bounds_build(&row->bounds, &record->axes[coordinate], &motion, h);
        row->impulse = row->mobility > 0 ? row->impulse : 0;
        joint->outcomes[coordinate] = (struct kpi_axis_outcome){.position = motion.position};
    }
}

// `speed` is what the row would have without any impulse of its own.
static float impulse_within_bounds(struct kpi_soft_joint_row *row, float speed)
{
    struct kpi_impulse_bounds *bounds = &row->bounds;
    double impulse = 0;
    for (uint32_t i = 0; i < MOST_PIECES; i++) {
        const uint32_t step = bounds->piece / 2;
        impulse = kpi_impulse_bounds_holds(bounds)
                      ? (bounds->speeds[step] - speed) / row->mobility
                      : (bounds->levels[step] + bounds->push - bounds->drag * speed) /
                            (1 + bounds->drag * row->mobility);
        if (!kpi_impulse_bounds_correct(bounds, speed + impulse * row->mobility, impulse, true)) {
            break;
        }
    }
    return (float)impulse;
}

// `amounts` are by row.
static void push_soft_joint(const struct kpi_soft_joint *joint, const float *amounts)
{
    for (uint32_t end = 0; end < 2; end++) {
        struct kpi_wrench sum = {KPI_ZERO, KPI_ZERO};
        for (uint32_t i = 0; i < joint->row_count; i++) {
            sum = kpi_wrench_add(sum, joint->rows[i].pushes[end], amounts[i]);
        }
        kpi_grip_push(&joint->grips[end], sum, joint->is_own);
    }
}

static void read_grip_velocities(struct kpi_soft_joint *joint, struct kpi_wrench *velocities)
{
    for (uint32_t end = 0; end < 2; end++) {
        struct kpi_grip *grip = &joint->grips[end];
        kpi_grip_read_velocity(grip);
        velocities[end] = (struct kpi_wrench){grip->end.linear, grip->end.angular};
    }
}

static float soft_row_speed(const struct kpi_soft_joint_row *row,
                            const struct kpi_wrench *velocities)
{
    return wrench_dot(row->pushes[0], velocities[0].linear, velocities[0].angular) +
           wrench_dot(row->pushes[1], velocities[1].linear, velocities[1].angular);
}

// After the warm start, which has taken off what a steady load adds to a light node in a substep.
static void note_soft_approaches(struct kpi_soft_joint *joint)
{
    struct kpi_wrench velocities[2];
    read_grip_velocities(joint, velocities);
    for (uint32_t i = 0; i < joint->row_count; i++) {
        joint->outcomes[joint->rows[i].coordinate].approach =
            soft_row_speed(&joint->rows[i], velocities);
    }
}

static void solve_soft_joint(struct kpi_soft_joint *joint)
{
    float changes[KPI_COORDINATES] = {0};
    struct kpi_wrench velocities[2];
    read_grip_velocities(joint, velocities);
    for (uint32_t i = 0; i < (joint->row_count > 1 ? ROW_SWEEPS : 1) * joint->row_count; i++) {
        struct kpi_soft_joint_row *row = &joint->rows[i % joint->row_count];
        if (!(row->mobility > 0)) {
            continue;
        }
        const float speed = soft_row_speed(row, velocities);
        const float change =
            impulse_within_bounds(row, speed - row->impulse * row->mobility) - row->impulse;
        row->impulse += change;
        changes[i % joint->row_count] += change;
        velocities[0] = kpi_wrench_add(velocities[0], row->responses[0], change);
        velocities[1] = kpi_wrench_add(velocities[1], row->responses[1], change);
    }
    push_soft_joint(joint, changes);
}

// Gives a share of its rows' impulses.
static void repeat_soft_joint(const struct kpi_soft_joint *joint, float share)
{
    float impulses[KPI_COORDINATES];
    for (uint32_t i = 0; i < joint->row_count; i++) {
        impulses[i] = share * joint->rows[i].impulse;
    }
    push_soft_joint(joint, impulses);
}

// A joint that breaks passes only what it could bear. Returns that share.
static float recoil_soft_joint(struct kpi_soft_joint *joint, struct kpi_wrench impulse, float h)
{
    const struct kpi_joint *record = joint->joint;
    const float borne = kpi_joint_can_break(record)
                            ? kpi_load_bearable(&record->window, impulse, h, record->break_force,
                                                record->break_torque)
                            : 1;
    if (borne < 1) {
        repeat_soft_joint(joint, borne - 1);
    }
    return borne;
}

static void record_soft_joint(struct kpi_soft_joint *joint, float h)
{
    struct kpi_wrench impulse = {KPI_ZERO, KPI_ZERO};
    for (uint32_t i = 0; i < joint->row_count; i++) {
        const struct kpi_soft_joint_row *row = &joint->rows[i];
        struct kpi_axis_outcome *outcome = &joint->outcomes[row->coordinate];
        const uint32_t kind =
            kpi_impulse_bounds_holds(&row->bounds) ? row->bounds.kinds[row->bounds.piece / 2] : 0;
        outcome->impulse = row->impulse;
        outcome->stop = (float)((kind == KPI_STEP_LOW_STOP) - (kind == KPI_STEP_HIGH_STOP));
        struct kpi_wrench at_anchor = row->pushes[1];
        at_anchor.angular = row->coordinate < KPI_FIRST_ANGLE ? KPI_ZERO : at_anchor.angular;
        impulse = kpi_wrench_add(impulse, at_anchor, row->impulse);
    }
    joint->impulse = kpi_wrench_add(joint->impulse, impulse, recoil_soft_joint(joint, impulse, h));
    kpi_joint_note_outcome(joint->joint, joint->acting, joint->outcomes, h, impulse, h);
    for (uint32_t end = 0; end < 2; end++) {
        if (joint->grips[end].member != NULL) {
            joint->grips[end].member->restless |=
                (joint->joint->flags & (KPI_JOINT_DRIVEN | KPI_JOINT_DOCKING)) != 0;
        }
    }
}

void kpi_soft_joints_solve(const struct kpi_group *group)
{
    struct kpi_soft_joint *joints = group->scratch->joints.items;
    const uint32_t count = group->scratch->joints.count;
    for (uint32_t i = 0; i < count; i++) {
        kpi_grip_locate(&joints[i].grips[0]);
        kpi_grip_locate(&joints[i].grips[1]);
        if (soft_joint_acts(&joints[i])) {
            prepare_soft_joint(&joints[i], group->h);
        } else {
            joints[i].row_count = joints[i].acting = 0;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (joints[i].row_count > 0) {
            repeat_soft_joint(&joints[i], 1);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (joints[i].is_own) {
            note_soft_approaches(&joints[i]);
        }
    }
    // There and back, so that a load passes along a chain either way.
    for (uint32_t i = 0; i + 1 < 2 * count; i++) {
        struct kpi_soft_joint *joint = &joints[i < count ? i : 2 * count - 2 - i];
        if (joint->row_count > 0) {
            solve_soft_joint(joint);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (joints[i].is_own && joints[i].row_count > 0) {
            record_soft_joint(&joints[i], group->h);
        }
    }
}

void kpi_soft_joints_store(const struct kpi_group *group)
{
    for (uint32_t i = 0; i < group->scratch->joints.count; i++) {
        struct kpi_soft_joint *joint = kpi_array_at(&group->scratch->joints, i);
        if (joint->is_own) {
            joint->joint->load = kpi_wrench_add((struct kpi_wrench){KPI_ZERO, KPI_ZERO},
                                                joint->impulse, 1 / group->step->dt);
            kpi_grip_store(group, &joint->grips[0], joint->joint, 0);
            kpi_grip_store(group, &joint->grips[1], joint->joint, 1);
        }
    }
}

void kpi_soft_joints_conclude(const struct kpi_group *group)
{
    const struct kpi_soft_step *step = group->step;
    for (uint32_t i = 0; i < group->count; i++) {
        const uint32_t body = kpi_soft_body_at(step->softs->store, group->indices[i])->body;
        uint32_t at = kpi_body_at(step->scene, body)->first_link;
        for (uint32_t joint; (joint = next_listed_joint(step->scene, body, &at)) != KPI_NONE;) {
            kpi_joint_conclude(step->joints, step->scene, step->events, joint);
        }
    }
}
