// The parts of collision flags that need no world: the resolver, and the builders of simple models.
#include "api/geometry.h"

#include "base/fields.h"
#include "collision/flags.h"
#include "geometry/fit.h"
#include "geometry/hull.h"
#include "geometry/mesh.h"
#include "kingpin/body.h"
#include "math/functions.h"

static const kp_collision_setup collision_setup_defaults = {.size = sizeof(kp_collision_setup),
                                                            .flags = KP_COLLIDER_DEFAULTS,
                                                            .has_triangles = 1,
                                                            .has_cylinder = 1};

static const struct kpi_field collision_setup_fields[] = {
    KPI_FIELD(kp_collision_setup, flags, UNSIGNED, 0, KPI_ALL_COLLISION_FLAGS, ""),
    KPI_FIELD(kp_collision_setup, model, UNSIGNED, 0, KP_MODEL_PRIMITIVE, ""),
    KPI_FIELD(kp_collision_setup, body_type, UNSIGNED, 0, KP_BODY_DYNAMIC, ""),
    KPI_FIELD(kp_collision_setup, has_triangles, UNSIGNED, 0, 1, ""),
    KPI_FIELD(kp_collision_setup, has_cylinder, UNSIGNED, 0, 1, ""),
};

static const struct kpi_layout collision_setup_layout =
    KPI_LAYOUT(kp_collision_setup, collision_setup_defaults, collision_setup_fields);

void kp_collision_setup_init(kp_collision_setup *setup, uint32_t size)
{
    kpi_struct_init(setup, size, &collision_setup_defaults);
}

void kp_resolution_init(kp_resolution *resolution, uint32_t size)
{
    kpi_struct_clear(resolution, size);
}

kp_result kp_collision_resolve(const kp_collision_setup *setup, uint32_t question,
                               kp_resolution *out, kp_error *error)
{
    kp_collision_setup checked;
    KPI_TRY(kpi_struct_read(&collision_setup_layout, setup, &checked, error));
    KPI_TRY(kpi_check_range("question", question, KP_QUESTION_RIGID_BODY, KP_QUESTION_WORLD, "",
                            error));
    const struct kpi_verdict verdict = kpi_flags_resolve(&checked, question);
    kp_resolution resolution = {
        .size = sizeof resolution, .meets = verdict.meets, .flag = verdict.flag};
    struct kpi_writer writer = kpi_writer_start(resolution.reason, sizeof resolution.reason);
    kpi_write(&writer, "%s%s", verdict.cause, verdict.effect);
    return kpi_struct_write(out, &resolution, error);
}

kp_result kp_dop_create(const kp_vec3 *points, uint32_t count, uint32_t kind,
                        kp_allocator allocator, void *context, kp_geometry **out, kp_error *error)
{
    KPI_NEED(points, error);
    KPI_NEED(out, error);
    KPI_TRY(kpi_check_index("kind", kind, KP_DOP_26 + 1, error));
    KPI_TRY(kpi_check_count("count", count, 1, KPI_MESH_MOST_VERTICES, error));
    KPI_TRY(kpi_check_points("point", points, count, error));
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
    KPI_TRY(kpi_check_points("point", points, count, error));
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
