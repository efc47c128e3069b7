// Moves vectors between the rows of nodes and lanes. `at` has a byte offset for each lane.
//
// These are the whole cost of a beam beside its arithmetic, so AVX2 has its own: it subtracts rows
// before it transposes them, and adds to rows without transposing them at all.
#ifndef KPI_SOFTBODY_ROWS_LANES_H
#define KPI_SOFTBODY_ROWS_LANES_H

#include "math/lanes.h"
#include "softbody/body.h"

KPI_INLINE struct kpi_row *l_row_at(const struct kpi_row *rows, uint32_t at)
{
    return (struct kpi_row *)((char *)rows + at);
}

#if defined(KPI_LANES_AVX2)

KPI_INLINE lanes l_row_pair(const struct kpi_row *rows, const uint32_t *at)
{
    return _mm256_loadu2_m128(&l_row_at(rows, at[4])->v.x, &l_row_at(rows, at[0])->v.x);
}

KPI_INLINE lanes3 l3_of_rows(const struct kpi_row *rows, const uint32_t *at)
{
    lanes parts[4];
    l_transpose(l_row_pair(rows, at), l_row_pair(rows, at + 1), l_row_pair(rows, at + 2),
                l_row_pair(rows, at + 3), parts);
    return (lanes3){parts[0], parts[1], parts[2]};
}

KPI_INLINE lanes3 l3_between_rows(const struct kpi_row *rows, const uint32_t *from,
                                  const uint32_t *to)
{
    lanes parts[4];
    l_transpose(l_sub(l_row_pair(rows, to), l_row_pair(rows, from)),
                l_sub(l_row_pair(rows, to + 1), l_row_pair(rows, from + 1)),
                l_sub(l_row_pair(rows, to + 2), l_row_pair(rows, from + 2)),
                l_sub(l_row_pair(rows, to + 3), l_row_pair(rows, from + 3)), parts);
    return (lanes3){parts[0], parts[1], parts[2]};
}

KPI_INLINE void l_exchange_one(struct kpi_row *rows, const uint32_t *gains, const uint32_t *loses,
                               uint32_t lane, __m128 value)
{
    float *gain = &l_row_at(rows, gains[lane])->v.x;
    _mm_storeu_ps(gain, _mm_add_ps(_mm_loadu_ps(gain), value));
    if (loses != NULL) {
        float *loss = &l_row_at(rows, loses[lane])->v.x;
        _mm_storeu_ps(loss, _mm_sub_ps(_mm_loadu_ps(loss), value));
    }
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

KPI_INLINE lanes3 l3_of_rows(const struct kpi_row *rows, const uint32_t *at)
{
    void *addresses[KPI_WIDTH];
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        addresses[lane] = l_row_at(rows, at[lane]);
    }
    lanes4 parts;
    l_gather4(addresses, 0, &parts);
    return l4_vector(parts);
}

KPI_INLINE lanes3 l3_between_rows(const struct kpi_row *rows, const uint32_t *from,
                                  const uint32_t *to)
{
    return l3_sub(l3_of_rows(rows, to), l3_of_rows(rows, from));
}

// Lane after lane, adds to one row and, unless `loses` is null, takes from another.
KPI_INLINE void l3_exchange(struct kpi_row *rows, const uint32_t *gains, const uint32_t *loses,
                            lanes3 value)
{
    float values[KPI_WIDTH][4];
    void *addresses[KPI_WIDTH];
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        addresses[lane] = values[lane];
    }
    const lanes4 parts = {value.x, value.y, value.z, l_zero()};
    l_scatter4(addresses, 0, &parts);
    for (uint32_t lane = 0; lane < KPI_WIDTH; lane++) {
        const float *v = values[lane];
        struct kpi_row *gain = l_row_at(rows, gains[lane]);
        *gain = (struct kpi_row){{gain->v.x + v[0], gain->v.y + v[1], gain->v.z + v[2]},
                                 gain->unused + v[3]};
        if (loses != NULL) {
            struct kpi_row *loss = l_row_at(rows, loses[lane]);
            *loss = (struct kpi_row){{loss->v.x - v[0], loss->v.y - v[1], loss->v.z - v[2]},
                                     loss->unused - v[3]};
        }
    }
}

#endif
#endif
