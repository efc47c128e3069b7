// An island as a graph of bodies, contacts and joints, in which pressed bodies are looked for.
#ifndef KPI_SOLVER_PRESS_GRAPH_H
#define KPI_SOLVER_PRESS_GRAPH_H

#include "solver/elimination.h"
#include "solver/pressed.h"

// A load passes on through the contacts whose normals are within 60 degrees of its line.
#define KPI_IN_LINE 0.5F

enum kpi_press_state {
    KPI_PRESS_NONE,
    KPI_PRESS_JOINED, // Its joints are in the system.
    KPI_PRESS_PRESSED // So are its contacts.
};

// By solver body.
struct kpi_press_node {
    struct kpi_body *body;
    float limit;       // kg that it can carry in lanes.
    float mass;        // kg behind it in a blow: that of its mechanism.
    float seed_load;   // kg: the most that is known to act on it,
    kp_vec3 seed_line; // along this direction, or zero for any.
    float load;        // The same two, with what the search has brought to it.
    kp_vec3 line;
    uint32_t first_end;
    uint32_t member; // Its number in the search, or KPI_NONE.
    uint32_t visit;  // The end whose blow was last followed to it.
    enum kpi_press_state state;
    bool joins; // Its joints can join a system.
};

// The island's contacts, then its joints. An end is 2 * edge + side.
struct kpi_press_edge {
    uint32_t nodes[2]; // KPI_NONE for a body that it cannot move.
    uint32_t next_end[2];
    kp_vec3 normal;  // Of a contact.
    bool sliver;     // Its bodies lie on whole faces beside it.
    bool overloaded; // It loads one of its bodies past the limit.
    bool chosen;
};

struct kpi_press_planner {
    struct kpi_pressed_solver *solver;
    struct kpi_arena *arena;
    struct kpi_press_node *nodes; // Null until an island needs them.
    struct kpi_press_edge *edges;
    uint32_t *members;
    uint32_t *queue;
    uint8_t *taken; // By contact of the group.
    struct kpi_elimination elimination;

    // Of the island in hand.
    const struct kpi_island *island;
    uint32_t first_node;
    uint32_t end_node;
    uint32_t contact_count;
    uint32_t edge_count;
    float mass; // kg, with what the applied forces would weigh.
    bool is_stack;
    float tolerance; // The factor by which its loops raise the limits of its bodies.
    uint32_t member_count;
    uint32_t most_members;
    uint32_t queue_count;
};

KPI_INLINE struct kpi_manifold *kpi_press_manifold(const struct kpi_press_planner *planner,
                                                   uint32_t contact)
{
    const struct kpi_pressed_solver *solver = planner->solver;
    const uint32_t *active = solver->contacts->active.items;
    return kpi_manifold_at(
        solver->contacts,
        active[solver->islands->contacts[planner->island->first_contact + contact]]);
}

// The index of one of the island's joints among those of the group.
KPI_INLINE uint32_t kpi_press_link(const struct kpi_press_planner *planner, uint32_t edge)
{
    return planner->island->first_link - planner->solver->first->first_link + edge -
           planner->contact_count;
}

// The factor by which the island's loops raise its limits, or 0 if no body can be over its limit.
// Reads no manifold and no body, since most islands end here.
float kpi_press_tolerance(const struct kpi_pressed_solver *solver, const struct kpi_island *island);

// Makes the graph of an island, and finds the loads that its bodies are known to have. Returns
// whether any is over its limit.
bool kpi_press_survey(struct kpi_press_planner *planner, const struct kpi_island *island,
                      float tolerance);

// Whether it may borrow inertia from what rides on it. An actor's feature keeps the mass of its
// body.
KPI_INLINE bool kpi_press_may_borrow(const struct kpi_body *body)
{
    return (body->properties & KPI_IS_ACTOR) == 0;
}

#endif
