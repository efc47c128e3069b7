// K-DOPs, against the solids that they can be exactly, and against the points that they hold.
#include "geometry/dop.h"
#include "support/test.h"

#include <math.h>

static const struct kpi_hull *wrap(struct kpi_dop *dop, kp_vec3 half, const kp_vec3 *points,
                                   uint32_t count)
{
    kpi_dop_start(dop, half);
    for (uint32_t i = 0; i < count; i++) {
        kpi_dop_include(dop, (struct kpi_box){points[i], points[i]});
    }
    assert_true(kpi_dop_finish(dop));
    return &dop->hull;
}

static void a_box_an_octahedron_and_a_cuboctahedron_have_their_volumes(void **state)
{
    (void)state;
    const kp_vec3 half = {0.02F, 0.4F, 3};
    const struct {
        uint32_t corners, faces;
        double share;
    } solids[] = {{6, 8, 1.0 / 6}, {12, 14, 5.0 / 6}, {8, 6, 1}};
    for (uint32_t i = 0; i < COUNT(solids); i++) {
        // Their corners are the middles of the box's sides, of its edges, and its corners.
        struct kpi_dop dop = {.half = half};
        for (uint32_t k = 0; k < KPI_DOP_BEVELS; k++) {
            const uint32_t axes = k < 12 ? 2 : 3;
            dop.bevels[k] = (axes - kpi_min_u32(axes, i + 1)) * KPI_DOP_STEPS;
        }
        assert_true(kpi_dop_finish(&dop));
        assert_int_equal(dop.hull.corner_count, solids[i].corners);
        assert_int_equal(dop.hull.face_count, solids[i].faces);
        assert_within_percent(dop.hull.shared.bulk.volume, solids[i].share * 8 * 0.02 * 0.4 * 3,
                              1e-3);
    }
}

// Its faces are flat, wind outward and close around it, as Euler's formula shows.
static void assert_closed(const struct kpi_hull *hull, kp_vec3 half)
{
    const kp_vec3 *corners = kpi_hull_corners(hull);
    uint32_t edges = 0;
    for (uint32_t i = 0; i < hull->face_count; i++) {
        const struct kpi_hull_face *face = &kpi_hull_faces(hull)[i];
        const uint8_t *ring = kpi_hull_rings(hull) + face->first;
        for (uint32_t k = 0; k < face->count; k++) {
            const kp_vec3 at = corners[ring[k]];
            const kp_vec3 next = corners[ring[(k + 1) % face->count]];
            const kp_vec3 turn =
                kpi_cross(kpi_sub(next, at), kpi_sub(corners[ring[(k + 2) % face->count]], next));
            assert_near(kpi_dot(at, face->normal), face->offset, 1e-6 * kpi_largest(half));
            assert_above(kpi_dot(turn, face->normal), 0);
        }
        edges += face->count;
    }
    assert_int_equal(hull->corner_count + hull->face_count, 2 + edges / 2);
}

static void it_holds_any_points_and_each_bevel_touches_one(void **state)
{
    (void)state;
    struct random random = {26};
    for (uint32_t round = 0; round < 300; round++) {
        const kp_vec3 half = {random_between(&random, 0.005F, 2), random_between(&random, 0.1F, 2),
                              random_between(&random, 0.1F, 2)};
        kp_vec3 points[40];
        const uint32_t count = 1 + round % COUNT(points);
        for (uint32_t i = 0; i < count; i++) {
            points[i] = kpi_times(
                half, (kp_vec3){random_between(&random, -1, 1), random_between(&random, -1, 1),
                                round % 7 == 0 ? 1 : random_between(&random, -1, 1)});
        }
        struct kpi_dop dop;
        const struct kpi_hull *hull = wrap(&dop, half, points, count);
        assert_closed(hull, half);
        for (uint32_t i = 0; i < hull->face_count; i++) {
            const struct kpi_hull_face *face = &kpi_hull_faces(hull)[i];
            const kp_vec3 reach = kpi_times(kpi_absolute(face->normal), half);
            float gap = FLT_MAX;
            for (uint32_t k = 0; k < count; k++) {
                gap = kpi_min(gap, face->offset - kpi_dot(points[k], face->normal));
            }
            assert_above(gap, -1e-6);
            const bool is_side = kpi_largest(reach) == reach.x + reach.y + reach.z;
            assert_true(is_side || gap < 1.6F / KPI_DOP_STEPS * kpi_largest(reach));
        }
    }
}

static void any_bevels_leave_a_closed_solid_or_none(void **state)
{
    (void)state;
    struct random random = {7};
    uint32_t solids = 0;
    for (uint32_t round = 0; round < 600; round++) {
        struct kpi_dop dop = {.half = {1, 2, 3}};
        const uint32_t grain = round % 2 == 0 ? KPI_DOP_STEPS / 2 : 1; // Coarse ones often tie.
        for (uint32_t i = 0; i < KPI_DOP_BEVELS; i++) {
            dop.bevels[i] =
                random_below(&random, 1 + (1 + round % 3) * KPI_DOP_STEPS / grain) * grain;
        }
        if (kpi_dop_finish(&dop)) {
            assert_closed(&dop.hull, dop.half);
            solids++;
        }
    }
    assert_true(solids > 300 && solids < 600);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_an_octahedron_and_a_cuboctahedron_have_their_volumes),
        cmocka_unit_test(it_holds_any_points_and_each_bevel_touches_one),
        cmocka_unit_test(any_bevels_leave_a_closed_solid_or_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
