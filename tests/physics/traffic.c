// Distant vehicles, and their changes to and from full physics.
#include "support/energy.h"
#include "support/scenery.h"
#include "support/soft_fixture.h"
#include "support/states.h"
#include "support/test.h"
#include "support/towing.h"

#include <math.h>
#include <stdlib.h>

#define PI 3.14159265358979323846
#define HZ 60.0
#define DT (1 / HZ)

enum {
    PRESETS = KP_PRESET_DOZER + 1,
    RING_POINTS = 72
};

static void set_distant(const struct car *car, uint32_t distant)
{
    assert_ok(kp_vehicle_set_distant(car->world, car->vehicle, distant, ERR));
}

static uint32_t is_distant(const struct car *car)
{
    uint32_t distant = 2;
    assert_ok(kp_vehicle_get_distant(car->world, car->vehicle, &distant, ERR));
    return distant;
}

static void move_to(const struct car *car, kp_position point, kp_vec3 direction, double dt)
{
    assert_ok(kp_vehicle_move_to(car->world, car->vehicle, &point, &direction, NULL, dt, ERR));
}

// From the origin toward +Z, bending to the left, which is +X.
static kp_position on_ring(double radius, double distance)
{
    return (kp_position){radius * (1 - cos(distance / radius)), 0, radius * sin(distance / radius)};
}

static kp_vec3 along_ring(double radius, double distance)
{
    return (kp_vec3){(float)sin(distance / radius), 0, (float)cos(distance / radius)};
}

// `height` gives the y of its points.
static kp_path *ring_path(double radius, double (*height)(double x, double z))
{
    kp_position points[RING_POINTS];
    for (uint32_t i = 0; i < RING_POINTS; i++) {
        points[i] = on_ring(radius, 2 * PI * radius * i / RING_POINTS);
        points[i].y = height != NULL ? height(points[i].x, points[i].z) : 0;
    }
    kp_path_def def;
    kp_path_def_init(&def, sizeof def);
    def.closed = 1;
    kp_path *path = NULL;
    assert_ok(kp_path_create(&def, points, NULL, RING_POINTS, NULL, NULL, &path, ERR));
    return path;
}

static kp_follow_status follow(const struct car *car, const kp_path *path, float speed, double dt)
{
    kp_follow_def def;
    kp_follow_def_init(&def, sizeof def);
    def.speed = speed;
    kp_follow_status status = {.size = sizeof status};
    assert_ok(kp_vehicle_follow_path(car->world, car->vehicle, path, &def, dt, &status, ERR));
    return status;
}

static struct car last_of_rig(const struct car *car)
{
    const kp_vehicle towed = trailer_state(car).towed;
    return towed != 0 ? car_of_vehicle(car->world, towed) : *car;
}

// Follows the path, and returns the greatest acceleration of the rig's first and last vehicle.
static double roughest_ride(const struct car *car, const kp_path *path, float speed, double seconds)
{
    const struct car ends[] = {*car, last_of_rig(car)};
    double roughest = 0;
    for (uint32_t step = 0; step < seconds * HZ; step++) {
        const kp_vec3 before[] = {car_body(&ends[0]).linear_velocity,
                                  car_body(&ends[1]).linear_velocity};
        follow(car, path, speed, DT);
        fixture_run(car->world, DT, HZ);
        for (uint32_t i = 0; i < 2; i++) {
            const kp_vec3 now = car_body(&ends[i]).linear_velocity;
            const kp_vec3 change = {now.x - before[i].x, now.y - before[i].y, now.z - before[i].z};
            roughest = fmax(roughest, length_of(change) * HZ);
        }
    }
    return roughest;
}

static bool preset_drives(uint32_t preset)
{
    return preset != KP_PRESET_CAR_TRAILER && preset != KP_PRESET_SEMI_TRAILER;
}

static void a_distant_vehicle_stands_as_it_does_at_rest(void **state)
{
    (void)state;
    for (uint32_t preset = 0; preset < PRESETS; preset++) {
        if (!preset_drives(preset)) {
            continue;
        }
        kp_world *world = fixture_world();
        fixture_plane(world, 0);
        const struct car parked = car_of_preset(world, preset, fixture_at(20, 0, 0));
        const struct car car = car_of_preset(world, preset, fixture_at(0, 0, 0));
        car_input(&parked, 0, 1, 1, 0);
        set_distant(&car, 1);
        for (uint32_t i = 0; i < 24; i++) {
            move_to(&car, (kp_position){0, 0, 0}, (kp_vec3){0, 0, 1}, 0.25);
            fixture_run(world, 0.25, HZ);
        }
        const struct car pairs[][2] = {{car, parked}, {last_of_rig(&car), last_of_rig(&parked)}};
        for (uint32_t k = 0; k < 2; k++) {
            assert_near(car_body(&pairs[k][0]).center.y, car_body(&pairs[k][1]).center.y, 0.006);
            for (uint32_t i = 0; i < pairs[k][0].wheel_count; i++) {
                assert_near(car_wheel(&pairs[k][0], i).pose.position.y,
                            car_wheel(&pairs[k][1], i).pose.position.y, 0.015);
            }
        }
        kp_world_destroy(world);
    }
}

static void soft_tires_lower_a_distant_vehicle_as_they_do_a_parked_one(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    fixture_plane(world, 0);
    const struct car cars[] = {car_of_preset(world, KP_PRESET_SEDAN, fixture_at(0, 0, 0)),
                               car_of_preset(world, KP_PRESET_SEDAN, fixture_at(20, 0, 0)),
                               car_of_preset(world, KP_PRESET_SEDAN, fixture_at(40, 0, 0))};
    for (uint32_t i = 0; i < 2 * cars[0].wheel_count; i++) {
        kp_wheel_def def = {.size = sizeof def};
        assert_ok(kp_wheel_get_def(world, cars[i % 2].vehicle, i / 2, &def, ERR));
        def.pressure = 0.3F;
        assert_ok(kp_wheel_set_def(world, cars[i % 2].vehicle, i / 2, &def, ERR));
    }
    set_distant(&cars[0], 1);
    for (uint32_t i = 0; i < 24; i++) {
        move_to(&cars[0], (kp_position){0, 0, 0}, (kp_vec3){0, 0, 1}, 0.25);
        fixture_run(world, 0.25, HZ);
    }
    assert_below(car_body(&cars[1]).center.y, car_body(&cars[2]).center.y - 0.015);
    assert_near(car_body(&cars[0]).center.y, car_body(&cars[1]).center.y, 0.006);
    kp_world_destroy(world);
}

// A jolt is 0.15 g more than the bend asks for, in any step.
static void every_preset_changes_over_without_a_jolt(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 2 * PRESETS; i++) {
        const uint32_t preset = i / 2;
        if (!preset_drives(preset)) {
            continue;
        }
        // These two cannot hold a speed as they steer, and make that up at 2 m/s^2 once distant.
        const bool lags = preset == KP_PRESET_DOZER || preset == KP_PRESET_SKID_STEER;
        const float speed = lags ? 2 : 10;
        const double radius = i % 2 == 0 ? 2000 : 60;
        const double most = speed * speed / radius + 0.15 * GRAVITY + (lags ? 2 : 0);
        kp_world *world = fixture_world();
        fixture_plane(world, 0);
        kp_path *path = ring_path(radius, NULL);
        const struct car car = car_of_preset(world, preset, fixture_at(0, 0, 0));
        fixture_run(world, 0.5, HZ);
        car_set_speed(&car, speed);
        roughest_ride(&car, path, speed, 4);
        set_distant(&car, 1);
        assert_below(roughest_ride(&car, path, speed, 5), most);
        assert_near(follow(&car, path, speed, 0).offset, 0, 0.01);
        const kp_position before = car_body(&car).center;
        set_distant(&car, 0);
        assert_below(distance_between(car_body(&car).center, before), 0.02);
        assert_below(roughest_ride(&car, path, speed, 3), most);
        assert_near(follow(&car, path, speed, 0).offset, 0, 0.6);
        assert_within_percent(car_state(&car).speed, speed, 5);
        kp_path_destroy(path);
        kp_world_destroy(world);
    }
}

static double downs(double x, double z)
{
    return 3 * sin(x / 40) * cos(z / 50);
}

// The path is not banked, and lies 0.2 m too high.
static double over_the_downs(double x, double z)
{
    return downs(x, z) + 0.2;
}

static void it_is_seated_on_ground_that_is_off_its_path(void **state)
{
    (void)state;
    static const uint32_t presets[] = {KP_PRESET_SEDAN, KP_PRESET_SEMI};
    kp_path *path = ring_path(100, over_the_downs);
    const struct terrain terrain = {KP_SHAPE_HEIGHT_FIELD, -20, -120, 241, 241, 1, 1, downs};
    kp_geometry *geometry = terrain_geometry(&terrain);
    for (uint32_t i = 0; i < 8; i++) {
        kp_world *world = fixture_world();
        const struct car car = car_of_preset(world, presets[i % 2], fixture_at(0, 0, 0));
        set_distant(&car, 1);
        roughest_ride(&car, path, 10, 10 + 5.0 * i);
        terrain_add(world, &terrain, geometry); // It needed no ground until now.
        set_distant(&car, 0);
        assert_below(roughest_ride(&car, path, 10, 2), 1 + 0.25 * GRAVITY);
        assert_int_equal(car_state(&car).grounded_wheels, car.wheel_count);
        kp_world_destroy(world);
    }
    kp_geometry_release(geometry);
    kp_path_destroy(path);
}

static void its_wheels_roll_and_steer_about_the_centre_of_its_turn(void **state)
{
    (void)state;
    const double radius = 10;
    const double rear = sqrt(radius * radius - 1.3 * 1.3);
    kp_world *world = fixture_world();
    const struct car car = reference_car(world);
    for (uint32_t i = 0; i < 2; i++) {
        kp_wheel_def def = car_wheel_def(&car, i);
        def.max_steer = 0.6F;
        assert_ok(kp_wheel_set_def(world, car.vehicle, i, &def, ERR));
    }
    set_distant(&car, 1);
    double angle = 0;
    for (uint32_t step = 1; step <= 12 * HZ; step++) {
        const double distance = 5 * step * DT;
        angle = car_wheel(&car, 2).angle;
        move_to(&car, on_ring(radius, distance), along_ring(radius, distance - radius * asin(0.13)),
                DT);
        fixture_run(world, DT, HZ);
    }
    const kp_position center = car_body(&car).center;
    assert_below(hypot(center.x - on_ring(radius, 60).x, center.z - on_ring(radius, 60).z), 0.001);
    assert_near(center.y, CAR_HEIGHT, 0.001);
    assert_near(car_wheel(&car, 0).steer_angle, -atan(2.6 / (rear - 0.8)), 0.006);
    assert_near(car_wheel(&car, 1).steer_angle, -atan(2.6 / (rear + 0.8)), 0.006);
    assert_within_percent(car_wheel(&car, 1).spin, 0.5 * hypot(2.6, rear + 0.8) / CAR_RADIUS, 0.2);
    assert_within_percent(remainder(car_wheel(&car, 2).angle - angle, 2 * PI),
                          0.5 * (rear - 0.8) / CAR_RADIUS * DT, 0.2);

    fixture_set_velocity(world, car.body, (kp_vec3){0, 0, 0}, (kp_vec3){0, 0, 0});
    fixture_run(world, 0.1, HZ);
    assert_near(car_wheel(&car, 2).spin, 0, 0);
    kp_world_destroy(world);
}

static double radius_on_ring(kp_position point, double radius)
{
    return hypot(point.x - radius, point.z);
}

// Its axle points at the centre of the turn, whether it is moved in each step or in every 15th.
static void a_trailer_cuts_the_corner_and_stays_on_its_hitch(void **state)
{
    (void)state;
    kp_path *path = ring_path(25, NULL);
    for (uint32_t steps = 1; steps <= 15; steps += 14) {
        kp_world *world = fixture_world();
        const struct car truck = car_of_preset(world, KP_PRESET_SEMI, fixture_at(0, 0, 0));
        const struct car trailer = last_of_rig(&truck);
        set_distant(&truck, 1);
        assert_true(is_distant(&trailer));
        for (uint32_t step = 0; step < 20 * HZ; step += steps) {
            follow(&truck, path, 6, steps * DT);
            fixture_run(world, steps * DT, HZ);
        }
        kp_joint_def hitch = {.size = sizeof hitch};
        assert_ok(kp_joint_get_def(world, trailer_state(&trailer).hitch, &hitch, ERR));
        const kp_pose poses[] = {car_body(&truck).pose, car_body(&trailer).pose};
        kp_position ends[2];
        kp_pose_to_world(&poses[0], &hitch.anchor_a, &ends[0]);
        kp_pose_to_world(&poses[1], &hitch.anchor_b, &ends[1]);
        assert_below(distance_between(ends[0], ends[1]), 0.001);
        kp_position axle = {0, ends[0].y, 0};
        for (uint32_t i = 0; i < trailer.wheel_count; i++) {
            axle.x += car_wheel(&trailer, i).pose.position.x / trailer.wheel_count;
            axle.z += car_wheel(&trailer, i).pose.position.z / trailer.wheel_count;
        }
        assert_near(hypot(radius_on_ring(axle, 25), distance_between(axle, ends[0])),
                    radius_on_ring(ends[0], 25), 0.03);

        const kp_pose far = fixture_at(500, 0, 0);
        assert_ok(kp_vehicle_teleport(world, truck.vehicle, &far, ERR));
        assert_below(distance_between(car_body(&trailer).center, far.position), 15);
        set_distant(&trailer, 0);
        assert_false(is_distant(&truck));
        kp_world_destroy(world);
    }
    kp_path_destroy(path);
}

static void it_stops_at_the_end_of_an_open_path(void **state)
{
    (void)state;
    const kp_position points[] = {{0, 0, 0}, {0, 0, 100}, {100, 0, 100}};
    kp_path *path = NULL;
    assert_ok(kp_path_create(NULL, points, NULL, COUNT(points), NULL, NULL, &path, ERR));
    kp_world *world = fixture_world();
    const struct car car = car_of_preset(world, KP_PRESET_SEDAN, fixture_at(0, 0, 0));
    set_distant(&car, 1);
    assert_below(roughest_ride(&car, path, 20, 30), hypot(3, 3) + 0.5);
    assert_true(follow(&car, path, 20, 0).arrived);
    assert_near(car_body(&car).center.x, 100, 1);
    kp_path_destroy(path);
    kp_world_destroy(world);
}

// Any of these may be refused.
static void meddle(const struct car *car, const kp_path *path, struct random *random)
{
    kp_world *world = car->world;
    const float range = random_below(random, 8) == 0 ? 1e8F : 30;
    const kp_vec3 at = random_vector(random, range);
    const kp_pose pose = {{at.x, fabsf(at.y) / 10, at.z}, random_rotation(random)};
    const kp_vec3 direction = random_direction(random);
    const double dt = random_below(random, 4) == 0 ? 1e-5 : random_between(random, 0, 1);
    kp_towing_state towing = {.size = sizeof towing};
    uint8_t record[4096];
    uint64_t size = 0;
    switch (random_below(random, 16)) {
    case 0:
        (void)kp_vehicle_teleport(world, car->vehicle, &pose, NULL);
        break;
    case 1:
        (void)kp_vehicle_set_upright(world, car->vehicle, NULL);
        break;
    case 2:
        (void)kp_body_set_enabled(world, car->body, random_below(random, 4) != 0, NULL);
        break;
    case 3:
        (void)kp_body_sleep(world, car->body, NULL);
        break;
    case 4:
        (void)kp_vehicle_get_towing_state(world, car->vehicle, &towing, NULL);
        (void)kp_joint_destroy(world, random_below(random, 4) == 0 ? towing.hitch : 0, NULL);
        break;
    case 5:
        (void)kp_vehicle_get_record(world, car->vehicle, 0, record, sizeof record, &size, NULL);
        (void)kp_vehicle_set_record(world, car->vehicle, record, size, NULL);
        break;
    case 6:
        (void)kp_vehicle_set_speed(world, car->vehicle, 10 * direction.x, NULL);
        break;
    case 7:
        (void)kp_vehicle_destroy(world, random_below(random, 8) == 0 ? car->vehicle : 0, NULL);
        break;
    case 8:
    case 9:
        (void)kp_vehicle_move_to(world, car->vehicle, &pose.position, &direction, NULL, dt, NULL);
        break;
    case 10:
    case 11:
        (void)kp_vehicle_follow_path(world, car->vehicle, path, NULL, dt, NULL, NULL);
        break;
    default:
        (void)kp_vehicle_set_distant(world, car->vehicle, random_below(random, 3) != 0, NULL);
        break;
    }
}

static void whatever_the_host_does_a_save_goes_on_alike(void **state)
{
    (void)state;
    kp_path *path = ring_path(30, NULL);
    for (uint32_t seed = 0; seed < 20; seed++) {
        struct random random = {seed};
        kp_world *world = fixture_world_with_sleep();
        kp_world *loaded = fixture_world();
        fixture_plane(world, 0);
        struct car cars[3] = {car_of_preset(world, KP_PRESET_TOW_TRUCK, fixture_at(0, 0, 0))};
        cars[1] = hitch_preset(&cars[0], KP_PRESET_CAR_TRAILER);
        cars[2] = car_of_preset(world, seed % PRESETS, fixture_at(9, 0, 0));
        for (uint32_t round = 0; round < 25; round++) {
            for (uint32_t i = 0; i < 3; i++) {
                meddle(&cars[random_below(&random, 3)], path, &random);
            }
            const struct save save = save_of(world, 0);
            load_save(loaded, save);
            free(save.bytes);
            fixture_run(world, 2 * DT, HZ);
            fixture_run(loaded, 2 * DT, HZ);
            assert_same_state(world, loaded);
        }
        kp_world_destroy(loaded);
        kp_world_destroy(world);
    }
    kp_path_destroy(path);
}

static void bad_input_is_refused_by_name(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    const struct car car = reference_car(world);
    const struct car far = car_of_preset(world, KP_PRESET_SEDAN, fixture_at(9, 0, 0));
    const struct soft mule = soft_mule(world, fixture_at(0, 0, 30));
    set_distant(&far, 1);
    const uint64_t hash = fixture_hash(world);
    const kp_position point = {0, 0, 0};
    const kp_vec3 up = {0, 1, 0};
    assert_fails(kp_vehicle_set_distant(world, car.vehicle, 2, ERR), KP_ERROR_INVALID, "distant");
    assert_fails(kp_vehicle_set_distant(world, mule.car.vehicle, 1, ERR), KP_ERROR_INVALID, "soft");
    assert_fails(kp_vehicle_move_to(world, car.vehicle, &point, &up, NULL, DT, ERR),
                 KP_ERROR_INVALID, "not distant");
    assert_fails(kp_vehicle_move_to(world, far.vehicle, &point, &up, NULL, DT, ERR),
                 KP_ERROR_INVALID, "parallel");
    assert_fails(kp_vehicle_move_to(world, far.vehicle, &point, &up, NULL, 0, ERR),
                 KP_ERROR_INVALID, "dt");
    assert_fails(kp_vehicle_follow_path(world, far.vehicle, NULL, NULL, DT, NULL, ERR),
                 KP_ERROR_INVALID, "path");
    assert_true(fixture_hash(world) == hash);

    fixture_set_type(world, far.body, KP_BODY_DYNAMIC);
    assert_false(is_distant(&far));
    kp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_distant_vehicle_stands_as_it_does_at_rest),
        cmocka_unit_test(soft_tires_lower_a_distant_vehicle_as_they_do_a_parked_one),
        cmocka_unit_test(every_preset_changes_over_without_a_jolt),
        cmocka_unit_test(it_is_seated_on_ground_that_is_off_its_path),
        cmocka_unit_test(its_wheels_roll_and_steer_about_the_centre_of_its_turn),
        cmocka_unit_test(a_trailer_cuts_the_corner_and_stays_on_its_hitch),
        cmocka_unit_test(it_stops_at_the_end_of_an_open_path),
        cmocka_unit_test(whatever_the_host_does_a_save_goes_on_alike),
        cmocka_unit_test(bad_input_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
