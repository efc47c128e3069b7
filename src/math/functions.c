#include "math/functions.h"

#define LOG_OF_TWO 0.69314718055994530942
#define HALF_PI_HIGH 1.57079632673412561417    // The first 33 bits of pi / 2,
#define HALF_PI_LOW 6.07710050650619224932e-11 // and the rest.
#define LARGEST_ANGLE 1e9
#define LARGEST_LOGARITHM 700.0

enum {
    JACOBI_SWEEPS = 12
};

static int32_t nearest_integer(double value)
{
    return (int32_t)(value < 0 ? value - 0.5 : value + 0.5);
}

KPI_INLINE double polynomial(const double *coefficients, uint32_t count, double x)
{
    double sum = coefficients[count - 1];
    KPI_UNROLLED
    for (uint32_t i = count - 1; i-- > 0;) {
        sum = sum * x + coefficients[i];
    }
    return sum;
}

void kpi_sin_cos(double angle, double *sine, double *cosine)
{
    // Taylor series, within an eighth of a turn of the nearest quarter.
    static const double odd[] = {1.0,          -1.0 / 6,        1.0 / 120,         -1.0 / 5040,
                                 1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800.0};
    static const double even[] = {1.0,         -1.0 / 2,       1.0 / 24,        -1.0 / 720,
                                  1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600, -1 / 87178291200.0};
    if (!(fabs(angle) <= LARGEST_ANGLE)) {
        angle = 0;
    }
    const int32_t quarters = nearest_integer(angle * (2 / KPI_PI));
    const double x = (angle - quarters * HALF_PI_HIGH) - quarters * HALF_PI_LOW;
    const double s = x * polynomial(odd, KPI_COUNT(odd), x * x);
    const double c = polynomial(even, KPI_COUNT(even), x * x);
    const double turned[] = {s, c, -s, -c};
    *sine = turned[(uint32_t)quarters % 4];
    *cosine = turned[((uint32_t)quarters + 1) % 4];
}

// x + sign x^3 / 3 + x^5 / 5 + ...: the arc tangent for sign -1, the hyperbolic one for +1.
static double odd_series(double x, double sign)
{
    static const double terms[] = {1.0,      1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9,
                                   1.0 / 11, 1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19};
    return x * polynomial(terms, KPI_COUNT(terms), sign * x * x);
}

double kpi_atan2(double y, double x)
{
    const double root_of_three = 1.7320508075688772;
    const bool steep = fabs(y) > fabs(x);
    if (!steep && x == 0) {
        return 0;
    }
    const double ratio = steep ? fabs(x) / fabs(y) : fabs(y) / fabs(x);
    // Beyond 15 degrees, measure from 30.
    double angle =
        ratio <= 2 - root_of_three
            ? odd_series(ratio, -1)
            : KPI_PI / 6 + odd_series((ratio * root_of_three - 1) / (root_of_three + ratio), -1);
    angle = steep ? KPI_PI / 2 - angle : angle;
    angle = x < 0 ? KPI_PI - angle : angle;
    return y < 0 ? -angle : angle;
}

static double exponential(double x)
{
    if (!(fabs(x) < LARGEST_LOGARITHM)) {
        return x > 0 ? DBL_MAX : 0;
    }
    const int32_t doublings = nearest_integer(x / LOG_OF_TWO);
    const double rest = x - doublings * LOG_OF_TWO;
    double sum = 1;
    for (int32_t i = 12; i > 0; i--) {
        sum = 1 + sum * rest / i;
    }
    const uint64_t bits = (uint64_t)(doublings + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return sum * power;
}

double kpi_power(double base, double exponent)
{
    if (!(base > 0 && base <= DBL_MAX)) {
        return exponent == 0 ? 1 : base;
    }
    int32_t doublings = 0;
    for (; base > 1.4; doublings++) {
        base /= 2;
    }
    for (; base < 0.7; doublings--) {
        base *= 2;
    }
    const double logarithm = doublings * LOG_OF_TWO + 2 * odd_series((base - 1) / (base + 1), 1);
    return exponential(exponent * logarithm);
}

float kpi_wrap_angle(float angle)
{
    if (!(fabsf(angle) <= LARGEST_ANGLE)) {
        return 0;
    }
    return (float)(angle - 2 * KPI_PI * nearest_integer(angle / (2 * KPI_PI)));
}

kp_quat kpi_quat_of_turn(kp_vec3 turn)
{
    const float z = kpi_length_squared(turn);
    if (!(z > 0)) {
        return KPI_IDENTITY;
    }
    if (z < 0.25F) {
        // Up to half a radian, Taylor's series to the sixth power leaves only rounding.
        const kp_vec3 little =
            kpi_scale(turn, 0.5F - z * (1.0F / 48 - z * (1.0F / 3840 - z * (1.0F / 645120))));
        return (kp_quat){little.x, little.y, little.z,
                         1 - z * (0.125F - z * (1.0F / 384 - z * (1.0F / 46080)))};
    }
    const float angle = sqrtf(z);
    double sine;
    double cosine;
    kpi_sin_cos(0.5 * angle, &sine, &cosine);
    const kp_vec3 part = kpi_scale(turn, (float)(sine / angle));
    return (kp_quat){part.x, part.y, part.z, (float)cosine};
}

kp_vec3 kpi_turn_of_quat(kp_quat rotation)
{
    const kp_vec3 part = kpi_scale(kpi_quat_vector(rotation), kpi_sign(rotation.w));
    const double angle = 2 * kpi_atan2(kpi_length(part), fabsf(rotation.w));
    return kpi_scale(kpi_unit_or(part, KPI_ZERO), (float)angle);
}

kp_quat kpi_quat_of_matrix(const struct kpi_matrix *m)
{
    // Each row is the quaternion times four times one of its parts; the largest is best
    // conditioned.
    const kp_quat rows[] = {
        {1 + m->x.x - m->y.y - m->z.z, m->x.y + m->y.x, m->x.z + m->z.x, m->y.z - m->z.y},
        {m->x.y + m->y.x, 1 - m->x.x + m->y.y - m->z.z, m->y.z + m->z.y, m->z.x - m->x.z},
        {m->x.z + m->z.x, m->y.z + m->z.y, 1 - m->x.x - m->y.y + m->z.z, m->x.y - m->y.x},
        {m->y.z - m->z.y, m->z.x - m->x.z, m->x.y - m->y.x, 1 + m->x.x + m->y.y + m->z.z}};
    const kp_vec3 diagonal = {rows[0].x, rows[1].y, rows[2].z};
    return kpi_quat_unit(rows[rows[3].w >= kpi_largest(diagonal) ? 3 : kpi_largest_axis(diagonal)]);
}

// One Jacobi rotation: clears a[p][q], and turns the columns of `axes` to match.
static void jacobi_rotate(double a[3][3], double axes[3][3], uint32_t p, uint32_t q)
{
    if (fabs(a[p][q]) <= 1e-7 * sqrt(fabs(a[p][p] * a[q][q]))) {
        return;
    }
    const double ratio = (a[q][q] - a[p][p]) / (2 * a[p][q]);
    const double tangent = (ratio < 0 ? -1 : 1) / (fabs(ratio) + sqrt(ratio * ratio + 1));
    const double cosine = 1 / sqrt(tangent * tangent + 1);
    const double sine = tangent * cosine;
    const uint32_t r = 3 - p - q;
    const double rp = a[r][p];
    a[p][p] -= tangent * a[p][q];
    a[q][q] += tangent * a[p][q];
    a[p][q] = a[q][p] = 0;
    a[r][p] = a[p][r] = cosine * rp - sine * a[r][q];
    a[r][q] = a[q][r] = sine * rp + cosine * a[r][q];
    for (uint32_t i = 0; i < 3; i++) {
        const double old = axes[p][i];
        axes[p][i] = cosine * old - sine * axes[q][i];
        axes[q][i] = sine * old + cosine * axes[q][i];
    }
}

kp_vec3 kpi_diagonalize(const struct kpi_matrix *symmetric, kp_quat *rotation)
{
    const struct kpi_matrix *m = symmetric;
    double a[3][3] = {{m->x.x, m->x.y, m->x.z}, {m->x.y, m->y.y, m->y.z}, {m->x.z, m->y.z, m->z.z}};
    double axes[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (uint32_t sweep = 0; sweep < JACOBI_SWEEPS; sweep++) {
        jacobi_rotate(a, axes, 0, 1);
        jacobi_rotate(a, axes, 0, 2);
        jacobi_rotate(a, axes, 1, 2);
    }
    const struct kpi_matrix turn = {{(float)axes[0][0], (float)axes[0][1], (float)axes[0][2]},
                                    {(float)axes[1][0], (float)axes[1][1], (float)axes[1][2]},
                                    {(float)axes[2][0], (float)axes[2][1], (float)axes[2][2]}};
    *rotation = kpi_quat_of_matrix(&turn);
    return (kp_vec3){(float)a[0][0], (float)a[1][1], (float)a[2][2]};
}

float kpi_curve_at(const float *x, const float *y, uint32_t count, float at)
{
    if (at < x[0]) {
        return y[0];
    }
    for (uint32_t i = 1; i < count; i++) {
        if (at < x[i]) {
            return y[i - 1] + (y[i] - y[i - 1]) * ((at - x[i - 1]) / (x[i] - x[i - 1]));
        }
    }
    return y[count - 1];
}
