// A car with a trailer clips a crate, changes lane and brakes, all in one static block.
#include "board.h"

#include <kingpin/kingpin.h>
#include <stddef.h>

enum {
    BLOCK_BYTES = 92 * 1024,
    RATE = 100 // Hz
};

#define TRY(call)                                                                                  \
    do {                                                                                           \
        if ((call) != KP_OK) {                                                                     \
            return error->code;                                                                    \
        }                                                                                          \
    } while (0)

static const struct {
    uint32_t steps;
    float throttle, brake, steer;
} SCRIPT[] = {
    {4 * RATE, 1, 0, 0}, {RATE, 0.5F, 0, 0.1F}, {RATE, 0.5F, 0, -0.1F}, {RATE, 0, 0.6F, 0}};

static void print_number(const char *before, uint64_t value, uint32_t base)
{
    char digits[24] = {0};
    char *first = &digits[sizeof digits - 1];
    do {
        *--first = "0123456789abcdef"[value % base];
        value /= base;
    } while (value != 0);
    board_print(before);
    board_print(first);
}

static kp_result add_body(kp_world *world, uint32_t kind, kp_position at, float mass, kp_body *out,
                          kp_error *error)
{
    kp_body_def body;
    kp_shape_def shape;
    kp_body_def_init(&body, sizeof body);
    kp_shape_def_init(&shape, sizeof shape);
    body.type = mass > 0 ? KP_BODY_DYNAMIC : KP_BODY_STATIC;
    body.pose.position = at;
    body.mass = mass;
    shape.kind = kind;
    shape.half_extents = (kp_vec3){0.7F, 0.25F, 1};
    TRY(kp_body_create(world, &body, out, error));
    return kp_shape_create(world, *out, &shape, NULL, NULL, error);
}

static kp_result hitch_trailer(kp_world *world, kp_vehicle car, kp_vehicle *out, kp_error *error)
{
    kp_body chassis = 0;
    kp_vehicle_def def;
    kp_wheel_def wheels[2];
    kp_vehicle_def_init(&def, sizeof def);
    for (int i = 0; i < 2; i++) {
        kp_wheel_def_init(&wheels[i], sizeof wheels[i]);
        wheels[i].position = (kp_vec3){i == 0 ? 0.8F : -0.8F, -0.4F, -0.2F};
        wheels[i].brake_torque = 500;
    }
    TRY(add_body(world, KP_SHAPE_BOX, (kp_position){0, 0.6, -4.75}, 600, &chassis, error));
    TRY(kp_vehicle_create(world, chassis, &def, wheels, 2, sizeof wheels[0], out, error));

    kp_joint joint = 0;
    kp_hitch_def hitch;
    kp_hitch_def_init(&hitch, sizeof hitch);
    hitch.tower = car;
    hitch.trailer = *out;
    hitch.tower_anchor = (kp_vec3){0, 0.45F, -2.5F};
    hitch.trailer_anchor = (kp_vec3){0, -0.15F, 2.25F};
    return kp_hitch_create(world, &hitch, &joint, error);
}

static kp_result drive(kp_world *world, kp_vehicle car, kp_error *error)
{
    kp_vehicle_input input;
    kp_vehicle_input_init(&input, sizeof input);
    for (size_t i = 0; i < sizeof SCRIPT / sizeof SCRIPT[0]; i++) {
        input.throttle = SCRIPT[i].throttle;
        input.brake = SCRIPT[i].brake;
        input.steer = SCRIPT[i].steer;
        TRY(kp_vehicle_set_input(world, car, &input, error));
        for (uint32_t step = 0; step < SCRIPT[i].steps; step++) {
            TRY(kp_world_step(world, 1.0 / RATE, error));
        }
    }
    return KP_OK;
}

static kp_result run(kp_error *error)
{
    static uint8_t block[BLOCK_BYTES];
    kp_world_def def;
    kp_capacity capacity;
    kp_world_def_init(&def, sizeof def);
    kp_capacity_init(&capacity, sizeof capacity);
    def.lanes = KP_LANES_SCALAR;
    capacity.bodies = 4;
    capacity.shapes = 6;
    capacity.wheels = 6;
    capacity.pairs = 8;
    capacity.contacts = 8;

    kp_world *world = NULL;
    kp_body body = 0;
    kp_vehicle car = 0;
    kp_vehicle trailer = 0;
    uint64_t needed = 0;
    TRY(kp_world_bytes_needed(&def, &capacity, &needed, error));
    TRY(kp_world_create_in(&def, &capacity, block, sizeof block, &world, error));
    TRY(add_body(world, KP_SHAPE_PLANE, (kp_position){0, 0, 0}, 0, &body, error));
    TRY(add_body(world, KP_SHAPE_BOX, (kp_position){1.2, 0.25, 10}, 20, &body, error));
    TRY(kp_preset_spawn(world, KP_PRESET_SEDAN, NULL, &car, error));
    TRY(hitch_trailer(world, car, &trailer, error));
    TRY(drive(world, car, error));

    uint64_t hash = 0;
    kp_wheel_state wheel;
    kp_wheel_state_init(&wheel, sizeof wheel);
    TRY(kp_wheel_get_state(world, trailer, 0, &wheel, error));
    TRY(kp_world_hash(world, &hash, error));
    print_number("the trailer is at ", (uint32_t)(int32_t)wheel.pose.position.z, 10);
    print_number(" m, hash ", hash, 16);
    print_number("\nworld bytes ", needed, 10);
    print_number("\nstack bytes ", board_stack_used(), 10);
    return KP_OK;
}

int main(void)
{
    kp_error error;
    const kp_result result = run(&error);
    board_print(result == KP_OK ? "" : error.message);
    board_print("\n");
    return result;
}
