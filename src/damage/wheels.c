#include "damage/wheels.h"

#include "damage/carve.h"
#include "vehicle/edit.h"
#include "vehicle/host_wheel.h"

#define MOST_WHEEL_BEND 0.35F // rad

#define FLUSH_TIRE 0.08F // m that a tire may stand out of the body, and still be pushed with it.

// The limits of a wheel's definition.
#define FARTHEST_WHEEL_SEAT 1e3F // m
#define STEEPEST_WHEEL_SEAT 1.0F // rad

// Null if the body is no chassis.
static struct kpi_vehicle *vehicle_of_owner(const struct kpi_core *core, uint32_t body)
{
    const uint32_t index = kpi_vehicle_of_body(kpi_body_at(&core->scene, body));
    return index != KPI_NONE ? kpi_vehicle_at(kpi_vehicles_of(core), index) : NULL;
}

static float larger_in_size(float a, float b)
{
    return fabsf(a) < fabsf(b) ? b : a;
}

// In vehicle axes: how far the imprints have pushed the corners of a box around the tire. A wheel
// moves only forward and sideways, so it still stands on the road.
static kp_vec3 wheel_shift(const struct kpi_warp *imprints, kp_quat frame, const kp_wheel_def *def)
{
    kp_vec3 shift = KPI_ZERO;
    for (uint32_t i = 0; i < 12 && imprints->dent_count > 0; i++) {
        const uint32_t along = i / 4;
        const kp_vec3 corner = {((float)along - 1) * def->radius,
                                (i % 2 == 0 ? 0.5F : -0.5F) * def->width,
                                def->travel / 2 + (i % 4 < 2 ? 0 : def->radius / 2)};
        const kp_vec3 point = kpi_add(def->position, kpi_rotate(frame, corner));
        const kp_vec3 moved = kpi_unrotate(frame, kpi_warp_displacement(imprints, point));
        shift = (kp_vec3){larger_in_size(shift.x, moved.x), larger_in_size(shift.y, moved.y), 0};
    }
    return shift;
}

// How the dents have met a wheel.
struct wheel_dent {
    kp_vec3 shift; // m in vehicle axes.
    float depth;   // m: that, or the dent at its mount if that is deeper.
};

static void gauge_wheels(const struct kpi_vehicles *vehicles, const struct kpi_vehicle *vehicle,
                         const struct kpi_dent_field *field, struct wheel_dent *out)
{
    struct kpi_warp warp;
    kpi_warp_start(&warp, field);
    for (uint32_t i = 0; i < field->dent_count; i++) {
        if (kpi_dent_is_imprint(&field->dents[i])) {
            kpi_warp_add(&warp, &field->dents[i]);
        }
    }
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        const kp_wheel_def def = kpi_wheel_made_def(vehicles, kpi_wheel_at(vehicles, vehicle, i));
        out[i].shift = wheel_shift(&warp, vehicle->frame, &def);
    }
    kpi_warp_of_field(&warp, field);
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        const kp_wheel_def def = kpi_wheel_made_def(vehicles, kpi_wheel_at(vehicles, vehicle, i));
        out[i].depth = kpi_max(kpi_length(out[i].shift), kpi_warp_depth(&warp, def.position));
    }
}

static struct kpi_wheel_seat dented_seat(const kp_wheel_def *made, kp_quat frame,
                                         struct wheel_dent dent, float bend)
{
    const float angle = kpi_min(bend * dent.depth, MOST_WHEEL_BEND);
    const kp_vec3 position =
        kpi_add(made->position, kpi_rotate(frame, kpi_flush_vector(dent.shift)));
    return (struct kpi_wheel_seat){kpi_upper(kpi_lower(position, kpi_splat(FARTHEST_WHEEL_SEAT)),
                                             kpi_splat(-FARTHEST_WHEEL_SEAT)),
                                   kpi_max(made->toe - angle, -STEEPEST_WHEEL_SEAT),
                                   kpi_max(made->camber - angle, -STEEPEST_WHEEL_SEAT)};
}

static bool wheel_has_seat(const kp_wheel_def *def, struct kpi_wheel_seat seat)
{
    return kpi_largest(kpi_absolute(kpi_sub(def->position, seat.position))) == 0 &&
           def->toe == seat.toe && def->camber == seat.camber;
}

enum kpi_wheel_outcome kpi_wheels_follow_dents(struct kpi_core *core, uint32_t body,
                                               const struct kpi_dent_field *field, uint32_t kept)
{
    struct kpi_vehicles *vehicles = kpi_vehicles_of(core);
    struct kpi_vehicle *vehicle = vehicle_of_owner(core, body);
    enum kpi_wheel_outcome outcome = KPI_WHEELS_STAY;
    if (vehicle == NULL) {
        return outcome;
    }
    struct wheel_dent dents[KP_MAX_WHEELS];
    gauge_wheels(vehicles, vehicle, field, dents);
    for (uint32_t i = 0; i < vehicle->wheel_count && outcome != KPI_WHEELS_LACK_MEMORY; i++) {
        struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        const kp_wheel_def made = kpi_wheel_made_def(vehicles, wheel);
        const struct kpi_wheel_seat seat =
            dented_seat(&made, vehicle->frame, dents[i], field->def.wheel_bend);
        if ((kept >> i & 1U) != 0 || wheel_has_seat(kpi_wheel_def(vehicles, wheel), seat)) {
            continue;
        }
        outcome = KPI_WHEELS_MOVE;
        if (kpi_pool_reserve(&vehicles->wheel_types, &core->memory, 1, NULL) != KP_OK) {
            outcome = KPI_WHEELS_LACK_MEMORY;
        } else if (wheel_has_seat(&made, seat)) {
            kpi_wheel_set_def(vehicles, wheel, &made);
        } else {
            kpi_wheel_bend(vehicles, wheel, seat);
        }
    }
    if (outcome != KPI_WHEELS_STAY) {
        kpi_vehicle_refresh(vehicles, vehicle, &core->scene);
    }
    return outcome;
}

uint32_t kpi_wheels_sticking_out(const struct kpi_core *core, uint32_t body, kp_vec3 direction,
                                 float level)
{
    const struct kpi_vehicles *vehicles = kpi_vehicles_of(core);
    const struct kpi_vehicle *vehicle = vehicle_of_owner(core, body);
    uint32_t wheels = 0;
    for (uint32_t i = 0; vehicle != NULL && i < vehicle->wheel_count; i++) {
        const kp_vec3 way = kpi_unrotate(vehicle->frame, direction);
        const kp_wheel_def def = kpi_wheel_made_def(vehicles, kpi_wheel_at(vehicles, vehicle, i));
        const float reach = def.radius * fabsf(way.x) + def.width / 2 * fabsf(way.y);
        wheels |= kpi_dot(def.position, direction) - reach < level - FLUSH_TIRE ? 1U << i : 0;
    }
    return wheels;
}

// Whether its hub is inside the chassis as that was made, so that what dents one clears the other.
static bool wheel_is_enclosed(const struct kpi_core *core, const struct kpi_vehicle *vehicle,
                              const struct kpi_wheel *wheel)
{
    const struct kpi_scene *scene = &core->scene;
    const kp_wheel_def def = kpi_wheel_made_def(kpi_vehicles_of(core), wheel);
    const struct kpi_box hub =
        kpi_box_sweep(kpi_box_around(def.position, KPI_ZERO),
                      kpi_rotate(vehicle->frame, (kp_vec3){0, 0, def.travel}));
    bool enclosed = false;
    for (uint32_t i = kpi_body_at(scene, vehicle->body)->first_shape; i != KPI_NONE;
         i = kpi_shape_at(scene, i)->next) {
        const struct kpi_box box = kpi_shape_made_box(scene, kpi_shape_at(scene, i));
        enclosed |= kpi_shape_can_be_carved(kpi_shape_at(scene, i)) && kpi_box_overlaps(&box, &hub);
    }
    return enclosed;
}

void kpi_wheels_pass(const struct kpi_core *core, uint32_t body, uint32_t other, uint32_t kept)
{
    const struct kpi_vehicle *vehicle = vehicle_of_owner(core, body);
    for (uint32_t i = 0; vehicle != NULL && i < vehicle->wheel_count; i++) {
        struct kpi_wheel *wheel = kpi_wheel_at(kpi_vehicles_of(core), vehicle, i);
        if ((kept >> i & 1U) != 0 || !wheel_is_enclosed(core, vehicle, wheel) ||
            (wheel->ground_shape != KPI_NONE &&
             kpi_shape_at(&core->scene, wheel->ground_shape)->body == other)) {
            continue;
        }
        uint32_t count = 0;
        for (uint32_t k = 0; k < KPI_MOST_NEARBY; k++) {
            const uint32_t near = wheel->nearby[k];
            wheel->nearby[k] = KPI_NONE;
            if (near != other) {
                wheel->nearby[count++] = near;
            }
        }
    }
}

uint32_t kpi_wheels_crushed(const struct kpi_core *core, uint32_t index)
{
    const struct kpi_damage_component *component = kpi_component_at(kpi_damage_of(core), index);
    const struct kpi_vehicle *vehicle = vehicle_of_owner(core, component->body);
    const float least = component->field.def.wheel_detach_dent;
    if (vehicle == NULL || least == 0) {
        return 0;
    }
    struct wheel_dent dents[KP_MAX_WHEELS];
    gauge_wheels(kpi_vehicles_of(core), vehicle, &component->field, dents);
    uint32_t wheels = 0;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        wheels |= dents[i].depth >= least ? 1U << i : 0;
    }
    return wheels;
}

static void lose_wheel(struct kpi_core *core, uint32_t body, uint32_t wheel, bool hide)
{
    const struct kpi_scene *scene = &core->scene;
    struct kpi_vehicles *vehicles = kpi_vehicles_of(core);
    const uint32_t index = kpi_vehicle_of_body(kpi_body_at(scene, body));
    struct kpi_vehicle *vehicle = kpi_vehicle_at(vehicles, index);
    (void)kpi_host_wheel_add(vehicles, &core->memory, index, wheel, NULL);
    const uint32_t loose = kpi_wheel_release(core, vehicle, wheel);
    const kp_body handle = hide ? 0 : kpi_pool_handle(&scene->bodies, loose);
    kpi_events_raise(&core->events, (kp_event){.kind = KP_EVENT_WHEEL_LOST,
                                               .a = kpi_pool_handle(&vehicles->pool, index),
                                               .b = handle,
                                               .tag_a = vehicle->def.tag,
                                               .body_a = kpi_pool_handle(&scene->bodies, body),
                                               .body_b = handle,
                                               .point = kpi_body_at(scene, loose)->position,
                                               .detail = wheel});
    if (hide) {
        kpi_body_remove(core, loose);
    }
}

void kpi_wheels_set_lost(struct kpi_core *core, uint32_t index, uint32_t wheels, bool hide)
{
    struct kpi_damage_component *component = kpi_component_at(kpi_damage_of(core), index);
    struct kpi_vehicle *vehicle = vehicle_of_owner(core, component->body);
    const uint32_t changes = wheels ^ component->lost_wheels;
    for (uint32_t left = changes; left != 0 && vehicle != NULL; left &= left - 1) {
        const uint32_t wheel = kpi_lowest_bit(left);
        const bool lost = (wheels >> wheel & 1U) != 0;
        if (wheel >= vehicle->wheel_count ||
            lost == (kpi_wheel_at(kpi_vehicles_of(core), vehicle, wheel)->released != 0)) {
            continue;
        }
        if (lost) {
            lose_wheel(core, component->body, wheel, hide);
        } else {
            kpi_wheel_attach(core, vehicle, wheel);
        }
    }
    if (changes != 0) {
        component->lost_wheels = wheels;
        kpi_component_stir(kpi_damage_of(core), index, KPI_DAMAGED_CHANGED);
    }
}
