// Moves between rows and four lanes. The header that includes this has defined l_load(), l_store(),
// l_zip_low() and l_zip_high().
#ifndef KPI_MATH_LANES_ROWS4_H
#define KPI_MATH_LANES_ROWS4_H

KPI_INLINE void l_transpose(lanes a, lanes b, lanes c, lanes d, lanes *out)
{
    const lanes ac_low = l_zip_low(a, c);
    const lanes ac_high = l_zip_high(a, c);
    const lanes bd_low = l_zip_low(b, d);
    const lanes bd_high = l_zip_high(b, d);
    out[0] = l_zip_low(ac_low, bd_low);
    out[1] = l_zip_high(ac_low, bd_low);
    out[2] = l_zip_low(ac_high, bd_high);
    out[3] = l_zip_high(ac_high, bd_high);
}

KPI_INLINE float *l_row(void *const *rows, size_t lane, size_t offset)
{
    return (float *)((char *)rows[lane] + offset);
}

KPI_INLINE void l_gather4(void *const *rows, size_t offset, void *out)
{
    l_transpose(l_load(l_row(rows, 0, offset)), l_load(l_row(rows, 1, offset)),
                l_load(l_row(rows, 2, offset)), l_load(l_row(rows, 3, offset)), out);
}

KPI_INLINE void l_scatter4(void *const *rows, size_t offset, const void *values)
{
    const lanes *columns = values;
    lanes turned[4];
    l_transpose(columns[0], columns[1], columns[2], columns[3], turned);
    l_store(l_row(rows, 0, offset), turned[0]);
    l_store(l_row(rows, 1, offset), turned[1]);
    l_store(l_row(rows, 2, offset), turned[2]);
    l_store(l_row(rows, 3, offset), turned[3]);
}

#endif
