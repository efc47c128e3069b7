// New versions of a height field. Each is a geometry of its own, and never changes while it is
// shared.
#ifndef KPI_GEOMETRY_FIELD_EDIT_H
#define KPI_GEOMETRY_FIELD_EDIT_H

#include "geometry/height_field.h"

// A rectangle of samples within a field, and the cells between them.
struct kpi_field_region {
    uint32_t column;
    uint32_t row;
    uint32_t columns; // At least 1, like `rows`.
    uint32_t rows;
};

// The samples of a block that lie within the field.
struct kpi_field_region kpi_field_block_region(const struct kpi_height_field *field,
                                               uint32_t index);

// A version that is equal to `field` and shares all it holds, or null without memory.
struct kpi_height_field *kpi_height_field_derive(const struct kpi_height_field *field);

// The version with other heights or slots in a region, or null without memory. The arrays are laid
// out as for a field of the region's size, and have been checked. Either may be null.
// The caller then has to release `field`. If that was its last reference, the new version has taken
// its blocks rather than copy them.
kp_geometry *kpi_height_field_edit(const struct kpi_height_field *field,
                                   struct kpi_field_region region, const float *heights,
                                   const uint8_t *slots);

// Fills such arrays.
void kpi_height_field_read(const struct kpi_height_field *field, struct kpi_field_region region,
                           float *heights, uint8_t *slots);

// Around all triangles whose shape, or whose edges' sharpness, an edit of the region can change.
struct kpi_box kpi_field_region_bounds(const struct kpi_height_field *field,
                                       struct kpi_field_region region);

#endif
