// The driver: turns a host's input into pedals, a direction and a steering angle, and works the
// driveline. Rigid and soft vehicles each hold one.
#ifndef KPI_DRIVELINE_DRIVER_H
#define KPI_DRIVELINE_DRIVER_H

#include "driveline/driveline.h"
#include "kingpin/steering.h"
#include "kingpin/vehicle.h"
#include "math/vector.h"

// The host's input, clamped.
struct kpi_controls {
    float throttle;
    float brake;
    float handbrake;
    float steer;
    float clutch;
};

enum {
    KPI_SWITCH_HEAD_LIGHTS = 1,
    KPI_SWITCH_UNOCCUPIED = 2
};

struct kpi_driver {
    struct kpi_controls input;
    uint32_t driveline; // In the world's store, or KPI_NONE.
    uint32_t cues;      // Likewise.
    float smooth_steer; // Before the curve.

    // What it does in this step.
    int32_t direction;
    float throttle;
    float brake;
    float handbrake;
    float steering;
    int32_t last_direction; // The last that was not 0.
    uint32_t busy;          // 1 if it is driving or steering, so that the vehicle may not sleep.
    uint32_t switches;      // KPI_SWITCH_ bits.
    kp_driver_def def;

    // What kp_vehicle_follow_path() remembers.
    float path_distance; // m along its path.
    float path_trim;     // 1/m of curvature that it steers for, beyond what it wants.
    float path_throttle; // The pedals as it left them, whatever input the host has set since.
    float path_brake;
};

// How the vehicle moves over its ground at the start of the step.
struct kpi_driver_senses {
    float forward_speed; // m/s
    float planar_speed;  // m/s
    float throttle_cut;  // The share of the throttle that stability control or a rider takes away.
    struct kpi_road road;
};

extern const struct kpi_layout kpi_driver_layout;
extern const struct kpi_schema kpi_driver_schema;

// Neutral input, the default settings and no driveline.
void kpi_driver_init(struct kpi_driver *driver);

// Takes checked input, and tells whether it differs from the last.
bool kpi_driver_set_input(struct kpi_driver *driver, const kp_vehicle_input *input);

// Lets go of all input, and of what smoothing remembers.
void kpi_driver_release(struct kpi_driver *driver);

// Once a step, before the substeps. Also calls kpi_driveline_step().
void kpi_driver_step(struct kpi_driver *driver, const struct kpi_drivelines *drivelines,
                     const struct kpi_driver_senses *senses, float dt);

// The share of a fading hydro's factor that is left: all up to 20 km/h, and none from 40 km/h.
KPI_INLINE float kpi_speed_fade(float planar_speed)
{
    const float from = 20 / 3.6F; // m/s
    const float to = 40 / 3.6F;
    return kpi_clamp((to - planar_speed) / (to - from), 0, 1);
}

// The axis, clamped and scaled; 0 if the speed is negative or either is not finite.
float kpi_steering_shape(const kp_driver_def *def, float axis, float speed);

#endif
