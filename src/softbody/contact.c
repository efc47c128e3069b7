// Contacts act on velocities, after all forces of a substep and before its move. So a node that
// friction can hold does not move at all.
#include "softbody/group.h"

#define TOUCH_SLOP 2e-4F      // m of overlap that is left alone.
#define TOUCH_RECOVERY 0.1F   // Of the rest, in each substep.
#define FASTEST_RECOVERY 1.0F // m/s
#define SLIDING_SPEED 3.0F    // m/s at which friction has mostly fallen to its sliding value.
#define SQUEEZING 0.3F        // The cosine between a push and a support that it presses on.
#define SAME_BLOW 0.7F        // The cosine between two normals.

// The least speed along the normal that the contact allows.
KPI_INLINE float least_parting(const struct kpi_touch *touch, float rate)
{
    if (touch->gap >= 0) {
        return -touch->gap * rate;
    }
    return kpi_clamp(-(touch->gap + TOUCH_SLOP) * TOUCH_RECOVERY * rate, 0, FASTEST_RECOVERY);
}

// The Stribeck curve, with a series for its exponential.
KPI_INLINE float friction_at(const struct kpi_touch *touch, float squared_speed)
{
    const float x = squared_speed * (1 / (SLIDING_SPEED * SLIDING_SPEED));
    return touch->friction *
           (touch->sliding_grip + (1 - touch->sliding_grip) / (1 + x * (1 + x / 2)));
}

// Its `impulse` and `pressing` are per kg until the tick is over.
KPI_INLINE void solve_ground_contact(struct kpi_node_contact *contact, float h, float rate)
{
    struct kpi_touch *touch = &contact->touch;
    const kp_vec3 before = contact->velocity->v;
    const float parting = kpi_dot(before, touch->normal);
    const float least = least_parting(touch, rate);
    if (!(parting < least)) {
        touch->gap += parting * h;
        return;
    }
    const float push = least - parting;
    const kp_vec3 slip = kpi_add_scaled(before, touch->normal, -parting);
    const float squared = kpi_length_squared(slip);
    const float grip = friction_at(touch, squared) * push;
    const float left = squared > grip * grip ? 1 - grip / sqrtf(squared) : 0;
    const kp_vec3 after = kpi_add_scaled(kpi_scale(slip, left), touch->normal, least);
    contact->velocity->v = after;
    touch->gap += least * h;
    touch->impulse = kpi_add(touch->impulse, kpi_sub(after, before));
    touch->pressing += push;
}

void kpi_contact_add_node(struct kpi_soft_contact *contact, const struct kpi_soft *soft,
                          uint32_t node, float weight)
{
    contact->velocities[contact->count] = &soft->velocity[node];
    contact->weights[contact->count] = weight;
    contact->mobilities[contact->count++] = kpi_node_mobility(soft, node);
}

// A soft vehicle pushes a loose part and does not feel it. As with a rigid one, the part passes
// through its wheels, and through the rest rather than be squeezed against what it lies on.
static void push_one_way(const struct kpi_group *group, struct kpi_soft_contact *contact)
{
    const struct kpi_foothold *foothold = &contact->foothold;
    const struct kpi_partner *partner = contact->partner;
    bool passes = foothold->node != KPI_NONE &&
                  foothold->member->soft.nodes[foothold->node].wheel != KPI_NONE;
    for (uint32_t i = 0; i < partner->support_count; i++) {
        const struct kpi_bearer *support =
            kpi_array_at(&group->scratch->supports, partner->first_support + i);
        passes |= kpi_dot(support->normal, contact->touch.normal) < -SQUEEZING;
    }
    memset(contact->mobilities, 0, sizeof contact->mobilities);
    contact->held_friction = -1;
    contact->partner = passes ? NULL : contact->partner;
}

void kpi_contact_attach(const struct kpi_group *group, struct kpi_soft_contact *contact,
                        struct kpi_partner *partner, kp_vec3 point)
{
    contact->partner = partner;
    contact->held_friction = -1;
    if (partner != NULL) {
        contact->arm = kpi_sub(point, partner->position);
        contact->held_friction =
            kpi_partner_held(group, partner, contact->arm, kpi_negate(contact->touch.normal));
        const struct kpi_scene *scene = group->step->scene;
        if (kpi_body_gives_way(kpi_body_at(scene, partner->body),
                               kpi_body_at(scene, contact->foothold.member->soft.body->body))) {
            push_one_way(group, contact);
        }
    }
}

// In these three, a null `partner` is something that stands still.
static kp_vec3 contact_velocity(const struct kpi_soft_contact *contact,
                                const struct kpi_partner *partner)
{
    kp_vec3 velocity = kpi_negate(contact->conveying);
    for (uint32_t i = 0; i < contact->count; i++) {
        velocity = kpi_add_scaled(velocity, contact->velocities[i]->v, contact->weights[i]);
    }
    if (partner != NULL) {
        velocity = kpi_sub(velocity, kpi_partner_velocity(partner, contact->arm));
    }
    return velocity;
}

kp_vec3 kpi_soft_contact_velocity(const struct kpi_soft_contact *contact)
{
    return contact_velocity(contact, contact->partner);
}

static float contact_mobility(const struct kpi_soft_contact *contact,
                              const struct kpi_partner *partner, kp_vec3 direction)
{
    float mobility = 0;
    for (uint32_t i = 0; i < contact->count; i++) {
        mobility += contact->weights[i] * contact->weights[i] * contact->mobilities[i];
    }
    if (partner != NULL) {
        mobility += kpi_partner_mobility(partner, contact->arm, direction);
    }
    return mobility;
}

static void push_contact(struct kpi_soft_contact *contact, struct kpi_partner *partner,
                         kp_vec3 impulse)
{
    for (uint32_t i = 0; i < contact->count; i++) {
        kpi_row_push(contact->velocities[i], impulse, contact->weights[i] * contact->mobilities[i]);
    }
    contact->touch.impulse = kpi_add(contact->touch.impulse, impulse);
    if (partner != NULL) {
        const kp_vec3 twist = kpi_cross(contact->arm, impulse);
        partner->linear = kpi_add_scaled(partner->linear, impulse, -partner->mobility);
        partner->angular = kpi_sub(partner->angular, kpi_apply(&partner->turning, twist));
        partner->impulse = kpi_sub(partner->impulse, impulse);
        partner->twist = kpi_sub(partner->twist, twist);
        partner->touched = true;
    }
}

// Friction, with the share of the touch's coefficient that lies from `low` to `high`.
static void rub_contact(struct kpi_soft_contact *contact, struct kpi_partner *partner,
                        float pressing, float low, float high)
{
    const kp_vec3 slip = kpi_flatten(contact_velocity(contact, partner), contact->touch.normal);
    const float squared = kpi_length_squared(slip);
    const float friction = kpi_min(friction_at(&contact->touch, squared), high) - low;
    if (!(squared > KPI_NEGLIGIBLE && squared < KPI_WILDEST_CONTACT * KPI_WILDEST_CONTACT &&
          friction > 0)) {
        return;
    }
    const float speed = sqrtf(squared);
    const kp_vec3 direction = kpi_scale(slip, 1 / speed);
    const float mobility = contact_mobility(contact, partner, direction);
    if (mobility > 0) {
        push_contact(contact, partner,
                     kpi_scale(direction, -kpi_min(speed / mobility, friction * pressing)));
    }
}

// A partner that is pinned against something static passes the load on to that, with as much
// friction as it has there. However light it is, it is not squeezed through.
static void solve_soft_contact(struct kpi_soft_contact *contact, float rate)
{
    struct kpi_touch *touch = &contact->touch;
    const bool pinned = contact->held_friction >= 0;
    struct kpi_partner *partner = pinned ? NULL : contact->partner;
    const float push =
        least_parting(touch, rate) - kpi_dot(contact_velocity(contact, partner), touch->normal);
    if (!(push > 0 && push < KPI_WILDEST_CONTACT)) {
        return;
    }
    const float mobility = contact_mobility(contact, partner, touch->normal);
    if (!(mobility > 0)) {
        return;
    }
    const float pressing = push / mobility;
    push_contact(contact, partner, kpi_scale(touch->normal, pressing));
    touch->pressing += pressing;
    rub_contact(contact, partner, pressing, 0, pinned ? contact->held_friction : KPI_SOFT_NEVER);
    if (pinned) {
        contact->partner->touched = true;
        rub_contact(contact, contact->partner, pressing, contact->held_friction, KPI_SOFT_NEVER);
    }
}

void kpi_soft_contacts_solve(const struct kpi_group *group)
{
    const float h = group->h;
    const float rate = 1 / h;
    struct kpi_soft_contact *contacts = group->scratch->contacts.items;
    const uint32_t count = group->scratch->contacts.count;
    // There and back, so that no contact is favoured for coming last.
    for (uint32_t i = 0; i < 2 * count; i++) {
        solve_soft_contact(&contacts[i < count ? i : 2 * count - 1 - i], rate);
    }
    struct kpi_node_contact *ground = group->scratch->ground.items;
    for (uint32_t i = 0, end = group->scratch->ground.count; i < end; i++) {
        solve_ground_contact(&ground[i], h, rate);
    }
    for (uint32_t i = 0; i < count; i++) {
        struct kpi_soft_contact *contact = &contacts[i];
        const struct kpi_partner *partner = contact->held_friction >= 0 ? NULL : contact->partner;
        contact->touch.gap +=
            h * kpi_dot(contact_velocity(contact, partner), contact->touch.normal);
    }
}

// `scale` makes N s of the touch's impulses.
static void tell_wheel(const struct kpi_foothold *foothold, const struct kpi_touch *touch,
                       float scale, kp_vec3 ground_velocity)
{
    const struct kpi_soft *soft = &foothold->member->soft;
    if (soft->nodes[foothold->node].wheel == KPI_NONE) {
        return;
    }
    struct kpi_node_wheel *wheel = &soft->wheels[soft->nodes[foothold->node].wheel];
    const float pressing = touch->pressing * scale;
    const kp_vec3 arms = kpi_add(kpi_rows_span(soft->position, wheel->def.node_a, foothold->node),
                                 kpi_rows_span(soft->position, wheel->def.node_b, foothold->node));
    wheel->impulse = kpi_add_scaled(wheel->impulse, touch->impulse, scale);
    wheel->normal = kpi_add_scaled(wheel->normal, touch->normal, pressing);
    wheel->point = kpi_add_scaled(wheel->point, arms, pressing / 2);
    wheel->ground_velocity = kpi_add_scaled(wheel->ground_velocity, ground_velocity, pressing);
    wheel->pressing += pressing;
    wheel->ground_shape = foothold->shape;
    wheel->ground_material = foothold->material;
}

// A contact joins its partner's blow if it pushes alike, and otherwise replaces it if it is harder.
static void tell_partner(const struct kpi_soft_contact *contact)
{
    struct kpi_blow *blow = &contact->partner->blow;
    const uint32_t proxy_body = contact->foothold.member->soft.body->body;
    const kp_vec3 normal = kpi_unrotate(contact->partner->rotation, contact->touch.normal);
    const kp_vec3 arm = kpi_unrotate(contact->partner->rotation, contact->arm);
    if (proxy_body == blow->proxy_body && kpi_dot(normal, blow->normal) > SAME_BLOW) {
        blow->impulse += contact->touch.pressing;
        blow->patch = kpi_box_include(blow->patch, arm);
    } else if (contact->touch.pressing > blow->impulse) {
        *blow = (struct kpi_blow){proxy_body, contact->touch.pressing, 0, normal, {arm, arm}};
    }
}

void kpi_soft_contacts_finish(const struct kpi_group *group)
{
    for (uint32_t i = 0; i < group->scratch->ground.count; i++) {
        const struct kpi_node_contact *contact = kpi_array_at(&group->scratch->ground, i);
        const struct kpi_foothold *foothold = &contact->foothold;
        if (contact->touch.pressing > 0) {
            tell_wheel(foothold, &contact->touch,
                       foothold->member->soft.nodes[foothold->node].def.mass, KPI_ZERO);
        }
    }
    for (uint32_t i = 0; i < group->scratch->contacts.count; i++) {
        const struct kpi_soft_contact *contact = kpi_array_at(&group->scratch->contacts, i);
        if (contact->touch.pressing > 0 && contact->partner != NULL) {
            tell_partner(contact);
        }
        if (contact->touch.pressing > 0 && contact->foothold.node != KPI_NONE) {
            const kp_vec3 ground =
                kpi_sub(contact->velocities[0]->v, contact_velocity(contact, contact->partner));
            tell_wheel(&contact->foothold, &contact->touch, 1, ground);
        }
    }
}
