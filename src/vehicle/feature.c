// How vehicles take part in a world.
#include "base/heap.h"
#include "cues/cues.h"
#include "driveline/motors.h"
#include "vehicle/draw.h"
#include "vehicle/host_wheel.h"
#include "vehicle/state.h"
#include "vehicle/step.h"
#include "vehicle/store.h"
#include "world/capacity.h"

// In bytes. In the worst case each vehicle has a block of lanes to itself.
enum {
    SCRATCH_PER_VEHICLE = 320,
    SCRATCH_PER_MOTOR_LANE = 56,
    SCRATCH_PER_WHEEL = 640,
    SCRATCH_PER_VEHICLE_LANE = 1712,
    SCRATCH_PER_WHEEL_LANE = 2404
};

enum {
    FIRST_TIRES = 4 // A new world has room for these already.
};

const struct kpi_wheel_kernels *const kpi_wheel_kernels_by_lanes[KPI_LANE_SETS] = {
    KPI_KERNELS_BY_LANES(kpi_wheel_kernels)};

static kp_result vehicles_start(struct kpi_core *core, kp_error *error)
{
    const kp_result result = kpi_vehicles_init(kpi_vehicles_of(core), &core->memory, error);
    kpi_vehicles_of(core)->host_wheels = KPI_POOL_OF(struct kpi_host_wheel, KPI_KIND_INTERNAL);
    return result;
}

// Null if the body is no chassis.
static struct kpi_vehicle *vehicle_on(const struct kpi_core *core, uint32_t body)
{
    const uint32_t index = kpi_vehicle_of_body(kpi_body_at(&core->scene, body));
    return index != KPI_NONE ? kpi_vehicle_at(kpi_vehicles_of(core), index) : NULL;
}

static void lift_all_wheels(struct kpi_core *core, uint32_t body)
{
    const struct kpi_vehicle *vehicle = vehicle_on(core, body);
    if (vehicle != NULL) {
        kpi_vehicle_forget_ground(kpi_vehicles_of(core), vehicle, KPI_NONE);
    }
}

static void lift_wheels_off(struct kpi_core *core, uint32_t body, uint32_t ground, uint32_t shape)
{
    const struct kpi_vehicle *vehicle = vehicle_on(core, body);
    for (uint32_t i = 0; vehicle != NULL && i < vehicle->wheel_count; i++) {
        const uint32_t under = kpi_wheel_at(kpi_vehicles_of(core), vehicle, i)->ground_shape;
        if (under != KPI_NONE && kpi_shape_at(&core->scene, under)->body == ground &&
            (shape == KPI_NONE || shape == under)) {
            kpi_vehicle_forget_ground(kpi_vehicles_of(core), vehicle, under);
            kpi_body_wake(&core->scene, body);
        }
    }
}

static void refresh_chassis(struct kpi_core *core, uint32_t body)
{
    struct kpi_vehicle *vehicle = vehicle_on(core, body);
    if (vehicle != NULL) {
        kpi_body_edit(&core->scene, body)->properties |= KPI_CHASSIS_PROPERTIES;
        kpi_vehicle_refresh(kpi_vehicles_of(core), vehicle, &core->scene);
    }
}

static void stop_wheels(struct kpi_core *core, uint32_t body)
{
    struct kpi_vehicle *vehicle = vehicle_on(core, body);
    if (vehicle != NULL) {
        kpi_vehicle_set_speed(kpi_vehicles_of(core), vehicle, &core->scene, 0);
    }
}

static void strip_vehicle(struct kpi_core *core, uint32_t body)
{
    if (vehicle_on(core, body) != NULL) {
        kpi_features_on_detach(core, body, KPI_ON_BODY_VEHICLE);
    }
}

static void remove_host_wheels(struct kpi_core *core, uint32_t body, uint32_t slot)
{
    if (slot == KPI_ON_BODY_VEHICLE) {
        kpi_host_wheels_remove(kpi_vehicles_of(core), vehicle_on(core, body));
    }
}

static void remove_vehicle(struct kpi_core *core, uint32_t body)
{
    struct kpi_body *chassis = kpi_body_edit(&core->scene, body);
    if (kpi_vehicle_of_body(chassis) != KPI_NONE) {
        kpi_vehicle_remove(kpi_vehicles_of(core), kpi_vehicle_of_body(chassis));
        chassis->attached[KPI_ON_BODY_VEHICLE] = KPI_NONE;
    }
}

static void halt_vehicle(struct kpi_core *core, uint32_t body, kp_event *event)
{
    struct kpi_vehicle *vehicle = vehicle_on(core, body);
    if (vehicle != NULL) {
        kpi_vehicle_halt(kpi_vehicles_of(core), vehicle);
        event->b = kpi_pool_handle(&kpi_vehicles_of(core)->pool,
                                   kpi_vehicle_of_body(kpi_body_at(&core->scene, body)));
        event->tag_b = vehicle->def.tag;
        event->body_b = event->body_a;
    }
}

static const struct kpi_handle_pool vehicle_handles[] = {
    {offsetof(struct kpi_vehicles, pool), offsetof(struct kpi_vehicle, def.tag)},
    {offsetof(struct kpi_vehicles, tires), offsetof(struct kpi_tire, def.tag)}};

const struct kpi_feature_table kpi_vehicles_feature = {
    .id = KPI_FEATURE_VEHICLES,
    .state = &kpi_vehicles_state,
    .handle_pools = vehicle_handles,
    .handle_pool_count = KPI_COUNT(vehicle_handles),
    .start = vehicles_start,
    .stages = {[KPI_STAGE_SENSE] = kpi_vehicles_drive,
               [KPI_STAGE_JOIN] = kpi_vehicles_join_islands,
               [KPI_STAGE_CONCLUDE] = kpi_vehicles_report},
    .on_body = {[KPI_NEWS_MOVED] = lift_all_wheels,
                [KPI_NEWS_CHANGED] = refresh_chassis,
                [KPI_NEWS_LET_GO] = lift_all_wheels,
                [KPI_NEWS_LULLED] = stop_wheels,
                [KPI_NEWS_LEAVING] = strip_vehicle,
                [KPI_NEWS_REMOVED] = remove_vehicle},
    .on_detach = remove_host_wheels,
    .on_shape_lost = lift_wheels_off,
    .on_stop = halt_vehicle,
    .draw = kpi_wheels_draw,
};

#define VEHICLE_ARRAY(...)                                                                         \
    KPI_PLAN_ARRAY(plan, KPI_FEATURE_VEHICLES, struct kpi_vehicles, __VA_ARGS__)

void kpi_plan_vehicles(struct kpi_plan *plan)
{
    const kp_capacity *most = &plan->held;
    // Spawning makes room for a blueprint's tires before it finds that it can share them.
    const uint32_t tires = 1 + 2 * most->tires;
    VEHICLE_ARRAY(pool.records, struct kpi_vehicle, most->vehicles);
    VEHICLE_ARRAY(wheels.items, struct kpi_wheel, most->wheels);
    VEHICLE_ARRAY(wheel_types.records, struct kpi_wheel_type, most->wheels + 1);
    VEHICLE_ARRAY(suspensions.records, struct kpi_suspension, most->wheels + 1);
    VEHICLE_ARRAY(tires.records, struct kpi_tire, tires);
    VEHICLE_ARRAY(drivelines.pool.records, struct kpi_driveline, most->vehicles + 1);
    VEHICLE_ARRAY(drivelines.axles.items, struct kpi_axle, most->wheels);
    VEHICLE_ARRAY(drivelines.motors.items, struct kpi_motor, 2 * most->motors);
    VEHICLE_ARRAY(cues.records, struct kpi_cues, most->vehicles);
    VEHICLE_ARRAY(host_wheels.records, struct kpi_host_wheel, most->wheels);
    plan->links += most->wheels; // A lost wheel has one.
    plan->group_scratch +=
        most->vehicles * (SCRATCH_PER_VEHICLE + plan->width * SCRATCH_PER_VEHICLE_LANE) +
        most->wheels * (SCRATCH_PER_WHEEL + plan->width * SCRATCH_PER_WHEEL_LANE) +
        most->motors * plan->width * SCRATCH_PER_MOTOR_LANE;
    plan->other_bytes += kpi_heap_cost(FIRST_TIRES * sizeof(struct kpi_tire));
}
