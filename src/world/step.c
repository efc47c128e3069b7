// The stages of a step.
#include "world/step.h"

#include "math/cpu.h"
#include "math/functions.h"
#include "world/grouping.h"
#include "world/interpolate.h"
#include "world/search.h"

#define SUBSTEP_RATE 240.0 // Hz, at least.
#define LONGEST_STEP 0.05  // s between searches for contacts.
#define SHORTEST_STEP 1e-9 // s: a shorter one moves nothing that a float could show.

KPI_INLINE void features_run(struct kpi_step *step, enum kpi_stage stage)
{
    const struct kpi_roster *features = &step->core->features;
    for (uint32_t left = features->stage_users[stage]; left != 0; left &= left - 1) {
        features->tables[kpi_lowest_bit(left)]->stages[stage](step);
    }
}

// Brings the manifolds up to date, in wake passes: the bodies that one pass wakes make the next.
static void bodies_collide(struct kpi_step *step)
{
    struct kpi_core *core = step->core;
    struct kpi_scene *scene = &core->scene;
    struct kpi_visit visit = {scene, &core->broad, &core->contacts, &core->events, step->dt, 0, 0};
    const uint32_t swept = scene->woken.count;
    core->contacts.active.count = core->contacts.touches.count = 0;
    core->contacts.step++;
    while (visit.end < scene->woken.count) {
        kpi_wake_pass_collide(core, &visit);
        kpi_lap(core, &core->stopwatch.profile.narrow_phase);
        step->first = visit.first;
        step->end = visit.end;
        features_run(step, KPI_STAGE_SENSE);
    }
    for (uint32_t i = swept; i < scene->woken.count; i++) {
        kpi_body_remember(core, kpi_body_edit(scene, kpi_woken_at(scene, i)));
    }
}

// Returns false if there is no memory.
static bool islands_find(struct kpi_step *step)
{
    struct kpi_core *core = step->core;
    step->sweeps = kpi_arena_take(&core->step_arena, core->scene.woken.count, sizeof *step->sweeps);
    if (!kpi_islands_begin(&step->islands, &core->step_arena, &core->scene)) {
        return false;
    }
    features_run(step, KPI_STAGE_JOIN);
    return kpi_islands_build(&step->islands, &core->step_arena, &core->scene, &core->contacts);
}

// They move last, so that every group sees them where the step began.
static void kinematics_move(const struct kpi_step *step, double dt)
{
    struct kpi_core *core = step->core;
    for (uint32_t i = 0; i < core->scene.woken.count && step->has_kinematics; i++) {
        const uint32_t index = kpi_woken_at(&core->scene, i);
        struct kpi_body *body = kpi_body_edit(&core->scene, index);
        if ((*kpi_marks_at(&core->scene, i) & KPI_MARK_DYNAMIC) != 0) {
            continue;
        }
        if (!kpi_body_is_moving(body)) {
            kpi_bitset_remove(&core->scene.awake, index);
            continue;
        }
        body->position.x += body->linear.x * dt;
        body->position.y += body->linear.y * dt;
        body->position.z += body->linear.z * dt;
        body->rotation = kpi_quat_unit(kpi_quat_multiply(
            kpi_quat_of_turn(kpi_scale(body->angular, (float)dt)), body->rotation));
        kpi_broad_phase_place(&core->broad, &core->scene, index);
    }
}

// Puts the solved bodies in the broad phase. One that outran its contacts is then clamped to its
// time of impact.
static void bodies_settle(const struct kpi_step *step)
{
    struct kpi_core *core = step->core;
    const struct kpi_scene *scene = &core->scene;
    const uint32_t wanted = KPI_MARK_BLEW_UP | KPI_MARK_STRAYED;
    for (uint32_t i = kpi_marked_next(scene, 0, wanted); i != KPI_NONE;
         i = kpi_marked_next(scene, i + 1, wanted)) {
        if (kpi_mark_take(scene, i, KPI_MARK_BLEW_UP)) {
            kpi_body_stop(core, kpi_woken_at(scene, i));
        }
        kpi_broad_phase_follow(&core->broad, scene, kpi_woken_at(scene, i));
    }
    kpi_bodies_clamp_to_impacts(scene, &core->broad, &core->contacts, step->sweeps, step->dt);
}

static void bodies_sleep(const struct kpi_step *step)
{
    struct kpi_core *core = step->core;
    if ((core->def.flags & KP_WORLD_NO_SLEEP) != 0) {
        return;
    }
    struct kpi_scene *scene = &core->scene;
    const uint32_t count = step->islands.islands[step->islands.count].first_body;
    for (uint32_t i = 0; i < count; i++) {
        uint16_t *marks = kpi_marks_at(scene, step->islands.places[i]);
        if ((*marks & KPI_MARK_DONE) == 0 &&
            kpi_body_has_been_still(kpi_body_edit(scene, step->islands.bodies[i]), step->dt)) {
            *marks |= KPI_MARK_STILL;
        }
    }
    if (kpi_marked_next(scene, 0, KPI_MARK_STILL) != KPI_NONE) {
        kpi_islands_sleep(&step->islands, scene, &core->broad);
    }
}

static void bodies_end(const struct kpi_step *step)
{
    const struct kpi_scene *scene = &step->core->scene;
    const uint32_t done = step->restores_forces ? 0 : KPI_MARK_DONE;
    for (uint32_t i = 0; i < scene->woken.count; i++) {
        if ((*kpi_marks_at(scene, i) & done) == 0) {
            kpi_body_end_step(step, kpi_body_edit(scene, kpi_woken_at(scene, i)));
        }
    }
}

// How many equal parts of at most 1 / `rate` seconds `dt` takes, forgiving its rounding.
static uint32_t parts_of(double dt, double rate)
{
    const double exact = dt * rate - 0.001;
    const uint32_t whole = exact > 0 ? (uint32_t)exact : 0;
    return kpi_max_u32(whole + (exact > whole), 1);
}

float kpi_last_step_length(const struct kpi_core *core)
{
    const double dt = core->last_dt;
    return dt < SHORTEST_STEP ? 0 : (float)(dt / parts_of(dt, 1 / LONGEST_STEP));
}

static bool step_once(struct kpi_core *core, double dt, bool last)
{
    const uint32_t substeps = parts_of(dt, SUBSTEP_RATE);
    struct kpi_step step = {.core = core,
                            .dt = (float)dt,
                            .h = (float)(dt / substeps),
                            .substeps = substeps,
                            .last = last};
    kp_step_profile *profile = &core->stopwatch.profile;

    features_run(&step, KPI_STAGE_BEGIN);
    step.dropped_work |= !kpi_bodies_begin(&step);
    kpi_lap(core, &profile->broad_phase);
    bodies_collide(&step);
    features_run(&step, KPI_STAGE_COMMAND);
    const bool has_islands = islands_find(&step);
    kpi_lap(core, &profile->grouping);

    step.dropped_work |= !has_islands || !kpi_groups_solve(&step);
    kpi_lap(core, &profile->solver);
    profile->substeps += substeps;
    profile->contacts += core->contacts.active.count;
    profile->islands += step.islands.count;

    kinematics_move(&step, dt);
    if (has_islands) {
        bodies_settle(&step);
        features_run(&step, KPI_STAGE_CONCLUDE);
        kpi_contacts_report(&core->contacts, &core->scene, core->def.hit_speed, &core->events);
        bodies_sleep(&step);
    }
    features_run(&step, KPI_STAGE_SETTLE);
    bodies_end(&step);
    kpi_lap(core, &profile->finish);
    features_run(&step, KPI_STAGE_END);
    kpi_arena_reset(&core->step_arena);
    return !step.dropped_work;
}

// Forgets the last step's events, and keeps those that calls have raised since.
static void events_begin(struct kpi_events *events)
{
    const uint32_t waiting = events->queue.count - events->published;
    if (waiting > 0) {
        memmove(events->queue.items, kpi_array_at(&events->queue, events->published),
                waiting * sizeof(kp_event));
    }
    events->queue.count = waiting;
}

bool kpi_world_step(struct kpi_core *core, double dt)
{
    const uint64_t modes = kpi_float_modes_enter();
    const uint32_t steps = dt < SHORTEST_STEP ? 0 : parts_of(dt, 1 / LONGEST_STEP);
    bool complete = true;
    kpi_lap(core, &core->stopwatch.profile.finish);
    core->stopwatch.profile = (kp_step_profile){0};
    events_begin(&core->events);
    core->calls++;
    core->last_dt = dt;
    core->scene.tracker.has_workers = core->workers.count > 0;
    for (uint32_t i = 0; i < steps; i++) {
        complete &= step_once(core, dt / steps, i + 1 == steps);
    }
    core->scene.tracker.has_workers = false;
    core->time += dt;
    core->events.published = core->events.queue.count;
    complete &= !core->contacts.overflowed && !core->events.overflowed;
    core->contacts.overflowed = core->events.overflowed = false;
    kpi_float_modes_leave(modes);
    return complete;
}
