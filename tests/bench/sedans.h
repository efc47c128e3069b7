// Sedans, as they are shipped, weave along straight roads at half throttle. Bullet has ray cars.
#ifndef BENCH_SEDANS_H
#define BENCH_SEDANS_H

#include "bench/bench.h"

// They run along z, evenly to either side of the origin.
struct roads {
    uint32_t count;
    uint32_t cars_to_each;
    double spacing;     // m
    double car_spacing; // m
    double run_up;      // m by which the cars start behind the middle.
    double (*height)(double x, double z);
};

// Takes the trial's data.
void sedans_add(struct trial *trial, const struct roads *roads);

// What the drivers want is the host's work, and so is not timed.
void sedans_aim(struct trial *trial);
void sedans_step(struct trial *trial);
void sedans_judge(struct trial *trial);

// All of a scene but its name, summary and build.
#define SEDANS_SCENE                                                                               \
    .rival = ENGINE_BULLET, .steps = BENCH_STEPS, .figures = {"mean_speed_mps", "cars_upright"},   \
    .before_step = sedans_aim, .step = sedans_step, .finish = sedans_judge

#endif
