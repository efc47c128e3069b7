// A wheel against one plane that no search of shapes has found: that of a cast down its strut, or
// the host's road.
#ifndef KPI_VEHICLE_CONTACT_SINGLE_PLANE_H
#define KPI_VEHICLE_CONTACT_SINGLE_PLANE_H

#include "kingpin/test_rig.h"
#include "vehicle/contact/search.h"

// The sine past which a steep face moves a ray's patch no further.
#define KPI_MOST_RAY_PITCH 0.2F

#define KPI_STRUT_HEADROOM 0.5F // Of the radius: how far above the bump stop a buried wheel looks.

// From the hub to where the tire's forces act, in vehicle axes.
kp_vec3 kpi_wheel_patch_offset(const struct kpi_wheel_probe *probe,
                               const struct kpi_tire_touch *touch);

// Looks down to `below` m under the hub. Returns false, and leaves `planes`, if it finds nothing.
bool kpi_wheel_cast_for_plane(const struct kpi_wheel_probe *probe,
                              const struct kpi_wheel_obstacle *obstacle, float below,
                              struct kpi_wheel_planes *planes);

// `time` is in s since the step began.
struct kpi_wheel_planes kpi_wheel_plane_of_road(const struct kpi_wheel_probe *probe,
                                                const kp_wheel_road *road, float time);

#endif
