// Over ground that is still, wheels and tracks take short cuts (vehicle/contact/faces.h). Over
// ground that moves they search in full. So ground that only creeps must give the same ride.
#include "support/random.h"
#include "support/scenery.h"
#include "support/test.h"

#include <math.h>

#define CREEP 1e-6F // m/s
#define LENGTH 24.0 // m of ground, along z.
#define WIDTH 12.0

enum ground {
    ROUGH_MESH,
    FINE_FIELD,
    FINE_MESH,
    SCALED_FIELD,
    MIRRORED_MESH,
    UPSIDE_DOWN_MESH, // It has two sides.
    SLABS,            // Hulls, each a little askew.
    GROUNDS
};

static const uint32_t PRESETS[] = {KP_PRESET_SEDAN, KP_PRESET_RACER, KP_PRESET_DOZER};

static double gentle(double x, double z)
{
    return 0.05 * sin(x / 2) * cos(z / 1.5);
}

static double rough(double x, double z)
{
    return 0.05 * sin(x / 0.8 + sin(z / 1.7)) * cos(z / 0.7 + x / 3);
}

static void add_terrain(kp_world *world, kp_body body, enum ground ground)
{
    static const kp_vec3 scales[GROUNDS] = {{1, 1, 1},    {1, 1, 1},     {1, 1, 1},
                                            {2, 0.5F, 3}, {-3, 2, 0.5F}, {1, -1, 1}};
    const kp_vec3 scale = scales[ground];
    const bool is_fine = ground == FINE_FIELD || ground == FINE_MESH;
    const float cell = is_fine ? 0.25F : 1;
    const struct terrain terrain = {
        ground == FINE_FIELD || ground == SCALED_FIELD ? KP_SHAPE_HEIGHT_FIELD : KP_SHAPE_MESH,
        0,
        0,
        (uint32_t)(WIDTH / cell) + 1,
        (uint32_t)(LENGTH / cell) + 1,
        cell / fabsf(scale.x),
        cell / scale.z,
        ground == ROUGH_MESH ? rough : gentle};
    kp_geometry *geometry = terrain_geometry(&terrain);
    kp_shape_def def = fixture_round(terrain.kind, 0, 0);
    def.position.x = (float)copysign(WIDTH / 2, -scale.x);
    def.scale = scale;
    def.flags = ground == UPSIDE_DOWN_MESH ? KP_SHAPE_TWO_SIDED : 0;
    assert_ok(kp_shape_create(world, body, &def, geometry, NULL, ERR));
    kp_geometry_release(geometry);
}

// Their tops are hexagons, and their rims are bevelled.
static void add_slabs(kp_world *world, kp_body body)
{
    struct random random = {1};
    kp_vec3 points[12];
    for (uint32_t i = 0; i < COUNT(points); i++) {
        const double radius = i < 6 ? 1 : 1.3;
        points[i] = (kp_vec3){(float)(radius * cos(i * 60 * DEGREE)), i < 6 ? 0 : -0.1F,
                              (float)(radius * sin(i * 60 * DEGREE))};
    }
    kp_geometry *slab = NULL;
    assert_ok(kp_hull_create(points, COUNT(points), NULL, NULL, &slab, ERR));
    for (uint32_t row = 0; row < 7; row++) {
        for (uint32_t column = 0; column < 3; column++) {
            kp_shape_def def = fixture_round(KP_SHAPE_HULL, 0, 0);
            def.position = (kp_vec3){3.8F * ((float)column - 1), 0, 3.6F * (float)row};
            def.rotation = fixture_turn(random_direction(&random), DEGREE);
            def.scale = (kp_vec3){row % 2 == 0 ? 2.4F : -2.4F, 1, 2};
            assert_ok(kp_shape_create(world, body, &def, slab, NULL, ERR));
        }
    }
    kp_geometry_release(slab);
}

static kp_world *world_with(enum ground ground, float creep, uint32_t lanes)
{
    kp_world_def def;
    kp_world_def_init(&def, sizeof def);
    def.lanes = lanes;
    kp_world *world = NULL;
    assert_ok(kp_world_create(&def, NULL, NULL, &world, ERR));
    const kp_body body = fixture_bare_body(world, KP_BODY_KINEMATIC, fixture_at(0, 0, 0));
    if (ground == SLABS) {
        add_slabs(world, body);
    } else {
        add_terrain(world, body, ground);
    }
    fixture_set_velocity(world, body, (kp_vec3){creep, 0, 0}, (kp_vec3){0, 0, 0});
    return world;
}

// A car is dropped at speed, and a dozer is put down.
static kp_vehicle drop_vehicle(kp_world *world, uint32_t preset, double x)
{
    kp_vehicle vehicle = 0;
    const kp_pose pose = {{x, preset == KP_PRESET_DOZER ? 0.05 : 0.25, 4},
                          fixture_turn((kp_vec3){0, 1, 0}, 4 * DEGREE)};
    assert_ok(kp_preset_spawn(world, preset, &pose, &vehicle, ERR));
    assert_ok(kp_vehicle_set_speed(world, vehicle, preset == KP_PRESET_DOZER ? 3 : 12, ERR));
    return vehicle;
}

static kp_wheel_state wheel_of(const kp_world *world, kp_vehicle vehicle, uint32_t index)
{
    kp_wheel_state wheel = {.size = sizeof wheel};
    assert_ok(kp_wheel_get_state(world, vehicle, index, &wheel, ERR));
    return wheel;
}

// Both take each step from the same state, so that no difference grows.
static void compare_rides(enum ground ground, uint32_t preset)
{
    kp_world *worlds[] = {world_with(ground, 0, KP_LANES_WIDEST),
                          world_with(ground, CREEP, KP_LANES_WIDEST)};
    const kp_vehicle cars[] = {drop_vehicle(worlds[0], preset, 0),
                               drop_vehicle(worlds[1], preset, 0)};
    kp_vehicle_state state = {.size = sizeof state};
    assert_ok(kp_vehicle_get_state(worlds[0], cars[0], &state, ERR));
    uint32_t grounded = 0;
    for (uint32_t step = 0; step < 70; step++) {
        uint8_t record[4096];
        uint64_t size = 0;
        assert_ok(kp_vehicle_get_record(worlds[0], cars[0], 0, record, sizeof record, &size, ERR));
        for (uint32_t i = 0; i < 2; i++) {
            assert_ok(kp_vehicle_set_record(worlds[i], cars[i], record, size, ERR));
            assert_ok(kp_world_step(worlds[i], 1.0 / 60, ERR));
        }
        for (uint32_t i = 0; i < state.wheel_count; i++) {
            const kp_wheel_state quick = wheel_of(worlds[0], cars[0], i);
            const kp_wheel_state full = wheel_of(worlds[1], cars[1], i);
            assert_near(quick.deflection, full.deflection, 5e-4);
            assert_near(distance_between(quick.pose.position, full.pose.position), 0, 5e-4);
            grounded += quick.grounded;
        }
    }
    assert_above(grounded, 70);
    kp_world_destroy(worlds[0]);
    kp_world_destroy(worlds[1]);
}

static void still_ground_gives_the_ride_of_ground_that_creeps(void **state)
{
    (void)state;
    for (enum ground ground = 0; ground < GROUNDS; ground++) {
        for (uint32_t i = 0; i < COUNT(PRESETS); i++) {
            compare_rides(ground, PRESETS[i]);
        }
    }
}

static uint64_t hash_of_ride(enum ground ground, uint32_t cars, uint32_t lanes)
{
    kp_world *world = world_with(ground, 0, lanes);
    for (uint32_t i = 0; i < cars; i++) {
        (void)drop_vehicle(world, KP_PRESET_SEDAN, 2.5 * i - 3);
    }
    fixture_run(world, 1, 60);
    const uint64_t hash = fixture_hash(world);
    kp_world_destroy(world);
    return hash;
}

// One car has its wheels side by side in the lanes, and three have a lane each.
static void all_lanes_take_the_same_short_cuts(void **state)
{
    (void)state;
    for (enum ground ground = 0; ground < GROUNDS; ground++) {
        for (uint32_t cars = 1; cars <= 3; cars += 2) {
            assert_true(hash_of_ride(ground, cars, KP_LANES_WIDEST) ==
                        hash_of_ride(ground, cars, KP_LANES_SCALAR));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(still_ground_gives_the_ride_of_ground_that_creeps),
        cmocka_unit_test(all_lanes_take_the_same_short_cuts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
