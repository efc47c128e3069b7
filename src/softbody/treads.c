// Rigid wheels on soft bodies. The rigid step finds a wheel's force, and the soft body gets it
// later. That lag would set light nodes shaking. So the surface under a wheel is also dragged along
// with the tread by a damper, and gives that impulse back later too: it answers as if it had a part
// of the wheel's load as mass, and momentum is kept.
#include "softbody/group.h"
#include "softbody/surface.h"

// Of the mass that a wheel carries: what it lends. Much more would shake a soft body that the
// ground holds, through its own springiness. In the way that it rolls, it lends its inertia
// instead.
#define STEADY_SHARE 0.3F

// What is owed is paid over this time, or over a step if that is longer. Paid sooner, the lent mass
// would bounce on the tire with too little damping to make up for the lag.
#define PAYING_TIME (1.0F / 30) // s

#define HELD_SPIN 1e-3F // rad/s

enum {
    TREAD_SWEEPS = 6
};

// To a wheel, a surface does not yield within a step, so it can strike far harder than light nodes
// could resist. Once the wheel has left, what would speed a node up by more than this goes to the
// whole body.
#define HARDEST_WHEEL_KICK 15.0F // m/s

static void owe_triangle(const struct kpi_soft *soft, const uint32_t *nodes, kp_vec3 weights,
                         kp_vec3 impulse)
{
    for (uint32_t i = 0; i < 3; i++) {
        kpi_row_push(&soft->owed[nodes[i]], impulse, kpi_part(weights, i));
    }
    soft->body->flags |= KPI_SOFT_OWED;
}

kp_vec3 kpi_wheel_free_way(const struct kpi_soft_step *step, const struct kpi_vehicle *vehicle,
                           const struct kpi_wheel *wheel)
{
    if (!(fabsf(wheel->motion.spin) > HELD_SPIN)) {
        return KPI_ZERO;
    }
    const struct kpi_matrix axes =
        kpi_vehicle_axes(vehicle, kpi_body_at(step->scene, vehicle->body));
    const kp_vec3 axle =
        kpi_rotate(kpi_wheel_turn(wheel, kpi_wheel_def(step->vehicles, wheel)), (kp_vec3){0, 1, 0});
    return kpi_unit_or(kpi_cross(kpi_apply(&axes, axle), wheel->ground.normal), KPI_ZERO);
}

static void add_tread(const struct kpi_group *group, const struct kpi_vehicle *vehicle,
                      const struct kpi_wheel *wheel, struct kpi_member *member)
{
    const struct kpi_soft_step *step = group->step;
    const struct kpi_body *chassis = kpi_body_at(step->scene, vehicle->body);
    struct kpi_tread *tread = member->soft.body->counts.triangles > 0
                                  ? kpi_scratch_push(&group->scratch->room, &group->scratch->treads)
                                  : NULL;
    if (tread == NULL) {
        return;
    }
    const kp_vec3 tip = kpi_wheel_tip(vehicle, wheel, chassis);
    const kp_wheel_def *def = kpi_wheel_def(step->vehicles, wheel);
    const kp_vec3 way = kpi_wheel_free_way(step, vehicle, wheel);
    const float lent = STEADY_SHARE * wheel->masses.carried;
    *tread = (struct kpi_tread){
        .member = member,
        .velocity = kpi_add_scaled(kpi_body_velocity_at(chassis, tip), way,
                                   -wheel->motion.spin * def->radius),
        .free = way,
        .damping = lent / PAYING_TIME,
        .free_damping = kpi_min(lent, def->inertia / (def->radius * def->radius)) / PAYING_TIME,
        .most = kpi_max(wheel->motion.load, kpi_length(wheel->deformable_impulse) / step->dt)};
    tread->nodes = kpi_soft_nearest_triangle(step->softs, member->index,
                                             kpi_displace(chassis->position, tip), &tread->weights);
}

void kpi_treads_list(const struct kpi_group *group)
{
    const struct kpi_soft_step *step = group->step;
    group->scratch->treads.count = 0;
    for (uint32_t i = 0; i < group->partner_count; i++) {
        const struct kpi_body *body = kpi_body_at(step->scene, group->partners[i].body);
        const struct kpi_vehicle *vehicle =
            kpi_vehicle_of_body(body) != KPI_NONE && body->type == KP_BODY_DYNAMIC
                ? kpi_vehicle_at(step->vehicles, kpi_vehicle_of_body(body))
                : NULL;
        for (uint32_t j = 0; vehicle != NULL && j < vehicle->wheel_count; j++) {
            const struct kpi_wheel *wheel = kpi_wheel_at(step->vehicles, vehicle, j);
            const uint32_t index = kpi_soft_under_wheel(step->scene, wheel);
            struct kpi_member *member = index != KPI_NONE ? kpi_group_member(group, index) : NULL;
            if (member != NULL) {
                add_tread(group, vehicle, wheel, member);
            }
        }
    }
}

static bool has_treads(const struct kpi_group *group, const struct kpi_member *member)
{
    const struct kpi_tread *treads = group->scratch->treads.items;
    bool has = false;
    for (uint32_t i = 0; i < group->scratch->treads.count; i++) {
        has |= treads[i].member == member;
    }
    return has && !member->stopped;
}

// N s that a node can take in the step: by its own mass, and by the treads that hold it.
static float bearable_impulse(const struct kpi_group *group, const struct kpi_member *member,
                              uint32_t node)
{
    float impulse = HARDEST_WHEEL_KICK * member->soft.nodes[node].def.mass;
    for (uint32_t i = 0; i < 3 * group->scratch->treads.count; i++) {
        const struct kpi_tread *tread = kpi_array_at(&group->scratch->treads, i / 3);
        if (tread->member == member && tread->nodes[i % 3] == node) {
            impulse += kpi_part(tread->weights, i % 3) * tread->most * group->step->dt;
        }
    }
    return impulse;
}

void kpi_treads_load(const struct kpi_group *group, const struct kpi_member *member)
{
    const struct kpi_soft *soft = &member->soft;
    if ((soft->body->flags & KPI_SOFT_OWED) == 0) {
        return;
    }
    const float rate = 1 / group->step->dt;
    // With no wheel left, all is due. Otherwise the treads' repayment sets the flag again.
    const float due = has_treads(group, member) ? kpi_min(group->step->dt / PAYING_TIME, 1) : 1;
    soft->body->flags &= ~(uint32_t)KPI_SOFT_OWED;
    kp_vec3 excess = KPI_ZERO;
    for (uint32_t i = 0; i < soft->body->counts.nodes; i++) {
        const kp_vec3 owed = kpi_scale(soft->owed[i].v, due);
        const float size = kpi_length(owed);
        soft->owed[i].v = kpi_flush_vector(kpi_sub(soft->owed[i].v, owed));
        if (size > 0) {
            const float taken = kpi_min(bearable_impulse(group, member, i) / size, 1);
            kpi_row_push(&member->work.steady[i], owed, taken * rate);
            excess = kpi_add_scaled(excess, owed, 1 - taken);
        }
    }
    for (uint32_t i = 0; i < soft->body->counts.nodes; i++) {
        kpi_row_push(&member->work.steady[i], excess,
                     rate * soft->nodes[i].def.mass / soft->body->counts.mass);
        member->work.forces[i] = member->work.steady[i];
    }
}

static void push_under_tread(const struct kpi_tread *tread, kp_vec3 impulse)
{
    const struct kpi_soft *soft = &tread->member->soft;
    for (uint32_t i = 0; i < 3; i++) {
        kpi_row_push(&soft->velocity[tread->nodes[i]], impulse,
                     kpi_part(tread->weights, i) * kpi_node_mobility(soft, tread->nodes[i]));
    }
}

// It never drags harder than the wheel presses.
static void drag_under_tread(struct kpi_tread *tread, float h)
{
    const struct kpi_soft *soft = &tread->member->soft;
    kp_vec3 slip = tread->velocity;
    float mobility = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const float weight = kpi_part(tread->weights, i);
        slip = kpi_add_scaled(slip, soft->velocity[tread->nodes[i]].v, -weight);
        mobility += weight * weight * kpi_node_mobility(soft, tread->nodes[i]);
    }
    slip = kpi_add_scaled(slip, tread->drag, mobility);
    if (!(kpi_length(slip) < KPI_WILDEST_CONTACT)) {
        return;
    }
    const float across = tread->damping / (1 + h * tread->damping * mobility);
    const float along = tread->free_damping / (1 + h * tread->free_damping * mobility);
    const kp_vec3 force = kpi_add_scaled(kpi_scale(slip, across), tread->free,
                                         (along - across) * kpi_dot(slip, tread->free));
    const kp_vec3 drag =
        kpi_scale(force, h * kpi_min(tread->most / kpi_max(kpi_length(force), KPI_NEGLIGIBLE), 1));
    push_under_tread(tread, kpi_sub(drag, tread->drag));
    tread->drag = drag;
}

// The dampers are far stiffer than the nodes could take explicitly, and may share nodes. So they
// are implicit, and are solved together from what they gave in the last substep.
void kpi_treads_drag(const struct kpi_group *group)
{
    struct kpi_tread *treads = group->scratch->treads.items;
    const uint32_t count = group->scratch->treads.count;
    for (uint32_t sweep = 0; sweep <= TREAD_SWEEPS; sweep++) {
        for (uint32_t i = 0; i < count; i++) {
            if (treads[i].member->stopped) {
                continue;
            }
            if (sweep == 0) {
                push_under_tread(&treads[i], treads[i].drag);
            } else {
                drag_under_tread(&treads[i], group->h);
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        treads[i].impulse = kpi_add(treads[i].impulse, treads[i].drag);
    }
}

void kpi_treads_repay(const struct kpi_group *group)
{
    for (uint32_t i = 0; i < group->scratch->treads.count; i++) {
        const struct kpi_tread *tread = kpi_array_at(&group->scratch->treads, i);
        if (!tread->member->stopped) {
            owe_triangle(&tread->member->soft, tread->nodes, tread->weights,
                         kpi_negate(tread->impulse));
        }
    }
}

static void collect_wheel_impulses(const struct kpi_soft_step *step, const struct kpi_body *chassis)
{
    const struct kpi_vehicle *vehicle =
        kpi_vehicle_at(step->vehicles, kpi_vehicle_of_body(chassis));
    for (uint32_t left = vehicle->moving_ground; left != 0; left &= left - 1) {
        const struct kpi_wheel *wheel = kpi_wheel_at(step->vehicles, vehicle, kpi_lowest_bit(left));
        const uint32_t index = kpi_soft_under_wheel(step->scene, wheel);
        if (index != KPI_NONE) {
            const struct kpi_soft soft = kpi_soft_view(step->softs->store, index);
            kp_vec3 weights;
            const uint32_t *nodes = kpi_soft_nearest_triangle(
                step->softs, index,
                kpi_displace(chassis->position, kpi_wheel_tip(vehicle, wheel, chassis)), &weights);
            owe_triangle(&soft, nodes, weights, kpi_negate(wheel->deformable_impulse));
        }
    }
}

void kpi_treads_collect(const struct kpi_soft_step *step)
{
    for (uint32_t i = 0; i < step->scene->woken.count; i++) {
        const struct kpi_body *body =
            kpi_body_at(step->scene, ((const uint32_t *)step->scene->woken.items)[i]);
        if (kpi_vehicle_of_body(body) != KPI_NONE && body->type == KP_BODY_DYNAMIC) {
            collect_wheel_impulses(step, body);
        }
    }
}
