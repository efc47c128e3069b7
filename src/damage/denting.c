#include "damage/denting.h"

#include "base/fields.h"
#include "body/body_mass.h"
#include "damage/imprint.h"
#include "damage/survey.h"
#include "damage/warp.h"
#include "damage/wheels.h"
#include "vehicle/vehicle.h"

#define SLIGHTEST_IMPRINT 1e-5F // m
#define CRUSH_END_SPEED 0.05F   // m/s at which a crush is over.
#define LEFT_THE_DENT 0.01F     // m

// A sudden blow's points take part in it if they end this near to its nearest.
#define IMPACT_DEPTH 0.03F // m

// Of a scrape's work, this share goes into the mark.
#define SCRAPE_SHARE 0.02F

// An impulse that slows an approach from `before` to `after` dissipates impulse (before + after)
// / 2. Only what is lost above the threshold counts, so it does not matter how steps divide an
// impact.
static float energy_above(float impulse, float before, float after, float threshold)
{
    if (!(before > threshold)) {
        return 0;
    }
    const float share = after >= threshold
                            ? 1
                            : (before * before - threshold * threshold) /
                                  (before * before - (after > 0 ? after * after : 0));
    return kpi_clamp(share * impulse * (before + kpi_min(after, before)) / 2, 0, KPI_LARGEST);
}

// m/s of the first end against the second now, at the middle of the points that are `touching`.
// `arms` gets that place, from each centre of mass.
static kp_vec3 contact_velocity(const struct kpi_scene *scene,
                                const struct kpi_crush_contact *contact, uint32_t touching,
                                kp_vec3 arms[2])
{
    kp_vec3 velocities[2];
    for (uint32_t side = 0; side < 2; side++) {
        struct kpi_box box = KPI_EMPTY_BOX;
        for (uint32_t left = touching; left != 0; left &= left - 1) {
            box = kpi_box_include(box, contact->points[kpi_lowest_bit(left)].places[side]);
        }
        const struct kpi_body *body = kpi_body_at(scene, contact->bodies[side]);
        arms[side] = kpi_body_arm(body, kpi_box_center(box));
        velocities[side] = kpi_body_velocity_at(body, arms[side]);
    }
    return kpi_sub(velocities[0], velocities[1]);
}

// How far a contact's points have sunk.
struct sinking {
    uint32_t point;    // The deepest.
    uint32_t touching; // Bit i: point i.
    float depth;       // m
    bool has_left;
};

static struct sinking sinking_of(const float *depths, uint32_t count, float band)
{
    struct sinking sinking = {.depth = -FLT_MAX};
    for (uint32_t i = 0; i < count; i++) {
        sinking.point = depths[i] > sinking.depth ? i : sinking.point;
        sinking.depth = kpi_max(sinking.depth, depths[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        sinking.touching |= depths[i] > 0 || depths[i] >= sinking.depth - band ? 1U << i : 0;
    }
    sinking.touching |= 1U << sinking.point;
    return sinking;
}

// With a `dt`, as it is foreseen; with 0, as the step has left it.
static struct sinking sinking_of_yield(const struct kpi_core *core,
                                       const struct kpi_crush_contact *contact, float dt)
{
    const struct kpi_manifold *manifold = kpi_manifold_at(&core->contacts, contact->manifold);
    const struct kpi_yield *yield = kpi_yield_find(&core->contacts.yields, contact->manifold);
    float depths[KPI_PATCH_POINTS] = {0};
    for (uint32_t i = 0; i < contact->count; i++) {
        const struct kpi_crush_point *point = &contact->points[i];
        const float depth = dt > 0 ? point->speed * dt - point->gap
                                   : kpi_max(yield->points[i].deepest, -manifold->separations[i]);
        depths[i] = kpi_min(depth, yield->points[i].room);
    }
    struct sinking sinking = sinking_of(depths, contact->count, 0);
    sinking.has_left =
        dt > 0 || -manifold->separations[sinking.point] < sinking.depth - LEFT_THE_DENT;
    return sinking;
}

static struct kpi_stamp stamp_of(const struct kpi_scene *scene, const struct kpi_crush *crush,
                                 const struct kpi_crush_contact *contact, uint32_t side,
                                 struct sinking sinking)
{
    const kp_vec3 inward = kpi_scale(contact->normal, side == 0 ? -1 : 1);
    const kp_quat rotation = kpi_body_at(scene, contact->bodies[side])->rotation;
    const struct kpi_crush_end *end = &crush->ends[side];
    // A point that lies behind the tip is dented from the same surface.
    const float behind =
        kpi_dot(kpi_sub(contact->points[sinking.point].places[side], crush->tip->places[side]),
                contact->directions[side]);
    const bool is_level = contact->bodies[side] == crush->lead->bodies[side] &&
                          fabsf(behind) < end->room + IMPACT_DEPTH;
    return (struct kpi_stamp){.contact = contact,
                              .side = side,
                              .point = sinking.point,
                              .touching = sinking.touching,
                              .direction = sinking.has_left ? contact->directions[side]
                                                            : kpi_unrotate(rotation, inward),
                              .sunk = is_level ? kpi_max(end->sunk + behind, 0) : 0,
                              .has_left = sinking.has_left};
}

// The deepest contact of a crush that yields, and how far each end has given there.
struct crush_outcome {
    const struct kpi_crush_contact *contact;
    struct sinking sinking;
    float given[2]; // m
};

static struct crush_outcome outcome_of(const struct kpi_core *core, const struct kpi_crush *crush,
                                       float dt)
{
    struct crush_outcome outcome = {crush->lead, sinking_of_yield(core, crush->lead, dt), {0}};
    for (const struct kpi_crush_contact *c = crush->contacts; c != NULL; c = c->next) {
        const struct sinking sinking = sinking_of_yield(core, c, dt);
        if (!c->on_flank && sinking.depth > outcome.sinking.depth) {
            outcome.contact = c;
            outcome.sinking = sinking;
        }
    }
    kpi_crush_divide(crush, kpi_max(outcome.sinking.depth, 0), outcome.given, NULL);
    return outcome;
}

// m by which a contact's point lies behind the floor of one end's crush.
static float behind_floor(const struct kpi_crush *crush, const struct kpi_crush_contact *contact,
                          uint32_t side, uint32_t point)
{
    const struct kpi_crush_end *end = &crush->ends[side];
    return contact->bodies[side] == crush->lead->bodies[side]
               ? kpi_dot(kpi_sub(contact->points[point].places[side], end->floor), end->direction)
               : 0;
}

// m that one end has given at a contact: the overlap, less what the other has given there. What
// stands in front of the floor has that much more room.
static float advance_at(const struct kpi_crush *crush, const struct crush_outcome *outcome,
                        const struct kpi_crush_contact *contact, uint32_t side,
                        struct sinking sinking)
{
    const uint32_t other = 1 - side;
    const float theirs =
        outcome->given[other] > 0
            ? kpi_max(outcome->given[other] - behind_floor(crush, contact, other, sinking.point), 0)
            : 0;
    const struct kpi_crush_end *end = &crush->ends[side];
    const float ahead = -behind_floor(crush, contact, side, sinking.point);
    return kpi_min(sinking.depth - theirs, end->room + kpi_clamp(ahead, 0, end->sunk));
}

// A floor's imprint clears all of the shape that makes it.
static bool flank_is_cleared(const struct kpi_crush *crush, const struct kpi_crush_contact *flank,
                             uint32_t side)
{
    const struct kpi_crush_contact *c = crush->contacts;
    while (c != NULL && (c->on_flank || c->shapes[1 - side] != flank->shapes[1 - side])) {
        c = c->next;
    }
    return c != NULL;
}

// Stamps every contact of a crush that yields into `field`, or else into that end's own.
static void stamp_yielded(struct kpi_core *core, const struct kpi_crush *crush, uint32_t side,
                          const struct crush_outcome *outcome, float speed, float dt,
                          struct kpi_dent_field *field)
{
    struct kpi_damage *damage = kpi_damage_of(core);
    for (const struct kpi_crush_contact *c = crush->contacts; c != NULL; c = c->next) {
        const struct sinking sinking = sinking_of_yield(core, c, dt);
        struct kpi_stamp stamp = stamp_of(&core->scene, crush, c, side, sinking);
        stamp.advance = advance_at(crush, outcome, c, side, sinking);
        if (!(stamp.advance > SLIGHTEST_IMPRINT) ||
            (c->on_flank && flank_is_cleared(crush, c, side))) {
            continue;
        }
        kp_vec3 contact;
        struct kpi_dent dent =
            kpi_imprint_of(damage, &core->scene, crush->components[side], &stamp, &contact);
        dent.speed = speed;
        kpi_field_imprint(field, &dent, contact, outcome->sinking.depth);
        if (dt == 0) {
            kpi_component_dented(damage, &core->scene, crush->components[side], &dent);
        }
    }
}

// A bit for each wheel of one end that stands out in front of what is being crushed. The crush does
// not push it along, so it stays solid.
static uint32_t wheels_struck_first(const struct kpi_core *core, const struct kpi_crush *crush,
                                    uint32_t side)
{
    const kp_vec3 direction = crush->lead->directions[side];
    return kpi_wheels_sticking_out(
        core, kpi_crush_backing(crush, side, kpi_damage_of(core)), direction,
        kpi_dot(crush->tip->places[side], direction) - crush->ends[side].sunk);
}

// Stamps all that an owner is foreseen to give into a copy of its field. The shapes of the other
// end will not give way within the step, so all of the overlap counts.
static bool clear_wheels_of(struct kpi_core *core, uint32_t index, float dt)
{
    struct kpi_damage *damage = kpi_damage_of(core);
    struct kpi_damage_component *component = kpi_component_at(damage, index);
    struct kpi_dent_field field = component->field;
    uint32_t struck = 0;
    for (const struct kpi_crush *crush = damage->crushes; crush != NULL; crush = crush->next) {
        for (uint32_t side = 0; side < 2 && crush->kind == KPI_CRUSH_YIELDS; side++) {
            if (crush->components[side] == index && crush->ends[side].field != NULL) {
                struct crush_outcome outcome = outcome_of(core, crush, dt);
                outcome.given[1 - side] = 0;
                stamp_yielded(core, crush, side, &outcome, 0, dt, &field);
                struck |= wheels_struck_first(core, crush, side);
            }
        }
    }
    const enum kpi_wheel_outcome wheels =
        kpi_wheels_follow_dents(core, component->body, &field, struck);
    component->flags |= KPI_DAMAGED_CLEARED;
    kpi_component_unsettle(damage, index);
    return wheels != KPI_WHEELS_LACK_MEMORY;
}

bool kpi_crushes_clear_wheels(struct kpi_core *core, float dt)
{
    const struct kpi_damage *damage = kpi_damage_of(core);
    bool complete = true;
    for (const struct kpi_crush *crush = damage->crushes; crush != NULL; crush = crush->next) {
        for (uint32_t side = 0; side < 2 && crush->kind == KPI_CRUSH_YIELDS; side++) {
            kpi_wheels_pass(core, kpi_crush_backing(crush, side, damage),
                            kpi_crush_backing(crush, 1 - side, damage),
                            wheels_struck_first(core, crush, side));
            if (crush->ends[side].field == NULL) {
                continue;
            }
            const struct kpi_damage_component *component =
                kpi_component_at(damage, crush->components[side]);
            if ((component->flags & KPI_DAMAGED_CLEARED) == 0 &&
                kpi_vehicle_of_body(kpi_body_at(&core->scene, component->body)) != KPI_NONE) {
                complete &= clear_wheels_of(core, crush->components[side], dt);
            }
        }
    }
    return complete;
}

// The two part at their restitution's share of the speed at which they met, unless that would take
// more than that share squared of the crush's work.
static void rebound(struct kpi_core *core, const struct kpi_crush *crush,
                    const struct crush_outcome *outcome, const kp_vec3 arms[2], float closing)
{
    const struct kpi_crush_contact *contact = outcome->contact;
    const float restitution = kpi_manifold_at(&core->contacts, contact->manifold)->restitution;
    kp_vec3 turns[2] = {KPI_ZERO, KPI_ZERO};
    float mobility = 0;
    float work = 0;
    for (uint32_t side = 0; side < 2 && restitution > 0; side++) {
        const struct kpi_body *body = kpi_body_at(&core->scene, contact->bodies[side]);
        const float strain = crush->ends[side].strain + outcome->given[side];
        work += crush->ends[side].stiffness * strain * strain / 2;
        if (body->type == KP_BODY_DYNAMIC) {
            const kp_vec3 lever = kpi_cross(arms[side], contact->normal);
            turns[side] = kpi_body_inertia_divide(body, lever);
            mobility += 1 / body->mass + kpi_dot(turns[side], lever);
        }
    }
    const float parting = restitution * kpi_min(crush->speed, sqrtf(2 * work * mobility));
    for (uint32_t side = 0; side < 2 && mobility > 0 && parting + closing > 0; side++) {
        if (kpi_body_at(&core->scene, contact->bodies[side])->type == KP_BODY_DYNAMIC) {
            struct kpi_body *body = kpi_body_edit(&core->scene, contact->bodies[side]);
            const float impulse = (side == 0 ? -1.0F : 1.0F) * (parting + closing) / mobility;
            body->linear = kpi_add_scaled(body->linear, contact->normal, impulse / body->mass);
            body->angular = kpi_add_scaled(body->angular, turns[side], impulse);
        }
    }
}

// The next step has other shapes, and must not start from these forces.
static void forget_crush_forces(const struct kpi_contacts *contacts, const struct kpi_crush *crush)
{
    for (const struct kpi_crush_contact *c = crush->contacts; c != NULL; c = c->next) {
        kpi_manifold_forget_forces(kpi_manifold_at(contacts, c->manifold));
    }
}

// An end that has not given way in this step, since the other was weaker, is still being crushed.
static void keep_crushing(const struct kpi_damage *damage, const struct kpi_crush *crush,
                          uint32_t side)
{
    struct kpi_dent_field *field = &kpi_component_at(damage, crush->components[side])->field;
    const uint32_t index = crush->ends[side].going;
    if (index < field->dent_count && kpi_dent_is_imprint(&field->dents[index])) {
        field->dents[index].speed = crush->speed;
        field->dents[index].steps_left = kpi_max_u32(field->dents[index].steps_left, 1);
    }
}

static void dent_by_yield(struct kpi_core *core, const struct kpi_crush *crush)
{
    const struct crush_outcome outcome = outcome_of(core, crush, 0);
    kp_vec3 arms[2];
    float fastest = -FLT_MAX;
    for (const struct kpi_crush_contact *c = crush->contacts; c != NULL; c = c->next) {
        const struct sinking sinking = sinking_of_yield(core, c, 0);
        for (uint32_t left = sinking.depth > 0 && !c->on_flank ? sinking.touching : 0; left != 0;
             left &= left - 1) {
            const kp_vec3 velocity =
                contact_velocity(&core->scene, c, 1U << kpi_lowest_bit(left), arms);
            fastest = kpi_max(fastest, kpi_dot(velocity, c->normal));
        }
    }
    const bool goes_on = fastest > CRUSH_END_SPEED;
    for (uint32_t side = 0; side < 2; side++) {
        if (crush->ends[side].field != NULL && goes_on) {
            keep_crushing(kpi_damage_of(core), crush, side);
        }
        if (crush->ends[side].field != NULL) {
            stamp_yielded(core, crush, side, &outcome, goes_on ? crush->speed : 0, 0,
                          &kpi_component_at(kpi_damage_of(core), crush->components[side])->field);
        }
    }
    if (!goes_on && (outcome.sinking.depth > 0 || crush->goes_on)) {
        const kp_vec3 velocity =
            contact_velocity(&core->scene, outcome.contact, outcome.sinking.touching, arms);
        rebound(core, crush, &outcome, arms, kpi_dot(velocity, outcome.contact->normal));
    }
    forget_crush_forces(&core->contacts, crush);
}

static struct sinking sinking_of_rigid(const struct kpi_manifold *manifold)
{
    float depths[KPI_PATCH_POINTS] = {0};
    for (uint32_t i = 0; i < manifold->count; i++) {
        depths[i] = -manifold->separations[i];
    }
    struct sinking sinking = sinking_of(depths, manifold->count, IMPACT_DEPTH);
    sinking.has_left = true;
    return sinking;
}

// J that rigid contacts have lost and that dent, for an end with this threshold.
static float energy_of_crush(const struct kpi_core *core, const struct kpi_crush *crush,
                             float threshold)
{
    float energy = 0;
    for (const struct kpi_crush_contact *c = crush->contacts; c != NULL; c = c->next) {
        const struct kpi_manifold *manifold = kpi_manifold_at(&core->contacts, c->manifold);
        kp_vec3 arms[2];
        const kp_vec3 velocity =
            contact_velocity(&core->scene, c, sinking_of_rigid(manifold).touching, arms);
        const float slip = kpi_length(kpi_flatten(velocity, c->normal));
        if (crush->kind == KPI_CRUSH_SCRAPES) {
            energy +=
                slip > threshold ? SCRAPE_SHARE * manifold->friction * manifold->impulse * slip : 0;
        } else {
            energy += energy_above(manifold->impulse, manifold->approach,
                                   kpi_dot(velocity, c->normal), threshold);
        }
    }
    return kpi_min(energy, KPI_LARGEST);
}

static float softness_of_end(const struct kpi_crush_end *end)
{
    return end->field != NULL && end->room > 0 ? 1 / end->stiffness : 0;
}

static void dent_by_energy(struct kpi_core *core, const struct kpi_crush *crush, uint32_t side)
{
    struct kpi_damage *damage = kpi_damage_of(core);
    const struct kpi_crush_end *end = &crush->ends[side];
    // Two springs in series share their energy in proportion to their softness.
    const float share =
        softness_of_end(end) / (softness_of_end(crush->ends) + softness_of_end(crush->ends + 1));
    const float given = kpi_crush_absorb(
        end, share * energy_of_crush(core, crush, end->field->def.threshold_speed));
    for (const struct kpi_crush_contact *c = crush->contacts;
         c != NULL && given > SLIGHTEST_IMPRINT; c = c->next) {
        const struct kpi_manifold *manifold = kpi_manifold_at(&core->contacts, c->manifold);
        if (!(manifold->impulse > 0) || c->on_flank) {
            continue;
        }
        struct kpi_stamp stamp = stamp_of(&core->scene, crush, c, side, sinking_of_rigid(manifold));
        stamp.advance = given + end->lag;
        kp_vec3 contact;
        const struct kpi_dent dent =
            kpi_imprint_of(damage, &core->scene, crush->components[side], &stamp, &contact);
        kpi_field_imprint(&kpi_component_at(damage, crush->components[side])->field, &dent, contact,
                          given);
        kpi_component_dented(damage, &core->scene, crush->components[side], &dent);
    }
}

static bool crush_has_blown_up(const struct kpi_scene *scene, const struct kpi_crush *crush)
{
    uint32_t flags = 0;
    for (const struct kpi_crush_contact *c = crush->contacts; c != NULL; c = c->next) {
        flags |= kpi_body_at(scene, c->bodies[0])->flags | kpi_body_at(scene, c->bodies[1])->flags;
    }
    return (flags & KPI_NO_DENTS) != 0;
}

void kpi_crushes_dent(struct kpi_core *core)
{
    struct kpi_damage *damage = kpi_damage_of(core);
    for (const struct kpi_crush *crush = damage->crushes; crush != NULL; crush = crush->next) {
        if (crush_has_blown_up(&core->scene, crush)) {
            continue;
        }
        if (crush->kind == KPI_CRUSH_YIELDS) {
            dent_by_yield(core, crush);
        }
        for (uint32_t side = 0; side < 2 && crush->kind != KPI_CRUSH_YIELDS; side++) {
            if (softness_of_end(&crush->ends[side]) > 0) {
                dent_by_energy(core, crush, side);
            }
        }
    }
    damage->crushes = NULL;
    core->contacts.yields = (struct kpi_yields){0};
}

void kpi_blow_dent(struct kpi_damage *damage, const struct kpi_scene *scene, uint32_t index,
                   const struct kpi_blow *blow)
{
    const struct kpi_body *body = kpi_body_at(scene, index);
    const uint32_t component = kpi_component_struck(damage, body);
    if (component == KPI_NONE || !(blow->impulse > 0) ||
        ((body->flags | kpi_body_at(scene, blow->proxy_body)->flags) & KPI_NO_DENTS) != 0) {
        return;
    }
    const struct kpi_dent_field *field = &kpi_component_at(damage, component)->field;
    const float energy =
        energy_above(blow->impulse, blow->approach, kpi_blow_approach(scene, body, blow),
                     field->def.threshold_speed);
    const kp_vec3 direction = kpi_negate(blow->normal);
    const kp_vec3 point = kpi_add(body->center, kpi_box_center(blow->patch));
    if (energy > 0) {
        // A round dent is given where its metal was, and zones divide its depth.
        const float sunk = kpi_field_crush_at(field, point, direction).depth;
        const float strain = sunk * kpi_field_stiffness_at(field, point);
        const struct kpi_dent dent = {
            .point = kpi_add_scaled(point, direction, -sunk),
            .direction = direction,
            .depth = sqrtf(strain * strain + 2 * energy / field->def.stiffness) - strain,
            .radius = field->def.radius,
            .spread = kpi_min(kpi_length(kpi_box_half(blow->patch)), KPI_LONGEST)};
        kpi_component_dent(damage, scene, component, &dent);
    }
}
