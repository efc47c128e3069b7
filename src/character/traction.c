#include "character/traction.h"

#include "character/footing.h"
#include "character/gait.h"
#include "math/functions.h"

// A contact whose normal is this near to that of its footing is that footing.
#define SAME_FOOTING 0.98F

// A contact with less of its normal sideways than this is in no one's way.
#define LEAST_OBSTACLE_SINE 0.1F

#define LEAST_WEDGE_SLOPE 0.01F // A floor and a roof that close more gently are parallel.

// A contact that changes its way in a step by less than this cannot turn it far into anything.
#define LEAST_DEFLECTION 0.01F // m

#define SLOPE_RESERVE 1.2F // Friction, over the least that would hold it.

// m/s^2. Something that has no manifold, such as a wheel, shows by holding it back this much.
#define LEAST_RESISTANCE 1.0F

enum {
    MOST_OBSTACLES = 8,
    OBSTACLE_PASSES = 4
};

struct obstacle {
    kp_vec3 toward; // Level, and unit.
    float most;     // m/s^2 with which it may push that way.
};

struct traction {
    struct kpi_core *core;
    struct kpi_character *character;
    struct kpi_body *body;
    kp_vec3 up;
    float dt;
    float least_cosine; // Of a slope that it can stand on.
    float grip;         // From 0 to 1, by its ground's material.
    bool walks;
    bool leaned_on;       // Something that can move touches its side.
    bool held;            // Friction holds it.
    kp_vec3 aside;        // Unit and level: out of the way of what is pushing it. Or zero.
    struct kpi_roof roof; // The one that is being tried.
    uint32_t barrier_count;
    struct kpi_barrier barriers[MOST_OBSTACLES + 1];
    uint32_t count;
    struct obstacle obstacles[MOST_OBSTACLES];
};

typedef void (*contact_visitor)(struct traction *traction, struct kpi_manifold *manifold,
                                kp_vec3 normal, uint32_t other);

// Gives the visitor the normal toward the character, and which end the other body is.
static void visit_own_contacts(struct traction *traction, contact_visitor visit)
{
    for (struct kpi_contact_walk at = kpi_character_contacts(traction->core, traction->character);
         kpi_contact_walk_next(&at);) {
        if (at.manifold->count > 0) {
            visit(traction, at.manifold, at.normal, at.other);
        }
    }
}

static bool is_underfoot(const struct traction *traction, kp_vec3 normal)
{
    const struct kpi_character *character = traction->character;
    return kpi_dot(normal, traction->up) >= traction->least_cosine ||
           (character->mode == KP_CHARACTER_ON_GROUND &&
            kpi_dot(normal, character->ground.normal) > SAME_FOOTING);
}

static float least_separation(const struct kpi_manifold *manifold)
{
    float least = FLT_MAX;
    for (uint32_t i = 0; i < manifold->count; i++) {
        least = kpi_min(least, manifold->separations[i]);
    }
    return least;
}

static void add_obstacle(struct traction *traction, kp_vec3 toward, float force)
{
    if (traction->count < MOST_OBSTACLES) {
        traction->obstacles[traction->count++] =
            (struct obstacle){toward, force / traction->body->mass};
    }
}

static void note_obstacle(struct traction *traction, struct kpi_manifold *manifold, kp_vec3 normal,
                          uint32_t other)
{
    const struct kpi_character *character = traction->character;
    const kp_vec3 level = kpi_flatten(normal, traction->up);
    const float sine = kpi_length(level);
    const bool slopes = kpi_dot(normal, traction->up) > LEAST_OBSTACLE_SINE;
    if (is_underfoot(traction, normal) || sine < LEAST_OBSTACLE_SINE ||
        (slopes && manifold->shape[other] == character->stride.stair)) {
        return;
    }
    const struct kpi_body *body = kpi_body_at(&traction->core->scene, manifold->body[other]);
    const bool yields = !kpi_is_firm(traction->core, character, manifold->body[other]);
    const kp_vec3 toward = kpi_scale(level, -1 / sine);
    add_obstacle(traction, toward, yields ? character->def.push_force : 0);
    traction->leaned_on |= yields;
    if (body->type != KP_BODY_STATIC && least_separation(manifold) < KPI_FOOT_GAP) {
        const kp_vec3 across = kpi_cross(traction->up, toward);
        const kp_vec3 away = kpi_offset(traction->body->position, body->position);
        traction->aside = kpi_scale(across, kpi_sign(kpi_dot(away, across)));
    }
    if (slopes && body->type == KP_BODY_STATIC && character->mode == KP_CHARACTER_ON_GROUND) {
        // It stops at the foot of a steep slope, where its momentum would carry it up.
        const float room = kpi_max(least_separation(manifold), 0) / (sine * traction->dt);
        const float excess = kpi_max(kpi_dot(traction->body->linear, toward) - room, 0);
        traction->body->linear = kpi_add_scaled(traction->body->linear, toward, -excess);
    }
}

// Ground that rises toward a roof is a wall where the capsule no longer fits. The solver alone
// would let it be driven in like a wedge, and then squeeze it out.
static void stop_in_wedge(struct traction *traction, kp_vec3 normal, float gap)
{
    struct kpi_body *body = traction->body;
    const float cosine = kpi_max(kpi_dot(normal, traction->up), LEAST_OBSTACLE_SINE);
    const kp_vec3 widening =
        kpi_flatten(kpi_add_scaled(traction->roof.normal, normal, 1 / cosine), traction->up);
    const float slope = kpi_length(widening);
    if (slope < LEAST_WEDGE_SLOPE) {
        return;
    }
    const kp_vec3 toward = kpi_scale(widening, -1 / slope);
    const kp_vec3 own = kpi_sub(body->linear, traction->character->ground.velocity);
    const float room = kpi_max(traction->roof.headroom + gap / cosine, 0) / slope;
    const float excess = kpi_dot(own, toward) - room / traction->dt;
    body->linear = kpi_add_scaled(body->linear, toward, -kpi_max(excess, 0));
    add_obstacle(traction, toward, body->mass * kpi_max(-excess, 0) / traction->dt);
}

static void note_floor(struct traction *traction, struct kpi_manifold *manifold, kp_vec3 normal,
                       uint32_t other)
{
    if (kpi_dot(normal, traction->up) > LEAST_OBSTACLE_SINE &&
        kpi_is_firm(traction->core, traction->character, manifold->body[other])) {
        stop_in_wedge(traction, normal, least_separation(manifold));
    }
}

// An edge that it only skims has no manifold, so the ground that its foot has felt counts too.
static void keep_under_roof(struct traction *traction, struct kpi_roof roof)
{
    if (traction->character->mode == KP_CHARACTER_ON_GROUND &&
        kpi_length_squared(roof.normal) > 0) {
        traction->roof = roof;
        stop_in_wedge(traction, traction->character->ground.normal, 0);
        visit_own_contacts(traction, note_floor);
        struct kpi_body *body = traction->body;
        const kp_vec3 own = kpi_sub(body->linear, traction->character->ground.velocity);
        const float rise = kpi_dot(own, traction->up);
        const float kept =
            kpi_rise_under_roof(roof, kpi_flatten(own, traction->up), rise, traction->dt);
        body->linear = kpi_add_scaled(body->linear, traction->up, kept - rise);
    }
}

static void note_roof(struct traction *traction, struct kpi_manifold *manifold, kp_vec3 normal,
                      uint32_t other)
{
    const float cosine = -kpi_dot(normal, traction->up);
    if (cosine > LEAST_OBSTACLE_SINE &&
        kpi_is_firm(traction->core, traction->character, manifold->body[other])) {
        keep_under_roof(traction, (struct kpi_roof){kpi_scale(normal, 1 / cosine),
                                                    least_separation(manifold) / cosine});
    }
}

static void note_barrier(struct traction *traction, struct kpi_manifold *manifold, kp_vec3 normal,
                         uint32_t other)
{
    if (traction->barrier_count < MOST_OBSTACLES &&
        kpi_body_at(&traction->core->scene, manifold->body[other])->type == KP_BODY_STATIC) {
        traction->barriers[traction->barrier_count++] =
            (struct kpi_barrier){normal, kpi_max(least_separation(manifold), 0)};
    }
}

// Slides a move along the barriers, and cuts short what they still do not allow.
static kp_vec3 move_among_barriers(const struct traction *traction, kp_vec3 move)
{
    for (uint32_t i = 0; i < 2 * traction->barrier_count; i++) {
        const struct kpi_barrier *barrier = &traction->barriers[i % traction->barrier_count];
        const float closing = -kpi_dot(move, barrier->normal);
        if (closing > barrier->gap + KPI_FOOT_GAP / 10) {
            move = i < traction->barrier_count
                       ? kpi_add_scaled(move, barrier->normal, closing - barrier->gap)
                       : kpi_scale(move, barrier->gap / closing);
        }
    }
    return move;
}

// Contacts were found along the `straight` way, in m. One of them may turn it into something
// that has none, so it feels along the new way.
static void feel_past_deflection(struct traction *traction, kp_vec3 straight)
{
    visit_own_contacts(traction, note_barrier);
    const kp_vec3 turned =
        move_among_barriers(traction, kpi_scale(traction->body->linear, traction->dt));
    if (kpi_length(kpi_sub(turned, straight)) < LEAST_DEFLECTION ||
        kpi_length(turned) < LEAST_DEFLECTION) {
        return;
    }
    struct kpi_feeler feeler = kpi_feeler_of(traction->core, traction->character);
    const struct kpi_barrier unseen = kpi_barrier_ahead(&feeler, turned);
    if (kpi_length_squared(unseen.normal) > 0) {
        traction->barriers[traction->barrier_count++] = unseen;
        traction->body->linear = kpi_scale(move_among_barriers(traction, turned), 1 / traction->dt);
    }
}

static void set_friction(struct traction *traction, struct kpi_manifold *manifold, kp_vec3 normal,
                         uint32_t other)
{
    const struct kpi_character *character = traction->character;
    const struct kpi_body *body = kpi_body_at(&traction->core->scene, manifold->body[other]);
    const struct kpi_character *peer = kpi_character_of(traction->core, body);
    if (!is_underfoot(traction, normal) || traction->walks || peer != NULL) {
        manifold->friction = 0;
        return;
    }
    if (character->mode == KP_CHARACTER_KNOCKED) {
        manifold->friction = traction->grip * KPI_DEFAULT_FRICTION;
        return;
    }
    const float gravity = kpi_max(kpi_length(traction->core->def.gravity), 1);
    const float most =
        traction->leaned_on
            ? kpi_min(character->def.push_force / traction->body->mass, character->def.acceleration)
            : character->def.acceleration;
    const float slope = kpi_length(kpi_flatten(normal, traction->up)) /
                        kpi_max(kpi_dot(normal, traction->up), LEAST_OBSTACLE_SINE);
    manifold->friction = traction->grip * kpi_max(most / gravity, SLOPE_RESERVE * slope);
    traction->held |= character->stride.resting != 0;
}

// The nearest acceleration to `wanted` that is within `most`, and that its obstacles allow.
static kp_vec3 limit_drive(const struct traction *traction, kp_vec3 wanted, float most)
{
    for (uint32_t pass = 0; pass < OBSTACLE_PASSES; pass++) {
        for (uint32_t i = 0; i < traction->count; i++) {
            const struct obstacle *obstacle = &traction->obstacles[i];
            const float excess = kpi_dot(wanted, obstacle->toward) - obstacle->most;
            wanted = kpi_add_scaled(wanted, obstacle->toward, -kpi_max(excess, 0));
        }
        const float size = kpi_length(wanted);
        wanted = size > most ? kpi_scale(wanted, most / size) : wanted;
    }
    return wanted;
}

static kp_vec3 drive_on_ground(struct traction *traction)
{
    const struct kpi_core *core = traction->core;
    const struct kpi_character *character = traction->character;
    const struct kpi_character_ground *ground = &character->ground;
    const struct kpi_stride *stride = &character->stride;
    const kp_vec3 up = traction->up;
    const bool on_soft = kpi_is_on_soft_body(core, character);
    if (kpi_length(stride->resisted) > LEAST_RESISTANCE && stride->stair == KPI_NONE && !on_soft) {
        add_obstacle(traction, kpi_unit(stride->resisted), character->def.push_force);
    }
    const kp_vec3 own = kpi_flatten(kpi_sub(traction->body->linear, ground->velocity), up);
    const kp_vec3 lack =
        kpi_carrier_allow(core, character, kpi_sub(kpi_character_wish(character, up), own));
    // A soft body finds its own contacts, with friction, so the legs have to make up for that.
    const kp_vec3 rubbing = on_soft && traction->walks ? stride->resisted : KPI_ZERO;
    kp_vec3 drive = limit_drive(traction, kpi_add_scaled(rubbing, lack, 1 / traction->dt),
                                traction->grip * character->def.acceleration);
    drive = kpi_add_scaled(drive, up, -kpi_dot(drive, ground->face) / kpi_dot(up, ground->face));

    // Its legs bear all of its weight that no contact does.
    const kp_vec3 weight =
        kpi_scale(core->def.gravity, traction->body->gravity_scale - stride->buoyancy);
    return kpi_sub(drive, stride->resting != 0 ? kpi_flatten(weight, ground->normal) : weight);
}

// It can add speed in the way that it wants to go, and turn, but never brakes its flight.
static kp_vec3 drive_in_air(const struct traction *traction)
{
    const struct kpi_character *character = traction->character;
    const bool swims = character->mode == KP_CHARACTER_SWIMMING;
    const kp_vec3 wish =
        swims ? character->input.velocity : kpi_character_wish(character, traction->up);
    if (!kpi_wish_walks(wish)) {
        return KPI_ZERO;
    }
    const kp_vec3 own = kpi_sub(traction->body->linear, character->ground.velocity);
    const kp_vec3 along = kpi_unit(wish);
    const kp_vec3 aside = kpi_flatten(kpi_flatten(own, traction->up), along);
    const float lack = kpi_max(kpi_length(wish) - kpi_dot(own, along), 0);
    const kp_vec3 change = kpi_sub(kpi_scale(along, lack), swims ? KPI_ZERO : aside);
    return limit_drive(traction, kpi_scale(change, 1 / traction->dt),
                       character->def.air_acceleration);
}

// Knocked, it does not stay on a bumper, but stumbles to the nearer side.
static kp_vec3 drive_aside(const struct traction *traction)
{
    const struct kpi_character *character = traction->character;
    const kp_vec3 own = kpi_sub(traction->body->linear, character->ground.velocity);
    const float lack = character->def.knock_speed - kpi_dot(own, traction->aside);
    return kpi_scale(traction->aside,
                     kpi_clamp(lack / traction->dt, 0, character->def.acceleration));
}

static float ground_grip(const struct kpi_scene *scene, const struct kpi_character *character)
{
    const kp_material material = character->ground.material;
    const bool known = material != 0 && kpi_pool_holds(&scene->materials, material);
    const float friction = kpi_material_at(scene, known ? kpi_handle_index(material) : 0)->friction;
    return kpi_min(friction / KPI_DEFAULT_FRICTION, 1);
}

void kpi_character_grip(struct kpi_core *core, struct kpi_character *character, float dt)
{
    struct kpi_body *body = kpi_body_edit(&core->scene, character->body);
    double sine;
    double cosine;
    kpi_sin_cos(character->def.max_slope, &sine, &cosine);
    struct traction traction = {.core = core,
                                .character = character,
                                .body = body,
                                .up = kpi_character_up(body),
                                .dt = dt,
                                .least_cosine = (float)cosine,
                                .grip = ground_grip(&core->scene, character)};
    traction.walks = kpi_wish_walks(kpi_character_wish(character, traction.up));
    kpi_pairs_sort(&core->broad, &core->scene, character->body);
    const kp_vec3 straight = kpi_scale(body->linear, dt);
    visit_own_contacts(&traction, note_obstacle);
    visit_own_contacts(&traction, note_roof);
    keep_under_roof(&traction, character->stride.roof);
    feel_past_deflection(&traction, straight);
    visit_own_contacts(&traction, set_friction);
    kp_vec3 drive = KPI_ZERO;
    kp_vec3 felt = KPI_ZERO; // What that and gravity do together.
    if (character->mode == KP_CHARACTER_ON_GROUND && !traction.held) {
        drive = drive_on_ground(&traction);
        kpi_carrier_react(core, character, kpi_scale(drive, dt));
        const kp_vec3 borne = kpi_flatten(core->def.gravity, character->ground.normal);
        felt =
            kpi_add_scaled(drive, borne, character->stride.resting != 0 ? body->gravity_scale : 0);
    } else if (character->mode == KP_CHARACTER_KNOCKED) {
        felt = drive = drive_aside(&traction);
    } else if (character->mode != KP_CHARACTER_ON_GROUND) {
        felt = drive = drive_in_air(&traction);
    }
    character->stride.drive = drive;
    character->expected = kpi_add_scaled(body->linear, felt, dt);
}
