#include "collision/fine_triangles.h"

#include "body/scene.h"
#include "geometry/hull.h"
#include "geometry/mass.h"

// A triangle is fine if its sides are shorter than this share of the piece's length.
#define FINE_SHARE 0.04F

// Of equally near triangles the outermost wins, so that the piece stands on all of its face.
#define OUTWARD_BONUS 1e-4F // m for each m^2 from the middle.

enum {
    SIFT_SIDE = 4, // Cells along each axis.
    SIFT_CELLS = SIFT_SIDE * SIFT_SIDE * SIFT_SIDE
};

struct sifted_triangle {
    float gap;
    uint32_t index;
    kp_vec3 middle;
};

struct sieve {
    const struct kpi_solid *solid;
    const struct kpi_swept_piece *piece;
    kpi_triangle_visitor visit;
    void *context;
    struct kpi_box bounds; // Of the piece, in its own axes.
    float fine_squared;
    uint32_t wanted; // The one triangle that a walk is for.

    // Set at the first fine triangle.
    bool started;
    kp_vec3 cells_per_metre;
    struct sifted_triangle cells[SIFT_CELLS];
};

KPI_INLINE bool triangle_is_fine(const struct sieve *sieve, const struct kpi_convex *triangle)
{
    const struct kpi_matrix *corners = &triangle->axes;
    return kpi_length_squared(kpi_sub(corners->y, corners->x)) < sieve->fine_squared &&
           kpi_length_squared(kpi_sub(corners->z, corners->x)) < sieve->fine_squared;
}

static void sieve_start(struct sieve *sieve)
{
    sieve->started = true;
    sieve->cells_per_metre =
        kpi_scale(kpi_reciprocal(kpi_sub(sieve->bounds.high, sieve->bounds.low)), SIFT_SIDE);
    for (uint32_t i = 0; i < SIFT_CELLS; i++) {
        sieve->cells[i] = (struct sifted_triangle){FLT_MAX, KPI_NONE, KPI_ZERO};
    }
}

KPI_INLINE struct kpi_hull_face hull_face_toward(const struct kpi_form *form, kp_vec3 point)
{
    uint32_t best = 0;
    float farthest = -FLT_MAX;
    for (uint32_t i = 0; i < kpi_hull_of(form->geometry)->face_count; i++) {
        const struct kpi_hull_face face = kpi_form_face(form, i);
        const float height = kpi_dot(face.normal, point) - face.offset;
        best = height > farthest ? i : best;
        farthest = kpi_max(farthest, height);
    }
    return kpi_form_face(form, best);
}

// The plane of the face that a point is farthest outside of, in the piece's own axes.
KPI_INLINE struct kpi_hull_face face_toward(const struct kpi_form *form, kp_vec3 point)
{
    if (form->kind == KP_SHAPE_BOX) {
        const uint32_t axis = kpi_largest_axis(kpi_sub(kpi_absolute(point), form->half));
        const float side = kpi_sign(kpi_part(point, axis));
        return (struct kpi_hull_face){
            .normal = {axis == 0 ? side : 0, axis == 1 ? side : 0, axis == 2 ? side : 0},
            .offset = kpi_part(form->half, axis)};
    }
    // With a form that plainly has no scale, the loop has no test for one.
    const struct kpi_form plain = {.geometry = form->geometry};
    return kpi_form_is_scaled(form) ? hull_face_toward(form, point)
                                    : hull_face_toward(&plain, point);
}

// m from that face, for the triangle's middle, to its nearest corner.
KPI_INLINE float quick_gap(const struct kpi_convex *piece, const struct kpi_convex *triangle,
                           kp_vec3 local_middle)
{
    const struct kpi_hull_face face = face_toward(&piece->form, local_middle);
    const kp_vec3 normal = kpi_apply(&piece->axes, face.normal);
    return kpi_smallest(kpi_unapply(&triangle->axes, normal)) +
           kpi_dot(normal, kpi_sub(triangle->center, piece->center)) - face.offset;
}

KPI_INLINE uint32_t cell_along(float place)
{
    return place > 0 ? (uint32_t)kpi_min(place, SIFT_SIDE - 1) : 0;
}

static bool sift_triangle(void *context, const struct kpi_convex *triangle, uint32_t index,
                          uint32_t slot)
{
    struct sieve *sieve = context;
    if (!triangle_is_fine(sieve, triangle)) {
        return sieve->visit(sieve->context, triangle, index, slot);
    }
    if (!sieve->started) {
        sieve_start(sieve);
    }
    const struct kpi_convex *start = sieve->piece->start;
    const kp_vec3 middle =
        kpi_add(triangle->center, kpi_apply(&triangle->axes, kpi_splat(1.0F / 3)));
    const kp_vec3 now = kpi_unapply(&start->axes, kpi_sub(middle, start->center));
    const kp_vec3 then =
        kpi_unapply(&sieve->piece->end.axes, kpi_sub(middle, sieve->piece->end.center));
    const float gap =
        kpi_min(quick_gap(start, triangle, now), quick_gap(&sieve->piece->end, triangle, then)) -
        OUTWARD_BONUS * kpi_length_squared(now);
    const kp_vec3 place = kpi_times(kpi_sub(now, sieve->bounds.low), sieve->cells_per_metre);
    struct sifted_triangle *cell =
        &sieve->cells[(cell_along(place.x) * SIFT_SIDE + cell_along(place.y)) * SIFT_SIDE +
                      cell_along(place.z)];
    if (gap < cell->gap) {
        *cell = (struct sifted_triangle){gap, index, middle};
    }
    return true;
}

// Passes on the wanted triangle, or every fine one if that is KPI_NONE.
static bool pass_triangle_on(void *context, const struct kpi_convex *triangle, uint32_t index,
                             uint32_t slot)
{
    const struct sieve *sieve = context;
    if ((sieve->wanted == KPI_NONE || index == sieve->wanted) &&
        triangle_is_fine(sieve, triangle)) {
        (void)sieve->visit(sieve->context, triangle, index, slot);
    }
    return true;
}

static void visit_near(struct sieve *sieve, uint32_t wanted, kp_vec3 point, float reach)
{
    sieve->wanted = wanted;
    (void)kpi_solid_triangles(sieve->solid, kpi_box_around(point, kpi_splat(reach)),
                              pass_triangle_on, sieve);
}

// A corner can stand in the middle of a triangle, where the quick gap does not see it.
static void visit_at_corner(struct sieve *sieve, kp_vec3 local)
{
    const struct kpi_convex *start = sieve->piece->start;
    const kp_vec3 from = kpi_add(start->center, kpi_apply(&start->axes, local));
    const kp_vec3 path =
        kpi_sub(kpi_add(sieve->piece->end.center, kpi_apply(&sieve->piece->end.axes, local)), from);
    visit_near(sieve, KPI_NONE, from, KPI_CONTACT_MARGIN);
    struct kpi_hit hit = {.distance = kpi_length(path) + KPI_CONTACT_MARGIN};
    if (kpi_length(path) > KPI_CONTACT_MARGIN / 2 &&
        kpi_solid_ray(sieve->solid, from, kpi_unit(path), KPI_CAST_FRONTS_ONLY, &hit)) {
        visit_near(sieve, hit.triangle, hit.point, KPI_CONTACT_MARGIN);
    }
}

static void visit_at_corners(struct sieve *sieve)
{
    const struct kpi_form *form = &sieve->piece->start->form;
    if (form->kind == KP_SHAPE_BOX) {
        for (uint32_t i = 0; i < 8; i++) {
            const kp_vec3 signs = {i & 1U ? 1 : -1, i & 2U ? 1 : -1, i & 4U ? 1 : -1};
            visit_at_corner(sieve, kpi_times(form->half, signs));
        }
        return;
    }
    const struct kpi_hull *hull = kpi_hull_of(form->geometry);
    for (uint32_t i = 0; i < hull->corner_count; i++) {
        visit_at_corner(sieve, kpi_form_corner(form, i));
    }
}

void kpi_triangles_sift(const struct kpi_solid *solid, const struct kpi_swept_piece *piece,
                        kpi_triangle_visitor visit, void *context)
{
    const struct kpi_form *form = &piece->start->form;
    const struct kpi_box box = piece->bounds;
    if (form->kind != KP_SHAPE_BOX && form->kind != KP_SHAPE_HULL) {
        (void)kpi_solid_triangles(solid, box, visit, context);
        return;
    }
    struct sieve sieve;
    sieve.solid = solid;
    sieve.piece = piece;
    sieve.visit = visit;
    sieve.context = context;
    sieve.bounds = kpi_form_bounds(form);
    const float fine = FINE_SHARE * kpi_largest(kpi_sub(sieve.bounds.high, sieve.bounds.low));
    sieve.fine_squared = fine * fine;
    sieve.started = false;
    (void)kpi_solid_triangles(solid, box, sift_triangle, &sieve);
    if (!sieve.started) {
        return;
    }
    for (const struct sifted_triangle *cell = sieve.cells; cell < sieve.cells + SIFT_CELLS;
         cell++) {
        if (cell->index != KPI_NONE) {
            visit_near(&sieve, cell->index, cell->middle, fine / 16);
        }
    }
    visit_at_corners(&sieve);
}
