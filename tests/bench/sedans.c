#include "bench/sedans.h"

#include <math.h>

enum {
    WHEELS = 4
};

#define LOOK_AHEAD 15.0         // m
#define WEAVE 2.0               // m to each side of the road
#define FULL_LOCK (30 * DEGREE) // rad
#define THROTTLE 0.5F
#define UPRIGHT 0.5 // The cosine of the steepest tilt that counts as upright.

// Bullet's cars are those of `fleet`, with the torque that takes them as fast as the sedan.
#define RAY_CAR_MASS 1500.0   // kg
#define RAY_CAR_TORQUE 830.0F // N m
#define WHEEL_RADIUS 0.33F    // m
#define HUB_DROP 0.35F        // m below the box's centre, at full extension

struct traffic {
    uint32_t count;
    struct roads roads;
    uint64_t *bodies;
    kp_vehicle *vehicles;
    kp_vehicle_input *inputs;             // Kingpin's.
    kp_wheel_control (*controls)[WHEELS]; // Bullet's. The front wheels come first.
    uint64_t room[];                      // For those four.
};

static uint64_t add_ray_car(struct stage *stage, kp_pose pose)
{
    kp_wheel_def wheels[WHEELS];
    for (uint32_t i = 0; i < WHEELS; i++) {
        kp_wheel_def_init(&wheels[i], sizeof wheels[i]);
        wheels[i].radius = WHEEL_RADIUS;
        wheels[i].position = (kp_vec3){i % 2 == 0 ? 0.8F : -0.8F, -HUB_DROP, i < 2 ? 1.3F : -1.3F};
    }
    pose.position.y += HUB_DROP + WHEEL_RADIUS;
    const uint64_t body = stage_add_body(stage, box_of(0.9F, 0.3F, 2.1F), pose, RAY_CAR_MASS);
    bullet_add_vehicle(stage->bullet, body, wheels, WHEELS);
    return body;
}

static double road_of_car(const struct roads *roads, uint32_t car)
{
    const uint32_t road = car / roads->cars_to_each;
    return (road - (roads->count - 1) / 2.0) * roads->spacing;
}

void sedans_add(struct trial *trial, const struct roads *roads)
{
    const uint32_t to_a_road = roads->cars_to_each;
    const uint32_t count = to_a_road * roads->count;
    const size_t each =
        2 * sizeof(uint64_t) + sizeof(kp_vehicle_input) + WHEELS * sizeof(kp_wheel_control);
    struct traffic *traffic = trial_allocate(trial, sizeof *traffic + count * each);
    traffic->count = count;
    traffic->roads = *roads;
    traffic->bodies = traffic->room;
    traffic->vehicles = traffic->bodies + count;
    traffic->inputs = (void *)(traffic->vehicles + count);
    traffic->controls = (void *)(traffic->inputs + count);

    kp_world *world = trial->stage.world;
    for (uint32_t car = 0; car < count; car++) {
        const double x = road_of_car(roads, car);
        const double z =
            (car % to_a_road - (to_a_road - 1) / 2.0) * roads->car_spacing - roads->run_up;
        const kp_pose pose = pose_at(x, roads->height(x, z), z);
        if (world == NULL) {
            traffic->bodies[car] = add_ray_car(&trial->stage, pose);
            traffic->controls[car][2].drive_torque = RAY_CAR_TORQUE / 2;
            traffic->controls[car][3].drive_torque = RAY_CAR_TORQUE / 2;
        } else {
            must(kp_preset_spawn(world, KP_PRESET_SEDAN, &pose, &traffic->vehicles[car], WHY));
            traffic->bodies[car] = vehicle_state(world, traffic->vehicles[car]).chassis;
            traffic->inputs[car] =
                (kp_vehicle_input){.size = sizeof(kp_vehicle_input), .throttle = THROTTLE};
        }
    }
}

void sedans_aim(struct trial *trial)
{
    struct traffic *traffic = trial->data;
    for (uint32_t car = 0; car < traffic->count; car++) {
        const kp_pose pose = stage_pose(&trial->stage, traffic->bodies[car]);
        const kp_vec3 forward = rotated(pose.rotation, AXIS_Z);
        const double x =
            road_of_car(&traffic->roads, car) + WEAVE * kp_sin(trial->step * BENCH_DT + car);
        const double to_the_right =
            kp_atan2(forward.x, forward.z) - kp_atan2(x - pose.position.x, LOOK_AHEAD);
        const double angle = limited(to_the_right, FULL_LOCK);
        traffic->inputs[car].steer = (float)(angle / FULL_LOCK);
        traffic->controls[car][0].steer_angle = (float)angle;
        traffic->controls[car][1].steer_angle = (float)angle;
    }
}

void sedans_step(struct trial *trial)
{
    const struct traffic *traffic = trial->data;
    if (trial->stage.bullet != NULL) {
        bullet_set_controls(trial->stage.bullet, (const kp_wheel_control *)traffic->controls);
    } else {
        must(kp_vehicles_set_inputs(trial->stage.world, traffic->vehicles, traffic->count,
                                    traffic->inputs, sizeof *traffic->inputs, WHY));
    }
    trial_step_world(trial);
}

void sedans_judge(struct trial *trial)
{
    const struct traffic *traffic = trial->data;
    for (uint32_t car = 0; car < traffic->count; car++) {
        const kp_pose pose = stage_pose(&trial->stage, traffic->bodies[car]);
        trial->figures[0] +=
            magnitude(stage_velocity(&trial->stage, traffic->bodies[car])) / traffic->count;
        trial->figures[1] += rotated(pose.rotation, AXIS_Y).y > UPRIGHT;
    }
}
