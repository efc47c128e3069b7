#include "blueprint/file_sections.h"

#include "collision/body_def.h"
#include "vehicle/arcade.h"
#include "vehicle/towing_def.h"
#include "vehicle/vehicle.h"

const struct kpi_field kpi_point_field = {"point",          "m",          NULL,       0,
                                          KPI_FIELD_VECTOR, -KPI_LONGEST, KPI_LONGEST};

static const struct kpi_field wheel_tire_field =
    KPI_FIELD(struct kpi_blueprint_wheel, tire, UNSIGNED, 0, KP_MAX_WHEELS - 1, "");

static const char *const trailer_words[] = {"none", "car_trailer", "semi_trailer"};
static const struct kpi_field towing_trailer_field =
    KPI_CHOICE(struct kpi_blueprint_towing, trailer, trailer_words);

#define SECTION_AT(member) .offset = offsetof(kp_blueprint, member)
#define SECTION_COUNT(member, most)                                                                \
    .count_offset = offsetof(kp_blueprint, member), .capacity = (most)

const struct kpi_section kpi_sections[KPI_SECTION_KINDS] = {
    [KPI_SECTION_BODY] = {"body", &kpi_body_layout, SECTION_AT(body), .capacity = 1,
                          .first_key = offsetof(kp_body_def, mass)},
    [KPI_SECTION_MASS] = {"mass", &kpi_mass_layout, SECTION_AT(mass), SECTION_COUNT(mass_count, 1)},
    [KPI_SECTION_SHAPE] = {"shape", &kpi_shape_layout,
                           SECTION_COUNT(shapes.count, KPI_MOST_MOVING_SHAPES)},
    [KPI_SECTION_MATERIAL] = {"material", &kpi_material_layout,
                              .offset = offsetof(struct kpi_blueprint_shape, material),
                              SECTION_COUNT(shapes.count, KPI_MOST_MOVING_SHAPES)},
    [KPI_SECTION_VEHICLE] = {"vehicle", &kpi_vehicle_layout, SECTION_AT(vehicle), .capacity = 1},
    [KPI_SECTION_WHEEL] = {"wheel", &kpi_wheel_layout, .extra = &wheel_tire_field,
                           SECTION_AT(wheels), .stride = sizeof(struct kpi_blueprint_wheel),
                           SECTION_COUNT(wheel_count, KP_MAX_WHEELS)},
    [KPI_SECTION_ARCADE] = {"arcade", &kpi_arcade_layout, SECTION_AT(arcade),
                            SECTION_COUNT(arcade_count, 1)},
    [KPI_SECTION_DRIVELINE] = {"driveline", &kpi_driveline_layout, &kpi_driveline_schema,
                               SECTION_AT(driveline.def), SECTION_COUNT(driveline_count, 1)},
    [KPI_SECTION_AXLE] = {"axle", &kpi_axle_layout, &kpi_axle_schema, SECTION_AT(driveline.axles),
                          .stride = sizeof(kp_axle_def),
                          SECTION_COUNT(driveline.axle_count, KP_MAX_AXLES)},
    [KPI_SECTION_DRIVER] = {"driver", &kpi_driver_layout, &kpi_driver_schema, SECTION_AT(driver),
                            .capacity = 1},
    [KPI_SECTION_CUES] = {"cues", &kpi_cues_layout, &kpi_cues_schema, SECTION_AT(cues),
                          SECTION_COUNT(cues_count, 1)},
    [KPI_SECTION_TOWING] = {"towing", &kpi_towing_layout, .extra = &towing_trailer_field,
                            SECTION_AT(towing), SECTION_COUNT(towing_count, 1)},
    [KPI_SECTION_TIRE] = {"tire", &kpi_tire_layout, SECTION_AT(tires),
                          .stride = sizeof(kp_tire_def), SECTION_COUNT(tire_count, KP_MAX_WHEELS)},
    [KPI_SECTION_SHORT_FORM] = {"tire_short_form", &kpi_tire_short_form_layout, SECTION_AT(tires),
                                .stride = sizeof(kp_tire_def),
                                SECTION_COUNT(tire_count, KP_MAX_WHEELS)},
};

static bool is_shape_section(uint32_t kind)
{
    return kind == KPI_SECTION_SHAPE || kind == KPI_SECTION_MATERIAL;
}

uint32_t kpi_section_count(const kp_blueprint *blueprint, uint32_t kind)
{
    uint32_t count = 1;
    if (kpi_sections[kind].count_offset != 0) {
        memcpy(&count, (const char *)blueprint + kpi_sections[kind].count_offset, sizeof count);
    }
    return count;
}

void kpi_section_set_count(kp_blueprint *blueprint, uint32_t kind, uint32_t count)
{
    if (kpi_sections[kind].count_offset != 0) {
        memcpy((char *)blueprint + kpi_sections[kind].count_offset, &count, sizeof count);
    }
}

void *kpi_section_item(const kp_blueprint *blueprint, uint32_t kind, uint32_t index)
{
    const struct kpi_section *section = &kpi_sections[kind];
    if (is_shape_section(kind)) {
        return (char *)kpi_blueprint_shape(blueprint, index) + section->offset;
    }
    return (char *)blueprint + section->offset + index * section->stride;
}

void kpi_section_clear(kp_blueprint *blueprint, uint32_t kind)
{
    kind = kind == KPI_SECTION_SHORT_FORM ? KPI_SECTION_TIRE : kind;
    kpi_section_set_count(blueprint, kind, 0);
    if (kind == KPI_SECTION_TOWING) {
        blueprint->towing.trailer = KPI_NO_TRAILER;
    }
    const struct kpi_section *section = &kpi_sections[kind];
    const uint32_t *defaults = section->layout->defaults;
    for (uint32_t i = 0; i < section->capacity && !is_shape_section(kind); i++) {
        memcpy(kpi_section_item(blueprint, kind, i), defaults, defaults[0]);
    }
}

const struct kpi_field *kpi_section_field(uint32_t kind, uint32_t index)
{
    const struct kpi_section *section = &kpi_sections[kind];
    const struct kpi_field *first = section->layout->fields;
    const struct kpi_field *end = first + section->layout->field_count;
    while (first->offset < section->first_key) {
        first++;
    }
    if (strcmp(end[-1].name, "padding") == 0) {
        end--;
    }
    const uint32_t count = (uint32_t)(end - first);
    if (index < count) {
        return &first[index];
    }
    return index == count ? section->extra : NULL;
}

static kp_result finish_wheel_section(const kp_blueprint *blueprint, uint32_t index,
                                      kp_error *error)
{
    const struct kpi_blueprint_wheel *wheel = &blueprint->wheels[index];
    KPI_TRY(kpi_wheel_def_check(&wheel->def, index, blueprint->wheel_count, error));
    return kpi_check_index("tire", wheel->tire, kpi_max_u32(blueprint->tire_count, 1), error);
}

static kp_result need_part(bool present, const char *complaint, kp_error *error)
{
    return present ? KP_OK : KPI_FAIL(error, KP_ERROR_INVALID, "%s", complaint);
}

static kp_result finish_section(kp_blueprint *blueprint, uint32_t kind, uint32_t index,
                                kp_error *error)
{
    struct kpi_driveline_plan *plan = &blueprint->driveline;
    kp_driveline_def source;
    switch (kind) {
    case KPI_SECTION_MASS:
        return kpi_mass_check(&blueprint->mass, error);
    case KPI_SECTION_SHAPE: {
        struct kpi_blueprint_shape *shape = kpi_blueprint_shape(blueprint, index);
        KPI_TRY(kpi_blueprint_build_shape(blueprint, shape, error));
        return kpi_shape_def_check(&shape->def, shape->geometry, error);
    }
    case KPI_SECTION_VEHICLE:
        KPI_TRY(kpi_vehicle_def_check(&blueprint->vehicle, error));
        return need_part(blueprint->wheel_count + blueprint->arcade_count > 0,
                         "the vehicle has no wheel; give it a [wheel 0], an [arcade] or a preset",
                         error);
    case KPI_SECTION_WHEEL:
        return finish_wheel_section(blueprint, index, error);
    case KPI_SECTION_ARCADE:
        return need_part(blueprint->wheel_count + blueprint->driveline_count == 0,
                         "an arcade chassis cannot have wheels or a driveline", error);
    case KPI_SECTION_TOWING:
        return kpi_towing_def_check(&blueprint->towing.def, error);
    case KPI_SECTION_DRIVELINE:
        return kpi_driveline_def_read(&plan->def, &source, error);
    case KPI_SECTION_AXLE:
        KPI_TRY(need_part(blueprint->driveline_count > 0, "it needs a [driveline]", error));
        return kpi_axle_check(plan->axles, index + 1, index, blueprint->wheel_count, error);
    default:
        return KP_OK;
    }
}

kp_result kpi_sections_finish(kp_blueprint *blueprint, uint32_t *kind, uint32_t *index,
                              kp_error *error)
{
    for (*kind = 0; *kind < KPI_SECTION_SHORT_FORM; ++*kind) {
        const struct kpi_section *section = &kpi_sections[*kind];
        for (*index = 0; *index < kpi_section_count(blueprint, *kind); ++*index) {
            const kp_result result = finish_section(blueprint, *kind, *index, error);
            KPI_TRY(section->capacity > 1 ? kpi_error_within(result, section->name, *index, error)
                                          : result);
        }
    }
    return KP_OK;
}
