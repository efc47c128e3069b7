#include "solver/solver_bodies.h"

#include "base/fields.h"
#include "body/body_mass.h"

static const struct kpi_frame IMMOVABLE_FRAME = {.rotation = {0, 0, 0, 1}};
static const struct kpi_loads NO_LOADS = {.inertia = {1, 1, 1}};

static void clear_solver_body(const struct kpi_solver_bodies *solver_bodies, uint32_t solver_index)
{
    solver_bodies->velocity[solver_index] = (struct kpi_motion){0};
    solver_bodies->displacement[solver_index] = (struct kpi_motion){0};
    solver_bodies->frames[solver_index] = IMMOVABLE_FRAME;
    solver_bodies->loads[solver_index] = NO_LOADS;
}

bool kpi_solver_bodies_take(struct kpi_solver_bodies *solver_bodies, struct kpi_arena *arena,
                            uint32_t count, uint32_t kinematic_copies)
{
    // Velocities, displacements and frames share one piece, so one offset leads from each to the
    // next.
    _Static_assert(sizeof(struct kpi_frame) == sizeof(struct kpi_motion), "records of one size");
    const uint32_t capacity = 2 + count + kinematic_copies + KPI_WIDEST_LANES;
    solver_bodies->velocity =
        kpi_arena_take(arena, 3 * (size_t)capacity, sizeof(struct kpi_motion));
    solver_bodies->loads = kpi_arena_take(arena, capacity, sizeof(struct kpi_loads));
    if (solver_bodies->velocity == NULL || solver_bodies->loads == NULL) {
        return false;
    }
    solver_bodies->displacement = solver_bodies->velocity + capacity;
    solver_bodies->frames = (void *)(solver_bodies->displacement + capacity);
    solver_bodies->count = 1 + count;
    solver_bodies->dynamic_count = count;
    solver_bodies->gains = NULL;
    solver_bodies->spare = capacity - 1;
    clear_solver_body(solver_bodies, KPI_FIXED_BODY);
    clear_solver_body(solver_bodies, solver_bodies->spare);
    for (uint32_t i = 0; i < KPI_WIDEST_LANES; i++) {
        clear_solver_body(solver_bodies, solver_bodies->count + i);
    }
    return true;
}

uint32_t kpi_solver_bodies_add_kinematic(struct kpi_solver_bodies *solver_bodies,
                                         const struct kpi_body *body)
{
    clear_solver_body(solver_bodies, solver_bodies->count + KPI_WIDEST_LANES);
    solver_bodies->velocity[solver_bodies->count] =
        (struct kpi_motion){.linear = body->linear, .angular = body->angular};
    solver_bodies->frames[solver_bodies->count].rotation =
        kpi_quat_multiply(body->rotation, body->principal);
    return solver_bodies->count++;
}

// False for NaN.
static bool is_sane(kp_vec3 linear, kp_vec3 angular)
{
    return kpi_length_squared(linear) + kpi_length_squared(angular) <=
           6 * KPI_FASTEST * KPI_FASTEST;
}

bool kpi_solver_bodies_store_position(const struct kpi_solver_bodies *solver_bodies,
                                      struct kpi_body *body)
{
    const struct kpi_motion *velocity = &solver_bodies->velocity[body->solver_index];
    const struct kpi_motion *displacement = &solver_bodies->displacement[body->solver_index];
    const kp_position position =
        kpi_displace(body->position, kpi_flush_vector(displacement->linear));
    if (!is_sane(velocity->linear, velocity->angular) ||
        !is_sane(displacement->linear, displacement->angular) ||
        kpi_largest(kpi_absolute(kpi_narrow(position))) > KPI_FARTHEST) {
        return false;
    }
    body->position = position;
    return true;
}

bool kpi_body_check_loads(struct kpi_body *body, float dt)
{
    kp_vec3 linear = body->linear;
    kp_vec3 angular = body->angular;
    if (kpi_length_squared(body->force) + kpi_length_squared(body->torque) != 0) {
        linear = kpi_add_scaled(linear, body->force, dt / body->mass);
        angular = kpi_add_scaled(angular, kpi_body_inertia_divide(body, body->torque), dt);
        body->flags |= (body->flags & KPI_BODY_LEANS) == 0 ? KPI_BODY_RESTLESS : 0;
    }
    return is_sane(linear, angular);
}
