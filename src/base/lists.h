// The arrays inside public structs, described by tables as their other fields are.
#ifndef KPI_BASE_LISTS_H
#define KPI_BASE_LISTS_H

#include "base/fields.h"

struct kpi_list {
    struct kpi_field item; // The first.
    const char *count_name;
    uint32_t count_offset;
    uint32_t least;
    uint32_t capacity;
    bool rises; // No item is below the one before it.
};

// A struct's fields and its lists.
struct kpi_schema {
    const struct kpi_layout *layout;
    const struct kpi_list *lists;
    uint32_t list_count;
};

#define KPI_LIST(type, item, count, least, capacity, rises)                                        \
    {                                                                                              \
        item, #count, offsetof(type, count), (least), (capacity), (rises)                          \
    }

// How many numbers of four bytes a field has.
KPI_INLINE uint32_t kpi_field_width(const struct kpi_field *field)
{
    if (field->kind == KPI_FIELD_ROTATION) {
        return 4;
    }
    return field->kind == KPI_FIELD_VECTOR || field->kind == KPI_FIELD_DIRECTION ? 3 : 1;
}

KPI_INLINE uint32_t kpi_list_length(const struct kpi_list *list, const void *record)
{
    uint32_t count;
    memcpy(&count, (const char *)record + list->count_offset, sizeof count);
    return count;
}

// Checks the list in `record`, and clears the items past its end.
kp_result kpi_list_check(const struct kpi_list *list, void *record, kp_error *error);

// As kpi_struct_read(), with the lists.
kp_result kpi_schema_read(const struct kpi_schema *schema, const void *given, void *out,
                          kp_error *error);

#endif
