// The stages of a step.
#include "collision/visit.h"
#include "joint/hydro.h"
#include "joint/rig.h"
#include "math/cpu.h"
#include "math/functions.h"
#include "vehicle/arcade.h"
#include "vehicle/controls.h"
#include "vehicle/support.h"
#include "world/group.h"
#include "world/interpolate.h"

#define SUBSTEP_RATE 240.0 // Hz, at least.
#define LONGEST_STEP 0.05  // s between searches for contacts.
#define SHORTEST_STEP 1e-9 // s: a shorter one moves nothing that a float could show.

static uint32_t woken_at(const kp_world *world, uint32_t place)
{
    return ((const uint32_t *)world->scene.woken.items)[place];
}

// Adds the time since the last lap to a stage of the profile.
static void lap(kp_world *world, double *stage)
{
    struct kpi_stopwatch *watch = &world->stopwatch;
    if (watch->timer != NULL) {
        const double now = watch->timer(watch->context);
        *stage += now - watch->last;
        watch->last = now;
    }
}

// Stops a body that has blown up, with its vehicle, and reports it.
void kpi_body_stop(kp_world *world, uint32_t index)
{
    struct kpi_body *body = kpi_body_at(&world->scene, index);
    const kp_body handle = kpi_pool_handle(&world->scene.bodies, index);
    kp_event event = {.kind = KP_EVENT_BODY_STOPPED,
                      .a = handle,
                      .tag_a = body->tag,
                      .body_a = handle,
                      .point = body->position};
    body->linear = body->angular = body->force = body->torque = KPI_ZERO;
    body->flags |= KPI_BODY_STOPPED;
    if (body->vehicle != KPI_NONE) {
        struct kpi_vehicle *vehicle = kpi_vehicle_at(&world->vehicles, body->vehicle);
        kpi_vehicle_halt(&world->vehicles, vehicle);
        event.b = kpi_pool_handle(&world->vehicles.pool, body->vehicle);
        event.tag_b = vehicle->def.tag;
        event.body_b = handle;
    }
    kpi_manifolds_expire(&world->contacts, &world->broad, &world->scene, index);
    kpi_events_raise(&world->events, event);
}

// Lists the awake bodies, and finds where each may go.
static void bodies_begin(struct kpi_step *step)
{
    kp_world *world = step->world;
    struct kpi_scene *scene = &world->scene;
    scene->woken.count = 0;
    for (uint32_t i = kpi_bitset_next(&scene->awake, 0); i != KPI_NONE;
         i = kpi_bitset_next(&scene->awake, i + 1)) {
        struct kpi_body *body = kpi_body_at(scene, i);
        ((uint32_t *)scene->woken.items)[scene->woken.count++] = i;
        body->flags &= ~(uint32_t)KPI_BODY_STOPPED;
        if (!kpi_body_check_loads(body, step->caster.dt)) {
            kpi_body_stop(world, i);
        }
        step->has_guests |= body->type == KP_BODY_KINEMATIC;
        step->has_relieved |= (body->flags & KPI_BODY_RELIEVED) != 0;
        kpi_broad_phase_sweep(&world->broad, scene, i, step->caster.dt);
    }
}

// The body's vehicle, if its wheels act.
static struct kpi_vehicle *working_vehicle(const kp_world *world, uint32_t index)
{
    const struct kpi_body *body = kpi_body_at(&world->scene, index);
    if (body->vehicle == KPI_NONE || body->type != KP_BODY_DYNAMIC) {
        return NULL;
    }
    return kpi_vehicle_at(&world->vehicles, body->vehicle);
}

// The bodies from place `first` to `end` of the list, whose pairs have been listed.
struct wave {
    const struct kpi_step *step;
    struct kpi_visit visit;
    uint32_t first;
    uint32_t end;
};

static void wave_collide(void *context, uint32_t worker, uint32_t workers)
{
    const struct wave *wave = context;
    kpi_wave_collide(&wave->visit, &wave->step->world->workers.each[worker].found, worker, workers);
}

static void wave_drive(void *context, uint32_t worker, uint32_t workers)
{
    const struct wave *wave = context;
    const struct kpi_wheel_caster *caster = &wave->step->caster;
    const kp_world *world = wave->step->world;
    struct kpi_cast_batch batch;
    batch.caster = caster;
    batch.kernel = world->kernels.wheels->cast;
    batch.count = batch.floor_count = 0;
    for (uint32_t i = wave->first; i < wave->end; i++) {
        const uint32_t index = woken_at(world, i);
        struct kpi_vehicle *vehicle = workers == 1 || kpi_worker_of(index, workers) == worker
                                          ? working_vehicle(world, index)
                                          : NULL;
        if (vehicle == NULL) {
            continue;
        }
        kpi_vehicle_command(&world->vehicles, vehicle, kpi_body_at(&world->scene, index),
                            caster->dt);
        kpi_cast_batch_add(&batch, vehicle);
    }
    kpi_cast_batch_finish(&batch);
}

// Manifolds, drivers and wheel casts. The list of bodies grows as they wake others.
static void bodies_visit(const struct kpi_step *step)
{
    kp_world *world = step->world;
    struct wave wave = {
        .step = step,
        .visit = {&world->scene, &world->broad, &world->contacts, &world->events, step->caster.dt}};
    world->contacts.active.count = 0;
    world->contacts.step = world->contacts.step % (UINT32_MAX - 1) + 1;
    for (; wave.first < world->scene.woken.count; wave.first = wave.end) {
        wave.end = kpi_wave_begin(&wave.visit, wave.first);
        if (kpi_workers_pay(&world->workers, world->contacts.order.count)) {
            kpi_workers_run(&world->workers, true, wave_collide, &wave);
        }
        kpi_wave_finish(&wave.visit);
        lap(world, &world->stopwatch.profile.narrow_phase);
        if (world->vehicles.pool.live == 0) {
            continue;
        }
        kpi_workers_run(&world->workers, kpi_workers_pay(&world->workers, wave.end - wave.first),
                        wave_drive, &wave);
        for (uint32_t i = wave.first; i < wave.end; i++) {
            const struct kpi_vehicle *vehicle = working_vehicle(world, woken_at(world, i));
            if (vehicle != NULL && vehicle->moving_ground != 0) {
                kpi_vehicle_rouse_ground(&step->caster, vehicle);
            }
        }
        lap(world, &world->stopwatch.profile.wheel_casts);
    }
}

// Once every manifold is up to date, since they show what an arcade chassis rests on.
static void arcades_command(const kp_world *world, float dt)
{
    const struct kpi_scene *scene = &world->scene;
    for (uint32_t i = 0; i < scene->woken.count && world->vehicles.arcades.live > 0; i++) {
        const struct kpi_vehicle *vehicle = working_vehicle(world, woken_at(world, i));
        if (vehicle == NULL || vehicle->arcade == KPI_NONE) {
            continue;
        }
        const struct kpi_body *body = kpi_body_at(scene, vehicle->body);
        const uint32_t ground = kpi_body_support(scene, &world->broad, &world->contacts,
                                                 vehicle->body, kpi_vehicle_axes(vehicle, body).z)
                                    .body;
        const struct kpi_arcade_setting setting = {ground != KPI_NONE ? kpi_body_at(scene, ground)
                                                                      : NULL,
                                                   world->def.gravity, world->def.air_density, dt};
        kpi_arcade_command(kpi_arcade_of(&world->vehicles, vehicle), vehicle, body, &setting);
    }
}

// A vehicle is in one island with what it stands on.
static void wheels_join_islands(const kp_world *world)
{
    for (uint32_t i = 0; i < world->scene.woken.count && world->vehicles.pool.live > 0; i++) {
        const struct kpi_vehicle *vehicle = working_vehicle(world, woken_at(world, i));
        for (uint32_t left = vehicle != NULL ? vehicle->moving_ground : 0; left != 0;
             left &= left - 1) {
            const struct kpi_wheel *wheel =
                kpi_wheel_at(&world->vehicles, vehicle, kpi_lowest_bit(left));
            const uint32_t ground = kpi_shape_at(&world->scene, wheel->ground_shape)->body;
            kpi_body_at(&world->scene, ground)->wheels_on_it++;
            kpi_islands_join(&world->scene, vehicle->body, ground);
        }
    }
}

static void joints_conclude(const struct kpi_step *step)
{
    kp_world *world = step->world;
    for (uint32_t i = 0; i < step->islands.islands[step->islands.count].first_link; i++) {
        kpi_joint_conclude(&world->joints, &world->scene, &world->events,
                           kpi_link_at(&world->scene, step->islands.links[i])->owner);
    }
}

// They move last, so that every group sees them where the step began.
static void kinematics_move(const struct kpi_step *step, double dt)
{
    kp_world *world = step->world;
    for (uint32_t i = 0; i < world->scene.woken.count && step->has_guests; i++) {
        const uint32_t index = woken_at(world, i);
        struct kpi_body *body = kpi_body_at(&world->scene, index);
        if (body->type != KP_BODY_KINEMATIC) {
            continue;
        }
        if (!kpi_body_is_moving(body)) {
            kpi_bitset_remove(&world->scene.awake, index);
            continue;
        }
        body->position.x += body->linear.x * dt;
        body->position.y += body->linear.y * dt;
        body->position.z += body->linear.z * dt;
        body->rotation = kpi_quat_unit(kpi_quat_multiply(
            kpi_quat_of_turn(kpi_scale(body->angular, (float)dt)), body->rotation));
        kpi_broad_phase_place(&world->broad, &world->scene, index);
    }
}

// Puts the solved bodies in the broad phase, and then holds back those that outran their contacts.
static void bodies_settle(const struct kpi_step *step)
{
    kp_world *world = step->world;
    const uint32_t *bodies = step->islands.bodies;
    const uint32_t count = step->islands.islands[step->islands.count].first_body;
    uint32_t flags = 0;
    for (uint32_t i = 0; i < count; i++) {
        struct kpi_body *body = kpi_body_at(&world->scene, bodies[i]);
        if ((body->flags & KPI_BODY_BLEW_UP) != 0) {
            body->flags &= ~(uint32_t)(KPI_BODY_BLEW_UP | KPI_BODY_OUTRAN);
            kpi_body_stop(world, bodies[i]);
        }
        flags |= body->flags;
        kpi_broad_phase_follow(&world->broad, &world->scene, bodies[i]);
    }
    for (uint32_t i = 0; i < count && (flags & KPI_BODY_OUTRAN) != 0; i++) {
        struct kpi_body *body = kpi_body_at(&world->scene, bodies[i]);
        if ((body->flags & KPI_BODY_OUTRAN) != 0) {
            body->flags &= ~(uint32_t)KPI_BODY_OUTRAN;
            kpi_body_hold_back(&world->scene, &world->broad, bodies[i], &step->dashes[i],
                               step->caster.dt);
        }
    }
}

// Applied forces last until the end of the call.
static void bodies_end(const kp_world *world, bool last)
{
    for (uint32_t i = 0; i < world->scene.woken.count; i++) {
        struct kpi_body *body = kpi_body_at(&world->scene, woken_at(world, i));
        body->flags &= ~(uint32_t)(KPI_BODY_RESTLESS | KPI_BODY_GROUNDED | KPI_BODY_IN_RIG |
                                   KPI_BODY_RELIEVED);
        if (last) {
            body->force = body->torque = KPI_ZERO;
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

static bool step_once(kp_world *world, double dt, bool last)
{
    const uint32_t substeps = parts_of(dt, SUBSTEP_RATE);
    struct kpi_step step = {
        .world = world,
        .caster = {&world->vehicles, &world->scene, &world->broad, (float)dt, substeps},
        .h = (float)(dt / substeps)};
    kp_step_profile *profile = &world->stopwatch.profile;

    kpi_hydros_wake(&world->joints, &world->scene, &world->vehicles);
    if (world->softs != NULL) {
        world->soft_hooks->advance(world, (float)dt, substeps);
        step.has_guests = true;
        lap(world, &profile->soft_bodies);
    }
    bodies_begin(&step);
    bool complete = kpi_pairs_find(&world->broad, &world->scene);
    lap(world, &profile->broad_phase);
    bodies_visit(&step);
    kpi_bodies_remember(world);
    arcades_command(world, (float)dt);
    kpi_hydros_aim(&world->joints, &world->scene, &world->vehicles);
    kpi_rigs_brake(&world->joints, &world->scene, &world->vehicles);
    wheels_join_islands(world);
    if (world->damage_stages != NULL) {
        lap(world, &profile->grouping);
        world->damage_stages->before_solve(world);
        lap(world, &profile->damage);
    }
    step.dashes = kpi_arena_take(&world->step_arena, world->scene.woken.count, sizeof *step.dashes);
    const bool built =
        kpi_islands_build(&step.islands, &world->step_arena, &world->scene, &world->contacts);
    lap(world, &profile->grouping);
    complete &= built && kpi_groups_solve(&step);
    lap(world, &profile->solver);
    profile->substeps += substeps;
    profile->contacts += world->contacts.active.count;
    profile->islands += step.islands.count;
    kinematics_move(&step, dt);
    if (built) {
        bodies_settle(&step);
        joints_conclude(&step);
        kpi_contacts_report(&world->contacts, &world->scene, world->def.hit_speed, &world->events);
        if ((world->def.flags & KP_WORLD_NO_SLEEP) == 0) {
            kpi_islands_sleep(&step.islands, &world->scene, &world->broad, (float)dt);
        }
    }
    if (world->softs != NULL) {
        lap(world, &profile->finish);
        complete &= world->soft_hooks->settle(world, last);
        lap(world, &profile->soft_bodies);
    }
    bodies_end(world, last);
    lap(world, &profile->finish);
    if (world->damage_stages != NULL) {
        complete &= world->damage_stages->after_solve(world, (float)dt);
        lap(world, &profile->damage);
    }
    kpi_arena_reset(&world->step_arena);
    return complete;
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

bool kpi_world_step(kp_world *world, double dt)
{
    const uint64_t modes = kpi_float_modes_enter();
    const uint32_t steps = dt < SHORTEST_STEP ? 0 : parts_of(dt, 1 / LONGEST_STEP);
    bool complete = true;
    lap(world, &world->stopwatch.profile.finish);
    world->stopwatch.profile = (kp_step_profile){0};
    events_begin(&world->events);
    world->calls++;
    world->last_dt = dt;
    for (uint32_t i = 0; i < steps; i++) {
        complete &= step_once(world, dt / steps, i + 1 == steps);
    }
    world->time += dt;
    world->events.published = world->events.queue.count;
    complete &= !world->contacts.overflowed && !world->events.overflowed;
    world->contacts.overflowed = world->events.overflowed = false;
    kpi_float_modes_leave(modes);
    return complete;
}
