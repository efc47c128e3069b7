#include "base/lists.h"

enum {
    LONGEST_ITEM_NAME = 64 // bytes
};

static kp_result check_list_item(const struct kpi_list *list, const void *record, uint32_t index,
                                 const char *name, kp_error *error)
{
    struct kpi_field item = list->item;
    item.name = name;
    item.offset += index * kpi_field_width(&item) * (uint32_t)sizeof(float);
    KPI_TRY(kpi_field_check(&item, record, error));
    if (list->rises && index > 0) {
        float pair[2];
        memcpy(pair, (const char *)record + item.offset - sizeof(float), sizeof pair);
        if (pair[1] < pair[0]) {
            return KPI_FAIL(error, KP_ERROR_INVALID,
                            "%s is %g %s, below the %g before it; the points must not go backwards",
                            name, (double)pair[1], kpi_field_unit(&item), (double)pair[0]);
        }
    }
    return KP_OK;
}

static kp_result refuse_list_item(const struct kpi_list *list, const void *record, uint32_t index,
                                  kp_error *error)
{
    char name[LONGEST_ITEM_NAME];
    struct kpi_writer writer = kpi_writer_start(name, sizeof name);
    kpi_write(&writer, "%s[%u]", list->item.name, index);
    return check_list_item(list, record, index, name, error);
}

kp_result kpi_list_check(const struct kpi_list *list, void *record, kp_error *error)
{
    const uint32_t count = kpi_list_length(list, record);
    if (count < list->least || count > list->capacity) {
        return KPI_FAIL(error, count < list->least ? KP_ERROR_INVALID : KP_ERROR_LIMIT,
                        "%s is %u; it must be from %u to %u", list->count_name, count, list->least,
                        list->capacity);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (check_list_item(list, record, i, "", NULL) != KP_OK) {
            return refuse_list_item(list, record, i, error);
        }
    }
    const size_t size = kpi_field_width(&list->item) * sizeof(float);
    memset((char *)record + list->item.offset + count * size, 0, (list->capacity - count) * size);
    return KP_OK;
}

kp_result kpi_schema_read(const struct kpi_schema *schema, const void *given, void *out,
                          kp_error *error)
{
    KPI_TRY(kpi_struct_read(schema->layout, given, out, error));
    for (uint32_t i = 0; i < schema->list_count; i++) {
        KPI_TRY(kpi_list_check(&schema->lists[i], out, error));
    }
    return KP_OK;
}
