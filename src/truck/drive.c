// The engine, the gearbox and the driving aids.
#include "truck/reader.h"

#define CURVE_FIRST_RPM 1000.0F
#define CURVE_STEP_RPM 500.0F
#define HIGHEST_RPM 1e5F
#define HIGHEST_RATIO 1e3F

static const struct {
    const char *name;
    float shares[11]; // Up to the first 0.
} named_curves[] = {
    {"diesel", {0.79F, 0.9F, 0.97F, 0.99F, 0.9F, 0.77F}},
    {"turbodiesel", {0.89F, 1, 1, 1, 1, 1, 0.89F, 0.81F, 0.65F}},
    {"gas", {0.75F, 0.8F, 0.88F, 0.93F, 1, 0.98F, 0.93F, 0.9F, 0.88F, 0.83F, 0.78F}},
    {"turbogas", {0.67F, 1, 1, 1, 1, 1, 1, 1, 0.95F, 0.88F, 0.83F}},
};

kp_result kpi_read_engine(struct kpi_truck_reader *reader)
{
    KPI_TRY(kpi_row_check_numeric(reader));
    struct kpi_truck_drive drive = reader->truck->drive;
    drive.min_rpm = fabsf(kpi_row_number(reader, 0, 0));
    drive.max_rpm = fabsf(kpi_row_number(reader, 1, 0));
    drive.torque = kpi_row_number(reader, 2, 0);
    drive.final_drive = kpi_row_number(reader, 3, 0);
    drive.reverse = fabsf(kpi_row_number(reader, 4, 0));
    (void)kpi_row_number(reader, 5, 0); // Neutral transmits nothing, but must be finite.
    drive.gear_count = 0;
    for (uint32_t i = 6; i < reader->row.count; i++) {
        const float gear = kpi_row_number(reader, i, 0);
        if (gear <= 0) {
            break;
        }
        if (drive.gear_count == KP_MAX_GEARS) {
            kpi_truck_warn(reader, "only the first %u gears are used", drive.gear_count);
            break;
        }
        KPI_TRY(
            kpi_check_range("a gear", gear, 1 / HIGHEST_RATIO, HIGHEST_RATIO, "", reader->error));
        drive.gears[drive.gear_count++] = gear;
    }
    KPI_TRY(kpi_check_range("the highest rpm", drive.max_rpm, 10, HIGHEST_RPM, "", reader->error));
    KPI_TRY(kpi_check_range("the torque", drive.torque, 0, 1e8F, "N m", reader->error));
    KPI_TRY(kpi_check_range("the final drive", drive.final_drive, 1 / HIGHEST_RATIO, HIGHEST_RATIO,
                            "", reader->error));
    KPI_TRY(
        kpi_check_range("the reverse gear", drive.reverse, 0, HIGHEST_RATIO, "", reader->error));
    if (drive.gear_count == 0) {
        return KPI_FAIL(reader->error, KP_ERROR_INVALID, "the engine has no forward gear");
    }
    drive.line = reader->row.line;
    reader->truck->drive = drive;
    return KP_OK;
}

static float engine_option(struct kpi_truck_reader *reader, uint32_t field)
{
    return kpi_clamp(kpi_row_number(reader, field, 0), 0, 1e8F);
}

kp_result kpi_read_engine_options(struct kpi_truck_reader *reader)
{
    KPI_TRY(kpi_row_check_numeric(reader));
    struct kpi_truck_drive *drive = &reader->truck->drive;
    drive->inertia = engine_option(reader, 0);
    drive->type = (char)(reader->row.count > 1 ? reader->row.fields[1].start[0] : 't');
    (void)engine_option(reader, 2); // The clutch slips only past its torque, so needs no stiffness.
    drive->clutch_time = engine_option(reader, 3);
    drive->shift_time = engine_option(reader, 4);
    drive->idle_rpm = engine_option(reader, 7);
    drive->braking = engine_option(reader, 10);
    return KP_OK;
}

static void use_named_curve(struct kpi_truck_reader *reader, struct kpi_span name)
{
    struct kpi_truck_drive *drive = &reader->truck->drive;
    drive->curve_count = 0;
    for (uint32_t i = 0; i < KPI_COUNT(named_curves); i++) {
        if (kpi_span_equals(name, named_curves[i].name)) {
            const float *shares = named_curves[i].shares;
            drive->curve_rpm[0] = 0;
            drive->curve_share[0] = 0;
            uint32_t count = 0;
            for (; count < KPI_COUNT(named_curves[i].shares) && shares[count] > 0; count++) {
                drive->curve_rpm[count + 1] = CURVE_FIRST_RPM + CURVE_STEP_RPM * (float)count;
                drive->curve_share[count + 1] = shares[count];
            }
            drive->curve_count = count + 1;
            return;
        }
    }
    if (!kpi_span_equals(name, "default")) {
        kpi_truck_warn(reader, "the torque curve \"%S\" is not known; a flat one is used", &name);
    }
}

kp_result kpi_read_torque_curve(struct kpi_truck_reader *reader)
{
    struct kpi_truck_drive *drive = &reader->truck->drive;
    if (reader->row.count == 1) {
        use_named_curve(reader, reader->row.fields[0]);
        return KP_OK;
    }
    KPI_TRY(kpi_row_check_numeric(reader));
    const float rpm = kpi_row_number(reader, 0, 0);
    const float share = kpi_row_number(reader, 1, 0);
    const uint32_t count = drive->curve_count;
    KPI_TRY(kpi_check_range("the rpm", rpm, count > 0 ? drive->curve_rpm[count - 1] : 0,
                            HIGHEST_RPM, "", reader->error));
    KPI_TRY(kpi_check_range("the share of torque", share, 0, 10, "", reader->error));
    if (count == KP_MAX_TORQUE_POINTS) {
        return KPI_FAIL(reader->error, KP_ERROR_INVALID, "a torque curve has at most %u points",
                        count);
    }
    drive->curve_rpm[count] = rpm;
    drive->curve_share[count] = share;
    drive->curve_count++;
    return KP_OK;
}

static bool is_switched_on(struct kpi_truck_reader *reader, bool by_default)
{
    bool on = by_default;
    for (uint32_t i = 0; i < reader->row.count; i++) {
        struct kpi_span rest = reader->row.fields[i];
        while (rest.start != NULL) {
            const struct kpi_span word = kpi_span_split(&rest, "&");
            on = kpi_span_equals(word, "on") || (on && !kpi_span_equals(word, "off"));
        }
    }
    return on;
}

kp_result kpi_read_traction_control(struct kpi_truck_reader *reader)
{
    (void)kpi_row_number(reader, 0, 0);
    reader->truck->drive.traction_control = is_switched_on(reader, false);
    return KP_OK;
}

kp_result kpi_read_anti_lock(struct kpi_truck_reader *reader)
{
    (void)kpi_row_number(reader, 0, 0);
    reader->truck->drive.anti_lock = is_switched_on(reader, true);
    return KP_OK;
}

void kpi_truck_finish_drive(struct kpi_truck_reader *reader)
{
    struct kpi_truck_drive *drive = &reader->truck->drive;
    kpi_truck_finish_axles(reader);
    reader->row.line = drive->line;
    if (drive->line != 0 &&
        kpi_truck_plan(reader->truck, &reader->truck->plan, reader->error) != KP_OK) {
        kpi_truck_warn(reader, "%s; the engine is left out", reader->error->message);
        drive->line = 0;
    }
}
