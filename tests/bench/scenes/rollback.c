// The fleet, with a snapshot and a restore after every step. Only those two are timed.
#include "bench/scenes.h"

#include <stdlib.h>
#include <string.h>

struct rollback {
    struct trial fleet; // Shares this trial's stage.
    kp_snapshot *snapshot;
    size_t size;
    char *state; // These two stand for the world and the snapshot in the baseline.
    char *copy;
};

static struct trial start_fleet(struct stage stage, double scale)
{
    struct trial fleet = {
        .stage = stage, .data = must_allocate(fleet_scene.data_size, 1), .scale = scale};
    fleet_scene.build(&fleet);
    return fleet;
}

static void step_fleet(struct trial *fleet)
{
    fleet_scene.step(fleet);
    fleet->step++;
}

static void build(struct trial *trial)
{
    struct rollback *rollback = trial->data;
    rollback->fleet = start_fleet(trial->stage, trial->scale);
    must(kp_snapshot_create(NULL, NULL, &rollback->snapshot, WHY));
    must(kp_snapshot_take(trial->stage.world, rollback->snapshot, WHY));
    const size_t room = 2 * kp_snapshot_size(rollback->snapshot);
    rollback->state = memset(must_allocate(room, 1), 1, room);
    rollback->copy = memset(must_allocate(room, 1), 1, room);
    rollback->size = room;
}

static void advance(struct trial *trial)
{
    struct rollback *rollback = trial->data;
    step_fleet(&rollback->fleet);
    if (trial->stage.engine == ENGINE_BASELINE) {
        must(kp_snapshot_take(trial->stage.world, rollback->snapshot, WHY));
        trial->bytes = kp_snapshot_size(rollback->snapshot);
        if (trial->bytes > rollback->size) {
            give_up("the fleet's snapshot has outgrown the baseline's buffers");
        }
        // It is as fresh in the cache as a world that has just been stepped.
        memset(rollback->state, (int)trial->step, trial->bytes);
    }
}

static void take_and_restore(struct trial *trial)
{
    const struct rollback *rollback = trial->data;
    if (trial->stage.engine == ENGINE_BASELINE) {
        void *(*volatile const copy)(void *, const void *, size_t) = memcpy;
        copy(rollback->copy, rollback->state, trial->bytes);
        copy(rollback->state, rollback->copy, trial->bytes);
    } else {
        must(kp_snapshot_take(trial->stage.world, rollback->snapshot, WHY));
        must(kp_snapshot_restore(trial->stage.world, rollback->snapshot, WHY));
    }
}

static void judge(struct trial *trial)
{
    struct rollback *rollback = trial->data;
    struct trial plain = start_fleet(stage_create(ENGINE_KINGPIN, KP_LANES_WIDEST), trial->scale);
    while (plain.step < rollback->fleet.step) {
        step_fleet(&plain);
    }
    uint64_t hashes[2];
    must(kp_world_hash(trial->stage.world, &hashes[0], WHY));
    must(kp_world_hash(plain.stage.world, &hashes[1], WHY));
    trial->figures[0] = hashes[0] == hashes[1];
    trial->bytes = kp_snapshot_size(rollback->snapshot);
    stage_destroy(&plain.stage);
    kp_snapshot_destroy(rollback->snapshot);
    free(plain.data);
    free(rollback->fleet.data);
    free(rollback->state);
    free(rollback->copy);
}

const struct bench_scene rollback_scene = {
    .name = "rollback",
    .summary = "a snapshot and a restore of fleet, against two copies of as many bytes",
    .rival = ENGINE_BASELINE,
    .steps = BENCH_STEPS,
    .data_size = sizeof(struct rollback),
    .figures = {"hash_equal"},
    .build = build,
    .before_step = advance,
    .step = take_and_restore,
    .finish = judge,
};
