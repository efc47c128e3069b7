#include "bench/profile.h"

#include "common/json.h"

#include <time.h>

enum {
    TIMED_EVERY = 7 // steps
};

static const char *const stage_names[PROFILE_STAGES] = {
    "soft_bodies", "broad_phase", "narrow_phase", "wheel_casts",
    "grouping",    "solver",      "damage",       "finish"};
static const char *const count_names[PROFILE_COUNTS] = {"pairs", "contacts", "islands"};

// A thread's CPU time takes a system call to read, which would show in a short step.
static double wall_seconds(void *unused)
{
    (void)unused;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// Even so, reading the clock at every stage is a tenth of one car's step, so most steps go without.
void profile_prepare(struct profile *profile, const struct stage *stage, uint32_t step)
{
    profile->is_timing = step % TIMED_EVERY == 1;
    if (stage->engine == ENGINE_KINGPIN) {
        must(kp_world_set_clock(stage->world, profile->is_timing ? wall_seconds : NULL, NULL, WHY));
    }
}

void profile_add(struct profile *profile, const struct stage *stage)
{
    if (!profile->is_timing || stage->engine != ENGINE_KINGPIN) {
        return;
    }
    kp_step_profile step = {.size = sizeof step};
    must(kp_world_get_profile(stage->world, &step, WHY));
    const double seconds[PROFILE_STAGES] = {step.soft_bodies, step.broad_phase, step.narrow_phase,
                                            step.wheel_casts, step.grouping,    step.solver,
                                            step.damage,      step.finish};
    for (uint32_t i = 0; i < PROFILE_STAGES; i++) {
        profile->seconds[i] += seconds[i];
    }
    profile->steps += step.broad_phase + step.finish > 0; // Some scenes do not step it.
}

// Counting reads every contact, so between steps it would change what the caches hold.
void profile_finish(struct profile *profile, const struct stage *stage)
{
    if (profile->steps == 0) {
        return;
    }
    kp_world_counts counts = {.size = sizeof counts};
    kp_step_profile step = {.size = sizeof step};
    must(kp_world_get_counts(stage->world, &counts, WHY));
    must(kp_world_get_profile(stage->world, &step, WHY));
    profile->counts[0] = counts.pairs;
    profile->counts[1] = counts.contacts;
    profile->counts[2] = step.islands;
}

static double mean_milliseconds(const struct profile *profile, uint32_t stage)
{
    return 1e3 * profile->seconds[stage] / profile->steps;
}

void profile_print(const struct profile *profile)
{
    if (profile->steps == 0) {
        return;
    }
    printf("    ms:");
    for (uint32_t i = 0; i < PROFILE_STAGES; i++) {
        if (profile->seconds[i] > 0) {
            printf("  %s %.3f", stage_names[i], mean_milliseconds(profile, i));
        }
    }
    printf("\n    at the end:");
    for (uint32_t i = 0; i < PROFILE_COUNTS; i++) {
        printf("  %s %u", count_names[i], profile->counts[i]);
    }
    putchar('\n');
}

void profile_print_json(const struct profile *profile)
{
    if (profile->steps == 0) {
        return;
    }
    json_begin_object("stages_ms");
    for (uint32_t i = 0; i < PROFILE_STAGES; i++) {
        json_number(stage_names[i], mean_milliseconds(profile, i));
    }
    json_end_object();
    json_begin_object("counts");
    for (uint32_t i = 0; i < PROFILE_COUNTS; i++) {
        json_number(count_names[i], profile->counts[i]);
    }
    json_end_object();
}
