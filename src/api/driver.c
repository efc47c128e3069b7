// The driver's calls, and the arcade chassis.
#include "api/helm.h"
#include "vehicle/arcade.h"
#include "world/edit_rig.h"

kp_result kpi_find_helm(const kp_world *world, kp_vehicle vehicle, struct kpi_helm *out,
                        kp_error *error)
{
    struct kpi_vehicle *record;
    KPI_TRY(kpi_find_vehicle(world, vehicle, &record, error));
    *out = (struct kpi_helm){vehicle, &record->driver, record->wheel_count};
    return KP_OK;
}

static struct kpi_vehicle *rigid_vehicle_of(const kp_world *world, const struct kpi_helm *helm)
{
    return kpi_vehicle_at(&world->vehicles, kpi_handle_index(helm->vehicle));
}

void kpi_helm_changed(kp_world *world, const struct kpi_helm *helm)
{
    struct kpi_vehicle *record = rigid_vehicle_of(world, helm);
    kpi_vehicle_refresh(&world->vehicles, record, &world->scene);
    kpi_body_wake(&world->scene, record->body);
}

struct kpi_helm_place kpi_helm_place(const kp_world *world, const struct kpi_helm *helm)
{
    const struct kpi_vehicle *record = rigid_vehicle_of(world, helm);
    const struct kpi_body *body = kpi_body_at(&world->scene, record->body);
    const struct kpi_matrix axes = kpi_vehicle_axes(record, body);
    return (struct kpi_helm_place){kpi_body_pose(body), body->position, axes.x, axes.z,
                                   kpi_pool_handle(&world->scene.bodies, record->body)};
}

kp_result kp_vehicle_set_driver(kp_world *world, kp_vehicle vehicle, const kp_driver_def *def,
                                kp_error *error)
{
    struct kpi_helm helm;
    kp_driver_def known;
    KPI_TRY(kpi_find_helm(world, vehicle, &helm, error));
    KPI_TRY(kpi_schema_read(&kpi_driver_schema, def, &known, error));
    helm.driver->def = known;
    kpi_helm_changed(world, &helm);
    return KP_OK;
}

kp_result kp_vehicle_get_driver(const kp_world *world, kp_vehicle vehicle, kp_driver_def *out,
                                kp_error *error)
{
    struct kpi_helm helm;
    KPI_TRY(kpi_find_helm(world, vehicle, &helm, error));
    return kpi_struct_write(out, &helm.driver->def, error);
}

kp_result kp_vehicle_get_driver_state(const kp_world *world, kp_vehicle vehicle,
                                      kp_driver_state *out, kp_error *error)
{
    struct kpi_helm helm;
    KPI_TRY(kpi_find_helm(world, vehicle, &helm, error));
    const struct kpi_driver *driver = helm.driver;
    const kp_driver_state state = {sizeof state,  driver->direction, driver->throttle,
                                   driver->brake, driver->handbrake, driver->steering};
    return kpi_struct_write(out, &state, error);
}

kp_result kp_vehicle_release_input(kp_world *world, kp_vehicle vehicle, kp_error *error)
{
    struct kpi_helm helm;
    KPI_TRY(kpi_find_helm(world, vehicle, &helm, error));
    kpi_driver_release(helm.driver);
    for (uint32_t i = 0; i < helm.wheel_count && kpi_handle_kind(vehicle) == KPI_KIND_VEHICLE;
         i++) {
        struct kpi_wheel *wheel = kpi_wheel_at(&world->vehicles, rigid_vehicle_of(world, &helm), i);
        wheel->host_drive = wheel->host_brake = wheel->host_steer = 0;
    }
    kpi_helm_changed(world, &helm);
    return KP_OK;
}

kp_result kp_vehicle_set_upright(kp_world *world, kp_vehicle vehicle, kp_error *error)
{
    struct kpi_vehicle *record;
    KPI_TRY(kpi_find_vehicle(world, vehicle, &record, error));
    if (kpi_body_soft(&world->scene, record->body) != KPI_NONE) {
        world->soft_hooks->set_upright(world, record->body);
        return KP_OK;
    }
    return kpi_rig_set_upright(world, record, error);
}

void kp_arcade_def_init(kp_arcade_def *def, uint32_t size)
{
    kpi_struct_init(def, size, kpi_arcade_layout.defaults);
}

kp_result kp_arcade_create(kp_world *world, kp_body chassis, const kp_vehicle_def *vehicle,
                           const kp_arcade_def *def, kp_vehicle *out, kp_error *error)
{
    uint32_t body;
    kp_vehicle_def axes;
    kp_arcade_def known;
    KPI_NEED(world, error);
    KPI_NEED(out, error);
    KPI_TRY(kpi_pool_find(&world->scene.bodies, chassis, "chassis", &body, error));
    KPI_TRY(kpi_check_rigid(world, body, "chassis", error));
    KPI_TRY(kpi_struct_read(&kpi_vehicle_layout, vehicle, &axes, error));
    KPI_TRY(kpi_vehicle_def_check(&axes, error));
    KPI_TRY(kpi_struct_read(&kpi_arcade_layout, def, &known, error));
    if (kpi_body_at(&world->scene, body)->vehicle != KPI_NONE) {
        return KPI_FAIL(error, KP_ERROR_IN_USE, "chassis already has a vehicle");
    }
    struct kpi_vehicles *vehicles = &world->vehicles;
    KPI_TRY(kpi_vehicles_reserve(vehicles, &world->memory, 0, error));
    KPI_TRY(kpi_pool_reserve(&vehicles->arcades, &world->memory, 1, error));
    const uint32_t index = kpi_vehicle_add(vehicles, body, &axes, NULL, 0);
    struct kpi_vehicle *record = kpi_vehicle_at(vehicles, index);
    record->arcade = kpi_pool_add(&vehicles->arcades);
    record->driver.def.curve = KP_STEERING_ARCADE;
    kpi_arcade_of(vehicles, record)->def = known;
    kpi_body_at(&world->scene, body)->vehicle = index;
    kpi_body_changed(world, body);
    *out = kpi_pool_handle(&vehicles->pool, index);
    return KP_OK;
}

static kp_result find_arcade(const kp_world *world, kp_vehicle vehicle, struct kpi_vehicle **record,
                             kp_error *error)
{
    KPI_TRY(kpi_find_vehicle(world, vehicle, record, error));
    if ((*record)->arcade == KPI_NONE) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "vehicle has wheels; it is no arcade chassis");
    }
    return KP_OK;
}

kp_result kp_arcade_get_def(const kp_world *world, kp_vehicle vehicle, kp_arcade_def *out,
                            kp_error *error)
{
    struct kpi_vehicle *record;
    KPI_TRY(find_arcade(world, vehicle, &record, error));
    return kpi_struct_write(out, &kpi_arcade_of(&world->vehicles, record)->def, error);
}

kp_result kp_arcade_set_def(kp_world *world, kp_vehicle vehicle, const kp_arcade_def *def,
                            kp_error *error)
{
    struct kpi_vehicle *record;
    kp_arcade_def known;
    KPI_TRY(find_arcade(world, vehicle, &record, error));
    KPI_TRY(kpi_struct_read(&kpi_arcade_layout, def, &known, error));
    kpi_arcade_of(&world->vehicles, record)->def = known;
    kpi_body_wake(&world->scene, record->body);
    return KP_OK;
}
