// Props in bulk, and scenery that a restore leaves alone.
#include "support/geometries.h"
#include "support/random.h"
#include "support/soft_fixture.h"
#include "support/states.h"
#include "support/streets.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

enum {
    TILES = 9, // In a row along z.
    PROPS_OF_A_TILE = 4,
    RING = 6
};

#define TILE 12.0 // m

static kp_world *streaming_world(void)
{
    kp_world *world = fixture_world_with_sleep();
    assert_ok(kp_world_reserve_streamed(world, 64, 64, ERR));
    return world;
}

// Its top is at y = 0.
static kp_body streamed_slab(kp_world *world, double x, kp_material material)
{
    kp_shape_def slab = fixture_box(5, 0.5F, 5);
    slab.flags = KP_SHAPE_EVENTS;
    slab.material = material;
    slab.tag = 77;
    return streets_prop(world, fixture_at(x, -0.5, 0), slab, NULL, KP_PROP_STREAMED);
}

static kp_body crate_at(kp_world *world, double x, double z)
{
    kp_shape_def crate = fixture_box(0.4F, 0.4F, 0.4F);
    crate.flags = KP_SHAPE_EVENTS;
    return fixture_body(world, KP_BODY_DYNAMIC, fixture_at(x, 0.4, z), crate, 20);
}

static void props_are_the_bodies_and_shapes_that_single_calls_make(void **state)
{
    (void)state;
    struct random random = {5};
    kp_world *worlds[] = {fixture_world(), fixture_world()};
    kp_shape_def shapes[] = {fixture_box(1, 2, 3), fixture_round(KP_SHAPE_HULL, 1, 2),
                             fixture_round(KP_SHAPE_SPHERE, 1, 0)};
    kp_geometry *hull = geometry_sample(KP_SHAPE_HULL, 4);
    const kp_geometry *geometries[] = {NULL, hull, NULL};
    shapes[1].scale.z = -0.5F;
    shapes[2].position.y = 3;
    shapes[2].flags = KP_SHAPE_SENSOR;
    kp_prop props[90];
    kp_body bodies[COUNT(props)];
    for (uint32_t i = 0; i < COUNT(props); i++) {
        kp_prop_init(&props[i], sizeof *props);
        props[i].first_shape = i % 2;
        props[i].shape_count = i % 3;
        props[i].pose = (kp_pose){{i, 0, -2.0 * i}, random_rotation(&random)};
        const kp_body body = fixture_bare_body(worlds[0], KP_BODY_STATIC, props[i].pose);
        for (uint32_t k = 0; k < i % 3; k++) {
            assert_ok(kp_shape_create(worlds[0], body, &shapes[i % 2 + k], geometries[i % 2 + k],
                                      NULL, ERR));
        }
    }
    assert_ok(kp_props_create(worlds[1], shapes, geometries, COUNT(shapes), sizeof *shapes, props,
                              COUNT(props), sizeof *props, bodies, ERR));
    assert_same_state(worlds[0], worlds[1]);
    for (uint32_t i = 0; i < COUNT(props); i++) {
        const kp_position above = {i, 9, -2.0 * i};
        assert_true(streets_drop(worlds[0], above) == streets_drop(worlds[1], above));
        assert_ok(kp_body_destroy(worlds[0], bodies[i], ERR));
        assert_ok(kp_bodies_destroy(worlds[1], (kp_body[]){bodies[i], bodies[i]}, 2, ERR));
    }
    assert_same_state(worlds[0], worlds[1]);
    kp_geometry_release(hull);
    kp_world_destroy(worlds[0]);
    kp_world_destroy(worlds[1]);
}

static void a_restore_neither_removes_nor_brings_back_a_tile(void **state)
{
    (void)state;
    kp_world *world = streaming_world();
    const kp_body old = streamed_slab(world, 0, 0);
    kp_snapshot *snapshot = snapshot_of(world);
    const uint64_t hash = fixture_hash(world);
    const kp_body first = crate_at(world, 50, 0);
    assert_ok(kp_body_destroy(world, old, ERR));
    const kp_body fresh = streamed_slab(world, 20, 0);

    assert_ok(kp_snapshot_restore(world, snapshot, ERR));
    assert_false(kp_handle_is_valid(world, old) || kp_handle_is_valid(world, first));
    assert_true(fixture_state(world, fresh).streamed && fixture_hash(world) == hash);
    assert_near(streets_drop(world, (kp_position){0, 2, 0}), -1, 0);
    assert_near(streets_drop(world, (kp_position){20, 2, 0}), 2, 1e-5);
    assert_int_equal(streets_counts(world).bodies, 1);
    assert_true(crate_at(world, 50, 0) == first);
    kp_snapshot_destroy(snapshot);
    kp_world_destroy(world);
}

// One world removes the tile after the snapshot's moment; the other does so later, and rolls back.
static void what_stood_on_a_tile_that_has_gone_falls_after_a_restore(void **state)
{
    (void)state;
    kp_world *worlds[] = {streaming_world(), streaming_world()};
    kp_body crate = 0;
    kp_shape ground = 0;
    struct car car;
    for (uint32_t i = 0; i < 2; i++) {
        const kp_body slab = streamed_slab(worlds[i], 0, 0);
        ground = fixture_first_shape(worlds[i], slab);
        crate = crate_at(worlds[i], 3, 0);
        car = reference_car(worlds[i]);
        fixture_run(worlds[i], 2, 60);
        assert_int_equal(streets_counts(worlds[i]).awake_bodies, 0);
        kp_snapshot *snapshot = snapshot_of(worlds[i]);
        fixture_run(worlds[i], 0.1 * i, 60);
        assert_ok(kp_body_destroy(worlds[i], slab, ERR));
        if (i == 1) {
            (void)streamed_slab(worlds[i], 90, 0); // It takes the same slots.
            assert_ok(kp_snapshot_restore(worlds[i], snapshot, ERR));
        }
        kp_snapshot_destroy(snapshot);
    }
    assert_same_state(worlds[0], worlds[1]);
    assert_true(car_wheel(&car, 0).ground_shape == 0);
    kp_event event = {.size = sizeof event};
    fixture_run(worlds[1], 1.0 / 60, 60);
    assert_int_equal(fixture_events(worlds[1], KP_EVENT_TOUCH_ENDED, &event), 1);
    assert_true(event.b == ground && event.tag_b == 77);
    fixture_run(worlds[1], 59.0 / 60, 60);
    assert_within_percent(fixture_state(worlds[1], crate).linear_velocity.y, -GRAVITY, 1);
    assert_within_percent(car_body(&car).linear_velocity.y, -GRAVITY, 3);
    kp_world_destroy(worlds[0]);
    kp_world_destroy(worlds[1]);
}

static void a_body_that_comes_back_meets_a_tile_that_is_new(void **state)
{
    (void)state;
    kp_world *world = streaming_world();
    const kp_body crate = crate_at(world, 0, 0);
    fixture_gravity(world, (kp_vec3){0, 0, 0});
    fixture_run(world, 0.1, 60);
    fixture_gravity(world, (kp_vec3){0, (float)-GRAVITY, 0});
    kp_snapshot *snapshot = snapshot_of(world);
    fixture_run(world, 2, 60);
    (void)streamed_slab(world, 0, 0);
    assert_ok(kp_snapshot_restore(world, snapshot, ERR));
    for (uint32_t i = 0; i < 30; i++) {
        fixture_run(world, 1.0 / 60, 60);
        assert_near(fixture_state(world, crate).pose.position.y, 0.4, 0.002);
    }
    kp_snapshot_destroy(snapshot);
    kp_world_destroy(world);
}

// One machine of a game. Its tiles are a height field, a mesh and two boxes each.
struct peer {
    kp_world *world;
    kp_vehicle car;
    kp_material grass;
    kp_body tiles[TILES][PROPS_OF_A_TILE];
};

static void stream_in(struct peer *peer, uint32_t tile, const kp_geometry *const *geometries)
{
    kp_shape_def shapes[] = {fixture_round(KP_SHAPE_HEIGHT_FIELD, 1, 1),
                             fixture_round(KP_SHAPE_MESH, 1, 1), fixture_box(3, 0.03F, 0.3F)};
    const kp_position places[] = {{-6, 0, 0}, {-2, 0, 5}, {0, 0.02, 0}, {1, 0.03, 0.4}};
    kp_prop props[PROPS_OF_A_TILE];
    kp_body bodies[PROPS_OF_A_TILE];
    shapes[0].flags = shapes[2].flags = KP_SHAPE_EVENTS;
    // Each machine has them in another order.
    const uint32_t shift = streets_counts(peer->world).bodies / PROPS_OF_A_TILE;
    for (uint32_t i = 0; i < PROPS_OF_A_TILE; i++) {
        kp_prop *prop = &props[(i + shift) % PROPS_OF_A_TILE];
        kp_prop_init(prop, sizeof *prop);
        prop->flags = KP_PROP_STREAMED;
        prop->first_shape = i < 2 ? i : 2;
        prop->pose = fixture_at(places[i].x, places[i].y, places[i].z + TILE * tile - TILE);
    }
    assert_ok(kp_props_create(peer->world, shapes, geometries, COUNT(shapes), sizeof *shapes, props,
                              PROPS_OF_A_TILE, sizeof *props, bodies, ERR));
    for (uint32_t i = 0; i < PROPS_OF_A_TILE; i++) {
        peer->tiles[tile][i] = bodies[(i + shift) % PROPS_OF_A_TILE];
    }
    const kp_shape field = fixture_first_shape(peer->world, peer->tiles[tile][0]);
    assert_ok(kp_shape_set_materials(peer->world, field, &peer->grass, 1, ERR));
}

// The crates and the truck stay on the first two tiles. Beyond what is needed, it picks at random.
static void stream_around_car(struct peer *peer, struct random *random,
                              const kp_geometry *const *geometries)
{
    kp_vehicle_state car = {.size = sizeof car};
    assert_ok(kp_vehicle_get_state(peer->world, peer->car, &car, ERR));
    const double at = fixture_state(peer->world, car.chassis).pose.position.z / TILE + 0.5;
    for (uint32_t i = 0; i < TILES; i++) {
        const bool loaded = peer->tiles[i][0] != 0;
        const bool wanted = i < 2 || fabs(i - at) < 1.3 || (random_below(random, 8) == 0) != loaded;
        if (wanted && !loaded) {
            stream_in(peer, i, geometries);
        } else if (loaded && !wanted) {
            assert_ok(kp_bodies_destroy(peer->world, peer->tiles[i], PROPS_OF_A_TILE, ERR));
            peer->tiles[i][0] = 0;
        }
    }
}

static void start_peer(struct peer *peer, uint32_t first_tile, const kp_geometry *const *geometries)
{
    *peer = (struct peer){.world = streaming_world()};
    peer->grass = fixture_material(peer->world, 0.5F, 0, 0.8F);
    stream_in(peer, first_tile, geometries);
    const kp_pose start = fixture_at(0, 0.1, 6);
    assert_ok(kp_preset_spawn(peer->world, KP_PRESET_4X4, &start, &peer->car, ERR));
    assert_ok(kp_vehicle_set_speed(peer->world, peer->car, 15, ERR));
    for (uint32_t i = 0; i < 3; i++) {
        const kp_body crate = crate_at(peer->world, 1.1 * i, 0.2);
        fixture_set_velocity(peer->world, crate, (kp_vec3){0, 1, -1}, (kp_vec3){1, 2, 0});
    }
    (void)soft_of_model(peer->world, model_box((kp_vec3){0.5F, 0.3F, 0.5F}, 100, 1),
                        fixture_at(-1.5, 0.5, 0.1));
}

static void step_peer(const struct peer *peer, uint32_t frame)
{
    const kp_vehicle_input input = {
        .size = sizeof input, .throttle = 0.3F, .steer = (float)(0.05 * kp_cos(0.1 * frame))};
    assert_ok(kp_vehicle_set_input(peer->world, peer->car, &input, ERR));
    assert_ok(kp_world_step(peer->world, 1.0 / 60, ERR));
}

static void peers_that_stream_differently_keep_one_hash_through_rollback_and_saves(void **state)
{
    (void)state;
    static const kp_vec3 corners[] = {{0, 0, 0}, {4, 0, 0}, {4, 0.1F, 2}, {0, 0.1F, 2}};
    static const uint32_t indices[] = {0, 2, 1, 0, 3, 2};
    static const float heights[] = {0, 0, 0, 0.05F, -0.05F, 0.02F, 0, 0, 0};
    kp_geometry *made[3] = {NULL};
    assert_ok(kp_height_field_create(heights, NULL, 3, 3, 6, 6, NULL, NULL, &made[0], ERR));
    assert_ok(kp_mesh_create(corners, 4, indices, NULL, 2, NULL, NULL, &made[1], ERR));
    const kp_geometry *const *geometries = (const kp_geometry *const *)made;
    struct random random = {3};
    struct peer peers[2];
    kp_snapshot *ring[RING];
    start_peer(&peers[0], 0, geometries);
    start_peer(&peers[1], 5, geometries);
    for (uint32_t i = 0; i < RING; i++) {
        ring[i] = snapshot_of(peers[1].world);
    }
    for (uint32_t frame = 0; frame < 240; frame++) {
        stream_around_car(&peers[0], &random, geometries);
        stream_around_car(&peers[1], &random, geometries);
        assert_ok(kp_snapshot_take(peers[1].world, ring[frame % RING], ERR));
        const uint32_t first = frame < RING ? frame : frame - random_below(&random, RING);
        assert_ok(kp_snapshot_restore(peers[1].world, ring[first % RING], ERR));
        for (uint32_t again = first; again <= frame; again++) {
            assert_ok(kp_snapshot_take(peers[1].world, ring[again % RING], ERR));
            step_peer(&peers[1], again);
        }
        step_peer(&peers[0], frame);
        assert_same_state(peers[0].world, peers[1].world);
        assert_true(fixture_hash(peers[0].world) == fixture_hash(peers[1].world));
        if (frame % 20 == 0) {
            const struct save save = save_of(peers[frame / 20 % 2].world, 0);
            load_save(peers[frame / 20 % 2].world, save);
            free(save.bytes);
        }
    }
    assert_true(peers[0].tiles[5][0] != 0 && peers[0].tiles[5][0] != peers[1].tiles[5][0]);
    for (uint32_t i = 0; i < RING; i++) {
        kp_snapshot_destroy(ring[i]);
    }
    for (uint32_t i = 0; i < 2; i++) {
        kp_world_destroy(peers[i].world);
        kp_geometry_release(made[i]);
    }
}

// Two tiles of other materials meet along x = 0, and a third and fourth lie flush with them.
static kp_world *world_on_a_seam(bool backward)
{
    kp_world *world = streaming_world();
    kp_material materials[4];
    for (uint32_t i = 0; i < 4; i++) {
        materials[i] = fixture_material(world, 0.9F - 0.2F * (float)i, 0, 1 - 0.2F * (float)i);
    }
    for (uint32_t k = 0; k < 4; k++) {
        const uint32_t i = backward ? 3 - k : k;
        kp_shape_def slab = fixture_box(32, 0.5F, 64);
        slab.material = materials[i];
        slab.tag = i + 1;
        (void)streets_prop(world, fixture_at(i % 2 == 0 ? 32 : -32, -0.5, i < 2 ? 0 : 16), slab,
                           NULL, KP_PROP_STREAMED);
    }
    static const uint32_t presets[] = {KP_PRESET_SEDAN, KP_PRESET_TANK, KP_PRESET_MOTORCYCLE,
                                       KP_PRESET_HOTROD};
    for (uint32_t i = 0; i < COUNT(presets); i++) {
        const kp_pose pose = fixture_at(0, 0.1, 10 + 12.0 * i);
        const kp_vehicle_input input = {.size = sizeof input, .throttle = 1};
        kp_vehicle vehicle = 0;
        assert_ok(kp_preset_spawn(world, presets[i], &pose, &vehicle, ERR));
        assert_ok(kp_vehicle_set_input(world, vehicle, &input, ERR));
    }
    struct car_plan plan = car_plan(2);
    for (uint32_t i = 0; i < plan.wheel_count; i++) {
        plan.wheels[i].cast = KP_CAST_RAY;
    }
    const struct car car = car_build(world, &plan);
    car_torques(&car, 3000, 0);
    fixture_set_velocity(world, crate_at(world, 0, -10), (kp_vec3){0, -90, 5}, (kp_vec3){0, 9, 0});
    kp_body walker = 0;
    assert_ok(kp_character_create(world, NULL, &(kp_position){0, 0, -20}, &walker, ERR));
    const kp_character_input input = {.size = sizeof input, .velocity = {0, 0, 2}};
    assert_ok(kp_character_set_input(world, walker, &input, ERR));
    return world;
}

static void ties_between_tiles_do_not_depend_on_the_order_of_loading(void **state)
{
    (void)state;
    kp_world *worlds[] = {world_on_a_seam(false), world_on_a_seam(true)};
    for (uint32_t step = 0; step < 60; step++) {
        fixture_run(worlds[0], 1.0 / 60, 60);
        fixture_run(worlds[1], 1.0 / 60, 60);
        assert_same_state(worlds[0], worlds[1]);
    }
    const kp_ray ray = {{0, 1, -30}, {0, -1, 0}, 2};
    kp_hit hits[2][5];
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t count = 0;
        hits[i][4].size = sizeof(kp_hit);
        assert_ok(kp_world_cast_ray(worlds[i], &ray, NULL, &hits[i][4], ERR));
        assert_ok(
            kp_world_cast_ray_all(worlds[i], &ray, NULL, hits[i], 4, sizeof(kp_hit), &count, ERR));
        assert_int_equal(count, 4);
        kp_world_destroy(worlds[i]);
    }
    for (uint32_t k = 0; k < 5; k++) {
        assert_int_equal(hits[0][k].tag, hits[1][k].tag);
    }
}

static void a_material_of_a_tile_is_rolled_back_but_never_taken_away(void **state)
{
    (void)state;
    kp_world *world = streaming_world();
    kp_snapshot *early = snapshot_of(world);
    const kp_material ice = fixture_material(world, 0.1F, 0, 1);
    kp_snapshot *snapshot = snapshot_of(world);
    const kp_body slab = streamed_slab(world, 0, ice);
    assert_fails(kp_snapshot_restore(world, early, ERR), KP_ERROR_IN_USE, "material");
    assert_ok(kp_snapshot_restore(world, snapshot, ERR));
    assert_fails(kp_material_destroy(world, ice, ERR), KP_ERROR_IN_USE, "still used");
    assert_ok(kp_snapshot_take(world, snapshot, ERR));
    assert_ok(kp_body_destroy(world, slab, ERR));
    assert_ok(kp_snapshot_restore(world, snapshot, ERR));
    assert_ok(kp_material_destroy(world, ice, ERR));
    kp_snapshot_destroy(snapshot);
    kp_snapshot_destroy(early);
    kp_world_destroy(world);
}

static void another_world_takes_the_room_of_a_snapshot_but_not_its_tiles(void **state)
{
    (void)state;
    kp_world *world = streaming_world();
    kp_world *other = fixture_world();
    streets_posts(other, (kp_position){0, 0, 0}, 1, 300, 0, NULL);
    kp_snapshot *plain = snapshot_of(other);
    (void)streamed_slab(world, 0, 0);
    streets_posts(world, (kp_position){0, 0, 50}, 1, 300, 0, NULL);
    kp_snapshot *snapshot = snapshot_of(world);
    assert_ok(kp_snapshot_restore(other, snapshot, ERR));
    assert_true(fixture_hash(other) == fixture_hash(world));
    assert_int_equal(streets_counts(other).bodies, 300);
    assert_near(streets_drop(other, (kp_position){0, 2, 0}), -1, 0);
    assert_near(streets_drop(other, (kp_position){0, 2, 50}), 1.4, 1e-5);
    assert_fails(kp_snapshot_restore(world, plain, ERR), KP_ERROR_IN_USE, "another room");
    assert_ok(kp_snapshot_restore(other, plain, ERR));
    assert_near(streets_drop(other, (kp_position){0, 2, 0}), 1.4, 1e-5);
    kp_snapshot_destroy(snapshot);
    kp_snapshot_destroy(plain);
    kp_world_destroy(other);
    kp_world_destroy(world);
}

static void bad_props_are_named_and_none_is_made(void **state)
{
    (void)state;
    kp_world *world = streaming_world();
    kp_shape_def shape = fixture_box(1, 1, 1);
    kp_prop props[65];
    for (uint32_t i = 0; i < COUNT(props); i++) {
        kp_prop_init(&props[i], sizeof *props);
        props[i].flags = KP_PROP_STREAMED;
    }
#define CREATE(count)                                                                              \
    kp_props_create(world, &shape, NULL, 1, sizeof shape, props, (count), sizeof *props, NULL, ERR)
    assert_fails(CREATE(65), KP_ERROR_LIMIT, "no room for 65 more streamed bodies");
    props[6].size = 0;
    assert_fails(CREATE(9), KP_ERROR_INVALID, "prop 6: kp_prop.size is 0");
    props[5].flags = 2;
    assert_fails(CREATE(9), KP_ERROR_INVALID, "prop 5: flags is 2");
    props[4].pose.rotation.w = 0;
    assert_fails(CREATE(9), KP_ERROR_INVALID, "prop 4: pose.rotation is zero");
    props[3].first_shape = 1;
    assert_fails(CREATE(9), KP_ERROR_INVALID, "prop 3: first_shape is 1");
    props[2].pose.position.y = NAN;
    assert_fails(CREATE(9), KP_ERROR_INVALID, "prop 2: pose.position.y");
    shape.kind = KP_SHAPE_MESH;
    assert_fails(CREATE(1), KP_ERROR_NULL, "shape 0: geometry is null");
#undef CREATE
    assert_int_equal(streets_counts(world).bodies, 0);
    const kp_body slab = streamed_slab(world, 0, 0);
    assert_fails(kp_bodies_destroy(world, (kp_body[]){slab, 0}, 2, ERR), KP_ERROR_STALE_HANDLE,
                 "item 1");
    assert_fails(kp_world_reserve_streamed(world, 9, 9, ERR), KP_ERROR_IN_USE, "reserve once");
    assert_true(kp_handle_is_valid(world, slab));
    kp_world_destroy(world);
}

static void nothing_that_is_rolled_back_can_belong_to_a_tile(void **state)
{
    (void)state;
    kp_world *world = streaming_world();
    const kp_body slab = streamed_slab(world, 0, 0);
    const kp_shape shape = fixture_first_shape(world, slab);
    const struct car_plan plan = car_plan(2);
    uint64_t out = 0;
    kp_joint_def joint;
    kp_joint_def_init(&joint, sizeof joint);
    joint.body_a = crate_at(world, 0, 0);
    joint.body_b = slab;
    assert_fails(kp_joint_create(world, &joint, NULL, 0, 0, &out, ERR), KP_ERROR_INVALID,
                 "body_b is streamed");
    assert_fails(kp_body_set_ignored(world, joint.body_a, slab, 1, ERR), KP_ERROR_INVALID,
                 "streamed");
    assert_fails(kp_body_set_def(world, slab, &plan.body, ERR), KP_ERROR_INVALID, "stays static");
    assert_fails(
        kp_vehicle_create(world, slab, NULL, plan.wheels, 4, sizeof *plan.wheels, &out, ERR),
        KP_ERROR_INVALID, "streamed");
    assert_fails(kp_body_set_dent_field(world, slab, NULL, NULL, 0, 0, ERR), KP_ERROR_INVALID,
                 "streamed");
    assert_fails(kp_part_create(world, NULL, &shape, 1, NULL, 0, 0, &out, NULL, 0, ERR),
                 KP_ERROR_INVALID, "streamed");
    assert_fails(kp_collider_create(world, NULL, &shape, 1, &out, ERR), KP_ERROR_INVALID,
                 "streamed");
    kp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(props_are_the_bodies_and_shapes_that_single_calls_make),
        cmocka_unit_test(a_restore_neither_removes_nor_brings_back_a_tile),
        cmocka_unit_test(what_stood_on_a_tile_that_has_gone_falls_after_a_restore),
        cmocka_unit_test(a_body_that_comes_back_meets_a_tile_that_is_new),
        cmocka_unit_test(peers_that_stream_differently_keep_one_hash_through_rollback_and_saves),
        cmocka_unit_test(ties_between_tiles_do_not_depend_on_the_order_of_loading),
        cmocka_unit_test(a_material_of_a_tile_is_rolled_back_but_never_taken_away),
        cmocka_unit_test(another_world_takes_the_room_of_a_snapshot_but_not_its_tiles),
        cmocka_unit_test(bad_props_are_named_and_none_is_made),
        cmocka_unit_test(nothing_that_is_rolled_back_can_belong_to_a_tile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
