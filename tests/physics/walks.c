// Seeded walks. Wherever a character goes, it is never inside anything, stuck or shot away.
#include "support/depth.h"
#include "support/outdoors.h"
#include "support/scenery.h"
#include "support/test.h"
#include "support/towing.h"

#include <math.h>
#include <stdlib.h>

#define FASTEST_WALK 6.0F // m/s
#define DEEPEST 0.03      // m
#define TOWN_HALF 20.0    // m

// A crate that is kicked at a run spins, and may swing into the capsule for so long.
#define KICK_TIME 0.11 // s

static const double WALK_RATES[] = {30, 60, 144};

struct walk {
    struct walker walker;
    struct random random;
    double hz;
    uint32_t seed;
    kp_body deck;   // What it is to stay on, or 0.
    double highest; // m that its feet can get to.
    double sunk;    // s for which it has been in something that moves.
};

// More of them with KINGPIN_WALKS set.
static uint32_t walk_count(uint32_t usual)
{
    const char *text = getenv("KINGPIN_WALKS");
    return text != NULL ? (uint32_t)strtoul(text, NULL, 10) : usual;
}

static kp_character_state checked_step(struct walk *walk)
{
    const struct walker *walker = &walk->walker;
    fixture_run(walker->world, 1 / walk->hz, walk->hz);
    const kp_character_state now = walker_state(walker);
    const kp_vec3 base = walk->deck != 0 ? fixture_state(walker->world, walk->deck).linear_velocity
                                         : (kp_vec3){0, 0, 0};
    const struct depth_query scenery = {.flags = KP_QUERY_NO_MOVING, .least = DEEPEST};
    const double any = walker_depth(walker, DEEPEST);
    walk->sunk = any > 0 ? walk->sunk + 1 / walk->hz : 0;
    const double depth =
        any > 0 && walk->sunk < KICK_TIME ? body_depth(walker->world, walker->body, &scenery) : any;
    const double speed = hypotf(now.velocity.x - base.x, now.velocity.z - base.z);
    // Falling on to a slope turns its fall into speed. A trailer that brakes while it is in the air
    // may rightly strike it with a rail.
    if (depth > 0 || speed > 1.6 * FASTEST_WALK || now.position.y > walk->highest ||
        (now.mode == KP_CHARACTER_KNOCKED && walk->deck == 0)) {
        fail_msg("seed %u at %g Hz: %.3f m deep, at %.1f m/s in mode %u, at (%.2f, %.2f, %.2f)",
                 walk->seed, walk->hz, depth, speed, now.mode, now.position.x, now.position.y,
                 now.position.z);
    }
    return now;
}

// Goes some way, toward `goal` if it is more than `range` from it.
static void wander(struct walk *walk, kp_position goal, double range)
{
    const kp_position from = walker_state(&walk->walker).position;
    const bool far = hypot(goal.x - from.x, goal.z - from.z) > range;
    const double turn = random_between(&walk->random, -3.14F, 3.14F);
    const double heading = far ? atan2(goal.x - from.x, goal.z - from.z) + turn / 4 : turn;
    const double speed = fmax(random_between(&walk->random, -1, FASTEST_WALK), 0);
    const uint32_t crouch = random_below(&walk->random, 6) == 0;
    const uint32_t jump = random_below(&walk->random, 5) == 0;
    walker_input(&walk->walker,
                 (kp_vec3){(float)(speed * sin(heading)), 0, (float)(speed * cos(heading))}, crouch,
                 jump);
    for (uint32_t left = 1 + random_below(&walk->random, (uint32_t)(1.5 * walk->hz)); left > 0;
         left--) {
        checked_step(walk);
    }
}

// Some way of walking must take it a metre from where it is. The world is then put back.
static void assert_free(struct walk *walk)
{
    const struct walker *walker = &walk->walker;
    const kp_position from = walker_state(walker).position;
    kp_snapshot *snapshot = NULL;
    assert_ok(kp_snapshot_create(NULL, NULL, &snapshot, ERR));
    assert_ok(kp_snapshot_take(walker->world, snapshot, ERR));
    bool free = false;
    for (uint32_t i = 0; i < 24 && !free; i++) {
        const double heading = i * 45 * DEGREE;
        const kp_vec3 way = {(float)(3 * sin(heading)), 0, (float)(3 * cos(heading))};
        for (uint32_t k = 0; k < 6 && !free; k++) {
            walker_input(walker, way, i / 8 == 1, i / 8 == 2);
            fixture_run(walker->world, 1.0 / 6, walk->hz);
            free = distance_between(walker_state(walker).position, from) > 1.1;
        }
        assert_ok(kp_snapshot_restore(walker->world, snapshot, ERR));
    }
    kp_snapshot_destroy(snapshot);
    if (!free) {
        fail_msg("seed %u at %g Hz: stuck at (%.2f, %.2f, %.2f)", walk->seed, walk->hz, from.x,
                 from.y, from.z);
    }
}

static double town_height(double x, double z)
{
    return 1.5 * sin(0.11 * x) * cos(0.13 * z) + 0.3 * sin(0.7 * x + 0.5 * z);
}

static kp_geometry *rock_geometry(struct random *random)
{
    kp_vec3 points[16];
    for (uint32_t i = 0; i < COUNT(points); i++) {
        const kp_vec3 way = random_direction(random);
        points[i] = (kp_vec3){0.8F * way.x, 0.8F * way.y, 0.8F * way.z};
    }
    kp_geometry *rock = NULL;
    assert_ok(kp_hull_create(points, COUNT(points), NULL, NULL, &rock, ERR));
    return rock;
}

// The props of the benchmark's town, ten times as dense, and loose crates and balls among them.
static void build_town(kp_world *world, struct random *random)
{
    terrain_add(world, &(struct terrain){KP_SHAPE_MESH, -60, -60, 61, 61, 2, 2, town_height}, NULL);
    kp_geometry *rock = rock_geometry(random);
    for (uint32_t i = 0; i < 340; i++) {
        const double x = random_between(random, -1, 1) * TOWN_HALF;
        const double z = random_between(random, -1, 1) * TOWN_HALF;
        const kp_vec3 size = random_vector(random, 0.5F);
        const kp_shape_def shapes[] = {
            fixture_box(0.9F + 1.2F * size.x, 1 + size.y, 0.9F + 1.2F * size.z),
            fixture_round(KP_SHAPE_CAPSULE, 0.15F, 3),
            fixture_round(KP_SHAPE_HULL, 0, 0),
            fixture_box(1, 0.1F, 0.25F),
            fixture_box(0.25F + 0.3F * size.x, 0.2F + 0.3F * size.y, 0.25F + 0.3F * size.z),
            fixture_round(KP_SHAPE_SPHERE, 0.2F + 0.2F * size.x, 0)};
        const bool loose = i >= 310;
        kp_shape_def shape = shapes[loose ? 4 + (i % 5 == 0) : i % 4];
        shape.density = 200;
        const kp_pose pose = {{x, town_height(x, z) + (loose ? 3 : 0), z},
                              fixture_turn((kp_vec3){0, 1, 0}, random_between(random, 0, 6))};
        const kp_body body =
            fixture_bare_body(world, loose ? KP_BODY_DYNAMIC : KP_BODY_STATIC, pose);
        assert_ok(kp_shape_create(world, body, &shape, shape.kind == KP_SHAPE_HULL ? rock : NULL,
                                  NULL, ERR));
    }
    kp_geometry_release(rock);
}

static void through_a_town(void **state)
{
    (void)state;
    // These come first. They run into a fold of the terrain, jump up a slope, or run into a wedge.
    static const uint32_t hard[] = {267, 285, 205, 210};
    for (uint32_t i = 0; i < COUNT(hard) + walk_count(12); i++) {
        const uint32_t seed = i < COUNT(hard) ? hard[i] : i - (uint32_t)COUNT(hard);
        kp_world *world = fixture_world_with_sleep();
        struct walk walk = {
            .random = {seed}, .hz = WALK_RATES[seed % 3], .seed = seed, .highest = 5.5};
        build_town(world, &walk.random);
        walk.walker = walker_add(world, TOWN_HALF + 3, town_height(TOWN_HALF + 3, 0) + 0.3, 0);
        for (uint32_t leg = 1; leg <= 60; leg++) {
            wander(&walk, (kp_position){0, 0, 0}, 0.7 * TOWN_HALF);
            const kp_position at = walker_state(&walk.walker).position;
            // The mesh's chords lie up to 0.19 m under the short wave, and 0.05 m under the long
            // one.
            assert_above(at.y, town_height(at.x, at.z) - 0.24);
            if (leg % 6 == 0) {
                assert_free(&walk);
            }
        }
        kp_world_destroy(world);
    }
}

// A pyramid of stairs of random sizes, with a wall up one side and a low roof over another.
static void over_stairs(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < walk_count(6); seed++) {
        kp_world *world = fixture_world_with_sleep();
        struct walk walk = {.random = {seed}, .hz = WALK_RATES[seed % 3], .seed = seed};
        const uint32_t kind = seed % 2 == 0 ? KP_SHAPE_BOX : KP_SHAPE_MESH;
        const float riser = random_between(&walk.random, 0.1F, 0.3F);
        const float tread = random_between(&walk.random, 0.25F, 0.45F);
        fixture_plane(world, 0);
        for (uint32_t i = 0; i < 8; i++) {
            const float half = 1 + tread * (float)(7 - i);
            scenery_block(world, kind, fixture_at(0, riser * (i + 0.5), 0),
                          (kp_vec3){half, riser / 2, half});
        }
        scenery_block(world, kind, fixture_at(0, 3, 3), (kp_vec3){0.1F, 3, 2});
        scenery_block(world, kind, fixture_at(2.5, 6 * riser + 1.6, 0), (kp_vec3){1, 0.1F, 1});
        walk.highest = 8 * riser + 4;
        walk.walker = walker_add(world, -6, 0, 0);
        for (uint32_t leg = 1; leg <= 40; leg++) {
            wander(&walk, (kp_position){0, 0, 0}, 3);
            if (leg % 8 == 0) {
                assert_free(&walk);
            }
        }
        kp_world_destroy(world);
    }
}

// It runs up stairs until they come too near a roof, and then goes on along them.
static void up_stairs_into_a_roof(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < walk_count(36); seed++) {
        kp_world *world = fixture_world();
        struct walk walk = {.random = {seed}, .hz = WALK_RATES[seed % 3], .seed = seed};
        const uint32_t kind = seed % 2 == 0 ? KP_SHAPE_BOX : KP_SHAPE_MESH;
        const float riser = random_between(&walk.random, 0.1F, 0.3F);
        const float tread = random_between(&walk.random, 0.25F, 0.45F);
        const float room = random_between(&walk.random, 2, 4) * riser;
        fixture_plane(world, 0);
        for (uint32_t i = 0; i < 6; i++) {
            scenery_block(world, kind, fixture_at(0, riser * (i + 0.5), 5 + tread * (double)i),
                          (kp_vec3){9, riser / 2, 3});
        }
        scenery_block(world, kind, fixture_at(0, 1.9 + room, 0), (kp_vec3){9, 0.1F, 9});
        walk.highest = room + DEEPEST;
        walk.walker = walker_add(world, 0, 0, 0);
        walker_input(&walk.walker, (kp_vec3){2, 0, random_between(&walk.random, 3, 5.6F)}, 0, 0);
        for (uint32_t step = 0; step < 2 * walk.hz; step++) {
            checked_step(&walk);
        }
        const kp_character_state end = walker_state(&walk.walker);
        assert_above(end.position.y, room - riser - DEEPEST);
        assert_near(end.velocity.x, 2, 0.1);
        kp_world_destroy(world);
    }
}

static void add_rails(kp_world *world, kp_body trailer)
{
    for (uint32_t i = 0; i < 4; i++) {
        const float side = i % 2 == 0 ? 1 : -1;
        kp_shape_def rail = i < 2 ? fixture_box(0.05F, 1.5F, 1.8F) : fixture_box(1, 1.5F, 0.05F);
        rail.position = i < 2 ? (kp_vec3){side, 2, 0} : (kp_vec3){0, 2, side * 1.8F};
        rail.density = 0;
        assert_ok(kp_shape_create(world, trailer, &rail, NULL, NULL, ERR));
    }
}

// The trailer is a cage, so that it can run about in it.
static void on_a_moving_trailer(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < walk_count(3); seed++) {
        kp_world *world = fixture_world_with_sleep();
        struct walk walk = {
            .random = {seed}, .hz = WALK_RATES[seed % 3], .seed = seed, .highest = 3};
        fixture_plane(world, 0);
        const struct car truck = car_of_preset(world, KP_PRESET_TOW_TRUCK, fixture_at(0, 0, 0));
        const struct car trailer = hitch_preset(&truck, KP_PRESET_CAR_TRAILER);
        add_rails(world, trailer.body);
        const kp_position start = car_body(&trailer).pose.position;
        walk.deck = trailer.body;
        walk.walker = walker_add(world, start.x, 1.2, start.z);
        fixture_run(world, 1, walk.hz);
        for (uint32_t leg = 0; leg < 40; leg++) {
            const bool slow = car_state(&truck).forward_speed < 12;
            car_input(&truck, slow ? 0.7F : 0, slow ? 0 : 0.4F, 0,
                      random_between(&walk.random, -0.2F, 0.2F));
            wander(&walk, start, INFINITY);
            const kp_pose pose = car_body(&trailer).pose;
            assert_below(distance_between(walker_state(&walk.walker).position, pose.position), 3.2);
        }
        assert_above(distance_between(car_body(&trailer).pose.position, start), 30);
        kp_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(through_a_town),
        cmocka_unit_test(over_stairs),
        cmocka_unit_test(up_stairs_into_a_roof),
        cmocka_unit_test(on_a_moving_trailer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
