// Where shapes touch, and when they first will.
#include "shapes.h"

#include "geometry/collide_kinds.h"

// How far a point is outside a shape.
static double outside(const struct kpi_convex *convex, kp_vec3 point)
{
    const struct kpi_convex dot = placed(round_form(KP_SHAPE_SPHERE, 0, 0), point, KPI_ZERO);
    struct kpi_gap gap;
    assert_true(kpi_gap_measure(&dot, convex, FLT_MAX, &gap));

    // A tilted capsule stands on the balls along its axis, whose lowest points are within it.
    return convex->form.kind == KP_SHAPE_CAPSULE ? fmax(gap.distance, 0) : gap.distance;
}

static void no_direction_parts_two_shapes_better_than_their_gap(void **state)
{
    (void)state;
    struct random random = {1};
    kp_geometry *hull = random_hull(&random, 24);
    for (uint32_t trial = 0; trial < 3000; trial++) {
        const struct kpi_convex a = random_convex(&random, hull, trial % 50 == 0 ? 0 : 0.8F);
        const struct kpi_convex b = random_convex(&random, hull, trial % 50 == 0 ? 0 : 0.8F);
        struct kpi_gap gap;
        assert_true(kpi_gap_measure(&a, &b, 10, &gap));
        const kp_vec3 normal = kpi_narrow(gap.normal);
        assert_near(apart_along(&a, &b, normal), gap.distance, 1e-4);
        assert_int_equal(kpi_overlap(&a, &b), gap.distance <= 0);
        for (uint32_t i = 0; i < 40; i++) {
            const kp_vec3 other =
                kpi_unit(kpi_add(normal, random_vector(&random, i % 2 == 0 ? 0.1F : 5)));
            assert_below(apart_along(&a, &b, other),
                         gap.distance + 1e-5 + 0.01 * fmax(-gap.distance, 0));
        }
    }
    kp_geometry_release(hull);
}

static void a_sphere_overlaps_a_triangle_that_is_within_its_radius(void **state)
{
    (void)state;
    struct random random = {7};
    for (uint32_t trial = 0; trial < 3000; trial++) {
        struct kpi_convex triangle = {
            {.kind = KPI_SHAPE_TRIANGLE},
            random_vector(&random, 1),
            {random_vector(&random, 1), random_vector(&random, 1), random_vector(&random, 1)},
            0};
        // Some have no area.
        triangle.axes.z = trial % 10 == 0 ? triangle.axes.y : triangle.axes.z;
        const kp_vec3 center = random_vector(&random, 2);
        const float distance = (float)outside(&triangle, center);
        for (uint32_t reaches = 0; reaches < 2; reaches++) {
            const float radius = distance * (reaches ? 1.001F : 0.999F);
            const struct kpi_convex ball =
                placed(round_form(KP_SHAPE_SPHERE, radius, 0), center, KPI_ZERO);
            assert_int_equal(kpi_overlap(&ball, &triangle), reaches);
        }
    }
}

static void a_patch_lies_on_both_shapes_and_holds_their_gap(void **state)
{
    (void)state;
    struct random random = {2};
    kp_geometry *hull = random_hull(&random, 24);
    for (uint32_t trial = 0; trial < 10000; trial++) {
        const struct kpi_convex a = random_convex(&random, hull, 1);
        struct kpi_convex b = random_convex(&random, hull, 1);
        struct kpi_gap gap;
        assert_true(kpi_gap_measure(&a, &b, 10, &gap));
        const float distance =
            trial % 4 == 0 ? random_between(&random, 0, 2) : random_between(&random, -0.02F, 0.02F);
        b.center = kpi_add_scaled(b.center, kpi_narrow(gap.normal), distance - (float)gap.distance);
        assert_true(kpi_gap_measure(&a, &b, 10, &gap));
        const float least = (float)gap.distance;
        const float margin = kpi_max(least, 0) + 0.05F;
        struct kpi_patch patch;
        assert_true(kpi_collide(&a, &b, margin, &patch));
        assert_near(kpi_length(patch.normal), 1, 1e-5);
        assert_near(kpi_patch_separation(&patch), least, 3e-3 + 0.1 * fabsf(least));
        for (uint32_t i = 0; i < patch.count; i++) {
            const float tolerance =
                0.005F + 0.1F * kpi_max(patch.separations[i] - least, 0) + kpi_max(-least, 0);
            assert_true(patch.separations[i] <= margin);
            assert_near(outside(&a, patch.points[i]), 0, tolerance + 0.05F * fabsf(least));
            assert_near(
                outside(&b, kpi_add_scaled(patch.points[i], patch.normal, patch.separations[i])), 0,
                tolerance + 0.05F * fabsf(least));
        }
        assert_true(least < 0.01F || !kpi_collide(&a, &b, 0.8F * least - 0.003F, &patch));
    }
    kp_geometry_release(hull);
}

static void assert_rests(struct kpi_convex a, struct kpi_convex b, uint32_t count, float separation)
{
    struct kpi_patch patch;
    assert_true(kpi_collide(&a, &b, 0.02F, &patch));
    assert_int_equal(patch.count, count);
    assert_vector_near(patch.normal, DOWN, 1e-5);
    for (uint32_t i = 0; i < count; i++) {
        assert_near(patch.separations[i], separation, 1e-5);
    }
}

static void shapes_rest_on_as_many_points_as_they_need(void **state)
{
    (void)state;
    const kp_vec3 lying = {0, 0, KPI_PI_F / 2};
    const struct kpi_convex floors[] = {
        placed(box_form(500, 1, 500), (kp_vec3){7, -1, 3}, KPI_ZERO),
        placed(box_form(0.5F, 1, 0.5F), DOWN, (kp_vec3){0, 0.7F, 0}),
        placed(round_form(KP_SHAPE_CYLINDER, 0.6F, 1), DOWN, KPI_ZERO),
        placed(round_form(KP_SHAPE_PLANE, 0, 0), KPI_ZERO, KPI_ZERO)};
    for (uint32_t i = 0; i < 3 * COUNT(floors); i++) {
        const float separation = 0.005F * (float)(i % 3) - 0.005F;
        const kp_vec3 center = {0, 0.5F + separation, 0};
        const struct kpi_convex floor = floors[i / 3];
        assert_rests(placed(box_form(0.5F, 0.5F, 0.5F), center, KPI_ZERO), floor, 4, separation);
        assert_rests(placed(round_form(KP_SHAPE_SPHERE, 0.5F, 0), center, lying), floor, 1,
                     separation);
        assert_rests(placed(round_form(KP_SHAPE_CAPSULE, 0.5F, 1), center, lying), floor, 2,
                     separation);
        assert_rests(placed(round_form(KP_SHAPE_CYLINDER, 0.5F, 0.2F), center, lying), floor, 2,
                     separation);
        assert_rests(placed(round_form(KP_SHAPE_CYLINDER, 0.3F, 0.5F), center, KPI_ZERO), floor, 4,
                     separation);
    }
    for (uint32_t kind = KP_SHAPE_CAPSULE; kind <= KP_SHAPE_CYLINDER; kind++) {
        const struct kpi_form log = round_form(kind, 0.5F, 1);
        struct kpi_patch patch;
        const struct kpi_convex a = placed(log, (kp_vec3){0.3F, 0.99F, 0}, lying);
        const struct kpi_convex b = placed(log, KPI_ZERO, lying);
        assert_true(kpi_collide(&a, &b, 0.02F, &patch));
        assert_int_equal(patch.count, 2);
        assert_near(fabsf(patch.points[0].x - patch.points[1].x), 1.7, 1e-3);
    }
}

static void merging_keeps_the_deepest_point_and_the_outline(void **state)
{
    (void)state;
    struct kpi_patch patch = {DOWN, 3, {{1, 0, 1}, {0.1F, 0, 0}, {-1, 0, 1}}, {0, 0, 0}};
    const struct kpi_patch more = {
        DOWN, 4, {{1, 0, 1}, {0, 0, 0.2F}, {-1, 0, -1}, {1, 0, -1}}, {0, 0, 0, -0.01F}};
    kpi_patch_merge(&patch, &more);
    assert_int_equal(patch.count, 4);
    assert_near(kpi_patch_separation(&patch), -0.01, 1e-7);
    for (uint32_t i = 0; i < 4; i++) {
        assert_near(kpi_length_squared(patch.points[i]), 2, 1e-6);
    }
}

// What a shape meets on a surface of triangles.
struct survey {
    struct kpi_convex convex;
    float margin;
    float separation;
    kp_vec3 normal;       // At the least separation.
    float least_downward; // Of any normal.
};

static bool survey_triangle(void *context, const struct kpi_convex *triangle, uint32_t index,
                            uint32_t slot)
{
    (void)index;
    (void)slot;
    struct survey *survey = context;
    struct kpi_patch patch;
    if (kpi_collide(&survey->convex, triangle, survey->margin, &patch)) {
        survey->least_downward = kpi_min(survey->least_downward, -patch.normal.y);
        if (kpi_patch_separation(&patch) < survey->separation) {
            survey->separation = kpi_patch_separation(&patch);
            survey->normal = patch.normal;
        }
    }
    return true;
}

static struct survey survey_of(const kp_geometry *ground, struct kpi_convex convex, float margin)
{
    struct survey survey = {convex, margin, FLT_MAX, KPI_ZERO, 1};
    const struct kpi_solid solid = ground_of(ground);
    kpi_solid_triangles(&solid, kpi_box_grow(kpi_convex_bounds(&convex), margin), survey_triangle,
                        &survey);
    return survey;
}

static void nothing_catches_on_a_flat_surface_of_triangles(void **state)
{
    (void)state;
    struct random random = {3};
    const struct terrain flat = rough_terrain(&random, 0);
    kp_geometry *hull = random_hull(&random, 24);
    for (uint32_t trial = 0; trial < 600; trial++) {
        struct kpi_convex convex = random_convex(&random, hull, 2);
        const float separation = random_between(&random, -0.008F, 0.01F);
        convex.center = kpi_add(convex.center,
                                (kp_vec3){4, separation - kpi_convex_support(&convex, DOWN).y, 4});
        const struct survey survey =
            survey_of(trial % 2 == 0 ? flat.mesh : flat.field, convex, 0.4F);
        assert_near(survey.least_downward, 1, 1e-6);
        assert_near(survey.separation, separation, 1e-5);
    }
    // Nor does a box that hangs over the boundary.
    for (uint32_t trial = 0; trial < 100; trial++) {
        const kp_vec3 center = {0.1F, 0.298F, random_between(&random, 2, 6)};
        const struct kpi_convex box =
            placed(box_form(1, 0.3F, 0.5F), center, (kp_vec3){0, (float)trial, 0});
        assert_near(survey_of(flat.mesh, box, 0.4F).least_downward, 1, 1e-6);
    }
    kp_geometry_release(hull);
    terrain_release(flat);
}

static void round_shapes_do_not_drop_into_a_gentle_ridge(void **state)
{
    (void)state;
    const float heights[] = {-0.07F, 0, -0.07F, -0.07F, 0, -0.07F, -0.07F, 0, -0.07F};
    const struct terrain ridge = terrain_of(heights, NULL, 3, 2);
    for (uint32_t kind = KP_SHAPE_SPHERE; kind <= KP_SHAPE_CYLINDER; kind++) {
        for (int step = -8; step <= 8; step++) {
            const float aside = 0.002F * (float)step;
            const struct kpi_convex round =
                placed(round_form(kind, 0.5F, 0.3F), (kp_vec3){2 + aside, 0.5F, 1.9F},
                       (kp_vec3){KPI_PI_F / 2, 0, 0});
            const double expected = sqrt(0.25 + aside * aside) - 0.5;
            assert_near(survey_of(ridge.mesh, round, 0.02F).separation, expected, 2e-5);
            assert_near(survey_of(ridge.field, round, 0.02F).separation, expected, 2e-5);
        }
    }
    terrain_release(ridge);
}

static void a_closed_mesh_is_met_as_the_box_that_it_outlines(void **state)
{
    (void)state;
    struct random random = {4};
    kp_geometry *hull = random_hull(&random, 24);
    kp_geometry *mesh = box_mesh((kp_vec3){1, 1, 1});
    const struct kpi_convex box = placed(box_form(1, 1, 1), KPI_ZERO, KPI_ZERO);
    for (uint32_t trial = 0; trial < 3000; trial++) {
        struct kpi_convex convex = random_convex(&random, hull, 2);
        struct kpi_gap gap;
        assert_true(kpi_gap_measure(&convex, &box, 10, &gap));
        convex.center =
            kpi_add_scaled(convex.center, kpi_narrow(gap.normal), (float)gap.distance - 0.02F);
        assert_true(kpi_gap_measure(&convex, &box, 10, &gap));

        // A face that is level with one of the mesh's slides on to it, and does not meet its edge.
        const struct kpi_box bounds = kpi_convex_bounds(&convex);
        const kp_vec3 heights =
            kpi_sub(kpi_upper(bounds.low, kpi_negate(bounds.high)), box.form.half);
        if (kpi_smallest(kpi_absolute(heights)) < 0.01F && kpi_form_rounding(&convex.form) == 0) {
            continue;
        }
        const struct survey survey = survey_of(mesh, convex, 0.05F);
        assert_near(survey.separation, gap.distance, 0.009);
    }
    kp_geometry_release(mesh);
    kp_geometry_release(hull);
}

static void a_triangle_has_no_back(void **state)
{
    (void)state;
    struct random random = {5};
    const struct terrain flat = rough_terrain(&random, 0);
    const struct kpi_convex ball =
        placed(round_form(KP_SHAPE_SPHERE, 0.5F, 0), (kp_vec3){4, -0.1F, 4}, KPI_ZERO);
    assert_true(survey_of(flat.mesh, ball, 0.1F).separation == FLT_MAX);
    terrain_release(flat);
}

static struct kpi_travel random_travel(struct random *random, const struct kpi_convex *convex)
{
    const kp_vec3 shift = kpi_sub(random_vector(random, 1), kpi_scale(convex->center, 1.5F));
    return (struct kpi_travel){convex->center, shift, random_vector(random, 1.5F), 1.4F};
}

static void impact_is_never_late_and_seldom_early(void **state)
{
    (void)state;
    struct random random = {6};
    kp_geometry *hull = random_hull(&random, 12);
    uint32_t impacts = 0;
    uint32_t early = 0;
    for (uint32_t trial = 0; trial < 400; trial++) {
        const struct kpi_convex a = random_convex(&random, hull, 3);
        struct kpi_convex b = random_convex(&random, hull, 3);
        b.form.kind = trial % 8 < 3 ? KPI_SHAPE_TRIANGLE : b.form.kind;
        b.form.kind = trial % 8 == 0 ? KP_SHAPE_PLANE : b.form.kind;
        const struct kpi_travel travel_a = random_travel(&random, &a);
        const struct kpi_travel travel_b = random_travel(&random, &b);
        float time = 1;
        const bool meets = kpi_time_of_impact(&a, &travel_a, &b, &travel_b, 0.01F, NULL, &time);
        struct kpi_gap gap = {0};
        for (uint32_t i = 0; i <= 30 && time > 0; i++) {
            const struct kpi_convex moved_a = kpi_convex_after(&a, &travel_a, time * (float)i / 30);
            const struct kpi_convex moved_b = kpi_convex_after(&b, &travel_b, time * (float)i / 30);
            assert_true(kpi_gap_measure(&moved_a, &moved_b, 100, &gap));
            assert_above(gap.distance, 0.01 - 1e-5);
        }
        if (meets && time > 0) {
            early += gap.distance > 0.0102;
            impacts++;
        }
    }
    assert_above(impacts, 100);

    // The search gives up, on the safe side, where a fast spin only grazes.
    assert_below(early, 0.03 * impacts);
    kp_geometry_release(hull);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_direction_parts_two_shapes_better_than_their_gap),
        cmocka_unit_test(a_sphere_overlaps_a_triangle_that_is_within_its_radius),
        cmocka_unit_test(a_patch_lies_on_both_shapes_and_holds_their_gap),
        cmocka_unit_test(shapes_rest_on_as_many_points_as_they_need),
        cmocka_unit_test(merging_keeps_the_deepest_point_and_the_outline),
        cmocka_unit_test(nothing_catches_on_a_flat_surface_of_triangles),
        cmocka_unit_test(round_shapes_do_not_drop_into_a_gentle_ridge),
        cmocka_unit_test(a_closed_mesh_is_met_as_the_box_that_it_outlines),
        cmocka_unit_test(a_triangle_has_no_back),
        cmocka_unit_test(impact_is_never_late_and_seldom_early),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
