// Makes faces of the triangles near a vehicle's wheels, a triangle to a lane. All widths add the
// same faces in the same order.
#include "geometry/height_field.h"
#include "geometry/mesh_walk.h"
#include "solver/solver_bodies.h"
#include "vehicle/contact/faces.h"
#include "vehicle/contact/triangles_lanes.h"

#if KPI_WIDTH <= KPI_MESH_PACKET

// A ball over more cells of a height field would hold too many of their triangles.
#define MOST_FACE_CELLS 30U

struct face_walk {
    struct kpi_face_search *search;
    kp_position chassis; // In the terrain's frame.
    kp_vec3 origin;      // The chassis is at origin + lost in the coordinates that a leaf has.
    kp_vec3 lost;

    // On a mesh, and in its frame, with room for rounding.
    const struct kpi_mesh *mesh;
    struct kpi_box box; // Around all the balls.
    struct {
        kp_vec3 center;
        float radius_squared;
    } balls[KP_MAX_WHEELS];
    uint32_t count;
    uint32_t children[KPI_MESH_STACK];
    uint32_t wheels[KPI_MESH_STACK]; // A bit for each whose ball may reach that child.
};

struct triangle_faces {
    KPI_FACE(lanes, lanes3)
};

KPI_INLINE lanes3 load_places(const float (*rows)[KPI_MESH_PACKET], uint32_t lane)
{
    return (lanes3){l_load(&rows[0][lane]), l_load(&rows[1][lane]), l_load(&rows[2][lane])};
}

KPI_INLINE kp_vec3 into_terrain(const struct kpi_face_terrain *terrain, kp_vec3 vector)
{
    return terrain->is_turned ? kpi_unapply(&terrain->solid.axes, vector) : vector;
}

// `side` runs from `corner`, and `normal` is the triangle's.
KPI_INLINE void set_side_plane(struct triangle_faces *faces, uint32_t index, lanes3 corner,
                               lanes3 side, lanes3 normal)
{
    const lanes3 out = l3_cross(l3_unit(side), normal);
    faces->planes[index].normal = out;
    faces->planes[index].offset = l3_dot(out, corner);
}

// Returns which have an area.
KPI_INLINE lane_mask make_triangle_faces(const struct face_walk *walk,
                                         const struct kpi_mesh_leaf *leaf, uint32_t lane,
                                         struct triangle_faces *faces)
{
    const lanes3 first = load_places(leaf->corners[0], lane);
    lanes3 corner = l3_sub(l3_sub(first, l3_set(walk->origin)), l3_set(walk->lost));
    lanes3 ahead = l3_sub(load_places(leaf->corners[1], lane), first);
    lanes3 behind = l3_sub(first, load_places(leaf->corners[2], lane));
    if (walk->search->terrain.is_turned) {
        const struct kpi_matrix *own = &walk->search->terrain.solid.axes;
        const lanes3x3 axes = {l3_set(own->x), l3_set(own->y), l3_set(own->z)};
        corner = l3_apply(&axes, corner);
        ahead = l3_apply(&axes, ahead);
        behind = l3_apply(&axes, behind);
    }
    const lanes3 area = l3_cross(behind, ahead);
    const lanes3 normal = l3_unit(area);
    faces->planes[0].normal = normal;
    faces->planes[0].offset = l3_dot(normal, corner);
    set_side_plane(faces, 1, corner, ahead, normal);
    set_side_plane(faces, 2, l3_add(corner, ahead), l3_sub(l3_sub(l3_zero(), ahead), behind),
                   normal);
    set_side_plane(faces, 3, corner, behind, normal);
    return l_positive(l3_dot(area, area));
}

// Beyond a corner, this takes in a little more than the ball.
KPI_INLINE lane_mask faces_are_in_ball(const struct triangle_faces *faces,
                                       const struct kpi_face_ball *ball)
{
    lanes heights[4];
    KPI_UNROLLED
    for (uint32_t k = 0; k < 4; k++) {
        heights[k] =
            l_sub(l3_dot(faces->planes[k].normal, l3_set(ball->center)), faces->planes[k].offset);
    }
    const lanes beside = l_at_least(l_max(l_max(heights[1], heights[2]), heights[3]), 0);
    return l_less(l_add_mul(l_square(heights[0]), beside, beside),
                  l_set(ball->radius * ball->radius));
}

// `width` is the search's.
KPI_INLINE void add_faces_of_bits(struct kpi_face_search *search, uint32_t wheel,
                                  const struct triangle_faces *faces, const uint32_t *tags,
                                  uint32_t bits, size_t width)
{
    for (; bits != 0; bits &= bits - 1) {
        const uint32_t lane = kpi_lowest_bit(bits);
        if (walk_takes(tags[lane], search->terrain.solid.slots)) {
            kpi_face_add(search, wheel, (const float *)faces + lane, KPI_WIDTH, width,
                         search->terrain.shape, tags[lane] % KPI_MATERIAL_SLOTS);
        }
    }
}

// `offered` has, for each of the `wheels`, a bit for each triangle that it may take; null for all.
static void add_leaf_faces(const struct face_walk *walk, const struct kpi_mesh_leaf *leaf,
                           uint32_t wheels, const uint8_t *offered)
{
    struct kpi_face_search *search = walk->search;
    for (uint32_t first = 0; first < KPI_MESH_PACKET; first += KPI_WIDTH) {
        struct triangle_faces faces;
        const lane_mask real = make_triangle_faces(walk, leaf, first, &faces);
        for (uint32_t left = wheels & search->wheels; left != 0; left &= left - 1) {
            const uint32_t wheel = kpi_lowest_bit(left);
            uint32_t bits = l_bits(l_both(real, faces_are_in_ball(&faces, &search->balls[wheel])));
            bits &= offered != NULL ? (uint32_t)offered[wheel] >> first : UINT32_MAX;
            // The widest of these kernels also works for lanes that are wider still.
            if (KPI_WIDTH == KPI_MESH_PACKET && search->width != KPI_WIDTH) {
                add_faces_of_bits(search, wheel, &faces, leaf->tags, bits, KPI_WIDEST_LANES);
            } else {
                add_faces_of_bits(search, wheel, &faces, leaf->tags + first, bits, KPI_WIDTH);
            }
        }
    }
}

// Sets, for each child in `children`, a bit for each of the `wheels` whose ball reaches its box.
KPI_INLINE void share_out_children(const struct face_walk *walk, const struct kpi_mesh_node *node,
                                   uint32_t children, uint32_t wheels, uint32_t *takers)
{
    memset(takers, 0, KPI_MESH_PACKET * sizeof *takers);
    for (uint32_t first = 0; first < KPI_MESH_PACKET; first += KPI_WIDTH) {
        const lanes3 low = load_places(&node->bounds[0], first);
        const lanes3 high = load_places(&node->bounds[3], first);
        for (uint32_t left = wheels; left != 0; left &= left - 1) {
            const uint32_t wheel = kpi_lowest_bit(left);
            const lanes3 center = l3_set(walk->balls[wheel].center);
            const lanes3 gap = l3_sub(center, (lanes3){l_clamp(center.x, low.x, high.x),
                                                       l_clamp(center.y, low.y, high.y),
                                                       l_clamp(center.z, low.z, high.z)});
            uint32_t bits =
                l_bits(l_less(l3_dot(gap, gap), l_set(walk->balls[wheel].radius_squared))) << first;
            for (bits &= children; bits != 0; bits &= bits - 1) {
                takers[kpi_lowest_bit(bits)] |= 1U << wheel;
            }
        }
    }
}

KPI_INLINE void stack_child(struct face_walk *walk, uint32_t child, uint32_t wheels)
{
    walk_prefetch(walk->mesh, child);
    walk->children[walk->count] = child;
    walk->wheels[walk->count++] = wheels;
}

// Goes down for as long as the box overlaps one child only.
KPI_INLINE uint32_t descend_top(const struct kpi_mesh *mesh, const struct kpi_box *box)
{
    uint32_t child = 0;
    while ((child & KPI_MESH_LEAF) == 0) {
        const struct kpi_mesh_node *node = kpi_mesh_child(mesh, child);
        const uint32_t children = walk_box_node(node, box);
        if (children == 0 || (children & (children - 1)) != 0) {
            break;
        }
        child = node->children[kpi_lowest_bit(children)];
    }
    return child;
}

static void start_on_mesh(struct face_walk *walk)
{
    const struct kpi_face_search *search = walk->search;
    const struct kpi_face_terrain *terrain = &search->terrain;
    const kp_vec3 origin = walk->origin = kpi_narrow(walk->chassis);
    walk->lost = kpi_offset(walk->chassis, kpi_widen(origin));
    walk->mesh = kpi_mesh_of(terrain->solid.form.geometry);
    const kp_vec3 middle = into_terrain(terrain, kpi_box_center(search->box));
    const kp_vec3 half = terrain->is_turned
                             ? kpi_unturned_extents(&terrain->solid.axes, kpi_box_half(search->box))
                             : kpi_box_half(search->box);
    const float slack =
        8 * FLT_EPSILON *
        kpi_largest(kpi_add(kpi_add(kpi_absolute(origin), kpi_absolute(middle)), half));
    walk->box = kpi_box_around(kpi_add(origin, middle), kpi_add(half, kpi_splat(slack)));
    for (uint32_t left = search->wheels; left != 0; left &= left - 1) {
        const uint32_t wheel = kpi_lowest_bit(left);
        const float radius = search->balls[wheel].radius + slack;
        walk->balls[wheel].center =
            kpi_add(origin, into_terrain(terrain, search->balls[wheel].center));
        walk->balls[wheel].radius_squared = radius * radius;
    }
    stack_child(walk, descend_top(walk->mesh, &walk->box), UINT32_MAX);
}

// Tries one node or leaf.
KPI_INLINE void step_on_mesh(struct face_walk *walk)
{
    const uint32_t child = walk->children[--walk->count];
    const uint32_t wheels = walk->wheels[walk->count] & walk->search->wheels;
    if (wheels == 0) {
        return;
    }
    if ((child & KPI_MESH_LEAF) != 0) {
        add_leaf_faces(walk, kpi_mesh_child(walk->mesh, child), wheels, NULL);
        return;
    }
    const struct kpi_mesh_node *node = kpi_mesh_child(walk->mesh, child);
    uint32_t children = walk_box_node(node, &walk->box);
    uint32_t takers[KPI_MESH_PACKET];
    share_out_children(walk, node, children, wheels, takers);
    for (; children != 0; children &= children - 1) {
        const uint32_t lane = kpi_lowest_bit(children);
        if (takers[lane] != 0) {
            stack_child(walk, node->children[lane], takers[lane]);
        }
    }
}

// Triangles of a height field, each gathered for one wheel.
struct field_faces {
    struct kpi_field_packet packet;
    uint32_t wheels;
    uint8_t offered[KP_MAX_WHEELS];
};

static void flush_field_faces(const struct face_walk *walk, struct field_faces *gathered)
{
    add_leaf_faces(walk, &gathered->packet.leaf, gathered->wheels, gathered->offered);
    gathered->packet.count = gathered->wheels = 0;
    memset(gathered->offered, 0, sizeof gathered->offered);
}

static void gather_wheel_cells(const struct face_walk *walk, const struct kpi_height_field *field,
                               uint32_t wheel, struct field_faces *gathered)
{
    const struct kpi_face_ball *ball = &walk->search->balls[wheel];
    const kp_position center =
        kpi_displace(walk->chassis, into_terrain(&walk->search->terrain, ball->center));
    const float radius = ball->radius;
    const struct kpi_cell_range columns =
        kpi_cells_between((center.x - radius) * field->cells_per_x,
                          (center.x + radius) * field->cells_per_x, field->columns);
    const struct kpi_cell_range rows =
        kpi_cells_between((center.z - radius) * field->cells_per_z,
                          (center.z + radius) * field->cells_per_z, field->rows);
    if ((uint64_t)(columns.end - columns.first) * (rows.end - rows.first) > MOST_FACE_CELLS) {
        walk->search->wheels &= ~(1U << wheel);
        return;
    }
    for (uint32_t row = rows.first; row < rows.end; row++) {
        for (uint32_t column = columns.first; column < columns.end; column++) {
            gathered->wheels |= 1U << wheel;
            gathered->offered[wheel] |= (uint8_t)(3U << gathered->packet.count);
            kpi_field_packet_add(&gathered->packet, field, row, column, walk->chassis);
            if (gathered->packet.count == KPI_MESH_PACKET) {
                flush_field_faces(walk, gathered);
            }
        }
    }
}

static void find_field_faces(const struct face_walk *walk, const struct kpi_height_field *field)
{
    struct field_faces gathered = {.wheels = 0};
    for (uint32_t left = walk->search->wheels; left != 0; left &= left - 1) {
        gather_wheel_cells(walk, field, kpi_lowest_bit(left), &gathered);
    }
    if (gathered.wheels != 0) {
        flush_field_faces(walk, &gathered);
    }
}

// A height field is done with at once.
static void start_face_walk(struct face_walk *walk, struct kpi_face_search *search)
{
    const struct kpi_solid *solid = &search->terrain.solid;
    walk->count = 0;
    if (!search->has_terrain || search->wheels == 0) {
        return;
    }
    const kp_position chassis = kpi_wide_sub(*search->origin, solid->center);
    walk->search = search;
    walk->chassis = search->terrain.is_turned ? kpi_unapply_wide(&solid->axes, chassis) : chassis;
    if (solid->form.kind == KP_SHAPE_MESH) {
        start_on_mesh(walk);
    } else {
        walk->origin = walk->lost = KPI_ZERO;
        find_field_faces(walk, kpi_height_field_of(solid->form.geometry));
    }
}

// The walks take one step each in turn, so that one works while another waits for memory.
void KPI_ON_LANES(kpi_triangles_find_faces)(struct kpi_face_search *searches, uint32_t count)
{
    struct face_walk walks[KPI_FACE_SEARCHES];
    for (uint32_t i = 0; i < count; i++) {
        start_face_walk(&walks[i], &searches[i]);
    }
    for (bool walking = true; walking;) {
        walking = false;
        for (uint32_t i = 0; i < count; i++) {
            if (walks[i].count > 0) {
                step_on_mesh(&walks[i]);
                walking = true;
            }
        }
    }
}

#endif
