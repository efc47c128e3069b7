// 10,000 boxes in stacks of four, asleep. The baseline is the same world kept awake.
#include "bench/scenes.h"

enum {
    SIDE = 50,
    HEIGHT = 4
};

#define SETTLING 1.5 // s

static void build(struct trial *trial)
{
    kp_world *world = trial->stage.world;
    stage_add_body(&trial->stage, box_of(200, 1, 200), pose_at(0, -1, 0), 0);
    for (uint32_t i = 0; i < SIDE * SIDE * HEIGHT; i++) {
        const uint32_t column = i / HEIGHT % SIDE;
        const uint32_t row = i / HEIGHT / SIDE;
        stage_add_body(&trial->stage, box_of(0.5F, 0.5F, 0.5F),
                       pose_at(2.0 * column, 0.5 + i % HEIGHT, 2.0 * row), 1000);
    }
    kp_world_def def = {.size = sizeof def};
    must(kp_world_get_def(world, &def, WHY));
    def.flags = trial->stage.engine == ENGINE_BASELINE ? KP_WORLD_NO_SLEEP : 0;
    must(kp_world_set_def(world, &def, WHY));
    for (uint64_t step = steps_in(SETTLING, BENCH_DT); step > 0; step--) {
        trial_step_world(trial);
    }
}

static void count_awake(struct trial *trial)
{
    kp_world_counts counts = {.size = sizeof counts};
    must(kp_world_get_counts(trial->stage.world, &counts, WHY));
    trial->figures[0] = counts.awake_bodies;
}

const struct bench_scene sleep_scene = {
    .name = "sleep",
    .summary = "10,000 boxes asleep, against the same awake",
    .rival = ENGINE_BASELINE,
    .steps = 60,
    .data_size = 1,
    .figures = {"awake_bodies"},
    .build = build,
    .step = trial_step_world,
    .finish = count_awake,
};
