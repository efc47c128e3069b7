#include "support/test.h"
#include "support/truck_files.h"

#include <math.h>

static kp_soft_model *axle_model(struct allocations *allocations)
{
    kp_soft_model *model = NULL;
    assert_ok(kp_soft_model_create(NULL, counting_allocator, allocations, &model, ERR));
    kp_node_def nodes[3];
    for (uint32_t i = 0; i < COUNT(nodes); i++) {
        kp_node_def_init(&nodes[i], sizeof nodes[i]);
        nodes[i].position.x = -(float)i;
    }
    assert_ok(kp_soft_model_add_nodes(model, nodes, COUNT(nodes), sizeof nodes[0], ERR));
    return model;
}

static void each_kind_of_wheel_has_its_nodes_and_beams(void **state)
{
    (void)state;
    static const uint32_t nodes_a_ray[] = {2, 4, 4};
    static const uint32_t beams_a_ray[] = {8, 24, 20};
    for (uint32_t kind = 0; kind <= KP_NODE_WHEEL_FLEXIBLE; kind++) {
        struct allocations allocations = {0};
        kp_soft_model *model = axle_model(&allocations);
        kp_node_wheel_def wheel;
        kp_node_wheel_def_init(&wheel, sizeof wheel);
        wheel.kind = kind;
        wheel.node_b = 1;
        wheel.rigidity_node = 2;
        assert_ok(kp_soft_model_add_wheels(model, &wheel, 1, sizeof wheel, ERR));
        const kp_soft_counts counts = model_counts(model);
        assert_int_equal(counts.nodes, 3 + 12 * nodes_a_ray[kind]);
        assert_int_equal(counts.beams, 12 * (beams_a_ray[kind] + 1));
        assert_near(counts.mass, 3 * 50 + 200, 1e-3);
        for (uint32_t i = 3; i < counts.nodes; i++) {
            const kp_node_def node = model_node(model, i);
            assert_near(hypotf(node.position.y, node.position.z),
                        node.flags == KP_NODE_TIRE ? 0.5 : 0.3, 1e-6);
        }
        // Facing +Z, the right end is the one at -X.
        assert_ok(kp_soft_model_get_wheels(model, 0, 1, &wheel, sizeof wheel, ERR));
        assert_int_equal(wheel.node_a, 1);
        kp_soft_model_destroy(model);
        assert_int_equal(allocations.live_blocks, 0);
    }
}

static void a_bad_item_adds_nothing_and_is_named(void **state)
{
    (void)state;
    struct allocations allocations = {0};
    kp_soft_model *model = axle_model(&allocations);
    kp_beam_def beams[2];
    kp_beam_def_init(&beams[0], sizeof beams[0]);
    beams[0].node_b = 2;
    beams[1] = beams[0];
    beams[1].node_b = 3;
    assert_fails(kp_soft_model_add_beams(model, beams, 2, sizeof beams[0], ERR), KP_ERROR_INVALID,
                 "beam 1: a node is 3");
    beams[1].node_b = 1;
    beams[1].spring = NAN;
    assert_fails(kp_soft_model_add_beams(model, beams, 2, sizeof beams[0], ERR), KP_ERROR_INVALID,
                 "spring is NaN");
    assert_fails(kp_soft_model_add_beams(model, beams, KP_MAX_BEAMS + 1, sizeof beams[0], ERR),
                 KP_ERROR_LIMIT, "1048576 beams");
    assert_fails(kp_soft_model_get_beams(model, 0, 1, beams, sizeof beams[0], ERR),
                 KP_ERROR_INVALID, "there are 0 beams");
    assert_ok(kp_soft_model_add_beams(model, beams, 1, sizeof beams[0], ERR));
    assert_near(model_beam(model, 0).rest_length, 2, 0);
    kp_soft_model_destroy(model);
}

static void a_wheel_without_memory_leaves_nothing_behind(void **state)
{
    (void)state;
    kp_node_wheel_def wheel;
    kp_node_wheel_def_init(&wheel, sizeof wheel);
    wheel.node_b = 1;
    kp_result result = KP_ERROR_NO_MEMORY;
    for (uint32_t nth = 1; result == KP_ERROR_NO_MEMORY; nth++) {
        struct allocations allocations = {0};
        kp_soft_model *model = axle_model(&allocations);
        allocations_fail_nth(&allocations, nth);
        result = kp_soft_model_add_wheels(model, &wheel, 1, sizeof wheel, NULL);
        assert_int_equal(model_counts(model).nodes, result == KP_OK ? 27 : 3);
        assert_int_equal(model_counts(model).beams, result == KP_OK ? 96 : 0);
        kp_soft_model_destroy(model);
    }
    assert_int_equal(result, KP_OK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_wheel_has_its_nodes_and_beams),
        cmocka_unit_test(a_bad_item_adds_nothing_and_is_named),
        cmocka_unit_test(a_wheel_without_memory_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
