// A grid of heights, with two triangles to a cell.
#ifndef KPI_GEOMETRY_HEIGHT_FIELD_H
#define KPI_GEOMETRY_HEIGHT_FIELD_H

#include "geometry/field_blocks.h"
#include "geometry/geometry.h"
#include "geometry/mesh.h"

// 8193 by 8193 samples fit, and a triangle's index and slot still share 32 bits.
#define KPI_FIELD_MOST_CELLS (1U << 26)

// Set in a triangle's mark, above its slot, if it may have a sharp edge.
#define KPI_MARK_SHARP 0x40U

struct kpi_height_field {
    kp_geometry shared;
    struct kpi_field_edits edits;
    const float *heights; // These two are as it was built: read them by kpi_field_cell_at().
    const uint8_t *marks; // For each triangle: its slot and KPI_MARK_SHARP, or KP_SLOT_HOLE.
    uint32_t columns;
    uint32_t rows;
    bool has_slots;     // Without, all triangles are of slot 0.
    float spacing_x;    // m
    float spacing_z;    // m
    double cells_per_x; // 1/m
    double cells_per_z; // 1/m
};

_Static_assert(offsetof(struct kpi_height_field, edits) == sizeof(kp_geometry),
               "kpi_field_edits_of() finds the edits");

KPI_INLINE const struct kpi_height_field *kpi_height_field_of(const kp_geometry *geometry)
{
    return (const struct kpi_height_field *)geometry;
}

struct kpi_field_cell {
    const float *near;    // The two heights of its first row,
    const float *far;     // and of its second.
    const uint8_t *marks; // Of its two triangles.
};

// The cell from sample (i, j) to (i + 1, j + 1).
KPI_INLINE struct kpi_field_cell kpi_field_cell_at(const struct kpi_height_field *field, uint32_t i,
                                                   uint32_t j)
{
    if (field->edits.root != NULL) {
        const struct kpi_field_block *block = kpi_field_block_at(
            &field->edits, j / KPI_BLOCK_CELLS * field->edits.columns + i / KPI_BLOCK_CELLS);
        if (block != NULL) {
            const size_t x = i % KPI_BLOCK_CELLS;
            const size_t z = j % KPI_BLOCK_CELLS;
            return (struct kpi_field_cell){&block->heights[z][x], &block->heights[z + 1][x],
                                           &block->marks[z][2 * x]};
        }
    }
    const size_t sample = (size_t)j * field->columns + i;
    return (struct kpi_field_cell){field->heights + sample,
                                   field->heights + sample + field->columns,
                                   field->marks + 2 * (sample - j)};
}

// A run of cells along one axis, from `first` to just before `end`.
struct kpi_cell_range {
    uint32_t first;
    uint32_t end;
};

// The cells that touch the span from `low` to `high`, which is measured in cells.
KPI_INLINE struct kpi_cell_range kpi_cells_between(double low, double high, uint32_t samples)
{
    const double slack = 1e-4;
    const double cells = samples - 1;
    low = low - slack > 0 ? low - slack : 0;
    high = high + slack + 1 < cells ? high + slack + 1 : cells;
    return low < high ? (struct kpi_cell_range){(uint32_t)low, (uint32_t)high}
                      : (struct kpi_cell_range){0, 0};
}

// The caller's arrays, already checked.
struct kpi_field_source {
    const float *heights;
    const uint8_t *slots; // Or null.
    uint32_t columns;
    uint32_t rows;
    float spacing_x;
    float spacing_z;
};

// Checks all of a source but its arrays.
kp_result kpi_field_grid_check(const struct kpi_field_source *source, kp_error *error);

kp_result kpi_height_field_create(const struct kpi_field_source *source,
                                  const struct kpi_memory *memory, kp_geometry **out,
                                  kp_error *error);

// A field of the source's size, or null. The caller fills in its arrays, bounds and hash.
struct kpi_height_field *kpi_height_field_allocate(const struct kpi_field_source *source,
                                                   const struct kpi_memory *memory);

// Sets its bounds, from the least and the greatest height.
void kpi_height_field_set_span(struct kpi_height_field *field, float low, float high);

// What a mesh keeps in its `bends`.
uint32_t kpi_height_field_bends(const struct kpi_height_field *field, uint32_t triangle);

// As the mesh kernels. A bare walk tells of no sharp edges.
void kpi_height_field_ray(const struct kpi_height_field *field, struct kpi_terrain_ray *ray);
bool kpi_height_field_walk(const struct kpi_height_field *field, const struct kpi_box *box,
                           uint32_t slots, bool is_bare, kpi_corner_visitor visit, void *context);

// Settles a ray that stays over one triangle until it meets it or ends, as a wheel's nearly always
// does. Returns false for any other.
KPI_INLINE bool kpi_height_field_short_ray(const struct kpi_height_field *field,
                                           struct kpi_terrain_ray *ray)
{
    const double x = ray->origin.x * field->cells_per_x;
    const double z = ray->origin.z * field->cells_per_z;
    if (!(x > 0 && z > 0 && x < field->columns - 1 && z < field->rows - 1)) {
        return false;
    }
    const int32_t i = (int32_t)x;
    const int32_t j = (int32_t)z;
    const float u = (float)(x - i);
    const float v = (float)(z - j);
    const uint32_t sample = (uint32_t)j * field->columns + (uint32_t)i;
    const uint32_t second = u > v ? 1 : 0;
    const struct kpi_field_cell cell = kpi_field_cell_at(field, (uint32_t)i, (uint32_t)j);
    const float *near = cell.near;
    const float *far = cell.far;

    // Triangle 0 has the cell's far side along x and its near side along z; triangle 1 the others.
    const float *along_x = second != 0 ? near : far;
    const float rise_u = along_x[1] - along_x[0];
    const float rise_v = far[second] - near[second];
    const float du = ray->direction.x * (float)field->cells_per_x;
    const float dv = ray->direction.z * (float)field->cells_per_z;
    const float above = (float)(ray->origin.y - near[0]) - (rise_u * u + rise_v * v);
    const float sinking = (rise_u * du + rise_v * dv) - ray->direction.y;
    if (!(kpi_min(above, sinking) > 0)) {
        return false;
    }
    const float distance = above / sinking;
    const float travelled = kpi_min(distance, ray->distance);
    const float end_u = u + du * travelled;
    const float end_v = v + dv * travelled;
    const float side = (float)(2 * (int32_t)second - 1);
    const float inside =
        kpi_min(kpi_min(kpi_min(end_u, end_v), 1 - kpi_max(end_u, end_v)), side * (end_u - end_v));
    const uint32_t triangle = 2 * (sample - (uint32_t)j) + second;
    const uint32_t mark = field->has_slots ? cell.marks[second] : 0;
    const uint32_t slot = mark % KPI_MATERIAL_SLOTS;
    if (!(inside > 1e-5F) || mark == KP_SLOT_HOLE || (ray->slots >> slot & 1U) == 0) {
        return false;
    }
    if (distance <= ray->distance) {
        ray->distance = distance;
        ray->tag = triangle * KPI_MATERIAL_SLOTS + slot;
        ray->normal =
            (kp_vec3){-rise_u * (float)field->cells_per_x, 1, -rise_v * (float)field->cells_per_z};
    }
    return true;
}

#endif
