// The triangles of a solid, and what overlaps it.
#include "geometry/solid.h"

#include "geometry/collide.h"
#include "geometry/height_field.h"
#include "geometry/triangle.h"

enum {
    SOLID_MOST_LEGS = 256
};

void kpi_solid_to_convex(const struct kpi_solid *solid, struct kpi_convex *out)
{
    kpi_wide center = solid->center;
    if (solid->form.kind == KP_SHAPE_PLANE) {
        const kpi_wide normal = kpi_widen(solid->axes.y);
        center =
            kpi_wide_scale(normal, kpi_wide_dot(center, normal) / kpi_wide_dot(normal, normal));
    }
    out->form = solid->form;
    out->center = kpi_narrow(center);
    out->axes = solid->axes;
    out->sharp_edges = 0;
}

struct kpi_convex kpi_solid_convex(const struct kpi_solid *solid)
{
    struct kpi_convex convex;
    kpi_solid_to_convex(solid, &convex);
    return convex;
}

struct solid_walk {
    const struct kpi_solid *solid;
    kpi_triangle_visitor visit;
    void *context;
    bool is_bare;
    bool is_turned;
    struct kpi_convex triangle; // The one that is being visited.
};

KPI_INLINE void solid_walk_begin(struct solid_walk *walk, const struct kpi_solid *solid,
                                 kpi_triangle_visitor visit, void *context, bool is_bare)
{
    const struct kpi_matrix *axes = &solid->axes;
    walk->solid = solid;
    walk->visit = visit;
    walk->context = context;
    walk->is_bare = is_bare;
    // Of a rotation, the other entries follow from these.
    walk->is_turned =
        axes->x.x < 1 || axes->x.y != 0 || axes->x.z != 0 || axes->y.y < 1 || axes->y.z != 0;
    walk->triangle.form = (struct kpi_form){.kind = KPI_SHAPE_TRIANGLE};
    walk->triangle.center = KPI_ZERO;
}

KPI_INLINE kp_vec3 solid_place(const struct solid_walk *walk, kpi_wide corner)
{
    const struct kpi_solid *solid = walk->solid;
    return kpi_narrow(kpi_wide_add(
        solid->center, walk->is_turned ? kpi_wide_apply(&solid->axes, corner) : corner));
}

static bool solid_pass_triangle(void *context, const kp_position *corners, uint32_t tag,
                                uint32_t sharp_edges)
{
    struct solid_walk *walk = context;
    walk->triangle.axes =
        (struct kpi_matrix){solid_place(walk, corners[0]), solid_place(walk, corners[1]),
                            solid_place(walk, corners[2])};
    walk->triangle.sharp_edges = sharp_edges;
    return walk->visit(walk->context, &walk->triangle, tag / KPI_MATERIAL_SLOTS,
                       tag % KPI_MATERIAL_SLOTS);
}

// A triangle's edges at the shape's scale, with its corners in the geometry's order.
struct solid_edges {
    kp_vec3 normal;
    kp_vec3 along[3];
    kp_vec3 beyond[3]; // The neighbour's normal, or zero.
};

static kp_vec3 solid_scale_normal(const struct kpi_form *form, kp_vec3 normal)
{
    return kpi_unit_or(kpi_form_is_scaled(form) ? kpi_form_shrink(form, normal) : normal, KPI_ZERO);
}

static struct solid_edges solid_find_edges(const struct kpi_solid *solid,
                                           const kp_position *corners, uint32_t index,
                                           uint32_t sharp_edges)
{
    const struct kpi_form *form = &solid->form;
    const uint32_t bends = form->kind == KP_SHAPE_MESH
                               ? kpi_mesh_of(form->geometry)->bends[index]
                               : kpi_height_field_bends(kpi_height_field_of(form->geometry), index);
    const kp_vec3 normal =
        kpi_narrow(kpi_wide_unit(kpi_wide_area(corners[0], corners[1], corners[2])));
    struct solid_edges edges = {.normal = solid_scale_normal(form, normal)};
    for (uint32_t k = 0; k < 3; k++) {
        const kp_vec3 along = kpi_offset(corners[(k + 1) % 3], corners[k]);
        // With one side, a neighbour that is wound the other way is none.
        const bool is_open = !solid->two_sided && (sharp_edges >> k & 1U) != 0 &&
                             kpi_edge_least_cosine(sharp_edges, k) == -1;
        edges.along[k] = kpi_form_stretch(form, along);
        edges.beyond[k] =
            is_open ? KPI_ZERO
                    : solid_scale_normal(form, kpi_bend_neighbour(bends, k, normal, along));
    }
    return edges;
}

// The `sharp_edges` of one side. If that is `reversed`, its corners go 0, 2, 1.
static uint32_t solid_side_edges(const struct solid_edges *edges, bool reversed, bool two_sided)
{
    uint32_t code = two_sided ? KPI_EDGES_TWO_SIDED : 0;
    for (uint32_t k = 0; k < 3; k++) {
        const uint32_t edge = reversed ? 2 - k : k;
        const kp_vec3 along = reversed ? kpi_negate(edges->along[k]) : edges->along[k];
        const float bend = kpi_length_squared(edges->beyond[k]) > 0
                               ? kpi_edge_bend(edges->normal, along, edges->beyond[k])
                               : -1;
        const float cosine = kpi_dot(edges->normal, edges->beyond[k]);
        code |= kpi_edge_code(edge, bend);
        if (two_sided && bend > KPI_SMOOTH_COSINE && cosine < KPI_SMOOTH_COSINE) {
            code |= (uint32_t)((cosine + 1) * 127 + 0.5F) << (8 * edge + 8);
        }
    }
    return code;
}

// For a solid that is not plain.
static bool solid_pass_sides(void *context, const kp_position *corners, uint32_t tag,
                             uint32_t sharp_edges)
{
    struct solid_walk *walk = context;
    const struct kpi_solid *solid = walk->solid;
    const uint32_t index = tag / KPI_MATERIAL_SLOTS;
    const kpi_wide scale = kpi_widen(kpi_form_stretch(&solid->form, kpi_splat(1)));
    kp_vec3 placed[3];
    for (uint32_t k = 0; k < 3; k++) {
        placed[k] = solid_place(walk, kpi_wide_times(corners[k], scale));
    }
    const struct solid_edges edges = walk->is_bare
                                         ? (struct solid_edges){0}
                                         : solid_find_edges(solid, corners, index, sharp_edges);
    bool goes_on = true;
    for (uint32_t side = 0; goes_on && side < (solid->two_sided ? 2U : 1U); side++) {
        const bool reversed = kpi_form_is_mirrored(&solid->form) != (side == 1);
        walk->triangle.axes =
            (struct kpi_matrix){placed[0], placed[reversed ? 2 : 1], placed[reversed ? 1 : 2]};
        walk->triangle.sharp_edges =
            walk->is_bare ? 0 : solid_side_edges(&edges, reversed, solid->two_sided);
        goes_on = walk->visit(walk->context, &walk->triangle, index, tag % KPI_MATERIAL_SLOTS);
    }
    return goes_on;
}

// A box in the geometry's frame, grown by `slack` times the rounding of taking it there.
KPI_INLINE struct kpi_box solid_local_box(const struct kpi_solid *solid, struct kpi_box box,
                                          float slack)
{
    const kp_vec3 middle = kpi_box_center(box);
    const kp_vec3 half = kpi_box_half(box);
    const kp_vec3 offset = kpi_offset(kpi_widen(middle), solid->center);
    const kp_vec3 size = kpi_add(kpi_add(kpi_absolute(offset), kpi_absolute(middle)), half);
    const kp_vec3 grown = kpi_add_scaled(half, size, slack * 8 * FLT_EPSILON);
    const struct kpi_box local = kpi_box_around(kpi_unapply(&solid->axes, offset),
                                                kpi_unturned_extents(&solid->axes, grown));
    if (!kpi_form_is_scaled(&solid->form)) {
        return local;
    }
    const kp_vec3 a = kpi_form_shrink(&solid->form, local.low);
    const kp_vec3 b = kpi_form_shrink(&solid->form, local.high);
    return (struct kpi_box){kpi_lower(a, b), kpi_upper(a, b)};
}

KPI_INLINE kpi_corner_visitor solid_passer(const struct kpi_solid *solid)
{
    return kpi_solid_is_plain(solid) ? solid_pass_triangle : solid_pass_sides;
}

KPI_INLINE bool solid_walk(const struct kpi_solid *solid, struct kpi_box box, float slack,
                           bool is_bare, kpi_corner_visitor visit, void *context)
{
    const struct kpi_box local = solid_local_box(solid, box, slack);
    if (solid->form.kind == KP_SHAPE_MESH) {
        return solid->kernels->walk(kpi_mesh_of(solid->form.geometry), &local, solid->slots, visit,
                                    context);
    }
    return kpi_height_field_walk(kpi_height_field_of(solid->form.geometry), &local, solid->slots,
                                 is_bare, visit, context);
}

KPI_INLINE bool solid_visit(const struct kpi_solid *solid, struct kpi_box box,
                            kpi_triangle_visitor visit, void *context, bool is_bare)
{
    struct solid_walk walk;
    solid_walk_begin(&walk, solid, visit, context, is_bare);
    return !kpi_form_has_triangles(&solid->form) ||
           solid_walk(solid, box, 1, is_bare, solid_passer(solid), &walk);
}

bool kpi_solid_triangles(const struct kpi_solid *solid, struct kpi_box box,
                         kpi_triangle_visitor visit, void *context)
{
    return solid_visit(solid, box, visit, context, false);
}

bool kpi_solid_bare_triangles(const struct kpi_solid *solid, struct kpi_box box,
                              kpi_triangle_visitor visit, void *context)
{
    return solid_visit(solid, box, visit, context, true);
}

// A long way is taken in legs, so that the box around each stays near the path.
static void solid_walk_in_legs(const struct kpi_solid *solid, struct kpi_box box, kp_vec3 direction,
                               const float *reach, kpi_corner_visitor visit, void *context)
{
    const struct kpi_convex whole = kpi_solid_convex(solid);
    const struct kpi_box exact = kpi_convex_bounds(&whole);
    const float size = kpi_largest(kpi_box_half(exact)) + kpi_length(whole.center);
    const struct kpi_box bounds = kpi_box_grow(exact, 16 * FLT_EPSILON * size);
    float enter = 0;
    float leave = *reach;
    if (!kpi_box_clip(
            (struct kpi_box){kpi_sub(bounds.low, box.high), kpi_sub(bounds.high, box.low)},
            KPI_ZERO, kpi_reciprocal(direction), &enter, &leave)) {
        return;
    }
    const float leg =
        kpi_max(8 * kpi_largest(kpi_box_half(box)), (leave - enter) / SOLID_MOST_LEGS);
    for (uint32_t i = 0; i <= SOLID_MOST_LEGS; i++) {
        const float from = enter + leg * (float)i;
        const float to = kpi_min(enter + leg * (float)(i + 1), kpi_min(leave, *reach));
        if (from > to) {
            return;
        }
        const kp_vec3 shift = kpi_scale(direction, from);
        const struct kpi_box moved = {kpi_add(box.low, shift), kpi_add(box.high, shift)};
        (void)solid_walk(solid, kpi_box_sweep(moved, kpi_scale(direction, to - from)), 1, true,
                         visit, context);
        if (to >= leave) {
            return;
        }
    }
}

// Triangles from the index `*below` on may be passed.
KPI_INLINE void solid_cast_box(const struct kpi_solid *solid, struct kpi_box box, kp_vec3 direction,
                               const float *reach, const uint32_t *below, kpi_corner_visitor visit,
                               void *context)
{
    const struct kpi_form *form = &solid->form;
    if (form->kind != KP_SHAPE_MESH) {
        solid_walk_in_legs(solid, box, direction, reach, visit, context);
        return;
    }
    const kp_vec3 local = kpi_unapply(&solid->axes, direction);
    const struct kpi_mesh_cast cast = {
        solid_local_box(solid, kpi_box_grow(box, 8 * FLT_EPSILON * *reach), 1),
        kpi_form_is_scaled(form) ? kpi_form_shrink(form, local) : local, reach, below,
        solid->slots};
    solid->kernels->cast(kpi_mesh_of(form->geometry), &cast, visit, context);
}

void kpi_solid_triangles_along(const struct kpi_solid *solid, struct kpi_box box, kp_vec3 direction,
                               const float *reach, kpi_triangle_visitor visit, void *context)
{
    struct solid_walk walk;
    solid_walk_begin(&walk, solid, visit, context, true);
    solid_cast_box(solid, box, direction, reach, &(uint32_t){KPI_NONE}, solid_passer(solid), &walk);
}

bool kpi_solid_is_clear(const struct kpi_solid *solid, struct kpi_box box)
{
    return kpi_form_has_triangles(&solid->form) && solid_walk(solid, box, 4, true, NULL, NULL);
}

struct solid_overlap {
    struct solid_walk walk;
    const struct kpi_convex *convex;
    uint32_t triangle;
    uint32_t slot;
};

static bool solid_note_overlap(void *context, const struct kpi_convex *triangle, uint32_t index,
                               uint32_t slot)
{
    struct solid_overlap *overlap = context;
    if (kpi_overlap(overlap->convex, triangle)) {
        overlap->triangle = index;
        overlap->slot = slot;
    }
    return true;
}

// Only the lowest triangle is wanted.
static bool solid_pass_if_lower(void *context, const kp_position *corners, uint32_t tag,
                                uint32_t sharp_edges)
{
    struct solid_overlap *overlap = context;
    return tag / KPI_MATERIAL_SLOTS >= overlap->triangle ||
           solid_passer(overlap->walk.solid)(&overlap->walk, corners, tag, sharp_edges);
}

bool kpi_solid_overlaps(const struct kpi_solid *solid, const struct kpi_convex *convex,
                        struct kpi_hit *hit)
{
    if (solid->deformables != NULL) {
        return solid->deformables->overlaps(solid, convex, hit);
    }
    struct solid_overlap overlap;
    overlap.convex = convex;
    overlap.triangle = KPI_NONE;
    overlap.slot = 0;
    bool found = false;
    if (kpi_form_has_triangles(&solid->form)) {
        const float reach = 0;
        solid_walk_begin(&overlap.walk, solid, solid_note_overlap, &overlap, true);
        solid_cast_box(solid, kpi_convex_bounds(convex), KPI_ZERO, &reach, &overlap.triangle,
                       solid_pass_if_lower, &overlap);
        found = overlap.triangle != KPI_NONE;
    } else {
        struct kpi_convex other = kpi_solid_convex(solid);
        do {
            found = kpi_overlap(convex, &other);
        } while (!found && kpi_form_next(&other.form));
    }
    if (found) {
        hit->triangle = overlap.triangle;
        hit->slot = overlap.slot;
    }
    return found;
}
