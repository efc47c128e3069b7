// Building geometry, and fitting simple models around it.
#include "base/fields.h"
#include "geometry/fit.h"
#include "geometry/height_field.h"
#include "geometry/hull.h"
#include "geometry/mesh.h"
#include "kingpin/collision_flags.h"
#include "math/functions.h"

#define FINEST_SPACING 1e-4F // m

// `name` is that of one point.
static kp_result check_geometry_points(const char *name, const kp_vec3 *points, uint32_t count,
                                       kp_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        KPI_TRY(kpi_error_within(kpi_check_vector("position", &points[i], KPI_LONGEST, "m", error),
                                 name, i, error));
    }
    return KP_OK;
}

static kp_result check_geometry_slots(const uint8_t *slots, uint32_t count, bool holes,
                                      kp_error *error)
{
    for (uint32_t i = 0; slots != NULL && i < count; i++) {
        if (slots[i] >= KPI_MATERIAL_SLOTS && !(holes && slots[i] == KP_SLOT_HOLE)) {
            return kpi_error_within(kpi_check_index("slot", slots[i], KPI_MATERIAL_SLOTS, error),
                                    "triangle", i, error);
        }
    }
    return KP_OK;
}

kp_result kp_hull_create(const kp_vec3 *points, uint32_t count, kp_allocator allocator,
                         void *context, kp_geometry **out, kp_error *error)
{
    KPI_NEED(points, error);
    KPI_NEED(out, error);
    if (count < 4) {
        return KPI_FAIL(error, KP_ERROR_INVALID,
                        "the hull is degenerate: count is %u; it must be at least 4", count);
    }
    KPI_TRY(kpi_check_count("count", count, 0, KPI_HULL_MOST_POINTS, error));
    KPI_TRY(check_geometry_points("point", points, count, error));
    struct kpi_memory memory = {allocator, context, 0};
    return kpi_hull_create(points, count, &memory, out, error);
}

kp_result kp_mesh_create(const kp_vec3 *vertices, uint32_t vertex_count, const uint32_t *indices,
                         const uint8_t *slots, uint32_t triangle_count, kp_allocator allocator,
                         void *context, kp_geometry **out, kp_error *error)
{
    KPI_NEED(vertices, error);
    KPI_NEED(indices, error);
    KPI_NEED(out, error);
    KPI_TRY(kpi_check_count("vertex_count", vertex_count, 3, KPI_MESH_MOST_VERTICES, error));
    KPI_TRY(kpi_check_count("triangle_count", triangle_count, 1, KPI_MESH_MOST_TRIANGLES, error));
    KPI_TRY(check_geometry_points("vertex", vertices, vertex_count, error));
    for (uint32_t i = 0; i < 3 * triangle_count; i++) {
        KPI_TRY(kpi_error_within(kpi_check_index("vertex index", indices[i], vertex_count, error),
                                 "triangle", i / 3, error));
    }
    KPI_TRY(check_geometry_slots(slots, triangle_count, false, error));
    const struct kpi_mesh_source source = {vertices, indices, slots, vertex_count, triangle_count};
    struct kpi_memory memory = {allocator, context, 0};
    return kpi_mesh_create(&source, &memory, out, error);
}

static kp_result check_geometry_grid(const struct kpi_field_source *source, kp_error *error)
{
    KPI_TRY(kpi_check_count("columns", source->columns, 2, UINT32_MAX, error));
    KPI_TRY(kpi_check_count("rows", source->rows, 2, UINT32_MAX, error));
    if ((uint64_t)(source->columns - 1) * (source->rows - 1) > KPI_FIELD_MOST_CELLS) {
        return KPI_FAIL(error, KP_ERROR_LIMIT,
                        "columns is %u and rows is %u; the limit is %u cells", source->columns,
                        source->rows, KPI_FIELD_MOST_CELLS);
    }
    KPI_TRY(kpi_check_range("spacing_x", source->spacing_x, FINEST_SPACING,
                            KPI_LONGEST / (float)(source->columns - 1), "m", error));
    return kpi_check_range("spacing_z", source->spacing_z, FINEST_SPACING,
                           KPI_LONGEST / (float)(source->rows - 1), "m", error);
}

kp_result kp_height_field_create(const float *heights, const uint8_t *slots, uint32_t columns,
                                 uint32_t rows, float spacing_x, float spacing_z,
                                 kp_allocator allocator, void *context, kp_geometry **out,
                                 kp_error *error)
{
    KPI_NEED(heights, error);
    KPI_NEED(out, error);
    const struct kpi_field_source source = {heights, slots, columns, rows, spacing_x, spacing_z};
    KPI_TRY(check_geometry_grid(&source, error));
    for (uint32_t i = 0; i < columns * rows; i++) {
        KPI_TRY(kpi_error_within(
            kpi_check_range("height", heights[i], -KPI_LONGEST, KPI_LONGEST, "m", error), "sample",
            i, error));
    }
    KPI_TRY(check_geometry_slots(slots, 2 * (columns - 1) * (rows - 1), true, error));
    const struct kpi_memory memory = {allocator, context, 0};
    return kpi_height_field_create(&source, &memory, out, error);
}

kp_result kp_dop_create(const kp_vec3 *points, uint32_t count, uint32_t kind,
                        kp_allocator allocator, void *context, kp_geometry **out, kp_error *error)
{
    KPI_NEED(points, error);
    KPI_NEED(out, error);
    KPI_TRY(kpi_check_index("kind", kind, KP_DOP_26 + 1, error));
    KPI_TRY(kpi_check_count("count", count, 1, KPI_MESH_MOST_VERTICES, error));
    KPI_TRY(check_geometry_points("point", points, count, error));
    struct kpi_memory memory = {allocator, context, 0};
    return kpi_dop_create(points, count, kind, &memory, out, error);
}

kp_result kp_shape_def_fit(const kp_vec3 *points, uint32_t count, uint32_t kind,
                           kp_allocator allocator, void *context, kp_shape_def *def,
                           kp_error *error)
{
    KPI_NEED(points, error);
    KPI_NEED(def, error);
    if (def->size < offsetof(kp_shape_def, density)) {
        return KPI_FAIL(error, KP_ERROR_INVALID,
                        "def has a size of %u; call kp_shape_def_init() first", def->size);
    }
    if (kind != KP_SHAPE_BOX && kind != KP_SHAPE_SPHERE && kind != KP_SHAPE_CYLINDER) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "kind is %u; it must be a box, sphere or cylinder",
                        kind);
    }
    KPI_TRY(kpi_check_count("count", count, 1, KPI_HULL_MOST_POINTS, error));
    KPI_TRY(check_geometry_points("point", points, count, error));
    struct kpi_memory memory = {allocator, context, 0};
    struct kpi_convex fitted;
    KPI_TRY(kpi_convex_fit(points, count, kind, &memory, &fitted, error));
    def->kind = kind;
    def->position = fitted.center;
    def->rotation = kpi_quat_of_matrix(&fitted.axes);
    def->half_extents = kind == KP_SHAPE_BOX ? fitted.form.half : def->half_extents;
    def->radius = kind != KP_SHAPE_BOX ? fitted.form.radius : def->radius;
    def->half_height = kind == KP_SHAPE_CYLINDER ? fitted.form.half.y : def->half_height;
    return KP_OK;
}

uint64_t kp_geometry_hash(const kp_geometry *geometry)
{
    return geometry != NULL ? kpi_geometry_hash(geometry) : 0;
}

void kp_geometry_release(kp_geometry *geometry)
{
    kpi_geometry_release(geometry);
}
