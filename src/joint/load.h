// The load that a joint has carried over the last 1/60 s, whatever the time step.
#ifndef KPI_JOINT_LOAD_H
#define KPI_JOINT_LOAD_H

#include "math/vector.h"

#define KPI_LOAD_TIME (1.0F / 60) // s
#define KPI_LOAD_BINS 4U          // Spans that it is cut into.

// A force and a torque, or their impulses, in world axes.
struct kpi_wrench {
    kp_vec3 linear;
    kp_vec3 angular;
};

struct kpi_load_window {
    struct kpi_wrench bins[KPI_LOAD_BINS + 1]; // Impulses, newest first.
    float fill; // The share of the newest that has passed; as much of the oldest has expired.
};

KPI_INLINE struct kpi_wrench kpi_wrench_add(struct kpi_wrench a, struct kpi_wrench b, float factor)
{
    return (struct kpi_wrench){kpi_add_scaled(a.linear, b.linear, factor),
                               kpi_add_scaled(a.angular, b.angular, factor)};
}

KPI_INLINE struct kpi_wrench kpi_wrench_rotate(kp_quat turn, struct kpi_wrench a)
{
    return (struct kpi_wrench){kpi_rotate(turn, a.linear), kpi_rotate(turn, a.angular)};
}

// Moves the window on by a substep of `h` seconds, over which `impulse` acted.
void kpi_load_add(struct kpi_load_window *window, struct kpi_wrench impulse, float h);

struct kpi_wrench kpi_load_mean(const struct kpi_load_window *window);

// The share of `impulse` that can be added before a mean passes its limit, of which 0 is none.
// It is 1 only if the joint holds.
float kpi_load_bearable(const struct kpi_load_window *window, struct kpi_wrench impulse, float h,
                        float force_limit, float torque_limit);

#endif
