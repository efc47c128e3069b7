#include "bench/town.h"

#include "support/random.h"

#include <math.h>

enum {
    GROUND_CELLS = 512,
    PROPS = 20000,
    ROADS = 20,
    ROCK_POINTS = 10
};

#define ROAD_CLEAR 5.0    // m to each side of a road's middle
#define PROP_SPREAD 500.0 // m from the middle of the town
#define ROCK_RADIUS 0.8   // m

uint32_t town_road_count(const struct trial *trial)
{
    return trial_side(trial, ROADS);
}

static double town_road_x(const struct trial *trial, uint32_t road)
{
    return (road - (town_road_count(trial) - 1) / 2.0) * TOWN_ROAD_SPACING;
}

static bool is_on_a_road(const struct trial *trial, double x)
{
    const double nearest = round((x - town_road_x(trial, 0)) / TOWN_ROAD_SPACING);
    return nearest >= 0 && nearest < town_road_count(trial) &&
           fabs(x - town_road_x(trial, (uint32_t)nearest)) < ROAD_CLEAR;
}

// A Fibonacci spiral spreads the points evenly.
static struct piece make_rock(struct hull *hull)
{
    const double golden_angle = PI * (3 - sqrt(5));
    hull->count = ROCK_POINTS;
    for (uint32_t i = 0; i < ROCK_POINTS; i++) {
        const double y = 1 - (2 * i + 1.0) / ROCK_POINTS;
        const double ring = ROCK_RADIUS * sqrt(1 - y * y);
        hull->points[i] =
            (kp_vec3){(float)(ring * kp_cos(i * golden_angle)), (float)(ROCK_RADIUS * y),
                      (float)(ring * kp_sin(i * golden_angle))};
    }
    return hull_finish(hull);
}

// Crates, poles, rocks and kerbs, in turn. `lift` is its middle's height over the ground, in m.
static struct piece make_prop(uint32_t index, struct random *random, const struct piece *rock,
                              float *lift)
{
    struct piece prop = {box_of(1, 0.1F, 0.25F), NULL};
    if (index % 4 == 0) {
        prop.def.half_extents.x = random_between(random, 0.3F, 1.5F);
        prop.def.half_extents.y = random_between(random, 0.5F, 1.5F);
        prop.def.half_extents.z = random_between(random, 0.3F, 1.5F);
    }
    *lift = prop.def.half_extents.y;
    if (index % 4 == 1) {
        prop.def = shape_of_kind(KP_SHAPE_CAPSULE);
        prop.def.radius = 0.15F;
        *lift = prop.def.half_height = 3;
    } else if (index % 4 == 2) {
        prop = *rock;
        *lift = (float)ROCK_RADIUS / 2;
    }
    return prop;
}

struct terrain town_build(struct trial *trial)
{
    // A few cars drive as far as many, so the ground shrinks only to half.
    const uint32_t cells = trial_side(trial, GROUND_CELLS);
    const struct terrain ground =
        rolling_ground(cells > GROUND_CELLS / 2 ? cells : GROUND_CELLS / 2, true);
    stage_add_terrain(&trial->stage, &ground);

    struct hull hull;
    const struct piece rock = make_rock(&hull);
    struct random random = {1};
    const float spread = (float)(PROP_SPREAD * sqrt(trial->scale));
    for (uint32_t made = 0; made < trial_count(trial, PROPS);) {
        const kp_vec3 place = random_vector(&random, spread);
        if (is_on_a_road(trial, place.x)) {
            continue;
        }
        float lift = 0;
        const struct piece prop = make_prop(made++, &random, &rock, &lift);
        kp_body_def def = body_def_of(
            KP_BODY_STATIC, pose_at(place.x, ground.height(place.x, place.z) + lift, place.z));
        def.pose.rotation = turn_about(AXIS_Y, random_between(&random, 0, 2 * (float)PI));
        stage_add_pieces(&trial->stage, &def, &prop, 1);
    }
    kp_geometry_release(hull.geometry);
    stage_optimize(&trial->stage);
    return ground;
}
