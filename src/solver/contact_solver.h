// The contacts of one group: soft constraints with warm starting, solved in substeps (Erin Catto's
// "soft step"). They are coloured so that no two of a colour share a dynamic body; each colour
// then fills lanes in any order, with the same result.
#ifndef KPI_SOLVER_CONTACT_SOLVER_H
#define KPI_SOLVER_CONTACT_SOLVER_H

#include "collision/manifold.h"
#include "solver/rows.h"

// Colours for contacts between dynamic bodies, then as many for those with the rest, which are
// solved last so that nothing is pushed through the ground. The last of each kind takes all that
// is left over, one contact at a time.
#define KPI_COLOURS_OF_A_KIND 32U

struct kpi_contact_entry {
    struct kpi_manifold *manifold;
    uint32_t rows[2];
    uint32_t colour;
};

struct kpi_contact_solver {
    struct kpi_contact_entry *entries; // By colour, and within it by number of points.
    uint32_t count;
    void *first_block; // The kernels' own.
    float h;           // s: the substep.
    float dt;          // s: the step.
    bool firm;         // It is solved more than once in a substep, so its springs can be stiffer.
};

// Colours the manifolds. Each moving kinematic body among them takes a guest row.
bool kpi_contact_solver_colour(struct kpi_contact_solver *solver, struct kpi_arena *arena,
                               struct kpi_rows *rows, const struct kpi_scene *scene,
                               const struct kpi_contacts *contacts, const uint32_t *manifolds,
                               uint32_t count);

struct kpi_point_view {
    kp_vec3 levers[2]; // Each body's arm crossed with the normal.
    float radius;      // m from the centre of friction.
    const void *separation;
    void *impulse;
};

// One loaded contact, for another solver to work on. Each pointer leads to a float in a block.
struct kpi_contact_view {
    kp_vec3 normal;
    kp_vec3 tangent;
    kp_vec3 arms[2]; // To the centre of friction.
    float friction;
    void *slide[2];
    void *twist;
    struct kpi_point_view points[KPI_PATCH_POINTS];
};

struct kpi_contact_kernels {
    bool (*load)(struct kpi_contact_solver *solver, struct kpi_arena *arena,
                 const struct kpi_rows *rows);
    void (*warm_start)(const struct kpi_contact_solver *solver);
    // Pushes overlapping bodies apart, softly.
    void (*solve)(const struct kpi_contact_solver *solver);
    // After the move: takes that push out of the velocities again. `first` is set for the first
    // call of a substep, and `last` for the last.
    void (*relax)(const struct kpi_contact_solver *solver, const struct kpi_rows *rows, bool first,
                  bool last);
    // Writes the manifolds back, then applies restitution.
    void (*store)(const struct kpi_contact_solver *solver, const struct kpi_rows *rows);
    // Fills in those of `views`, which has one for each entry, that are not null.
    void (*view)(const struct kpi_contact_solver *solver, struct kpi_contact_view *const *views);
};

extern const struct kpi_contact_kernels KPI_ON_ALL_LANES(kpi_contact_kernels);

#endif
