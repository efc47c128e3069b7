// A car drives off along a plane. Build: cc hello_car.c -lkingpin
#include <kingpin/kingpin.h>
#include <stdio.h>

int main(void)
{
    kp_world *world = NULL;
    kp_world_create(NULL, NULL, NULL, &world, NULL);
    kp_body ground = 0;
    kp_body chassis = 0;
    kp_body_def body;
    kp_shape_def shape;
    kp_body_def_init(&body, sizeof body);
    kp_shape_def_init(&shape, sizeof shape);
    shape.kind = KP_SHAPE_PLANE;
    kp_body_create(world, &body, &ground, NULL);
    kp_shape_create(world, ground, &shape, NULL, NULL, NULL);
    body.type = KP_BODY_DYNAMIC;
    body.pose.position.y = 0.6;
    body.mass = 1500;
    shape.kind = KP_SHAPE_BOX;
    shape.half_extents = (kp_vec3){0.9F, 0.3F, 2.1F};
    kp_body_create(world, &body, &chassis, NULL);
    kp_shape_create(world, chassis, &shape, NULL, NULL, NULL);

    kp_wheel_def wheels[4];
    for (int i = 0; i < 4; i++) {
        kp_wheel_def_init(&wheels[i], sizeof wheels[i]);
        wheels[i].position = (kp_vec3){i % 2 ? -0.8F : 0.8F, -0.4F, i < 2 ? 1.3F : -1.3F};
    }
    kp_vehicle car = 0;
    kp_vehicle_create(world, chassis, NULL, wheels, 4, sizeof wheels[0], &car, NULL);

    const kp_wheel_control drive = {.size = sizeof drive, .drive_torque = 300};
    kp_wheel_set_control(world, car, 2, &drive, NULL);
    kp_wheel_set_control(world, car, 3, &drive, NULL);
    for (int step = 0; step < 300; step++) {
        kp_world_step(world, 1.0 / 60, NULL);
    }
    kp_vehicle_state state = {.size = sizeof state};
    kp_error error;
    const kp_result result = kp_vehicle_get_state(world, car, &state, &error);
    result == KP_OK ? printf("%.2f m/s after 5 s\n", state.speed) : puts(error.message);
    kp_world_destroy(world);
    return result;
}
