#include "damage/impacts.h"

#include "base/sort.h"
#include "damage/denting.h"
#include "math/functions.h"

// A push on a dent's floor is within this cosine of its direction.
#define ON_THE_FLOOR 0.995F

#define FLANK_OVERLAP 0.03F // m

// A crush that has begun goes on down to this speed.
#define SLOWEST_CRUSH 0.02F // m/s

// A contact whose normal is nearer to the vertical than this cosine carries a load, and is no
// scrape.
#define BEARING_COSINE 0.7F

#define SWINGING_SHARE 0.01F

// m by which each point widens a patch, when patches share a force by their areas.
#define PATCH_RIM 0.1F

static void note_start(struct kpi_body_start *start, const struct kpi_body *body)
{
    *start = (struct kpi_body_start){body->rotation, body->linear, body->angular};
}

void kpi_parts_note_start(const struct kpi_damage *damage, const struct kpi_scene *scene)
{
    for (uint32_t i = kpi_bitset_next(&damage->busy, 0); i != KPI_NONE;
         i = kpi_bitset_next(&damage->busy, i + 1)) {
        struct kpi_damage_component *component = kpi_component_at(damage, i);
        note_start(&component->start, kpi_body_at(scene, component->body));
        for (uint32_t j = component->first_part; j != KPI_NONE; j = kpi_part_at(damage, j)->next) {
            struct kpi_body_part *part = kpi_part_at(damage, j);
            if (part->body != KPI_NONE) {
                note_start(&part->start, kpi_body_at(scene, part->body));
                part->start_position = kpi_body_at(scene, part->body)->position;
                part->push = -1;
                part->hardest = 0;
                part->trapped = 0;
            }
        }
    }
}

// A manifold's ends in the order of a crush.
struct contact_ends {
    uint32_t components[2];
    uint32_t other;
    uint32_t first; // The manifold's end that comes first.
    kp_vec3 normal;
    bool on_flank; // Then the normal is that of the dent's floor.
};

// Returns false if neither can be dented by the other.
static bool find_contact_ends(const struct kpi_core *core, const struct kpi_manifold *manifold,
                              struct contact_ends *ends)
{
    const struct kpi_body *bodies[] = {kpi_body_at(&core->scene, manifold->body[0]),
                                       kpi_body_at(&core->scene, manifold->body[1])};
    const uint32_t components[] = {kpi_component_struck(kpi_damage_of(core), bodies[0]),
                                   kpi_component_struck(kpi_damage_of(core), bodies[1])};
    if (components[0] == components[1] ||
        ((bodies[0]->flags | bodies[1]->flags) & KPI_NO_DENTS) != 0) {
        return false;
    }
    const uint32_t first = components[0] < components[1] ? 0 : 1;
    const bool loose =
        components[1 - first] == KPI_NONE && bodies[1 - first]->type == KP_BODY_DYNAMIC;
    *ends = (struct contact_ends){{components[first], components[1 - first]},
                                  loose ? manifold->body[1 - first] : KPI_NONE,
                                  first,
                                  first == 0 ? manifold->normal : kpi_negate(manifold->normal),
                                  false};
    return true;
}

// A quarter of the area of a patch with a rim, from its diagonals.
static float weight_of_points(const struct kpi_manifold *manifold)
{
    float longest = 0;
    float area = 0;
    for (uint32_t i = 0; i < manifold->count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            const kp_vec3 side = kpi_sub(manifold->points[j].arm, manifold->points[i].arm);
            longest = kpi_max(longest, kpi_length(side));
            for (uint32_t k = 0; k < j; k++) {
                const kp_vec3 next = kpi_sub(manifold->points[k].arm, manifold->points[i].arm);
                area += fabsf(kpi_dot(kpi_cross(side, next), manifold->normal));
            }
        }
    }
    // The four triangles of a quadrilateral cover it twice.
    area /= manifold->count == KPI_PATCH_POINTS ? 4 : 2;
    return (area + (longest + PATCH_RIM) * PATCH_RIM) / (float)manifold->count;
}

static void describe_contact(struct kpi_crush_contact *contact, const struct kpi_step *step,
                             uint32_t index, const struct contact_ends *ends)
{
    const struct kpi_scene *scene = &step->core->scene;
    const struct kpi_manifold *manifold = kpi_manifold_at(&step->core->contacts, index);
    *contact = (struct kpi_crush_contact){.manifold = index,
                                          .count = manifold->count,
                                          .normal = ends->normal,
                                          .weight = ends->on_flank ? 0 : weight_of_points(manifold),
                                          .on_flank = ends->on_flank};
    // One that was foreseen has its points where the bodies will have them when they meet.
    float time = manifold->drift >= KPI_MANIFOLD_DRIFT ? step->dt : 0;
    for (uint32_t i = 0; i < manifold->count; i++) {
        struct kpi_crush_point *point = &contact->points[i];
        point->gap = manifold->separations[i];
        point->speed = kpi_manifold_approach(scene, manifold, i);
        time = point->gap < point->speed * time
                   ? kpi_max(point->gap, 0) / kpi_max(point->speed, KPI_NEGLIGIBLE)
                   : time;
    }
    const struct kpi_body *bodies[] = {kpi_body_at(scene, manifold->body[0]),
                                       kpi_body_at(scene, manifold->body[1])};
    const float apart =
        kpi_dot(kpi_offset(bodies[0]->position, bodies[1]->position), manifold->normal);
    const float closing = kpi_dot(kpi_sub(bodies[0]->linear, bodies[1]->linear), manifold->normal);
    for (uint32_t end = 0; end < 2; end++) {
        const struct kpi_body *body = bodies[end];
        const uint32_t side = end ^ ends->first;
        const kp_quat rotation =
            kpi_quat_multiply(kpi_quat_of_turn(kpi_scale(body->angular, time)), body->rotation);
        contact->bodies[side] = manifold->body[end];
        contact->shapes[side] = manifold->shape[end];
        contact->directions[side] =
            kpi_unrotate(rotation, kpi_scale(ends->normal, side == 0 ? -1 : 1));
        for (uint32_t i = 0; i < manifold->count; i++) {
            struct kpi_crush_point *point = &contact->points[i];
            // The points of several pieces were foreseen for different times, so along the normal
            // each goes by its own gap.
            const float along = apart + point->gap - (point->speed - closing) * time;
            const kp_vec3 across = kpi_add_scaled(kpi_flatten(manifold->between, manifold->normal),
                                                  manifold->normal, along);
            const kp_vec3 arm = kpi_add_scaled(manifold->points[i].arm, across, (float)end);
            point->places[side] = kpi_add(body->center, kpi_unrotate(rotation, arm));
        }
    }
}

// What a contact will do in this step.
struct contact_outlook {
    float speed; // m/s at which its impact began, or 0 if it is none.
    bool goes_on;
    bool scrapes;
};

// The speed at which a crush began that a contact goes on with, or 0.
static float speed_of_last_step(const struct kpi_step *step, uint32_t index,
                                const struct contact_ends *ends)
{
    struct kpi_crush_contact contact;
    describe_contact(&contact, step, index, ends);
    float speed = 0;
    for (uint32_t side = 0; side < 2 && ends->components[side] != KPI_NONE; side++) {
        const struct kpi_dent_field *field =
            &kpi_component_at(kpi_damage_of(step->core), ends->components[side])->field;
        for (uint32_t i = 0; i < contact.count; i++) {
            const struct kpi_dent *dent = kpi_field_crushing_at(
                field, contact.points[i].places[side], contact.directions[side]);
            speed = dent != NULL ? kpi_max(speed, dent->speed) : speed;
        }
    }
    return speed;
}

static struct contact_outlook foresee_contact(const struct kpi_step *step, uint32_t index,
                                              const struct contact_ends *ends)
{
    const struct kpi_core *core = step->core;
    const struct kpi_manifold *manifold = kpi_manifold_at(&core->contacts, index);
    float threshold = FLT_MAX;
    bool crushing = false;
    for (uint32_t side = 0; side < 2 && ends->components[side] != KPI_NONE; side++) {
        const struct kpi_damage_component *component =
            kpi_component_at(kpi_damage_of(core), ends->components[side]);
        threshold = kpi_min(threshold, component->field.def.threshold_speed);
        crushing |= kpi_field_is_crushing(&component->field);
    }
    float approach = 0;
    float slip = 0;
    for (uint32_t i = 0; i < manifold->count; i++) {
        const kp_vec3 velocity = kpi_manifold_velocity(&core->scene, manifold, i);
        const float closing = kpi_dot(velocity, manifold->normal);
        if (manifold->separations[i] < kpi_max(closing, 0) * step->dt + KPI_MANIFOLD_DRIFT) {
            approach = kpi_max(approach, closing);
            slip = kpi_max(slip, kpi_length(kpi_flatten(velocity, manifold->normal)));
        }
    }
    const float before =
        crushing && approach > SLOWEST_CRUSH ? speed_of_last_step(step, index, ends) : 0;
    const float lean = kpi_dot(manifold->normal, kpi_unit_or(core->def.gravity, KPI_ZERO));
    return (struct contact_outlook){kpi_max(approach > threshold ? approach : 0, before),
                                    before > 0, slip > threshold && fabsf(lean) < BEARING_COSINE};
}

// The oldest that fits, so that a contact joins the crush that it has begun or added to.
static struct kpi_crush *find_crush(const struct kpi_damage *damage,
                                    const struct contact_ends *ends)
{
    struct kpi_crush *found = NULL;
    for (struct kpi_crush *crush = kpi_component_at(damage, ends->components[0])->crushes;
         crush != NULL; crush = crush->neighbour) {
        if (crush->components[1] == ends->components[1] && crush->other == ends->other &&
            kpi_dot(crush->normal, ends->normal) > KPI_SAME_PUSH) {
            found = crush;
        }
    }
    return found;
}

// Whether a contact closes only because the two go along `way`, and so is cleared as a dent deepens
// that way. What slides into it, or is in it already, has to crush it for itself.
static bool closes_along(const struct kpi_step *step, uint32_t index, kp_vec3 way, float threshold)
{
    const struct kpi_manifold *manifold = kpi_manifold_at(&step->core->contacts, index);
    bool closes = true;
    for (uint32_t i = 0; i < manifold->count; i++) {
        const kp_vec3 velocity = kpi_manifold_velocity(&step->core->scene, manifold, i);
        const float sliding = kpi_dot(kpi_flatten(velocity, way), manifold->normal);
        closes &=
            manifold->separations[i] > (sliding > threshold ? sliding * step->dt : -FLANK_OVERLAP);
    }
    return closes;
}

// Returns whether the contact is on the flank of a dent that goes on, and if so changes the ends.
static bool find_flank(const struct kpi_step *step, uint32_t index, struct contact_ends *ends)
{
    for (uint32_t side = 0; side < 2 && ends->components[side] != KPI_NONE; side++) {
        const struct kpi_dent_field *field =
            &kpi_component_at(kpi_damage_of(step->core), ends->components[side])->field;
        if (!kpi_field_is_crushing(field)) {
            continue;
        }
        struct kpi_crush_contact contact;
        describe_contact(&contact, step, index, ends);
        const struct kpi_dent *dent = kpi_field_crushing_along(field, contact.directions[side]);
        if (dent == NULL || kpi_dot(dent->direction, contact.directions[side]) > ON_THE_FLOOR) {
            return false;
        }
        // Two that are dented meet on the flanks of both, and so anywhere.
        bool on_flank = ends->components[1] != KPI_NONE;
        for (uint32_t i = 0; i < contact.count; i++) {
            on_flank |= kpi_imprint_is_flank(dent, contact.points[i].places[side],
                                             contact.directions[side]);
        }
        const struct kpi_body *body = kpi_body_at(&step->core->scene, contact.bodies[side]);
        const kp_vec3 way =
            kpi_rotate(body->rotation, kpi_scale(dent->direction, side == 0 ? -1 : 1));
        if (on_flank && closes_along(step, index, way, field->def.threshold_speed)) {
            ends->normal = way;
            ends->on_flank = true;
            return true;
        }
    }
    return false;
}

// The ends as those of a flank, if the floor beside it is being crushed in this step too.
static struct contact_ends ends_in_crush(const struct kpi_step *step, uint32_t index,
                                         const struct contact_ends *ends)
{
    struct contact_ends flank = *ends;
    const struct kpi_crush *crush =
        find_flank(step, index, &flank) ? find_crush(kpi_damage_of(step->core), &flank) : NULL;
    return crush != NULL && crush->has_floor ? flank : *ends;
}

// Has the contact begin a crush, or add its speed to one. Returns false if there is no memory.
static bool begin_crush(const struct kpi_step *step, uint32_t index,
                        const struct contact_ends *ends, bool is_floor)
{
    struct kpi_damage *damage = kpi_damage_of(step->core);
    const struct contact_outlook outlook = foresee_contact(step, index, ends);
    if (!(outlook.speed > 0) && !outlook.scrapes) {
        return true;
    }
    struct kpi_crush *crush = find_crush(damage, ends);
    if (crush == NULL) {
        struct kpi_damage_component *component = kpi_component_at(damage, ends->components[0]);
        crush = kpi_arena_take(&step->core->step_arena, 1, sizeof *crush);
        if (crush == NULL) {
            return false;
        }
        *crush = (struct kpi_crush){.next = damage->crushes,
                                    .neighbour = component->crushes,
                                    .components = {ends->components[0], ends->components[1]},
                                    .other = ends->other,
                                    .normal = ends->normal};
        damage->crushes = component->crushes = crush;
    }
    crush->speed = kpi_max(crush->speed, outlook.speed);
    crush->goes_on |= outlook.goes_on;
    crush->has_floor |= is_floor && outlook.speed > 0;
    crush->kind = crush->speed > 0 ? KPI_CRUSH_SUDDEN : KPI_CRUSH_SCRAPES;
    return true;
}

static bool begin_by_floor(const struct kpi_step *step, uint32_t index,
                           const struct contact_ends *ends)
{
    struct contact_ends flank = *ends;
    return find_flank(step, index, &flank) || begin_crush(step, index, ends, true);
}

// A flank that is struck alone is a floor of its own.
static bool begin_by_flank(const struct kpi_step *step, uint32_t index,
                           const struct contact_ends *ends)
{
    struct contact_ends flank = *ends;
    return !find_flank(step, index, &flank) || ends_in_crush(step, index, ends).on_flank ||
           begin_crush(step, index, ends, false);
}

// Lower is sooner. Among points that touch already, the fastest comes first.
static float arrival_of(const struct kpi_crush_point *point, float dt)
{
    return point->speed > SLOWEST_CRUSH ? (point->gap + KPI_MANIFOLD_DRIFT) / point->speed
                                        : 4 * dt + 1 + point->gap;
}

// Every contact that pushes the same way joins, or a slow one would hold the rest.
static bool join_crush(const struct kpi_step *step, uint32_t index,
                       const struct contact_ends *given)
{
    const struct contact_ends ends = ends_in_crush(step, index, given);
    struct kpi_crush *crush = find_crush(kpi_damage_of(step->core), &ends);
    if (crush == NULL) {
        return true;
    }
    struct kpi_crush_contact *contact = kpi_arena_take(&step->core->step_arena, 1, sizeof *contact);
    if (contact == NULL) {
        return false;
    }
    describe_contact(contact, step, index, &ends);
    for (uint32_t side = 0; side < 2 && ends.components[side] != KPI_NONE; side++) {
        // A swinging part gives way, and so bears little while its owner is struck too.
        const struct kpi_body *body = kpi_body_at(&step->core->scene, contact->bodies[side]);
        contact->weight *= kpi_part_of_body(body) != KPI_NONE ? SWINGING_SHARE : 1;
    }
    contact->next = crush->contacts;
    crush->contacts = contact;
    for (const struct kpi_crush_point *p = contact->points; p < contact->points + contact->count;
         p++) {
        if (!ends.on_flank &&
            (crush->tip == NULL || arrival_of(p, step->dt) < arrival_of(crush->tip, step->dt))) {
            crush->lead = contact;
            crush->tip = p;
        }
    }
    return true;
}

typedef bool (*contact_task)(const struct kpi_step *step, uint32_t index,
                             const struct contact_ends *ends);

static bool for_struck_contacts(const struct kpi_step *step, contact_task task)
{
    const struct kpi_contacts *contacts = &step->core->contacts;
    const uint32_t *active = contacts->active.items;
    bool complete = true;
    for (uint32_t i = 0; i < contacts->active.count && complete; i++) {
        struct contact_ends ends;
        if (find_contact_ends(step->core, kpi_manifold_at(contacts, active[i]), &ends)) {
            complete = task(step, active[i], &ends);
        }
    }
    return complete;
}

static bool let_contacts_yield(const struct kpi_step *step)
{
    struct kpi_core *core = step->core;
    const struct kpi_damage *damage = kpi_damage_of(core);
    uint32_t count = 0;
    for (struct kpi_crush *crush = damage->crushes; crush != NULL; crush = crush->next) {
        kpi_crush_weigh(crush, damage, &core->scene, &core->contacts, step->h);
        for (const struct kpi_crush_contact *c = crush->contacts; c != NULL; c = c->next) {
            count += crush->kind == KPI_CRUSH_YIELDS;
        }
    }
    if (count == 0) {
        return true;
    }
    struct kpi_yield *yields = kpi_arena_take(&core->step_arena, count, sizeof *yields);
    uint64_t *keys = kpi_arena_take(&core->step_arena, count, sizeof *keys);
    if (yields == NULL || keys == NULL) {
        return false;
    }
    count = 0;
    for (const struct kpi_crush *crush = damage->crushes; crush != NULL; crush = crush->next) {
        if (crush->kind != KPI_CRUSH_YIELDS) {
            continue;
        }
        kpi_crush_plan(crush, step->dt, &yields[count]);
        for (const struct kpi_crush_contact *c = crush->contacts; c != NULL; c = c->next, count++) {
            keys[count] = (uint64_t)c->manifold << 32 | count;
        }
    }
    kpi_sort(keys, count);
    core->contacts.yields = (struct kpi_yields){yields, keys, count};
    return true;
}

bool kpi_impacts_begin(const struct kpi_step *step)
{
    struct kpi_damage *damage = kpi_damage_of(step->core);
    bool complete = for_struck_contacts(step, begin_by_floor);
    if (damage->crushes != NULL || kpi_bitset_next(&damage->busy, 0) != KPI_NONE) {
        complete = complete && for_struck_contacts(step, begin_by_flank);
    }
    if (damage->crushes != NULL) {
        complete = complete && for_struck_contacts(step, join_crush) && let_contacts_yield(step);
    }
    const bool cleared = complete && kpi_crushes_clear_wheels(step->core, step->dt);
    for (const struct kpi_crush *crush = damage->crushes; crush != NULL; crush = crush->next) {
        kpi_component_at(damage, crush->components[0])->crushes = NULL;
    }
    damage->crushes = complete ? damage->crushes : NULL;
    return cleared;
}
