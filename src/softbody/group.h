// Soft bodies that may touch in one step take their substeps together, as a group.
//
//   step { neighbours, drivers
//          → ticks of about 1/240 s { actuators, driveline, contacts
//                                     → substeps { beams, wheels → velocities → constraints → move
//                                     } } }
//
// All in this file is scratch, which lasts for one step.
#ifndef KPI_SOFTBODY_GROUP_H
#define KPI_SOFTBODY_GROUP_H

#include "base/pieces.h"
#include "base/sort.h"
#include "collision/blow.h"
#include "collision/manifold.h"
#include "joint/joint.h"
#include "softbody/kernels.h"
#include "vehicle/vehicle.h"

#define KPI_NODE_RADIUS 0.002F   // m that nodes keep from shapes.
#define KPI_NODE_MARGIN 0.02F    // m: nearer things get a contact even at rest.
#define KPI_SPEED_RESERVE 1.25F  // Of a speed: what it may grow to before contacts are found again.
#define KPI_SOFT_SLEEP_TIME 0.5F // s
#define KPI_RIM_COSINE 0.5F
#define KPI_WILDEST_CONTACT 2e3F // m/s: what meets faster is blowing up, and is not felt.

// A rigid body that is near the group, moved along with its substeps. The impulses that it takes
// are handed to the real one, whose step comes next.
struct kpi_partner {
    uint32_t body;
    bool moves;
    bool touched;
    kp_vec3 position; // m from the group's origin to its centre of mass.
    kp_quat rotation;
    kp_vec3 linear, angular;
    kp_vec3 acceleration;
    float mobility;                 // 1/kg; 0 unless it yields to nodes.
    struct kpi_matrix turning;      // The inverse inertia, in world axes.
    kp_vec3 impulse, twist;         // N s and N m s, so far.
    kp_vec3 impulse_sum, twist_sum; // Of those two, over the substeps.
    uint32_t first_support, support_count;
    float borne; // m/s that its supports have taken off its points, so far.
    struct kpi_blow blow;
    float rig_mass;  // kg of the rigid bodies in its rig, if that has a soft body; else 0.
    float soft_mass; // kg of the soft ones.
    kp_vec3 spin_up; // rad/s^2
};

// How a jointed partner's copy ended the step.
struct kpi_forecast {
    uint32_t body;
    float gain; // The share of its error that is learned.
    kp_vec3 linear, angular;
};

// What a rigid body's applied loads were, before those of soft bodies joined them for one step.
struct kpi_loan {
    uint32_t body;
    kp_vec3 force, torque;
    struct kpi_blow blow; // For its dents.
};

// A point at which a partner rests against something static.
struct kpi_bearer {
    kp_vec3 arm;
    kp_vec3 normal; // Out of the partner.
    float friction;
    float gap; // m, not negative.
};

// A wheel on which a partner stands: see struts.c.
struct kpi_strut {
    struct kpi_partner *partner;
    kp_vec3 arm;
    kp_vec3 normal; // Out of the ground.
    kp_vec3 free;   // The way that it rolls; zero if it is held.
    float thrust;   // N along that.
    float grip;
    float spring;    // N
    float rate;      // N/m,
    float tire_rate; // and once there is no room.
    float damping;   // N s/m
    float room;      // m to the bump stop.
};

// A shape that one member may meet; or, under its chassis' shape, the rim of a rigid wheel or the
// span of a track.
struct kpi_obstacle {
    const struct kpi_shape *shape;
    uint32_t index;              // The shape's.
    struct kpi_partner *partner; // Null if it is static.
    struct kpi_solid solid;      // From the member's origin.
    struct kpi_convex convex;    // Unless it has triangles.
    struct kpi_box box;
    float speed;   // m/s at most, of any of its points.
    kp_vec3 arm;   // m from its body's centre of mass, in that body's axes;
    kp_quat turn;  // and its own axes in those.
    kp_vec3 strut; // The way that a rim gives on its spring; zero for all else.
};

// A rim is rigid only across its strut. Along that, the wheel's tread takes the load.
KPI_INLINE bool kpi_obstacle_resists(const struct kpi_obstacle *obstacle, kp_vec3 normal)
{
    return fabsf(kpi_dot(obstacle->strut, normal)) < KPI_RIM_COSINE;
}

// A soft body, or a fragment that it has left behind, as the broad phase is asked about it.
struct kpi_region {
    struct kpi_box sweep; // All that it may touch in the step, in the world.
    uint32_t index;       // The soft body's.
};

// The beams of a member that meet things: see beam_contact.c.
struct kpi_solid_beams {
    uint64_t *keys;            // A region above a beam, sorted.
    uint32_t count;            // KPI_NONE until they are listed.
    struct kpi_box *boxes;     // Beside the keys: over the tick, from a frame that moves with it.
    struct kpi_beam_run *runs; // By region.
    uint32_t runs_tick, boxes_tick; // For which each was last found.
};

struct kpi_member {
    struct kpi_soft soft;
    uint32_t index;
    kp_vec3 offset; // m from the group's origin to its own.
    bool stopped;
    bool actuating;
    bool restless;
    struct kpi_soft_work work;
    float *clearances; // m that each node can go before it may touch an obstacle.
    uint32_t *spent;   // The nodes that have none left in this tick.
    uint32_t spent_count;
    float shove; // m that its obstacles may come in this tick.
    uint32_t first_obstacle, obstacle_count;
    struct kpi_solid_beams solid;

    const struct kpi_vehicle *vehicle;     // Or null.
    kp_vehicle_def settings;               // Its, or zero.
    struct kpi_driver *driver;             // Or null.
    struct kpi_driveline_lanes *driveline; // Or null.
    float brake, handbrake;
    float planar_speed; // m/s over what it stands on.
    float road_speed;   // m/s forward, over what it stands on.
    float keys[KP_MAX_COMMAND_KEY + 1];
};

// What is alike in all contacts. Its velocity is that of the nodes relative to what they touch.
struct kpi_touch {
    kp_vec3 normal; // Toward the nodes.
    float gap;      // m, kept up to date through the tick.
    float friction;
    float sliding_grip;
    kp_vec3 impulse; // N s on the nodes, over the tick.
    float pressing;  // N s along the normal.
};

// Whom to tell of a contact's impulse.
struct kpi_foothold {
    struct kpi_member *member;
    uint32_t node; // Or KPI_NONE.
    uint32_t shape, material;
    uint32_t report; // One more than its place in the scratch's `touches`, or 0.
    float approach;  // m/s as the tick began, if it has a report.
};

// One node on something static: by far the commonest contact.
struct kpi_node_contact {
    struct kpi_touch touch;
    struct kpi_row *velocity;
    struct kpi_foothold foothold;
};

// Up to four nodes, by their weights, against a partner or against nothing else.
struct kpi_soft_contact {
    struct kpi_touch touch;
    uint32_t count;
    struct kpi_row *velocities[4];
    float weights[4];
    float mobilities[4];
    struct kpi_partner *partner; // Or null.
    kp_vec3 arm;                 // m from its centre of mass.
    kp_vec3 conveying;           // m/s at which the surface that it meets runs.
    float held_friction;         // Of what a pinned partner rests on; negative if it is not pinned.
    struct kpi_foothold foothold;
};

// A contact that slides along a beam, and so is measured again in each substep.
struct kpi_crossing {
    uint32_t contact;
    const struct kpi_beam *beams[2]; // The second is null against a shape.
    const struct kpi_member *other;  // Whose that is.
    kp_vec3 point;                   // Otherwise: on the shape, from the member's origin.
};

// What a soft body, or one of its wheels, did to a shape in the step: see touches.c.
struct kpi_soft_touch {
    uint32_t body; // The proxy body.
    uint32_t shape;
    uint32_t wheel; // Or KPI_NONE.
    float gap;      // m: the least in the last tick.
    float impulse;  // N s
    float approach; // m/s: the fastest of those that took any.
    float hardest;  // N s: the most of one contact in one tick, which the next two are of.
    kp_vec3 normal; // From the soft body to the shape.
    kp_position point;
};

// A rigid wheel on a member: see treads.c.
struct kpi_tread {
    struct kpi_member *member;
    const uint32_t *nodes; // Of the triangle under it.
    kp_vec3 weights;
    kp_vec3 velocity;   // m/s of the tread there.
    kp_vec3 free;       // The way that it rolls; zero if it is held.
    float damping;      // N s/m across that,
    float free_damping; // and along it.
    float most;         // N that it may drag with.
    kp_vec3 drag;       // N s that it has lent in the last substep,
    kp_vec3 impulse;    // and in this step.
};

// Nodes of one member that may meet triangles of another, or of itself.
struct kpi_skin_pair {
    struct kpi_member *nodes, *triangles;
    uint32_t first, count; // In the scratch's `candidates`.
};

// Where arrays get more room.
struct kpi_room {
    struct kpi_memory *memory; // Null on a worker, which may not allocate.
    bool exceeded;
};

// What one worker steps its groups with, one after another. Arrays keep their room between steps.
struct kpi_group_scratch {
    struct kpi_room room;
    struct kpi_array keys;       // Of uint64_t, for whoever sorts.
    struct kpi_array candidates; // Of uint64_t: a node above a triangle.
    struct kpi_array supports;
    struct kpi_array struts;
    struct kpi_array obstacles;
    struct kpi_array skin_pairs;
    struct kpi_array treads;
    struct kpi_array crossings;
    struct kpi_array joints;   // Of kpi_soft_joint.
    struct kpi_array touches;  // Of all the groups that it has taken in this step.
    struct kpi_array ground;   // Of kpi_node_contact.
    struct kpi_array contacts; // Of kpi_soft_contact.
    struct kpi_arena arena;
    uint64_t most_taken;      // bytes, from that by one group.
    struct kpi_pieces groups; // Its share.
    struct kpi_group *held;   // The one that it has begun, or null.
    char apart[64];           // Keeps two workers off one cache line.
};

struct kpi_soft_scratch {
    struct kpi_room room;
    struct kpi_array neighbours;  // Of uint64_t: a rigid body above a soft body near it.
    struct kpi_array overlaps;    // Of uint64_t: two soft bodies, the lower above. Sorted.
    struct kpi_array regions;     // By rising soft body.
    const uint32_t *first_region; // By soft body, and one more for the end.
    struct kpi_array loans;
    struct kpi_array forecasts; // Of kpi_forecast.
    struct kpi_array touches;   // Of kpi_soft_touch.
    struct kpi_array keys;      // Of uint64_t, for whoever sorts.
    struct kpi_array workers;   // Of kpi_group_scratch.
    struct kpi_arena arena;
    struct kpi_group *groups; // Those that are awake, by their lowest members.
    uint32_t group_count;
};

struct kpi_softs {
    struct kpi_deformable_meshes deformables; // First, so that its functions can find the rest.
    bool rewound;                             // The rigid step is running.
    struct kpi_soft_store *store;             // The world's.
    struct kpi_soft_scratch scratch;
};

// The rest of the world, for one step.
struct kpi_soft_step {
    struct kpi_softs *softs;
    struct kpi_scene *scene;
    struct kpi_broad_phase *broad;
    struct kpi_contacts *contacts;
    struct kpi_events *events;
    const struct kpi_vehicles *vehicles;
    struct kpi_joints *joints;
    const struct kpi_soft_kernels *kernels;
    struct kpi_core *core; // Only for kpi_body_stop(), and for other features' loads.
    kp_vec3 gravity;
    kp_vec3 wind; // m/s
    float air_density;
    float hit_speed; // m/s
    float dt;
    uint32_t ticks;
    bool may_sleep;
};

// How far a group has got. Only loading, listing and colliding need room, and each can be repeated.
enum kpi_group_stage {
    KPI_GROUP_LOADING,
    KPI_GROUP_LISTING,
    KPI_GROUP_PROBING,
    KPI_GROUP_COLLIDING,
    KPI_GROUP_DONE
};

struct kpi_group {
    const struct kpi_soft_step *step;
    struct kpi_group_scratch *scratch;
    kp_position origin;
    const uint32_t *indices;    // Of its soft bodies, rising.
    struct kpi_member *members; // In that order.
    const uint32_t *places;     // Of each soft body among the members of its group.
    uint32_t count;
    uint32_t near_count;
    const uint64_t *near;         // Its members' neighbours, sorted.
    struct kpi_partner *partners; // By rising body. There is room for `near_count`.
    uint32_t partner_count;
    float still_time;  // s: the least of its members'.
    float shove;       // m that its fastest member or partner could push another in the step.
    uint32_t substeps; // Of a tick.
    float tick, h;     // s
    uint64_t cost;     // Its nodes and beams, times its substeps.
    enum kpi_group_stage stage;
    uint32_t ticks_done;
    bool reports;                      // Some shape in it or near it has KP_SHAPE_EVENTS.
    uint32_t first_touch, touch_count; // In its scratch.
};

// Adds an item that is not cleared, or returns null.
KPI_INLINE void *kpi_scratch_push(struct kpi_room *room, struct kpi_array *array)
{
    if (array->count == array->capacity &&
        (room->memory == NULL || !kpi_array_reserve(array, room->memory, 2 * array->count + 16))) {
        room->exceeded = true;
        return NULL;
    }
    return kpi_array_at(array, array->count++);
}

KPI_INLINE void kpi_scratch_push_key(struct kpi_room *room, struct kpi_array *array, uint32_t high,
                                     uint32_t low)
{
    uint64_t *key = kpi_scratch_push(room, array);
    if (key != NULL) {
        *key = (uint64_t)high << 32 | low;
    }
}

// A sorting key that rises with the float.
KPI_INLINE uint32_t kpi_ordered_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits >> 31) != 0 ? ~bits : bits | 1U << 31;
}

// Sorts the keys, and drops repeats. Returns how many are left.
KPI_INLINE uint32_t kpi_sort_distinct(uint64_t *keys, uint32_t count)
{
    uint32_t kept = 0;
    kpi_sort(keys, count);
    for (uint32_t i = 0; i < count; i++) {
        if (kept == 0 || keys[i] != keys[kept - 1]) {
            keys[kept++] = keys[i];
        }
    }
    return kept;
}

KPI_INLINE const struct kpi_region *kpi_region_at(const struct kpi_soft_scratch *scratch,
                                                  uint32_t place)
{
    return kpi_array_at(&scratch->regions, place);
}

KPI_INLINE uint32_t kpi_member_shape(const struct kpi_group *group, const struct kpi_member *member)
{
    return kpi_body_at(group->step->scene, member->soft.body->body)->first_shape;
}

KPI_INLINE kp_vec3 kpi_partner_velocity(const struct kpi_partner *partner, kp_vec3 arm)
{
    return kpi_add(partner->linear, kpi_cross(partner->angular, arm));
}

// Changes only the copy's motion. The rigid step finds this impulse for itself.
KPI_INLINE void kpi_partner_push(struct kpi_partner *partner, kp_vec3 arm, kp_vec3 impulse)
{
    partner->linear = kpi_add_scaled(partner->linear, impulse, partner->mobility);
    partner->angular =
        kpi_add(partner->angular, kpi_apply(&partner->turning, kpi_cross(arm, impulse)));
}

// 1/kg along a unit vector.
KPI_INLINE float kpi_partner_mobility(const struct kpi_partner *partner, kp_vec3 arm,
                                      kp_vec3 direction)
{
    const kp_vec3 lever = kpi_cross(arm, direction);
    return partner->mobility + kpi_dot(lever, kpi_apply(&partner->turning, lever));
}

// The member that is this soft body, or null.
struct kpi_member *kpi_group_member(const struct kpi_group *group, uint32_t index);

// census.c: lists the groups in the scratch, and puts to sleep those that are ready to.
void kpi_groups_list(const struct kpi_soft_step *step);

// fragments.c
// Finds what a soft body has left behind, and appends its regions to the scratch's.
void kpi_regions_list(const struct kpi_soft_step *step, uint32_t index);

// m/s of the fastest of its strays.
float kpi_strays_top_speed(const struct kpi_soft *soft);

// group_step.c: takes a group through the step. It writes only to its own soft bodies, their
// drivers and its scratch. On a worker that runs out of room it returns false, and can go on from
// there.
bool kpi_group_step(struct kpi_group *group);

// loads.c: returns false if the host's forces would blow the member up.
bool kpi_steady_forces_load(const struct kpi_soft_step *step, const struct kpi_member *member);

// commands.c: once a step, after the drivers.
void kpi_members_command(const struct kpi_group *group);

// Once a tick: works its triggers, actuators and rotators.
void kpi_member_actuate(const struct kpi_group *group, struct kpi_member *member);

// animators.c: after the other actuators. Returns whether any moves.
bool kpi_animators_plan(const struct kpi_group *group, const struct kpi_member *member);

// reports.c
// Queues KP_EVENT_COUPLED or KP_EVENT_UNCOUPLED for a coupler that holds something.
void kpi_coupler_report(const struct kpi_soft_step *step, const struct kpi_soft *soft,
                        uint32_t index, uint32_t kind);

// Queues the events of all that has broken in the step.
void kpi_soft_report(const struct kpi_soft_step *step, uint32_t index);

// sensors.c: after the rigid step, finds the sensors that it is in and the shapes that it touches,
// and drops pairs that are over.
void kpi_soft_sense(const struct kpi_soft_step *step, const struct kpi_soft *soft);

// partners.c
// Appends to the scratch's neighbours the bodies that are not static or soft and may meet the
// region.
void kpi_partners_find(const struct kpi_soft_step *step, const struct kpi_region *region);

// Makes partners of the group's neighbours.
void kpi_partners_load(struct kpi_group *group);
struct kpi_partner *kpi_group_partner(const struct kpi_group *group, uint32_t body);

// The friction of what holds a partner against a push at `arm`, or -1 if nothing does.
float kpi_partner_held(const struct kpi_group *group, const struct kpi_partner *partner,
                       kp_vec3 arm, kp_vec3 push);
void kpi_partners_accelerate(const struct kpi_group *group);
void kpi_partners_move(const struct kpi_group *group);
void kpi_partners_store(const struct kpi_group *group);

// After the rigid step: takes back the forces that were put on rigid bodies for it.
void kpi_partners_repay(const struct kpi_soft_step *step);

// struts.c
// Gives the partners their weight, and the wheels that carry it.
void kpi_struts_list(const struct kpi_group *group);
void kpi_struts_push(const struct kpi_group *group);

// obstacles.c
struct kpi_box kpi_obstacle_bounds(const struct kpi_solid *solid);

// Once a step.
void kpi_obstacles_list(struct kpi_group *group, struct kpi_member *member);

// Once a tick: lists the nodes that may touch one. Returns false if the member has blown up.
bool kpi_obstacles_probe(const struct kpi_group *group, struct kpi_member *member);
void kpi_obstacles_collide(const struct kpi_group *group, struct kpi_member *member);

// treads.c
// The soft body that a wheel stands on, or KPI_NONE.
KPI_INLINE uint32_t kpi_soft_under_wheel(const struct kpi_scene *scene,
                                         const struct kpi_wheel *wheel)
{
    return wheel->ground_shape != KPI_NONE
               ? kpi_shape_at(scene, wheel->ground_shape)->deformable - 1
               : KPI_NONE;
}

// The way that a rigid wheel rolls; zero if it is held.
kp_vec3 kpi_wheel_free_way(const struct kpi_soft_step *step, const struct kpi_vehicle *vehicle,
                           const struct kpi_wheel *wheel);
void kpi_treads_list(const struct kpi_group *group);

// Adds to a member's steady forces what wheels did to it in the last step.
void kpi_treads_load(const struct kpi_group *group, const struct kpi_member *member);
void kpi_treads_drag(const struct kpi_group *group);
void kpi_treads_repay(const struct kpi_group *group);

// After the rigid step: notes what rigid wheels have done to soft bodies, for the next.
void kpi_treads_collect(const struct kpi_soft_step *step);

// skin.c
void kpi_skins_list(const struct kpi_group *group, struct kpi_member *nodes,
                    struct kpi_member *triangles);
void kpi_skins_collide(const struct kpi_group *group);

// contact.c
// Sets `partner`'s side of a contact whose touch is filled in. `point` is from the group's origin.
void kpi_contact_attach(const struct kpi_group *group, struct kpi_soft_contact *contact,
                        struct kpi_partner *partner, kp_vec3 point);
void kpi_contact_add_node(struct kpi_soft_contact *contact, const struct kpi_soft *soft,
                          uint32_t node, float weight);

// m/s of its nodes against what they touch.
kp_vec3 kpi_soft_contact_velocity(const struct kpi_soft_contact *contact);
void kpi_soft_contacts_solve(const struct kpi_group *group);

// After a tick: tells the wheels what they stood on, and the partners what struck them.
void kpi_soft_contacts_finish(const struct kpi_group *group);

// wheels.c
void kpi_node_wheels_drive(const struct kpi_group *group, struct kpi_member *member);
void kpi_node_wheels_brake(struct kpi_member *member);
void kpi_node_wheels_tick(const struct kpi_group *group, struct kpi_member *member);

// In each substep: adds the forces of their beam batches, drives and brakes.
void kpi_node_wheels_pull(const struct kpi_group *group, const struct kpi_member *member);
void kpi_node_wheels_store(const struct kpi_group *group, struct kpi_member *member);

// couplers.c
void kpi_couplers_solve(const struct kpi_group *group, struct kpi_member *member);

#endif
