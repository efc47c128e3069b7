#include "support/fixture.h"

#include "support/check.h"

#include <math.h>
#include <stdlib.h>

const double RATES[RATE_COUNT] = {30, 60, 120, 240, 1000};

static kp_world *world_with(uint32_t flags)
{
    kp_world_def def;
    kp_world *world = NULL;
    kp_world_def_init(&def, sizeof def);
    def.flags = flags;
    assert_ok(kp_world_create(&def, NULL, NULL, &world, ERR));
    return world;
}

kp_world *fixture_world(void)
{
    return world_with(KP_WORLD_NO_SLEEP);
}

kp_world *fixture_world_with_sleep(void)
{
    return world_with(0);
}

void fixture_gravity(kp_world *world, kp_vec3 gravity)
{
    kp_world_def def;
    kp_world_def_init(&def, sizeof def);
    assert_ok(kp_world_get_def(world, &def, ERR));
    def.gravity = gravity;
    assert_ok(kp_world_set_def(world, &def, ERR));
}

void fixture_tilt(kp_world *world, double angle, float x, float z)
{
    const float along = (float)(GRAVITY * kp_sin(angle));
    fixture_gravity(world, (kp_vec3){along * x, (float)(-GRAVITY * kp_cos(angle)), along * z});
}

void fixture_run(kp_world *world, double seconds, double hz)
{
    for (long i = lround(seconds * hz); i > 0; i--) {
        assert_ok(kp_world_step(world, 1 / hz, ERR));
    }
}

kp_quat fixture_turn(kp_vec3 axis, double angle)
{
    kp_quat turn = {0, 0, 0, 1};
    assert_ok(kp_quat_from_axis_angle(&axis, (float)angle, &turn, ERR));
    return turn;
}

kp_pose fixture_at(double x, double y, double z)
{
    return (kp_pose){{x, y, z}, {0, 0, 0, 1}};
}

kp_material fixture_material(kp_world *world, float friction, float restitution, float grip)
{
    kp_material_def def;
    kp_material material = 0;
    kp_material_def_init(&def, sizeof def);
    def.friction = friction;
    def.restitution = restitution;
    def.grip = grip;
    assert_ok(kp_material_create(world, &def, &material, ERR));
    return material;
}

kp_shape_def fixture_box(float x, float y, float z)
{
    kp_shape_def def;
    kp_shape_def_init(&def, sizeof def);
    def.half_extents = (kp_vec3){x, y, z};
    return def;
}

kp_shape_def fixture_round(uint32_t kind, float radius, float half_height)
{
    kp_shape_def def;
    kp_shape_def_init(&def, sizeof def);
    def.kind = kind;
    def.radius = radius;
    def.half_height = half_height;
    return def;
}

static kp_body body_with(kp_world *world, uint32_t type, kp_pose pose, kp_shape_def shape,
                         float mass, const kp_geometry *geometry)
{
    kp_body_def def;
    kp_body body = 0;
    kp_body_def_init(&def, sizeof def);
    def.type = type;
    def.pose = pose;
    def.mass = mass;
    assert_ok(kp_body_create(world, &def, &body, ERR));
    assert_ok(kp_shape_create(world, body, &shape, geometry, NULL, ERR));
    return body;
}

kp_body fixture_bare_body(kp_world *world, uint32_t type, kp_pose pose)
{
    kp_body_def def;
    kp_body_def_init(&def, sizeof def);
    def.type = type;
    def.pose = pose;
    kp_body body = 0;
    assert_ok(kp_body_create(world, &def, &body, ERR));
    return body;
}

kp_body fixture_body(kp_world *world, uint32_t type, kp_pose pose, kp_shape_def shape, float mass)
{
    return body_with(world, type, pose, shape, mass, NULL);
}

kp_shape fixture_first_shape(const kp_world *world, kp_body body)
{
    kp_shape shapes[64] = {0};
    uint32_t count = 0;
    assert_ok(kp_body_get_shapes(world, body, shapes, COUNT(shapes), &count, ERR));
    return count > 0 ? shapes[count - 1] : 0;
}

void fixture_set_type(kp_world *world, kp_body body, uint32_t type)
{
    kp_body_def def;
    kp_body_def_init(&def, sizeof def);
    assert_ok(kp_body_get_def(world, body, &def, ERR));
    def.type = type;
    assert_ok(kp_body_set_def(world, body, &def, ERR));
}

void fixture_set_velocity(kp_world *world, kp_body body, kp_vec3 linear, kp_vec3 angular)
{
    assert_ok(kp_body_set_velocity(world, body, &linear, &angular, ERR));
}

kp_body_state fixture_state(const kp_world *world, kp_body body)
{
    kp_body_state state;
    kp_body_state_init(&state, sizeof state);
    assert_ok(kp_body_get_state(world, body, &state, ERR));
    return state;
}

uint64_t fixture_hash(const kp_world *world)
{
    uint64_t hash = 0;
    assert_ok(kp_world_hash(world, &hash, ERR));
    return hash;
}

kp_body fixture_plane(kp_world *world, kp_material material)
{
    kp_shape_def shape = fixture_round(KP_SHAPE_PLANE, 0, 0);
    shape.material = material;
    return fixture_body(world, KP_BODY_STATIC, fixture_at(0, 0, 0), shape, 0);
}

static kp_geometry *grid_mesh(uint32_t columns, uint32_t rows, float cell)
{
    kp_vec3 *vertices = test_calloc((size_t)columns * rows, sizeof *vertices);
    uint32_t *indices = test_calloc((size_t)columns * rows * 6, sizeof *indices);
    uint32_t count = 0;
    for (uint32_t j = 0; j < rows; j++) {
        for (uint32_t i = 0; i < columns; i++) {
            const uint32_t v = j * columns + i;
            const uint32_t corners[] = {v, v + columns, v + columns + 1, v, v + columns + 1, v + 1};
            vertices[v] = (kp_vec3){(float)i * cell, 0, (float)j * cell};
            for (uint32_t k = 0; k < COUNT(corners) && i + 1 < columns && j + 1 < rows; k++) {
                indices[count++] = corners[k];
            }
        }
    }
    kp_geometry *mesh = NULL;
    assert_ok(
        kp_mesh_create(vertices, columns * rows, indices, NULL, count / 3, NULL, NULL, &mesh, ERR));
    test_free(vertices);
    test_free(indices);
    return mesh;
}

kp_body fixture_grid(kp_world *world, uint32_t kind, float width, float length, float cell,
                     kp_material material)
{
    const float behind = 4; // m
    const uint32_t columns = (uint32_t)(width / cell) + 1;
    const uint32_t rows = (uint32_t)((length + behind) / cell) + 1;
    kp_geometry *geometry = NULL;
    if (kind == KP_SHAPE_MESH) {
        geometry = grid_mesh(columns, rows, cell);
    } else {
        float *heights = test_calloc((size_t)columns * rows, sizeof *heights);
        assert_ok(kp_height_field_create(heights, NULL, columns, rows, cell, cell, NULL, NULL,
                                         &geometry, ERR));
        test_free(heights);
    }
    kp_shape_def shape = fixture_round(kind, 0, 0);
    shape.material = material;
    const kp_body body =
        body_with(world, KP_BODY_STATIC, fixture_at(-width / 2, 0, -behind), shape, 0, geometry);
    kp_geometry_release(geometry);
    return body;
}

uint32_t fixture_events(const kp_world *world, uint32_t kind, kp_event *out)
{
    kp_event events[256];
    uint32_t count = 0;
    uint32_t matching = 0;
    assert_ok(kp_world_get_events(world, events, COUNT(events), sizeof events[0], &count, ERR));
    for (uint32_t i = 0; i < count; i++) {
        matching += events[i].kind == kind;
        if (events[i].kind == kind && out != NULL) {
            *out = events[i];
        }
    }
    return matching;
}

struct car_plan car_plan(uint32_t axles)
{
    struct car_plan plan = {.shape = fixture_box(0.9F, 0.25F, 2.1F), .wheel_count = 2 * axles};
    kp_body_def_init(&plan.body, sizeof plan.body);
    plan.body.type = KP_BODY_DYNAMIC;
    plan.body.pose = fixture_at(0, CAR_HEIGHT, 0);
    kp_mass_init(&plan.mass, sizeof plan.mass);
    plan.mass.mass = (float)CAR_MASS;
    plan.mass.inertia = (kp_vec3){2250, 2600, 450};
    plan.shape.position.y = 0.1F;
    kp_vehicle_def_init(&plan.vehicle, sizeof plan.vehicle);
    kp_tire_short_form_init(&plan.tire, sizeof plan.tire);
    plan.tire.sliding_share = 1;
    for (uint32_t i = 0; i < plan.wheel_count; i++) {
        kp_wheel_def *wheel = &plan.wheels[i];
        const uint32_t axle = i / 2;
        kp_wheel_def_init(wheel, sizeof *wheel);
        wheel->position =
            (kp_vec3){i % 2 == 0 ? 0.8F : -0.8F, (float)(CAR_RADIUS - CAR_HEIGHT - CAR_SAG),
                      1.3F - 2.6F * (float)axle / (float)(axles - 1)};
        wheel->spring *= 2 / (float)axles;
        wheel->bump_damping = wheel->rebound_damping = 7000 / (float)axles;
        wheel->max_steer = axle == 0 ? 0.6F : 0;
    }
    return plan;
}

struct car car_build(kp_world *world, const struct car_plan *plan)
{
    struct car car = {.world = world, .wheel_count = plan->wheel_count};
    kp_tire_def tire_def;
    kp_tire tire = 0;
    kp_tire_def_init(&tire_def, sizeof tire_def);
    assert_ok(kp_tire_def_from_short_form(&plan->tire, &tire_def, ERR));
    assert_ok(kp_tire_create(world, &tire_def, &tire, ERR));
    kp_wheel_def wheels[KP_MAX_WHEELS];
    for (uint32_t i = 0; i < plan->wheel_count; i++) {
        wheels[i] = plan->wheels[i];
        wheels[i].tire = wheels[i].tire != 0 ? wheels[i].tire : tire;
    }
    assert_ok(kp_body_create(world, &plan->body, &car.body, ERR));
    assert_ok(kp_body_set_mass(world, car.body, &plan->mass, ERR));
    assert_ok(kp_shape_create(world, car.body, &plan->shape, NULL, NULL, ERR));
    assert_ok(kp_vehicle_create(world, car.body, &plan->vehicle, wheels, plan->wheel_count,
                                sizeof wheels[0], &car.vehicle, ERR));
    return car;
}

struct car reference_car(kp_world *world)
{
    const struct car_plan plan = car_plan(2);
    return car_build(world, &plan);
}

void car_torques(const struct car *car, double drive, double brake)
{
    kp_wheel_control controls[KP_MAX_WHEELS];
    for (uint32_t i = 0; i < car->wheel_count; i++) {
        kp_wheel_control_init(&controls[i], sizeof controls[i]);
        controls[i].drive_torque = i + 2 >= car->wheel_count ? (float)(drive / 2) : 0;
        controls[i].brake_torque = (float)(brake / car->wheel_count);
    }
    assert_ok(kp_vehicles_set_controls(car->world, &car->vehicle, 1, controls, car->wheel_count,
                                       sizeof controls[0], ERR));
}

void car_input(const struct car *car, float throttle, float brake, float handbrake, float steer)
{
    kp_vehicle_input input;
    kp_vehicle_input_init(&input, sizeof input);
    input.throttle = throttle;
    input.brake = brake;
    input.handbrake = handbrake;
    input.steer = steer;
    assert_ok(kp_vehicle_set_input(car->world, car->vehicle, &input, ERR));
}

void car_set_speed(const struct car *car, double speed)
{
    assert_ok(kp_vehicle_set_speed(car->world, car->vehicle, (float)speed, ERR));
}

kp_body_state car_body(const struct car *car)
{
    return fixture_state(car->world, car->body);
}

kp_vehicle_state car_state(const struct car *car)
{
    kp_vehicle_state state;
    kp_vehicle_state_init(&state, sizeof state);
    assert_ok(kp_vehicle_get_state(car->world, car->vehicle, &state, ERR));
    return state;
}

kp_wheel_state car_wheel(const struct car *car, uint32_t wheel)
{
    kp_wheel_state state;
    kp_wheel_state_init(&state, sizeof state);
    assert_ok(kp_wheel_get_state(car->world, car->vehicle, wheel, &state, ERR));
    return state;
}

double length_of(kp_vec3 a)
{
    return sqrt((double)a.x * a.x + (double)a.y * a.y + (double)a.z * a.z);
}

double distance_between(kp_position a, kp_position b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

double heading_of(kp_pose pose)
{
    const kp_vec3 ahead = {0, 0, 1};
    kp_vec3 turned;
    kp_quat_rotate(&pose.rotation, &ahead, &turned);
    return kp_atan2(turned.x, turned.z);
}

kp_data_sheet fixture_data_sheet(void)
{
    kp_data_sheet sheet;
    kp_data_sheet_init(&sheet, sizeof sheet);
    sheet.mass = 1200;
    sheet.front_share = 0.6F;
    sheet.wheelbase = 2.5F;
    sheet.track = 1.5F;
    sheet.tire_width = 0.195F;
    sheet.tire_aspect = 0.55F;
    sheet.rim_diameter = 0.4F;
    sheet.power = 80e3F;
    return sheet;
}
