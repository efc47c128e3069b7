// Heavy on light. The contacts in lanes are solved one after another, and each is a spring made for
// the mass of its own two bodies. A body that carries many times its weight would sink into them,
// and a blow would need as many passes as the load is heavier.
//
// So the contacts of such a pressed body leave the lanes. With the joints of its mechanism they go
// into one system for the island (newton.h), which is as stiff as its load needs. Masses stay as
// they are, except under a tire, so a loaded body slides, tips and collides as it should.
#ifndef KPI_SOLVER_PRESSED_H
#define KPI_SOLVER_PRESSED_H

#include "kingpin/memory.h"
#include "solver/islands.h"
#include "solver/newton.h"

enum {
    KPI_PRESSED_MOST_BODIES = 256, // In one system.
    KPI_PRESSED_FILL = 6           // Blocks of its matrix for each body, at most.
};

// What the choice of pressed bodies needs to know of a joint.
struct kpi_pressed_link {
    uint32_t bodies[2];   // Solver bodies.
    uint32_t row_count;   // Or 0 if it cannot join a system: its mechanism then counts as one mass.
    float mechanism_mass; // kg
};

// What a contact has beside its rows.
struct kpi_pressed_contact {
    struct kpi_manifold *manifold;
    struct kpi_yield *yield; // Or null, if it is rigid.
    float driven_mass;       // kg of its system, if the other body is kinematic; else 0.
    kp_vec3 tangent;
    float conveyed[KPI_TWIST_ROW];       // m/s of each sliding row, at which nothing slips.
    float radius;                        // m from the centre of friction to the farthest point.
    float separations[KPI_PATCH_POINTS]; // m, now.
    float approaches[KPI_PATCH_POINTS];  // m/s when the step began.
    float totals[KPI_PATCH_POINTS];      // N s in the whole step.
};

struct kpi_pressed_body {
    struct kpi_body *body;
    bool borrows;         // A tire presses on it, and it can be given more inertia.
    float inertia_factor; // Its solver body has this many times its own mass and inertia.
    float squeeze;        // N s in the last substep, which that is for.
    kp_vec3 velocity;     // m/s when the substep began.
    kp_vec3 support;      // Scratch: N s from the contacts.
};

struct kpi_pressed_system {
    struct kpi_newton_system newton;
    struct kpi_pressed_body *members; // By place.
    struct kpi_pressed_contact *contacts;
    uint32_t contact_count;
    uint32_t *links; // For each constraint after the contacts: which of the group's joints it is.
    float mass;      // kg that its contacts are made to carry.
    float supports;  // How many share that.
    bool borrows;    // One of its members does.
    struct kpi_pressed_system *next;
};

// The systems of one group. Set the members up to `dt`.
struct kpi_pressed_solver {
    const struct kpi_scene *scene;
    const struct kpi_contacts *contacts;
    const struct kpi_islands *islands;
    const struct kpi_island *first;
    const struct kpi_island *end;
    const struct kpi_pressed_link *links; // As the islands list their links.
    struct kpi_solver_bodies *bodies;
    kp_vec3 gravity;
    float h;  // s: the substep.
    float dt; // s: the step.

    struct kpi_pressed_system *systems;
    uint32_t *others; // If there are systems: the rest of the contacts, as the islands list them.
    uint32_t other_count;
    struct kpi_manifold **released; // Pressed no more, so their forces are to be forgotten.
    uint32_t released_count;
};

// Finds the pressed bodies and plans their systems. May add a kinematic copy for each contact that
// it takes. Changes no state, and fails only for lack of memory.
bool kpi_pressed_plan(struct kpi_pressed_solver *solver, struct kpi_arena *arena);

// Bytes of a group's arena that this may take at most, with `links` that bind. A pressed contact
// gives up the `lane_bytes` that it might have taken otherwise.
uint64_t kpi_pressed_most_scratch(const kp_capacity *most, uint32_t links, uint64_t lane_bytes);

// Before the other contacts are loaded, and after the substeps.
void kpi_pressed_load(const struct kpi_pressed_solver *solver);
void kpi_pressed_store(const struct kpi_pressed_solver *solver);

// A substep solves each system three times.
enum kpi_pressed_stage {
    KPI_PRESSED_START,  // After the warm starts. Other solvers then see bodies that are held.
    KPI_PRESSED_FINISH, // Last before the move.
    KPI_PRESSED_RELAX   // Last after it.
};

// Sets the rows of the contacts for a stage. Then the system can be solved, once or more.
void kpi_pressed_aim(const struct kpi_pressed_solver *solver, struct kpi_pressed_system *system,
                     enum kpi_pressed_stage stage);

// After the last solve of a substep.
void kpi_pressed_end_substep(const struct kpi_pressed_solver *solver);

#endif
