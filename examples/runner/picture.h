// A run as a picture: a map of its paths from above, beside plots over time.
#ifndef RUNNER_PICTURE_H
#define RUNNER_PICTURE_H

#include "runner/telemetry.h"

// The telemetry has at least one sample.
void picture_write(const char *path, const char *title, const struct telemetry *telemetry);

#endif
