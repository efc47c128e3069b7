// Sedans on ground that is harder for a round wheel than the town's.
#include "bench/scenes.h"
#include "bench/sedans.h"

#define RUN_UP 50.0 // m: half of the way that a car goes.
#define VERGE 10.0  // m of ground around all their ways.
#define SLAB 8.0    // m

static struct roads plan_roads(const struct trial *trial, double (*height)(double x, double z))
{
    const uint32_t side = trial_side(trial, 8);
    return (struct roads){side, side, 10, 25, RUN_UP, height};
}

// Under those roads.
static struct terrain plan_ground(const struct roads *roads, float cell, bool is_mesh)
{
    const double half_x = roads->count * roads->spacing / 2 + VERGE;
    const double half_z = roads->cars_to_each * roads->car_spacing / 2 + RUN_UP + VERGE;
    return (struct terrain){roads->height,
                            -half_x,
                            -half_z,
                            cell,
                            1 + (uint32_t)(2 * half_x / cell),
                            1 + (uint32_t)(2 * half_z / cell),
                            is_mesh};
}

static void build_fine(struct trial *trial)
{
    const struct roads roads = plan_roads(trial, rolling_ground(1, false).height);
    const struct terrain ground = plan_ground(&roads, 0.25F, false);
    stage_add_terrain(&trial->stage, &ground);
    sedans_add(trial, &roads);
}

const struct bench_scene ground_fine_scene = {
    .name = "ground-fine",
    .summary = "64 sedans on a height field of 0.25 m cells",
    .build = build_fine,
    SEDANS_SCENE,
};

static double bumpy(double x, double z)
{
    return 0.05 * kp_sin(1.2 * x + kp_sin(0.6 * z)) * kp_cos(1.4 * z + x / 3);
}

static void build_rough(struct trial *trial)
{
    const struct roads roads = plan_roads(trial, bumpy);
    const struct terrain ground = plan_ground(&roads, 1, true);
    stage_add_terrain(&trial->stage, &ground);
    sedans_add(trial, &roads);
}

const struct bench_scene ground_rough_scene = {
    .name = "ground-rough",
    .summary = "64 sedans on a bumpy mesh of 1 m cells",
    .build = build_rough,
    SEDANS_SCENE,
};

static double level(double x, double z)
{
    (void)x;
    (void)z;
    return 0;
}

static void build_slabs(struct trial *trial)
{
    const struct roads roads = plan_roads(trial, level);
    const struct terrain grid = plan_ground(&roads, (float)SLAB, false);
    struct hull hull = {.count = 8};
    for (uint32_t i = 0; i < hull.count; i++) {
        hull.points[i] =
            (kp_vec3){(float)(SLAB * (i & 1U)), -(float)(i >> 1 & 1U), (float)(SLAB * (i >> 2))};
    }
    const struct piece slab = hull_finish(&hull);
    for (uint32_t row = 0; row < grid.rows; row++) {
        for (uint32_t column = 0; column < grid.columns; column++) {
            const kp_body_def def =
                body_def_of(KP_BODY_STATIC,
                            pose_at(grid.first_x + SLAB * column, 0, grid.first_z + SLAB * row));
            stage_add_pieces(&trial->stage, &def, &slab, 1);
        }
    }
    kp_geometry_release(hull.geometry);
    stage_optimize(&trial->stage);
    sedans_add(trial, &roads);
}

const struct bench_scene ground_slabs_scene = {
    .name = "ground-slabs",
    .summary = "64 sedans on level hulls of 8 x 8 m",
    .build = build_slabs,
    SEDANS_SCENE,
};
