// Two machines with no steered wheel, which hydros turn: a car with its front wheels on hinged
// knuckles, and a loader that bends in the middle. Each circles to the right.
#include "runner/scenes.h"
#include "runner/track.h"

#include <math.h>

#define CRUISE 2.0       // m/s
#define LAP_PART 4.0     // s between the points that a circle is measured through
#define HUB_HEIGHT 0.3   // m, at full extension
#define HALF_TRACK 0.8   // m
#define WHEELBASE 2.6    // m, of the car
#define ARM 0.2F         // m from a kingpin back to its steering arm's end
#define TIE_ROD 0.6F     // m
#define CAR_STEER 0.3    // rad of the single-track model's wheel
#define LOADER_HALF 1.5  // m from the loader's pivot to each axle
#define LOADER_LANE 20.0 // m along x
#define RAM_ASIDE 0.45F  // m from the pivot to the ram's line
#define RAM_HALF 0.6F    // m: half the ram's length at rest
#define RAM_FACTOR 0.22F

// A box on `count` wheels, 1 or 2, whose axle is `ahead` of its centre. Each carries `load` kg.
static kp_vehicle add_carriage(kp_world *world, kp_position at, kp_shape_def box, float mass,
                               uint32_t count, float ahead, float load)
{
    kp_body_def body;
    kp_body_def_init(&body, sizeof body);
    body.type = KP_BODY_DYNAMIC;
    body.pose.position = at;
    body.mass = mass;
    kp_body chassis = 0;
    must(kp_body_create(world, &body, &chassis, WHY));
    add_shape(world, chassis, box);

    kp_wheel_def wheels[2];
    for (uint32_t i = 0; i < count; i++) {
        kp_wheel_def_init(&wheels[i], sizeof *wheels);
        const double aside = count == 1 ? 0 : HALF_TRACK * (1 - 2.0 * i);
        wheels[i].position = (kp_vec3){(float)aside, (float)(HUB_HEIGHT - at.y), ahead};
        wheels[i].spring = 100 * load;
        wheels[i].bump_damping = wheels[i].rebound_damping = 10 * load;
    }
    kp_vehicle_def def;
    kp_vehicle_def_init(&def, sizeof def);
    kp_vehicle vehicle = 0;
    must(kp_vehicle_create(world, chassis, &def, wheels, count, sizeof *wheels, &vehicle, WHY));
    return vehicle;
}

static void add_upright_hinge(kp_world *world, kp_vehicle a, kp_vehicle b, kp_position pin)
{
    kp_joint_def def;
    kp_joint_def_init(&def, sizeof def);
    def.kind = KP_JOINT_HINGE;
    def.body_a = vehicle_state(world, a).chassis;
    def.body_b = vehicle_state(world, b).chassis;
    kp_joint hinge = 0;
    must(kp_joint_def_place(world, &def, &pin, &AXIS_Y, WHY));
    must(kp_joint_create(world, &def, NULL, 0, 0, &hinge, WHY));
}

// It follows the steering of `a`.
static void add_hydro(kp_world *world, kp_vehicle a, kp_position on_a, kp_vehicle b,
                      kp_position on_b, double factor)
{
    const kp_pose poses[] = {chassis_state(world, a).pose, chassis_state(world, b).pose};
    kp_hydro_def def;
    kp_hydro_def_init(&def, sizeof def);
    def.body_a = vehicle_state(world, a).chassis;
    def.body_b = vehicle_state(world, b).chassis;
    kp_pose_to_local(&poses[0], &on_a, &def.anchor_a);
    kp_pose_to_local(&poses[1], &on_b, &def.anchor_b);
    def.factor = (float)factor;
    def.max_rate = 0.2F;
    def.max_force = 1e5F;
    kp_hydro hydro = 0;
    must(kp_hydro_create(world, &def, &hydro, WHY));
}

// Each tie rod's factor gives its wheel Ackermann's angle at full steering. Left is +X.
static kp_vehicle add_knuckle_car(kp_world *world)
{
    const kp_vehicle car = add_carriage(world, (kp_position){0, 0.6, 0}, box_of(0.6F, 0.25F, 2),
                                        1400, 2, (float)(-WHEELBASE / 2), 350);
    const double radius = WHEELBASE * kp_cos(CAR_STEER) / kp_sin(CAR_STEER);
    for (int side = -1; side <= 1; side += 2) {
        const kp_position pin = {side * HALF_TRACK, 0.4, WHEELBASE / 2};
        const kp_vehicle knuckle =
            add_carriage(world, pin, box_of(0.15F, 0.15F, 0.15F), 40, 1, 0, 390);
        add_upright_hinge(world, car, knuckle, pin);
        const double angle = kp_atan2(WHEELBASE, radius + pin.x);
        const kp_vec3 rod = {(float)(side * TIE_ROD + ARM * kp_sin(angle)), 0,
                             (float)(ARM - ARM * kp_cos(angle))};
        add_hydro(world, car, (kp_position){pin.x - side * TIE_ROD, pin.y, pin.z - ARM}, knuckle,
                  (kp_position){pin.x, pin.y, pin.z - ARM}, magnitude(rod) / TIE_ROD - 1);
    }
    return car;
}

static kp_vehicle add_loader(kp_world *world)
{
    const kp_shape_def half = box_of(0.6F, 0.4F, 1.1F);
    const kp_vehicle rear =
        add_carriage(world, (kp_position){LOADER_LANE, 0.8, -LOADER_HALF}, half, 3000, 2, 0, 1500);
    const kp_vehicle front =
        add_carriage(world, (kp_position){LOADER_LANE, 0.8, LOADER_HALF}, half, 3000, 2, 0, 1500);
    add_upright_hinge(world, rear, front, (kp_position){LOADER_LANE, 0.8, 0});
    add_hydro(world, rear, (kp_position){LOADER_LANE + RAM_ASIDE, 0.8, -RAM_HALF}, front,
              (kp_position){LOADER_LANE + RAM_ASIDE, 0.8, RAM_HALF}, RAM_FACTOR);
    return rear;
}

// The ram spans an isosceles triangle at the pivot, whose apex opens by as much as the loader
// bends. Both axles then point at a centre that is half / tan(bend / 2) from each.
static double loader_radius(void)
{
    const double base = RAM_HALF * (1 + RAM_FACTOR);
    const double height = sqrt(RAM_HALF * RAM_HALF + RAM_ASIDE * RAM_ASIDE - base * base);
    const double half_bend = kp_atan2(base, height) - kp_atan2(RAM_HALF, RAM_ASIDE);
    return LOADER_HALF * kp_cos(half_bend) / kp_sin(half_bend);
}

static void cruise(kp_world *world, kp_vehicle vehicle, float torque)
{
    const kp_vehicle_input input = {.size = sizeof input, .steer = 1};
    const double lack = CRUISE - vehicle_state(world, vehicle).forward_speed;
    const kp_wheel_control drive = {.size = sizeof drive,
                                    .drive_torque = (float)(torque * limited(lack, 1))};
    must(kp_vehicle_set_input(world, vehicle, &input, WHY));
    must(kp_wheel_set_control(world, vehicle, 0, &drive, WHY));
    must(kp_wheel_set_control(world, vehicle, 1, &drive, WHY));
}

static void play(struct run *run)
{
    add_plane(run->world, turn_about(AXIS_Y, 0), 0);
    const kp_vehicle machines[] = {add_knuckle_car(run->world), add_loader(run->world)};
    const float torques[] = {400, 1500}; // N m a wheel
    watch_vehicle(run->telemetry, "car", machines[0]);
    watch_vehicle(run->telemetry, "loader", machines[1]);
    run_settle(run, SETTLING_TIME);

    kp_position points[LENGTH(machines)][3];
    run->duration = 4 * LAP_PART;
    for (uint32_t point = 0; point < 3; point++) {
        while (run_until(run, (point + 2) * LAP_PART)) {
            cruise(run->world, machines[0], torques[0]);
            cruise(run->world, machines[1], torques[1]);
        }
        for (uint32_t i = 0; i < LENGTH(machines); i++) {
            points[i][point] = axle_middle(run->world, machines[i], 0);
        }
    }
    run_finish(run);
    report_say(
        "Hydros steer a car by its knuckles, and a loader by its waist. The rear axles circle at:");
    report_number("knuckle_radius_m", "car",
                  radius_through(points[0][0], points[0][1], points[0][2]), 2, "m");
    report_number("knuckle_geometry_m", "  by its geometry",
                  WHEELBASE * kp_cos(CAR_STEER) / kp_sin(CAR_STEER), 2, "m");
    report_number("loader_radius_m", "loader",
                  radius_through(points[1][0], points[1][1], points[1][2]), 2, "m");
    report_number("loader_geometry_m", "  by its geometry", loader_radius(), 2, "m");
}

const struct scene hydros_scene = {
    "hydros", "Hydros steer wheels on knuckles, and an articulated loader", play};
