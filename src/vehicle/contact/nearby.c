#include "vehicle/contact/nearby.h"

#include "vehicle/contact/touch.h"
#include "vehicle/host_wheel.h"

// For what velocities at the start of a step do not foretell.
#define NEARBY_MARGIN 0.05F // m

// Whether two boxes lie apart along one of the first one's axes. `axes` and `between` place the
// second in the first's frame.
KPI_INLINE bool boxes_are_parted(kp_vec3 half, kp_vec3 other_half, const struct kpi_matrix *axes,
                                 kp_vec3 between)
{
    const kp_vec3 reach = kpi_add(half, kpi_turned_extents(axes, other_half));
    return kpi_largest(kpi_sub(kpi_absolute(between), reach)) > 0;
}

// Most bodies near a vehicle are beside it, where no wheel can meet them.
static bool body_is_beside(const struct kpi_body *chassis, const struct kpi_body *other,
                           bool has_wheels, float dt)
{
    const float turning =
        kpi_length(chassis->angular) * chassis->reach + kpi_length(other->angular) * other->reach;
    const kp_vec3 closing =
        kpi_unrotate(chassis->rotation, kpi_sub(chassis->linear, other->linear));
    const struct kpi_box own = kpi_box_grow(
        kpi_box_sweep(chassis->extra_box, kpi_scale(closing, dt)), NEARBY_MARGIN + turning * dt);
    const struct kpi_box theirs =
        has_wheels ? kpi_box_union(other->local_box,
                                   (struct kpi_box){kpi_sub(other->extra_box.low, other->center),
                                                    kpi_sub(other->extra_box.high, other->center)})
                   : other->local_box;
    const struct kpi_matrix axes =
        kpi_matrix_of(kpi_quat_multiply(kpi_quat_inverse(chassis->rotation), other->rotation));
    const kp_vec3 centers =
        kpi_add(kpi_unrotate(chassis->rotation, kpi_offset(other->position, chassis->position)),
                chassis->center);
    const kp_vec3 between =
        kpi_sub(kpi_add(centers, kpi_apply(&axes, kpi_box_center(theirs))), kpi_box_center(own));
    const struct kpi_matrix back = {{axes.x.x, axes.y.x, axes.z.x},
                                    {axes.x.y, axes.y.y, axes.z.y},
                                    {axes.x.z, axes.y.z, axes.z.z}};
    return boxes_are_parted(kpi_box_half(own), kpi_box_half(theirs), &axes, between) ||
           boxes_are_parted(kpi_box_half(theirs), kpi_box_half(own), &back,
                            kpi_apply(&back, between));
}

const struct kpi_vehicle *kpi_wheels_rival(const struct kpi_wheel_caster *caster,
                                           const struct kpi_vehicle *vehicle,
                                           const struct kpi_body *other)
{
    if (other->type != KP_BODY_DYNAMIC || kpi_vehicle_of_body(other) == KPI_NONE) {
        return NULL;
    }
    const struct kpi_vehicle *rival = kpi_vehicle_at(caster->vehicles, kpi_vehicle_of_body(other));
    const bool meets =
        rival->body > vehicle->body && rival->wheel_count > 0 && !rival->only_rays &&
        !vehicle->only_rays &&
        (rival->filter_shape == KPI_NONE ||
         kpi_shape_stops_wheels(caster->scene, kpi_shape_at(caster->scene, rival->filter_shape),
                                vehicle));
    return meets ? rival : NULL;
}

// A ball that holds a wheel however it steers, and what it does against one other body in a step.
struct wheel_ball {
    struct kpi_tire_solid solid; // From the chassis' centre of mass.
    kp_vec3 shift;               // m, against the other body.
    float slack;                 // m more, in any direction.
};

static float ball_radius(const struct kpi_vehicles *vehicles, const struct kpi_wheel *wheel)
{
    const kp_wheel_def *def = kpi_wheel_def(vehicles, wheel);
    return kpi_tire_shape_of(def, kpi_wheel_greatest_radius(wheel, def)).bound;
}

// How near the ball may come to a convex shape in this step, in m.
static float clearance_from_convex(const struct wheel_ball *ball, const struct kpi_convex *convex)
{
    struct kpi_tire_touch touch;
    (void)kpi_tire_touch_guess(&ball->solid, convex, &touch);
    return kpi_min(kpi_dot(ball->shift, touch.normal), 0) - touch.depth - ball->slack;
}

static float clearance_from_solid(const struct wheel_ball *ball, const struct kpi_solid *solid)
{
    if (kpi_form_has_triangles(&solid->form)) {
        const struct kpi_box swept = kpi_box_sweep(kpi_tire_bounds(&ball->solid), ball->shift);
        return kpi_solid_is_clear(solid, kpi_box_grow(swept, ball->slack)) ? FLT_MAX : -FLT_MAX;
    }
    struct kpi_convex convex = kpi_solid_convex(solid);
    float least = FLT_MAX;
    do {
        least = kpi_min(least, clearance_from_convex(ball, &convex));
    } while (kpi_form_next(&convex.form));
    return least;
}

static float clearance_from_shapes(const struct kpi_wheel_caster *caster,
                                   const struct kpi_vehicle *vehicle, const struct wheel_ball *ball,
                                   const struct kpi_body *other)
{
    const struct kpi_scene *scene = caster->scene;
    const kp_position origin = kpi_body_at(scene, vehicle->body)->position;
    float least = FLT_MAX;
    for (uint32_t i = other->first_shape; i != KPI_NONE; i = kpi_shape_at(scene, i)->next) {
        const struct kpi_shape *shape = kpi_shape_at(scene, i);
        if (!kpi_shape_stops_wheels(scene, shape, vehicle)) {
            continue;
        }
        const struct kpi_solid solid = kpi_shape_solid(scene, shape, origin);
        least = kpi_min(least, clearance_from_solid(ball, &solid));
    }
    return least;
}

static float clearance_from_wheels(const struct kpi_wheel_caster *caster, kp_position origin,
                                   const struct wheel_ball *ball, const struct kpi_vehicle *rival)
{
    const struct kpi_body *body = kpi_body_at(caster->scene, rival->body);
    float least = FLT_MAX;
    for (uint32_t i = 0; i < rival->wheel_count; i++) {
        const struct kpi_wheel *wheel = kpi_wheel_at(caster->vehicles, rival, i);
        const struct kpi_convex convex = {
            {.kind = KP_SHAPE_SPHERE, .radius = ball_radius(caster->vehicles, wheel)},
            kpi_add(kpi_offset(body->position, origin), kpi_wheel_hub(rival, wheel, body)),
            KPI_UNIT_MATRIX,
            0};
        least = kpi_min(least, clearance_from_convex(ball, &convex));
    }
    return least;
}

// Keeps the nearest first. `clearances` are beside the wheel's list.
static void list_nearby(struct kpi_wheel *wheel, float *clearances, uint32_t body, float clearance)
{
    for (uint32_t i = 0; i < KPI_MOST_NEARBY && body != KPI_NONE; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): the list starts empty.
        if (wheel->nearby[i] == KPI_NONE || clearance < clearances[i]) {
            const uint32_t moved = wheel->nearby[i];
            const float its = moved != KPI_NONE ? clearances[i] : 0;
            wheel->nearby[i] = body;
            clearances[i] = clearance;
            body = moved;
            clearance = its;
        }
    }
}

static struct wheel_ball ball_of_wheel(const struct kpi_wheel_caster *caster,
                                       const struct kpi_vehicle *vehicle,
                                       const struct kpi_wheel *wheel, const struct kpi_body *other)
{
    const struct kpi_body *chassis = kpi_body_at(caster->scene, vehicle->body);
    const float radius = ball_radius(caster->vehicles, wheel);
    const kp_vec3 hub = kpi_wheel_hub(vehicle, wheel, chassis);
    const kp_vec3 arm = kpi_add(hub, kpi_offset(chassis->position, other->position));
    const kp_vec3 velocity =
        kpi_sub(kpi_body_velocity_at(chassis, hub), kpi_body_velocity_at(other, arm));
    const float other_speeds =
        fabsf(wheel->motion.compression_speed) + kpi_length(other->angular) * radius;
    return (struct wheel_ball){{{.crown = 1, .rounding = radius, .bound = radius}, hub, {0, 1, 0}},
                               kpi_scale(velocity, caster->dt),
                               NEARBY_MARGIN + other_speeds * caster->dt};
}

// The wheels near a conveyor have moving ground, although its body may be still.
static void find_near_conveyor(const struct kpi_wheel_caster *caster, struct kpi_vehicle *vehicle,
                               const struct kpi_shape *shape)
{
    const struct kpi_scene *scene = caster->scene;
    if (!kpi_shape_stops_wheels(scene, shape, vehicle)) {
        return;
    }
    struct kpi_solid solid =
        kpi_shape_solid(scene, shape, kpi_body_at(scene, vehicle->body)->position);
    solid.slots &= kpi_shape_conveying_slots(scene, shape);
    for (uint32_t i = 0; i < vehicle->wheel_count && solid.slots != 0; i++) {
        const struct kpi_wheel *wheel = kpi_wheel_at(caster->vehicles, vehicle, i);
        const struct wheel_ball ball =
            ball_of_wheel(caster, vehicle, wheel, kpi_body_at(scene, shape->body));
        if (!wheel->released && (wheel->from_host & KPI_HOST_ROAD) == 0 &&
            clearance_from_solid(&ball, &solid) < 0) {
            vehicle->moving_ground |= 1U << i;
            vehicle->wheel_news |= KPI_WHEELS_BUSY;
        }
    }
}

KPI_INLINE void look_for_conveyor(const struct kpi_wheel_caster *caster,
                                  struct kpi_vehicle *vehicle, uint32_t shape)
{
    if ((kpi_shape_at(caster->scene, shape)->flags & KPI_SHAPE_MAY_CONVEY) != 0) {
        find_near_conveyor(caster, vehicle, kpi_shape_at(caster->scene, shape));
    }
}

static bool find_near_body(const struct kpi_wheel_caster *caster, struct kpi_vehicle *vehicle,
                           uint32_t index, float (*clearances)[KPI_MOST_NEARBY])
{
    const struct kpi_body *chassis = kpi_body_at(caster->scene, vehicle->body);
    const struct kpi_body *other = kpi_body_at(caster->scene, index);
    const struct kpi_vehicle *rival = kpi_wheels_rival(caster, vehicle, other);
    if ((other->flags & KPI_BODY_ONE_WAY) != 0 ||
        body_is_beside(chassis, other, rival != NULL, caster->dt)) {
        return false;
    }
    for (uint32_t i = other->first_shape; i != KPI_NONE; i = kpi_shape_at(caster->scene, i)->next) {
        look_for_conveyor(caster, vehicle, i);
    }
    bool any = false;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        struct kpi_wheel *wheel = kpi_wheel_at(caster->vehicles, vehicle, i);
        const struct wheel_ball ball = ball_of_wheel(caster, vehicle, wheel, other);
        const float clearance = kpi_min(
            clearance_from_shapes(caster, vehicle, &ball, other),
            rival != NULL ? clearance_from_wheels(caster, chassis->position, &ball, rival) : 1);
        if (clearance < 0 && !wheel->released && (wheel->from_host & KPI_HOST_ROAD) == 0) {
            list_nearby(wheel, clearances[i], index, clearance);
            vehicle->moving_ground |= kpi_body_is_still(other) ? 0 : 1U << i;
            any = true;
        }
    }
    return any;
}

// Only wheels that were followed through the last step have anything to forget.
static void forget_last_step(const struct kpi_vehicles *vehicles, struct kpi_vehicle *vehicle)
{
    for (uint32_t left = vehicle->followed; left != 0; left &= left - 1) {
        kpi_wheel_forget_touches(kpi_wheel_at(vehicles, vehicle, kpi_lowest_bit(left)));
    }
    vehicle->moving_ground = vehicle->followed = vehicle->wheel_news = 0;
}

bool kpi_vehicle_find_nearby(const struct kpi_wheel_caster *caster, struct kpi_vehicle *vehicle)
{
    float clearances[KP_MAX_WHEELS][KPI_MOST_NEARBY];
    bool any = false;
    forget_last_step(caster->vehicles, vehicle);
    for (uint32_t left = vehicle->host_wheels; left != 0; left &= left - 1) {
        const struct kpi_wheel *wheel =
            kpi_wheel_at(caster->vehicles, vehicle, kpi_lowest_bit(left));
        if (!wheel->released &&
            kpi_length_squared(kpi_host_wheel_of(caster->vehicles, wheel)->road.velocity) > 0) {
            vehicle->moving_ground |= 1U << kpi_lowest_bit(left);
        }
    }
    for (uint32_t i = kpi_body_at(caster->scene, vehicle->body)->first_pair;
         i != KPI_NONE && vehicle->wheel_count > 0;) {
        const struct kpi_pair *pair = kpi_pair_at(caster->broad, i);
        const uint32_t end = kpi_pair_end(pair, vehicle->body);
        if (pair->near && pair->shape == KPI_NONE) {
            any |= find_near_body(caster, vehicle, pair->body[1 - end], clearances);
        } else if (pair->near) {
            look_for_conveyor(caster, vehicle, pair->shape);
        }
        i = pair->next[end];
    }
    return any || vehicle->moving_ground != 0;
}

void kpi_vehicle_wake_nearby(const struct kpi_wheel_caster *caster,
                             const struct kpi_vehicle *vehicle)
{
    struct kpi_scene *scene = caster->scene;
    for (uint32_t left = vehicle->moving_ground; left != 0; left &= left - 1) {
        const struct kpi_wheel *wheel =
            kpi_wheel_at(caster->vehicles, vehicle, kpi_lowest_bit(left));
        for (uint32_t i = 0; i < kpi_wheel_nearby_count(wheel); i++) {
            const struct kpi_body *body = kpi_body_at(scene, wheel->nearby[i]);
            if (body->type == KP_BODY_DYNAMIC && !kpi_body_is_awake(scene, wheel->nearby[i])) {
                kpi_body_wake(scene, wheel->nearby[i]);
            } else if (body->type != KP_BODY_DYNAMIC && kpi_body_is_moving(body)) {
                kpi_body_edit(scene, vehicle->body)->flags |= KPI_BODY_RESTLESS;
            }
        }
    }
}
