// Where the three cameras go.
#ifndef KPI_CUES_CAMERA_H
#define KPI_CUES_CAMERA_H

#include "base/fields.h"
#include "kingpin/camera.h"

// What a camera follows, in the world.
struct kpi_camera_subject {
    kp_position origin; // Of its offsets.
    kp_position center; // A point inside it.
    kp_vec3 forward;
    kp_vec3 up;
    kp_vec3 gravity;

    // How far the camera's box gets from `start` along the unit `direction`, up to `distance`.
    float (*sweep)(const struct kpi_camera_subject *subject, const kp_camera *camera,
                   const kp_pose *start, kp_vec3 direction, float distance);
    const void *context;
};

extern const struct kpi_layout kpi_camera_layout;

void kpi_camera_update(kp_camera *camera, const struct kpi_camera_subject *subject, double dt,
                       kp_camera_view *out);

#endif
