// The contacts of one group: soft constraints with warm starting, solved in substeps (Erin Catto's
// "soft step"). They are coloured so that no two of a colour share a dynamic body; each colour
// then fills lanes in any order, with the same result.
#ifndef KPI_SOLVER_CONTACT_SOLVER_H
#define KPI_SOLVER_CONTACT_SOLVER_H

#include "solver/islands.h"
#include "solver/solver_bodies.h"

// Colours for contacts between dynamic bodies, then as many for those with the rest, which are
// solved last so that nothing is pushed through the ground. The last of each kind takes all that
// is left over, one contact at a time.
#define KPI_COLOURS_OF_A_KIND 32U
#define KPI_CONTACT_COLOURS (2 * KPI_COLOURS_OF_A_KIND)

#define KPI_FASTEST_PUSH 3.0F   // m/s at which overlap is undone.
#define KPI_SLOWEST_BOUNCE 1.0F // m/s
#define KPI_LARGEST_FORCE 1e30F // N: a larger one is not kept for the next step.

// A kinematic body has no limit to its force. It would throw anything by a lever, or fire out what
// it had pressed against the ground. So in a substep it gives the mass that it bears on no more
// than the speed of its blow, and this. What is in its way beyond that, it passes into.
#define KPI_MOST_DRIVEN_GAIN 0.5F // m/s

// rad in a step, after which a body's inertia is loaded again in every substep. An impulse on the
// axes that a body used to have makes energy: a stick is spun up, and a disc wobbles ever faster.
#define KPI_STALE_TURN 0.05F

// Points this much farther apart than the nearest have no say in where friction acts.
#define KPI_FRICTION_DEPTH 0.01F // m

// From the first body's centre of mass.
kp_vec3 kpi_center_of_friction(const struct kpi_manifold *manifold);

struct kpi_contact_entry {
    uint32_t manifold;
    uint32_t bodies[2];
    uint8_t colour;
    uint8_t points;
    uint8_t unmoved; // Bit i: end i pushes the other, and is not pushed back.
};

// Where a block of lanes is, and what it is to be loaded with.
struct kpi_block_plan {
    void *block; // The kernels' own.
    uint32_t first_entry;
    uint16_t used; // Lanes.
    uint16_t point_count;
};

struct kpi_contact_solver {
    struct kpi_contact_entry *entries; // By colour, and within it in runs by number of points.
    uint32_t count;
    uint32_t colour_sizes[KPI_CONTACT_COLOURS]; // Set only if there are entries.
    struct kpi_manifold *manifolds;             // All of the world's.
    const struct kpi_scene *scene;
    const struct kpi_yields *yields;
    const struct kpi_solver_bodies *bodies;
    struct kpi_block_plan *blocks; // By colour.
    uint32_t block_count;
    float h;     // s: the substep.
    float dt;    // s: the step.
    bool shared; // Among workers.
    bool firm;   // It is solved more than once in a substep, so its springs can be stiffer.
};

// Sorts the contacts of a range of islands by colour. Set the members up to `runs`, and make the
// four calls in order.
struct kpi_colouring {
    const struct kpi_contacts *contacts;
    const struct kpi_islands *islands;
    const struct kpi_island *first;
    const uint32_t *listed; // Those to colour, as the islands list them.
    uint32_t count;
    struct kpi_contact_solver *solver;
    // Each colour has this many runs, by bodies, so that a worker who takes the same part of every
    // colour meets mostly the same solver bodies.
    uint32_t runs;
    bool has_kinematics;
    uint32_t
        *taken; // Two sets of colours for each solver body: with dynamic bodies, and with the rest.
    uint8_t *colours; // Of the contacts, as the islands list them.
    // By run, colour and number of points: the place of the next in the entries.
    uint32_t (*cursors)[KPI_CONTACT_COLOURS][KPI_PATCH_POINTS];
};

// Returns false if there is no memory.
bool kpi_colouring_begin(struct kpi_colouring *colouring, struct kpi_arena *arena);
void kpi_colouring_pick(struct kpi_colouring *colouring);

// Forgets the colours, so that they can be picked again for a part of the contacts.
void kpi_colouring_restart(struct kpi_colouring *colouring, const uint32_t *listed, uint32_t count);

// Fills in the solver's entries of one run. Different runs can be dealt side by side.
void kpi_colouring_deal(const struct kpi_colouring *colouring, uint32_t run);

// Each moving kinematic body among the contacts takes a kinematic copy.
void kpi_colouring_end(const struct kpi_colouring *colouring, const struct kpi_scene *scene,
                       struct kpi_solver_bodies *solver_bodies);

// The passes over a range of blocks. Those that change velocities may run side by side only on
// ranges of one colour, and not one for leftovers.
enum {
    KPI_CONTACTS_LOAD,
    KPI_CONTACTS_STORE,
    KPI_CONTACTS_WARM_START,
    KPI_CONTACTS_SOLVE,  // Pushes overlapping bodies apart, softly.
    KPI_CONTACTS_RELAX,  // After the move, takes that push out of the velocities again. Add:
    KPI_RELAX_FIRST = 1, // for the first time in a substep,
    KPI_RELAX_LAST = 2,  // and for the last.
    KPI_CONTACTS_PASSES = KPI_CONTACTS_RELAX + KPI_RELAX_FIRST + KPI_RELAX_LAST + 1
};

KPI_INLINE bool kpi_colour_is_leftover(uint32_t colour)
{
    return (colour + 1) % KPI_COLOURS_OF_A_KIND == 0;
}

// How many blocks of `width` lanes a colour takes.
KPI_INLINE uint32_t kpi_colour_blocks(const struct kpi_contact_solver *solver, uint32_t colour,
                                      uint32_t width)
{
    const uint32_t size = solver->colour_sizes[colour];
    return kpi_colour_is_leftover(colour) ? size : (size + width - 1) / width;
}

struct kpi_contact_kernels {
    uint32_t width; // Of a block.
    // Takes the memory for the blocks.
    bool (*lay_out)(struct kpi_contact_solver *solver, struct kpi_arena *arena);
    void (*pass)(const struct kpi_contact_solver *solver, uint32_t pass, uint32_t first,
                 uint32_t end);
    // After the blocks are stored: applies restitution.
    void (*bounce)(const struct kpi_contact_solver *solver);
};

extern const struct kpi_contact_kernels KPI_ON_ALL_LANES(kpi_contact_kernels);

#endif
