// The bodies of a world, with their shapes and materials: what every stage above looks things up
// in. Records link to each other by index.
#ifndef KPI_BODY_SCENE_H
#define KPI_BODY_SCENE_H

#include "base/bitset.h"
#include "base/changes.h"
#include "base/pool.h"
#include "body/streaming.h"
#include "geometry/dop.h"
#include "geometry/polytope.h"
#include "geometry/solid.h"
#include "kingpin/body.h"
#include "kingpin/shape.h"

// Shapes nearer than this get a contact even at rest, so that it exists before they touch.
#define KPI_CONTACT_MARGIN 0.02F // m

#define KPI_DEFAULT_FRICTION 0.6F

#define KPI_FIRST_DOP (1U << 31)
#define KPI_FIRST_KEY (1U << 31)

// Bodies, and shapes: half of what a world holds.
#define KPI_MOST_STREAMED (1U << (KPI_HANDLE_BITS - 1))

// Flags of a body, beside the public KP_BODY_ ones. Saves hold these numbers.
enum {
    KPI_BODY_PUBLIC_FLAGS = 0xFF,
    KPI_BODY_MASS_GIVEN = 1 << 8, // Its shapes do not set its mass.
    KPI_BODY_STOPPED = 1 << 9,    // It blew up in the last step.
    KPI_BODY_RESTLESS = 1 << 10,  // Something drives it in this step, so it may not sleep.
    KPI_BODY_ONE_WAY = 1 << 11,   // It never pushes back on a body with KPI_PUSHES_ONE_WAY.
    KPI_BODY_SENSES = 1 << 12,    // One of its shapes is a sensor.
    KPI_BODY_VISITED = 1 << 14,   // A walk along links has reached it in this step.
    KPI_BODY_DISABLED = 1 << 28,  // It has no leaf and no pairs, and is never awake.
    KPI_BODY_LISTED = 1 << 29,    // Within one call: a walk along links has reached it.
    KPI_BODY_DISTANT =
        1 << 26, // It is kinematic only for now, and moves with what it is linked to.
    KPI_BODY_PRESSED = 1 << 17, // It is in a system of pressed bodies in this step.
    KPI_BODY_PROXY = 1 << 24,   // It stands for a deformable mesh, which a feature moves.
    KPI_BODY_LEANS = 1 << 25    // Its only applied loads come from proxies, so it may sleep.
};

// Properties that features give a body. They are not state: kpi_body_changed() clears them, and
// then each feature sets those that it needs.
enum {
    KPI_IS_ACTOR = 1 << 0,         // A feature solves forces on it in every substep.
    KPI_HAS_EXTRA_BOUNDS = 1 << 1, // It gets pairs, and sets off sensors, within `extra_box` too.
    KPI_WAKES_WHEN_NEAR = 1 << 2,  // A moving body wakes it by coming near, without a touch.
    KPI_PUSHES_ONE_WAY = 1 << 3    // Bodies with KPI_BODY_ONE_WAY give way to it.
};

// What a step knows of each awake body, so that the calling thread need not read the
// records that workers have in their caches.
enum {
    KPI_MARK_DYNAMIC = 1 << 0,
    KPI_MARK_ACTOR = 1 << 1, // It is dynamic, and has KPI_IS_ACTOR.
    KPI_MARK_LINKED = 1 << 2,
    KPI_MARK_RIDES = 1 << 3,   // It rests, without a manifold, on something that can move.
    KPI_MARK_STRAYED = 1 << 4, // Its leaf has to move.
    KPI_MARK_OUTRAN = 1 << 5,  // It may have passed through something.
    KPI_MARK_BLEW_UP = 1 << 6, // It is to be stopped.
    KPI_MARK_STILL = 1 << 7,   // It is ready to sleep.
    KPI_MARK_DONE = 1 << 8,    // The step needs nothing more of it, but perhaps sleep.
    KPI_MARK_KINEMATIC = 1 << 9,
    KPI_MARK_REPORTS = 1 << 10 // As an actor, it may have events to raise.
};

// Where the last call of the step that moved a body found it.
struct kpi_body_before {
    kp_pose center; // Of its centre of mass.
    uint64_t call;  // The world's count of calls then, or 0.
};

// A space in which all triangles of one static shape lie below a plane.
struct kpi_clearing {
    struct kpi_box box;
    kp_vec3 normal;
    float height; // m of the plane along that, from the box's low corner.
    uint32_t shape : 24;
    uint32_t wait : 8; // Steps until another is looked for.
};

// Its floats are moved to lanes in rows of four, so their order matters.
struct kpi_body {
    struct kpi_slot slot;
    uint64_t tag;

    kp_position position; // m: the centre of mass.
    kp_quat rotation;     // Of the body's axes.
    kp_vec3 linear;       // m/s
    kp_vec3 angular;      // rad/s, in world axes.
    kp_vec3 force;        // N for the next step, at the centre of mass.
    kp_vec3 torque;       // N m for the next step.
    float still_time;     // s for which it has been nearly at rest.
    uint32_t type;
    uint32_t flags;

    float mass;            // kg. Kept while it is kinematic; a static body's is not up to date.
    float stated_mass;     // kg from its definition, or 0.
    kp_vec3 center;        // m: the centre of mass in the body's frame.
    kp_vec3 inertia;       // kg m^2 about the principal axes.
    kp_quat principal;     // From the principal axes to the body's.
    float linear_damping;  // 1/s
    float angular_damping; // 1/s
    float gravity_scale;

    uint32_t first_shape; // Newest first.
    uint32_t shape_count;
    uint32_t first_link;
    uint32_t attached[KPI_BODY_SLOTS]; // Its records in features; see base/features.h.
    uint32_t next_asleep;              // A ring through the bodies that fell asleep together.

    // From here on, all follows from its shapes and features, or is scratch.
    struct kpi_box local_box; // Of its shapes, from the centre of mass in the body's axes.
    struct kpi_box extra_box; // What a feature reaches from it, in the body's frame.
    struct kpi_box box;       // Of its shapes in the world, now.
    float reach;              // m from the centre of mass to its farthest point.
    float thickness;          // m from the middle to the surface of its thinnest solid shape.
    struct kpi_box swept;     // Of both boxes in the world, over this step.
    struct kpi_clearing clear;
    uint32_t unsorted; // At most so many pairs at the front of its list are out of order.
    uint32_t leaf;     // Its leaf in the broad phase. A static body has one for each shape.
    uint32_t first_pair;
    uint32_t pair_count;
    uint32_t solver_index;  // Scratch for the step: its place in `woken`, then in the solver.
    uint32_t riding_points; // How many points of riders (KPI_MARK_RIDES) rest on it in this step,
    float riding_force;     // and the N with which they go on pushing as it begins.
    uint32_t properties;
    struct kpi_body_before before;
};

// A shape's query mask: the kinds of query that meet it, and what else follows from its collision
// flags.
enum {
    KPI_MASK_RIGID = 1 << 0, // Contacts, and all else that pushes on it.
    KPI_MASK_PLAYER_SWEEP = 1 << 1,
    KPI_MASK_ACTOR_SWEEP = 1 << 2,
    KPI_MASK_SWEEP = 1 << 3,
    KPI_MASK_LINE = 1 << 4,
    KPI_MASK_PROJECTILE = 1 << 5,
    KPI_MASK_PATH = 1 << 6,
    KPI_MASK_TOUCH = 1 << 7,
    KPI_MASK_ALL = (1 << 8) - 1,
    KPI_IS_SENSOR = 1 << 8,              // Reports bodies that enter and leave.
    KPI_IS_WORLD_GEOMETRY = 1 << 9,      // Without a collider: whenever its body is not dynamic.
    KPI_PASSES_WORLD_GEOMETRY = 1 << 10, // While its body is dynamic.
    KPI_STANDS_UPRIGHT = 1 << 11,        // Its rotation is in the world's axes, not its body's.
    KPI_HAS_NO_MASS = 1 << 12,
    KPI_IS_CUT = 1 << 13 // Switched off by a feature.
};

// A flag of a shape, beside the public ones: a material of it has had a surface velocity. It only
// spares a look at the materials, so it stays when a conveyor stops.
#define KPI_SHAPE_MAY_CONVEY (1U << 16)

struct kpi_filter {
    uint32_t category;
    uint32_t mask;
    int32_t group;
};

struct kpi_shape {
    struct kpi_slot slot;
    uint64_t tag;
    uint32_t body;
    uint32_t next;
    uint32_t previous;
    uint32_t collider; // Which sets `query_mask`, or KPI_NONE.
    uint32_t sibling;  // The next shape of that collider.
    uint32_t attached[KPI_SHAPE_SLOTS];

    uint32_t kind;
    float radius; // These two as in its form, which they give with its scale.
    kp_vec3 half;
    uint32_t geometry; // A slot of the scene's table, KPI_FIRST_DOP and a k-DOP, or KPI_NONE.
    uint32_t polytope; // The first of those that it collides as in place of its form, or KPI_NONE.
    kp_vec3 position;  // m in the body's frame.
    kp_quat rotation;
    float density;

    uint32_t material;
    uint32_t first_slot; // In kpi_shape_slots().
    uint32_t slot_count;
    uint32_t solid_slots; // Bit i: the material of slot i collides.
    struct kpi_filter filter;
    uint32_t flags;      // KP_SHAPE_ flags.
    uint32_t deformable; // One more than the index of the deformable mesh that it bounds, or 0.
    uint32_t query_mask; // KPI_MASK_ bits. With none, it is switched off.
    uint32_t key;        // If it is streamed: KPI_FIRST_KEY, and a hash of what and where it is.
    uint32_t revision;   // If it is streamed: counts its changes.
    kp_vec3 stretched;   // The scale that the sizes of a kind without geometry include, or zero.

    struct kpi_box box; // In the body's frame.

    // Not state.
    uint32_t leaf;          // In the tree of static shapes, or KPI_NONE.
    uint32_t compound_leaf; // In the tree of a moving body's shapes, or KPI_NONE.
};

struct kpi_collider {
    struct kpi_slot slot;
    uint64_t tag;
    uint32_t flags; // KP_COLLIDER_ flags.
    uint32_t first_shape;
    uint32_t triangles; // Each of these two is a shape, or KPI_NONE. The others are its model.
    uint32_t cylinder;
    uint32_t model; // A KP_MODEL_ kind, while it has one.
    uint32_t model_count;
};

// Record 0 is the default, whose public handle is 0.
struct kpi_material {
    struct kpi_slot slot;
    uint64_t tag;
    uint32_t flags;
    float friction;
    float restitution;
    float grip;
    float rolling_resistance;
    kp_vec3 surface_velocity; // m/s in a shape's axes.
    uint32_t users;
    uint32_t streamed_users; // Of those.
};

enum {
    KPI_LINK_BINDS = 1,       // The two wake, sleep and are solved together.
    KPI_LINK_NO_CONTACT = 2,  // They pass through each other, extra bounds and all.
    KPI_LINK_UNTIL_CLEAR = 4, // It removes itself once they no longer overlap.
    KPI_LINK_IGNORES = 8      // The host has asked that they pass through each other.
};

// A relation between two bodies, in the list of each.
struct kpi_link {
    struct kpi_slot slot;
    uint32_t body[2];
    uint32_t next[2];
    uint32_t previous[2];
    uint32_t flags;
    uint32_t owner; // The record of the constraint that binds them, or KPI_NONE.
};

// One shape's reference to its geometry: the only pointers that a scene holds.
struct kpi_geometry_slot {
    const kp_geometry *geometry; // Null while free.
    uint32_t next_free;
};

// The arrays that grow with the scenery, in the order in which a restore fills them.
enum kpi_tracked {
    KPI_TRACKED_GEOMETRIES,
    KPI_TRACKED_SLOT_MATERIALS,
    KPI_TRACKED_COLLIDERS,
    KPI_TRACKED_BODIES,
    KPI_TRACKED_SHAPES,
    KPI_TRACKED_COUNT
};

// What has changed in them. It is not state, and calls that only read the world also write to it.
struct kpi_tracker {
    struct kpi_changes changes[KPI_TRACKED_COUNT];
    long lock;
    bool has_workers; // Only in a step: several threads may note changes.

    // What the marks for snapshots count from: see state/image.h.
    struct kpi_image *image;
    struct kpi_tracker *watchers[2]; // The one before and the one after it in that image's list.
    bool had_image;                  // It may have gone since.
    uint64_t copied;                 // Records that takes have copied, and an image would spare.
    struct kpi_memory last_taker;    // Only its allocator and context count.
};

struct kpi_scene {
    struct kpi_memory *memory;
    const struct kpi_mesh_kernels *mesh_kernels;
    const struct kpi_deformable_meshes *deformables; // Null until there are any.
    struct kpi_pool bodies;
    struct kpi_pool shapes;
    struct kpi_pool materials;
    struct kpi_pool links;
    struct kpi_pool colliders;
    struct kpi_pool dops;           // Each is the hull of one shape.
    struct kpi_pool polytopes;      // Each is in the chain of one shape.
    struct kpi_runs slot_materials; // Of uint32_t.
    struct kpi_array geometries;    // Of kpi_geometry_slot.
    uint32_t first_free_geometry;
    struct kpi_array awake; // A bitset of bodies.
    struct kpi_array woken; // Of uint32_t: the bodies that this step has to visit.
    struct kpi_array marks; // Of uint16_t: KPI_MARK_ bits, beside those.
    struct kpi_streaming streaming;
    struct kpi_tracker tracker;
};

// Notes that a record is about to change. Safe on any thread.
void kpi_scene_note(const struct kpi_scene *scene, enum kpi_tracked array, uint32_t index);

// The same for the object of a valid handle, of any kind.
void kpi_handle_note(const struct kpi_scene *scene, uint64_t handle);

KPI_INLINE const struct kpi_body *kpi_body_at(const struct kpi_scene *scene, uint32_t index)
{
    return (const struct kpi_body *)scene->bodies.records.items + index;
}

KPI_INLINE const struct kpi_shape *kpi_shape_at(const struct kpi_scene *scene, uint32_t index)
{
    return (const struct kpi_shape *)scene->shapes.records.items + index;
}

// The only way to write to a body. Snapshots and the hash skip a static one until it has come
// through here; any other they always read.
KPI_INLINE struct kpi_body *kpi_body_edit(const struct kpi_scene *scene, uint32_t index)
{
    struct kpi_body *body = (struct kpi_body *)scene->bodies.records.items + index;
    if (body->type == KP_BODY_STATIC) {
        kpi_scene_note(scene, KPI_TRACKED_BODIES, index);
    }
    return body;
}

// The only way to write to a shape.
KPI_INLINE struct kpi_shape *kpi_shape_edit(const struct kpi_scene *scene, uint32_t index)
{
    kpi_scene_note(scene, KPI_TRACKED_SHAPES, index);
    return (struct kpi_shape *)scene->shapes.records.items + index;
}

// The only way to write to a geometry slot.
KPI_INLINE struct kpi_geometry_slot *kpi_geometry_slot_edit(const struct kpi_scene *scene,
                                                            uint32_t index)
{
    kpi_scene_note(scene, KPI_TRACKED_GEOMETRIES, index);
    return (struct kpi_geometry_slot *)scene->geometries.items + index;
}

// For `first_pair`, `pair_count` and `unsorted` alone. What passes a static body does not change
// it: a restore works these out from the pairs.
KPI_INLINE struct kpi_body *kpi_body_pairs(const struct kpi_scene *scene, uint32_t index)
{
    return (struct kpi_body *)scene->bodies.records.items + index;
}

KPI_INLINE bool kpi_body_is_enabled(const struct kpi_body *body)
{
    return (body->flags & KPI_BODY_DISABLED) == 0;
}

KPI_INLINE bool kpi_body_moves_with_links(const struct kpi_body *body)
{
    return body->type == KP_BODY_DYNAMIC || (body->flags & KPI_BODY_DISTANT) != 0;
}

KPI_INLINE bool kpi_body_is_streamed(const struct kpi_scene *scene, uint32_t index)
{
    return index < scene->streaming.bodies.size;
}

KPI_INLINE bool kpi_shape_is_streamed(const struct kpi_shape *shape)
{
    return shape->key != 0;
}

// Puts shapes in an order that is the same on every machine, as their indices would not if they are
// streamed. KPI_NONE comes last.
KPI_INLINE uint32_t kpi_shape_rank(const struct kpi_scene *scene, uint32_t index)
{
    return index < scene->streaming.shapes.size ? kpi_shape_at(scene, index)->key : index;
}

// Whether shape `a` wins a tie with `b`.
KPI_INLINE bool kpi_shape_precedes(const struct kpi_scene *scene, uint32_t a, uint32_t b)
{
    const uint32_t ranks[] = {kpi_shape_rank(scene, a), kpi_shape_rank(scene, b)};
    return ranks[0] != ranks[1] ? ranks[0] < ranks[1] : a < b;
}

// Like strchr(), it leaves `const` to the caller.
KPI_INLINE struct kpi_runs *kpi_shape_slots(const struct kpi_scene *scene,
                                            const struct kpi_shape *shape)
{
    return (struct kpi_runs *)(kpi_shape_is_streamed(shape) ? &scene->streaming.slot_materials
                                                            : &scene->slot_materials);
}

KPI_INLINE struct kpi_material *kpi_material_at(const struct kpi_scene *scene, uint32_t index)
{
    return (struct kpi_material *)scene->materials.records.items + index;
}

KPI_INLINE struct kpi_link *kpi_link_at(const struct kpi_scene *scene, uint32_t index)
{
    return (struct kpi_link *)scene->links.records.items + index;
}

KPI_INLINE kp_material kpi_material_handle(const struct kpi_scene *scene, uint32_t index)
{
    return index == 0 ? 0 : kpi_pool_handle(&scene->materials, index);
}

// The deformable mesh that a body is the proxy of, or KPI_NONE.
KPI_INLINE uint32_t kpi_body_deformable(const struct kpi_scene *scene, uint32_t index)
{
    const struct kpi_body *body = kpi_body_at(scene, index);
    return (body->flags & KPI_BODY_PROXY) != 0
               ? kpi_shape_at(scene, body->first_shape)->deformable - 1
               : KPI_NONE;
}

// Starts to fetch a whole record.
KPI_INLINE void kpi_prefetch_all(const void *record, size_t size)
{
    for (size_t offset = 0; offset < size; offset += 64) {
        kpi_prefetch((const char *)record + offset);
    }
    kpi_prefetch((const char *)record + size - 1);
}

// Points at the records of these bodies, and starts to fetch them all at once.
void kpi_bodies_fetch(const struct kpi_scene *scene, const uint32_t *indices, uint32_t count,
                      struct kpi_body **bodies);

KPI_INLINE uint32_t kpi_woken_at(const struct kpi_scene *scene, uint32_t place)
{
    return ((const uint32_t *)scene->woken.items)[place];
}

KPI_INLINE uint16_t *kpi_marks_at(const struct kpi_scene *scene, uint32_t place)
{
    return (uint16_t *)scene->marks.items + place;
}

// The first place from `place` on whose body has one of the marks, or KPI_NONE.
uint32_t kpi_marked_next(const struct kpi_scene *scene, uint32_t place, uint32_t marks);

// Returns whether the body at this place had the mark, and takes it off.
KPI_INLINE bool kpi_mark_take(const struct kpi_scene *scene, uint32_t place, uint32_t mark)
{
    uint16_t *marks = kpi_marks_at(scene, place);
    if ((*marks & mark) == 0) {
        return false;
    }
    *marks &= (uint16_t)~mark;
    return true;
}

// Readies the body at this place for the step.
KPI_INLINE void kpi_body_enlist(const struct kpi_scene *scene, uint32_t place)
{
    struct kpi_body *body = kpi_body_edit(scene, kpi_woken_at(scene, place));
    uint16_t marks = body->first_link != KPI_NONE ? KPI_MARK_LINKED : 0;
    if (body->type == KP_BODY_DYNAMIC) {
        marks |= KPI_MARK_DYNAMIC | ((body->properties & KPI_IS_ACTOR) != 0 ? KPI_MARK_ACTOR : 0);
    }
    *kpi_marks_at(scene, place) = marks;
    body->solver_index = place;
    body->riding_points = 0;
    body->riding_force = 0;
}

KPI_INLINE bool kpi_body_is_awake(const struct kpi_scene *scene, uint32_t index)
{
    return kpi_bitset_has(&scene->awake, index);
}

KPI_INLINE bool kpi_body_is_moving(const struct kpi_body *body)
{
    return kpi_length_squared(body->linear) + kpi_length_squared(body->angular) > 0;
}

// Whether `body` is pushed by `other` and does not push back.
KPI_INLINE bool kpi_body_gives_way(const struct kpi_body *body, const struct kpi_body *other)
{
    return (body->flags & ~other->flags & KPI_BODY_ONE_WAY) != 0 && body->type == KP_BODY_DYNAMIC &&
           (other->properties & KPI_PUSHES_ONE_WAY) != 0;
}

// From the centre of mass to a point of the body's frame, in world axes.
KPI_INLINE kp_vec3 kpi_body_arm(const struct kpi_body *body, kp_vec3 local)
{
    return kpi_rotate(body->rotation, kpi_sub(local, body->center));
}

KPI_INLINE kp_pose kpi_body_pose(const struct kpi_body *body)
{
    return (kp_pose){kpi_displace(body->position, kpi_body_arm(body, KPI_ZERO)), body->rotation};
}

KPI_INLINE kp_vec3 kpi_body_velocity_at(const struct kpi_body *body, kp_vec3 arm)
{
    return kpi_add(body->linear, kpi_cross(body->angular, arm));
}

KPI_INLINE bool kpi_filters_meet(struct kpi_filter a, struct kpi_filter b)
{
    if (a.group != 0 && a.group == b.group) {
        return a.group > 0;
    }
    return (a.category & b.mask) != 0 && (b.category & a.mask) != 0;
}

// Whether a shape stops a freely moving thing that has this filter and this query mask.
KPI_INLINE bool kpi_shape_stops(const struct kpi_shape *shape, struct kpi_filter filter,
                                uint32_t query_mask)
{
    const bool passes = (query_mask & KPI_PASSES_WORLD_GEOMETRY) != 0 &&
                        (shape->query_mask & KPI_IS_WORLD_GEOMETRY) != 0;
    return (shape->query_mask & KPI_MASK_RIGID) != 0 && !passes &&
           kpi_filters_meet(shape->filter, filter);
}

KPI_INLINE bool kpi_shapes_collide(const struct kpi_shape *a, const struct kpi_shape *b)
{
    return kpi_shape_stops(a, b->filter, b->query_mask) &&
           kpi_shape_stops(b, a->filter, a->query_mask);
}

// The shape's k-DOP, or KPI_NONE.
KPI_INLINE uint32_t kpi_shape_dop(const struct kpi_shape *shape)
{
    return shape->geometry >= KPI_FIRST_DOP && shape->geometry != KPI_NONE
               ? shape->geometry - KPI_FIRST_DOP
               : KPI_NONE;
}

// The form that it was made with, which gives its mass. The geometry of a k-DOP moves with its
// pool, and cannot be retained.
KPI_INLINE struct kpi_form kpi_shape_form(const struct kpi_scene *scene,
                                          const struct kpi_shape *shape)
{
    const struct kpi_geometry_slot *table = scene->geometries.items;
    const struct kpi_dop *dops = scene->dops.records.items;
    struct kpi_form form = {shape->kind, shape->radius, shape->half, NULL};
    if (shape->geometry != KPI_NONE) {
        form.geometry = shape->geometry < KPI_FIRST_DOP
                            ? table[shape->geometry].geometry
                            : &dops[shape->geometry - KPI_FIRST_DOP].hull.shared;
    }
    return form;
}

KPI_INLINE struct kpi_polytope *kpi_polytope_at(const struct kpi_scene *scene, uint32_t index)
{
    return (struct kpi_polytope *)scene->polytopes.records.items + index;
}

// The form that it collides as, which may have several pieces.
KPI_INLINE struct kpi_form kpi_shape_present_form(const struct kpi_scene *scene,
                                                  const struct kpi_shape *shape)
{
    if (shape->polytope == KPI_NONE) {
        return kpi_shape_form(scene, shape);
    }
    return (struct kpi_form){.kind = KP_SHAPE_HULL,
                             .geometry = &kpi_polytope_at(scene, shape->polytope)->hull.shared};
}

// The material of a triangle's slot; for other kinds of shape, pass slot 0.
KPI_INLINE uint32_t kpi_shape_material(const struct kpi_scene *scene, const struct kpi_shape *shape,
                                       uint32_t slot)
{
    if (slot >= shape->slot_count) {
        return shape->material;
    }
    return ((const uint32_t *)kpi_shape_slots(scene, shape)->items.items)[shape->first_slot + slot];
}

// In the world.
KPI_INLINE kp_quat kpi_shape_rotation(const struct kpi_scene *scene, const struct kpi_shape *shape)
{
    return (shape->query_mask & KPI_STANDS_UPRIGHT) != 0
               ? shape->rotation
               : kpi_quat_multiply(kpi_body_at(scene, shape->body)->rotation, shape->rotation);
}

KPI_INLINE bool kpi_material_conveys(const struct kpi_material *material)
{
    return kpi_length_squared(material->surface_velocity) > 0;
}

// A bit for each of a shape's material slots that has a surface velocity.
uint32_t kpi_shape_conveying_slots(const struct kpi_scene *scene, const struct kpi_shape *shape);

// m/s in world axes at which a shape's surface runs over its body, where it has this material and
// unit normal.
kp_vec3 kpi_surface_velocity(const struct kpi_scene *scene, const struct kpi_shape *shape,
                             uint32_t material, kp_vec3 normal);

// The shape where it is now, seen from `origin`.
struct kpi_solid kpi_shape_solid(const struct kpi_scene *scene, const struct kpi_shape *shape,
                                 kp_position origin);

// The same in place. To copy a struct that was just filled in stalls the processor.
void kpi_shape_place(const struct kpi_scene *scene, const struct kpi_shape *shape,
                     const kp_position *origin, struct kpi_solid *out);

// The bounds of the form that it was made with, in its body's frame.
struct kpi_box kpi_shape_made_box(const struct kpi_scene *scene, const struct kpi_shape *shape);

// Likewise, of what it collides as.
struct kpi_box kpi_shape_present_box(const struct kpi_scene *scene, const struct kpi_shape *shape);

// Its bounds in the world.
struct kpi_box kpi_shape_world_box(const struct kpi_scene *scene, const struct kpi_shape *shape);

kp_result kpi_scene_init(struct kpi_scene *scene, struct kpi_memory *memory, kp_error *error);
void kpi_scene_free(struct kpi_scene *scene);

// Makes room for a step to list this many bodies.
bool kpi_scene_reserve_lists(struct kpi_scene *scene, uint32_t bodies);

// Leaves `const` to the caller.
struct kpi_array *kpi_tracked_array(const struct kpi_scene *scene, enum kpi_tracked array);

// How many records at its front are streamed.
uint32_t kpi_tracked_room(const struct kpi_scene *scene, enum kpi_tracked array);

// Has the tracker cover its arrays, and this many more bodies and shapes. Without, all is as right,
// but slower.
bool kpi_scene_track(struct kpi_scene *scene, uint32_t bodies, uint32_t shapes);

// Has the tracker count every record as changed, and cover none.
void kpi_scene_untrack(struct kpi_scene *scene);

// Sets aside the rooms for streamed scenery. The three arrays are empty, and have the capacity.
void kpi_scene_open_rooms(struct kpi_scene *scene, uint32_t bodies, uint32_t shapes);

// Counts one more use of a material by a shape, or with -1 one fewer.
void kpi_material_count(const struct kpi_scene *scene, const struct kpi_shape *shape,
                        uint32_t material, int32_t change);

// What `solid_slots` should be.
uint32_t kpi_shape_solid_slots(const struct kpi_scene *scene, const struct kpi_shape *shape);

// Wakes a body with all that fell asleep with it. Static and disabled bodies are ignored.
void kpi_body_wake(struct kpi_scene *scene, uint32_t index);

// Which end of a link a body is.
KPI_INLINE uint32_t kpi_link_end(const struct kpi_link *link, uint32_t body)
{
    return link->body[0] == body ? 0 : 1;
}

// The proxy's feature solves what binds such a link, and the islands leave it out.
KPI_INLINE bool kpi_link_has_proxy(const struct kpi_scene *scene, const struct kpi_link *link)
{
    return ((kpi_body_at(scene, link->body[0])->flags | kpi_body_at(scene, link->body[1])->flags) &
            KPI_BODY_PROXY) != 0;
}

// Room has been reserved in `scene->links`. Both calls wake the two bodies.
uint32_t kpi_link_add(struct kpi_scene *scene, uint32_t body_a, uint32_t body_b, uint32_t flags,
                      uint32_t owner);
void kpi_link_remove(struct kpi_scene *scene, uint32_t index);

// Ends a link that binds. If it kept the bodies from colliding, they stay so until they are clear.
void kpi_link_release(struct kpi_scene *scene, uint32_t index);

// A link of the two that does not bind them, or KPI_NONE. One with KPI_LINK_IGNORES comes first.
uint32_t kpi_loose_link_find(const struct kpi_scene *scene, uint32_t body_a, uint32_t body_b);

// Whether a link keeps the two from colliding. Walks the links of `body_a`.
bool kpi_bodies_pass(const struct kpi_scene *scene, uint32_t body_a, uint32_t body_b);

#endif
