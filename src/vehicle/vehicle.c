#include "vehicle/vehicle.h"

#include "base/hash.h"
#include "cues/cues.h"
#include "driveline/motors.h"
#include "math/functions.h"
#include "vehicle/suspension/mounting.h"

#define SAME_AXLE 0.01F // m

kp_result kpi_vehicles_init(struct kpi_vehicles *vehicles, struct kpi_memory *memory,
                            kp_error *error)
{
    *vehicles = (struct kpi_vehicles){.pool = KPI_POOL_OF(struct kpi_vehicle, KPI_KIND_VEHICLE),
                                      .wheels = {.items = KPI_ARRAY_OF(struct kpi_wheel)},
                                      .tires = KPI_POOL_OF(struct kpi_tire, KPI_KIND_TIRE)};
    vehicles->wheel_types = KPI_POOL_OF(struct kpi_wheel_type, KPI_KIND_INTERNAL);
    vehicles->suspensions = KPI_POOL_OF(struct kpi_suspension, KPI_KIND_INTERNAL);
    vehicles->cues = KPI_POOL_OF(struct kpi_cues, KPI_KIND_INTERNAL);
    kpi_drivelines_init(&vehicles->drivelines);
    KPI_TRY(kpi_pool_reserve(&vehicles->tires, memory, 1, error));
    struct kpi_tire *standard = kpi_tire_at(&vehicles->tires, kpi_pool_add(&vehicles->tires));
    kpi_struct_init(&standard->def, sizeof standard->def, kpi_tire_layout.defaults);
    standard->model = kpi_tire_model_of(&standard->def);
    return KP_OK;
}

kp_result kpi_vehicles_reserve(struct kpi_vehicles *vehicles, struct kpi_memory *memory,
                               uint32_t wheel_count, kp_error *error)
{
    KPI_TRY(kpi_pool_reserve(&vehicles->pool, memory, 1, error));
    KPI_TRY(kpi_pool_reserve(&vehicles->wheel_types, memory, wheel_count, error));
    if (!kpi_runs_reserve(&vehicles->wheels, memory, wheel_count)) {
        return kpi_error_no_memory("the wheels", error);
    }
    return KP_OK;
}

static void take_wheel_def(struct kpi_vehicles *vehicles, struct kpi_wheel *wheel,
                           const kp_wheel_def *def)
{
    wheel->type = kpi_wheel_type_take(&vehicles->wheel_types, &vehicles->tires, def);
    kpi_wheel_tire(vehicles, wheel)->users++;
}

static void drop_wheel_def(struct kpi_vehicles *vehicles, const struct kpi_wheel *wheel)
{
    kpi_wheel_tire(vehicles, wheel)->users--;
    kpi_wheel_type_drop(&vehicles->wheel_types, wheel->type);
}

uint32_t kpi_vehicle_add(struct kpi_vehicles *vehicles, uint32_t body, const kp_vehicle_def *def,
                         const kp_wheel_def *wheels, uint32_t count)
{
    const uint32_t index = kpi_pool_add(&vehicles->pool);
    struct kpi_vehicle *vehicle = kpi_vehicle_at(vehicles, index);
    vehicle->def = *def;
    vehicle->body = body;
    vehicle->first_wheel = kpi_runs_add(&vehicles->wheels, count);
    vehicle->wheel_count = count;
    for (uint32_t slot = 0; slot < KPI_VEHICLE_SLOTS; slot++) {
        vehicle->attached[slot] = KPI_NONE;
    }
    kpi_driver_init(&vehicle->driver);
    for (uint32_t i = 0; i < count; i++) {
        take_wheel_def(vehicles, kpi_wheel_at(vehicles, vehicle, i), &wheels[i]);
        kpi_wheel_at(vehicles, vehicle, i)->suspension = KPI_NONE;
        kpi_wheel_forget_touches(kpi_wheel_at(vehicles, vehicle, i));
    }
    kpi_vehicle_forget_ground(vehicles, vehicle, KPI_NONE);
    return index;
}

void kpi_vehicle_remove(struct kpi_vehicles *vehicles, uint32_t index)
{
    const struct kpi_vehicle *vehicle = kpi_vehicle_at(vehicles, index);
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        drop_wheel_def(vehicles, wheel);
        kpi_suspension_drop(&vehicles->suspensions, wheel->suspension);
    }
    kpi_cues_remove(&vehicles->cues, vehicle->driver.cues);
    kpi_driveline_remove(&vehicles->drivelines, vehicle->driver.driveline);
    kpi_runs_remove(&vehicles->wheels, vehicle->first_wheel, vehicle->wheel_count);
    kpi_pool_remove(&vehicles->pool, index);
}

void kpi_wheel_set_def(struct kpi_vehicles *vehicles, struct kpi_wheel *wheel,
                       const kp_wheel_def *def)
{
    drop_wheel_def(vehicles, wheel);
    take_wheel_def(vehicles, wheel, def);
}

static void seat_wheel_def(kp_wheel_def *def, struct kpi_wheel_seat seat)
{
    def->position = seat.position;
    def->toe = seat.toe;
    def->camber = seat.camber;
}

kp_wheel_def kpi_wheel_made_def(const struct kpi_vehicles *vehicles, const struct kpi_wheel *wheel)
{
    const struct kpi_wheel_type *type = kpi_wheel_type_at(&vehicles->wheel_types, wheel->type);
    kp_wheel_def def = type->def;
    if (type->is_bent) {
        seat_wheel_def(&def, type->made);
    }
    return def;
}

void kpi_wheel_bend(struct kpi_vehicles *vehicles, struct kpi_wheel *wheel,
                    struct kpi_wheel_seat seat)
{
    const kp_wheel_def made = kpi_wheel_made_def(vehicles, wheel);
    kpi_wheel_type_drop(&vehicles->wheel_types, wheel->type);
    wheel->type = kpi_pool_add(&vehicles->wheel_types);
    struct kpi_wheel_type *type = kpi_wheel_type_at(&vehicles->wheel_types, wheel->type);
    type->def = made;
    type->users = type->is_bent = 1;
    type->made = (struct kpi_wheel_seat){made.position, made.toe, made.camber};
    seat_wheel_def(&type->def, seat);
    kpi_wheel_type_tune(type, &vehicles->tires);
}

// A turn's curvature is set by the steered wheel that is farthest from the fixed ones, or by the
// first and last wheels where all steer.
static void find_steering_ends(const struct kpi_vehicles *vehicles, struct kpi_vehicle *vehicle)
{
    float fixed_x = 0;
    float fixed_count = 0;
    const struct kpi_wheel *last = kpi_wheel_at(vehicles, vehicle, 0);
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        const struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        last = wheel->mount.hub.x < last->mount.hub.x ? wheel : last;
        if (kpi_wheel_def(vehicles, wheel)->max_steer == 0) {
            fixed_x += wheel->mount.hub.x;
            fixed_count++;
        }
    }
    const float rear_x = fixed_count > 0 ? fixed_x / fixed_count : last->mount.hub.x;
    vehicle->rear_steer = fixed_count > 0 ? 0 : kpi_wheel_def(vehicles, last)->max_steer;
    vehicle->front_steer = vehicle->wheelbase = 0;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        const struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        const float ahead = wheel->mount.hub.x - rear_x;
        if (kpi_wheel_def(vehicles, wheel)->max_steer != 0 &&
            fabsf(ahead) > fabsf(vehicle->wheelbase) + SAME_AXLE) {
            vehicle->wheelbase = ahead;
            vehicle->front_steer = kpi_wheel_def(vehicles, wheel)->max_steer;
        }
    }
}

static float mean_driven_radius(const struct kpi_vehicles *vehicles,
                                const struct kpi_vehicle *vehicle)
{
    const struct kpi_drivelines *store = &vehicles->drivelines;
    const uint32_t driveline = vehicle->driver.driveline;
    const uint32_t on_axles =
        driveline == KPI_NONE
            ? 0
            : kpi_driveline_axle_wheels(store, kpi_driveline_at(store, driveline));
    float sum = 0;
    float count = 0;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        const struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        if (on_axles != 0 ? (on_axles >> i & 1U) != 0
                          : kpi_wheel_def(vehicles, wheel)->driven != 0) {
            sum += kpi_wheel_def(vehicles, wheel)->radius;
            count++;
        }
    }
    return count > 0 ? sum / count
                     : kpi_wheel_def(vehicles, kpi_wheel_at(vehicles, vehicle, 0))->radius;
}

// Wheels go by the oldest shape that stops bodies.
static uint32_t find_filter_shape(const struct kpi_scene *scene, const struct kpi_body *body)
{
    uint32_t found = KPI_NONE;
    for (uint32_t i = body->first_shape; i != KPI_NONE; i = kpi_shape_at(scene, i)->next) {
        found = (kpi_shape_at(scene, i)->query_mask & KPI_MASK_RIGID) != 0 ? i : found;
    }
    return found;
}

static struct kpi_box wheel_reach(const struct kpi_vehicles *vehicles,
                                  const struct kpi_wheel *wheel, const struct kpi_matrix *frame)
{
    const kp_wheel_def *def = kpi_wheel_def(vehicles, wheel);
    const float radius = kpi_wheel_greatest_radius(wheel, def);
    const float half_width = def->cast == KP_CAST_RAY ? 0 : def->width / 2;
    const float corner = sqrtf(radius * radius + half_width * half_width);
    const float stray = kpi_suspension_reach(kpi_wheel_suspension(vehicles, wheel), wheel, def);
    const float around =
        def->cast == KP_CAST_RAY ? stray : kpi_max(radius + half_width, corner + stray);
    const float height = wheel->suspension != KPI_NONE ? corner : radius; // It may lean far.
    const kp_vec3 half = kpi_turned_extents(frame, (kp_vec3){around, around, height});
    const kp_vec3 top = kpi_add_scaled(wheel->mount.hub, KPI_PATH_DIRECTION, def->travel);
    return kpi_box_union(kpi_box_around(def->position, half),
                         kpi_box_around(kpi_apply(frame, top), half));
}

void kpi_vehicle_derive(const struct kpi_vehicles *vehicles, struct kpi_vehicle *vehicle,
                        const struct kpi_body *chassis)
{
    uint64_t hash = kpi_hash_word(KPI_HASH_START, vehicle->wheel_count);
    const bool has_tracks = kpi_tracked_wheels(&vehicle->tracks) != 0;
    for (uint32_t side = 0; has_tracks && side < KPI_TRACK_COUNT; side++) {
        hash = kpi_hash_word(hash, kpi_belt_wheels(vehicles, vehicle, side));
    }
    vehicle->only_rays = vehicle->wheel_count > 0 && !has_tracks;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        const struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        const kp_wheel_def *def = kpi_wheel_def(vehicles, wheel);
        hash = kpi_hash_word(hash, (uint32_t)def->partner);
        vehicle->only_rays &= def->cast == KP_CAST_RAY && !wheel->released;
    }
    vehicle->uses = 0;
    if (vehicle->wheel_count > 0) {
        const struct kpi_wheel_set set = {kpi_wheel_at(vehicles, vehicle, 0), vehicle->wheel_count,
                                          &vehicles->wheel_types, &vehicles->tires};
        vehicle->sprung = kpi_wheels_share_mass(&set, chassis, vehicle->frame);
        vehicle->uses = kpi_wheels_fit_suspensions(set.wheels, set.count, vehicle->middle,
                                                   set.types, &vehicles->suspensions);
    }
    vehicle->layout = kpi_driveline_hash_layout(&vehicles->drivelines, vehicle->driver.driveline,
                                                kpi_hash_word(hash, vehicle->uses));
}

void kpi_vehicle_refresh(const struct kpi_vehicles *vehicles, struct kpi_vehicle *vehicle,
                         const struct kpi_scene *scene)
{
    struct kpi_body *body = kpi_body_edit(scene, vehicle->body);
    const kp_vec3 up = kpi_unit(vehicle->def.up);
    const kp_vec3 forward = kpi_unit(kpi_flatten(vehicle->def.forward, up));
    const struct kpi_matrix frame = {forward, kpi_cross(up, forward), up};
    vehicle->frame = kpi_quat_of_matrix(&frame);
    vehicle->filter_shape = find_filter_shape(scene, body);
    vehicle->middle = 0;
    vehicle->driven_radius = 1;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        wheel->mount.hub = kpi_unapply(&frame, kpi_wheel_def(vehicles, wheel)->position);
        vehicle->middle += wheel->mount.hub.y / (float)vehicle->wheel_count;
    }
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        struct kpi_wheel_mount *mount = &kpi_wheel_at(vehicles, vehicle, i)->mount;
        mount->side = kpi_sign(mount->hub.y - vehicle->middle);
    }
    if (vehicle->wheel_count > 0) {
        find_steering_ends(vehicles, vehicle);
        vehicle->driven_radius = mean_driven_radius(vehicles, vehicle);
    }
    kpi_vehicle_derive(vehicles, vehicle, body);
    body->extra_box =
        vehicle->wheel_count > 0 ? KPI_EMPTY_BOX : kpi_box_around(body->center, KPI_ZERO);
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        const struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        body->extra_box = kpi_box_union(body->extra_box, wheel_reach(vehicles, wheel, &frame));
    }
}

void kpi_vehicle_forget_ground(const struct kpi_vehicles *vehicles,
                               const struct kpi_vehicle *vehicle, uint32_t shape)
{
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        if (shape == KPI_NONE || wheel->ground_shape == shape) {
            wheel->ground_shape = KPI_NONE;
            wheel->ground_material = 0;
            wheel->motion.placed = 0;
        }
    }
}

void kpi_vehicle_halt(const struct kpi_vehicles *vehicles, struct kpi_vehicle *vehicle)
{
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        wheel->motion = (struct kpi_wheel_motion){0};
        wheel->ground = (struct kpi_wheel_ground){0};
        wheel->pose = (struct kpi_wheel_pose){0};
        kpi_wheel_forget_touches(wheel);
        wheel->host_drive = wheel->host_brake = wheel->host_steer = 0;
    }
    kpi_vehicle_forget_ground(vehicles, vehicle, KPI_NONE);
    kpi_driver_release(&vehicle->driver);
    kpi_motors_release(&vehicles->drivelines, vehicle->driver.driveline);
    vehicle->stability = (struct kpi_stability){0};
    if (vehicle->driver.driveline != KPI_NONE) {
        kpi_driveline_match(kpi_driveline_at(&vehicles->drivelines, vehicle->driver.driveline), 0);
    }
    vehicle->acceleration = vehicle->angular_acceleration = KPI_ZERO;
}

// About z and then about the new x, by the tangents of half the angles.
static kp_quat turn_to_axle(kp_vec3 axle)
{
    const float level = sqrtf(axle.x * axle.x + axle.y * axle.y) + KPI_NEGLIGIBLE;
    const kp_quat heading = axle.y >= 0 ? (kp_quat){0, 0, -axle.x, level + axle.y}
                                        : (kp_quat){0, 0, level - axle.y, -axle.x};
    return kpi_quat_multiply(kpi_quat_unit(heading),
                             kpi_quat_unit((kp_quat){axle.z, 0, 0, 1 + level}));
}

kp_quat kpi_wheel_turn(const struct kpi_wheel *wheel, const kp_wheel_def *def)
{
    if (wheel->pose.is_posed != 0) {
        return turn_to_axle(wheel->pose.axle);
    }
    const float lean = -wheel->mount.side * def->camber;
    return kpi_quat_multiply(kpi_quat_of_turn((kp_vec3){0, 0, wheel->motion.heading}),
                             kpi_quat_of_turn((kp_vec3){lean, 0, 0}));
}

struct kpi_convex kpi_wheel_convex(const struct kpi_vehicles *vehicles,
                                   const struct kpi_vehicle *vehicle, const struct kpi_wheel *wheel,
                                   const struct kpi_body *chassis)
{
    const kp_wheel_def *def = kpi_wheel_def(vehicles, wheel);
    const kp_quat axes = kpi_quat_multiply(chassis->rotation, vehicle->frame);
    return (struct kpi_convex){kpi_wheel_form(def), kpi_wheel_hub(vehicle, wheel, chassis),
                               kpi_matrix_of(kpi_quat_multiply(axes, kpi_wheel_turn(wheel, def))),
                               0};
}

void kpi_vehicle_set_speed(const struct kpi_vehicles *vehicles, const struct kpi_vehicle *vehicle,
                           struct kpi_scene *scene, float speed)
{
    // Along the ground, so that a chassis that squats or dives is not thrown into its springs.
    struct kpi_body *body = kpi_body_edit(scene, vehicle->body);
    const struct kpi_matrix axes = kpi_vehicle_axes(vehicle, body);
    kp_vec3 normal = KPI_ZERO;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        struct kpi_wheel *wheel = kpi_wheel_at(vehicles, vehicle, i);
        wheel->motion.spin = wheel->released ? 0 : speed / kpi_wheel_def(vehicles, wheel)->radius;
        wheel->motion.hub_spin = 0;
        if ((kpi_wheel_suspension(vehicles, wheel)->uses & KPI_USES_FORK) != 0) {
            wheel->motion.heading = wheel->pose.fork_speed = 0;
        }
        if (kpi_wheel_has_ground(wheel)) {
            normal = kpi_add_scaled(normal, wheel->ground.normal, wheel->motion.load);
        }
    }
    const kp_vec3 ahead = kpi_unit_or(kpi_flatten(axes.x, kpi_unit_or(normal, axes.z)), axes.x);
    body->linear = kpi_scale(ahead, speed);
    body->angular = KPI_ZERO;
    if (vehicle->driver.driveline != KPI_NONE) {
        kpi_driveline_match(kpi_driveline_at(&vehicles->drivelines, vehicle->driver.driveline),
                            speed / vehicle->driven_radius);
    }
    kpi_body_wake(scene, vehicle->body);
}
