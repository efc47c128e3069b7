// For KPI_SMALL: the commonest functions of vector.h on one SIMD value, which WebAssembly names in
// a third of the bytes and passes without memory. Each does the same operations in the same order.
#ifndef KPI_MATH_VECTOR_WASM_H
#define KPI_MATH_VECTOR_WASM_H

#include <wasm_simd128.h>

typedef float kpi_packed __attribute__((vector_size(16)));

#define KPI_ALWAYS __attribute__((always_inline, unused))
#define KPI_CALLED __attribute__((noinline, flatten, unused, pure))

// The fourth part is left open, so that packing what has just been unpacked costs nothing.
static inline KPI_ALWAYS kpi_packed kpi_pack(kp_vec3 a)
{
    const kpi_packed parts = {a.x, a.y, a.z, 0};
    return __builtin_shufflevector(parts, parts, 0, 1, 2, -1);
}
static inline KPI_ALWAYS kp_vec3 kpi_unpack(kpi_packed a)
{
    return (kp_vec3){a[0], a[1], a[2]};
}
static inline KPI_ALWAYS kpi_packed kpi_pack_quat(kp_quat q)
{
    return (kpi_packed){q.x, q.y, q.z, q.w};
}
static inline KPI_ALWAYS kp_quat kpi_unpack_quat(kpi_packed q)
{
    return (kp_quat){q[0], q[1], q[2], q[3]};
}
static inline KPI_ALWAYS kpi_packed kpi_packed_yzx(kpi_packed a)
{
    return __builtin_shufflevector(a, a, 1, 2, 0, 3);
}

static KPI_CALLED float kpi_packed_dot(kpi_packed a, kpi_packed b)
{
    const kpi_packed products = a * b;
    return products[0] + products[1] + products[2];
}
static KPI_CALLED float kpi_packed_length(kpi_packed a)
{
    return sqrtf(kpi_dot(kpi_unpack(a), kpi_unpack(a)));
}
static KPI_CALLED kpi_packed kpi_packed_cross(kpi_packed a, kpi_packed b)
{
    return kpi_packed_yzx(a * kpi_packed_yzx(b) - kpi_packed_yzx(a) * b);
}

static KPI_CALLED kpi_packed kpi_packed_unit_or(kpi_packed a, kpi_packed fallback)
{
    return kpi_pack(kpi_unit_or(kpi_unpack(a), kpi_unpack(fallback)));
}
static KPI_CALLED kpi_packed kpi_packed_unit(kpi_packed a)
{
    return kpi_pack(kpi_unit(kpi_unpack(a)));
}
static KPI_CALLED kpi_packed kpi_packed_flatten(kpi_packed a, kpi_packed normal)
{
    return kpi_pack(kpi_flatten(kpi_unpack(a), kpi_unpack(normal)));
}
static KPI_CALLED kpi_packed kpi_packed_perpendicular(kpi_packed a)
{
    return kpi_pack(kpi_perpendicular(kpi_unpack(a)));
}
static KPI_CALLED kpi_packed kpi_packed_multiply(kpi_packed a, kpi_packed b)
{
    return kpi_pack_quat(kpi_quat_multiply(kpi_unpack_quat(a), kpi_unpack_quat(b)));
}
static KPI_CALLED kpi_packed kpi_packed_rotate(kpi_packed q, kpi_packed a)
{
    return kpi_pack(kpi_rotate(kpi_unpack_quat(q), kpi_unpack(a)));
}
static KPI_CALLED kpi_packed kpi_packed_unrotate(kpi_packed q, kpi_packed a)
{
    return kpi_packed_rotate(kpi_pack_quat(kpi_quat_inverse(kpi_unpack_quat(q))), a);
}
static KPI_CALLED kpi_packed kpi_packed_apply(const struct kpi_matrix *m, kpi_packed a)
{
    return kpi_pack(kpi_apply(m, kpi_unpack(a)));
}
static KPI_CALLED kpi_packed kpi_packed_unapply(const struct kpi_matrix *m, kpi_packed a)
{
    return kpi_pack(kpi_unapply(m, kpi_unpack(a)));
}

static inline KPI_ALWAYS kp_vec3 kpi_small_add(kp_vec3 a, kp_vec3 b)
{
    return kpi_unpack(kpi_pack(a) + kpi_pack(b));
}
static inline KPI_ALWAYS kp_vec3 kpi_small_sub(kp_vec3 a, kp_vec3 b)
{
    return kpi_unpack(kpi_pack(a) - kpi_pack(b));
}
static inline KPI_ALWAYS kp_vec3 kpi_small_times(kp_vec3 a, kp_vec3 b)
{
    return kpi_unpack(kpi_pack(a) * kpi_pack(b));
}
static inline KPI_ALWAYS kp_vec3 kpi_small_scale(kp_vec3 a, float factor)
{
    return kpi_unpack(kpi_pack(a) * factor);
}
static inline KPI_ALWAYS kp_vec3 kpi_small_negate(kp_vec3 a)
{
    return kpi_unpack(-kpi_pack(a));
}
static inline KPI_ALWAYS kp_vec3 kpi_small_add_scaled(kp_vec3 a, kp_vec3 b, float factor)
{
    return kpi_unpack(kpi_pack(a) + kpi_pack(b) * factor);
}
static inline KPI_ALWAYS kp_vec3 kpi_small_lower(kp_vec3 a, kp_vec3 b)
{
    return kpi_unpack((kpi_packed)wasm_f32x4_pmin((v128_t)kpi_pack(b), (v128_t)kpi_pack(a)));
}
static inline KPI_ALWAYS kp_vec3 kpi_small_upper(kp_vec3 a, kp_vec3 b)
{
    return kpi_unpack((kpi_packed)wasm_f32x4_pmax((v128_t)kpi_pack(b), (v128_t)kpi_pack(a)));
}
static inline KPI_ALWAYS kp_vec3 kpi_small_absolute(kp_vec3 a)
{
    return kpi_unpack((kpi_packed)wasm_f32x4_abs((v128_t)kpi_pack(a)));
}
static inline KPI_ALWAYS float kpi_small_dot(kp_vec3 a, kp_vec3 b)
{
    return kpi_packed_dot(kpi_pack(a), kpi_pack(b));
}
static inline KPI_ALWAYS float kpi_small_length_squared(kp_vec3 a)
{
    return kpi_packed_dot(kpi_pack(a), kpi_pack(a));
}
static inline KPI_ALWAYS float kpi_small_length(kp_vec3 a)
{
    return kpi_packed_length(kpi_pack(a));
}
static inline KPI_ALWAYS kp_vec3 kpi_small_cross(kp_vec3 a, kp_vec3 b)
{
    return kpi_unpack(kpi_packed_cross(kpi_pack(a), kpi_pack(b)));
}
static inline KPI_ALWAYS kp_vec3 kpi_small_unit_or(kp_vec3 a, kp_vec3 fallback)
{
    return kpi_unpack(kpi_packed_unit_or(kpi_pack(a), kpi_pack(fallback)));
}
static inline KPI_ALWAYS kp_vec3 kpi_small_unit(kp_vec3 a)
{
    return kpi_unpack(kpi_packed_unit(kpi_pack(a)));
}
static inline KPI_ALWAYS kp_vec3 kpi_small_flatten(kp_vec3 a, kp_vec3 normal)
{
    return kpi_unpack(kpi_packed_flatten(kpi_pack(a), kpi_pack(normal)));
}
static inline KPI_ALWAYS kp_vec3 kpi_small_perpendicular(kp_vec3 a)
{
    return kpi_unpack(kpi_packed_perpendicular(kpi_pack(a)));
}
static inline KPI_ALWAYS kp_quat kpi_small_quat_multiply(kp_quat a, kp_quat b)
{
    return kpi_unpack_quat(kpi_packed_multiply(kpi_pack_quat(a), kpi_pack_quat(b)));
}
static inline KPI_ALWAYS kp_vec3 kpi_small_rotate(kp_quat q, kp_vec3 a)
{
    return kpi_unpack(kpi_packed_rotate(kpi_pack_quat(q), kpi_pack(a)));
}
static inline KPI_ALWAYS kp_vec3 kpi_small_unrotate(kp_quat q, kp_vec3 a)
{
    return kpi_unpack(kpi_packed_unrotate(kpi_pack_quat(q), kpi_pack(a)));
}
static inline KPI_ALWAYS kp_vec3 kpi_small_apply(const struct kpi_matrix *m, kp_vec3 a)
{
    return kpi_unpack(kpi_packed_apply(m, kpi_pack(a)));
}
static inline KPI_ALWAYS kp_vec3 kpi_small_unapply(const struct kpi_matrix *m, kp_vec3 a)
{
    return kpi_unpack(kpi_packed_unapply(m, kpi_pack(a)));
}

// From here on, these stand in for those of vector.h.
#define kpi_add kpi_small_add
#define kpi_sub kpi_small_sub
#define kpi_times kpi_small_times
#define kpi_scale kpi_small_scale
#define kpi_negate kpi_small_negate
#define kpi_add_scaled kpi_small_add_scaled
#define kpi_lower kpi_small_lower
#define kpi_upper kpi_small_upper
#define kpi_absolute kpi_small_absolute
#define kpi_dot kpi_small_dot
#define kpi_length_squared kpi_small_length_squared
#define kpi_length kpi_small_length
#define kpi_cross kpi_small_cross
#define kpi_unit_or kpi_small_unit_or
#define kpi_unit kpi_small_unit
#define kpi_flatten kpi_small_flatten
#define kpi_perpendicular kpi_small_perpendicular
#define kpi_quat_multiply kpi_small_quat_multiply
#define kpi_rotate kpi_small_rotate
#define kpi_unrotate kpi_small_unrotate
#define kpi_apply kpi_small_apply
#define kpi_unapply kpi_small_unapply

#endif
