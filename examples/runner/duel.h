// The game that netplay plays: player 0 tows a trailer, and player 1 rams it with the hotrod. All
// that happens follows from the world and the two pads, so that it can be rolled back.
#ifndef RUNNER_DUEL_H
#define RUNNER_DUEL_H

#include "common/build.h"

#define DUEL_DURATION 5.0 // s

// One player's input for one step.
struct pad {
    int8_t throttle; // %
    int8_t steer;    // %
    uint8_t brakes;
    uint8_t drops_crate;
};

// The game's own state, which is rolled back with the world.
struct duel {
    kp_vehicle cars[2];
    kp_vehicle trailer;
    kp_joint hitch;
    uint32_t crates;
    uint32_t hits;
};

struct duel duel_build(kp_world *world);

// What a player does at a step. It stands for a person: only their own process calls it.
struct pad duel_pad(uint32_t player, uint32_t step, double dt);

// Before a step: counts the last one's hits, and obeys the two pads.
void duel_obey(kp_world *world, struct duel *duel, const struct pad *pads);

#endif
