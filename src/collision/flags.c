#include "collision/flags.h"

#include "kingpin/body.h"

// A flag, and the words for its two states.
struct flag_words {
    const char *off;
    const char *on;
};

#define FLAG_WORDS(name)                                                                           \
    {                                                                                              \
        name " is off", name " is on"                                                              \
    }

// By the flag's bit.
static const struct flag_words flag_words[] = {
    FLAG_WORDS("collide"),           FLAG_WORDS("block lines"),
    FLAG_WORDS("block sweeps"),      FLAG_WORDS("block rigid bodies"),
    FLAG_WORDS("use cylinder"),      FLAG_WORDS("path colliding"),
    FLAG_WORDS("world geometry"),    FLAG_WORDS("block actors"),
    FLAG_WORDS("block players"),     FLAG_WORDS("projectile target"),
    FLAG_WORDS("collide world"),     FLAG_WORDS("simple for rigid bodies"),
    FLAG_WORDS("simple for sweeps"), FLAG_WORDS("simple for lines"),
};

// The flags that a question has to get past.
struct flag_rule {
    uint32_t block;
    uint32_t actor; // Needed too, unless the collider is world geometry; or 0.
    uint32_t simple;
};

static const struct flag_rule flag_rules[] = {
    [KP_QUESTION_RIGID_BODY] = {KP_COLLIDER_BLOCK_RIGID_BODIES, 0, KP_COLLIDER_SIMPLE_RIGID_BODIES},
    [KP_QUESTION_PLAYER_SWEEP] = {KP_COLLIDER_BLOCK_SWEEPS, KP_COLLIDER_BLOCK_PLAYERS,
                                  KP_COLLIDER_SIMPLE_SWEEPS},
    [KP_QUESTION_ACTOR_SWEEP] = {KP_COLLIDER_BLOCK_SWEEPS, KP_COLLIDER_BLOCK_ACTORS,
                                 KP_COLLIDER_SIMPLE_SWEEPS},
    [KP_QUESTION_SWEEP] = {KP_COLLIDER_BLOCK_SWEEPS, 0, KP_COLLIDER_SIMPLE_SWEEPS},
    [KP_QUESTION_LINE] = {KP_COLLIDER_BLOCK_LINES, 0, KP_COLLIDER_SIMPLE_LINES},
    [KP_QUESTION_PROJECTILE] = {KP_COLLIDER_BLOCK_LINES, KP_COLLIDER_PROJECTILE_TARGET,
                                KP_COLLIDER_SIMPLE_LINES},
    [KP_QUESTION_PATH] = {KP_COLLIDER_BLOCK_SWEEPS, KP_COLLIDER_BLOCK_ACTORS,
                          KP_COLLIDER_SIMPLE_SWEEPS},
    [KP_QUESTION_TOUCH] = {KP_COLLIDER_COLLIDE, 0, 0},
    [KP_QUESTION_WORLD] = {KP_COLLIDER_BLOCK_RIGID_BODIES, 0, KP_COLLIDER_SIMPLE_RIGID_BODIES},
};

static bool flag_is_on(const kp_collision_setup *setup, uint32_t flag)
{
    return (setup->flags & flag) != 0;
}

static struct kpi_verdict flag_decides(const kp_collision_setup *setup, uint32_t flag,
                                       uint32_t meets, const char *effect)
{
    const struct flag_words *words = &flag_words[kpi_lowest_bit(flag)];
    return (struct kpi_verdict){meets, flag, flag_is_on(setup, flag) ? words->on : words->off,
                                effect};
}

static struct kpi_verdict flag_picks_triangles(const kp_collision_setup *setup, uint32_t flag,
                                               const char *effect)
{
    return setup->has_triangles != 0
               ? flag_decides(setup, flag, KP_MEETS_TRIANGLES, effect)
               : flag_decides(setup, flag, KP_MEETS_NONE,
                              ", and that leaves the triangles, but the collider has none");
}

// Stage 2: the mesh's flags.
static struct kpi_verdict flags_pick_shapes(const kp_collision_setup *setup, uint32_t simple)
{
    const bool rigid = simple == KP_COLLIDER_SIMPLE_RIGID_BODIES;
    if (!flag_is_on(setup, simple)) {
        return flag_picks_triangles(setup, simple, ", so the triangles are met");
    }
    if (setup->model == KP_MODEL_NONE) {
        return rigid ? flag_decides(setup, simple, KP_MEETS_NONE, ", but the collider has no model")
                     : flag_picks_triangles(
                           setup, simple,
                           ", but the collider has no model, so the triangles are met");
    }
    if (setup->model == KP_MODEL_PRIMITIVE && !rigid) {
        return flag_picks_triangles(
            setup, simple,
            ", but only rigid bodies meet a primitive model, so the triangles are met");
    }
    return flag_decides(setup, simple, KP_MEETS_MODEL, ", so the model is met");
}

// Stage 1: the flag of the object that lets the question pass, or 0.
static uint32_t flags_find_opening(const kp_collision_setup *setup, uint32_t question)
{
    const struct flag_rule *rule = &flag_rules[question];
    const bool is_world = flag_is_on(setup, KP_COLLIDER_WORLD_GEOMETRY);
    const bool is_free = question == KP_QUESTION_WORLD && setup->body_type == KP_BODY_DYNAMIC;
    const bool is_obstacle = question == KP_QUESTION_PATH && setup->body_type != KP_BODY_STATIC &&
                             flag_is_on(setup, KP_COLLIDER_BLOCK_ACTORS);
    const uint32_t needed[] = {KP_COLLIDER_COLLIDE, rule->block, is_world ? 0 : rule->actor,
                               is_free && !is_world ? KP_COLLIDER_COLLIDE_WORLD : 0,
                               is_obstacle ? KP_COLLIDER_PATH_COLLIDING : 0};
    for (uint32_t i = 0; i < KPI_COUNT(needed); i++) {
        if (needed[i] != 0 && !flag_is_on(setup, needed[i])) {
            return needed[i];
        }
    }
    return 0;
}

struct kpi_verdict kpi_flags_resolve(const kp_collision_setup *setup, uint32_t question)
{
    const uint32_t opening = flags_find_opening(setup, question);
    if (opening == KP_COLLIDER_PATH_COLLIDING) {
        return flag_decides(setup, opening, KP_MEETS_NONE,
                            ", and the collider blocks actors but is not static");
    }
    if (opening != 0) {
        return flag_decides(setup, opening, KP_MEETS_NONE,
                            opening > KP_COLLIDER_WORLD_GEOMETRY
                                ? ", and the collider is not world geometry"
                                : ", so the collider is passed");
    }
    const uint32_t simple = flag_rules[question].simple;
    if (flag_is_on(setup, KP_COLLIDER_USE_CYLINDER) && simple != KP_COLLIDER_SIMPLE_RIGID_BODIES) {
        return setup->has_cylinder != 0
                   ? flag_decides(setup, KP_COLLIDER_USE_CYLINDER, KP_MEETS_CYLINDER,
                                  ", so the cylinder is met")
                   : flag_decides(setup, KP_COLLIDER_USE_CYLINDER, KP_MEETS_NONE,
                                  ", but the collider has no cylinder");
    }
    if (question != KP_QUESTION_TOUCH) {
        return flags_pick_shapes(setup, simple);
    }
    return setup->model != KP_MODEL_NONE
               ? flag_decides(setup, KP_COLLIDER_COLLIDE, KP_MEETS_MODEL,
                              ", so the model is touched")
               : flag_picks_triangles(setup, KP_COLLIDER_COLLIDE,
                                      " and there is no model, so the triangles are touched");
}
