// A point is h over a triangle's plane, and u beyond one of its sides. Tilted about that side by
// the tangent t, the plane has it (h + t u) / sqrt(1 + t^2) in front. That is at least the point's
// room r if (h - r) + t (u - r) is positive. So the points that are too low call for a least t, and
// the others have to allow it.
#include "geometry/mesh_walk.h"

#if KPI_WIDTH <= KPI_CLOUD_ROW

// m that a low point must be beyond its room. It keeps the tangent finite.
#define CLOUD_LEAST_BEYOND 1e-5F

// A triangle's plane, or one through a side at right angles to that.
struct cloud_plane {
    kp_vec3 normal; // Unit, away from the triangle.
    float level;    // m
};

// The normal of a sliver is uncertain, so the plane is put at the foremost corner.
KPI_INLINE struct cloud_plane cloud_plane_of(const struct kpi_convex *triangle, kp_vec3 way)
{
    const kp_vec3 normal = kpi_unit(way);
    return (struct cloud_plane){normal, kpi_dot(normal, triangle->center) +
                                            kpi_largest(kpi_unapply(&triangle->axes, normal))};
}

// How far a row of points is in front of a plane, beyond their room.
KPI_INLINE lanes cloud_spare(const struct kpi_cloud *cloud, uint32_t row, struct cloud_plane plane,
                             float most_room)
{
    const uint32_t first = row * KPI_WIDTH;
    const lanes3 points = {l_load(&cloud->x[first]), l_load(&cloud->y[first]),
                           l_load(&cloud->z[first])};
    const lanes room = l_min(l_load(&cloud->rooms[first]), l_set(most_room));
    return l_sub(l3_dot(points, l3_set(plane.normal)), l_offset(room, plane.level));
}

// `heights` are the points' spare over the triangle's plane, and `beyond` that outside one side.
KPI_INLINE bool cloud_allows_tilt(const lanes *heights, const lanes *beyond, uint32_t rows)
{
    lanes steepest = l_zero();
    for (uint32_t i = 0; i < rows; i++) {
        steepest = l_min(l_div(heights[i], l_at_least(beyond[i], CLOUD_LEAST_BEYOND)), steepest);
    }
    float slopes[KPI_WIDTH];
    l_store(slopes, steepest);
    float tangent = 0;
    KPI_UNROLLED
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        tangent = kpi_max(-slopes[lane], tangent);
    }
    lanes least = l_one();
    for (uint32_t i = 0; i < rows; i++) {
        least =
            l_min(l_select(l_positive(heights[i]), l_add_mul(heights[i], beyond[i], l_set(tangent)),
                           l_offset(beyond[i], -CLOUD_LEAST_BEYOND)),
                  least);
    }
    return l_all(l_positive(least));
}

bool KPI_ON_LANES(kpi_cloud_clears)(const struct kpi_cloud *cloud,
                                    const struct kpi_convex *triangle, float most_room)
{
    const struct kpi_matrix *axes = &triangle->axes;
    const kp_vec3 corners[] = {axes->x, axes->y, axes->z, axes->x};
    const struct cloud_plane face =
        cloud_plane_of(triangle, kpi_cross(kpi_sub(axes->y, axes->x), kpi_sub(axes->z, axes->x)));
    const uint32_t rows = (cloud->count + KPI_WIDTH - 1) / KPI_WIDTH;
    lanes heights[KPI_CLOUD_POINTS / KPI_WIDTH];
    uint32_t low = KPI_NONE; // The first point that is too low.
    for (uint32_t i = rows; i-- > 0;) {
        heights[i] = cloud_spare(cloud, i, face, most_room);
        const uint32_t bits = l_bits(l_at_most(heights[i], l_zero()));
        low = bits != 0 ? i * KPI_WIDTH + kpi_lowest_bit(bits) : low;
    }
    if (low == KPI_NONE) {
        return true;
    }
    const kp_vec3 point =
        kpi_sub((kp_vec3){cloud->x[low], cloud->y[low], cloud->z[low]}, triangle->center);
    for (uint32_t k = 0; k < 3; k++) {
        const kp_vec3 out = kpi_cross(kpi_sub(corners[k + 1], corners[k]), face.normal);
        if (kpi_dot(out, kpi_sub(point, corners[k])) > 0) {
            const struct cloud_plane side = cloud_plane_of(triangle, out);
            lanes beyond[KPI_CLOUD_POINTS / KPI_WIDTH];
            for (uint32_t i = 0; i < rows; i++) {
                beyond[i] = cloud_spare(cloud, i, side, most_room);
            }
            if (cloud_allows_tilt(heights, beyond, rows)) {
                return true;
            }
        }
    }
    return false;
}

#endif
