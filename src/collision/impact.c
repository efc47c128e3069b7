#include "collision/impact.h"

#include "collision/manifold.h"
#include "geometry/feature.h"
#include "geometry/mass.h"
#include "math/functions.h"

#define TOUCH_GAP 0.001F      // m: nearer than this counts as touching.
#define PROBE_DEPTH 0.01F     // m that an impact is followed, to see whether it is real.
#define PROBE_LENGTH 0.2F     // m that it is followed at most.
#define GRAZE_SHARE 0.3F      // Of the depth foreseen: one that gets no deeper only grazes.
#define LEAST_CLOSING 0.0003F // m in one step
#define SAME_FACE 0.99F       // The cosine between two normals.
#define ON_ITS_SIDE 0.1F      // The cosine between a cylinder's axis and a normal.
#define OFF_AXIS 0.1F         // Of the radius.
#define WILD_TURN 0.5F        // rad in one step
#define LEAST_PLUNGE 0.005F   // m in one step, that a hull's other corners are looked at for.
#define MOST_LEAN 0.4F        // The tangent of how far a hull is expected to tip within a step.

void kpi_mover_set_travel(struct kpi_mover *mover, kp_vec3 pivot, kp_vec3 shift, kp_vec3 turn)
{
    const struct kpi_convex *convex = &mover->convex;
    const uint32_t kind = convex->form.kind;
    // A triangle's reach is worked out only if it turns.
    if (kind == KPI_SHAPE_TRIANGLE && kpi_length_squared(turn) == 0) {
        mover->travel = (struct kpi_travel){pivot, shift, turn, 0};
        return;
    }
    const float offset = kpi_length(kpi_sub(kpi_convex_middle(convex), pivot));
    const float reach = offset + (kind != KP_SHAPE_PLANE ? kpi_convex_radius(convex) : 0);
    if ((kind == KP_SHAPE_CAPSULE || kind == KP_SHAPE_CYLINDER) && offset < TOUCH_GAP) {
        turn = kpi_flatten(turn, convex->axes.y);
    }
    mover->travel = (struct kpi_travel){pivot, shift, turn, reach};
}

KPI_INLINE struct kpi_closing movers_closing(const struct kpi_mover *a, const struct kpi_mover *b)
{
    return kpi_closing_of(&a->convex, &a->travel, &b->convex, &b->travel);
}

// How far the travel closes the gap at one point of a patch that was built at `time`.
static float closing_at(const struct kpi_mover *a, const struct kpi_mover *b, kp_vec3 normal,
                        kp_vec3 point, float time)
{
    const kp_vec3 arm_a = kpi_sub(point, kpi_add_scaled(a->travel.pivot, a->travel.shift, time));
    const kp_vec3 arm_b = kpi_sub(point, kpi_add_scaled(b->travel.pivot, b->travel.shift, time));
    return kpi_dot(normal, kpi_sub(kpi_add(a->travel.shift, kpi_cross(a->travel.turn, arm_a)),
                                   kpi_add(b->travel.shift, kpi_cross(b->travel.turn, arm_b))));
}

// What a patch predicts, if its points go straight on.
struct forecast {
    float gap;     // m: the least separation.
    float closing; // m a step, at the point that closes first.
    float wait;    // Steps until it does; FLT_MAX for never.
};

static struct forecast patch_forecast(const struct kpi_mover *a, const struct kpi_mover *b,
                                      const struct kpi_patch *patch, float time)
{
    struct forecast forecast = {FLT_MAX, 0, FLT_MAX};
    for (uint32_t i = 0; i < patch->count; i++) {
        const float closing = closing_at(a, b, patch->normal, patch->points[i], time);
        const float gap = kpi_max(patch->separations[i], 0);
        forecast.gap = kpi_min(forecast.gap, patch->separations[i]);
        if (closing > LEAST_CLOSING && gap / closing < forecast.wait) {
            forecast.wait = gap / closing;
            forecast.closing = closing;
        }
    }
    return forecast;
}

static bool collide_at(const struct kpi_mover *a, const struct kpi_mover *b, float time,
                       float margin, struct kpi_patch *patch)
{
    const struct kpi_convex then_a = kpi_convex_after(&a->convex, &a->travel, time);
    const struct kpi_convex then_b = kpi_convex_after(&b->convex, &b->travel, time);
    return kpi_collide(&then_a, &then_b, margin, patch);
}

// Takes a patch that was built at `time` back to the start of the step.
static void patch_rewind(const struct kpi_mover *a, const struct kpi_mover *b,
                         struct kpi_patch *patch, float time)
{
    for (uint32_t i = 0; i < patch->count; i++) {
        patch->separations[i] += time * closing_at(a, b, patch->normal, patch->points[i], time);
        patch->points[i] = kpi_add_scaled(patch->points[i], a->travel.shift, -time);
    }
}

// A box that slides from one flush floor to the next is about to hit the second one's edge, by a
// hair. So a predicted impact is followed a little way in: if it gets no deeper, the patch found
// there takes its place. Returns false if there is none.
static bool confirm_impact(const struct kpi_mover *a, const struct kpi_mover *b,
                           struct forecast forecast, struct kpi_impact *impact)
{
    struct kpi_patch *patch = &impact->patch;
    float *time = &impact->time;
    const uint32_t kind = b->convex.form.kind;
    const bool soon =
        forecast.closing > 0 && (forecast.wait - 1) * forecast.closing < KPI_MANIFOLD_DRIFT;
    if (!soon || forecast.gap < -TOUCH_GAP || kind == KP_SHAPE_PLANE ||
        (kind == KPI_SHAPE_TRIANGLE && b->convex.sharp_edges == 0)) {
        return true;
    }
    // Slow settling is left alone.
    const float length = kpi_length(impact->closing.shift);
    if (forecast.closing < TOUCH_GAP && length < KPI_CONTACT_MARGIN) {
        return true;
    }
    const float beyond = 1 / kpi_max(forecast.closing / PROBE_DEPTH, length / PROBE_LENGTH);
    const float later = *time + forecast.wait + beyond;
    const float real = kpi_min(forecast.gap, 0) - GRAZE_SHARE * forecast.closing * beyond;
    struct kpi_patch probe;
    const bool found = collide_at(a, b, later, KPI_CONTACT_MARGIN, &probe);
    if (found && patch_forecast(a, b, &probe, later).gap < real) {
        return true;
    }
    if (found && later <= 2) {
        *patch = probe;
        *time = later;
        return true;
    }
    // One that touches already still has a load to bear.
    if (forecast.gap >= TOUCH_GAP || (found && kpi_dot(probe.normal, patch->normal) < SAME_FACE)) {
        return false;
    }
    patch->normal = found ? probe.normal : patch->normal;
    return true;
}

// A piece that turns far within the step soon has other points in front. So one point is put under
// its centre of mass, where no turning helps, to keep its core out. `side` is 1 for `a` and -1 for
// `b`.
static void guard_core(const struct kpi_mover *mover, float side, float time,
                       struct kpi_patch *patch)
{
    const struct kpi_form *form = &mover->convex.form;
    if (kpi_length_squared(mover->travel.turn) < WILD_TURN * WILD_TURN ||
        mover->travel.reach == 0 || !kpi_kind_has(form->kind, KPI_TRAIT_CONVEX)) {
        return;
    }
    const struct kpi_box own = kpi_form_bounds(form);
    const float core = kpi_smallest(kpi_box_half(own)) * (form->kind == KP_SHAPE_HULL ? 0.25F : 1);
    const kp_vec3 middle = kpi_add_scaled(mover->travel.pivot, mover->travel.shift, time);
    const kp_vec3 point = kpi_add_scaled(middle, patch->normal, side * core);
    const float gap = side * kpi_dot(patch->normal, kpi_sub(patch->points[0], point)) +
                      (side > 0 ? patch->separations[0] : 0);
    uint32_t place = patch->count;
    if (place == KPI_PATCH_POINTS) {
        place = 0;
        for (uint32_t i = 1; i < patch->count; i++) {
            place = patch->separations[i] > patch->separations[place] ? i : place;
        }
    }
    if (gap > patch->separations[0]) {
        patch->count += place == patch->count;
        patch->points[place] = point;
        patch->separations[place] = gap;
    }
}

// A hull that lands or rolls tips within the step, onto corners that its leading face lacks.
// `plunge` is how far its points can still go along the normal.
static void guard_corners(const struct kpi_mover *a, const struct kpi_mover *b, float time,
                          float plunge, struct kpi_patch *patch)
{
    const struct kpi_mover *const movers[] = {a, b};
    for (uint32_t i = 0; i < 2 && plunge > LEAST_PLUNGE; i++) {
        if (movers[i]->convex.form.kind != KP_SHAPE_HULL) {
            continue;
        }
        const struct kpi_convex hull =
            kpi_convex_after(&movers[i]->convex, &movers[i]->travel, time);
        const struct kpi_convex other =
            kpi_convex_after(&movers[1 - i]->convex, &movers[1 - i]->travel, time);
        const float size = kpi_largest(kpi_box_half(kpi_form_bounds(&hull.form)));
        if (i == 1) {
            kpi_patch_flip(patch);
        }
        kpi_patch_widen(patch, &hull, &other, kpi_min(plunge / size, MOST_LEAN),
                        KPI_CONTACT_MARGIN + 2 * plunge);
        if (i == 1) {
            kpi_patch_flip(patch);
        }
    }
}

// On a cylinder's side or rim the normal passes through the axis. A point that clipping has left a
// hair off that line would turn a fast spin into a kick.
static void center_on_axis(const struct kpi_mover *mover, float time, struct kpi_patch *patch)
{
    if (mover->convex.form.kind != KP_SHAPE_CYLINDER) {
        return;
    }
    const struct kpi_convex then = kpi_convex_after(&mover->convex, &mover->travel, time);
    const kp_vec3 across = kpi_unit(kpi_cross(then.axes.y, patch->normal));
    for (uint32_t i = 0; i < patch->count; i++) {
        const float off = kpi_dot(kpi_sub(patch->points[i], then.center), across);
        if (fabsf(off) < OFF_AXIS * then.form.radius &&
            fabsf(kpi_dot(then.axes.y, patch->normal)) < SAME_FACE) {
            patch->points[i] = kpi_add_scaled(patch->points[i], across, -off);
        }
    }
}

// A cylinder that wobbles on its rim carries its lowest point round with it. The solver keeps one
// arm for the whole step, so that is the one of the step's middle. `down` points to the other
// piece.
static void follow_rim(const struct kpi_mover *mover, kp_vec3 down, struct kpi_patch *patch)
{
    const struct kpi_convex *now = &mover->convex;
    const float cosine = fabsf(kpi_dot(now->axes.y, down));
    if (now->form.kind != KP_SHAPE_CYLINDER || now->form.radius < 2 * LEAST_PLUNGE ||
        cosine > SAME_FACE || cosine < ON_ITS_SIDE) {
        return;
    }
    if (kpi_length(kpi_flatten(mover->travel.turn, now->axes.y)) > 2 * WILD_TURN) {
        return; // It tumbles, and its lowest point may go anywhere.
    }
    const struct kpi_travel turning = {.pivot = mover->travel.pivot, .turn = mover->travel.turn};
    const struct kpi_convex then = kpi_convex_after(now, &turning, 0.5F);
    const kp_vec3 lowest = kpi_convex_support(now, down);
    const kp_vec3 way = kpi_flatten(kpi_sub(kpi_convex_support(&then, down), lowest), down);
    for (uint32_t i = 0; i < patch->count; i++) {
        const float off = kpi_length(kpi_flatten(kpi_sub(patch->points[i], lowest), down));
        patch->points[i] =
            off < OFF_AXIS * now->form.radius ? kpi_add(patch->points[i], way) : patch->points[i];
    }
}

KPI_INLINE kp_vec3 triangle_unit_normal(const struct kpi_matrix *corners)
{
    return kpi_unit(kpi_cross(kpi_sub(corners->y, corners->x), kpi_sub(corners->z, corners->x)));
}

// Whether `a` can reach the front of a triangle's plane by moving.
static bool heads_for_triangle(const struct kpi_convex *a, const struct kpi_convex *triangle,
                               const struct kpi_closing *closing)
{
    const kp_vec3 down = kpi_negate(triangle_unit_normal(&triangle->axes));
    const float level = kpi_dot(down, kpi_add(triangle->center, triangle->axes.x));
    return kpi_dot(down, a->center) < level &&
           kpi_closing_along(closing, down) >
               kpi_max(level - kpi_convex_extent(a, down), 0) + TOUCH_GAP;
}

// Most hulls whose bounds overlap are well apart, and the plane between their middles shows it far
// sooner than a search for their nearest points.
static bool stay_apart(const struct kpi_convex *a, const struct kpi_convex *b,
                       const struct kpi_closing *closing)
{
    if (b->form.kind == KP_SHAPE_PLANE || b->form.kind == KPI_SHAPE_TRIANGLE ||
        (a->form.kind != KP_SHAPE_HULL && b->form.kind != KP_SHAPE_HULL)) {
        return false;
    }
    const kp_vec3 normal = kpi_unit(kpi_sub(kpi_convex_middle(b), kpi_convex_middle(a)));
    return -kpi_convex_extent(b, kpi_negate(normal)) - kpi_convex_extent(a, normal) >
           kpi_max(KPI_CONTACT_MARGIN, kpi_closing_along(closing, normal) + KPI_MANIFOLD_DRIFT);
}

void kpi_impact_finish(const struct kpi_mover *a, const struct kpi_mover *b,
                       struct kpi_impact *impact)
{
    struct kpi_patch *patch = &impact->patch;
    const float time = impact->time;
    if (impact->near_miss) {
        return;
    }
    const float closing = kpi_max(kpi_dot(impact->closing.shift, patch->normal), 0);
    guard_corners(a, b, time, (closing + impact->closing.slack) * (1 - time), patch);
    center_on_axis(a, time, patch);
    center_on_axis(b, time, patch);
    if (time == 0) {
        follow_rim(a, patch->normal, patch);
        follow_rim(b, kpi_negate(patch->normal), patch);
    }
    guard_core(a, 1, time, patch);
    guard_core(b, -1, time, patch);
    if (time > 0) {
        patch_rewind(a, b, patch, time);
    }
}

kp_vec3 kpi_mover_trace_back(const struct kpi_mover *mover, kp_vec3 point, float time)
{
    const struct kpi_travel *travel = &mover->travel;
    const kp_vec3 arm = kpi_sub(point, kpi_add_scaled(travel->pivot, travel->shift, time));
    return kpi_add(travel->pivot,
                   kpi_unrotate(kpi_quat_of_turn(kpi_scale(travel->turn, time)), arm));
}

bool kpi_impact_move_to_face(const struct kpi_mover *a, const struct kpi_mover *b, uint32_t side,
                             kp_vec3 normal, struct kpi_impact *impact)
{
    const struct kpi_mover *const movers[] = {a, b};
    const struct kpi_mover *base = movers[side];
    const float time = impact->time;
    const struct kpi_convex piece = kpi_convex_after(&base->convex, &base->travel, time);
    const struct kpi_convex other =
        kpi_convex_after(&movers[1 - side]->convex, &movers[1 - side]->travel, time);
    normal = kpi_rotate(kpi_quat_of_turn(kpi_scale(base->travel.turn, time)), normal);
    struct kpi_feature face;
    struct kpi_feature feature;
    kpi_feature_find(&piece, normal, &face);
    if (face.count < 3 || kpi_dot(face.normal, normal) < KPI_FACE_ALIGNED) {
        return false;
    }
    // A round shape meets the seam before its lowest point is there.
    const float travel = kpi_closing_most(&impact->closing);
    kpi_feature_find(&other, kpi_negate(normal), &feature);
    kpi_feature_clip(&feature, &face, KPI_CONTACT_MARGIN + (feature.count < 3 ? travel : 0));
    struct kpi_patch *patch = &impact->patch;
    if (!kpi_patch_on_plane(patch, &feature, face.points[0], face.normal,
                            KPI_CONTACT_MARGIN + travel)) {
        return false;
    }
    if (side == 0) {
        kpi_patch_flip(patch);
    }
    // What has yet to reach the face cannot be in it now, although its plane may pass above that.
    for (uint32_t i = 0; time > 0 && i < patch->count; i++) {
        const float closing = closing_at(a, b, patch->normal, patch->points[i], time);
        patch->separations[i] = kpi_max(patch->separations[i], -time * closing);
    }
    return true;
}

bool kpi_impact_find(const struct kpi_mover *a, const struct kpi_mover *b,
                     const struct kpi_swept_piece *swept, struct kpi_impact *impact)
{
    struct kpi_patch *patch = &impact->patch;
    float *time = &impact->time;
    const struct kpi_closing closing = impact->closing = movers_closing(a, b);
    if (stay_apart(&a->convex, &b->convex, &closing)) {
        return false;
    }
    const float travel = kpi_closing_most(&closing);
    const float margin = KPI_CONTACT_MARGIN + travel;
    const bool fast = travel > KPI_CONTACT_MARGIN;
    *time = 0;
    impact->near_miss = false;

    // A triangle with smooth edges answers only for what is over it, but more may be coming.
    const bool found = kpi_collide(&a->convex, &b->convex, margin, patch);
    const bool at_triangle = fast && b->convex.form.kind == KPI_SHAPE_TRIANGLE;
    if (!found && !(at_triangle && heads_for_triangle(&a->convex, &b->convex, &closing))) {
        return false;
    }
    if (travel <= TOUCH_GAP) {
        return true;
    }
    struct forecast forecast = {FLT_MAX, 0, 0};
    if (found) {
        forecast = patch_forecast(a, b, patch, 0);
        const float most = kpi_closing_along(&closing, patch->normal);
        // A round piece beside such a triangle has its gap to the edge, which it also closes
        // sideways.
        if (forecast.gap > kpi_max(most, 0) + KPI_MANIFOLD_DRIFT &&
            !(at_triangle && kpi_kind_has(a->convex.form.kind, KPI_TRAIT_ROUNDED) &&
              heads_for_triangle(&a->convex, &b->convex, &closing))) {
            impact->near_miss = true;
            return forecast.gap < KPI_CONTACT_MARGIN;
        }
    }
    if (fast && forecast.gap > 2 * TOUCH_GAP) {
        if ((swept != NULL && kpi_swept_piece_keeps_gap(swept, &b->convex, TOUCH_GAP)) ||
            !kpi_time_of_impact(&a->convex, &a->travel, &b->convex, &b->travel, TOUCH_GAP,
                                found ? &patch->normal : NULL, time)) {
            *time = 0;
            impact->near_miss = true;
            return forecast.gap < KPI_CONTACT_MARGIN && forecast.wait > 2;
        }
        if (!collide_at(a, b, *time, margin, patch)) {
            return false;
        }
        forecast = patch_forecast(a, b, patch, *time);
    }
    return confirm_impact(a, b, forecast, impact);
}

bool kpi_impact_crosses(const struct kpi_mover *a, const struct kpi_mover *b)
{
    if (kpi_overlap(&a->convex, &b->convex)) {
        return true;
    }
    // What will still be inside after the step is found then.
    float time;
    const struct kpi_convex end_a = kpi_convex_after(&a->convex, &a->travel, 1);
    const struct kpi_convex end_b = kpi_convex_after(&b->convex, &b->travel, 1);
    const struct kpi_closing closing = movers_closing(a, b);
    const float travel = kpi_closing_most(&closing);
    struct kpi_patch patch;
    return travel > KPI_CONTACT_MARGIN && !kpi_collide(&end_a, &end_b, 2 * TOUCH_GAP, &patch) &&
           kpi_time_of_impact(&a->convex, &a->travel, &b->convex, &b->travel, TOUCH_GAP, NULL,
                              &time) &&
           time > 0;
}
