#include "solver/rows.h"

#include "base/fields.h"
#include "collision/body_mass.h"

static const struct kpi_frame IMMOVABLE_FRAME = {.rotation = {0, 0, 0, 1}};
static const struct kpi_loads NO_LOADS = {.inertia = {1, 1, 1}};

static void clear_row(const struct kpi_rows *rows, uint32_t row)
{
    rows->velocity[row] = (struct kpi_motion){0};
    rows->displacement[row] = (struct kpi_motion){0};
    rows->frames[row] = IMMOVABLE_FRAME;
    rows->loads[row] = NO_LOADS;
}

bool kpi_rows_take(struct kpi_rows *rows, struct kpi_arena *arena, uint32_t count, uint32_t guests)
{
    // Velocities, displacements and frames share one piece, so one offset leads from each to the
    // next.
    _Static_assert(sizeof(struct kpi_frame) == sizeof(struct kpi_motion), "rows of one size");
    const uint32_t capacity = 2 + count + guests + KPI_WIDEST_LANES;
    rows->velocity = kpi_arena_take(arena, 3 * (size_t)capacity, sizeof(struct kpi_motion));
    rows->loads = kpi_arena_take(arena, capacity, sizeof(struct kpi_loads));
    if (rows->velocity == NULL || rows->loads == NULL) {
        return false;
    }
    rows->displacement = rows->velocity + capacity;
    rows->frames = (void *)(rows->displacement + capacity);
    rows->count = 1 + count;
    rows->dynamic_count = count;
    rows->spare = capacity - 1;
    clear_row(rows, KPI_FIXED_ROW);
    clear_row(rows, rows->spare);
    for (uint32_t i = 0; i < KPI_WIDEST_LANES; i++) {
        clear_row(rows, rows->count + i);
    }
    return true;
}

uint32_t kpi_rows_add_guest(struct kpi_rows *rows, const struct kpi_body *body)
{
    clear_row(rows, rows->count + KPI_WIDEST_LANES);
    rows->velocity[rows->count] =
        (struct kpi_motion){.linear = body->linear, .angular = body->angular};
    rows->frames[rows->count].rotation = kpi_quat_multiply(body->rotation, body->principal);
    return rows->count++;
}

// False for NaN.
static bool is_sane(kp_vec3 linear, kp_vec3 angular)
{
    return kpi_length_squared(linear) + kpi_length_squared(angular) <=
           6 * KPI_FASTEST * KPI_FASTEST;
}

bool kpi_rows_store_position(const struct kpi_rows *rows, struct kpi_body *body)
{
    const struct kpi_motion *velocity = &rows->velocity[body->row];
    const struct kpi_motion *displacement = &rows->displacement[body->row];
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
