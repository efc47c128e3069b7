// Covers a dented shape's metal, as a lattice of points shows it, with convex pieces. Each piece
// keeps to one side of every die, so an obstacle that lies in its dent is never inside.
//
//      lobe .         . lobe
//     |      \  die  /      |
//     |- - - -'-----'- - - -|  the floor
//     |        trunk        |
//
// The trunk lies behind all floors. Then the point that is farthest from any piece begins the next:
// a lobe of the shape as it was made, or a bulge around metal that has been pushed out of that.
#include "damage/carve.h"

#include "damage/die.h"
#include "damage/lattice.h"
#include "geometry/mass.h"

#define SLIGHTEST_CUT 0.001F // m
#define LOBE_ROOT 0.2F       // m that a lobe reaches into the trunk.
#define SQUASHED_SHEET 0.04F // m: the thickness of metal that a die has pushed along.

enum {
    FITTED_PLANES = KPI_POLYTOPE_FACES - 8,
    BOX_EDGES = 12,
    MOST_TRIES = 2 * KPI_MOST_LOBES
};

// Of a point.
enum {
    POINT_ASTRAY = 1,  // It is outside the shape as it was made, or fills a die.
    POINT_WANTED = 2,  // The piece in hand may still take it.
    POINT_HELD = 4,    // That piece has to reach it.
    POINT_BORDERS = 8, // It is next to one that is held.
};

struct carver {
    struct kpi_carving *carving;
    struct kpi_planes made;
    uint32_t die_count;
    struct kpi_die dies[KPI_MOST_DENTS];
    struct kpi_lattice lattice;
    float misses[KPI_LATTICE_POINTS]; // m from the nearest piece.
    uint8_t marks[KPI_LATTICE_POINTS];
    struct kpi_planes sides; // Of the dies, for the piece in hand.
    struct kpi_polytope piece;
};

// m that a box reaches out of a half-space.
static float box_excess(struct kpi_half_space space, struct kpi_box box)
{
    return kpi_half_space_excess(space, kpi_box_center(box)) +
           kpi_dot(kpi_absolute(space.normal), kpi_box_half(box));
}

static bool die_misses_box(const struct kpi_die *die, struct kpi_box box)
{
    bool misses = false;
    for (uint32_t i = 0; i < KPI_DIE_PLANES; i++) {
        misses |= box_excess(die->planes[i], box) < SLIGHTEST_CUT;
    }
    return misses;
}

// The plane that a point is farthest outside. There is at least one.
static struct kpi_half_space farthest_plane(const struct kpi_planes *planes, kp_vec3 point,
                                            float *excess)
{
    uint32_t farthest = 0;
    *excess = -FLT_MAX;
    for (uint32_t i = 0; i < planes->count; i++) {
        const float own = kpi_half_space_excess(planes->at[i], point);
        farthest = own > *excess ? i : farthest;
        *excess = kpi_max(*excess, own);
    }
    return planes->at[farthest];
}

static float distance_outside(const struct kpi_planes *planes, kp_vec3 point)
{
    float excess;
    (void)farthest_plane(planes, point, &excess);
    return excess;
}

// The plane with this normal that just holds the points that have any of these marks.
static struct kpi_half_space plane_around(const struct carver *carver, kp_vec3 normal,
                                          uint32_t marks)
{
    float most = -FLT_MAX;
    for (uint32_t i = 0; i < carver->lattice.count; i++) {
        if ((carver->marks[i] & marks) != 0) {
            most = kpi_max(most, kpi_dot(normal, carver->lattice.points[i]));
        }
    }
    return (struct kpi_half_space){normal, most};
}

// Whether a slight die would leave some of the shape standing beside it.
static bool is_slight_notch(const struct kpi_die *die, const struct kpi_lattice *lattice)
{
    for (uint32_t i = 0; i < lattice->count && die->depth < KPI_SLIGHTEST_NOTCH; i++) {
        const kp_vec3 point = lattice->points[i];
        if (kpi_half_space_excess(die->planes[KPI_DIE_FLOOR], point) > die->depth / 2) {
            return true;
        }
    }
    return false;
}

// Keeps the dies that matter.
static void sift_dies(struct carver *carver)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < carver->die_count; i++) {
        const struct kpi_die *die = &carver->dies[i];
        if (!die_misses_box(die, carver->lattice.box) && !is_slight_notch(die, &carver->lattice)) {
            carver->dies[kept++] = *die;
        }
    }
    carver->die_count = kept;
}

// Sorts the points. One that is in a die only because that is not round is taken to its side.
static void settle_points(struct carver *carver)
{
    for (uint32_t i = 0; i < carver->lattice.count; i++) {
        kp_vec3 *point = &carver->lattice.points[i];
        bool fills = false;
        for (const struct kpi_die *die = carver->dies; die < carver->dies + carver->die_count;
             die++) {
            if (kpi_half_space_excess(die->planes[KPI_DIE_FLOOR], *point) <= 0) {
                continue;
            }
            const struct kpi_half_space side = die->planes[kpi_die_nearest(die, *point)];
            const float excess = kpi_half_space_excess(side, *point);
            if (excess > 0 && kpi_die_is_filled_at(die, *point)) {
                fills = true;
            } else if (excess > 0) {
                *point = kpi_add_scaled(*point, side.normal, -excess);
            }
        }
        const bool outside = distance_outside(&carver->made, *point) > KPI_SLIGHTEST_NOTCH;
        carver->marks[i] = fills || outside ? POINT_ASTRAY : 0;
        carver->misses[i] = FLT_MAX;
    }
}

// Marks the points of one kind that no piece is near.
static void want_points(struct carver *carver, uint32_t kind)
{
    for (uint32_t i = 0; i < carver->lattice.count; i++) {
        carver->marks[i] &= POINT_ASTRAY;
        if (carver->marks[i] == kind && carver->misses[i] > KPI_SLIGHTEST_NOTCH) {
            carver->marks[i] |= POINT_WANTED;
        }
    }
    carver->sides.count = 0;
}

static uint32_t count_lost(const struct carver *carver, struct kpi_half_space plane)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < carver->lattice.count; i++) {
        count += (carver->marks[i] & POINT_WANTED) != 0 &&
                 kpi_half_space_excess(plane, carver->lattice.points[i]) > SLIGHTEST_CUT;
    }
    return count;
}

// Of a die's sides, the one that loses the fewest wanted points; or KPI_NONE. It has to hold
// `first`, unless that is null.
static uint32_t best_side(const struct carver *carver, const struct kpi_die *die,
                          const kp_vec3 *first, uint32_t *lost)
{
    uint32_t best = KPI_NONE;
    *lost = UINT32_MAX;
    for (uint32_t i = 0; *lost > 0 && i < KPI_DIE_PLANES; i++) {
        if (first == NULL || kpi_half_space_excess(die->planes[i], *first) <= SLIGHTEST_CUT) {
            const uint32_t count = count_lost(carver, die->planes[i]);
            best = count < *lost ? i : best;
            *lost = kpi_min_u32(*lost, count);
        }
    }
    return best;
}

static void take_side(struct carver *carver, struct kpi_half_space side)
{
    for (uint32_t i = 0; i < carver->lattice.count; i++) {
        if ((carver->marks[i] & POINT_WANTED) != 0 &&
            kpi_half_space_excess(side, carver->lattice.points[i]) > KPI_SLIGHTEST_NOTCH) {
            carver->marks[i] &= POINT_ASTRAY;
        }
    }
    carver->sides.at[carver->sides.count++] = side;
}

// If the point is in a die, the nearest side moves out to it.
static void take_sides_with(struct carver *carver, kp_vec3 point)
{
    for (uint32_t i = carver->die_count; i-- > 0;) {
        const struct kpi_die *die = &carver->dies[i];
        uint32_t lost;
        const uint32_t best = best_side(carver, die, &point, &lost);
        struct kpi_half_space side =
            die->planes[best != KPI_NONE ? best : kpi_die_nearest(die, point)];
        side.offset += best != KPI_NONE ? 0 : kpi_half_space_excess(side, point);
        take_side(carver, side);
    }
}

// Gives the piece in hand its sides. Returns false if that leaves nothing.
static bool finish_piece(struct carver *carver)
{
    for (uint32_t i = carver->sides.count; i-- > 0;) {
        if (box_excess(carver->sides.at[i], carver->lattice.box) > -SQUASHED_SHEET) {
            kpi_planes_add(&carver->piece.planes, carver->sides.at[i]);
        }
    }
    return kpi_polytope_finish(&carver->piece);
}

static void keep_piece(struct carver *carver)
{
    const struct kpi_box box = carver->piece.hull.shared.bounds;
    kpi_polytope_prune(&carver->piece);
    carver->carving->pieces[carver->carving->count++] = carver->piece.planes;
    for (uint32_t i = 0; i < carver->lattice.count; i++) {
        if (carver->misses[i] > KPI_SLIGHTEST_NOTCH) {
            // Beyond a sharp edge, the planes alone would say that it is near.
            const kp_vec3 point = carver->lattice.points[i];
            const float beyond =
                kpi_largest(kpi_upper(kpi_sub(box.low, point), kpi_sub(point, box.high)));
            carver->misses[i] = kpi_min(
                carver->misses[i], kpi_max(distance_outside(&carver->piece.planes, point), beyond));
        }
    }
}

// m across the piece in hand, from the face where that is least.
static float piece_thickness(const struct carver *carver)
{
    const struct kpi_convex convex = {
        .form = {.kind = KP_SHAPE_HULL, .geometry = &carver->piece.hull.shared},
        .axes = KPI_UNIT_MATRIX};
    float least = FLT_MAX;
    for (uint32_t i = 0; i < carver->piece.hull.face_count; i++) {
        const struct kpi_hull_face *face = &kpi_hull_faces(&carver->piece.hull)[i];
        least = kpi_min(least, face->offset + kpi_convex_extent(&convex, kpi_negate(face->normal)));
    }
    return least;
}

// It takes each floor that reaches the shape, as a narrow one may have no point on it.
static void make_trunk(struct carver *carver, struct kpi_box bounds)
{
    want_points(carver, 0);
    for (uint32_t i = carver->die_count; i-- > 0;) {
        const struct kpi_die *die = &carver->dies[i];
        uint32_t lost;
        const uint32_t best = best_side(carver, die, NULL, &lost);
        const bool on_floor = lost > 0 && kpi_box_overlaps(&die->floor, &bounds);
        take_side(carver, die->planes[on_floor ? KPI_DIE_FLOOR : best]);
    }
    const float thinnest = kpi_min(SQUASHED_SHEET, kpi_smallest(kpi_box_half(bounds))) / 2;
    carver->piece.planes = carver->made;
    if (finish_piece(carver) && piece_thickness(carver) > thinnest) {
        keep_piece(carver);
    } else {
        // All that is left of it lies on the dies.
        for (uint32_t i = 0; i < carver->lattice.count; i++) {
            carver->marks[i] |= (carver->marks[i] & POINT_WANTED) != 0 ? POINT_ASTRAY : 0;
        }
    }
}

// Marks the wanted points that hang together with this one, and their neighbours.
static void hold_points(struct carver *carver, uint32_t first)
{
    uint16_t queue[KPI_LATTICE_POINTS] = {(uint16_t)first};
    carver->marks[first] |= POINT_HELD;
    for (uint32_t done = 0, count = 1; done < count; done++) {
        uint32_t around[KPI_LATTICE_NEIGHBOURS];
        for (uint32_t i = kpi_lattice_around(&carver->lattice, queue[done], around); i-- > 0;) {
            uint8_t *mark = &carver->marks[around[i]];
            if ((*mark & (POINT_WANTED | POINT_HELD)) == POINT_WANTED) {
                queue[count++] = (uint16_t)around[i];
                *mark |= POINT_HELD;
            }
            *mark |= POINT_BORDERS;
        }
    }
}

static void outline_lobe(struct carver *carver, uint32_t first)
{
    carver->piece.planes = carver->made;
    if (carver->carving->count > 0) {
        float excess;
        const struct kpi_half_space base =
            farthest_plane(&carver->carving->pieces[0], carver->lattice.points[first], &excess);
        struct kpi_half_space root = plane_around(carver, kpi_negate(base.normal), POINT_WANTED);
        root.offset = kpi_max(root.offset, -base.offset) + LOBE_ROOT;
        kpi_planes_add(&carver->piece.planes, root);
    }
}

// Bevels those edges of the box around the piece in hand that stand well clear of its points.
static void add_bevels(struct carver *carver)
{
    struct kpi_box box = KPI_EMPTY_BOX;
    for (uint32_t i = 0; i < carver->lattice.count; i++) {
        if ((carver->marks[i] & POINT_BORDERS) != 0) {
            box = kpi_box_include(box, carver->lattice.points[i]);
        }
    }
    const kp_vec3 leans = kpi_reciprocal(kpi_upper(kpi_box_half(box), kpi_splat(SQUASHED_SHEET)));
    struct kpi_planes *planes = &carver->piece.planes;
    for (uint32_t i = 0; i < BOX_EDGES && planes->count < FITTED_PLANES; i++) {
        float signs[3] = {0};
        signs[i / 4] = i % 2 == 0 ? 1 : -1;
        signs[(i / 4 + 1) % 3] = i % 4 < 2 ? 1 : -1;
        planes->at[planes->count] = plane_around(
            carver, kpi_unit(kpi_times(leans, (kp_vec3){signs[0], signs[1], signs[2]})),
            POINT_BORDERS);
        planes->count += box_excess(planes->at[planes->count], box) > SQUASHED_SHEET;
    }
}

// It has the faces of the shape and of the nearest die, each drawn up to its points.
static void outline_bulge(struct carver *carver, uint32_t first)
{
    hold_points(carver, first);
    struct kpi_planes *planes = &carver->piece.planes;
    *planes = carver->made;
    add_bevels(carver);
    float excess;
    const kp_vec3 out = farthest_plane(carver->sides.count > 0 ? &carver->sides : &carver->made,
                                       carver->lattice.points[first], &excess)
                            .normal;
    const struct kpi_half_space front = plane_around(carver, out, POINT_HELD);
    const struct kpi_half_space back = plane_around(carver, kpi_negate(out), POINT_BORDERS);
    const float padding = kpi_max(SQUASHED_SHEET - front.offset - back.offset, 0);
    kpi_planes_add(planes, front);
    kpi_planes_add(planes, back);
    for (struct kpi_half_space *face = planes->at; face < planes->at + planes->count; face++) {
        *face = plane_around(carver, face->normal, POINT_BORDERS);
        face->offset += padding * kpi_max(-kpi_dot(face->normal, out), 0);
    }
}

// Returns false if all points are near a piece.
static bool add_piece(struct carver *carver)
{
    uint32_t first = 0;
    for (uint32_t i = 1; i < carver->lattice.count; i++) {
        first = carver->misses[i] > carver->misses[first] ? i : first;
    }
    if (!(carver->misses[first] > KPI_SLIGHTEST_NOTCH)) {
        return false;
    }
    const uint32_t kind = carver->marks[first] & POINT_ASTRAY;
    want_points(carver, kind);
    take_sides_with(carver, carver->lattice.points[first]);
    (kind == POINT_ASTRAY ? outline_bulge : outline_lobe)(carver, first);
    if (finish_piece(carver)) {
        keep_piece(carver);
    }
    carver->misses[first] = 0;
    return true;
}

void kpi_shape_carve(struct kpi_carving *carving, const struct kpi_scene *scene,
                     const struct kpi_shape *shape, const struct kpi_denting *denting,
                     uint32_t lobes)
{
    const struct kpi_solid solid = {.form = kpi_shape_form(scene, shape),
                                    .center = kpi_widen(shape->position),
                                    .axes = kpi_matrix_of(shape->rotation)};
    const struct kpi_box bounds = kpi_form_bounds(&solid.form);
    struct carver carver;
    carver.carving = carving;
    carver.die_count = carving->count = 0;
    bool is_near = false;
    for (uint32_t i = 0; i < denting->field->dent_count; i++) {
        const struct kpi_dent *dent = &denting->field->dents[i];
        struct kpi_die *die = &carver.dies[carver.die_count];
        carver.die_count += kpi_die_of(die, dent, &solid, &denting->warp);
        is_near |= !kpi_dent_is_imprint(dent) || !die_misses_box(die, bounds);
    }
    if (!is_near) {
        return;
    }
    kpi_planes_fit(&carver.made, &solid.form, FITTED_PLANES);
    kpi_lattice_lay(&carver.lattice, &solid, &carver.made, &denting->warp, denting->lanes);
    sift_dies(&carver);
    settle_points(&carver);
    make_trunk(&carver, bounds);
    const uint32_t most = 1 + kpi_min_u32(lobes, KPI_MOST_LOBES);
    for (uint32_t i = 0; i < MOST_TRIES && carving->count < most && add_piece(&carver);) {
        i++;
    }
    if (carving->count == 1 && kpi_planes_are_equal(&carving->pieces[0], &carver.made)) {
        carving->count = 0;
    }
}
