#include "collision/swept_piece.h"

#include "collision/manifold.h"
#include "geometry/hull.h"
#include "math/functions.h"

// A contact is needed within the margin now, or within the drift of a manifold later.
KPI_INLINE float swept_later_room(const struct kpi_swept_piece *swept)
{
    return KPI_MANIFOLD_DRIFT + swept->bulge;
}

KPI_INLINE float swept_first_room(const struct kpi_swept_piece *swept)
{
    return kpi_max(KPI_CONTACT_MARGIN, swept_later_room(swept));
}

KPI_INLINE void cloud_set(struct kpi_cloud *cloud, uint32_t index, kp_vec3 point, float room)
{
    cloud->x[index] = point.x;
    cloud->y[index] = point.y;
    cloud->z[index] = point.z;
    cloud->rooms[index] = room;
}

// Adds the corners of one pose, if it has few enough, and returns its bounds with the room.
static struct kpi_box swept_add_pose(struct kpi_cloud *cloud, const struct kpi_convex *pose,
                                     float room)
{
    static const kp_vec3 cube[] = {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                                   {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};
    const struct kpi_form *form = &pose->form;
    const bool is_box = form->kind == KP_SHAPE_BOX;
    const struct kpi_hull *hull = kpi_hull_of(form->geometry);
    if (!is_box && (form->kind != KP_SHAPE_HULL || hull->corner_count > KPI_CLOUD_POINTS / 2)) {
        return kpi_box_grow(kpi_convex_bounds(pose), room);
    }
    const kp_vec3 *corners = is_box ? cube : kpi_hull_corners(hull);
    const uint32_t first = cloud->count;
    const uint32_t count = is_box ? KPI_COUNT(cube) : hull->corner_count;
    const struct kpi_matrix axes =
        is_box || kpi_form_is_scaled(form) ? kpi_convex_scaled_axes(pose) : pose->axes;
    const kp_vec3 center = pose->center;
    struct kpi_box box = KPI_EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        const kp_vec3 corner = kpi_add(center, kpi_apply(&axes, corners[i]));
        cloud_set(cloud, first + i, corner, room);
        box = kpi_box_include(box, corner);
    }
    cloud->count = first + count;
    return kpi_box_grow(box, room);
}

// A path strays from its chord by at most an eighth of its largest second derivative. That has a
// part from the piece's own turning, and the centrifugal and Coriolis parts of the frame's.
void kpi_swept_piece_set(struct kpi_swept_piece *swept, const struct kpi_convex *piece,
                         const struct kpi_travel *own, const struct kpi_travel *frame,
                         const struct kpi_mesh_kernels *kernels)
{
    const kp_vec3 middle = kpi_convex_middle(piece);
    const float radius = kpi_convex_radius(piece);
    const float own_turn = kpi_length(own->turn);
    const float swing =
        kpi_length(kpi_cross(own->turn, kpi_sub(middle, own->pivot))) + own_turn * radius;
    swept->start = piece;
    swept->end = kpi_convex_after(piece, own, 1);
    swept->end.center = kpi_sub(swept->end.center, frame->shift);
    swept->bulge = kpi_min(own_turn * swing / 8, 2 * own->reach);
    if (kpi_length_squared(frame->turn) > 0) {
        const float turn = kpi_length(frame->turn);
        const float path = kpi_length(kpi_sub(own->shift, frame->shift)) + swing;
        const float distance = kpi_length(kpi_sub(middle, frame->pivot)) + radius + path;
        kpi_convex_move(&swept->end, frame->pivot, kpi_quat_of_turn(kpi_negate(frame->turn)),
                        KPI_ZERO);
        swept->bulge =
            kpi_min((own_turn * swing + turn * (turn * distance + 2 * path)) / 8, 2 * distance);
    }
    swept->kernels = kernels;
    struct kpi_cloud *cloud = &swept->corners;
    cloud->count = 0;
    swept->bounds = kpi_box_union(swept_add_pose(cloud, swept->start, swept_first_room(swept)),
                                  swept_add_pose(cloud, &swept->end, swept_later_room(swept)));
    for (uint32_t i = cloud->count; i % KPI_CLOUD_ROW != 0; i++) {
        cloud_set(cloud, i, (kp_vec3){cloud->x[0], cloud->y[0], cloud->z[0]}, cloud->rooms[0]);
    }
}

// `toward` is a unit vector from the piece to the triangle.
KPI_INLINE bool swept_stays_behind(const struct kpi_swept_piece *swept,
                                   const struct kpi_convex *triangle, kp_vec3 toward)
{
    const float level =
        kpi_dot(triangle->center, toward) + kpi_smallest(kpi_unapply(&triangle->axes, toward));
    return level - kpi_convex_extent(swept->start, toward) > swept_first_room(swept) &&
           level - kpi_convex_extent(&swept->end, toward) > swept_later_room(swept);
}

// The triangle's plane, and those through its sides at right angles to it. `down` is against its
// normal.
static bool swept_stays_outside(const struct kpi_swept_piece *swept,
                                const struct kpi_convex *triangle, kp_vec3 down)
{
    const struct kpi_matrix *axes = &triangle->axes;
    const kp_vec3 corners[] = {axes->x, axes->y, axes->z, axes->x};
    if (swept_stays_behind(swept, triangle, down)) {
        return true;
    }
    const kp_vec3 middle = kpi_sub(kpi_convex_middle(swept->start), triangle->center);
    for (uint32_t k = 0; k < 3; k++) {
        const kp_vec3 inward = kpi_cross(kpi_sub(corners[k + 1], corners[k]), down);
        if (kpi_dot(kpi_sub(corners[k], middle), inward) > 0 &&
            swept_stays_behind(swept, triangle, kpi_unit(inward))) {
            return true;
        }
    }
    return false;
}

// It tries planes through the triangle's sides, and the face of a hull that is turned to it.
bool kpi_swept_piece_misses(const struct kpi_swept_piece *swept, const struct kpi_convex *triangle)
{
    const struct kpi_convex *piece = swept->start;
    const struct kpi_matrix *axes = &triangle->axes;
    if (swept->corners.count > 0 && swept->kernels->clears(&swept->corners, triangle, FLT_MAX)) {
        return true;
    }
    const kp_vec3 down = kpi_unit(kpi_cross(kpi_sub(axes->z, axes->x), kpi_sub(axes->y, axes->x)));
    if (swept->corners.count == 0 && swept_stays_outside(swept, triangle, down)) {
        return true;
    }
    if (piece->form.kind != KP_SHAPE_HULL) {
        return false;
    }
    const kp_vec3 local = kpi_form_stretch(&piece->form, kpi_unapply(&piece->axes, down));
    const uint32_t face = kpi_hull_facing_face(kpi_hull_of(piece->form.geometry), local);
    return swept_stays_behind(swept, triangle,
                              kpi_apply(&piece->axes, kpi_form_face(&piece->form, face).normal));
}

bool kpi_swept_piece_keeps_gap(const struct kpi_swept_piece *swept,
                               const struct kpi_convex *triangle, float gap)
{
    return swept->corners.count > 0 &&
           swept->kernels->clears(&swept->corners, triangle, gap + swept->bulge);
}
