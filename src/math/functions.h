// Elementary functions that give the same bits everywhere, unlike the C library's, and rotations
// made from them.
#ifndef KPI_MATH_FUNCTIONS_H
#define KPI_MATH_FUNCTIONS_H

#include "math/vector.h"

// Good to about 1e-13. Angles beyond 1e9, or not finite, count as 0.
void kpi_sin_cos(double angle, double *sine, double *cosine);
double kpi_atan2(double y, double x);

// `base` is not negative.
double kpi_power(double base, double exponent);

// The equal angle from -pi to pi.
float kpi_wrap_angle(float angle);

// The turn about `turn` by its length.
kp_quat kpi_quat_of_turn(kp_vec3 turn);

// The shortest turn that gives the rotation.
kp_vec3 kpi_turn_of_quat(kp_quat rotation);

// The matrix is a rotation.
kp_quat kpi_quat_of_matrix(const struct kpi_matrix *m);

// Splits a symmetric matrix into rotation * diagonal * rotation^-1, and returns the diagonal.
kp_vec3 kpi_diagonalize(const struct kpi_matrix *symmetric, kp_quat *rotation);

// A curve that is linear between its points and flat outside them. `x` never falls; where it
// repeats, the later point holds from there on.
float kpi_curve_at(const float *x, const float *y, uint32_t count, float at);

#endif
