// Changes to bodies.
#include "body/body_mass.h"
#include "collision/collider.h"
#include "collision/compound.h"
#include "world/edit.h"
#include "world/leaves.h"

// Of the bodies, so many may be other than static.
static kp_result reserve_records(struct kpi_core *core, uint32_t bodies, uint32_t moving,
                                 uint32_t shapes, uint32_t leaves, kp_error *error)
{
    struct kpi_scene *scene = &core->scene;
    struct kpi_memory *memory = &core->memory;
    KPI_TRY(kpi_pool_reserve(&scene->bodies, memory, bodies, error));
    KPI_TRY(kpi_pool_reserve(&scene->shapes, memory, shapes, error));
    const uint32_t most = scene->bodies.records.count + bodies;
    if (!kpi_bitset_reserve(&scene->awake, memory, most) ||
        !kpi_bitset_reserve(&core->broad.moved, memory, most) ||
        !kpi_scene_reserve_lists(scene, most) ||
        !kpi_tree_reserve(&core->broad.moving, memory, moving)) {
        return kpi_error_no_memory("another body", error);
    }
    if (!kpi_tree_reserve(&core->broad.fixed, memory, leaves) ||
        !kpi_array_reserve(&scene->geometries, memory, scene->geometries.count + shapes) ||
        !kpi_scene_track(scene, bodies, shapes)) {
        return kpi_error_no_memory("another shape", error);
    }
    return KP_OK;
}

kp_result kpi_world_reserve_just(struct kpi_core *core, uint32_t bodies, uint32_t shapes,
                                 kp_error *error)
{
    return reserve_records(core, bodies, bodies, shapes, shapes, error);
}

static uint32_t count_spare_bodies(const struct kpi_core *core)
{
    uint32_t spare = 0;
    for (uint32_t i = 0; i < KPI_FEATURE_COUNT; i++) {
        const struct kpi_feature_table *feature = core->features.tables[i];
        if (feature != NULL && feature->spare_bodies != NULL) {
            spare += feature->spare_bodies(core);
        }
    }
    return spare;
}

kp_result kpi_world_reserve(struct kpi_core *core, uint32_t bodies, uint32_t shapes,
                            kp_error *error)
{
    const uint32_t spare = count_spare_bodies(core);
    return kpi_world_reserve_just(core, bodies + spare, shapes + spare, error);
}

kp_result kpi_world_reserve_static(struct kpi_core *core, uint32_t bodies, uint32_t shapes,
                                   uint32_t streamed_shapes, kp_error *error)
{
    const uint32_t spare = count_spare_bodies(core);
    return reserve_records(core, bodies + spare, spare, shapes + spare,
                           shapes + spare + streamed_shapes, error);
}

kp_result kpi_body_reserve_type(struct kpi_core *core, uint32_t index, uint32_t type,
                                kp_error *error)
{
    const struct kpi_body *body = kpi_body_at(&core->scene, index);
    if (type == body->type) {
        return KP_OK;
    }
    if (type != KP_BODY_STATIC && body->shape_count > KPI_MOST_MOVING_SHAPES) {
        return KPI_FAIL(error, KP_ERROR_LIMIT,
                        "the body has %u shapes; one that is not static has at most %u",
                        body->shape_count, KPI_MOST_MOVING_SHAPES);
    }
    if (!kpi_tree_reserve(&core->broad.moving, &core->memory, 1) ||
        !kpi_tree_reserve(&core->broad.fixed, &core->memory,
                          type == KP_BODY_STATIC ? body->shape_count : 0)) {
        return kpi_error_no_memory("the body's new type", error);
    }
    return KP_OK;
}

// Wakes what is near the body, and has it look for pairs again.
static void disturb_around(struct kpi_core *core, const struct kpi_body *body, uint32_t only_shape)
{
    struct kpi_scene *scene = &core->scene;
    if (body->type != KP_BODY_STATIC) {
        if (kpi_body_is_enabled(body)) {
            kpi_broad_phase_disturb(&core->broad, scene,
                                    kpi_box_grow(body->box, KPI_CONTACT_MARGIN));
        }
        return;
    }
    for (uint32_t i = only_shape != KPI_NONE ? only_shape : body->first_shape; i != KPI_NONE;
         i = only_shape != KPI_NONE ? KPI_NONE : kpi_shape_at(scene, i)->next) {
        kpi_leaf_disturb(core, i);
    }
}

static void wake_linked_bodies(struct kpi_scene *scene, uint32_t index)
{
    for (uint32_t i = kpi_body_at(scene, index)->first_link; i != KPI_NONE;) {
        const struct kpi_link *link = kpi_link_at(scene, i);
        kpi_body_wake(scene, link->body[1 - kpi_link_end(link, index)]);
        i = link->next[kpi_link_end(link, index)];
    }
}

void kpi_streamed_pair_end(struct kpi_core *core, uint32_t index, uint32_t other, bool near)
{
    struct kpi_scene *scene = &core->scene;
    struct kpi_pair *pair = kpi_pair_at(&core->broad, index);
    const struct kpi_body *body = kpi_body_at(scene, pair->body[0]);
    // The contacts of a proxy body are its feature's, so for that the boxes have to tell.
    if (pair->first_manifold != KPI_NONE || (near && (body->flags & KPI_BODY_PROXY) != 0)) {
        kpi_body_wake(scene, pair->body[0]);
    }
    kpi_features_on_shape_lost(core, pair->body[0], other, pair->shape);
    kpi_manifolds_drop(&core->contacts, scene, pair, KPI_NONE, &core->events);
    kpi_pair_remove(&core->broad, scene, index);
}

static void let_go_of_streamed(struct kpi_core *core, uint32_t index, uint32_t shape)
{
    kpi_pairs_sort(&core->broad, &core->scene, index);
    for (uint32_t i = kpi_body_at(&core->scene, index)->first_pair, next; i != KPI_NONE; i = next) {
        const struct kpi_pair *pair = kpi_pair_at(&core->broad, i);
        next = pair->next[1];
        if (shape == KPI_NONE || pair->shape == shape) {
            kpi_streamed_pair_end(core, i, index,
                                  kpi_pair_is_near(&core->broad, &core->scene, pair));
        }
    }
}

void kpi_body_let_go(struct kpi_core *core, uint32_t index, uint32_t shape)
{
    struct kpi_scene *scene = &core->scene;
    const struct kpi_body *body = kpi_body_at(scene, index);
    if (kpi_body_is_streamed(scene, index)) {
        let_go_of_streamed(core, index, shape);
        return;
    }
    disturb_around(core, body, shape);
    if (shape == KPI_NONE) {
        kpi_features_on_body(core, KPI_NEWS_LET_GO, index);
    }
    kpi_pairs_sort(&core->broad, scene, index);
    for (uint32_t i = body->first_pair, next; i != KPI_NONE; i = next) {
        struct kpi_pair *pair = kpi_pair_at(&core->broad, i);
        const uint32_t end = kpi_pair_end(pair, index);
        const bool whole = shape == KPI_NONE || pair->shape == shape;
        next = pair->next[end];
        if (whole || body->type != KP_BODY_STATIC) {
            kpi_features_on_shape_lost(core, pair->body[1 - end], index, shape);
            kpi_manifolds_drop(&core->contacts, scene, pair, whole ? KPI_NONE : shape,
                               &core->events);
        }
        if (whole) {
            kpi_pair_remove(&core->broad, scene, i);
        }
    }
}

// Puts a body in the broad phase as its type demands.
static void enter_broad_phase(struct kpi_core *core, uint32_t index)
{
    struct kpi_scene *scene = &core->scene;
    struct kpi_body *body = kpi_body_edit(scene, index);
    for (uint32_t i = body->first_shape; i != KPI_NONE; i = kpi_shape_at(scene, i)->next) {
        struct kpi_shape *shape = kpi_shape_edit(scene, i);
        if (shape->collider == KPI_NONE) {
            shape->query_mask &= ~(uint32_t)KPI_IS_WORLD_GEOMETRY;
            shape->query_mask |= body->type != KP_BODY_DYNAMIC ? KPI_IS_WORLD_GEOMETRY : 0;
        } else {
            shape->query_mask = kpi_collider_query_mask(scene, i);
        }
        if (kpi_shape_wants_leaf(scene, shape)) {
            kpi_leaf_add(core, i);
        }
    }
    if (body->type != KP_BODY_STATIC && kpi_body_is_enabled(body)) {
        kpi_body_refresh(scene, body);
        kpi_compound_refresh(&core->broad, scene, index);
        kpi_broad_phase_add_body(&core->broad, scene, index);
        kpi_body_wake(scene, index);
        disturb_around(core, body, KPI_NONE);
    }
}

static void leave_broad_phase(struct kpi_core *core, uint32_t index)
{
    struct kpi_scene *scene = &core->scene;
    const struct kpi_body *body = kpi_body_at(scene, index);
    kpi_body_wake(scene, index);
    kpi_body_let_go(core, index, KPI_NONE);
    wake_linked_bodies(scene, index);
    if (body->type != KP_BODY_STATIC && kpi_body_is_enabled(body)) {
        kpi_tree_remove(&core->broad.moving, body->leaf);
        kpi_bitset_remove(&scene->awake, index);
        kpi_bitset_remove(&core->broad.moved, index);
    }
    for (uint32_t i = body->first_shape; i != KPI_NONE; i = kpi_shape_at(scene, i)->next) {
        kpi_leaf_remove(core, i);
        kpi_compound_remove(&core->broad, scene, i);
    }
}

static void set_pose(struct kpi_body *body, const kp_pose *pose)
{
    body->rotation = kpi_quat_unit(pose->rotation);
    body->position = kpi_displace(pose->position, kpi_rotate(body->rotation, body->center));
}

static void set_motion(struct kpi_body *body, const kp_body_def *def)
{
    const bool moves = def->type != KP_BODY_STATIC;
    body->linear = moves ? kpi_flush_vector(def->linear_velocity) : KPI_ZERO;
    body->angular = moves ? kpi_flush_vector(def->angular_velocity) : KPI_ZERO;
}

static void set_settings(struct kpi_body *body, const kp_body_def *def)
{
    body->tag = def->tag;
    body->flags = (body->flags & ~(uint32_t)KPI_BODY_PUBLIC_FLAGS) | def->flags;
    body->linear_damping = def->linear_damping;
    body->angular_damping = def->angular_damping;
    body->gravity_scale = def->gravity_scale;
}

// Its pose and tag come apart from the rest of its definition, which props share.
static uint32_t add_body_record(struct kpi_scene *scene, const kp_body_def *def,
                                const kp_pose *pose, uint64_t tag, bool streamed)
{
    const uint32_t index = kpi_room_add(&scene->streaming.bodies, &scene->bodies, streamed);
    struct kpi_body *body = kpi_body_edit(scene, index);
    body->type = def->type;
    body->mass = 1;
    body->stated_mass = def->mass;
    body->inertia = kpi_splat(1);
    body->principal = KPI_IDENTITY;
    body->first_shape = body->first_link = body->first_pair = KPI_NONE;
    body->next_asleep = KPI_NONE;
    for (uint32_t slot = 0; slot < KPI_BODY_SLOTS; slot++) {
        body->attached[slot] = KPI_NONE;
    }
    set_pose(body, pose);
    set_settings(body, def);
    set_motion(body, def);
    body->tag = tag;
    return index;
}

uint32_t kpi_body_add(struct kpi_core *core, const kp_body_def *def)
{
    const uint32_t index = add_body_record(&core->scene, def, &def->pose, def->tag, false);
    enter_broad_phase(core, index);
    return index;
}

uint32_t kpi_body_add_static(struct kpi_core *core, const kp_pose *pose, uint64_t tag,
                             bool streamed)
{
    return add_body_record(&core->scene, kpi_body_layout.defaults, pose, tag, streamed);
}

void kpi_body_set_enabled(struct kpi_core *core, uint32_t index, bool enabled)
{
    struct kpi_body *body = kpi_body_edit(&core->scene, index);
    if (enabled) {
        body->flags &= ~(uint32_t)(KPI_BODY_DISABLED | KPI_BODY_VISITED | KPI_BODY_RESTLESS);
        enter_broad_phase(core, index);
        wake_linked_bodies(&core->scene, index);
    } else {
        leave_broad_phase(core, index);
        body->flags |= KPI_BODY_DISABLED;
    }
    body->force = body->torque = KPI_ZERO;
    kpi_body_changed(core, index);
}

void kpi_body_remove(struct kpi_core *core, uint32_t index)
{
    struct kpi_scene *scene = &core->scene;
    struct kpi_body *body = kpi_body_edit(scene, index);
    kpi_features_on_body(core, KPI_NEWS_LEAVING, index);
    kpi_features_on_body(core, KPI_NEWS_REMOVED, index);
    while (body->first_link != KPI_NONE) {
        kpi_link_remove(scene, body->first_link);
    }
    leave_broad_phase(core, index);
    while (body->first_shape != KPI_NONE) {
        kpi_shape_discard(scene, body->first_shape);
    }
    kpi_room_remove(&scene->streaming.bodies, &scene->bodies, index);
}

kp_body_def kpi_body_get_def(const struct kpi_body *body)
{
    return (kp_body_def){.size = sizeof(kp_body_def),
                         .type = body->type,
                         .pose = kpi_body_pose(body),
                         .linear_velocity = body->linear,
                         .angular_velocity = body->angular,
                         .mass = body->stated_mass,
                         .linear_damping = body->linear_damping,
                         .angular_damping = body->angular_damping,
                         .gravity_scale = body->gravity_scale,
                         .flags = body->flags & KPI_BODY_PUBLIC_FLAGS,
                         .tag = body->tag};
}

static bool poses_are_equal(const kp_pose *a, const kp_pose *b)
{
    return a->position.x == b->position.x && a->position.y == b->position.y &&
           a->position.z == b->position.z && a->rotation.x == b->rotation.x &&
           a->rotation.y == b->rotation.y && a->rotation.z == b->rotation.z &&
           a->rotation.w == b->rotation.w;
}

void kpi_body_set_def(struct kpi_core *core, uint32_t index, const kp_body_def *def)
{
    struct kpi_body *body = kpi_body_edit(&core->scene, index);
    const kp_pose pose = kpi_body_pose(body);
    if (!poses_are_equal(&pose, &def->pose)) {
        kpi_body_teleport(core, index, &def->pose);
    }
    kpi_body_restate_mass(body, def->mass);
    set_settings(body, def);
    if (def->type != body->type) {
        leave_broad_phase(core, index);
        body->type = def->type;
        body->force = body->torque = KPI_ZERO;
        enter_broad_phase(core, index);
    }
    kpi_body_changed(core, index);
    set_motion(body, def);
}

void kpi_body_teleport(struct kpi_core *core, uint32_t index, const kp_pose *pose)
{
    set_pose(kpi_body_edit(&core->scene, index), pose);
    kpi_body_moved(core, index);
}

void kpi_body_moved(struct kpi_core *core, uint32_t index)
{
    struct kpi_scene *scene = &core->scene;
    struct kpi_body *body = kpi_body_edit(scene, index);
    if (kpi_body_is_streamed(scene, index)) {
        // Its shapes get new keys, by which its pairs are sorted.
        leave_broad_phase(core, index);
        enter_broad_phase(core, index);
        return;
    }
    disturb_around(core, body, KPI_NONE);
    body->before.call = 0;
    kpi_manifolds_expire(&core->contacts, &core->broad, scene, index);
    wake_linked_bodies(scene, index);
    if (body->type == KP_BODY_STATIC) {
        for (uint32_t i = body->first_shape; i != KPI_NONE; i = kpi_shape_at(scene, i)->next) {
            kpi_leaf_move(core, i);
        }
    } else {
        kpi_body_wake(scene, index);
        kpi_broad_phase_place(&core->broad, scene, index);
    }
    kpi_features_on_body(core, KPI_NEWS_MOVED, index);
    disturb_around(core, body, KPI_NONE);
}

void kpi_body_give_mass(struct kpi_core *core, uint32_t index, const kp_mass *mass)
{
    struct kpi_body *body = kpi_body_edit(&core->scene, index);
    body->flags &= ~(uint32_t)KPI_BODY_MASS_GIVEN;
    if (mass != NULL) {
        body->flags |= KPI_BODY_MASS_GIVEN;
        kpi_body_set_mass(body, mass);
        kpi_manifolds_expire(&core->contacts, &core->broad, &core->scene, index);
    }
    kpi_body_changed(core, index);
}

void kpi_body_changed(struct kpi_core *core, uint32_t index)
{
    struct kpi_scene *scene = &core->scene;
    struct kpi_body *body = kpi_body_edit(scene, index);
    if (body->type != KP_BODY_STATIC) {
        kpi_body_refresh(scene, body);
        kpi_compound_refresh(&core->broad, scene, index);
    }
    body->properties = 0;
    kpi_features_on_body(core, KPI_NEWS_CHANGED, index);
    if (body->type != KP_BODY_STATIC) {
        kpi_manifolds_expire(&core->contacts, &core->broad, scene, index);
        kpi_body_wake(scene, index);
        kpi_broad_phase_place(&core->broad, scene, index);
    }
    // It may now need pairs that its filter had ruled out.
    if (body->type == KP_BODY_DYNAMIC && kpi_body_is_enabled(body)) {
        kpi_bitset_add(&core->broad.moved, index);
    }
}
