// What a swept piece leaves out, against measuring the gap all along the way.
#include "collision/swept_piece.h"
#include "collision/impact.h"
#include "geometry/gjk.h"
#include "support/test.h"

#include "unit/geometry/shapes.h"

enum {
    TRIALS = 6000,
    MOMENTS = 16
};

static float least_gap(const struct kpi_mover *piece, const struct kpi_convex *triangle,
                       const struct kpi_travel *frame)
{
    float least = FLT_MAX;
    for (uint32_t i = 0; i <= MOMENTS; i++) {
        const float time = (float)i / MOMENTS;
        const struct kpi_convex own = kpi_convex_after(&piece->convex, &piece->travel, time);
        const struct kpi_convex other = kpi_convex_after(triangle, frame, time);
        struct kpi_gap gap;
        assert_true(kpi_gap_measure(&own, &other, 1000, &gap));
        least = kpi_min(least, (float)gap.distance);
    }
    return least;
}

// The piece is on an arm of up to 5 m. A third turn wildly, and so do some of the triangles.
static void it_leaves_out_nothing_that_it_touches_and_most_else(void **state)
{
    (void)state;
    struct random random = {1};
    kp_geometry *hull = random_hull(&random, 12);
    uint32_t touching = 0;
    uint32_t clear = 0;
    uint32_t left_out = 0;
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        const float fastest = trial % 3 == 0 ? 2 : 0.1F;
        struct kpi_mover piece = {.convex = random_convex(&random, hull, 1.5F)};
        const kp_vec3 pivot =
            kpi_add(piece.convex.center, random_vector(&random, (float)(trial % 4)));
        const kp_vec3 shift = random_vector(&random, fastest);
        kpi_mover_set_travel(&piece, pivot, shift, random_vector(&random, fastest));
        struct kpi_convex triangle = {.form = {.kind = KPI_SHAPE_TRIANGLE}};
        triangle.axes.x = random_vector(&random, 1);
        triangle.axes.y = random_vector(&random, 1);
        triangle.axes.z = random_vector(&random, 1);
        struct kpi_travel frame = {.pivot = random_vector(&random, 2)};
        frame.shift = random_vector(&random, trial % 5 < 2 ? fastest : 0);
        frame.turn = random_vector(&random, trial % 5 == 0 ? fastest : 0);

        struct kpi_swept_piece swept;
        kpi_swept_piece_set(&swept, &piece.convex, &piece.travel, &frame, &kpi_mesh_kernels_scalar);
        const struct kpi_box box = kpi_convex_bounds(&triangle);
        const bool misses =
            !kpi_box_overlaps(&swept.bounds, &box) || kpi_swept_piece_misses(&swept, &triangle);
        const float gap = least_gap(&piece, &triangle, &frame);
        assert_true(!misses || gap > 0);
        assert_true(!kpi_swept_piece_keeps_gap(&swept, &triangle, 0.001F) || gap > 0.0009F);
        touching += gap <= 0;
        clear += gap > 0.2F && fastest < 1;
        left_out += gap > 0.2F && fastest < 1 && misses;
    }
    assert_above(touching, 0.1 * TRIALS);
    assert_above(left_out, 0.9 * clear);
    kp_geometry_release(hull);
}

// A cube stands on one edge, which crosses a side of the triangle at a slant and `gap` m from it.
// It reaches under the triangle's plane beyond that side, and over the triangle within it.
static void an_edge_that_crosses_a_side_is_left_out_only_if_it_is_clear(void **state)
{
    (void)state;
    struct random random = {2};
    const struct kpi_convex triangle = {.form = {.kind = KPI_SHAPE_TRIANGLE},
                                        .axes = {{0, 0, 9}, {0, 0, -9}, {-9, 0, 0}}};
    const struct kpi_travel still = {0};
    for (uint32_t trial = 0; trial < 1000; trial++) {
        const float slope = random_between(&random, 0.1F, 1.4F);
        const float gap = trial % 2 == 0 ? random_between(&random, -0.002F, 0.004F)
                                         : random_between(&random, 0.004F, 0.05F);
        const kp_vec3 along = {cosf(slope), -sinf(slope), 0};
        const kp_vec3 up = {sinf(slope), cosf(slope), 0};
        const kp_vec3 left = kpi_unit(kpi_add(up, (kp_vec3){0, 0, 1}));
        const struct kpi_convex cube = {{.kind = KP_SHAPE_BOX, .half = {1, 1, 1}},
                                        kpi_scale(up, sqrtf(2) + gap),
                                        {along, left, kpi_cross(along, left)},
                                        0};
        struct kpi_swept_piece swept;
        kpi_swept_piece_set(&swept, &cube, &still, &still, &kpi_mesh_kernels_scalar);
        const bool misses = kpi_swept_piece_misses(&swept, &triangle);
        const bool keeps = kpi_swept_piece_keeps_gap(&swept, &triangle, 0.001F);
        // Its room counts for up to the root of two times itself.
        assert_true(misses ? gap > 0.0199F : gap < 0.0284F);
        assert_true(keeps ? gap > 0.00099F : gap < 0.00143F);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_leaves_out_nothing_that_it_touches_and_most_else),
        cmocka_unit_test(an_edge_that_crosses_a_side_is_left_out_only_if_it_is_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
