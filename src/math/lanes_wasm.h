// Four lanes of WebAssembly's 128-bit SIMD. lanes_scalar.h says what each function does.
#ifndef KPI_MATH_LANES_WASM_H
#define KPI_MATH_LANES_WASM_H

#include "math/vector.h"

#include <wasm_simd128.h>

#define KPI_WIDTH 4U
#define KPI_ON_LANES(name) name##_wasm

typedef v128_t lanes;
typedef v128_t lane_mask;

KPI_INLINE lanes l_set(float value)
{
    return wasm_f32x4_splat(value);
}
KPI_INLINE lanes l_load(const float *values)
{
    return wasm_v128_load(values);
}
KPI_INLINE void l_store(float *values, lanes a)
{
    wasm_v128_store(values, a);
}
KPI_INLINE lanes l_add(lanes a, lanes b)
{
    return wasm_f32x4_add(a, b);
}
KPI_INLINE lanes l_sub(lanes a, lanes b)
{
    return wasm_f32x4_sub(a, b);
}
KPI_INLINE lanes l_mul(lanes a, lanes b)
{
    return wasm_f32x4_mul(a, b);
}
KPI_INLINE lanes l_div(lanes a, lanes b)
{
    return wasm_f32x4_div(a, b);
}
KPI_INLINE lanes l_sqrt(lanes a)
{
    return wasm_f32x4_sqrt(a);
}
KPI_INLINE lanes l_abs(lanes a)
{
    return wasm_f32x4_abs(a);
}
KPI_INLINE lanes l_neg(lanes a)
{
    return wasm_f32x4_neg(a);
}
KPI_INLINE lanes l_odd(lanes a, lanes sign)
{
    return wasm_v128_xor(a, wasm_v128_and(l_set(-0.0F), sign));
}
KPI_INLINE lane_mask l_both(lane_mask a, lane_mask b)
{
    return wasm_v128_and(a, b);
}
KPI_INLINE lane_mask l_either(lane_mask a, lane_mask b)
{
    return wasm_v128_or(a, b);
}
KPI_INLINE uint32_t l_bits(lane_mask mask)
{
    return (uint32_t)wasm_i32x4_bitmask(mask);
}
KPI_INLINE lane_mask l_less(lanes a, lanes b)
{
    return wasm_f32x4_lt(a, b);
}
KPI_INLINE lane_mask l_at_most(lanes a, lanes b)
{
    return wasm_f32x4_le(a, b);
}
KPI_INLINE lanes l_select(lane_mask mask, lanes yes, lanes no)
{
    return wasm_v128_bitselect(yes, no, mask);
}
KPI_INLINE lanes l_keep(lane_mask mask, lanes a)
{
    return wasm_v128_and(a, mask);
}

// The pseudo-minimum and pseudo-maximum compare and select, with the operands the other way round.
KPI_INLINE lanes l_min(lanes a, lanes b)
{
    return wasm_f32x4_pmin(b, a);
}
KPI_INLINE lanes l_max(lanes a, lanes b)
{
    return wasm_f32x4_pmax(b, a);
}

KPI_INLINE void l_transpose(const lanes *in, lanes *out)
{
    const lanes low[] = {wasm_i32x4_shuffle(in[0], in[1], 0, 4, 1, 5),
                         wasm_i32x4_shuffle(in[2], in[3], 0, 4, 1, 5)};
    const lanes high[] = {wasm_i32x4_shuffle(in[0], in[1], 2, 6, 3, 7),
                          wasm_i32x4_shuffle(in[2], in[3], 2, 6, 3, 7)};
    out[0] = wasm_i64x2_shuffle(low[0], low[1], 0, 2);
    out[1] = wasm_i64x2_shuffle(low[0], low[1], 1, 3);
    out[2] = wasm_i64x2_shuffle(high[0], high[1], 0, 2);
    out[3] = wasm_i64x2_shuffle(high[0], high[1], 1, 3);
}

KPI_INLINE void l_gather4(void *const *rows, size_t offset, void *out)
{
    const lanes loaded[] = {wasm_v128_load((const char *)rows[0] + offset),
                            wasm_v128_load((const char *)rows[1] + offset),
                            wasm_v128_load((const char *)rows[2] + offset),
                            wasm_v128_load((const char *)rows[3] + offset)};
    l_transpose(loaded, out);
}

KPI_INLINE void l_scatter4(void *const *rows, size_t offset, const void *values)
{
    lanes turned[4];
    l_transpose(values, turned);
    wasm_v128_store((char *)rows[0] + offset, turned[0]);
    wasm_v128_store((char *)rows[1] + offset, turned[1]);
    wasm_v128_store((char *)rows[2] + offset, turned[2]);
    wasm_v128_store((char *)rows[3] + offset, turned[3]);
}

#endif
