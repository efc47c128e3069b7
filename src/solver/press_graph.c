// A body is pressed if one of its contacts carries many times its weight, if something that much
// heavier is about to strike it against a support, or if a tire of such a vehicle stands on it.
#include "solver/press_graph.h"

// In lanes a body sinks about 0.3 mm for each time its own weight. A thick body can take more of
// that than a thin one before it shows, or before a stack of them buckles.
#define OVERLOAD_PER_THICKNESS 16.0F // 1/m
#define THICK_BODY 0.5F              // m

// Loops of contacts make a direct solve costly, and the bodies of such a heap steady each other. So
// the load that counts rises by as much again for each this many loops that bear weight, or bodies
// past those of a stack.
#define LOOPS_PER_OVERLOAD 16.0F

#define DISTANT_GAP 1.5F   // Times a body's `thickness`, which is half of its size.
#define BACKING_GAP 0.001F // m
#define BACKING_COSINE 0.99F
#define QUIET_SPEED 0.2F   // m/s
#define SLOWEST_BLOW 0.05F // m/s
#define JARRING_SPEED 1.0F // m/s at which a jointed body that strikes the ground counts as pressed.

// In a stack, which is a small island with few loops, all of the mass may be behind a blow. That
// counts for a flat body, if the blow would go through it in this time.
#define STACK_BLOW_TIME 0.1F // s
#define FLAT_SHARE 0.25F     // Its thickness over its reach, at most.
#define STACK_TOLERANCE 2.0F
enum {
    MOST_STACKED = 128
};

static struct kpi_body_touch island_touch(const struct kpi_pressed_solver *solver,
                                          const struct kpi_island *island, uint32_t contact)
{
    const struct kpi_body_touch *touches = solver->contacts->touches.items;
    return touches[solver->islands->contacts[island->first_contact + contact]];
}

// kg of the bodies that ride on others.
static float island_riding_mass(const struct kpi_pressed_solver *solver,
                                const struct kpi_island *island)
{
    float mass = 0;
    for (uint32_t i = island->first_body; i < island[1].first_body; i++) {
        if ((*kpi_marks_at(solver->scene, solver->islands->places[i]) & KPI_MARK_RIDES) != 0) {
            mass += kpi_body_at(solver->scene, solver->islands->bodies[i])->mass;
        }
    }
    return mass;
}

static bool island_is_stack(const struct kpi_island *island, float tolerance)
{
    const uint32_t count = island[1].first_body - island->first_body;
    return tolerance < STACK_TOLERANCE && (float)count > KPI_LEAST_OVERLOAD &&
           count <= MOST_STACKED;
}

float kpi_press_tolerance(const struct kpi_pressed_solver *solver, const struct kpi_island *island)
{
    const uint32_t count = island[1].first_contact - island->first_contact;
    struct kpi_body_touch last = {.second = KPI_NONE};
    uint32_t pairs = 0;
    uint32_t level = 0;
    for (uint32_t i = 0; i < count; i++) {
        const struct kpi_body_touch touch = island_touch(solver, island, i);
        pairs += touch.second < KPI_TOUCH_MOVING && touch.bears &&
                 (touch.first != last.first || touch.second != last.second);
        level = kpi_max_u32(level, touch.overload);
        last = touch;
    }
    const uint32_t branches = island[1].first_body - island->first_body - 1;
    const float loops = (float)(kpi_max_u32(pairs, branches) - kpi_min_u32(branches, MOST_STACKED));
    const float tolerance =
        kpi_min(1 + loops / LOOPS_PER_OVERLOAD, KPI_MOST_OVERLOAD / KPI_LEAST_OVERLOAD);
    const bool may_press = level >= kpi_overload_level(KPI_LEAST_OVERLOAD * tolerance) ||
                           island_is_stack(island, tolerance) ||
                           island->first_link < island[1].first_link ||
                           island_riding_mass(solver, island) > 0;
    return may_press ? tolerance : 0;
}

static float overload_of_body(const struct kpi_body *body, float tolerance)
{
    const float own =
        KPI_LEAST_OVERLOAD + OVERLOAD_PER_THICKNESS * kpi_min(body->thickness, THICK_BODY);
    return kpi_min(own * tolerance, KPI_MOST_OVERLOAD);
}

static void list_press_nodes(struct kpi_press_planner *planner)
{
    const struct kpi_pressed_solver *solver = planner->solver;
    const uint32_t *indices = &solver->islands->bodies[solver->first->first_body];
    planner->mass = 0;
    for (uint32_t i = planner->first_node; i < planner->end_node; i++) {
        struct kpi_body *body = kpi_body_edit(solver->scene, indices[i - 1]);
        planner->nodes[i] = (struct kpi_press_node){
            .body = body,
            .limit = overload_of_body(body, planner->tolerance) * body->mass,
            .mass = body->mass,
            .first_end = KPI_NONE,
            .visit = KPI_NONE};
        planner->nodes[i].seed_load = kpi_body_applied_load(body);
        planner->mass += body->mass + planner->nodes[i].seed_load;
    }
    for (uint32_t edge = planner->contact_count; edge < planner->edge_count; edge++) {
        const struct kpi_pressed_link *link = &solver->links[kpi_press_link(planner, edge)];
        for (uint32_t side = 0; side < 2; side++) {
            const uint32_t index = link->bodies[side];
            const bool dynamic = index >= planner->first_node && index < planner->end_node;
            planner->edges[edge].nodes[side] = dynamic && link->row_count > 0 ? index : KPI_NONE;
            if (!dynamic) {
                continue;
            }
            struct kpi_press_node *node = &planner->nodes[index];
            node->mass = link->mechanism_mass;
            node->joins = link->row_count > 0;
            if (link->row_count == 0) {
                node->limit = overload_of_body(node->body, planner->tolerance) * node->mass;
            }
        }
    }
}

// m/s at the fastest of the points that will touch within the step. Gravity adds to that until the
// contact carries something.
static float manifold_blow_speed(const struct kpi_pressed_solver *solver,
                                 const struct kpi_manifold *manifold)
{
    const float fall = kpi_manifold_load(manifold) == 0
                           ? fabsf(kpi_dot(solver->gravity, manifold->normal)) * solver->dt
                           : 0;
    float fastest = 0;
    for (uint32_t i = 0; i < manifold->count; i++) {
        const float speed = kpi_manifold_approach(solver->scene, manifold, i) + fall;
        if (speed * solver->dt > manifold->separations[i]) {
            fastest = kpi_max(fastest, speed);
        }
    }
    return fastest;
}

// Thin boards in a stack also have contacts with the next but one. They would only cost time.
static bool contact_is_idle(const struct kpi_pressed_solver *solver,
                            const struct kpi_manifold *manifold)
{
    const float thickness = kpi_min(kpi_body_at(solver->scene, manifold->body[0])->thickness,
                                    kpi_body_at(solver->scene, manifold->body[1])->thickness);
    return manifold->separations[0] > DISTANT_GAP * thickness && kpi_manifold_load(manifold) == 0 &&
           manifold_blow_speed(solver, manifold) == 0;
}

static void list_press_contact(const struct kpi_press_planner *planner, uint32_t contact)
{
    const struct kpi_pressed_solver *solver = planner->solver;
    const struct kpi_body_touch touch = island_touch(solver, planner->island, contact);
    const struct kpi_manifold *manifold = kpi_press_manifold(planner, contact);
    const uint32_t places[] = {touch.first, touch.second};
    struct kpi_press_edge *edge = &planner->edges[contact];
    const bool idle = touch.second < KPI_TOUCH_MOVING && contact_is_idle(solver, manifold);
    for (uint32_t side = 0; side < 2; side++) {
        const bool moves =
            !idle && places[side] < KPI_TOUCH_MOVING && (touch.unmoved >> side & 1U) == 0;
        edge->nodes[side] =
            moves ? solver->islands->slots[places[side]] + 1 - solver->first->first_body : KPI_NONE;
    }
    edge->normal = manifold->normal;
    edge->overloaded = false;
}

static void list_press_edges(const struct kpi_press_planner *planner)
{
    for (uint32_t contact = 0; contact < planner->contact_count; contact++) {
        list_press_contact(planner, contact);
    }
    for (uint32_t end = 2 * planner->edge_count; end-- > 0;) {
        struct kpi_press_edge *edge = &planner->edges[end / 2];
        if (edge->nodes[end % 2] != KPI_NONE) {
            edge->next_end[end % 2] = planner->nodes[edge->nodes[end % 2]].first_end;
            planner->nodes[edge->nodes[end % 2]].first_end = end;
        }
    }
}

// The direction in which a contact pushes the body at one of its ends.
static kp_vec3 push_at_end(const struct kpi_press_planner *planner, uint32_t end)
{
    return kpi_scale(planner->edges[end / 2].normal, end % 2 == 0 ? -1 : 1);
}

// Whether the body at a contact's end also lies with a whole face against something on that side.
static bool end_is_backed(const struct kpi_press_planner *planner, uint32_t own)
{
    const uint32_t index = planner->edges[own / 2].nodes[own % 2];
    const float gap = kpi_press_manifold(planner, own / 2)->separations[0];
    uint32_t end = index != KPI_NONE ? planner->nodes[index].first_end : KPI_NONE;
    for (; end / 2 < planner->contact_count; end = planner->edges[end / 2].next_end[end % 2]) {
        const struct kpi_manifold *other = kpi_press_manifold(planner, end / 2);
        if (other->count > 2 && other->separations[0] < gap + BACKING_GAP &&
            kpi_dot(push_at_end(planner, end), push_at_end(planner, own)) > BACKING_COSINE) {
            return true;
        }
    }
    return false;
}

// Crates that stand flush also touch their neighbours' pallets, along an edge. Those contacts are
// not needed, and would make a system dense.
static void find_slivers(const struct kpi_press_planner *planner)
{
    for (uint32_t i = 0; i < planner->contact_count; i++) {
        planner->edges[i].sliver = kpi_press_manifold(planner, i)->count <= 2 &&
                                   end_is_backed(planner, 2 * i + 1) &&
                                   end_is_backed(planner, 2 * i);
    }
}

// Whether a blow at a contact's end meets a joint, the ground or a heavy body, behind however many
// light ones. If it does not, those are only pushed away.
static bool blow_is_resisted(const struct kpi_press_planner *planner, uint32_t struck, float load)
{
    uint32_t ends[MOST_STACKED] = {struck};
    planner->nodes[planner->edges[struck / 2].nodes[struck % 2]].visit = struck;
    for (uint32_t i = 0, count = 1; i < count; i++) {
        const kp_vec3 push = push_at_end(planner, ends[i]);
        const uint32_t index = planner->edges[ends[i] / 2].nodes[ends[i] % 2];
        for (uint32_t end = planner->nodes[index].first_end; end != KPI_NONE;
             end = planner->edges[end / 2].next_end[end % 2]) {
            const uint32_t far = planner->edges[end / 2].nodes[1 - end % 2];
            if (end / 2 >= planner->contact_count) {
                return true;
            }
            if (kpi_dot(push, push_at_end(planner, end)) > -KPI_IN_LINE) {
                continue;
            }
            if (far == KPI_NONE || planner->nodes[far].limit >= load) {
                return true;
            }
            if (planner->nodes[far].visit != struck && count < MOST_STACKED) {
                planner->nodes[far].visit = struck;
                ends[count++] = end ^ 1U;
            }
        }
    }
    return false;
}

// kg that are about to strike the body at a contact's end, and press it against something.
static float blow_load(const struct kpi_press_planner *planner, uint32_t end,
                       const struct kpi_manifold *manifold)
{
    const uint32_t *ends = planner->edges[end / 2].nodes;
    const struct kpi_press_node *node = &planner->nodes[ends[end % 2]];
    const uint32_t far = ends[1 - end % 2];
    const float heaviest = kpi_max(node->mass, far != KPI_NONE ? planner->nodes[far].mass : 0);
    const bool stacked =
        planner->is_stack && node->body->thickness < FLAT_SHARE * node->body->reach;
    if ((stacked ? planner->mass : heaviest) <= node->limit) {
        return 0;
    }
    const float speed = manifold_blow_speed(planner->solver, manifold);
    if (stacked && far == KPI_NONE && speed * STACK_BLOW_TIME > 2 * node->body->thickness) {
        return planner->mass;
    }
    // What has been caught stays so while it carries a load, or that would drop and strike again.
    const bool carries = (manifold->flags & KPI_MANIFOLD_PRESSED) != 0 &&
                         kpi_manifold_load(manifold) > KPI_LEAST_OVERLOAD * node->body->mass;
    const bool strikes = heaviest > node->limit && (carries || speed > SLOWEST_BLOW);
    return strikes && blow_is_resisted(planner, end, heaviest) ? heaviest : 0;
}

// Where like bodies tumble, forces are large for a moment and then gone, and lanes deal with those
// well enough. So the load of a loose body, or of one whose joints are iterated, counts only if its
// contact is at rest, and has carried that through the last step or was pressed already. A manifold
// that was built again has no impulse.
static float lasting_load(const struct kpi_press_planner *planner,
                          const struct kpi_press_node *node, const struct kpi_manifold *manifold)
{
    const struct kpi_pressed_solver *solver = planner->solver;
    const float load = kpi_manifold_load(manifold);
    if (load <= node->limit || node->joins) {
        return load;
    }
    if (kpi_length(kpi_manifold_velocity(solver->scene, manifold, 0)) > QUIET_SPEED) {
        return 0;
    }
    const float mean = (manifold->flags & KPI_MANIFOLD_PRESSED) != 0
                           ? load
                           : manifold->impulse / (KPI_WEIGHT_PER_MASS * solver->dt);
    return kpi_min(load, 2 * kpi_min(mean, planner->mass));
}

// Returns whether any body is over its limit.
static bool find_press_seeds(const struct kpi_press_planner *planner)
{
    const float riders = island_riding_mass(planner->solver, planner->island);
    bool any = false;
    for (uint32_t end = 0; end < 2 * planner->contact_count; end++) {
        struct kpi_press_edge *edge = &planner->edges[end / 2];
        if (edge->nodes[end % 2] == KPI_NONE) {
            continue;
        }
        struct kpi_press_node *node = &planner->nodes[edge->nodes[end % 2]];
        const struct kpi_manifold *manifold = kpi_press_manifold(planner, end / 2);
        // A contact in lanes would stop only this body, and then throw the rest of its mechanism
        // back.
        if (node->joins && edge->nodes[1 - end % 2] == KPI_NONE &&
            manifold_blow_speed(planner->solver, manifold) > JARRING_SPEED) {
            node->limit = kpi_min(node->limit, node->body->mass);
        }
        const float load = kpi_max(lasting_load(planner, node, manifold),
                                   edge->sliver ? 0 : blow_load(planner, end, manifold));
        edge->overloaded |= load > node->limit;
        if (node->body->riding_points > 0 && kpi_max(riders, load) > node->limit) {
            node->seed_load = planner->mass;
            // With borrowed inertia, it would shoot out whatever a tire shoves it against.
            node->seed_line = kpi_press_may_borrow(node->body)
                                  ? KPI_ZERO
                                  : kpi_unit_or(planner->solver->gravity, KPI_ZERO);
        } else if (load > node->seed_load) {
            node->seed_load = load;
            node->seed_line = edge->normal;
        }
        any |= node->seed_load > node->limit;
    }
    return any;
}

bool kpi_press_survey(struct kpi_press_planner *planner, const struct kpi_island *island,
                      float tolerance)
{
    const uint32_t before = planner->solver->first->first_body - 1;
    planner->island = island;
    planner->first_node = island->first_body - before;
    planner->end_node = island[1].first_body - before;
    planner->contact_count = island[1].first_contact - island->first_contact;
    planner->edge_count = planner->contact_count + island[1].first_link - island->first_link;
    planner->tolerance = tolerance;
    planner->is_stack = island_is_stack(island, tolerance);
    list_press_nodes(planner);
    list_press_edges(planner);
    find_slivers(planner);
    return find_press_seeds(planner);
}
