#include "damage/field.h"

#include "base/fields.h"

// Two dents that differ by less than this, in radii, are one.
#define SAME_DENT 0.25F

float kpi_dent_weight(const struct kpi_dent *dent, kp_vec3 point)
{
    const kp_vec3 offset = kpi_sub(point, dent->point);
    const float along = kpi_dot(offset, dent->direction);
    const float wide = dent->radius + dent->spread;
    const float left = 1 - along * along / (dent->radius * dent->radius) -
                       kpi_max(kpi_length_squared(offset) - along * along, 0) / (wide * wide);
    return left > 0 ? left * left : 0;
}

static kp_vec3 sum_of_dents(const struct kpi_dent_field *field, kp_vec3 point)
{
    kp_vec3 sum = KPI_ZERO;
    for (uint32_t i = 0; i < field->dent_count; i++) {
        const struct kpi_dent *dent = &field->dents[i];
        sum = kpi_add_scaled(sum, dent->direction, dent->depth * kpi_dent_weight(dent, point));
    }
    return sum;
}

static const kp_dent_zone *zone_at_point(const struct kpi_dent_field *field, kp_vec3 point)
{
    for (uint32_t i = field->zone_count; i-- > 0;) {
        const kp_dent_zone *zone = &field->zones[i];
        if (kpi_largest(kpi_sub(kpi_absolute(kpi_sub(point, zone->center)), zone->half_extents)) <=
            0) {
            return zone;
        }
    }
    return NULL;
}

static float limit_in_zone(const struct kpi_dent_field *field, const kp_dent_zone *zone)
{
    return kpi_min(field->def.max_displacement, zone != NULL ? zone->max_depth : KPI_LONGEST);
}

float kpi_field_limit(const struct kpi_dent_field *field, kp_vec3 point)
{
    return limit_in_zone(field, zone_at_point(field, point));
}

kp_vec3 kpi_field_displacement(const struct kpi_dent_field *field, kp_vec3 point)
{
    const kp_vec3 sum = sum_of_dents(field, point);
    const float depth = kpi_length(sum);
    if (!(depth > 0)) {
        return KPI_ZERO;
    }
    const kp_dent_zone *zone = zone_at_point(field, point);
    return kpi_scale(
        sum, kpi_min(zone != NULL ? 1 / zone->stiffness : 1, limit_in_zone(field, zone) / depth));
}

float kpi_field_deepest(const struct kpi_dent_field *field)
{
    float deepest = 0;
    for (uint32_t i = 0; i < field->dent_count; i++) {
        deepest = kpi_max(deepest, kpi_field_depth(field, field->dents[i].point));
    }
    return deepest;
}

float kpi_field_depth_of_energy(const struct kpi_dent_field *field, const struct kpi_dent *dent,
                                float energy)
{
    const float crushed = kpi_max(kpi_dot(sum_of_dents(field, dent->point), dent->direction), 0);
    return sqrtf(crushed * crushed + 2 * energy / field->def.stiffness) - crushed;
}

// In radii of the smaller.
static float dents_differ_by(const struct kpi_dent *a, const struct kpi_dent *b)
{
    const float apart = kpi_length(kpi_sub(a->point, b->point)) + fabsf(a->radius - b->radius) +
                        fabsf(a->spread - b->spread) / 2;
    return apart / kpi_min(a->radius, b->radius) + kpi_length(kpi_sub(a->direction, b->direction));
}

// The deeper one keeps its depth, and gains what the other gave it there.
static struct kpi_dent dents_merged(const struct kpi_dent *a, const struct kpi_dent *b)
{
    const struct kpi_dent *deep = a->depth < b->depth ? b : a;
    const struct kpi_dent *slight = deep == a ? b : a;
    const float agreement = kpi_max(kpi_dot(a->direction, b->direction), 0);
    const float gain = slight->depth * kpi_dent_weight(slight, deep->point) * agreement;
    const float share = gain / kpi_max(deep->depth + gain, KPI_NEGLIGIBLE);
    return (struct kpi_dent){
        .point = kpi_add_scaled(deep->point, kpi_sub(slight->point, deep->point), share),
        .direction = kpi_unit(
            kpi_add_scaled(deep->direction, kpi_sub(slight->direction, deep->direction), share)),
        .depth = kpi_min(deep->depth + gain, KPI_LONGEST),
        .radius = deep->radius + share * (slight->radius - deep->radius),
        .spread = deep->spread + share * (slight->spread - deep->spread)};
}

// Among the field's dents and one more, merges the two whose merging shows least.
static void squeeze_dent_in(struct kpi_dent_field *field, const struct kpi_dent *dent)
{
    uint32_t kept = 0;
    uint32_t lost = KPI_MOST_DENTS;
    float least = FLT_MAX;
    for (uint32_t j = 1; j <= KPI_MOST_DENTS; j++) {
        const struct kpi_dent *b = j < KPI_MOST_DENTS ? &field->dents[j] : dent;
        for (uint32_t i = 0; i < j; i++) {
            const struct kpi_dent *a = &field->dents[i];
            const float loss = kpi_min(a->depth, b->depth) * kpi_min(dents_differ_by(a, b), 1);
            if (loss < least) {
                least = loss;
                kept = i;
                lost = j;
            }
        }
    }
    const bool has_place = lost < KPI_MOST_DENTS;
    field->dents[kept] = dents_merged(&field->dents[kept], has_place ? &field->dents[lost] : dent);
    if (has_place) {
        field->dents[lost] = *dent;
    }
}

void kpi_field_add(struct kpi_dent_field *field, const struct kpi_dent *dent)
{
    for (uint32_t i = 0; i < field->dent_count; i++) {
        if (dents_differ_by(&field->dents[i], dent) < SAME_DENT) {
            field->dents[i] = dents_merged(&field->dents[i], dent);
            return;
        }
    }
    if (field->dent_count < KPI_MOST_DENTS) {
        field->dents[field->dent_count++] = *dent;
    } else {
        squeeze_dent_in(field, dent);
    }
}
