// What renderers get of dents: smooth meshes that never fold, normals, and records of the shape.
#include "support/energy.h"
#include "support/test.h"
#include "support/wreck.h"

#include <math.h>

#define STEP 0.0005F  // m between the points that give a derivative.
#define ROUNDING 5e-4 // Of such a derivative: that of a float of 2 m, over the step.

enum {
    WRECKS = 24,
    SAMPLES = 1500
};

// A sedan that is thrown about between walls and poles, and dented by hand too.
static struct sedan wreck_of_seed(kp_world *world, uint64_t seed)
{
    struct random random = {seed};
    fixture_plane(world, 0);
    for (uint32_t i = 0; i < 8; i++) {
        const kp_quat turn = fixture_turn((kp_vec3){0, 1, 0}, i * 45 * DEGREE);
        kp_pose pose = {{0, 0, 0}, turn};
        kp_pose_to_world(&(kp_pose){{0, 0, 0}, turn}, &(kp_vec3){0, 1, i % 2 == 0 ? 5 : 4},
                         &pose.position);
        fixture_body(
            world, KP_BODY_STATIC, pose,
            i % 2 == 0 ? fixture_box(6, 4, 0.5F) : fixture_round(KP_SHAPE_CYLINDER, 0.2F, 4), 0);
    }
    const struct sedan sedan = sedan_at(world, fixture_at(0, 0, 0), 0);
    for (uint32_t blow = 0; blow <= seed % 4; blow++) {
        kp_vec3 linear = random_vector(&random, 22);
        linear.y = 0;
        fixture_set_velocity(world, sedan.body, linear, random_vector(&random, 2));
        fixture_run(world, 0.4, 60);
        const kp_vec3 point = random_vector(&random, 1.2F);
        const kp_vec3 push = random_vector(&random, seed % 3 == 0 ? 0.4F : 0);
        assert_ok(kp_body_add_dent(world, sedan.body, &point, &push,
                                   random_between(&random, 0.3F, 1), ERR));
    }
    return sedan;
}

// In its body or its cabin.
static kp_vec3 point_of_sedan(struct random *random)
{
    const kp_vec3 unit = random_vector(random, 1);
    return random_below(random, 3) > 0
               ? (kp_vec3){0.9F * unit.x, 0.58F + 0.3F * unit.y, -0.25F + 2.3F * unit.z}
               : (kp_vec3){0.75F * unit.x, 1.13F + 0.31F * unit.y, -0.5F + 1.1F * unit.z};
}

static kp_vec3 crumpled(const kp_world *world, kp_body body, kp_vec3 point)
{
    assert_ok(kp_body_crumple(world, body, &point, 1, sizeof point, &point, ERR));
    return point;
}

// Where the crumpling takes a short step, over its length.
static kp_vec3 stretch_of(const kp_world *world, kp_body body, kp_vec3 at, kp_vec3 way, float step)
{
    const kp_vec3 from = crumpled(world, body, at);
    const kp_vec3 to = crumpled(
        world, body, (kp_vec3){at.x + step * way.x, at.y + step * way.y, at.z + step * way.z});
    return (kp_vec3){(to.x - from.x) / step, (to.y - from.y) / step, (to.z - from.z) / step};
}

static kp_vec3 cross_of(kp_vec3 a, kp_vec3 b)
{
    return (kp_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// The volume of a small cube after the crumpling, over that before. Also notes its longest edge.
static double volume_share(const kp_world *world, kp_body body, kp_vec3 at, float step,
                           double *longest)
{
    const kp_vec3 x = stretch_of(world, body, at, (kp_vec3){1, 0, 0}, step);
    const kp_vec3 y = stretch_of(world, body, at, (kp_vec3){0, 1, 0}, step);
    const kp_vec3 z = stretch_of(world, body, at, (kp_vec3){0, 0, 1}, step);
    *longest = fmax(*longest, fmax(length_of(x), fmax(length_of(y), length_of(z))));
    return dot_of(cross_of(x, y), z);
}

// A cube may straddle a crease, so one on each side of the point is tried. After one blow, vertices
// 1 mm apart stay within 1 cm. After several, the limits of depth are lifted.
static void no_wreck_is_turned_inside_out_or_torn(void **state)
{
    (void)state;
    uint32_t moved = 0;
    for (uint64_t seed = 0; seed < WRECKS; seed++) {
        kp_world *world = fixture_world();
        const kp_body body = wreck_of_seed(world, seed).body;
        const bool one_blow = seed % 4 == 0;
        kp_dent_field_def def = {.size = sizeof def};
        kp_dent_zone cell = {.size = sizeof cell};
        assert_ok(kp_body_get_dent_field(world, body, &def, ERR));
        assert_ok(kp_body_get_dent_zone(world, body, 0, &cell, ERR));
        if (!one_blow) {
            def.max_displacement = cell.max_depth = 10;
            assert_ok(kp_body_set_dent_field(world, body, &def, &cell, 1, sizeof cell, ERR));
        }
        struct random random = {seed};
        double longest = 0;
        for (uint32_t i = 0; i < SAMPLES; i++) {
            const kp_vec3 at = point_of_sedan(&random);
            assert_above(fmax(volume_share(world, body, at, STEP, &longest),
                              volume_share(world, body, at, -STEP, &longest)),
                         -ROUNDING);
            moved += depth_at(world, body, at) > 0.01;
        }
        assert_true(!one_blow || longest < 10);
        kp_world_destroy(world);
    }
    assert_above(moved, WRECKS * SAMPLES / 10.0);
}

// On the flank of a round dent of depth d and radius R, the slope is 4 d r (1 - r^2 / R^2) / R^2.
static void normals_lean_with_the_flank_of_a_dent(void **state)
{
    (void)state;
    const struct wreck wreck = wreck_with_door(60, NULL);
    assert_ok(kp_body_add_dent(wreck.world, wreck.owner, &(kp_vec3){0, 0.5F, 2},
                               &(kp_vec3){0, -0.2F, 0}, 1, ERR));
    struct vertex {
        kp_vec3 position;
        kp_vec3 normal;
        float u;
    } mesh[21];
    for (uint32_t i = 0; i < COUNT(mesh); i++) {
        mesh[i] = (struct vertex){{0, 0.5F, 2 + 0.06F * (float)i}, {0, 1, 0}, (float)i};
    }
    assert_ok(kp_body_crumple_with_normals(wreck.world, wreck.owner, &mesh->position, &mesh->normal,
                                           COUNT(mesh), sizeof *mesh, sizeof *mesh, &mesh->position,
                                           &mesh->normal, ERR));
    for (uint32_t i = 0; i < COUNT(mesh); i++) {
        const double r = 0.06 * i;
        const double left = fmax(1 - r * r, 0);
        assert_near(mesh[i].position.y, 0.5 - 0.2 * left * left, 1e-5);
        assert_near(-mesh[i].normal.z / mesh[i].normal.y, 4 * 0.2 * r * left, 0.003);
        assert_near(length_of(mesh[i].normal), 1, 1e-5);
        assert_true(mesh[i].u == (float)i);
    }
    mesh[3].normal.x = NAN;
    assert_fails(kp_body_crumple_with_normals(wreck.world, wreck.owner, &mesh->position,
                                              &mesh->normal, COUNT(mesh), sizeof *mesh,
                                              sizeof *mesh, &mesh->position, &mesh->normal, ERR),
                 KP_ERROR_INVALID, "vertex 3");
    assert_near(mesh[0].position.y, 0.3, 1e-5);
    assert_fails(kp_body_crumple_with_normals(wreck.world, wreck.owner, &mesh->position,
                                              &mesh->normal, 1, sizeof *mesh, 8, &mesh->position,
                                              &mesh->normal, ERR),
                 KP_ERROR_INVALID, "normal_stride is 8");
    kp_world_destroy(wreck.world);
}

static void a_vertex_is_crumpled_alike_alone_and_in_an_array(void **state)
{
    (void)state;
    static kp_vec3 vertices[SAMPLES];
    static kp_vec3 moved[SAMPLES];
    kp_world *world = fixture_world();
    const kp_body body = wreck_of_seed(world, 3).body;
    struct random random = {1};
    for (uint32_t i = 0; i < SAMPLES; i++) {
        // The second half is a path of short steps, so that whole runs of it miss a dent.
        const kp_vec3 step = random_vector(&random, 0.1F);
        const kp_vec3 last = vertices[i > 0 ? i - 1 : 0];
        vertices[i] = i < SAMPLES / 2 || i % 128 == 0
                          ? point_of_sedan(&random)
                          : (kp_vec3){last.x + step.x, last.y + step.y, last.z + step.z};
    }
    assert_ok(kp_body_crumple(world, body, vertices, SAMPLES, sizeof *vertices, moved, ERR));
    for (uint32_t i = 0; i < SAMPLES; i++) {
        const kp_vec3 alone = crumpled(world, body, vertices[i]);
        assert_true(alone.x == moved[i].x && alone.y == moved[i].y && alone.z == moved[i].z);
    }
    float numbers[KP_DENT_NUMBERS];
    uint32_t count = 0;
    assert_ok(kp_body_get_dent_numbers(world, body, numbers, KP_DENT_NUMBERS, &count, ERR));
    assert_int_equal(count, KP_DENT_NUMBERS);
    assert_true(numbers[0] == (float)damage_of(world, body).dent_count);
    assert_int_not_equal(kp_body_get_dent_numbers(world, body, numbers, 8, &count, NULL), KP_OK);
    kp_world_destroy(world);
}

static void a_record_gives_the_same_shape_and_then_the_same_bytes(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < WRECKS; seed++) {
        kp_world *world = fixture_world();
        const kp_body bodies[] = {wreck_of_seed(world, seed).body,
                                  sedan_at(world, fixture_at(50, 0, 0), 0).body,
                                  sedan_at(world, fixture_at(60, 0, 0), 0).body};
        uint8_t bytes[3][KP_MAX_DAMAGE_RECORD] = {0};
        uint64_t length = 0;
        for (uint32_t i = 0; i < COUNT(bodies); i++) {
            if (i > 0) {
                assert_ok(kp_body_set_damage_record(world, bodies[i], bytes[i - 1], length,
                                                    KP_DETACH_HIDE_AT_ONCE, ERR));
            }
            assert_ok(
                kp_body_get_damage_record(world, bodies[i], bytes[i], sizeof *bytes, &length, ERR));
        }
        assert_memory_equal(bytes[1], bytes[2], sizeof *bytes);
        struct random random = {seed};
        for (uint32_t i = 0; i < SAMPLES / 10; i++) {
            const kp_vec3 at = point_of_sedan(&random);
            assert_near(depth_at(world, bodies[1], at), depth_at(world, bodies[0], at), 0.003);
        }
        kp_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_wreck_is_turned_inside_out_or_torn),
        cmocka_unit_test(normals_lean_with_the_flank_of_a_dent),
        cmocka_unit_test(a_vertex_is_crumpled_alike_alone_and_in_an_array),
        cmocka_unit_test(a_record_gives_the_same_shape_and_then_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
