#include "vehicle/contact/rays.h"

#include "geometry/wide.h"

// Lanes count cells in float, so a longer height field is left to the general ray.
#define LONGEST_FIELD (1U << 22) // samples

// The one static shape that may be under the wheels, or KPI_NONE if there is none, or more.
static uint32_t only_floor(const struct kpi_wheel_caster *caster, const struct kpi_vehicle *vehicle)
{
    const struct kpi_scene *scene = caster->scene;
    uint32_t floor = KPI_NONE;
    for (uint32_t i = kpi_body_at(scene, vehicle->body)->first_pair; i != KPI_NONE;) {
        const struct kpi_pair *pair = kpi_pair_at(caster->broad, i);
        const uint32_t end = kpi_pair_end(pair, vehicle->body);
        i = pair->next[end];
        if (pair->near && pair->shape != KPI_NONE &&
            kpi_shape_stops_wheels(scene, kpi_shape_at(scene, pair->shape), vehicle)) {
            if (floor != KPI_NONE) {
                return KPI_NONE;
            }
            floor = pair->shape;
        }
    }
    return floor;
}

static struct kpi_floor describe_floor(const struct kpi_scene *scene, uint32_t index)
{
    const struct kpi_shape *shape = kpi_shape_at(scene, index);
    const struct kpi_solid solid = kpi_shape_solid(scene, shape, (kp_position){0, 0, 0});
    const bool is_plain = kpi_solid_is_plain(&solid); // Any other is left to the general ray.
    struct kpi_floor floor = {
        .rotation = KPI_IDENTITY,
        .origin = solid.center,
        .mesh = is_plain && shape->kind == KP_SHAPE_MESH ? kpi_mesh_of(solid.form.geometry) : NULL,
        .shape = index,
        .slots = solid.slots,
        .material = kpi_shape_material(scene, shape, 0)};
    if (is_plain && kpi_form_has_triangles(&solid.form)) {
        floor.rotation = kpi_shape_rotation(scene, shape);
        floor.is_turned = kpi_quat_is_turned(floor.rotation);
    }
    const struct kpi_height_field *field = kpi_height_field_of(solid.form.geometry);
    if (is_plain && shape->kind == KP_SHAPE_HEIGHT_FIELD &&
        kpi_max_u32(field->columns, field->rows) <= LONGEST_FIELD) {
        floor.field = field;
        floor.cells_per_x = (float)field->cells_per_x;
        floor.cells_per_z = (float)field->cells_per_z;
        floor.last_column = (float)(field->columns - 2);
        floor.last_row = (float)(field->rows - 2);
        floor.is_edited = field->edits.root != NULL;
        floor.is_uniform = !field->has_slots && (floor.slots & 1U) != 0;
    }
    return floor;
}

static const struct kpi_floor *find_floor(struct kpi_cast_batch *batch, uint32_t shape)
{
    for (uint32_t i = 0; i < batch->floor_count; i++) {
        if (batch->floors[i].shape == shape) {
            return &batch->floors[i];
        }
    }
    if (batch->floor_count == KPI_FLOORS_AT_ONCE) {
        kpi_cast_batch_finish(batch);
        batch->floor_count = 0;
    }
    batch->floors[batch->floor_count] = describe_floor(batch->caster->scene, shape);
    return &batch->floors[batch->floor_count++];
}

// Splits a distance in cells into the nearest cell up to the last, and what is left.
KPI_INLINE int32_t split_cells(double cells, float last, float *left)
{
    const int32_t whole = (int32_t)kpi_clamp((float)cells, 0, last);
    *left = (float)(cells - whole);
    return whole;
}

static void take_cast_input(struct kpi_cast_input *cast_input, const struct kpi_scene *scene,
                            struct kpi_vehicle *vehicle, const struct kpi_floor *floor)
{
    const struct kpi_body *body = kpi_body_at(scene, vehicle->body);
    const struct kpi_material *material = kpi_material_at(scene, floor->material);
    kpi_wide origin = kpi_wide_sub(body->position, floor->origin);
    if (floor->is_turned) {
        const struct kpi_matrix axes = kpi_matrix_of(floor->rotation);
        origin = kpi_unapply_wide(&axes, origin);
    }
    cast_input->rows.rotation = body->rotation;
    cast_input->rows.frame = vehicle->frame;
    cast_input->rows.center = body->center;
    cast_input->rows.grip = material->grip;
    cast_input->rows.linear = body->linear;
    cast_input->rows.rolling = material->rolling_resistance;
    cast_input->rows.origin = kpi_narrow(origin);
    cast_input->rows.lost = kpi_offset(origin, kpi_widen(cast_input->rows.origin));
    cast_input->position = body->position;
    cast_input->floor = floor;
    cast_input->vehicle = vehicle;
    const struct kpi_height_field *field = floor->field;
    cast_input->column = split_cells(field ? origin.x * field->cells_per_x : 0, floor->last_column,
                                     &cast_input->rows.cell_u);
    cast_input->row = split_cells(field ? origin.z * field->cells_per_z : 0, floor->last_row,
                                  &cast_input->rows.cell_v);
}

static void follow_all_wheels(const struct kpi_wheel_caster *caster, struct kpi_vehicle *vehicle)
{
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        struct kpi_wheel *wheel = kpi_wheel_at(caster->vehicles, vehicle, i);
        if (wheel->released) {
            kpi_wheel_lose_ground(wheel, KPI_PATH_DIRECTION, 0);
        } else {
            vehicle->followed |= 1U << i;
        }
    }
}

void kpi_cast_batch_add(struct kpi_cast_batch *batch, struct kpi_vehicle *vehicle)
{
    const bool has_company = kpi_vehicle_find_nearby(batch->caster, vehicle);
    const uint32_t shape = vehicle->only_rays && !has_company && vehicle->host_wheels == 0
                               ? only_floor(batch->caster, vehicle)
                               : KPI_NONE;
    if (shape == KPI_NONE) {
        follow_all_wheels(batch->caster, vehicle);
        return;
    }
    const struct kpi_floor *floor = find_floor(batch, shape);
    take_cast_input(&batch->cast_inputs[batch->count++], batch->caster->scene, vehicle, floor);
    if (batch->count == KPI_CAST_INPUTS_AT_ONCE) {
        kpi_cast_batch_finish(batch);
    }
}

void kpi_cast_batch_finish(struct kpi_cast_batch *batch)
{
    batch->kernel(batch->caster, batch->cast_inputs, batch->count);
    batch->count = 0;
}
