// A dented body collides where its crumpled mesh is drawn.
#include "support/energy.h"
#include "support/test.h"
#include "support/wreck.h"

#include <math.h>

#define NEAR 0.04F // m

enum {
    SEEDS = 60,
    POINTS = 200,
    WAYS = 30
};

static const kp_vec3 half = {0.9F, 0.3F, 2.2F};

// A block that tumbles into a wall, a pole or a beam, and every third time is dented by hand too.
static kp_body tumbled_block(kp_world *world, uint64_t seed)
{
    struct random random = {seed};
    fixture_gravity(world, (kp_vec3){0, 0, 0});
    const kp_shape_def obstacles[] = {fixture_box(8, 8, 0.5F),
                                      fixture_round(KP_SHAPE_CYLINDER, 0.15F, 8),
                                      fixture_box(8, 0.2F, 0.2F)};
    fixture_body(world, KP_BODY_STATIC, fixture_at(0, 0, 3.2), obstacles[seed % 3], 0);
    const kp_pose pose = {{0, 0, 0}, random_rotation(&random)};
    const kp_body body =
        fixture_body(world, KP_BODY_DYNAMIC, pose, fixture_box(half.x, half.y, half.z), 1500);
    assert_ok(kp_body_set_dent_field(world, body, NULL, NULL, 0, 0, ERR));
    fixture_set_velocity(world, body, (kp_vec3){0, 0, random_between(&random, 12, 25)},
                         random_vector(&random, 2));
    fixture_run(world, 0.5, 60);
    if (seed / 3 % 3 == 0) {
        const kp_vec3 push = random_vector(&random, 0.3F);
        assert_ok(kp_body_add_dent(world, body, &half, &push, 0.6F, ERR));
    }
    return body;
}

// The volume's place and rotation are in the body's frame.
static bool meets_body(const kp_world *world, kp_body body, kp_volume volume, kp_vec3 place)
{
    const kp_pose pose = fixture_state(world, body).pose;
    kp_pose_to_world(&pose, &place, &volume.pose.position);
    kp_quat_multiply(&pose.rotation, &volume.pose.rotation, &volume.pose.rotation);
    kp_hit hits[16];
    uint32_t count = 0;
    assert_ok(kp_world_overlap(world, &volume, NULL, NULL, hits, COUNT(hits), sizeof hits[0],
                               &count, ERR));
    bool near = false;
    for (uint32_t i = 0; i < count; i++) {
        near |= hits[i].body == body;
    }
    return near;
}

static bool is_near_body(const kp_world *world, kp_body body, kp_vec3 point)
{
    kp_volume ball;
    kp_volume_init(&ball, sizeof ball);
    ball.kind = KP_SHAPE_SPHERE;
    ball.radius = NEAR;
    return meets_body(world, body, ball, point);
}

// Whether it reaches nearly as far as the points do, along the y axis of `turn`.
static bool reaches_as_far(const kp_world *world, kp_body body, const kp_vec3 *points, kp_quat turn)
{
    const kp_vec3 way = axis_of((kp_pose){.rotation = turn}, 0, 1, 0);
    float farthest = 0;
    for (uint32_t i = 0; i < POINTS; i++) {
        farthest = fmaxf(farthest, (float)dot_of(points[i], way));
    }
    kp_volume ground;
    kp_volume_init(&ground, sizeof ground);
    ground.half_extents = (kp_vec3){5, 1, 5};
    ground.pose.rotation = turn;
    const float away = farthest - NEAR + 1;
    return meets_body(world, body, ground, (kp_vec3){away * way.x, away * way.y, away * way.z});
}

static kp_vec3 point_on_edge(struct random *random, uint32_t axis)
{
    const kp_vec3 unit = random_vector(random, 1);
    return (kp_vec3){half.x * (axis == 0 ? unit.x : copysignf(1, unit.x)),
                     half.y * (axis == 1 ? unit.y : copysignf(1, unit.y)),
                     half.z * (axis == 2 ? unit.z : copysignf(1, unit.z))};
}

// A slanted blow pushes a block's edges out of the block as it was made. Whichever way it then
// lies, its lowest point must not show through the ground. Only a dent's creases may be left out.
static void edges_that_are_pushed_out_still_collide(void **state)
{
    (void)state;
    uint32_t pushed_out = 0;
    uint32_t left_out = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        kp_world *world = fixture_world();
        const kp_body body = tumbled_block(world, seed);
        struct random random = {seed};
        kp_vec3 points[POINTS];
        for (uint32_t i = 0; i < POINTS; i++) {
            points[i] = point_on_edge(&random, i % 3);
        }
        assert_ok(kp_body_crumple(world, body, points, POINTS, sizeof *points, points, ERR));
        for (uint32_t i = 0; i < POINTS; i++) {
            pushed_out += fabsf(points[i].x) > half.x + NEAR || fabsf(points[i].y) > half.y + NEAR;
            left_out += !is_near_body(world, body, points[i]);
        }
        for (uint32_t way = 0; way < WAYS; way++) {
            assert_true(reaches_as_far(world, body, points, random_rotation(&random)));
        }
        kp_world_destroy(world);
    }
    assert_above(pushed_out, SEEDS);
    assert_below(left_out, SEEDS * POINTS / 100.0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(edges_that_are_pushed_out_still_collide)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
