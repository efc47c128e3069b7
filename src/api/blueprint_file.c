// Vehicle files. They are apart so that a program which uses only presets does not link them.
#include "api/blueprint_damage.h"

enum {
    LARGEST_VEHICLE_FILE = 16 << 20 // bytes
};

kp_result kp_blueprint_read(const char *text, uint64_t length, kp_allocator allocator,
                            void *context, kp_blueprint **out, kp_error *error)
{
    kp_blueprint *blueprint = NULL;
    KPI_NEED(text, error);
    KPI_NEED(out, error);
    if (length > LARGEST_VEHICLE_FILE) {
        return KPI_FAIL(error, KP_ERROR_LIMIT,
                        "length is %g bytes; a vehicle file has at most 16 MB", (double)length);
    }
    KPI_TRY(kpi_blueprint_create(allocator, context, &blueprint, error));
    blueprint->fitter = &kpi_damage_fitter;
    const struct kpi_span all = {text, (size_t)length};
    return kpi_blueprint_hand_over(blueprint, kpi_vehicle_file_read(blueprint, all, error), out);
}

kp_result kp_blueprint_write(const kp_blueprint *blueprint, char *text, uint64_t capacity,
                             uint64_t *length, kp_error *error)
{
    KPI_NEED(blueprint, error);
    KPI_NEED(length, error);
    if (capacity > 0) {
        KPI_NEED(text, error);
    }
    struct kpi_writer writer = kpi_writer_start(text, capacity);
    kpi_vehicle_file_write(blueprint, &writer);
    *length = writer.length;
    if (text != NULL && writer.length >= capacity) {
        return KPI_FAIL(error, KP_ERROR_TOO_SMALL, "capacity is %g; %g is needed", (double)capacity,
                        (double)writer.length + 1);
    }
    return KP_OK;
}
