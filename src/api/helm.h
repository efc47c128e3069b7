// What the calls of the driver, the driveline and the cues need of a vehicle, rigid or soft.
#ifndef KPI_API_HELM_H
#define KPI_API_HELM_H

#include "api/api.h"

struct kpi_helm {
    kp_vehicle vehicle;
    struct kpi_driver *driver;
    uint32_t wheel_count;
};

kp_result kpi_find_helm(const kp_world *world, kp_vehicle vehicle, struct kpi_helm *out,
                        kp_error *error);

// Call after changing its driver or its driveline: works out what follows, and wakes it.
void kpi_helm_changed(kp_world *world, const struct kpi_helm *helm);

// Where it is, for its pipes and cameras.
struct kpi_helm_place {
    kp_pose pose;
    kp_position center;
    kp_vec3 forward;
    kp_vec3 up;
    kp_body body; // That a camera passes through, or 0.
};

struct kpi_helm_place kpi_helm_place(const kp_world *world, const struct kpi_helm *helm);

#endif
