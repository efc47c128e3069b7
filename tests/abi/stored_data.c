// What any release stored still opens. With --write FOLDER, this writes the samples of a release.
#include "support/states.h"
#include "support/test.h"
#include "support/wreck.h"

#include <glob.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SAVED_STEP = 100,
    STEPS_AFTER = 6,
    LONGEST_SAMPLE = 4 << 20, // bytes
    LONGEST_PATH = 4096
};

static const kp_vec3 corner = {0.8F, 0.42F, 2.05F}; // m: the sedan's, left front.
static const float dent_depth = 0.15F;              // m
static const float crash_speed = 10;                // m/s

// Text ends with a zero byte, beyond its size.
static struct save empty_sample(void)
{
    return (struct save){calloc(LONGEST_SAMPLE, 1), 0};
}

// The world's tag names its sedan.
static struct save make_save(void)
{
    struct all_features all_features;
    kp_world *world = all_features_world(&all_features, SAVED_STEP);
    kp_world_def def = {.size = sizeof def};
    assert_ok(kp_world_get_def(world, &def, ERR));
    def.tag = all_features.cars[KP_PRESET_SEDAN];
    assert_ok(kp_world_set_def(world, &def, ERR));
    const struct save save = save_of(world, 0);
    kp_world_destroy(world);
    return save;
}

// Returns the hash that it ends on.
static uint64_t check_save(struct save save)
{
    kp_world *world = fixture_world_with_sleep();
    load_save(world, save);
    kp_world_def def = {.size = sizeof def};
    kp_world_counts counts = {.size = sizeof counts};
    assert_ok(kp_world_get_def(world, &def, ERR));
    assert_ok(kp_world_get_counts(world, &counts, ERR));
    assert_near(counts.time, SAVED_STEP * ALL_FEATURES_DT, 1e-9);

    const kp_vehicle_state sedan = car_state(&(struct car){.world = world, .vehicle = def.tag});
    const kp_position start = fixture_state(world, sedan.chassis).center;
    assert_above(sedan.speed, 3);
    for (uint32_t step = 0; step < STEPS_AFTER; step++) {
        assert_ok(kp_world_step(world, ALL_FEATURES_DT, ERR));
        assert_int_equal(fixture_events(world, KP_EVENT_BODY_STOPPED, NULL), 0);
    }
    // In 0.1 s, even 2 g changes the distance by only 0.1 m.
    assert_near(distance_between(start, fixture_state(world, sedan.chassis).center),
                STEPS_AFTER * ALL_FEATURES_DT * sedan.speed, 0.1);
    const uint64_t hash = fixture_hash(world);
    kp_world_destroy(world);
    return hash;
}

static struct save make_damage_record(void)
{
    kp_world *world = fixture_world_with_sleep();
    const struct sedan sedan = sedan_at(world, fixture_at(0, 0, 0), 0);
    struct save record = empty_sample();
    assert_ok(
        kp_body_add_dent(world, sedan.body, &corner, &(kp_vec3){0, 0, -dent_depth}, 0.4F, ERR));
    assert_ok(kp_part_detach(world, sedan.parts[KP_SEDAN_RIGHT_DOOR], 0, ERR));
    assert_ok(kp_world_step(world, ALL_FEATURES_DT, ERR));
    assert_ok(kp_body_get_damage_record(world, sedan.body, record.bytes, LONGEST_SAMPLE,
                                        &record.size, ERR));
    kp_world_destroy(world);
    return record;
}

static void check_damage_record(struct save record)
{
    kp_world *world = fixture_world_with_sleep();
    const struct sedan sedan = sedan_at(world, fixture_at(0, 0, 0), 0);
    float depth = 0;
    assert_ok(kp_body_set_damage_record(world, sedan.body, record.bytes, record.size, 0, ERR));
    assert_ok(kp_world_step(world, ALL_FEATURES_DT, ERR));
    assert_ok(kp_body_get_dent_depth(world, sedan.body, &corner, &depth, ERR));
    assert_near(depth, dent_depth, 0.002);
    const uint32_t states[KP_SEDAN_PARTS] = {
        [KP_SEDAN_RIGHT_DOOR] = KP_PART_DETACHED, [KP_SEDAN_FRONT_BUMPER] = KP_PART_SWINGING};
    for (uint32_t i = 0; i < KP_SEDAN_PARTS; i++) {
        assert_int_equal(part_state(world, sedan.parts[i]).state, states[i]);
    }
    kp_world_destroy(world);
}

// A crash into a wall leaves an imprint, which format 1 does not have.
static struct save make_crash_record(void)
{
    kp_world *world = fixture_world_with_sleep();
    struct save record = empty_sample();
    fixture_plane(world, 0);
    fixture_body(world, KP_BODY_STATIC, fixture_at(0, 1, 3.2), fixture_box(5, 2, 1), 0);
    const struct sedan sedan = sedan_at(world, fixture_at(0, 0, 0), crash_speed);
    fixture_run(world, 0.3, 60);
    assert_ok(kp_body_get_damage_record(world, sedan.body, record.bytes, LONGEST_SAMPLE,
                                        &record.size, ERR));
    kp_world_destroy(world);
    return record;
}

// The nose is crushed evenly, as a spring of 1 MN/m is by 1450 kg above a threshold of 2 m/s.
static void check_crash_record(struct save record)
{
    kp_world *world = fixture_world_with_sleep();
    const struct sedan sedan = sedan_at(world, fixture_at(0, 0, 0), 0);
    const double crush = sqrt(1450 * (crash_speed * crash_speed - 2 * 2) / 1e6);
    assert_ok(kp_body_set_damage_record(world, sedan.body, record.bytes, record.size, 0, ERR));
    assert_within_percent(depth_at(world, sedan.body, corner), crush, 10);
    assert_within_percent(depth_at(world, sedan.body, (kp_vec3){0, corner.y, corner.z}), crush, 10);
    kp_world_destroy(world);
}

// Frees the blueprint.
static struct save file_of(kp_blueprint *blueprint)
{
    struct save file = empty_sample();
    assert_ok(kp_blueprint_write(blueprint, (char *)file.bytes, LONGEST_SAMPLE, &file.size, ERR));
    kp_blueprint_destroy(blueprint);
    return file;
}

static struct save make_preset_file(uint32_t preset)
{
    kp_blueprint *blueprint = NULL;
    assert_ok(kp_blueprint_from_preset(preset, NULL, NULL, &blueprint, ERR));
    return file_of(blueprint);
}

static struct save make_crash_sedan_file(void)
{
    kp_world *world = fixture_world_with_sleep();
    kp_vehicle sedan = 0;
    kp_blueprint *blueprint = NULL;
    assert_ok(kp_crash_sedan_spawn(world, NULL, &sedan, ERR));
    assert_ok(kp_blueprint_from_vehicle(world, sedan, NULL, NULL, &blueprint, ERR));
    kp_world_destroy(world);
    return file_of(blueprint);
}

// It spawns, and is written back with every line of its sections, in order. New keys may join them.
static void check_vehicle_file(struct save file)
{
    kp_world *world = fixture_world_with_sleep();
    kp_blueprint *blueprint = NULL;
    kp_vehicle vehicle = 0;
    assert_ok(kp_blueprint_read((char *)file.bytes, file.size, NULL, NULL, &blueprint, ERR));
    assert_ok(kp_blueprint_spawn(world, blueprint, NULL, &vehicle, ERR));
    kp_world_destroy(world);

    const struct save again = file_of(blueprint);
    const char *rest = (char *)again.bytes;
    const char *line = strstr((char *)file.bytes, "\n[");
    assert_non_null(line);
    for (const char *end; (end = strchr(line + 1, '\n')) != NULL; line = end) {
        const size_t length = (size_t)(end - line);
        while (strncmp(rest, line, length + 1) != 0) {
            if (*rest++ == '\0') {
                fail_msg("this line is lost:%.*s", (int)length, line);
            }
        }
        rest += length;
    }
    free(again.bytes);
}

// Frees the sample.
static void store(const char *folder, const char *name, const char *ending, struct save sample)
{
    char path[LONGEST_PATH];
    snprintf(path, sizeof path, "%s/%s.%s", folder, name, ending);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(sample.bytes, 1, sample.size, file), sample.size);
    assert_int_equal(fclose(file), 0);
    free(sample.bytes);
}

// The simulation version, and the hash that a run from the save ends on.
static struct save outcome_of(uint64_t hash)
{
    struct save text = empty_sample();
    text.size = (uint64_t)snprintf((char *)text.bytes, LONGEST_SAMPLE,
                                   "%" PRIu32 " %016" PRIx64 "\n", kp_simulation_version(), hash);
    return text;
}

static void store_samples(const char *folder)
{
    const struct save save = make_save();
    store(folder, "outcome", "txt", outcome_of(check_save(save)));
    store(folder, "world", "kpsave", save);
    store(folder, "sedan", "damage", make_damage_record());
    store(folder, "crash", "damage", make_crash_record());
    store(folder, "crash_sedan", "vehicle", make_crash_sedan_file());
    for (uint32_t preset = 0; kp_preset_name(preset) != NULL; preset++) {
        store(folder, kp_preset_name(preset), "vehicle", make_preset_file(preset));
    }
}

static struct save fetch(const char *folder, const char *name)
{
    char path[LONGEST_PATH];
    snprintf(path, sizeof path, "%s%s", folder, name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    struct save sample = empty_sample();
    sample.size = fread(sample.bytes, 1, LONGEST_SAMPLE - 1, file);
    fclose(file);
    return sample;
}

// `folder` ends with a slash.
static void check_samples(const char *folder)
{
    const struct save save = fetch(folder, "world.kpsave");
    const struct save record = fetch(folder, "sedan.damage");
    const struct save then = fetch(folder, "outcome.txt");
    const struct save now = outcome_of(check_save(save));
    const uint8_t record_format = record.bytes[3]; // After "KPD".
    check_damage_record(record);
    if (strtoul((char *)then.bytes, NULL, 10) == kp_simulation_version() &&
        strcmp((char *)then.bytes, (char *)now.bytes) != 0) {
        fail_msg("results differ from those in %s, so the simulation version must rise", folder);
    }
    free(save.bytes);
    free(record.bytes);
    free(then.bytes);
    free(now.bytes);

    // Format 1 cannot hold a crash.
    if (record_format > 1) {
        const struct save crash = fetch(folder, "crash.damage");
        check_crash_record(crash);
        free(crash.bytes);
    }

    char pattern[LONGEST_PATH];
    glob_t files;
    snprintf(pattern, sizeof pattern, "%s*.vehicle", folder);
    assert_int_equal(glob(pattern, 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const struct save file = fetch("", files.gl_pathv[i]);
        check_vehicle_file(file);
        free(file.bytes);
    }
    globfree(&files);
}

static void what_this_build_stores_opens(void **state)
{
    (void)state;
    const struct save samples[] = {make_save(), make_damage_record(), make_crash_sedan_file(),
                                   make_crash_record()};
    check_save(samples[0]);
    check_damage_record(samples[1]);
    check_vehicle_file(samples[2]);
    check_crash_record(samples[3]);
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        free(samples[i].bytes);
    }
}

static void what_each_release_stored_opens(void **state)
{
    (void)state;
    glob_t folders;
    char pattern[LONGEST_PATH];
    snprintf(pattern, sizeof pattern, "%s/tests/releases/*/", checkout_folder);
    if (glob(pattern, 0, NULL, &folders) != 0) {
        assert_true(kp_version() < 10000);
        skip();
    }
    for (size_t i = 0; i < folders.gl_pathc; i++) {
        check_samples(folders.gl_pathv[i]);
    }
    globfree(&folders);
}

int main(int count, char **arguments)
{
    if (count == 3 && strcmp(arguments[1], "--write") == 0) {
        store_samples(arguments[2]);
        return EXIT_SUCCESS;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_this_build_stores_opens),
        cmocka_unit_test(what_each_release_stored_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
