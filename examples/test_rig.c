// A test rig in fixed memory, at 1 kHz. It replaces the sedan's powertrain and ABS with its own
// controller, and compares two stops from 20 m/s on a wet road: with that, and with locked wheels.
#include <kingpin/kingpin.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WHEELS = 4,
    MOST_STEPS = 10000
};

static const double step_time = 0.001;  // s
static const float wet_grip = 0.5F;     // Of a dry road's.
static const float start_speed = 20;    // m/s
static const float full_torque = 3000;  // N m on each brake.
static const float target_slip = 0.12F; // Near the tire's peak.

static unsigned char block[96 * 1024];
static kp_error error;

struct stop {
    double distance;    // m
    float deceleration; // m/s^2, at half the starting speed.
};

static void check(kp_result result)
{
    if (result != KP_OK) {
        fprintf(stderr, "error: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static kp_world *create_wet_road(void)
{
    kp_world *world = NULL;
    kp_world_def def;
    kp_capacity capacity;
    kp_world_def_init(&def, sizeof def);
    kp_capacity_init(&capacity, sizeof capacity);
    def.lanes = KP_LANES_SCALAR;
    capacity.vehicles = 1;
    capacity.wheels = WHEELS;
    capacity.joints = 0;
    check(kp_world_create_in(&def, &capacity, block, sizeof block, &world, &error));

    kp_body road = 0;
    kp_material_def wet;
    kp_shape_def plane;
    kp_material_def_init(&wet, sizeof wet);
    kp_shape_def_init(&plane, sizeof plane);
    wet.grip = wet_grip;
    plane.kind = KP_SHAPE_PLANE;
    check(kp_material_create(world, &wet, &plane.material, &error));
    check(kp_body_create(world, NULL, &road, &error));
    check(kp_shape_create(world, road, &plane, NULL, NULL, &error));
    return world;
}

static kp_vehicle create_bare_sedan(kp_world *world)
{
    kp_vehicle car = 0;
    kp_vehicle_def def = {.size = sizeof def};
    check(kp_preset_spawn(world, KP_PRESET_SEDAN, NULL, &car, &error));
    check(kp_vehicle_set_driveline(world, car, NULL, NULL, 0, 0, &error));
    check(kp_vehicle_get_def(world, car, &def, &error));
    def.anti_lock_slip = 0;
    check(kp_vehicle_set_def(world, car, &def, &error));
    return car;
}

// The controller under test: each brake's torque integrates its wheel's error of slip.
static float control(float torque, const kp_wheel_state *wheel)
{
    const float gain = 60000; // N m/s for each unit of slip.
    const float change = gain * (target_slip + wheel->slip_ratio) * (float)step_time;
    return fminf(fmaxf(torque + change, 0), full_torque);
}

static struct stop measure_stop(int controlled)
{
    kp_world *world = create_wet_road();
    const kp_vehicle car = create_bare_sedan(world);
    kp_wheel_control brakes[WHEELS];
    for (int i = 0; i < WHEELS; i++) {
        kp_wheel_control_init(&brakes[i], sizeof brakes[i]);
    }
    check(kp_vehicle_set_speed(world, car, start_speed, &error));

    struct stop stop = {0};
    kp_vehicle_state state = {.size = sizeof state, .forward_speed = start_speed};
    for (int step = 0; step < MOST_STEPS && state.forward_speed > 0.1F; step++) {
        kp_wheel_state wheels[WHEELS];
        uint32_t count = 0;
        check(kp_vehicles_get_wheel_states(world, &car, 1, wheels, WHEELS, sizeof *wheels, &count,
                                           &error));
        for (uint32_t i = 0; i < count; i++) {
            float *torque = &brakes[i].brake_torque;
            *torque = controlled ? control(*torque, &wheels[i]) : full_torque;
        }
        check(kp_vehicles_set_controls(world, &car, 1, brakes, WHEELS, sizeof *brakes, &error));
        check(kp_world_step(world, step_time, &error));
        check(kp_vehicle_get_state(world, car, &state, &error));
        stop.distance += state.forward_speed * step_time;
        if (state.forward_speed > start_speed / 2) {
            stop.deceleration = -state.forward_acceleration;
        }
    }
    kp_world_destroy(world);
    return stop;
}

int main(void)
{
    const struct stop locked = measure_stop(0);
    const struct stop held = measure_stop(1);
    printf("locked: %.1f m, at %.2f m/s^2\n", locked.distance, locked.deceleration);
    printf("controlled: %.1f m, at %.2f m/s^2\n", held.distance, held.deceleration);
    const int better = held.distance < 0.95 * locked.distance;
    return better && held.deceleration > locked.deceleration ? EXIT_SUCCESS : EXIT_FAILURE;
}
