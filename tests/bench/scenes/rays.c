// Rays from above on to rolling ground, as a mesh of 131,072 triangles.
#include "bench/scenes.h"
#include "support/random.h"

#include <math.h>

enum {
    RAYS = 100000,
    CELLS = 256
};

#define START_HEIGHT 10 // m
#define DROP 20         // m
#define ASIDE 10        // m at most, in x and in z.

struct rays {
    struct random random;
    kp_ray rays[RAYS];
    kp_hit hits[RAYS];
};

static uint32_t ground_cells(const struct trial *trial)
{
    const uint32_t cells = trial_side(trial, CELLS);
    return cells > 2 * ASIDE ? cells : 2 * ASIDE;
}

static void build(struct trial *trial)
{
    const struct terrain ground = rolling_ground(ground_cells(trial), true);
    stage_add_terrain(&trial->stage, &ground);
}

static void aim(struct trial *trial)
{
    struct rays *batch = trial->data;
    // m from the middle. Every ray stays over the ground, so each must hit.
    const float spread = (float)(ground_cells(trial) - ASIDE);
    for (kp_ray *ray = batch->rays; ray < batch->rays + RAYS; ray++) {
        const kp_vec3 place = random_vector(&batch->random, spread);
        const kp_vec3 aside = random_vector(&batch->random, ASIDE);
        ray->origin = (kp_position){place.x, START_HEIGHT, place.z};
        ray->direction = (kp_vec3){aside.x, -DROP, aside.z};
        ray->distance = sqrtf(aside.x * aside.x + DROP * DROP + aside.z * aside.z);
    }
}

static void cast(struct trial *trial)
{
    struct rays *batch = trial->data;
    uint32_t hits = 0;
    if (trial->stage.bullet == NULL) {
        must(kp_world_cast_rays(trial->stage.world, batch->rays, RAYS, NULL, batch->hits,
                                sizeof batch->hits[0], WHY));
    }
    for (uint32_t i = 0; i < RAYS; i++) {
        const kp_ray *ray = &batch->rays[i];
        hits += trial->stage.bullet == NULL
                    ? batch->hits[i].shape != 0
                    : bullet_cast_ray(trial->stage.bullet, &ray->origin, &ray->direction) >= 0;
    }
    trial->figures[0] += hits;
}

const struct bench_scene rays_scene = {
    .name = "rays",
    .summary = "100,000 rays a step on to a mesh of 131,072 triangles",
    .rival = ENGINE_BULLET,
    .steps = 10,
    .data_size = sizeof(struct rays),
    .figures = {"hits"},
    .build = build,
    .before_step = aim,
    .step = cast,
};
