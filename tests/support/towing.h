// Hitching, for tests. Each call asserts that the library accepts it.
#ifndef TESTS_SUPPORT_TOWING_H
#define TESTS_SUPPORT_TOWING_H

#include "support/linkage.h"

// The defaults, for two vehicles that are to be lined up.
kp_hitch_def hitch_between(kp_vehicle tower, kp_vehicle trailer);
kp_joint hitch_up(kp_world *world, kp_hitch_def def);

// Creates a preset, and hitches it behind `tower` by their fittings.
struct car hitch_preset(const struct car *tower, uint32_t preset);

struct car car_of_preset(kp_world *world, uint32_t preset, kp_pose pose);
struct car car_of_vehicle(kp_world *world, kp_vehicle vehicle);
kp_towing_state trailer_state(const struct car *car);
uint32_t brake_lights_of(const struct car *car);

#endif
