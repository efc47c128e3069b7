#include "vehicle/wheel_solver.h"

#include "base/sort.h"
#include "vehicle/contact/follow.h"
#include "vehicle/contact/impulses.h"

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

bool kpi_wheel_solver_load(struct kpi_wheel_solver *solver, struct kpi_arena *arena,
                           struct kpi_solver_bodies *solver_bodies, const uint32_t *bodies)
{
    const struct kpi_vehicles *vehicles = solver->caster->vehicles;
    solver->bodies = solver_bodies;
    if (vehicles->pool.live == 0) {
        return true;
    }
    solver->entries =
        kpi_arena_take(arena, kpi_min_u32(solver_bodies->dynamic_count, vehicles->pool.live),
                       sizeof *solver->entries);
    if (solver->entries == NULL) {
        return false;
    }
    uint32_t followed = 0;
    for (uint32_t i = 0; i < solver_bodies->dynamic_count; i++) {
        const struct kpi_body *body = kpi_body_at(solver->caster->scene, bodies[i]);
        if (kpi_vehicle_of_body(body) == KPI_NONE) {
            continue;
        }
        struct kpi_vehicle *vehicle = kpi_vehicle_at(vehicles, kpi_vehicle_of_body(body));
        if (vehicle->wheel_count == 0) {
            continue;
        }
        kpi_wheels_prefetch(vehicles, vehicle);
        solver->entries[solver->count++] =
            (struct kpi_wheel_entry){.vehicle = vehicle,
                                     .body = body,
                                     .solver_index = body->solver_index,
                                     .first_ground_contact = solver->ground_contact_count};
        solver->ground_contact_count += kpi_bit_count(vehicle->moving_ground);
        followed += kpi_bit_count(vehicle->followed);
    }
    if (solver->count == 0) {
        return true;
    }
    solver->follows = followed > 0;
    solver->ground_contacts =
        kpi_arena_take(arena, solver->ground_contact_count, sizeof *solver->ground_contacts);
    solver->contacts =
        kpi_arena_take(arena, (size_t)followed * KPI_WHEEL_CONTACTS, sizeof *solver->contacts);
    return solver->ground_contacts != NULL && solver->contacts != NULL &&
           sort_by_layout(solver, arena) && solver->kernels->load(solver, arena);
}

static float inverse_mass_along(const struct kpi_frame *frame, kp_vec3 arm, kp_vec3 direction)
{
    const kp_vec3 lever = kpi_cross(arm, direction);
    return frame->inverse_mass + kpi_dot(lever, kpi_frame_inertia_divide(frame, lever));
}

static void weigh_grounds(const struct kpi_wheel_solver *solver)
{
    for (uint32_t i = 0; i < solver->ground_contact_count; i++) {
        struct kpi_ground_contact *contact = &solver->ground_contacts[i];
        if (contact->end.solver_index == KPI_FIXED_BODY) {
            continue;
        }
        const struct kpi_frame *frame = &solver->bodies->frames[contact->end.solver_index];
        const kp_vec3 arm = contact->end.arm;
        const kp_vec3 across = kpi_perpendicular(contact->normal);
        contact->view.inverse_mass_n =
            contact->sharers * inverse_mass_along(frame, arm, contact->normal);
        // The sum of two at right angles bounds that of any direction between them.
        contact->view.inverse_mass_t =
            contact->sharers * (inverse_mass_along(frame, arm, across) +
                                inverse_mass_along(frame, arm, kpi_cross(contact->normal, across)));
    }
}

static void view_grounds(const struct kpi_wheel_solver *solver)
{
    for (uint32_t i = 0; i < solver->ground_contact_count; i++) {
        struct kpi_ground_contact *contact = &solver->ground_contacts[i];
        const struct kpi_motion *velocity = &solver->bodies->velocity[contact->end.solver_index];
        contact->view.velocity = kpi_add(kpi_add(contact->end.carried, velocity->linear),
                                         kpi_cross(velocity->angular, contact->end.arm));
    }
}

static void push_grounds(const struct kpi_wheel_solver *solver)
{
    for (uint32_t i = 0; i < solver->ground_contact_count; i++) {
        const struct kpi_ground_contact *contact = &solver->ground_contacts[i];
        if (contact->deformable_impulse != NULL) {
            *contact->deformable_impulse = kpi_add(*contact->deformable_impulse, contact->impulse);
        }
        if (contact->end.solver_index != KPI_FIXED_BODY) {
            const struct kpi_frame *frame = &solver->bodies->frames[contact->end.solver_index];
            struct kpi_motion *velocity = &solver->bodies->velocity[contact->end.solver_index];
            velocity->linear =
                kpi_add_scaled(velocity->linear, contact->impulse, -frame->inverse_mass);
            velocity->angular =
                kpi_sub(velocity->angular,
                        kpi_frame_inertia_divide(
                            frame, kpi_add_scaled(kpi_cross(contact->end.arm, contact->impulse),
                                                  contact->normal, contact->twist)));
        }
    }
}

void kpi_wheel_solver_warm_start(struct kpi_wheel_solver *solver, uint32_t substep)
{
    if (solver->count == 0) {
        return;
    }
    kpi_wheels_follow(solver, (float)substep * solver->h);
    weigh_grounds(solver);
    view_grounds(solver);
    solver->kernels->warm_start(solver);
    push_grounds(solver);
    // Wheel contacts do not last, so this stands in for their warm start.
    kpi_wheel_contacts_solve(solver, false);
}

void kpi_wheel_solver_solve(const struct kpi_wheel_solver *solver)
{
    if (solver->count == 0) {
        return;
    }
    view_grounds(solver);
    solver->kernels->solve(solver);
    push_grounds(solver);
    kpi_wheel_contacts_solve(solver, true);
}
