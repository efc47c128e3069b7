// A run as a picture: a map of its paths from above, beside plots over time.
#ifndef RUNNER_PICTURE_H
#define RUNNER_PICTURE_H

#include "runner/portrait.h"
#include "runner/telemetry.h"

// The telemetry has at least one sample. Portraits, unless null, go above the rest.
void picture_write(const char *path, const char *title, const struct telemetry *telemetry,
                   struct portraits *portraits);

#endif
