// The 235/60R16 sample tire of MSC Software's Adams, as Project Chrono distributes it: its PAC2002
// coefficients for pure and combined slip, at zero camber.
#ifndef COMMON_SAMPLE_TIRE_H
#define COMMON_SAMPLE_TIRE_H

#include "kingpin/tire.h"

// As published, with no relaxation lag, aligning moment or rolling resistance.
kp_tire_def sample_tire(void);

// Without the terms that make left differ from right, and driving from braking.
kp_tire_def sample_tire_symmetric(void);

// Gives the tire this peak friction, both ways and at any load.
void tire_set_friction(kp_tire_def *tire, double friction);

#endif
