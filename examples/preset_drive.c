// A preset drives through a bend, and prints the state hash. Every binding and every kind of build
// repeats this drive, and must print the same.
#include <kingpin/kingpin.h>
#include <stdio.h>
#include <stdlib.h>

static void check(kp_result result, const kp_error *error)
{
    if (result != KP_OK) {
        fprintf(stderr, "error: %s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

int main(void)
{
    kp_error error;
    kp_world *world = NULL;
    check(kp_world_create(NULL, NULL, NULL, &world, &error), &error);

    kp_body ground = 0;
    kp_body_def body;
    kp_shape_def plane;
    kp_body_def_init(&body, sizeof body);
    kp_shape_def_init(&plane, sizeof plane);
    plane.kind = KP_SHAPE_PLANE;
    check(kp_body_create(world, &body, &ground, &error), &error);
    check(kp_shape_create(world, ground, &plane, NULL, NULL, &error), &error);

    kp_vehicle car = 0;
    kp_vehicle_input input;
    kp_vehicle_input_init(&input, sizeof input);
    input.throttle = 1;
    input.steer = 0.125F;
    check(kp_preset_spawn(world, KP_PRESET_SEDAN, NULL, &car, &error), &error);
    check(kp_vehicle_set_input(world, car, &input, &error), &error);
    for (int step = 0; step < 300; step++) {
        check(kp_world_step(world, 1.0 / 60, &error), &error);
    }

    uint64_t hash = 0;
    kp_vehicle_state state;
    kp_vehicle_state_init(&state, sizeof state);
    check(kp_vehicle_get_state(world, car, &state, &error), &error);
    check(kp_world_hash(world, &hash, &error), &error);
    printf("%.2f m/s, hash %016llx\n", state.speed, (unsigned long long)hash);
    kp_world_destroy(world);
    return 0;
}
