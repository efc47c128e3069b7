// The reference car drives through a wall of boxes and a row of round things, and brakes.
#include "runner/scenes.h"
#include "runner/track.h"

#include <math.h>

enum {
    WALL_BASE = 6,
    WALL_BOXES = WALL_BASE * (WALL_BASE + 1) / 2,
    ROUND_THINGS = 9
};

#define HALF_SIZE 0.3F // m, of every thing
#define DENSITY 60.0F  // kg/m^3
#define SPEED 15.0     // m/s
#define BRAKING_AT 2.5 // s
#define DURATION 8.0   // s
#define MOVED 0.5      // m

struct skittles {
    kp_body bodies[WALL_BOXES + ROUND_THINGS];
    kp_position starts[WALL_BOXES + ROUND_THINGS];
    uint32_t count;
};

static void stand(kp_world *world, struct skittles *skittles, kp_shape_def shape, kp_pose pose)
{
    shape.density = DENSITY;
    skittles->starts[skittles->count] = pose.position;
    skittles->bodies[skittles->count] = add_body(world, KP_BODY_DYNAMIC, pose);
    add_shape(world, skittles->bodies[skittles->count++], shape);
}

static void stand_all(kp_world *world, struct skittles *skittles)
{
    for (uint32_t row = 0; row < WALL_BASE; row++) {
        for (uint32_t i = 0; i < WALL_BASE - row; i++) {
            const double x = (i - 0.5 * (WALL_BASE - row - 1)) * 2.1 * HALF_SIZE;
            stand(world, skittles, box_of(HALF_SIZE, HALF_SIZE, HALF_SIZE),
                  pose_at(x, (2.0 * row + 1) * HALF_SIZE, 15));
        }
    }
    static const uint32_t kinds[] = {KP_SHAPE_SPHERE, KP_SHAPE_CAPSULE, KP_SHAPE_CYLINDER};
    for (uint32_t i = 0; i < ROUND_THINGS; i++) {
        kp_shape_def shape = shape_of_kind(kinds[i % LENGTH(kinds)]);
        shape.radius = shape.half_height = HALF_SIZE;
        const double height = (shape.kind == KP_SHAPE_CAPSULE ? 2 : 1) * HALF_SIZE;
        stand(world, skittles, shape, pose_at(kp_sin(2.0 * i), height, 22.0 + i));
    }
}

static void play(struct run *run)
{
    const kp_vehicle car = add_reference_car(run->world, add_slope(run->world, 0, 0));
    struct skittles skittles = {0};
    stand_all(run->world, &skittles);
    run_settle(run, 1);
    start_rolling(run->world, car, SPEED);

    watch_vehicle(run->telemetry, "car", car);
    watch_body(run->telemetry, "box", skittles.bodies[WALL_BASE / 2]);
    run->duration = DURATION;
    while (run_until(run, DURATION)) {
        const kp_vehicle_input input = {.size = sizeof input,
                                        .brake = run->time > BRAKING_AT ? 0.5F : 0};
        must(kp_vehicle_set_input(run->world, car, &input, WHY));
    }

    uint32_t moved = 0;
    double lowest = INFINITY;
    for (uint32_t i = 0; i < skittles.count; i++) {
        const kp_position now = body_state(run->world, skittles.bodies[i]).center;
        moved += distance(now, skittles.starts[i]) > MOVED;
        lowest = fmin(lowest, now.y);
    }
    run_finish(run);
    report_say("A car drives at %g m/s through %u boxes, balls, capsules and drums, and brakes.",
               SPEED, skittles.count);
    report_number("knocked_over", "knocked over", moved, 0, "");
    report_number("lowest_m", "lowest centre", lowest, 3, "m");
}

const struct scene skittles_scene = {"skittles", "A car scatters a wall of boxes", play};
