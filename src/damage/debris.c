#include "damage/debris.h"

#define SQUEEZED_DEPTH 0.02F // m into a vehicle.

// A plain push sends a part off at up to this many times the pusher's speed, and this much more.
#define PUSH_GAIN 1.25F
#define PUSH_SLACK 2.0F // m/s

// The ends of a rod that is struck at its tip turn about its middle at 3/4 of that speed; this
// leaves room for other shapes.
#define SPIN_GAIN 2.0F

// The part at one end of a manifold, if it is loose; or null.
static struct kpi_body_part *loose_part_at(const struct kpi_damage *damage,
                                           const struct kpi_scene *scene, uint32_t body)
{
    const uint32_t index = kpi_part_of_body(kpi_body_at(scene, body));
    struct kpi_body_part *part = index != KPI_NONE ? kpi_part_at(damage, index) : NULL;
    return part != NULL && part->state == KP_PART_DETACHED ? part : NULL;
}

// The fastest of a body's points, or more.
static float speed_of_start(const struct kpi_body_start *start, float reach)
{
    return kpi_length(start->linear) + kpi_length(start->angular) * reach;
}

static void note_push(const struct kpi_damage *damage, const struct kpi_scene *scene,
                      const struct kpi_manifold *manifold, uint32_t end, struct kpi_body_part *part)
{
    const struct kpi_body *other = kpi_body_at(scene, manifold->body[1 - end]);
    float gap = FLT_MAX;
    float push = 0;
    for (uint32_t i = 0; i < manifold->count; i++) {
        const kp_vec3 arm = manifold->points[i].arm;
        gap = kpi_min(gap, manifold->separations[i]);
        push = kpi_max(push, kpi_length(kpi_body_velocity_at(
                                 other, end == 0 ? kpi_add(arm, manifold->between) : arm)));
    }
    if (kpi_part_of_body(other) != KPI_NONE) {
        // It may have been shot itself.
        push = kpi_min(push, speed_of_start(&kpi_part_at(damage, kpi_part_of_body(other))->start,
                                            other->reach));
    }
    // The contacts of a pressed body are too stiff to show a squeeze by their depth.
    const struct kpi_body *loose = kpi_body_at(scene, part->body);
    const bool pressed = (manifold->flags & KPI_MANIFOLD_PRESSED) != 0 &&
                         kpi_manifold_load(manifold) > KPI_LEAST_OVERLOAD * loose->mass;
    part->trapped |= (gap < -SQUEEZED_DEPTH || pressed) && kpi_body_gives_way(loose, other);
    if (manifold->impulse > 0) {
        part->push = kpi_max(part->push, (1 + manifold->restitution) * push);
    }
    if (manifold->impulse > part->hardest) {
        part->hardest = manifold->impulse;
        part->pusher = manifold->body[1 - end];
    }
}

// A part that was shot goes only as far as it plausibly could, and on with what pushed it. If that
// felt the shot, it gets the momentum back.
static void hold_part_back(struct kpi_scene *scene, struct kpi_broad_phase *broad,
                           struct kpi_body_part *part, float dt)
{
    struct kpi_body *body = kpi_body_edit(scene, part->body);
    const float limit =
        kpi_max(PUSH_GAIN * part->push + PUSH_SLACK, speed_of_start(&part->start, body->reach / 2));
    const float spin = kpi_length(body->angular) - kpi_length(part->start.angular);
    const bool whirls = spin * body->reach > SPIN_GAIN * limit;
    if (kpi_length(body->linear) <= limit && !whirls) {
        return;
    }
    struct kpi_body *pusher = kpi_body_edit(scene, part->pusher);
    kp_vec3 linear = kpi_part_of_body(pusher) != KPI_NONE ? part->start.linear : pusher->linear;
    if (pusher->type == KP_BODY_DYNAMIC && kpi_part_of_body(pusher) == KPI_NONE &&
        !kpi_body_gives_way(body, pusher)) {
        pusher->linear = linear = kpi_add_scaled(linear, kpi_sub(body->linear, linear),
                                                 body->mass / (pusher->mass + body->mass));
    }
    const kp_vec3 moved = kpi_offset(body->position, part->start_position);
    const float share = kpi_min(limit * dt / kpi_max(kpi_length(moved), KPI_NEGLIGIBLE), 1);
    body->position = kpi_displace(part->start_position, kpi_scale(moved, share));
    body->rotation = whirls ? part->start.rotation : body->rotation;
    body->linear = linear;
    body->angular = KPI_ZERO;
    kpi_broad_phase_place(broad, scene, part->body);
    part->trapped = 1;
}

// Forgets the forces, which the next step would start from. Returns false without memory.
static bool release_manifold(struct kpi_scene *scene, struct kpi_manifold *manifold, uint32_t end)
{
    const uint32_t loose = manifold->body[end];
    const uint32_t other = manifold->body[1 - end];
    kpi_manifold_forget_forces(manifold);
    manifold->drift = KPI_MANIFOLD_DRIFT;
    if (kpi_body_gives_way(kpi_body_at(scene, loose), kpi_body_at(scene, other)) &&
        !kpi_bodies_pass(scene, loose, other)) {
        if (kpi_pool_reserve(&scene->links, scene->memory, 1, NULL) != KP_OK) {
            return false;
        }
        (void)kpi_link_add(scene, loose, other, KPI_LINK_NO_CONTACT | KPI_LINK_UNTIL_CLEAR,
                           KPI_NONE);
    }
    return true;
}

bool kpi_debris_release(const struct kpi_damage *damage, struct kpi_scene *scene,
                        struct kpi_broad_phase *broad, const struct kpi_contacts *contacts,
                        float dt)
{
    const uint32_t *active = contacts->active.items;
    const uint32_t ends =
        kpi_bitset_next(&damage->busy, 0) != KPI_NONE ? 2 * contacts->active.count : 0;
    for (uint32_t i = 0; i < ends; i++) {
        const struct kpi_manifold *manifold = kpi_manifold_at(contacts, active[i / 2]);
        struct kpi_body_part *part = loose_part_at(damage, scene, manifold->body[i % 2]);
        if (part != NULL) {
            note_push(damage, scene, manifold, i % 2, part);
        }
    }
    bool complete = true;
    for (uint32_t i = 0; i < ends; i++) {
        struct kpi_manifold *manifold = kpi_manifold_at(contacts, active[i / 2]);
        struct kpi_body_part *part = loose_part_at(damage, scene, manifold->body[i % 2]);
        if (part != NULL && part->push >= 0) {
            hold_part_back(scene, broad, part, dt);
            part->push = -1;
        }
        if (part != NULL && part->trapped != 0) {
            complete &= release_manifold(scene, manifold, i % 2);
        }
    }
    return complete;
}
