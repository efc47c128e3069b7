// Arithmetic on KPI_WIDTH floats at once. A file named *_lanes.c is written once over these types
// and compiled for each instruction set; KPI_ON_LANES() gives its exported names their suffix.
//
// No lane's result may depend on another lane. A branch on l_any() may only skip work whose
// result the lanes outside the mask would not use.
#ifndef KPI_MATH_LANES_H
#define KPI_MATH_LANES_H

#include "math/vector.h"

#if defined(KPI_LANES_AVX512)
#include "math/lanes_avx512.h"
#elif defined(KPI_LANES_AVX2)
#include "math/lanes_avx2.h"
#elif defined(KPI_LANES_SSE2)
#include "math/lanes_sse2.h"
#elif defined(KPI_LANES_NEON)
#include "math/lanes_neon.h"
#elif defined(KPI_LANES_WASM)
#include "math/lanes_wasm.h"
#else
#include "math/lanes_scalar.h"
#endif

typedef struct {
    lanes x, y, z;
} lanes3;
typedef struct {
    lanes x, y, z, w;
} lanes4;

// By its columns.
typedef struct {
    lanes3 x, y, z;
} lanes3x3;

KPI_INLINE lanes l_zero(void)
{
    return l_set(0);
}
KPI_INLINE lanes l_one(void)
{
    return l_set(1);
}
KPI_INLINE bool l_any(lane_mask mask)
{
    return l_bits(mask) != 0;
}
KPI_INLINE bool l_all(lane_mask mask)
{
    return l_bits(mask) == (1U << KPI_WIDTH) - 1;
}
KPI_INLINE lane_mask l_positive(lanes a)
{
    return l_less(l_zero(), a);
}
KPI_INLINE lanes l_square(lanes a)
{
    return l_mul(a, a);
}
KPI_INLINE lanes l_scale(lanes a, float factor)
{
    return l_mul(a, l_set(factor));
}
KPI_INLINE lanes l_offset(lanes a, float term)
{
    return l_add(a, l_set(term));
}
KPI_INLINE lanes l_at_least(lanes a, float least)
{
    return l_max(a, l_set(least));
}
KPI_INLINE lanes l_inverse(lanes a)
{
    return l_div(l_one(), a);
}

// a + b * c, rounded twice.
KPI_INLINE lanes l_add_mul(lanes a, lanes b, lanes c)
{
    return l_add(a, l_mul(b, c));
}

// a + b * x, for constants.
KPI_INLINE lanes l_line(float a, float b, lanes x)
{
    return l_offset(l_scale(x, b), a);
}

// a - b * c, rounded twice.
KPI_INLINE lanes l_sub_mul(lanes a, lanes b, lanes c)
{
    return l_sub(a, l_mul(b, c));
}
KPI_INLINE lanes l_clamp(lanes a, lanes low, lanes high)
{
    return l_min(l_max(a, low), high);
}

// Within plus and minus `limit`.
KPI_INLINE lanes l_limit(lanes a, lanes limit)
{
    return l_clamp(a, l_neg(limit), limit);
}

// 1 for zero of either sign.
KPI_INLINE lanes l_sign(lanes a)
{
    return l_select(l_less(a, l_zero()), l_set(-1), l_one());
}
KPI_INLINE lanes l_flush(lanes a)
{
    return l_select(l_less(l_abs(a), l_set(KPI_NEGLIGIBLE)), l_zero(), a);
}

// 1 / a, or 0 where `a` is not positive.
KPI_INLINE lanes l_inverse_or_zero(lanes a)
{
    return l_keep(l_positive(a), l_inverse(l_at_least(a, 1e-30F)));
}

// Turns `count` floats of each lane's row, a multiple of four, into as many lanes.
KPI_INLINE void l_gather(void *const *rows, size_t offset, void *out, size_t count)
{
    KPI_UNROLLED
    for (size_t i = 0; i < count; i += 4) {
        l_gather4(rows, offset + i * sizeof(float), (char *)out + i * sizeof(lanes));
    }
}

KPI_INLINE void l_scatter(void *const *rows, size_t offset, const void *values, size_t count)
{
    KPI_UNROLLED
    for (size_t i = 0; i < count; i += 4) {
        l_scatter4(rows, offset + i * sizeof(float), (const char *)values + i * sizeof(lanes));
    }
}

// As l_gather(), but quicker if the rows are known to be `alike`.
KPI_INLINE void l_spread(void *const *rows, bool alike, size_t offset, void *out, size_t count)
{
    if (!alike || KPI_WIDTH == 1) {
        l_gather(rows, offset, out, count);
        return;
    }
    const float *values = (const float *)((const char *)rows[0] + offset);
    for (size_t i = 0; i < count; i++) {
        ((lanes *)out)[i] = l_set(values[i]);
    }
}

// Moves a struct of lanes from or to its twin of floats, `offset` bytes into each row.
#define L_GATHER(rows, offset, wide)                                                               \
    l_gather((rows), (offset), &(wide), sizeof(wide) / sizeof(lanes))
#define L_SPREAD(rows, alike, offset, wide)                                                        \
    l_spread((rows), (alike), (offset), &(wide), sizeof(wide) / sizeof(lanes))
#define L_SCATTER(rows, offset, wide)                                                              \
    l_scatter((rows), (offset), &(wide), sizeof(wide) / sizeof(lanes))

KPI_INLINE lanes3 l3_zero(void)
{
    return (lanes3){l_zero(), l_zero(), l_zero()};
}
KPI_INLINE lanes3 l3_set(kp_vec3 a)
{
    return (lanes3){l_set(a.x), l_set(a.y), l_set(a.z)};
}
KPI_INLINE lanes3 l3_add(lanes3 a, lanes3 b)
{
    return (lanes3){l_add(a.x, b.x), l_add(a.y, b.y), l_add(a.z, b.z)};
}
KPI_INLINE lanes3 l3_sub(lanes3 a, lanes3 b)
{
    return (lanes3){l_sub(a.x, b.x), l_sub(a.y, b.y), l_sub(a.z, b.z)};
}

// Part by part.
KPI_INLINE lanes3 l3_times(lanes3 a, lanes3 b)
{
    return (lanes3){l_mul(a.x, b.x), l_mul(a.y, b.y), l_mul(a.z, b.z)};
}
KPI_INLINE lanes3 l3_scale(lanes3 a, lanes factor)
{
    return (lanes3){l_mul(a.x, factor), l_mul(a.y, factor), l_mul(a.z, factor)};
}
KPI_INLINE lanes3 l3_add_scaled(lanes3 a, lanes3 b, lanes factor)
{
    return l3_add(a, l3_scale(b, factor));
}
KPI_INLINE lanes3 l3_sub_scaled(lanes3 a, lanes3 b, lanes factor)
{
    return l3_sub(a, l3_scale(b, factor));
}
KPI_INLINE lanes l3_dot(lanes3 a, lanes3 b)
{
    return l_add_mul(l_add_mul(l_mul(a.x, b.x), a.y, b.y), a.z, b.z);
}
KPI_INLINE lanes l3_length(lanes3 a)
{
    return l_sqrt(l3_dot(a, a));
}

// Zero stays zero.
KPI_INLINE lanes3 l3_unit(lanes3 a)
{
    return l3_scale(a, l_inverse(l_at_least(l3_length(a), 1e-15F)));
}

KPI_INLINE lanes3 l3_cross(lanes3 a, lanes3 b)
{
    return (lanes3){l_sub_mul(l_mul(a.y, b.z), a.z, b.y), l_sub_mul(l_mul(a.z, b.x), a.x, b.z),
                    l_sub_mul(l_mul(a.x, b.y), a.y, b.x)};
}

KPI_INLINE lanes3 l3_select(lane_mask mask, lanes3 yes, lanes3 no)
{
    return (lanes3){l_select(mask, yes.x, no.x), l_select(mask, yes.y, no.y),
                    l_select(mask, yes.z, no.z)};
}

KPI_INLINE lanes3 l3_apply(const lanes3x3 *m, lanes3 a)
{
    return l3_add_scaled(l3_add_scaled(l3_scale(m->x, a.x), m->y, a.y), m->z, a.z);
}

// By the transpose.
KPI_INLINE lanes3 l3_unapply(const lanes3x3 *m, lanes3 a)
{
    return (lanes3){l3_dot(m->x, a), l3_dot(m->y, a), l3_dot(m->z, a)};
}

KPI_INLINE lanes3 l4_vector(lanes4 q)
{
    return (lanes3){q.x, q.y, q.z};
}

KPI_INLINE lanes3x3 l4_matrix(lanes4 q)
{
    const lanes3 twice = l3_add(l4_vector(q), l4_vector(q));
    const lanes3 squares = l3_times(twice, l4_vector(q));
    const lanes3 w = l3_scale(twice, q.w);
    const lanes xy = l_mul(twice.x, q.y);
    const lanes xz = l_mul(twice.x, q.z);
    const lanes yz = l_mul(twice.y, q.z);
    return (lanes3x3){
        {l_sub(l_one(), l_add(squares.y, squares.z)), l_add(xy, w.z), l_sub(xz, w.y)},
        {l_sub(xy, w.z), l_sub(l_one(), l_add(squares.x, squares.z)), l_add(yz, w.x)},
        {l_add(xz, w.y), l_sub(yz, w.x), l_sub(l_one(), l_add(squares.x, squares.y))}};
}

// The rotation `a` applied after `b`, normalised.
KPI_INLINE lanes4 l4_compose(lanes4 a, lanes4 b)
{
    const lanes3 v = l3_add(l3_add_scaled(l3_scale(l4_vector(b), a.w), l4_vector(a), b.w),
                            l3_cross(l4_vector(a), l4_vector(b)));
    const lanes w = l_sub(l_mul(a.w, b.w), l3_dot(l4_vector(a), l4_vector(b)));
    const lanes factor = l_inverse(l_sqrt(l_add_mul(l3_dot(v, v), w, w)));
    return (lanes4){l_mul(v.x, factor), l_mul(v.y, factor), l_mul(v.z, factor), l_mul(w, factor)};
}

// The polynomials below interpolate f(x) / x at Chebyshev nodes in x^2.

#define KPI_ATANS_AT_ONCE 5U

// Arc tangents, within 5e-7. Each is a long chain of dependent operations, so several are taken a
// stage at a time, which lets the CPU overlap them. `out` may be `x`.
KPI_INLINE void l_atans(const lanes *x, lanes *out, uint32_t count)
{
    lanes t[KPI_ATANS_AT_ONCE];
    lanes z[KPI_ATANS_AT_ONCE];
    lanes sum[KPI_ATANS_AT_ONCE];
    lane_mask gentle = l_positive(l_one());
    KPI_UNROLLED
    for (uint32_t i = 0; i < count; i++) {
        t[i] = x[i];
        gentle = l_both(gentle, l_at_most(l_abs(x[i]), l_one()));
    }
    // A steep slope goes by its inverse. A tire that grips has none.
    const bool inverts = !l_all(gentle);
    if (inverts) {
        KPI_UNROLLED
        for (uint32_t i = 0; i < count; i++) {
            const lanes size = l_abs(x[i]);
            t[i] = l_odd(l_div(l_min(size, l_one()), l_max(size, l_one())), x[i]);
        }
    }
    KPI_UNROLLED
    for (uint32_t i = 0; i < count; i++) {
        z[i] = l_square(t[i]);
        sum[i] = l_line(2.985226332e-2F, -6.343974111e-3F, z[i]);
    }
    const float terms[] = {-6.689080627e-2F, 1.039426181e-1F,  -1.417642983e-1F,
                           1.999346790e-1F,  -3.333326727e-1F, 1};
    KPI_UNROLLED
    for (uint32_t term = 0; term < KPI_COUNT(terms); term++) {
        KPI_UNROLLED
        for (uint32_t i = 0; i < count; i++) {
            sum[i] = l_offset(l_mul(sum[i], z[i]), terms[term]);
        }
    }
    KPI_UNROLLED
    for (uint32_t i = 0; i < count; i++) {
        sum[i] = l_mul(t[i], sum[i]);
    }
    if (inverts) {
        KPI_UNROLLED
        for (uint32_t i = 0; i < count; i++) {
            sum[i] = l_select(l_less(l_one(), l_abs(x[i])),
                              l_sub(l_odd(l_set(KPI_PI_F / 2), x[i]), sum[i]), sum[i]);
        }
    }
    KPI_UNROLLED
    for (uint32_t i = 0; i < count; i++) {
        out[i] = sum[i];
    }
}

// Within 2e-7, for |x| up to pi / 2.
KPI_INLINE lanes l_sin_near(lanes x)
{
    const lanes z = l_square(x);
    const lanes rest = l_add_mul(l_line(-1.666666596e-1F, 8.333242135e-3F, z), l_square(z),
                                 l_line(-1.982273949e-4F, 2.634756392e-6F, z));
    return l_add_mul(x, l_mul(x, z), rest);
}

// For |x| up to 3 pi / 2.
KPI_INLINE lanes l_sin(lanes x)
{
    const lanes size = l_abs(x);
    return l_odd(l_sin_near(l_min(size, l_sub(l_set(KPI_PI_F), size))), x);
}

// For |x| up to pi. Exactly 1 at 0.
KPI_INLINE lanes l_cos(lanes x)
{
    return l_line(1, -2, l_square(l_sin_near(l_scale(x, 0.5F))));
}

// The nearest whole number, for |x| up to four million.
KPI_INLINE lanes l_round(lanes x)
{
    const float shifter = 12582912.0F; // 1.5 * 2^23: adding it leaves no fraction.
    return l_offset(l_offset(x, shifter), -shifter);
}

// The equal angle from -pi to pi, for |x| up to a million.
KPI_INLINE lanes l_wrap_angle(lanes x)
{
    const lanes turns = l_round(l_scale(x, 0.5F / KPI_PI_F));
    return l_sub(x, l_scale(turns, 2 * KPI_PI_F));
}

// Within 1e-5 of the value for |x| up to 1, and 2% up to 4: a series for x / 4, squared twice.
KPI_INLINE lanes l_exp(lanes x)
{
    const lanes t = l_scale(l_limit(x, l_set(4)), 0.25F);
    const lanes tt = l_square(t);
    const lanes high =
        l_add_mul(l_line(1.0F / 2, 1.0F / 6, t), tt, l_line(1.0F / 24, 1.0F / 120, t));
    return l_square(l_square(l_add_mul(l_offset(t, 1), tt, high)));
}

#endif
