#include "geometry/field_edit.h"

#include "base/atomic.h"
#include "base/hash.h"

// A sample is a corner of the cells beside it, and their slopes bend the edges of the next.
enum {
    EDIT_REACH = 2 // cells
};

// The parts of a field that have terms in the hash of an edit.
enum field_part {
    FIELD_HEIGHT,
    FIELD_SLOT,
    FIELD_BOUND
};

static float sample_at(const struct kpi_height_field *field, uint32_t column, uint32_t row)
{
    const uint32_t i = kpi_min_u32(column, field->columns - 2);
    const uint32_t j = kpi_min_u32(row, field->rows - 2);
    const struct kpi_field_cell cell = kpi_field_cell_at(field, i, j);
    return (row > j ? cell.far : cell.near)[column - i];
}

static uint8_t slot_of_mark(uint8_t mark)
{
    return mark != KP_SLOT_HOLE ? mark % KPI_MATERIAL_SLOTS : mark;
}

void kpi_height_field_read(const struct kpi_height_field *field, struct kpi_field_region region,
                           float *heights, uint8_t *slots)
{
    for (uint32_t j = 0; heights != NULL && j < region.rows; j++) {
        for (uint32_t i = 0; i < region.columns; i++) {
            *heights++ = sample_at(field, region.column + i, region.row + j);
        }
    }
    for (uint32_t j = 0; slots != NULL && j + 1 < region.rows; j++) {
        for (uint32_t k = 0; k < 2 * (region.columns - 1); k++) {
            *slots++ = slot_of_mark(
                kpi_field_cell_at(field, region.column + k / 2, region.row + j).marks[k % 2]);
        }
    }
}

struct kpi_height_field *kpi_height_field_derive(const struct kpi_height_field *field)
{
    struct kpi_height_field *version = kpi_geometry_allocate(
        &field->shared.memory, KP_SHAPE_HEIGHT_FIELD, sizeof *version, sizeof *version);
    if (version == NULL) {
        return NULL;
    }
    const size_t own = sizeof field->shared;
    memcpy((char *)version + own, (const char *)field + own, sizeof *field - own);
    version->shared.hash = field->shared.hash;
    kpi_geometry_set_bounds(&version->shared, field->shared.bounds);
    version->edits.base = field->edits.base != NULL ? field->edits.base : &field->shared;
    kpi_geometry_retain(version->edits.base);
    kpi_field_blocks_retain(&version->edits);
    return version;
}

static struct kpi_cell_range cells_in_reach(uint32_t first, uint32_t count, uint32_t samples)
{
    return (struct kpi_cell_range){first - kpi_min_u32(first, EDIT_REACH),
                                   kpi_min_u32(first + count - 1 + EDIT_REACH, samples - 1)};
}

struct kpi_box kpi_field_region_bounds(const struct kpi_height_field *field,
                                       struct kpi_field_region region)
{
    const struct kpi_cell_range x = cells_in_reach(region.column, region.columns, field->columns);
    const struct kpi_cell_range z = cells_in_reach(region.row, region.rows, field->rows);
    return (struct kpi_box){{(float)x.first * field->spacing_x, field->shared.bounds.low.y,
                             (float)z.first * field->spacing_z},
                            {(float)x.end * field->spacing_x, field->shared.bounds.high.y,
                             (float)z.end * field->spacing_z}};
}

struct kpi_field_region kpi_field_block_region(const struct kpi_height_field *field, uint32_t index)
{
    const uint32_t column = index % field->edits.columns * KPI_BLOCK_CELLS;
    const uint32_t row = index / field->edits.columns * KPI_BLOCK_CELLS;
    return (struct kpi_field_region){column, row,
                                     kpi_min_u32(field->columns - column, KPI_BLOCK_SAMPLES),
                                     kpi_min_u32(field->rows - row, KPI_BLOCK_SAMPLES)};
}

// A block, and the column and row of its first sample.
struct placed_block {
    struct kpi_field_block *block;
    uint32_t column;
    uint32_t row;
};

static void fill_block_from_base(const struct kpi_height_field *field, uint32_t index,
                                 struct kpi_field_block *block)
{
    const struct kpi_field_region part = kpi_field_block_region(field, index);
    for (uint32_t j = 0; j < part.rows; j++) {
        const size_t sample = (size_t)(part.row + j) * field->columns + part.column;
        memcpy(block->heights[j], field->heights + sample, part.columns * sizeof(float));
        if (j + 1 < part.rows) {
            memcpy(block->marks[j], field->marks + 2 * (sample - (part.row + j)),
                   (size_t)2 * (part.columns - 1));
        }
    }
}

// The part of a run that lies within `length` from `start`, counted from there.
static struct kpi_cell_range run_in_block(uint32_t first, uint32_t end, uint32_t start,
                                          uint32_t length)
{
    return (struct kpi_cell_range){kpi_max_u32(first, start) - start,
                                   kpi_min_u32(kpi_max_u32(end, start) - start, length)};
}

static uint64_t hash_term(enum field_part part, uint32_t index, float value)
{
    const uint64_t hash = kpi_hash_word(kpi_hash_word(KPI_HASH_START, part), index);
    return kpi_hash_word(kpi_hash_word(kpi_hash_words(hash, &value, sizeof value), 0), 0);
}

// The hash is that of the field as built, plus a term for each value that is there now, less one
// for each that was. So it does not depend on the order of edits, or on how they were cut up.
static void hash_change(kp_geometry *version, enum field_part part, uint32_t index, float old,
                        float value)
{
    version->hash += hash_term(part, index, value) - hash_term(part, index, old);
}

// Blocks repeat the samples on their borders. Each counts in the block whose cell it starts, if
// any.
static bool block_owns(uint32_t start, uint32_t place, uint32_t samples)
{
    return place < KPI_BLOCK_CELLS || start + place == samples - 1;
}

static void write_block_heights(struct kpi_height_field *field, struct placed_block at,
                                struct kpi_field_region region, const float *heights)
{
    const struct kpi_cell_range x =
        run_in_block(region.column, region.column + region.columns, at.column, KPI_BLOCK_SAMPLES);
    const struct kpi_cell_range z =
        run_in_block(region.row, region.row + region.rows, at.row, KPI_BLOCK_SAMPLES);
    for (uint32_t j = z.first; j < z.end; j++) {
        const float *row = heights + (size_t)(at.row + j - region.row) * region.columns;
        for (uint32_t i = x.first; i < x.end; i++) {
            const float height = row[at.column + i - region.column];
            if (block_owns(at.column, i, field->columns) && block_owns(at.row, j, field->rows)) {
                hash_change(&field->shared, FIELD_HEIGHT,
                            (at.row + j) * field->columns + at.column + i, at.block->heights[j][i],
                            height);
            }
            at.block->heights[j][i] = height;
        }
    }
}

static void write_block_slots(struct kpi_height_field *field, struct placed_block at,
                              struct kpi_field_region region, const uint8_t *slots)
{
    const uint32_t cells = region.columns - 1;
    const struct kpi_cell_range x =
        run_in_block(region.column, region.column + cells, at.column, KPI_BLOCK_CELLS);
    const struct kpi_cell_range z =
        run_in_block(region.row, region.row + region.rows - 1, at.row, KPI_BLOCK_CELLS);
    for (uint32_t j = z.first; j < z.end; j++) {
        const uint8_t *row = slots + (size_t)(at.row + j - region.row) * 2 * cells;
        const uint32_t first = 2 * ((at.row + j) * (field->columns - 1) + at.column);
        for (uint32_t k = 2 * x.first; k < 2 * x.end; k++) {
            const uint8_t slot = row[2 * at.column + k - 2 * region.column];
            hash_change(&field->shared, FIELD_SLOT, first + k, slot_of_mark(at.block->marks[j][k]),
                        slot);
            field->has_slots |= slot != 0;
            at.block->marks[j][k] = slot;
        }
    }
}

// Whoever meets these triangles works out which of their edges are sharp. A hole has the bit too.
static void mark_block_sharp(struct placed_block at, struct kpi_cell_range columns,
                             struct kpi_cell_range rows)
{
    const struct kpi_cell_range x =
        run_in_block(columns.first, columns.end, at.column, KPI_BLOCK_CELLS);
    const struct kpi_cell_range z = run_in_block(rows.first, rows.end, at.row, KPI_BLOCK_CELLS);
    for (uint32_t j = z.first; j < z.end; j++) {
        for (uint32_t k = 2 * x.first; k < 2 * x.end; k++) {
            at.block->marks[j][k] |= KPI_MARK_SHARP;
        }
    }
}

// With neither array, it only makes the blocks the field's own. After that it cannot fail.
static bool write_blocks(struct kpi_height_field *field, struct kpi_field_region region,
                         const float *heights, const uint8_t *slots)
{
    const struct kpi_cell_range x = cells_in_reach(region.column, region.columns, field->columns);
    const struct kpi_cell_range z = cells_in_reach(region.row, region.rows, field->rows);
    for (uint32_t j = z.first / KPI_BLOCK_CELLS; j * KPI_BLOCK_CELLS < z.end; j++) {
        for (uint32_t i = x.first / KPI_BLOCK_CELLS; i * KPI_BLOCK_CELLS < x.end; i++) {
            const uint32_t index = j * field->edits.columns + i;
            bool fresh;
            const struct placed_block at = {
                kpi_field_block_claim(&field->edits, field->shared.memory, index, &fresh),
                i * KPI_BLOCK_CELLS, j * KPI_BLOCK_CELLS};
            if (at.block == NULL) {
                return false;
            }
            if (fresh) {
                fill_block_from_base(field, index, at.block);
            }
            if (heights != NULL) {
                write_block_heights(field, at, region, heights);
            }
            if (slots != NULL) {
                write_block_slots(field, at, region, slots);
            }
            if (heights != NULL || slots != NULL) {
                mark_block_sharp(at, x, z);
            }
        }
    }
    return true;
}

// Bounds only grow: to shrink them would take a look at every sample.
static void grow_field_bounds(kp_geometry *version, const float *heights, size_t count)
{
    struct kpi_box bounds = version->bounds;
    for (size_t i = 0; i < count; i++) {
        bounds = kpi_box_include(bounds, (kp_vec3){0, heights[i], 0});
    }
    hash_change(version, FIELD_BOUND, 0, version->bounds.low.y, bounds.low.y);
    hash_change(version, FIELD_BOUND, 1, version->bounds.high.y, bounds.high.y);
    kpi_geometry_set_bounds(version, bounds);
}

// Gives one version the blocks of another, which is left without any.
static void hand_over_blocks(struct kpi_height_field *from, struct kpi_height_field *to)
{
    kpi_field_blocks_release(&to->edits, to->shared.memory);
    to->edits.root = from->edits.root;
    from->edits.root = NULL;
}

kp_geometry *kpi_height_field_edit(const struct kpi_height_field *field,
                                   struct kpi_field_region region, const float *heights,
                                   const uint8_t *slots)
{
    struct kpi_height_field *version = kpi_height_field_derive(field);
    if (version == NULL) {
        return NULL;
    }
    const bool is_spent =
        field->edits.base != NULL && kpi_atomic_load(field->shared.references) == 1;
    if (is_spent) {
        hand_over_blocks((struct kpi_height_field *)field, version);
    }
    if (!write_blocks(version, region, NULL, NULL)) {
        if (is_spent) {
            hand_over_blocks(version, (struct kpi_height_field *)field);
        }
        kpi_geometry_release(&version->shared);
        return NULL;
    }
    (void)write_blocks(version, region, heights, slots);
    if (heights != NULL) {
        grow_field_bounds(&version->shared, heights, (size_t)region.columns * region.rows);
    }
    return &version->shared;
}
