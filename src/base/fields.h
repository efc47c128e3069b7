// Public structs described by tables. One table checks a struct, and reads and writes it as text.
#ifndef KPI_BASE_FIELDS_H
#define KPI_BASE_FIELDS_H

#include "base/error.h"

enum kpi_field_kind {
    KPI_FIELD_FLOAT,
    KPI_FIELD_VECTOR,    // kp_vec3, each part within the range.
    KPI_FIELD_DIRECTION, // kp_vec3 that is not zero.
    KPI_FIELD_ROTATION,  // kp_quat that is not zero.
    KPI_FIELD_POSITION,  // kp_position.
    KPI_FIELD_UNSIGNED,  // uint32_t; with `words`, a choice among them.
    KPI_FIELD_SIGNED     // int32_t.
};

struct kpi_field {
    const char *name;
    union {
        const char *unit;
        const char *const *words; // Of a choice: the names of the values from 0 to `high`.
    };
    bool is_choice;
    uint8_t kind;
    uint16_t offset;
    float low;
    float high;
};

KPI_INLINE const char *kpi_field_unit(const struct kpi_field *field)
{
    return field->is_choice ? "" : field->unit;
}

// Everything that the library knows of one size-first struct.
struct kpi_layout {
    const char *name;
    const void *defaults; // Its first field is the library's size of the struct.
    const struct kpi_field *fields;
    uint32_t field_count;
};

#define KPI_FARTHEST 1e9F // m from the origin
#define KPI_LARGEST 1e12F // Of forces, masses and the like: their products stay finite.
#define KPI_LONGEST 1e6F  // m: of sizes and offsets
#define KPI_FASTEST 1e5F  // m/s or rad/s: whatever goes faster has blown up

#define KPI_FIELD(type, member, kind, low, high, unit)                                             \
    {                                                                                              \
#member, {(unit) }, false, KPI_FIELD_##kind, offsetof(type, member), (low), (high)         \
    }
#define KPI_CHOICE(type, member, names)                                                            \
    {                                                                                              \
#member, {.words = (names) },                                                              \
                  true,                                                                            \
                  KPI_FIELD_UNSIGNED,                                                              \
                  offsetof(type, member),                                                          \
                  0,                                                                               \
                  KPI_COUNT(names) - 1                                                             \
    }
// The last field of a struct that has any.
#define KPI_PADDING(type) KPI_FIELD(type, padding, UNSIGNED, 0, 0, "")
#define KPI_LAYOUT(type, defaults, fields)                                                         \
    {                                                                                              \
#type, &(defaults), (fields), KPI_COUNT(fields)                                            \
    }

// Fills `size` bytes with the defaults, and sets the size field.
void kpi_struct_init(void *target, uint32_t size, const void *defaults);

// Fills `size` bytes with zero, and sets the size field.
void kpi_struct_clear(void *target, uint32_t size);

// Copies the caller's struct, of any release, over the defaults, and checks each field.
kp_result kpi_struct_read(const struct kpi_layout *layout, const void *given, void *out,
                          kp_error *error);

// For a call in which null means the defaults: what to read.
KPI_INLINE const void *kpi_or_defaults(const struct kpi_layout *layout, const void *given)
{
    return given != NULL ? given : layout->defaults;
}

// Reads item `index` of an array.
kp_result kpi_struct_read_item(const struct kpi_layout *layout, const void *items, uint32_t index,
                               uint32_t stride, void *out, kp_error *error);

// Fails unless an array of size-first structs can have this stride.
kp_result kpi_stride_check(uint32_t stride, kp_error *error);

// Checks each item of an array of small structs, one by one.
kp_result kpi_struct_read_items(const struct kpi_layout *layout, const void *items, uint32_t count,
                                uint32_t stride, kp_error *error);

// The same, and much quicker for items of this release's `size` that have only floats: inlined,
// the table of fields turns into a few comparisons.
KPI_INLINE kp_result kpi_struct_check_items(const struct kpi_layout *layout, uint32_t size,
                                            const void *items, uint32_t count, uint32_t stride,
                                            kp_error *error)
{
    bool plain = items != NULL && kpi_stride_check(stride, NULL) == KP_OK && stride >= size;
    for (uint32_t i = 0; i < count && plain; i++) {
        const char *item = (const char *)items + (size_t)i * stride;
        plain = memcmp(item, &size, sizeof size) == 0;
        KPI_UNROLLED
        for (uint32_t j = 0; j < layout->field_count; j++) {
            const struct kpi_field *field = &layout->fields[j];
            float value;
            memcpy(&value, item + field->offset, sizeof value);
            plain = plain && field->kind == KPI_FIELD_FLOAT && value >= field->low &&
                    value <= field->high;
        }
    }
    return plain ? KP_OK : kpi_struct_read_items(layout, items, count, stride, error);
}

// An item of a checked array as the library knows it, of `size` bytes: in place, or else in
// `spare`.
KPI_INLINE const void *kpi_struct_item(const struct kpi_layout *layout, uint32_t size,
                                       const void *items, uint32_t index, uint32_t stride,
                                       void *spare)
{
    const void *item = (const char *)items + (size_t)index * stride;
    uint32_t own;
    memcpy(&own, item, sizeof own);
    if (own >= size) {
        return item;
    }
    (void)kpi_struct_read(layout, item, spare, NULL);
    return spare;
}

// Copies `value` to the caller's struct, as far as that reaches.
kp_result kpi_struct_write(void *out, const void *value, kp_error *error);

// Copies `value` to item `index` of the caller's array, and sets the item's size.
void kpi_struct_write_item(void *items, uint32_t index, uint32_t stride, const void *value);

kp_result kpi_field_check(const struct kpi_field *field, const void *record, kp_error *error);

// Checks of single arguments.
kp_result kpi_check_range(const char *name, double value, float low, float high, const char *unit,
                          kp_error *error);
kp_result kpi_check_vector(const char *name, const kp_vec3 *value, float limit, const char *unit,
                           kp_error *error);
kp_result kpi_check_direction(const char *name, const kp_vec3 *value, kp_error *error);
kp_result kpi_check_position(const char *name, const kp_position *value, kp_error *error);
kp_result kpi_check_pose(const kp_pose *pose, kp_error *error);
kp_result kpi_check_index(const char *name, uint32_t index, uint32_t count, kp_error *error);

// Too few are KP_ERROR_INVALID, and too many KP_ERROR_LIMIT.
kp_result kpi_check_count(const char *name, uint32_t count, uint32_t least, uint32_t most,
                          kp_error *error);

// Fails if `needed` results do not fit in the `capacity` of `out`. A null `out` only counts.
kp_result kpi_check_room(const void *out, uint32_t needed, uint64_t capacity, kp_error *error);

#endif
