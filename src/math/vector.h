// Scalars, vectors, rotations and boxes, from + - * / and the square root alone.
#ifndef KPI_MATH_VECTOR_H
#define KPI_MATH_VECTOR_H

#include "base/platform.h"

#include <math.h>

#define KPI_PI 3.14159265358979323846
#define KPI_PI_F 3.14159265F
#define KPI_ZERO ((kp_vec3){0, 0, 0})
#define KPI_IDENTITY ((kp_quat){0, 0, 0, 1})

// Below this a decaying value becomes zero, long before it would be subnormal and slow.
#define KPI_NEGLIGIBLE 1e-15F

KPI_INLINE float kpi_min(float a, float b)
{
    return a < b ? a : b;
}

KPI_INLINE float kpi_max(float a, float b)
{
    return a > b ? a : b;
}

KPI_INLINE float kpi_clamp(float value, float low, float high)
{
    return kpi_min(kpi_max(value, low), high);
}

// 1 for zero of either sign.
KPI_INLINE float kpi_sign(float value)
{
    return value < 0 ? -1.0F : 1.0F;
}

// Moves `value` toward `target` by at most `step`, and never past it.
KPI_INLINE float kpi_approach(float value, float target, float step)
{
    return kpi_clamp(target, value - step, value + step);
}

KPI_INLINE float kpi_flush(float value)
{
    return fabsf(value) < KPI_NEGLIGIBLE ? 0 : value;
}

KPI_INLINE kp_vec3 kpi_splat(float value)
{
    return (kp_vec3){value, value, value};
}

KPI_INLINE kp_vec3 kpi_add(kp_vec3 a, kp_vec3 b)
{
    return (kp_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

KPI_INLINE kp_vec3 kpi_sub(kp_vec3 a, kp_vec3 b)
{
    return (kp_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

KPI_INLINE kp_vec3 kpi_scale(kp_vec3 a, float factor)
{
    return (kp_vec3){a.x * factor, a.y * factor, a.z * factor};
}

KPI_INLINE kp_vec3 kpi_negate(kp_vec3 a)
{
    return (kp_vec3){-a.x, -a.y, -a.z};
}

// a + b * factor
KPI_INLINE kp_vec3 kpi_add_scaled(kp_vec3 a, kp_vec3 b, float factor)
{
    return kpi_add(a, kpi_scale(b, factor));
}

// Part by part.
KPI_INLINE kp_vec3 kpi_times(kp_vec3 a, kp_vec3 b)
{
    return (kp_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

KPI_INLINE kp_vec3 kpi_lower(kp_vec3 a, kp_vec3 b)
{
    return (kp_vec3){kpi_min(a.x, b.x), kpi_min(a.y, b.y), kpi_min(a.z, b.z)};
}

KPI_INLINE kp_vec3 kpi_upper(kp_vec3 a, kp_vec3 b)
{
    return (kp_vec3){kpi_max(a.x, b.x), kpi_max(a.y, b.y), kpi_max(a.z, b.z)};
}

KPI_INLINE kp_vec3 kpi_absolute(kp_vec3 a)
{
    return (kp_vec3){fabsf(a.x), fabsf(a.y), fabsf(a.z)};
}

KPI_INLINE kp_vec3 kpi_flush_vector(kp_vec3 a)
{
    return (kp_vec3){kpi_flush(a.x), kpi_flush(a.y), kpi_flush(a.z)};
}

// False for NaN too.
KPI_INLINE bool kpi_is_within(kp_vec3 v, float limit)
{
    return fabsf(v.x) <= limit && fabsf(v.y) <= limit && fabsf(v.z) <= limit;
}

KPI_INLINE float kpi_largest(kp_vec3 a)
{
    return kpi_max(a.x, kpi_max(a.y, a.z));
}

KPI_INLINE float kpi_smallest(kp_vec3 a)
{
    return kpi_min(a.x, kpi_min(a.y, a.z));
}

KPI_INLINE float kpi_part(kp_vec3 a, uint32_t axis)
{
    const float parts[] = {a.x, a.y, a.z};
    return parts[axis];
}

KPI_INLINE uint32_t kpi_largest_axis(kp_vec3 a)
{
    if (a.x >= a.y && a.x >= a.z) {
        return 0;
    }
    return a.y >= a.z ? 1 : 2;
}

KPI_INLINE float kpi_dot(kp_vec3 a, kp_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

KPI_INLINE kp_vec3 kpi_cross(kp_vec3 a, kp_vec3 b)
{
    return (kp_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

KPI_INLINE float kpi_length_squared(kp_vec3 a)
{
    return kpi_dot(a, a);
}

KPI_INLINE float kpi_length(kp_vec3 a)
{
    return sqrtf(kpi_dot(a, a));
}

// The unit vector along `a`, or `fallback` where `a` has no direction.
KPI_INLINE kp_vec3 kpi_unit_or(kp_vec3 a, kp_vec3 fallback)
{
    const float squared = kpi_dot(a, a);
    return squared > 1e-30F ? kpi_scale(a, 1 / sqrtf(squared)) : fallback;
}

KPI_INLINE kp_vec3 kpi_unit(kp_vec3 a)
{
    return kpi_unit_or(a, (kp_vec3){0, 1, 0});
}

// `a` less its part along the unit vector `normal`.
KPI_INLINE kp_vec3 kpi_flatten(kp_vec3 a, kp_vec3 normal)
{
    return kpi_add_scaled(a, normal, -kpi_dot(a, normal));
}

// Some unit vector at right angles to the unit vector `a`.
KPI_INLINE kp_vec3 kpi_perpendicular(kp_vec3 a)
{
    return kpi_unit(fabsf(a.x) > 0.57F ? (kp_vec3){a.y, -a.x, 0} : (kp_vec3){0, a.z, -a.y});
}

// When gcc 12 vectorises a pair of doubles that are made floats and then doubles again, it drops
// the rounding between. The empty statement keeps it from seeing that.
KPI_INLINE float kpi_rounded(double value)
{
    float rounded = (float)value;
#if defined(__GNUC__) && !defined(__clang__) && defined(__SSE2__)
    __asm__("" : "+x"(rounded));
#elif defined(__GNUC__) && !defined(__clang__) && defined(__aarch64__)
    __asm__("" : "+w"(rounded));
#endif
    return rounded;
}

// From `origin` to `point`.
KPI_INLINE kp_vec3 kpi_offset(kp_position point, kp_position origin)
{
    return (kp_vec3){kpi_rounded(point.x - origin.x), kpi_rounded(point.y - origin.y),
                     kpi_rounded(point.z - origin.z)};
}

KPI_INLINE kp_position kpi_displace(kp_position point, kp_vec3 offset)
{
    return (kp_position){point.x + offset.x, point.y + offset.y, point.z + offset.z};
}

KPI_INLINE kp_vec3 kpi_narrow(kp_position point)
{
    return (kp_vec3){kpi_rounded(point.x), kpi_rounded(point.y), kpi_rounded(point.z)};
}

KPI_INLINE kp_position kpi_widen(kp_vec3 a)
{
    return (kp_position){a.x, a.y, a.z};
}

KPI_INLINE kp_vec3 kpi_quat_vector(kp_quat q)
{
    return (kp_vec3){q.x, q.y, q.z};
}

KPI_INLINE bool kpi_quat_is_turned(kp_quat q)
{
    return kpi_length_squared(kpi_quat_vector(q)) > 0;
}

KPI_INLINE kp_quat kpi_quat_inverse(kp_quat q)
{
    return (kp_quat){-q.x, -q.y, -q.z, q.w};
}

// `a` applied after `b`.
KPI_INLINE kp_quat kpi_quat_multiply(kp_quat a, kp_quat b)
{
    return (kp_quat){(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
                     (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
                     (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
                     (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
}

KPI_INLINE kp_quat kpi_quat_unit(kp_quat q)
{
    const float factor = 1 / sqrtf((q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w));
    return (kp_quat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

KPI_INLINE kp_vec3 kpi_rotate(kp_quat q, kp_vec3 a)
{
    const kp_vec3 twice = kpi_scale(kpi_cross(kpi_quat_vector(q), a), 2);
    return kpi_add(kpi_add_scaled(a, twice, q.w), kpi_cross(kpi_quat_vector(q), twice));
}

KPI_INLINE kp_vec3 kpi_unrotate(kp_quat q, kp_vec3 a)
{
    return kpi_rotate(kpi_quat_inverse(q), a);
}

// A matrix by its columns: for a rotation, where the three axes go.
struct kpi_matrix {
    kp_vec3 x, y, z;
};

#define KPI_UNIT_MATRIX ((struct kpi_matrix){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})

KPI_INLINE struct kpi_matrix kpi_matrix_of(kp_quat q)
{
    const float x = q.x + q.x;
    const float y = q.y + q.y;
    const float z = q.z + q.z;
    return (struct kpi_matrix){{1 - (q.y * y + q.z * z), q.x * y + q.w * z, q.x * z - q.w * y},
                               {q.x * y - q.w * z, 1 - (q.x * x + q.z * z), q.y * z + q.w * x},
                               {q.x * z + q.w * y, q.y * z - q.w * x, 1 - (q.x * x + q.y * y)}};
}

KPI_INLINE kp_vec3 kpi_apply(const struct kpi_matrix *m, kp_vec3 a)
{
    return kpi_add_scaled(kpi_add_scaled(kpi_scale(m->x, a.x), m->y, a.y), m->z, a.z);
}

// By the transpose.
KPI_INLINE kp_vec3 kpi_unapply(const struct kpi_matrix *m, kp_vec3 a)
{
    return (kp_vec3){kpi_dot(m->x, a), kpi_dot(m->y, a), kpi_dot(m->z, a)};
}

// A position turned by the transpose, keeping its precision.
KPI_INLINE kp_position kpi_unapply_wide(const struct kpi_matrix *m, kp_position a)
{
    return (kp_position){m->x.x * a.x + m->x.y * a.y + m->x.z * a.z,
                         m->y.x * a.x + m->y.y * a.y + m->y.z * a.z,
                         m->z.x * a.x + m->z.y * a.y + m->z.z * a.z};
}

// The half extents of the axis-aligned box around a turned box.
KPI_INLINE kp_vec3 kpi_turned_extents(const struct kpi_matrix *m, kp_vec3 half)
{
    const struct kpi_matrix sizes = {kpi_absolute(m->x), kpi_absolute(m->y), kpi_absolute(m->z)};
    return kpi_apply(&sizes, half);
}

// The same for a box turned by the transpose.
KPI_INLINE kp_vec3 kpi_unturned_extents(const struct kpi_matrix *m, kp_vec3 half)
{
    const struct kpi_matrix sizes = {kpi_absolute(m->x), kpi_absolute(m->y), kpi_absolute(m->z)};
    return kpi_unapply(&sizes, half);
}

// An axis-aligned box.
struct kpi_box {
    kp_vec3 low, high;
};

#define KPI_EMPTY_BOX                                                                              \
    ((struct kpi_box){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

KPI_INLINE struct kpi_box kpi_box_around(kp_vec3 center, kp_vec3 half)
{
    return (struct kpi_box){kpi_sub(center, half), kpi_add(center, half)};
}

// A box that surely holds the one with these half extents around a position.
KPI_INLINE struct kpi_box kpi_box_around_wide(kp_position center, kp_vec3 half)
{
    const kp_vec3 near = kpi_narrow(center);
    const kp_vec3 magnitude = kpi_add(kpi_absolute(near), half);
    return kpi_box_around(near, kpi_add_scaled(half, magnitude, 4 * FLT_EPSILON));
}

KPI_INLINE struct kpi_box kpi_box_union(struct kpi_box a, struct kpi_box b)
{
    return (struct kpi_box){kpi_lower(a.low, b.low), kpi_upper(a.high, b.high)};
}

KPI_INLINE struct kpi_box kpi_box_include(struct kpi_box box, kp_vec3 point)
{
    return kpi_box_union(box, (struct kpi_box){point, point});
}

KPI_INLINE struct kpi_box kpi_box_grow(struct kpi_box box, float margin)
{
    return (struct kpi_box){kpi_sub(box.low, kpi_splat(margin)),
                            kpi_add(box.high, kpi_splat(margin))};
}

// All that the box passes through as it moves.
KPI_INLINE struct kpi_box kpi_box_sweep(struct kpi_box box, kp_vec3 motion)
{
    return (struct kpi_box){kpi_add(box.low, kpi_lower(motion, KPI_ZERO)),
                            kpi_add(box.high, kpi_upper(motion, KPI_ZERO))};
}

KPI_INLINE kp_vec3 kpi_box_center(struct kpi_box box)
{
    return kpi_scale(kpi_add(box.low, box.high), 0.5F);
}

KPI_INLINE kp_vec3 kpi_box_half(struct kpi_box box)
{
    return kpi_scale(kpi_sub(box.high, box.low), 0.5F);
}

// Half the surface area.
KPI_INLINE float kpi_box_area(struct kpi_box box)
{
    const kp_vec3 size = kpi_sub(box.high, box.low);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

KPI_INLINE bool kpi_box_overlaps(const struct kpi_box *a, const struct kpi_box *b)
{
    return kpi_largest(kpi_upper(kpi_sub(a->low, b->high), kpi_sub(b->low, a->high))) <= 0;
}

KPI_INLINE bool kpi_box_contains(const struct kpi_box *outer, const struct kpi_box *inner)
{
    return kpi_largest(
               kpi_upper(kpi_sub(outer->low, inner->low), kpi_sub(inner->high, outer->high))) <= 0;
}

// One over each part, with a huge finite number for zero, so that slab tests never meet a NaN.
KPI_INLINE kp_vec3 kpi_reciprocal(kp_vec3 a)
{
    const float least = 1e-20F;
    return (kp_vec3){1 / (fabsf(a.x) > least ? a.x : least), 1 / (fabsf(a.y) > least ? a.y : least),
                     1 / (fabsf(a.z) > least ? a.z : least)};
}

// Narrows [enter, leave] to where `origin + t / reciprocal` is in the box; false if that is empty.
KPI_INLINE bool kpi_box_clip(struct kpi_box box, kp_vec3 origin, kp_vec3 reciprocal, float *enter,
                             float *leave)
{
    const kp_vec3 a = kpi_times(kpi_sub(box.low, origin), reciprocal);
    const kp_vec3 b = kpi_times(kpi_sub(box.high, origin), reciprocal);
    *enter = kpi_max(*enter, kpi_largest(kpi_lower(a, b)));
    *leave = kpi_min(*leave, kpi_smallest(kpi_upper(a, b)));
    return *enter <= *leave;
}

#endif
