// Follows the loads of an island's pressed bodies through every body that is as light against them,
// and lays out one system for all that it finds.
#include "solver/press_graph.h"

// Bounds on scratch, in bytes.
enum {
    SCRATCH_PADDING = 64, // Of one piece of the arena.
    SCRATCH_OF_A_SYSTEM = 640,
    SCRATCH_OF_A_GRAPH = 512,
    SCRATCH_TO_ORDER_A_BODY = 64,
    MOST_LINK_ROWS = 7,
    SMALL_ISLAND_BODIES = 192 // In a group, beside its one large island.
};

static bool take_press_scratch(struct kpi_press_planner *planner)
{
    struct kpi_pressed_solver *solver = planner->solver;
    struct kpi_arena *arena = planner->arena;
    const uint32_t bodies = solver->bodies->dynamic_count;
    const uint32_t most = kpi_min_u32(bodies, KPI_PRESSED_MOST_BODIES);
    const uint32_t contacts = solver->end->first_contact - solver->first->first_contact;
    const uint32_t links = solver->end->first_link - solver->first->first_link;
    planner->nodes = kpi_arena_take(arena, (size_t)bodies + 1, sizeof *planner->nodes);
    planner->edges = kpi_arena_take(arena, (size_t)contacts + links, sizeof *planner->edges);
    planner->members = kpi_arena_take(arena, 3 * (size_t)most, sizeof(uint32_t));
    solver->released = kpi_arena_take(arena, contacts, sizeof(struct kpi_manifold *));
    planner->taken = kpi_arena_take(arena, contacts, 1);
    if (!kpi_elimination_take(&planner->elimination, arena, most) || arena->failed) {
        return false;
    }
    planner->queue = planner->members + most; // A body enters it at most twice.
    memset(planner->taken, 0, contacts);
    return true;
}

// Brings a load to a body, which becomes a member. Returns false if there is no room for it.
static bool press_reach(struct kpi_press_planner *planner, uint32_t index, float load, kp_vec3 line,
                        enum kpi_press_state least)
{
    struct kpi_press_node *node = &planner->nodes[index];
    if (node->member == KPI_NONE) {
        if (planner->member_count == planner->most_members) {
            return false;
        }
        node->member = planner->member_count;
        planner->members[planner->member_count++] = index;
    }
    if (load > node->load) {
        node->load = load;
        node->line = line;
    }
    const enum kpi_press_state state = node->load > node->limit ? KPI_PRESS_PRESSED : least;
    if (state > node->state) {
        node->state = state;
        planner->queue[planner->queue_count++] = index;
    }
    return true;
}

static void press_spread(struct kpi_press_planner *planner, const struct kpi_press_node *node)
{
    for (uint32_t end = node->first_end; end != KPI_NONE;) {
        struct kpi_press_edge *edge = &planner->edges[end / 2];
        const uint32_t far = edge->nodes[1 - end % 2];
        if (end / 2 >= planner->contact_count) {
            edge->chosen |= far == KPI_NONE ||
                            press_reach(planner, far, node->load, KPI_ZERO, KPI_PRESS_JOINED);
        } else if (node->state == KPI_PRESS_PRESSED) {
            const bool passes = kpi_length_squared(node->line) == 0 ||
                                fabsf(kpi_dot(node->line, edge->normal)) > KPI_IN_LINE;
            // A neighbour that only stands beside it would make the matrix dense, to no purpose.
            edge->chosen |= far == KPI_NONE || (((passes && !edge->sliver) || edge->overloaded) &&
                                                press_reach(planner, far, passes ? node->load : 0,
                                                            edge->normal, KPI_PRESS_NONE));
        }
        end = edge->next_end[end % 2];
    }
}

// Breadth first from all bodies that are over their limits, as far as there is room.
static void press_search(struct kpi_press_planner *planner)
{
    planner->member_count = planner->queue_count = 0;
    for (uint32_t i = 0; i < planner->edge_count; i++) {
        planner->edges[i].chosen = false;
    }
    for (uint32_t i = planner->first_node; i < planner->end_node; i++) {
        planner->nodes[i].member = KPI_NONE;
        planner->nodes[i].state = KPI_PRESS_NONE;
        planner->nodes[i].load = planner->nodes[i].seed_load;
        planner->nodes[i].line = planner->nodes[i].seed_line;
    }
    // Half of the room is kept for what they touch.
    for (uint32_t i = planner->first_node, done = 0; i <= planner->end_node; i++) {
        const bool last = i == planner->end_node;
        if (!last && planner->nodes[i].seed_load > planner->nodes[i].limit) {
            (void)press_reach(planner, i, 0, KPI_ZERO, KPI_PRESS_NONE);
        }
        while (done < planner->queue_count &&
               (last || 2 * planner->member_count >= planner->most_members)) {
            press_spread(planner, &planner->nodes[planner->queue[done++]]);
        }
    }
}

// Returns false if the members' matrix would be too dense.
static bool press_order(struct kpi_press_planner *planner)
{
    kpi_elimination_begin(&planner->elimination, planner->member_count);
    for (uint32_t i = 0; i < planner->edge_count; i++) {
        const struct kpi_press_edge *edge = &planner->edges[i];
        if (edge->chosen && edge->nodes[0] != KPI_NONE && edge->nodes[1] != KPI_NONE) {
            kpi_elimination_join(&planner->elimination, planner->nodes[edge->nodes[0]].member,
                                 planner->nodes[edge->nodes[1]].member);
        }
    }
    return kpi_elimination_order(&planner->elimination, KPI_PRESSED_FILL * planner->member_count);
}

static void add_pressed_members(const struct kpi_press_planner *planner,
                                struct kpi_pressed_system *system)
{
    for (uint32_t i = 0; i < planner->member_count; i++) {
        const struct kpi_press_node *node = &planner->nodes[planner->members[i]];
        const uint32_t place = planner->elimination.places[i];
        const bool ridden = node->state == KPI_PRESS_PRESSED && node->body->riding_points > 0;
        const bool borrows = ridden && kpi_press_may_borrow(node->body);
        system->newton.bodies[place] = planner->members[i];
        system->members[place] =
            (struct kpi_pressed_body){.body = node->body, .borrows = borrows, .inertia_factor = 1};
        system->mass =
            kpi_min(system->mass + (ridden ? planner->mass
                                           : node->body->mass + kpi_body_applied_load(node->body)),
                    planner->mass);
        system->borrows |= borrows;
    }
}

// Returns false if there is no memory.
static bool add_pressed_constraint(const struct kpi_press_planner *planner,
                                   struct kpi_pressed_system *system, uint32_t edge)
{
    const struct kpi_pressed_solver *solver = planner->solver;
    const uint32_t index = system->newton.constraint_count++;
    struct kpi_newton_constraint *constraint = &system->newton.constraints[index];
    *constraint = (struct kpi_newton_constraint){.is_contact = edge < planner->contact_count,
                                                 .least_mass = FLT_MAX};
    if (constraint->is_contact) {
        struct kpi_manifold *manifold = kpi_press_manifold(planner, edge);
        system->contacts[index].manifold = manifold;
        planner->taken[planner->island->first_contact - solver->first->first_contact + edge] = 1;
        constraint->row_count = KPI_FIRST_POINT_ROW + manifold->count;
        for (uint32_t side = 0; side < 2; side++) {
            constraint->bodies[side] = kpi_solver_bodies_find(
                solver->bodies, kpi_body_at(solver->scene, manifold->body[side]));
        }
    } else {
        const uint32_t link = kpi_press_link(planner, edge);
        system->links[index - system->contact_count] = link;
        constraint->row_count = solver->links[link].row_count;
        memcpy(constraint->bodies, solver->links[link].bodies, sizeof constraint->bodies);
    }
    for (uint32_t side = 0; side < 2; side++) {
        const uint32_t end = planner->edges[edge].nodes[side];
        constraint->places[side] = KPI_NONE;
        if (end != KPI_NONE) {
            constraint->places[side] = planner->elimination.places[planner->nodes[end].member];
            constraint->least_mass =
                kpi_min(constraint->least_mass, planner->nodes[end].body->mass);
        }
    }
    if (constraint->places[0] != KPI_NONE && constraint->places[1] != KPI_NONE) {
        kpi_direct_couple(&system->newton.direct, constraint->places[0], constraint->places[1]);
    }
    constraint->rows =
        kpi_arena_take(planner->arena, constraint->row_count, sizeof *constraint->rows);
    return constraint->rows != NULL;
}

// Makes a system of what the last search found. Returns false if there is no memory.
static bool add_pressed_system(const struct kpi_press_planner *planner)
{
    struct kpi_arena *arena = planner->arena;
    const uint32_t count = planner->member_count;
    uint32_t contacts = 0;
    uint32_t links = 0;
    for (uint32_t i = 0; i < planner->edge_count; i++) {
        *(i < planner->contact_count ? &contacts : &links) += planner->edges[i].chosen;
    }
    struct kpi_pressed_system *system = kpi_arena_take(arena, 1, sizeof *system);
    if (system == NULL) {
        return false;
    }
    *system =
        (struct kpi_pressed_system){.contact_count = contacts, .next = planner->solver->systems};
    struct kpi_newton_system *newton = &system->newton;
    newton->bodies = kpi_arena_take(arena, (size_t)count + links, sizeof(uint32_t));
    newton->changes = kpi_arena_take(arena, count, sizeof *newton->changes);
    newton->constraints = kpi_arena_take(arena, contacts + links, sizeof *newton->constraints);
    system->members = kpi_arena_take(arena, count, sizeof *system->members);
    system->contacts = kpi_arena_take(arena, contacts, sizeof *system->contacts);
    if (!kpi_direct_begin(&newton->direct, arena, count) || arena->failed) {
        return false;
    }
    system->links = newton->bodies + count;
    add_pressed_members(planner, system);
    for (uint32_t i = 0; i < planner->edge_count; i++) {
        if (planner->edges[i].chosen && !add_pressed_constraint(planner, system, i)) {
            return false;
        }
    }
    kpi_direct_fill_in(&newton->direct);
    planner->solver->systems = system;
    return kpi_direct_reserve(&newton->direct, arena);
}

// Lists the contacts that go back to the lanes with a force that is too much for those.
static void list_released(const struct kpi_press_planner *planner)
{
    struct kpi_pressed_solver *solver = planner->solver;
    const uint8_t *taken =
        &planner->taken[planner->island->first_contact - solver->first->first_contact];
    for (uint32_t i = 0; i < planner->contact_count; i++) {
        struct kpi_manifold *manifold = kpi_press_manifold(planner, i);
        float limit = FLT_MAX;
        for (uint32_t side = 0; side < 2 && (manifold->flags & KPI_MANIFOLD_PRESSED) != 0; side++) {
            const uint32_t index = planner->edges[i].nodes[side];
            limit = index != KPI_NONE ? kpi_min(limit, planner->nodes[index].limit) : limit;
        }
        if (taken[i] == 0 && kpi_manifold_load(manifold) > limit) {
            solver->released[solver->released_count++] = manifold;
        }
    }
}

static bool plan_pressed_island(struct kpi_press_planner *planner, const struct kpi_island *island,
                                float tolerance)
{
    if (kpi_press_survey(planner, island, tolerance)) {
        planner->most_members = KPI_PRESSED_MOST_BODIES;
        for (press_search(planner); !press_order(planner); press_search(planner)) {
            planner->most_members = planner->member_count / 2;
        }
        if (!add_pressed_system(planner)) {
            return false;
        }
    }
    list_released(planner);
    return true;
}

static bool list_unpressed_contacts(const struct kpi_press_planner *planner)
{
    struct kpi_pressed_solver *solver = planner->solver;
    const uint32_t first = solver->first->first_contact;
    const uint32_t count = solver->end->first_contact - first;
    solver->others = kpi_arena_take(planner->arena, count, sizeof *solver->others);
    for (uint32_t i = 0; solver->others != NULL && i < count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): planning a system has taken it.
        if (planner->taken[i] == 0) {
            solver->others[solver->other_count++] = solver->islands->contacts[first + i];
        }
    }
    return solver->others != NULL;
}

bool kpi_pressed_plan(struct kpi_pressed_solver *solver, struct kpi_arena *arena)
{
    if (solver->first->first_contact == solver->end->first_contact) {
        return true;
    }
    struct kpi_press_planner planner = {.solver = solver, .arena = arena};
    for (const struct kpi_island *island = solver->first; island < solver->end; island++) {
        const bool touches = island->first_contact < island[1].first_contact;
        const float tolerance = touches ? kpi_press_tolerance(solver, island) : 0;
        if (tolerance > 0 && ((planner.nodes == NULL && !take_press_scratch(&planner)) ||
                              !plan_pressed_island(&planner, island, tolerance))) {
            return false;
        }
    }
    return solver->systems == NULL || list_unpressed_contacts(&planner);
}

// Bytes for the systems of a group in which this many contacts are pressed.
static uint64_t scratch_of_systems(const kp_capacity *most, uint32_t links, uint32_t contacts)
{
    const uint64_t row = sizeof(struct kpi_newton_row);
    const uint64_t constraint = sizeof(struct kpi_newton_constraint);
    _Static_assert(sizeof(struct kpi_newton_row) % SCRATCH_PADDING == 0, "rows need no padding");
    const uint32_t room = kpi_min_u32(most->bodies, KPI_PRESSED_MOST_BODIES + SMALL_ISLAND_BODIES);
    const uint64_t members = kpi_min_u32(room, 2 * contacts + links);
    // They may be one dense system, or many small ones.
    const uint64_t dense =
        kpi_min_u32((uint32_t)members + 1, 2 * KPI_PRESSED_FILL) * sizeof(struct kpi_block) / 2;
    const uint64_t small = sizeof(struct kpi_block) + SCRATCH_OF_A_SYSTEM;
    return SCRATCH_OF_A_SYSTEM + members * (dense > small ? dense : small) +
           members * (sizeof(struct kpi_pressed_body) + sizeof(struct kpi_coupling) +
                      3 * sizeof(struct kpi_six)) +
           contacts * (constraint + sizeof(struct kpi_pressed_contact) +
                       (KPI_FIRST_POINT_ROW + KPI_PATCH_POINTS) * row) +
           links * (constraint + MOST_LINK_ROWS * row);
}

uint64_t kpi_pressed_most_scratch(const kp_capacity *most, uint32_t links, uint64_t lane_bytes)
{
    // Past one contact for each body, the need is linear in their number.
    uint64_t systems = 0;
    const uint32_t bend =
        kpi_min_u32(most->contacts, KPI_PRESSED_MOST_BODIES + SMALL_ISLAND_BODIES);
    for (uint32_t i = 1; i <= bend + 1 && most->contacts > 0; i++) {
        const uint32_t contacts = i <= bend ? i : most->contacts;
        const uint64_t need = scratch_of_systems(most, links, contacts);
        if (need > systems + contacts * lane_bytes) {
            systems = need - contacts * lane_bytes;
        }
    }
    const uint64_t edge =
        sizeof(struct kpi_press_edge) + sizeof(struct kpi_pressed_link); // Or lists.
    return systems + SCRATCH_OF_A_GRAPH +
           most->bodies * (sizeof(struct kpi_press_node) + SCRATCH_TO_ORDER_A_BODY) +
           ((uint64_t)most->contacts + links) * edge;
}
