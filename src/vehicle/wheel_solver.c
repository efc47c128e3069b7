#include "vehicle/wheel_solver.h"

#include "base/sort.h"
#include "collision/body_mass.h"
#include "vehicle/arcade.h"

// A light body's contacts are soft, and would let a tire press it into the ground. So a loose body
// that lies on the ground takes the force of at most this many times its own mass of vehicle; the
// rest passes through it.
#define PINCH_RATIO 25.0F

static float ground_yield(const struct kpi_body *ground, kp_vec3 arm, kp_vec3 direction)
{
    const kp_vec3 lever = kpi_cross(arm, direction);
    return 1 / ground->mass + kpi_dot(lever, kpi_body_inertia_divide(ground, lever));
}

static void add_footing(struct kpi_wheel_solver *solver, struct kpi_rows *rows,
                        const struct kpi_vehicle *vehicle, struct kpi_wheel *wheel)
{
    const struct kpi_scene *scene = solver->caster->scene;
    const struct kpi_body *chassis = kpi_body_at(scene, vehicle->body);
    const struct kpi_body *ground =
        kpi_body_at(scene, kpi_shape_at(scene, wheel->ground_shape)->body);

    struct kpi_footing *footing = &solver->footings[solver->footing_count++];
    *footing = (struct kpi_footing){.push.arm = kpi_wheel_tip(vehicle, wheel, chassis),
                                    .chassis_row = chassis->row,
                                    .ground_row = kpi_rows_find(rows, ground),
                                    .between = kpi_offset(chassis->position, ground->position),
                                    .normal = wheel->ground.normal};
    const kp_vec3 arm = kpi_add(footing->between, footing->push.arm);
    if ((ground->flags & KPI_BODY_SOFT) != 0) {
        const uint32_t sheet = kpi_shape_at(scene, wheel->ground_shape)->sheet - 1;
        struct kpi_body patch = *ground;
        patch.linear =
            scene->sheets->velocity(scene->sheets, sheet, kpi_displace(ground->position, arm));
        footing->ground_row = kpi_rows_add_guest(rows, &patch);
        footing->sheet_impulse = &wheel->sheet_impulse;
        wheel->sheet_impulse = KPI_ZERO;
    }
    if (ground->type != KP_BODY_DYNAMIC) {
        return;
    }
    const float wheels = (float)ground->wheels_on_it;
    footing->share = 1;
    if ((ground->flags & KPI_BODY_GROUNDED) != 0 && ground->first_link == KPI_NONE) {
        const float carried = chassis->mass * wheels / (float)vehicle->wheel_count;
        footing->share = kpi_min(PINCH_RATIO * ground->mass / carried, 1);
    }
    const kp_vec3 across = kpi_perpendicular(footing->normal);
    footing->view.yield_n = wheels * footing->share * ground_yield(ground, arm, footing->normal);
    footing->view.yield_t = wheels * footing->share *
                            kpi_max(ground_yield(ground, arm, across),
                                    ground_yield(ground, arm, kpi_cross(footing->normal, across)));
}

static bool add_footings(struct kpi_wheel_solver *solver, struct kpi_arena *arena,
                         struct kpi_rows *rows, uint32_t count)
{
    solver->footings = kpi_arena_take(arena, count, sizeof *solver->footings);
    for (uint32_t i = 0; solver->footings != NULL && solver->footing_count < count; i++) {
        const struct kpi_vehicle *vehicle = solver->entries[i].vehicle;
        for (uint32_t left = vehicle->moving_ground; left != 0; left &= left - 1) {
            add_footing(solver, rows, vehicle,
                        kpi_wheel_at(solver->caster->vehicles, vehicle, kpi_lowest_bit(left)));
        }
    }
    return solver->footings != NULL;
}

static void add_arcade_loads(struct kpi_loads *loads, const struct kpi_arcade *arcade,
                             const struct kpi_body *body)
{
    loads->acceleration = kpi_add_scaled(loads->acceleration, arcade->force, 1 / body->mass);
    loads->torque = kpi_add(loads->torque, arcade->torque);
}

static bool sort_by_layout(struct kpi_wheel_solver *solver, struct kpi_arena *arena)
{
    uint64_t *keys = kpi_arena_take(arena, solver->count, sizeof *keys);
    solver->by_layout = kpi_arena_take(arena, solver->count, sizeof(void *));
    if (keys == NULL || solver->by_layout == NULL) {
        return false;
    }
    bool alike = true;
    for (uint32_t i = 0; i < solver->count; i++) {
        keys[i] = solver->entries[i].vehicle->layout << 32 | i;
        alike &= keys[i] >> 32 == keys[0] >> 32;
    }
    if (!alike) {
        kpi_sort(keys, solver->count);
    }
    for (uint32_t i = 0; i < solver->count; i++) {
        solver->by_layout[i] = &solver->entries[(uint32_t)keys[i]];
    }
    return true;
}

bool kpi_wheel_solver_list(struct kpi_wheel_solver *solver, struct kpi_arena *arena,
                           struct kpi_rows *rows, const uint32_t *bodies, float air_density)
{
    const struct kpi_vehicles *vehicles = solver->caster->vehicles;
    const struct kpi_scene *scene = solver->caster->scene;
    solver->rows = rows;
    solver->air_density = air_density;
    if (vehicles->pool.live == 0) {
        return true;
    }
    solver->entries = kpi_arena_take(arena, kpi_min_u32(rows->dynamic_count, vehicles->pool.live),
                                     sizeof *solver->entries);
    if (solver->entries == NULL) {
        return false;
    }
    uint32_t footings = 0;
    for (uint32_t i = 0; i < rows->dynamic_count; i++) {
        const struct kpi_body *body = kpi_body_at(scene, bodies[i]);
        if (body->vehicle == KPI_NONE) {
            continue;
        }
        struct kpi_vehicle *vehicle = kpi_vehicle_at(vehicles, body->vehicle);
        if (vehicle->arcade != KPI_NONE) {
            add_arcade_loads(&rows->loads[body->row], kpi_arcade_of(vehicles, vehicle), body);
            continue;
        }
        kpi_wheels_prefetch(vehicles, vehicle);
        solver->entries[solver->count++] =
            (struct kpi_wheel_entry){vehicle, body, body->row, footings};
        solver->any_recasts |= vehicle->recast_every != 0;
        for (uint32_t left = vehicle->moving_ground; left != 0; left &= left - 1) {
            footings++;
        }
    }
    return solver->count == 0 ||
           (add_footings(solver, arena, rows, footings) && sort_by_layout(solver, arena));
}

void kpi_wheel_solver_recast(struct kpi_wheel_solver *solver, uint32_t substep)
{
    solver->recast = false;
    for (uint32_t i = 0; i < solver->count && solver->any_recasts && substep > 0; i++) {
        const struct kpi_wheel_entry *entry = &solver->entries[i];
        const uint32_t every = entry->vehicle->recast_every;
        const kp_vec3 displacement = solver->rows->displacement[entry->row].linear;
        const kp_quat axes = solver->rows->frames[entry->row].rotation;
        // A chassis that has blown up must not be cast from.
        if (every != 0 && substep % every == 0 &&
            kpi_length(displacement) + fabsf(axes.w) < KPI_LONGEST) {
            kpi_vehicle_recast(solver->caster, entry->vehicle, displacement,
                               kpi_quat_multiply(axes, kpi_quat_inverse(entry->body->principal)));
            solver->recast = true;
        }
    }
}

// From the ground's centre of mass to where the wheel touches it now.
static kp_vec3 footing_arm(const struct kpi_footing *footing, const struct kpi_rows *rows)
{
    const kp_vec3 moved = kpi_sub(rows->displacement[footing->chassis_row].linear,
                                  rows->displacement[footing->ground_row].linear);
    return kpi_add(kpi_add(footing->between, footing->push.arm), moved);
}

void kpi_footings_view(const struct kpi_wheel_solver *solver)
{
    for (uint32_t i = 0; i < solver->footing_count; i++) {
        struct kpi_footing *footing = &solver->footings[i];
        const struct kpi_motion *velocity = &solver->rows->velocity[footing->ground_row];
        const struct kpi_motion *moved = &solver->rows->displacement[footing->ground_row];
        const kp_vec3 arm = footing_arm(footing, solver->rows);
        // A chassis goes straight in a substep, so it must follow the chord of turning ground, as
        // far as it turns with that. It does not turn with a stone that spins under its tire.
        const kp_vec3 orbit = kpi_cross(solver->rows->velocity[footing->chassis_row].angular,
                                        kpi_sub(arm, footing->push.arm));
        const kp_vec3 chord =
            kpi_cross(velocity->angular, kpi_add_scaled(arm, orbit, solver->h / 2));
        footing->view.velocity = kpi_add(velocity->linear, chord);
        footing->view.rise = kpi_dot(moved->linear, footing->normal) +
                             kpi_dot(moved->angular, kpi_cross(arm, footing->normal));
    }
}

void kpi_footings_push(const struct kpi_wheel_solver *solver)
{
    for (uint32_t i = 0; i < solver->footing_count; i++) {
        const struct kpi_footing *footing = &solver->footings[i];
        if (footing->sheet_impulse != NULL) {
            *footing->sheet_impulse = kpi_add(*footing->sheet_impulse, footing->push.impulse);
        }
        if (footing->share == 0) {
            continue;
        }
        const struct kpi_frame *frame = &solver->rows->frames[footing->ground_row];
        struct kpi_motion *velocity = &solver->rows->velocity[footing->ground_row];
        const kp_vec3 impulse = kpi_scale(footing->push.impulse, -footing->share);
        const kp_vec3 turn =
            kpi_unrotate(frame->rotation, kpi_cross(footing_arm(footing, solver->rows), impulse));
        velocity->linear = kpi_add_scaled(velocity->linear, impulse, frame->inverse_mass);
        velocity->angular =
            kpi_add(velocity->angular,
                    kpi_rotate(frame->rotation, kpi_times(turn, frame->inverse_inertia)));
    }
}
