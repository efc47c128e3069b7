// Sedans on the roads of the town.
#include "bench/town.h"
#include "bench/scenes.h"
#include "bench/sedans.h"

static void build(struct trial *trial)
{
    const struct terrain ground = town_build(trial);
    sedans_add(trial, &(struct roads){.count = town_road_count(trial),
                                      .cars_to_each = trial_side(trial, 10),
                                      .spacing = TOWN_ROAD_SPACING,
                                      .car_spacing = 80,
                                      .run_up = 90,
                                      .height = ground.height});
}

const struct bench_scene town_scene = {
    .name = "town",
    .summary = "200 sedans as they are shipped, among 20,000 props on a mesh",
    .build = build,
    SEDANS_SCENE,
};
