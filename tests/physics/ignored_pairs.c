// Two bodies that the host lets pass through each other.
#include "support/soft_fixture.h"
#include "support/states.h"
#include "support/test.h"

#include <stdlib.h>

static kp_body shelf_at(kp_world *world, uint32_t type, double y)
{
    return fixture_body(world, type, fixture_at(0, y - 0.1, 0), fixture_box(6, 0.1F, 6), 0);
}

static kp_body cube_at(kp_world *world, double x, double y)
{
    return fixture_body(world, KP_BODY_DYNAMIC, fixture_at(x, y, 0), fixture_box(0.5F, 0.5F, 0.5F),
                        10);
}

static void one_sleeping_cube_falls_through_the_shelf_and_its_neighbour_stays(void **state)
{
    (void)state;
    for (uint32_t type = KP_BODY_STATIC; type <= KP_BODY_KINEMATIC; type++) {
        kp_world *world = fixture_world_with_sleep();
        (void)fixture_plane(world, 0);
        const kp_body shelf = shelf_at(world, type, 3);
        const kp_body falls = cube_at(world, -2, 3.5);
        const kp_body stays = cube_at(world, 2, 3.5);
        fixture_run(world, 1, 60);
        assert_false(fixture_state(world, falls).awake);
        assert_ok(kp_body_set_ignored(world, shelf, falls, 1, ERR));
        fixture_run(world, 2, 60);
        assert_near(fixture_state(world, falls).center.y, 0.5, 1e-3);
        assert_near(fixture_state(world, stays).center.y, 3.5, 1e-3);
        assert_false(fixture_state(world, falls).awake);
        kp_world_destroy(world);
    }
}

static void they_collide_again_once_they_are_clear(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    fixture_gravity(world, (kp_vec3){0, 0, 0});
    const kp_body still = cube_at(world, 0, 0);
    const kp_body moving = cube_at(world, -2, 0);
    assert_ok(kp_body_set_ignored(world, still, moving, 1, ERR));
    fixture_set_velocity(world, moving, (kp_vec3){2, 0, 0}, (kp_vec3){0, 0, 0});
    fixture_run(world, 1, 60);
    assert_ok(kp_body_set_ignored(world, moving, still, 0, ERR));
    fixture_run(world, 1, 60);
    assert_near(fixture_state(world, moving).center.x, 2, 1e-4);
    assert_near(fixture_state(world, still).center.x, 0, 0);
    fixture_set_velocity(world, moving, (kp_vec3){-2, 0, 0}, (kp_vec3){0, 0, 0});
    fixture_run(world, 1, 60);
    // Any collision of equal masses hands over at least half the speed.
    assert_below(fixture_state(world, still).linear_velocity.x, -0.999);
    kp_world_destroy(world);
}

static void wheels_and_nodes_pass_too(void **state)
{
    (void)state;
    for (uint32_t is_soft = 0; is_soft < 2; is_soft++) {
        kp_world *world = fixture_world_with_sleep();
        const kp_body shelf = shelf_at(world, KP_BODY_STATIC, 0);
        const kp_body body = is_soft
                                 ? soft_of_model(world, model_box((kp_vec3){1, 0.5F, 1}, 100, 1),
                                                 fixture_at(0, 0.5, 0))
                                       .body
                                 : reference_car(world).body;
        fixture_run(world, 2, 60);
        const double height = fixture_state(world, body).center.y;
        assert_near(height, 0.5, 0.01);
        assert_ok(kp_body_set_ignored(world, body, shelf, 1, ERR));
        fixture_run(world, 0.5, 60);
        assert_within_percent(height - fixture_state(world, body).center.y, GRAVITY / 8, 5);
        kp_world_destroy(world);
    }
}

static void the_pairs_are_listed_saved_and_gone_with_either_body(void **state)
{
    (void)state;
    kp_world *world = fixture_world();
    kp_world *loaded = fixture_world();
    const kp_body cubes[] = {cube_at(world, 0, 0), cube_at(world, 0, 0), cube_at(world, 5, 0)};
    kp_body listed[2];
    uint32_t count = 0;
    assert_ok(kp_body_set_ignored(world, cubes[0], cubes[1], 1, ERR));
    assert_ok(kp_body_set_ignored(world, cubes[1], cubes[0], 1, ERR));
    assert_ok(kp_body_set_ignored(world, cubes[2], cubes[0], 1, ERR));
    const struct save save = save_of(world, 0);
    load_save(loaded, save);
    assert_ok(kp_body_get_ignored(loaded, cubes[0], listed, 2, &count, ERR));
    assert_int_equal(count, 2);
    assert_ok(kp_body_destroy(loaded, cubes[2], ERR));
    assert_ok(kp_body_get_ignored(loaded, cubes[0], listed, 2, &count, ERR));
    assert_true(count == 1 && listed[0] == cubes[1]);
    assert_fails(kp_body_set_ignored(loaded, cubes[0], cubes[2], 1, ERR), KP_ERROR_STALE_HANDLE,
                 "other");
    assert_fails(kp_body_set_ignored(loaded, cubes[0], cubes[0], 1, ERR), KP_ERROR_INVALID,
                 "same body");
    assert_fails(kp_body_set_ignored(loaded, cubes[0], cubes[1], 2, ERR), KP_ERROR_INVALID,
                 "ignored is 2");
    free(save.bytes);
    kp_world_destroy(loaded);
    kp_world_destroy(world);
}

// Two cubes of one negative group overlap by 0.1 m. Then one leaves the group, or gets a shape
// outside it.
static void bodies_of_one_group_need_no_pair_until_one_changes(void **state)
{
    (void)state;
    for (uint32_t way = 0; way < 4; way++) {
        kp_world *world = fixture_world();
        fixture_gravity(world, (kp_vec3){0, 0, 0});
        kp_shape_def cube = fixture_box(0.5F, 0.5F, 0.5F);
        cube.group = -1;
        const kp_body bodies[] = {
            fixture_body(world, KP_BODY_DYNAMIC, fixture_at(0, 0, 0), cube, 10),
            fixture_body(world, KP_BODY_DYNAMIC, fixture_at(0.9, 0, 0), cube, 10)};
        fixture_run(world, 0.2, 60);
        kp_world_counts counts = {.size = sizeof counts};
        assert_ok(kp_world_get_counts(world, &counts, ERR));
        assert_int_equal(counts.pairs, 0);
        assert_near(fixture_state(world, bodies[0]).center.x, 0, 0);

        cube.group = 0;
        const kp_body changed = bodies[way % 2];
        assert_ok(way < 2 ? kp_shape_set_def(world, fixture_first_shape(world, changed), &cube, ERR)
                          : kp_shape_create(world, changed, &cube, NULL, NULL, ERR));
        fixture_run(world, 1, 60);
        assert_above(fixture_state(world, bodies[1]).center.x -
                         fixture_state(world, bodies[0]).center.x,
                     0.99);
        kp_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_sleeping_cube_falls_through_the_shelf_and_its_neighbour_stays),
        cmocka_unit_test(they_collide_again_once_they_are_clear),
        cmocka_unit_test(wheels_and_nodes_pass_too),
        cmocka_unit_test(the_pairs_are_listed_saved_and_gone_with_either_body),
        cmocka_unit_test(bodies_of_one_group_need_no_pair_until_one_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
