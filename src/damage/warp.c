#include "damage/warp.h"

#include "world/kernels.h"

// The steepest that (1 - x^2)^2 is: 8 / sqrt(27).
#define ROUND_STEEPEST 1.5397F

// A round dent is no steeper than this, which leaves some slope for the edges of zones.
#define MOST_ROUND_SLOPE 0.85F

// Of the depth that an imprint has made itself: how far behind its floor the metal bends.
#define CREASE_SHARE (1.0F / 3)

_Static_assert(sizeof(struct kpi_warp) == KP_DENT_NUMBERS * sizeof(float), "they are the same");

const struct kpi_warp_kernels *kpi_warp_kernels_of(uint32_t lanes)
{
    static const struct kpi_warp_kernels *const kernels[] = {
        KPI_KERNELS_BY_LANES(kpi_warp_kernels)};
    return kernels[lanes];
}

void kpi_warp_start(struct kpi_warp *warp, const struct kpi_dent_field *field)
{
    warp->dent_count = warp->unused = 0;
    warp->zone_count = (float)field->zone_count;
    warp->limit = field->def.max_displacement;
    for (uint32_t i = 0; i < field->zone_count; i++) {
        const kp_dent_zone *zone = &field->zones[i];
        warp->zones[i] =
            (struct kpi_warp_zone){zone->center, 1 / zone->stiffness, zone->half_extents,
                                   kpi_min(zone->max_depth, warp->limit)};
    }
}

// A dent that is too deep for its radius reaches farther in. What the limit will cut off anyway is
// cut off first, so that it need not reach far.
static struct kpi_warp_dent warp_of_round(const struct kpi_warp *warp, const struct kpi_dent *dent)
{
    const float wide = dent->radius + dent->spread;
    float softest = 1;
    float stiffest = 1;
    // NOLINTBEGIN(clang-analyzer-core.*): the count is a float, but exact.
    for (uint32_t i = 0; i < (uint32_t)warp->zone_count; i++) {
        const struct kpi_warp_zone *zone = &warp->zones[i];
        const kp_vec3 beyond =
            kpi_sub(kpi_absolute(kpi_sub(dent->point, zone->center)), zone->half);
        softest = kpi_max(softest, zone->softness);
        stiffest =
            kpi_largest(beyond) < dent->radius ? kpi_min(stiffest, zone->softness) : stiffest;
    }
    // NOLINTEND(clang-analyzer-core.*)
    const float depth = dent->depth / KPI_WARP_SHARE;
    const float top =
        sqrtf(kpi_min(warp->limit / kpi_max(stiffest * dent->depth, KPI_NEGLIGIBLE), 1));
    const float fall = ROUND_STEEPEST * depth * top * sqrtf(top);
    const float behind = kpi_max(dent->radius, fall * softest / MOST_ROUND_SLOPE);
    return (struct kpi_warp_dent){
        .point = kpi_add(dent->point, kpi_warp_kernels_scalar.slide(warp, dent->point)),
        .depth = depth,
        .direction = dent->direction,
        .slope = fall / behind,
        .axes = {1 / (dent->radius * dent->radius), 1 / (behind * behind), 1 / (wide * wide)},
        .shape = top};
}

// The surface that it has found ends on its floor, and the metal behind that in a thin layer.
static struct kpi_warp_dent warp_of_imprint(const struct kpi_dent *dent)
{
    const float depth = dent->depth + dent->own * (1 / KPI_WARP_SHARE - 1);
    return (struct kpi_warp_dent){.point = dent->point,
                                  .depth = depth,
                                  .direction = dent->direction,
                                  .slope = depth / kpi_imprint_run(dent),
                                  .axes = dent->across,
                                  .shape = kpi_max(CREASE_SHARE * dent->own, 1e-6F),
                                  .half = {dent->half[0], dent->half[1]},
                                  .fillet = kpi_imprint_fillet(dent),
                                  .front = kpi_imprint_front(dent)};
}

void kpi_warp_add(struct kpi_warp *warp, const struct kpi_dent *dent)
{
    warp->dents[(uint32_t)warp->dent_count] =
        kpi_dent_is_imprint(dent) ? warp_of_imprint(dent) : warp_of_round(warp, dent);
    warp->dent_count++;
}

void kpi_warp_of_field(struct kpi_warp *warp, const struct kpi_dent_field *field)
{
    kpi_warp_start(warp, field);
    for (uint32_t i = 0; i < field->dent_count; i++) {
        kpi_warp_add(warp, &field->dents[i]);
    }
}

float kpi_warp_depth(const struct kpi_warp *warp, kp_vec3 point)
{
    return kpi_length(kpi_warp_displacement(warp, point));
}

float kpi_warp_limit(const struct kpi_warp *warp, kp_vec3 point)
{
    return kpi_warp_kernels_scalar.limit(warp, point);
}

float kpi_field_deepest(const struct kpi_dent_field *field)
{
    struct kpi_warp warp;
    kpi_warp_of_field(&warp, field);
    float deepest = 0;
    for (uint32_t i = 0; i < field->dent_count; i++) {
        deepest = kpi_max(deepest, kpi_warp_depth(&warp, field->dents[i].point));
    }
    return deepest;
}
