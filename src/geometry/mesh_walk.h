// What the walks of a mesh's tree share. Narrower lanes take a node's eight children in several
// turns, and all widths then go on in the same order. There are no kernels for wider lanes.
#ifndef KPI_GEOMETRY_MESH_WALK_H
#define KPI_GEOMETRY_MESH_WALK_H

#include "geometry/mesh.h"
#include "geometry/triangle.h"
#include "math/lanes.h"

#if KPI_WIDTH <= KPI_MESH_PACKET

// What it takes to meet triangles.
struct walk_line {
    struct kpi_shear shear;
    float origin[3];
};

KPI_INLINE lanes3 walk_shear(const struct kpi_mesh_leaf *leaf, uint32_t corner, uint32_t lane,
                             const struct walk_line *ray)
{
    const uint32_t *axes = ray->shear.axes;
    const lanes x =
        l_sub(l_load(&leaf->corners[corner][axes[0]][lane]), l_set(ray->origin[axes[0]]));
    const lanes y =
        l_sub(l_load(&leaf->corners[corner][axes[1]][lane]), l_set(ray->origin[axes[1]]));
    const lanes z =
        l_sub(l_load(&leaf->corners[corner][axes[2]][lane]), l_set(ray->origin[axes[2]]));
    return (lanes3){l_sub_mul(x, l_set(ray->shear.x), z), l_sub_mul(y, l_set(ray->shear.y), z), z};
}

// Returns a bit for each triangle that the ray meets within `limit`.
KPI_INLINE uint32_t walk_pierce(const struct kpi_mesh_leaf *leaf, const struct walk_line *wide,
                                bool fronts_only, float limit, float *distances)
{
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < KPI_MESH_PACKET; lane += KPI_WIDTH) {
        const lanes3 a = walk_shear(leaf, 0, lane, wide);
        const lanes3 b = walk_shear(leaf, 1, lane, wide);
        const lanes3 c = walk_shear(leaf, 2, lane, wide);
        const lanes3 areas = {l_sub_mul(l_mul(c.x, b.y), c.y, b.x),
                              l_sub_mul(l_mul(a.x, c.y), a.y, c.x),
                              l_sub_mul(l_mul(b.x, a.y), b.y, a.x)};
        const lanes total = l_add(l_add(areas.x, areas.y), areas.z);
        lane_mask inside =
            l_both(l_at_most(l_zero(), l_min(l_min(areas.x, areas.y), areas.z)), l_positive(total));
        if (!fronts_only) {
            inside = l_either(inside,
                              l_both(l_at_most(l_max(l_max(areas.x, areas.y), areas.z), l_zero()),
                                     l_less(total, l_zero())));
        }
        const lanes height = l_scale(l3_dot(areas, (lanes3){a.z, b.z, c.z}), wide->shear.z);
        const lanes distance = l_div(height, l_select(inside, total, l_one()));
        const lane_mask within =
            l_both(l_at_most(l_zero(), distance), l_at_most(distance, l_set(limit)));
        l_store(distances + lane, distance);
        bits |= l_bits(l_both(inside, within)) << lane;
    }
    return bits;
}

KPI_INLINE bool walk_takes(uint32_t tag, uint32_t slots)
{
    return tag != KPI_NONE && (slots >> tag % KPI_MATERIAL_SLOTS & 1U) != 0;
}

// Replaces the last three by those of a nearer triangle, if the leaf has one.
KPI_INLINE void walk_ray_leaf(const struct kpi_mesh_leaf *leaf, const struct walk_line *wide,
                              uint32_t slots, bool fronts_only, float *distance, uint32_t *nearest,
                              kp_vec3 *normal)
{
    float distances[KPI_MESH_PACKET];
    for (uint32_t bits = walk_pierce(leaf, wide, fronts_only, *distance, distances); bits != 0;
         bits &= bits - 1) {
        const uint32_t lane = kpi_lowest_bit(bits);
        const uint32_t tag = leaf->tags[lane];
        if (walk_takes(tag, slots) &&
            (distances[lane] < *distance || (distances[lane] == *distance && tag < *nearest))) {
            const kp_vec3 a = kpi_mesh_corner(leaf, lane, 0);
            *distance = distances[lane];
            *nearest = tag;
            *normal = kpi_cross(kpi_sub(kpi_mesh_corner(leaf, lane, 1), a),
                                kpi_sub(kpi_mesh_corner(leaf, lane, 2), a));
        }
    }
}

KPI_INLINE void walk_prefetch(const struct kpi_mesh *mesh, uint32_t child)
{
    const bool is_leaf = (child & KPI_MESH_LEAF) != 0;
    const char *start = kpi_mesh_child(mesh, child);
    kpi_prefetch(start);
    kpi_prefetch(start + 64);
    kpi_prefetch(start + 128);
    kpi_prefetch(start + 192);
    kpi_prefetch(start + (is_leaf ? 256 : 0));
}

KPI_INLINE lane_mask walk_spans(lanes low, lanes high, float box_low, float box_high)
{
    return l_both(l_at_most(low, l_set(box_high)), l_at_most(l_set(box_low), high));
}

KPI_INLINE lane_mask walk_node_spans(const struct kpi_mesh_node *node, uint32_t axis, uint32_t lane,
                                     float low, float high)
{
    return walk_spans(l_load(&node->bounds[axis][lane]), l_load(&node->bounds[axis + 3][lane]), low,
                      high);
}

// Returns a bit for each child that overlaps the box.
KPI_INLINE uint32_t walk_box_node(const struct kpi_mesh_node *node, const struct kpi_box *box)
{
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < KPI_MESH_PACKET; lane += KPI_WIDTH) {
        bits |= l_bits(l_both(l_both(walk_node_spans(node, 0, lane, box->low.x, box->high.x),
                                     walk_node_spans(node, 1, lane, box->low.y, box->high.y)),
                              walk_node_spans(node, 2, lane, box->low.z, box->high.z)))
                << lane;
    }
    return bits;
}

void KPI_ON_LANES(kpi_mesh_cast_packets)(struct kpi_ray_packet *packets, uint32_t count);
bool KPI_ON_LANES(kpi_cloud_clears)(const struct kpi_cloud *cloud,
                                    const struct kpi_convex *triangle, float most_room);

#endif
#endif
