// Paths, and the driver who follows them.
#include "support/soft_fixture.h"
#include "support/states.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

#define PI (180 * DEGREE)

enum {
    ROUND_POINTS = 180
};

struct drive {
    kp_world *world;
    kp_vehicle vehicle;
    kp_follow_def def;
    kp_follow_status state;
    double hz;

    // The worst of the last run.
    double offset;  // m
    double lateral; // m/s^2
    double speed;   // m/s
};

static kp_path *path_through(const kp_position *points, const float *speeds, uint32_t count,
                             bool closed)
{
    kp_path_def def;
    kp_path_def_init(&def, sizeof def);
    def.closed = closed;
    kp_path *path = NULL;
    assert_ok(kp_path_create(&def, points, speeds, count, NULL, NULL, &path, ERR));
    return path;
}

// It leaves the origin along +Z and turns left. With two loops, the second turns right.
static kp_path *circles(double radius, uint32_t loops)
{
    kp_position points[2 * ROUND_POINTS];
    for (uint32_t i = 0; i < loops * ROUND_POINTS; i++) {
        const double angle = 2 * PI * i / ROUND_POINTS;
        const double side = i < ROUND_POINTS ? 1 : -1;
        points[i] = (kp_position){side * radius * (1 - cos(angle)), 0, radius * sin(angle)};
    }
    return path_through(points, NULL, loops * ROUND_POINTS, true);
}

static struct drive drive_in(kp_world *world, uint32_t preset, kp_pose pose, double speed,
                             double hz)
{
    struct drive drive = {.world = world, .state.size = sizeof drive.state, .hz = hz};
    assert_ok(kp_preset_spawn(world, preset, &pose, &drive.vehicle, ERR));
    kp_follow_def_init(&drive.def, sizeof drive.def);
    drive.def.speed = (float)speed;
    return drive;
}

static struct drive drive_on_plane(uint32_t preset, double speed, double hz)
{
    kp_world *world = fixture_world();
    fixture_plane(world, 0);
    return drive_in(world, preset, fixture_at(0, 0, 0), speed, hz);
}

static void set_off(const struct drive *drive, double speed)
{
    assert_ok(kp_vehicle_set_speed(drive->world, drive->vehicle, (float)speed, ERR));
}

static kp_vehicle_state state_of(const struct drive *drive)
{
    kp_vehicle_state state = {.size = sizeof state};
    assert_ok(kp_vehicle_get_state(drive->world, drive->vehicle, &state, ERR));
    return state;
}

static kp_position place_of(const struct drive *drive)
{
    return fixture_state(drive->world, state_of(drive).chassis).center;
}

static void follow(struct drive *drive, const kp_path *path, double seconds)
{
    drive->offset = drive->lateral = drive->speed = 0;
    for (long i = lround(seconds * drive->hz); i > 0; i--) {
        assert_ok(kp_vehicle_follow_path(drive->world, drive->vehicle, path, &drive->def,
                                         1 / drive->hz, &drive->state, ERR));
        assert_ok(kp_world_step(drive->world, 1 / drive->hz, ERR));
        const kp_vehicle_state state = state_of(drive);
        drive->offset = fmax(drive->offset, fabsf(drive->state.offset));
        drive->lateral = fmax(drive->lateral, fabsf(state.speed * state.yaw_rate));
        drive->speed = fmax(drive->speed, state.speed);
    }
}

static void finish(struct drive *drive, kp_path *path)
{
    kp_path_destroy(path);
    kp_world_destroy(drive->world);
}

static void it_holds_its_speed_while_the_host_steers(void **state)
{
    (void)state;
    struct drive drive = drive_on_plane(KP_PRESET_SEDAN, 20, 60);
    set_off(&drive, 20);
    for (uint32_t i = 0; i < 900; i++) {
        const kp_vehicle_input input = {.size = sizeof input, .steer = 0.02F};
        assert_ok(kp_vehicle_set_input(drive.world, drive.vehicle, &input, ERR));
        follow(&drive, NULL, 1 / drive.hz);
    }
    assert_within_percent(state_of(&drive).speed, 20, 1);
    assert_above(fabsf(state_of(&drive).yaw_rate), 0.01);
    finish(&drive, NULL);
}

// The radius is measured from the chassis' place, and not read from the driver.
static void hold_circle(uint32_t preset, double radius, double speed, double hz, double tolerance)
{
    struct drive drive = drive_on_plane(preset, speed, hz);
    kp_path *path = circles(radius, 1);
    drive.def.lateral_acceleration = 30;
    set_off(&drive, speed);
    follow(&drive, path, 14);
    for (int i = 0; i < 4; i++) {
        follow(&drive, path, 0.5);
        const kp_position at = place_of(&drive);
        assert_near(hypot(at.x - radius, at.z), radius, tolerance);
        assert_within_percent(state_of(&drive).speed, speed, 3);
    }
    finish(&drive, path);
}

static const uint32_t driven_presets[] = {
    KP_PRESET_HOTROD, KP_PRESET_EASY_HOTROD, KP_PRESET_TOW_TRUCK, KP_PRESET_SEDAN,
    KP_PRESET_4X4,    KP_PRESET_SKID_STEER,  KP_PRESET_ARCADE,    KP_PRESET_SEMI};

static void every_preset_holds_a_circle_at_walking_pace_and_at_speed(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < COUNT(driven_presets); i++) {
        const uint32_t preset = driven_presets[i];
        hold_circle(preset, 15, 1.2, 30, 0.15);
        hold_circle(preset, 100, preset == KP_PRESET_SKID_STEER ? 5 : 15, 30, 0.15);
    }
}

// The sedan's front tires have a friction of 1.
static void a_circle_is_held_near_the_limit_of_grip_at_any_rate(void **state)
{
    (void)state;
    const double rates[] = {30, 60, 1000};
    for (uint32_t i = 0; i < COUNT(rates); i++) {
        hold_circle(KP_PRESET_SEDAN, 60, sqrt(0.88 * GRAVITY * 60), rates[i], 0.3);
    }
}

static void a_car_that_is_too_fast_runs_wide_and_does_not_spin(void **state)
{
    (void)state;
    for (uint32_t preset = KP_PRESET_HOTROD; preset <= KP_PRESET_SEDAN; preset += KP_PRESET_SEDAN) {
        struct drive drive = drive_on_plane(preset, 30, 60);
        kp_path *path = circles(60, 1);
        drive.def.lateral_acceleration = 30;
        set_off(&drive, 30);
        for (int i = 0; i < 40; i++) {
            follow(&drive, path, 0.25);
            const kp_vehicle_state now = state_of(&drive);
            assert_below(fabsf(now.lateral_speed), now.forward_speed * tan(15 * DEGREE));
        }
        assert_below(drive.state.offset, -1);
        finish(&drive, path);
    }
}

static void every_preset_drives_round_corners_and_stops_at_the_end(void **state)
{
    (void)state;
    const kp_position points[] = {{0, 0, 0}, {0, 0, 80}, {60, 0, 80}, {60, 0, 140}};
    for (uint32_t i = 0; i < COUNT(driven_presets); i++) {
        struct drive drive = drive_on_plane(driven_presets[i], 14, i % 2 == 0 ? 30 : 60);
        kp_path *path = path_through(points, NULL, COUNT(points), false);
        follow(&drive, path, 60);
        assert_below(drive.offset, 1.5);
        assert_below(drive.lateral, 1.35 * drive.def.lateral_acceleration);
        assert_int_equal(drive.state.arrived, 1);
        assert_near(place_of(&drive).x, 60, 0.2);
        assert_near(place_of(&drive).z, 140, 0.5);
        finish(&drive, path);
    }
}

static void speeds_follow_from_the_accelerations_and_the_limits(void **state)
{
    (void)state;
    const kp_position points[] = {{0, 0, 0}, {0, 0, 250}, {0, 0, 300}, {0, 0, 900}};
    const float speeds[] = {50, 8, 50, 50};
    struct drive drive = drive_on_plane(KP_PRESET_TOW_TRUCK, 15, 60);
    kp_path *path = path_through(points, speeds, COUNT(points), false);
    drive.def.acceleration = 1;
    follow(&drive, path, 10);
    assert_within_percent(state_of(&drive).speed, 10, 3);
    while (drive.state.distance < 235) {
        follow(&drive, path, 1.0 / 60);
    }
    assert_within_percent(state_of(&drive).speed, sqrt(8 * 8 + 2 * 3 * 15), 4);
    while (drive.state.distance < 290) {
        follow(&drive, path, 0.1);
    }
    assert_within_percent(state_of(&drive).speed, 8, 1);
    follow(&drive, path, 14);
    assert_within_percent(drive.speed, 15, 1);
    kp_path_destroy(path);

    // v^2 / R is the lateral acceleration.
    drive.def.speed = 0;
    follow(&drive, NULL, 8);
    assert_below(state_of(&drive).speed, 0.01);
    const kp_pose start = fixture_at(0, 0, 0);
    assert_ok(kp_vehicle_teleport(drive.world, drive.vehicle, &start, ERR));
    path = circles(30, 1);
    drive.def.speed = 20;
    follow(&drive, path, 20);
    assert_within_percent(state_of(&drive).speed, sqrt(3 * 30), 2);
    finish(&drive, path);
}

static void a_hill_changes_neither_speed_nor_line(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    const kp_pose slope = {.rotation = fixture_turn((kp_vec3){1, 0, 0}, 8 * DEGREE)};
    assert_ok(kp_body_set_pose(world, fixture_plane(world, 0), &slope, ERR));
    struct drive drive = drive_in(world, KP_PRESET_4X4, slope, 6, 60);
    kp_path *path = circles(30, 1);
    follow(&drive, path, 8);
    for (int i = 0; i < 32; i++) {
        follow(&drive, path, 1);
        assert_near(state_of(&drive).speed, 6, 0.7);
        assert_below(drive.offset, 0.15);
    }
    finish(&drive, path);
}

static void a_truck_of_nodes_and_beams_follows_too(void **state)
{
    (void)state;
    struct drive drive = {.world = fixture_world(), .state.size = sizeof drive.state, .hz = 60};
    fixture_plane(drive.world, 0);
    drive.vehicle = soft_mule(drive.world, fixture_at(0, 0, 0)).car.vehicle;
    kp_follow_def_init(&drive.def, sizeof drive.def);
    drive.def.speed = 6;
    kp_path *path = circles(30, 1);
    follow(&drive, path, 10);
    follow(&drive, path, 2);
    assert_below(drive.offset, 0.3);
    assert_within_percent(state_of(&drive).speed, 6, 5);
    finish(&drive, path);
}

// The two circles touch, and run the same way there.
static void a_figure_of_eight_is_driven_in_order(void **state)
{
    (void)state;
    struct drive drive = drive_on_plane(KP_PRESET_SEDAN, 7, 60);
    kp_path *path = circles(20, 2);
    set_off(&drive, 7);
    for (int quarter = 1; quarter <= 9; quarter++) {
        follow(&drive, path, PI / 2 * 20 / 7);
        const double side = quarter / 4 % 2 == 0 ? 1 : -1;
        assert_near(place_of(&drive).x, side * 20 * (1 - cos(quarter * PI / 2)), 2);
        assert_below(drive.offset, 0.4);
    }
    finish(&drive, path);
}

static void a_car_finds_the_path_from_anywhere(void **state)
{
    (void)state;
    struct random random = {20};
    for (int i = 0; i < 8; i++) {
        kp_world *world = fixture_world();
        fixture_plane(world, 0);
        const kp_vec3 at = random_vector(&random, 60);
        kp_pose pose = fixture_at(at.x, 0, at.z);
        pose.rotation = fixture_turn((kp_vec3){0, 1, 0}, at.y);
        struct drive drive = drive_in(world, driven_presets[i % 5], pose, 10, 30);
        kp_path *path = circles(50, 1);
        follow(&drive, path, 40);
        follow(&drive, path, 2);
        assert_below(drive.offset, 0.1);
        assert_within_percent(state_of(&drive).yaw_rate, 10.0 / 50, 3);
        finish(&drive, path);
    }
}

static void snapshots_and_saves_hold_what_the_driver_remembers(void **state)
{
    (void)state;
    struct drive drive = drive_on_plane(KP_PRESET_SEDAN, 7, 60);
    kp_path *path = circles(20, 2);
    set_off(&drive, 7);
    follow(&drive, path, 2 * PI * 20 / 7); // To where the circles touch.
    kp_snapshot *snapshot = snapshot_of(drive.world);
    const struct save save = save_of(drive.world, 0);
    follow(&drive, path, 3);

    for (int from_save = 0; from_save < 2; from_save++) {
        struct drive twin = drive;
        twin.world = fixture_world();
        if (from_save) {
            load_save(twin.world, save);
        } else {
            assert_ok(kp_snapshot_restore(twin.world, snapshot, ERR));
        }
        follow(&twin, path, 3);
        assert_same_state(drive.world, twin.world);
        kp_world_destroy(twin.world);
    }
    kp_snapshot_destroy(snapshot);
    free(save.bytes);
    finish(&drive, path);
}

static void corners_are_cut_by_as_much_as_is_allowed(void **state)
{
    (void)state;
    const kp_position square[] = {{0, 0, 0},     {0, 0, 0},   {0, 0, 100},
                                  {100, 0, 100}, {100, 0, 0}, {0, 0, 0}};
    kp_path *path = path_through(square, NULL, COUNT(square), true);
    const double length = kp_path_length(path);
    kp_position at;
    kp_vec3 direction;
    assert_ok(kp_path_get_point(path, -length, &at, &direction, ERR));
    assert_near(hypot(at.x, at.z), 3, 1e-3);
    assert_ok(kp_path_get_point(path, length * 3 / 8, &at, &direction, ERR));
    assert_near(distance_between(at, (kp_position){50, 0, 100}), 0, 1e-3);
    assert_near(direction.x, 1, 1e-6);
    kp_path_destroy(path);

    path = circles(50, 1);
    assert_within_percent(kp_path_length(path), 2 * PI * 50, 0.03);
    kp_path_destroy(path);

    path = path_through(&square[1], NULL, 2, false);
    assert_ok(kp_path_get_point(path, 130, &at, NULL, ERR));
    assert_near(at.z, 130, 1e-3);
    kp_path_destroy(path);
}

static void bad_input_is_named_and_changes_nothing(void **state)
{
    (void)state;
    const kp_position points[] = {{0, 0, 0}, {0, 0, 0}, {0, 0, 9}, {0, 0, 3}, {NAN, 0, 0}};
    kp_path *path = NULL;
    assert_fails(kp_path_create(NULL, points, NULL, 1, NULL, NULL, &path, ERR), KP_ERROR_INVALID,
                 "count is 1");
    assert_fails(kp_path_create(NULL, points, NULL, 2, NULL, NULL, &path, ERR), KP_ERROR_INVALID,
                 "needs 2 points");
    assert_fails(kp_path_create(NULL, points, NULL, 4, NULL, NULL, &path, ERR), KP_ERROR_INVALID,
                 "point 2: the path turns straight back");
    assert_fails(kp_path_create(NULL, points, NULL, 5, NULL, NULL, &path, ERR), KP_ERROR_INVALID,
                 "point 4");
    assert_fails(kp_path_create(NULL, points, (float[]){1, -1, 1}, 3, NULL, NULL, &path, ERR),
                 KP_ERROR_INVALID, "point 1: speed is -1");
    struct allocations allocations = {0};
    for (uint64_t refused = 1; refused <= 2; refused++) {
        allocations_fail_nth(&allocations, refused);
        assert_fails(
            kp_path_create(NULL, points, NULL, 3, counting_allocator, &allocations, &path, ERR),
            KP_ERROR_NO_MEMORY, "a path");
    }
    assert_ok(kp_path_create(NULL, points, NULL, 3, counting_allocator, &allocations, &path, ERR));

    struct drive drive = drive_on_plane(KP_PRESET_SEDAN, -1, 60);
    const uint64_t hash = fixture_hash(drive.world);
    assert_fails(
        kp_vehicle_follow_path(drive.world, drive.vehicle, path, &drive.def, 0.01, NULL, ERR),
        KP_ERROR_INVALID, "speed is -1");
    drive.state.size = 0;
    assert_fails(
        kp_vehicle_follow_path(drive.world, drive.vehicle, path, NULL, 0.01, &drive.state, ERR),
        KP_ERROR_INVALID, "size");
    assert_true(fixture_hash(drive.world) == hash);
    finish(&drive, path);
    assert_int_equal(allocations.live_bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_preset_holds_a_circle_at_walking_pace_and_at_speed),
        cmocka_unit_test(it_holds_its_speed_while_the_host_steers),
        cmocka_unit_test(a_circle_is_held_near_the_limit_of_grip_at_any_rate),
        cmocka_unit_test(a_car_that_is_too_fast_runs_wide_and_does_not_spin),
        cmocka_unit_test(every_preset_drives_round_corners_and_stops_at_the_end),
        cmocka_unit_test(speeds_follow_from_the_accelerations_and_the_limits),
        cmocka_unit_test(a_hill_changes_neither_speed_nor_line),
        cmocka_unit_test(a_truck_of_nodes_and_beams_follows_too),
        cmocka_unit_test(a_figure_of_eight_is_driven_in_order),
        cmocka_unit_test(a_car_finds_the_path_from_anywhere),
        cmocka_unit_test(snapshots_and_saves_hold_what_the_driver_remembers),
        cmocka_unit_test(corners_are_cut_by_as_much_as_is_allowed),
        cmocka_unit_test(bad_input_is_named_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
