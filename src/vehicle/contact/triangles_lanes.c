// Finds the triangles that a tire is deepest in, a triangle to a lane. Once the list is full, each
// one that is added lets more of the rest be skipped, so a finely sampled road costs little more
// than a coarse one. All widths add the same triangles in the same order.
#include "vehicle/contact/triangles_lanes.h"
#include "geometry/mesh_walk.h"
#include "vehicle/contact/tire_support.h"

#if KPI_WIDTH <= KPI_MESH_PACKET

// Vectors are in the frame of the mesh or height field.
struct triangle_search {
    const struct kpi_tire_solid *tire;
    const struct kpi_solid *solid;
    uint32_t shape;
    struct kpi_tire_candidates *list;
    kp_position hub;
    kp_vec3 axle;
    kp_vec3 half;   // Of the tire's bounds, with the margin.
    kp_vec3 origin; // The hub is at origin + lost in the coordinates that a leaf has.
    kp_vec3 lost;
};

// The square of the distance from the hub beyond which nothing can enter the list.
KPI_INLINE float search_limit(const struct triangle_search *search)
{
    const float limit = kpi_max(search->tire->shape.bound - search->list->least_depth, 0);
    return limit * limit;
}

// From the hub.
KPI_INLINE lanes3 leaf_corner(const struct triangle_search *search,
                              const struct kpi_mesh_leaf *leaf, uint32_t corner, uint32_t lane)
{
    const lanes3 place = {l_load(&leaf->corners[corner][0][lane]),
                          l_load(&leaf->corners[corner][1][lane]),
                          l_load(&leaf->corners[corner][2][lane])};
    return l3_sub(l3_sub(place, l3_set(search->origin)), l3_set(search->lost));
}

// Where boxes, given from the hub, are near enough. Also returns their squared distances.
KPI_INLINE lane_mask boxes_are_near(const struct triangle_search *search, lanes3 low, lanes3 high,
                                    lanes *squares)
{
    const lanes3 gap = {l_at_least(l_max(low.x, l_neg(high.x)), 0),
                        l_at_least(l_max(low.y, l_neg(high.y)), 0),
                        l_at_least(l_max(low.z, l_neg(high.z)), 0)};
    const lanes3 beyond = l3_sub(gap, l3_set(search->half));
    const lane_mask within = l_at_most(l_max(l_max(beyond.x, beyond.y), beyond.z), l_zero());
    const lanes3 kept = l3_select(within, gap, l3_zero());
    *squares = l3_dot(kept, kept);
    return l_both(within, l_less(*squares, l_set(search_limit(search))));
}

KPI_INLINE lanes3 nearest_on_edges(lanes3 from, lanes3 edge)
{
    const lanes share =
        l_div(l_neg(l3_dot(from, edge)), l_at_least(l3_dot(edge, edge), KPI_NEGLIGIBLE));
    return l3_add_scaled(from, edge, l_clamp(share, l_zero(), l_one()));
}

// As kpi_tire_touch_guess(). A triangle that faces away gets the lowest float.
KPI_INLINE lanes triangle_depths(const struct triangle_search *search, const lanes3 *corners)
{
    const lanes3 edges[] = {l3_sub(corners[1], corners[0]), l3_sub(corners[2], corners[1]),
                            l3_sub(corners[0], corners[2])};
    const lanes3 area = l3_cross(edges[2], edges[0]);
    const lanes below = l3_dot(corners[0], area);
    lanes3 nearest = l3_scale(area, l_div(below, l_at_least(l3_dot(area, area), FLT_MIN)));
    lanes least = l_set(FLT_MAX);
    KPI_UNROLLED
    for (uint32_t k = 0; k < 3; k++) {
        const lanes3 on_edge = nearest_on_edges(corners[k], edges[k]);
        const lanes square = l3_dot(on_edge, on_edge);
        const lane_mask nearer =
            l_both(l_at_most(l3_dot(l3_cross(corners[k], edges[k]), area), l_zero()),
                   l_less(square, least));
        nearest = l3_select(nearer, on_edge, nearest);
        least = l_select(nearer, square, least);
    }
    const lanes distance = l_at_least(l3_length(nearest), KPI_NEGLIGIBLE);
    const lanes sine =
        l_min(l_div(l_abs(l3_dot(nearest, l3_set(search->axle))), distance), l_one());
    const lanes depth =
        l_sub(l_tire_support(l_tire_shape(&search->tire->shape), sine).reach, distance);
    return l_select(l_less(below, l_zero()), depth, l_set(-FLT_MAX));
}

static void add_triangle(const struct triangle_search *search, const struct kpi_mesh_leaf *leaf,
                         uint32_t lane, float depth)
{
    kp_vec3 corners[3];
    for (uint32_t k = 0; k < 3; k++) {
        const kp_vec3 place = kpi_sub(kpi_mesh_corner(leaf, lane, k), search->origin);
        corners[k] = kpi_apply(&search->solid->axes, kpi_sub(place, search->lost));
    }
    const struct kpi_tire_candidate candidate = {{.form = {.kind = KPI_SHAPE_TRIANGLE},
                                                  .center = search->tire->hub,
                                                  .axes = {corners[0], corners[1], corners[2]}},
                                                 depth,
                                                 search->shape,
                                                 leaf->tags[lane] % KPI_MATERIAL_SLOTS};
    kpi_candidates_add(search->list, &candidate);
}

// Only the first `count` lanes of the leaf are needed.
static void search_leaf(const struct triangle_search *search, const struct kpi_mesh_leaf *leaf,
                        uint32_t count)
{
    float depths[KPI_MESH_PACKET];
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < count; lane += KPI_WIDTH) {
        const lanes3 c[] = {leaf_corner(search, leaf, 0, lane), leaf_corner(search, leaf, 1, lane),
                            leaf_corner(search, leaf, 2, lane)};
        const lanes3 low = {l_min(l_min(c[0].x, c[1].x), c[2].x),
                            l_min(l_min(c[0].y, c[1].y), c[2].y),
                            l_min(l_min(c[0].z, c[1].z), c[2].z)};
        const lanes3 high = {l_max(l_max(c[0].x, c[1].x), c[2].x),
                             l_max(l_max(c[0].y, c[1].y), c[2].y),
                             l_max(l_max(c[0].z, c[1].z), c[2].z)};
        lanes squares;
        const lane_mask near = boxes_are_near(search, low, high, &squares);
        if (l_any(near)) {
            const lanes depth = triangle_depths(search, c);
            l_store(depths + lane, depth);
            bits |= l_bits(l_both(near, l_less(l_set(search->list->least_depth), depth))) << lane;
        }
    }
    for (bits &= (1U << count) - 1; bits != 0; bits &= bits - 1) {
        const uint32_t lane = kpi_lowest_bit(bits);
        if (depths[lane] > search->list->least_depth &&
            walk_takes(leaf->tags[lane], search->solid->slots)) {
            add_triangle(search, leaf, lane, depths[lane]);
        }
    }
}

struct search_stack {
    uint32_t count;
    uint32_t children[KPI_MESH_STACK];
    float squares[KPI_MESH_STACK]; // Of their distances.
};

// Leaves the nearest child on top.
KPI_INLINE void search_node(const struct triangle_search *search, const struct kpi_mesh_node *node,
                            struct search_stack *stack)
{
    float squares[KPI_MESH_PACKET];
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < KPI_MESH_PACKET; lane += KPI_WIDTH) {
        lanes3 ends[2];
        for (uint32_t end = 0; end < 2; end++) {
            const float(*bounds)[KPI_MESH_PACKET] = &node->bounds[(size_t)3 * end];
            const lanes3 place = {l_load(&bounds[0][lane]), l_load(&bounds[1][lane]),
                                  l_load(&bounds[2][lane])};
            ends[end] = l3_sub(l3_sub(place, l3_set(search->origin)), l3_set(search->lost));
        }
        lanes wide;
        bits |= l_bits(boxes_are_near(search, ends[0], ends[1], &wide)) << lane;
        l_store(squares + lane, wide);
    }
    for (const uint32_t first = stack->count; bits != 0; bits &= bits - 1) {
        const uint32_t lane = kpi_lowest_bit(bits);
        uint32_t place = stack->count++;
        if (place > first && stack->squares[place - 1] < squares[lane]) {
            stack->children[place] = stack->children[place - 1];
            stack->squares[place] = stack->squares[place - 1];
            place--;
        }
        stack->children[place] = node->children[lane];
        stack->squares[place] = squares[lane];
    }
}

static void search_mesh(struct triangle_search *search, const struct kpi_mesh *mesh)
{
    search->origin = kpi_narrow(search->hub);
    search->lost = kpi_offset(search->hub, kpi_widen(search->origin));
    struct search_stack stack;
    stack.count = 1;
    stack.children[0] = 0;
    stack.squares[0] = 0;
    while (stack.count > 0) {
        const uint32_t child = stack.children[--stack.count];
        if (stack.squares[stack.count] >= search_limit(search)) {
            continue;
        }
        if ((child & KPI_MESH_LEAF) != 0) {
            search_leaf(search, kpi_mesh_child(mesh, child), KPI_MESH_PACKET);
        } else {
            search_node(search, kpi_mesh_child(mesh, child), &stack);
        }
    }
}

static void search_row(const struct triangle_search *search, const struct kpi_height_field *field,
                       struct kpi_field_packet *packet, uint32_t row, struct kpi_cell_range columns)
{
    const float gap_z = kpi_gap_to_cells(row, field->spacing_z, search->hub.z);
    const float level = kpi_rounded(search->hub.y);
    const float lost = (float)(search->hub.y - level);
    const float over_all = kpi_max(-(field->shared.bounds.high.y - level - lost), 0);
    if (over_all * over_all + gap_z * gap_z >= search_limit(search)) {
        return;
    }
    for (uint32_t i = columns.first; i < columns.end; i++) {
        const float gap_x = kpi_gap_to_cells(i, field->spacing_x, search->hub.x);
        const struct kpi_field_cell cell = kpi_field_cell_at(field, i, row);
        const float *near = cell.near;
        const float *far = cell.far;
        const float low = kpi_min(kpi_min(near[0], near[1]), kpi_min(far[0], far[1]));
        const float high = kpi_max(kpi_max(near[0], near[1]), kpi_max(far[0], far[1]));
        const float gap_y = kpi_gap_to_span(low - level - lost, high - level - lost);
        if (gap_x * gap_x + gap_y * gap_y + gap_z * gap_z < search_limit(search)) {
            kpi_field_packet_add(packet, field, row, i, search->hub);
        }
        if (packet->count == KPI_MESH_PACKET) {
            search_leaf(search, &packet->leaf, packet->count);
            packet->count = 0;
        }
    }
}

// The rows go outward from the middle, where the deepest triangles most often are.
static void search_field(struct triangle_search *search, const struct kpi_height_field *field)
{
    search->origin = search->lost = KPI_ZERO;
    const kp_position hub = search->hub;
    const struct kpi_cell_range columns =
        kpi_cells_between((hub.x - search->half.x) * field->cells_per_x,
                          (hub.x + search->half.x) * field->cells_per_x, field->columns);
    const struct kpi_cell_range rows =
        kpi_cells_between((hub.z - search->half.z) * field->cells_per_z,
                          (hub.z + search->half.z) * field->cells_per_z, field->rows);
    struct kpi_field_packet packet = {.count = 0};
    const uint32_t middle = (rows.first + rows.end) / 2;
    for (uint32_t i = 0; i < rows.end - rows.first && search_limit(search) > 0; i++) {
        search_row(search, field, &packet, i % 2 == 0 ? middle + i / 2 : middle - (i + 1) / 2,
                   columns);
    }
    search_leaf(search, &packet.leaf, packet.count);
}

struct general_search {
    struct triangle_search search;
    struct kpi_field_packet packet;
};

static bool gather_triangle(void *context, const struct kpi_convex *triangle, uint32_t index,
                            uint32_t slot)
{
    (void)index;
    struct general_search *general = context;
    struct kpi_field_packet *packet = &general->packet;
    const kp_vec3 corners[] = {triangle->axes.x, triangle->axes.y, triangle->axes.z};
    for (uint32_t k = 0; k < 3; k++) {
        const kp_vec3 corner = kpi_sub(corners[k], general->search.tire->hub);
        packet->leaf.corners[k][0][packet->count] = corner.x;
        packet->leaf.corners[k][1][packet->count] = corner.y;
        packet->leaf.corners[k][2][packet->count] = corner.z;
    }
    packet->leaf.tags[packet->count++] = slot;
    if (packet->count == KPI_MESH_PACKET) {
        search_leaf(&general->search, &packet->leaf, packet->count);
        packet->count = 0;
    }
    return true;
}

// The triangles of a solid that is not plain come in the world's axes.
static void search_general(const struct kpi_tire_solid *tire, const struct kpi_solid *solid,
                           uint32_t shape, struct kpi_tire_candidates *list)
{
    const struct kpi_solid frame = {.axes = KPI_UNIT_MATRIX, .slots = solid->slots};
    const struct kpi_box box = kpi_box_grow(kpi_tire_bounds(tire), kpi_max(-list->least_depth, 0));
    struct general_search general = {.search = {.tire = tire,
                                                .solid = &frame,
                                                .shape = shape,
                                                .list = list,
                                                .axle = tire->axle,
                                                .half = kpi_box_half(box)}};
    (void)kpi_solid_bare_triangles(solid, box, gather_triangle, &general);
    search_leaf(&general.search, &general.packet.leaf, general.packet.count);
}

static void find_tire_triangles(const struct kpi_tire_solid *tire, const struct kpi_solid *solid,
                                uint32_t shape, struct kpi_tire_candidates *list)
{
    if (!kpi_solid_is_plain(solid)) {
        search_general(tire, solid, shape, list);
        return;
    }
    struct triangle_search search = {
        .tire = tire,
        .solid = solid,
        .shape = shape,
        .list = list,
        .hub = kpi_unapply_wide(&solid->axes, kpi_wide_sub(kpi_widen(tire->hub), solid->center)),
        .axle = kpi_unapply(&solid->axes, tire->axle)};
    const struct kpi_tire_solid own = {tire->shape, KPI_ZERO, search.axle};
    search.half = kpi_box_grow(kpi_tire_bounds(&own), kpi_max(-list->least_depth, 0)).high;
    if (solid->form.kind == KP_SHAPE_MESH) {
        search_mesh(&search, kpi_mesh_of(solid->form.geometry));
    } else {
        search_field(&search, kpi_height_field_of(solid->form.geometry));
    }
}

const struct kpi_triangles_kernel KPI_TRIANGLES_KERNEL = {find_tire_triangles,
                                                          KPI_ON_LANES(kpi_triangles_find_faces)};

#endif
