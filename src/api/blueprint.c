// Blueprints of presets.
#include "blueprint/blueprint.h"

const char *kp_preset_name(uint32_t preset)
{
    return kpi_preset_name(preset);
}

kp_result kp_preset_find(const char *name, uint32_t *out, kp_error *error)
{
    KPI_NEED(name, error);
    KPI_NEED(out, error);
    return kpi_preset_find((struct kpi_span){name, strlen(name)}, out, error);
}

kp_result kp_blueprint_from_preset(uint32_t preset, kp_allocator allocator, void *context,
                                   kp_blueprint **out, kp_error *error)
{
    kp_blueprint *blueprint = NULL;
    KPI_NEED(out, error);
    KPI_TRY(kpi_blueprint_create(allocator, context, &blueprint, error));
    return kpi_blueprint_hand_over(blueprint, kpi_preset_fill(blueprint, preset, error), out);
}

void kp_blueprint_destroy(kp_blueprint *blueprint)
{
    kpi_blueprint_destroy(blueprint);
}
