// Warps points, one to a lane. They go through each dent in chunks. Vertices that follow each other
// in a mesh lie close together, so most dents miss a chunk's box.
#include "damage/warp.h"
#include "math/lanes.h"

// m that a dent's depth may change in each m across its direction, at the edge of a zone.
#define ZONE_EDGE_SLOPE 3.5F

// m that an imprint gains in each m from its front.
#define FRONT_SLOPE 3.0F

// m between a vertex and the two neighbours that give its normal.
#define NORMAL_STEP 0.002F

// m by which a dent may miss a box and still be tried, for rounding.
#define CHUNK_MARGIN 0.001F

enum {
    CHUNK_VERTICES = 64,
    CHUNK_BLOCKS = CHUNK_VERTICES / KPI_WIDTH
};

// Around the points of each lane.
struct lane_boxes {
    lanes3 low, high;
};

// max(x, 0), with its corner rounded over `width` to either side.
KPI_INLINE lanes l_hinge(lanes x, float width)
{
    const lanes within = l_clamp(l_offset(x, width), l_zero(), l_set(2 * width));
    return l_add(l_scale(l_square(within), 0.25F / width), l_at_least(l_offset(x, -width), 0));
}

KPI_INLINE lanes l_beyond(lanes x, float half)
{
    return l_at_least(l_offset(l_abs(x), -half), 0);
}

KPI_INLINE lanes3 l_beyond_zone(const struct kpi_warp_zone *zone, lanes3 point)
{
    const lanes3 offset = l3_sub(point, l3_set(zone->center));
    return (lanes3){l_beyond(offset.x, zone->half.x), l_beyond(offset.y, zone->half.y),
                    l_beyond(offset.z, zone->half.z)};
}

KPI_INLINE lanes slide_by_imprint(const struct kpi_warp_dent *dent, lanes3 offset, lanes along)
{
    const lanes first = l_beyond(l3_dot(offset, l3_set(dent->axes)), dent->half[0]);
    const lanes second =
        l_beyond(l3_dot(offset, l3_set(kpi_cross(dent->direction, dent->axes))), dent->half[1]);
    const lanes beside = l_sqrt(l_add_mul(l_square(first), second, second));
    const lanes rise = l_scale(l_hinge(l_offset(beside, -dent->fillet), dent->fillet), dent->slope);
    const lanes inside = l_hinge(l_sub(l_sub(l_set(dent->depth), along), rise), dent->shape);
    return l_at_least(l_min(inside, l_scale(l_offset(along, dent->front), FRONT_SLOPE)), 0);
}

// Inside a zone the slide is the zone's. From there it may change as steeply as the dent leaves
// room for along its direction, and more steeply across.
KPI_INLINE lanes slide_in_zones(const struct kpi_warp *warp, const struct kpi_warp_dent *dent,
                                lanes3 point, lanes free)
{
    const kp_vec3 way = kpi_absolute(dent->direction);
    lanes slide = free;
    for (uint32_t i = 0; i < (uint32_t)warp->zone_count; i++) {
        const struct kpi_warp_zone *zone = &warp->zones[i];
        const float spare = 1 - dent->slope * zone->softness;
        const kp_vec3 slopes =
            kpi_scale(kpi_reciprocal(kpi_upper(way, kpi_splat(spare / ZONE_EDGE_SLOPE))), spare);
        const lanes3 rooms = l3_times(l_beyond_zone(zone, point), l3_set(slopes));
        const lanes room = l_max(rooms.x, l_max(rooms.y, rooms.z));
        const lanes own = l_scale(free, zone->softness);
        slide = l_clamp(slide, l_sub(own, room), l_add(own, room));
    }
    return slide;
}

// Returns false if the dent moves no lane.
KPI_INLINE bool slide_by_dent(const struct kpi_warp *warp, const struct kpi_warp_dent *dent,
                              lanes3 point, lanes *slide)
{
    const lanes3 offset = l3_sub(point, l3_set(dent->point));
    const lanes along = l3_dot(offset, l3_set(dent->direction));
    if (dent->front > 0) {
        if (!l_any(l_less(along, l_set(dent->depth + 2 * dent->shape)))) {
            return false;
        }
        *slide = slide_by_imprint(dent, offset, along);
        return true;
    }
    const lanes squared = l_square(along);
    const lanes across = l_sub(l3_dot(offset, offset), squared);
    const lanes left =
        l_sub_mul(l_min(l_line(1, -dent->axes.z, across), l_set(dent->shape)), squared,
                  l_select(l_positive(along), l_set(dent->axes.y), l_set(dent->axes.x)));
    if (!l_any(l_positive(left))) {
        return false;
    }
    *slide = slide_in_zones(warp, dent, point, l_scale(l_square(l_at_least(left, 0)), dent->depth));
    return true;
}

KPI_INLINE void boxes_include(struct lane_boxes *boxes, lanes3 point)
{
    const lanes3 low = boxes->low;
    const lanes3 high = boxes->high;
    boxes->low = (lanes3){l_min(low.x, point.x), l_min(low.y, point.y), l_min(low.z, point.z)};
    boxes->high = (lanes3){l_max(high.x, point.x), l_max(high.y, point.y), l_max(high.z, point.z)};
}

// A round dent lies within the ball of its longest radius, and an imprint in front of its crease.
KPI_INLINE bool dent_may_reach(const struct kpi_warp_dent *dent, const struct lane_boxes *boxes)
{
    const lanes3 low = l3_sub(boxes->low, l3_set(kpi_add(dent->point, kpi_splat(CHUNK_MARGIN))));
    const lanes3 high = l3_sub(boxes->high, l3_set(kpi_sub(dent->point, kpi_splat(CHUNK_MARGIN))));
    if (dent->front > 0) {
        const kp_vec3 way = dent->direction;
        const lanes3 first = {way.x > 0 ? low.x : high.x, way.y > 0 ? low.y : high.y,
                              way.z > 0 ? low.z : high.z};
        return l_any(l_less(l3_dot(first, l3_set(way)), l_set(dent->depth + 2 * dent->shape)));
    }
    const lanes3 nearest = {l_clamp(l_zero(), low.x, high.x), l_clamp(l_zero(), low.y, high.y),
                            l_clamp(l_zero(), low.z, high.z)};
    return l_any(l_less(l_scale(l3_dot(nearest, nearest), kpi_smallest(dent->axes)), l_one()));
}

// `count` is of blocks of lanes, and is not 0.
static void slide_points(const struct kpi_warp *warp, const lanes3 *start, lanes3 *moved,
                         uint32_t count)
{
    struct lane_boxes boxes = {start[0], start[0]};
    for (uint32_t i = 0; i < count; i++) {
        moved[i] = l3_zero();
        boxes_include(&boxes, start[i]);
    }
    for (const struct kpi_warp_dent *dent = warp->dents;
         dent < warp->dents + (uint32_t)warp->dent_count; dent++) {
        if (count > 1 && !dent_may_reach(dent, &boxes)) {
            continue;
        }
        for (uint32_t i = 0; i < count; i++) {
            lanes slide;
            if (slide_by_dent(warp, dent, l3_add(start[i], moved[i]), &slide)) {
                moved[i] = l3_add_scaled(moved[i], l3_set(dent->direction),
                                         l_scale(slide, KPI_WARP_SHARE));
                boxes_include(&boxes, l3_add(start[i], moved[i]));
            }
        }
    }
}

KPI_INLINE lanes limit_of_points(const struct kpi_warp *warp, lanes3 point)
{
    lanes limit = l_set(warp->limit);
    for (uint32_t i = 0; i < (uint32_t)warp->zone_count; i++) {
        const struct kpi_warp_zone *zone = &warp->zones[i];
        const lanes room = l_scale(l3_length(l_beyond_zone(zone, point)), KPI_LIMIT_SLOPE);
        limit = l_clamp(limit, l_sub(l_set(zone->limit), room), l_offset(room, zone->limit));
    }
    return limit;
}

// Returns false if no point moves.
static bool displace_points(const struct kpi_warp *warp, const lanes3 *points, lanes3 *moved,
                            uint32_t count)
{
    bool any = false;
    slide_points(warp, points, moved, count);
    for (uint32_t i = 0; i < count; i++) {
        const lanes squared = l3_dot(moved[i], moved[i]);
        if (l_any(l_positive(squared))) {
            const lanes share =
                l_div(limit_of_points(warp, points[i]), l_at_least(l_sqrt(squared), 1e-15F));
            moved[i] = l3_scale(moved[i], l_min(share, l_one()));
            any = true;
        }
    }
    return any;
}

// Replaces each way by where a short step along it goes.
static void warp_steps(const struct kpi_warp *warp, const lanes3 *points, const lanes3 *moved,
                       lanes3 *ways, uint32_t count)
{
    lanes3 ends[CHUNK_BLOCKS];
    lanes3 further[CHUNK_BLOCKS];
    ends[0] = points[0];
    for (uint32_t i = 0; i < count; i++) {
        ends[i] = l3_add_scaled(points[i], ways[i], l_set(NORMAL_STEP));
    }
    (void)displace_points(warp, ends, further, count);
    for (uint32_t i = 0; i < count; i++) {
        ways[i] = l3_add_scaled(ways[i], l3_sub(further[i], moved[i]), l_set(1 / NORMAL_STEP));
    }
}

// A vertex that stays keeps its normal as it was given.
static void warp_normals(const struct kpi_warp *warp, const lanes3 *points, const lanes3 *moved,
                         lanes3 *normals, uint32_t count)
{
    lanes3 ways[2][CHUNK_BLOCKS];
    for (uint32_t i = 0; i < count; i++) {
        const lanes3 normal = normals[i];
        ways[0][i] = l3_unit(l3_select(l_less(l_abs(normal.z), l_abs(normal.x)),
                                       (lanes3){normal.y, l_neg(normal.x), l_zero()},
                                       (lanes3){l_zero(), normal.z, l_neg(normal.y)}));
        ways[1][i] = l3_cross(normal, ways[0][i]);
    }
    warp_steps(warp, points, moved, ways[0], count);
    warp_steps(warp, points, moved, ways[1], count);
    for (uint32_t i = 0; i < count; i++) {
        const lanes3 turned = l3_cross(ways[0][i], ways[1][i]);
        const lane_mask moves = l_both(l_positive(l3_dot(moved[i], moved[i])),
                                       l_less(l_set(1e-20F), l3_dot(turned, turned)));
        normals[i] = l3_select(moves, l3_unit(turned), normals[i]);
    }
}

// Vertices beyond the count repeat the last.
static void load_vertices(struct kpi_vertices array, uint32_t first, uint32_t count, lanes3 *out)
{
    float parts[3][CHUNK_VERTICES];
    const uint32_t padded = (count + KPI_WIDTH - 1) / KPI_WIDTH * KPI_WIDTH;
    for (uint32_t i = 0; i < padded; i++) {
        const char *vertex = array.in + (size_t)(first + kpi_min_u32(i, count - 1)) * array.stride;
        memcpy(&parts[0][i], vertex, sizeof(float));
        memcpy(&parts[1][i], vertex + sizeof(float), sizeof(float));
        memcpy(&parts[2][i], vertex + 2 * sizeof(float), sizeof(float));
    }
    for (uint32_t i = 0; i < padded; i += KPI_WIDTH) {
        out[i / KPI_WIDTH] =
            (lanes3){l_load(&parts[0][i]), l_load(&parts[1][i]), l_load(&parts[2][i])};
    }
}

static void store_vertices(struct kpi_vertices array, uint32_t first, uint32_t count,
                           const lanes3 *values)
{
    float parts[3][CHUNK_VERTICES];
    for (uint32_t i = 0; i < count; i += KPI_WIDTH) {
        l_store(&parts[0][i], values[i / KPI_WIDTH].x);
        l_store(&parts[1][i], values[i / KPI_WIDTH].y);
        l_store(&parts[2][i], values[i / KPI_WIDTH].z);
    }
    for (uint32_t i = 0; i < count; i++) {
        const kp_vec3 vertex = {parts[0][i], parts[1][i], parts[2][i]};
        memcpy(array.out + (size_t)(first + i) * array.stride, &vertex, sizeof vertex);
    }
}

static void warp_vertices(const struct kpi_warp *warp, struct kpi_vertices positions,
                          struct kpi_vertices normals, uint32_t count)
{
    for (uint32_t first = 0, some; first < count; first += some) {
        some = kpi_min_u32(count - first, CHUNK_VERTICES);
        const uint32_t blocks = (some + KPI_WIDTH - 1) / KPI_WIDTH;
        lanes3 points[CHUNK_BLOCKS];
        lanes3 moved[CHUNK_BLOCKS];
        load_vertices(positions, first, some, points);
        const bool moves = displace_points(warp, points, moved, blocks);
        if (normals.in != NULL) {
            lanes3 turned[CHUNK_BLOCKS];
            load_vertices(normals, first, some, turned);
            if (moves) {
                warp_normals(warp, points, moved, turned, blocks);
            }
            store_vertices(normals, first, some, turned);
        }
        for (uint32_t i = 0; i < blocks; i++) {
            points[i] = l3_add(points[i], moved[i]);
        }
        store_vertices(positions, first, some, points);
    }
}

KPI_INLINE float first_lane_of_warp(lanes values)
{
    float all[KPI_WIDTH];
    l_store(all, values);
    return all[0];
}

KPI_INLINE kp_vec3 first_point_of_warp(lanes3 values)
{
    return (kp_vec3){first_lane_of_warp(values.x), first_lane_of_warp(values.y),
                     first_lane_of_warp(values.z)};
}

static kp_vec3 displace_one_point(const struct kpi_warp *warp, kp_vec3 point)
{
    const lanes3 start = l3_set(point);
    lanes3 moved;
    (void)displace_points(warp, &start, &moved, 1);
    return first_point_of_warp(moved);
}

static kp_vec3 slide_one_point(const struct kpi_warp *warp, kp_vec3 point)
{
    const lanes3 start = l3_set(point);
    lanes3 moved;
    slide_points(warp, &start, &moved, 1);
    return first_point_of_warp(moved);
}

static float limit_of_one_point(const struct kpi_warp *warp, kp_vec3 point)
{
    return first_lane_of_warp(limit_of_points(warp, l3_set(point)));
}

const struct kpi_warp_kernels KPI_ON_LANES(kpi_warp_kernels) = {
    warp_vertices, displace_one_point, slide_one_point, limit_of_one_point};
