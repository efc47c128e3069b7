// Four lanes on any x86-64. lanes_scalar.h says what each function does.
#ifndef KPI_MATH_LANES_SSE2_H
#define KPI_MATH_LANES_SSE2_H

#include "math/vector.h"

#include <emmintrin.h>

#define KPI_WIDTH 4U
#define KPI_ON_LANES(name) name##_sse2

typedef __m128 lanes;
typedef __m128 lane_mask;

KPI_INLINE lanes l_set(float value)
{
    return _mm_set1_ps(value);
}
KPI_INLINE lanes l_load(const float *values)
{
    return _mm_loadu_ps(values);
}
KPI_INLINE void l_store(float *values, lanes a)
{
    _mm_storeu_ps(values, a);
}
KPI_INLINE lanes l_add(lanes a, lanes b)
{
    return _mm_add_ps(a, b);
}
KPI_INLINE lanes l_sub(lanes a, lanes b)
{
    return _mm_sub_ps(a, b);
}
KPI_INLINE lanes l_mul(lanes a, lanes b)
{
    return _mm_mul_ps(a, b);
}
KPI_INLINE lanes l_div(lanes a, lanes b)
{
    return _mm_div_ps(a, b);
}
KPI_INLINE lanes l_min(lanes a, lanes b)
{
    return _mm_min_ps(a, b);
}
KPI_INLINE lanes l_max(lanes a, lanes b)
{
    return _mm_max_ps(a, b);
}
KPI_INLINE lanes l_sqrt(lanes a)
{
    return _mm_sqrt_ps(a);
}
KPI_INLINE lanes l_abs(lanes a)
{
    return _mm_andnot_ps(l_set(-0.0F), a);
}
KPI_INLINE lanes l_neg(lanes a)
{
    return _mm_xor_ps(l_set(-0.0F), a);
}
KPI_INLINE lanes l_odd(lanes a, lanes sign)
{
    return _mm_xor_ps(a, _mm_and_ps(l_set(-0.0F), sign));
}
KPI_INLINE lane_mask l_both(lane_mask a, lane_mask b)
{
    return _mm_and_ps(a, b);
}
KPI_INLINE lane_mask l_either(lane_mask a, lane_mask b)
{
    return _mm_or_ps(a, b);
}
KPI_INLINE uint32_t l_bits(lane_mask mask)
{
    return (uint32_t)_mm_movemask_ps(mask);
}
KPI_INLINE lane_mask l_less(lanes a, lanes b)
{
    return _mm_cmplt_ps(a, b);
}
KPI_INLINE lane_mask l_at_most(lanes a, lanes b)
{
    return _mm_cmple_ps(a, b);
}
KPI_INLINE lanes l_select(lane_mask mask, lanes yes, lanes no)
{
    return _mm_or_ps(_mm_and_ps(mask, yes), _mm_andnot_ps(mask, no));
}
KPI_INLINE lanes l_keep(lane_mask mask, lanes a)
{
    return _mm_and_ps(mask, a);
}

KPI_INLINE void l_gather4(void *const *rows, size_t offset, void *out)
{
    lanes a = l_load((const float *)((const char *)rows[0] + offset));
    lanes b = l_load((const float *)((const char *)rows[1] + offset));
    lanes c = l_load((const float *)((const char *)rows[2] + offset));
    lanes d = l_load((const float *)((const char *)rows[3] + offset));
    _MM_TRANSPOSE4_PS(a, b, c, d);
    lanes *columns = out;
    columns[0] = a;
    columns[1] = b;
    columns[2] = c;
    columns[3] = d;
}

KPI_INLINE void l_scatter4(void *const *rows, size_t offset, const void *values)
{
    const lanes *columns = values;
    lanes a = columns[0];
    lanes b = columns[1];
    lanes c = columns[2];
    lanes d = columns[3];
    _MM_TRANSPOSE4_PS(a, b, c, d);
    l_store((float *)((char *)rows[0] + offset), a);
    l_store((float *)((char *)rows[1] + offset), b);
    l_store((float *)((char *)rows[2] + offset), c);
    l_store((float *)((char *)rows[3] + offset), d);
}

#endif
