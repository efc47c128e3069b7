#include "geometry/height_field.h"

#include "base/fields.h"
#include "base/hash.h"
#include "geometry/triangle.h"

#define FINEST_SPACING 1e-4F // m

// For each triangle of a cell, its corners as steps in i and j, counter-clockwise from above.
static const uint8_t terrain_corners[2][3][2] = {{{0, 0}, {0, 1}, {1, 1}},
                                                 {{0, 0}, {1, 1}, {1, 0}}};

// For each of its edges, one more than the step to the cell whose other triangle lies beyond it.
static const uint8_t terrain_neighbours[2][3][2] = {{{0, 1}, {1, 2}, {1, 1}},
                                                    {{1, 1}, {2, 1}, {1, 0}}};

KPI_INLINE uint32_t terrain_triangle(const struct kpi_height_field *field, uint32_t i, uint32_t j,
                                     uint32_t half)
{
    return 2 * (j * (field->columns - 1) + i) + half;
}

KPI_INLINE uint32_t terrain_mark(const struct kpi_height_field *field, uint32_t i, uint32_t j,
                                 uint32_t half)
{
    return kpi_field_cell_at(field, i, j).marks[half];
}

KPI_INLINE void terrain_place(const struct kpi_height_field *field, uint32_t i, uint32_t j,
                              uint32_t half, kpi_wide *corners)
{
    const struct kpi_field_cell cell = kpi_field_cell_at(field, i, j);
    const float *rows[] = {cell.near, cell.far};
    for (uint32_t k = 0; k < 3; k++) {
        const uint8_t *step = terrain_corners[half][k];
        corners[k] = (kpi_wide){(i + step[0]) * (double)field->spacing_x, rows[step[1]][step[0]],
                                (j + step[1]) * (double)field->spacing_z};
    }
}

static kp_vec3 terrain_normal(const struct kpi_height_field *field, uint32_t i, uint32_t j,
                              uint32_t half)
{
    const struct kpi_field_cell cell = kpi_field_cell_at(field, i, j);
    const float rise_x = half == 0 ? cell.far[1] - cell.far[0] : cell.near[1] - cell.near[0];
    return kpi_unit((kp_vec3){-rise_x / field->spacing_x, 1,
                              (cell.near[half] - cell.far[half]) / field->spacing_z});
}

// A triangle's `bends`, or else its `sharp_edges`.
KPI_INLINE uint32_t terrain_edges(const struct kpi_height_field *field, uint32_t i, uint32_t j,
                                  uint32_t half, bool as_bends)
{
    kpi_wide corners[3];
    terrain_place(field, i, j, half, corners);
    const kp_vec3 normal = terrain_normal(field, i, j, half);
    uint32_t code = 0;
    for (uint32_t k = 0; k < 3; k++) {
        // A step back from the first cell wraps round, and so is out of range too.
        const uint32_t column = i + terrain_neighbours[half][k][0] - 1;
        const uint32_t row = j + terrain_neighbours[half][k][1] - 1;
        if (column < field->columns - 1 && row < field->rows - 1 &&
            terrain_mark(field, column, row, 1 - half) != KP_SLOT_HOLE) {
            const kp_vec3 along = kpi_offset(corners[(k + 1) % 3], corners[k]);
            const kp_vec3 other = terrain_normal(field, column, row, 1 - half);
            code |= as_bends ? kpi_bend_code(k, normal, along, other)
                             : kpi_edge_code(k, kpi_edge_bend(normal, along, other));
        } else if (!as_bends) {
            code |= kpi_edge_code(k, -1);
        }
    }
    return code;
}

static uint32_t terrain_sharp_edges(const struct kpi_height_field *field, uint32_t i, uint32_t j,
                                    uint32_t half)
{
    return terrain_edges(field, i, j, half, false);
}

uint32_t kpi_height_field_bends(const struct kpi_height_field *field, uint32_t triangle)
{
    const uint32_t cell = triangle / 2;
    return terrain_edges(field, cell % (field->columns - 1), cell / (field->columns - 1),
                         triangle % 2, true);
}

kp_result kpi_field_grid_check(const struct kpi_field_source *source, kp_error *error)
{
    KPI_TRY(kpi_check_count("columns", source->columns, 2, UINT32_MAX, error));
    KPI_TRY(kpi_check_count("rows", source->rows, 2, UINT32_MAX, error));
    if ((uint64_t)(source->columns - 1) * (source->rows - 1) > KPI_FIELD_MOST_CELLS) {
        return KPI_FAIL(error, KP_ERROR_LIMIT,
                        "columns is %u and rows is %u; the limit is %u cells", source->columns,
                        source->rows, KPI_FIELD_MOST_CELLS);
    }
    KPI_TRY(kpi_check_range("spacing_x", source->spacing_x, FINEST_SPACING,
                            KPI_LONGEST / (float)(source->columns - 1), "m", error));
    return kpi_check_range("spacing_z", source->spacing_z, FINEST_SPACING,
                           KPI_LONGEST / (float)(source->rows - 1), "m", error);
}

void kpi_height_field_set_span(struct kpi_height_field *field, float low, float high)
{
    const float outward = 1 + 2 * FLT_EPSILON;
    kpi_geometry_set_bounds(
        &field->shared,
        (struct kpi_box){{0, low, 0},
                         {(float)(field->columns - 1) * field->spacing_x * outward, high,
                          (float)(field->rows - 1) * field->spacing_z * outward}});
}

static void terrain_describe(struct kpi_height_field *field, uint8_t *marks)
{
    const uint32_t samples = field->columns * field->rows;
    const float spacing[] = {field->spacing_x, field->spacing_z};
    uint64_t hash =
        kpi_hash_word(kpi_hash_word(KPI_HASH_START, KP_SHAPE_HEIGHT_FIELD), field->columns);
    hash = kpi_hash_words(kpi_hash_words(hash, spacing, sizeof spacing), field->heights,
                          samples * sizeof(float));
    for (uint32_t j = 0; j + 1 < field->rows; j++) {
        for (uint32_t i = 0; i < 2 * (field->columns - 1); i++) {
            uint8_t *mark = &marks[terrain_triangle(field, i / 2, j, i % 2)];
            hash = kpi_hash_word(hash, *mark);
            if (*mark != KP_SLOT_HOLE && terrain_sharp_edges(field, i / 2, j, i % 2) != 0) {
                *mark |= KPI_MARK_SHARP;
            }
        }
    }
    field->shared.hash = hash;
    float low = FLT_MAX;
    float high = -FLT_MAX;
    for (uint32_t i = 0; i < samples; i++) {
        low = kpi_min(low, field->heights[i]);
        high = kpi_max(high, field->heights[i]);
    }
    kpi_height_field_set_span(field, low, high);
}

struct kpi_height_field *kpi_height_field_allocate(const struct kpi_field_source *source,
                                                   const struct kpi_memory *memory)
{
    const size_t height_bytes = (size_t)source->columns * source->rows * sizeof(float);
    const size_t triangles = 2 * (size_t)(source->columns - 1) * (source->rows - 1);
    struct kpi_height_field *field =
        kpi_geometry_allocate(memory, KP_SHAPE_HEIGHT_FIELD, sizeof *field,
                              (uint64_t)sizeof *field + height_bytes + triangles);
    if (field == NULL) {
        return NULL;
    }
    field->edits = kpi_field_edits_none(source->columns, source->rows);
    field->heights = (const float *)(field + 1);
    field->marks = (const uint8_t *)(field + 1) + height_bytes;
    field->columns = source->columns;
    field->rows = source->rows;
    field->spacing_x = source->spacing_x;
    field->spacing_z = source->spacing_z;
    field->cells_per_x = 1.0 / source->spacing_x;
    field->cells_per_z = 1.0 / source->spacing_z;
    return field;
}

kp_result kpi_height_field_create(const struct kpi_field_source *source,
                                  const struct kpi_memory *memory, kp_geometry **out,
                                  kp_error *error)
{
    struct kpi_height_field *field = kpi_height_field_allocate(source, memory);
    if (field == NULL) {
        return kpi_error_no_memory("a height field", error);
    }
    const size_t triangles = 2 * (size_t)(source->columns - 1) * (source->rows - 1);
    uint8_t *marks = (uint8_t *)field->marks;
    memcpy((float *)field->heights, source->heights,
           (size_t)source->columns * source->rows * sizeof(float));
    field->has_slots = source->slots != NULL;
    if (field->has_slots) {
        memcpy(marks, source->slots, triangles);
    } else {
        memset(marks, 0, triangles);
    }
    terrain_describe(field, marks);
    *out = &field->shared;
    return KP_OK;
}

KPI_INLINE bool terrain_takes(uint32_t mark, uint32_t slots)
{
    return mark != KP_SLOT_HOLE && (slots >> mark % KPI_MATERIAL_SLOTS & 1U) != 0;
}

// Whether the triangle's heights reach into the span from `low` to `high`.
KPI_INLINE bool terrain_spans(const struct kpi_height_field *field, uint32_t i, uint32_t j,
                              uint32_t half, float low, float high)
{
    const struct kpi_field_cell cell = kpi_field_cell_at(field, i, j);
    const kp_vec3 heights = {cell.near[0], cell.far[1], half == 0 ? cell.far[0] : cell.near[1]};
    return kpi_largest(heights) >= low && kpi_smallest(heights) <= high;
}

// Of a field without edits.
static float terrain_highest(const struct kpi_height_field *field, struct kpi_cell_range columns,
                             struct kpi_cell_range rows)
{
    float highest = -FLT_MAX;
    for (uint32_t j = rows.first; j <= rows.end; j++) {
        const float *row = field->heights + (size_t)j * field->columns;
        float of_row = row[columns.end];
        for (uint32_t i = columns.first; i < columns.end; i++) {
            of_row = kpi_max(of_row, row[i]);
        }
        highest = kpi_max(highest, of_row);
    }
    return highest;
}

bool kpi_height_field_walk(const struct kpi_height_field *field, const struct kpi_box *box,
                           uint32_t slots, bool is_bare, kpi_corner_visitor visit, void *context)
{
    if (!kpi_box_overlaps(box, &field->shared.bounds)) {
        return true;
    }
    const struct kpi_cell_range columns = kpi_cells_between(
        box->low.x * field->cells_per_x, box->high.x * field->cells_per_x, field->columns);
    const struct kpi_cell_range rows = kpi_cells_between(
        box->low.z * field->cells_per_z, box->high.z * field->cells_per_z, field->rows);
    if (field->edits.root == NULL && terrain_highest(field, columns, rows) < box->low.y) {
        return true;
    }
    for (uint32_t j = rows.first; j < rows.end; j++) {
        for (uint32_t k = 2 * columns.first; k < 2 * columns.end; k++) {
            const uint32_t triangle = terrain_triangle(field, k / 2, j, k % 2);
            if (!terrain_spans(field, k / 2, j, k % 2, box->low.y, box->high.y) ||
                !terrain_takes(terrain_mark(field, k / 2, j, k % 2), slots)) {
                continue;
            }
            if (visit == NULL) {
                return false;
            }
            const uint32_t mark = terrain_mark(field, k / 2, j, k % 2);
            kpi_wide corners[3];
            terrain_place(field, k / 2, j, k % 2, corners);
            if (!visit(context, corners, triangle * KPI_MATERIAL_SLOTS + mark % KPI_MATERIAL_SLOTS,
                       !is_bare && (mark & KPI_MARK_SHARP) != 0
                           ? terrain_sharp_edges(field, k / 2, j, k % 2)
                           : 0)) {
                return false;
            }
        }
    }
    return true;
}

static void terrain_pierce(const struct kpi_height_field *field, uint32_t i, uint32_t j,
                           uint32_t half, const struct kpi_shear *shear,
                           struct kpi_terrain_ray *ray)
{
    kpi_wide corners[3];
    kpi_wide p[3];
    terrain_place(field, i, j, half, corners);
    for (uint32_t k = 0; k < 3; k++) {
        const kpi_wide offset = kpi_wide_sub(corners[k], ray->origin);
        const double parts[] = {offset.x, offset.y, offset.z};
        const double along = parts[shear->axes[2]];
        p[k] = (kpi_wide){parts[shear->axes[0]] - shear->x * along,
                          parts[shear->axes[1]] - shear->y * along, along};
    }
    const double u = p[2].x * p[1].y - p[2].y * p[1].x;
    const double v = p[0].x * p[2].y - p[0].y * p[2].x;
    const double w = p[1].x * p[0].y - p[1].y * p[0].x;
    const bool inside =
        (u >= 0 && v >= 0 && w >= 0) || (!ray->fronts_only && u <= 0 && v <= 0 && w <= 0);
    if (!inside || u + v + w == 0 || !terrain_takes(terrain_mark(field, i, j, half), ray->slots)) {
        return;
    }
    const float distance = (float)((u * p[0].z + v * p[1].z + w * p[2].z) * shear->z / (u + v + w));
    const uint32_t tag = terrain_triangle(field, i, j, half) * KPI_MATERIAL_SLOTS +
                         terrain_mark(field, i, j, half) % KPI_MATERIAL_SLOTS;
    if (distance >= 0 &&
        (distance < ray->distance || (distance == ray->distance && tag < ray->tag))) {
        ray->distance = distance;
        ray->tag = tag;
        ray->normal = terrain_normal(field, i, j, half);
    }
}

// The cells that a ray is over between two distances, along x or z, give or take `slack` metres.
static struct kpi_cell_range terrain_crossed(const struct kpi_height_field *field,
                                             const struct kpi_terrain_ray *ray, bool along_x,
                                             const double *span, double slack)
{
    const double origin = along_x ? ray->origin.x : ray->origin.z;
    const double direction = along_x ? ray->direction.x : ray->direction.z;
    const double scale = along_x ? field->cells_per_x : field->cells_per_z;
    return kpi_cells_between((origin + direction * span[direction < 0 ? 1 : 0] - slack) * scale,
                             (origin + direction * span[direction < 0 ? 0 : 1] + slack) * scale,
                             along_x ? field->columns : field->rows);
}

// Tries the triangles of one column, or row, that the ray is over between two distances.
static void terrain_pierce_strip(const struct kpi_height_field *field, bool is_column,
                                 uint32_t strip, const double *span, float slack,
                                 struct kpi_terrain_ray *ray)
{
    const struct kpi_cell_range cells = terrain_crossed(field, ray, !is_column, span, slack);
    const float first = (float)(ray->origin.y + ray->direction.y * span[0]);
    const float last = (float)(ray->origin.y + ray->direction.y * span[1]);
    const float low = kpi_min(first, last) - slack;
    const float high = kpi_max(first, last) + slack;
    for (uint32_t k = 2 * cells.first; k < 2 * cells.end; k++) {
        const uint32_t i = is_column ? strip : k / 2;
        const uint32_t j = is_column ? k / 2 : strip;
        if (terrain_spans(field, i, j, k % 2, low, high)) {
            const struct kpi_shear shear = kpi_shear_of(ray->direction);
            terrain_pierce(field, i, j, k % 2, &shear, ray);
        }
    }
}

// Crosses the strips of cells in order. Each is taken a little wide, so that rounding can only add
// triangles to the watertight test.
void kpi_height_field_ray(const struct kpi_height_field *field, struct kpi_terrain_ray *ray)
{
    const kp_vec3 origin = kpi_narrow(ray->origin);
    const float slack = 8 * FLT_EPSILON * (field->shared.reach + kpi_largest(kpi_absolute(origin)));
    const kp_vec3 reciprocal = kpi_reciprocal(ray->direction);
    float enter = 0;
    float leave = ray->distance;
    if (!kpi_box_clip(kpi_box_grow(field->shared.bounds, slack), origin, reciprocal, &enter,
                      &leave)) {
        return;
    }
    const bool along_x =
        fabsf(ray->direction.x) * field->spacing_z >= fabsf(ray->direction.z) * field->spacing_x;
    const double whole[] = {enter, leave};
    const struct kpi_cell_range strips = terrain_crossed(field, ray, along_x, whole, slack);
    const double start = along_x ? ray->origin.x : ray->origin.z;
    const double inverse = along_x ? reciprocal.x : reciprocal.z;
    const double spacing = along_x ? field->spacing_x : field->spacing_z;
    const double half_span = (spacing / 2 + slack) * fabs(inverse);
    for (uint32_t n = strips.first; n < strips.end; n++) {
        const uint32_t strip = inverse < 0 ? strips.end - 1 - (n - strips.first) : n;
        const double middle = ((strip + 0.5) * spacing - start) * inverse;
        const double span[] = {middle - half_span > enter ? middle - half_span : enter,
                               middle + half_span < leave ? middle + half_span : leave};
        if (span[0] > ray->distance + slack) {
            return;
        }
        if (span[0] <= span[1]) {
            terrain_pierce_strip(field, along_x, strip, span, slack, ray);
        }
    }
}
