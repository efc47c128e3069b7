// Every allocation of scenes that use every feature is refused in turn.
#include "support/serial_host.h"
#include "support/soft_fixture.h"
#include "support/states.h"
#include "support/streets.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

#define MEMORY counting_allocator, &trial.memory

// Makes a call again and again, with one later allocation refused each time, until it succeeds.
#define despite_refusals(call)                                                                     \
    do {                                                                                           \
    } while (repeats((call), ERR))

static struct {
    struct allocations memory;
    const kp_world *world; // That a failure must leave as it was; or null.
    uint64_t hash;
    uint64_t bytes;     // Held before the last try.
    uint64_t refusals;  // Likewise.
    uint64_t turn;      // The allocation of the try that is refused.
    bool lost_event;    // A call went on without room for its event, as the next step must report.
    bool spares_caches; // What a call goes on without is a cache instead.
} trial;

static void refuse_in_next_try(uint64_t turn)
{
    trial.turn = turn;
    trial.bytes = trial.memory.live_bytes;
    trial.refusals = trial.memory.refusals;
    allocations_fail_nth(&trial.memory, turn);
}

static void watch(const kp_world *world)
{
    trial.world = world;
    trial.hash = world != NULL ? fixture_hash(world) : 0;
    refuse_in_next_try(1);
}

// A try that fails may keep the room that it made, and then the next has fewer allocations.
static bool repeats(kp_result result, const kp_error *error)
{
    if (result == KP_OK) {
        trial.lost_event |= !trial.spares_caches && trial.memory.refusals > trial.refusals;
        watch(trial.world);
        return false;
    }
    assert_contains(error->message, "allocator refused");
    assert_true(result == KP_ERROR_NO_MEMORY && error->code == result);
    assert_true(trial.world == NULL || fixture_hash(trial.world) == trial.hash);
    refuse_in_next_try(trial.memory.live_bytes > trial.bytes ? 1 : trial.turn + 1);
    return true;
}

static kp_world *watched_world(void)
{
    kp_world *world = NULL;
    assert_false(trial.lost_event);
    watch(NULL);
    despite_refusals(kp_world_create(NULL, MEMORY, &world, ERR));
    watch(world);
    return world;
}

static void step_with_memory(kp_world *world, uint32_t steps)
{
    allocations_fail_nth(&trial.memory, 0);
    for (uint32_t i = 0; i < steps; i++) {
        assert_int_equal(kp_world_step(world, ALL_FEATURES_DT, ERR),
                         trial.lost_event ? KP_ERROR_OVERFLOW : KP_OK);
        assert_int_equal(fixture_events(world, KP_EVENT_BODY_STOPPED, NULL), 0);
        trial.lost_event = false;
    }
    watch(world);
}

static void assert_all_freed(uint64_t least_refusals)
{
    assert_int_equal(trial.memory.live_blocks, 0);
    assert_above((double)trial.memory.refusals, (double)least_refusals);
    trial.memory = (struct allocations){0};
    trial.spares_caches = false;
}

static void the_all_features_comes_out_the_same_when_each_allocation_is_first_refused(void **state)
{
    (void)state;
    struct all_features plain;
    kp_world *expected = all_features_world(&plain, ALL_FEATURES_STEPS);
    kp_world *world = watched_world();
    all_features_host = (struct all_features_host){repeats, MEMORY};
    for (struct all_features all_features = all_features_build(world);
         all_features.step < ALL_FEATURES_STEPS; all_features.step++) {
        all_features_act(world, &all_features);
        step_with_memory(world, 1);
    }
    all_features_host = (struct all_features_host){0};
    assert_same_state(world, expected);
    kp_world_destroy(world);
    kp_world_destroy(expected);
    assert_all_freed(200);
}

// A world that has just been restored has no scratch, so its step makes every allocation that a
// step can. Returns whether one was refused.
static bool step_short_of_memory(const kp_snapshot *before, const kp_world *after, uint64_t turn,
                                 bool for_good, uint32_t workers, double dt)
{
    struct allocations memory = {0};
    kp_world *world = NULL;
    assert_ok(kp_world_create(NULL, counting_allocator, &memory, &world, ERR));
    assert_ok(kp_world_set_workers(world, workers, host_backwards, NULL, ERR));
    assert_ok(kp_snapshot_restore(world, before, ERR));
    *(for_good ? &memory.fail_from : &memory.fail_at) = memory.requests + turn;
    const kp_result result = kp_world_step(world, dt, ERR);
    allocations_fail_nth(&memory, 0);
    if (result == KP_OK) {
        assert_same_state(world, after);
    } else {
        assert_true(result == KP_ERROR_OVERFLOW && memory.refusals > 0);
    }
    assert_ok(kp_world_step(world, ALL_FEATURES_DT, ERR));
    assert_int_equal(fixture_events(world, KP_EVENT_BODY_STOPPED, NULL), 0);
    kp_world_destroy(world);
    assert_int_equal(memory.live_blocks, 0);
    return memory.refusals > 0;
}

static void step_refusing_each_allocation(kp_world *world, uint32_t workers, double dt)
{
    kp_snapshot *before = snapshot_of(world);
    assert_ok(kp_world_step(world, dt, ERR));
    uint64_t turn = 1;
    while (step_short_of_memory(before, world, turn, false, workers, dt)) {
        assert_true(step_short_of_memory(before, world, turn++, true, workers, dt));
    }
    assert_above((double)turn, 10);
    kp_snapshot_destroy(before);
}

static void a_step_that_is_refused_memory_reports_it_or_loses_nothing(void **state)
{
    (void)state;
    // Parts come off; the crash; soft bodies strike a crate.
    static const uint32_t steps[] = {0, ALL_FEATURES_CRASH, 30};
    struct all_features all_features;
    kp_world *world = all_features_world(&all_features, 0);
    for (uint32_t i = 0; i < COUNT(steps); i++) {
        while (all_features.step < steps[i]) {
            all_features_step(world, &all_features);
        }
        all_features_act(world, &all_features);
        step_refusing_each_allocation(world, 1 + i % 2 * 3, ALL_FEATURES_DT);
        all_features.step++;
    }
    kp_world_destroy(world);
}

static kp_body chassis_of(const kp_world *world, kp_vehicle vehicle)
{
    kp_vehicle_state state = {.size = sizeof state};
    assert_ok(kp_vehicle_get_state(world, vehicle, &state, ERR));
    return state.chassis;
}

// Its dents bend its wheels, and then take them off.
static void make_frail(kp_world *world, kp_body chassis)
{
    kp_dent_field_def field = {.size = sizeof field};
    assert_ok(kp_body_get_dent_field(world, chassis, &field, ERR));
    field.wheel_bend = 1;
    field.wheel_detach_dent = 0.1F;
    assert_ok(kp_body_set_dent_field(world, chassis, &field, NULL, 0, 0, ERR));
}

// A sedan loses its wheels at a wall, another strikes a kerb, a press comes down on a crate, and a
// soft frame falls across another and on a rail. A motorcycle has one of the host's tires.
static void so_does_each_step_of_a_pile_up(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    kp_shape_def rail = fixture_box(3, 0.2F, 0.05F);
    rail.flags = KP_SHAPE_EVENTS;
    (void)fixture_plane(world, 0);
    for (uint32_t i = 0; i < 2; i++) {
        const kp_pose pose = fixture_at(10.0 * i, 0, 0);
        kp_vehicle sedan = 0;
        assert_ok(kp_crash_sedan_spawn(world, &pose, &sedan, ERR));
        assert_ok(kp_vehicle_set_speed(world, sedan, 30, ERR));
        make_frail(world, chassis_of(world, sedan));
    }
    (void)fixture_body(world, KP_BODY_STATIC, fixture_at(0, 1, 3.4), fixture_box(3, 1, 1), 0);
    (void)fixture_body(world, KP_BODY_STATIC, fixture_at(10, -0.05, 2.2), rail, 0);
    (void)fixture_body(world, KP_BODY_DYNAMIC, fixture_at(20, 0.2, 0), fixture_box(1, 0.2F, 1), 1);
    (void)fixture_body(world, KP_BODY_DYNAMIC, fixture_at(20, 0.9, 0), fixture_box(1, 0.5F, 1),
                       1e4F);
    (void)fixture_body(world, KP_BODY_STATIC, fixture_at(-10, 0.2, 1.5), rail, 0);
    (void)soft_with_flags(world, model_box((kp_vec3){2, 0.2F, 0.3F}, 100, 0),
                          fixture_at(-10, 0.25, 0), KP_SOFTBODY_EVENTS);
    const struct soft upper = soft_with_flags(world, model_box((kp_vec3){0.3F, 0.2F, 2}, 100, 0),
                                              fixture_at(-10, 0.8, 0), KP_SOFTBODY_EVENTS);
    fixture_set_velocity(world, upper.body, (kp_vec3){0, -4, 0}, (kp_vec3){0, 0, 0});
    const kp_pose aside = fixture_at(30, 0, 0);
    kp_vehicle motorcycle = 0;
    assert_ok(kp_preset_spawn(world, KP_PRESET_MOTORCYCLE, &aside, &motorcycle, ERR));
    assert_ok(kp_wheel_set_forces(world, motorcycle, 1,
                                  &(kp_wheel_forces){.size = sizeof(kp_wheel_forces)}, ERR));
    uint32_t lost = 0;
    for (uint32_t step = 0; step < 5; step++) {
        step_refusing_each_allocation(world, 1, ALL_FEATURES_DT);
        lost += fixture_events(world, KP_EVENT_WHEEL_LOST, NULL);
    }
    assert_above(lost, 0);
    kp_world_destroy(world);
}

static void join_by_ball(kp_world *world, kp_body a, kp_body b, kp_vec3 anchor_b)
{
    kp_joint_def def;
    kp_joint joint = 0;
    kp_joint_def_init(&def, sizeof def);
    def.kind = KP_JOINT_BALL;
    def.body_a = a;
    def.body_b = b;
    def.anchor_b = anchor_b;
    assert_ok(kp_joint_create(world, &def, NULL, 0, 0, &joint, ERR));
}

// A soft truck runs over a kerb. A soft frame hangs from a crate, and that from a kinematic body. A
// car shoves a soft box, and another stands on a raft. The last step is a short one.
static void so_does_each_step_of_soft_bodies_among_rigid_ones(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    kp_shape_def kerb = fixture_box(0.2F, 0.2F, 3);
    const kp_shape_def crate = fixture_box(0.2F, 0.2F, 0.2F);
    const kp_vec3 half = {0.5F, 0.5F, 0.5F};
    kerb.flags = KP_SHAPE_EVENTS;
    (void)fixture_plane(world, 0);
    const struct soft mule = soft_mule(world, fixture_at(-20, 0, 0));
    const double front = car_wheel(&mule.car, 0).pose.position.x;
    (void)fixture_body(world, KP_BODY_STATIC, fixture_at(front - 0.75, 0, 0), kerb, 0);
    car_set_speed(&mule.car, 8);
    const kp_body hook = fixture_body(world, KP_BODY_KINEMATIC, fixture_at(20, 5, 0), crate, 0);
    const kp_body link = fixture_body(world, KP_BODY_DYNAMIC, fixture_at(20, 4, 0), crate, 50);
    const struct soft frame = soft_of_model(world, model_box(half, 100, 0), fixture_at(20, 3, 0));
    join_by_ball(world, hook, link, (kp_vec3){0, 1, 0});
    join_by_ball(world, link, frame.body, (kp_vec3){0, 1, 0});
    struct car_plan plan = car_plan(2);
    const struct car shoving = car_build(world, &plan);
    car_set_speed(&shoving, 8);
    (void)soft_with_flags(world, model_box(half, 100, 1), fixture_at(0, 0.5, 2.6),
                          KP_SOFTBODY_EVENTS);
    plan.body.pose.position.x += 10;
    plan.body.pose.position.y += 0.2;
    (void)car_build(world, &plan);
    (void)soft_of_model(world, model_box((kp_vec3){1.5F, 0.1F, 2.5F}, 400, 1),
                        fixture_at(10, 0.1, 0));
    uint32_t hits = 0;
    uint32_t wheel_hits = 0;
    for (uint32_t step = 0; step < 4; step++) {
        step_refusing_each_allocation(world, 1, step < 3 ? ALL_FEATURES_DT : 0.001);
        hits += fixture_events(world, KP_EVENT_HIT, NULL);
        wheel_hits += fixture_events(world, KP_EVENT_WHEEL_HIT, NULL);
    }
    assert_true(hits > 0 && wheel_hits > 0);
    kp_world_destroy(world);
}

static void snapshots_and_saves_survive_each_refusal(void **state)
{
    (void)state;
    struct all_features all_features;
    kp_world *source = all_features_world(&all_features, ALL_FEATURES_CRASH + 5);
    struct save save = save_of(source, 0);
    kp_snapshot *snapshot = NULL;
    kp_world *loaded = watched_world();
    despite_refusals(kp_world_load(loaded, save.bytes, save.size, NULL, 0, ERR));
    despite_refusals(kp_world_save(loaded, 0, save.bytes, save.size, &save.size, ERR));
    despite_refusals(kp_snapshot_create(MEMORY, &snapshot, ERR));
    despite_refusals(kp_snapshot_take(loaded, snapshot, ERR));
    kp_world *restored = watched_world();
    despite_refusals(kp_snapshot_restore(restored, snapshot, ERR));
    despite_refusals(kp_world_set_workers(restored, 4, host_backwards, NULL, ERR));
    step_with_memory(source, 2);
    step_with_memory(restored, 2);
    assert_same_state(restored, source);
    free(save.bytes);
    kp_snapshot_destroy(snapshot);
    kp_world_destroy(restored);
    kp_world_destroy(loaded);
    kp_world_destroy(source);
    assert_all_freed(60);
}

static void so_does_a_snapshot_of_a_crate_on_a_streamed_tile(void **state)
{
    (void)state;
    const kp_shape_def box = fixture_box(1, 1, 1);
    kp_world *world = watched_world();
    kp_snapshot *snapshot = NULL;
    despite_refusals(kp_world_reserve_streamed(world, 1, 1, ERR));
    allocations_fail_nth(&trial.memory, 0);
    (void)streets_prop(world, fixture_at(0, -1, 0), box, NULL, KP_PROP_STREAMED);
    (void)fixture_body(world, KP_BODY_DYNAMIC, fixture_at(0, 1, 0), box, 0);
    step_with_memory(world, 1);
    despite_refusals(kp_snapshot_create(MEMORY, &snapshot, ERR));
    despite_refusals(kp_snapshot_take(world, snapshot, ERR));
    despite_refusals(kp_snapshot_restore(world, snapshot, ERR));
    step_with_memory(world, 1);
    kp_snapshot_destroy(snapshot);
    kp_world_destroy(world);
    assert_all_freed(5);
}

static void saves_of_format_1_survive_each_refusal(void **state)
{
    (void)state;
    static const char *const names[] = {"format-1.kpsave", "format-1-crash.kpsave"};
    for (uint32_t i = 0; i < COUNT(names); i++) {
        const struct save save = stored_save(names[i]);
        kp_world *world = watched_world();
        despite_refusals(kp_world_load(world, save.bytes, save.size, NULL, 0, ERR));
        step_with_memory(world, 1);
        free(save.bytes);
        kp_world_destroy(world);
    }
    assert_all_freed(60);
}

static void files_and_fitted_shapes_survive_each_refusal(void **state)
{
    (void)state;
    static const char vehicle_text[] =
        "format = 1\npreset = semi\n[shape 0]\nkind = hull\npoint = -1, 1, -2\npoint = 1, 1, -2\n"
        "point = 0, 1, 2\npoint = 0, 2, 0\n[shape 1]\nkind = mesh\npoint = 0, 2, 0\n"
        "point = 0, 2, 1\npoint = 1, 2, 0\n";
    static const char truck_text[] =
        "Trike\nnodes2\nhook,0,1,0,h\nb,0,1,1\nc,1,2,0\nd,2,1,0\nbeams\n0,1\n0,2\n0,3\n1,2\n1,9\n"
        "railgroups\n7,0,1\nslidenodes\n2,G7\nsection 1 long\nropes\n2,3\nend_section\ncab\n"
        "0,1,2,c\nwheels\n0.5,1,4,0,1,9999,1,1,2,90,1e5,10,a,b\nengine\n900,3000,200,4,3,1,3,-1\n";
    static const kp_vec3 points[] = {{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}, {0, 1, 0}};
    kp_world *world = watched_world();
    kp_blueprint *blueprints[2] = {NULL};
    kp_truck *truck = NULL;
    kp_geometry *dop = NULL;
    kp_shape_def fitted = fixture_box(1, 1, 1);
    kp_vehicle vehicle = 0;
    kp_softbody body = 0;
    const kp_pose aside = fixture_at(20, 0, 0);
    despite_refusals(
        kp_blueprint_read(vehicle_text, strlen(vehicle_text), MEMORY, &blueprints[0], ERR));
    despite_refusals(kp_blueprint_spawn(world, blueprints[0], &aside, &vehicle, ERR));
    despite_refusals(kp_blueprint_from_vehicle(world, vehicle, MEMORY, &blueprints[1], ERR));
    despite_refusals(kp_truck_read(truck_text, strlen(truck_text), NULL, MEMORY, &truck, ERR));
    despite_refusals(kp_truck_spawn(world, truck, NULL, &body, ERR));
    despite_refusals(kp_dop_create(points, 4, KP_DOP_26, MEMORY, &dop, ERR));
    despite_refusals(kp_shape_def_fit(points, 4, KP_SHAPE_BOX, MEMORY, &fitted, ERR));
    step_with_memory(world, 2);
    kp_geometry_release(dop);
    kp_truck_destroy(truck);
    kp_blueprint_destroy(blueprints[0]);
    kp_blueprint_destroy(blueprints[1]);
    kp_world_destroy(world);
    assert_all_freed(60);
}

static kp_body watched_sedan(kp_world *world, kp_part *parts)
{
    kp_vehicle sedan = 0;
    uint32_t count = 0;
    despite_refusals(kp_crash_sedan_spawn(world, NULL, &sedan, ERR));
    const kp_body chassis = chassis_of(world, sedan);
    assert_ok(kp_body_get_parts(world, chassis, parts, KP_SEDAN_PARTS, &count, ERR));
    return chassis;
}

static void parts_and_damage_records_survive_each_refusal(void **state)
{
    (void)state;
    kp_part parts[KP_SEDAN_PARTS];
    uint8_t record[KP_MAX_DAMAGE_RECORD];
    uint64_t length = 0;
    kp_world *server = watched_world();
    kp_body body = watched_sedan(server, parts);
    despite_refusals(kp_part_swing(server, parts[KP_SEDAN_HOOD], 0, 1, ERR));
    despite_refusals(kp_part_detach(server, parts[KP_SEDAN_LEFT_DOOR], 0, ERR));
    step_with_memory(server, 2);
    assert_ok(kp_body_get_damage_record(server, body, record, sizeof record, &length, ERR));
    despite_refusals(kp_body_repair(server, body, ERR));
    step_with_memory(server, 1);
    kp_world *client = watched_world();
    body = watched_sedan(client, parts);
    despite_refusals(kp_body_set_damage_record(client, body, record, length, 0, ERR));
    step_with_memory(client, 2);
    kp_world_destroy(client);
    kp_world_destroy(server);
    assert_all_freed(40);
}

static void what_belongs_to_no_world_survives_each_refusal(void **state)
{
    (void)state;
    static const kp_position points[] = {{0, 0, 0}, {0, 0, 14}, {-10, 0, 30}};
    static const kp_vec3 corners[] = {{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}, {0, 1, 0}};
    static const uint32_t indices[] = {0, 1, 2, 0, 3, 1};
    static const float heights[3 * 3] = {0, 1};
    static uint8_t bytes[4096];
    const kp_data_sheet sheet = fixture_data_sheet();
    kp_path *path = NULL;
    kp_blueprint *blueprint = NULL;
    kp_geometry *built[3] = {NULL};
    watch(NULL);
    despite_refusals(kp_path_create(NULL, points, NULL, 3, MEMORY, &path, ERR));
    despite_refusals(kp_blueprint_from_data_sheet(&sheet, MEMORY, &blueprint, ERR));
    despite_refusals(kp_hull_create(corners, 4, MEMORY, &built[0], ERR));
    despite_refusals(kp_mesh_create(corners, 4, indices, NULL, 2, MEMORY, &built[1], ERR));
    despite_refusals(kp_height_field_create(heights, NULL, 3, 3, 1, 1, MEMORY, &built[2], ERR));
    for (uint32_t i = 0; i < COUNT(built); i++) {
        kp_geometry *loaded = NULL;
        uint64_t length = 0;
        despite_refusals(kp_geometry_save(built[i], bytes, sizeof bytes, &length, ERR));
        despite_refusals(kp_geometry_load(bytes, length, MEMORY, &loaded, ERR));
        assert_true(kp_geometry_hash(loaded) == kp_geometry_hash(built[i]));
        kp_geometry_release(loaded);
        kp_geometry_release(built[i]);
    }
    kp_blueprint_destroy(blueprint);
    kp_path_destroy(path);
    assert_all_freed(10);
}

// Replaces a world with a copy that has no room to spare, so that the next call must make its own.
static kp_world *without_room(kp_world *world)
{
    step_with_memory(world, 1);
    allocations_fail_nth(&trial.memory, 0);
    kp_snapshot *snapshot = snapshot_of(world);
    kp_world_destroy(world);
    world = watched_world();
    despite_refusals(kp_snapshot_restore(world, snapshot, ERR));
    kp_snapshot_destroy(snapshot);
    return world;
}

#define in_full_world(call)                                                                        \
    world = without_room(world);                                                                   \
    despite_refusals(call)

static void calls_on_a_full_world_survive_each_refusal(void **state)
{
    (void)state;
    const kp_buoyancy_def buoyancy = {.size = sizeof buoyancy, .density = 400};
    const kp_suspension_def suspension = {.size = sizeof suspension, .caster = 0.1F};
    kp_world *world = fixture_world();
    kp_vehicle cars[6];
    kp_body body = 0;
    kp_snapshot *snapshot = NULL;
    streets_posts(world, (kp_position){0, 0, 20}, 1, 200, 0, NULL);
    for (uint32_t i = 0; i < COUNT(cars); i++) {
        const kp_pose pose = fixture_at(5.0 * i, 0, 0);
        const uint32_t preset = i == 0 ? KP_PRESET_SKID_STEER : KP_PRESET_ELECTRIC_CAR;
        in_full_world(i % 5 == 0 ? kp_preset_spawn(world, preset, &pose, &cars[i], ERR)
                                 : kp_crash_sedan_spawn(world, &pose, &cars[i], ERR));
    }
    const kp_body chassis = chassis_of(world, cars[1]);
    in_full_world(kp_character_create(world, NULL, &(kp_position){0, 0, -9}, &body, ERR));
    in_full_world(kp_body_set_buoyancy(world, chassis, &buoyancy, ERR));
    in_full_world(kp_body_set_ignored(world, body, chassis, 1, ERR));
    in_full_world(kp_water_create(world, NULL, &body, ERR));
    in_full_world(kp_wheel_set_suspension(world, cars[0], 0, &suspension, ERR));
    for (uint32_t i = 0; i < 2; i++) {
        in_full_world(kp_vehicle_unshare(world, cars[1 + i], ERR));
        in_full_world(kp_vehicle_set_distant(world, cars[2], 1 - i, ERR));
        in_full_world(kp_body_set_enabled(world, chassis, i, ERR));
    }
    in_full_world(kp_wheel_release(world, cars[3], 0, &body, ERR));
    despite_refusals(kp_snapshot_create(MEMORY, &snapshot, ERR));
    trial.spares_caches = true; // Without memory to share the scenery, a snapshot copies it.
    for (uint64_t turn = 1, refusals = 0; trial.memory.refusals > refusals; turn++) {
        world = without_room(world);
        refusals = trial.memory.refusals;
        refuse_in_next_try(turn);
        const uint64_t hash = fixture_hash(world);
        const kp_result result = kp_snapshot_take(world, snapshot, ERR);
        if (result != KP_OK) {
            assert_true(result == KP_ERROR_NO_MEMORY && ERR->code == result);
            assert_contains(ERR->message, "allocator refused");
        }
        assert_int_equal(fixture_hash(world), hash);
        allocations_fail_nth(&trial.memory, 0);
        kp_snapshot_destroy(snapshot);
        assert_ok(kp_snapshot_create(MEMORY, &snapshot, ERR));
    }
    step_with_memory(world, 1);
    kp_snapshot_destroy(snapshot);
    kp_world_destroy(world);
    assert_all_freed(200);
}

// A tree keeps the nodes that it has given up, so these take them.
static void add_crates(kp_world *world, uint32_t type, double z)
{
    allocations_fail_nth(&trial.memory, 0);
    for (uint32_t i = 0; i < 16; i++) {
        (void)fixture_body(world, type, fixture_at(3.0 * i, 9, z), fixture_box(1, 1, 1), 0);
    }
}

static void bodies_find_room_in_full_trees(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    kp_vehicle car = 0;
    kp_shape shape = 0;
    kp_shape_def bar = fixture_box(0.1F, 1, 0.1F);
    const kp_body rack = fixture_body(world, KP_BODY_DYNAMIC, fixture_at(9, 0, 0), bar, 0);
    const kp_body post = fixture_body(world, KP_BODY_STATIC, fixture_at(-9, 0, 0), bar, 0);
    assert_ok(kp_preset_spawn(world, KP_PRESET_SEDAN, NULL, &car, ERR));
    assert_ok(kp_vehicle_set_distant(world, car, 1, ERR));
    assert_ok(kp_body_set_enabled(world, post, 0, ERR));
    add_crates(world, KP_BODY_STATIC, 10);
    in_full_world(kp_body_set_enabled(world, post, 1, ERR));
    in_full_world(kp_vehicle_set_distant(world, car, 0, ERR));
    trial.spares_caches = true; // The tree of the rack's shapes is one.
    for (uint32_t i = 0; i < 20; i++) {
        bar.position.z += 0.3F;
        in_full_world(kp_shape_create(world, rack, &bar, NULL, &shape, ERR));
    }
    in_full_world(kp_body_set_enabled(world, rack, 0, ERR));
    add_crates(world, KP_BODY_DYNAMIC, 20);
    in_full_world(kp_body_set_enabled(world, rack, 1, ERR));
    kp_body_def def = {.size = sizeof def};
    assert_ok(kp_body_get_def(world, rack, &def, ERR));
    def.type = KP_BODY_STATIC;
    in_full_world(kp_body_set_def(world, rack, &def, ERR));
    step_with_memory(world, 1);
    kp_world_destroy(world);
    assert_all_freed(200);
}

static void damage_finds_room_in_a_full_world(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    kp_body bodies[4];
    kp_part parts[COUNT(bodies)][KP_SEDAN_PARTS];
    uint8_t record[KP_MAX_DAMAGE_RECORD];
    uint64_t length = 0;
    for (uint32_t i = 0; i < COUNT(bodies); i++) {
        const kp_pose pose = fixture_at(5.0 * i, 0, 0);
        kp_vehicle sedan = 0;
        uint32_t count = 0;
        assert_ok(kp_crash_sedan_spawn(world, &pose, &sedan, ERR));
        bodies[i] = chassis_of(world, sedan);
        make_frail(world, bodies[i]);
        assert_ok(kp_body_get_parts(world, bodies[i], parts[i], KP_SEDAN_PARTS, &count, ERR));
    }
    const kp_vec3 corner = {0.8F, 0.42F, 1.5F};
    in_full_world(kp_body_add_dent(world, bodies[0], &corner, &(kp_vec3){-0.4F, 0, 0}, 1, ERR));
    step_with_memory(world, 2);
    assert_ok(kp_body_get_damage_record(world, bodies[0], record, sizeof record, &length, ERR));
    in_full_world(kp_body_set_damage_record(world, bodies[1], record, length, 0, ERR));
    in_full_world(kp_part_swing(world, parts[2][KP_SEDAN_HOOD], 0, 1, ERR));
    in_full_world(kp_part_detach(world, parts[3][KP_SEDAN_LEFT_DOOR], 0, ERR));
    in_full_world(kp_body_repair(world, bodies[0], ERR));
    step_with_memory(world, 1);
    allocations_fail_nth(&trial.memory, 0);
    fixture_set_type(world, bodies[3], KP_BODY_STATIC);
    add_crates(world, KP_BODY_STATIC, 10);
    in_full_world(kp_part_repair(world, parts[3][KP_SEDAN_LEFT_DOOR], ERR));
    step_with_memory(world, 1);
    kp_world_destroy(world);
    assert_all_freed(200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_all_features_comes_out_the_same_when_each_allocation_is_first_refused),
        cmocka_unit_test(a_step_that_is_refused_memory_reports_it_or_loses_nothing),
        cmocka_unit_test(so_does_each_step_of_a_pile_up),
        cmocka_unit_test(so_does_each_step_of_soft_bodies_among_rigid_ones),
        cmocka_unit_test(what_belongs_to_no_world_survives_each_refusal),
        cmocka_unit_test(calls_on_a_full_world_survive_each_refusal),
        cmocka_unit_test(bodies_find_room_in_full_trees),
        cmocka_unit_test(damage_finds_room_in_a_full_world),
        cmocka_unit_test(snapshots_and_saves_survive_each_refusal),
        cmocka_unit_test(so_does_a_snapshot_of_a_crate_on_a_streamed_tile),
        cmocka_unit_test(saves_of_format_1_survive_each_refusal),
        cmocka_unit_test(files_and_fitted_shapes_survive_each_refusal),
        cmocka_unit_test(parts_and_damage_records_survive_each_refusal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
