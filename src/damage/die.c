#include "damage/die.h"

// The straight flanks that best fit a round dent begin and end at these shares of its radius.
#define ROUND_FLOOR 0.18F
#define ROUND_RIM 0.82F
#define ROUND_MISFIT 0.06F // Of its depth.

#define IMPRINT_LAYER 0.02F // m

static struct kpi_half_space half_space_through(kp_vec3 normal, kp_vec3 point)
{
    const kp_vec3 unit = kpi_unit(normal);
    return (struct kpi_half_space){unit, kpi_dot(unit, point)};
}

// An imprint that is like a round dent where that enters the undented shape. It has no depth if the
// dent is too slight there.
static struct kpi_dent imprint_like(const struct kpi_dent *dent, const struct kpi_solid *solid,
                                    const struct kpi_warp *warp)
{
    const struct kpi_convex convex = kpi_solid_convex(solid);
    const kp_vec3 nearest = kpi_convex_support(&convex, kpi_negate(dent->direction));
    const float first = kpi_dot(kpi_sub(nearest, dent->point), dent->direction);
    struct kpi_hit hit = {.distance = FLT_MAX};
    if (!kpi_solid_ray(solid, kpi_add_scaled(dent->point, dent->direction, first - 1),
                       dent->direction, 0, &hit)) {
        hit.point = kpi_add_scaled(dent->point, dent->direction, kpi_max(first, 0));
    }
    const float wide = dent->radius + dent->spread;
    const float depth = kpi_dot(kpi_warp_displacement(warp, hit.point), dent->direction);
    const bool reaches =
        fabsf(kpi_dot(kpi_sub(hit.point, dent->point), dent->direction)) < dent->radius + 2 * depth;
    // A limit gives it a flat bottom.
    const float flat = sqrtf(kpi_max(1 - sqrtf(warp->limit / dent->depth), 0));
    const float half = wide * kpi_clamp(flat, ROUND_FLOOR, ROUND_RIM - ROUND_FLOOR);
    return (struct kpi_dent){.point = hit.point,
                             .direction = dent->direction,
                             .depth = reaches && depth >= KPI_SLIGHTEST_NOTCH ? depth : 0,
                             .radius = wide * ROUND_RIM - half,
                             .across = kpi_perpendicular(dent->direction),
                             .half = {half, half}};
}

bool kpi_die_of(struct kpi_die *die, const struct kpi_dent *dent, const struct kpi_solid *solid,
                const struct kpi_warp *warp)
{
    const bool round = !kpi_dent_is_imprint(dent);
    struct kpi_dent own = round ? imprint_like(dent, solid, warp) : *dent;
    if (!(own.depth > 0)) {
        return false;
    }
    own.point = kpi_unapply(&solid->axes, kpi_sub(own.point, kpi_narrow(solid->center)));
    own.direction = kpi_unapply(&solid->axes, own.direction);
    own.across = kpi_unapply(&solid->axes, own.across);
    const float fillet = round ? 0 : kpi_imprint_fillet(&own);
    const float slope = own.depth / (round ? own.radius : kpi_imprint_run(&own));
    const kp_vec3 middle = kpi_imprint_floor(&own);
    die->depth = own.depth;
    die->layer = IMPRINT_LAYER + (round ? ROUND_MISFIT * own.depth : 0);
    die->floor = kpi_box_around(
        middle,
        kpi_add_scaled(kpi_scale(kpi_absolute(kpi_imprint_side(&own, 0)), own.half[0] + fillet),
                       kpi_absolute(kpi_imprint_side(&own, 1)), own.half[1] + fillet));
    die->planes[KPI_DIE_FLOOR] = half_space_through(kpi_negate(own.direction), middle);
    for (uint32_t i = 0; i < KPI_DIE_FRONT - KPI_DIE_FLANKS; i++) {
        const kp_vec3 out = kpi_scale(kpi_imprint_side(&own, i / 2), i % 2 == 0 ? 1 : -1);
        die->planes[KPI_DIE_FLANKS + i] =
            half_space_through(kpi_negate(kpi_add_scaled(own.direction, out, slope)),
                               kpi_add_scaled(middle, out, own.half[i / 2] + fillet));
    }
    die->planes[KPI_DIE_FRONT] = half_space_through(
        own.direction, kpi_add_scaled(own.point, own.direction, -kpi_imprint_front(&own)));
    return true;
}

uint32_t kpi_die_nearest(const struct kpi_die *die, kp_vec3 point)
{
    uint32_t nearest = 0;
    float least = FLT_MAX;
    for (uint32_t i = 0; i < KPI_DIE_PLANES; i++) {
        const float excess = kpi_half_space_excess(die->planes[i], point);
        nearest = excess < least ? i : nearest;
        least = kpi_min(least, excess);
    }
    return nearest;
}

// A dent rounds the corners between its flanks.
bool kpi_die_is_filled_at(const struct kpi_die *die, kp_vec3 point)
{
    const struct kpi_half_space floor = die->planes[KPI_DIE_FLOOR];
    const float height = kpi_half_space_excess(floor, point);
    const float cosine = kpi_dot(die->planes[KPI_DIE_FLANKS].normal, floor.normal);
    float squared = 0;
    for (uint32_t i = KPI_DIE_FLANKS; i < KPI_DIE_FRONT; i++) {
        const float rise =
            kpi_max(height - kpi_half_space_excess(die->planes[i], point) / cosine, 0);
        squared += rise * rise;
    }
    return (height - sqrtf(squared)) * (squared > 0 ? cosine : 1) > die->layer &&
           kpi_half_space_excess(die->planes[KPI_DIE_FRONT], point) > 0;
}
