// Makes faces of the triangles near a vehicle's wheels, a triangle to a lane. All widths add the
// same faces in the same order.
#include "geometry/height_field.h"
#include "geometry/mesh_walk.h"
#include "solver/solver_bodies.h"
#include "vehicle/contact/faces.h"
#include "vehicle/contact/triangles_lanes.h"

#if KPI_WIDTH <= KPI_MESH_PACKET

// A ball that is wider, in cells of a height field, would hold too many of their triangles.
#define MOST_FACE_CELLS 8U

struct face_walk {
    struct kpi_face_search *search;
    kp_position chassis; // In the frame of the terrain's geometry.
    kp_vec3 origin;      // The chassis is at origin + lost in the coordinates that a leaf has.
    kp_vec3 lost;

    // On a mesh, and in its frame, with room for rounding.
    const struct kpi_mesh *mesh;
    struct kpi_box box; // Around all the balls.
    struct {
        float center[3][KPI_WIDTH];
        float radius_squared[KPI_WIDTH]; // m^2
    } balls[KP_MAX_WHEELS / KPI_WIDTH];  // A wheel to a lane.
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

// From the world's axes to the geometry's, and to its scale.
KPI_INLINE kp_vec3 into_terrain(const struct kpi_face_terrain *terrain, kp_vec3 vector)
{
    return terrain->is_mapped ? kpi_times(kpi_unapply(&terrain->solid.axes, vector),
                                          kpi_reciprocal(terrain->scale))
                              : vector;
}

// Turns over the faces for which `side` is negative.
KPI_INLINE void turn_faces_over(struct triangle_faces *faces, lanes side)
{
    const lanes3 normal = faces->planes[0].normal;
    faces->planes[0].normal =
        (lanes3){l_odd(normal.x, side), l_odd(normal.y, side), l_odd(normal.z, side)};
    faces->planes[0].offset = l_odd(faces->planes[0].offset, side);
}

// `side` runs from `corner`, and `normal` is the triangle's.
KPI_INLINE void set_side_plane(struct triangle_faces *faces, uint32_t index, lanes3 corner,
                               lanes3 side, lanes3 normal)
{
    const lanes3 out = l3_cross(l3_unit(side), normal);
    faces->planes[index].normal = out;
    faces->planes[index].offset = l3_dot(out, corner);
}

// Returns which have an area. Of two sides, the upper is the face.
KPI_INLINE lane_mask make_triangle_faces(const struct face_walk *walk,
                                         const struct kpi_mesh_leaf *leaf, uint32_t lane,
                                         struct triangle_faces *faces)
{
    const lanes3 first = load_places(leaf->corners[0], lane);
    lanes3 corner = l3_sub(l3_sub(first, l3_set(walk->origin)), l3_set(walk->lost));
    lanes3 ahead = l3_sub(load_places(leaf->corners[1], lane), first);
    lanes3 behind = l3_sub(first, load_places(leaf->corners[2], lane));
    const struct kpi_face_terrain *terrain = &walk->search->terrain;
    if (terrain->is_mapped) {
        const struct kpi_matrix *own = &terrain->solid.axes;
        const lanes3x3 axes = {l3_set(kpi_scale(own->x, terrain->scale.x)),
                               l3_set(kpi_scale(own->y, terrain->scale.y)),
                               l3_set(kpi_scale(own->z, terrain->scale.z))};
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
    if (terrain->solid.two_sided) {
        turn_faces_over(faces, l3_dot(normal, l3_set(walk->search->up)));
    } else if (kpi_form_is_mirrored(&terrain->solid.form)) {
        turn_faces_over(faces, l_set(-1));
    }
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

// Those of the `wheels` whose balls reach the box of one of a node's children.
KPI_INLINE uint32_t wheels_near_child(const struct face_walk *walk,
                                      const struct kpi_mesh_node *node, uint32_t child,
                                      uint32_t wheels)
{
    uint32_t near = 0;
    for (uint32_t set = 0, left = wheels; left != 0; set++, left >>= KPI_WIDTH) {
        lanes square = l_zero();
        KPI_UNROLLED
        for (uint32_t axis = 0; axis < 3; axis++) {
            const lanes center = l_load(walk->balls[set].center[axis]);
            const lanes nearest = l_clamp(center, l_set(node->bounds[axis][child]),
                                          l_set(node->bounds[axis + 3][child]));
            const lanes gap =
                l_scale(l_sub(center, nearest), kpi_part(walk->search->terrain.scale, axis));
            square = l_add_mul(square, gap, gap);
        }
        near |= l_bits(l_less(square, l_load(walk->balls[set].radius_squared))) << set * KPI_WIDTH;
    }
    return near & wheels;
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
    const kp_vec3 size = kpi_absolute(terrain->scale);
    const kp_vec3 half =
        terrain->is_mapped
            ? kpi_times(kpi_unturned_extents(&terrain->solid.axes, kpi_box_half(search->box)),
                        kpi_reciprocal(size))
            : kpi_box_half(search->box);
    const kp_vec3 slack = kpi_scale(
        kpi_add(kpi_add(kpi_absolute(origin), kpi_absolute(middle)), half), 16 * FLT_EPSILON);
    const float widest = kpi_largest(kpi_times(slack, size)); // m
    walk->box = kpi_box_around(kpi_add(origin, middle), kpi_add(half, slack));
    for (uint32_t set = 0, left = search->wheels; left != 0; set++, left >>= KPI_WIDTH) {
        memset(&walk->balls[set], 0, sizeof walk->balls[set]);
    }
    for (uint32_t left = search->wheels; left != 0; left &= left - 1) {
        const uint32_t wheel = kpi_lowest_bit(left);
        const float radius = search->balls[wheel].radius + widest;
        const kp_vec3 center = kpi_add(origin, into_terrain(terrain, search->balls[wheel].center));
        KPI_UNROLLED
        for (uint32_t axis = 0; axis < 3; axis++) {
            walk->balls[wheel / KPI_WIDTH].center[axis][wheel % KPI_WIDTH] = kpi_part(center, axis);
        }
        walk->balls[wheel / KPI_WIDTH].radius_squared[wheel % KPI_WIDTH] = radius * radius;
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
    for (uint32_t left = walk_box_node(node, &walk->box); left != 0; left &= left - 1) {
        const uint32_t near = wheels_near_child(walk, node, kpi_lowest_bit(left), wheels);
        if (near != 0) {
            stack_child(walk, node->children[kpi_lowest_bit(left)], near);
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

// A ball over a height field, in the frame of its geometry.
struct field_ball {
    kp_position center;
    kp_vec3 scale;
    float radius; // m
    struct kpi_cell_range columns;
    float aside[MOST_FACE_CELLS]; // m^2 from the centre to each column.
};

// A bit for each of the ball's columns whose cell in this row may rise into it.
KPI_INLINE uint32_t cells_in_ball(const struct kpi_height_field *field,
                                  const struct field_ball *ball, uint32_t row)
{
    const float ahead = kpi_gap_to_cells(row, field->spacing_z, ball->center.z) * ball->scale.z;
    const float room = ball->radius * ball->radius - ahead * ahead;
    uint32_t bits = 0;
    for (uint32_t i = 0; i < ball->columns.end - ball->columns.first; i++) {
        const struct kpi_field_cell cell = kpi_field_cell_at(field, ball->columns.first + i, row);
        const float top =
            kpi_max(kpi_max(cell.near[0], cell.near[1]), kpi_max(cell.far[0], cell.far[1]));
        const float above = kpi_max((float)(ball->center.y - top), 0) * ball->scale.y;
        bits |= (uint32_t)(ball->aside[i] + above * above < room) << i;
    }
    return bits;
}

static void gather_wheel_cells(const struct face_walk *walk, const struct kpi_height_field *field,
                               uint32_t wheel, struct field_faces *gathered)
{
    struct kpi_face_search *search = walk->search;
    struct field_ball ball;
    ball.center =
        kpi_displace(walk->chassis, into_terrain(&search->terrain, search->balls[wheel].center));
    ball.scale = kpi_absolute(search->terrain.scale);
    ball.radius = search->balls[wheel].radius;
    const float along_x = ball.radius / ball.scale.x;
    const float along_z = ball.radius / ball.scale.z;
    ball.columns =
        kpi_cells_between((ball.center.x - along_x) * field->cells_per_x,
                          (ball.center.x + along_x) * field->cells_per_x, field->columns);
    const struct kpi_cell_range rows =
        kpi_cells_between((ball.center.z - along_z) * field->cells_per_z,
                          (ball.center.z + along_z) * field->cells_per_z, field->rows);
    const uint32_t width = ball.columns.end - ball.columns.first;
    if (kpi_max_u32(width, rows.end - rows.first) > MOST_FACE_CELLS) {
        search->wheels &= ~(1U << wheel);
        return;
    }
    for (uint32_t i = 0; i < width; i++) {
        const float gap =
            kpi_gap_to_cells(ball.columns.first + i, field->spacing_x, ball.center.x) *
            ball.scale.x;
        ball.aside[i] = gap * gap;
    }
    for (uint32_t row = rows.first; row < rows.end && (search->wheels >> wheel & 1U) != 0; row++) {
        for (uint32_t left = cells_in_ball(field, &ball, row); left != 0; left &= left - 1) {
            gathered->wheels |= 1U << wheel;
            gathered->offered[wheel] |= (uint8_t)(3U << gathered->packet.count);
            kpi_field_packet_add(&gathered->packet, field, row,
                                 ball.columns.first + kpi_lowest_bit(left), walk->chassis);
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
    walk->chassis = search->terrain.is_mapped ? kpi_unapply_wide(&solid->axes, chassis) : chassis;
    if (kpi_form_is_scaled(&solid->form)) {
        walk->chassis = kpi_form_shrink_wide(&solid->form, walk->chassis);
    }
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
