// Moves vectors between the rows of nodes and lanes. Lists of rows hold byte offsets.
//
// These are most of the cost of a beam, so AVX2 has its own, which takes a node in one load.
#ifndef KPI_SOFTBODY_ROWS_LANES_H
#define KPI_SOFTBODY_ROWS_LANES_H

#include "math/lanes.h"
#include "softbody/kernels.h"

KPI_INLINE struct kpi_row *l_row_at(const struct kpi_row *rows, uint32_t at)
{
    return (struct kpi_row *)((char *)rows + at);
}

KPI_INLINE const struct kpi_row_pair *l_pair(const struct kpi_row_pair *pairs, uint32_t at)
{
    return (const struct kpi_row_pair *)((const char *)pairs + 2 * (size_t)at);
}

#if defined(KPI_LANES_AVX2)

KPI_INLINE lanes l_two_rows(const struct kpi_row *rows)
{
    return _mm256_loadu2_m128(&rows[4].v.x, &rows[0].v.x);
}

KPI_INLINE lanes3 l3_of_rows(const struct kpi_row *rows)
{
    lanes parts[4];
    l_transpose(l_two_rows(rows), l_two_rows(rows + 1), l_two_rows(rows + 2), l_two_rows(rows + 3),
                parts);
    return (lanes3){parts[0], parts[1], parts[2]};
}

KPI_INLINE void l_add_to_floats(struct kpi_row *rows, lanes value)
{
    l_store((float *)rows, l_add(l_load((const float *)rows), value));
}

KPI_INLINE void l3_add_to_rows(struct kpi_row *rows, lanes3 value)
{
    lanes pairs[4];
    l_transpose(value.x, value.y, value.z, l_zero(), pairs);
    l_add_to_floats(rows, _mm256_permute2f128_ps(pairs[0], pairs[1], 0x20));
    l_add_to_floats(rows + 2, _mm256_permute2f128_ps(pairs[2], pairs[3], 0x20));
    l_add_to_floats(rows + 4, _mm256_permute2f128_ps(pairs[0], pairs[1], 0x31));
    l_add_to_floats(rows + 6, _mm256_permute2f128_ps(pairs[2], pairs[3], 0x31));
}

KPI_INLINE __m128 l_fold(lanes a)
{
    return _mm_add_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
}

KPI_INLINE float l_sum_of_block(const float *values)
{
    const __m128 four = l_fold(l_load(values));
    const __m128 two = _mm_add_ps(four, _mm_movehl_ps(four, four));
    return _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)));
}

KPI_INLINE lanes l_add_swapped(const float *own, const float *other)
{
    return l_add(l_load(own), _mm256_permute_ps(l_load(other), 0xB1));
}

KPI_INLINE void l_add_by_turns(struct kpi_row *even, struct kpi_row *odd, const float *own,
                               const float *other)
{
    lanes rows[4];
    l_transpose(l_add_swapped(own, other), l_add_swapped(own + 8, other + 8),
                l_add_swapped(own + 16, other + 16), l_zero(), rows);
    _mm_storeu_ps(&even->v.x,
                  _mm_add_ps(_mm_loadu_ps(&even->v.x), l_fold(l_add(rows[0], rows[2]))));
    _mm_storeu_ps(&odd->v.x, _mm_add_ps(_mm_loadu_ps(&odd->v.x), l_fold(l_add(rows[1], rows[3]))));
}

KPI_INLINE lanes l_pair_between(const struct kpi_row_pair *pairs, uint32_t from, uint32_t to)
{
    return l_sub(l_load((const float *)l_pair(pairs, to)),
                 l_load((const float *)l_pair(pairs, from)));
}

KPI_INLINE void l3_between_pairs(const struct kpi_row_pair *pairs, const uint32_t *from,
                                 const uint32_t *to, lanes3 *span, lanes3 *rate)
{
    lanes low[4];
    lanes high[4];
    l_transpose(l_pair_between(pairs, from[0], to[0]), l_pair_between(pairs, from[1], to[1]),
                l_pair_between(pairs, from[2], to[2]), l_pair_between(pairs, from[3], to[3]), low);
    l_transpose(l_pair_between(pairs, from[4], to[4]), l_pair_between(pairs, from[5], to[5]),
                l_pair_between(pairs, from[6], to[6]), l_pair_between(pairs, from[7], to[7]), high);
    *span = (lanes3){_mm256_permute2f128_ps(low[0], high[0], 0x20),
                     _mm256_permute2f128_ps(low[1], high[1], 0x20),
                     _mm256_permute2f128_ps(low[2], high[2], 0x20)};
    *rate = (lanes3){_mm256_permute2f128_ps(low[0], high[0], 0x31),
                     _mm256_permute2f128_ps(low[1], high[1], 0x31),
                     _mm256_permute2f128_ps(low[2], high[2], 0x31)};
}

// Two nodes' rows.
KPI_INLINE void l_pair_two_rows(const struct kpi_row *position, const struct kpi_row *velocity,
                                struct kpi_row_pair *pairs)
{
    const lanes places = l_load((const float *)position);
    const lanes speeds = l_load((const float *)velocity);
    l_store((float *)pairs, _mm256_permute2f128_ps(places, speeds, 0x20));
    l_store((float *)(pairs + 1), _mm256_permute2f128_ps(places, speeds, 0x31));
}

KPI_INLINE void l_exchange_one(struct kpi_row *rows, const uint32_t *gains, const uint32_t *loses,
                               uint32_t lane, __m128 value)
{
    float *gain = &l_row_at(rows, gains[lane])->v.x;
    _mm_storeu_ps(gain, _mm_add_ps(_mm_loadu_ps(gain), value));
    float *loss = &l_row_at(rows, loses[lane])->v.x;
    _mm_storeu_ps(loss, _mm_sub_ps(_mm_loadu_ps(loss), value));
}

KPI_INLINE void l3_exchange(struct kpi_row *rows, const uint32_t *gains, const uint32_t *loses,
                            lanes3 value)
{
    lanes pairs[4];
    l_transpose(value.x, value.y, value.z, l_zero(), pairs);
    l_exchange_one(rows, gains, loses, 0, _mm256_castps256_ps128(pairs[0]));
    l_exchange_one(rows, gains, loses, 1, _mm256_castps256_ps128(pairs[1]));
    l_exchange_one(rows, gains, loses, 2, _mm256_castps256_ps128(pairs[2]));
    l_exchange_one(rows, gains, loses, 3, _mm256_castps256_ps128(pairs[3]));
    l_exchange_one(rows, gains, loses, 4, _mm256_extractf128_ps(pairs[0], 1));
    l_exchange_one(rows, gains, loses, 5, _mm256_extractf128_ps(pairs[1], 1));
    l_exchange_one(rows, gains, loses, 6, _mm256_extractf128_ps(pairs[2], 1));
    l_exchange_one(rows, gains, loses, 7, _mm256_extractf128_ps(pairs[3], 1));
}

#else

KPI_INLINE lanes3 l3_of_rows(const struct kpi_row *rows)
{
    void *addresses[KPI_WIDTH];
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        addresses[lane] = (void *)(rows + lane);
    }
    lanes4 parts;
    l_gather4(addresses, 0, &parts);
    return l4_vector(parts);
}

KPI_INLINE void l3_between_pairs(const struct kpi_row_pair *pairs, const uint32_t *from,
                                 const uint32_t *to, lanes3 *span, lanes3 *rate)
{
    float differences[KPI_WIDTH][8];
    void *addresses[KPI_WIDTH];
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        const float *a = (const float *)l_pair(pairs, from[lane]);
        const float *b = (const float *)l_pair(pairs, to[lane]);
        for (uint32_t i = 0; i < 8; i++) {
            differences[lane][i] = b[i] - a[i];
        }
        addresses[lane] = differences[lane];
    }
    lanes4 parts[2];
    l_gather4(addresses, 0, &parts[0]);
    l_gather4(addresses, sizeof(struct kpi_row), &parts[1]);
    *span = l4_vector(parts[0]);
    *rate = l4_vector(parts[1]);
}

KPI_INLINE void l_pair_two_rows(const struct kpi_row *position, const struct kpi_row *velocity,
                                struct kpi_row_pair *pairs)
{
    pairs[0] = (struct kpi_row_pair){position[0], velocity[0]};
    pairs[1] = (struct kpi_row_pair){position[1], velocity[1]};
}

KPI_INLINE void l3_to_floats(float (*values)[4], lanes3 value)
{
    void *addresses[KPI_WIDTH];
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        addresses[lane] = values[lane];
    }
    const lanes4 parts = {value.x, value.y, value.z, l_zero()};
    l_scatter4(addresses, 0, &parts);
}

// All four floats, so that a compiler can make one operation of it.
KPI_INLINE void l_add_to_row(struct kpi_row *row, const float *v)
{
    *row =
        (struct kpi_row){{row->v.x + v[0], row->v.y + v[1], row->v.z + v[2]}, row->unused + v[3]};
}

KPI_INLINE void l3_add_to_rows(struct kpi_row *rows, lanes3 value)
{
    float values[KPI_WIDTH][4];
    l3_to_floats(values, value);
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        l_add_to_row(rows + lane, values[lane]);
    }
}

KPI_INLINE float l_sum_of_block(const float *v)
{
    return ((v[0] + v[4]) + (v[2] + v[6])) + ((v[1] + v[5]) + (v[3] + v[7]));
}

// `own` and `other` are a block for each of x, y and z. The even floats of the one and the odd of
// the other go to the first row, and the rest to the second.
KPI_INLINE void l_add_by_turns(struct kpi_row *even, struct kpi_row *odd, const float *own,
                               const float *other)
{
    float sums[2][4] = {{0}};
    for (size_t i = 0; i < 6; i++) {
        const float *a = own + i / 2 * KPI_SOFT_PADDING + i % 2;
        const float *b = other + i / 2 * KPI_SOFT_PADDING + (1 - i % 2);
        sums[i % 2][i / 2] = ((a[0] + b[0]) + (a[2] + b[2])) + ((a[4] + b[4]) + (a[6] + b[6]));
    }
    l_add_to_row(even, sums[0]);
    l_add_to_row(odd, sums[1]);
}

// Lane after lane, adds to one row and takes from another.
KPI_INLINE void l3_exchange(struct kpi_row *rows, const uint32_t *gains, const uint32_t *loses,
                            lanes3 value)
{
    float values[KPI_WIDTH][4];
    l3_to_floats(values, value);
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        const float *v = values[lane];
        l_add_to_row(l_row_at(rows, gains[lane]), v);
        struct kpi_row *loss = l_row_at(rows, loses[lane]);
        *loss = (struct kpi_row){{loss->v.x - v[0], loss->v.y - v[1], loss->v.z - v[2]},
                                 loss->unused - v[3]};
    }
}

#endif
#endif
