// The vehicles that can be asked for by name or by file.
#ifndef RUNNER_GARAGE_H
#define RUNNER_GARAGE_H

#include "common/build.h"

enum {
    LONGEST_WARNINGS = 16384
};

// What readers of files had to say, a line each.
struct warnings {
    char text[LONGEST_WARNINGS];
};

struct garage_entry {
    const char *name; // Null past the last.
    const char *summary;
};

struct garage_entry garage_entry(uint32_t index);

// Stands the vehicle on `ground`, whose Y is the ground's normal. Gives up if there is no such one.
kp_vehicle garage_add(kp_world *world, const char *name_or_file, kp_pose ground);

// Writes a vehicle file.
void garage_save(const kp_world *world, kp_vehicle vehicle, const char *path);

// Reads a .tir file, and adds to the warnings.
kp_tire_def garage_read_tire(const char *path, struct warnings *warnings);

#endif
