#include "joint/props.h"

// A body needs props at rest if its mechanism is this many times as heavy.
#define PROPPED_RATIO 5.0

// Props often contradict each other and the joints, and firmer ones jam. This gives each row a
// tenth of the mechanism's mass, which settles a standing machine within a few substeps.
#define PROP_FIRMNESS 0.1

// In a blow, any body's props are solved again and again, until none is off its speed by this much.
#define SETTLED_SPEED 0.05F // m/s
#define BLOW_FIRMNESS 0.4
#define MOST_BLOW_SOLVES 8U

// An overloaded foot sinks this far. One that is deeper rises if its spring at DEEPEST_SAG can.
#define FOOT_SAG 1e-3F    // m
#define DEEPEST_SAG 0.05F // m

// A prop's rows: two of sliding, one of twisting, and one for each point.
enum {
    TWIST_ROW = 2,
    FIRST_POINT_ROW = 3
};

struct kpi_prop {
    struct kpi_tie tie;
    struct kpi_contact_view contact;
    kp_vec3 along; // The direction of the first row.
    struct kpi_joint_row rows[FIRST_POINT_ROW + KPI_PATCH_POINTS];
};

// Where a row's body is in the mechanisms. Without a mechanism, it needs no props.
struct prop_seat {
    struct kpi_mechanism *mechanism;
    uint32_t place;
};

static void seat_members(const struct kpi_joint_solver *solver, struct prop_seat *seats)
{
    for (uint32_t row = 0; row <= solver->rows->dynamic_count; row++) {
        seats[row] = (struct prop_seat){NULL, 0};
    }
    for (uint32_t i = 0; i < solver->mechanism_count; i++) {
        const struct kpi_joint_system *whole = solver->mechanisms[i].whole;
        for (uint32_t place = 0; place < whole->direct.count; place++) {
            seats[whole->members[place]->row] = (struct prop_seat){&solver->mechanisms[i], place};
        }
    }
}

static bool entry_needs_prop(const struct kpi_contact_entry *entry, const struct prop_seat *seats)
{
    return entry->colour >= KPI_COLOURS_OF_A_KIND && seats[entry->rows[0]].mechanism != NULL;
}

// The props' ties follow the system's own, and count only while they are being solved.
static bool make_room_for_props(struct kpi_mechanism *mechanism, struct kpi_arena *arena)
{
    struct kpi_joint_system *whole = mechanism->whole;
    const uint32_t count = mechanism->prop_count;
    struct kpi_tie **ties =
        kpi_arena_take(arena, whole->tie_count + count, sizeof(struct kpi_tie *));
    mechanism->props = kpi_arena_take(arena, count, sizeof *mechanism->props);
    if (ties == NULL || mechanism->props == NULL) {
        return false;
    }
    memcpy(ties, whole->ties, whole->tie_count * sizeof(struct kpi_tie *));
    whole->ties = ties;
    mechanism->prop_count = 0;
    return true;
}

static struct kpi_contact_view *add_prop(struct prop_seat seat,
                                         const struct kpi_contact_entry *entry)
{
    struct kpi_joint_system *whole = seat.mechanism->whole;
    struct kpi_prop *prop = &seat.mechanism->props[seat.mechanism->prop_count];
    const double reach = whole->ties[0]->reach[0];
    prop->tie = (struct kpi_tie){.body_rows = {entry->rows[0], entry->rows[1]},
                                 .places = {seat.place, KPI_NONE},
                                 .reach = {reach, reach}, // As if at an arm of 1 m.
                                 .row_count = FIRST_POINT_ROW + entry->points,
                                 .rows = prop->rows};
    seat.mechanism->light_footed |= whole->members[seat.place]->mass * PROPPED_RATIO < reach;
    whole->ties[whole->tie_count + seat.mechanism->prop_count++] = &prop->tie;
    return &prop->contact;
}

bool kpi_props_init(const struct kpi_joint_solver *solver, struct kpi_arena *arena,
                    const struct kpi_contact_solver *contacts,
                    const struct kpi_contact_kernels *kernels)
{
    if (solver->mechanism_count == 0 || contacts->count == 0) {
        return true;
    }
    struct prop_seat *seats = kpi_arena_take(arena, solver->rows->dynamic_count + 1, sizeof *seats);
    struct kpi_contact_view **views =
        kpi_arena_take(arena, contacts->count, sizeof(struct kpi_contact_view *));
    if (seats == NULL || views == NULL) {
        return false;
    }
    seat_members(solver, seats);
    for (uint32_t i = 0; i < contacts->count; i++) {
        if (entry_needs_prop(&contacts->entries[i], seats)) {
            seats[contacts->entries[i].rows[0]].mechanism->prop_count++;
        }
    }
    for (uint32_t i = 0; i < solver->mechanism_count; i++) {
        if (solver->mechanisms[i].prop_count > 0 &&
            !make_room_for_props(&solver->mechanisms[i], arena)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < contacts->count; i++) {
        const struct kpi_contact_entry *entry = &contacts->entries[i];
        views[i] = entry_needs_prop(entry, seats) ? add_prop(seats[entry->rows[0]], entry) : NULL;
    }
    kernels->view(contacts, views);
    return true;
}

// The contact solver keeps these floats in vectors, so they are reached as bytes.
static float lane_value(const void *lane)
{
    float value;
    memcpy(&value, lane, sizeof value);
    return value;
}

static void set_lane_value(void *lane, double value)
{
    memcpy(lane, &(float){(float)value}, sizeof(float));
}

// The row holds `speed` with an impulse from `least` to `most`.
static void set_prop_row(struct kpi_joint_row *row, kp_vec3 along, const kp_vec3 *levers,
                         float impulse, float speed, double least, double most)
{
    row->jacobian[0] = kpi_six_of(kpi_negate(along), kpi_negate(levers[0]));
    row->jacobian[1] = kpi_six_of(along, levers[1]);
    row->couple = KPI_ZERO;
    row->coordinate = 0;
    row->impulse = impulse;
    row->law = (struct kpi_law){.levels = {most, least}, .speeds = {speed}, .count = least < most};
    if (least < most && impulse < most) {
        row->law.piece = impulse > least ? 1 : 2;
    }
}

static float parting_speed(const struct kpi_rows *rows, const struct kpi_prop *prop, uint32_t point)
{
    const struct kpi_motion *a = &rows->velocity[prop->tie.body_rows[0]];
    const struct kpi_motion *b = &rows->velocity[prop->tie.body_rows[1]];
    const kp_vec3 *levers = prop->contact.points[point].levers;
    return kpi_dot(prop->contact.normal, kpi_sub(b->linear, a->linear)) +
           kpi_dot(levers[1], b->angular) - kpi_dot(levers[0], a->angular);
}

// The speed that a point is held to. A gap may close, and before the move an overlap may keep the
// push that its contact gave it.
static float due_speed(const struct kpi_joint_solver *solver, const struct kpi_prop *prop,
                       uint32_t point, bool moved)
{
    const float separation = lane_value(prop->contact.points[point].separation);
    if (separation > 0 || moved) {
        return -kpi_max(separation, 0) / solver->h;
    }
    return kpi_clamp(parting_speed(solver->rows, prop, point), 0,
                     -separation * KPI_JOINT_CLOSING_RATE);
}

// Whether a point still sinks in, is pushed as it leaves, or is pulled.
static bool props_are_unsettled(const struct kpi_joint_solver *solver,
                                const struct kpi_mechanism *mechanism, bool moved)
{
    for (uint32_t i = 0; i < mechanism->prop_count; i++) {
        const struct kpi_prop *prop = &mechanism->props[i];
        for (uint32_t j = 0; j < prop->tie.row_count - FIRST_POINT_ROW; j++) {
            const float excess =
                parting_speed(solver->rows, prop, j) - due_speed(solver, prop, j, moved);
            const float impulse = lane_value(prop->contact.points[j].impulse);
            if (impulse < 0 || (impulse > 0 ? fabsf(excess) : -excess) > SETTLED_SPEED) {
                return true;
            }
        }
    }
    return false;
}

// The friction cone is taken as a box, with one side along the present impulse.
static void load_prop(const struct kpi_joint_solver *solver, struct kpi_prop *prop, bool moved)
{
    const struct kpi_contact_view *contact = &prop->contact;
    float load = 0;
    float twist_load = 0;
    for (uint32_t i = 0; i < prop->tie.row_count - FIRST_POINT_ROW; i++) {
        const struct kpi_point_view *point = &contact->points[i];
        const float impulse = lane_value(point->impulse);
        set_prop_row(&prop->rows[FIRST_POINT_ROW + i], contact->normal, point->levers, impulse,
                     due_speed(solver, prop, i, moved), 0, DBL_MAX);
        load += impulse;
        twist_load += impulse * point->radius;
    }
    const kp_vec3 sliding =
        kpi_add_scaled(kpi_scale(contact->tangent, lane_value(contact->slide[0])),
                       kpi_cross(contact->normal, contact->tangent), lane_value(contact->slide[1]));
    const float used = kpi_length(sliding);
    const float most = contact->friction * load;
    prop->along = kpi_unit_or(sliding, contact->tangent);
    for (uint32_t i = 0; i < TWIST_ROW; i++) {
        const kp_vec3 along = i == 0 ? prop->along : kpi_cross(contact->normal, prop->along);
        const kp_vec3 levers[] = {kpi_cross(contact->arms[0], along),
                                  kpi_cross(contact->arms[1], along)};
        const float bound = i == 0 ? most : sqrtf(kpi_max(most * most - used * used, 0));
        set_prop_row(&prop->rows[i], along, levers, i == 0 ? used : 0, 0, -bound, bound);
    }
    const float most_twist = contact->friction * twist_load;
    set_prop_row(&prop->rows[TWIST_ROW], KPI_ZERO, (kp_vec3[]){contact->normal, contact->normal},
                 lane_value(contact->twist), 0, -most_twist, most_twist);
}

static void store_prop(const struct kpi_prop *prop)
{
    const struct kpi_contact_view *contact = &prop->contact;
    const double cosine = kpi_dot(prop->along, contact->tangent);
    const double sine = kpi_dot(prop->along, kpi_cross(contact->normal, contact->tangent));
    set_lane_value(contact->slide[0],
                   prop->rows[0].impulse * cosine - prop->rows[1].impulse * sine);
    set_lane_value(contact->slide[1],
                   prop->rows[0].impulse * sine + prop->rows[1].impulse * cosine);
    set_lane_value(contact->twist, prop->rows[TWIST_ROW].impulse);
    for (uint32_t i = FIRST_POINT_ROW; i < prop->tie.row_count; i++) {
        set_lane_value(contact->points[i - FIRST_POINT_ROW].impulse, prop->rows[i].impulse);
    }
}

static void solve_with_props(const struct kpi_joint_solver *solver,
                             const struct kpi_mechanism *mechanism, double firmness, bool moved)
{
    struct kpi_joint_system *whole = mechanism->whole;
    for (uint32_t i = 0; i < mechanism->prop_count; i++) {
        load_prop(solver, &mechanism->props[i], moved);
        mechanism->props[i].tie.firmness = firmness;
    }
    whole->tie_count += mechanism->prop_count;
    whole->factored = false;
    kpi_mechanism_solve(solver, mechanism);
    // A joint breaks while the props are in, or a light part would keep the whole's impulse.
    kpi_mechanism_break(solver, mechanism);
    whole->factored = false;
    whole->tie_count -= mechanism->prop_count;
    for (uint32_t i = 0; i < mechanism->prop_count; i++) {
        store_prop(&mechanism->props[i]);
    }
}

static void settle_blow(const struct kpi_joint_solver *solver,
                        const struct kpi_mechanism *mechanism, bool moved)
{
    for (uint32_t i = 0; i < MOST_BLOW_SOLVES && props_are_unsettled(solver, mechanism, moved);
         i++) {
        solve_with_props(solver, mechanism, BLOW_FIRMNESS, moved);
    }
}

static void stiffen_prop(const struct kpi_prop *prop, float h)
{
    const float omega = 2 * KPI_PI_F * KPI_GROUND_FREQUENCY;
    for (uint32_t i = 0; i < prop->tie.row_count - FIRST_POINT_ROW; i++) {
        const struct kpi_point_view *point = &prop->contact.points[i];
        const float depth = kpi_min(-lane_value(point->separation), DEEPEST_SAG);
        const float borne = point->mass * omega * omega * depth * h;
        if (depth > FOOT_SAG && lane_value(point->impulse) > borne) {
            // A point that is all but touching does not yield. The move sets its separation again.
            set_lane_value(point->separation, KPI_NEGLIGIBLE);
        }
    }
}

void kpi_props_stiffen(const struct kpi_joint_solver *solver)
{
    for (uint32_t i = 0; i < solver->mechanism_count; i++) {
        const struct kpi_mechanism *mechanism = &solver->mechanisms[i];
        for (uint32_t j = 0; j < mechanism->prop_count && mechanism->light_footed; j++) {
            stiffen_prop(&mechanism->props[j], solver->h);
        }
    }
}

void kpi_props_catch(const struct kpi_joint_solver *solver)
{
    for (uint32_t i = 0; i < solver->mechanism_count; i++) {
        settle_blow(solver, &solver->mechanisms[i], false);
    }
}

void kpi_props_solve(const struct kpi_joint_solver *solver)
{
    for (uint32_t i = 0; i < solver->mechanism_count; i++) {
        const struct kpi_mechanism *mechanism = &solver->mechanisms[i];
        if (mechanism->light_footed) {
            solve_with_props(solver, mechanism, PROP_FIRMNESS, true);
        } else {
            kpi_mechanism_solve(solver, mechanism);
        }
        settle_blow(solver, mechanism, true);
    }
}
