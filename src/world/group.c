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

struct group {
    const struct kpi_step *step;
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
    struct kpi_arena *arena = &world->group_arena;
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
           world->kernels.contacts->load(&group->contacts, arena, &group->rows) &&
           kpi_props_init(&group->joints, arena, &group->contacts, world->kernels.contacts) &&
           world->kernels.wheels->load(&group->wheels, arena);
}

static void group_substep(struct group *group, uint32_t substep)
{
    const struct kpi_kernels *kernels = &group->step->world->kernels;
    const float h = group->step->h;
    const bool alternates = group->first->sort == KPI_ISLAND_JOINTED_TOUCHING;
    const uint32_t passes = alternates ? JOINTED_PASSES : 1;

    // Every force of the last substep acts again, so that each solver finds only a correction.
    kpi_joint_solver_prepare(&group->joints);
    kpi_wheel_solver_recast(&group->wheels, substep);
    kpi_footings_view(&group->wheels);
    kernels->wheels->warm_start(&group->wheels);
    kpi_footings_push(&group->wheels);
    kernels->motion->accelerate(&group->rows, h);
    kernels->contacts->warm_start(&group->contacts);
    kpi_joint_solver_warm_start(&group->joints);

    kpi_footings_view(&group->wheels);
    kernels->wheels->solve(&group->wheels);
    kpi_footings_push(&group->wheels);
    kpi_joint_solver_solve(&group->joints);
    for (uint32_t pass = 0; pass < passes; pass++) {
        kernels->contacts->solve(&group->contacts);
        if (alternates) {
            kpi_joint_solver_solve(&group->joints);
        }
    }

    kernels->motion->move(&group->rows, h);
    for (uint32_t pass = 0; pass < passes; pass++) {
        kernels->contacts->relax(&group->contacts, &group->rows, pass == 0, pass + 1 == passes);
        if (alternates && pass == 0) {
            kpi_props_solve(&group->joints);
        } else if (alternates) {
            kpi_joint_solver_solve(&group->joints);
        }
    }
    kpi_joint_solver_record(&group->joints);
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

static bool group_solve(struct group *group)
{
    const struct kpi_step *step = group->step;
    kp_world *world = step->world;
    const bool loaded = group_load(group);
    if (loaded) {
        kpi_joint_solver_begin(&group->joints);
        for (uint32_t substep = 0; substep < step->caster.substeps; substep++) {
            group_substep(group, substep);
        }
        world->kernels.contacts->store(&group->contacts, &group->rows);
        world->kernels.wheels->store(&group->wheels);
        kpi_joint_solver_end(&group->joints, step->caster.dt);
        for (uint32_t i = group->first->first_body; i < group->end->first_body; i++) {
            finish_body(group, i);
        }
    }
    kpi_arena_reset(&world->group_arena);
    return loaded;
}

// Islands with joints take more passes, so they are not mixed with others.
static bool group_is_closed(const struct kpi_island *first, const struct kpi_island *end)
{
    const uint32_t bodies = end->first_body - first->first_body;
    return end->sort == KPI_ISLAND_SORTS ||
           (first->sort < KPI_ISLAND_TOUCHING && end->sort != first->sort) ||
           (bodies >= SMALL_GROUP && bodies % KPI_WIDEST_LANES == 0) || bodies >= LARGE_GROUP;
}

bool kpi_groups_solve(const struct kpi_step *step)
{
    bool complete = true;
    for (const struct kpi_island *first = step->islands.islands; first->sort != KPI_ISLAND_SORTS;) {
        struct group group = {.step = step, .first = first, .end = first + 1};
        while (!group_is_closed(first, group.end)) {
            group.end++;
        }
        complete &= group_solve(&group);
        first = group.end;
    }
    return complete;
}
