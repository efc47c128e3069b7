#include "api/api.h"
#include "driveline/motors.h"

static kp_result find_driveline(const kp_world *world, kp_vehicle vehicle,
                                struct kpi_vehicle **record, struct kpi_driveline **out,
                                kp_error *error)
{
    KPI_TRY(kpi_find_vehicle(world, vehicle, record, error));
    if ((*record)->driver.driveline == KPI_NONE) {
        return KPI_FAIL(error, KP_ERROR_INVALID,
                        "vehicle has no driveline; kp_vehicle_set_driveline() gives it one");
    }
    *out = kpi_driveline_at(&world->vehicles.drivelines, (*record)->driver.driveline);
    return KP_OK;
}

kp_result kp_vehicle_set_driveline(kp_world *world, kp_vehicle vehicle, const kp_driveline_def *def,
                                   const kp_axle_def *axles, uint32_t axle_count, uint32_t stride,
                                   kp_error *error)
{
    struct kpi_vehicle *record;
    KPI_TRY(kpi_find_vehicle(world, vehicle, &record, error));
    struct kpi_drivelines *store = &world->vehicles.drivelines;
    if (def == NULL) {
        kpi_driveline_remove(store, record->driver.driveline);
        record->driver.driveline = KPI_NONE;
    } else if (record->wheel_count == 0) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "vehicle has no wheels for a driveline to turn");
    } else {
        struct kpi_driveline_plan plan;
        KPI_TRY(kpi_driveline_plan_read(def, axles, axle_count, stride, record->wheel_count, &plan,
                                        error));
        if (record->driver.driveline != KPI_NONE) {
            KPI_TRY(kpi_motors_check(store, kpi_driveline_at(store, record->driver.driveline),
                                     axle_count, record->wheel_count, error));
        }
        KPI_TRY(kpi_drivelines_reserve(store, &world->core.memory, axle_count, error));
        record->driver.driveline = kpi_driveline_set(store, record->driver.driveline, &plan);
    }
    kpi_driving_changed(world, record);
    return KP_OK;
}

kp_result kp_vehicle_get_driveline(const kp_world *world, kp_vehicle vehicle, kp_driveline_def *out,
                                   kp_error *error)
{
    struct kpi_vehicle *record;
    struct kpi_driveline *driveline;
    struct kpi_driveline_plan plan;
    KPI_TRY(find_driveline(world, vehicle, &record, &driveline, error));
    kpi_driveline_get_plan(&world->vehicles.drivelines, record->driver.driveline, &plan);
    return kpi_struct_write(out, &plan.def, error);
}

kp_result kp_vehicle_get_driveline_state(const kp_world *world, kp_vehicle vehicle,
                                         kp_driveline_state *out, kp_error *error)
{
    struct kpi_vehicle *record;
    struct kpi_driveline *driveline;
    kp_driveline_state state;
    KPI_TRY(find_driveline(world, vehicle, &record, &driveline, error));
    kpi_driveline_get_state(driveline, &state);
    for (uint32_t i = 0; i < driveline->motor_count; i++) {
        state.shaft_torque +=
            kpi_driveline_motors(&world->vehicles.drivelines, driveline)[i].torque;
    }
    return kpi_struct_write(out, &state, error);
}

kp_result kp_vehicle_get_axle(const kp_world *world, kp_vehicle vehicle, uint32_t axle,
                              kp_axle_def *out, kp_error *error)
{
    struct kpi_vehicle *record;
    struct kpi_driveline *driveline;
    KPI_TRY(find_driveline(world, vehicle, &record, &driveline, error));
    KPI_TRY(kpi_check_index("axle", axle, driveline->axle_count, error));
    return kpi_struct_write(
        out, &kpi_driveline_axles(&world->vehicles.drivelines, driveline)[axle].def, error);
}

kp_result kp_vehicle_set_axle(kp_world *world, kp_vehicle vehicle, uint32_t axle,
                              const kp_axle_def *def, kp_error *error)
{
    struct kpi_vehicle *record;
    struct kpi_driveline *driveline;
    struct kpi_driveline_plan plan;
    KPI_TRY(find_driveline(world, vehicle, &record, &driveline, error));
    KPI_TRY(kpi_check_index("axle", axle, driveline->axle_count, error));
    const struct kpi_drivelines *store = &world->vehicles.drivelines;
    kpi_driveline_get_plan(store, record->driver.driveline, &plan);
    kp_result result = kpi_struct_read(&kpi_axle_layout, def, &plan.axles[axle], error);
    if (result == KP_OK) {
        result = kpi_axle_check(plan.axles, plan.axle_count, axle, record->wheel_count, error);
    }
    KPI_TRY(kpi_error_within(result, "axle", axle, error));
    kpi_driveline_axles(store, driveline)[axle].def = plan.axles[axle];
    kpi_driveline_couple(store, driveline);
    kpi_driving_changed(world, record);
    return KP_OK;
}

static kp_result cycle_axles(kp_world *world, kp_vehicle vehicle, uint32_t axle, bool center,
                             kp_error *error)
{
    struct kpi_vehicle *record;
    struct kpi_driveline *driveline;
    KPI_TRY(find_driveline(world, vehicle, &record, &driveline, error));
    if (axle != KP_ALL_AXLES) {
        KPI_TRY(kpi_check_index("axle", axle, driveline->axle_count, error));
    }
    for (uint32_t i = 0; i < driveline->axle_count; i++) {
        kp_axle_def *def = &kpi_driveline_axles(&world->vehicles.drivelines, driveline)[i].def;
        if (axle != KP_ALL_AXLES && axle != i) {
            continue;
        }
        if (center) {
            def->center_selected = (def->center_selected + 1) % def->center_kind_count;
        } else {
            def->selected = (def->selected + 1) % def->kind_count;
        }
    }
    kpi_driveline_couple(&world->vehicles.drivelines, driveline);
    kpi_driving_changed(world, record);
    return KP_OK;
}

kp_result kp_vehicle_cycle_differential(kp_world *world, kp_vehicle vehicle, uint32_t axle,
                                        kp_error *error)
{
    return cycle_axles(world, vehicle, axle, false, error);
}

kp_result kp_vehicle_cycle_center_differential(kp_world *world, kp_vehicle vehicle, uint32_t axle,
                                               kp_error *error)
{
    return cycle_axles(world, vehicle, axle, true, error);
}

static kp_result find_gearbox(const kp_world *world, kp_vehicle vehicle,
                              struct kpi_vehicle **record, struct kpi_driveline **out,
                              kp_error *error)
{
    KPI_TRY(find_driveline(world, vehicle, record, out, error));
    if ((*out)->def.source != KP_SOURCE_ENGINE) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "vehicle has %s, and so no engine or gearbox",
                        (*out)->def.source == KP_SOURCE_MOTORS ? "only motors" : "a wheel curve");
    }
    return KP_OK;
}

kp_result kp_vehicle_set_gear(kp_world *world, kp_vehicle vehicle, int32_t gear, kp_error *error)
{
    struct kpi_vehicle *record;
    struct kpi_driveline *driveline;
    KPI_TRY(find_gearbox(world, vehicle, &record, &driveline, error));
    KPI_TRY(kpi_check_range("gear", gear, -1, (float)driveline->def.gear_count, "", error));
    if (gear != driveline->gear) {
        kpi_driveline_shift(driveline, gear);
        kpi_driving_changed(world, record);
    }
    return KP_OK;
}

kp_result kp_vehicle_shift(kp_world *world, kp_vehicle vehicle, int32_t steps, kp_error *error)
{
    struct kpi_vehicle *record;
    struct kpi_driveline *driveline;
    KPI_TRY(find_gearbox(world, vehicle, &record, &driveline, error));
    const float gear =
        kpi_clamp((float)driveline->gear + (float)steps, -1, (float)driveline->def.gear_count);
    return kp_vehicle_set_gear(world, vehicle, (int32_t)gear, error);
}

kp_result kp_vehicle_set_transfer_ratio(kp_world *world, kp_vehicle vehicle, float ratio,
                                        kp_error *error)
{
    struct kpi_vehicle *record;
    struct kpi_driveline *driveline;
    KPI_TRY(find_gearbox(world, vehicle, &record, &driveline, error));
    KPI_TRY(kpi_transfer_ratio_check(ratio, error));
    driveline->def.transfer_ratio = ratio;
    kpi_driving_changed(world, record);
    return KP_OK;
}

kp_result kp_vehicle_start_engine(kp_world *world, kp_vehicle vehicle, kp_error *error)
{
    struct kpi_vehicle *record;
    struct kpi_driveline *driveline;
    KPI_TRY(find_gearbox(world, vehicle, &record, &driveline, error));
    if (kpi_engine_is_stalled(driveline)) {
        kpi_engine_start(driveline);
        kpi_body_wake(&world->core.scene, record->body);
    }
    return KP_OK;
}

kp_result kp_vehicle_set_motors(kp_world *world, kp_vehicle vehicle, const kp_motor_def *motors,
                                uint32_t count, uint32_t stride, kp_error *error)
{
    struct kpi_vehicle *record;
    struct kpi_driveline *driveline;
    kp_motor_def defs[KP_MAX_MOTORS];
    KPI_TRY(find_driveline(world, vehicle, &record, &driveline, error));
    KPI_TRY(kpi_check_count("count", count, 0, KP_MAX_MOTORS, error));
    for (uint32_t i = 0; i < count; i++) {
        kp_result result =
            kpi_struct_read_item(&kpi_motor_layout, motors, i, stride, &defs[i], error);
        if (result == KP_OK) {
            result = kpi_motor_check(defs, i, driveline->axle_count, record->wheel_count, error);
        }
        KPI_TRY(kpi_error_within(result, "motor", i, error));
    }
    struct kpi_drivelines *store = &world->vehicles.drivelines;
    if (count != driveline->motor_count) {
        KPI_TRY(kpi_motors_reserve(store, &world->core.memory, count, error));
    }
    kpi_motors_set(store, driveline, defs, count);
    kpi_driving_changed(world, record);
    return KP_OK;
}

static kp_result find_motor(const kp_world *world, kp_vehicle vehicle, uint32_t motor,
                            struct kpi_vehicle **record, struct kpi_motor **out, kp_error *error)
{
    struct kpi_driveline *driveline;
    KPI_TRY(find_driveline(world, vehicle, record, &driveline, error));
    KPI_TRY(kpi_check_index("motor", motor, driveline->motor_count, error));
    *out = kpi_driveline_motors(&world->vehicles.drivelines, driveline) + motor;
    return KP_OK;
}

kp_result kp_vehicle_get_motor(const kp_world *world, kp_vehicle vehicle, uint32_t motor,
                               kp_motor_def *out, kp_error *error)
{
    struct kpi_vehicle *record;
    struct kpi_motor *found;
    KPI_TRY(find_motor(world, vehicle, motor, &record, &found, error));
    return kpi_struct_write(out, &found->def, error);
}

kp_result kp_vehicle_get_motor_state(const kp_world *world, kp_vehicle vehicle, uint32_t motor,
                                     kp_motor_state *out, kp_error *error)
{
    struct kpi_vehicle *record;
    struct kpi_motor *found;
    KPI_TRY(find_motor(world, vehicle, motor, &record, &found, error));
    const kp_motor_state state = kpi_motor_read(found);
    return kpi_struct_write(out, &state, error);
}

kp_result kp_vehicle_set_motor_request(kp_world *world, kp_vehicle vehicle, uint32_t motor,
                                       float share, kp_error *error)
{
    struct kpi_vehicle *record;
    struct kpi_motor *found;
    KPI_TRY(find_motor(world, vehicle, motor, &record, &found, error));
    KPI_TRY(kpi_check_range("share", share, -1, 1, "", error));
    if (share != found->request) {
        found->request = share;
        kpi_body_wake(&world->core.scene, record->body);
    }
    return KP_OK;
}

kp_result kp_vehicle_get_motor_request(const kp_world *world, kp_vehicle vehicle, uint32_t motor,
                                       float *out, kp_error *error)
{
    struct kpi_vehicle *record;
    struct kpi_motor *found;
    KPI_TRY(find_motor(world, vehicle, motor, &record, &found, error));
    KPI_NEED(out, error);
    *out = found->request;
    return KP_OK;
}
