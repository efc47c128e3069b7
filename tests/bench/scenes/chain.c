// A light chain with a heavy load, released level.
#include "bench/scenes.h"

#include <math.h>

enum {
    LINKS = 20
};

#define PITCH 0.5F       // m from joint to joint
#define LINK_MASS 1.0    // kg
#define LOAD_MASS 1000.0 // kg

struct chain {
    uint64_t bodies[LINKS + 2]; // The fixed one, the links and the load.
};

static const kp_vec3 link_end = {PITCH / 2, 0, 0};
static const kp_vec3 link_start = {-PITCH / 2, 0, 0};

static void build(struct trial *trial)
{
    struct chain *chain = trial->data;
    kp_shape_def ball = shape_of_kind(KP_SHAPE_SPHERE);
    ball.radius = 0.2F;
    const kp_shape_def link = box_of(0.2F, 0.05F, 0.05F);
    chain->bodies[0] = stage_add_body(&trial->stage, link, pose_at(-PITCH / 2, 0, 0), 0);
    for (uint32_t i = 0; i <= LINKS; i++) {
        chain->bodies[i + 1] =
            stage_add_body(&trial->stage, i < LINKS ? link : ball, pose_at(PITCH * (i + 0.5), 0, 0),
                           i < LINKS ? LINK_MASS : LOAD_MASS);
        stage_add_ball_joint(&trial->stage, chain->bodies[i], link_end, chain->bodies[i + 1],
                             link_start);
    }
}

static void watch_gaps(struct trial *trial)
{
    const struct chain *chain = trial->data;
    for (uint32_t i = 0; i <= LINKS; i++) {
        const double gap =
            stage_gap(&trial->stage, chain->bodies[i], link_end, chain->bodies[i + 1], link_start);
        trial->figures[0] = fmax(trial->figures[0], gap);
    }
}

const struct bench_scene chain_scene = {
    .name = "chain",
    .summary = "20 links of 1 kg on ball joints with 1000 kg at the end, released level",
    .rival = ENGINE_BULLET,
    .steps = BENCH_STEPS,
    .data_size = sizeof(struct chain),
    .figures = {"worst_gap_m"},
    .build = build,
    .step = trial_step_world,
    .after_step = watch_gaps,
};
