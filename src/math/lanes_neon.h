// Four lanes on any AArch64. lanes_scalar.h says what each function does.
#ifndef KPI_MATH_LANES_NEON_H
#define KPI_MATH_LANES_NEON_H

#include "math/vector.h"

#include <arm_neon.h>

#define KPI_WIDTH 4U
#define KPI_ON_LANES(name) name##_neon

typedef float32x4_t lanes;
typedef uint32x4_t lane_mask;

KPI_INLINE lanes l_set(float value)
{
    return vdupq_n_f32(value);
}
KPI_INLINE lanes l_load(const float *values)
{
    return vld1q_f32(values);
}
KPI_INLINE void l_store(float *values, lanes a)
{
    vst1q_f32(values, a);
}
KPI_INLINE lanes l_add(lanes a, lanes b)
{
    return vaddq_f32(a, b);
}
KPI_INLINE lanes l_sub(lanes a, lanes b)
{
    return vsubq_f32(a, b);
}
KPI_INLINE lanes l_mul(lanes a, lanes b)
{
    return vmulq_f32(a, b);
}
KPI_INLINE lanes l_div(lanes a, lanes b)
{
    return vdivq_f32(a, b);
}
KPI_INLINE lanes l_sqrt(lanes a)
{
    return vsqrtq_f32(a);
}
KPI_INLINE lanes l_abs(lanes a)
{
    return vabsq_f32(a);
}
KPI_INLINE lanes l_neg(lanes a)
{
    return vnegq_f32(a);
}
KPI_INLINE lanes l_odd(lanes a, lanes sign)
{
    const uint32x4_t flips = vandq_u32(vreinterpretq_u32_f32(sign), vdupq_n_u32(0x80000000U));
    return vreinterpretq_f32_u32(veorq_u32(vreinterpretq_u32_f32(a), flips));
}
KPI_INLINE lane_mask l_both(lane_mask a, lane_mask b)
{
    return vandq_u32(a, b);
}
KPI_INLINE lane_mask l_either(lane_mask a, lane_mask b)
{
    return vorrq_u32(a, b);
}
KPI_INLINE uint32_t l_bits(lane_mask mask)
{
    const uint32_t weights[] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(weights)));
}
KPI_INLINE lane_mask l_less(lanes a, lanes b)
{
    return vcltq_f32(a, b);
}
KPI_INLINE lane_mask l_at_most(lanes a, lanes b)
{
    return vcleq_f32(a, b);
}
KPI_INLINE lanes l_select(lane_mask mask, lanes yes, lanes no)
{
    return vbslq_f32(mask, yes, no);
}
KPI_INLINE lanes l_keep(lane_mask mask, lanes a)
{
    return vreinterpretq_f32_u32(vandq_u32(mask, vreinterpretq_u32_f32(a)));
}

// NEON's own minimum and maximum treat zeros and NaN otherwise.
KPI_INLINE lanes l_min(lanes a, lanes b)
{
    return l_select(l_less(a, b), a, b);
}
KPI_INLINE lanes l_max(lanes a, lanes b)
{
    return l_select(l_less(b, a), a, b);
}

// The loads and stores of four interleaved lanes turn rows into columns and back.
KPI_INLINE void l_gather4(void *const *rows, size_t offset, void *out)
{
    const lanes zero = l_set(0);
    float32x4x4_t columns = {{zero, zero, zero, zero}};
    columns = vld4q_lane_f32((const float *)((const char *)rows[0] + offset), columns, 0);
    columns = vld4q_lane_f32((const float *)((const char *)rows[1] + offset), columns, 1);
    columns = vld4q_lane_f32((const float *)((const char *)rows[2] + offset), columns, 2);
    columns = vld4q_lane_f32((const float *)((const char *)rows[3] + offset), columns, 3);
    memcpy(out, &columns, sizeof columns);
}

KPI_INLINE void l_scatter4(void *const *rows, size_t offset, const void *values)
{
    float32x4x4_t columns;
    memcpy(&columns, values, sizeof columns);
    vst4q_lane_f32((float *)((char *)rows[0] + offset), columns, 0);
    vst4q_lane_f32((float *)((char *)rows[1] + offset), columns, 1);
    vst4q_lane_f32((float *)((char *)rows[2] + offset), columns, 2);
    vst4q_lane_f32((float *)((char *)rows[3] + offset), columns, 3);
}

#endif
