// Finds the ground under each wheel. The candidates are the chassis' pairs, so no tree is walked.
#ifndef KPI_VEHICLE_WHEEL_CAST_H
#define KPI_VEHICLE_WHEEL_CAST_H

#include "collision/broad_phase.h"
#include "vehicle/vehicle.h"

struct kpi_wheel_caster {
    const struct kpi_vehicles *vehicles;
    struct kpi_scene *scene;
    const struct kpi_broad_phase *broad;
    float dt;          // s: the step.
    uint32_t substeps; // In it.
};

// At the start of a step, once the chassis has been visited. Writes only to the vehicle.
void kpi_vehicle_cast(const struct kpi_wheel_caster *caster, struct kpi_vehicle *vehicle);

// After that: wakes what the wheels stand on.
void kpi_vehicle_rouse_ground(const struct kpi_wheel_caster *caster,
                              const struct kpi_vehicle *vehicle);

// Within the step, with the chassis displaced and turned to `rotation`. It looks only at static
// shapes, and leaves the wheels that stand on anything else as they are.
void kpi_vehicle_recast(const struct kpi_wheel_caster *caster, const struct kpi_vehicle *vehicle,
                        kp_vec3 displacement, kp_quat rotation);

// Call before casting for these bodies, from 1 to KPI_RAYS_AT_ONCE. If the first is a vehicle that
// stands on a mesh, that mesh is fetched from memory under all of them at once.
void kpi_vehicles_warm_ground(const struct kpi_wheel_caster *caster, const uint32_t *bodies,
                              uint32_t count);

#endif
