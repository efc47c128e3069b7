// Paths, and following them.
#include "api/api.h"
#include "pilot/pilot.h"
#include "traffic/cruise.h"

#define HARDEST_FOLLOWING 1e3F   // m/s^2
#define LONGEST_FOLLOW_STEP 1e3F // s
#define FARTHEST_ON_PATH 1e12F   // m

static const kp_path_def PATH_DEFAULTS = {.size = sizeof(kp_path_def), .corner_cut = 3};

static const struct kpi_field PATH_FIELDS[] = {
    KPI_FIELD(kp_path_def, closed, UNSIGNED, 0, 1, ""),
    KPI_FIELD(kp_path_def, corner_cut, FLOAT, 0.01F, KPI_LONGEST, "m"), KPI_PADDING(kp_path_def)};

static const struct kpi_layout PATH_LAYOUT = KPI_LAYOUT(kp_path_def, PATH_DEFAULTS, PATH_FIELDS);

static const kp_follow_def FOLLOW_DEFAULTS = {.size = sizeof(kp_follow_def),
                                              .speed = 10,
                                              .lateral_acceleration = 3,
                                              .acceleration = 2,
                                              .deceleration = 3};

static const struct kpi_field FOLLOW_FIELDS[] = {
    KPI_FIELD(kp_follow_def, speed, FLOAT, 0, KPI_FASTEST, "m/s"),
    KPI_FIELD(kp_follow_def, lateral_acceleration, FLOAT, 0.01F, HARDEST_FOLLOWING, "m/s^2"),
    KPI_FIELD(kp_follow_def, acceleration, FLOAT, 0.01F, HARDEST_FOLLOWING, "m/s^2"),
    KPI_FIELD(kp_follow_def, deceleration, FLOAT, 0.01F, HARDEST_FOLLOWING, "m/s^2"),
    KPI_PADDING(kp_follow_def)};

static const struct kpi_layout FOLLOW_LAYOUT =
    KPI_LAYOUT(kp_follow_def, FOLLOW_DEFAULTS, FOLLOW_FIELDS);

void kp_path_def_init(kp_path_def *def, uint32_t size)
{
    kpi_struct_init(def, size, &PATH_DEFAULTS);
}

void kp_follow_def_init(kp_follow_def *def, uint32_t size)
{
    kpi_struct_init(def, size, &FOLLOW_DEFAULTS);
}

void kp_follow_status_init(kp_follow_status *status, uint32_t size)
{
    kpi_struct_clear(status, size);
}

kp_result kp_path_create(const kp_path_def *def, const kp_position *points, const float *speeds,
                         uint32_t count, kp_allocator allocator, void *context, kp_path **out,
                         kp_error *error)
{
    kp_path_def known;
    KPI_TRY(kpi_struct_read(&PATH_LAYOUT, kpi_or_defaults(&PATH_LAYOUT, def), &known, error));
    KPI_TRY(kpi_check_count("count", count, 2, KP_MAX_PATH_POINTS, error));
    KPI_NEED(points, error);
    KPI_NEED(out, error);
    for (uint32_t i = 0; i < count; i++) {
        KPI_TRY(
            kpi_error_within(kpi_check_position("position", &points[i], error), "point", i, error));
        const float speed = speeds != NULL ? speeds[i] : 0;
        KPI_TRY(kpi_error_within(kpi_check_range("speed", speed, 0, KPI_FASTEST, "m/s", error),
                                 "point", i, error));
    }
    return kpi_path_create(&known, points, speeds, count,
                           (struct kpi_memory){allocator, context, 0}, out, error);
}

void kp_path_destroy(kp_path *path)
{
    kpi_path_destroy(path);
}

double kp_path_length(const kp_path *path)
{
    return path != NULL ? path->length : 0;
}

kp_result kp_path_get_point(const kp_path *path, double distance, kp_position *position,
                            kp_vec3 *direction, kp_error *error)
{
    KPI_NEED(path, error);
    KPI_TRY(kpi_check_range("distance", distance, -FARTHEST_ON_PATH, FARTHEST_ON_PATH, "m", error));
    const struct kpi_path_point point = kpi_path_point_at(path, distance);
    if (position != NULL) {
        *position = point.position;
    }
    if (direction != NULL) {
        *direction = point.direction;
    }
    return KP_OK;
}

static kp_result cruise_on_path(kp_world *world, struct kpi_distant *distant, const kp_path *path,
                                const kp_follow_def *def, float dt, kp_follow_status *out,
                                kp_error *error)
{
    if (path == NULL) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "path is null, and a distant vehicle needs one");
    }
    kp_follow_status status = {.size = sizeof status};
    KPI_TRY(out != NULL ? kpi_struct_write(out, &status, error) : KP_OK);
    status = kpi_distant_cruise(&world->core, distant, path, def, dt);
    return out != NULL ? kpi_struct_write(out, &status, error) : KP_OK;
}

kp_result kp_vehicle_follow_path(kp_world *world, kp_vehicle vehicle, const kp_path *path,
                                 const kp_follow_def *def, double dt, kp_follow_status *out,
                                 kp_error *error)
{
    struct kpi_vehicle *record;
    kp_follow_def known;
    KPI_TRY(kpi_find_vehicle(world, vehicle, &record, error));
    KPI_TRY(kpi_struct_read(&FOLLOW_LAYOUT, kpi_or_defaults(&FOLLOW_LAYOUT, def), &known, error));
    KPI_TRY(kpi_check_range("dt", dt, 0, LONGEST_FOLLOW_STEP, "s", error));

    struct kpi_distant *distant = kpi_distant_of(&world->core, record);
    if (distant != NULL) {
        return cruise_on_path(world, distant, path, &known, kpi_rounded(dt), out, error);
    }

    // The driver works on a copy until `out` has been accepted.
    struct kpi_vehicle driven = *record;
    const kp_follow_status status =
        kpi_pilot_drive(&world->core, &driven, path, &known, kpi_rounded(dt));
    if (out != NULL) {
        KPI_TRY(kpi_struct_write(out, &status, error));
    }
    record->driver = driven.driver;
    const kp_vehicle_input input = {.size = sizeof input,
                                    .throttle = status.throttle,
                                    .brake = status.brake,
                                    .steer = status.steer,
                                    .clutch = record->driver.input.clutch};
    return kp_vehicle_set_input(world, vehicle, &input, error);
}
