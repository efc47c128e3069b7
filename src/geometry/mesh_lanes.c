// Walks a mesh's tree with rays and with boxes.
#include "geometry/mesh_walk.h"

#if KPI_WIDTH <= KPI_MESH_PACKET

// A ray, spread over the lanes.
struct walk_ray {
    lanes3 near_origin; // Moved forward and back by the rounding error, which grows every box.
    lanes3 far_origin;
    lanes3 reciprocal;
    uint32_t near_rows[3];
    uint32_t far_rows[3];
    struct walk_line line;
};

struct walk_entry {
    float distance;
    uint32_t child;
};

// For a box with these half extents. Leaves the line unset.
KPI_INLINE void walk_prepare(const struct kpi_mesh *mesh, kp_vec3 origin, kp_vec3 half,
                             kp_vec3 direction, struct walk_ray *wide)
{
    const kp_vec3 reciprocal = kpi_reciprocal(direction);
    const float slack = 4 * FLT_EPSILON * (mesh->shared.reach + kpi_largest(kpi_absolute(origin)));
    const lanes3 signs = l3_set(reciprocal);
    const lanes3 sizes = l3_set(kpi_add(half, kpi_splat(slack)));
    const lanes3 ahead = {l_odd(sizes.x, signs.x), l_odd(sizes.y, signs.y),
                          l_odd(sizes.z, signs.z)};
    wide->near_origin = l3_add(l3_set(origin), ahead);
    wide->far_origin = l3_sub(l3_set(origin), ahead);
    wide->reciprocal = signs;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const uint32_t backward = 3 * (uint32_t)(kpi_part(reciprocal, axis) < 0);
        wide->near_rows[axis] = axis + backward;
        wide->far_rows[axis] = axis + 3 - backward;
    }
}

KPI_INLINE lanes3 walk_planes(const struct kpi_mesh_node *node, const uint32_t *rows, uint32_t lane)
{
    return (lanes3){l_load(&node->bounds[rows[0]][lane]), l_load(&node->bounds[rows[1]][lane]),
                    l_load(&node->bounds[rows[2]][lane])};
}

// Returns a bit for each child that the ray enters within `limit`.
KPI_INLINE uint32_t walk_enter(const struct kpi_mesh_node *node, const struct walk_ray *ray,
                               float limit, float *distances)
{
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < KPI_MESH_PACKET; lane += KPI_WIDTH) {
        const lanes3 in = l3_times(
            l3_sub(walk_planes(node, ray->near_rows, lane), ray->near_origin), ray->reciprocal);
        const lanes3 out = l3_times(l3_sub(walk_planes(node, ray->far_rows, lane), ray->far_origin),
                                    ray->reciprocal);
        const lanes enter = l_max(l_max(in.x, in.y), l_max(in.z, l_zero()));
        const lanes leave = l_min(l_min(out.x, out.y), l_min(out.z, l_set(limit)));
        l_store(distances + lane, enter);
        bits |= l_bits(l_at_most(enter, leave)) << lane;
    }
    return bits;
}

// Returns the nearest of the children in `bits`, and stacks the others.
KPI_INLINE uint32_t walk_descend(const struct kpi_mesh_node *node, uint32_t bits,
                                 const float *distances, struct walk_entry *stack, uint32_t *count)
{
    uint32_t nearest = kpi_lowest_bit(bits);
    for (bits &= bits - 1; bits != 0; bits &= bits - 1) {
        const uint32_t lane = kpi_lowest_bit(bits);
        const uint32_t farther = distances[lane] < distances[nearest] ? nearest : lane;
        nearest ^= lane ^ farther;
        stack[(*count)++] = (struct walk_entry){distances[farther], node->children[farther]};
    }
    return node->children[nearest];
}

// A ray on its way through the tree.
struct walk_state {
    struct walk_ray wide;
    uint32_t child; // The next to try.
    uint32_t count;
    struct walk_entry stack[KPI_MESH_STACK];
};

KPI_INLINE void walk_start(const struct kpi_mesh *mesh, const struct kpi_terrain_ray *ray,
                           struct walk_state *state)
{
    const kp_vec3 origin = kpi_narrow(ray->origin);
    walk_prepare(mesh, origin, KPI_ZERO, ray->direction, &state->wide);
    state->wide.line =
        (struct walk_line){kpi_shear_of(ray->direction), {origin.x, origin.y, origin.z}};
    state->child = 0;
    state->count = 0;
}

// Tries one node or leaf. Returns false if that was the last.
KPI_INLINE bool walk_step(const struct kpi_mesh *mesh, struct kpi_terrain_ray *ray,
                          struct walk_state *state)
{
    if ((state->child & KPI_MESH_LEAF) != 0) {
        walk_ray_leaf(kpi_mesh_child(mesh, state->child), &state->wide.line, ray->slots,
                      ray->fronts_only, &ray->distance, &ray->tag, &ray->normal);
    } else {
        const struct kpi_mesh_node *node = kpi_mesh_child(mesh, state->child);
        float distances[KPI_MESH_PACKET];
        const uint32_t bits = walk_enter(node, &state->wide, ray->distance, distances);
        if (bits != 0) {
            state->child = walk_descend(node, bits, distances, state->stack, &state->count);
            return true;
        }
    }
    while (state->count > 0) {
        const struct walk_entry entry = state->stack[--state->count];
        if (entry.distance <= ray->distance) {
            state->child = entry.child;
            return true;
        }
    }
    return false;
}

static void KPI_ON_LANES(walk_ray)(const struct kpi_mesh *mesh, struct kpi_terrain_ray *ray)
{
    struct walk_state state;
    walk_start(mesh, ray, &state);
    for (uint32_t fetched = 0; walk_step(mesh, ray, &state); fetched = state.count) {
        for (; fetched < state.count; fetched++) {
            walk_prefetch(mesh, state.stack[fetched].child);
        }
    }
}

KPI_INLINE lane_mask walk_leaf_spans(const struct kpi_mesh_leaf *leaf, uint32_t axis, uint32_t lane,
                                     float low, float high)
{
    const lanes a = l_load(&leaf->corners[0][axis][lane]);
    const lanes b = l_load(&leaf->corners[1][axis][lane]);
    const lanes c = l_load(&leaf->corners[2][axis][lane]);
    return walk_spans(l_min(l_min(a, b), c), l_max(l_max(a, b), c), low, high);
}

// Rays that are close together share the top of their way: down to where the box around them all
// overlaps more than one child.
KPI_INLINE uint32_t walk_shared_start(const struct kpi_mesh *const *meshes,
                                      const struct kpi_terrain_ray *rays, uint32_t count)
{
    const struct kpi_mesh *mesh = meshes[0];
    struct kpi_box box = KPI_EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        const kp_vec3 origin = kpi_narrow(rays[i].origin);
        box = kpi_box_include(kpi_box_include(box, origin),
                              kpi_add_scaled(origin, rays[i].direction, rays[i].distance));
        if (meshes[i] != mesh || kpi_largest(kpi_box_half(box)) > mesh->shared.reach / 8) {
            return 0;
        }
    }
    box = kpi_box_grow(box, 16 * FLT_EPSILON *
                                (mesh->shared.reach + kpi_largest(kpi_absolute(box.low))));
    uint32_t start = 0;
    while ((start & KPI_MESH_LEAF) == 0) {
        const struct kpi_mesh_node *node = kpi_mesh_child(mesh, start);
        const uint32_t bits = walk_box_node(node, &box);
        if (bits == 0 || (bits & (bits - 1)) != 0) {
            break;
        }
        start = node->children[kpi_lowest_bit(bits)];
    }
    return start;
}

// The rays take one step each in turn. Processors without lanes have small stacks and no cache to
// wait for, so there they go one by one.
static void KPI_ON_LANES(walk_rays)(const struct kpi_mesh *const *meshes,
                                    struct kpi_terrain_ray *rays, uint32_t count)
{
#if KPI_WIDTH == 1
    for (uint32_t i = 0; i < count; i++) {
        KPI_ON_LANES(walk_ray)(meshes[i], &rays[i]);
    }
#else
    struct walk_state states[KPI_RAYS_AT_ONCE];
    const uint32_t start = walk_shared_start(meshes, rays, count);
    for (uint32_t i = 0; i < count; i++) {
        walk_start(meshes[i], &rays[i], &states[i]);
        states[i].child = start;
    }
    for (uint32_t walking = (1U << count) - 1; walking != 0;) {
        for (uint32_t bits = walking; bits != 0; bits &= bits - 1) {
            const uint32_t i = kpi_lowest_bit(bits);
            if (walk_step(meshes[i], &rays[i], &states[i])) {
                walk_prefetch(meshes[i], states[i].child);
            } else {
                walking &= ~(1U << i);
            }
        }
    }
#endif
}

KPI_INLINE bool walk_box_leaf(const struct kpi_mesh *mesh, const struct kpi_mesh_leaf *leaf,
                              const struct kpi_box *box, uint32_t slots, kpi_corner_visitor visit,
                              void *context)
{
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < KPI_MESH_PACKET; lane += KPI_WIDTH) {
        bits |= l_bits(l_both(l_both(walk_leaf_spans(leaf, 0, lane, box->low.x, box->high.x),
                                     walk_leaf_spans(leaf, 1, lane, box->low.y, box->high.y)),
                              walk_leaf_spans(leaf, 2, lane, box->low.z, box->high.z)))
                << lane;
    }
    for (; bits != 0; bits &= bits - 1) {
        const uint32_t lane = kpi_lowest_bit(bits);
        const uint32_t tag = leaf->tags[lane];
        if (walk_takes(tag, slots)) {
            const kp_position corners[] = {kpi_widen(kpi_mesh_corner(leaf, lane, 0)),
                                           kpi_widen(kpi_mesh_corner(leaf, lane, 1)),
                                           kpi_widen(kpi_mesh_corner(leaf, lane, 2))};
            if (visit == NULL ||
                !visit(context, corners, tag, mesh->sharp_edges[tag / KPI_MATERIAL_SLOTS])) {
                return false;
            }
        }
    }
    return true;
}

static bool KPI_ON_LANES(walk_box)(const struct kpi_mesh *mesh, const struct kpi_box *given,
                                   uint32_t slots, kpi_corner_visitor visit, void *context)
{
    // Not even an endless box may overlap a child that is not there.
    const struct kpi_box box = {kpi_upper(given->low, mesh->shared.bounds.low),
                                kpi_lower(given->high, mesh->shared.bounds.high)};
    uint32_t stack[KPI_MESH_STACK];
    uint32_t count = 0;
    stack[count++] = 0;
    while (count > 0) {
        const uint32_t child = stack[--count];
        if ((child & KPI_MESH_LEAF) != 0) {
            if (!walk_box_leaf(mesh, kpi_mesh_child(mesh, child), &box, slots, visit, context)) {
                return false;
            }
            continue;
        }
        const struct kpi_mesh_node *node = kpi_mesh_child(mesh, child);
        for (uint32_t bits = walk_box_node(node, &box); bits != 0; bits &= bits - 1) {
            stack[count] = node->children[kpi_lowest_bit(bits)];
            walk_prefetch(mesh, stack[count++]);
        }
    }
    return true;
}

// The bounds of a leaf's triangles, as if they were a node's children.
KPI_INLINE void walk_leaf_bounds(const struct kpi_mesh_leaf *leaf, struct kpi_mesh_node *node)
{
    for (uint32_t axis = 0; axis < 3; axis++) {
        for (uint32_t lane = 0; lane < KPI_MESH_PACKET; lane += KPI_WIDTH) {
            const lanes a = l_load(&leaf->corners[0][axis][lane]);
            const lanes b = l_load(&leaf->corners[1][axis][lane]);
            const lanes c = l_load(&leaf->corners[2][axis][lane]);
            l_store(&node->bounds[axis][lane], l_min(l_min(a, b), c));
            l_store(&node->bounds[axis + 3][lane], l_max(l_max(a, b), c));
        }
    }
}

KPI_INLINE void walk_cast_leaf(const struct kpi_mesh_leaf *leaf, const struct kpi_mesh_cast *cast,
                               const struct walk_ray *wide, kpi_corner_visitor visit, void *context)
{
    uint32_t lowest = KPI_NONE;
    KPI_UNROLLED
    for (uint32_t lane = 0; lane < KPI_MESH_PACKET; lane++) {
        lowest = kpi_min_u32(leaf->tags[lane], lowest);
    }
    if (lowest / KPI_MATERIAL_SLOTS >= *cast->below) {
        return;
    }
    struct kpi_mesh_node bounds;
    float distances[KPI_MESH_PACKET];
    walk_leaf_bounds(leaf, &bounds);
    for (uint32_t bits = walk_enter(&bounds, wide, *cast->reach, distances); bits != 0;
         bits &= bits - 1) {
        const uint32_t lane = kpi_lowest_bit(bits);
        if (leaf->tags[lane] / KPI_MATERIAL_SLOTS < *cast->below &&
            distances[lane] <= *cast->reach && walk_takes(leaf->tags[lane], cast->slots)) {
            const kp_position corners[] = {kpi_widen(kpi_mesh_corner(leaf, lane, 0)),
                                           kpi_widen(kpi_mesh_corner(leaf, lane, 1)),
                                           kpi_widen(kpi_mesh_corner(leaf, lane, 2))};
            (void)visit(context, corners, leaf->tags[lane], 0);
        }
    }
}

// A box that stands still needs all that it meets. So it takes the first of its entries in the
// order in which they came, which gives each time to arrive from memory.
enum {
    WALK_QUEUED = 64
};

static void KPI_ON_LANES(walk_cast)(const struct kpi_mesh *mesh, const struct kpi_mesh_cast *cast,
                                    kpi_corner_visitor visit, void *context)
{
    struct walk_ray wide;
    walk_prepare(mesh, kpi_box_center(cast->start), kpi_box_half(cast->start), cast->direction,
                 &wide);
    const uint32_t queued = kpi_length_squared(cast->direction) > 0 ? 0 : WALK_QUEUED;
    struct walk_entry stack[WALK_QUEUED + KPI_MESH_STACK];
    uint32_t count = 0;
    stack[count++] = (struct walk_entry){0, 0};
    for (uint32_t first = 0; first < count;) {
        const struct walk_entry entry = stack[count + KPI_MESH_PACKET < queued ? first++ : --count];
        if (entry.distance > *cast->reach) {
            continue;
        }
        if ((entry.child & KPI_MESH_LEAF) != 0) {
            walk_cast_leaf(kpi_mesh_child(mesh, entry.child), cast, &wide, visit, context);
            continue;
        }
        const struct kpi_mesh_node *node = kpi_mesh_child(mesh, entry.child);
        float distances[KPI_MESH_PACKET];
        const uint32_t bits = walk_enter(node, &wide, *cast->reach, distances);
        for (uint32_t left = bits; left != 0; left &= left - 1) {
            const uint32_t child = node->children[kpi_lowest_bit(left)];
            walk_prefetch(mesh, child);
            if (queued > 0) {
                stack[count++] = (struct walk_entry){0, child};
            }
        }
        if (bits != 0 && queued == 0) {
            const uint32_t nearest = walk_descend(node, bits, distances, stack, &count);
            stack[count++] = (struct walk_entry){entry.distance, nearest};
        }
    }
}

const struct kpi_mesh_kernels KPI_ON_LANES(kpi_mesh_kernels) = {
    KPI_ON_LANES(walk_ray), KPI_ON_LANES(walk_rays), KPI_ON_LANES(kpi_mesh_cast_packets),
    KPI_ON_LANES(walk_box), KPI_ON_LANES(walk_cast), KPI_ON_LANES(kpi_cloud_clears)};

#endif
