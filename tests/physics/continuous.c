// Nothing fast passes through anything, and nothing that would miss is stopped.
#include "support/fixture.h"
#include "support/random.h"
#include "support/test.h"

#include <math.h>

static const kp_vec3 STILL = {0, 0, 0};

static kp_world *weightless_world(void)
{
    kp_world *world = fixture_world();
    fixture_gravity(world, STILL);
    return world;
}

// The inside of a loop of 20 m radius that starts at the origin, heading +Z.
static void add_loop(kp_world *world)
{
    enum {
        FACETS = 720
    };
    kp_vec3 vertices[2 * FACETS];
    uint32_t indices[6 * FACETS];
    for (uint32_t i = 0; i < FACETS; i++) {
        const double angle = 360 * DEGREE * i / FACETS;
        const uint32_t a = 2 * i;
        const uint32_t b = 2 * ((i + 1) % FACETS);
        const uint32_t corners[] = {a, b, b + 1, a, b + 1, a + 1};
        vertices[a] = (kp_vec3){-5, (float)(20 - 20 * cos(angle)), (float)(20 * sin(angle))};
        vertices[a + 1] = (kp_vec3){5, vertices[a].y, vertices[a].z};
        for (uint32_t j = 0; j < 6; j++) {
            indices[6 * i + j] = corners[j];
        }
    }
    kp_geometry *mesh;
    const kp_shape_def def = fixture_round(KP_SHAPE_MESH, 0, 0);
    const kp_body body = fixture_body(world, KP_BODY_STATIC, fixture_at(0, 0, 0),
                                      fixture_round(KP_SHAPE_SPHERE, 0.001F, 0), 0);
    assert_ok(kp_shape_destroy(world, fixture_first_shape(world, body), ERR));
    assert_ok(
        kp_mesh_create(vertices, 2 * FACETS, indices, NULL, 2 * FACETS, NULL, NULL, &mesh, ERR));
    assert_ok(kp_shape_create(world, body, &def, mesh, NULL, ERR));
    kp_geometry_release(mesh);
}

static void a_car_on_its_bump_stops_stays_on_a_loop(void **state)
{
    (void)state;
    for (uint32_t rate = 0; rate < RATE_COUNT; rate++) {
        kp_world *world = fixture_world();
        add_loop(world);
        struct car_plan plan = car_plan(2);
        plan.shape.position.y = 0.2F;
        plan.body.pose.position.y += 0.042;
        const struct car car = car_build(world, &plan);
        car_set_speed(&car, 40);
        double load = 0;
        double samples = 0;
        for (uint32_t step = 0; step < 3 * RATES[rate] && car_body(&car).center.z >= 0; step++) {
            fixture_run(world, 1 / RATES[rate], RATES[rate]);
            const kp_position at = car_body(&car).center;
            assert_near(hypot(at.y - 20, at.z), 19.6, 0.16);
            if (at.y > 1.5 && at.y < 8) {
                // What the circle and gravity demand, against what the wheels report.
                const double radius = hypot(at.y - 20, at.z);
                const double needed =
                    CAR_MASS * (pow(car_state(&car).speed, 2) + GRAVITY * (20 - at.y)) / radius;
                load += 2 * (car_wheel(&car, 0).load + car_wheel(&car, 2).load) / needed;
                samples++;
            }
        }
        assert_within_percent(load / samples, 1, 10);
        // The centre of mass rises by about 39.1 m. The dampers and stops take a little.
        const double lossless = sqrt(40 * 40 - 2 * GRAVITY * 39.1 * CAR_MASS / CAR_ROLLING_MASS);
        assert_above(car_body(&car).center.y, 39);
        assert_below(car_state(&car).speed, 1.005 * lossless);
        assert_above(car_state(&car).speed, 0.92 * lossless);
        kp_world_destroy(world);
    }
}

static void cars_that_meet_head_on_never_swap_sides(void **state)
{
    (void)state;
    for (uint32_t offset = 0; offset < 20; offset++) {
        kp_world *world = fixture_world();
        (void)fixture_plane(world, 0);
        struct car_plan plan = car_plan(2);
        plan.body.pose.position.z = -10 - offset / 6.0;
        const struct car first = car_build(world, &plan);
        plan.body.pose =
            (kp_pose){{0, CAR_HEIGHT, 10}, fixture_turn((kp_vec3){0, 1, 0}, 180 * DEGREE)};
        const struct car second = car_build(world, &plan);
        car_set_speed(&first, 50);
        car_set_speed(&second, 50);
        for (uint32_t step = 0; step < 20; step++) {
            fixture_run(world, 1.0 / 30, 30);
            assert_above(car_body(&second).center.z - car_body(&first).center.z, 4.2 - 0.1);
            assert_near(car_body(&first).linear_velocity.z + car_body(&second).linear_velocity.z, 0,
                        0.05);
        }
        // Without restitution they stay together: at most 2% of the 100 m/s comes back.
        assert_below(car_body(&second).linear_velocity.z - car_body(&first).linear_velocity.z, 2);
        kp_world_destroy(world);
    }
}

static void a_door_that_only_turns_always_hits_a_thin_post(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 24 * 3; i++) {
        const double angle = 0.3 + 0.11 * (i % 24);
        const double hz = RATES[i / 24];
        kp_world *world = weightless_world();
        kp_shape_def leaf = fixture_box(0.02F, 0.5F, 0.5F);
        leaf.position.z = 0.5F;
        leaf.flags = KP_SHAPE_EVENTS;
        const kp_body door = fixture_body(world, KP_BODY_DYNAMIC, fixture_at(0, 0, 0), leaf, 0);
        // So heavy at its edge that it turns about that as if on a hinge.
        const kp_mass mass = {.size = sizeof mass, .mass = 1e6F, .inertia = {7, 7, 7}};
        assert_ok(kp_body_set_mass(world, door, &mass, ERR));
        (void)fixture_body(
            world, KP_BODY_STATIC, fixture_at(0.9 * sin(angle), 0, 0.9 * cos(angle)),
            fixture_round(i % 2 == 0 ? KP_SHAPE_CYLINDER : KP_SHAPE_CAPSULE, 0.01F, 1), 0);
        fixture_set_velocity(world, door, STILL, (kp_vec3){0, 30, 0});
        uint32_t hits = 0;
        for (uint32_t step = 0; step < 0.15 * hz; step++) {
            fixture_run(world, 1 / hz, hz);
            hits += fixture_events(world, KP_EVENT_HIT, NULL);
            assert_below(fabs(heading_of(fixture_state(world, door).pose)), angle);
        }
        assert_above(hits, 0);
        assert_near(heading_of(fixture_state(world, door).pose), angle - 0.03 / 0.9, 0.02);
        kp_world_destroy(world);
    }
}

// A thin wall across z = 0 that faces -Z, of one of several kinds.
static void add_wall(kp_world *world, uint32_t kind)
{
    const kp_quat upright = fixture_turn((kp_vec3){1, 0, 0}, -90 * DEGREE);
    if (kind < 2) {
        const kp_body grid =
            fixture_grid(world, kind == 0 ? KP_SHAPE_MESH : KP_SHAPE_HEIGHT_FIELD, 40, 36, 1, 0);
        const kp_pose pose = {{-20, -20, 0}, upright};
        assert_ok(kp_body_set_pose(world, grid, &pose, ERR));
    } else {
        (void)fixture_body(world, kind - 2, fixture_at(0, 0, 0.01), fixture_box(20, 20, 0.01F),
                           1e7F);
    }
}

static void no_fast_body_passes_a_thin_wall(void **state)
{
    (void)state;
    struct random random = {7};
    for (uint32_t i = 0; i < 1000; i++) {
        kp_world *world = weightless_world();
        add_wall(world, i % 5);
        kp_shape_def shape = fixture_round(i / 5 % 4, 0.05F, 0.2F);
        shape.half_extents = (kp_vec3){0.05F, 0.1F, 0.2F};
        kp_pose pose = fixture_at(0, 0, random_between(&random, -8, -2));
        pose.rotation = random_rotation(&random);
        const kp_body body = fixture_body(world, KP_BODY_DYNAMIC, pose, shape, 0);
        if (i % 3 == 0) {
            shape.position.x = 0.3F;
            assert_ok(kp_shape_create(world, body, &shape, NULL, NULL, ERR));
        }
        kp_vec3 velocity = random_vector(&random, 20);
        velocity.z = random_between(&random, 50, 300);
        fixture_set_velocity(world, body, velocity, random_vector(&random, 10));
        for (uint32_t step = 0; step < 12; step++) {
            fixture_run(world, 1.0 / 60, 60);
            assert_below(fixture_state(world, body).center.z, 0.01);
        }
        kp_world_destroy(world);
    }
}

static void a_body_that_is_struck_does_not_pass_the_wall_behind_it(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 30; i++) {
        kp_world *world = weightless_world();
        add_wall(world, i % 3);
        const kp_body ball = fixture_body(world, KP_BODY_DYNAMIC, fixture_at(0, 0, -0.5),
                                          fixture_round(KP_SHAPE_SPHERE, 0.1F, 0), 1);
        kp_shape_def cue = fixture_round(KP_SHAPE_SPHERE, 0.1F, 0);
        const kp_body striker =
            fixture_body(world, KP_BODY_DYNAMIC, fixture_at(0, 0, -1 - 0.1 * i), cue, 1);
        fixture_set_velocity(world, striker, (kp_vec3){0, 0, 200}, STILL);
        fixture_run(world, 0.2, 60);
        assert_below(fixture_state(world, ball).center.z, 0);
        assert_below(fixture_state(world, striker).center.z, 0);
        kp_world_destroy(world);
    }
}

static void a_thin_plank_is_not_pressed_through_triangles(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 12; i++) {
        kp_world *world = fixture_world();
        fixture_grid(world, i % 2 == 0 ? KP_SHAPE_MESH : KP_SHAPE_HEIGHT_FIELD, 10, 10, 2, 0);
        const float half = 0.005F * (float)(1 + i / 2 % 3 * 3);
        const kp_body plank = fixture_body(world, KP_BODY_DYNAMIC, fixture_at(0.3, half, 0.4),
                                           fixture_box(0.5F, half, 0.3F), 1);
        const kp_body load =
            fixture_body(world, KP_BODY_DYNAMIC, fixture_at(0.3, 2 * half + (i < 6 ? 0.5 : 1), 0.4),
                         fixture_box(0.2F, 0.5F, 0.2F), 2000);
        fixture_run(world, 1, 60);
        assert_ok(kp_body_destroy(world, load, ERR));
        fixture_run(world, 1, 60);
        assert_near(fixture_state(world, plank).center.y, half, 0.002);
        kp_world_destroy(world);
    }
}

static void a_fast_body_that_would_just_miss_flies_on(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 80; i++) {
        kp_world *world = weightless_world();
        kp_shape_def shape = fixture_round(i % 4, 0.5F, 0.5F);
        (void)fixture_body(world, KP_BODY_STATIC, fixture_at(0, 0, 0),
                           fixture_round(i / 4 % 4, 0.5F, 0.5F), 0);
        const kp_body body =
            fixture_body(world, KP_BODY_DYNAMIC, fixture_at(1.01, 0, -3 - 0.013 * i), shape, 0);
        fixture_set_velocity(world, body, (kp_vec3){0, 0, 50}, STILL);
        fixture_run(world, 0.2, 60);
        assert_near(fixture_state(world, body).linear_velocity.z, 50, 0);
        kp_world_destroy(world);
    }
}

// It arrives in each substep in turn. Afterwards it moves with the platform.
static void a_fast_ball_stops_on_a_platform_that_moves(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 50; i++) {
        kp_world *world = weightless_world();
        const kp_body platform = fixture_body(world, KP_BODY_KINEMATIC, fixture_at(0, -0.1, 0),
                                              fixture_box(0.5F, 0.1F, 0.5F), 0);
        const kp_body ball = fixture_body(world, KP_BODY_DYNAMIC, fixture_at(0, 0.11 + 0.02 * i, 0),
                                          fixture_round(KP_SHAPE_SPHERE, 0.1F, 0), 0);
        fixture_set_velocity(world, platform, (kp_vec3){0, 1, 0}, STILL);
        fixture_set_velocity(world, ball, (kp_vec3){0, -60, 0}, STILL);
        fixture_run(world, 0.1, 60);
        assert_near(fixture_state(world, ball).center.y, 0.1 + 0.1, 0.005);
        assert_near(fixture_state(world, ball).linear_velocity.y, 1, 0.05);
        kp_world_destroy(world);
    }
}

// The wall is the front of a heavy body, and all three move along z. No speed that they share may
// change the outcome.
static void a_body_that_is_struck_does_not_pass_a_wall_that_moves(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 60; i++) {
        kp_world *world = weightless_world();
        const float shared = i % 2 == 0 ? -20 : 20;
        const kp_body wall =
            fixture_body(world, i % 4 < 2 ? KP_BODY_KINEMATIC : KP_BODY_DYNAMIC,
                         fixture_at(0, 0, 0.05), fixture_box(3, 3, 0.05F), i % 4 < 2 ? 0 : 1e4F);
        const kp_shape_def sphere = fixture_round(KP_SHAPE_SPHERE, 0.1F, 0);
        const kp_body ball =
            fixture_body(world, KP_BODY_DYNAMIC, fixture_at(0, 0, -0.5), sphere, 1);
        const kp_body striker =
            fixture_body(world, KP_BODY_DYNAMIC, fixture_at(0, 0, -1 - 0.05 * i), sphere, 1);
        fixture_set_velocity(world, wall, (kp_vec3){0, 0, shared}, STILL);
        fixture_set_velocity(world, ball, (kp_vec3){0, 0, shared}, STILL);
        fixture_set_velocity(world, striker, (kp_vec3){0, 0, shared + 200}, STILL);
        fixture_run(world, 0.2, 60);
        const double face = fixture_state(world, wall).center.z - 0.05;
        assert_below(fixture_state(world, ball).center.z, face);
        assert_below(fixture_state(world, striker).center.z, face);
        kp_world_destroy(world);
    }
}

// The press comes down through most of the body's height, and goes up again.
static void a_press_does_not_push_a_body_through_triangles(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 150; seed++) {
        struct random random = {seed};
        kp_world *world = fixture_world();
        const float half = random_between(&random, 0.05F, 0.5F);
        const float speed = random_between(&random, 0.5F, 4);
        const double dt = 1.0 / (30 << seed % 3);
        const kp_pose above = fixture_at(0, 2 * half + 0.55, 0);
        const kp_shape_def plate = fixture_box(5, 0.5F, 5);
        kp_body press = seed % 4 < 2 ? fixture_body(world, KP_BODY_KINEMATIC, above, plate, 0) : 0;
        fixture_grid(world, seed % 2 == 0 ? KP_SHAPE_MESH : KP_SHAPE_HEIGHT_FIELD, 10, 10, 2, 0);
        press = press != 0 ? press : fixture_body(world, KP_BODY_KINEMATIC, above, plate, 0);
        const kp_shape_def shape =
            seed % 5 == 0 ? fixture_round(KP_SHAPE_SPHERE, half, 0)
                          : fixture_box(half * random_between(&random, 1, 3), half, 4 * half);
        const kp_body body =
            fixture_body(world, KP_BODY_DYNAMIC, fixture_at(0.3, half, 0.4), shape, 0);
        const uint32_t steps = (uint32_t)((1.6 * half + 0.05) / (speed * dt));
        double lowest = half;
        double fastest = 0;
        for (uint32_t step = 0; step < steps + 1 / dt; step++) {
            fixture_set_velocity(world, press, (kp_vec3){0, step < steps ? -speed : speed, 0},
                                 STILL);
            assert_ok(kp_world_step(world, dt, ERR));
            lowest = fmin(lowest, fixture_state(world, body).center.y);
            fastest = fmax(fastest, length_of(fixture_state(world, body).linear_velocity));
        }
        assert_above(lowest, half / 2);
        // It may be squeezed out, or fall back from that depth, but is not fired.
        assert_below(fastest, speed + 1);
        kp_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_car_on_its_bump_stops_stays_on_a_loop),
        cmocka_unit_test(cars_that_meet_head_on_never_swap_sides),
        cmocka_unit_test(a_door_that_only_turns_always_hits_a_thin_post),
        cmocka_unit_test(no_fast_body_passes_a_thin_wall),
        cmocka_unit_test(a_body_that_is_struck_does_not_pass_the_wall_behind_it),
        cmocka_unit_test(a_thin_plank_is_not_pressed_through_triangles),
        cmocka_unit_test(a_fast_body_that_would_just_miss_flies_on),
        cmocka_unit_test(a_fast_ball_stops_on_a_platform_that_moves),
        cmocka_unit_test(a_body_that_is_struck_does_not_pass_a_wall_that_moves),
        cmocka_unit_test(a_press_does_not_push_a_body_through_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
