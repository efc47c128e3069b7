// Bad input to worlds, bodies, shapes and vehicles is named, and changes nothing.
#include "support/fixture.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

struct scene {
    kp_world *world;
    struct car car;
    kp_body ground;
    kp_body gone;
    uint64_t hash;
};

static struct scene scene_begin(void)
{
    struct scene scene = {.world = fixture_world()};
    scene.ground = fixture_plane(scene.world, 0);
    scene.car = reference_car(scene.world);
    scene.gone =
        fixture_body(scene.world, KP_BODY_DYNAMIC, fixture_at(9, 9, 9), fixture_box(1, 1, 1), 0);
    assert_ok(kp_body_destroy(scene.world, scene.gone, ERR));
    (void)fixture_body(scene.world, KP_BODY_DYNAMIC, fixture_at(9, 9, 9), fixture_box(1, 1, 1), 0);
    fixture_run(scene.world, 0.1, 60);
    scene.hash = fixture_hash(scene.world);
    return scene;
}

static void scene_end(const struct scene *scene)
{
    assert_true(fixture_hash(scene->world) == scene->hash);
    fixture_run(scene->world, 0.1, 60);
    kp_world_destroy(scene->world);
}

static void null_pointers_are_named(void **state)
{
    (void)state;
    const struct scene s = scene_begin();
    const struct car_plan plan = car_plan(2);
    const kp_shape_def hull = fixture_round(KP_SHAPE_HULL, 0, 0);
    uint64_t out;
    assert_fails(kp_world_step(NULL, 0.01, ERR), KP_ERROR_NULL, "world is null");
    assert_fails(kp_world_create(NULL, NULL, NULL, NULL, ERR), KP_ERROR_NULL, "out is null");
    assert_fails(kp_world_set_workers(s.world, 2, NULL, NULL, ERR), KP_ERROR_NULL, "parallel_for");
    assert_fails(kp_body_set_def(s.world, s.ground, NULL, ERR), KP_ERROR_NULL,
                 "kp_body_def is null");
    assert_fails(kp_body_create(s.world, &plan.body, NULL, ERR), KP_ERROR_NULL, "out is null");
    assert_fails(kp_body_get_state(s.world, s.ground, NULL, ERR), KP_ERROR_NULL, "out is null");
    assert_fails(kp_body_set_pose(s.world, s.ground, NULL, ERR), KP_ERROR_NULL, "pose is null");
    assert_fails(kp_body_apply_force(s.world, s.car.body, NULL, NULL, ERR), KP_ERROR_NULL, "force");
    assert_fails(kp_shape_create(s.world, s.ground, &hull, NULL, NULL, ERR), KP_ERROR_NULL,
                 "geometry");
    assert_fails(kp_bodies_get_poses(s.world, NULL, 1, &(kp_pose){0}, ERR), KP_ERROR_NULL,
                 "body handles");
    assert_fails(kp_vehicle_create(s.world, s.ground, &plan.vehicle, NULL, 4, 8, &out, ERR),
                 KP_ERROR_NULL, "wheels");
    assert_fails(kp_vehicles_set_inputs(s.world, &s.car.vehicle, 1, NULL, 24, ERR), KP_ERROR_NULL,
                 "kp_vehicle_input");
    assert_int_equal(kp_body_destroy(NULL, s.ground, NULL), KP_ERROR_NULL);
    scene_end(&s);
}

static void stale_and_wrong_handles_are_named(void **state)
{
    (void)state;
    const struct scene s = scene_begin();
    kp_shape_def shape = fixture_box(1, 1, 1);
    uint64_t tag;
    shape.material = s.ground;
    assert_fails(kp_body_destroy(s.world, s.gone, ERR), KP_ERROR_STALE_HANDLE, "body is stale");
    assert_fails(kp_body_wake(s.world, 0, ERR), KP_ERROR_STALE_HANDLE, "body is 0");
    assert_fails(kp_body_wake(s.world, s.car.vehicle, ERR), KP_ERROR_STALE_HANDLE,
                 "not the handle of a body, but of a vehicle");
    assert_fails(kp_vehicle_destroy(s.world, s.car.body, ERR), KP_ERROR_STALE_HANDLE, "a vehicle");
    assert_fails(kp_shape_create(s.world, s.ground, &shape, NULL, NULL, ERR), KP_ERROR_STALE_HANDLE,
                 "material");
    assert_fails(kp_handle_get_tag(s.world, s.gone, &tag, ERR), KP_ERROR_STALE_HANDLE, "stale");
    struct random random = {3};
    for (uint32_t i = 0; i < 10000; i++) {
        assert_false(kp_handle_is_valid(s.world, random_bits(&random) >> i % 16));
    }
    assert_true(kp_handle_is_valid(s.world, s.car.vehicle) && s.car.vehicle < 1ULL << 53);
    scene_end(&s);
}

static void numbers_out_of_range_are_named_with_their_value(void **state)
{
    (void)state;
    const struct scene s = scene_begin();
    struct car_plan plan = car_plan(2);
    uint64_t out;
    const double steps[] = {-0.01, 1.5, NAN, INFINITY};
    for (uint32_t i = 0; i < COUNT(steps); i++) {
        assert_fails(kp_world_step(s.world, steps[i], ERR), KP_ERROR_INVALID, "dt is");
    }
    plan.body.pose.position.y = NAN;
    assert_fails(kp_body_create(s.world, &plan.body, &out, ERR), KP_ERROR_INVALID,
                 "position.y is NaN");
    assert_fails(kp_body_set_pose(s.world, s.ground, &(kp_pose){0}, ERR), KP_ERROR_INVALID,
                 "rotation is zero");
    assert_fails(kp_body_apply_impulse(s.world, s.car.body, &(kp_vec3){1e30F, 0, 0}, NULL, ERR),
                 KP_ERROR_INVALID, "impulse");
    assert_fails(kp_body_apply_torque(s.world, s.car.body, &(kp_vec3){0, 0, INFINITY}, ERR),
                 KP_ERROR_INVALID, "torque.z is infinity");
    assert_fails(kp_body_set_velocity(s.world, s.ground, &(kp_vec3){1, 0, 0}, NULL, ERR),
                 KP_ERROR_INVALID, "static");
    plan.mass.products.x = 5000;
    assert_fails(kp_body_set_mass(s.world, s.car.body, &plan.mass, ERR), KP_ERROR_INVALID,
                 "principal moment");
    plan.shape.half_extents.z = -2;
    assert_fails(kp_shape_create(s.world, s.ground, &plan.shape, NULL, NULL, ERR), KP_ERROR_INVALID,
                 "half_extents.z is -2 m");
    plan.shape = fixture_round(KP_SHAPE_SPHERE, 0, 0);
    assert_fails(kp_shape_create(s.world, s.ground, &plan.shape, NULL, NULL, ERR), KP_ERROR_INVALID,
                 "radius is 0 m");
    assert_fails(kp_wheel_set_spin(s.world, s.car.vehicle, 4, 0, ERR), KP_ERROR_INVALID,
                 "wheel is 4; it must be below 4");
    scene_end(&s);
}

static kp_result build(const struct scene *s, kp_body chassis, const struct car_plan *plan)
{
    kp_vehicle out;
    return kp_vehicle_create(s->world, chassis, &plan->vehicle, plan->wheels, plan->wheel_count,
                             sizeof plan->wheels[0], &out, ERR);
}

static void a_bad_vehicle_names_the_wheel(void **state)
{
    (void)state;
    const struct scene s = scene_begin();
    struct car_plan plan = car_plan(2);
    assert_fails(build(&s, s.car.body, &plan), KP_ERROR_IN_USE, "already has a vehicle");
    plan.wheels[3].tire = s.ground;
    assert_fails(build(&s, s.ground, &plan), KP_ERROR_STALE_HANDLE, "wheel 3: tire");
    plan.wheels[2].radius = -0.3F;
    assert_fails(build(&s, s.ground, &plan), KP_ERROR_INVALID, "wheel 2: radius is -0.3 m");
    plan.wheels[1].partner = 1;
    assert_fails(build(&s, s.ground, &plan), KP_ERROR_INVALID, "wheel 1: partner is 1");
    plan.wheel_count = 33;
    assert_fails(build(&s, s.ground, &plan), KP_ERROR_LIMIT, "count is 33");
    plan.vehicle.up = plan.vehicle.forward;
    assert_fails(build(&s, s.ground, &plan), KP_ERROR_INVALID, "right angles");
    scene_end(&s);
}

static void one_bad_item_refuses_a_whole_batch(void **state)
{
    (void)state;
    const struct scene s = scene_begin();
    const kp_vehicle both[] = {s.car.vehicle, s.car.vehicle};
    const kp_vehicle_input inputs[] = {{.size = sizeof inputs[0], .brake = 1},
                                       {.size = sizeof inputs[0], .steer = NAN}};
    kp_wheel_control controls[4] = {{16, 1, 0, 0}, {16, 1, 0, 0}, {16, 1, 0, 0}, {16, 1, -1, 0}};
    kp_wheel_state wheels[5];
    uint32_t count = 0;
    assert_fails(kp_vehicles_set_inputs(s.world, both, 2, inputs, sizeof inputs[0], ERR),
                 KP_ERROR_INVALID, "item 1: steer is NaN");
    assert_fails(kp_vehicles_set_inputs(s.world, both, 2, inputs, 3, ERR), KP_ERROR_INVALID,
                 "stride is 3");
    assert_fails(kp_vehicles_set_controls(s.world, both, 1, controls, 4, 16, ERR), KP_ERROR_INVALID,
                 "item 3: brake_torque is -1");
    assert_fails(kp_vehicles_set_controls(s.world, both, 2, controls, 4, 16, ERR), KP_ERROR_INVALID,
                 "have 8 wheels");
    assert_fails(
        kp_vehicles_get_wheel_states(s.world, both, 2, wheels, 5, sizeof wheels[0], &count, ERR),
        KP_ERROR_TOO_SMALL, "8 is needed");
    const kp_wheel_state first = car_wheel(&s.car, 0);
    assert_true(count == 8 && wheels[4].load == first.load &&
                wheels[4].pose.position.x == first.pose.position.x);
    scene_end(&s);
}

static void tags_and_batch_poses_read_back(void **state)
{
    (void)state;
    const struct scene s = scene_begin();
    const uint64_t handles[] = {s.car.body, s.ground, s.car.vehicle,
                                fixture_first_shape(s.world, s.ground),
                                fixture_material(s.world, 1, 0, 1)};
    for (uint32_t i = 0; i < COUNT(handles); i++) {
        uint64_t tag = 0;
        assert_ok(kp_handle_set_tag(s.world, handles[i], UINT64_MAX - i, ERR));
        assert_ok(kp_handle_get_tag(s.world, handles[i], &tag, ERR));
        assert_true(tag == UINT64_MAX - i);
    }
    kp_pose poses[2];
    kp_body_state states[2];
    assert_ok(kp_bodies_get_poses(s.world, handles, 2, poses, ERR));
    assert_ok(kp_bodies_get_states(s.world, handles, 2, states, sizeof states[0], ERR));
    assert_near(poses[0].position.y, CAR_HEIGHT, 1e-3);
    assert_true(poses[1].position.y == 0 && states[0].tag == UINT64_MAX &&
                states[1].tag == UINT64_MAX - 1);
    kp_world_destroy(s.world);
}

static void a_moving_body_takes_4096_shapes_and_no_more(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    const kp_shape_def shape = fixture_box(1, 1, 1);
    const kp_body body = fixture_body(world, KP_BODY_STATIC, fixture_at(0, 0, 0), shape, 0);
    for (uint32_t i = 1; i < 4096; i++) {
        assert_ok(kp_shape_create(world, body, &shape, NULL, NULL, ERR));
    }
    fixture_set_type(world, body, KP_BODY_DYNAMIC);
    assert_fails(kp_shape_create(world, body, &shape, NULL, NULL, ERR), KP_ERROR_LIMIT,
                 "4096 shapes");
    kp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_pointers_are_named),
        cmocka_unit_test(stale_and_wrong_handles_are_named),
        cmocka_unit_test(numbers_out_of_range_are_named_with_their_value),
        cmocka_unit_test(a_bad_vehicle_names_the_wheel),
        cmocka_unit_test(one_bad_item_refuses_a_whole_batch),
        cmocka_unit_test(tags_and_batch_poses_read_back),
        cmocka_unit_test(a_moving_body_takes_4096_shapes_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
