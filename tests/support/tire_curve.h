// PAC2002's pure-slip forces at zero camber, in double, to judge a tire's coefficients by.
#ifndef TESTS_SUPPORT_TIRE_CURVE_H
#define TESTS_SUPPORT_TIRE_CURVE_H

#include "kingpin/tire.h"

double tire_pure_force_x(const kp_tire_def *tire, double load, double slip_ratio);

// `slip` is the tangent of the slip angle.
double tire_pure_force_y(const kp_tire_def *tire, double load, double slip);

#endif
