// Rigs of Rods files on the proving ground.
#ifndef RUNNER_TRUCKS_H
#define RUNNER_TRUCKS_H

#include "runner/garage.h"

// By its ending, in any letter case.
bool is_truck_file(const char *path);

// Stands it on `ground`, facing along its Z, and adds to the warnings. Unless `friction` is NaN,
// `surface` is changed to give its nodes that peak friction.
kp_softbody truck_add(kp_world *world, const char *path, kp_pose ground, kp_material surface,
                      double friction, struct warnings *warnings);

#endif
