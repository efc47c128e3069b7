// Saves: their geometry, their versions, and what is refused.
#include "support/states.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

// Bytes into the header.
enum {
    FORMAT_AT = 8,
    RELEASE_AT = 12,
    SIMULATION_AT = 16
};

struct fixture {
    struct all_features all_features;
    kp_world *world;
    struct save save;
    struct allocations allocations;
    kp_world *target; // Holds one car, which a refused load must leave as it is.
    uint64_t target_hash;
};

static int set_up(void **state)
{
    struct fixture *fixture = calloc(1, sizeof *fixture);
    fixture->world = all_features_world(&fixture->all_features, 120);
    fixture->save = save_of(fixture->world, 0);
    assert_ok(
        kp_world_create(NULL, counting_allocator, &fixture->allocations, &fixture->target, ERR));
    fixture_plane(fixture->target, 0);
    reference_car(fixture->target);
    fixture_run(fixture->target, 0.1, 60);
    fixture->target_hash = fixture_hash(fixture->target);
    *state = fixture;
    return 0;
}

static int tear_down(void **state)
{
    struct fixture *fixture = *state;
    fixture_run(fixture->target, 0.1, 60);
    kp_world_destroy(fixture->world);
    kp_world_destroy(fixture->target);
    assert_int_equal(fixture->allocations.live_bytes, 0);
    free(fixture->save.bytes);
    free(fixture);
    return 0;
}

static void assert_refused(const struct fixture *fixture, struct save save, kp_result code,
                           const char *words)
{
    assert_fails(kp_world_load(fixture->target, save.bytes, save.size, NULL, 0, ERR), code, words);
    assert_true(fixture_hash(fixture->target) == fixture->target_hash);
}

static uint8_t *find_text(struct save save, const char *text)
{
    for (uint64_t i = 0; i + strlen(text) <= save.size; i++) {
        if (memcmp(save.bytes + i, text, strlen(text)) == 0) {
            return save.bytes + i;
        }
    }
    fail_msg("the save has no %s", text);
    return save.bytes;
}

static void a_loaded_world_saves_the_same_bytes(void **state)
{
    const struct fixture *fixture = *state;
    load_save(fixture->target, fixture->save);
    const struct save again = save_of(fixture->target, 0);
    assert_int_equal(again.size, fixture->save.size);
    assert_memory_equal(again.bytes, fixture->save.bytes, again.size);
    free(again.bytes);
}

static void a_buffer_that_is_too_short_stays_unwritten(void **state)
{
    const struct fixture *fixture = *state;
    uint8_t bytes[16] = {0};
    uint64_t size = 0;
    assert_fails(kp_world_save(fixture->world, 0, bytes, sizeof bytes, &size, ERR),
                 KP_ERROR_TOO_SMALL, "capacity is 16");
    assert_true(size == fixture->save.size && bytes[0] == 0);
    assert_fails(kp_world_save(fixture->world, 2, NULL, 0, &size, ERR), KP_ERROR_INVALID, "flags");
    assert_fails(kp_world_save(fixture->world, 0, NULL, 8, &size, ERR), KP_ERROR_NULL, "bytes");
}

static void a_save_that_is_cut_short_or_runs_on_is_refused(void **state)
{
    const struct fixture *fixture = *state;
    for (uint64_t size = 0; size < fixture->save.size; size += 1 + size / 8) {
        assert_refused(fixture, (struct save){fixture->save.bytes, size}, KP_ERROR_PARSE,
                       "cut short");
    }
    const struct save longer = {calloc(fixture->save.size + 1, 1), fixture->save.size + 1};
    memcpy(longer.bytes, fixture->save.bytes, fixture->save.size);
    assert_refused(fixture, longer, KP_ERROR_PARSE, "past its end");
    free(longer.bytes);
}

static void one_wrong_bit_is_refused(void **state)
{
    const struct fixture *fixture = *state;
    struct random random = {1};
    for (uint32_t trial = 0; trial < 200; trial++) {
        uint8_t *byte =
            &fixture->save.bytes[28 + random_below(&random, (uint32_t)fixture->save.size - 28)];
        *byte ^= (uint8_t)(1 << trial % 8);
        assert_refused(fixture, fixture->save, KP_ERROR_PARSE, "checksum");
        *byte ^= (uint8_t)(1 << trial % 8);
    }
    fixture->save.bytes[4] = '\n';
    assert_refused(fixture, fixture->save, KP_ERROR_PARSE, "not a Kingpin save");
}

static void a_newer_version_is_refused(void **state)
{
    const struct fixture *fixture = *state;
    for (uint32_t place = FORMAT_AT; place <= SIMULATION_AT; place += SIMULATION_AT - FORMAT_AT) {
        fixture->save.bytes[place]++;
        reseal(fixture->save);
        assert_refused(fixture, fixture->save, KP_ERROR_UNSUPPORTED, "newer version");
        fixture->save.bytes[place]--;
    }
}

// With one field renamed, the save has a field that is unknown and lacks one that is known.
static void an_earlier_release_may_have_had_other_fields_but_not_a_later_one(void **state)
{
    const struct fixture *fixture = *state;
    *find_text(fixture->save, "def.air_density") = 'x';
    fixture->save.bytes[RELEASE_AT]++;
    reseal(fixture->save);
    assert_refused(fixture, fixture->save, KP_ERROR_UNSUPPORTED, "xef.air_density");

    fixture->save.bytes[RELEASE_AT] -= 2;
    reseal(fixture->save);
    load_save(fixture->target, fixture->save);
    kp_world_def def = {.size = sizeof def};
    assert_ok(kp_world_get_def(fixture->target, &def, ERR));
    assert_true(def.air_density == 0);
    def.air_density = 1.2F;
    assert_ok(kp_world_set_def(fixture->target, &def, ERR));
    assert_same_state(fixture->world, fixture->target);
}

static void geometry_that_is_left_out_is_found_in_the_world(void **state)
{
    const struct fixture *fixture = *state;
    const struct save bare = save_of(fixture->world, KP_SAVE_NO_GEOMETRY);
    assert_true(bare.size < fixture->save.size);
    assert_refused(fixture, bare, KP_ERROR_MISSING, "needs the geometry");
    kp_world *level = fixture_world();
    (void)all_features_build(level);
    load_save(level, bare);
    assert_same_state(fixture->world, level);
    kp_world_destroy(level);
    free(bare.bytes);
}

static void geometry_that_is_left_out_can_be_given(void **state)
{
    const struct fixture *fixture = *state;
    const float heights[2][4] = {{0, 0, 0, 1}, {0, 0, 0, 2}};
    kp_geometry *fields[3];
    for (uint32_t i = 0; i < 3; i++) {
        assert_ok(
            kp_height_field_create(heights[i % 2], NULL, 2, 2, 1, 1, NULL, NULL, &fields[i], ERR));
    }
    kp_world *world = fixture_world();
    const kp_shape_def def = fixture_round(KP_SHAPE_HEIGHT_FIELD, 1, 1);
    assert_ok(kp_shape_create(world, fixture_plane(world, 0), &def, fields[0], NULL, ERR));
    const struct save bare = save_of(world, KP_SAVE_NO_GEOMETRY);
    const kp_geometry *given[] = {fields[1], fields[2], NULL};
    assert_true(kp_geometry_hash(fields[0]) == kp_geometry_hash(fields[2]));
    assert_fails(kp_world_load(fixture->target, bare.bytes, bare.size, given, 1, ERR),
                 KP_ERROR_MISSING, "hash");
    assert_fails(kp_world_load(fixture->target, bare.bytes, bare.size, given, 3, ERR),
                 KP_ERROR_NULL, "geometries[2]");
    assert_ok(kp_world_load(fixture->target, bare.bytes, bare.size, given, 2, ERR));
    for (uint32_t i = 0; i < 3; i++) {
        kp_geometry_release(fields[i]);
    }
    assert_same_state(world, fixture->target);
    kp_world_destroy(world);
    free(bare.bytes);
}

static void a_load_without_memory_changes_nothing(void **state)
{
    struct fixture *fixture = *state;
    const struct save save = fixture->save;
    for (uint64_t n = 1;; n++) {
        allocations_fail_nth(&fixture->allocations, n);
        const kp_result result =
            kp_world_load(fixture->target, save.bytes, save.size, NULL, 0, NULL);
        if (result == KP_OK) {
            break;
        }
        assert_int_equal(result, KP_ERROR_NO_MEMORY);
        assert_true(fixture_hash(fixture->target) == fixture->target_hash);
    }
    allocations_fail_nth(&fixture->allocations, 0);
    assert_above(fixture->allocations.refusals, 20);
    assert_same_state(fixture->world, fixture->target);
}

// It is the all-features scene after 100 steps, as the first release wrote it. Never write it
// again.
static void a_save_of_format_1_loads_and_drives_on(void **state)
{
    const struct fixture *fixture = *state;
    const struct save save = stored_save("format-1.kpsave");
    load_save(fixture->target, save);
    free(save.bytes);

    // The fourth vehicle to be made was the sedan, whose handle holds its kind and its index.
    const struct car sedan = {.world = fixture->target, .vehicle = 7ULL << 48 | KP_PRESET_SEDAN};
    kp_world_counts counts = {.size = sizeof counts};
    assert_ok(kp_world_get_counts(fixture->target, &counts, ERR));
    assert_near(counts.time, 100 * ALL_FEATURES_DT, 1e-9);
    assert_int_equal(counts.vehicles, 12);
    const kp_body chassis = car_state(&sedan).chassis;
    const kp_position start = fixture_state(fixture->target, chassis).center;
    const double speed = car_state(&sedan).speed;
    assert_above(speed, 3);
    for (uint32_t step = 0; step < 6; step++) {
        fixture_run(fixture->target, ALL_FEATURES_DT, 60);
        assert_int_equal(fixture_events(fixture->target, KP_EVENT_BODY_STOPPED, NULL), 0);
    }
    // In 0.1 s, even 2 g changes the distance by only 0.1 m.
    assert_near(distance_between(start, fixture_state(fixture->target, chassis).center),
                0.1 * speed, 0.1);
}

// Release 1.0.0, whose wheels were massless and rigid, saved these after they had come to rest:
// each preset with wheels, both trailers hitched, the crash sedan, and cars on default wheels.
static void cars_that_were_saved_on_rigid_wheels_keep_their_ride_height(void **state)
{
    enum {
        CARS = 12
    };
    kp_world *world = ((const struct fixture *)*state)->target;
    const struct save save = stored_save("format-1-standing.kpsave");
    load_save(world, save);
    free(save.bytes);
    kp_body bodies[CARS];
    double heights[CARS];
    for (uint32_t i = 0; i < CARS; i++) {
        bodies[i] = car_state(&(struct car){.world = world, .vehicle = 7ULL << 48 | i}).chassis;
        heights[i] = fixture_state(world, bodies[i]).center.y;
        assert_ok(kp_body_wake(world, bodies[i], ERR));
    }
    for (uint32_t step = 0; step < 180; step++) {
        assert_ok(kp_world_step(world, ALL_FEATURES_DT, ERR));
        for (uint32_t i = 0; i < CARS; i++) {
            assert_near(fixture_state(world, bodies[i]).center.y, heights[i], 0.005);
        }
    }
}

// Release 1.0.0 saved this as three things struck a wall at z = 0, at 12 m/s: the crash sedan, the
// tow truck with the car trailer, and examples/trucks/mule.truck, which is still being squashed.
static void a_crash_that_was_saved_in_format_1_comes_to_its_end(void **state)
{
    kp_world *world = ((const struct fixture *)*state)->target;
    const struct save save = stored_save("format-1-crash.kpsave");
    load_save(world, save);
    free(save.bytes);
    kp_vehicle vehicles[8];
    kp_softbody truck = 0;
    uint32_t count = 0;
    assert_ok(kp_world_get_softbodies(world, &truck, 1, &count, ERR));
    assert_int_equal(count, 1);
    assert_ok(kp_world_get_vehicles(world, vehicles, COUNT(vehicles), &count, ERR));
    assert_int_equal(count, 4);
    const kp_body sedan = car_state(&(struct car){.world = world, .vehicle = vehicles[0]}).chassis;
    kp_damage_state then = {.size = sizeof then};
    assert_ok(kp_body_get_damage_state(world, sedan, &then, ERR));
    assert_int_not_equal(then.dent_count, 0);

    // None leaves the wall with even half of the speed that it came with.
    for (uint32_t step = 0; step < 90; step++) {
        assert_ok(kp_world_step(world, ALL_FEATURES_DT, ERR));
        assert_int_equal(fixture_events(world, KP_EVENT_BODY_STOPPED, NULL), 0);
        for (uint32_t i = 0; i < count; i++) {
            const kp_vehicle_state now =
                car_state(&(struct car){.world = world, .vehicle = vehicles[i]});
            assert_below(now.speed, 6);
            assert_below(fixture_state(world, now.chassis).center.z, 0);
        }
    }
    kp_damage_state damage = {.size = sizeof damage};
    kp_towing_state towing = {.size = sizeof towing};
    kp_softbody_state soft = {.size = sizeof soft};
    assert_ok(kp_body_get_damage_state(world, sedan, &damage, ERR));
    assert_ok(kp_vehicle_get_towing_state(world, vehicles[1], &towing, ERR));
    assert_ok(kp_softbody_get_state(world, truck, &soft, ERR));
    assert_true(damage.dent_count >= then.dent_count);
    assert_int_equal(towing.towed, vehicles[2]);
    assert_int_equal(soft.node_count, 199);
}

// Its wheels stay in their table, and still name a suspension that is gone.
static void a_world_whose_only_racer_was_destroyed_loads(void **state)
{
    const struct fixture *f = *state;
    kp_world *world = fixture_world();
    kp_vehicle racer = 0;
    assert_ok(kp_preset_spawn(world, KP_PRESET_RACER, NULL, &racer, ERR));
    assert_ok(kp_body_destroy(
        world, car_state(&(struct car){.world = world, .vehicle = racer}).chassis, ERR));
    const struct save save = save_of(world, 0);
    load_save(f->target, save);
    assert_same_state(f->target, world);
    free(save.bytes);
    kp_world_destroy(world);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_loaded_world_saves_the_same_bytes),
        TEST(a_buffer_that_is_too_short_stays_unwritten),
        TEST(a_save_that_is_cut_short_or_runs_on_is_refused),
        TEST(one_wrong_bit_is_refused),
        TEST(a_newer_version_is_refused),
        TEST(an_earlier_release_may_have_had_other_fields_but_not_a_later_one),
        TEST(geometry_that_is_left_out_is_found_in_the_world),
        TEST(geometry_that_is_left_out_can_be_given),
        TEST(a_save_of_format_1_loads_and_drives_on),
        TEST(cars_that_were_saved_on_rigid_wheels_keep_their_ride_height),
        TEST(a_crash_that_was_saved_in_format_1_comes_to_its_end),
        TEST(a_world_whose_only_racer_was_destroyed_loads),
        TEST(a_load_without_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
