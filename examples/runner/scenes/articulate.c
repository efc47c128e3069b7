// Three 4x4s stand on humps, each with a diagonal pair of wheels hanging, and try to drive off.
#include "runner/scenes.h"

#include <math.h>

#define HUMP_HEIGHT 0.34F  // m: just more than the suspension can twist.
#define HUMP_TOP 0.5F      // m from its middle to the end of its flat top
#define HUMP_FOOT 1.7F     // m from its middle to its foot
#define HUMP_WIDTH 0.4F    // m to each side
#define SILL_HEIGHT 0.02F  // m, of the sills that the wheel on top rests between
#define SILL_LENGTH 0.05F  // m to each side
#define SILL_GAP 0.15F     // m from the hub's plumb line to each sill
#define LANE_WIDTH 6.0     // m
#define CLEAR_DISTANCE 6.0 // m: past the humps.
#define DURATION 8.0       // s

// In the order in which the preset cycles through them.
static const struct {
    const char *name;
    const char *key;
    const char *label;
} lanes[] = {
    {"open", "open_m", "open differentials"},
    {"locked", "locked_m", "locked differentials"},
    {"split", "split_m", "split differentials"},
};

static void add_hump(kp_world *world, double x, double z)
{
    kp_vec3 corners[8];
    for (uint32_t i = 0; i < LENGTH(corners); i++) {
        const float reach = i < 4 ? HUMP_FOOT : HUMP_TOP;
        corners[i] = (kp_vec3){i % 2 == 0 ? HUMP_WIDTH : -HUMP_WIDTH, i < 4 ? 0 : HUMP_HEIGHT,
                               i / 2 % 2 == 0 ? reach : -reach};
    }
    kp_geometry *hull = NULL;
    must(kp_hull_create(corners, LENGTH(corners), NULL, NULL, &hull, WHY));
    const kp_body hump = add_body(world, KP_BODY_STATIC, pose_at(x, 0, z));
    const kp_shape_def shape = shape_of_kind(KP_SHAPE_HULL);
    must(kp_shape_create(world, hump, &shape, hull, NULL, WHY));
    kp_geometry_release(hull);
    for (int side = -1; side <= 1; side += 2) {
        kp_shape_def sill = box_of(HUMP_WIDTH, SILL_HEIGHT, SILL_LENGTH);
        sill.position = (kp_vec3){0, HUMP_HEIGHT, (float)side * (SILL_GAP + SILL_LENGTH)};
        add_shape(world, hump, sill);
    }
}

static kp_vehicle add_twisted_4x4(kp_world *world, uint32_t lane)
{
    const kp_pose pose = pose_at(lane * LANE_WIDTH, 0.6 * HUMP_HEIGHT, 0);
    kp_vehicle car = 0;
    must(kp_preset_spawn(world, KP_PRESET_4X4, &pose, &car, WHY));
    for (uint32_t wheel = 0; wheel < 4; wheel += 3) {
        const kp_vec3 hub = wheel_def(world, car, wheel).position;
        add_hump(world, pose.position.x + hub.x, hub.z);
    }
    for (uint32_t i = 0; i < lane; i++) {
        must(kp_vehicle_cycle_differential(world, car, KP_ALL_AXLES, WHY));
    }
    return car;
}

static void play(struct run *run)
{
    add_plane(run->world, turn_about(AXIS_Y, 0), 0);
    kp_vehicle cars[LENGTH(lanes)];
    for (uint32_t i = 0; i < LENGTH(lanes); i++) {
        cars[i] = add_twisted_4x4(run->world, i);
        watch_vehicle(run->telemetry, lanes[i].name, cars[i]);
    }
    run_settle(run, 3);
    double loads[4];
    for (uint32_t i = 0; i < LENGTH(loads); i++) {
        loads[i] = wheel_state(run->world, cars[0], i).load;
    }

    double reached[LENGTH(lanes)] = {0};
    run->duration = DURATION;
    while (run_until(run, DURATION)) {
        for (uint32_t i = 0; i < LENGTH(lanes); i++) {
            reached[i] = chassis_state(run->world, cars[i]).pose.position.z;
            const bool clear = reached[i] > CLEAR_DISTANCE;
            const kp_vehicle_input input = {
                .size = sizeof input, .throttle = clear ? 0 : 1, .brake = clear ? 1 : 0};
            must(kp_vehicle_set_input(run->world, cars[i], &input, WHY));
        }
    }
    run_finish(run);
    report_say("Three 4x4s, each with two wheels hanging, try for %g s to get %g m clear:",
               DURATION, CLEAR_DISTANCE);
    report_numbers("wheel_loads_n", "wheel loads at the start", loads, LENGTH(loads), 0, "N");
    for (uint32_t i = 0; i < LENGTH(lanes); i++) {
        report_number(lanes[i].key, lanes[i].label, reached[i], 2, "m");
    }
}

const struct scene articulate_scene = {
    "articulate", "A cross-axled 4x4 on open, locked and split differentials", play};
