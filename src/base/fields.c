#include "base/fields.h"

enum {
    LARGEST_BATCH_ITEM = 256, // bytes
    SMALLEST_STRUCT = 8,      // bytes
    LARGEST_STRUCT = 65536    // bytes; anything more is a size that was never set
};

#define SHORTEST_DIRECTION 1e-9F

static uint32_t size_of_struct(const void *record)
{
    uint32_t size;
    memcpy(&size, record, sizeof size);
    return size;
}

static bool is_struct_size(uint32_t size)
{
    return size >= SMALLEST_STRUCT && size <= LARGEST_STRUCT && size % sizeof(uint32_t) == 0;
}

void kpi_struct_clear(void *target, uint32_t size)
{
    if (target != NULL && size >= sizeof size) {
        memset(target, 0, size);
        memcpy(target, &size, sizeof size);
    }
}

// Copies all that both structs have, but for the size field.
static void copy_common_part(void *target, uint32_t target_size, const void *source)
{
    const size_t skip = sizeof(uint32_t);
    memcpy((char *)target + skip, (const char *)source + skip,
           kpi_min_u32(target_size, size_of_struct(source)) - skip);
}

void kpi_struct_init(void *target, uint32_t size, const void *defaults)
{
    if (target != NULL && size >= sizeof size) {
        kpi_struct_clear(target, size);
        copy_common_part(target, size, defaults);
    }
}

static kp_result refuse_range(const char *name, const char *part, double value, float low,
                              float high, const char *unit, kp_error *error)
{
    const char *gap = unit[0] != '\0' ? " " : "";
    if (!(value >= -DBL_MAX && value <= DBL_MAX)) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "%s%s is %g; it must be finite", name, part,
                        value);
    }
    return KPI_FAIL(error, KP_ERROR_INVALID, "%s%s is %g%s%s; it must be from %g to %g", name, part,
                    value, gap, unit, (double)low, (double)high);
}

kp_result kpi_check_range(const char *name, double value, float low, float high, const char *unit,
                          kp_error *error)
{
    if (value >= low && value <= high) {
        return KP_OK;
    }
    return refuse_range(name, "", value, low, high, unit, error);
}

static kp_result check_parts(const char *name, const double *parts, uint32_t count, float low,
                             float high, const char *unit, kp_error *error)
{
    static const char *const suffixes[] = {".x", ".y", ".z", ".w"};
    for (uint32_t i = 0; i < count; i++) {
        if (!(parts[i] >= low && parts[i] <= high)) {
            return refuse_range(name, suffixes[i], parts[i], low, high, unit, error);
        }
    }
    return KP_OK;
}

static kp_result check_not_zero(const char *name, const double *parts, uint32_t count,
                                kp_error *error)
{
    KPI_TRY(check_parts(name, parts, count, -KPI_LARGEST, KPI_LARGEST, "", error));
    for (uint32_t i = 0; i < count; i++) {
        if (parts[i] > SHORTEST_DIRECTION || parts[i] < -SHORTEST_DIRECTION) {
            return KP_OK;
        }
    }
    return KPI_FAIL(error, KP_ERROR_INVALID, "%s is zero; it must have a length", name);
}

static kp_result check_given(const char *name, const void *value, kp_error *error)
{
    return value != NULL ? KP_OK : KPI_FAIL(error, KP_ERROR_NULL, "%s is null", name);
}

static kp_result check_vector_within(const char *name, const kp_vec3 *value, float low, float high,
                                     const char *unit, kp_error *error)
{
    KPI_TRY(check_given(name, value, error));
    const double parts[] = {value->x, value->y, value->z};
    return check_parts(name, parts, 3, low, high, unit, error);
}

kp_result kpi_check_vector(const char *name, const kp_vec3 *value, float limit, const char *unit,
                           kp_error *error)
{
    return check_vector_within(name, value, -limit, limit, unit, error);
}

kp_result kpi_check_direction(const char *name, const kp_vec3 *value, kp_error *error)
{
    KPI_TRY(check_given(name, value, error));
    const double parts[] = {value->x, value->y, value->z};
    return check_not_zero(name, parts, 3, error);
}

static kp_result check_rotation(const char *name, const kp_quat *value, kp_error *error)
{
    const double parts[] = {value->x, value->y, value->z, value->w};
    return check_not_zero(name, parts, 4, error);
}

kp_result kpi_check_position(const char *name, const kp_position *value, kp_error *error)
{
    KPI_TRY(check_given(name, value, error));
    const double parts[] = {value->x, value->y, value->z};
    return check_parts(name, parts, 3, -KPI_FARTHEST, KPI_FARTHEST, "m", error);
}

kp_result kpi_check_pose(const kp_pose *pose, kp_error *error)
{
    KPI_NEED(pose, error);
    KPI_TRY(kpi_check_position("position", &pose->position, error));
    return check_rotation("rotation", &pose->rotation, error);
}

kp_result kpi_check_index(const char *name, uint32_t index, uint32_t count, kp_error *error)
{
    if (index >= count) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "%s is %u; it must be below %u", name, index,
                        count);
    }
    return KP_OK;
}

kp_result kpi_check_count(const char *name, uint32_t count, uint32_t least, uint32_t most,
                          kp_error *error)
{
    if (count < least) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "%s is %u; it must be at least %u", name, count,
                        least);
    }
    if (count > most) {
        return KPI_FAIL(error, KP_ERROR_LIMIT, "%s is %u; the limit is %u", name, count, most);
    }
    return KP_OK;
}

kp_result kpi_check_room(const void *out, uint32_t needed, uint64_t capacity, kp_error *error)
{
    if (out != NULL && needed > capacity) {
        return KPI_FAIL(error, KP_ERROR_TOO_SMALL, "capacity is %u; %u is needed",
                        (uint32_t)capacity, needed);
    }
    return KP_OK;
}

kp_result kpi_field_check(const struct kpi_field *field, const void *record, kp_error *error)
{
    const void *value = (const char *)record + field->offset;
    double number = 0;
    switch (field->kind) {
    case KPI_FIELD_VECTOR:
        return check_vector_within(field->name, value, field->low, field->high,
                                   kpi_field_unit(field), error);
    case KPI_FIELD_DIRECTION:
        return kpi_check_direction(field->name, value, error);
    case KPI_FIELD_ROTATION:
        return check_rotation(field->name, value, error);
    case KPI_FIELD_POSITION:
        return kpi_check_position(field->name, value, error);
    case KPI_FIELD_UNSIGNED:
        number = *(const uint32_t *)value;
        break;
    case KPI_FIELD_SIGNED:
        number = *(const int32_t *)value;
        break;
    default:
        number = *(const float *)value;
    }
    return kpi_check_range(field->name, number, field->low, field->high, kpi_field_unit(field),
                           error);
}

kp_result kpi_struct_read(const struct kpi_layout *layout, const void *given, void *out,
                          kp_error *error)
{
    KPI_TRY(check_given(layout->name, given, error));
    const uint32_t known = size_of_struct(layout->defaults);
    const uint32_t size = size_of_struct(given);
    if (!is_struct_size(size)) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "%s.size is %u; set it with %s_init()",
                        layout->name, size, layout->name);
    }
    for (uint32_t i = known; i < size; i++) {
        if (((const char *)given)[i] != 0) {
            return KPI_FAIL(error, KP_ERROR_UNSUPPORTED,
                            "%s sets byte %u, but this release knows only %u bytes of it",
                            layout->name, i, known);
        }
    }
    memcpy(out, layout->defaults, known);
    copy_common_part(out, known, given);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        KPI_TRY(kpi_field_check(&layout->fields[i], out, error));
    }
    return KP_OK;
}

kp_result kpi_stride_check(uint32_t stride, kp_error *error)
{
    if (!is_struct_size(stride)) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "stride is %u; it must be the size of one item",
                        stride);
    }
    return KP_OK;
}

kp_result kpi_struct_read_item(const struct kpi_layout *layout, const void *items, uint32_t index,
                               uint32_t stride, void *out, kp_error *error)
{
    KPI_TRY(check_given(layout->name, items, error));
    KPI_TRY(kpi_stride_check(stride, error));
    const void *item = (const char *)items + (size_t)index * stride;
    if (is_struct_size(size_of_struct(item)) && size_of_struct(item) > stride) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "%s.size is %u, which is more than the stride, %u",
                        layout->name, size_of_struct(item), stride);
    }
    return kpi_struct_read(layout, item, out, error);
}

kp_result kpi_struct_read_items(const struct kpi_layout *layout, const void *items, uint32_t count,
                                uint32_t stride, kp_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        uint64_t spare[LARGEST_BATCH_ITEM / sizeof(uint64_t)];
        KPI_TRY(kpi_error_within(kpi_struct_read_item(layout, items, i, stride, spare, error),
                                 "item", i, error));
    }
    return KP_OK;
}

kp_result kpi_struct_write(void *out, const void *value, kp_error *error)
{
    KPI_NEED(out, error);
    if (!is_struct_size(size_of_struct(out))) {
        return KPI_FAIL(error, KP_ERROR_INVALID,
                        "out.size is %u; set it with the struct's _init function",
                        size_of_struct(out));
    }
    kpi_struct_init(out, size_of_struct(out), value);
    return KP_OK;
}

void kpi_struct_write_item(void *items, uint32_t index, uint32_t stride, const void *value)
{
    void *item = (char *)items + (size_t)index * stride;
    const uint32_t size = kpi_min_u32(stride, size_of_struct(value));
    memcpy(item, value, size);
    memcpy(item, &size, sizeof size);
}
