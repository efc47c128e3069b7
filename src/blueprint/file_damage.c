// The sections of a vehicle file for its dent field and parts.
#include "blueprint/file_sections.h"
#include "damage/settings.h"

static const struct kpi_field mount_part_field =
    KPI_FIELD(struct kpi_blueprint_mount, part, SIGNED, -1, KP_MAX_PARTS - 1, "");

const struct kpi_section kpi_damage_sections[KPI_SECTION_KINDS - KPI_SECTION_DENT_FIELD] = {
    {"dent_field", &kpi_dent_field_layout, KPI_SECTION_GROWS(dent_fields, 1)},
    {"dent_zone", &kpi_dent_zone_layout, KPI_SECTION_GROWS(zones, KP_MAX_DENT_ZONES)},
    {"part", &kpi_part_layout, KPI_SECTION_GROWS(parts, KP_MAX_PARTS)},
    {"mount", &kpi_mount_layout, .extra = &mount_part_field,
     KPI_SECTION_GROWS(mounts, (uint32_t)KP_MAX_PARTS *KP_MAX_MOUNTS)},
};

uint32_t kpi_section_override(uint32_t kind, const struct kpi_field *field)
{
    switch (kind == KPI_SECTION_PART ? field->offset : 0) {
    case offsetof(kp_part_def, overrides):
        return KPI_NONE;
    case offsetof(kp_part_def, swing_damping):
        return KP_OVERRIDE_SWING_DAMPING;
    case offsetof(kp_part_def, swing_spring):
        return KP_OVERRIDE_SWING_SPRING;
    case offsetof(kp_part_def, stop_bounce):
        return KP_OVERRIDE_STOP_BOUNCE;
    case offsetof(kp_part_def, bump_response):
        return KP_OVERRIDE_BUMP_RESPONSE;
    case offsetof(kp_part_def, dented_collision):
        return KP_OVERRIDE_DENTED_COLLISION;
    default:
        return 0;
    }
}
