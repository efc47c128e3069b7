#include "api/helm.h"

static kp_result find_driveline(const kp_world *world, kp_vehicle vehicle, struct kpi_helm *helm,
                                struct kpi_driveline **out, kp_error *error)
{
    KPI_TRY(kpi_find_helm(world, vehicle, helm, error));
    if (helm->driver->driveline == KPI_NONE) {
        return KPI_FAIL(error, KP_ERROR_INVALID,
                        "vehicle has no driveline; kp_vehicle_set_driveline() gives it one");
    }
    *out = kpi_driveline_at(&world->vehicles.drivelines, helm->driver->driveline);
    return KP_OK;
}

kp_result kp_vehicle_set_driveline(kp_world *world, kp_vehicle vehicle, const kp_driveline_def *def,
                                   const kp_axle_def *axles, uint32_t axle_count, uint32_t stride,
                                   kp_error *error)
{
    struct kpi_helm helm;
    KPI_TRY(kpi_find_helm(world, vehicle, &helm, error));
    struct kpi_drivelines *store = &world->vehicles.drivelines;
    if (def == NULL) {
        kpi_driveline_remove(store, helm.driver->driveline);
        helm.driver->driveline = KPI_NONE;
    } else if (helm.wheel_count == 0) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "vehicle has no wheels for a driveline to turn");
    } else {
        struct kpi_driveline_plan plan;
        KPI_TRY(kpi_driveline_plan_read(def, axles, axle_count, stride, helm.wheel_count, &plan,
                                        error));
        KPI_TRY(kpi_drivelines_reserve(store, &world->memory, axle_count, error));
        helm.driver->driveline = kpi_driveline_set(store, helm.driver->driveline, &plan);
    }
    kpi_helm_changed(world, &helm);
    return KP_OK;
}

kp_result kp_vehicle_get_driveline(const kp_world *world, kp_vehicle vehicle, kp_driveline_def *out,
                                   kp_error *error)
{
    struct kpi_helm helm;
    struct kpi_driveline *driveline;
    struct kpi_driveline_plan plan;
    KPI_TRY(find_driveline(world, vehicle, &helm, &driveline, error));
    kpi_driveline_get_plan(&world->vehicles.drivelines, helm.driver->driveline, &plan);
    return kpi_struct_write(out, &plan.def, error);
}

kp_result kp_vehicle_get_driveline_state(const kp_world *world, kp_vehicle vehicle,
                                         kp_driveline_state *out, kp_error *error)
{
    struct kpi_helm helm;
    struct kpi_driveline *driveline;
    kp_driveline_state state;
    KPI_TRY(find_driveline(world, vehicle, &helm, &driveline, error));
    kpi_driveline_get_state(driveline, &state);
    return kpi_struct_write(out, &state, error);
}

kp_result kp_vehicle_get_axle(const kp_world *world, kp_vehicle vehicle, uint32_t axle,
                              kp_axle_def *out, kp_error *error)
{
    struct kpi_helm helm;
    struct kpi_driveline *driveline;
    KPI_TRY(find_driveline(world, vehicle, &helm, &driveline, error));
    KPI_TRY(kpi_check_index("axle", axle, driveline->axle_count, error));
    return kpi_struct_write(
        out, &kpi_driveline_axles(&world->vehicles.drivelines, driveline)[axle].def, error);
}

kp_result kp_vehicle_set_axle(kp_world *world, kp_vehicle vehicle, uint32_t axle,
                              const kp_axle_def *def, kp_error *error)
{
    struct kpi_helm helm;
    struct kpi_driveline *driveline;
    struct kpi_driveline_plan plan;
    KPI_TRY(find_driveline(world, vehicle, &helm, &driveline, error));
    KPI_TRY(kpi_check_index("axle", axle, driveline->axle_count, error));
    const struct kpi_drivelines *store = &world->vehicles.drivelines;
    kpi_driveline_get_plan(store, helm.driver->driveline, &plan);
    kp_result result = kpi_struct_read(&kpi_axle_layout, def, &plan.axles[axle], error);
    if (result == KP_OK) {
        result = kpi_axle_check(plan.axles, plan.axle_count, axle, helm.wheel_count, error);
    }
    KPI_TRY(kpi_error_within(result, "axle", axle, error));
    kpi_driveline_axles(store, driveline)[axle].def = plan.axles[axle];
    kpi_driveline_couple(store, driveline);
    kpi_helm_changed(world, &helm);
    return KP_OK;
}

enum axle_switch {
    AXLE_DISCONNECT,
    AXLE_CONNECT,
    AXLE_CYCLE,
    AXLE_CYCLE_CENTER
};

static kp_result switch_axles(kp_world *world, kp_vehicle vehicle, uint32_t axle,
                              enum axle_switch action, kp_error *error)
{
    struct kpi_helm helm;
    struct kpi_driveline *driveline;
    KPI_TRY(find_driveline(world, vehicle, &helm, &driveline, error));
    if (axle != KP_ALL_AXLES) {
        KPI_TRY(kpi_check_index("axle", axle, driveline->axle_count, error));
    }
    for (uint32_t i = 0; i < driveline->axle_count; i++) {
        kp_axle_def *def = &kpi_driveline_axles(&world->vehicles.drivelines, driveline)[i].def;
        if (axle != KP_ALL_AXLES && axle != i) {
            continue;
        }
        if (action == AXLE_CYCLE) {
            def->selected = (def->selected + 1) % def->kind_count;
        } else if (action == AXLE_CYCLE_CENTER) {
            def->center_selected = (def->center_selected + 1) % def->center_kind_count;
        } else {
            def->connected = action == AXLE_CONNECT ? 1 : 0;
        }
    }
    kpi_driveline_couple(&world->vehicles.drivelines, driveline);
    kpi_helm_changed(world, &helm);
    return KP_OK;
}

kp_result kp_vehicle_connect_axle(kp_world *world, kp_vehicle vehicle, uint32_t axle,
                                  uint32_t connected, kp_error *error)
{
    KPI_TRY(kpi_check_range("connected", connected, 0, 1, "", error));
    return switch_axles(world, vehicle, axle, connected != 0 ? AXLE_CONNECT : AXLE_DISCONNECT,
                        error);
}

kp_result kp_vehicle_cycle_differential(kp_world *world, kp_vehicle vehicle, uint32_t axle,
                                        kp_error *error)
{
    return switch_axles(world, vehicle, axle, AXLE_CYCLE, error);
}

kp_result kp_vehicle_cycle_center_differential(kp_world *world, kp_vehicle vehicle, uint32_t axle,
                                               kp_error *error)
{
    return switch_axles(world, vehicle, axle, AXLE_CYCLE_CENTER, error);
}

static kp_result find_gearbox(const kp_world *world, kp_vehicle vehicle, struct kpi_helm *helm,
                              struct kpi_driveline **out, kp_error *error)
{
    KPI_TRY(find_driveline(world, vehicle, helm, out, error));
    if ((*out)->def.source != KP_SOURCE_ENGINE) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "vehicle has a wheel curve, and so no gearbox");
    }
    return KP_OK;
}

kp_result kp_vehicle_set_gear(kp_world *world, kp_vehicle vehicle, int32_t gear, kp_error *error)
{
    struct kpi_helm helm;
    struct kpi_driveline *driveline;
    KPI_TRY(find_gearbox(world, vehicle, &helm, &driveline, error));
    KPI_TRY(kpi_check_range("gear", gear, -1, (float)driveline->def.gear_count, "", error));
    if (gear != driveline->gear) {
        kpi_driveline_shift(driveline, gear);
        kpi_helm_changed(world, &helm);
    }
    return KP_OK;
}

kp_result kp_vehicle_shift(kp_world *world, kp_vehicle vehicle, int32_t steps, kp_error *error)
{
    struct kpi_helm helm;
    struct kpi_driveline *driveline;
    KPI_TRY(find_gearbox(world, vehicle, &helm, &driveline, error));
    const float gear =
        kpi_clamp((float)driveline->gear + (float)steps, -1, (float)driveline->def.gear_count);
    return kp_vehicle_set_gear(world, vehicle, (int32_t)gear, error);
}

kp_result kp_vehicle_set_transfer_ratio(kp_world *world, kp_vehicle vehicle, float ratio,
                                        kp_error *error)
{
    struct kpi_helm helm;
    struct kpi_driveline *driveline;
    KPI_TRY(find_gearbox(world, vehicle, &helm, &driveline, error));
    KPI_TRY(kpi_transfer_ratio_check(ratio, error));
    driveline->def.transfer_ratio = ratio;
    kpi_helm_changed(world, &helm);
    return KP_OK;
}
