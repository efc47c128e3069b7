// Chooses how a mechanism is solved, from its state alone.
//
// The direct solve is exact, whatever the masses. The iterated one is ten times as quick, but its
// joints are springs that are only as stiff as their own two bodies are heavy. That is enough for a
// ragdoll or a net: many bodies of like mass that turn freely on each other, under a light load.
#include "joint/mechanism.h"

enum {
    FEWEST_ITERATED = 8,       // Bodies. Fewer are cheap to solve directly.
    MOST_JOINTS_ON_A_BODY = 8, // More would leave the lanes empty, as no two share a block.
    MOST_CHEAP_BLOCKS = 4 // For each body in the direct solve. A tree has two, and a ladder three.
};

#define WIDEST_MASS_RATIO 32.0F

// A joint is strained once its load would open an iterated one by any of these.
#define STRAINED_GAP 0.01F     // m
#define STRAINED_STRETCH 0.02F // Of the distance between its bodies.
#define STRAINED_ANGLE 0.1F    // rad

// Each change to a stiffer method closes the gaps, which lifts the load. So that this cannot go on
// and on, a joint stays strained until it has less than a share of that load. Unless its mechanism
// is a loose tree, on which no load can bounce, that must also have lasted for some time.
#define EASED_SHARE 0.25F
#define EASING_TIME 2.0F // s

void kpi_constraint_survey(struct kpi_constraint *constraint)
{
    const struct kpi_joint *joint = constraint->joint;
    constraint->acting = joint->summary.acting;
    constraint->suits_iteration = joint->summary.is_slack && (joint->flags & KPI_JOINT_HITCH) == 0;
    constraint->is_breakable = joint->break_force > 0 || joint->break_torque > 0;
    constraint->is_strained = joint->strained > 0;
    constraint->is_watched =
        kpi_joint_can_break(joint) || (joint->flags & KP_JOINT_STOP_EVENTS) != 0;
    constraint->is_docking = (joint->flags & KPI_JOINT_DOCKING) != 0;
    constraint->has_pivot = joint->summary.has_pivot;
    constraint->kind = (uint8_t)joint->kind;
    constraint->middle = (uint8_t)joint->middle;
    constraint->force = (kp_vec3){joint->coordinates[0].force, joint->coordinates[1].force,
                                  joint->coordinates[2].force};
}

static bool mechanism_suits_iteration(const struct kpi_mechanism *mechanism)
{
    if (mechanism->member_count < FEWEST_ITERATED || mechanism->breakable ||
        mechanism->resists_iteration) {
        return false;
    }
    float lightest = FLT_MAX;
    float heaviest = 0;
    for (uint32_t i = 0; i < mechanism->member_count; i++) {
        const struct kpi_member *member = mechanism->members[i];
        if (member->joint_count > MOST_JOINTS_ON_A_BODY) {
            return false;
        }
        lightest = kpi_min(lightest, member->mass);
        heaviest = kpi_max(heaviest, member->mass);
    }
    return heaviest <= WIDEST_MASS_RATIO * lightest;
}

static bool is_loose_tree(const struct kpi_mechanism *mechanism)
{
    return mechanism->constraint_count < mechanism->member_count;
}

// Returns false if it is too wide for the direct solve.
static bool couple_members(struct kpi_mechanism *mechanism)
{
    for (uint32_t i = 0; i < mechanism->constraint_count; i++) {
        const uint32_t *places = mechanism->constraints[i]->places;
        if (places[0] != KPI_NONE && places[1] != KPI_NONE &&
            !kpi_direct_couple(&mechanism->direct, places[0], places[1])) {
            return false;
        }
    }
    return kpi_direct_fill_in(&mechanism->direct);
}

// A tree that hangs from the ground and a narrow loop, such as a rope, a bridge or a track, stay
// exact: their stretch would add up along them, and their direct solve is cheap.
bool kpi_mechanism_choose_method(struct kpi_mechanism *mechanism, struct kpi_arena *arena)
{
    const bool suits = mechanism_suits_iteration(mechanism);
    const bool light = suits && !mechanism->strained;
    mechanism->iterable = suits && is_loose_tree(mechanism);
    mechanism->method = is_loose_tree(mechanism) ? KPI_METHOD_ITERATED : KPI_METHOD_ITERATED_NET;
    mechanism->stiffness = kpi_iterated_stiffness(mechanism->method);
    if (mechanism->iterable && light) {
        return true;
    }
    if (!kpi_direct_begin(&mechanism->direct, arena, mechanism->member_count)) {
        return false;
    }
    const bool fits = couple_members(mechanism);
    const bool cheap =
        fits && mechanism->direct.block_count <= MOST_CHEAP_BLOCKS * mechanism->member_count;
    mechanism->iterable |= suits && !cheap;
    if (mechanism->iterable && light) {
        return true;
    }
    mechanism->method = fits ? KPI_METHOD_DIRECT : KPI_METHOD_ITERATED_LONG;
    return !fits || kpi_direct_reserve(&mechanism->direct, arena);
}

static bool joint_is_strained(const struct kpi_solver_bodies *solver_bodies,
                              const struct kpi_constraint *constraint,
                              const struct kpi_wrench *load)
{
    const struct kpi_joint *joint = constraint->joint;
    const struct kpi_frame *a = &solver_bodies->frames[constraint->solver_indices[0]];
    const struct kpi_frame *b = &solver_bodies->frames[constraint->solver_indices[1]];
    const float shift = kpi_length(load->linear) * (a->inverse_mass + b->inverse_mass);
    const float turn = kpi_length(load->angular) *
                       (kpi_smallest(a->inverse_inertia) + kpi_smallest(b->inverse_inertia));
    const float gap = kpi_min(STRAINED_GAP, STRAINED_STRETCH * kpi_length(constraint->span));
    const float stiffness =
        constraint->mechanism->stiffness * (joint->strained > 0 ? EASED_SHARE : 1);
    return shift > stiffness * gap || turn > stiffness * STRAINED_ANGLE;
}

void kpi_constraint_note_strain(const struct kpi_solver_bodies *solver_bodies,
                                const struct kpi_constraint *constraint,
                                const struct kpi_wrench *before, float dt)
{
    const struct kpi_mechanism *mechanism = constraint->mechanism;
    const float lasts = is_loose_tree(mechanism) ? dt : EASING_TIME;
    struct kpi_joint *joint = constraint->joint;
    // A loose tree's load is the mean of two steps, since a landing is over before another method
    // could help.
    const struct kpi_wrench load =
        is_loose_tree(mechanism)
            ? kpi_wrench_add(joint->load, kpi_wrench_add(*before, joint->load, -1), 0.5F)
            : joint->load;
    const bool strained =
        mechanism->iterable && joint_is_strained(solver_bodies, constraint, &load);
    joint->strained = strained ? lasts : kpi_clamp(joint->strained - dt, 0, lasts);
}
