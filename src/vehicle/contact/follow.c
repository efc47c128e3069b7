// Each plane that a wheel touches can push on it in two ways:
//
// - Through the tire's spring, if it faces the tread. All such planes of one obstacle are combined
//   into one. The obstacle that carries most is the wheel's ground, and goes to the kernel.
// - Rigidly, once the tire has given all that it can: a third of its radius at the tread, where the
//   rim is behind it, and nothing at the sidewall.
#include "vehicle/contact/follow.h"

#include "math/functions.h"
#include "vehicle/contact/single_plane.h"
#include "vehicle/contact/spans.h"
#include "vehicle/host_wheel.h"

// In a search along its way, a tire moves by at most this share of its reach at a time.
#define SWEEP_SHARE 0.7F
enum {
    MOST_SWEEP_STEPS = 16
};

// The tread of a torus goes on up to 72 degrees of lean.
#define TORUS_SINE_SQUARED 0.9F

#define SAME_PLANE_COSINE 0.95F
#define SUPPORT_COSINE 0.1F // With the strut, of a plane that holds a wheel up.

// Of its radius, under the weight that a tire carries. Half of this would make energy.
#define ORDINARY_DEFLECTION 0.03F

struct follower {
    struct kpi_wheel_probe probe;
    struct kpi_wheel_solver *solver;
    struct kpi_wheel_entry *entry;
    float time; // s since the step began.
    kp_vec3 displacement;
    struct kpi_motion velocity; // Of the chassis.
    uint32_t index;             // Of the wheel.
    kp_vec3 hub_velocity;
    uint32_t room; // For more contacts of this wheel.
};

// What the tread presses on.
struct tread {
    struct kpi_wheel_plane plane;
    struct kpi_wheel_obstacle obstacle;
    float claim; // m of depth, less what the obstacle would give way.
};

// Null unless the wheel is on the host's road.
static const kp_wheel_road *host_road_of(const struct kpi_wheel_probe *probe)
{
    return (probe->wheel->from_host & KPI_HOST_ROAD) != 0
               ? &kpi_host_wheel_of(probe->caster->vehicles, probe->wheel)->road
               : NULL;
}

static struct kpi_wheel_obstacle obstacle_of(const struct follower *follower,
                                             const struct kpi_body *body)
{
    const struct kpi_solver_bodies *bodies = follower->solver->bodies;
    const struct kpi_scene *scene = follower->probe.caster->scene;
    struct kpi_wheel_obstacle obstacle = {body,
                                          KPI_FIXED_BODY,
                                          kpi_offset(body->position, follower->probe.origin),
                                          KPI_IDENTITY,
                                          {body->linear, 0, body->angular, 0}};
    if (body->type == KP_BODY_DYNAMIC) {
        const uint32_t index = obstacle.solver_index = body->solver_index;
        const kp_quat start = kpi_quat_multiply(body->rotation, body->principal);
        obstacle.center = kpi_add(obstacle.center, bodies->displacement[index].linear);
        obstacle.turn = kpi_quat_multiply(bodies->frames[index].rotation, kpi_quat_inverse(start));
        obstacle.velocity = bodies->velocity[index];
        return obstacle;
    }
    if ((body->flags & KPI_BODY_PROXY) != 0) {
        // It moves as its mesh does under the wheel.
        const kp_vec3 patch = kpi_add_scaled(follower->probe.tire.hub, follower->probe.axes.z,
                                             -follower->probe.def->radius);
        obstacle.velocity = (struct kpi_motion){
            .linear = scene->deformables->velocity(
                scene->deformables, kpi_shape_at(scene, body->first_shape)->deformable - 1,
                kpi_displace(body->position, kpi_add(kpi_sub(patch, obstacle.center),
                                                     kpi_negate(follower->displacement))))};
    }
    obstacle.center = kpi_add_scaled(obstacle.center, obstacle.velocity.linear, follower->time);
    obstacle.turn = kpi_quat_of_turn(kpi_scale(obstacle.velocity.angular, follower->time));
    return obstacle;
}

static kp_vec3 obstacle_velocity_at(const struct kpi_wheel_obstacle *obstacle, kp_vec3 point)
{
    return kpi_add(obstacle->velocity.linear,
                   kpi_cross(obstacle->velocity.angular, kpi_sub(point, obstacle->center)));
}

static struct kpi_contact_end end_on_obstacle(const struct follower *follower,
                                              const struct kpi_wheel_obstacle *obstacle,
                                              const struct kpi_wheel_plane *plane, kp_vec3 point)
{
    // A chassis goes straight in a substep, so it must follow the chord of turning ground, as far
    // as it turns with that. It does not turn with a stone that spins under its tire.
    const kp_vec3 orbit = kpi_cross(follower->velocity.angular, kpi_negate(obstacle->center));
    const kp_vec3 chord =
        kpi_cross(obstacle->velocity.angular, kpi_scale(orbit, follower->solver->h / 2));
    const bool solved = obstacle->solver_index != KPI_FIXED_BODY;
    kp_vec3 carried = solved ? chord : kpi_add(chord, obstacle_velocity_at(obstacle, point));
    if (plane->shape != KPI_NONE && plane->slot != KPI_SLOT_OF_A_TIRE) {
        const struct kpi_scene *scene = follower->probe.caster->scene;
        const struct kpi_shape *shape = kpi_shape_at(scene, plane->shape);
        const uint32_t material = kpi_shape_material(scene, shape, plane->slot);
        carried =
            kpi_add(carried, kpi_surface_velocity(scene, shape, material, plane->touch.normal));
    }
    return (struct kpi_contact_end){obstacle->solver_index, kpi_sub(point, obstacle->center),
                                    carried};
}

static float tread_sine_squared(const struct kpi_wheel_probe *probe)
{
    return probe->def->cast == KP_CAST_TORUS ? TORUS_SINE_SQUARED : KPI_TREAD_SINE_SQUARED;
}

// From 1 for a plane that the middle of the tread faces, to 0 and below for one at the sidewall.
static float tread_share(const struct kpi_wheel_probe *probe, const struct kpi_wheel_plane *plane)
{
    const float sine = kpi_dot(plane->touch.normal, probe->tire.axle);
    if (plane->slot == KPI_SLOT_OF_A_TIRE) {
        return 0;
    }
    return probe->def->cast == KP_CAST_RAY ? 1 : 1 - sine * sine / tread_sine_squared(probe);
}

static float friction_against(const struct kpi_wheel_probe *probe,
                              const struct kpi_wheel_plane *plane, uint32_t kind)
{
    const struct kpi_scene *scene = probe->caster->scene;
    const struct kpi_vehicles *vehicles = probe->caster->vehicles;
    if (plane->slot == KPI_SLOT_OF_A_TIRE) {
        return KPI_DEFAULT_FRICTION;
    }
    const kp_wheel_road *road = host_road_of(probe);
    const struct kpi_material *material = kpi_material_at(
        scene, road != NULL
                   ? 0
                   : kpi_shape_material(scene, kpi_shape_at(scene, plane->shape), plane->slot));
    if (kind == KPI_CONTACT_SIDEWALL) {
        return sqrtf(KPI_DEFAULT_FRICTION * material->friction);
    }
    return kpi_wheel_tire(vehicles, probe->wheel)->def.pdx1 *
           (road != NULL ? road->grip : material->grip) *
           kpi_wheel_type_at(&vehicles->wheel_types, probe->wheel->type)->tuning.grip;
}

// A contact can build up only the force that its lighter end takes in one substep. A loose body
// borrows inertia for that (solver/pressed.c), but a wheel cannot. So a contact with another tire
// starts from the force that an ordinary one has at its depth, and the solve takes back what is too
// much. Bodywork gives way, and is left to do so.
static float warm_impulse_against(const struct follower *follower,
                                  const struct kpi_wheel_obstacle *obstacle,
                                  const struct kpi_wheel_plane *plane, float depth)
{
    const struct kpi_wheel_probe *probe = &follower->probe;
    if (obstacle->solver_index == KPI_FIXED_BODY || plane->slot != KPI_SLOT_OF_A_TIRE) {
        return 0;
    }
    const float weights = kpi_min(depth / probe->def->radius, KPI_RIM_SHARE) / ORDINARY_DEFLECTION;
    return weights * probe->wheel->masses.carried * KPI_STANDARD_GRAVITY * follower->solver->h;
}

// `point` is where the plane was touched, from the hub of that time.
static void add_contact(struct follower *follower, const struct kpi_wheel_obstacle *obstacle,
                        const struct kpi_wheel_plane *plane, uint32_t kind, float depth,
                        kp_vec3 point)
{
    const struct kpi_wheel_probe *probe = &follower->probe;
    if (follower->room == 0) {
        return;
    }
    follower->room--;
    follower->entry->contact_count++;
    const kp_vec3 radial = kpi_flatten(point, probe->tire.axle);
    const kp_vec3 rolled = kind == KPI_CONTACT_SIDEWALL
                               ? radial
                               : kpi_scale(kpi_unit_or(radial, KPI_ZERO), probe->def->radius);
    // The more a tire leans, the less it can give. So its rim acts as if it were farther aside.
    const float sine = kpi_dot(plane->touch.normal, probe->tire.axle);
    if (kind == KPI_CONTACT_RIM && probe->def->cast != KP_CAST_RAY) {
        point = kpi_add_scaled(point, kpi_flatten(probe->tire.axle, plane->touch.normal),
                               -2 * sine * KPI_RIM_SHARE * probe->def->radius /
                                   tread_sine_squared(probe));
    }
    // Both ends are at one place. A body that can turn is pushed on its own surface.
    const kp_vec3 place = obstacle->solver_index != KPI_FIXED_BODY
                              ? plane->touch.point
                              : kpi_add(probe->tire.hub, point);
    follower->solver->contacts[follower->solver->contact_count++] = (struct kpi_wheel_contact){
        .wheel = follower->index,
        .kind = kind,
        .shape = plane->shape,
        .other = end_on_obstacle(follower, obstacle, plane, place),
        .normal = kpi_unapply(&probe->axes, plane->touch.normal),
        .arm = kpi_unapply(&probe->axes, place),
        .axle = kpi_unapply(&probe->axes, probe->tire.axle),
        .per_spin = kpi_unapply(&probe->axes, kpi_cross(probe->tire.axle, rolled)),
        .depth = depth,
        .warm_impulse = warm_impulse_against(follower, obstacle, plane, depth),
        .friction = friction_against(probe, plane, kind)};
}

// The planes that a wheel is about to strike, with the points from its hub.
struct rigid_planes {
    uint32_t count;
    struct kpi_wheel_plane items[KPI_MOST_PLANES];
    kp_vec3 points[KPI_MOST_PLANES];
};

// How far the tire is in a plane beyond what it can give, in m.
static float rigid_depth(const struct kpi_wheel_probe *probe, const struct kpi_wheel_plane *plane)
{
    const float share = tread_share(probe, plane);
    const float give = KPI_RIM_SHARE * probe->def->radius + probe->wheel->motion.overlap;
    return plane->touch.depth - give * kpi_max(share, 0);
}

// `planes` were found with the hub at `hub`, and matter if they are struck after a `shift`.
static void keep_rigid_planes(const struct kpi_wheel_probe *probe,
                              const struct kpi_wheel_planes *planes, kp_vec3 hub, kp_vec3 shift,
                              struct rigid_planes *rigid)
{
    for (uint32_t i = 0; i < planes->count; i++) {
        const struct kpi_wheel_plane *plane = &planes->items[i];
        // A wheel that has just been put down is first given the chance to rise on its strut.
        if (rigid_depth(probe, plane) - kpi_dot(shift, plane->touch.normal) < -KPI_TIRE_MARGIN ||
            (probe->wheel->motion.placed == 0 && tread_share(probe, plane) > 0)) {
            continue;
        }
        uint32_t place = 0;
        while (place < rigid->count &&
               kpi_dot(rigid->items[place].touch.normal, plane->touch.normal) < SAME_PLANE_COSINE) {
            place++;
        }
        if (place < KPI_MOST_PLANES) {
            rigid->items[place] = *plane;
            rigid->points[place] = kpi_sub(plane->touch.point, hub);
            rigid->count = kpi_max_u32(rigid->count, place + 1);
        }
    }
}

// The plane of an edge ahead is steeper than the way over that edge. So rigid contacts take the
// planes of the place where the substep would end. The tire goes there in steps that are too short
// to pass through anything.
static void sweep_rigid_planes(const struct kpi_wheel_probe *probe,
                               const struct kpi_wheel_obstacle *obstacle, kp_vec3 escape,
                               kp_vec3 shift, struct rigid_planes *rigid)
{
    const float share = kpi_max(kpi_length(shift) / probe->def->radius,
                                fabsf(kpi_dot(shift, probe->tire.axle)) /
                                    kpi_tire_reach(&probe->tire, probe->tire.axle));
    const uint32_t steps = 1 + (uint32_t)kpi_min(share / SWEEP_SHARE, MOST_SWEEP_STEPS - 1);
    for (uint32_t i = 1; i <= steps; i++) {
        const kp_vec3 part = kpi_scale(shift, (float)i / (float)steps);
        const kp_vec3 hub = kpi_add(kpi_add(probe->tire.hub, part), escape);
        struct kpi_wheel_planes planes;
        (void)kpi_wheel_find_planes(probe, obstacle, hub, &planes);
        escape = kpi_add(escape, planes.escape);
        keep_rigid_planes(probe, &planes, kpi_add(hub, planes.escape), part, rigid);
    }
}

static bool planes_hold_up(const struct kpi_wheel_probe *probe,
                           const struct kpi_wheel_planes *planes)
{
    bool holds = false;
    for (uint32_t i = 0; i < planes->count; i++) {
        holds |= kpi_dot(planes->items[i].touch.normal, probe->axes.z) > SUPPORT_COSINE;
    }
    return holds;
}

// Finds the planes where the wheel is now, and adds the rigid contacts of the substep.
static void meet_obstacle(struct follower *follower, const struct kpi_wheel_obstacle *obstacle,
                          struct kpi_wheel_planes *planes)
{
    const struct kpi_wheel_probe *probe = &follower->probe;
    const kp_vec3 hub = probe->tire.hub;
    const kp_vec3 shift = kpi_scale(
        kpi_sub(follower->hub_velocity, obstacle_velocity_at(obstacle, hub)), follower->solver->h);
    const bool is_ray = probe->def->cast == KP_CAST_RAY;
    const bool is_soft = obstacle->body != NULL && (obstacle->body->flags & KPI_BODY_PROXY) != 0;
    bool sweeps = false;
    planes->count = 0;
    if (host_road_of(probe) != NULL) {
        *planes = kpi_wheel_plane_of_road(probe, host_road_of(probe), follower->time);
    } else if (is_ray || is_soft) {
        const float ahead =
            probe->wheel->motion.rest_deflection + KPI_LOOK_AHEAD + kpi_length(shift);
        (void)kpi_wheel_cast_for_plane(probe, obstacle, ahead + (is_ray ? probe->def->radius : 0),
                                       planes);
    } else {
        // A hub that is under the ground finds it from above.
        const bool outside = kpi_wheel_find_planes(probe, obstacle, hub, planes);
        const bool buried = !(outside && planes_hold_up(probe, planes)) &&
                            kpi_wheel_cast_for_plane(probe, obstacle, 0, planes);
        sweeps = !buried && outside && kpi_length(shift) > KPI_TIRE_MARGIN;
    }
    // Here a soft body cannot yield, so a rigid contact would make energy. It meets the rim itself.
    if (is_soft) {
        return;
    }
    struct rigid_planes rigid;
    rigid.count = 0;
    keep_rigid_planes(probe, planes, hub, shift, &rigid);
    if (sweeps && (rigid.count > 0 || (follower->entry->soft >> follower->index & 1U) == 0)) {
        rigid.count = 0;
        sweep_rigid_planes(probe, obstacle, planes->escape, shift, &rigid);
    }
    for (uint32_t i = 0; i < rigid.count; i++) {
        const struct kpi_wheel_plane *plane = &rigid.items[i];
        add_contact(follower, obstacle, plane,
                    tread_share(probe, plane) > 0 ? KPI_CONTACT_RIM : KPI_CONTACT_SIDEWALL,
                    rigid_depth(probe, plane), rigid.points[i]);
    }
}

// Returns false if no plane faces the tread.
static bool find_tread(struct follower *follower, const struct kpi_wheel_obstacle *obstacle,
                       struct tread *tread)
{
    struct kpi_wheel_planes planes;
    meet_obstacle(follower, obstacle, &planes);
    bool any = false;
    for (uint32_t i = 0; i < planes.count; i++) {
        const struct kpi_wheel_plane *plane = &planes.items[i];
        if (tread_share(&follower->probe, plane) <= 0) {
            continue;
        }
        if (!any) {
            tread->plane = *plane;
        } else if (kpi_tire_touch_combine(&tread->plane.touch, &plane->touch) > 0.5F) {
            tread->plane.shape = plane->shape;
            tread->plane.slot = plane->slot;
        }
        any = true;
    }
    if (any) {
        const struct kpi_tire_touch *touch = &tread->plane.touch;
        const float h = follower->solver->h;
        const float yields =
            kpi_wheel_tire_rate(follower->probe.caster->vehicles, follower->probe.wheel) * h * h *
            follower->solver->bodies->frames[obstacle->solver_index].inverse_mass;
        tread->obstacle = *obstacle;
        tread->claim = touch->depth > 0 ? touch->depth / (1 + yields) : touch->depth;
    }
    return any;
}

void kpi_wheel_take_material(struct kpi_wheel *wheel, const struct kpi_scene *scene, uint32_t slot)
{
    wheel->ground_material =
        kpi_shape_material(scene, kpi_shape_at(scene, wheel->ground_shape), slot);
    wheel->ground.grip = kpi_material_at(scene, wheel->ground_material)->grip;
    wheel->ground.rolling = kpi_material_at(scene, wheel->ground_material)->rolling_resistance;
}

// `tread` is null in the air.
static void set_ground(const struct follower *follower, const struct tread *tread,
                       struct kpi_ground_contact *contact)
{
    const struct kpi_wheel_probe *probe = &follower->probe;
    struct kpi_wheel *wheel = probe->wheel;
    if (contact != NULL) {
        *contact = (struct kpi_ground_contact){0};
    }
    if (tread == NULL) {
        kpi_wheel_lose_ground(wheel, probe->axes.z, probe->def->radius);
        return;
    }
    const struct kpi_tire_touch *touch = &tread->plane.touch;
    wheel->ground_shape = tread->plane.shape;
    const kp_wheel_road *road = host_road_of(probe);
    if (road != NULL) {
        wheel->ground_material = 0;
        wheel->ground.grip = road->grip;
        wheel->ground.rolling = road->rolling_resistance;
    } else {
        kpi_wheel_take_material(wheel, probe->caster->scene, tread->plane.slot);
    }
    wheel->ground.normal = touch->normal;
    wheel->ground.offset = kpi_wheel_patch_offset(probe, touch);
    const kp_vec3 tip = kpi_add(probe->tire.hub, kpi_apply(&probe->axes, wheel->ground.offset));
    wheel->ground.plane = touch->depth - wheel->motion.rest_deflection +
                          kpi_dot(touch->normal, kpi_add(tip, follower->displacement));
    const struct kpi_body *body = tread->obstacle.body;
    if (contact != NULL && road != NULL) {
        contact->end.carried = road->velocity;
    } else if (contact != NULL && body != NULL) {
        const kp_vec3 patch =
            kpi_add_scaled(tip, touch->normal, touch->depth - wheel->motion.rest_deflection);
        contact->end = end_on_obstacle(follower, &tread->obstacle, &tread->plane, patch);
        contact->normal = touch->normal;
        contact->sharers = (float)body->riding_points;
        contact->deformable_impulse =
            (body->flags & KPI_BODY_PROXY) != 0 ? &wheel->deformable_impulse : NULL;
    } else if (contact != NULL) {
        contact->end = end_on_obstacle(follower, &tread->obstacle, &tread->plane, tip);
    }
}

// `contact` is null unless a body or surface near the wheel moves.
static void follow_wheel(struct follower *follower, struct kpi_ground_contact *contact)
{
    const struct kpi_wheel_probe *probe = &follower->probe;
    struct tread treads[1 + KPI_MOST_NEARBY];
    struct kpi_wheel_obstacle world = KPI_STILL_WORLD;
    world.velocity.linear = host_road_of(probe) != NULL ? host_road_of(probe)->velocity : KPI_ZERO;
    uint32_t count = find_tread(follower, &world, &treads[0]);
    uint32_t best = 0;
    for (uint32_t i = 0; i < kpi_wheel_nearby_count(probe->wheel); i++) {
        const struct kpi_body *body = kpi_body_at(probe->caster->scene, probe->wheel->nearby[i]);
        if (kpi_body_is_still(body)) {
            continue;
        }
        const struct kpi_wheel_obstacle obstacle = obstacle_of(follower, body);
        if (kpi_length(obstacle.center) < KPI_FARTHEST &&
            find_tread(follower, &obstacle, &treads[count])) {
            best = treads[count].claim > treads[best].claim ? count : best;
            count++;
        }
    }
    set_ground(follower, count > 0 ? &treads[best] : NULL, contact);
    for (uint32_t i = 0; i < count; i++) {
        const struct tread *tread = &treads[i];
        const struct kpi_body *body = tread->obstacle.body;
        const float depth = tread->plane.touch.depth - probe->wheel->motion.overlap;
        // A deformable mesh learns only of the forces of wheels whose ground it is.
        if (i != best && depth > 0 && probe->wheel->motion.placed != 0 &&
            (body == NULL || (body->flags & KPI_BODY_PROXY) == 0)) {
            add_contact(follower, &tread->obstacle, &tread->plane, KPI_CONTACT_TREAD, depth,
                        kpi_sub(tread->plane.touch.point, probe->tire.hub));
        }
    }
}

// Adds the wheel's share of what presses into the span ahead of it, or behind. What is still
// counts only if it `is_near`.
static void follow_span(struct follower *follower, bool ahead, bool is_near)
{
    const struct kpi_wheel_probe *probe = &follower->probe;
    const struct kpi_vehicles *vehicles = probe->caster->vehicles;
    const uint32_t next = kpi_belt_neighbour(vehicles, probe->vehicle, follower->index, ahead);
    for (uint32_t i = !is_near; next != KPI_NONE && i <= kpi_wheel_nearby_count(probe->wheel);
         i++) {
        const struct kpi_body *body =
            i > 0 ? kpi_body_at(probe->caster->scene, probe->wheel->nearby[i - 1]) : NULL;
        if (body != NULL && (kpi_body_is_still(body) || (body->flags & KPI_BODY_PROXY) != 0)) {
            continue;
        }
        const struct kpi_wheel_obstacle obstacle =
            body != NULL ? obstacle_of(follower, body) : KPI_STILL_WORLD;
        struct kpi_wheel_plane plane;
        if (kpi_length(obstacle.center) < KPI_FARTHEST &&
            kpi_span_touch(probe, &obstacle, kpi_wheel_at(vehicles, probe->vehicle, next), ahead,
                           &plane)) {
            add_contact(follower, &obstacle, &plane, KPI_CONTACT_TREAD, plane.touch.depth,
                        kpi_scale(plane.touch.normal, -probe->def->radius));
        }
    }
}

static void aim_at_wheel(struct follower *follower, uint32_t index)
{
    struct kpi_wheel_probe *probe = &follower->probe;
    struct kpi_wheel *wheel = kpi_wheel_at(probe->caster->vehicles, probe->vehicle, index);
    const struct kpi_wheel_type *type =
        kpi_wheel_type_at(&probe->caster->vehicles->wheel_types, wheel->type);
    const kp_vec3 hub =
        kpi_sub(kpi_wheel_path(wheel), kpi_vehicle_center(probe->vehicle, follower->entry->body));
    follower->index = index;
    follower->room = KPI_WHEEL_CONTACTS;
    probe->wheel = wheel;
    probe->def = &type->def;
    probe->tire = (struct kpi_tire_solid){
        kpi_tire_shape_of(&type->def, type->def.radius + wheel->motion.rest_deflection),
        kpi_apply(&probe->axes, hub), kpi_apply(&probe->axes, kpi_wheel_axle(wheel, type))};
    follower->hub_velocity = kpi_add_scaled(
        kpi_add(follower->velocity.linear, kpi_cross(follower->velocity.angular, probe->tire.hub)),
        probe->axes.z, wheel->motion.compression_speed);
}

static void follow_vehicle(struct follower *follower, struct kpi_wheel_entry *entry)
{
    const struct kpi_solver_bodies *bodies = follower->solver->bodies;
    struct kpi_wheel_probe *probe = &follower->probe;
    const struct kpi_vehicle *vehicle = probe->vehicle = entry->vehicle;
    follower->entry = entry;
    follower->displacement = bodies->displacement[entry->solver_index].linear;
    follower->velocity = bodies->velocity[entry->solver_index];
    probe->origin = kpi_displace(entry->body->position, follower->displacement);
    probe->rotation = kpi_wheel_entry_rotation(entry, bodies);
    probe->axes = kpi_matrix_of(probe->rotation);
    struct kpi_ground_contact *contact =
        &follower->solver->ground_contacts[entry->first_ground_contact];
    const uint32_t tracked = kpi_tracked_wheels(&vehicle->tracks);
    const bool has_spans = tracked != 0 && kpi_length(follower->displacement) < KPI_FARTHEST;
    const struct kpi_near_spans near =
        has_spans ? kpi_spans_near_still(probe) : (struct kpi_near_spans){0, 0};
    for (uint32_t left = vehicle->followed & (near.ahead | near.behind | ~entry->standing);
         left != 0; left &= left - 1) {
        const uint32_t index = kpi_lowest_bit(left);
        const bool moving = (vehicle->moving_ground >> index & 1U) != 0;
        aim_at_wheel(follower, index);
        // A wheel that has blown up must not be looked for.
        const bool is_sane = kpi_length(probe->tire.hub) + kpi_length(follower->displacement) +
                                 kpi_length(follower->hub_velocity) <
                             KPI_FARTHEST;
        if (is_sane && (entry->standing >> index & 1U) == 0) {
            follow_wheel(follower, moving ? contact : NULL);
        } else if ((entry->standing >> index & 1U) == 0) {
            set_ground(follower, NULL, moving ? contact : NULL);
        }
        if (is_sane && (tracked >> index & 1U) != 0 && probe->wheel->motion.placed != 0 &&
            host_road_of(probe) == NULL) {
            follow_span(follower, true, (near.ahead >> index & 1U) != 0);
            follow_span(follower, false, (near.behind >> index & 1U) != 0);
        }
        contact += moving;
    }
}

void kpi_wheels_follow(struct kpi_wheel_solver *solver, float time)
{
    struct follower follower;
    follower.probe.caster = solver->caster;
    follower.probe.triangles = solver->kernels->triangles;
    follower.solver = solver;
    follower.time = time;
    solver->kernels->stand(solver);
    solver->contact_count = 0;
    for (uint32_t i = 0; i < solver->count && solver->follows; i++) {
        struct kpi_wheel_entry *entry = &solver->entries[i];
        entry->contact_count = 0;
        if (entry->vehicle->followed != entry->standing ||
            kpi_tracked_wheels(&entry->vehicle->tracks) != 0) {
            follow_vehicle(&follower, entry);
        }
    }
}
