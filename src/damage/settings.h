// The defaults and ranges of damage's settings.
#ifndef KPI_DAMAGE_SETTINGS_H
#define KPI_DAMAGE_SETTINGS_H

#include "base/fields.h"
#include "kingpin/damage.h"

#define KPI_SMALLEST_DENT_RADIUS 1e-3F // m

extern const struct kpi_layout kpi_damage_layout;
extern const struct kpi_layout kpi_dent_field_layout;
extern const struct kpi_layout kpi_dent_zone_layout;
extern const struct kpi_layout kpi_mount_layout;
extern const struct kpi_layout kpi_part_layout;

// The world's settings, with the part's overrides.
kp_damage_def kpi_part_settings(const kp_damage_def *world, const kp_part_def *part);

#endif
