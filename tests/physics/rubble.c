// Shapes of every kind, thrown on to ground of every kind.
#include "support/test.h"

#include "geometry/gjk.h"
#include "support/energy.h"
#include "unit/geometry/shapes.h"

enum {
    PIECES = 30
};

static kp_body add_piece(kp_world *world, struct kpi_convex convex, uint32_t type, kp_vec3 velocity)
{
    kp_body_def body_def;
    kp_body_def_init(&body_def, sizeof body_def);
    body_def.type = type;
    body_def.pose = (kp_pose){kpi_widen(convex.center), kpi_quat_of_matrix(&convex.axes)};
    body_def.linear_velocity = velocity;
    body_def.angular_damping = 2;
    kp_shape_def def;
    kp_shape_def_init(&def, sizeof def);
    def.kind = convex.form.kind;
    def.half_extents = convex.form.kind == KP_SHAPE_BOX ? convex.form.half : def.half_extents;
    def.half_height = kpi_max(convex.form.half.y, 0.05F);
    def.radius = kpi_max(convex.form.radius, 0.05F);
    kp_body body = 0;
    assert_ok(kp_body_create(world, &body_def, &body, ERR));
    assert_ok(kp_shape_create(world, body, &def, convex.form.geometry, NULL, ERR));
    return body;
}

// A bowl 16 m wide, with bumps.
static struct terrain bumpy_bowl(struct random *random, float roughness)
{
    float heights[33 * 33];
    for (uint32_t i = 0; i < COUNT(heights); i++) {
        const uint32_t row = i / 33;
        const float out =
            kpi_max(kpi_max(fabsf((float)(i % 33) - 16), fabsf((float)row - 16)) - 10, 0);
        heights[i] = 0.2F * out * out + random_between(random, -roughness, roughness);
    }
    return terrain_of(heights, NULL, 33, 0.5F);
}

struct depth_survey {
    struct kpi_convex convex;
    double depth;
};

static bool measure_triangle(void *context, const struct kpi_convex *triangle, uint32_t index,
                             uint32_t slot)
{
    (void)index;
    (void)slot;
    struct depth_survey *survey = context;
    struct kpi_gap gap;
    if (kpi_gap_measure(&survey->convex, triangle, 0, &gap)) {
        survey->depth = fmax(survey->depth, -gap.distance);
    }
    return true;
}

static void throw_rubble(uint64_t seed)
{
    struct random random = {seed};
    const struct terrain bowl = bumpy_bowl(&random, (const float[]){0, 0.015F, 0.15F}[seed % 3]);
    const kp_geometry *ground = seed % 2 == 0 ? bowl.mesh : bowl.field;
    kp_geometry *hull = random_hull(&random, 20);
    kp_world *world = NULL;
    assert_ok(kp_world_create(NULL, NULL, NULL, &world, ERR));
    add_piece(world, placed(shared_form(ground), KPI_ZERO, KPI_ZERO), KP_BODY_STATIC, KPI_ZERO);
    struct kpi_convex pieces[PIECES];
    kp_body bodies[PIECES];
    for (uint32_t i = 0; i < PIECES; i++) {
        const uint32_t steps[] = {i % 3, i / 9, i / 3 % 3};
        pieces[i] = random_convex(&random, hull, 0.1F);
        pieces[i].center =
            kpi_add(pieces[i].center, (kp_vec3){5 + 3 * (float)steps[0], 2 + 3 * (float)steps[1],
                                                5 + 3 * (float)steps[2]});
        bodies[i] = add_piece(world, pieces[i], KP_BODY_DYNAMIC, (kp_vec3){0, i < 9 ? -30 : 0, 0});
    }
    for (uint32_t step = 0; step < 360; step++) {
        assert_ok(kp_world_step(world, 1.0 / 60, ERR));
    }
    const struct kpi_solid solid = ground_of(ground);
    for (uint32_t i = 0; i < PIECES; i++) {
        kp_body_state now = {.size = sizeof now};
        assert_ok(kp_body_get_state(world, bodies[i], &now, ERR));
        struct depth_survey survey = {
            {pieces[i].form, kpi_narrow(now.pose.position), kpi_matrix_of(now.pose.rotation), 0},
            0};
        kpi_solid_triangles(&solid, kpi_convex_bounds(&survey.convex), measure_triangle, &survey);
        struct kpi_hit below = {.distance = 5};
        assert_true(
            kpi_solid_ray(&solid, kpi_narrow(now.center), DOWN, KPI_CAST_FRONTS_ONLY, &below));
        assert_below(survey.depth, 0.015);

        // Round pieces may still be rolling.
        const bool rolls =
            pieces[i].form.kind != KP_SHAPE_BOX && pieces[i].form.kind != KP_SHAPE_HULL;
        assert_true(rolls || kpi_length(now.linear_velocity) < 0.3F);
    }
    kp_world_destroy(world);
    kp_geometry_release(hull);
    terrain_release(bowl);
}

static void rubble_comes_to_lie_on_top_of_the_ground(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 6; seed++) {
        throw_rubble(seed);
    }
}

// Like a coin or a dropped wheel. Nothing drives it, so all that it may gain is from being lifted
// out of the ground.
static void a_disc_that_wobbles_on_its_rim_gains_no_energy(void **state)
{
    (void)state;
    struct random random = {19};
    for (uint32_t trial = 0; trial < 120; trial++) {
        kp_world *world = fixture_world();
        fixture_plane(world, 0);
        const float radius = random_between(&random, 0.05F, 0.4F);
        const float half = radius * random_between(&random, 0.1F, 0.5F);
        const float tilt = random_between(&random, 0.3F, 1.2F);
        const kp_pose pose = {{0, radius * sinf(tilt) + half * cosf(tilt), 0},
                              fixture_turn((kp_vec3){1, 0, 0}, tilt)};
        const kp_body disc = fixture_body(world, KP_BODY_DYNAMIC, pose,
                                          fixture_round(KP_SHAPE_CYLINDER, radius, half), 10);
        fixture_set_velocity(world, disc, KPI_ZERO,
                             (kp_vec3){0, random_between(&random, 15, 45), 0});
        const double dt = 1.0 / (30 << trial % 4);
        double least = body_energy(world, disc).total;
        for (uint32_t step = 0; step * dt < 4; step++) {
            assert_ok(kp_world_step(world, dt, ERR));
            const struct energy energy = body_energy(world, disc);
            assert_below(energy.total, least + 0.02 * energy.kinetic + 0.01 * 10 * GRAVITY);
            const kp_body_state now = fixture_state(world, disc);
            const double cosine = fmin(fabsf(axis_of(now.pose, 0, 1, 0).y), 1);
            const double depth = radius * sqrt(1 - cosine * cosine) + half * cosine - now.center.y;
            least = fmin(least, energy.total + 10 * GRAVITY * fmax(depth, 0));
        }
        kp_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rubble_comes_to_lie_on_top_of_the_ground),
        cmocka_unit_test(a_disc_that_wobbles_on_its_rim_gains_no_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
