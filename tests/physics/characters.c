// What a character does, one thing at a time.
#include "support/outdoors.h"
#include "support/scenery.h"
#include "support/soft_fixture.h"
#include "support/test.h"
#include "support/towing.h"

#include <math.h>

static const double FEW_RATES[] = {30, 60, 240};
#define STILL ((kp_vec3){0, 0, 0})

static struct walker on_a_plane(void)
{
    kp_world *world = fixture_world();
    fixture_plane(world, 0);
    return walker_add(world, 0, 0, 0);
}

// From z = `front` on, 6 m wide and `length` long.
static void add_block(kp_world *world, uint32_t kind, double front, float length, float top)
{
    scenery_block(world, kind, fixture_at(0, top / 2, front + length / 2),
                  (kp_vec3){3, top / 2, length / 2});
}

static void it_starts_walks_and_stops_at_its_acceleration(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < RATE_COUNT; i++) {
        const struct walker walker = on_a_plane();
        walker_walk(&walker, 0, 0, 0.5, RATES[i]);
        const kp_character_state running = walker_walk(&walker, 3, 4, 2, RATES[i]);
        assert_int_equal(running.mode, KP_CHARACTER_ON_GROUND);
        assert_near(running.velocity.z, 4, 0.001);
        assert_near(running.position.y, 0, 0.003);
        assert_near(hypot(running.position.x, running.position.z), 10 - 25.0 / (2 * 20), 0.03);
        const kp_character_state stopped = walker_walk(&walker, 0, 0, 1, RATES[i]);
        assert_near(distance_between(stopped.position, running.position), 25.0 / (2 * 20), 0.05);
        assert_below(length_of(stopped.velocity), 1e-4);
        kp_world_destroy(walker.world);
    }
}

static void it_slides_along_walls(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 3 * WALL_KINDS; i++) {
        const struct walker walker = on_a_plane();
        scenery_wall(walker.world, i % WALL_KINDS, fixture_at(1, 0, 0), 1, 40);
        walker_walk(&walker, 4, 3, 1, FEW_RATES[i / WALL_KINDS]);
        for (uint32_t k = 0; k < 50; k++) {
            const kp_character_state now =
                walker_walk(&walker, 4, 3, 0.1, FEW_RATES[i / WALL_KINDS]);
            assert_near(now.velocity.z, 3, 0.01);
            assert_near(now.position.x, 1 - WALKER_RADIUS, 0.02);
        }
        kp_world_destroy(walker.world);
    }
}

static void it_climbs_steps_up_to_its_step_height_and_no_higher(void **state)
{
    (void)state;
    static const float heights[] = {0.03F, 0.15F, 0.29F, 0.34F, 0.37F, 0.6F};
    static const kp_vec3 ways[] = {{0, 0, 0.4F}, {0, 0, 6}, {0.7F, 0, 0.7F}};
    for (uint32_t i = 0; i < 108; i++) {
        const float height = heights[i % 6];
        const kp_vec3 way = ways[i / 6 % 3];
        const struct walker walker = on_a_plane();
        add_block(walker.world, i / 18 % 2 == 0 ? KP_SHAPE_BOX : KP_SHAPE_MESH, 1, 20, height);
        const kp_character_state end =
            walker_walk(&walker, way.x, way.z, 0.5 + 1.6 / way.z, FEW_RATES[i / 36]);
        assert_near(end.position.y, height < 0.35F ? height : 0, 0.005);
        assert_true(height < 0.35F ? end.position.z > 1.5 : end.position.z < 0.72);
        kp_world_destroy(walker.world);
    }
}

static void it_keeps_its_pace_and_its_footing_on_stairs(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 12; i++) {
        const double hz = FEW_RATES[i % 3];
        const float speed = i / 3 % 2 == 0 ? 1.4F : 5;
        const struct walker walker = on_a_plane();
        for (uint32_t k = 0; k < 15; k++) {
            add_block(walker.world, i < 6 ? KP_SHAPE_BOX : KP_SHAPE_MESH, 2 + 0.28 * k,
                      10 - 0.56F * (float)k, 0.18F * (float)(k + 1));
        }
        double highest = 0;
        kp_character_state now = walker_walk(&walker, 0, speed, 0.3, hz);
        const double start = now.position.z;
        uint32_t steps = 0;
        for (; now.position.z < 13 && steps < 20 * hz; steps++) {
            now = walker_walk(&walker, 0, speed, 1 / hz, hz);
            assert_int_equal(now.mode, KP_CHARACTER_ON_GROUND);
            highest = fmax(highest, now.position.y);
        }
        assert_near(highest, 15 * 0.18, 0.03);
        assert_near(now.position.y, 0, 0.003);
        assert_within_percent((now.position.z - start) * hz / steps, speed, 8);
        kp_world_destroy(walker.world);
    }
}

// It rises from y = 0 at z = 2, for 20 m.
static void add_slope(kp_world *world, double angle)
{
    const kp_pose pose = {{0, 10 * sin(angle) - cos(angle), 2 + 10 * cos(angle) + sin(angle)},
                          fixture_turn((kp_vec3){1, 0, 0}, -angle)};
    scenery_block(world, KP_SHAPE_BOX, pose, (kp_vec3){5, 1, 10});
}

static void it_keeps_to_slopes_and_stands_on_them(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 6; i++) {
        const double hz = FEW_RATES[i % 3];
        const struct walker walker = on_a_plane();
        add_slope(walker.world, (i < 3 ? 20 : 44) * DEGREE);
        assert_near(walker_walk(&walker, 0, 4, 3, hz).velocity.z, 4, 0.02);
        const kp_position stand = walker_walk(&walker, 0, 0, 1, hz).position;
        assert_below(distance_between(walker_walk(&walker, 0, 0, 5, hz).position, stand), 0.001);
        for (uint32_t step = 0; step < 3 * hz; step++) {
            assert_int_equal(walker_walk(&walker, 0, -6, 1 / hz, hz).mode, KP_CHARACTER_ON_GROUND);
        }
        assert_near(walker_state(&walker).position.y, 0, 0.003);
        kp_world_destroy(walker.world);
    }
}

static void it_cannot_climb_a_steep_slope_and_slides_down_one(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 3; i++) {
        const double hz = FEW_RATES[i];
        const struct walker walker = on_a_plane();
        add_slope(walker.world, 50 * DEGREE);
        for (uint32_t step = 0; step < 3 * hz; step++) {
            assert_below(walker_walk(&walker, 0.5F, 6, 1 / hz, hz).position.y, 0.1);
        }
        const kp_pose high = fixture_at(0, 5 * tan(50 * DEGREE) + 0.2, 7);
        assert_ok(kp_body_set_pose(walker.world, walker.body, &high, ERR));
        assert_int_equal(walker_walk(&walker, 0, 0, 0.5, hz).mode, KP_CHARACTER_SLIDING);
        assert_near(walker_walk(&walker, 0, 0, 3, hz).position.y, 0, 0.003);
        kp_world_destroy(walker.world);
    }
}

static void it_walks_and_jumps_in_a_ditch_whose_sides_are_too_steep(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    for (int side = -1; side <= 1; side += 2) {
        const kp_pose pose = {{0, 0, 0}, fixture_turn((kp_vec3){0, 0, 1}, side * 60 * DEGREE)};
        fixture_body(world, KP_BODY_STATIC, pose, fixture_round(KP_SHAPE_PLANE, 0, 0), 0);
    }
    const struct walker walker = walker_add(world, 0, 0.5, 0);
    assert_int_equal(walker_walk(&walker, 0, 0, 1, 60).mode, KP_CHARACTER_ON_GROUND);
    assert_near(walker_walk(&walker, 0, 2, 2, 60).position.z, 3.9, 0.1);
    const kp_position stand = walker_walk(&walker, 0, 0, 1, 60).position;
    walker_input(&walker, STILL, 0, 1);
    fixture_run(world, 0.4, 60);
    assert_near(walker_state(&walker).position.y - stand.y, 1, 0.05);
    kp_world_destroy(world);
}

static void it_jumps_to_its_height_and_not_again_in_the_air(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < RATE_COUNT; i++) {
        const struct walker walker = on_a_plane();
        walker_walk(&walker, 0, 3, 0.5, RATES[i]);
        double highest = 0;
        for (uint32_t step = 0; step < 1.5 * RATES[i]; step++) {
            walker_input(&walker, (kp_vec3){0, 0, 3}, 0, step < 0.5 * RATES[i]);
            fixture_run(walker.world, 1 / RATES[i], RATES[i]);
            highest = fmax(highest, walker_state(&walker).position.y);
            assert_near(walker_state(&walker).velocity.z, 3, 0.01);
        }
        assert_within_percent(highest, 4.5 * 4.5 / (2 * GRAVITY), 2);
        assert_int_equal(walker_state(&walker).mode, KP_CHARACTER_ON_GROUND);
        kp_world_destroy(walker.world);
    }
}

static void a_jump_on_a_slope_adds_the_same_height(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 6; i++) {
        const double hz = FEW_RATES[i % 3];
        const double angle = (i < 3 ? 20 : 42) * DEGREE;
        const struct walker walker = on_a_plane();
        add_slope(walker.world, angle);
        walker_walk(&walker, 0, 4, 2, hz);
        walker_input(&walker, (kp_vec3){0, 0, 4}, 0, 1);
        fixture_run(walker.world, 1 / hz, hz);
        assert_within_percent(walker_state(&walker).velocity.y + GRAVITY / hz,
                              hypot(4 * tan(angle), 4.5), 1);
        kp_world_destroy(walker.world);
    }
}

static void it_crouches_under_a_beam_and_stands_up_only_beyond_it(void **state)
{
    (void)state;
    const struct walker walker = on_a_plane();
    scenery_block(walker.world, KP_SHAPE_MESH, fixture_at(0, 1.55, 3), (kp_vec3){3, 0.3F, 1});
    assert_below(walker_walk(&walker, 0, 2, 2, 60).position.z, 1.72);
    walker_input(&walker, (kp_vec3){0, 0, 2}, 1, 0);
    fixture_run(walker.world, 0.7, 60);
    const kp_character_state under = walker_walk(&walker, 0, 0, 1, 60);
    assert_near(under.position.z, 3, 0.3);
    assert_true(under.crouched);
    assert_near(under.height, 1.2, 1e-6);
    const kp_character_state beyond = walker_walk(&walker, 0, 2, 1, 60);
    assert_false(beyond.crouched);
    assert_near(beyond.position.y, 0, 0.003);
    kp_world_destroy(walker.world);
}

static kp_vec3 place_on(const struct walker *walker, kp_body deck)
{
    const kp_pose pose = fixture_state(walker->world, deck).pose;
    const kp_position feet = walker_state(walker).position;
    kp_vec3 local;
    kp_pose_to_local(&pose, &feet, &local);
    return local;
}

static void it_rides_a_deck_that_speeds_up_turns_and_lifts(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 3; i++) {
        const double hz = FEW_RATES[i];
        kp_world *world = fixture_world_with_sleep();
        const kp_body deck = fixture_body(world, KP_BODY_KINEMATIC, fixture_at(0, -0.1, 0),
                                          fixture_box(4, 0.1F, 4), 0);
        const struct walker walker = walker_add(world, 2, 0, 0);
        fixture_run(world, 2, hz);
        assert_false(fixture_state(world, walker.body).awake);
        for (uint32_t step = 1; step <= 5 * hz; step++) {
            const float time = (float)(step / hz);
            fixture_set_velocity(world, deck, (kp_vec3){0, 2 * sinf(2 * time), 4 * time},
                                 (kp_vec3){0, 0.1F * time, 0});
            fixture_run(world, 1 / hz, hz);
        }
        const kp_vec3 place = place_on(&walker, deck);
        assert_below(hypotf(place.x - 2, place.z), 0.06);
        assert_near(place.y, 0.1, 0.01);
        assert_near(walker_state(&walker).ground_turn_rate, 0.5, 1e-3);
        assert_true(walker_state(&walker).ground_body == deck);

        fixture_set_velocity(world, deck, (kp_vec3){0, 0, 20}, STILL);
        walker_walk(&walker, 0, 0, 0.5, hz);
        const kp_vec3 before = place_on(&walker, deck);
        walker_input(&walker, STILL, 0, 1);
        fixture_run(world, 1.5, hz);
        assert_near(place_on(&walker, deck).x, before.x, 0.01);
        assert_near(walker_walk(&walker, -1, 0, 1, hz).velocity.z, 20, 0.01);
        kp_world_destroy(world);
    }
}

static void it_pushes_with_a_persons_force(void **state)
{
    (void)state;
    const double heaviest = WALKER_PUSH / (0.6 * GRAVITY);
    for (uint32_t i = 0; i < 6; i++) {
        const struct walker walker = on_a_plane();
        const kp_body crate =
            fixture_body(walker.world, KP_BODY_DYNAMIC, fixture_at(0, 0.4, 1.35),
                         fixture_box(1, 0.4F, 1), (float)((i < 3 ? 0.85 : 1.15) * heaviest));
        walker_walk(&walker, 0, 1.4F, 8, FEW_RATES[i % 3]);
        const double moved = fixture_state(walker.world, crate).center.z - 1.35;
        // The heavy one slides only until friction has used up the momentum of the first blow.
        const double both = WALKER_MASS + 1.15 * heaviest;
        const double blow = WALKER_MASS * 1.4;
        assert_true(i < 3 ? moved > 5 : moved < blow * blow / (2 * both * 0.15 * WALKER_PUSH));
        assert_near(fixture_state(walker.world, crate).linear_velocity.z, i < 3 ? 1.35 : 0, 0.15);
        kp_world_destroy(walker.world);
    }
}

static void it_cannot_shove_a_braked_car(void **state)
{
    (void)state;
    // At the back, at a door, and at a wheel.
    static const double places[][2] = {{0, -5}, {-4, 0}, {-4, 1.35}};
    for (uint32_t i = 0; i < 9; i++) {
        const double hz = FEW_RATES[i / 3];
        kp_world *world = fixture_world_with_sleep();
        fixture_plane(world, 0);
        const struct car car = car_of_preset(world, KP_PRESET_SEDAN, fixture_at(0, 0, 0));
        car_input(&car, 0, 0, 1, 0);
        const struct walker walker = walker_add(world, places[i % 3][0], 0, places[i % 3][1]);
        fixture_run(world, 2, hz);
        const kp_position parked = car_body(&car).center;
        walker_walk(&walker, i % 3 == 0 ? 0 : 5, i % 3 == 0 ? 5 : 0, 8, hz);
        assert_below(distance_between(walker_walk(&walker, 0, 0, 2, hz).position, parked), 3);
        assert_below(distance_between(car_body(&car).center, parked), 0.02);
        kp_world_destroy(world);
    }
}

static void a_car_knocks_it_aside_and_it_gets_up(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 9; i++) {
        const double hz = FEW_RATES[i % 3];
        const double speed = 6 + 4.0 * (i - i % 3);
        const struct walker walker = on_a_plane();
        const struct car car = car_of_preset(walker.world, KP_PRESET_SEDAN, fixture_at(0.9, 0, -8));
        fixture_run(walker.world, 0.5, hz);
        car_set_speed(&car, speed);
        bool knocked = false;
        for (uint32_t step = 0; step < 7 * hz; step++) {
            const kp_character_state now = walker_walk(&walker, 0, 0, 1 / hz, hz);
            knocked |= now.mode == KP_CHARACTER_KNOCKED;
            assert_below(length_of(now.velocity), 1.05 * speed);
            assert_near(walker_depth(&walker, 0.04), 0, 0);
        }
        assert_true(knocked);
        assert_int_equal(walker_state(&walker).mode, KP_CHARACTER_ON_GROUND);
        assert_above(car_body(&car).center.z, walker_state(&walker).position.z);
        assert_below(walker_state(&walker).position.x, -0.2);
        kp_world_destroy(walker.world);
    }
}

static void running_into_a_wedge_is_no_blow(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 90; i++) {
        const double hz = FEW_RATES[i % 3];
        const double half = (3 + 0.1 * i) * DEGREE;
        const struct walker walker = on_a_plane();
        for (uint32_t k = 0; k < 2; k++) {
            const double side = k == 0 ? 1 : -1;
            const kp_pose pose = {{side * 0.7, 1, 3},
                                  fixture_turn((kp_vec3){0, 1, 0}, -side * half)};
            scenery_block(walker.world, KP_SHAPE_BOX, pose, (kp_vec3){0.2F, 1 + (float)k, 6});
        }
        for (uint32_t step = 0; step < 2 * hz; step++) {
            const kp_character_state now = walker_walk(&walker, 0.5F, 6, 1 / hz, hz);
            assert_int_not_equal(now.mode, KP_CHARACTER_KNOCKED);
        }
        kp_world_destroy(walker.world);
    }
}

static void being_thrown_or_teleported_is_no_blow(void **state)
{
    (void)state;
    const struct walker walker = on_a_plane();
    walker_walk(&walker, 0, 0, 0.2, 60);
    fixture_set_velocity(walker.world, walker.body, (kp_vec3){0, 5, 8}, STILL);
    const kp_character_state thrown = walker_walk(&walker, 0, 0, 0.5, 60);
    assert_int_equal(thrown.mode, KP_CHARACTER_IN_AIR);
    assert_near(thrown.position.y, 5 * 0.5 - GRAVITY / 8, 0.02);

    const kp_body deck = fixture_body(walker.world, KP_BODY_KINEMATIC, fixture_at(0, 0, 4),
                                      fixture_box(4, 0.5F, 9), 0);
    fixture_set_velocity(walker.world, deck, (kp_vec3){0, 0, 8}, STILL);
    assert_near(walker_walk(&walker, 0, 0, 1, 60).ground_velocity.z, 8, 1e-4);
    const kp_pose away = fixture_at(50, 3, 0);
    assert_ok(kp_body_set_pose(walker.world, walker.body, &away, ERR));
    fixture_set_velocity(walker.world, walker.body, STILL, STILL);
    assert_within_percent(walker_walk(&walker, 0, 1, 0.5, 60).velocity.z, 1, 1);
    kp_world_destroy(walker.world);
}

static double hills(double x, double z)
{
    return 0.5 * sin(0.7 * x + 0.5 * z);
}

static void a_capsule_that_lands_on_a_mesh_does_not_sink_in(void **state)
{
    (void)state;
    struct random random = {7};
    kp_world *world = fixture_world();
    terrain_add(world, &(struct terrain){KP_SHAPE_MESH, -20, -20, 21, 21, 2, 2, hills}, NULL);
    const struct walker walker = walker_add(world, 0, 0, 0);
    for (uint32_t i = 0; i < 400; i++) {
        const kp_vec3 at = random_vector(&random, 15);
        const kp_pose pose = fixture_at(at.x, hills(at.x, at.z) + 0.6, at.z);
        assert_ok(kp_body_set_pose(world, walker.body, &pose, ERR));
        fixture_set_velocity(world, walker.body, (kp_vec3){-1, -4, 1.5F}, STILL);
        for (uint32_t step = 0; step < 7; step++) {
            fixture_run(world, 1.0 / 30, 30);
            assert_near(walker_depth(&walker, 0.03), 0, 0);
        }
    }
    kp_world_destroy(world);
}

static void it_walks_on_a_raft_and_keeps_their_momentum(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    kp_water_def calm = lake_def(0);
    calm.drag = 0;
    lake_add(world, calm);
    const kp_body raft =
        fixture_body(world, KP_BODY_DYNAMIC, fixture_at(0, 0.2, 0), fixture_box(2, 0.2F, 4), 400);
    const struct walker walker = walker_add(world, 0, 0.4, -2);
    fixture_run(world, 3, 60);
    assert_within_percent(immersion_of(world, raft).displaced, 400 + WALKER_MASS, 3);
    const double speed = walker_walk(&walker, 0, 1.2F, 2, 60).velocity.z;
    assert_within_percent(speed, 1.2 * 400 / (400 + WALKER_MASS), 3);
    assert_within_percent(fixture_state(world, raft).linear_velocity.z, speed - 1.2, 10);
    kp_world_destroy(world);
}

static void it_wades_in_swims_and_walks_out(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 3; i++) {
        kp_world *world = fixture_world();
        add_slope(world, 20 * DEGREE);
        lake_add(world, lake_def(4));
        const struct walker walker = walker_add(world, 0, 5.2, 16);
        walker_walk(&walker, 0, -3, 10, FEW_RATES[i]);
        const kp_character_state afloat = walker_walk(&walker, 0, 0, 6, FEW_RATES[i]);
        assert_int_equal(afloat.mode, KP_CHARACTER_SWIMMING);
        assert_near(afloat.position.y + 1.8, 4 + 0.3, 0.05);
        for (uint32_t k = 0; k < 60 && walker_state(&walker).position.y < 4.5; k++) {
            walker_walk(&walker, 0, 3, 0.5, FEW_RATES[i]);
        }
        assert_above(walker_state(&walker).position.y, 4.5);
        kp_world_destroy(world);
    }
}

static void it_stands_and_walks_on_a_soft_truck(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    fixture_plane(world, 0);
    const struct soft mule = soft_mule(world, fixture_at(0, 0, 0));
    const struct walker walker = walker_add(world, 3, 1.9, 0);
    assert_true(walker_walk(&walker, 0, 0, 1, 60).ground_body == mule.body);
    assert_near(walker_walk(&walker, 1.4F, 0, 1.5, 60).position.x, 5, 0.2);
    walker_walk(&walker, 0, 0, 0.5, 60);
    const kp_vec3 before = place_on(&walker, mule.body);
    car_input(&mule.car, 1, 0, 0, 0);
    assert_below(walker_walk(&walker, 0, 0, 3, 60).velocity.x, -2);
    assert_near(place_on(&walker, mule.body).x, before.x, 0.1);
    kp_world_destroy(world);
}

static void it_stands_against_any_gravity_and_slips_on_ice(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    fixture_gravity(world, (kp_vec3){0, 0, -9.81F});
    kp_shape_def floor = fixture_box(50, 50, 1);
    floor.material = fixture_material(world, 0.06F, 0, 1);
    fixture_body(world, KP_BODY_STATIC, fixture_at(1e6, 1e6, -1), floor, 0);
    const struct walker walker = walker_add(world, 1e6, 1e6, 0.1);
    fixture_run(world, 1, 60);
    walker_input(&walker, (kp_vec3){0, 5, 0}, 0, 0);
    fixture_run(world, 1, 60);
    assert_within_percent(walker_state(&walker).velocity.y, 20 * 0.06 / 0.6, 1);
    assert_near(walker_state(&walker).position.z, 0, 0.003);
    kp_world_destroy(world);
}

static void bad_input_is_refused_by_name(void **state)
{
    (void)state;
    const struct walker walker = on_a_plane();
    kp_world *world = walker.world;
    const kp_body plain = fixture_bare_body(world, KP_BODY_DYNAMIC, fixture_at(5, 0, 0));
    const uint64_t hash = fixture_hash(world);
    kp_character_def def;
    kp_character_def_init(&def, sizeof def);
    kp_body out;
    assert_fails(kp_character_set_def(world, plain, &def, ERR), KP_ERROR_INVALID,
                 "kp_character_create");
    assert_fails(kp_character_create(world, &def, &(kp_position){NAN, 0, 0}, &out, ERR),
                 KP_ERROR_INVALID, "position");
    def.crouch_height = 0.5F;
    assert_fails(kp_character_create(world, &def, NULL, &out, ERR), KP_ERROR_INVALID,
                 "crouch_height");
    const kp_character_input input = {.size = sizeof input, .velocity = {INFINITY, 0, 0}};
    assert_fails(kp_character_set_input(world, walker.body, &input, ERR), KP_ERROR_INVALID,
                 "velocity");
    assert_true(fixture_hash(world) == hash);

    assert_ok(kp_shape_destroy(world, fixture_first_shape(world, walker.body), ERR));
    assert_below(walker_walk(&walker, 1, 0, 1, 60).position.y, -4);
    kp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_starts_walks_and_stops_at_its_acceleration),
        cmocka_unit_test(it_slides_along_walls),
        cmocka_unit_test(it_climbs_steps_up_to_its_step_height_and_no_higher),
        cmocka_unit_test(it_keeps_its_pace_and_its_footing_on_stairs),
        cmocka_unit_test(it_keeps_to_slopes_and_stands_on_them),
        cmocka_unit_test(it_cannot_climb_a_steep_slope_and_slides_down_one),
        cmocka_unit_test(it_walks_and_jumps_in_a_ditch_whose_sides_are_too_steep),
        cmocka_unit_test(it_jumps_to_its_height_and_not_again_in_the_air),
        cmocka_unit_test(a_jump_on_a_slope_adds_the_same_height),
        cmocka_unit_test(it_crouches_under_a_beam_and_stands_up_only_beyond_it),
        cmocka_unit_test(it_rides_a_deck_that_speeds_up_turns_and_lifts),
        cmocka_unit_test(it_pushes_with_a_persons_force),
        cmocka_unit_test(it_cannot_shove_a_braked_car),
        cmocka_unit_test(a_car_knocks_it_aside_and_it_gets_up),
        cmocka_unit_test(running_into_a_wedge_is_no_blow),
        cmocka_unit_test(being_thrown_or_teleported_is_no_blow),
        cmocka_unit_test(a_capsule_that_lands_on_a_mesh_does_not_sink_in),
        cmocka_unit_test(it_walks_on_a_raft_and_keeps_their_momentum),
        cmocka_unit_test(it_wades_in_swims_and_walks_out),
        cmocka_unit_test(it_stands_and_walks_on_a_soft_truck),
        cmocka_unit_test(it_stands_against_any_gravity_and_slips_on_ice),
        cmocka_unit_test(bad_input_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
