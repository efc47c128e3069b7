// The sedan preset, with its body cut into a core and six parts. It is made here, and not as a
// blueprint, so that programs which use only the other presets do not link damage.
#include "api/api.h"
#include "damage/settings.h"
#include "kingpin/blueprint.h"
#include "world/edit_part.h"

#define SEDAN_DEGREE (KPI_PI_F / 180)
#define SINE_45 0.70710678F

// Turns that take a pin's Z to each of the car's axes.
// clang-format off
#define PIN_ALONG_X {0, SINE_45, 0, SINE_45}
#define PIN_ALONG_Y {-SINE_45, 0, 0, SINE_45}
#define PIN_ALONG_Z {0, 0, 0, 1}

// Each lies a centimetre clear of the core, so that it falls outside it.
static const struct sedan_panel {
    kp_vec3 center; // m
    kp_vec3 half;   // m
    float mass;     // kg
    kp_vec3 pin;    // m. A bumper has another, mirrored.
    kp_quat axes;
    float open; // degrees
    uint32_t mounts;
} sedan_panels[KP_SEDAN_PARTS] = {
    [KP_SEDAN_LEFT_DOOR] =
        {{0.87F, 0.6F, -0.05F}, {0.03F, 0.28F, 0.55F}, 20, {0.84F, 0.6F, 0.5F}, PIN_ALONG_Y, -70, 1},
    [KP_SEDAN_RIGHT_DOOR] =
        {{-0.87F, 0.6F, -0.05F}, {0.03F, 0.28F, 0.55F}, 20, {-0.84F, 0.6F, 0.5F}, PIN_ALONG_Y, 70, 1},
    [KP_SEDAN_HOOD] =
        {{0, 0.855F, 1.25F}, {0.8F, 0.025F, 0.63F}, 15, {0, 0.855F, 0.62F}, PIN_ALONG_X, -60, 1},
    [KP_SEDAN_TAILGATE] =
        {{0, 0.855F, -2}, {0.8F, 0.025F, 0.38F}, 15, {0, 0.855F, -1.62F}, PIN_ALONG_X, 70, 1},
    [KP_SEDAN_FRONT_BUMPER] =
        {{0, 0.42F, 1.975F}, {0.88F, 0.1F, 0.075F}, 10, {0.8F, 0.42F, 1.975F}, PIN_ALONG_Z, 35, 2},
    [KP_SEDAN_REAR_BUMPER] =
        {{0, 0.42F, -2.475F}, {0.88F, 0.1F, 0.075F}, 10, {0.8F, 0.42F, -2.475F}, PIN_ALONG_Z, 35, 2},
};
// clang-format on

// The cabin is a safety cell, inside the doors.
static const kp_dent_zone sedan_cell = {
    sizeof(kp_dent_zone), {0, 0.85F, -0.5F}, {0.6F, 0.6F, 1.1F}, 2, 0.2F, 0};

static void reshape_sedan(kp_world *world, uint32_t shape, kp_vec3 center, kp_vec3 half)
{
    kp_shape_def def = kpi_shape_get_def(&world->scene, kpi_shape_at(&world->scene, shape));
    def.position = center;
    def.half_extents = half;
    kpi_shape_set_def(world, shape, &def);
}

static void add_sedan_panel(kp_world *world, uint32_t core, const struct sedan_panel *panel)
{
    const struct kpi_shape *record = kpi_shape_at(&world->scene, core);
    kp_shape_def box = kpi_shape_get_def(&world->scene, record);
    box.position = panel->center;
    box.half_extents = panel->half;
    const kp_shape shape =
        kpi_pool_handle(&world->scene.shapes, kpi_shape_add(world, record->body, &box, NULL));
    kp_part_def def = *(const kp_part_def *)kpi_part_layout.defaults;
    def.mass = panel->mass;
    def.pin_position = panel->pin;
    def.pin_rotation = panel->axes;
    def.open_angle = panel->open * SEDAN_DEGREE;
    const kp_mount ends[] = {{sizeof(kp_mount), panel->pin, panel->axes, def.open_angle, 0},
                             {sizeof(kp_mount),
                              {-panel->pin.x, panel->pin.y, panel->pin.z},
                              panel->axes,
                              -def.open_angle,
                              0}};
    (void)kpi_part_add(world, &def, &shape, 1, ends, panel->mounts);
}

kp_result kp_crash_sedan_spawn(kp_world *world, const kp_pose *pose, kp_vehicle *out,
                               kp_error *error)
{
    const uint32_t preset_shapes = 2;
    struct kpi_vehicle *vehicle = NULL;
    KPI_NEED(world, error);
    KPI_NEED(out, error);
    KPI_TRY(kpi_damage_reserve(world, 1, KP_SEDAN_PARTS, error));
    KPI_TRY(kpi_dented_hulls_reserve(world, KP_SEDAN_PARTS * world->damage.def.dented_collision,
                                     error));
    KPI_TRY(
        kpi_world_reserve(world, 1 + KP_SEDAN_PARTS, preset_shapes + 2 * KP_SEDAN_PARTS, error));
    KPI_TRY(kp_preset_spawn(world, KP_PRESET_SEDAN, pose, out, error));
    KPI_TRY(kpi_find_vehicle(world, *out, &vehicle, error));

    const uint32_t cabin = kpi_body_at(&world->scene, vehicle->body)->first_shape;
    const uint32_t core = kpi_shape_at(&world->scene, cabin)->next;
    reshape_sedan(world, cabin, (kp_vec3){0, 1.13F, -0.5F}, (kp_vec3){0.75F, 0.31F, 1.1F});
    reshape_sedan(world, core, (kp_vec3){0, 0.55F, -0.25F}, (kp_vec3){0.83F, 0.27F, 2.14F});
    struct kpi_dent_field *field =
        &kpi_owner_at(&world->damage, kpi_owner_of_body(world, vehicle->body))->field;
    field->zones[field->zone_count++] = sedan_cell;
    for (uint32_t i = 0; i < KP_SEDAN_PARTS; i++) {
        add_sedan_panel(world, core, &sedan_panels[i]);
    }
    return KP_OK;
}
