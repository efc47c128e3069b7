// Saves that are wrong but have a good checksum. Each is refused and changes nothing, or else
// loads a world that can be stepped, read, changed and saved.
//
// usage: saves [ROUNDS]
#include "assembly/load.h"
#include "softbody/beams.h"
#include "state/stores.h"
#include "support/soft_fixture.h"
#include "support/states.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

// What docs/save-format.md promises a load takes at most.
#define BYTES_PER_BYTE 200U
#define BYTES_BESIDE 65536U

static uint32_t rounds = 1;

struct trials {
    struct random random;
    struct all_features all_features;
    struct allocations allocations;
    uint32_t loaded;
    uint32_t refused;
};

static void read_and_change(kp_world *world, struct trials *trials)
{
    kp_wheel_state wheels[KP_MAX_WHEELS];
    uint32_t count;
    for (uint32_t i = 0; i < ALL_FEATURES_PRESETS; i++) {
        (void)kp_vehicles_get_wheel_states(world, &trials->all_features.cars[i], 1, wheels,
                                           KP_MAX_WHEELS, sizeof wheels[0], &count, NULL);
    }
    const struct kpi_pool *bodies = &world->core.scene.bodies;
    for (uint32_t i = 0; i < 4 && bodies->records.count > 0; i++) {
        const uint32_t index = random_below(&trials->random, bodies->records.count);
        (void)kp_body_destroy(world, kpi_pool_handle(bodies, index), NULL);
    }
    kp_vehicle car;
    (void)kp_preset_spawn(world, KP_PRESET_4X4, NULL, &car, NULL);
}

// No step would stop one that sleeps.
static void assert_velocities_are_finite(const kp_world *world)
{
    for (uint32_t i = 0; i < world->core.scene.bodies.records.count; i++) {
        const struct kpi_body *body = kpi_body_at(&world->core.scene, i);
        assert_true(isfinite(length_of(body->linear) + length_of(body->angular)));
    }
}

static void try_save(struct trials *trials, struct save save)
{
    kp_world *world = NULL;
    assert_ok(kp_world_create(NULL, counting_allocator, &trials->allocations, &world, ERR));
    const uint64_t hash = fixture_hash(world);
    trials->allocations.peak_bytes = 0;
    const kp_result result = kp_world_load(world, save.bytes, save.size, NULL, 0, ERR);
    assert_below(trials->allocations.peak_bytes, BYTES_PER_BYTE * save.size + BYTES_BESIDE);
    if (result == KP_OK) {
        trials->loaded++;
        assert_velocities_are_finite(world);
        (void)kp_world_step(world, ALL_FEATURES_DT, NULL);
        read_and_change(world, trials);
        (void)kp_world_step(world, ALL_FEATURES_DT, NULL);
    } else {
        trials->refused++;
        assert_true(test_error.message[0] != '\0' && fixture_hash(world) == hash);
    }
    kp_world_destroy(world);
    assert_int_equal(trials->allocations.live_bytes, 0);
}

static uint64_t poison(struct random *random, uint32_t type, uint64_t bits)
{
    // NaN, the infinities, the largest, 1e30, -1e9, 1e-40, 0 and -1.
    static const uint32_t floats[] = {0x7FC00000, 0x7F800000, 0xFF800000, 0x7F7FFFFF, 0x7149F2CA,
                                      0xCE6E6B28, 0x000116C2, 0,          0xBF800000};
    const uint32_t choice = random_below(random, COUNT(floats));
    if (type == KPI_VALUE_FLOAT) {
        return floats[choice];
    }
    if (type == KPI_VALUE_DOUBLE) {
        return choice % 2 == 0 ? (uint64_t)floats[choice] << 32 : 0x42D0000000000000U;
    }
    const uint64_t small = random_below(random, 40);
    const uint64_t bit = 1ULL << random_below(random, 16);
    const uint64_t words[] = {0,     UINT32_MAX, INT32_MAX,  bits + 1, bits - 1,
                              small, small / 8,  bits ^ bit, 1000000};
    return words[choice];
}

static void try_member(struct trials *trials, kp_world *world, const struct kpi_store *store,
                       const struct kpi_state_member *member)
{
    struct kpi_cursor at = kpi_cursor_start(&world->core, store);
    for (uint32_t skip = random_below(&trials->random, kpi_store_count(&world->core, store)) + 1;
         skip > 0; skip--) {
        assert_true(kpi_cursor_next(&at));
    }
    const uint32_t index = random_below(&trials->random, kpi_member_length(member));
    const uint64_t bits = kpi_member_get(member, at.record, index);
    const uint64_t wrong = poison(&trials->random, member->type, bits);
    if (rounds > 1) {
        print_error("%s %u: %s[%u] = %llx\n", store->name, at.index, member->name, index,
                    (unsigned long long)wrong);
    }
    kpi_member_set(member, at.record, index, wrong);
    const struct save save = save_of(world, 0);
    kpi_member_set(member, at.record, index, bits);
    try_save(trials, save);
    free(save.bytes);
}

// The arrays that are nested in a record are found by its words, so those cannot be changed in a
// world that is then saved. The other test reaches them.
static bool owns_arrays(const struct kpi_store_list *stores, const struct kpi_store *store)
{
    bool owns = false;
    for (uint32_t i = 0; i < stores->count && store->kind == KPI_STORE_POOL; i++) {
        owns |= stores->at[i]->kind == KPI_STORE_NESTED &&
                stores->at[i]->feature == store->feature && stores->at[i]->offset == store->offset;
    }
    return owns;
}

static void no_value_of_any_field_crashes_a_load_or_a_step(void **state)
{
    (void)state;
    struct trials trials = {.random = {rounds}};
    for (uint32_t round = 0; round < rounds; round++) {
        kp_world *world =
            all_features_world(&trials.all_features, round % 2 == 0 ? 115 : ALL_FEATURES_CRASH);
        const struct kpi_store_list stores = kpi_stores_of(&world->core, kpi_all_features);
        for (uint32_t i = 0; i < stores.count; i++) {
            const struct kpi_record *table = stores.at[i]->record;
            const bool any = table != NULL && kpi_store_count(&world->core, stores.at[i]) > 0;
            for (uint32_t j = 0; any && j < table->member_count; j++) {
                const struct kpi_state_member *member = &table->members[j];
                if (kpi_member_is_state(member) && member->type != KPI_VALUE_GEOMETRY &&
                    (member->type != KPI_VALUE_WORD || !owns_arrays(&stores, stores.at[i]))) {
                    try_member(&trials, world, stores.at[i], member);
                }
            }
        }
        kp_world_destroy(world);
    }
    assert_true(trials.loaded > 100 && trials.refused > 100);
}

static void no_word_of_a_save_crashes_a_load_or_a_step(void **state)
{
    (void)state;
    struct trials trials = {.random = {rounds}};
    kp_world *world = all_features_world(&trials.all_features, 115);
    const struct save save = save_of(world, 0);
    uint32_t *words = (uint32_t *)save.bytes;
    const uint32_t count = (uint32_t)save.size / sizeof *words - 2;
    for (uint32_t trial = 0; trial < 400 * rounds; trial++) {
        // Geometry comes first, and gets a share of its own. Small numbers are counts and indices.
        uint32_t place = random_below(&trials.random, trial % 4 == 0 ? count / 30 : count);
        while (trial % 2 == 1 && place + 1 < count && words[place] - 1 > 1000) {
            place++;
        }
        const uint32_t word = words[place];
        words[place] = (uint32_t)poison(&trials.random,
                                        word > 1 << 20 ? KPI_VALUE_FLOAT : KPI_VALUE_WORD, word);
        if (rounds > 1) {
            print_error("word %u = %x, not %x\n", place, words[place], word);
        }
        reseal(save);
        try_save(&trials, save);
        words[place] = word;
    }
    assert_true(trials.loaded > 20 && trials.refused > 100);
    free(save.bytes);
    kp_world_destroy(world);
}

static void assert_load_fails(const kp_world *world, const char *words)
{
    kp_world *other = fixture_world();
    const struct save save = save_of(world, 0);
    assert_fails(kp_world_load(other, save.bytes, save.size, NULL, 0, ERR), KP_ERROR_PARSE, words);
    free(save.bytes);
    kp_world_destroy(other);
}

static void numbers_that_contradict_the_rest_are_refused(void **state)
{
    (void)state;
    struct all_features all_features;
    kp_world *world = all_features_world(&all_features, 1);
    kp_snapshot *sound = snapshot_of(world);
    struct kpi_joint *hinge =
        kpi_joint_at(&world->joints, kpi_handle_index(all_features.door_hinge));
    hinge->axes[KPI_CONE].stiffness = 1;
    assert_load_fails(world, "its cone");
    assert_ok(kp_snapshot_restore(world, sound, ERR));
    kpi_soft_body_at(&world->softs, 0)->counts.mass = 0;
    assert_load_fails(world, "its mass");
    assert_ok(kp_snapshot_restore(world, sound, ERR));
    kpi_soft_body_at(&world->softs, 0)->rest_mobility.y.x = NAN;
    assert_load_fails(world, "its frame");
    assert_ok(kp_snapshot_restore(world, sound, ERR));
    kpi_soft_view(&world->softs, 0).residue[0].v.y = 1e12F;
    assert_load_fails(world, "a node's mass or place");
    assert_ok(kp_snapshot_restore(world, sound, ERR));
    const struct kpi_soft soft = kpi_soft_view(&world->softs, 0);
    for (uint32_t i = 0; i < soft.body->slot_count; i++) {
        soft.slots.damping[i] = kpi_slot_is_empty(&soft, i) ? NAN : soft.slots.damping[i];
    }
    assert_load_fails(world, "an empty slot");
    assert_ok(kp_snapshot_restore(world, sound, ERR));
    struct kpi_manifold *contact = world->core.contacts.manifolds.records.items;
    contact->count = 1;
    contact->points[1].force = 1;
    assert_load_fails(world, "past its count");
    assert_ok(kp_snapshot_restore(world, sound, ERR));
    assert_int_equal(kpi_body_at(&world->core.scene, 0)->type, KP_BODY_STATIC);
    kpi_body_edit(&world->core.scene, 0)->linear.x = 1;
    assert_load_fails(world, "it moves, but is static");
    kp_snapshot_destroy(sound);
    kp_world_destroy(world);
}

static void assert_loads_whole(const kp_world *world)
{
    kp_world *other = fixture_world();
    const struct save save = save_of(world, 0);
    load_save(other, save);
    assert_same_state(world, other);
    free(save.bytes);
    kp_world_destroy(other);
}

// With nothing to stop it, a loose node falls 2000 km in eleven minutes.
static void a_soft_body_whose_piece_has_gone_far_still_loads(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    const struct soft mule = soft_mule(world, fixture_at(0, 0, 0));
    const struct kpi_soft soft = kpi_soft_view(&world->softs, 0);
    soft.position[soft.wheels[0].def.node_a].v.y = -5e6F;
    fixture_run(world, 1.0 / 60, 60);
    assert_below(soft_node(&mule, soft.wheels[0].def.node_a).y, -4e6);
    assert_loads_whole(world);
    kp_world_destroy(world);
}

static void the_lightest_owner_still_loads_once_its_part_is_off(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    const kp_shape_def box = fixture_box(1, 1, 1);
    const kp_body owner = fixture_body(world, KP_BODY_DYNAMIC, fixture_at(0, 0, 0), box, 1e-9F);
    kp_shape shape = 0;
    kp_part part = 0;
    assert_ok(kp_shape_create(world, owner, &box, NULL, &shape, ERR));
    assert_ok(kp_part_create(world, NULL, &shape, 1, NULL, 0, 0, &part, NULL, 0, ERR));
    assert_ok(kp_part_detach(world, part, 0, ERR));
    assert_loads_whole(world);
    kp_world_destroy(world);
}

int main(int argc, char **argv)
{
    rounds = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : rounds;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_value_of_any_field_crashes_a_load_or_a_step),
        cmocka_unit_test(no_word_of_a_save_crashes_a_load_or_a_step),
        cmocka_unit_test(numbers_that_contradict_the_rest_are_refused),
        cmocka_unit_test(a_soft_body_whose_piece_has_gone_far_still_loads),
        cmocka_unit_test(the_lightest_owner_still_loads_once_its_part_is_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
