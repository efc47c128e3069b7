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

static void load_motion(const struct kpi_rows *rows, uint32_t row, const struct kpi_body *body)
{
    rows->velocity[row] = (struct kpi_motion){.linear = body->linear, .angular = body->angular};
    rows->displacement[row] = (struct kpi_motion){0};
    rows->frames[row].rotation = kpi_quat_multiply(body->rotation, body->principal);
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

void kpi_rows_load(const struct kpi_rows *rows, const struct kpi_scene *scene,
                   const uint32_t *bodies, uint32_t first, uint32_t end, kp_vec3 gravity)
{
    for (uint32_t row = first + 1; row <= end; row++) {
        kpi_prefetch_all(kpi_body_at(scene, bodies[kpi_min_u32(row + 2, end - 1)]),
                         sizeof(struct kpi_body));
        struct kpi_body *body = kpi_body_at(scene, bodies[row - 1]);
        const float largest = kpi_largest(body->inertia);
        const bool tumbles =
            kpi_smallest(body->inertia) < largest && (body->flags & KP_BODY_NO_GYROSCOPIC) == 0;
        body->row = row;
        load_motion(rows, row, body);
        rows->frames[row].inverse_inertia = kpi_reciprocal(body->inertia);
        rows->frames[row].inverse_mass = 1 / body->mass;
        rows->loads[row] = (struct kpi_loads){
            .acceleration = kpi_add_scaled(kpi_scale(gravity, body->gravity_scale), body->force,
                                           rows->frames[row].inverse_mass),
            .linear_damping = body->linear_damping,
            .torque = body->torque,
            .angular_damping = body->angular_damping,
            .inertia = body->inertia,
            .gyroscopic = tumbles ? 1.0F : 0.0F};
    }
}

uint32_t kpi_rows_add_guest(struct kpi_rows *rows, const struct kpi_body *body)
{
    clear_row(rows, rows->count + KPI_WIDEST_LANES);
    load_motion(rows, rows->count, body);
    return rows->count++;
}

// False for NaN.
static bool is_sane(kp_vec3 linear, kp_vec3 angular)
{
    return kpi_length_squared(linear) + kpi_length_squared(angular) <=
           6 * KPI_FASTEST * KPI_FASTEST;
}

bool kpi_rows_store(const struct kpi_rows *rows, struct kpi_body *body)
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
    // Going by the turn, not through the principal axes and back, leaves a body at rest exactly
    // as it was.
    const kp_quat start = kpi_quat_multiply(body->rotation, body->principal);
    const kp_quat turn =
        kpi_quat_multiply(rows->frames[body->row].rotation, kpi_quat_inverse(start));
    const kp_quat end = kpi_quat_unit(kpi_quat_multiply(turn, body->rotation));
    body->rotation =
        (kp_quat){kpi_flush(end.x), kpi_flush(end.y), kpi_flush(end.z), kpi_flush(end.w)};
    body->position = position;
    body->linear = kpi_flush_vector(velocity->linear);
    body->angular = kpi_flush_vector(velocity->angular);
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
