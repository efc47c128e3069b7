// The promises of the joint calls: what they refuse, what goes stale, and what memory they need.
#include "support/linkage.h"

#include <math.h>

static kp_result create_with(const struct linkage *l, kp_joint_def def, kp_joint_axis axis)
{
    kp_joint joint = 0;
    return kp_joint_create(l->world, &def, &axis, 1, sizeof axis, &joint, ERR);
}

static void bad_settings_are_refused_by_name_and_change_nothing(void **state)
{
    (void)state;
    struct linkage l = linkage_begin(0);
    const kp_body body = linkage_weight(&l, ORIGIN, 1);
    const kp_joint_def good = linkage_def(&l, KP_JOINT_HINGE, l.ground, body, ORIGIN, ALONG_X);
    const kp_joint_axis free_axis = AXIS(.mode = KP_AXIS_FREE);
    const uint64_t before = fixture_hash(l.world);
    kp_joint_def def = good;
    def.body_a = body;
    assert_fails(create_with(&l, def, free_axis), KP_ERROR_INVALID, "joined to itself");
    def.body_a = 0;
    assert_fails(create_with(&l, def, free_axis), KP_ERROR_STALE_HANDLE, "body_a");
    def = good;
    def.axis = STILL;
    assert_fails(create_with(&l, def, free_axis), KP_ERROR_INVALID, "axis is zero");
    def = good;
    def.normal = (kp_vec3){-2, 0, 0};
    assert_fails(create_with(&l, def, free_axis), KP_ERROR_INVALID, "normal lies along axis");
    def = good;
    def.anchor_b.y = NAN;
    assert_fails(create_with(&l, def, free_axis), KP_ERROR_INVALID, "anchor_b.y");
    def = good;
    def.cone_angle = 1;
    assert_fails(create_with(&l, def, free_axis), KP_ERROR_INVALID, "only a ball");
    def = good;
    def.kind = KP_JOINT_WELD;
    assert_fails(create_with(&l, def, free_axis), KP_ERROR_INVALID, "has 0 axes");
    def.kind = KP_JOINT_DISTANCE;
    assert_fails(create_with(&l, def, AXIS(.mode = KP_AXIS_LOCKED)), KP_ERROR_INVALID, "rest is 0");
    assert_fails(create_with(&l, def, AXIS(.low = -1)), KP_ERROR_INVALID, "low is -1");
    assert_fails(create_with(&l, good, AXIS(.low = 1)), KP_ERROR_INVALID, "axis 0: low is 1 rad");
    assert_fails(create_with(&l, good, AXIS(.high = 7)), KP_ERROR_INVALID, "high is 7 rad");
    assert_fails(create_with(&l, good, AXIS(.friction = -1)), KP_ERROR_INVALID, "friction is -1");
    assert_fails(kp_joint_create(l.world, &good, NULL, 0, 0, NULL, ERR), KP_ERROR_NULL, "out");
    assert_int_equal(fixture_hash(l.world), before);
    linkage_end(&l);
}

static void a_rod_is_the_same_whether_its_axis_is_given_or_not(void **state)
{
    (void)state;
    kp_joint_axis axis = {.size = sizeof axis};
    uint64_t hashes[2];
    for (uint32_t i = 0; i < 2; i++) {
        struct linkage l = linkage_begin(9.81);
        const kp_body body = linkage_weight(&l, (kp_position){1, 2, 0}, 1);
        const kp_joint rod = linkage_tether(&l, l.ground, body, i == 0 ? NULL : &axis);
        assert_ok(kp_joint_get_axis(l.world, rod, 0, &axis, ERR));
        linkage_run(&l, 0.2);
        hashes[i] = fixture_hash(l.world);
        linkage_end(&l);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void a_six_axis_joint_refuses_limits_that_no_angles_can_keep(void **state)
{
    (void)state;
    struct linkage l = linkage_begin(0);
    const kp_body body = linkage_weight(&l, ORIGIN, 1);
    const kp_joint joint =
        linkage_join(&l, linkage_def(&l, KP_JOINT_SIX_AXIS, l.ground, body, ORIGIN, ALONG_X), NULL);
    const kp_joint_axis wide = AXIS(.mode = KP_AXIS_LIMITED, .low = -2, .high = 2);
    assert_ok(kp_joint_set_axis(l.world, joint, 3, &wide, ERR));
    assert_ok(kp_joint_set_axis(l.world, joint, 4, &wide, ERR));
    const uint64_t before = fixture_hash(l.world);
    assert_fails(kp_joint_set_axis(l.world, joint, 5, &wide, ERR), KP_ERROR_INVALID, "all three");
    assert_fails(kp_joint_set_axis(l.world, joint, 6, &wide, ERR), KP_ERROR_INVALID, "index is 6");
    assert_fails(kp_joint_set_target(l.world, joint, 0, NAN, ERR), KP_ERROR_INVALID, "target");
    assert_int_equal(fixture_hash(l.world), before);
    linkage_end(&l);
}

static void settings_read_back_and_count_in_the_hash(void **state)
{
    (void)state;
    struct linkage l = linkage_begin(0);
    const kp_body body = linkage_weight(&l, ORIGIN, 1);
    kp_joint_def def =
        linkage_def(&l, KP_JOINT_BALL, l.ground, body, (kp_position){1, 2, 3}, ALONG_Z);
    def.cone_angle = 0.5F;
    def.tag = 9;
    const kp_joint_axis axis = AXIS(.friction = 2, .motor = KP_MOTOR_VELOCITY, .target = 3);
    const kp_joint joint = linkage_join(&l, def, &axis);
    kp_joint_def read = {.size = sizeof read};
    kp_joint_axis read_axis = {.size = sizeof read_axis};
    assert_ok(kp_joint_get_def(l.world, joint, &read, ERR));
    assert_ok(kp_joint_get_axis(l.world, joint, 0, &read_axis, ERR));
    assert_memory_equal(&read, &def, sizeof def);
    assert_memory_equal(&read_axis, &axis, sizeof axis);
    uint64_t tag = 0;
    assert_ok(kp_handle_get_tag(l.world, joint, &tag, ERR));
    assert_int_equal(tag, 9);

    const uint64_t before = fixture_hash(l.world);
    def.break_force = 100;
    assert_ok(kp_joint_set_def(l.world, joint, &def, ERR));
    assert_int_not_equal(fixture_hash(l.world), before);
    def.kind = KP_JOINT_HINGE;
    assert_fails(kp_joint_set_def(l.world, joint, &def, ERR), KP_ERROR_INVALID, "kind cannot");
    linkage_end(&l);
}

static void destroying_a_body_destroys_its_joints(void **state)
{
    (void)state;
    struct linkage l = linkage_begin(GRAVITY);
    const kp_body hook = linkage_weight(&l, (kp_position){0, -1, 0}, 1);
    const kp_body load = linkage_weight(&l, (kp_position){0, -2, 0}, 1);
    const kp_joint upper = linkage_tether(&l, l.ground, hook, NULL);
    const kp_joint lower = linkage_tether(&l, hook, load, NULL);
    kp_joint listed[2];
    uint32_t count = 0;
    assert_fails(kp_body_get_joints(l.world, hook, listed, 1, &count, ERR), KP_ERROR_TOO_SMALL,
                 "2 is");
    assert_ok(kp_body_get_joints(l.world, hook, listed, count, &count, ERR));
    assert_true(listed[0] == lower && listed[1] == upper);

    linkage_allow_sleep(&l);
    linkage_run(&l, 1);
    assert_ok(kp_body_destroy(l.world, hook, ERR));
    assert_false(kp_handle_is_valid(l.world, upper));
    assert_fails(kp_joint_destroy(l.world, lower, ERR), KP_ERROR_STALE_HANDLE, "joint");
    assert_ok(kp_body_get_joints(l.world, load, NULL, 0, &count, ERR));
    linkage_run(&l, 1);
    assert_within_percent(fixture_state(l.world, load).linear_velocity.y, -GRAVITY, 0.1);
    linkage_end(&l);
}

static void a_body_that_blows_up_leaves_its_joint_usable(void **state)
{
    (void)state;
    struct linkage l = linkage_begin(GRAVITY);
    const kp_body bob = linkage_weight(&l, (kp_position){0, -1, 0}, 0.001F);
    const kp_joint joint =
        linkage_join(&l, linkage_def(&l, KP_JOINT_BALL, l.ground, bob, ORIGIN, ALONG_X), NULL);
    fixture_set_velocity(l.world, bob, (kp_vec3){9e4F, 0, 0}, (kp_vec3){0, 9e4F, 0});
    linkage_run(&l, 0.1);
    const kp_pose home = {{0, -1, 0}, {0, 0, 0, 1}};
    assert_ok(kp_body_set_pose(l.world, bob, &home, ERR));
    fixture_set_velocity(l.world, bob, STILL, STILL);
    linkage_run(&l, 1);
    assert_below(joint_now(l.world, joint).gap, 1e-3);
    linkage_end(&l);
}

static void joints_survive_any_refused_allocation_and_then_need_none(void **state)
{
    (void)state;
    for (uint64_t nth = 1, refusals = 1; refusals > 0; nth++) {
        struct allocations allocations = {0};
        kp_world *world = NULL;
        assert_ok(kp_world_create(NULL, counting_allocator, &allocations, &world, ERR));
        struct linkage l = linkage_in(world, GRAVITY);
        kp_joint joints[40];
        for (uint32_t i = 0; i < COUNT(joints); i++) {
            linkage_weight(&l, (kp_position){i + 0.5, 0, 0}, 1);
        }
        allocations_fail_nth(&allocations, nth);
        for (uint32_t i = 0; i < COUNT(joints); i++) {
            const kp_joint_def def =
                linkage_def(&l, KP_JOINT_HINGE, i == 0 ? l.ground : l.bodies[i - 1], l.bodies[i],
                            (kp_position){i, 0, 0}, ALONG_Z);
            const uint64_t before = fixture_hash(l.world);
            if (kp_joint_create(world, &def, NULL, 0, 0, &joints[i], ERR) == KP_ERROR_NO_MEMORY) {
                assert_int_equal(fixture_hash(l.world), before);
                joints[i] = linkage_join(&l, def, NULL);
            }
        }
        for (uint32_t step = 0; step < 4; step++) {
            const kp_result result = kp_world_step(world, 1 / l.hz, ERR);
            assert_true(result == KP_OK || result == KP_ERROR_OVERFLOW);
        }
        refusals = allocations.refusals;
        const uint64_t requests = allocations.requests;
        linkage_run(&l, 0.1);
        assert_true(refusals > 0 || allocations.requests == requests);
        assert_below(linkage_worst_gap(&l, joints, COUNT(joints)), 1e-3);
        linkage_end(&l);
        assert_int_equal(allocations.live_blocks, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_settings_are_refused_by_name_and_change_nothing),
        cmocka_unit_test(a_rod_is_the_same_whether_its_axis_is_given_or_not),
        cmocka_unit_test(a_six_axis_joint_refuses_limits_that_no_angles_can_keep),
        cmocka_unit_test(settings_read_back_and_count_in_the_hash),
        cmocka_unit_test(destroying_a_body_destroys_its_joints),
        cmocka_unit_test(a_body_that_blows_up_leaves_its_joint_usable),
        cmocka_unit_test(joints_survive_any_refused_allocation_and_then_need_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
