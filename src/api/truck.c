#include "truck/truck.h"
#include "math/cpu.h"

void kp_truck_warning_init(kp_truck_warning *warning, uint32_t size)
{
    kpi_struct_clear(warning, size);
}

void kp_truck_info_init(kp_truck_info *info, uint32_t size)
{
    kpi_struct_clear(info, size);
}

kp_result kp_truck_read(const char *text, uint64_t length, const char *variant,
                        kp_allocator allocator, void *context, kp_truck **out, kp_error *error)
{
    KPI_NEED(text, error);
    KPI_NEED(out, error);
    if (length > KP_MAX_TRUCK_BYTES) {
        return KPI_FAIL(error, KP_ERROR_LIMIT, "the file has more than %u bytes",
                        (uint32_t)KP_MAX_TRUCK_BYTES);
    }
    struct kpi_memory memory = {allocator, context, 0};
    kp_truck *truck = kpi_allocate(&memory, sizeof *truck);
    if (truck == NULL) {
        return kpi_error_no_memory("a truck", error);
    }
    kpi_truck_init(truck, memory);
    const uint64_t modes = kpi_float_modes_enter();
    const kp_result result =
        kpi_truck_read(truck, (struct kpi_span){text, (size_t)length}, variant, error);
    kpi_float_modes_leave(modes);
    if (result != KP_OK) {
        kp_truck_destroy(truck);
        return result;
    }
    *out = truck;
    return KP_OK;
}

void kp_truck_destroy(kp_truck *truck)
{
    if (truck != NULL) {
        kpi_truck_free(truck);
        struct kpi_memory memory = truck->model.memory;
        kpi_free(&memory, truck, sizeof *truck);
    }
}

kp_result kp_truck_get_info(const kp_truck *truck, kp_truck_info *out, kp_error *error)
{
    KPI_NEED(truck, error);
    kp_truck_info info = {.size = sizeof info,
                          .warning_count = truck->warnings.count,
                          .unlisted_warnings = truck->unlisted_warnings,
                          .variant_count = truck->variants.count,
                          .axle_count = truck->plan.axle_count};
    const struct kpi_array *wheels = &truck->model.parts[KPI_PART_WHEELS];
    for (uint32_t i = 0; i < wheels->count && truck->drive.line != 0; i++) {
        info.drives |= ((const kp_node_wheel_def *)wheels->items)[i].drive != KP_DRIVE_NONE;
    }
    memcpy(info.transfer_ratios, truck->drive.transfer_ratios, sizeof info.transfer_ratios);
    memcpy(info.title, truck->title, sizeof info.title);
    return kpi_struct_write(out, &info, error);
}

kp_result kp_truck_get_model(const kp_truck *truck, const kp_soft_model **out, kp_error *error)
{
    KPI_NEED(truck, error);
    KPI_NEED(out, error);
    *out = &truck->model;
    return KP_OK;
}

kp_result kp_truck_get_driveline(const kp_truck *truck, kp_driveline_def *out, kp_error *error)
{
    KPI_NEED(truck, error);
    if (truck->drive.line == 0) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "the truck has no engine");
    }
    return kpi_struct_write(out, &truck->plan.def, error);
}

kp_result kp_truck_get_axle(const kp_truck *truck, uint32_t axle, kp_axle_def *out, kp_error *error)
{
    KPI_NEED(truck, error);
    KPI_TRY(kpi_check_index("axle", axle, truck->plan.axle_count, error));
    return kpi_struct_write(out, &truck->plan.axles[axle], error);
}

kp_result kp_truck_get_warnings(const kp_truck *truck, kp_truck_warning *out, uint32_t capacity,
                                uint32_t stride, uint32_t *count, kp_error *error)
{
    KPI_NEED(truck, error);
    KPI_NEED(count, error);
    if (capacity > 0) {
        KPI_NEED(out, error);
        KPI_TRY(kpi_stride_check(stride, error));
    }
    *count = truck->warnings.count;
    for (uint32_t i = 0; i < kpi_min_u32(capacity, *count); i++) {
        kpi_struct_write_item(out, i, stride, kpi_array_at(&truck->warnings, i));
    }
    return kpi_check_room(out, *count, capacity, error);
}

kp_result kp_truck_get_variant(const kp_truck *truck, uint32_t index, const char **out,
                               kp_error *error)
{
    KPI_NEED(truck, error);
    KPI_NEED(out, error);
    KPI_TRY(kpi_check_index("index", index, truck->variants.count, error));
    *out = kpi_array_at(&truck->variants, index);
    return KP_OK;
}
