#include "world/group.h"

#include "joint/props.h"
#include "vehicle/controls.h"

// A group closes at the first full set of lanes from the smaller size on, or at the larger.
enum {
    SMALL_GROUP = 32, // bodies
    LARGE_GROUP = 96
};

// A contact knows only the mass of its own two bodies, and not what joints add to that. So where
// there are both, they take this many turns before the move, and as many after.
enum {
    JOINTED_PASSES = 2
};

// From this many contacts on, the workers share one group colour by colour.
enum {
    SHARED_GROUP = 1024,
    SHARED_BLOCKS = 16 // The fewest that are worth sharing.
};

struct group {
    const struct kpi_step *step;
    struct kpi_arena *arena;
    bool shared;
    const struct kpi_island *first;
    const struct kpi_island *end;
    struct kpi_rows rows;
    struct kpi_contact_solver contacts;
    struct kpi_wheel_solver wheels;
    struct kpi_joint_solver joints;
};

// At most how many constraints act on moving kinematic bodies.
static uint32_t count_guests(const struct group *group)
{
    const kp_world *world = group->step->world;
    if (!group->step->has_guests) {
        return 0;
    }
    uint32_t count = (group->end->first_contact - group->first->first_contact) +
                     (group->end->first_link - group->first->first_link);
    for (uint32_t i = group->first->first_body; i < group->end->first_body; i++) {
        const uint32_t vehicle =
            kpi_body_at(&world->scene, group->step->islands.bodies[i])->vehicle;
        count += vehicle != KPI_NONE ? kpi_vehicle_at(&world->vehicles, vehicle)->wheel_count : 0;
    }
    return count;
}

// Takes all the memory that the group needs, and changes no state.
static bool group_load(struct group *group)
{
    const struct kpi_step *step = group->step;
    kp_world *world = step->world;
    struct kpi_arena *arena = group->arena;
    const uint32_t *bodies = &step->islands.bodies[group->first->first_body];
    group->contacts.h = step->h;
    group->contacts.dt = step->caster.dt;
    group->contacts.firm = group->first->sort == KPI_ISLAND_JOINTED_TOUCHING;
    group->wheels = (struct kpi_wheel_solver){
        .caster = &step->caster, .gravity = world->def.gravity, .h = step->h};
    return kpi_rows_load(&group->rows, arena, &world->scene, bodies,
                         group->end->first_body - group->first->first_body, count_guests(group),
                         world->def.gravity) &&
           kpi_contact_solver_colour(&group->contacts, arena, &group->rows, &world->scene,
                                     &world->contacts,
                                     &step->islands.contacts[group->first->first_contact],
                                     group->end->first_contact - group->first->first_contact) &&
           kpi_wheel_solver_list(&group->wheels, arena, &group->rows, bodies,
                                 world->def.air_density) &&
           kpi_joint_solver_init(&group->joints, arena, &world->joints, &world->scene, &group->rows,
                                 &step->islands.links[group->first->first_link],
                                 group->end->first_link - group->first->first_link, step->h) &&
           world->kernels.contacts->lay_out(&group->contacts, arena) &&
           world->kernels.wheels->load(&group->wheels, arena);
}

// One stage of a group, over a range of its blocks or rows.
struct stage {
    const struct group *group;
    uint32_t pass;
    uint32_t first;
    uint32_t end;
};

static void contact_share(void *context, uint32_t worker, uint32_t workers)
{
    const struct stage *stage = context;
    const uint32_t count = stage->end - stage->first;
    stage->group->step->world->kernels.contacts->pass(
        &stage->group->contacts, stage->pass,
        stage->first + kpi_share_start(count, worker, workers),
        stage->first + kpi_share_start(count, worker + 1, workers));
}

static void contacts_pass(const struct group *group, uint32_t pass)
{
    const struct kpi_workers *workers = &group->step->world->workers;
    struct stage stage = {group, pass, 0, group->contacts.block_count};
    if (stage.end == 0) {
        return;
    }
    if (!group->shared || pass <= KPI_CONTACTS_STORE) {
        kpi_workers_run(workers, group->shared, contact_share, &stage);
        return;
    }
    for (uint32_t colour = 0; colour < KPI_COUNT(group->contacts.colour_ends); colour++) {
        stage.end = group->contacts.colour_ends[colour];
        if (stage.end != 0) {
            kpi_workers_run(workers,
                            !kpi_colour_is_leftover(colour) &&
                                stage.end - stage.first >= SHARED_BLOCKS,
                            contact_share, &stage);
            stage.first = stage.end;
        }
    }
}

enum {
    ROWS_ACCELERATE,
    ROWS_MOVE
};

static void motion_share(void *context, uint32_t worker, uint32_t workers)
{
    const struct stage *stage = context;
    const struct kpi_step *step = stage->group->step;
    const struct kpi_motion_kernels *kernels = step->world->kernels.motion;
    const uint32_t sets = stage->end / KPI_WIDEST_LANES + 1;
    const uint32_t first = 1 + kpi_share_start(sets, worker, workers) * KPI_WIDEST_LANES;
    const uint32_t end =
        kpi_min_u32(1 + kpi_share_start(sets, worker + 1, workers) * KPI_WIDEST_LANES, stage->end);
    (stage->pass == ROWS_MOVE ? kernels->move : kernels->accelerate)(&stage->group->rows, step->h,
                                                                     first, end);
}

static void motion_pass(const struct group *group, uint32_t pass)
{
    struct stage stage = {group, pass, 1,
                          pass == ROWS_MOVE ? group->rows.count : group->rows.dynamic_count + 1};
    kpi_workers_run(&group->step->world->workers, group->shared, motion_share, &stage);
}

static bool island_is_relieved(const struct kpi_step *step, const struct kpi_island *island)
{
    const kp_world *world = step->world;
    bool relieved = false;
    for (uint32_t i = island->first_body; i < island[1].first_body; i++) {
        relieved |=
            (kpi_body_at(&world->scene, step->islands.bodies[i])->flags & KPI_BODY_RELIEVED) != 0;
    }
    for (uint32_t i = island->first_link; i < island[1].first_link; i++) {
        const uint32_t joint = kpi_link_at(&world->scene, step->islands.links[i])->owner;
        relieved |= (kpi_joint_at(&world->joints, joint)->flags & KPI_JOINT_BROKEN) != 0;
    }
    return relieved;
}

// Through a joint, a light body's contacts carry the load of a heavy one. Once the joint has let
// go, those forces would shoot it out if they acted again.
static void group_relieve(const struct group *group)
{
    const uint32_t first = group->first->first_body;
    for (const struct kpi_island *island = group->first; island < group->end; island++) {
        if (island->first_contact < island[1].first_contact &&
            island_is_relieved(group->step, island)) {
            group->step->world->kernels.contacts->relieve(
                &group->contacts, 1 + island->first_body - first, 1 + island[1].first_body - first);
        }
    }
}

static void group_substep(struct group *group, uint32_t substep)
{
    const struct kpi_kernels *kernels = &group->step->world->kernels;

    const bool alternates = group->first->sort == KPI_ISLAND_JOINTED_TOUCHING;
    const uint32_t passes = alternates ? JOINTED_PASSES : 1;

    // Every force of the last substep acts again, so that each solver finds only a correction.
    kpi_joint_solver_prepare(&group->joints);
    kpi_wheel_solver_recast(&group->wheels, substep);
    kpi_footings_view(&group->wheels);
    kernels->wheels->warm_start(&group->wheels);
    kpi_footings_push(&group->wheels);
    motion_pass(group, ROWS_ACCELERATE);
    contacts_pass(group, KPI_CONTACTS_WARM_START);
    kpi_joint_solver_warm_start(&group->joints);
    kpi_props_stiffen(&group->joints);

    kpi_footings_view(&group->wheels);
    kernels->wheels->solve(&group->wheels);
    kpi_footings_push(&group->wheels);
    kpi_joint_solver_solve(&group->joints);
    for (uint32_t pass = 0; pass < passes; pass++) {
        contacts_pass(group, KPI_CONTACTS_SOLVE);
        if (alternates) {
            kpi_joint_solver_solve(&group->joints);
        }
        if (alternates && pass == 0) {
            kpi_props_catch(&group->joints);
        }
    }

    motion_pass(group, ROWS_MOVE);
    for (uint32_t pass = 0; pass < passes; pass++) {
        contacts_pass(group, KPI_CONTACTS_RELAX + (pass == 0 ? KPI_RELAX_FIRST : 0U) +
                                 (pass + 1 == passes ? KPI_RELAX_LAST : 0U));
        if (alternates && pass == 0) {
            kpi_props_solve(&group->joints);
        } else if (alternates) {
            kpi_joint_solver_solve(&group->joints);
        }
    }
    if (!kpi_joint_solver_record(&group->joints)) {
        group_relieve(group);
    }
}

// Writes only to the body, its vehicle and its dash.
static void finish_body(const struct group *group, uint32_t place)
{
    const kp_world *world = group->step->world;
    const uint32_t index = group->step->islands.bodies[place];
    struct kpi_body *body = kpi_body_at(&world->scene, index);
    const struct kpi_motion *moved = &group->rows.displacement[body->row];
    const float dt = group->step->caster.dt;
    if (kpi_body_outran(body, moved, dt)) {
        group->step->dashes[place] =
            (struct kpi_dash){body->rotation, moved->linear, moved->angular};
        body->flags |= KPI_BODY_OUTRAN;
    }
    bool sane = kpi_rows_store(&group->rows, body);
    if (sane && body->vehicle != KPI_NONE) {
        sane = kpi_vehicle_finish(&world->vehicles, kpi_vehicle_at(&world->vehicles, body->vehicle),
                                  body, dt);
    }
    body->flags |= sane ? 0 : KPI_BODY_BLEW_UP;
    body->box = kpi_body_shapes_box(body);
}

static void finish_share(void *context, uint32_t worker, uint32_t workers)
{
    const struct group *group = context;
    const uint32_t count = group->rows.dynamic_count;
    for (uint32_t i = kpi_share_start(count, worker, workers);
         i < kpi_share_start(count, worker + 1, workers); i++) {
        finish_body(group, group->first->first_body + i);
    }
}

// Returns the scratch that it took, or 0 if that was not to be had.
static uint64_t group_solve(struct group *group)
{
    const struct kpi_step *step = group->step;
    const kp_world *world = step->world;
    bool loaded = group_load(group);
    if (loaded) {
        contacts_pass(group, KPI_CONTACTS_LOAD);
        loaded =
            kpi_props_init(&group->joints, group->arena, &group->contacts, world->kernels.contacts);
    }
    if (loaded) {
        if (step->has_relieved) {
            group_relieve(group);
        }
        kpi_joint_solver_begin(&group->joints);
        for (uint32_t substep = 0; substep < step->caster.substeps; substep++) {
            group_substep(group, substep);
        }
        contacts_pass(group, KPI_CONTACTS_STORE);
        world->kernels.contacts->bounce(&group->contacts);
        world->kernels.wheels->store(&group->wheels);
        kpi_joint_solver_end(&group->joints, step->caster.dt);
        kpi_workers_run(&world->workers, group->shared, finish_share, group);
    }
    const uint64_t taken = loaded ? group->arena->taken : 0;
    kpi_arena_reset(group->arena);
    return taken;
}

// Islands with joints take more passes, so they are not mixed with others.
static bool group_is_closed(const struct kpi_island *first, const struct kpi_island *end)
{
    const uint32_t bodies = end->first_body - first->first_body;
    return end->sort == KPI_ISLAND_SORTS ||
           (first->sort < KPI_ISLAND_TOUCHING && end->sort != first->sort) ||
           (bodies >= SMALL_GROUP && bodies % KPI_WIDEST_LANES == 0) || bodies >= LARGE_GROUP;
}

// The group that starts at this island.
static struct group group_from(const struct kpi_step *step, const struct kpi_island *first,
                               struct kpi_arena *arena)
{
    struct group group = {.step = step, .arena = arena, .first = first, .end = first + 1};
    while (!group_is_closed(first, group.end)) {
        group.end++;
    }
    group.shared = step->world->workers.count > 1 &&
                   group.end->first_contact - first->first_contact >= SHARED_GROUP;
    return group;
}

struct group_round {
    const struct kpi_step *step;
    uint8_t *solved; // For the first island of each group; or null.
};

static void groups_share(void *context, uint32_t worker, uint32_t workers)
{
    const struct group_round *round = context;
    const struct kpi_islands *islands = &round->step->islands;
    struct kpi_arena *arena = &round->step->world->workers.each[worker].arena;
    uint32_t number = 0;
    for (const struct kpi_island *first = islands->islands; first->sort != KPI_ISLAND_SORTS;
         number++) {
        struct group group = group_from(round->step, first, arena);
        if (number % workers == worker) {
            round->solved[first - islands->islands] = !group.shared && group_solve(&group) > 0;
        }
        first = group.end;
    }
}

// Workers take the groups that fit in the scratch that they have. The rest are solved here, and
// show how much the workers need next time.
bool kpi_groups_solve(const struct kpi_step *step)
{
    kp_world *world = step->world;
    const struct kpi_islands *islands = &step->islands;
    struct group_round round = {step, NULL};
    if (islands->count > 1 &&
        kpi_workers_pay(&world->workers, islands->islands[islands->count].first_body)) {
        round.solved = kpi_arena_take(&world->step_arena, world->scene.woken.count, 1);
    }
    if (round.solved != NULL) {
        kpi_workers_run(&world->workers, true, groups_share, &round);
    }
    bool complete = true;
    for (const struct kpi_island *first = islands->islands; first->sort != KPI_ISLAND_SORTS;) {
        struct group group = group_from(step, first, &world->group_arena);
        if (round.solved == NULL || !round.solved[first - islands->islands]) {
            const uint64_t taken = group_solve(&group);
            complete &= taken > 0;
            if (round.solved != NULL && !group.shared) {
                kpi_workers_reserve(&world->workers, taken);
            }
        }
        first = group.end;
    }
    return complete;
}
