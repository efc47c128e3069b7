// Hydros: distance joints whose position motor follows an input.
#ifndef KPI_JOINT_HYDRO_H
#define KPI_JOINT_HYDRO_H

#include "joint/joint.h"
#include "kingpin/hydro.h"
#include "vehicle/vehicle.h"

// The bodies of `def` are live, as is its vehicle unless that is 0.
kp_result kpi_hydro_create(struct kpi_joints *joints, struct kpi_scene *scene,
                           const struct kpi_vehicles *vehicles, const kp_hydro_def *def,
                           uint32_t *out, kp_error *error);
kp_result kpi_hydro_set_def(struct kpi_joint *joint, struct kpi_scene *scene,
                            const struct kpi_vehicles *vehicles, const kp_hydro_def *def,
                            kp_error *error);
kp_hydro_def kpi_hydro_get_def(const struct kpi_scene *scene, const struct kpi_joint *joint);

// Before a step: wakes the hydros whose input has changed.
void kpi_hydros_wake(const struct kpi_joints *joints, struct kpi_scene *scene,
                     const struct kpi_vehicles *vehicles);

// After the drivers: sets the length that each hydro that is awake makes for.
void kpi_hydros_aim(const struct kpi_joints *joints, const struct kpi_scene *scene,
                    const struct kpi_vehicles *vehicles);

#endif
