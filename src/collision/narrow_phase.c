#include "collision/narrow_phase.h"

#include "collision/clearance.h"
#include "collision/compound.h"
#include "collision/fine_triangles.h"
#include "collision/impact.h"
#include "collision/seams.h"
#include "geometry/feature.h"

// Triangles share a manifold if their normals are within 3 degrees.
#define SAME_SLOPE 0.9986F

// A dynamic body has seams with other bodies only while it is slower than this and is met faster.
// Most contacts in a heap then need no search.
#define SEAM_SPEED 0.2F // m/s

enum {
    MOST_PATCHES = 8 // For two shapes.
};

// One shape of a pair. All is seen from the centre of mass of the pair's first body.
struct party {
    uint32_t index;
    const struct kpi_shape *shape;
    const struct kpi_body *body;
    struct kpi_solid solid;
    kp_vec3 pivot;
    kp_vec3 shift;
    kp_vec3 turn;
};

struct gathered_patch {
    struct kpi_impact impact;
    uint32_t materials[2];
    uint32_t slots[2]; // Of the first triangles that had those.
};

// Two shapes, taken apart into convex pieces: `outer` first, and `inner` for each of its pieces.
struct meeting {
    const struct kpi_scene *scene;
    const struct kpi_broad_phase *broad; // Not needed for sensing.
    kp_position origin;
    float dt;
    const struct party *outer;
    const struct party *inner;
    bool sensing; // Only whether they cross matters.
    bool crossed;
    struct kpi_mover piece;
    struct kpi_swept_piece swept; // The same, if the inner has triangles.
    uint32_t piece_slot;
    uint32_t count;
    struct gathered_patch patches[MOST_PATCHES];
};

static void party_set(struct party *party, const struct kpi_scene *scene, uint32_t shape,
                      kp_position origin, float dt)
{
    party->index = shape;
    party->shape = kpi_shape_at(scene, shape);
    party->body = kpi_body_at(scene, party->shape->body);
    kpi_shape_place(scene, party->shape, &origin, &party->solid);
    party->pivot = kpi_offset(party->body->position, origin);
    party->shift = kpi_scale(party->body->linear, dt);
    party->turn = kpi_scale(party->body->angular, dt);
}

// Merges the patch with one like it, or else keeps it if it is among the deepest.
static void gather_patch(struct meeting *meeting, const struct gathered_patch *fresh)
{
    uint32_t shallowest = 0;
    for (uint32_t i = 0; i < meeting->count; i++) {
        struct gathered_patch *kept = &meeting->patches[i];
        if (kpi_dot(kept->impact.patch.normal, fresh->impact.patch.normal) > SAME_SLOPE &&
            memcmp(kept->materials, fresh->materials, sizeof kept->materials) == 0) {
            kpi_patch_merge(&kept->impact.patch, &fresh->impact.patch);
            kept->impact.time = kpi_max(kept->impact.time, fresh->impact.time);
            return;
        }
        if (kpi_patch_separation(&kept->impact.patch) >
            kpi_patch_separation(&meeting->patches[shallowest].impact.patch)) {
            shallowest = i;
        }
    }
    if (meeting->count < MOST_PATCHES) {
        meeting->patches[meeting->count++] = *fresh;
    } else if (kpi_patch_separation(&fresh->impact.patch) <
               kpi_patch_separation(&meeting->patches[shallowest].impact.patch)) {
        meeting->patches[shallowest] = *fresh;
    }
}

// Whether a neighbour hides where the piece of one party (0 for the outer) is met. If so, `surface`
// is the normal of what they share.
static bool impact_is_hidden(const struct meeting *meeting, const struct kpi_mover *const *movers,
                             uint32_t side, const struct kpi_impact *impact, kp_vec3 *surface)
{
    const struct party *own = side == 0 ? meeting->outer : meeting->inner;
    const struct party *other = side == 0 ? meeting->inner : meeting->outer;
    const struct kpi_mover *mover = movers[side];
    const struct kpi_patch *patch = &impact->patch;
    const float travel = kpi_length(kpi_sub(own->shift, other->shift));
    const float least = SEAM_SPEED * meeting->dt;
    const bool alone = own->body->type == KP_BODY_DYNAMIC &&
                       (travel < least || kpi_length_squared(own->shift) > least * least);
    if ((alone && own->body->shape_count == 1 && own->shape->kind != KP_SHAPE_MESH) ||
        other->shape->kind == KP_SHAPE_PLANE || !kpi_piece_may_have_seams(&mover->convex)) {
        return false;
    }
    // Smooth terrain goes on beyond this triangle, so that has no edge that could slide on a seam.
    const struct kpi_convex *viewer = &movers[1 - side]->convex;
    if (viewer->form.kind == KPI_SHAPE_TRIANGLE && viewer->sharp_edges == 0) {
        return false;
    }
    kp_vec3 points[KPI_PATCH_POINTS];
    for (uint32_t i = 0; i < patch->count; i++) {
        points[i] =
            kpi_add_scaled(patch->points[i], patch->normal, side == 0 ? 0 : patch->separations[i]);
        points[i] =
            impact->time > 0 ? kpi_mover_trace_back(mover, points[i], impact->time) : points[i];
    }
    const struct kpi_seam_query query = {
        .origin = meeting->origin,
        .shape = own->index,
        .piece = &mover->convex,
        .points = points,
        .count = patch->count,
        .normal = side == 0 ? patch->normal : kpi_negate(patch->normal),
        .depth = KPI_SEAM_OVERLAP + travel + kpi_length(other->turn) * other->body->reach,
        .viewer = kpi_convex_middle(viewer),
        .viewer_piece = viewer,
        .viewer_body = other->shape->body,
        .filter = other->shape->filter,
        .query_mask = other->shape->query_mask,
        .own_body_only = alone};
    return kpi_seam_hides(meeting->scene, meeting->broad, &query, surface);
}

// Finds the contact of two pieces, if they need one. At a seam, that is on the shared surface.
static bool pieces_meet(const struct meeting *meeting, const struct kpi_mover *inner,
                        struct kpi_impact *impact)
{
    const struct kpi_mover *const movers[] = {&meeting->piece, inner};
    const bool on_triangle = inner->convex.form.kind == KPI_SHAPE_TRIANGLE;
    if (!kpi_impact_find(movers[0], movers[1], on_triangle ? &meeting->swept : NULL, impact)) {
        return false;
    }
    for (uint32_t side = 2; side-- > 0;) {
        kp_vec3 surface;
        if (!impact_is_hidden(meeting, movers, side, impact, &surface)) {
            continue;
        }
        struct kpi_impact moved = *impact;
        if (!kpi_impact_move_to_face(movers[0], movers[1], side, surface, &moved)) {
            return false;
        }
        // What is deep under that surface already does not slide on it.
        const float sinking = fabsf(
            kpi_dot(kpi_sub(movers[0]->travel.shift, movers[1]->travel.shift), moved.patch.normal));
        if (moved.time > 0 || kpi_patch_separation(&moved.patch) > -KPI_SEAM_OVERLAP - sinking) {
            *impact = moved;
            break;
        }
    }
    kpi_impact_finish(movers[0], movers[1], impact);
    return true;
}

// The travel of `other` is yet to be set. Returns false once nothing more is needed.
static bool meet_inner_piece(struct meeting *meeting, struct kpi_mover *other, uint32_t slot)
{
    const struct party *inner = meeting->inner;
    kpi_mover_set_travel(other, inner->pivot, inner->shift, inner->turn);
    if (meeting->sensing) {
        meeting->crossed = kpi_impact_crosses(&meeting->piece, other);
        return !meeting->crossed;
    }
    struct gathered_patch fresh;
    if (pieces_meet(meeting, other, &fresh.impact)) {
        fresh.materials[0] =
            kpi_shape_material(meeting->scene, meeting->outer->shape, meeting->piece_slot);
        fresh.materials[1] = kpi_shape_material(meeting->scene, inner->shape, slot);
        fresh.slots[0] = meeting->piece_slot;
        fresh.slots[1] = slot;
        gather_patch(meeting, &fresh);
    }
    return true;
}

static bool meet_inner_triangle(void *context, const struct kpi_convex *triangle, uint32_t index,
                                uint32_t slot)
{
    (void)index;
    struct meeting *meeting = context;
    if (kpi_swept_piece_misses(&meeting->swept, triangle)) {
        return true;
    }
    struct kpi_mover other;
    other.convex = *triangle;
    return meet_inner_piece(meeting, &other, slot);
}

// Where a piece with these bounds can get to, as the other party sees it.
static struct kpi_box seen_by(const struct party *other, const struct party *own,
                              struct kpi_box box, float reach)
{
    const float radius = kpi_length(kpi_box_half(box));
    const float distance = kpi_length(kpi_sub(kpi_box_center(box), other->pivot)) + radius;
    const struct kpi_closing closing = {kpi_sub(own->shift, other->shift),
                                        kpi_min(kpi_length(own->turn), 2) * reach +
                                            kpi_min(kpi_length(other->turn), 2) * distance};
    return kpi_box_grow(kpi_box_sweep(box, closing.shift), KPI_CONTACT_MARGIN + closing.slack);
}

// The same for the meeting's own `piece`.
static bool meet_outer_piece(struct meeting *meeting, uint32_t slot)
{
    const struct party *outer = meeting->outer;
    const struct party *inner = meeting->inner;
    meeting->piece_slot = slot;
    kpi_mover_set_travel(&meeting->piece, outer->pivot, outer->shift, outer->turn);
    if (!kpi_form_has_triangles(&inner->solid.form)) {
        struct kpi_mover other;
        bool goes_on = true;
        kpi_solid_to_convex(&inner->solid, &other.convex);
        do {
            goes_on = meet_inner_piece(meeting, &other, 0);
        } while (goes_on && kpi_form_next(&other.convex.form));
        return goes_on;
    }
    kpi_swept_piece_set(&meeting->swept, &meeting->piece.convex, &meeting->piece.travel,
                        &(struct kpi_travel){inner->pivot, inner->shift, inner->turn, 0},
                        inner->solid.kernels);
    if (meeting->sensing) {
        return kpi_solid_triangles(&inner->solid, meeting->swept.bounds, meet_inner_triangle,
                                   meeting);
    }
    kpi_triangles_sift(&inner->solid, &meeting->swept, meet_inner_triangle, meeting);
    return true;
}

static bool meet_outer_triangle(void *context, const struct kpi_convex *triangle, uint32_t index,
                                uint32_t slot)
{
    (void)index;
    struct meeting *meeting = context;
    meeting->piece.convex = *triangle;
    return meet_outer_piece(meeting, slot);
}

// Convex shapes go outside, then meshes; planes and height fields can only be inside.
static uint32_t party_rank(const struct party *party)
{
    if (kpi_kind_has(party->shape->kind, KPI_TRAIT_CONVEX)) {
        return 0;
    }
    return party->shape->kind == KP_SHAPE_MESH ? 1 : 2;
}

static void meet(struct meeting *meeting, const struct party *a, const struct party *b,
                 kp_position origin)
{
    const bool swap = party_rank(b) < party_rank(a);
    meeting->outer = swap ? b : a;
    meeting->inner = swap ? a : b;
    meeting->count = 0;
    meeting->crossed = false;
    const struct party *outer = meeting->outer;
    if (party_rank(outer) == 0) {
        kpi_solid_to_convex(&outer->solid, &meeting->piece.convex);
        for (bool more = true; more;) {
            more = meet_outer_piece(meeting, 0) && kpi_form_next(&meeting->piece.convex.form);
        }
    } else if (party_rank(outer) == 1) {
        const struct kpi_box world = kpi_shape_world_box(meeting->scene, meeting->inner->shape);
        const struct kpi_box box = {kpi_offset(kpi_widen(world.low), origin),
                                    kpi_offset(kpi_widen(world.high), origin)};
        (void)kpi_solid_triangles(&outer->solid,
                                  seen_by(outer, meeting->inner, box, meeting->inner->body->reach),
                                  meet_outer_triangle, meeting);
    }
}

static struct kpi_manifold *add_found(struct kpi_found *found)
{
    struct kpi_array *list = &found->manifolds;
    if (list->count == list->capacity &&
        (found->memory == NULL || !kpi_array_reserve(list, found->memory, list->count + 1))) {
        found->overflowed = true;
        return NULL;
    }
    struct kpi_manifold *manifold = kpi_array_at(list, list->count++);
    memset(manifold, 0, sizeof *manifold);
    return manifold;
}

static void fill_manifold(struct kpi_manifold *manifold, const struct meeting *meeting,
                          const struct gathered_patch *gathered, const struct party *a,
                          const struct party *b)
{
    const struct kpi_patch *patch = &gathered->impact.patch;
    const struct kpi_material *first = kpi_material_at(meeting->scene, gathered->materials[0]);
    const struct kpi_material *second = kpi_material_at(meeting->scene, gathered->materials[1]);
    const kp_vec3 lead = kpi_scale(kpi_sub(a->shift, b->shift), gathered->impact.time);
    const bool swapped = meeting->outer != a;
    manifold->shape[0] = a->index;
    manifold->shape[1] = b->index;
    manifold->body[0] = a->shape->body;
    manifold->body[1] = b->shape->body;
    manifold->flags =
        ((a->shape->flags | b->shape->flags) & KP_SHAPE_EVENTS) != 0 ? KPI_MANIFOLD_REPORTS : 0;
    manifold->flags |= gathered->slots[swapped] << KPI_MANIFOLD_SLOT_SHIFT(0) |
                       gathered->slots[!swapped] << KPI_MANIFOLD_SLOT_SHIFT(1);
    manifold->flags |=
        kpi_material_conveys(first) || kpi_material_conveys(second) ? KPI_MANIFOLD_CONVEYS : 0;
    manifold->count = patch->count;
    manifold->normal = swapped ? kpi_negate(patch->normal) : patch->normal;
    manifold->friction = sqrtf(first->friction * second->friction);
    manifold->restitution = kpi_max(first->restitution, second->restitution);
    manifold->between = kpi_sub(lead, b->pivot);
    manifold->drift = gathered->impact.time > 0 ? KPI_MANIFOLD_DRIFT : 0;
    manifold->reach = kpi_max(a->body->reach, b->body->type == KP_BODY_STATIC ? 0 : b->body->reach);
    for (uint32_t i = 0; i < patch->count; i++) {
        manifold->separations[i] = patch->separations[i];
        manifold->points[i].arm = swapped ? kpi_sub(patch->points[i], lead) : patch->points[i];
    }
}

// The shapes of one end of a pair.
struct shape_walk {
    const struct kpi_scene *scene;
    const struct kpi_body *body;
    uint32_t only; // The pair's static shape, or KPI_NONE.
    float dt;
};

static uint32_t walk_first(const struct shape_walk *walk)
{
    return walk->only != KPI_NONE ? walk->only : walk->body->first_shape;
}

static uint32_t walk_next(const struct shape_walk *walk, uint32_t shape)
{
    return walk->only != KPI_NONE ? KPI_NONE : kpi_shape_at(walk->scene, shape)->next;
}

// A body's frame over the step, seen from the centre of mass of the pair's first body.
struct body_frame {
    const struct kpi_body *body;
    struct kpi_matrix axes;
    struct kpi_travel travel;
};

static void frame_set(struct body_frame *frame, const struct kpi_body *body, kp_position origin,
                      float dt)
{
    frame->body = body;
    frame->axes = kpi_matrix_of(body->rotation);
    frame->travel =
        (struct kpi_travel){kpi_offset(body->position, origin), kpi_scale(body->linear, dt),
                            kpi_scale(body->angular, dt), 0};
}

// All that a box passes through in the other's frame, with the margin of contacts. The box is given
// by its middle, its axes and its half extents.
static struct kpi_box box_in_frame(const struct body_frame *other, const struct kpi_travel *travel,
                                   kp_vec3 middle, const struct kpi_matrix *axes, kp_vec3 half)
{
    const struct kpi_closing closing =
        kpi_closing_of_ball(middle, kpi_length(half), travel, &other->travel);
    const struct kpi_matrix turned = {kpi_unapply(&other->axes, axes->x),
                                      kpi_unapply(&other->axes, axes->y),
                                      kpi_unapply(&other->axes, axes->z)};
    const kp_vec3 arm = kpi_unapply(&other->axes, kpi_sub(middle, other->travel.pivot));
    const kp_vec3 size =
        kpi_add(kpi_add(kpi_absolute(arm), kpi_absolute(other->body->center)), half);
    const struct kpi_box box =
        kpi_box_around(kpi_add(arm, other->body->center), kpi_turned_extents(&turned, half));
    return kpi_box_grow(kpi_box_sweep(box, kpi_unapply(&other->axes, closing.shift)),
                        KPI_CONTACT_MARGIN + closing.slack + 16 * FLT_EPSILON * kpi_largest(size));
}

static struct kpi_box shape_in_frame(const struct body_frame *other, const struct body_frame *own,
                                     const struct kpi_shape *shape)
{
    const struct kpi_box box = kpi_shape_search_box(shape);
    const kp_vec3 arm = kpi_apply(&own->axes, kpi_sub(kpi_box_center(box), own->body->center));
    return box_in_frame(other, &own->travel, kpi_add(own->travel.pivot, arm), &own->axes,
                        kpi_box_half(box));
}

// Where in the first body's frame a shape has to be, to get to where both ends of the pair go.
static struct kpi_box shared_space(const struct body_frame *first, const struct kpi_box *other)
{
    const struct kpi_body *body = first->body;
    const struct kpi_box both = {kpi_upper(body->swept.low, other->low),
                                 kpi_lower(body->swept.high, other->high)};
    const float rounding = 4 * FLT_EPSILON * kpi_largest(kpi_absolute(both.low));
    const struct kpi_travel still = {0};
    return box_in_frame(first, &still, kpi_offset(kpi_widen(kpi_box_center(both)), body->position),
                        &KPI_UNIT_MATRIX, kpi_add(kpi_box_half(both), kpi_splat(rounding)));
}

KPI_INLINE void add_contacts(struct kpi_found *found, struct meeting *meeting,
                             const struct party *a, const struct party *b)
{
    meet(meeting, a, b, meeting->origin);
    for (uint32_t k = 0; k < meeting->count; k++) {
        struct kpi_manifold *manifold = add_found(found);
        if (manifold != NULL) {
            fill_manifold(manifold, meeting, &meeting->patches[k], a, b);
        }
    }
}

// For a pair with several shapes at one end or both.
static void find_compound_contacts(struct kpi_found *found, struct meeting *meeting,
                                   const struct kpi_pair *pair)
{
    const struct kpi_scene *scene = meeting->scene;
    struct body_frame frames[2];
    struct kpi_shape_search near[2];
    struct party parties[2];
    parties[0].index = parties[1].index = KPI_NONE;
    frame_set(&frames[0], kpi_body_at(scene, pair->body[0]), meeting->origin, meeting->dt);
    frame_set(&frames[1], kpi_body_at(scene, pair->body[1]), meeting->origin, meeting->dt);
    kpi_shape_search_begin(
        &near[0], meeting->broad, scene, frames[0].body, KPI_NONE,
        frames[0].body->shape_count > 1
            ? shared_space(&frames[0], kpi_pair_other_box(meeting->broad, scene, pair))
            : kpi_box_around(KPI_ZERO, kpi_splat(KPI_PLANE_REACH)));
    for (uint32_t i = kpi_shape_search_next(&near[0], scene); i != KPI_NONE;
         i = kpi_shape_search_next(&near[0], scene)) {
        const struct kpi_shape *shape = kpi_shape_at(scene, i);
        kpi_shape_search_begin(&near[1], meeting->broad, scene, frames[1].body, pair->shape,
                               shape_in_frame(&frames[1], &frames[0], shape));
        for (uint32_t j = kpi_shape_search_next(&near[1], scene); j != KPI_NONE;
             j = kpi_shape_search_next(&near[1], scene)) {
            if (!kpi_shapes_collide(shape, kpi_shape_at(scene, j))) {
                continue;
            }
            if (parties[0].index != i) {
                party_set(&parties[0], scene, i, meeting->origin, meeting->dt);
            }
            if (parties[1].index != j) {
                party_set(&parties[1], scene, j, meeting->origin, meeting->dt);
            }
            add_contacts(found, meeting, &parties[0], &parties[1]);
        }
    }
}

static void find_contacts(struct kpi_found *found, const struct kpi_broad_phase *broad,
                          const struct kpi_pair *pair, const struct shape_walk walks[2])
{
    const struct kpi_scene *scene = walks[0].scene;
    struct meeting meeting;
    meeting.scene = scene;
    meeting.broad = broad;
    meeting.origin = walks[0].body->position;
    meeting.dt = walks[0].dt;
    meeting.sensing = false;
    if (walks[0].body->shape_count != 1 ||
        (pair->shape == KPI_NONE && walks[1].body->shape_count != 1)) {
        find_compound_contacts(found, &meeting, pair);
        return;
    }
    const uint32_t own = walk_first(&walks[0]);
    const uint32_t other = walk_first(&walks[1]);
    if (kpi_shapes_collide(kpi_shape_at(scene, own), kpi_shape_at(scene, other))) {
        struct party a;
        struct party b;
        party_set(&a, scene, own, meeting.origin, meeting.dt);
        party_set(&b, scene, other, meeting.origin, meeting.dt);
        add_contacts(found, &meeting, &a, &b);
    }
}

// Whether a body's solid shapes, or its extra bounds, cross a sensor.
static bool body_crosses(const struct kpi_scene *scene, const struct kpi_body *visitor,
                         uint32_t sensor_shape, float dt)
{
    struct meeting meeting = {.scene = scene, .sensing = true};
    struct party sensor;
    struct party own = {0};
    party_set(&sensor, scene, sensor_shape, visitor->position, dt);
    for (uint32_t i = visitor->first_shape; i != KPI_NONE; i = kpi_shape_at(scene, i)->next) {
        const struct kpi_shape *shape = kpi_shape_at(scene, i);
        if ((shape->query_mask & (KPI_MASK_RIGID | KPI_MASK_TOUCH)) == 0 ||
            (shape->flags & KP_SHAPE_SENSOR) != 0 ||
            !kpi_filters_meet(shape->filter, sensor.shape->filter)) {
            continue;
        }
        party_set(&own, scene, i, visitor->position, dt);
        meet(&meeting, &own, &sensor, visitor->position);
        if (meeting.crossed) {
            return true;
        }
    }
    if ((visitor->properties & KPI_HAS_EXTRA_BOUNDS) == 0 || own.shape == NULL) {
        return false;
    }
    meeting.piece.convex = (struct kpi_convex){
        .form = {.kind = KP_SHAPE_BOX, .half = kpi_box_half(visitor->extra_box)},
        .center = kpi_body_arm(visitor, kpi_box_center(visitor->extra_box)),
        .axes = kpi_matrix_of(visitor->rotation)};
    meeting.outer = &own;
    meeting.inner = &sensor;
    return !meet_outer_piece(&meeting, 0);
}

static void find_sensors(struct kpi_found *found, const struct shape_walk *walk, uint32_t visitor)
{
    const struct kpi_scene *scene = walk->scene;
    if ((walk->body->flags & KPI_BODY_SENSES) == 0) {
        return;
    }
    for (uint32_t i = walk_first(walk); i != KPI_NONE; i = walk_next(walk, i)) {
        const struct kpi_shape *shape = kpi_shape_at(scene, i);
        if ((shape->query_mask & KPI_IS_SENSOR) != 0 &&
            body_crosses(scene, kpi_body_at(scene, visitor), i, walk->dt)) {
            struct kpi_manifold *manifold = add_found(found);
            if (manifold != NULL) {
                *manifold = (struct kpi_manifold){.shape = {i, KPI_NONE},
                                                  .body = {shape->body, visitor},
                                                  .flags = KPI_MANIFOLD_SENSOR,
                                                  .drift = KPI_MANIFOLD_DRIFT};
            }
        }
    }
}

// Whether the spheres around two moving bodies stay apart.
static bool spheres_miss(const struct kpi_body *a, const struct kpi_body *b, float dt)
{
    const float reach =
        a->reach + b->reach + KPI_CONTACT_MARGIN + kpi_length(kpi_sub(a->linear, b->linear)) * dt;
    return kpi_length_squared(kpi_offset(a->position, b->position)) > reach * reach;
}

void kpi_narrow_phase(struct kpi_found *found, const struct kpi_scene *scene,
                      const struct kpi_broad_phase *broad, const struct kpi_pair *pair, float dt)
{
    const struct shape_walk walks[] = {{scene, kpi_body_at(scene, pair->body[0]), KPI_NONE, dt},
                                       {scene, kpi_body_at(scene, pair->body[1]), pair->shape, dt}};
    if (pair->near && walks[0].body->type == KP_BODY_DYNAMIC &&
        !(pair->shape == KPI_NONE ? spheres_miss(walks[0].body, walks[1].body, dt)
                                  : kpi_pair_is_clear(scene, pair, dt))) {
        find_contacts(found, broad, pair, walks);
    }
    if (((walks[0].body->flags | walks[1].body->flags) & KPI_BODY_SENSES) == 0) {
        return;
    }
    if (pair->shape == KPI_NONE) {
        find_sensors(found, &walks[0], pair->body[1]);
    }
    find_sensors(found, &walks[1], pair->body[0]);
}

bool kpi_bodies_overlap(const struct kpi_scene *scene, uint32_t body_a, uint32_t body_b)
{
    const kp_position origin = kpi_body_at(scene, body_a)->position;
    struct meeting meeting = {.scene = scene, .sensing = true};
    for (uint32_t i = kpi_body_at(scene, body_a)->first_shape; i != KPI_NONE;
         i = kpi_shape_at(scene, i)->next) {
        struct party a;
        party_set(&a, scene, i, origin, 0);
        for (uint32_t j = kpi_body_at(scene, body_b)->first_shape; j != KPI_NONE;
             j = kpi_shape_at(scene, j)->next) {
            if (kpi_shapes_collide(a.shape, kpi_shape_at(scene, j))) {
                struct party b;
                party_set(&b, scene, j, origin, 0);
                meet(&meeting, &a, &b, origin);
                if (meeting.crossed) {
                    return true;
                }
            }
        }
    }
    return false;
}
