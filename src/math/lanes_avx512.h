// Sixteen lanes, with AVX-512F and DQ. lanes_scalar.h says what each function does.
#ifndef KPI_MATH_LANES_AVX512_H
#define KPI_MATH_LANES_AVX512_H

#include "math/vector.h"

#include "math/avx.h"

#define KPI_WIDTH 16U
#define KPI_ON_LANES(name) name##_avx512

typedef __m512 lanes;
typedef __mmask16 lane_mask;

KPI_INLINE lanes l_set(float value)
{
    return _mm512_set1_ps(value);
}
KPI_INLINE lanes l_load(const float *values)
{
    return _mm512_loadu_ps(values);
}
KPI_INLINE void l_store(float *values, lanes a)
{
    _mm512_storeu_ps(values, a);
}
KPI_INLINE lanes l_add(lanes a, lanes b)
{
    return _mm512_add_ps(a, b);
}
KPI_INLINE lanes l_sub(lanes a, lanes b)
{
    return _mm512_sub_ps(a, b);
}
KPI_INLINE lanes l_mul(lanes a, lanes b)
{
    return _mm512_mul_ps(a, b);
}
KPI_INLINE lanes l_div(lanes a, lanes b)
{
    return _mm512_div_ps(a, b);
}
KPI_INLINE lanes l_min(lanes a, lanes b)
{
    return _mm512_min_ps(a, b);
}
KPI_INLINE lanes l_max(lanes a, lanes b)
{
    return _mm512_max_ps(a, b);
}
KPI_INLINE lanes l_sqrt(lanes a)
{
    return _mm512_sqrt_ps(a);
}
KPI_INLINE lanes l_abs(lanes a)
{
    return _mm512_andnot_ps(l_set(-0.0F), a);
}
KPI_INLINE lanes l_neg(lanes a)
{
    return _mm512_xor_ps(l_set(-0.0F), a);
}
KPI_INLINE lanes l_odd(lanes a, lanes sign)
{
    return _mm512_xor_ps(a, _mm512_and_ps(l_set(-0.0F), sign));
}
KPI_INLINE lane_mask l_both(lane_mask a, lane_mask b)
{
    return _kand_mask16(a, b);
}
KPI_INLINE lane_mask l_either(lane_mask a, lane_mask b)
{
    return _kor_mask16(a, b);
}
KPI_INLINE uint32_t l_bits(lane_mask mask)
{
    return mask;
}
KPI_INLINE lane_mask l_less(lanes a, lanes b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}
KPI_INLINE lane_mask l_at_most(lanes a, lanes b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
}
KPI_INLINE lanes l_select(lane_mask mask, lanes yes, lanes no)
{
    return _mm512_mask_blend_ps(mask, no, yes);
}
KPI_INLINE lanes l_keep(lane_mask mask, lanes a)
{
    return _mm512_maskz_mov_ps(mask, a);
}

// Transposes the four 4 x 4 quarters.
KPI_INLINE void l_transpose(lanes a, lanes b, lanes c, lanes d, lanes *out)
{
    const lanes ab_low = _mm512_unpacklo_ps(a, b);
    const lanes ab_high = _mm512_unpackhi_ps(a, b);
    const lanes cd_low = _mm512_unpacklo_ps(c, d);
    const lanes cd_high = _mm512_unpackhi_ps(c, d);
    out[0] = _mm512_shuffle_ps(ab_low, cd_low, 0x44);
    out[1] = _mm512_shuffle_ps(ab_low, cd_low, 0xEE);
    out[2] = _mm512_shuffle_ps(ab_high, cd_high, 0x44);
    out[3] = _mm512_shuffle_ps(ab_high, cd_high, 0xEE);
}

KPI_INLINE float *l_place_in(void *row, size_t offset)
{
    return (float *)((char *)row + offset);
}

KPI_INLINE lanes l_load_quarters(void *const *rows, size_t offset)
{
    lanes a = _mm512_castps128_ps512(_mm_loadu_ps(l_place_in(rows[0], offset)));
    a = _mm512_insertf32x4(a, _mm_loadu_ps(l_place_in(rows[4], offset)), 1);
    a = _mm512_insertf32x4(a, _mm_loadu_ps(l_place_in(rows[8], offset)), 2);
    return _mm512_insertf32x4(a, _mm_loadu_ps(l_place_in(rows[12], offset)), 3);
}

KPI_INLINE void l_store_quarters(void *const *rows, size_t offset, lanes a)
{
    _mm_storeu_ps(l_place_in(rows[0], offset), _mm512_castps512_ps128(a));
    _mm_storeu_ps(l_place_in(rows[4], offset), _mm512_extractf32x4_ps(a, 1));
    _mm_storeu_ps(l_place_in(rows[8], offset), _mm512_extractf32x4_ps(a, 2));
    _mm_storeu_ps(l_place_in(rows[12], offset), _mm512_extractf32x4_ps(a, 3));
}

KPI_INLINE void l_gather4(void *const *rows, size_t offset, void *out)
{
    l_transpose(l_load_quarters(rows, offset), l_load_quarters(rows + 1, offset),
                l_load_quarters(rows + 2, offset), l_load_quarters(rows + 3, offset), out);
}

KPI_INLINE void l_scatter4(void *const *rows, size_t offset, const void *values)
{
    const lanes *columns = values;
    lanes turned[4];
    l_transpose(columns[0], columns[1], columns[2], columns[3], turned);
    l_store_quarters(rows, offset, turned[0]);
    l_store_quarters(rows + 1, offset, turned[1]);
    l_store_quarters(rows + 2, offset, turned[2]);
    l_store_quarters(rows + 3, offset, turned[3]);
}

#endif
