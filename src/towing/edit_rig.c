// Teleporting a rig, and hitching.
#include "towing/edit_rig.h"

#include "collision/contact_walk.h"
#include "collision/ground.h"
#include "vehicle/support.h"

// A contact carries a body if its normal is within 60 degrees of the vehicle's up.
#define LEAST_CARRYING_COSINE 0.5F

// A rigid motion: what is at `from` goes to `to`, turned about it, and gains `boost`.
struct rig_move {
    kp_position from;
    kp_position to;
    kp_quat turn;
    kp_vec3 boost; // m/s
};

// Whether it has a wheel on the rig, and none on anything else.
static bool stands_on_rig(const struct kpi_core *core, const struct kpi_rig *rig,
                          const struct kpi_body *body)
{
    if (kpi_vehicle_of_body(body) == KPI_NONE) {
        return false;
    }
    const struct kpi_vehicle *vehicle =
        kpi_vehicle_at(kpi_vehicles_of(core), kpi_vehicle_of_body(body));
    bool any = false;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        const struct kpi_wheel *wheel = kpi_wheel_at(kpi_vehicles_of(core), vehicle, i);
        if (wheel->ground_shape != KPI_NONE && wheel->motion.load > 0) {
            if (kpi_rig_place(rig, kpi_shape_at(&core->scene, wheel->ground_shape)->body) ==
                KPI_NONE) {
                return false;
            }
            any = true;
        }
    }
    return any;
}

static bool pair_carries(const struct kpi_core *core, const struct kpi_pair *pair, uint32_t carrier,
                         kp_vec3 up)
{
    for (uint32_t i = pair->first_manifold; i != KPI_NONE;) {
        const struct kpi_manifold *manifold = kpi_manifold_at(&core->contacts, i);
        const float rise = kpi_dot(manifold->normal, up) * (manifold->body[0] == carrier ? 1 : -1);
        if (manifold->count > 0 && manifold->impulse > 0 && rise > LEAST_CARRYING_COSINE) {
            return true;
        }
        i = manifold->next;
    }
    return false;
}

// The order in which riders are found depends on the pairs' history, so nothing may depend on it.
static void add_riders(const struct kpi_core *core, struct kpi_rig *rig, kp_vec3 up)
{
    const struct kpi_scene *scene = &core->scene;
    for (uint32_t place = 0; place < rig->count; place++) {
        const uint32_t carrier = rig->bodies[place];
        for (uint32_t i = kpi_body_at(scene, carrier)->first_pair; i != KPI_NONE;) {
            const struct kpi_pair *pair = kpi_pair_at(&core->broad, i);
            const uint32_t other = pair->body[1 - kpi_pair_end(pair, carrier)];
            const struct kpi_body *body = kpi_body_at(scene, other);
            if (body->type == KP_BODY_DYNAMIC &&
                (pair_carries(core, pair, carrier, up) || stands_on_rig(core, rig, body))) {
                kpi_rig_extend(rig, scene, other);
            }
            i = pair->next[kpi_pair_end(pair, carrier)];
        }
    }
}

static kp_result find_movable_rig(const struct kpi_core *core, const struct kpi_vehicle *vehicle,
                                  struct kpi_rig *rig, kp_error *error)
{
    kpi_rig_find(rig, &core->scene, vehicle->body);
    add_riders(core, rig, kpi_vehicle_axes(vehicle, kpi_body_at(&core->scene, vehicle->body)).z);
    if (rig->too_large) {
        return KPI_FAIL(error, KP_ERROR_LIMIT, "the rig and its load have more than %u bodies",
                        KP_MAX_RIG_BODIES);
    }
    if (rig->anchor != KPI_NONE) {
        return KPI_FAIL(
            error, KP_ERROR_IN_USE,
            "the rig is joined to a body that is not dynamic; destroy that joint first");
    }
    return KP_OK;
}

// What joints and contacts remember in world axes turns too, so that they go on as they were.
static void turn_loads_of_body(const struct kpi_core *core, uint32_t index, kp_quat turn)
{
    const struct kpi_body *body = kpi_body_at(&core->scene, index);
    for (uint32_t i = body->first_link; i != KPI_NONE;) {
        const struct kpi_link *link = kpi_link_at(&core->scene, i);
        if ((link->flags & KPI_LINK_BINDS) != 0 && link->body[0] == index) {
            struct kpi_joint *joint = kpi_joint_at(kpi_joints_of(core), link->owner);
            joint->load = kpi_wrench_rotate(turn, joint->load);
            for (uint32_t bin = 0; bin <= KPI_LOAD_BINS; bin++) {
                joint->window.bins[bin] = kpi_wrench_rotate(turn, joint->window.bins[bin]);
            }
        }
        i = link->next[kpi_link_end(link, index)];
    }
    for (struct kpi_contact_walk at =
             kpi_contact_walk_of(&core->scene, &core->broad, &core->contacts, index);
         kpi_contact_walk_next(&at);) {
        struct kpi_manifold *manifold = at.manifold;
        if (manifold->body[0] == index) {
            manifold->normal = kpi_rotate(turn, manifold->normal);
            manifold->between = kpi_rotate(turn, manifold->between);
            manifold->friction_force = kpi_rotate(turn, manifold->friction_force);
            for (uint32_t k = 0; k < manifold->count; k++) {
                manifold->points[k].arm = kpi_rotate(turn, manifold->points[k].arm);
            }
        }
    }
}

static void move_rig_from(struct kpi_core *core, const struct kpi_rig *rig, uint32_t first,
                          const struct rig_move *move)
{
    for (uint32_t i = first; i < rig->count; i++) {
        struct kpi_body *body = kpi_body_edit(&core->scene, rig->bodies[i]);
        const kp_vec3 offset = kpi_offset(kpi_body_pose(body).position, move->from);
        const kp_pose pose = {kpi_displace(move->to, kpi_rotate(move->turn, offset)),
                              kpi_quat_multiply(move->turn, body->rotation)};
        body->linear = kpi_add(kpi_rotate(move->turn, body->linear), move->boost);
        body->angular = kpi_rotate(move->turn, body->angular);
        turn_loads_of_body(core, rig->bodies[i], move->turn);
        kpi_body_teleport(core, rig->bodies[i], &pose);
    }
}

static void move_rig(struct kpi_core *core, const struct kpi_rig *rig, const struct rig_move *move)
{
    move_rig_from(core, rig, 0, move);
}

static struct rig_move move_between(kp_pose from, kp_pose to)
{
    const kp_quat turn = kpi_quat_multiply(to.rotation, kpi_quat_inverse(from.rotation));
    return (struct rig_move){from.position, to.position, kpi_quat_unit(turn), KPI_ZERO};
}

kp_result kpi_rig_teleport(struct kpi_core *core, const struct kpi_vehicle *vehicle,
                           const kp_pose *pose, kp_error *error)
{
    struct kpi_rig rig;
    KPI_TRY(find_movable_rig(core, vehicle, &rig, error));
    const struct rig_move move =
        move_between(kpi_body_pose(kpi_body_at(&core->scene, vehicle->body)), *pose);
    move_rig(core, &rig, &move);
    return KP_OK;
}

// If the body at `first` is a trailer on a ball or a hitch, levels it about that, with all that is
// behind it.
static void level_trailer(struct kpi_core *core, const struct kpi_rig *rig, uint32_t first,
                          kp_vec3 up)
{
    const struct kpi_scene *scene = &core->scene;
    const struct kpi_body *body = kpi_body_at(scene, rig->bodies[first]);
    if (kpi_vehicle_of_body(body) == KPI_NONE || rig->links[first] == KPI_NONE) {
        return;
    }
    const struct kpi_joint *joint =
        kpi_joint_at(kpi_joints_of(core), kpi_link_at(scene, rig->links[first])->owner);
    if (joint->kind != KP_JOINT_BALL && (joint->flags & KPI_JOINT_HITCH) == 0) {
        return;
    }
    struct kpi_rig behind; // Only its list of bodies.
    bool is_behind[KP_MAX_RIG_BODIES] = {false};
    behind.count = 0;
    for (uint32_t i = first; i < rig->count && rig->links[i] != KPI_NONE; i++) {
        const struct kpi_link *link = kpi_link_at(scene, rig->links[i]);
        const uint32_t ahead = link->body[1 - kpi_link_end(link, rig->bodies[i])];
        is_behind[i] = i == first || is_behind[kpi_rig_place(rig, ahead)];
        if (is_behind[i]) {
            behind.bodies[behind.count++] = rig->bodies[i];
        }
    }
    const kp_vec3 anchor = joint->anchor[joint->body[0] == rig->bodies[first] ? 0 : 1];
    const kp_position ball = kpi_displace(body->position, kpi_body_arm(body, anchor));
    const kp_quat level = kpi_vehicle_level_rotation(
        kpi_vehicle_at(kpi_vehicles_of(core), kpi_vehicle_of_body(body)), body, up);
    const struct rig_move move =
        move_between((kp_pose){ball, body->rotation}, (kp_pose){ball, level});
    move_rig(core, &behind, &move);
}

// A rig that is levelled by the ground under its first body may reach into higher ground.
static void lift_out_of_ground(struct kpi_core *core, const struct kpi_rig *rig, kp_position open,
                               kp_vec3 up)
{
    float depth = 0;
    for (uint32_t i = 0; i < rig->count; i++) {
        const struct kpi_body *body = kpi_body_at(&core->scene, rig->bodies[i]);
        if ((body->flags & KPI_BODY_PROXY) == 0) {
            depth = kpi_max(depth, kpi_ground_depth(&core->scene, &core->broad, body, open, up));
        }
    }
    if (depth > 0) {
        move_rig(core, rig,
                 &(struct rig_move){open, kpi_displace(open, kpi_scale(up, depth)), KPI_IDENTITY,
                                    KPI_ZERO});
    }
}

// A body that stands for something else is set upright by what owns it. The rest of its rig
// follows.
static kp_vec3 right_leader(struct kpi_core *core, const struct kpi_vehicle *vehicle,
                            const struct kpi_rig *rig)
{
    struct kpi_scene *scene = &core->scene;
    const struct kpi_body *body = kpi_body_at(scene, vehicle->body);
    const kp_pose before = kpi_body_pose(body);
    const kp_vec3 sky = kpi_unit_or(kpi_negate(core->def.gravity), (kp_vec3){0, 1, 0});
    if ((body->flags & KPI_BODY_PROXY) != 0) {
        kpi_features_on_body(core, KPI_NEWS_UPRIGHT, vehicle->body);
        const struct rig_move move = move_between(before, kpi_body_pose(body));
        move_rig_from(core, rig, 1, &move);
        return sky;
    }
    const kp_vec3 up = kpi_vehicle_floor(
        kpi_vehicles_of(core), vehicle,
        kpi_body_support(scene, &core->broad, &core->contacts, vehicle->body, sky));
    const struct rig_move move =
        move_between(before, kpi_vehicle_upright_pose(kpi_vehicles_of(core), vehicle, scene, up));
    move_rig(core, rig, &move);
    return up;
}

kp_result kpi_rig_set_upright(struct kpi_core *core, const struct kpi_vehicle *vehicle,
                              kp_error *error)
{
    struct kpi_scene *scene = &core->scene;
    struct kpi_rig rig;
    KPI_TRY(find_movable_rig(core, vehicle, &rig, error));
    const kp_position open = kpi_body_at(scene, vehicle->body)->position;
    const kp_vec3 up = right_leader(core, vehicle, &rig);
    for (uint32_t i = 0; i < rig.count; i++) {
        struct kpi_body *body = kpi_body_edit(scene, rig.bodies[i]);
        level_trailer(core, &rig, i, up);
        body->linear = body->angular = KPI_ZERO;
        if (kpi_vehicle_of_body(body) != KPI_NONE) {
            kpi_vehicle_set_speed(kpi_vehicles_of(core),
                                  kpi_vehicle_at(kpi_vehicles_of(core), kpi_vehicle_of_body(body)),
                                  scene, 0);
        }
        if ((body->flags & KPI_BODY_PROXY) != 0) {
            kpi_features_on_body(core, KPI_NEWS_DRIVEN, rig.bodies[i]);
        }
    }
    lift_out_of_ground(core, &rig, open, up);
    return KP_OK;
}

// Sets the wheels of a vehicle that has been given more speed rolling faster by as much.
static void boost_wheels(const struct kpi_core *core, const struct kpi_body *body, kp_vec3 boost)
{
    const struct kpi_vehicle *vehicle =
        kpi_vehicle_at(kpi_vehicles_of(core), kpi_vehicle_of_body(body));
    const float gain = kpi_dot(boost, kpi_vehicle_axes(vehicle, body).x);
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        struct kpi_wheel *wheel = kpi_wheel_at(kpi_vehicles_of(core), vehicle, i);
        wheel->motion.spin +=
            wheel->released ? 0 : gain / kpi_wheel_def(kpi_vehicles_of(core), wheel)->radius;
    }
}

static kp_result line_up_trailer(struct kpi_core *core, const kp_hitch_def *def,
                                 const struct kpi_joint *hitch, kp_error *error)
{
    const struct kpi_scene *scene = &core->scene;
    const struct kpi_vehicle *vehicle =
        kpi_vehicle_at(kpi_vehicles_of(core), kpi_handle_index(def->trailer));
    struct kpi_rig rig;
    KPI_TRY(find_movable_rig(core, vehicle, &rig, error));
    if (kpi_rig_place(&rig, hitch->body[0]) != KPI_NONE) {
        return KPI_FAIL(error, KP_ERROR_INVALID,
                        "tower is joined to trailer or rides on it, so they cannot be lined up");
    }
    kp_pose ends[2];
    for (uint32_t i = 0; i < 2; i++) {
        const struct kpi_body *body = kpi_body_at(scene, hitch->body[i]);
        ends[i] = (kp_pose){kpi_displace(body->position, kpi_body_arm(body, hitch->anchor[i])),
                            kpi_quat_multiply(body->rotation, hitch->frame[i])};
    }
    struct rig_move move = move_between(ends[1], ends[0]);
    const struct kpi_body *trailer = kpi_body_at(scene, hitch->body[1]);
    if (trailer->type != KP_BODY_STATIC) {
        move.boost = kpi_sub(kpi_body_at(scene, hitch->body[0])->linear,
                             kpi_rotate(move.turn, trailer->linear));
    }
    // Its wheels, and those of the trailers behind it, stand on the ground; its load's do not.
    struct kpi_rig train;
    kpi_rig_find(&train, scene, vehicle->body);
    move_rig(core, &rig, &move);
    for (uint32_t i = 0; i < train.count; i++) {
        if (kpi_vehicle_of_body(kpi_body_at(scene, train.bodies[i])) != KPI_NONE) {
            boost_wheels(core, kpi_body_at(scene, train.bodies[i]), move.boost);
        }
    }
    return KP_OK;
}

kp_result kpi_hitch_create(struct kpi_core *core, const kp_hitch_def *def, uint32_t *out,
                           kp_error *error)
{
    struct kpi_joint made;
    KPI_TRY(kpi_hitch_make(&core->scene, kpi_vehicles_of(core), def, &made, error));
    KPI_TRY(kpi_joints_reserve(kpi_joints_of(core), &core->scene, 1, error));
    if ((def->flags & KP_HITCH_LINE_UP) != 0) {
        KPI_TRY(line_up_trailer(core, def, &made, error));
    }
    *out = kpi_joint_add(kpi_joints_of(core), &core->scene, &made);
    return KP_OK;
}
