#include "collision/seams.h"

#include "collision/compound.h"
#include "geometry/hull.h"
#include "geometry/mass.h"
#include "geometry/triangle.h"

#define SEAM_GAP 0.005F // m that may be open between two pieces.
#define SEAM_LIP 0.002F // m that a piece may stand out from its neighbour.
#define SEAM_SLIP 0.5F  // m/s that the two may move on each other.

// A normal this near to a face's is that face's own: the cosine of a quarter of a degree.
#define SEAM_SAME_NORMAL 0.99999F

// The surface may bend at a seam: inward to this cosine, and outward as far as a smooth ridge.
#define SEAM_WIDEST_BEND 0.7F

// A triangle is at the end of a piece only if one of its edges bends by more than this cosine.
#define SEAM_END_BEND 0.87F

struct seam_search {
    const struct kpi_scene *scene;
    const struct kpi_broad_phase *broad;
    const struct kpi_seam_query *query;
    kp_vec3 surface; // Of the last face that was tried.
    bool hidden;
};

// A ray down on to the shared surface, just in front of a point.
struct seam_probe {
    kp_vec3 start;
    kp_vec3 ahead; // Unit, along the surface, toward the neighbour.
    float length;
};

bool kpi_piece_may_have_seams(const struct kpi_convex *piece)
{
    if (piece->form.kind != KPI_SHAPE_TRIANGLE) {
        return piece->form.kind == KP_SHAPE_BOX || piece->form.kind == KP_SHAPE_HULL;
    }
    for (uint32_t edge = 0; edge < 3; edge++) {
        if ((piece->sharp_edges >> edge & 1U) != 0 &&
            kpi_edge_least_cosine(piece->sharp_edges, edge) < SEAM_END_BEND) {
            return true;
        }
    }
    return false;
}

static bool shape_continues_surface(const struct seam_search *search, uint32_t index,
                                    const struct seam_probe *probe)
{
    const struct kpi_scene *scene = search->scene;
    const struct kpi_seam_query *query = search->query;
    const struct kpi_shape *shape = kpi_shape_at(scene, index);
    // A mesh or a chain of polytopes may hold several pieces.
    if ((index == query->shape && query->piece->form.kind != KPI_SHAPE_TRIANGLE &&
         shape->polytope == KPI_NONE) ||
        !kpi_shape_stops(shape, query->filter, query->query_mask)) {
        return false;
    }
    const struct kpi_solid solid = kpi_shape_solid(scene, shape, query->origin);
    struct kpi_hit hit = {.distance = probe->length};
    if (!kpi_solid_ray(&solid, probe->start, kpi_negate(search->surface),
                       KPI_CAST_FRONTS_ONLY | KPI_CAST_SKIP_INSIDE, &hit) ||
        !(kpi_dot(hit.normal, search->surface) > SEAM_WIDEST_BEND &&
          kpi_dot(hit.normal, probe->ahead) < KPI_SMOOTH_TANGENT)) {
        return false;
    }
    // A convex neighbour that stands much higher has to reach down to the surface.
    const kp_vec3 foot = kpi_add_scaled(probe->start, search->surface, SEAM_LIP - probe->length);
    const bool is_low = probe->length - hit.distance < KPI_SEAM_OVERLAP;
    hit.distance = KPI_SEAM_OVERLAP;
    return is_low || kpi_form_has_triangles(&solid.form) ||
           kpi_solid_ray(&solid, foot, search->surface, 0, &hit);
}

static kp_vec3 velocity_at_probe(const struct seam_search *search, const struct kpi_body *body,
                                 const struct seam_probe *probe)
{
    return kpi_body_velocity_at(
        body, kpi_sub(probe->start, kpi_offset(body->position, search->query->origin)));
}

static bool body_can_hide(const struct seam_search *search, uint32_t index,
                          const struct seam_probe *probe)
{
    const struct kpi_scene *scene = search->scene;
    const uint32_t viewer = search->query->viewer_body;
    const struct kpi_body *body = kpi_body_at(scene, index);
    const struct kpi_body *own =
        kpi_body_at(scene, kpi_shape_at(scene, search->query->shape)->body);
    const kp_vec3 slip =
        kpi_sub(velocity_at_probe(search, body, probe), velocity_at_probe(search, own, probe));
    return index != viewer && (body->flags & KPI_BODY_PROXY) == 0 &&
           kpi_length_squared(slip) < SEAM_SLIP * SEAM_SLIP &&
           !kpi_bodies_pass(scene, viewer, index);
}

static bool body_continues_surface(const struct seam_search *search, uint32_t index,
                                   const struct seam_probe *probe)
{
    const struct kpi_scene *scene = search->scene;
    const struct kpi_body *body = kpi_body_at(scene, index);
    const struct kpi_matrix axes = kpi_matrix_of(body->rotation);
    const kp_vec3 start = kpi_sub(probe->start, kpi_offset(body->position, search->query->origin));
    const struct kpi_box box = kpi_box_sweep(kpi_box_around(start, kpi_splat(SEAM_LIP)),
                                             kpi_scale(search->surface, -probe->length));
    struct kpi_shape_search near;
    kpi_shape_search_begin(&near, search->broad, scene, body, KPI_NONE,
                           kpi_box_in_body(body, &axes, box));
    for (uint32_t i = kpi_shape_search_next(&near, scene); i != KPI_NONE;
         i = kpi_shape_search_next(&near, scene)) {
        if (shape_continues_surface(search, i, probe)) {
            return true;
        }
    }
    return false;
}

// The trees only say where to look, so their history changes nothing.
static bool probe_meets_neighbour(const struct seam_search *search, const struct seam_probe *probe)
{
    const struct kpi_scene *scene = search->scene;
    const struct kpi_seam_query *query = search->query;
    if (query->own_body_only) {
        return body_continues_surface(search, kpi_shape_at(scene, query->shape)->body, probe);
    }
    const struct kpi_box box = kpi_box_sweep(
        kpi_box_around_wide(kpi_displace(query->origin, probe->start), kpi_splat(SEAM_LIP)),
        kpi_scale(search->surface, -probe->length));
    const struct kpi_tree *tree = &search->broad->fixed;
    for (uint32_t leaf = kpi_tree_next(tree, &box, KPI_NONE); leaf != KPI_NONE;
         leaf = kpi_tree_next(tree, &box, leaf)) {
        const uint32_t shape = kpi_tree_at(tree, leaf)->child[0];
        if (body_can_hide(search, kpi_shape_at(scene, shape)->body, probe) &&
            shape_continues_surface(search, shape, probe)) {
            return true;
        }
    }
    tree = &search->broad->moving;
    for (uint32_t leaf = kpi_tree_next(tree, &box, KPI_NONE); leaf != KPI_NONE;
         leaf = kpi_tree_next(tree, &box, leaf)) {
        const uint32_t body = kpi_tree_at(tree, leaf)->child[0];
        if (kpi_box_overlaps(&kpi_body_at(scene, body)->box, &box) &&
            body_can_hide(search, body, probe) && body_continues_surface(search, body, probe)) {
            return true;
        }
    }
    return false;
}

// The middle of a piece's section, where that is nearest to a point.
static kp_vec3 middle_beside(const struct kpi_convex *piece, kp_vec3 point)
{
    if (piece->form.kind == KPI_SHAPE_TRIANGLE) {
        return kpi_convex_middle(piece);
    }
    const struct kpi_box bounds = kpi_form_bounds(&piece->form);
    const struct kpi_box core = kpi_box_grow(bounds, -kpi_smallest(kpi_box_half(bounds)));
    const kp_vec3 local = kpi_unapply(&piece->axes, kpi_sub(point, piece->center));
    return kpi_add(piece->center,
                   kpi_apply(&piece->axes, kpi_upper(kpi_lower(local, core.high), core.low)));
}

// Whether the face in the plane  surface . x = level  could be the shared surface.
static bool face_is_in_view(const struct kpi_seam_query *query, kp_vec3 surface, float level)
{
    bool near = kpi_dot(surface, query->viewer) > level &&
                fabsf(kpi_dot(surface, query->normal)) < SEAM_SAME_NORMAL;
    for (uint32_t i = 0; near && i < query->count; i++) {
        near = level - kpi_dot(surface, query->points[i]) < query->depth;
    }
    if (!near) {
        return false;
    }
    // The middle of a long wall is over many faces that the wall does not slide on.
    const kp_vec3 lowest = kpi_convex_support(query->viewer_piece, kpi_negate(surface));
    const float away = kpi_length(kpi_flatten(kpi_sub(lowest, query->points[0]), surface));
    const kp_vec3 beside = middle_beside(query->viewer_piece, query->points[0]);
    return level - kpi_dot(surface, lowest) < KPI_SEAM_OVERLAP + KPI_SMOOTH_TANGENT * away &&
           level - kpi_dot(surface, beside) < KPI_SEAM_OVERLAP;
}

// Sets `hidden` if neighbours go on from that face in front of every point.
static void try_seam_face(struct seam_search *search, kp_vec3 surface, float level)
{
    const struct kpi_seam_query *query = search->query;
    const kp_vec3 middle = kpi_convex_middle(query->piece);
    const kp_vec3 ahead = kpi_unit(kpi_flatten(query->normal, surface));
    const kp_vec3 along = kpi_cross(surface, ahead);
    const float top = kpi_dot(surface, query->viewer);
    search->surface = surface;
    search->hidden = true;
    for (uint32_t i = 0; search->hidden && i < query->count; i++) {
        // A point at the end of the seam is moved in, or the ray would only graze the neighbour.
        kp_vec3 start = query->points[i];
        const float inward = kpi_clamp(kpi_dot(along, kpi_sub(middle, start)), -SEAM_GAP, SEAM_GAP);
        start = kpi_add_scaled(kpi_add_scaled(start, along, inward), ahead, SEAM_GAP);
        start = kpi_add_scaled(start, surface, top - kpi_dot(surface, start));
        search->hidden = probe_meets_neighbour(
            search, &(struct seam_probe){start, ahead, top - level + SEAM_LIP});
    }
}

static void try_box_faces(struct seam_search *search)
{
    const struct kpi_convex *box = search->query->piece;
    const kp_vec3 axes[] = {box->axes.x, box->axes.y, box->axes.z};
    for (uint32_t i = 0; i < 3 && !search->hidden; i++) {
        const float side = kpi_sign(kpi_dot(axes[i], kpi_sub(search->query->viewer, box->center)));
        const kp_vec3 surface = kpi_scale(axes[i], side);
        const float level = kpi_dot(surface, box->center) + kpi_part(box->form.half, i);
        if (face_is_in_view(search->query, surface, level)) {
            try_seam_face(search, surface, level);
        }
    }
}

static void try_hull_faces(struct seam_search *search)
{
    const struct kpi_convex *piece = search->query->piece;
    const struct kpi_hull *hull = kpi_hull_of(piece->form.geometry);
    for (uint32_t i = 0; i < hull->face_count && !search->hidden; i++) {
        const struct kpi_hull_face face = kpi_form_face(&piece->form, i);
        const kp_vec3 surface = kpi_apply(&piece->axes, face.normal);
        const float level = kpi_dot(surface, piece->center) + face.offset;
        if (face_is_in_view(search->query, surface, level)) {
            try_seam_face(search, surface, level);
        }
    }
}

// A triangle near the points can be the shared surface if the one that was met is all under it.
static bool try_mesh_face(void *context, const struct kpi_convex *triangle, uint32_t index,
                          uint32_t slot)
{
    (void)index;
    (void)slot;
    struct seam_search *search = context;
    const struct kpi_matrix *corners = &triangle->axes;
    const kp_vec3 surface = kpi_triangle_normal(corners->x, corners->y, corners->z);
    const float level = kpi_dot(surface, kpi_add(triangle->center, corners->x));
    if (kpi_dot(surface, search->surface) < SEAM_SAME_NORMAL &&
        face_is_in_view(search->query, surface, level) &&
        kpi_dot(surface, kpi_convex_support(search->query->piece, surface)) < level + SEAM_LIP) {
        try_seam_face(search, surface, level);
    }
    return !search->hidden;
}

bool kpi_seam_hides(const struct kpi_scene *scene, const struct kpi_broad_phase *broad,
                    const struct kpi_seam_query *query, kp_vec3 *surface)
{
    struct seam_search search = {scene, broad, query, KPI_ZERO, false};
    if (query->piece->form.kind == KP_SHAPE_BOX) {
        try_box_faces(&search);
    } else if (query->piece->form.kind == KP_SHAPE_HULL) {
        try_hull_faces(&search);
    } else {
        const struct kpi_solid solid =
            kpi_shape_solid(scene, kpi_shape_at(scene, query->shape), query->origin);
        (void)kpi_solid_triangles(&solid, kpi_box_around(query->points[0], kpi_splat(query->depth)),
                                  try_mesh_face, &search);
    }
    *surface = search.surface;
    return search.hidden;
}
