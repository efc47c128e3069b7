#include "world/group.h"

#include "base/sort.h"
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
    MOST_RUNS = 8,
    SHARED_BLOCKS = 4 // The fewest that are worth sharing.
};

struct group {
    const struct kpi_step *step;
    struct kpi_arena *arena;
    struct kpi_kernels kernels;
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

static void load_share(void *context, uint32_t worker, uint32_t workers)
{
    const struct group *group = context;
    const kp_world *world = group->step->world;
    const uint32_t count = group->rows.dynamic_count;
    const uint32_t *indices = &group->step->islands.bodies[group->first->first_body];
    const uint32_t end = kpi_share_start(count, worker + 1, workers);
    for (uint32_t i = kpi_share_start(count, worker, workers); i < end; i += KPI_BODIES_AT_ONCE) {
        struct kpi_body *bodies[KPI_BODIES_AT_ONCE];
        const uint32_t some = kpi_min_u32(end - i, KPI_BODIES_AT_ONCE);
        kpi_bodies_fetch(&world->scene, indices + i, some, bodies);
        group->kernels.motion->load(&group->rows, 1 + i, bodies, some, world->def.gravity);
    }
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
    if (!kpi_rows_take(&group->rows, arena, group->end->first_body - group->first->first_body,
                       count_guests(group))) {
        return false;
    }
    kpi_workers_run(&world->workers, group->shared, load_share, group);
    const struct kpi_contact_source source = {
        &world->scene,  &world->contacts,
        &step->islands, group->first,
        group->end,     group->shared ? kpi_min_u32(world->workers.count, MOST_RUNS) : 1};
    return kpi_contact_solver_colour(&group->contacts, arena, &group->rows, &source) &&
           kpi_wheel_solver_list(&group->wheels, arena, &group->rows, bodies,
                                 world->def.air_density) &&
           kpi_joint_solver_init(&group->joints, arena, &world->joints, &world->scene, &group->rows,
                                 &step->islands.links[group->first->first_link],
                                 group->end->first_link - group->first->first_link, step->h) &&
           group->kernels.contacts->lay_out(&group->contacts, arena) &&
           group->kernels.wheels->load(&group->wheels, arena);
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
    stage->group->kernels.contacts->pass(&stage->group->contacts, stage->pass,
                                         stage->first + kpi_share_start(count, worker, workers),
                                         stage->first +
                                             kpi_share_start(count, worker + 1, workers));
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
    const struct kpi_motion_kernels *kernels = stage->group->kernels.motion;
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
            group->kernels.contacts->relieve(&group->contacts, 1 + island->first_body - first,
                                             1 + island[1].first_body - first);
        }
    }
}

static void group_substep(struct group *group, uint32_t substep)
{
    const struct kpi_kernels *kernels = &group->kernels;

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

// Before the body is written back: has its way in this step checked for what it passed through.
static void note_dash(const struct group *group, uint32_t slot, const struct kpi_body *body)
{
    const uint32_t place = group->step->islands.places[slot];
    const struct kpi_motion *moved = &group->rows.displacement[body->row];
    group->step->dashes[place] = (struct kpi_dash){body->rotation, moved->linear, moved->angular};
    *kpi_marks_at(&group->step->world->scene, place) |= KPI_MARK_OUTRAN;
}

// A thin, light body sinks under a heavy one, and would be lost once its middle passed a triangle.
static void note_pressed_bodies(const struct group *group)
{
    const struct kpi_contact_solver *contacts = &group->contacts;
    for (uint32_t i = contacts->count;
         i-- > 0 && contacts->entries[i].colour >= KPI_COLOURS_OF_A_KIND;) {
        const struct kpi_manifold *manifold = contacts->entries[i].manifold;
        const struct kpi_body *body = kpi_body_at(&group->step->world->scene, manifold->body[0]);
        float gap = 0;
        for (uint32_t k = 0; k < manifold->count; k++) {
            gap = kpi_min(gap, manifold->separations[k]);
        }
        if (gap < -body->thickness / 2) {
            note_dash(group, group->first->first_body + body->row - 1, body);
        }
    }
}

// Once the body has been written back. Returns its marks.
static uint16_t finish_body(const struct kpi_step *step, struct kpi_body *body, uint16_t marks)
{
    const kp_world *world = step->world;
    const float dt = step->caster.dt;
    if ((marks & KPI_MARK_BLEW_UP) != 0 ||
        (body->vehicle != KPI_NONE &&
         !kpi_vehicle_finish(&world->vehicles, kpi_vehicle_at(&world->vehicles, body->vehicle),
                             body, dt))) {
        return (uint16_t)((marks & ~KPI_MARK_OUTRAN) | KPI_MARK_BLEW_UP);
    }
    if (!kpi_box_contains(&body->swept, &body->box) &&
        !kpi_box_contains(&kpi_tree_at(&world->broad.moving, body->proxy)->box, &body->box)) {
        marks |= KPI_MARK_STRAYED;
    }
    // Only a joint could still keep it awake.
    if (body->first_link == KPI_NONE) {
        const bool still =
            (world->def.flags & KP_WORLD_NO_SLEEP) == 0 && kpi_body_has_been_still(body, dt);
        marks |= KPI_MARK_DONE | (still ? KPI_MARK_STILL : 0);
        kpi_body_end_step(step, body);
    }
    return marks;
}

// Writes only to these bodies, their vehicles, their dashes and their marks.
static void finish_some(const struct group *group, uint32_t first, uint32_t count)
{
    const struct kpi_step *step = group->step;
    const struct kpi_scene *scene = &step->world->scene;
    const uint32_t *places = &step->islands.places[first];
    struct kpi_body *bodies[KPI_BODIES_AT_ONCE];
    struct kpi_body *sane[KPI_BODIES_AT_ONCE] = {0};
    uint32_t sane_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        struct kpi_body *body = bodies[i] = kpi_body_at(scene, step->islands.bodies[first + i]);
        const struct kpi_motion *moved = &group->rows.displacement[body->row];
        if (kpi_body_outran(body, moved, step->caster.dt)) {
            note_dash(group, first + i, body);
        }
        if (kpi_rows_store_position(&group->rows, body)) {
            sane[sane_count++] = body;
        } else {
            *kpi_marks_at(scene, places[i]) |= KPI_MARK_BLEW_UP;
        }
    }
    group->kernels.motion->store(&group->rows, sane, sane_count);
    group->kernels.bounds->place(bodies, count);
    for (uint32_t i = 0; i < count; i++) {
        uint16_t *marks = kpi_marks_at(scene, places[i]);
        *marks = finish_body(step, bodies[i], *marks);
    }
}

static void finish_share(void *context, uint32_t worker, uint32_t workers)
{
    const struct group *group = context;
    const uint32_t count = group->rows.dynamic_count;
    const uint32_t end = kpi_share_start(count, worker + 1, workers);
    for (uint32_t i = kpi_share_start(count, worker, workers); i < end; i += KPI_BODIES_AT_ONCE) {
        finish_some(group, group->first->first_body + i, kpi_min_u32(end - i, KPI_BODIES_AT_ONCE));
    }
}

// Returns the scratch that it took, or 0 if that was not to be had.
static uint64_t group_solve(struct group *group)
{
    const struct kpi_step *step = group->step;
    const kp_world *world = step->world;
    group->kernels =
        kpi_kernels_for(&world->kernels, group->end->first_body - group->first->first_body);
    bool loaded = group_load(group);
    if (loaded) {
        contacts_pass(group, KPI_CONTACTS_LOAD);
        loaded =
            kpi_props_init(&group->joints, group->arena, &group->contacts, group->kernels.contacts);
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
        group->kernels.contacts->bounce(&group->contacts);
        group->kernels.wheels->store(&group->wheels);
        kpi_joint_solver_end(&group->joints, step->caster.dt);
        note_pressed_bodies(group);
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

static const struct kpi_island *group_end(const struct kpi_island *first)
{
    const struct kpi_island *end = first + 1;
    while (!group_is_closed(first, end)) {
        end++;
    }
    return end;
}

static bool group_is_shared(const struct kpi_step *step, const struct kpi_island *first,
                            const struct kpi_island *end)
{
    return step->world->workers.count > 1 &&
           end->first_contact - first->first_contact >= SHARED_GROUP;
}

// The groups that workers take whole.
struct group_round {
    const struct kpi_step *step;
    uint64_t *order; // The place of each one's first body, and below that its first island.
                     // UINT64_MAX once it is solved.
    uint32_t *ends;  // By first island.
    uint32_t count;
};

static void solve_listed(void *context, uint32_t worker, uint32_t first, uint32_t end)
{
    const struct group_round *round = context;
    const struct kpi_island *islands = round->step->islands.islands;
    for (uint32_t i = first; i < end; i++) {
        const uint32_t start = (uint32_t)round->order[i];
        struct group group = {.step = round->step,
                              .arena = &round->step->world->workers.each[worker].arena,
                              .first = &islands[start],
                              .end = &islands[round->ends[start]]};
        round->order[i] = group_solve(&group) > 0 ? UINT64_MAX : round->order[i];
    }
}

// Returns false if it found no memory.
static bool solve_here(const struct kpi_step *step, const struct kpi_island *first,
                       const struct kpi_island *end)
{
    kp_world *world = step->world;
    struct group group = {.step = step,
                          .arena = &world->group_arena,
                          .shared = group_is_shared(step, first, end),
                          .first = first,
                          .end = end};
    const uint64_t taken = group_solve(&group);
    if (!group.shared && step->islands.count > 1) {
        kpi_workers_reserve(&world->workers, taken);
    }
    return taken > 0;
}

// Workers take the groups that fit in the scratch that they have, in the order of their bodies, as
// in the other stages. The rest are solved here, and show how much the workers need next time.
bool kpi_groups_solve(const struct kpi_step *step)
{
    kp_world *world = step->world;
    const struct kpi_islands *islands = &step->islands;
    const uint32_t bodies = islands->islands[islands->count].first_body;
    struct group_round round = {step, NULL, NULL, 0};
    if (islands->count > 1 && world->workers.count > 1 && bodies > SMALL_GROUP) {
        const uint32_t most = world->scene.woken.count;
        round.order = kpi_arena_take(&world->step_arena, most / SMALL_GROUP + KPI_ISLAND_SORTS,
                                     sizeof *round.order);
        round.ends = kpi_arena_take(&world->step_arena, most, sizeof *round.ends);
    }
    bool complete = true;
    for (const struct kpi_island *first = islands->islands, *end; first->sort != KPI_ISLAND_SORTS;
         first = end) {
        end = group_end(first);
        if (round.order == NULL || round.ends == NULL || group_is_shared(step, first, end)) {
            complete &= solve_here(step, first, end);
            continue;
        }
        const uint32_t start = (uint32_t)(first - islands->islands);
        round.order[round.count++] = (uint64_t)islands->places[first->first_body] << 32 | start;
        round.ends[start] = (uint32_t)(end - islands->islands);
    }
    if (round.count > 0) {
        kpi_sort(round.order, round.count);
        kpi_workers_range(&world->workers, 0, round.count, 1, solve_listed, &round);
    }
    for (uint32_t i = 0; i < round.count; i++) {
        const uint32_t start = (uint32_t)round.order[i];
        if (round.order[i] != UINT64_MAX) {
            complete &=
                solve_here(step, &islands->islands[start], &islands->islands[round.ends[start]]);
        }
    }
    return complete;
}
