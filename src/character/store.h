// Characters. Each is a dynamic capsule that cannot turn, so the contact solver keeps it out of
// things, carries its weight and lets cars throw it. This feature adds the legs:
//
//   gait.c      before contacts are found: its ground, its mode, and its velocity up and down;
//   traction.c  after that: the friction of its contacts, and the force with which it walks.
#ifndef KPI_CHARACTER_STORE_H
#define KPI_CHARACTER_STORE_H

#include "collision/contact_walk.h"
#include "kingpin/character.h"
#include "world/stage.h"

// What is under a character's feet. Handles may have gone stale since.
struct kpi_character_ground {
    kp_shape shape; // Or 0.
    kp_material material;
    kp_vec3 face;     // The normal of the face that it is on,
    kp_vec3 normal;   // and that of its contact, which differs on an edge.
    kp_vec3 velocity; // m/s. It is kept in the air.
    float turn_rate;  // rad/s
};

// Something over a character's head.
struct kpi_roof {
    kp_vec3 normal; // Scaled so that its part downward is 1. Zero if there is no roof.
    float headroom; // m straight up to its plane.
};

// What one step's stages hand on to each other.
struct kpi_stride {
    uint32_t carrier;     // The body that moves its ground, or KPI_NONE.
    uint32_t stair;       // The shape that it is stepping up on to, or KPI_NONE.
    uint32_t resting;     // 1 if a contact carries its weight, 0 if its legs do.
    float buoyancy;       // The share of its weight that water carries.
    kp_vec3 point;        // m from the carrier's centre of mass to its foot.
    kp_vec3 resisted;     // m/s^2 that something took from its walk in the last step.
    kp_vec3 drive;        // m/s^2 from its legs.
    struct kpi_roof roof; // What keeps it from stepping up.
    uint32_t padding;
};

struct kpi_character {
    struct kpi_slot slot;
    kp_character_def def;
    kp_character_input input;
    struct kpi_character_ground ground;
    uint32_t body;
    uint32_t shape; // Its capsule, or KPI_NONE once the host has destroyed that.
    uint32_t mode;
    uint32_t crouched;
    kp_vec3 expected; // m/s that it would have now if only its legs had acted in the last step.
    float rise;       // m/s upward that it has, apart from stepping up and down.
    struct kpi_stride stride;
};

#define KPI_NO_CHARACTERS KPI_POOL_OF(struct kpi_character, KPI_KIND_INTERNAL)

// Within this of its ground, a character touches it.
#define KPI_FOOT_GAP 0.01F // m

KPI_INLINE struct kpi_pool *kpi_characters_of(const struct kpi_core *core)
{
    return kpi_feature_store(core, KPI_FEATURE_CHARACTERS);
}

// Null for a body that is no character.
KPI_INLINE struct kpi_character *kpi_character_of(const struct kpi_core *core,
                                                  const struct kpi_body *body)
{
    const uint32_t index = body->attached[KPI_ON_BODY_CHARACTER];
    return index != KPI_NONE ? kpi_array_at(&kpi_characters_of(core)->records, index) : NULL;
}

KPI_INLINE struct kpi_contact_walk kpi_character_contacts(const struct kpi_core *core,
                                                          const struct kpi_character *character)
{
    return kpi_contact_walk_of(&core->scene, &core->broad, &core->contacts, character->body);
}

KPI_INLINE kp_vec3 kpi_character_up(const struct kpi_body *body)
{
    return kpi_rotate(body->rotation, KPI_UNIT_MATRIX.y);
}

KPI_INLINE float kpi_character_height(const struct kpi_character *character)
{
    return character->crouched != 0 ? character->def.crouch_height : character->def.height;
}

KPI_INLINE bool kpi_is_on_soft_body(const struct kpi_core *core,
                                    const struct kpi_character *character)
{
    const uint32_t carrier = character->stride.carrier;
    return carrier != KPI_NONE && (kpi_body_at(&core->scene, carrier)->flags & KPI_BODY_PROXY) != 0;
}

// Whether a body stays where it is when the character runs into it.
KPI_INLINE bool kpi_is_firm(const struct kpi_core *core, const struct kpi_character *character,
                            uint32_t body)
{
    return kpi_body_at(&core->scene, body)->type != KP_BODY_DYNAMIC ||
           body == character->stride.carrier;
}

// Of a speed upward, what keeps it under a roof's plane. `level` is its velocity along the ground.
KPI_INLINE float kpi_rise_under_roof(struct kpi_roof roof, kp_vec3 level, float rise, float dt)
{
    const float most = kpi_max(roof.headroom / dt + kpi_dot(level, roof.normal), 0);
    return kpi_length_squared(roof.normal) > 0 ? kpi_min(rise, most) : rise;
}

// m/s along its ground that it is asked for, and can act on.
KPI_INLINE kp_vec3 kpi_character_wish(const struct kpi_character *character, kp_vec3 up)
{
    return character->mode != KP_CHARACTER_KNOCKED ? kpi_flatten(character->input.velocity, up)
                                                   : KPI_ZERO;
}

// Slower than this, it stands.
KPI_INLINE bool kpi_wish_walks(kp_vec3 wish)
{
    return kpi_length_squared(wish) > 1e-6F;
}

#endif
