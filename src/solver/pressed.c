// The contacts of pressed bodies, from their manifolds to rows and back.
#include "solver/pressed.h"

#include "base/fields.h"
#include "solver/contact_solver.h"

// A row weighs this many times its share of the mass that its system carries. In the longest
// substep, that sinks 0.03 mm on one point.
#define PRESSED_FIRMNESS 32.0F

// The contacts with the ground share that mass. Stiffer rows would sink by no more than the
// rounding of their gaps, and take hold and let go at random. Among very many, one that carries
// several shares gets stiffer, until it is as if there were only a few.
#define UNEVEN_SHARES 4.0F
#define FEW_SUPPORTS 16.0F

// 1/s at which overlap is undone.
#define PRESSED_CLOSING_RATE 40.0F

// A load from outside makes a system stiffer by at most this factor. Without a bound, a mechanism
// that is crushed would get stiffer with its load, and the load would grow with that.
#define MOST_STIFFENING 1000.0F

// A tire is solved against the mass of what it stands on, and could not build up its force against
// a few grams. So a body that it squeezes takes this share of the mass that it carries.
#define BORROWED_SHARE 0.1F

// The second makes up for how far the rows gave way in the first.
enum {
    REBOUND_PASSES = 2
};

static void set_pressed_jacobian(struct kpi_newton_row *row, kp_vec3 along, kp_vec3 first_lever,
                                 kp_vec3 second_lever)
{
    *row = (struct kpi_newton_row){
        .jacobian = {{kpi_negate(along), kpi_negate(first_lever)}, {along, second_lever}}};
}

static void set_pressed_row(struct kpi_newton_row *row, const struct kpi_manifold *manifold,
                            kp_vec3 arm, kp_vec3 along)
{
    set_pressed_jacobian(row, along, kpi_cross(arm, along),
                         kpi_cross(kpi_add(arm, manifold->between), along));
}

static void load_pressed_points(const struct kpi_pressed_solver *solver,
                                struct kpi_pressed_contact *contact,
                                const struct kpi_newton_constraint *constraint, kp_vec3 center)
{
    const struct kpi_manifold *manifold = contact->manifold;
    struct kpi_newton_row *points = &constraint->rows[KPI_FIRST_POINT_ROW];
    contact->radius = KPI_NEGLIGIBLE;
    for (uint32_t i = 0; i < manifold->count; i++) {
        const kp_vec3 arm = manifold->points[i].arm;
        set_pressed_row(&points[i], manifold, arm, manifold->normal);
        points[i].impulse = manifold->points[i].force * solver->h;
        points[i].holds = points[i].impulse > 0;
        points[i].lever = kpi_length(kpi_cross(kpi_sub(arm, center), manifold->normal));
        contact->radius = kpi_max(contact->radius, points[i].lever);
        contact->separations[i] = manifold->separations[i];
        contact->approaches[i] = kpi_manifold_approach(solver->scene, manifold, i);
        contact->totals[i] = 0;
    }
    for (uint32_t i = 0; i < manifold->count; i++) {
        points[i].lever /= contact->radius;
    }
}

// The row of twisting is scaled by the radius, so that it has the units of the others.
static void load_pressed_contact(const struct kpi_pressed_solver *solver,
                                 struct kpi_pressed_contact *contact,
                                 struct kpi_newton_constraint *constraint)
{
    const struct kpi_manifold *manifold = contact->manifold;
    struct kpi_newton_row *rows = constraint->rows;
    const kp_vec3 center = kpi_center_of_friction(manifold);
    contact->yield = kpi_yield_find(&solver->contacts->yields,
                                    (uint32_t)(manifold - kpi_manifold_at(solver->contacts, 0)));
    load_pressed_points(solver, contact, constraint, center);
    constraint->friction = manifold->friction;
    const kp_vec3 conveying = kpi_manifold_conveying(solver->scene, manifold);
    contact->tangent = kpi_perpendicular(manifold->normal);
    const kp_vec3 tangents[] = {contact->tangent, kpi_cross(manifold->normal, contact->tangent)};
    for (uint32_t i = 0; i < KPI_TWIST_ROW; i++) {
        set_pressed_row(&rows[i], manifold, center, tangents[i]);
        rows[i].impulse = kpi_dot(manifold->friction_force, tangents[i]) * solver->h;
        contact->conveyed[i] = kpi_dot(conveying, tangents[i]);
    }
    const kp_vec3 axis = kpi_scale(manifold->normal, contact->radius);
    set_pressed_jacobian(&rows[KPI_TWIST_ROW], KPI_ZERO, axis, axis);
    rows[KPI_TWIST_ROW].impulse = manifold->twist_torque / contact->radius * solver->h;
    kpi_newton_resume_friction(constraint);
}

// Sets each member's `support`.
static void sum_supports(const struct kpi_pressed_system *system)
{
    for (uint32_t place = 0; place < system->newton.direct.count; place++) {
        system->members[place].support = KPI_ZERO;
    }
    for (uint32_t i = 0; i < system->contact_count; i++) {
        const struct kpi_newton_constraint *contact = &system->newton.constraints[i];
        kp_vec3 sum = KPI_ZERO;
        for (uint32_t j = 0; j < contact->row_count; j++) {
            sum = kpi_add_scaled(sum, contact->rows[j].jacobian[1].linear,
                                 (float)contact->rows[j].impulse);
        }
        for (uint32_t end = 0; end < 2; end++) {
            if (contact->places[end] != KPI_NONE) {
                kp_vec3 *support = &system->members[contact->places[end]].support;
                *support = kpi_add_scaled(*support, sum, end == 0 ? -1 : 1);
            }
        }
    }
}

// Gives a solver body the inertia for a squeeze of this many N s in a substep. Its weight stays.
static void borrow_inertia(const struct kpi_pressed_solver *solver,
                           struct kpi_pressed_system *system, uint32_t place, float squeeze)
{
    struct kpi_pressed_body *member = &system->members[place];
    const uint32_t index = system->newton.bodies[place];
    const float carried = kpi_min(squeeze / (KPI_WEIGHT_PER_MASS * solver->h), system->mass);
    const float factor = kpi_max(BORROWED_SHARE * carried / member->body->mass, 1);
    const float change = member->inertia_factor / factor;
    struct kpi_frame *frame = &solver->bodies->frames[index];
    struct kpi_loads *loads = &solver->bodies->loads[index];
    frame->inverse_mass *= change;
    frame->inverse_inertia = kpi_scale(frame->inverse_inertia, change);
    loads->acceleration = kpi_scale(loads->acceleration, change);
    loads->inertia = kpi_scale(member->body->inertia, factor);
    member->inertia_factor = factor;
    member->squeeze = squeeze;
    member->velocity = solver->bodies->velocity[index].linear;
    system->newton.factored &= change == 1;
}

// Lanes would start from its force, and shoot a light body out.
static void release_manifold(struct kpi_manifold *manifold)
{
    kpi_manifold_forget_forces(manifold);
    manifold->flags &= ~(uint32_t)KPI_MANIFOLD_PRESSED;
}

// What a body's contacts do not pass on to each other is its weight, or comes from outside, or from
// a joint. Forces that only fight each other through joints, as in a press, cancel in the sum.
// Nothing counts in a system that touches a kinematic body, whose force would grow with it.
static float outside_impulse(const struct kpi_pressed_system *system)
{
    for (uint32_t i = 0; i < system->contact_count; i++) {
        if (system->contacts[i].driven_mass > 0) {
            return 0;
        }
    }
    kp_vec3 sum = KPI_ZERO;
    float most = 0;
    sum_supports(system);
    for (uint32_t place = 0; place < system->newton.direct.count; place++) {
        sum = kpi_add(sum, system->members[place].support);
        most = kpi_max(most, kpi_length(system->members[place].support));
    }
    return kpi_min(most, kpi_length(sum));
}

void kpi_pressed_load(const struct kpi_pressed_solver *solver)
{
    for (uint32_t i = 0; i < solver->released_count; i++) {
        release_manifold(solver->released[i]);
    }
    for (struct kpi_pressed_system *system = solver->systems; system; system = system->next) {
        float grounded = 0;
        for (uint32_t i = 0; i < system->contact_count; i++) {
            struct kpi_pressed_contact *contact = &system->contacts[i];
            const struct kpi_body *other = kpi_body_at(solver->scene, contact->manifold->body[1]);
            contact->driven_mass = other->type == KP_BODY_KINEMATIC ? system->mass : 0;
            load_pressed_contact(solver, contact, &system->newton.constraints[i]);
            grounded += system->newton.constraints[i].places[1] == KPI_NONE ? 1.0F : 0.0F;
        }
        system->supports = kpi_max(grounded, 1);
        system->mass = kpi_clamp(outside_impulse(system) / (KPI_WEIGHT_PER_MASS * solver->h),
                                 system->mass, MOST_STIFFENING * system->mass);
        for (uint32_t place = 0; place < system->newton.direct.count; place++) {
            const struct kpi_pressed_body *member = &system->members[place];
            member->body->flags |= KPI_BODY_PRESSED;
            if (member->borrows) {
                borrow_inertia(solver, system, place, member->body->riding_force * solver->h);
            }
        }
    }
}

// The row holds `speed`, as a correction to `impulse`.
static void aim_pressed_row(struct kpi_newton_row *row, float weight, double impulse, float speed)
{
    row->weight = weight;
    row->aim = impulse + (double)weight * speed;
}

static void aim_pressed_yield(const struct kpi_pressed_solver *solver,
                              const struct kpi_pressed_contact *contact,
                              const struct kpi_newton_constraint *constraint)
{
    for (uint32_t i = 0; i < contact->manifold->count; i++) {
        double rate = 0;
        for (uint32_t end = 0; end < 2; end++) {
            const struct kpi_motion *motion = &solver->bodies->velocity[constraint->bodies[end]];
            const struct kpi_six velocity = kpi_six_of(motion->linear, motion->angular);
            rate += kpi_newton_row_dot(&constraint->rows[KPI_FIRST_POINT_ROW + i], end, &velocity);
        }
        kpi_yield_aim(contact->yield, i, contact->separations[i], (float)-rate, solver->h);
    }
}

static float pressed_gap(const struct kpi_pressed_contact *contact, uint32_t point)
{
    const float separation = contact->separations[point];
    return contact->yield != NULL ? kpi_yield_gap(&contact->yield->points[point], separation)
                                  : separation;
}

// N s that a point may take in this substep.
static float pressed_limit(const struct kpi_pressed_contact *contact, uint32_t point)
{
    const float driven =
        contact->driven_mass * (kpi_max(contact->approaches[point], 0) + KPI_MOST_DRIVEN_GAIN);
    return kpi_min(contact->yield != NULL ? contact->yield->points[point].most : FLT_MAX,
                   driven > 0 ? driven : FLT_MAX);
}

// A point also pushes while it is at its limit.
static bool point_pushes(const struct kpi_newton_row *row)
{
    return row->holds || (row->most > 0 && row->impulse > row->most / 2);
}

// Before the move a point is a stiff, overdamped spring. If it is still apart, it may close its gap
// in this substep, and no more.
static void aim_pressed_points(const struct kpi_pressed_contact *contact,
                               struct kpi_newton_row *points, float weight, float h)
{
    for (uint32_t i = 0; i < contact->manifold->count; i++) {
        const float separation = pressed_gap(contact, i);
        const float speed = separation > 0
                                ? -separation / h
                                : kpi_min(-separation * PRESSED_CLOSING_RATE, KPI_FASTEST_PUSH);
        aim_pressed_row(&points[i], weight, 0, speed);
        points[i].most = pressed_limit(contact, i);
    }
}

// After the move, the push of the spring is taken out of the velocities. A point that has yet to
// arrive is left for the next substep.
static void relax_pressed_points(struct kpi_pressed_contact *contact, struct kpi_newton_row *points,
                                 float weight, float h)
{
    for (uint32_t i = 0; i < contact->manifold->count; i++) {
        contact->separations[i] += (float)points[i].speed * h;
        const float separation = pressed_gap(contact, i);
        aim_pressed_row(&points[i], weight, points[i].impulse, -kpi_max(separation, 0) / h);
        points[i].most =
            separation > 0 && !point_pushes(&points[i]) ? 0 : pressed_limit(contact, i);
    }
}

// kg, for the load that it had in the last substep.
static float contact_weight(const struct kpi_pressed_system *system,
                            const struct kpi_newton_constraint *contact, float h)
{
    double load = 0;
    for (uint32_t i = KPI_FIRST_POINT_ROW; i < contact->row_count; i++) {
        load += contact->rows[i].impulse;
    }
    const float carried = (float)load / (KPI_WEIGHT_PER_MASS * h * UNEVEN_SHARES);
    return PRESSED_FIRMNESS * kpi_clamp(carried, system->mass / system->supports,
                                        system->mass / kpi_min(system->supports, FEW_SUPPORTS));
}

void kpi_pressed_aim(const struct kpi_pressed_solver *solver, struct kpi_pressed_system *system,
                     enum kpi_pressed_stage stage)
{
    for (uint32_t place = 0; stage == KPI_PRESSED_RELAX && place < system->newton.direct.count;
         place++) {
        const kp_vec3 turn = solver->bodies->displacement[system->newton.bodies[place]].angular;
        system->newton.factored &= kpi_length_squared(turn) < KPI_STALE_TURN * KPI_STALE_TURN;
    }
    for (uint32_t i = 0; i < system->contact_count; i++) {
        const struct kpi_newton_constraint *constraint = &system->newton.constraints[i];
        struct kpi_newton_row *rows = constraint->rows;
        const float weight = stage == KPI_PRESSED_START
                                 ? contact_weight(system, constraint, solver->h)
                                 : rows->weight;
        for (uint32_t j = 0; j < KPI_FIRST_POINT_ROW; j++) {
            aim_pressed_row(&rows[j], weight, rows[j].impulse,
                            j < KPI_TWIST_ROW ? system->contacts[i].conveyed[j] : 0);
        }
        if (stage == KPI_PRESSED_START) {
            if (system->contacts[i].yield != NULL) {
                aim_pressed_yield(solver, &system->contacts[i], constraint);
            }
            aim_pressed_points(&system->contacts[i], &rows[KPI_FIRST_POINT_ROW], weight, solver->h);
            // There is no warm start: the force of a load that has gone would shoot the body out.
            for (uint32_t j = 0; j < constraint->row_count; j++) {
                rows[j].impulse = 0;
            }
        } else if (stage == KPI_PRESSED_RELAX) {
            relax_pressed_points(&system->contacts[i], &rows[KPI_FIRST_POINT_ROW], weight,
                                 solver->h);
        }
    }
}

// A body is squeezed by as much as its contacts and all else cancel each other. If it slips out, it
// keeps that inertia for as long as the push lasts, which would otherwise throw it.
static void borrow_for_squeezes(const struct kpi_pressed_solver *solver,
                                struct kpi_pressed_system *system)
{
    sum_supports(system);
    for (uint32_t place = 0; place < system->newton.direct.count; place++) {
        const struct kpi_pressed_body *member = &system->members[place];
        if (member->borrows) {
            const kp_vec3 gain = kpi_sub(
                solver->bodies->velocity[system->newton.bodies[place]].linear, member->velocity);
            const kp_vec3 outside = kpi_sub(
                kpi_scale(gain, member->inertia_factor * member->body->mass), member->support);
            const float held = kpi_max(kpi_length(member->support), member->squeeze);
            borrow_inertia(solver, system, place, kpi_min(kpi_length(outside), held));
        }
    }
}

void kpi_pressed_end_substep(const struct kpi_pressed_solver *solver)
{
    for (struct kpi_pressed_system *system = solver->systems; system; system = system->next) {
        for (uint32_t i = 0; i < system->contact_count; i++) {
            struct kpi_pressed_contact *contact = &system->contacts[i];
            const struct kpi_newton_row *points =
                &system->newton.constraints[i].rows[KPI_FIRST_POINT_ROW];
            for (uint32_t j = 0; j < contact->manifold->count; j++) {
                contact->totals[j] +=
                    point_pushes(&points[j]) ? kpi_max((float)points[j].impulse, 0) : 0;
            }
        }
        if (system->borrows) {
            borrow_for_squeezes(solver, system);
        }
    }
}

// What is not finite, or is negligible, becomes zero.
static float pressed_force(double impulse, float h)
{
    const double force = impulse / h;
    return fabs(force) < KPI_LARGEST_FORCE ? kpi_flush((float)force) : 0;
}

static void store_pressed_contact(const struct kpi_pressed_solver *solver,
                                  const struct kpi_pressed_contact *contact,
                                  const struct kpi_newton_constraint *constraint)
{
    struct kpi_manifold *manifold = contact->manifold;
    const struct kpi_newton_row *rows = constraint->rows;
    const struct kpi_motion *a = &solver->bodies->displacement[constraint->bodies[0]];
    const struct kpi_motion *b = &solver->bodies->displacement[constraint->bodies[1]];
    const float moved = kpi_length(kpi_sub(b->linear, a->linear)) +
                        (kpi_length(a->angular) + kpi_length(b->angular)) * manifold->reach;
    const float drift = manifold->drift + moved;
    manifold->drift = drift < KPI_MANIFOLD_DRIFT ? drift : KPI_MANIFOLD_DRIFT;
    manifold->flags |= KPI_MANIFOLD_PRESSED;
    manifold->impulse = manifold->approach = 0;
    for (uint32_t i = 0; i < manifold->count; i++) {
        const struct kpi_newton_row *point = &rows[KPI_FIRST_POINT_ROW + i];
        manifold->points[i].force =
            point->holds ? kpi_max(pressed_force(point->impulse, solver->h), 0) : 0;
        manifold->separations[i] = contact->separations[i];
        manifold->impulse += contact->totals[i];
        if (contact->totals[i] > 0) {
            manifold->approach = kpi_max(manifold->approach, contact->approaches[i]);
        }
    }
    manifold->friction_force = kpi_add_scaled(
        kpi_scale(contact->tangent, pressed_force(rows[0].impulse, solver->h)),
        kpi_cross(manifold->normal, contact->tangent), pressed_force(rows[1].impulse, solver->h));
    manifold->twist_torque =
        pressed_force(rows[KPI_TWIST_ROW].impulse * contact->radius, solver->h);
}

static bool point_rebounds(const struct kpi_pressed_contact *contact, uint32_t point)
{
    return contact->manifold->restitution > 0 && contact->yield == NULL &&
           contact->totals[point] > 0 && contact->approaches[point] > KPI_SLOWEST_BOUNCE;
}

static bool system_rebounds(const struct kpi_pressed_system *system)
{
    bool any = false;
    for (uint32_t i = 0; i < system->contact_count; i++) {
        for (uint32_t j = 0; j < system->contacts[i].manifold->count; j++) {
            any |= point_rebounds(&system->contacts[i], j);
        }
    }
    return any;
}

// Has each point that was struck part at its share of the speed of approach, and the others hold.
static void aim_rebounds(const struct kpi_pressed_system *system, float h)
{
    for (uint32_t i = 0; i < system->contact_count; i++) {
        const struct kpi_pressed_contact *contact = &system->contacts[i];
        struct kpi_newton_row *points = &system->newton.constraints[i].rows[KPI_FIRST_POINT_ROW];
        for (uint32_t j = 0; j < contact->manifold->count; j++) {
            const float speed = point_rebounds(contact, j)
                                    ? contact->manifold->restitution * contact->approaches[j]
                                    : -kpi_max(contact->separations[j], 0) / h;
            aim_pressed_row(&points[j], points[j].weight, points[j].impulse, speed);
            points[j].most =
                contact->yield != NULL ? kpi_max((float)points[j].impulse, 0) : FLT_MAX;
        }
    }
}

// Adds the normal impulses of the rows, times `sign`, to those that the manifolds report.
static void report_pressed_impulses(const struct kpi_pressed_system *system, float sign)
{
    for (uint32_t i = 0; i < system->contact_count; i++) {
        const struct kpi_newton_constraint *contact = &system->newton.constraints[i];
        float *reported = &system->contacts[i].manifold->impulse;
        for (uint32_t j = KPI_FIRST_POINT_ROW; j < contact->row_count; j++) {
            *reported = kpi_max(*reported + sign * (float)contact->rows[j].impulse, 0);
        }
    }
}

void kpi_pressed_store(const struct kpi_pressed_solver *solver)
{
    for (struct kpi_pressed_system *system = solver->systems; system; system = system->next) {
        for (uint32_t i = 0; i < system->contact_count; i++) {
            store_pressed_contact(solver, &system->contacts[i], &system->newton.constraints[i]);
        }
        if (system_rebounds(system)) {
            report_pressed_impulses(system, -1);
            for (uint32_t pass = 0; pass < REBOUND_PASSES; pass++) {
                aim_rebounds(system, solver->h);
                (void)kpi_newton_solve(&system->newton, solver->bodies, solver->h);
            }
            report_pressed_impulses(system, 1);
        }
    }
}
