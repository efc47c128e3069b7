#include "character/footing.h"

#include "math/functions.h"
#include "softbody/body.h"

// Sweeps are thinner than the capsule by this, so that they miss the walls that it touches.
#define FEELER_SKIN 0.01F // m

// The top of an edge is looked for this far behind it.
#define TREAD_DEPTH 0.015F // m

// Things that are lighter than it, and reach no farther than this many radii, are kicked along and
// not stepped on to.
#define LITTER_RADII 1.5F

// Bodies rest on a soft one's skin, which sweeps do not meet. It is felt up to this thickness.
#define THICKEST_SKIN 0.1F // m

enum {
    FELT_HITS = 6,
    WALL_SLIDES = 3
};

struct kpi_feeler kpi_feeler_of(const struct kpi_core *core, const struct kpi_character *character)
{
    const struct kpi_body *body = kpi_body_at(&core->scene, character->body);
    double sine;
    double cosine;
    kpi_sin_cos(character->def.max_slope, &sine, &cosine);
    return (struct kpi_feeler){
        .search = {.scene = &core->scene,
                   .broad = &core->broad,
                   .filter = kpi_shape_at(&core->scene, character->shape)->filter,
                   .query_mask = KPI_MASK_RIGID,
                   .flags = KP_QUERY_FRONTS_ONLY | KP_QUERY_SKIP_INSIDE,
                   .ignored = character->body,
                   .known_shape = KPI_NONE},
        .core = core,
        .character = character,
        .body = body,
        .feet = kpi_body_pose(body).position,
        .up = kpi_character_up(body),
        .least_cosine = (float)cosine,
        .steepest = (float)(sine / cosine)};
}

static bool is_litter(const struct kpi_feeler *feeler, const struct kpi_body *other)
{
    return other->type == KP_BODY_DYNAMIC && other->mass < feeler->body->mass &&
           other->reach < LITTER_RADII * feeler->character->def.radius;
}

// The first thing that would stop it. A null `convex` is a ray.
static kp_hit feel(struct kpi_feeler *feeler, const struct kpi_convex *convex, kp_vec3 from,
                   kp_vec3 direction, float distance, bool kicks)
{
    const struct kpi_scene *scene = feeler->search.scene;
    const struct kpi_probe probe = {convex != NULL ? KPI_PROBE_SWEEP : KPI_PROBE_RAY,
                                    kpi_displace(feeler->feet, from), direction, distance, convex};
    kp_hit hits[FELT_HITS];
    const struct kpi_hit_list list = {hits, FELT_HITS, sizeof *hits};
    const uint32_t count = kpi_min_u32(kpi_search_all(&feeler->search, &probe, &list), FELT_HITS);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other = kpi_handle_index(hits[i].body);
        if (!kpi_bodies_pass(scene, feeler->character->body, other) &&
            !(kicks && is_litter(feeler, kpi_body_at(scene, other)))) {
            return hits[i];
        }
    }
    return (kp_hit){0};
}

// A sphere, or with `half` above 0 a capsule, a little thinner than its own.
static struct kpi_convex feeler_convex(const struct kpi_feeler *feeler, float half)
{
    return (struct kpi_convex){.form = {half > 0 ? KP_SHAPE_CAPSULE : KP_SHAPE_SPHERE,
                                        feeler->character->def.radius - FEELER_SKIN,
                                        {0, kpi_max(half, 0), 0},
                                        NULL},
                               .axes = kpi_matrix_of(feeler->body->rotation)};
}

static float skin_of_hit(const struct kpi_core *core, const kp_hit *hit)
{
    const uint32_t soft = kpi_body_deformable(&core->scene, kpi_handle_index(hit->body));
    return soft != KPI_NONE ? kpi_soft_view(kpi_soft_store_of(core), soft).body->def.skin : 0;
}

// Lowers its foot from `high` m above `place` to `low` m under it.
static struct kpi_footing lower_foot(struct kpi_feeler *feeler, kp_vec3 place, float high,
                                     float low, bool kicks)
{
    const kp_vec3 up = feeler->up;
    const struct kpi_convex foot = feeler_convex(feeler, 0);
    const kp_vec3 from = kpi_add_scaled(place, up, feeler->character->def.radius + high);
    const float distance = high + low + 2 * FEELER_SKIN;
    struct kpi_footing footing = {
        .hit = feel(feeler, &foot, from, kpi_negate(up), distance + THICKEST_SKIN, kicks)};
    if (footing.hit.shape == 0) {
        return footing;
    }
    const float cosine = kpi_dot(footing.hit.normal, up);
    const float slant = 1 / kpi_max(cosine, KPI_LEAST_EDGE_COSINE);
    const float drop = footing.hit.distance - slant * skin_of_hit(feeler->core, &footing.hit);
    if (drop > distance) {
        return (struct kpi_footing){0};
    }
    footing.point = kpi_offset(footing.hit.point, feeler->feet);
    footing.face = footing.hit.normal;
    footing.rise = high - drop + slant * FEELER_SKIN;
    const kp_vec3 outward = kpi_flatten(footing.hit.normal, up);
    if (cosine >= KPI_LEAST_EDGE_COSINE && kpi_length(outward) > FEELER_SKIN) {
        // On an edge the sweep's normal is no face's.
        const kp_vec3 behind = kpi_add_scaled(footing.point, kpi_unit(outward), -TREAD_DEPTH);
        const float range = TREAD_DEPTH * (1 + feeler->steepest);
        const kp_hit top =
            feel(feeler, NULL, kpi_add_scaled(behind, up, range), kpi_negate(up), 2 * range, kicks);
        footing.face =
            top.shape != 0 && kpi_dot(top.normal, up) > cosine ? top.normal : footing.face;
    }
    footing.walkable = kpi_dot(footing.face, up) >= feeler->least_cosine;
    return footing;
}

struct kpi_footing kpi_footing_below(struct kpi_feeler *feeler, float depth)
{
    // It starts a little high, in case the ground has been pressed into it.
    return lower_foot(feeler, KPI_ZERO, feeler->character->def.radius / 4, depth, false);
}

// How far the part of it that is above `height` gets on its way, sliding along what it meets.
static kp_vec3 slide_above(struct kpi_feeler *feeler, float height, kp_vec3 way)
{
    const float radius = feeler->character->def.radius;
    const float half = kpi_max((kpi_character_height(feeler->character) - height) / 2 - radius, 0);
    const struct kpi_convex trunk = feeler_convex(feeler, half);
    const kp_vec3 middle = kpi_scale(feeler->up, height + radius + half);
    kp_vec3 place = KPI_ZERO;
    for (uint32_t i = 0; i < WALL_SLIDES && kpi_length(way) > FEELER_SKIN / 2; i++) {
        const float length = kpi_length(way);
        const kp_vec3 direction = kpi_scale(way, 1 / length);
        const kp_hit hit = feel(feeler, &trunk, kpi_add(middle, place), direction, length, true);
        if (hit.shape == 0) {
            return kpi_add(place, way);
        }
        const kp_vec3 wall =
            kpi_unit_or(kpi_flatten(hit.normal, feeler->up), kpi_negate(direction));
        place = kpi_add_scaled(kpi_add_scaled(place, direction, hit.distance), wall, FEELER_SKIN);
        way = kpi_flatten(kpi_scale(direction, length - hit.distance), wall);
    }
    return place;
}

struct kpi_footing kpi_footing_ahead(struct kpi_feeler *feeler, const struct kpi_footing *ground,
                                     kp_vec3 *way)
{
    // A longer stride clears a step with a steep or round side, and a shorter one takes one stair.
    static const float strides[] = {1, 2, 0.5F};
    const kp_vec3 up = feeler->up;
    const kp_vec3 face = ground->walkable ? ground->face : up;
    const kp_vec3 asked = *way;
    const float step = feeler->character->def.step_height;
    struct kpi_footing footing = {0};
    for (uint32_t i = 0; i < KPI_COUNT(strides); i++) {
        const kp_vec3 stride = kpi_scale(asked, strides[i]);
        const float climb = kpi_max(-kpi_dot(stride, face) / kpi_dot(face, up), 0);
        *way = slide_above(feeler, step + climb, stride);
        footing = lower_foot(feeler, *way, step + climb, step, true);
        const float height =
            kpi_dot(kpi_sub(footing.point, ground->point), face) / kpi_dot(face, up);
        footing.walkable = footing.walkable && height <= step + FEELER_SKIN / 2;
        if (footing.walkable || footing.hit.shape == 0) {
            break;
        }
    }
    return footing;
}

bool kpi_has_headroom(struct kpi_feeler *feeler)
{
    const kp_character_def *def = &feeler->character->def;
    const struct kpi_convex head = feeler_convex(feeler, 0);
    const kp_vec3 from = kpi_scale(feeler->up, def->radius);
    return feel(feeler, &head, from, feeler->up, def->height - 2 * def->radius + FEELER_SKIN / 2,
                true)
               .shape == 0;
}

struct kpi_roof kpi_roof_ahead(struct kpi_feeler *feeler, kp_vec3 way)
{
    const kp_vec3 up = feeler->up;
    const struct kpi_convex head = feeler_convex(feeler, 0);
    const float height = kpi_character_height(feeler->character) - feeler->character->def.radius;
    const kp_vec3 direction = kpi_unit(way);
    const kp_hit hit = feel(feeler, &head, kpi_scale(up, height), direction, kpi_length(way), true);
    const float cosine = -kpi_dot(hit.normal, up);
    if (hit.shape == 0 || cosine < KPI_LEAST_EDGE_COSINE ||
        !kpi_is_firm(feeler->core, feeler->character, kpi_handle_index(hit.body))) {
        return (struct kpi_roof){0};
    }
    const float gap = -hit.distance * kpi_dot(direction, hit.normal) - FEELER_SKIN;
    return (struct kpi_roof){kpi_scale(hit.normal, 1 / cosine), gap / cosine};
}

struct kpi_barrier kpi_barrier_ahead(struct kpi_feeler *feeler, kp_vec3 way)
{
    const float half = kpi_character_height(feeler->character) / 2;
    const struct kpi_convex capsule = feeler_convex(feeler, half - feeler->character->def.radius);
    const kp_vec3 direction = kpi_unit(way);
    const kp_hit hit =
        feel(feeler, &capsule, kpi_scale(feeler->up, half), direction, kpi_length(way), true);
    if (hit.shape == 0 ||
        kpi_body_at(feeler->search.scene, kpi_handle_index(hit.body))->type != KP_BODY_STATIC) {
        return (struct kpi_barrier){0};
    }
    return (struct kpi_barrier){
        hit.normal, kpi_max(-hit.distance * kpi_dot(direction, hit.normal) - FEELER_SKIN, 0)};
}
