// The rules at the top of types.h, across the headers.
#include "support/fixture.h"
#include "support/test.h"
#include "support/wreck.h"

static void a_null_def_creates_with_the_defaults(void **state)
{
    (void)state;
    kp_world *worlds[2] = {fixture_world(), fixture_world()};
    kp_body_def body;
    kp_shape_def shape;
    kp_material_def material;
    kp_tire_def tire;
    kp_vehicle_def vehicle;
    kp_arcade_def arcade;
    kp_wheel_def wheel;
    kp_body_def_init(&body, sizeof body);
    kp_shape_def_init(&shape, sizeof shape);
    kp_material_def_init(&material, sizeof material);
    kp_tire_def_init(&tire, sizeof tire);
    kp_vehicle_def_init(&vehicle, sizeof vehicle);
    kp_arcade_def_init(&arcade, sizeof arcade);
    kp_wheel_def_init(&wheel, sizeof wheel);
    for (int given = 0; given < 2; given++) {
        kp_world *world = worlds[given];
        kp_body bodies[2];
        uint64_t out;
        assert_ok(kp_body_create(world, given ? &body : NULL, &bodies[0], ERR));
        assert_ok(kp_body_create(world, &body, &bodies[1], ERR));
        assert_ok(kp_shape_create(world, bodies[0], given ? &shape : NULL, NULL, NULL, ERR));
        assert_ok(kp_material_create(world, given ? &material : NULL, &out, ERR));
        assert_ok(kp_tire_create(world, given ? &tire : NULL, &out, ERR));
        assert_ok(kp_vehicle_create(world, bodies[0], given ? &vehicle : NULL, &wheel, 1,
                                    sizeof wheel, &out, ERR));
        assert_ok(kp_arcade_create(world, bodies[1], given ? &vehicle : NULL,
                                   given ? &arcade : NULL, &out, ERR));
    }
    assert_true(fixture_hash(worlds[0]) == fixture_hash(worlds[1]));
    kp_world_destroy(worlds[0]);
    kp_world_destroy(worlds[1]);
}

static void a_null_array_only_counts(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    const kp_body ground = fixture_plane(world, 0);
    const struct sedan sedan = sedan_at(world, fixture_at(0, 0, 0), 0);
    kp_vehicle car = 0;
    uint32_t count = 0;
    assert_ok(kp_body_get_vehicle(world, sedan.body, &car, ERR));
    assert_ok(kp_body_get_shapes(world, ground, NULL, 0, &count, ERR));
    assert_int_equal(count, 1);
    assert_ok(kp_body_get_parts(world, sedan.body, NULL, 0, &count, ERR));
    assert_int_equal(count, KP_SEDAN_PARTS);
    assert_ok(kp_vehicles_get_wheel_states(world, &car, 1, NULL, 0, 0, &count, ERR));
    assert_int_equal(count, 4);

    const kp_ray ray = {.origin = {50, 1, 0}, .direction = {0, -1, 0}, .distance = 2};
    assert_ok(kp_world_cast_ray_all(world, &ray, NULL, NULL, 0, 0, &count, ERR));
    assert_int_equal(count, 1);
    assert_ok(kp_vehicle_interpolate_wheels(world, car, 1, NULL, 0, &count, ERR));
    assert_int_equal(count, 4);

    uint32_t triangles = 0;
    assert_ok(kp_world_draw(world, NULL, NULL, 0, &count, NULL, 0, &triangles, ERR));
    assert_above(count, 12);
    assert_fails(kp_body_get_shapes(world, ground, NULL, 1, &count, ERR), KP_ERROR_NULL, "out");
    kp_world_destroy(world);
}

static void a_length_beyond_32_bits_is_not_cut_to_them(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    const struct sedan sedan = sedan_at(world, fixture_at(0, 0, 0), 0);
    const uint64_t beyond = 1ULL << 32;
    uint8_t bytes[KP_MAX_DAMAGE_RECORD];
    uint64_t length = 0;
    assert_ok(kp_body_get_damage_record(world, sedan.body, bytes, beyond, &length, ERR));
    assert_fails(kp_body_set_damage_record(world, sedan.body, bytes, beyond + length, 0, ERR),
                 KP_ERROR_PARSE, "too long");
    kp_world_destroy(world);
}

static void a_chassis_leads_to_its_vehicle_and_another_body_to_none(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    const kp_body ground = fixture_plane(world, 0);
    const struct car car = reference_car(world);
    kp_vehicle found = 0;
    assert_ok(kp_body_get_vehicle(world, car.body, &found, ERR));
    assert_true(found == car.vehicle);
    assert_ok(kp_body_get_vehicle(world, ground, &found, ERR));
    assert_true(found == 0);
    assert_fails(kp_body_get_vehicle(world, car.vehicle, &found, ERR), KP_ERROR_STALE_HANDLE,
                 "body");
    kp_world_destroy(world);
}

static void a_vehicle_reads_its_motion_in_its_own_axes(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    struct car_plan plan = car_plan(2);
    plan.body.pose.rotation =
        fixture_turn((kp_vec3){0, 1, 0}, 90 * DEGREE); // Ahead is +X, left -Z.
    const struct car car = car_build(world, &plan);
    fixture_gravity(world, (kp_vec3){2, 0, -3});
    fixture_run(world, 1, 60);
    const kp_vehicle_state read = car_state(&car);
    assert_near(read.forward_speed, 2, 1e-3);
    assert_near(read.lateral_speed, 3, 1e-3);
    assert_near(read.forward_acceleration, 2, 1e-3);
    assert_near(read.lateral_acceleration, 3, 1e-3);
    kp_world_destroy(world);
}

static void a_rotation_faces_along_one_direction_and_leans_toward_another(void **state)
{
    (void)state;
    struct random random = {1};
    kp_quat turn;
    for (uint32_t i = 0; i < 200; i++) {
        // Straight back is half a turn, where a rotation is most easily lost.
        const kp_vec3 forward = i == 0 ? (kp_vec3){0, 0, -7} : random_vector(&random, 50);
        const kp_vec3 up = i % 2 == 0 ? (kp_vec3){0, 1, 0} : random_direction(&random);
        assert_ok(kp_quat_from_directions(&forward, i % 2 == 0 ? NULL : &up, &turn, ERR));
        const kp_pose pose = {.rotation = turn};
        kp_vec3 nose;
        kp_vec3 roof;
        kp_pose_to_local(&pose, &(kp_position){forward.x, forward.y, forward.z}, &nose);
        kp_pose_to_local(&pose, &(kp_position){up.x, up.y, up.z}, &roof);
        assert_near(nose.z / length_of(forward), 1, 1e-5);
        assert_near(roof.x, 0, 1e-5);
        assert_above(roof.y, 0);
    }
    assert_fails(kp_quat_from_directions(&(kp_vec3){0, -2, 0}, NULL, &turn, ERR), KP_ERROR_INVALID,
                 "parallel");
    assert_fails(kp_quat_from_directions(NULL, NULL, &turn, ERR), KP_ERROR_NULL, "forward");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_null_def_creates_with_the_defaults),
        cmocka_unit_test(a_null_array_only_counts),
        cmocka_unit_test(a_rotation_faces_along_one_direction_and_leans_toward_another),
        cmocka_unit_test(a_length_beyond_32_bits_is_not_cut_to_them),
        cmocka_unit_test(a_chassis_leads_to_its_vehicle_and_another_body_to_none),
        cmocka_unit_test(a_vehicle_reads_its_motion_in_its_own_axes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
