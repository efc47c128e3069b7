// Soft bodies against the ground, rigid bodies and each other.
#include "support/soft_fixture.h"
#include "support/test.h"
#include "support/towing.h"

#include <math.h>

static const kp_vec3 CUBE = {0.5F, 0.5F, 0.5F};

static struct soft soft_cube(kp_world *world, kp_pose pose)
{
    return soft_of_model(world, model_box(CUBE, 400, 1), pose);
}

static kp_world *weightless_world(void)
{
    kp_world *world = fixture_world();
    fixture_gravity(world, STILL);
    return world;
}

static void a_box_slides_the_coulomb_distance_on_every_kind_of_ground(void **state)
{
    (void)state;
    for (uint32_t kind = 0; kind < 4; kind++) {
        kp_world *world = fixture_world();
        if (kind == 0) {
            fixture_plane(world, 0);
        } else if (kind < 3) {
            fixture_grid(world, kind == 1 ? KP_SHAPE_MESH : KP_SHAPE_HEIGHT_FIELD, 6, 16, 0.25F, 0);
        }
        for (uint32_t i = 0; kind == 3 && i < 16; i++) {
            fixture_body(world, KP_BODY_STATIC, fixture_at(0, -0.5, i - 2.0),
                         fixture_box(3, 0.5F, 0.5F), 0);
        }
        const struct soft box =
            soft_of_model(world, model_box((kp_vec3){1, 0.2F, 1}, 400, 0), fixture_at(0, 0.21, 0));
        fixture_run(world, 0.5, 60);
        fixture_set_velocity(world, box.body, (kp_vec3){0, 0, 10}, STILL);
        fixture_run(world, 2.5, 60);
        assert_within_percent(soft_state(&box).center.z, 10 * 10 / (2 * 0.6 * GRAVITY), 1);
        assert_near(soft_state(&box).center.y, 0.2, 0.003);
        kp_world_destroy(world);
    }
}

static void fast_nodes_do_not_pass_a_mesh_or_a_thin_wall(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 10; i++) {
        kp_world *world = fixture_world();
        if (i % 2 == 0) {
            fixture_grid(world, KP_SHAPE_MESH, 8, 4, 1, 0);
        } else {
            fixture_body(world, KP_BODY_STATIC, fixture_at(0, -0.01, 0), fixture_box(4, 0.01F, 4),
                         0);
        }
        const struct soft box = soft_cube(world, fixture_at(0, 3 + 0.37 * i, 0));
        fixture_set_velocity(world, box.body, (kp_vec3){0, -60, 0}, STILL);
        for (uint32_t step = 0; step < 6; step++) {
            fixture_run(world, 1.0 / 30, 30);
            assert_above(soft_node(&box, 0).y, -0.01);
        }
        kp_world_destroy(world);
    }
}

static void filters_and_collision_flags_let_it_through(void **state)
{
    (void)state;
    for (uint32_t way = 0; way < 4; way++) {
        kp_world *world = fixture_world();
        fixture_plane(world, 0);
        kp_shape_def deck = fixture_box(2, 0.5F, 2);
        deck.category = 2;
        const kp_shape shape = fixture_first_shape(
            world, fixture_body(world, KP_BODY_STATIC, fixture_at(0, 1.5, 0), deck, 0));
        const struct soft box = soft_cube(world, fixture_at(0, 2.6, 0));
        kp_softbody_def def = {.size = sizeof def};
        assert_ok(kp_softbody_get_def(world, box.handle, &def, ERR));
        def.mask = way == 1 ? 1 : def.mask;
        def.flags = way == 2 ? KP_SOFTBODY_PASSES_WORLD : 0;
        assert_ok(kp_softbody_set_def(world, box.handle, &def, ERR));
        const kp_collider_def flags = {
            sizeof flags, .flags = KP_COLLIDER_DEFAULTS &
                                   ~(way == 3 ? (uint32_t)KP_COLLIDER_BLOCK_RIGID_BODIES : 0)};
        kp_collider collider = 0;
        assert_ok(kp_collider_create(world, &flags, &shape, 1, &collider, ERR));
        fixture_run(world, 3, 60);
        const double heights[] = {2.5, 0.5, 2.6 - GRAVITY * 3 * 3 / 2, 0.5};
        assert_near(soft_state(&box).center.y, heights[way], 0.02);
        kp_world_destroy(world);
    }
}

static void a_moving_deck_carries_it(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    const kp_body deck =
        fixture_body(world, KP_BODY_KINEMATIC, fixture_at(0, -0.5, 0), fixture_box(5, 0.5F, 5), 0);
    const struct soft box = soft_cube(world, fixture_at(0, 0.502, 0));
    fixture_set_velocity(world, deck, (kp_vec3){2, 0, 0}, STILL);
    fixture_run(world, 3, 60);
    // It slips v^2 / 2 mu g before it has the deck's speed.
    assert_near(soft_state(&box).center.x, 2 * 3 - 2 * 2 / (2 * 0.6 * GRAVITY), 0.01);
    kp_world_destroy(world);
}

// The rigid body is smaller than the gaps between the nodes, or larger.
static void impacts_with_rigid_bodies_keep_momentum_at_all_rates(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 3 * RATE_COUNT; i++) {
        kp_world *world = weightless_world();
        const struct soft box = soft_cube(world, fixture_at(0, 0, 0));
        const kp_shape_def shapes[] = {fixture_round(KP_SHAPE_SPHERE, 0.2F, 0),
                                       fixture_box(0.2F, 0.2F, 0.2F), fixture_box(0.2F, 1, 1)};
        const kp_body other =
            fixture_body(world, KP_BODY_DYNAMIC, fixture_at(2, 0.1, 0.05), shapes[i % 3], 100);
        fixture_set_velocity(world, other, (kp_vec3){-20, 0, 0}, STILL);
        fixture_run(world, 0.3, RATES[i / 3]);
        const kp_body_state soft = fixture_state(world, box.body);
        const kp_body_state rigid = fixture_state(world, other);
        assert_within_percent(400 * soft.linear_velocity.x + 100 * rigid.linear_velocity.x, -2000,
                              0.05);
        assert_below(soft.linear_velocity.x, -3.5);
        assert_above(rigid.center.x, soft.center.x);
        assert_below(soft.kinetic_energy + rigid.kinetic_energy, 100 * 20 * 20 / 2.0);
        kp_world_destroy(world);
    }
}

static void two_soft_bodies_collide_and_stack(void **state)
{
    (void)state;
    kp_world *world = weightless_world();
    const struct soft big =
        soft_of_model(world, model_box((kp_vec3){1, 1, 1}, 1200, 1), fixture_at(0, 1.002, 0));
    const struct soft small = soft_cube(world, fixture_at(0.1, 4, 0));
    fixture_set_velocity(world, small.body, (kp_vec3){0, -20, 0}, STILL);
    fixture_run(world, 0.5, 60);
    assert_within_percent(1200 * soft_state(&big).linear_velocity.y +
                              400 * soft_state(&small).linear_velocity.y,
                          -8000, 0.05);
    assert_above(soft_state(&small).center.y, soft_state(&big).center.y + 1.5);

    fixture_plane(world, 0);
    fixture_gravity(world, (kp_vec3){0, (float)-GRAVITY, 0});
    const kp_pose places[] = {fixture_at(0, 1.002, 0), fixture_at(0.1, 2.6, 0)};
    assert_ok(kp_softbody_repair(world, big.handle, &places[0], ERR));
    assert_ok(kp_softbody_repair(world, small.handle, &places[1], ERR));
    fixture_run(world, 3, 60);
    const kp_position rest = soft_state(&small).center;
    assert_near(rest.y, 2.522, 0.003);
    fixture_run(world, 5, 60);
    assert_below(distance_between(soft_state(&small).center, rest), 1e-3);
    kp_world_destroy(world);
}

static void a_light_plate_is_not_squeezed_through_the_ground(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    fixture_plane(world, 0);
    const kp_body plate =
        fixture_body(world, KP_BODY_DYNAMIC, fixture_at(0, 0.025, 0), fixture_box(1, 0.025F, 1), 1);
    const struct soft load =
        soft_of_model(world, model_box(CUBE, 5000, 0), fixture_at(0.1, 0.6, 0));
    fixture_run(world, 3, 60);
    assert_near(soft_state(&load).center.y, 0.552, 0.003);
    assert_below(distance_between(fixture_state(world, plate).center, (kp_position){0, 0.025, 0}),
                 0.003);
    kp_world_destroy(world);
}

static void rays_sweeps_and_overlaps_meet_its_triangles_from_either_side(void **state)
{
    (void)state;
    kp_world *world = weightless_world();
    const struct soft box =
        soft_cube(world, (kp_pose){{1e5, 0, 0}, fixture_turn((kp_vec3){0, 0, 1}, 45 * DEGREE)});
    kp_hit hit = {.size = sizeof hit};
    assert_ok(
        kp_world_cast_ray(world, &(kp_ray){{1e5 + 0.2, 5, 0}, {0, -1, 0}, 10}, NULL, &hit, ERR));
    assert_near(hit.distance, 5 - (sqrt(0.5) - 0.2), 1e-4);
    assert_near(hit.normal.x, sqrt(0.5), 1e-4);
    kp_softbody found = 0;
    assert_ok(kp_body_get_softbody(world, hit.body, &found, ERR));
    assert_true(found == box.handle && hit.triangle >= 0);
    assert_ok(kp_world_cast_ray(world, &(kp_ray){{1e5, 0, 0}, {0, 0, 1}, 10}, NULL, &hit, ERR));
    assert_near(hit.distance, 0.5, 1e-4);
    assert_near(hit.normal.z, -1, 1e-4);

    kp_volume ball;
    kp_volume_init(&ball, sizeof ball);
    ball.kind = KP_SHAPE_SPHERE;
    ball.radius = 0.25F;
    ball.pose = fixture_at(1e5, 5, 0);
    ball.distance = 10;
    assert_ok(kp_world_sweep(world, &ball, NULL, NULL, &hit, ERR));
    assert_near(hit.distance, 5 - sqrt(0.5) - 0.25, 1e-3);
    for (uint32_t touches = 0; touches < 2; touches++) {
        uint32_t count = 0;
        ball.pose = fixture_at(1e5, 0, touches * 0.3);
        assert_ok(kp_world_overlap(world, &ball, NULL, NULL, &hit, 1, sizeof hit, &count, ERR));
        assert_int_equal(count, touches);
    }
    kp_world_destroy(world);
}

static void it_sleeps_with_its_load_and_wakes_when_the_ground_goes(void **state)
{
    (void)state;
    kp_world *world = fixture_world_with_sleep();
    const kp_body ground = fixture_plane(world, 0);
    const struct soft box = soft_cube(world, fixture_at(0, 0.51, 0));
    const kp_body crate = fixture_body(world, KP_BODY_DYNAMIC, fixture_at(0, 1.25, 0),
                                       fixture_box(0.2F, 0.2F, 0.2F), 50);
    fixture_run(world, 4, 60);
    assert_true(!soft_state(&box).awake && !fixture_state(world, crate).awake);
    assert_near(fixture_state(world, crate).center.y, 1.222, 0.003);
    assert_ok(kp_body_destroy(world, ground, ERR));
    fixture_run(world, 1, 60);
    assert_within_percent(soft_state(&box).linear_velocity.y, -GRAVITY, 1);
    assert_within_percent(fixture_state(world, crate).linear_velocity.y, -GRAVITY, 2);
    kp_world_destroy(world);
}

static void what_rests_on_it_falls_when_it_is_destroyed(void **state)
{
    (void)state;
    kp_world *world = fixture_world_with_sleep();
    fixture_plane(world, 0);
    const struct soft big =
        soft_of_model(world, model_box((kp_vec3){2, 0.5F, 2}, 1200, 1), fixture_at(0, 0.51, 0));
    const struct soft small = soft_cube(world, fixture_at(1, 1.55, 0));
    const kp_body crate = fixture_body(world, KP_BODY_DYNAMIC, fixture_at(-1, 1.25, 0),
                                       fixture_box(0.2F, 0.2F, 0.2F), 50);
    fixture_run(world, 4, 60);
    assert_false(soft_state(&small).awake);
    assert_ok(kp_body_destroy(world, big.body, ERR));
    assert_fails(kp_softbody_destroy(world, big.handle, ERR), KP_ERROR_STALE_HANDLE, "softbody");
    fixture_run(world, 3, 60);
    assert_near(soft_state(&small).center.y, 0.502, 0.003);
    assert_near(fixture_state(world, crate).center.y, 0.2, 0.003);
    kp_world_destroy(world);
}

static kp_body sensor_at(kp_world *world, uint32_t type, kp_pose pose, kp_shape_def shape)
{
    shape.flags = KP_SHAPE_SENSOR;
    return fixture_body(world, type, pose, shape, 0);
}

// Runs for a second, in which the soft body must enter and leave once, within a step of these
// times.
static void assert_sensed(const struct soft *soft, double enters, double leaves)
{
    const uint32_t kinds[] = {KP_EVENT_SENSOR_ENTERED, KP_EVENT_SENSOR_LEFT};
    const double times[] = {enters, leaves};
    uint32_t counts[] = {0, 0};
    for (uint32_t step = 1; step <= 60; step++) {
        fixture_run(soft->world, 1.0 / 60, 60);
        for (uint32_t i = 0; i < 2; i++) {
            kp_event event;
            const uint32_t count = fixture_events(soft->world, kinds[i], &event);
            counts[i] += count;
            if (count > 0) {
                assert_true(event.b == soft->body);
                assert_near(step / 60.0, times[i] + 1.0 / 60, 1.0 / 60);
            }
        }
    }
    assert_true(counts[0] == 1 && counts[1] == 1);
    kp_world_destroy(soft->world);
}

static void a_thin_gate_senses_it_from_its_front_to_its_back(void **state)
{
    (void)state;
    const float speeds[] = {4.1F, 290};
    for (uint32_t i = 0; i < 2 * COUNT(speeds); i++) {
        const float speed = speeds[i / 2];
        kp_world *world = i % 2 == 0 ? weightless_world() : fixture_world_with_sleep();
        fixture_gravity(world, STILL);
        const struct soft cube = soft_of_model(world, model_box(CUBE, 400, 0), fixture_at(0, 0, 0));
        fixture_run(world, 1, 60);
        assert_int_equal(soft_state(&cube).awake, i % 2 == 0);
        // It passes the gate, or sleeps while the gate passes it.
        const kp_body gate = sensor_at(world, i % 2 == 0 ? KP_BODY_STATIC : KP_BODY_KINEMATIC,
                                       fixture_at(0, 0, 2.5), fixture_box(2, 2, 0.01F));
        fixture_set_velocity(world, i % 2 == 0 ? cube.body : gate,
                             (kp_vec3){0, 0, i % 2 == 0 ? speed : -speed}, STILL);
        assert_sensed(&cube, 1.99 / speed, 3.01 / speed);
    }
}

static void a_small_sensor_meets_its_triangles_and_obeys_filters(void **state)
{
    (void)state;
    kp_world *world = weightless_world();
    const struct soft cube = soft_cube(world, fixture_at(0, 0, 0));
    kp_shape_def deaf = fixture_box(2, 2, 2);
    deaf.mask = 0;
    sensor_at(world, KP_BODY_STATIC, fixture_at(0, 0, 0), deaf);
    // Along the top, where beams cross its path only now and then.
    sensor_at(world, KP_BODY_STATIC, fixture_at(0.2, 0.5, 1),
              fixture_round(KP_SHAPE_SPHERE, 0.02F, 0));
    fixture_set_velocity(world, cube.body, (kp_vec3){0, 0, 1.7F}, STILL);
    assert_sensed(&cube, 0.48 / 1.7, 1.52 / 1.7);
}

static void it_keeps_no_pairs_with_what_it_has_left_behind(void **state)
{
    (void)state;
    kp_world *world = weightless_world();
    const struct soft cube = soft_cube(world, fixture_at(0, 0, 0));
    for (uint32_t i = 0; i < 20; i++) {
        fixture_body(world, KP_BODY_STATIC, fixture_at(0, -1.05, i), fixture_box(0.5F, 0.5F, 0.4F),
                     0);
    }
    fixture_set_velocity(world, cube.body, (kp_vec3){0, 0, 30}, STILL);
    fixture_run(world, 1, 60);
    kp_world_counts counts = {.size = sizeof counts};
    assert_ok(kp_world_get_counts(world, &counts, ERR));
    assert_int_equal(counts.pairs, 0);
    kp_world_destroy(world);
}

// The wheel meets a surface that does not yield within the step, and so strikes it very hard.
static void a_lorrys_wheel_does_not_shoot_off_the_light_panel_that_it_strikes(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 3; i++) {
        kp_world *world = fixture_world();
        fixture_plane(world, 0);
        const struct soft mule = soft_mule(world, fixture_at(0, 0, 0));
        struct car_plan plan = car_plan(2);
        plan.shape = fixture_box(0.1F, 0.1F, 0.1F);
        plan.body.pose = (kp_pose){{-3.2 - 0.03 * i, plan.body.pose.position.y + 0.3, 0},
                                   fixture_turn((kp_vec3){0, 1, 0}, 90 * DEGREE)};
        plan.mass.mass = 2e4F;
        plan.mass.inertia = (kp_vec3){1e5F, 1e5F, 1e5F};
        for (uint32_t k = 0; k < plan.wheel_count; k++) {
            plan.wheels[k].cast = KP_CAST_CYLINDER;
            plan.wheels[k].radius = 0.6F;
            plan.wheels[k].spring *= 13;
        }
        const struct car lorry = car_build(world, &plan);
        car_set_speed(&lorry, 6);
        double fastest = 0;
        for (uint32_t step = 0; step < 30; step++) {
            fixture_run(world, 1.0 / 60, 60);
            for (uint32_t node = soft_state(&mule).node_count; node-- > 0;) {
                kp_vec3 velocity;
                assert_ok(kp_softbody_get_nodes(world, mule.handle, node, 1, NULL, &velocity, ERR));
                fastest = fmax(fastest, length_of(velocity));
            }
        }
        assert_above(soft_state(&mule).linear_velocity.x, 2);
        assert_below(fastest, 10 * 6);
        kp_world_destroy(world);
    }
}

// Returns the most m/s that a drum reaches. They roll and skip in the way of the left wheels.
static double run_over_drums(struct random *random, double speed, double hz)
{
    kp_world *world = fixture_world();
    fixture_plane(world, 0);
    const struct soft mule = soft_mule(world, fixture_at(0, 0, 0));
    car_set_speed(&mule.car, speed);
    kp_body drums[4];
    for (uint32_t i = 0; i < COUNT(drums); i++) {
        const float radius = random_between(random, 0.1F, 0.3F);
        const kp_pose pose = {{-1.5 - 1.5 * i, radius, random_between(random, 0.8F, 1.2F)},
                              fixture_turn((kp_vec3){1, 0, 0}, 90 * DEGREE)};
        drums[i] = fixture_body(world, KP_BODY_DYNAMIC, pose,
                                fixture_round(KP_SHAPE_CYLINDER, radius, 0.1F),
                                random_between(random, 3, 25));
        fixture_set_velocity(world, drums[i], STILL, random_vector(random, 5));
    }
    double fastest = 0;
    for (uint32_t step = 0; step < 0.8 * hz; step++) {
        fixture_run(world, 1 / hz, hz);
        for (uint32_t i = 0; i < COUNT(drums); i++) {
            fastest = fmax(fastest, length_of(fixture_state(world, drums[i]).linear_velocity));
        }
    }
    kp_world_destroy(world);
    return fastest;
}

// The top of a tire goes at twice the truck's speed, and an elastic blow doubles that.
static void light_things_that_it_runs_over_are_not_shot_away(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 32; seed++) {
        assert_below(run_over_drums(&(struct random){seed}, 18, seed % 2 == 0 ? 60 : 30), 4 * 18);
    }
}

// The raft is 5 m long. The car is braked.
static struct soft raft_under_car(kp_world *world, float mass, float spring, float friction,
                                  float tire_rate, struct car *car)
{
    fixture_plane(world, fixture_material(world, friction, 0, 0));
    const struct soft raft =
        soft_of_model(world, model_sprung_box((kp_vec3){1.5F, 0.1F, 2.5F}, mass, spring, 1),
                      fixture_at(0, 0.102, 0));
    struct car_plan plan = car_plan(2);
    plan.body.pose.position.y += 0.202;
    for (uint32_t i = 0; i < plan.wheel_count; i++) {
        plan.wheels[i].tire_rate = tire_rate;
    }
    *car = car_build(world, &plan);
    car_input(car, 0, 1, 1, 0);
    return raft;
}

// On ice, a shove to the raft is shared with the car, and then all is still.
static void a_light_raft_under_a_car_does_not_shake(void **state)
{
    (void)state;
    const double cases[][2] = {{100, 30}, {100, 60}, {100, 120},
                               {200, 60}, {400, 30}, {20, 1000}}; // kg, Hz
    for (uint32_t i = 0; i < COUNT(cases); i++) {
        const double mass = cases[i][0];
        const double hz = cases[i][1];
        kp_world *world = fixture_world();
        struct car car;
        const struct soft raft = raft_under_car(world, (float)mass, 1e4F * (float)mass, 0, 0, &car);
        fixture_run(world, 1, hz);
        fixture_set_velocity(world, raft.body, (kp_vec3){0.9F, 0, 1.2F}, STILL);
        fixture_run(world, 3, hz);
        const double shared = mass / (mass + CAR_MASS);
        for (uint32_t step = 0; step < 10; step++) {
            fixture_run(world, 1 / hz, hz);
            const kp_vec3 velocity = soft_state(&raft).linear_velocity;
            assert_below(hypot(velocity.x - 0.9 * shared, velocity.z - 1.2 * shared), 0.001);
        }
        kp_world_destroy(world);
    }
}

// From a 75th of the car's mass to all of it, and from limp to stiff.
static void no_raft_goes_on_shaking_after_a_jolt(void **state)
{
    (void)state;
    static const float masses[] = {20, 20, 100, 1500};
    static const float springs[] = {1e5F, 3e5F, 1e6F};
    static const float tire_rates[] = {0, 1e5F, 1e9F}; // The first is derived.
    for (uint32_t i = 0; i < 4 * 3 * 4; i++) {
        const double hz = 30 << i % 4;
        const float friction = (float)((i / 4 % 3 + i / 12) % 2);
        kp_world *world = fixture_world();
        struct car car;
        const struct soft raft = raft_under_car(world, masses[i / 12], springs[i / 4 % 3], friction,
                                                tire_rates[(i + i / 4) % 3], &car);
        fixture_run(world, 1, hz);
        fixture_set_velocity(world, car.body, (kp_vec3){0.1F, -0.2F, 0.1F}, STILL);
        fixture_run(world, 4, hz);
        for (uint32_t node = 0; node < 8; node++) {
            fixture_run(world, 1 / hz, hz);
            kp_vec3 own;
            assert_ok(kp_softbody_get_nodes(world, raft.handle, node, 1, NULL, &own, ERR));
            const kp_vec3 above = car_body(&car).linear_velocity;
            assert_below(length_of((kp_vec3){own.x - above.x, own.y - above.y, own.z - above.z}),
                         0.005);
        }
        kp_world_destroy(world);
    }
}

// Its wheels' inertia is twice the raft's mass. Rolling resistance changes the raft's speed by less
// than 5 mm/s from one step to the next.
static void a_light_raft_does_not_shake_under_a_rolling_car(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 2 * 2 * 3; i++) {
        const double hz = 30 << i % 3;
        kp_world *world = fixture_world();
        struct car car;
        const struct soft raft =
            raft_under_car(world, 20, i / 3 % 2 == 0 ? 1e5F : 1e6F, i < 6 ? 0 : 1, 0, &car);
        car_input(&car, 0, 0, 0, 0);
        fixture_run(world, 1, hz);
        fixture_set_velocity(world, car.body, (kp_vec3){0.1F, -0.2F, 0.1F}, STILL);
        fixture_run(world, 2.5, hz);
        for (uint32_t node = 0; node < 8; node++) {
            kp_vec3 before;
            kp_vec3 after;
            assert_ok(kp_softbody_get_nodes(world, raft.handle, node, 1, NULL, &before, ERR));
            fixture_run(world, 1 / hz, hz);
            assert_ok(kp_softbody_get_nodes(world, raft.handle, node, 1, NULL, &after, ERR));
            assert_below(
                length_of((kp_vec3){after.x - before.x, after.y - before.y, after.z - before.z}),
                0.005);
        }
        kp_world_destroy(world);
    }
}

static struct car parked_tank(kp_world *world)
{
    kp_vehicle vehicle = 0;
    fixture_plane(world, 0);
    assert_ok(kp_preset_spawn(world, KP_PRESET_TANK, NULL, &vehicle, ERR));
    return car_of_vehicle(world, vehicle);
}

// The corner of its bumper strikes the side of an idler.
static void a_truck_that_grazes_a_tank_makes_no_energy(void **state)
{
    (void)state;
    kp_truck *file = truck_of_example("mule.truck");
    for (uint32_t i = 0; i < 6; i++) {
        const double hz = 30 << i % 2;
        kp_world *world = fixture_world();
        const struct car tank = parked_tank(world);
        const kp_pose pose = {{1.5 + 0.05 * i, 0, 4.5},
                              fixture_turn((kp_vec3){0, 1, 0}, 278 * DEGREE)};
        const struct soft mule = soft_mule(world, pose);
        car_set_speed(&mule.car, 8);
        fixture_run(world, 1 / hz, hz); // Its nodes take the speed in the first step.
        const double first = soft_energy(&mule, truck_model(file)).total + car_energy(&tank).total;
        for (uint32_t step = 0; step < hz / 3; step++) {
            fixture_run(world, 1 / hz, hz);
            assert_below(soft_energy(&mule, truck_model(file)).total + car_energy(&tank).total,
                         1.01 * first);
        }
        assert_above(soft_state(&mule).linear_velocity.z, -7);
        kp_world_destroy(world);
    }
    kp_truck_destroy(file);
}

// A cube of 12 cm is thrown at the side of a track, between two road wheels and below the hull.
static void a_tracks_span_stops_a_soft_body(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    const struct car tank = parked_tank(world);
    const kp_position first = car_wheel(&tank, 6).pose.position;
    const kp_position second = car_wheel(&tank, 8).pose.position;
    const struct soft cube =
        soft_of_model(world, model_box((kp_vec3){0.06F, 0.06F, 0.06F}, 40, 0),
                      fixture_at(first.x + 0.5, first.y - 0.05, (first.z + second.z) / 2));
    fixture_set_velocity(world, cube.body, (kp_vec3){-8, 0, 0}, STILL);
    fixture_run(world, 0.2, 60);
    assert_above(soft_state(&cube).center.x, first.x + car_wheel_def(&tank, 6).width / 2);
    kp_world_destroy(world);
}

// The raft stays put on the ground, and on ice goes back. Braking takes all that momentum again.
static void a_car_drives_on_a_light_raft(void **state)
{
    (void)state;
    for (uint32_t icy = 0; icy < 2; icy++) {
        kp_world *world = fixture_world_with_sleep();
        struct car car;
        const struct soft raft = raft_under_car(world, 100, 1e6F, icy != 0 ? 0 : 1, 0, &car);
        fixture_run(world, 3, 60);
        assert_true(!soft_state(&raft).awake && !car_body(&car).awake);
        car_input(&car, 0, 0, 0, 0);
        car_torques(&car, 300, 0);
        fixture_run(world, 0.1, 60);
        car_torques(&car, 0, 0);
        fixture_run(world, 0.9, 60);
        // The wheels' 100 N s would give 0.065 m/s on firm ground, and 0.045 on ice.
        assert_above(car_body(&car).linear_velocity.z, 0.03);
        const double recoil = icy * car_body(&car).linear_velocity.z * CAR_MASS / 100;
        // Rolling slows the raft by 1.5 m/s^2, which it feels a step late.
        assert_near(-soft_state(&raft).linear_velocity.z, recoil, icy != 0 ? 0.05 : 0.001);
        car_input(&car, 0, 1, 1, 0);
        fixture_run(world, 2, 60);
        assert_below(car_state(&car).speed, 1e-4);
        kp_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lorrys_wheel_does_not_shoot_off_the_light_panel_that_it_strikes),
        cmocka_unit_test(a_box_slides_the_coulomb_distance_on_every_kind_of_ground),
        cmocka_unit_test(fast_nodes_do_not_pass_a_mesh_or_a_thin_wall),
        cmocka_unit_test(filters_and_collision_flags_let_it_through),
        cmocka_unit_test(a_moving_deck_carries_it),
        cmocka_unit_test(impacts_with_rigid_bodies_keep_momentum_at_all_rates),
        cmocka_unit_test(two_soft_bodies_collide_and_stack),
        cmocka_unit_test(a_light_plate_is_not_squeezed_through_the_ground),
        cmocka_unit_test(rays_sweeps_and_overlaps_meet_its_triangles_from_either_side),
        cmocka_unit_test(it_sleeps_with_its_load_and_wakes_when_the_ground_goes),
        cmocka_unit_test(what_rests_on_it_falls_when_it_is_destroyed),
        cmocka_unit_test(a_thin_gate_senses_it_from_its_front_to_its_back),
        cmocka_unit_test(a_small_sensor_meets_its_triangles_and_obeys_filters),
        cmocka_unit_test(it_keeps_no_pairs_with_what_it_has_left_behind),
        cmocka_unit_test(light_things_that_it_runs_over_are_not_shot_away),
        cmocka_unit_test(a_light_raft_under_a_car_does_not_shake),
        cmocka_unit_test(no_raft_goes_on_shaking_after_a_jolt),
        cmocka_unit_test(a_light_raft_does_not_shake_under_a_rolling_car),
        cmocka_unit_test(a_truck_that_grazes_a_tank_makes_no_energy),
        cmocka_unit_test(a_tracks_span_stops_a_soft_body),
        cmocka_unit_test(a_car_drives_on_a_light_raft),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
