// Slide nodes, and the implicit spring that they share with couplers.
#ifndef KPI_SOFTBODY_RAILS_H
#define KPI_SOFTBODY_RAILS_H

#include "softbody/beams.h"

// The impulse, N s, with which a spring pulls over a substep of `h`, by backward Euler: stable
// between any masses. `stretch` is what it would be at the substep's end without the spring, `rate`
// how fast that grows, and `mobility` the 1/kg between its ends.
KPI_INLINE float kpi_spring_impulse(float spring, float damping, float stretch, float rate,
                                    float mobility, float h)
{
    return h * (spring * stretch + damping * rate) / (1 + h * mobility * (h * spring + damping));
}

// Puts each slide node on the nearest segment of its rail.
void kpi_slides_renew(const struct kpi_soft *soft);

// In each substep, between the change of velocity and the move.
void kpi_slides_solve(const struct kpi_soft *soft, float h);

#endif
