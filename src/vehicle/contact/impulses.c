// A contact's impulse acts on the chassis, on the wheel's travel and spin, and on the other body.
// The strut passes it on to the chassis, which is far heavier. Sequential impulses would take many
// iterations to find that, so each contact is solved together with its strut.
#include "vehicle/contact/impulses.h"

#include "vehicle/contact/coulomb.h"

#define CONTACT_RECOVERY 0.2F // The share of its depth that a rigid contact undoes in a substep.
#define CONTACT_SLOP 0.001F   // m of depth that it leaves.
#define CONTACT_PUSH 0.5F     // m/s: the fastest that it pushes out.

// A rigid contact yields as this many vehicles would. So a wheel that is caught between two things
// that will not give has a bounded force.
#define CONTACT_FIRMNESS 4.0F

// A tire that is pinched against its rim gives by this share of its radius for each time the weight
// that it carries, and does not spring back.
#define PINCHED_SHARE 0.002F
#define CRUSHED_SHARE 0.1F // Of the radius: from about this deep, it hardens steeply.

enum {
    CONTACT_ITERATIONS = 4
};

// In vehicle axes.
struct twist {
    kp_vec3 linear;
    kp_vec3 angular;
};

// One vehicle while its contacts are solved.
struct struck_vehicle {
    const struct kpi_wheel_solver *solver;
    const struct kpi_sprung_mass *sprung;
    const struct kpi_wheel_contact *contacts; // Those of one wheel are together.
    struct kpi_matrix axes;
    struct twist chassis;
    float rising[KP_MAX_WHEELS]; // m/s of each wheel along its path, in the world.
    float solved[KP_MAX_WHEELS]; // m/s of compression that the kernel left it with.
};

// One wheel of it, against one other body.
struct struck_wheel {
    struct struck_vehicle *vehicle;
    struct kpi_wheel_contact *contact;
    struct kpi_wheel *wheel;
    float *rising;
    float radius;      // m
    float per_mass;    // 1/kg
    float per_inertia; // 1/(kg m^2); 0 while its brake holds it.
    struct twist path; // How the chassis' motion moves the wheel's mass along its path.
    kp_vec3 slope;     // How the point of contact moves for each m of compression.
    float slowest;     // m/s of compression that the stops allow.
    float fastest;
    float damping;        // N s/m over the substep, by which the strut resists another speed.
    float *strut_impulse; // N s that the strut has given for all of the wheel's contacts.
    float least;          // N s along the normal.
};

// A row of the Jacobian, or the change of velocities that one N s along it makes.
struct wheel_row {
    struct twist chassis;
    float rising;
    float spin;
    struct twist other; // In world axes.
};

KPI_INLINE float twist_dot(const struct twist *a, const struct twist *b)
{
    return kpi_dot(a->linear, b->linear) + kpi_dot(a->angular, b->angular);
}

static float row_dot(const struct wheel_row *a, const struct wheel_row *b)
{
    return twist_dot(&a->chassis, &b->chassis) + a->rising * b->rising + a->spin * b->spin +
           twist_dot(&a->other, &b->other);
}

// As if the strut were locked.
static struct wheel_row row_along(const struct struck_wheel *struck, kp_vec3 direction)
{
    const struct kpi_wheel_contact *contact = struck->contact;
    const float spin = struck->per_inertia > 0 ? kpi_dot(direction, contact->per_spin) : 0;
    const kp_vec3 back = kpi_negate(kpi_apply(&struck->vehicle->axes, direction));
    return (struct wheel_row){
        {direction, kpi_add_scaled(kpi_cross(contact->arm, direction), contact->axle, -spin)},
        0,
        spin,
        {back, kpi_cross(contact->other.arm, back)}};
}

static struct wheel_row response_of_row(const struct struck_wheel *struck,
                                        const struct wheel_row *row)
{
    const struct kpi_frame *frame =
        &struck->vehicle->solver->bodies->frames[struck->contact->other.solver_index];
    struct wheel_row response = {.chassis = row->chassis,
                                 .rising = row->rising * struck->per_mass,
                                 .spin = row->spin * struck->per_inertia,
                                 .other = {kpi_scale(row->other.linear, frame->inverse_mass),
                                           kpi_frame_inertia_divide(frame, row->other.angular)}};
    kpi_sprung_mass_divide(struck->vehicle->sprung, &response.chassis.linear,
                           &response.chassis.angular);
    return response;
}

// A row times this is the speed at which the wheel moves away from the other body.
static struct wheel_row velocities_of(const struct struck_wheel *struck)
{
    const struct kpi_contact_end *end = &struck->contact->other;
    const struct kpi_motion *other = &struck->vehicle->solver->bodies->velocity[end->solver_index];
    return (struct wheel_row){struck->vehicle->chassis,
                              *struck->rising,
                              struck->wheel->motion.spin + struck->wheel->motion.hub_spin,
                              {kpi_add(other->linear, end->carried), other->angular}};
}

static void apply_response(const struct struck_wheel *struck, const struct wheel_row *response,
                           float impulse)
{
    struct twist *chassis = &struck->vehicle->chassis;
    const uint32_t index = struck->contact->other.solver_index;
    chassis->linear = kpi_add_scaled(chassis->linear, response->chassis.linear, impulse);
    chassis->angular = kpi_add_scaled(chassis->angular, response->chassis.angular, impulse);
    *struck->rising += response->rising * impulse;
    struck->wheel->motion.spin += response->spin * impulse;
    if (index != KPI_FIXED_BODY) {
        struct kpi_motion *other = &struck->vehicle->solver->bodies->velocity[index];
        other->linear = kpi_add_scaled(other->linear, response->other.linear, impulse);
        other->angular = kpi_add_scaled(other->angular, response->other.angular, impulse);
    }
}

// The normal, the way that the wheel rolls, and the way across that.
static struct kpi_matrix contact_directions(const struct kpi_wheel_contact *contact)
{
    const kp_vec3 ahead = kpi_unit_or(kpi_flatten(contact->per_spin, contact->normal),
                                      kpi_perpendicular(contact->normal));
    const kp_vec3 across = kpi_unit(kpi_cross(contact->normal, ahead));
    return (struct kpi_matrix){contact->normal, kpi_cross(across, contact->normal), across};
}

// A contact's three directions with the strut locked, and the wheel's travel. Speeds are in m/s, as
// they would be without the contact's impulses and the strut's.
struct contact_system {
    struct wheel_row responses[4];
    struct kpi_matrix per_mass; // 1/kg
    kp_vec3 speed;
    kp_vec3 path;     // How far each direction goes with the compression.
    kp_vec3 coupling; // m/s of compression for one N s on the chassis along each.
    float travel_per_mass;
    float travel_speed;
};

KPI_INLINE kp_vec3 rows_dot(const struct wheel_row *rows, const struct wheel_row *other)
{
    return (kp_vec3){row_dot(&rows[0], other), row_dot(&rows[1], other), row_dot(&rows[2], other)};
}

static void gather_system(const struct struck_wheel *struck, struct contact_system *system)
{
    const struct kpi_matrix directions = contact_directions(struck->contact);
    const struct wheel_row rows[] = {
        row_along(struck, directions.x),
        row_along(struck, directions.y),
        row_along(struck, directions.z),
        {.chassis = {kpi_negate(struck->path.linear), kpi_negate(struck->path.angular)},
         .rising = 1}};
    struct wheel_row *responses = system->responses;
    for (uint32_t i = 0; i < KPI_COUNT(rows); i++) {
        responses[i] = response_of_row(struck, &rows[i]);
    }
    system->per_mass =
        (struct kpi_matrix){rows_dot(rows, &responses[0]), rows_dot(rows, &responses[1]),
                            rows_dot(rows, &responses[2])};
    system->path = kpi_unapply(&directions, struck->slope);
    system->coupling = rows_dot(rows, &responses[3]);
    system->travel_per_mass = row_dot(&rows[3], &responses[3]);

    const struct wheel_row velocities = velocities_of(struck);
    const kp_vec3 last = struck->contact->impulse;
    const float along_path = *struck->strut_impulse + kpi_dot(system->path, last);
    system->speed =
        kpi_add_scaled(kpi_sub(rows_dot(rows, &velocities), kpi_apply(&system->per_mass, last)),
                       system->coupling, -along_path);
    system->travel_speed = row_dot(&rows[3], &velocities) - kpi_dot(system->coupling, last) -
                           system->travel_per_mass * along_path;
}

// A contact wants the speed `target - softness * impulse` along its normal.
struct contact_law {
    float target;   // m/s
    float softness; // 1/kg
};

// An implicit spring of `rate` N/m, which would undo its depth in `time` seconds.
static struct contact_law law_of_spring(float depth, float rate, float time, float h)
{
    return (struct contact_law){depth / time, 1 / (rate * time * h)};
}

static float impulse_by_law(struct contact_law law, const struct kpi_coulomb_contact *coulomb)
{
    return (law.target - coulomb->speed.x) / (coulomb->per_mass.x.x + law.softness);
}

static struct contact_law law_of_contact(const struct struck_wheel *struck,
                                         const struct kpi_coulomb_contact *coulomb)
{
    const struct kpi_wheel_masses *masses = &struck->wheel->masses;
    const float depth = struck->contact->depth;
    const float h = struck->vehicle->solver->h;
    if (struck->contact->kind == KPI_CONTACT_TREAD) {
        const float rate =
            kpi_wheel_tire_rate(struck->vehicle->solver->caster->vehicles, struck->wheel);

        // It pushes nothing away faster than KPI_TIRE_RECOVERY.
        const bool parts = coulomb->speed.x + rate * depth * h * coulomb->per_mass.x.x > 0;
        return law_of_spring(depth, rate, h + (parts ? depth / KPI_TIRE_RECOVERY : 0), h);
    }
    const float tuned = kpi_wheel_tuning_step(h);
    const float push = CONTACT_RECOVERY * kpi_max(depth - CONTACT_SLOP, 0) / tuned;
    const struct contact_law rigid = {depth < 0 ? depth / h : kpi_min(push, CONTACT_PUSH),
                                      struck->vehicle->sprung->per_mass * tuned /
                                          (CONTACT_FIRMNESS * h)};
    const float midway = depth + kpi_max(-coulomb->speed.x, 0) * h / 2;
    const float crush = kpi_max(midway, 0) / (CRUSHED_SHARE * struck->radius);
    const float rate = masses->carried * KPI_STANDARD_GRAVITY / (PINCHED_SHARE * struck->radius);
    const struct contact_law pinched =
        law_of_spring(depth, rate * (1 + crush * crush * crush), h, h);
    return struck->contact->kind == KPI_CONTACT_RIM &&
                   impulse_by_law(pinched, coulomb) < impulse_by_law(rigid, coulomb)
               ? pinched
               : rigid;
}

struct contact_outcome {
    kp_vec3 impulse;    // N s
    float along_path;   // N s on the wheel's travel, from the contact and the strut.
    float travel_speed; // m/s
};

// The strut takes away the share `held` of any difference from a `speed` of compression.
static struct contact_outcome solve_with_strut(const struct struck_wheel *struck,
                                               const struct contact_system *system, float speed,
                                               float held)
{
    const float free = 1 - held;
    const float mass = held / system->travel_per_mass;
    const float lack = speed - system->travel_speed;
    // What one N s along each direction does to the travel: as an impulse, and as a speed.
    const kp_vec3 pushes = kpi_add_scaled(kpi_scale(system->path, free), system->coupling, -mass);
    const kp_vec3 moves =
        kpi_scale(kpi_add_scaled(system->coupling, system->path, system->travel_per_mass), free);
    const float travel_speed = system->travel_speed + held * lack;
    const struct kpi_matrix *locked = &system->per_mass;
    struct kpi_coulomb_contact coulomb = {
        {kpi_add_scaled(kpi_add_scaled(locked->x, system->coupling, pushes.x), system->path,
                        moves.x),
         kpi_add_scaled(kpi_add_scaled(locked->y, system->coupling, pushes.y), system->path,
                        moves.y),
         kpi_add_scaled(kpi_add_scaled(locked->z, system->coupling, pushes.z), system->path,
                        moves.z)},
        kpi_add_scaled(kpi_add_scaled(system->speed, system->coupling, mass * lack), system->path,
                       travel_speed),
        struck->contact->friction};
    const struct contact_law law = law_of_contact(struck, &coulomb);
    coulomb.speed.x -= law.target;
    coulomb.per_mass.x.x += law.softness;
    if (struck->least > 0) {
        coulomb.speed.x = kpi_min(coulomb.speed.x, -struck->least * coulomb.per_mass.x.x);
    }
    const kp_vec3 impulse = kpi_coulomb_solve(&coulomb);
    return (struct contact_outcome){impulse, mass * lack + kpi_dot(pushes, impulse),
                                    travel_speed + kpi_dot(moves, impulse)};
}

static void solve_wheel_contact(const struct struck_wheel *struck)
{
    struct kpi_wheel_contact *contact = struck->contact;
    struct contact_system system;
    gather_system(struck, &system);
    struct contact_outcome outcome =
        solve_with_strut(struck, &system, struck->vehicle->solved[contact->wheel],
                         1 - 1 / (1 + struck->damping * system.travel_per_mass));
    const float allowed = kpi_clamp(outcome.travel_speed, struck->slowest, struck->fastest);
    if (allowed != outcome.travel_speed) {
        outcome = solve_with_strut(struck, &system, allowed, 1);
    }
    const kp_vec3 change = kpi_sub(outcome.impulse, contact->impulse);
    apply_response(struck, &system.responses[0], change.x);
    apply_response(struck, &system.responses[1], change.y);
    apply_response(struck, &system.responses[2], change.z);
    apply_response(struck, &system.responses[3],
                   outcome.along_path -
                       (*struck->strut_impulse + kpi_dot(system.path, contact->impulse)));
    contact->impulse = outcome.impulse;
    *struck->strut_impulse = outcome.along_path - kpi_dot(system.path, outcome.impulse);
}

static struct twist path_of_wheel(const struct kpi_wheel_entry *entry,
                                  const struct kpi_wheel *wheel)
{
    const kp_vec3 hub = kpi_sub(wheel->mount.hub, kpi_vehicle_center(entry->vehicle, entry->body));
    return (struct twist){KPI_PATH_DIRECTION, kpi_cross(hub, KPI_PATH_DIRECTION)};
}

// `moved` is the time, in s, for which the wheel's compression has been advanced already.
static struct struck_wheel strike_wheel(struct struck_vehicle *vehicle,
                                        const struct kpi_wheel_entry *entry,
                                        struct kpi_wheel_contact *contact, float moved)
{
    const struct kpi_vehicles *vehicles = vehicle->solver->caster->vehicles;
    struct kpi_wheel *wheel = kpi_wheel_at(vehicles, entry->vehicle, contact->wheel);
    const kp_wheel_def *def = kpi_wheel_def(vehicles, wheel);
    const float compression = wheel->motion.compression - moved * wheel->motion.compression_speed;
    struct kpi_wheel_contact *first = contact;
    while (first != vehicle->contacts && first[-1].wheel == contact->wheel) {
        first--;
    }
    const kp_vec3 hub =
        kpi_sub(kpi_wheel_path(wheel), kpi_vehicle_center(entry->vehicle, entry->body));
    return (struct struck_wheel){vehicle,
                                 contact,
                                 wheel,
                                 &vehicle->rising[contact->wheel],
                                 def->radius,
                                 1 / wheel->masses.unsprung,
                                 wheel->motion.held != 0 ? 0 : 1 / def->inertia,
                                 path_of_wheel(entry, wheel),
                                 kpi_wheel_path_slope(wheel, kpi_sub(contact->arm, hub)),
                                 -kpi_max(compression, 0) / vehicle->solver->h,
                                 kpi_max(def->travel - compression, 0) / vehicle->solver->h,
                                 moved * wheel->motion.strut_damping,
                                 &first->strut_impulse,
                                 moved > 0 ? 0 : contact->warm_impulse};
}

// Adds a contact of this substep to its wheel's readings.
static void note_wheel_contact(const struct struck_vehicle *vehicle,
                               const struct kpi_wheel_contact *contact, struct kpi_wheel *wheel)
{
    const struct kpi_matrix directions = contact_directions(contact);
    const kp_vec3 impulse = kpi_apply(&vehicle->axes, kpi_apply(&directions, contact->impulse));
    const float per_dt = 1 / vehicle->solver->caster->dt;
    struct kpi_wheel_touches *touches = &wheel->touches;
    if (contact->kind == KPI_CONTACT_SIDEWALL) {
        touches->side_force = kpi_add_scaled(touches->side_force, impulse, per_dt);
        touches->side_shape = contact->shape;
    } else {
        touches->other_force = kpi_add_scaled(touches->other_force, impulse, per_dt);
        touches->rim_force += contact->kind == KPI_CONTACT_RIM ? contact->impulse.x * per_dt : 0;
    }
    wheel->hit.impulse += contact->impulse.x;
    if (contact->approach > wheel->hit.speed) {
        wheel->hit.speed = contact->approach;
        wheel->hit.normal = kpi_apply(&vehicle->axes, contact->normal);
        wheel->hit.shape = contact->shape;
    }
}

// A wheel that is crushed between two things follows the last of them, so that must be the ground.
static void solve_in_turns(struct struck_vehicle *vehicle, const struct kpi_wheel_entry *entry,
                           struct kpi_wheel_contact *contacts, float moved)
{
    const uint32_t count = entry->contact_count;
    for (uint32_t i = 0; i < (count > 1 ? CONTACT_ITERATIONS * count : 1); i++) {
        const struct struck_wheel struck =
            strike_wheel(vehicle, entry, &contacts[i % count], moved);
        solve_wheel_contact(&struck);
    }
    for (uint32_t i = 0; i < count && count > 1; i++) {
        if (contacts[i].kind != KPI_CONTACT_RIM ||
            contacts[i].other.solver_index != KPI_FIXED_BODY) {
            continue;
        }
        const struct struck_wheel struck = strike_wheel(vehicle, entry, &contacts[i], moved);
        if (contacts[i].depth > CRUSHED_SHARE * struck.radius) {
            solve_wheel_contact(&struck);
        }
    }
}

static void solve_struck_vehicle(const struct kpi_wheel_solver *solver,
                                 const struct kpi_wheel_entry *entry,
                                 struct kpi_wheel_contact *contacts, bool last)
{
    struct kpi_motion *velocity = &solver->bodies->velocity[entry->solver_index];
    struct kpi_wheel *wheels = kpi_wheel_at(solver->caster->vehicles, entry->vehicle, 0);
    const float moved = last ? solver->h : 0;
    struct struck_vehicle vehicle;
    vehicle.solver = solver;
    vehicle.contacts = contacts;
    vehicle.sprung = &entry->vehicle->sprung;
    vehicle.axes = kpi_matrix_of(kpi_wheel_entry_rotation(entry, solver->bodies));
    const struct twist before = {kpi_unapply(&vehicle.axes, velocity->linear),
                                 kpi_unapply(&vehicle.axes, velocity->angular)};
    vehicle.chassis = before;
    for (uint32_t i = 0; i < entry->vehicle->wheel_count; i++) {
        const struct twist path = path_of_wheel(entry, &wheels[i]);
        vehicle.solved[i] = wheels[i].motion.compression_speed;
        vehicle.rising[i] = twist_dot(&path, &before) + vehicle.solved[i];
    }
    for (uint32_t i = 0; i < entry->contact_count && !last; i++) {
        const struct struck_wheel struck = strike_wheel(&vehicle, entry, &contacts[i], moved);
        const struct wheel_row row = row_along(&struck, contacts[i].normal);
        const struct wheel_row velocities = velocities_of(&struck);
        contacts[i].approach =
            -row_dot(&row, &velocities) -
            kpi_dot(contacts[i].normal, struck.slope) * vehicle.solved[contacts[i].wheel];
    }
    solve_in_turns(&vehicle, entry, contacts, moved);
    for (uint32_t i = 0; i < entry->vehicle->wheel_count; i++) {
        struct kpi_wheel_motion *motion = &wheels[i].motion;
        const struct twist path = path_of_wheel(entry, &wheels[i]);
        const float speed = vehicle.rising[i] - twist_dot(&path, &vehicle.chassis);
        motion->compression += moved * (speed - motion->compression_speed);
        motion->compression_speed = speed;
        motion->strut_speed += twist_dot(&path, &vehicle.chassis) - twist_dot(&path, &before);
    }
    velocity->linear = kpi_add(
        velocity->linear, kpi_apply(&vehicle.axes, kpi_sub(vehicle.chassis.linear, before.linear)));
    velocity->angular =
        kpi_add(velocity->angular,
                kpi_apply(&vehicle.axes, kpi_sub(vehicle.chassis.angular, before.angular)));
    for (uint32_t i = 0; i < entry->contact_count && last; i++) {
        if (contacts[i].impulse.x > 0) {
            note_wheel_contact(&vehicle, &contacts[i], &wheels[contacts[i].wheel]);
            entry->vehicle->wheel_news |=
                contacts[i].approach >= solver->hit_speed ? KPI_WHEELS_STRUCK : 0U;
        }
    }
}

void kpi_wheel_contacts_solve(const struct kpi_wheel_solver *solver, bool last)
{
    for (uint32_t i = 0, first = 0; first < solver->contact_count; i++) {
        const struct kpi_wheel_entry *entry = &solver->entries[i];
        if (entry->contact_count > 0) {
            solve_struck_vehicle(solver, entry, &solver->contacts[first], last);
            first += entry->contact_count;
        }
    }
}
