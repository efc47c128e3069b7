// Where blueprints come from, but for files.
#include "blueprint/blueprint.h"

#include "api/api.h"
#include "collision/body_mass.h"
#include "vehicle/arcade.h"
#include "vehicle/towing_def.h"

const char *kp_preset_name(uint32_t preset)
{
    return kpi_preset_name(preset);
}

kp_result kp_preset_find(const char *name, uint32_t *out, kp_error *error)
{
    KPI_NEED(name, error);
    KPI_NEED(out, error);
    return kpi_preset_find((struct kpi_span){name, strlen(name)}, out, error);
}

kp_result kp_blueprint_from_preset(uint32_t preset, kp_allocator allocator, void *context,
                                   kp_blueprint **out, kp_error *error)
{
    kp_blueprint *blueprint = NULL;
    KPI_NEED(out, error);
    KPI_TRY(kpi_blueprint_create(allocator, context, &blueprint, error));
    return kpi_blueprint_hand_over(blueprint, kpi_preset_fill(blueprint, preset, error), out);
}

static kp_result copy_chassis(const kp_world *world, const struct kpi_body *body,
                              kp_blueprint *blueprint, kp_error *error)
{
    const struct kpi_scene *scene = &world->scene;
    blueprint->body = kpi_body_get_def(body);
    if ((body->flags & KPI_BODY_MASS_GIVEN) != 0) {
        blueprint->mass_count = 1;
        blueprint->mass = kpi_body_mass(body);
    }
    if (body->shape_count > KPI_MOST_MOVING_SHAPES) {
        return KPI_FAIL(error, KP_ERROR_LIMIT, "the chassis has %u shapes; the limit is %u",
                        body->shape_count, KPI_MOST_MOVING_SHAPES);
    }
    uint32_t oldest = body->first_shape;
    while (oldest != KPI_NONE && kpi_shape_at(scene, oldest)->next != KPI_NONE) {
        oldest = kpi_shape_at(scene, oldest)->next;
    }
    for (uint32_t i = oldest; i != KPI_NONE; i = kpi_shape_at(scene, i)->previous) {
        struct kpi_blueprint_shape *shape = NULL;
        if ((kpi_shape_at(scene, i)->answers & KPI_IS_CUT) != 0) {
            continue;
        }
        KPI_TRY(kpi_blueprint_add_shape(blueprint, &shape, error));
        shape->def = kpi_shape_get_def(scene, kpi_shape_at(scene, i));
        KPI_TRY(kp_material_get_def(world, shape->def.material, &shape->material, error));
        const kp_geometry *geometry = kpi_shape_form(scene, kpi_shape_at(scene, i)).geometry;
        if (geometry != NULL) {
            KPI_TRY(kpi_blueprint_take_geometry(blueprint, shape, geometry, error));
        }
    }
    return KP_OK;
}

static void copy_wheels(const struct kpi_vehicles *vehicles, const struct kpi_vehicle *vehicle,
                        kp_blueprint *blueprint)
{
    blueprint->wheel_count = vehicle->wheel_count;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        const struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        blueprint->wheels[i].def = *kpi_wheel_def(vehicles, wheel);
        uint32_t first = 0; // With the same tire.
        while (blueprint->wheels[first].def.tire != kpi_wheel_def(vehicles, wheel)->tire) {
            first++;
        }
        blueprint->wheels[i].tire =
            first < i ? blueprint->wheels[first].tire : blueprint->tire_count++;
        blueprint->tires[blueprint->wheels[i].tire] = kpi_wheel_tire(vehicles, wheel)->def;
    }
}

kp_result kp_blueprint_from_vehicle(const kp_world *world, kp_vehicle vehicle,
                                    kp_allocator allocator, void *context, kp_blueprint **out,
                                    kp_error *error)
{
    struct kpi_vehicle *record;
    kp_blueprint *blueprint = NULL;
    KPI_TRY(kpi_find_vehicle(world, vehicle, &record, error));
    KPI_TRY(kpi_check_rigid(world, record->body, "vehicle", error));
    KPI_NEED(out, error);
    KPI_TRY(kpi_blueprint_create(allocator, context, &blueprint, error));
    const struct kpi_vehicles *vehicles = &world->vehicles;
    blueprint->vehicle = record->def;
    blueprint->driver = record->driver.def;
    copy_wheels(vehicles, record, blueprint);
    if (record->driver.driveline != KPI_NONE) {
        blueprint->driveline_count = 1;
        kpi_driveline_get_plan(&vehicles->drivelines, record->driver.driveline,
                               &blueprint->driveline);
    }
    if (record->driver.cues != KPI_NONE) {
        blueprint->cues_count = 1;
        blueprint->cues = kpi_cues_at(&vehicles->cues, record->driver.cues)->def;
    }
    if (record->towing != KPI_NONE) {
        blueprint->towing_count = 1;
        blueprint->towing.def = kpi_towing_at(&world->towings, record->towing)->def;
    }
    if (record->arcade != KPI_NONE) {
        blueprint->arcade_count = 1;
        blueprint->arcade = kpi_arcade_of(vehicles, record)->def;
    }
    const struct kpi_body *body = kpi_body_at(&world->scene, record->body);
    return kpi_blueprint_hand_over(blueprint, copy_chassis(world, body, blueprint, error), out);
}

void kp_blueprint_destroy(kp_blueprint *blueprint)
{
    kpi_blueprint_destroy(blueprint);
}
