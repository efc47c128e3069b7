#include "runner/modes.h"

#include "common/build.h"

#include <complex.h>
#include <math.h>
#include <string.h>

enum {
    ROOT_ITERATIONS = 200
};

void mode_fit_add(struct mode_fit *fit, const double *sample)
{
    const uint32_t n = fit->signals;
    if (fit->held++ >= 2) {
        for (uint32_t row = 0; row < 2 * n; row++) {
            for (uint32_t k = 0; k < 3 * n; k++) {
                fit->sums[row][k] +=
                    fit->past[row] * (k < 2 * n ? fit->past[k] : sample[k - 2 * n]);
            }
        }
    }
    memmove(fit->past + n, fit->past, n * sizeof *sample);
    memcpy(fit->past, sample, n * sizeof *sample);
}

// Gauss-Jordan. The matrix is positive definite, and so needs no pivoting.
static void eliminate(struct mode_fit *fit)
{
    const uint32_t n = fit->signals;
    for (uint32_t pivot = 0; pivot < 2 * n; pivot++) {
        const double diagonal = fit->sums[pivot][pivot];
        for (uint32_t k = 0; k < 3 * n; k++) {
            fit->sums[pivot][k] /= diagonal;
        }
        for (uint32_t row = 0; row < 2 * n; row++) {
            const double factor = row == pivot ? 0 : fit->sums[row][pivot];
            for (uint32_t k = 0; k < 3 * n; k++) {
                fit->sums[row][k] -= factor * fit->sums[pivot][k];
            }
        }
    }
}

// With next = A last + B second_last, an entry of z^2 - A z - B.
static double complex entry(const struct mode_fit *solved, uint32_t row, uint32_t column,
                            double complex z)
{
    const uint32_t n = solved->signals;
    return (row == column ? z * z : 0) - solved->sums[column][2 * n + row] * z -
           solved->sums[n + column][2 * n + row];
}

static double complex determinant(const struct mode_fit *solved, double complex z)
{
    if (solved->signals == 1) {
        return entry(solved, 0, 0, z);
    }
    return entry(solved, 0, 0, z) * entry(solved, 1, 1, z) -
           entry(solved, 0, 1, z) * entry(solved, 1, 0, z);
}

// Durand and Kerner's iteration.
static void find_roots(const struct mode_fit *solved, double complex *roots, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        roots[i] = cpow(0.4 + 0.9 * I, i);
    }
    for (int iteration = 0; iteration < ROOT_ITERATIONS; iteration++) {
        for (uint32_t i = 0; i < count; i++) {
            double complex spread = 1;
            for (uint32_t k = 0; k < count; k++) {
                spread *= k == i ? 1 : roots[i] - roots[k];
            }
            roots[i] -= determinant(solved, roots[i]) / spread;
        }
    }
}

void mode_fit_solve(const struct mode_fit *fit, struct mode *modes)
{
    struct mode_fit solved = *fit;
    eliminate(&solved);
    double complex roots[2 * MOST_MODES];
    find_roots(&solved, roots, 2 * fit->signals);

    // An oscillation is a pair of conjugate roots. A mode that does not oscillate stays NaN.
    uint32_t found = 0;
    for (uint32_t i = 0; i < fit->signals; i++) {
        modes[i] = (struct mode){NAN, NAN};
    }
    for (uint32_t i = 0; i < 2 * fit->signals && found < fit->signals; i++) {
        const double complex rate = clog(roots[i]) / fit->interval;
        if (cimag(roots[i]) > 1e-9) {
            modes[found++] = (struct mode){cabs(rate) / (2 * PI), -creal(rate) / cabs(rate)};
        }
    }
    if (found == 2 && modes[0].frequency > modes[1].frequency) {
        const struct mode faster = modes[0];
        modes[0] = modes[1];
        modes[1] = faster;
    }
}
