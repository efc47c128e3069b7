#include "character/gait.h"

#include "body/body_mass.h"
#include "character/build.h"
#include "character/footing.h"
#include "fluid/store.h"
#include "vehicle/support.h"

// It looks this many radii ahead, or as far as it gets in this many steps, and so has risen by the
// time that it reaches a stair.
#define LOOK_RADII 0.75F
#define LOOK_STEPS 1.5F

// It steps up and down this much faster than it would on its steepest slope.
#define STEPPING_SPEED 1.5F // m/s

// Faster than this away from the ground, it has not landed.
#define LEAVING_SPEED 0.3F // m/s

#define SAME_FACE_COSINE 0.999F

#define SWIMMING_BUOYANCY 0.9F // Of its weight.

// Contacts that carry this share of its weight between them hold it up.
#define WEDGED_SHARE 0.5F

enum {
    CARRIER_LAYERS = 4
};

// Its mass over that which its carrier shows to a push along `change`.
static float carrier_yield(const struct kpi_core *core, const struct kpi_character *character,
                           kp_vec3 change)
{
    const uint32_t index = character->stride.carrier;
    const struct kpi_body *carrier = index != KPI_NONE ? kpi_body_at(&core->scene, index) : NULL;
    if (carrier == NULL || carrier->type != KP_BODY_DYNAMIC) {
        return 0;
    }
    const kp_vec3 lever = kpi_cross(character->stride.point, kpi_unit(change));
    return kpi_body_at(&core->scene, character->body)->mass *
           (1 / carrier->mass + kpi_dot(lever, kpi_body_inertia_divide(carrier, lever)));
}

kp_vec3 kpi_carrier_allow(const struct kpi_core *core, const struct kpi_character *character,
                          kp_vec3 change)
{
    return kpi_scale(change, 1 / (1 + kpi_min(carrier_yield(core, character, change), 1)));
}

void kpi_carrier_react(struct kpi_core *core, const struct kpi_character *character, kp_vec3 change)
{
    const float yield = carrier_yield(core, character, change);
    if (!(yield > 0) || !kpi_body_is_awake(&core->scene, character->stride.carrier)) {
        return;
    }
    struct kpi_body *carrier = kpi_body_edit(&core->scene, character->stride.carrier);
    const float mass = kpi_body_at(&core->scene, character->body)->mass;
    const kp_vec3 impulse = kpi_scale(change, -mass / kpi_max(yield, 1));
    carrier->linear = kpi_add_scaled(carrier->linear, impulse, 1 / carrier->mass);
    carrier->angular =
        kpi_add(carrier->angular,
                kpi_body_inertia_divide(carrier, kpi_cross(character->stride.point, impulse)));
}

// A thing that is lighter than the character goes with what it lies on, if that is heavier.
static uint32_t carrier_under(const struct kpi_core *core, const struct kpi_feeler *feeler,
                              uint32_t ground)
{
    uint32_t index = ground;
    for (uint32_t i = 0;
         i < CARRIER_LAYERS && index != KPI_NONE && index != feeler->character->body; i++) {
        const struct kpi_body *body = kpi_body_at(&core->scene, index);
        if (body->type != KP_BODY_DYNAMIC || body->mass >= feeler->body->mass) {
            return index;
        }
        index =
            kpi_body_support(&core->scene, &core->broad, &core->contacts, index, feeler->up).body;
    }
    return ground;
}

// The normal of the sum of its contacts' forces, if they hold it up as ground would, as the two
// sides of a ditch do; otherwise zero.
static kp_vec3 wedged_normal(const struct kpi_core *core, const struct kpi_feeler *feeler)
{
    kp_vec3 sum = KPI_ZERO;
    kpi_pairs_sort(&core->broad, &core->scene, feeler->character->body);
    for (struct kpi_contact_walk at = kpi_character_contacts(core, feeler->character);
         kpi_contact_walk_next(&at);) {
        for (uint32_t i = 0; i < at.manifold->count; i++) {
            sum = kpi_add_scaled(sum, at.normal, at.manifold->points[i].force);
        }
    }
    const float weight = feeler->body->mass * kpi_length(core->def.gravity);
    const float lift = kpi_dot(sum, feeler->up);
    return lift > WEDGED_SHARE * weight && lift >= feeler->least_cosine * kpi_length(sum)
               ? kpi_unit(sum)
               : KPI_ZERO;
}

// Whether it is a light thing that nothing holds, such as a crate that tips from under its feet.
static bool is_tumbling(const struct kpi_core *core, const struct kpi_feeler *feeler,
                        uint32_t index)
{
    const struct kpi_body *body = kpi_body_at(&core->scene, index);
    const struct kpi_water_hooks *water = kpi_water_hooks_of(core);
    return body->type == KP_BODY_DYNAMIC && body->mass < feeler->body->mass &&
           body->first_link == KPI_NONE && kpi_vehicle_of_body(body) == KPI_NONE &&
           (water == NULL || water->measure(core, index).water == 0);
}

// m/s of a footing, and what carries it. What tumbles does not take it along.
static kp_vec3 footing_velocity(const struct kpi_core *core, const struct kpi_feeler *feeler,
                                const struct kpi_footing *footing, uint32_t *carrier)
{
    const struct kpi_scene *scene = &core->scene;
    *carrier = carrier_under(core, feeler, kpi_handle_index(footing->hit.body));
    const struct kpi_body *body = kpi_body_at(scene, *carrier);
    const uint32_t deformable = kpi_body_deformable(scene, *carrier);
    if (deformable != KPI_NONE) {
        return scene->deformables->velocity(scene->deformables, deformable, footing->hit.point);
    }
    const kp_hit *hit = &footing->hit;
    const kp_vec3 velocity = kpi_body_velocity_at(body, kpi_offset(hit->point, body->position));
    if (is_tumbling(core, feeler, *carrier)) {
        return kpi_add_scaled(kpi_flatten(feeler->character->ground.velocity, feeler->up),
                              feeler->up, kpi_dot(velocity, feeler->up));
    }
    return kpi_add(velocity,
                   kpi_surface_velocity(scene, kpi_shape_at(scene, kpi_handle_index(hit->shape)),
                                        kpi_handle_index(hit->material), footing->face));
}

static void take_ground(struct kpi_core *core, struct kpi_character *character,
                        const struct kpi_feeler *feeler, const struct kpi_footing *footing)
{
    struct kpi_stride *stride = &character->stride;
    const kp_vec3 velocity = footing_velocity(core, feeler, footing, &stride->carrier);
    const struct kpi_body *carrier = kpi_body_at(&core->scene, stride->carrier);
    stride->point = kpi_offset(footing->hit.point, carrier->position);
    character->ground =
        (struct kpi_character_ground){footing->hit.shape, footing->hit.material,
                                      footing->face,      footing->hit.normal,
                                      velocity,           kpi_dot(carrier->angular, feeler->up)};
}

static void lose_ground(struct kpi_character *character, kp_vec3 up)
{
    character->stride.carrier = KPI_NONE;
    character->ground = (struct kpi_character_ground){
        .face = up, .normal = up, .velocity = character->ground.velocity};
}

// Whether it touches a wall or a roof, and nothing but static bodies.
static bool is_against_scenery(const struct kpi_core *core, const struct kpi_character *character)
{
    const struct kpi_feeler feeler = kpi_feeler_of(core, character);
    bool walled = false;
    for (struct kpi_contact_walk at = kpi_character_contacts(core, character);
         kpi_contact_walk_next(&at);) {
        if (kpi_body_at(&core->scene, at.manifold->body[at.other])->type != KP_BODY_STATIC) {
            return false;
        }
        walled |= kpi_dot(at.normal, feeler.up) < feeler.least_cosine;
    }
    return walled;
}

// Scenery only takes speed away or turns it, and a landing may turn its fall into speed. A blow
// gives it more, in the way that it then goes.
static void feel_blows(const struct kpi_core *core, struct kpi_character *character, kp_vec3 up,
                       float dt)
{
    const struct kpi_body *body = kpi_body_at(&core->scene, character->body);
    const float least = character->def.knock_speed;
    const kp_vec3 change = kpi_sub(body->linear, character->expected);
    const kp_vec3 level = kpi_flatten(kpi_sub(body->linear, character->ground.velocity), up);
    const float falling = kpi_dot(kpi_sub(character->ground.velocity, character->expected), up);
    const float landing = kpi_max(kpi_min(kpi_dot(change, up), falling), 0);
    const float left = kpi_max(falling - kpi_dot(change, up), 0);
    const float turned = landing * (kpi_max(falling, 0) + left); // m^2/s^2 that its fall has lost.
    if (kpi_length_squared(level) > least * least + turned &&
        kpi_dot(change, kpi_unit(level)) > least + landing &&
        (kpi_length(character->ground.velocity) > least || !is_against_scenery(core, character))) {
        character->mode = KP_CHARACTER_KNOCKED;
    } else if (character->mode == KP_CHARACTER_KNOCKED && kpi_length(level) < least / 2) {
        character->mode = KP_CHARACTER_IN_AIR;
    }
    character->stride.resisted = kpi_scale(kpi_flatten(change, up), -1 / dt);
}

static void crouch_or_stand(struct kpi_core *core, struct kpi_character *character)
{
    if (character->crouched == character->input.crouch) {
        return;
    }
    struct kpi_feeler feeler = kpi_feeler_of(core, character);
    if (character->input.crouch != 0 || kpi_has_headroom(&feeler)) {
        character->crouched = character->input.crouch;
        kpi_character_reshape(core, character);
    }
}

// The m/s upward that keep it clear of a footing which is an edge in its way, or else 0. The middle
// of its foot then moves along the tangent to the circle of its radius around that edge.
static float climb_over_edge(const struct kpi_feeler *feeler, const struct kpi_footing *edge,
                             kp_vec3 level, float dt)
{
    const kp_vec3 up = feeler->up;
    const kp_vec3 toward = kpi_negate(kpi_unit(kpi_flatten(edge->hit.normal, up)));
    const float closing = kpi_dot(level, toward);
    if (!(closing > 0) || kpi_dot(edge->hit.normal, edge->face) > SAME_FACE_COSINE) {
        return 0;
    }
    const float radius = feeler->character->def.radius;
    const float top = kpi_dot(edge->point, up);
    const float away = kpi_dot(edge->point, toward);
    const float above = top - radius;
    const float tangent = sqrtf(kpi_max(away * away + above * above - radius * radius, 0));
    const float run = kpi_max(away * tangent - above * radius, KPI_NEGLIGIBLE);
    return kpi_max(kpi_min(closing * (above * tangent + away * radius) / run, top / dt), 0);
}

// The m/s upward, over its ground, that take it up the step ahead, or -FLT_MAX if it cannot walk
// there.
static float climb_ahead(struct kpi_feeler *feeler, struct kpi_character *character,
                         const struct kpi_footing *ground, kp_vec3 level, float dt)
{
    const kp_vec3 wish = kpi_character_wish(character, feeler->up);
    if (!kpi_wish_walks(wish)) {
        return -FLT_MAX;
    }
    const float reach =
        kpi_max(LOOK_RADII * character->def.radius, LOOK_STEPS * kpi_length(level) * dt);
    kp_vec3 way = kpi_scale(kpi_unit(wish), reach);
    const struct kpi_footing ahead = kpi_footing_ahead(feeler, ground, &way);
    if (!ahead.walkable) {
        return -FLT_MAX;
    }
    if (kpi_dot(kpi_sub(ahead.point, ground->point), ground->face) > KPI_FOOT_GAP ||
        kpi_dot(ground->hit.normal, ground->face) < SAME_FACE_COSINE) {
        character->stride.stair = kpi_handle_index(ahead.hit.shape);
    }
    const kp_vec3 along = kpi_unit_or(way, KPI_ZERO);
    const float speed = kpi_max(kpi_dot(level, along), kpi_dot(wish, along));
    const float chord = speed > 0 ? ahead.rise / kpi_max(kpi_length(way) / speed, dt) : 0;
    return kpi_max(chord, climb_over_edge(feeler, &ahead, level, dt));
}

// Contacts are found along the way that it sets out on. So that must not lead through a roof, which
// would turn it into a stair that has no contact.
static float climb_under_roof(struct kpi_feeler *feeler, struct kpi_stride *stride, kp_vec3 level,
                              float climb, float dt)
{
    stride->roof = kpi_roof_ahead(feeler, kpi_scale(kpi_add_scaled(level, feeler->up, climb), dt));
    return kpi_rise_under_roof(stride->roof, level, climb, dt);
}

// Sets its velocity up and down, so that it follows the ground and rises to meet a step. `climb` is
// from climb_ahead().
static void follow_ground(struct kpi_core *core, struct kpi_character *character,
                          struct kpi_feeler *feeler, const struct kpi_footing *ground, float climb,
                          float dt)
{
    struct kpi_body *body = kpi_body_edit(&core->scene, character->body);
    const kp_vec3 up = feeler->up;
    const kp_vec3 own = kpi_sub(body->linear, character->ground.velocity);
    const kp_vec3 level = kpi_flatten(own, up);
    const kp_vec3 face = character->ground.face;
    const kp_vec3 wish = kpi_character_wish(character, up);
    const float fastest =
        STEPPING_SPEED + kpi_max(kpi_length(level), kpi_length(wish)) * feeler->steepest;
    const float gap = kpi_max(-ground->rise - KPI_FOOT_GAP / 10, 0);
    const float slope = -kpi_dot(level, face) / kpi_dot(face, up);
    const float over = kpi_wish_walks(wish) ? climb_over_edge(feeler, ground, level, dt) : 0;
    climb = character->stride.stair != KPI_NONE ? kpi_max(climb, over) : over;
    const bool steps = climb > kpi_max(slope, 0);
    if (steps && character->stride.stair == KPI_NONE) {
        character->stride.stair = kpi_handle_index(ground->hit.shape);
    }
    const float wanted =
        steps ? climb_under_roof(feeler, &character->stride, level, kpi_min(climb, fastest), dt)
              : slope - kpi_min(gap / dt, fastest);
    character->rise = kpi_dot(character->ground.velocity, up) + slope;
    character->stride.resting = !steps && gap < KPI_FOOT_GAP / 2;
    // A soft body has already taken its step, and given the capsule the velocity that goes with it.
    const bool stands =
        !kpi_wish_walks(wish) && kpi_dot(own, ground->hit.normal) < LEAVING_SPEED / 10;
    if (character->stride.resting && (stands || kpi_is_on_soft_body(core, character))) {
        return;
    }
    const kp_vec3 change =
        kpi_carrier_allow(core, character, kpi_scale(up, wanted - kpi_dot(own, up)));
    body->linear = kpi_add(body->linear, change);
    kpi_carrier_react(core, character, change);
}

// Whether the host lifts it with a force, as a jet pack would.
static bool is_lifted(const struct kpi_core *core, const struct kpi_body *body, kp_vec3 up)
{
    const float weight = -body->mass * body->gravity_scale * kpi_dot(core->def.gravity, up);
    return (body->flags & KPI_BODY_LEANS) == 0 && kpi_dot(body->force, up) > kpi_max(weight, 0);
}

// Returns its new mode, and takes its ground if it has any.
static uint32_t keep_to_ground(struct kpi_core *core, struct kpi_character *character, float dt)
{
    struct kpi_feeler feeler = kpi_feeler_of(core, character);
    const kp_vec3 up = feeler.up;
    const bool walked =
        character->mode == KP_CHARACTER_ON_GROUND && !is_lifted(core, feeler.body, up);
    const kp_vec3 level = kpi_flatten(kpi_sub(feeler.body->linear, character->ground.velocity), up);
    const float depth =
        walked ? character->def.step_height + kpi_length(level) * dt * feeler.steepest : 0;
    struct kpi_footing ground = kpi_footing_below(&feeler, depth + KPI_FOOT_GAP);
    if (ground.hit.shape == 0) {
        return KP_CHARACTER_IN_AIR;
    }
    const bool touches = ground.rise > -KPI_FOOT_GAP;
    const float climb = walked ? climb_ahead(&feeler, character, &ground, level, dt) : -FLT_MAX;
    const kp_vec3 wedged = touches && !ground.walkable ? wedged_normal(core, &feeler) : KPI_ZERO;
    if (kpi_length_squared(wedged) > 0) {
        ground.face = ground.hit.normal = up;
        ground.walkable = true;
    } else if (!ground.walkable && climb > -FLT_MAX) {
        ground.face = up; // It is half way over the side of a step.
        ground.walkable = true;
    }
    uint32_t carrier;
    const kp_vec3 own =
        kpi_sub(feeler.body->linear, footing_velocity(core, &feeler, &ground, &carrier));
    if (!(walked && ground.walkable) &&
        !(touches && kpi_dot(own, ground.hit.normal) < LEAVING_SPEED)) {
        return KP_CHARACTER_IN_AIR;
    }
    take_ground(core, character, &feeler, &ground);
    if (kpi_wish_walks(kpi_character_wish(character, up)) || character->input.jump != 0) {
        kpi_body_wake(&core->scene, kpi_body_at(&core->scene, carrier)->type == KP_BODY_DYNAMIC
                                        ? carrier
                                        : character->body);
    }
    if (walked && ground.walkable) {
        follow_ground(core, character, &feeler, &ground, climb, dt);
    } else {
        character->rise = kpi_dot(character->ground.velocity, up); // A contact stops its fall.
    }
    return ground.walkable ? KP_CHARACTER_ON_GROUND : KP_CHARACTER_SLIDING;
}

static void set_rising_speed(struct kpi_core *core, const struct kpi_character *character,
                             kp_vec3 up, float speed)
{
    struct kpi_body *body = kpi_body_edit(&core->scene, character->body);
    const kp_vec3 change = kpi_scale(up, speed - kpi_dot(body->linear, up));
    body->linear = kpi_add(body->linear, change);
    kpi_carrier_react(core, character, change);
}

// Returns whether its head is out of the water.
static bool feel_water(const struct kpi_core *core, struct kpi_character *character)
{
    const struct kpi_water_hooks *water = kpi_water_hooks_of(core);
    const kp_immersion immersion =
        water != NULL ? water->measure(core, character->body) : (kp_immersion){0};
    character->stride.buoyancy =
        immersion.displaced / kpi_body_at(&core->scene, character->body)->mass;
    return immersion.share < 1 - KPI_FOOT_GAP;
}

void kpi_character_stride(struct kpi_core *core, struct kpi_character *character, float dt)
{
    struct kpi_body *body = kpi_body_edit(&core->scene, character->body);
    const kp_vec3 up = kpi_character_up(body);
    body->angular = KPI_ZERO;
    feel_blows(core, character, up, dt);
    crouch_or_stand(core, character);
    const bool surfaced = feel_water(core, character);

    const uint32_t before = character->mode;
    const bool swims = character->stride.buoyancy > SWIMMING_BUOYANCY;
    uint32_t mode = swims ? KP_CHARACTER_SWIMMING : keep_to_ground(core, character, dt);
    if (mode == KP_CHARACTER_IN_AIR && before == KP_CHARACTER_SWIMMING &&
        character->stride.buoyancy > SWIMMING_BUOYANCY / 2) {
        mode = KP_CHARACTER_SWIMMING; // It bobs.
    }
    if (mode == KP_CHARACTER_IN_AIR || mode == KP_CHARACTER_SWIMMING) {
        lose_ground(character, up);
        character->ground.velocity =
            mode == KP_CHARACTER_SWIMMING ? KPI_ZERO : character->ground.velocity;
    }
    if (before == KP_CHARACTER_ON_GROUND && mode != KP_CHARACTER_ON_GROUND && !swims &&
        kpi_wish_walks(kpi_character_wish(character, up)) && !is_lifted(core, body, up)) {
        set_rising_speed(core, character, up, character->rise); // Stepping leaves no momentum.
    }
    if (character->input.jump != 0 && before != KP_CHARACTER_KNOCKED &&
        (mode == KP_CHARACTER_ON_GROUND || (mode == KP_CHARACTER_SWIMMING && surfaced))) {
        const float base = kpi_dot(character->ground.velocity, up);
        // A jump does the same work on a slope, and so adds the same height.
        const float climb = mode == KP_CHARACTER_ON_GROUND ? kpi_max(character->rise - base, 0) : 0;
        const float jump = character->def.jump_speed;
        set_rising_speed(core, character, up, base + sqrtf(climb * climb + jump * jump));
        lose_ground(character, up);
        mode = KP_CHARACTER_IN_AIR;
    }
    character->input.jump = 0;
    character->mode = before == KP_CHARACTER_KNOCKED && !swims ? before : mode;
    if (kpi_length_squared(character->input.velocity) > 0 ||
        kpi_material_conveys(
            kpi_material_at(&core->scene, kpi_handle_index(character->ground.material))) ||
        character->crouched != character->input.crouch) {
        body->flags |= KPI_BODY_RESTLESS;
    }
}
