// Rigid bodies near soft ones. Soft bodies step first, against copies of them that move freely;
// the rigid step then gives each the impulses that its copy took.
#include "base/sort.h"
#include "softbody/group.h"

#define FASTEST_PARTNER 150.0F // m/s: one that comes faster from afar may be met a step late.
#define SUPPORT_GAP 0.01F      // m
#define SUPPORT_COSINE 0.9F
#define SUPPORT_SLACK 0.01F // m that a push may lie outside the supports.

// The rigid step finds the supports' impulses for itself, if it has the same contacts. In case it
// has not, they are handed on once they have changed a partner's speed by this much in a step.
#define MOST_BORNE 4.0F // m/s

enum {
    SUPPORT_PASSES = 2
};

void kpi_partners_find(const struct kpi_soft_step *step, const struct kpi_region *region)
{
    struct kpi_soft_scratch *scratch = &step->softs->scratch;
    const struct kpi_tree *tree = &step->broad->moving;
    const struct kpi_box around = kpi_box_grow(region->sweep, FASTEST_PARTNER * step->dt);
    for (uint32_t leaf = kpi_tree_next(tree, &around, KPI_NONE); leaf != KPI_NONE;
         leaf = kpi_tree_next(tree, &around, leaf)) {
        const uint32_t other = kpi_tree_at(tree, leaf)->child[0];
        const struct kpi_body *body = kpi_body_at(step->scene, other);
        if ((body->flags & KPI_BODY_PROXY) != 0 || body->shape_count == 0) {
            continue;
        }
        struct kpi_box box = body->box;
        if (kpi_vehicle_of_body(body) != KPI_NONE) {
            const struct kpi_matrix axes = kpi_matrix_of(body->rotation);
            box = kpi_box_union(box, kpi_body_box(body, &axes, body->extra_box));
        }
        const struct kpi_box swept = kpi_body_sweep(body, box, step->dt);
        if (kpi_box_overlaps(&box, &around) && kpi_box_overlaps(&swept, &region->sweep)) {
            kpi_scratch_push_key(&scratch->room, &scratch->neighbours, other, region->index);
        }
    }
}

static void list_pair_supports(const struct kpi_group *group, const struct kpi_pair *pair,
                               struct kpi_partner *partner)
{
    for (uint32_t next = pair->first_manifold; next != KPI_NONE;) {
        const struct kpi_manifold *manifold = kpi_manifold_at(group->step->contacts, next);
        next = manifold->next;
        for (uint32_t i = 0; i < manifold->count; i++) {
            struct kpi_bearer *support =
                manifold->separations[i] < SUPPORT_GAP
                    ? kpi_scratch_push(&group->scratch->room, &group->scratch->supports)
                    : NULL;
            if (support != NULL) {
                *support =
                    (struct kpi_bearer){manifold->points[i].arm, manifold->normal,
                                        manifold->friction, kpi_max(manifold->separations[i], 0)};
                partner->support_count++;
            }
        }
    }
}

// By their shapes, since the order of a body's pairs depends on the broad phase's history.
static void list_partner_supports(const struct kpi_group *group, struct kpi_partner *partner)
{
    const struct kpi_soft_step *step = group->step;
    struct kpi_array *keys = &group->scratch->keys;
    keys->count = 0;
    for (uint32_t index = kpi_body_at(step->scene, partner->body)->first_pair; index != KPI_NONE;) {
        const struct kpi_pair *pair = kpi_pair_at(step->broad, index);
        if (pair->shape != KPI_NONE) {
            kpi_scratch_push_key(&group->scratch->room, keys,
                                 kpi_shape_rank(step->scene, pair->shape), index);
        }
        index = pair->next[kpi_pair_end(pair, partner->body)];
    }
    kpi_sort(keys->items, keys->count);
    partner->first_support = group->scratch->supports.count;
    for (uint32_t i = 0; i < keys->count; i++) {
        list_pair_supports(
            group, kpi_pair_at(step->broad, (uint32_t)((const uint64_t *)keys->items)[i]), partner);
    }
}

static bool stands_on_soft_body(const struct kpi_soft_step *step, const struct kpi_body *body)
{
    const struct kpi_vehicle *vehicle =
        kpi_vehicle_of_body(body) != KPI_NONE
            ? kpi_vehicle_at(step->vehicles, kpi_vehicle_of_body(body))
            : NULL;
    bool stands = false;
    for (uint32_t i = 0; vehicle != NULL && i < vehicle->wheel_count; i++) {
        stands |=
            kpi_soft_under_wheel(step->scene, kpi_wheel_at(step->vehicles, vehicle, i)) != KPI_NONE;
    }
    return stands;
}

static void free_partner(const struct kpi_group *group, struct kpi_partner *partner,
                         const struct kpi_body *body)
{
    const struct kpi_matrix axes =
        kpi_matrix_of(kpi_quat_multiply(body->rotation, body->principal));
    const kp_vec3 inverse = kpi_reciprocal(body->inertia);
    const struct kpi_matrix unit = KPI_UNIT_MATRIX;
    partner->moves = true;
    partner->mobility = 1 / body->mass;
    partner->turning =
        (struct kpi_matrix){kpi_apply(&axes, kpi_times(kpi_unapply(&axes, unit.x), inverse)),
                            kpi_apply(&axes, kpi_times(kpi_unapply(&axes, unit.y), inverse)),
                            kpi_apply(&axes, kpi_times(kpi_unapply(&axes, unit.z), inverse))};
    list_partner_supports(group, partner);
}

void kpi_partners_load(struct kpi_group *group)
{
    const struct kpi_scene *scene = group->step->scene;
    group->partner_count = 0;
    for (uint32_t i = 0; i < group->near_count; i++) {
        const uint32_t index = (uint32_t)(group->near[i] >> 32);
        if (i > 0 && group->near[i - 1] >> 32 == index) {
            continue;
        }
        struct kpi_partner *partner = &group->partners[group->partner_count++];
        const struct kpi_body *body = kpi_body_at(scene, index);
        *partner = (struct kpi_partner){.body = index,
                                        .moves = kpi_body_is_moving(body),
                                        .position = kpi_offset(body->position, group->origin),
                                        .rotation = body->rotation,
                                        .linear = body->linear,
                                        .angular = body->angular};
        // One that sleeps is left so while the group is nearly still, unless its wheels have to
        // go on bearing down.
        partner->touched = stands_on_soft_body(group->step, body);
        const bool rests = !partner->touched && !kpi_body_is_awake(scene, index) &&
                           group->still_time > KPI_SOFT_SLEEP_TIME / 2;
        if (body->type == KP_BODY_DYNAMIC && !rests) {
            free_partner(group, partner, body);
        }
    }
}

struct kpi_partner *kpi_group_partner(const struct kpi_group *group, uint32_t body)
{
    struct kpi_partner *partners = group->partners;
    uint32_t low = 0;
    for (uint32_t high = group->partner_count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (partners[middle].body == body) {
            return &partners[middle];
        }
        low = partners[middle].body < body ? middle + 1 : low;
        high = partners[middle].body < body ? high : middle;
    }
    return NULL;
}

float kpi_partner_held(const struct kpi_group *group, const struct kpi_partner *partner,
                       kp_vec3 arm, kp_vec3 push)
{
    if (partner->support_count == 0) {
        return -1;
    }
    // It is held if supports that face the push surround its line, seen along each of four axes.
    const kp_vec3 first = kpi_perpendicular(push);
    const kp_vec3 second = kpi_cross(push, first);
    const kp_vec3 axes[] = {first, second, kpi_add(first, second), kpi_sub(first, second)};
    const struct kpi_bearer *supports =
        kpi_array_at(&group->scratch->supports, partner->first_support);
    uint32_t sides = 0;
    float friction = KPI_SOFT_NEVER;
    for (uint32_t i = 0; i < partner->support_count; i++) {
        if (kpi_dot(supports[i].normal, push) < SUPPORT_COSINE) {
            continue;
        }
        friction = kpi_min(friction, supports[i].friction);
        for (uint32_t axis = 0; axis < KPI_COUNT(axes); axis++) {
            const float aside = kpi_dot(kpi_sub(supports[i].arm, arm), axes[axis]);
            sides |= ((aside > -SUPPORT_SLACK ? 1U : 0) | (aside < SUPPORT_SLACK ? 2U : 0))
                     << (2 * axis);
        }
    }
    return sides == (1U << (2 * KPI_COUNT(axes))) - 1 ? friction : -1;
}

void kpi_partners_accelerate(const struct kpi_group *group)
{
    for (uint32_t i = 0; i < group->partner_count; i++) {
        struct kpi_partner *partner = &group->partners[i];
        partner->linear = kpi_add_scaled(partner->linear, partner->acceleration, group->h);
        partner->angular = kpi_add_scaled(partner->angular, partner->spin_up, group->h);
    }
}

// Gives it the impulse, up to `most`, that changes its speed along `direction` at `arm`.
static float push_partner(struct kpi_partner *partner, kp_vec3 arm, kp_vec3 direction, float change,
                          float most)
{
    const float mobility = kpi_partner_mobility(partner, arm, direction);
    const float impulse = kpi_min(change / mobility, most);
    kpi_partner_push(partner, arm, kpi_scale(direction, impulse));
    partner->borne += impulse * mobility;
    const float handed = kpi_clamp((partner->borne - MOST_BORNE) / mobility, 0, impulse);
    partner->impulse = kpi_add_scaled(partner->impulse, direction, handed);
    partner->twist = kpi_add_scaled(partner->twist, kpi_cross(arm, direction), handed);
    return impulse;
}

static void support_partner(struct kpi_partner *partner, struct kpi_bearer *supports, float h)
{
    for (uint32_t i = 0; i < SUPPORT_PASSES * partner->support_count; i++) {
        const struct kpi_bearer *support = &supports[i % partner->support_count];
        const float excess = kpi_dot(kpi_partner_velocity(partner, support->arm), support->normal) -
                             support->gap / h;
        if (excess > 0) {
            const float pressing = push_partner(partner, support->arm, kpi_negate(support->normal),
                                                excess, KPI_SOFT_NEVER);
            const kp_vec3 slip =
                kpi_flatten(kpi_partner_velocity(partner, support->arm), support->normal);
            (void)push_partner(partner, support->arm, kpi_unit(kpi_negate(slip)), kpi_length(slip),
                               support->friction * pressing);
        }
    }
    for (uint32_t i = 0; i < partner->support_count; i++) {
        const float closing =
            kpi_dot(kpi_partner_velocity(partner, supports[i].arm), supports[i].normal);
        supports[i].gap = kpi_max(supports[i].gap - closing * h, 0);
    }
}

void kpi_partners_move(const struct kpi_group *group)
{
    for (uint32_t i = 0; i < group->partner_count; i++) {
        struct kpi_partner *partner = &group->partners[i];
        if (partner->support_count > 0) {
            support_partner(
                partner, kpi_array_at(&group->scratch->supports, partner->first_support), group->h);
        }
        if (partner->moves) {
            const kp_vec3 half = kpi_scale(partner->angular, group->h / 2);
            partner->position = kpi_add_scaled(partner->position, partner->linear, group->h);
            partner->rotation = kpi_quat_unit(
                kpi_quat_multiply((kp_quat){half.x, half.y, half.z, 1}, partner->rotation));
            partner->impulse_sum = kpi_add(partner->impulse_sum, partner->impulse);
            partner->twist_sum = kpi_add(partner->twist_sum, partner->twist);
        }
    }
}

// An impulse J is given as a kick K at the start and a steady force after it, so that the body
// ends where its copy did. Over n substeps the running totals of a steady J sum to J (n + 1) / 2,
// and those of a kick to K n.
static kp_vec3 kick_of(kp_vec3 impulse, kp_vec3 sum, float n)
{
    return n > 1 ? kpi_scale(kpi_add_scaled(sum, impulse, -(n + 1) / 2), 2 / (n - 1)) : KPI_ZERO;
}

void kpi_partners_store(const struct kpi_group *group)
{
    const struct kpi_soft_step *step = group->step;
    struct kpi_soft_scratch *scratch = &step->softs->scratch;
    const float substeps = (float)(group->substeps * step->ticks);
    for (uint32_t i = 0; i < group->partner_count; i++) {
        const struct kpi_partner *partner = &group->partners[i];
        struct kpi_body *body = kpi_body_edit(step->scene, partner->body);
        struct kpi_loan *loan = partner->mobility > 0 && partner->touched
                                    ? kpi_scratch_push(&scratch->room, &scratch->loans)
                                    : NULL;
        if (loan == NULL) {
            continue;
        }
        *loan = (struct kpi_loan){partner->body, body->force, body->torque, partner->blow};
        if (partner->blow.impulse > 0) {
            loan->blow.approach = kpi_blow_approach(step->scene, body, &partner->blow);
        }
        if (kpi_length_squared(body->force) + kpi_length_squared(body->torque) == 0) {
            body->flags |= KPI_BODY_LEANS;
        }
        // It may not fall asleep before the group does.
        const float still_time = kpi_min(body->still_time, group->still_time);
        kpi_body_wake(step->scene, partner->body);
        body->still_time = still_time;
        // Joints share a kick out over a rig, so its part gets only the speed that all would.
        const float share = partner->rig_mass > 0 ? body->mass / partner->rig_mass : 1;
        const kp_vec3 kick =
            kpi_scale(kick_of(partner->impulse, partner->impulse_sum, substeps), share);
        const kp_vec3 turn =
            kpi_scale(kick_of(partner->twist, partner->twist_sum, substeps), share);
        body->linear = kpi_add_scaled(body->linear, kick, partner->mobility);
        body->angular = kpi_add(body->angular, kpi_apply(&partner->turning, turn));
        body->force = kpi_add_scaled(body->force, kpi_sub(partner->impulse, kick), 1 / step->dt);
        body->torque = kpi_add_scaled(body->torque, kpi_sub(partner->twist, turn), 1 / step->dt);
    }
}

void kpi_partners_repay(const struct kpi_soft_step *step)
{
    struct kpi_array *loans = &step->softs->scratch.loans;
    for (uint32_t i = 0; i < loans->count; i++) {
        const struct kpi_loan *loan = kpi_array_at(loans, i);
        struct kpi_body *body = kpi_body_edit(step->scene, loan->body);
        body->flags &= ~(uint32_t)KPI_BODY_LEANS;
        if ((body->flags & KPI_BODY_STOPPED) == 0) {
            body->force = loan->force;
            body->torque = loan->torque;
        }
    }
    loans->count = 0;
}
