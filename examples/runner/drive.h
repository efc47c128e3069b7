// The proving ground: one vehicle on an endless plane, with its inputs held.
#ifndef RUNNER_DRIVE_H
#define RUNNER_DRIVE_H

#include "runner/run.h"

void drive(struct run *run);

#endif
