// Measures the manoeuvres in simulation, and sets them beside what is calculated for them.
#ifndef RUNNER_VALIDATE_H
#define RUNNER_VALIDATE_H

#include "runner/options.h"

// Returns false if a result misses its tolerance at a rate that the tolerances are meant for.
bool validate(const struct options *options);

#endif
