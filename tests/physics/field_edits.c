// Height fields that change: an edited one is the field that would be built from the same samples.
#include "support/allocator.h"
#include "support/random.h"
#include "support/states.h"
#include "support/streets.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    COLUMNS = 50,
    ROWS = 67,
    TRIANGLES = 2 * (COLUMNS - 1) * (ROWS - 1)
};

#define CELL 0.5F // m

struct terrain {
    kp_world *world;
    kp_shape shape;
};

struct samples {
    float heights[ROWS * COLUMNS];
    uint8_t slots[TRIANGLES];
};

static struct terrain terrain_of(kp_geometry *field, uint32_t flags)
{
    struct terrain terrain = {.world = fixture_world_with_sleep()};
    assert_ok(kp_world_reserve_streamed(terrain.world, 1, 1, ERR));
    const kp_body body = streets_prop(terrain.world, fixture_at(0, 0, 0),
                                      fixture_round(KP_SHAPE_HEIGHT_FIELD, 1, 1), field, flags);
    terrain.shape = fixture_first_shape(terrain.world, body);
    kp_geometry_release(field);
    return terrain;
}

static kp_geometry *level_field(uint32_t columns, uint32_t rows, struct allocations *memory)
{
    kp_geometry *field = NULL;
    float *heights = calloc((size_t)columns * rows, sizeof *heights);
    assert_ok(kp_height_field_create(heights, NULL, columns, rows, CELL, CELL,
                                     memory != NULL ? counting_allocator : NULL, memory, &field,
                                     ERR));
    free(heights);
    return field;
}

static const kp_geometry *field_of(struct terrain terrain)
{
    const kp_geometry *field = NULL;
    assert_ok(kp_shape_get_geometry(terrain.world, terrain.shape, &field, ERR));
    return field;
}

// Of 8 by 8 samples.
static kp_result set_level(struct terrain terrain, uint32_t column, uint32_t row, float height)
{
    float heights[64];
    for (uint32_t i = 0; i < COUNT(heights); i++) {
        heights[i] = height;
    }
    return kp_shape_edit_height_field(terrain.world, terrain.shape, column, row, 8, 8, heights,
                                      NULL, ERR);
}

static void edit_at_random(struct terrain terrain, struct samples *all, struct random *random)
{
    static struct samples part;
    const uint32_t column = random_below(random, COLUMNS);
    const uint32_t row = random_below(random, ROWS);
    const uint32_t columns = 1 + random_below(random, COLUMNS - column) % 20;
    const uint32_t rows = 1 + random_below(random, ROWS - row) % 20;
    const uint32_t which = random_below(random, 3);
    for (uint32_t i = 0; which != 0 && i < columns * rows; i++) {
        part.heights[i] = random_between(random, -0.1F, 0.1F);
        all->heights[(row + i / columns) * COLUMNS + column + i % columns] = part.heights[i];
    }
    const uint32_t width = 2 * (columns - 1);
    for (uint32_t i = 0; which != 1 && i < width * (rows - 1); i++) {
        part.slots[i] = random_below(random, 40) == 0 ? KP_SLOT_HOLE : (uint8_t)(i % 2);
        all->slots[2 * ((row + i / width) * (COLUMNS - 1) + column) + i % width] = part.slots[i];
    }
    assert_ok(kp_shape_edit_height_field(terrain.world, terrain.shape, column, row, columns, rows,
                                         which != 0 ? part.heights : NULL,
                                         which != 1 ? part.slots : NULL, ERR));
}

// A car on each kind of wheel, and a body of each kind of shape.
static void add_traffic(struct terrain terrain, kp_body *bodies)
{
    const kp_material materials[] = {0, fixture_material(terrain.world, 0.3F, 0, 0.5F)};
    assert_ok(kp_shape_set_materials(terrain.world, terrain.shape, materials, 2, ERR));
    for (uint32_t i = 0; i < 2; i++) {
        struct car_plan plan = car_plan(2);
        plan.body.pose.position = (kp_position){7.9 + 8 * i, plan.body.pose.position.y + 0.1, 3};
        for (uint32_t k = 0; k < 4; k++) {
            plan.wheels[k].cast = i == 0 ? KP_CAST_RAY : KP_CAST_CYLINDER;
        }
        const struct car car = car_build(terrain.world, &plan);
        car_set_speed(&car, 12);
        bodies[i] = car.body;
    }
    for (uint32_t kind = KP_SHAPE_BOX; kind <= KP_SHAPE_CYLINDER; kind++) {
        bodies[2 + kind] =
            fixture_body(terrain.world, KP_BODY_DYNAMIC, fixture_at(12, 1.2, 2 + 3 * kind),
                         fixture_round(kind, 0.5F, 0.5F), 30);
        fixture_set_velocity(terrain.world, bodies[2 + kind], (kp_vec3){0, 0, 7},
                             (kp_vec3){3, 0, 0});
    }
}

static void an_edited_field_acts_to_the_bit_as_one_that_is_built_so(void **state)
{
    (void)state;
    static struct samples all;
    static struct samples read;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        struct random random = {seed};
        struct terrain terrains[2] = {terrain_of(level_field(COLUMNS, ROWS, NULL), 0)};
        memset(&all, 0, sizeof all);
        for (uint32_t i = 0; i < 12 * seed; i++) {
            edit_at_random(terrains[0], &all, &random);
        }
        assert_ok(kp_height_field_read(field_of(terrains[0]), 0, 0, COLUMNS, ROWS, read.heights,
                                       read.slots, ERR));
        assert_memory_equal(&read, &all, sizeof all);
        kp_geometry *built = NULL;
        assert_ok(kp_height_field_create(all.heights, all.slots, COLUMNS, ROWS, CELL, CELL, NULL,
                                         NULL, &built, ERR));
        terrains[1] = terrain_of(built, 0);
        for (uint32_t i = 0; i < 500; i++) {
            const kp_position from = {random_between(&random, 0, 25), 1,
                                      random_between(&random, 0, 34)};
            assert_true(streets_drop(terrains[0].world, from) ==
                        streets_drop(terrains[1].world, from));
        }
        kp_body bodies[6];
        for (uint32_t i = 0; i < 2; i++) {
            add_traffic(terrains[i], bodies);
            fixture_run(terrains[i].world, 2, 60);
        }
        for (uint32_t i = 0; i < COUNT(bodies); i++) {
            assert_near(distance_between(fixture_state(terrains[0].world, bodies[i]).pose.position,
                                         fixture_state(terrains[1].world, bodies[i]).pose.position),
                        0, 0);
        }
        kp_world_destroy(terrains[0].world);
        kp_world_destroy(terrains[1].world);
    }
}

static kp_body crate_on(struct terrain terrain, double x, double z)
{
    return fixture_body(terrain.world, KP_BODY_DYNAMIC, fixture_at(x, 0.3, z),
                        fixture_box(0.3F, 0.3F, 0.3F), 20);
}

static void a_sleeper_follows_the_ground_down_and_up_and_a_far_one_sleeps_on(void **state)
{
    (void)state;
    const struct terrain terrain = terrain_of(level_field(COLUMNS, ROWS, NULL), 0);
    const kp_body near = crate_on(terrain, 8, 8);
    const kp_body far = crate_on(terrain, 20, 8);
    fixture_run(terrain.world, 1, 60);
    assert_false(fixture_state(terrain.world, near).awake);
    assert_ok(set_level(terrain, 12, 12, -1));
    assert_false(fixture_state(terrain.world, far).awake);
    fixture_run(terrain.world, 2, 60);
    assert_near(fixture_state(terrain.world, near).pose.position.y, -1 + 0.3, 0.005);
    for (uint32_t i = 1; i <= 120; i++) {
        assert_ok(set_level(terrain, 12, 12, -1 + 0.025F * (float)i));
        fixture_run(terrain.world, 1.0 / 60, 60);
    }
    fixture_run(terrain.world, 2, 60);
    assert_near(fixture_state(terrain.world, near).pose.position.y, 2 + 0.3, 0.005);
    assert_near(streets_drop(terrain.world, (kp_position){6.1, 3, 6.1}), 1, 1e-5);
    kp_world_destroy(terrain.world);
}

static void a_car_that_sleeps_drops_a_wheel_into_a_new_hole(void **state)
{
    (void)state;
    const struct terrain terrain = terrain_of(level_field(COLUMNS, ROWS, NULL), 0);
    struct car_plan plan = car_plan(2);
    plan.body.pose.position.x = plan.body.pose.position.z = 8;
    const struct car car = car_build(terrain.world, &plan);
    fixture_run(terrain.world, 3, 60);
    assert_false(car_body(&car).awake);
    assert_ok(set_level(terrain, 17, 17, -2));
    fixture_run(terrain.world, 0.2, 60);
    assert_near(car_wheel(&car, 0).load, 0, 0);
    assert_above(car_wheel(&car, 1).load, CAR_MASS * GRAVITY / 4);
    kp_world_destroy(terrain.world);
}

// The second world starts from a save without geometry, and then never rolls back.
static void edits_are_rolled_back_and_saved_in_flat_memory(void **state)
{
    (void)state;
    static struct samples all;
    struct allocations memory = {0};
    struct random random = {7};
    const struct terrain terrain = terrain_of(level_field(COLUMNS, ROWS, &memory), 0);
    const struct terrain peer = terrain_of(level_field(COLUMNS, ROWS, NULL), 0);
    const uint64_t built = memory.live_bytes;
    kp_body bodies[6];
    add_traffic(terrain, bodies);
    kp_snapshot *snapshot = snapshot_of(terrain.world);
    for (uint32_t frame = 0; frame < 100; frame++) {
        if (frame % 25 == 0) {
            const struct save save = save_of(terrain.world, frame < 75 ? KP_SAVE_NO_GEOMETRY : 0);
            load_save(peer.world, save);
            free(save.bytes);
        }
        assert_ok(kp_snapshot_take(terrain.world, snapshot, ERR));
        assert_ok(set_level(terrain, 12, frame / 3, 0.4F));
        fixture_run(terrain.world, 2.0 / 60, 60);
        assert_true(fixture_hash(terrain.world) != fixture_hash(peer.world));
        assert_ok(kp_snapshot_restore(terrain.world, snapshot, ERR));
        edit_at_random(peer, &all, &(struct random){random.state});
        edit_at_random(terrain, &all, &random);
        fixture_run(terrain.world, 1.0 / 60, 60);
        fixture_run(peer.world, 1.0 / 60, 60);
        assert_same_state(terrain.world, peer.world);
    }
    assert_below(memory.peak_bytes, 5.0 * (double)built);
    kp_world_destroy(terrain.world);
    kp_world_destroy(peer.world);
    kp_snapshot_destroy(snapshot);
    assert_int_equal(memory.live_blocks, 0);
}

static void an_edit_changes_one_shape_and_the_hash_forgets_one_that_is_undone(void **state)
{
    (void)state;
    const struct terrain terrain = terrain_of(level_field(COLUMNS, ROWS, NULL), KP_PROP_STREAMED);
    (void)streets_prop(terrain.world, fixture_at(100, 0, 0),
                       fixture_round(KP_SHAPE_HEIGHT_FIELD, 1, 1), field_of(terrain), 0);
    kp_snapshot *snapshot = snapshot_of(terrain.world);
    assert_ok(set_level(terrain, 0, 0, 1));
    const uint64_t hash = kp_geometry_hash(field_of(terrain));
    assert_ok(set_level(terrain, 30, 30, 0.5F));
    assert_true(kp_geometry_hash(field_of(terrain)) != hash);
    assert_ok(set_level(terrain, 30, 30, 0));
    assert_true(kp_geometry_hash(field_of(terrain)) == hash);
    assert_ok(kp_snapshot_restore(terrain.world, snapshot, ERR));
    assert_near(streets_drop(terrain.world, (kp_position){1, 3, 1}), 2, 1e-5);
    assert_near(streets_drop(terrain.world, (kp_position){101, 3, 1}), 3, 1e-5);
    kp_snapshot_destroy(snapshot);
    kp_world_destroy(terrain.world);
}

// Across four blocks. Each refusal of memory comes once.
static void an_edit_takes_a_few_kilobytes_in_any_field_or_changes_nothing(void **state)
{
    (void)state;
    static const uint32_t sizes[][2] = {{33, 33}, {1100, 1100}};
    for (uint32_t i = 0; i < COUNT(sizes); i++) {
        struct allocations memory = {0};
        const struct terrain terrain =
            terrain_of(level_field(sizes[i][0], sizes[i][1], &memory), 0);
        const uint32_t place = (sizes[i][0] / 16 - 1) * 16 - 4;
        const uint64_t built = memory.live_bytes;
        const uint64_t hash = fixture_hash(terrain.world);
        for (uint32_t n = 1;
             allocations_fail_nth(&memory, n), set_level(terrain, place, place, 1) != KP_OK; n++) {
            assert_true(memory.live_bytes == built && fixture_hash(terrain.world) == hash);
        }
        assert_above(memory.refusals, 5);
        assert_below(memory.live_bytes - built, 10000);
        const kp_position above = {(place + 4.2) * CELL, 3, (place + 3.7) * CELL};
        assert_near(streets_drop(terrain.world, above), 2, 1e-5);
        kp_world *other = fixture_world();
        const struct save save = save_of(terrain.world, KP_SAVE_NO_GEOMETRY);
        assert_fails(kp_world_load(other, save.bytes, save.size, NULL, 0, ERR), KP_ERROR_MISSING,
                     "needs the geometry");
        kp_geometry *field = level_field(sizes[i][0], sizes[i][1], NULL);
        assert_ok(kp_world_load(other, save.bytes, save.size, (const kp_geometry *const *)&field, 1,
                                ERR));
        assert_near(streets_drop(other, above), 2, 1e-5);
        free(save.bytes);
        kp_geometry_release(field);
        kp_world_destroy(other);
        kp_world_destroy(terrain.world);
        assert_int_equal(memory.live_blocks, 0);
    }
}

// How often an edit of a block that has been edited before asks for memory. Each is refused once.
static uint64_t count_requests_of_edit(struct terrain terrain, struct allocations *memory,
                                       float height)
{
    const uint64_t hash = fixture_hash(terrain.world);
    const kp_position above = {8.2 * CELL, 3, 7.7 * CELL};
    const double drop = streets_drop(terrain.world, above);
    uint32_t n = 1;
    for (; allocations_fail_nth(memory, n), set_level(terrain, 4, 4, height) != KP_OK; n++) {
        assert_true(fixture_hash(terrain.world) == hash);
        assert_true(streets_drop(terrain.world, above) == drop);
    }
    allocations_fail_nth(memory, UINT32_MAX);
    assert_near(streets_drop(terrain.world, above), 3 - height, 1e-5);
    return n - 1;
}

static void an_edit_copies_only_what_something_else_holds(void **state)
{
    (void)state;
    struct allocations memory = {0};
    const struct terrain terrain = terrain_of(level_field(600, 600, &memory), 0);
    assert_ok(set_level(terrain, 4, 4, 1));
    assert_int_equal(count_requests_of_edit(terrain, &memory, 2), 1);

    kp_snapshot *snapshot = snapshot_of(terrain.world);
    assert_true(count_requests_of_edit(terrain, &memory, 0.5F) > 1);
    assert_int_equal(count_requests_of_edit(terrain, &memory, 1.5F), 1);

    const kp_geometry *held = field_of(terrain);
    (void)streets_prop(terrain.world, fixture_at(1000, 0, 0),
                       fixture_round(KP_SHAPE_HEIGHT_FIELD, 1, 1), held, 0);
    assert_true(count_requests_of_edit(terrain, &memory, -1) > 1);
    float height = 0;
    assert_ok(kp_height_field_read(held, 8, 8, 1, 1, &height, NULL, ERR));
    assert_near(height, 1.5, 0);

    assert_ok(kp_snapshot_restore(terrain.world, snapshot, ERR));
    assert_near(streets_drop(terrain.world, (kp_position){8.2 * CELL, 3, 7.7 * CELL}), 1, 1e-5);
    kp_snapshot_destroy(snapshot);
    kp_world_destroy(terrain.world);
    assert_int_equal(memory.live_blocks, 0);
}

static void a_bad_edit_is_named(void **state)
{
    (void)state;
    const struct terrain terrain = terrain_of(level_field(COLUMNS, ROWS, NULL), 0);
    kp_world *world = terrain.world;
    const kp_shape box = fixture_first_shape(world, crate_on(terrain, 1, 1));
    const uint64_t hash = fixture_hash(world);
    const uint8_t slots[] = {0, 32};
    assert_fails(set_level(terrain, 43, 0, 1), KP_ERROR_INVALID, "outside the field's 50 columns");
    assert_fails(set_level(terrain, 0, UINT32_MAX, 1), KP_ERROR_INVALID, "field's 67 rows");
    assert_fails(set_level(terrain, 0, 0, NAN), KP_ERROR_INVALID, "sample 0: height");
    assert_fails(set_level((struct terrain){world, box}, 0, 0, 1), KP_ERROR_INVALID,
                 "shape is not a height field");
    assert_fails(kp_shape_edit_height_field(world, terrain.shape, 0, 0, 2, 2, NULL, slots, ERR),
                 KP_ERROR_INVALID, "triangle 1: slot");
    assert_fails(kp_shape_edit_height_field(world, terrain.shape, 0, 0, 2, 0, NULL, slots, ERR),
                 KP_ERROR_INVALID, "rows is 0");
    assert_fails(kp_shape_edit_height_field(world, terrain.shape, 0, 0, 2, 2, NULL, NULL, ERR),
                 KP_ERROR_NULL, "both null");
    assert_true(fixture_hash(world) == hash);
    kp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edited_field_acts_to_the_bit_as_one_that_is_built_so),
        cmocka_unit_test(a_sleeper_follows_the_ground_down_and_up_and_a_far_one_sleeps_on),
        cmocka_unit_test(a_car_that_sleeps_drops_a_wheel_into_a_new_hole),
        cmocka_unit_test(edits_are_rolled_back_and_saved_in_flat_memory),
        cmocka_unit_test(an_edit_changes_one_shape_and_the_hash_forgets_one_that_is_undone),
        cmocka_unit_test(an_edit_takes_a_few_kilobytes_in_any_field_or_changes_nothing),
        cmocka_unit_test(an_edit_copies_only_what_something_else_holds),
        cmocka_unit_test(a_bad_edit_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
