#include "common/build.h"

#include <math.h>
#include <stdlib.h>

static struct thread_pool *shared_pool;
static uint32_t shared_threads = 1;

static void stop_threads(void)
{
    thread_pool_destroy(shared_pool);
    shared_pool = NULL;
}

void use_threads(uint32_t count)
{
    stop_threads();
    shared_pool = thread_pool_create(count);
    shared_threads = count;
    if (shared_pool == NULL || atexit(stop_threads) != 0) {
        give_up("%u threads cannot be started", count);
    }
}

kp_world *world_awake(uint32_t lanes, kp_allocator allocator, void *context)
{
    kp_world_def def;
    kp_world_def_init(&def, sizeof def);
    def.flags = KP_WORLD_NO_SLEEP;
    def.lanes = lanes;
    kp_world *world = NULL;
    must(kp_world_create(&def, allocator, context, &world, WHY));
    must(kp_world_set_workers(world, shared_threads, thread_pool_run, shared_pool, WHY));
    return world;
}

kp_pose pose_at(double x, double y, double z)
{
    return (kp_pose){{x, y, z}, {0, 0, 0, 1}};
}

kp_quat turn_about(kp_vec3 axis, double angle)
{
    kp_quat rotation;
    must(kp_quat_from_axis_angle(&axis, (float)angle, &rotation, WHY));
    return rotation;
}

kp_vec3 rotated(kp_quat rotation, kp_vec3 vector)
{
    kp_vec3 result;
    kp_quat_rotate(&rotation, &vector, &result);
    return result;
}

kp_vec3 difference(kp_vec3 a, kp_vec3 b)
{
    return (kp_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

double dot(kp_vec3 a, kp_vec3 b)
{
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z;
}

double magnitude(kp_vec3 vector)
{
    return sqrt(dot(vector, vector));
}

double distance(kp_position a, kp_position b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

double limited(double value, double limit)
{
    return value > limit ? limit : value < -limit ? -limit : value;
}

kp_body add_body(kp_world *world, uint32_t type, kp_pose pose)
{
    kp_body_def def;
    kp_body_def_init(&def, sizeof def);
    def.type = type;
    def.pose = pose;
    kp_body body = 0;
    must(kp_body_create(world, &def, &body, WHY));
    return body;
}

kp_shape_def shape_of_kind(uint32_t kind)
{
    kp_shape_def def;
    kp_shape_def_init(&def, sizeof def);
    def.kind = kind;
    return def;
}

kp_shape_def box_of(float half_x, float half_y, float half_z)
{
    kp_shape_def def = shape_of_kind(KP_SHAPE_BOX);
    def.half_extents = (kp_vec3){half_x, half_y, half_z};
    return def;
}

void add_shape(kp_world *world, kp_body body, kp_shape_def def)
{
    must(kp_shape_create(world, body, &def, NULL, NULL, WHY));
}

void add_plane(kp_world *world, kp_quat rotation, kp_material material)
{
    kp_shape_def def = shape_of_kind(KP_SHAPE_PLANE);
    def.material = material;
    add_shape(world, add_body(world, KP_BODY_STATIC, (kp_pose){.rotation = rotation}), def);
}

kp_material add_material(kp_world *world, float friction, float grip)
{
    kp_material_def def;
    kp_material_def_init(&def, sizeof def);
    def.friction = friction;
    def.grip = grip;
    kp_material material = 0;
    must(kp_material_create(world, &def, &material, WHY));
    return material;
}

void set_mass(kp_world *world, kp_body body, double mass, kp_vec3 inertia)
{
    const kp_mass given = {.size = sizeof given, .mass = (float)mass, .inertia = inertia};
    must(kp_body_set_mass(world, body, &given, WHY));
}

kp_body_state body_state(const kp_world *world, kp_body body)
{
    kp_body_state state = {.size = sizeof state};
    must(kp_body_get_state(world, body, &state, WHY));
    return state;
}

kp_vehicle_state vehicle_state(const kp_world *world, kp_vehicle vehicle)
{
    kp_vehicle_state state = {.size = sizeof state};
    must(kp_vehicle_get_state(world, vehicle, &state, WHY));
    return state;
}

kp_wheel_state wheel_state(const kp_world *world, kp_vehicle vehicle, uint32_t wheel)
{
    kp_wheel_state state = {.size = sizeof state};
    must(kp_wheel_get_state(world, vehicle, wheel, &state, WHY));
    return state;
}

kp_wheel_def wheel_def(const kp_world *world, kp_vehicle vehicle, uint32_t wheel)
{
    kp_wheel_def def = {.size = sizeof def};
    must(kp_wheel_get_def(world, vehicle, wheel, &def, WHY));
    return def;
}

kp_body_state chassis_state(const kp_world *world, kp_vehicle vehicle)
{
    return body_state(world, vehicle_state(world, vehicle).chassis);
}

uint64_t steps_in(double seconds, double dt)
{
    return (uint64_t)llround(seconds / dt);
}

kp_softbody_state softbody_state(const kp_world *world, kp_softbody softbody)
{
    kp_softbody_state state = {.size = sizeof state};
    must(kp_softbody_get_state(world, softbody, &state, WHY));
    return state;
}

kp_truck *must_read_truck(const char *path, const kp_soft_model **model)
{
    size_t length = 0;
    char *text = must_read_file(path, &length);
    kp_truck *truck = NULL;
    const kp_result result = kp_truck_read(text, length, NULL, NULL, NULL, &truck, WHY);
    free(text);
    if (result != KP_OK) {
        give_up("%s: %s", path, last_error.message);
    }
    must(kp_truck_get_model(truck, model, WHY));
    return truck;
}

kp_damage_state damage_state(const kp_world *world, kp_vehicle vehicle)
{
    kp_damage_state state = {.size = sizeof state};
    must(kp_body_get_damage_state(world, vehicle_state(world, vehicle).chassis, &state, WHY));
    return state;
}

kp_part_state part_state(const kp_world *world, kp_part part)
{
    kp_part_state state = {.size = sizeof state};
    must(kp_part_get_state(world, part, &state, WHY));
    return state;
}
