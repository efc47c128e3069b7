// The world's settings for damage, and the calls on an owner.
#include "api/api.h"
#include "damage/edit.h"
#include "damage/reshape.h"
#include "damage/settings.h"
#include "damage/survey.h"
#include "damage/warp.h"

#define LONGEST_NORMAL 2.0F

void kp_damage_def_init(kp_damage_def *def, uint32_t size)
{
    kpi_struct_init(def, size, kpi_damage_layout.defaults);
}

void kp_dent_field_def_init(kp_dent_field_def *def, uint32_t size)
{
    kpi_struct_init(def, size, kpi_dent_field_layout.defaults);
}

void kp_dent_zone_init(kp_dent_zone *zone, uint32_t size)
{
    kpi_struct_init(zone, size, kpi_dent_zone_layout.defaults);
}

void kp_damage_state_init(kp_damage_state *state, uint32_t size)
{
    kpi_struct_clear(state, size);
}

kp_result kp_world_set_damage(kp_world *world, const kp_damage_def *def, kp_error *error)
{
    kp_damage_def known;
    KPI_NEED(world, error);
    KPI_TRY(kpi_struct_read(&kpi_damage_layout, kpi_or_defaults(&kpi_damage_layout, def), &known,
                            error));
    kpi_damage_enable(&world->core);
    world->damage.def = known;
    for (uint32_t i = 0; i < world->damage.parts.records.count; i++) {
        if (kpi_pool_is_live(&world->damage.parts, i)) {
            kpi_part_tune(&world->core, i);
        }
    }
    return KP_OK;
}

kp_result kp_world_get_damage(const kp_world *world, kp_damage_def *out, kp_error *error)
{
    KPI_NEED(world, error);
    const kp_damage_def *def = &world->damage.def;
    return kpi_struct_write(out, def->size != 0 ? def : kpi_damage_layout.defaults, error);
}

static kp_result find_component(const kp_world *world, kp_body body, uint32_t *index,
                                kp_error *error)
{
    KPI_TRY(kpi_find_body(world, body, index, error));
    *index = kpi_damage_of_body(kpi_body_at(&world->core.scene, *index));
    return *index != KPI_NONE
               ? KP_OK
               : KPI_FAIL(error, KP_ERROR_INVALID,
                          "body has no dent field; kp_body_set_dent_field() gives it one");
}

// Queries see new dents at once. Without the memory for that, the next step tries again and reports
// it.
static kp_result follow_new_dents(kp_world *world, uint32_t component)
{
    if (kpi_bitset_has(&world->damage.busy, component)) {
        (void)kpi_component_reshape(&world->core, component);
    }
    return KP_OK;
}

static kp_result find_dent_field(const kp_world *world, kp_body body,
                                 const struct kpi_dent_field **field, kp_error *error)
{
    uint32_t index;
    KPI_TRY(find_component(world, body, &index, error));
    *field = &kpi_component_at(&world->damage, index)->field;
    return KP_OK;
}

kp_result kp_body_set_dent_field(kp_world *world, kp_body body, const kp_dent_field_def *def,
                                 const kp_dent_zone *zones, uint32_t count, uint32_t stride,
                                 kp_error *error)
{
    uint32_t index;
    kp_dent_field_def known;
    kp_dent_zone known_zones[KP_MAX_DENT_ZONES];
    KPI_TRY(kpi_find_body(world, body, &index, error));
    KPI_TRY(kpi_check_lasting(world, index, "body", error));
    KPI_TRY(kpi_struct_read(&kpi_dent_field_layout, kpi_or_defaults(&kpi_dent_field_layout, def),
                            &known, error));
    if (kpi_part_of_body(kpi_body_at(&world->core.scene, index)) != KPI_NONE) {
        return KPI_FAIL(error, KP_ERROR_INVALID,
                        "body is that of a part, which is dented by its owner's field");
    }
    if ((kpi_body_at(&world->core.scene, index)->flags & KPI_BODY_PROXY) != 0) {
        return KPI_FAIL(error, KP_ERROR_INVALID,
                        "body stands in for a soft body, which bends by itself");
    }
    if (count > KP_MAX_DENT_ZONES) {
        return KPI_FAIL(error, KP_ERROR_LIMIT, "count is %u; a dent field has at most %u zones",
                        count, (uint32_t)KP_MAX_DENT_ZONES);
    }
    for (uint32_t i = 0; i < count; i++) {
        KPI_NEED(zones, error);
        KPI_TRY(kpi_error_within(
            kpi_struct_read_item(&kpi_dent_zone_layout, zones, i, stride, &known_zones[i], error),
            "zone", i, error));
    }
    KPI_TRY(kpi_damage_reserve(&world->core, 1, 0, error));
    kpi_dent_field_set(&world->core, index, &known, known_zones, count);
    return follow_new_dents(world, kpi_damage_of_body(kpi_body_at(&world->core.scene, index)));
}

kp_result kp_body_get_dent_field(const kp_world *world, kp_body body, kp_dent_field_def *out,
                                 kp_error *error)
{
    const struct kpi_dent_field *field = NULL;
    KPI_TRY(find_dent_field(world, body, &field, error));
    return kpi_struct_write(out, &field->def, error);
}

kp_result kp_body_get_dent_zone(const kp_world *world, kp_body body, uint32_t index,
                                kp_dent_zone *out, kp_error *error)
{
    const struct kpi_dent_field *field = NULL;
    KPI_TRY(find_dent_field(world, body, &field, error));
    KPI_TRY(kpi_check_index("index", index, field->zone_count, error));
    return kpi_struct_write(out, &field->zones[index], error);
}

kp_result kp_body_add_dent(kp_world *world, kp_body body, const kp_vec3 *point,
                           const kp_vec3 *displacement, float radius, kp_error *error)
{
    uint32_t index;
    KPI_TRY(find_component(world, body, &index, error));
    KPI_TRY(kpi_check_vector("point", point, KPI_LONGEST, "m", error));
    KPI_TRY(kpi_check_vector("displacement", displacement, KPI_LONGEST, "m", error));
    radius = radius == 0 ? kpi_component_at(&world->damage, index)->field.def.radius : radius;
    KPI_TRY(kpi_check_range("radius", radius, KPI_SMALLEST_DENT_RADIUS, KPI_LONGEST, "m", error));
    KPI_TRY(kpi_reshape_reserve(&world->core, index, error));
    const struct kpi_dent dent = {.point = *point,
                                  .direction = kpi_unit(*displacement),
                                  .depth = kpi_flush(kpi_length(*displacement)),
                                  .radius = radius};
    kpi_component_dent(&world->damage, &world->core.scene, index, &dent);
    return follow_new_dents(world, index);
}

kp_result kp_body_get_dent_depth(const kp_world *world, kp_body body, const kp_vec3 *point,
                                 float *out, kp_error *error)
{
    const struct kpi_dent_field *field = NULL;
    KPI_TRY(find_dent_field(world, body, &field, error));
    KPI_TRY(kpi_check_vector("point", point, KPI_LONGEST, "m", error));
    KPI_NEED(out, error);
    struct kpi_warp warp;
    kpi_warp_of_field(&warp, field);
    *out = kpi_warp_depth(&warp, *point);
    return KP_OK;
}

static kp_result check_vertices(const char *stride_name, const char *name,
                                struct kpi_vertices array, uint32_t count, float limit,
                                const char *unit, kp_error *error)
{
    if (array.stride < sizeof(kp_vec3)) {
        return KPI_FAIL(error, KP_ERROR_INVALID, "%s is %u; a vertex takes at least %u bytes",
                        stride_name, array.stride, (uint32_t)sizeof(kp_vec3));
    }
    for (uint32_t i = 0; i < count; i++) {
        kp_vec3 vector;
        memcpy(&vector, array.in + (size_t)i * array.stride, sizeof vector);
        if (!kpi_is_within(vector, limit)) {
            return kpi_error_within(kpi_check_vector(name, &vector, limit, unit, error), "vertex",
                                    i, error);
        }
    }
    return KP_OK;
}

// Without normals, their `in` is null.
static kp_result crumple_vertices(const kp_world *world, const struct kpi_dent_field *field,
                                  struct kpi_vertices positions, struct kpi_vertices normals,
                                  uint32_t count, kp_error *error)
{
    KPI_TRY(check_vertices("stride", "position", positions, count, KPI_LONGEST, "m", error));
    if (normals.in != NULL) {
        KPI_TRY(
            check_vertices("normal_stride", "normal", normals, count, LONGEST_NORMAL, "", error));
    }
    struct kpi_warp warp;
    kpi_warp_of_field(&warp, field);
    kpi_warp_kernels_of(world->core.kernels.lanes)->apply(&warp, positions, normals, count);
    return KP_OK;
}

kp_result kp_body_crumple(const kp_world *world, kp_body body, const kp_vec3 *vertices,
                          uint32_t count, uint32_t stride, kp_vec3 *out, kp_error *error)
{
    const struct kpi_dent_field *field = NULL;
    KPI_TRY(find_dent_field(world, body, &field, error));
    if (count == 0) {
        return KP_OK;
    }
    KPI_NEED(vertices, error);
    KPI_NEED(out, error);
    return crumple_vertices(world, field,
                            (struct kpi_vertices){(const char *)vertices, (char *)out, stride},
                            (struct kpi_vertices){0}, count, error);
}

kp_result kp_body_crumple_with_normals(const kp_world *world, kp_body body, const kp_vec3 *vertices,
                                       const kp_vec3 *normals, uint32_t count, uint32_t stride,
                                       uint32_t normal_stride, kp_vec3 *out, kp_vec3 *out_normals,
                                       kp_error *error)
{
    const struct kpi_dent_field *field = NULL;
    KPI_TRY(find_dent_field(world, body, &field, error));
    if (count == 0) {
        return KP_OK;
    }
    KPI_NEED(vertices, error);
    KPI_NEED(normals, error);
    KPI_NEED(out, error);
    KPI_NEED(out_normals, error);
    return crumple_vertices(
        world, field, (struct kpi_vertices){(const char *)vertices, (char *)out, stride},
        (struct kpi_vertices){(const char *)normals, (char *)out_normals, normal_stride}, count,
        error);
}

kp_result kp_body_get_dent_numbers(const kp_world *world, kp_body body, float *out,
                                   uint32_t capacity, uint32_t *count, kp_error *error)
{
    const struct kpi_dent_field *field = NULL;
    KPI_TRY(find_dent_field(world, body, &field, error));
    KPI_NEED(count, error);
    if (capacity > 0) {
        KPI_NEED(out, error);
    }
    *count = KP_DENT_NUMBERS;
    KPI_TRY(kpi_check_room(out, *count, capacity, error));
    if (out != NULL) {
        struct kpi_warp warp = {0};
        kpi_warp_of_field(&warp, field);
        memcpy(out, &warp, sizeof warp);
    }
    return KP_OK;
}

kp_result kp_body_get_damage_state(const kp_world *world, kp_body body, kp_damage_state *out,
                                   kp_error *error)
{
    uint32_t index;
    KPI_TRY(find_component(world, body, &index, error));
    const struct kpi_damage_component *component = kpi_component_at(&world->damage, index);
    kp_damage_state state = {.size = sizeof state,
                             .switches = component->switches,
                             .dent_count = component->field.dent_count,
                             .deepest_dent = kpi_field_deepest(&component->field),
                             .part_count = component->part_count,
                             .zone_count = component->field.zone_count};
    for (uint32_t i = component->first_part; i != KPI_NONE;
         i = kpi_part_at(&world->damage, i)->next) {
        state.swinging += kpi_part_at(&world->damage, i)->state == KP_PART_SWINGING;
        state.detached += kpi_part_at(&world->damage, i)->state == KP_PART_DETACHED;
    }
    return kpi_struct_write(out, &state, error);
}

kp_result kp_body_set_damage_switches(kp_world *world, kp_body body, uint32_t switches,
                                      kp_error *error)
{
    uint32_t index;
    KPI_TRY(find_component(world, body, &index, error));
    KPI_TRY(kpi_check_range("switches", switches, 0,
                            KP_DAMAGE_DECIDES_DETACHES | KP_DAMAGE_IMPACT_SOURCE, "", error));
    struct kpi_damage_component *component = kpi_component_at(&world->damage, index);
    const bool handed_over = ((component->switches ^ switches) & KP_DAMAGE_DECIDES_DETACHES) != 0;
    component->switches = switches;
    for (uint32_t i = handed_over ? component->first_part : KPI_NONE; i != KPI_NONE;
         i = kpi_part_at(&world->damage, i)->next) {
        kpi_part_disarm(&world->core, i);
    }
    return KP_OK;
}

kp_result kp_body_repair(kp_world *world, kp_body body, kp_error *error)
{
    uint32_t index;
    KPI_TRY(find_component(world, body, &index, error));
    KPI_TRY(kpi_parts_reserve(&world->core, index, error));
    kpi_component_repair(&world->core, index);
    return follow_new_dents(world, index);
}

kp_result kp_body_get_damage_record(const kp_world *world, kp_body body, uint8_t *bytes,
                                    uint64_t capacity, uint64_t *length, kp_error *error)
{
    uint32_t index;
    uint8_t record[KP_MAX_DAMAGE_RECORD];
    KPI_TRY(find_component(world, body, &index, error));
    KPI_NEED(length, error);
    if (capacity > 0) {
        KPI_NEED(bytes, error);
    }
    const uint32_t needed = kpi_record_write(&world->damage, index, record);
    *length = needed;
    KPI_TRY(kpi_check_room(bytes, needed, capacity, error));
    if (bytes != NULL) {
        memcpy(bytes, record, needed);
    }
    return KP_OK;
}

kp_result kp_body_set_damage_record(kp_world *world, kp_body body, const uint8_t *bytes,
                                    uint64_t length, uint32_t flags, kp_error *error)
{
    uint32_t index;
    struct kpi_damage_record record;
    KPI_TRY(find_component(world, body, &index, error));
    KPI_NEED(bytes, error);
    KPI_TRY(kpi_check_range("flags", flags, 0, KP_DETACH_HIDE_AT_ONCE, "", error));
    KPI_TRY(
        kpi_record_read(&world->damage, index, bytes, kpi_record_length(length), &record, error));
    KPI_TRY(kpi_wheels_and_parts_reserve(&world->core, index, record.lost_wheels, error));
    KPI_TRY(record.dent_count > 0 ? kpi_reshape_reserve(&world->core, index, error) : KP_OK);
    kpi_component_follow(&world->core, index, &record, flags != 0);
    return follow_new_dents(world, index);
}

kp_result kp_body_get_parts(const kp_world *world, kp_body body, kp_part *out, uint32_t capacity,
                            uint32_t *count, kp_error *error)
{
    uint32_t index;
    KPI_TRY(kpi_find_body(world, body, &index, error));
    KPI_NEED(count, error);
    KPI_TRY(kpi_check_output(out, capacity, sizeof *out, error));
    const uint32_t component = kpi_damage_of_body(kpi_body_at(&world->core.scene, index));
    *count = 0;
    for (uint32_t i = component != KPI_NONE
                          ? kpi_component_at(&world->damage, component)->first_part
                          : KPI_NONE;
         i != KPI_NONE; i = kpi_part_at(&world->damage, i)->next) {
        if (*count < capacity) {
            out[*count] = kpi_pool_handle(&world->damage.parts, i);
        }
        ++*count;
    }
    return kpi_check_room(out, *count, capacity, error);
}
