// Finds the modes of a free oscillation from samples of it (Prony's method). Each sample is fitted
// as a linear function of the two before it, and the modes are that function's eigenvalues. Unlike
// counting peaks, this tells apart two modes of nearly one frequency.
#ifndef RUNNER_MODES_H
#define RUNNER_MODES_H

#include <stdint.h>

enum {
    MOST_MODES = 2
};

// Of as many signals as there are modes. Signals decay to zero, and several runs can be fitted
// together. Start it as {.signals = 1 or 2, .interval = ...}.
struct mode_fit {
    uint32_t signals;
    double interval; // s between samples
    uint32_t held;   // Samples of this run so far. Set it to 0 to begin another.
    double past[2 * MOST_MODES];
    double sums[2 * MOST_MODES][3 * MOST_MODES]; // The normal equations, and their right sides.
};

struct mode {
    double frequency; // Hz, undamped.
    double damping;   // The ratio to critical; negative if it grows.
};

void mode_fit_add(struct mode_fit *fit, const double *sample);

// Gives one mode for each signal, the slowest first.
void mode_fit_solve(const struct mode_fit *fit, struct mode *modes);

#endif
