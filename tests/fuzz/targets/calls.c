// Sequences of calls over the whole API, with stale handles, null pointers, extreme numbers and
// refused memory. The input's first word picks what the world starts with; each pair of words after
// it is a function and the seed of its arguments. FUZZ_TRACE in the environment prints the calls.
#include "fuzz/calls/caller.h"

#include "support/outdoors.h"
#include "support/soft_fixture.h"
#include "support/streets.h"

#include <string.h>

enum {
    MOST_CALLS = 150,
    SEED_CALLS = 60
};

enum {
    WITH_GROUND = 1,
    WITH_PROPS = 2,
    WITH_CAR = 4,
    WITH_TRAILER = 8,
    WITH_WRECK = 16,
    WITH_SOFT_BODIES = 32,
    WITH_OUTDOORS = 64,
    PRESET_SHIFT = 8
};

static void add_objects(struct caller *caller)
{
    static const kp_vec3 corners[] = {{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}, {0, 1, 0}};
    static const uint32_t indices[] = {0, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0};
    kp_geometry *geometry = NULL;
    kp_blueprint *blueprint = NULL;
    assert_ok(kp_blueprint_from_preset(KP_PRESET_HOTROD, MEMORY, &blueprint, ERR));
    caller_keep_object(caller, "kp_blueprint", 0, blueprint);
    caller_keep_object(caller, "kp_soft_model", 0, model_box((kp_vec3){1, 1, 1}, 400, 1));
    static const kp_position points[] = {{0, 0, 0}, {0, 0, 20}, {15, 1, 30}};
    kp_path *path = NULL;
    assert_ok(kp_path_create(NULL, points, NULL, 3, MEMORY, &path, ERR));
    caller_keep_object(caller, "kp_path", 0, path);
    kp_snapshot *snapshot = NULL;
    assert_ok(kp_hull_create(corners, 4, MEMORY, &geometry, ERR));
    caller_keep_object(caller, "kp_geometry", 0, geometry);
    assert_ok(kp_mesh_create(corners, 4, indices, NULL, 4, MEMORY, &geometry, ERR));
    caller_keep_object(caller, "kp_geometry", 1, geometry);
    assert_ok(kp_snapshot_create(MEMORY, &snapshot, ERR));
    assert_ok(kp_snapshot_take(caller->world, snapshot, ERR));
    caller_keep_object(caller, "kp_snapshot", 0, snapshot);
}

// These have no defaults that are accepted, and no call reads them back.
static void add_items(struct caller *caller)
{
    const kp_data_sheet sheet = fixture_data_sheet();
    const kp_hard_points points = {.size = sizeof points,
                                   .design_compression = 0.12F,
                                   .hub = {0, 0.77F, 0.3F},
                                   .lower_front = {0.15F, 0.35F, 0.17F},
                                   .lower_rear = {-0.2F, 0.35F, 0.18F},
                                   .lower_ball = {0.01F, 0.72F, 0.16F},
                                   .upper_front = {0.1F, 0.42F, 0.45F},
                                   .upper_rear = {-0.15F, 0.42F, 0.44F},
                                   .upper_ball = {-0.02F, 0.67F, 0.48F},
                                   .strut_top = {-0.04F, 0.6F, 0.85F},
                                   .strut_bottom = {0, 0.66F, 0.38F},
                                   .tie_inner = {-0.14F, 0.37F, 0.25F},
                                   .tie_outer = {-0.13F, 0.71F, 0.25F}};
    caller_keep_item(caller, "kp_blueprint_from_data_sheet", &sheet);
    caller_keep_item(caller, "kp_suspension_build", &points);
}

static void add_props(kp_world *world)
{
    kp_joint_def def;
    kp_joint_def_init(&def, sizeof def);
    def.body_a = fixture_body(world, KP_BODY_KINEMATIC, fixture_at(2, 1, 0),
                              fixture_box(0.2F, 0.2F, 0.2F), 0);
    for (uint32_t kind = KP_SHAPE_BOX; kind <= KP_SHAPE_CYLINDER; kind++) {
        kp_joint joint = 0;
        def.kind = kind;
        def.body_b = fixture_body(world, KP_BODY_DYNAMIC, fixture_at(2, 0.5, kind + 1),
                                  fixture_round(kind, 0.5F, 0.2F), 50);
        def.anchor_a.z = 1;
        assert_ok(kp_joint_create(world, &def, NULL, 0, 0, &joint, ERR));
        def.body_a = def.body_b;
    }
    kp_collider collider = 0;
    kp_collider_def settings;
    kp_collider_def_init(&settings, sizeof settings);
    const kp_shape model = fixture_first_shape(world, def.body_b);
    assert_ok(kp_collider_create(world, &settings, &model, 1, &collider, ERR));
    (void)fixture_grid(world, KP_SHAPE_HEIGHT_FIELD, 4, 4, 2, 0);
}

static void add_soft_bodies(struct caller *caller)
{
    static const char text[] =
        "Trike\nglobals\n900,0\nnodes\n0,0,0.5,0,h\n1,0,0.5,1\n2,1,1,0.5,c\n3,2,0.5,0\n4,2,0.5,1\n"
        "beams\n0,1\n0,2\n0,3\n1,2\n1,4\n2,3\n3,4\n2,4\ncommands\n0,4,0.1,0.5,1.5,1,2\n"
        "ropables\n3\nropes\n2,4\nsubmesh\ncab\n0,1,2,c\n"
        "wheels\n0.5,1,3,3,4,9999,1,1,2,90,1e5,10,a,b\nengine\n1000,3000,200,4,3,1,3,2,-1\n";
    kp_truck *truck = NULL;
    assert_ok(kp_truck_read(text, sizeof text - 1, NULL, MEMORY, &truck, ERR));
    caller_keep_object(caller, "kp_truck", 0, truck);
    for (uint32_t i = 0; i < 2; i++) {
        kp_softbody body = 0;
        kp_softbody_def def;
        kp_softbody_def_init(&def, sizeof def);
        def.pose = fixture_at(-3, 0, 1.2 * i);
        assert_ok(kp_truck_spawn(caller->world, truck, &def, &body, ERR));
    }
}

// A character in a ford, a distant semi, and a car on the host's road that has lost a wheel.
static void add_outdoors(kp_world *world)
{
    const struct walker walker = walker_add(world, -1.5, 0, 2);
    walker_input(&walker, (kp_vec3){2, 0, 0}, 0, 0);
    (void)lake_add(world, lake_def(0.5));
    const kp_pose poses[] = {fixture_at(12, 0, 0), fixture_at(-8, 0, 0)};
    kp_vehicle vehicle = 0;
    assert_ok(kp_preset_spawn(world, KP_PRESET_SEMI, &poses[0], &vehicle, ERR));
    assert_ok(kp_vehicle_set_distant(world, vehicle, 1, ERR));
    kp_wheel_road road;
    kp_wheel_road_init(&road, sizeof road);
    const kp_wheel_forces forces = {.size = sizeof forces, .cornering_stiffness = 5e4F};
    assert_ok(kp_preset_spawn(world, KP_PRESET_ELECTRIC_CAR, &poses[1], &vehicle, ERR));
    for (uint32_t wheel = 0; wheel < 2; wheel++) {
        assert_ok(kp_wheel_set_road(world, vehicle, wheel, &road, ERR));
        assert_ok(kp_wheel_set_forces(world, vehicle, wheel, &forces, ERR));
    }
    kp_body loose = 0;
    assert_ok(kp_wheel_release(world, vehicle, 2, &loose, ERR));
}

static void set_the_scene(struct caller *caller, uint32_t with)
{
    kp_world *world = caller->world;
    kp_vehicle vehicle = 0;
    if ((with & WITH_PROPS) != 0) {
        // Under the car, and enough of the others for snapshots to share them.
        assert_ok(kp_world_reserve_streamed(world, 1, 1, ERR));
        streets_posts(world, (kp_position){-1, -0.55, -1}, 1, 3, KP_PROP_STREAMED, NULL);
        streets_posts(world, (kp_position){4, 0, 0}, 1, (with & WITH_CAR) != 0 ? 130 : 1, 0, NULL);
    }
    if ((with & WITH_GROUND) != 0) {
        (void)fixture_plane(world, fixture_material(world, 0.8F, 0.2F, 1));
    }
    if ((with & WITH_PROPS) != 0) {
        add_props(world);
    }
    if ((with & WITH_CAR) != 0) {
        const uint32_t preset = (with >> PRESET_SHIFT) % (KP_PRESET_DOZER + 1);
        assert_ok(kp_preset_spawn(world, preset, NULL, &vehicle, ERR));
    }
    if ((with & WITH_TRAILER) != 0) {
        const kp_pose behind = fixture_at(0, 0, -6);
        assert_ok(kp_preset_spawn(world, KP_PRESET_CAR_TRAILER, &behind, &vehicle, ERR));
    }
    if ((with & WITH_WRECK) != 0) {
        const kp_pose ahead = fixture_at(0, 0, 4.6);
        assert_ok(kp_crash_sedan_spawn(world, &ahead, &vehicle, ERR));
        assert_ok(kp_vehicle_set_speed(world, vehicle, -12, ERR));
    }
    if ((with & WITH_SOFT_BODIES) != 0) {
        add_soft_bodies(caller);
    }
    if ((with & WITH_OUTDOORS) != 0) {
        add_outdoors(world);
    }
    add_objects(caller);
    add_items(caller);
}

// A step also reports what the calls before it had to drop, such as their events.
static void step_after_calls(kp_world *world, uint64_t *refusals)
{
    const bool refused = fuzz_memory.refusals > *refusals;
    const kp_result result = kp_world_step(world, 1.0 / 240, ERR);
    assert_true(result == KP_OK || (result == KP_ERROR_OVERFLOW && refused));
    *refusals = fuzz_memory.refusals;
}

static bool try_calls(struct input input)
{
    uint32_t words[1 + 2 * MOST_CALLS] = {0};
    const size_t size = input.size < sizeof words ? input.size : sizeof words;
    memcpy(words, input.bytes, size);
    struct caller caller = {.world = empty_world()};
    set_the_scene(&caller, words[0]);
    uint64_t refusals = fuzz_memory.refusals;
    for (size_t i = 1; i + 1 < size / sizeof *words; i += 2) {
        struct random random = {words[i + 1]};
        caller_call(&caller, &api_functions[words[i] % api_function_count], &random);
        if (random_below(&random, 12) == 0) {
            step_after_calls(caller.world, &refusals);
        }
    }
    if (fuzz_memory.refusals > refusals) {
        step_after_calls(caller.world, &refusals);
    }
    caller_finish(&caller);
    finish_world(caller.world);
    return true;
}

// Neighbours in the table are of one header, so runs of them work on the same objects.
static void make_seeds(void)
{
    struct random random = {1};
    for (uint32_t seed = 0; seed < 64; seed++) {
        uint32_t words[1 + 2 * SEED_CALLS] = {seed | (seed % 3 == 0 ? WITH_OUTDOORS : 0) |
                                              seed << PRESET_SHIFT};
        const uint32_t first = random_below(&random, api_function_count);
        for (uint32_t i = 0; i < SEED_CALLS; i++) {
            words[1 + 2 * i] = first + random_below(&random, i % 2 == 0 ? 20 : api_function_count);
            words[2 + 2 * i] = (uint32_t)random_bits(&random);
        }
        add_seed(words, sizeof words);
    }
}

const struct target fuzz_target = {try_calls, make_seeds, NULL, 64};
