#include "geometry/collide_kinds.h"
#include "math/functions.h"

#define IMPACT_PRECISION 1e-4F // m

enum {
    IMPACT_MOST_ITERATIONS = 100
};

bool kpi_collide_convexes(const struct kpi_convex *a, const struct kpi_convex *b, float margin,
                          struct kpi_patch *patch)
{
    struct kpi_gap gap;
    return kpi_gap_measure(a, b, margin, &gap) && kpi_patch_from_gap(a, b, &gap, margin, patch);
}

static bool collide_plane(const struct kpi_convex *a, const struct kpi_convex *plane, float margin,
                          struct kpi_patch *patch)
{
    struct kpi_feature feature;
    kpi_feature_find(a, kpi_negate(plane->axes.y), &feature);
    return kpi_patch_on_plane(patch, &feature, plane->center, plane->axes.y, margin);
}

static bool collide_round_box(const struct kpi_convex *round, const struct kpi_convex *box,
                              float margin, struct kpi_patch *patch)
{
    return round->form.kind == KP_SHAPE_SPHERE ? kpi_collide_sphere_box(round, box, margin, patch)
                                               : kpi_collide_capsule_box(round, box, margin, patch);
}

bool kpi_collide(const struct kpi_convex *a, const struct kpi_convex *b, float margin,
                 struct kpi_patch *patch)
{
    patch->count = 0;
    if (b->form.kind == KP_SHAPE_PLANE) {
        return collide_plane(a, b, margin, patch);
    }
    if (b->form.kind == KPI_SHAPE_TRIANGLE) {
        return kpi_collide_triangle(a, b, margin, patch);
    }
    // The box, sphere and capsule are the first three kinds.
    if (a->form.kind > KP_SHAPE_CAPSULE || b->form.kind > KP_SHAPE_CAPSULE) {
        return kpi_collide_convexes(a, b, margin, patch);
    }
    if (b->form.kind == KP_SHAPE_BOX) {
        return a->form.kind == KP_SHAPE_BOX ? kpi_collide_boxes(a, b, margin, patch)
                                            : collide_round_box(a, b, margin, patch);
    }
    if (a->form.kind != KP_SHAPE_BOX) {
        return kpi_collide_rounds(a, b, margin, patch);
    }
    if (!collide_round_box(b, a, margin, patch)) {
        return false;
    }
    kpi_patch_flip(patch);
    return true;
}

struct kpi_convex kpi_convex_after(const struct kpi_convex *convex, const struct kpi_travel *travel,
                                   float time)
{
    struct kpi_convex moved = *convex;
    const kp_vec3 shift = kpi_scale(travel->shift, time);
    if (time == 0 || kpi_length_squared(travel->turn) == 0) {
        moved.center = kpi_add(moved.center, shift);
    } else {
        kpi_convex_move(&moved, travel->pivot, kpi_quat_of_turn(kpi_scale(travel->turn, time)),
                        shift);
    }
    return moved;
}

// The most that any point moves along `normal` over the whole travel.
static float impact_advance(const struct kpi_travel *travel, kp_vec3 normal)
{
    return kpi_dot(travel->shift, normal) +
           kpi_length(kpi_cross(travel->turn, normal)) * travel->reach;
}

// Conservative advancement (Mirtich 1996): step to when the gap along the present normal could
// first have closed.
bool kpi_time_of_impact(const struct kpi_convex *a, const struct kpi_travel *travel_a,
                        const struct kpi_convex *b, const struct kpi_travel *travel_b, float gap,
                        float *time)
{
    float now = 0;
    for (uint32_t i = 0; i < IMPACT_MOST_ITERATIONS; i++) {
        const struct kpi_convex moved_a = kpi_convex_after(a, travel_a, now);
        const struct kpi_convex moved_b = kpi_convex_after(b, travel_b, now);
        struct kpi_gap between;
        if (!kpi_gap_measure(&moved_a, &moved_b, FLT_MAX, &between)) {
            return false;
        }
        const float room = (float)between.distance - gap;
        if (room <= IMPACT_PRECISION) {
            break;
        }
        // A plane that turns takes its normal with it, so the other's whole motion counts.
        const kp_vec3 normal = kpi_narrow(between.normal);
        float closing = impact_advance(travel_a, normal);
        if (b->form.kind == KP_SHAPE_PLANE) {
            const float path = kpi_length(kpi_sub(travel_a->shift, travel_b->shift));
            const float arm = kpi_length(kpi_sub(travel_a->pivot, travel_b->pivot)) + 2 * path +
                              (1 + kpi_length(travel_a->turn)) * travel_a->reach;
            closing += kpi_length(travel_b->turn) * arm - kpi_dot(travel_b->shift, normal);
        } else {
            closing += impact_advance(travel_b, kpi_negate(normal));
        }
        if (closing * (1 - now) < room) {
            return false;
        }
        now += (room - IMPACT_PRECISION / 2) / closing;
    }
    *time = now;
    return true;
}
