// The resolver of collision flags, which needs no world.
#include "base/fields.h"
#include "collision/flags.h"
#include "kingpin/body.h"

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
