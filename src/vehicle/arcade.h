// The arcade chassis: forces on a body that has no wheels.
#ifndef KPI_VEHICLE_ARCADE_H
#define KPI_VEHICLE_ARCADE_H

#include "kingpin/arcade.h"
#include "vehicle/vehicle.h"

struct kpi_arcade {
    struct kpi_slot slot;
    kp_arcade_def def;
    kp_vec3 force;  // N throughout this step, in world axes.
    kp_vec3 torque; // N m
};

struct kpi_arcade_setting {
    const struct kpi_body *ground; // What it rests on, or null.
    kp_vec3 gravity;               // m/s^2
    float air_density;             // kg/m^3
    float dt;                      // s
};

extern const struct kpi_layout kpi_arcade_layout;

KPI_INLINE struct kpi_arcade *kpi_arcade_of(const struct kpi_vehicles *vehicles,
                                            const struct kpi_vehicle *vehicle)
{
    return (struct kpi_arcade *)vehicles->arcades.records.items + vehicle->arcade;
}

// Sets the force and torque for a step, once the driver has had its turn.
void kpi_arcade_command(struct kpi_arcade *arcade, const struct kpi_vehicle *vehicle,
                        const struct kpi_body *body, const struct kpi_arcade_setting *setting);

#endif
