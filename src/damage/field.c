#include "damage/field.h"

#include "base/fields.h"

// Two round dents that differ by less than this, in radii, are one.
#define SAME_DENT 0.25F

// An imprint follows an obstacle that turns against the body by up to this. Then another begins.
#define MOST_IMPRINT_TURN 0.1F // rad

#define LEAST_FLANK_LEAN 0.05F // rad
#define STEEPEST_FLANK (-0.1F) // The cosine between a push on it and its dent's direction.
#define SAME_FLOOR 0.02F       // m
#define SAME_CRUSH 0.5F        // The least cosine between a push and a dent that it goes on from.

// Of a round dent alone: from 1 at its point to 0 where it has faded.
static float round_weight(const struct kpi_dent *dent, kp_vec3 point)
{
    const kp_vec3 offset = kpi_sub(point, dent->point);
    const float along = kpi_dot(offset, dent->direction);
    const float wide = dent->radius + dent->spread;
    const float left = 1 - along * along / (dent->radius * dent->radius) -
                       kpi_max(kpi_length_squared(offset) - along * along, 0) / (wide * wide);
    return left > 0 ? left * left : 0;
}

// m from the edge of an imprint's floor to a point, as seen along its direction.
static float beside_floor(const struct kpi_dent *dent, kp_vec3 point)
{
    float squared = 0;
    for (uint32_t side = 0; side < 2; side++) {
        const float along = kpi_dot(kpi_sub(point, dent->point), kpi_imprint_side(dent, side));
        const float beyond = kpi_max(fabsf(along) - dent->half[side], 0);
        squared += beyond * beyond;
    }
    return sqrtf(squared);
}

struct kpi_crush_depth kpi_field_crush_at(const struct kpi_dent_field *field, kp_vec3 point,
                                          kp_vec3 direction)
{
    struct kpi_crush_depth crush = {0};
    float round = 0;
    for (uint32_t i = 0; i < field->dent_count; i++) {
        const struct kpi_dent *dent = &field->dents[i];
        const float along = kpi_dot(kpi_sub(point, dent->point), dent->direction);
        const float cosine = kpi_dot(dent->direction, direction);
        if (cosine < SAME_CRUSH) {
            continue;
        }
        if (!kpi_dent_is_imprint(dent)) {
            const float sunk = kpi_clamp(along, 0, dent->depth);
            round +=
                dent->depth * round_weight(dent, kpi_add_scaled(point, dent->direction, -sunk));
            continue;
        }
        const float rise =
            (beside_floor(dent, point) - kpi_imprint_fillet(dent)) / kpi_imprint_run(dent);
        const float depth = dent->depth * (1 - kpi_max(rise, 0));
        if (depth > 0 && along > -SAME_FLOOR && along < depth + dent->own / 4 + SAME_FLOOR) {
            crush.lag = depth > crush.depth ? kpi_max(depth - along, 0) : crush.lag;
            crush.depth = kpi_max(crush.depth, depth);
        }
    }
    round = kpi_min(round / kpi_field_stiffness_at(field, point), field->def.max_displacement);
    crush.depth = kpi_max(crush.depth, round);
    return crush;
}

const struct kpi_dent *kpi_field_crushing_along(const struct kpi_dent_field *field,
                                                kp_vec3 direction)
{
    const struct kpi_dent *found = NULL;
    float best = STEEPEST_FLANK;
    for (const struct kpi_dent *dent = field->dents; dent < field->dents + field->dent_count;
         dent++) {
        if (dent->speed > 0 && kpi_dot(dent->direction, direction) > best) {
            best = kpi_dot(dent->direction, direction);
            found = dent;
        }
    }
    return found;
}

const struct kpi_dent *kpi_field_crushing_at(const struct kpi_dent_field *field, kp_vec3 point,
                                             kp_vec3 direction)
{
    const struct kpi_dent *found = NULL;
    for (const struct kpi_dent *dent = field->dents; dent < field->dents + field->dent_count;
         dent++) {
        if (dent->speed > 0 && kpi_dot(dent->direction, direction) > KPI_SAME_PUSH &&
            beside_floor(dent, point) < field->def.radius &&
            fabsf(kpi_dot(kpi_sub(point, dent->point), dent->direction)) <
                dent->depth + field->def.radius &&
            (found == NULL || dent->depth > found->depth)) {
            found = dent;
        }
    }
    return found;
}

bool kpi_imprint_is_flank(const struct kpi_dent *dent, kp_vec3 point, kp_vec3 direction)
{
    bool outside = false;
    for (uint32_t side = 0; side < 2; side++) {
        const kp_vec3 way = kpi_imprint_side(dent, side);
        const float lean = kpi_dot(direction, way);
        const float along = kpi_dot(kpi_sub(point, dent->point), way) * kpi_sign(lean);
        outside |= fabsf(lean) > LEAST_FLANK_LEAN && along > dent->half[side] - SAME_FLOOR;
    }
    return outside && beside_floor(dent, point) < dent->radius;
}

float kpi_field_stiffness_at(const struct kpi_dent_field *field, kp_vec3 point)
{
    for (uint32_t i = field->zone_count; i-- > 0;) {
        const kp_dent_zone *zone = &field->zones[i];
        if (kpi_largest(kpi_sub(kpi_absolute(kpi_sub(point, zone->center)), zone->half_extents)) <=
            0) {
            return zone->stiffness;
        }
    }
    return 1;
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
    const float gain = slight->depth * round_weight(slight, deep->point) * agreement;
    const float share = gain / kpi_max(deep->depth + gain, KPI_NEGLIGIBLE);
    return (struct kpi_dent){
        .point = kpi_add_scaled(deep->point, kpi_sub(slight->point, deep->point), share),
        .direction = kpi_unit(
            kpi_add_scaled(deep->direction, kpi_sub(slight->direction, deep->direction), share)),
        .depth = kpi_min(deep->depth + gain, KPI_LONGEST),
        .radius = deep->radius + share * (slight->radius - deep->radius),
        .spread = deep->spread + share * (slight->spread - deep->spread)};
}

// Takes one dent out, unless `lost` is the count, and puts another last.
static void replace_dent(struct kpi_dent_field *field, uint32_t lost, const struct kpi_dent *dent)
{
    field->dent_count += lost == field->dent_count;
    memmove(&field->dents[lost], &field->dents[lost + 1],
            (field->dent_count - 1 - lost) * sizeof *dent);
    field->dents[field->dent_count - 1] = *dent;
}

// Among the round dents of a full field and one more, merges the two whose merging shows least.
static void squeeze_dent_in(struct kpi_dent_field *field, const struct kpi_dent *dent)
{
    uint32_t kept = 0;
    uint32_t lost = KPI_MOST_DENTS;
    float least = FLT_MAX;
    for (uint32_t j = 1; j <= KPI_MOST_DENTS; j++) {
        const struct kpi_dent *b = j < KPI_MOST_DENTS ? &field->dents[j] : dent;
        for (uint32_t i = 0; i < j && !kpi_dent_is_imprint(b); i++) {
            const struct kpi_dent *a = &field->dents[i];
            const float loss = kpi_min(a->depth, b->depth) * kpi_min(dents_differ_by(a, b), 1);
            if (loss < least && !kpi_dent_is_imprint(a)) {
                least = loss;
                kept = i;
                lost = j;
            }
        }
    }
    const bool has_place = lost < KPI_MOST_DENTS;
    field->dents[kept] = dents_merged(&field->dents[kept], has_place ? &field->dents[lost] : dent);
    if (has_place) {
        replace_dent(field, lost, dent);
    }
}

static void append_dent(struct kpi_dent_field *field, const struct kpi_dent *dent)
{
    if (field->dent_count < KPI_MOST_DENTS) {
        replace_dent(field, field->dent_count, dent);
    } else {
        squeeze_dent_in(field, dent);
    }
}

// Where the last dents begin that are all of one kind. Only those can change places.
static uint32_t start_of_run(const struct kpi_dent_field *field, bool imprints)
{
    uint32_t start = field->dent_count;
    while (start > 0 && kpi_dent_is_imprint(&field->dents[start - 1]) == imprints) {
        start--;
    }
    return start;
}

void kpi_field_add(struct kpi_dent_field *field, const struct kpi_dent *dent)
{
    for (uint32_t i = start_of_run(field, false); i < field->dent_count; i++) {
        if (dents_differ_by(&field->dents[i], dent) < SAME_DENT) {
            field->dents[i] = dents_merged(&field->dents[i], dent);
            return;
        }
    }
    append_dent(field, dent);
}

// How far an imprint's floor reaches either way from its middle, along a direction.
static float floor_extent(const struct kpi_dent *dent, kp_vec3 way)
{
    return dent->half[0] * fabsf(kpi_dot(kpi_imprint_side(dent, 0), way)) +
           dent->half[1] * fabsf(kpi_dot(kpi_imprint_side(dent, 1), way));
}

// m by which the new floor lies deeper than the old, if the new imprint goes on from the old; or
// else FLT_MAX.
static float floor_gain(const struct kpi_dent *old, const struct kpi_dent *dent, kp_vec3 contact,
                        float advance)
{
    const float gain = kpi_dot(kpi_sub(contact, kpi_imprint_floor(old)), old->direction);
    const float most = SAME_FLOOR + (old->steps_left == 2 ? 0 : advance);
    bool goes_on =
        old->turned + kpi_length(kpi_sub(old->direction, dent->direction)) < MOST_IMPRINT_TURN &&
        gain > -SAME_FLOOR && gain < most;
    // In one impact the two floors need only touch. A later one must cover the old.
    for (uint32_t side = 0; side < 2; side++) {
        const kp_vec3 way = kpi_imprint_side(old, side);
        const float apart = fabsf(kpi_dot(kpi_sub(dent->point, old->point), way));
        const float own = old->steps_left > 0 ? old->half[side] : -old->half[side];
        goes_on &= apart < floor_extent(dent, way) + own + 2 * kpi_imprint_fillet(dent);
    }
    return goes_on ? gain : FLT_MAX;
}

// The old imprint takes the new one's plane, and grows to hold its floor.
static void deepen_imprint(const struct kpi_dent_field *field, struct kpi_dent *old,
                           const struct kpi_dent *dent, float gain)
{
    const struct kpi_dent before = *old;
    const kp_vec3 middle = kpi_imprint_floor(dent);
    old->turned += kpi_length(kpi_sub(old->direction, dent->direction));
    old->direction = dent->direction;
    old->across = kpi_unit(kpi_flatten(old->across, dent->direction));
    old->own += kpi_max(gain, 0);
    old->depth = kpi_max(dent->depth, kpi_dot(kpi_sub(middle, before.point), dent->direction));
    old->own = kpi_min(old->own, old->depth);
    old->radius = kpi_imprint_radius(field, old->depth);
    old->point = kpi_add_scaled(middle, dent->direction, -old->depth);
    for (uint32_t side = 0; side < 2; side++) {
        const kp_vec3 way = kpi_imprint_side(old, side);
        const float at = kpi_dot(kpi_sub(kpi_imprint_floor(&before), middle), way);
        const float low = kpi_min(at - before.half[side], -floor_extent(dent, way));
        const float high = kpi_max(at + before.half[side], floor_extent(dent, way));
        old->point = kpi_add_scaled(old->point, way, (low + high) / 2);
        old->half[side] = (high - low) / 2;
    }
    old->speed = dent->speed;
    old->steps_left = 2;
}

// The slightest imprint, if there is no room for another; or else KPI_NONE.
static uint32_t imprint_to_drop(const struct kpi_dent_field *field)
{
    uint32_t count = 0;
    uint32_t slightest = KPI_NONE;
    float least = FLT_MAX;
    for (uint32_t i = 0; i < field->dent_count; i++) {
        const struct kpi_dent *dent = &field->dents[i];
        const float worth = dent->own + (dent->steps_left > 0 ? KPI_LONGEST : 0);
        count += kpi_dent_is_imprint(dent);
        if (kpi_dent_is_imprint(dent) && worth < least) {
            least = worth;
            slightest = i;
        }
    }
    return count < KPI_MOST_IMPRINTS ? KPI_NONE : slightest;
}

void kpi_field_imprint(struct kpi_dent_field *field, const struct kpi_dent *dent, kp_vec3 contact,
                       float advance)
{
    uint32_t chosen = KPI_NONE;
    float least = FLT_MAX;
    for (uint32_t i = start_of_run(field, true); i < field->dent_count; i++) {
        const float gain = floor_gain(&field->dents[i], dent, contact, advance);
        chosen = gain < least ? i : chosen;
        least = kpi_min(least, gain);
    }
    if (chosen != KPI_NONE) {
        deepen_imprint(field, &field->dents[chosen], dent, least);
        return;
    }
    const uint32_t lost = imprint_to_drop(field);
    if (lost == KPI_NONE) {
        append_dent(field, dent);
    } else if (dent->speed > 0 || dent->own > field->dents[lost].own) {
        replace_dent(field, lost, dent);
    }
}

bool kpi_field_is_crushing(const struct kpi_dent_field *field)
{
    bool any = false;
    for (uint32_t i = 0; i < field->dent_count; i++) {
        any |= field->dents[i].speed > 0;
    }
    return any;
}

void kpi_field_age(struct kpi_dent_field *field)
{
    for (struct kpi_dent *dent = field->dents; dent < field->dents + field->dent_count; dent++) {
        dent->speed = 0;
        dent->steps_left -= dent->steps_left > 0;
    }
}

bool kpi_field_is_fresh(const struct kpi_dent_field *field)
{
    bool any = false;
    for (uint32_t i = 0; i < field->dent_count; i++) {
        any |= field->dents[i].steps_left > 0;
    }
    return any;
}
