// The sedan preset, with its body cut into a core and six parts. It is apart from the presets so
// that programs which use only those do not link damage.
#include "blueprint/blueprint.h"
#include "damage/settings.h"
#include "math/vector.h"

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
        {{0.87F, 0.6F, -0.05F}, {0.03F, 0.28F, 0.55F}, 20, {0.84F, 0.6F, 0.5F}, PIN_ALONG_Y, -70, 0},
    [KP_SEDAN_RIGHT_DOOR] =
        {{-0.87F, 0.6F, -0.05F}, {0.03F, 0.28F, 0.55F}, 20, {-0.84F, 0.6F, 0.5F}, PIN_ALONG_Y, 70, 0},
    [KP_SEDAN_HOOD] =
        {{0, 0.855F, 1.25F}, {0.8F, 0.025F, 0.63F}, 15, {0, 0.855F, 0.62F}, PIN_ALONG_X, -60, 0},
    [KP_SEDAN_TAILGATE] =
        {{0, 0.855F, -2}, {0.8F, 0.025F, 0.38F}, 15, {0, 0.855F, -1.62F}, PIN_ALONG_X, 70, 0},
    [KP_SEDAN_FRONT_BUMPER] =
        {{0, 0.42F, 1.975F}, {0.88F, 0.1F, 0.075F}, 10, {0.8F, 0.42F, 1.975F}, PIN_ALONG_Z, 35, 2},
    [KP_SEDAN_REAR_BUMPER] =
        {{0, 0.42F, -2.475F}, {0.88F, 0.1F, 0.075F}, 10, {0.8F, 0.42F, -2.475F}, PIN_ALONG_Z, 35, 2},
};
// clang-format on

// The cabin is a safety cell, inside the doors.
static const kp_dent_zone sedan_cell = {
    sizeof(kp_dent_zone), {0, 0.85F, -0.5F}, {0.6F, 0.6F, 1.1F}, 2, 0.2F, 0};

static kp_result add_sedan_panel(kp_blueprint *blueprint, const struct sedan_panel *panel,
                                 kp_error *error)
{
    struct kpi_blueprint_shape shape = *kpi_blueprint_shape(blueprint, 0);
    shape.def.position = panel->center;
    shape.def.half_extents = panel->half;
    shape.part = (int32_t)blueprint->parts.count;
    KPI_TRY(kpi_blueprint_append(blueprint, &blueprint->shapes, &shape, error));

    kp_part_def def = *(const kp_part_def *)kpi_part_layout.defaults;
    def.mass = panel->mass;
    def.pin_position = panel->pin;
    def.pin_rotation = panel->axes;
    def.open_angle = panel->open * SEDAN_DEGREE;
    struct kpi_blueprint_mount end = {
        {sizeof(kp_mount), panel->pin, panel->axes, def.open_angle, 0}, shape.part};
    for (uint32_t i = 0; i < panel->mounts; i++) {
        KPI_TRY(kpi_blueprint_append(blueprint, &blueprint->mounts, &end, error));
        end.def.position.x = -end.def.position.x;
        end.def.open_angle = -end.def.open_angle;
    }
    return kpi_blueprint_append(blueprint, &blueprint->parts, &def, error);
}

kp_result kpi_crash_sedan_fill(kp_blueprint *blueprint, kp_error *error)
{
    KPI_TRY(kpi_preset_fill(blueprint, KP_PRESET_SEDAN, error));
    kp_shape_def *core = &kpi_blueprint_shape(blueprint, 0)->def;
    core->position = (kp_vec3){0, 0.55F, -0.25F};
    core->half_extents = (kp_vec3){0.83F, 0.27F, 2.14F};
    kp_shape_def *cabin = &kpi_blueprint_shape(blueprint, 1)->def;
    cabin->position = (kp_vec3){0, 1.13F, -0.5F};
    cabin->half_extents = (kp_vec3){0.75F, 0.31F, 1.1F};
    for (uint32_t i = 0; i < KP_SEDAN_PARTS; i++) {
        KPI_TRY(add_sedan_panel(blueprint, &sedan_panels[i], error));
    }
    KPI_TRY(kpi_blueprint_append(blueprint, &blueprint->dent_fields, kpi_dent_field_layout.defaults,
                                 error));
    return kpi_blueprint_append(blueprint, &blueprint->zones, &sedan_cell, error);
}
