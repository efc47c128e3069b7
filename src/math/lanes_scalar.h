// One lane of plain C: the definition of what every other set of lanes must compute.
#ifndef KPI_MATH_LANES_SCALAR_H
#define KPI_MATH_LANES_SCALAR_H

#include "math/vector.h"

#define KPI_WIDTH 1U
#define KPI_ON_LANES(name) name##_scalar

typedef float lanes;
typedef bool lane_mask;

KPI_INLINE lanes l_set(float value)
{
    return value;
}
KPI_INLINE lanes l_load(const float *values)
{
    return *values;
}
KPI_INLINE void l_store(float *values, lanes a)
{
    *values = a;
}
KPI_INLINE lanes l_add(lanes a, lanes b)
{
    return a + b;
}
KPI_INLINE lanes l_sub(lanes a, lanes b)
{
    return a - b;
}
KPI_INLINE lanes l_mul(lanes a, lanes b)
{
    return a * b;
}
KPI_INLINE lanes l_div(lanes a, lanes b)
{
    return a / b;
}
KPI_INLINE lanes l_sqrt(lanes a)
{
    return sqrtf(a);
}
KPI_INLINE lanes l_min(lanes a, lanes b)
{
    return kpi_min(a, b);
}
KPI_INLINE lanes l_max(lanes a, lanes b)
{
    return kpi_max(a, b);
}
KPI_INLINE lanes l_abs(lanes a)
{
    return fabsf(a);
}
KPI_INLINE lanes l_neg(lanes a)
{
    return -a;
}

// `a`, negated where the sign bit of `sign` is set. Only for odd functions of `sign`: the two zeros
// must never give results that differ by more than their own sign.
KPI_INLINE lanes l_odd(lanes a, lanes sign)
{
    return signbit(sign) ? -a : a;
}
KPI_INLINE lane_mask l_less(lanes a, lanes b)
{
    return a < b;
}
KPI_INLINE lane_mask l_at_most(lanes a, lanes b)
{
    return a <= b;
}
KPI_INLINE lane_mask l_both(lane_mask a, lane_mask b)
{
    return a && b;
}
KPI_INLINE lane_mask l_either(lane_mask a, lane_mask b)
{
    return a || b;
}
KPI_INLINE lanes l_select(lane_mask mask, lanes yes, lanes no)
{
    return mask ? yes : no;
}

// `a` inside the mask and zero outside it.
KPI_INLINE lanes l_keep(lane_mask mask, lanes a)
{
    return mask ? a : 0;
}

// One bit for each lane, the first lowest.
KPI_INLINE uint32_t l_bits(lane_mask mask)
{
    return mask ? 1 : 0;
}

// Reads four floats at `offset` bytes into each lane's row, as four lanes.
KPI_INLINE void l_gather4(void *const *rows, size_t offset, void *out)
{
    memcpy(out, (const char *)rows[0] + offset, 4 * sizeof(float));
}

KPI_INLINE void l_scatter4(void *const *rows, size_t offset, const void *values)
{
    memcpy((char *)rows[0] + offset, values, 4 * sizeof(float));
}

#endif
