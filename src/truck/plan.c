// Fills Kingpin's driveline from the file's values.
#include "truck/truck.h"

#define FILE_INERTIA 10.0F // The default, in N m per rpm per s.
#define FILE_IDLE_RPM 800.0F
#define FILE_BRAKING_SHARE 0.2F    // Of the torque, at the highest rpm.
#define FILE_SHIFT_TIME 0.5F       // s
#define FILE_CLUTCH_TIME 0.2F      // s
#define FILE_LIMITER 1.25F         // Of the highest rpm.
#define FILE_UPSHIFT_MARGIN 100.0F // rpm
#define FILE_CLUTCH_RESERVE 1.5F   // Of the torque.
#define FILE_VISCOSITY 1e4F        // N m per m/s of tread speed.
#define LONGEST_FILE_SHIFT 5.0F    // s

static float given_or(float given, float otherwise)
{
    return given > 0 ? given : otherwise;
}

static void plan_engine_speeds(const struct kpi_truck_drive *drive, kp_driveline_def *def)
{
    const float top = drive->max_rpm;
    const float upshift = kpi_max(top - FILE_UPSHIFT_MARGIN, 0.9F * top);
    const float downshift = kpi_clamp(drive->min_rpm, 0.05F * top, 0.9F * upshift);
    const float idle =
        kpi_min(given_or(drive->idle_rpm, kpi_min(FILE_IDLE_RPM, downshift)), 0.8F * upshift);
    def->limit_speed = KPI_RPM * FILE_LIMITER * top;
    def->upshift_speed = KPI_RPM * upshift;
    def->downshift_speed = KPI_RPM * downshift;
    if (drive->type == 'e') {
        def->idle_speed = 0;
    } else {
        def->idle_speed = KPI_RPM * idle;
        def->launch_speed = KPI_RPM * kpi_max(downshift, idle + 0.2F * (upshift - idle));
    }
}

static void plan_engine(const struct kpi_truck_drive *drive, kp_driveline_def *def)
{
    // With axles the original doubles the torque at the wheels, and files are tuned to that.
    const float scale = drive->axle_count > 0 ? 2 : 1;
    def->peak_torque = scale * drive->torque;
    def->inertia = kpi_clamp(scale * given_or(drive->inertia, FILE_INERTIA) / KPI_RPM, 1e-4F, 1e6F);
    def->braking_torque =
        scale * FILE_LIMITER * given_or(drive->braking, FILE_BRAKING_SHARE * drive->torque);
    def->clutch_torque = FILE_CLUTCH_RESERVE * def->peak_torque;
    plan_engine_speeds(drive, def);

    const float shift = kpi_min(given_or(drive->shift_time, FILE_SHIFT_TIME), LONGEST_FILE_SHIFT);
    def->clutch_time = kpi_min(given_or(drive->clutch_time, FILE_CLUTCH_TIME), 0.9F * shift);
    def->shift_time = shift - def->clutch_time;
    def->gearbox = drive->type == 'e' ? KP_GEARBOX_MANUAL : KP_GEARBOX_AUTOMATIC;
    if (drive->gear_count == 1) {
        def->gearbox = KP_GEARBOX_AUTOMATIC; // So that the throttle's sign picks reverse.
    }
    def->final_drive = drive->final_drive;
    def->reverse_ratio = given_or(drive->reverse, drive->gears[0]);
    def->gear_count = drive->gear_count;
    memcpy(def->gear_ratios, drive->gears, sizeof def->gear_ratios);
    def->curve_count = drive->curve_count;
    for (uint32_t i = 0; i < drive->curve_count; i++) {
        def->curve_speeds[i] = KPI_RPM * drive->curve_rpm[i];
        def->curve_shares[i] = drive->curve_share[i];
    }
}

static void plan_differentials(const struct kpi_truck_coupling *coupling, uint32_t *kinds,
                               uint32_t *count)
{
    for (uint32_t i = 0; i < coupling->count; i++) {
        const char letter = coupling->letters[i];
        kinds[i] = letter == 'o' ? KP_DIFFERENTIAL_OPEN : KP_DIFFERENTIAL_LOCKED;
        if (letter == 's' || letter == 'v') {
            kinds[i] = letter == 's' ? KP_DIFFERENTIAL_SPLIT : KP_DIFFERENTIAL_VISCOUS;
        }
        *count = i + 1;
    }
}

kp_result kpi_truck_plan(const kp_truck *truck, struct kpi_driveline_plan *plan, kp_error *error)
{
    const struct kpi_truck_drive *drive = &truck->drive;
    const struct kpi_array *wheels = &truck->model.parts[KPI_PART_WHEELS];
    struct kpi_driveline_plan draft;
    kpi_driveline_plan_init(&draft);
    plan_engine(drive, &draft.def);
    for (uint32_t i = 0; i < drive->axle_count; i++) {
        kp_axle_def *axle = &draft.axles[i];
        axle->wheel_a = drive->axles[i].wheels[0];
        axle->wheel_b = drive->axles[i].wheels[1];
        axle->viscosity =
            FILE_VISCOSITY * ((const kp_node_wheel_def *)wheels->items)[axle->wheel_a].radius;
        axle->center_viscosity = axle->viscosity;
        plan_differentials(&drive->axles[i].coupling, axle->kinds, &axle->kind_count);
        plan_differentials(&drive->axles[i].center, axle->center_kinds, &axle->center_kind_count);
        axle->connected = !drive->axles[i].disconnected;
    }
    return kpi_driveline_plan_read(&draft.def, draft.axles, drive->axle_count,
                                   sizeof draft.axles[0], wheels->count, plan, error);
}
