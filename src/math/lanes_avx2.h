// Eight lanes. lanes_scalar.h says what each function does.
#ifndef KPI_MATH_LANES_AVX2_H
#define KPI_MATH_LANES_AVX2_H

#include "math/vector.h"

#include "math/avx.h"

#define KPI_WIDTH 8U
#define KPI_ON_LANES(name) name##_avx2

typedef __m256 lanes;
typedef __m256 lane_mask;

KPI_INLINE lanes l_set(float value)
{
    return _mm256_set1_ps(value);
}
KPI_INLINE lanes l_load(const float *values)
{
    return _mm256_loadu_ps(values);
}
KPI_INLINE void l_store(float *values, lanes a)
{
    _mm256_storeu_ps(values, a);
}
KPI_INLINE lanes l_add(lanes a, lanes b)
{
    return _mm256_add_ps(a, b);
}
KPI_INLINE lanes l_sub(lanes a, lanes b)
{
    return _mm256_sub_ps(a, b);
}
KPI_INLINE lanes l_mul(lanes a, lanes b)
{
    return _mm256_mul_ps(a, b);
}
KPI_INLINE lanes l_div(lanes a, lanes b)
{
    return _mm256_div_ps(a, b);
}
KPI_INLINE lanes l_min(lanes a, lanes b)
{
    return _mm256_min_ps(a, b);
}
KPI_INLINE lanes l_max(lanes a, lanes b)
{
    return _mm256_max_ps(a, b);
}
KPI_INLINE lanes l_sqrt(lanes a)
{
    return _mm256_sqrt_ps(a);
}
KPI_INLINE lanes l_abs(lanes a)
{
    return _mm256_andnot_ps(l_set(-0.0F), a);
}
KPI_INLINE lanes l_neg(lanes a)
{
    return _mm256_xor_ps(l_set(-0.0F), a);
}
KPI_INLINE lanes l_odd(lanes a, lanes sign)
{
    return _mm256_xor_ps(a, _mm256_and_ps(l_set(-0.0F), sign));
}
KPI_INLINE lane_mask l_both(lane_mask a, lane_mask b)
{
    return _mm256_and_ps(a, b);
}
KPI_INLINE lane_mask l_either(lane_mask a, lane_mask b)
{
    return _mm256_or_ps(a, b);
}
KPI_INLINE uint32_t l_bits(lane_mask mask)
{
    return (uint32_t)_mm256_movemask_ps(mask);
}
KPI_INLINE lane_mask l_less(lanes a, lanes b)
{
    return _mm256_cmp_ps(a, b, _CMP_LT_OQ);
}
KPI_INLINE lane_mask l_at_most(lanes a, lanes b)
{
    return _mm256_cmp_ps(a, b, _CMP_LE_OQ);
}
KPI_INLINE lanes l_select(lane_mask mask, lanes yes, lanes no)
{
    return _mm256_blendv_ps(no, yes, mask);
}
KPI_INLINE lanes l_keep(lane_mask mask, lanes a)
{
    return _mm256_and_ps(mask, a);
}

// Transposes the two 4 x 4 halves.
KPI_INLINE void l_transpose(lanes a, lanes b, lanes c, lanes d, lanes *out)
{
    const lanes ab_low = _mm256_unpacklo_ps(a, b);
    const lanes ab_high = _mm256_unpackhi_ps(a, b);
    const lanes cd_low = _mm256_unpacklo_ps(c, d);
    const lanes cd_high = _mm256_unpackhi_ps(c, d);
    out[0] = _mm256_shuffle_ps(ab_low, cd_low, 0x44);
    out[1] = _mm256_shuffle_ps(ab_low, cd_low, 0xEE);
    out[2] = _mm256_shuffle_ps(ab_high, cd_high, 0x44);
    out[3] = _mm256_shuffle_ps(ab_high, cd_high, 0xEE);
}

KPI_INLINE lanes l_load_halves(void *const *rows, size_t offset)
{
    const __m128 low = _mm_loadu_ps((const float *)((const char *)rows[0] + offset));
    const __m128 high = _mm_loadu_ps((const float *)((const char *)rows[4] + offset));
    return _mm256_insertf128_ps(_mm256_castps128_ps256(low), high, 1);
}

KPI_INLINE void l_store_halves(void *const *rows, size_t offset, lanes a)
{
    _mm_storeu_ps((float *)((char *)rows[0] + offset), _mm256_castps256_ps128(a));
    _mm_storeu_ps((float *)((char *)rows[4] + offset), _mm256_extractf128_ps(a, 1));
}

KPI_INLINE void l_gather4(void *const *rows, size_t offset, void *out)
{
    l_transpose(l_load_halves(rows, offset), l_load_halves(rows + 1, offset),
                l_load_halves(rows + 2, offset), l_load_halves(rows + 3, offset), out);
}

KPI_INLINE void l_scatter4(void *const *rows, size_t offset, const void *values)
{
    const lanes *columns = values;
    lanes turned[4];
    l_transpose(columns[0], columns[1], columns[2], columns[3], turned);
    l_store_halves(rows, offset, turned[0]);
    l_store_halves(rows + 1, offset, turned[1]);
    l_store_halves(rows + 2, offset, turned[2]);
    l_store_halves(rows + 3, offset, turned[3]);
}

#endif
