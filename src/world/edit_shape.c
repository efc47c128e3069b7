// Changes to shapes and materials.
#include "body/body_def.h"
#include "collision/collider.h"
#include "collision/compound.h"
#include "geometry/mass.h"
#include "world/edit.h"
#include "world/leaves.h"

// For the shape that is next to be added to `body`.
static uint32_t geometry_acquire(struct kpi_scene *scene, uint32_t body,
                                 const kp_geometry *geometry)
{
    if (geometry == NULL) {
        return KPI_NONE;
    }
    struct kpi_geometry_slot *table = scene->geometries.items;
    uint32_t slot = scene->first_free_geometry;
    if (kpi_body_is_streamed(scene, body)) {
        slot = scene->streaming.shapes.first_free;
    } else if (slot != KPI_NONE) {
        scene->first_free_geometry = table[slot].next_free;
    } else {
        slot = scene->geometries.count++;
    }
    kpi_geometry_retain(geometry);
    *kpi_geometry_slot_edit(scene, slot) = (struct kpi_geometry_slot){geometry, KPI_NONE};
    return slot;
}

static void geometry_give_up(struct kpi_scene *scene, uint32_t slot)
{
    if (slot != KPI_NONE && slot >= KPI_FIRST_DOP) {
        kpi_pool_remove(&scene->dops, slot - KPI_FIRST_DOP);
    } else if (slot != KPI_NONE) {
        struct kpi_geometry_slot *entry = kpi_geometry_slot_edit(scene, slot);
        kpi_geometry_release(entry->geometry);
        entry->geometry = NULL;
        if (slot >= scene->streaming.shapes.size) {
            entry->next_free = scene->first_free_geometry;
            scene->first_free_geometry = slot;
        }
    }
}

// Counts the uses of a shape's slot materials, with 1 or -1, and notes them as changed.
static void count_slot_materials(const struct kpi_scene *scene, const struct kpi_shape *shape,
                                 int32_t change)
{
    for (uint32_t i = 0; i < shape->slot_count; i++) {
        kpi_material_count(scene, shape, kpi_shape_material(scene, shape, i), change);
        if (!kpi_shape_is_streamed(shape)) {
            kpi_scene_note(scene, KPI_TRACKED_SLOT_MATERIALS, shape->first_slot + i);
        }
    }
}

static void drop_polytopes(struct kpi_scene *scene, struct kpi_shape *shape)
{
    while (shape->polytope != KPI_NONE) {
        const uint32_t index = shape->polytope;
        shape->polytope = kpi_polytope_at(scene, index)->next;
        kpi_pool_remove(&scene->polytopes, index);
    }
}

static void clear_slot_materials(struct kpi_scene *scene, struct kpi_shape *shape)
{
    count_slot_materials(scene, shape, -1);
    kpi_runs_remove(kpi_shape_slots(scene, shape), shape->first_slot, shape->slot_count);
    shape->first_slot = shape->slot_count = 0;
}

// For a shape without a collider.
static void set_query_mask(const struct kpi_scene *scene, struct kpi_shape *shape, bool cut)
{
    const uint32_t own =
        (shape->flags & KP_SHAPE_SENSOR) != 0 ? KPI_MASK_TOUCH | KPI_IS_SENSOR : KPI_MASK_ALL;
    const bool fixed = kpi_body_at(scene, shape->body)->type != KP_BODY_DYNAMIC;
    shape->query_mask =
        (cut ? KPI_IS_CUT | KPI_HAS_NO_MASS : own) | (fixed ? KPI_IS_WORLD_GEOMETRY : 0U);
}

static void apply_shape_def(struct kpi_scene *scene, struct kpi_shape *shape,
                            const kp_shape_def *def)
{
    const kp_vec3 scale = kpi_scale_given(def->scale, def->has_scale);
    const struct kpi_form form = kpi_form_at_scale(kpi_shape_def_form(def, NULL), scale);
    const bool has_sizes = !kpi_kind_has(def->kind, KPI_TRAIT_GEOMETRY);
    shape->tag = def->tag;
    shape->kind = def->kind;
    shape->radius = form.radius;
    shape->half = form.half;
    shape->stretched = has_sizes && !kpi_scale_is_one(scale) ? scale : KPI_ZERO;
    shape->position = def->position;
    shape->rotation = kpi_quat_unit(def->rotation);
    shape->density = def->density;
    shape->material = kpi_handle_index(def->material);
    shape->filter = (struct kpi_filter){def->category, def->mask, def->group};
    shape->flags = def->flags;
    kpi_material_count(scene, shape, shape->material, 1);
    if (shape->collider == KPI_NONE) {
        set_query_mask(scene, shape, (shape->query_mask & KPI_IS_CUT) != 0);
    }
}

static void note_sensor(const struct kpi_scene *scene, const struct kpi_shape *shape)
{
    if ((shape->query_mask & KPI_IS_SENSOR) != 0) {
        kpi_body_edit(scene, shape->body)->flags |= KPI_BODY_SENSES;
    }
}

// Works out what follows from a shape's fields and its materials.
static void derive_shape(const struct kpi_scene *scene, struct kpi_shape *shape)
{
    shape->box = kpi_shape_present_box(scene, shape);
    shape->solid_slots = kpi_shape_solid_slots(scene, shape);
    shape->flags |= kpi_shape_conveying_slots(scene, shape) != 0 ? KPI_SHAPE_MAY_CONVEY : 0;
    note_sensor(scene, shape);
}

// Wakes what a new or changed shape is near.
static void announce_shape(struct kpi_core *core, const struct kpi_shape *shape)
{
    kpi_body_changed(core, shape->body);
    if (kpi_body_is_enabled(kpi_body_at(&core->scene, shape->body))) {
        kpi_broad_phase_disturb(&core->broad, &core->scene,
                                kpi_shape_world_box(&core->scene, shape));
    }
}

// Puts a shape in the list of the body that it names.
static void enlist_shape(const struct kpi_scene *scene, uint32_t index, struct kpi_shape *shape)
{
    struct kpi_body *owner = kpi_body_edit(scene, shape->body);
    shape->next = owner->first_shape;
    shape->previous = KPI_NONE;
    if (owner->first_shape != KPI_NONE) {
        kpi_shape_edit(scene, owner->first_shape)->previous = index;
    }
    owner->first_shape = index;
    owner->shape_count++;
}

// Puts a shape whose fields are set on the body that it names.
static void link_shape(const struct kpi_scene *scene, uint32_t index)
{
    struct kpi_shape *shape = kpi_shape_edit(scene, index);
    enlist_shape(scene, index, shape);
    derive_shape(scene, shape);
}

// The same, with all that has to follow.
static void join_body(struct kpi_core *core, uint32_t index)
{
    const struct kpi_shape *shape = kpi_shape_at(&core->scene, index);
    link_shape(&core->scene, index);
    if (kpi_shape_wants_leaf(&core->scene, shape)) {
        kpi_leaf_add(core, index);
        kpi_body_changed(core, shape->body);
    } else {
        announce_shape(core, shape);
    }
}

static void unlink_shape(const struct kpi_scene *scene, const struct kpi_shape *shape)
{
    struct kpi_body *owner = kpi_body_edit(scene, shape->body);
    *(shape->previous == KPI_NONE ? &owner->first_shape
                                  : &kpi_shape_edit(scene, shape->previous)->next) = shape->next;
    if (shape->next != KPI_NONE) {
        kpi_shape_edit(scene, shape->next)->previous = shape->previous;
    }
    owner->shape_count--;
}

// Ends a shape's contacts, and takes it out of the broad phase.
static void withdraw_shape(struct kpi_core *core, uint32_t index)
{
    const struct kpi_shape *shape = kpi_shape_at(&core->scene, index);
    kpi_body_let_go(core, shape->body, index);
    kpi_leaf_remove(core, index);
    kpi_compound_remove(&core->broad, &core->scene, index);
}

static uint32_t add_shape_record(struct kpi_scene *scene, uint32_t body, const kp_shape_def *def,
                                 uint32_t geometry)
{
    const bool streamed = kpi_body_is_streamed(scene, body);
    const uint32_t index = kpi_room_add(&scene->streaming.shapes, &scene->shapes, streamed);
    struct kpi_shape *shape = kpi_shape_edit(scene, index);
    shape->body = body;
    shape->collider = shape->leaf = shape->compound_leaf = shape->polytope = KPI_NONE;
    shape->key = streamed ? KPI_FIRST_KEY : 0;
    for (uint32_t slot = 0; slot < KPI_SHAPE_SLOTS; slot++) {
        shape->attached[slot] = KPI_NONE;
    }
    shape->geometry = geometry;
    apply_shape_def(scene, shape, def);
    return index;
}

uint32_t kpi_shape_add(struct kpi_core *core, uint32_t body, const kp_shape_def *def,
                       const kp_geometry *geometry)
{
    return kpi_shape_add_on_slot(core, body, def, geometry_acquire(&core->scene, body, geometry));
}

uint32_t kpi_shape_add_on_slot(struct kpi_core *core, uint32_t body, const kp_shape_def *def,
                               uint32_t geometry)
{
    const uint32_t index = add_shape_record(&core->scene, body, def, geometry);
    join_body(core, index);
    return index;
}

uint32_t kpi_shape_add_leafless(struct kpi_scene *scene, uint32_t body, const kp_shape_def *def,
                                const kp_geometry *geometry)
{
    const uint32_t index =
        add_shape_record(scene, body, def, geometry_acquire(scene, body, geometry));
    link_shape(scene, index);
    return index;
}

uint32_t kpi_shape_copy_leafless(struct kpi_scene *scene, uint32_t body, uint32_t model,
                                 uint64_t tag)
{
    const struct kpi_shape *like = kpi_shape_at(scene, model);
    const bool streamed = kpi_body_is_streamed(scene, body);
    const uint32_t geometry = geometry_acquire(scene, body, kpi_shape_form(scene, like).geometry);
    const uint32_t index = kpi_room_add(&scene->streaming.shapes, &scene->shapes, streamed);
    struct kpi_shape *shape = kpi_shape_edit(scene, index);
    const struct kpi_slot slot = shape->slot;
    *shape = *like;
    shape->slot = slot;
    shape->tag = tag;
    shape->body = body;
    shape->geometry = geometry;
    shape->key = streamed ? KPI_FIRST_KEY : 0;
    shape->revision = 0;
    shape->leaf = KPI_NONE;
    kpi_material_count(scene, shape, shape->material, 1);
    enlist_shape(scene, index, shape);
    note_sensor(scene, shape);
    return index;
}

void kpi_shape_move(struct kpi_core *core, uint32_t index, uint32_t body, bool cut)
{
    struct kpi_shape *shape = kpi_shape_edit(&core->scene, index);
    withdraw_shape(core, index);
    unlink_shape(&core->scene, shape);
    kpi_body_changed(core, shape->body);
    shape->body = body;
    set_query_mask(&core->scene, shape, cut);
    join_body(core, index);
}

void kpi_shape_discard(struct kpi_scene *scene, uint32_t index)
{
    struct kpi_shape *shape = kpi_shape_edit(scene, index);
    unlink_shape(scene, shape);
    if (shape->collider != KPI_NONE) {
        kpi_collider_disown(scene, index);
    }
    clear_slot_materials(scene, shape);
    kpi_material_count(scene, shape, shape->material, -1);
    geometry_give_up(scene, shape->geometry);
    drop_polytopes(scene, shape);
    kpi_room_remove(&scene->streaming.shapes, &scene->shapes, index);
}

void kpi_shape_remove(struct kpi_core *core, uint32_t index)
{
    const struct kpi_shape *shape = kpi_shape_at(&core->scene, index);
    const uint32_t body = shape->body;
    const uint32_t collider = shape->collider;
    withdraw_shape(core, index);
    kpi_shape_discard(&core->scene, index);
    if (collider != KPI_NONE && kpi_pool_is_live(&core->scene.colliders, collider) &&
        kpi_collider_at(&core->scene, collider)->model_count == 0) {
        kpi_collider_changed(core, collider);
    }
    kpi_body_changed(core, body);
}

kp_shape_def kpi_shape_get_def(const struct kpi_scene *scene, const struct kpi_shape *shape)
{
    const bool box = shape->kind == KP_SHAPE_BOX;
    const bool has_sizes = !kpi_kind_has(shape->kind, KPI_TRAIT_GEOMETRY);
    const kp_vec3 scale = kpi_scale_given(has_sizes ? shape->stretched : shape->half, 0);
    const kp_vec3 half = {shape->half.x / fabsf(scale.x), shape->half.y / fabsf(scale.y),
                          shape->half.z / fabsf(scale.z)};
    return (kp_shape_def){.size = sizeof(kp_shape_def),
                          .kind = shape->kind,
                          .position = shape->position,
                          .rotation = shape->rotation,
                          .half_extents = box ? half : KPI_ZERO,
                          .radius = shape->radius / fabsf(scale.x),
                          .half_height = has_sizes && !box ? half.y : 0,
                          .density = shape->density,
                          .flags = shape->flags & KPI_SHAPE_PUBLIC_FLAGS,
                          .category = shape->filter.category,
                          .mask = shape->filter.mask,
                          .group = shape->filter.group,
                          .material = kpi_material_handle(scene, shape->material),
                          .tag = shape->tag,
                          .scale = scale,
                          .has_scale = 1};
}

// Call after changing a shape's fields in place, such as its `query_mask`.
static void shape_changed(struct kpi_core *core, uint32_t index)
{
    struct kpi_scene *scene = &core->scene;
    struct kpi_shape *shape = kpi_shape_edit(scene, index);
    const struct kpi_body *body = kpi_body_at(scene, shape->body);
    kpi_leaf_disturb(core, index);
    if (body->type != KP_BODY_STATIC && kpi_body_is_enabled(body)) {
        kpi_broad_phase_disturb(&core->broad, scene, body->box);
    }
    derive_shape(scene, shape);
    if (body->type == KP_BODY_STATIC) {
        kpi_manifolds_expire(&core->contacts, &core->broad, scene, shape->body);
        kpi_leaf_move(core, index);
    }
    announce_shape(core, shape);
}

void kpi_shape_set_def(struct kpi_core *core, uint32_t index, const kp_shape_def *def)
{
    struct kpi_shape *shape = kpi_shape_edit(&core->scene, index);
    kpi_material_count(&core->scene, shape, shape->material, -1);
    kpi_shape_revise(&core->scene, index);
    apply_shape_def(&core->scene, shape, def);
    shape_changed(core, index);
}

// Renews the contacts of a static shape that may reach into a box, and wakes what is there.
static void disturb_shape_within(struct kpi_core *core, uint32_t index, struct kpi_box box)
{
    struct kpi_scene *scene = &core->scene;
    for (uint32_t i = kpi_body_at(scene, kpi_shape_at(scene, index)->body)->first_pair;
         i != KPI_NONE; i = kpi_pair_at(&core->broad, i)->next[1]) {
        const struct kpi_pair *pair = kpi_pair_at(&core->broad, i);
        struct kpi_body *other = kpi_body_edit(scene, pair->body[0]);
        other->clear.box = KPI_EMPTY_BOX;
        if (pair->shape == index && kpi_box_overlaps(&other->box, &box)) {
            kpi_pair_expire(&core->contacts, scene, pair);
        }
    }
    kpi_broad_phase_disturb(&core->broad, scene, box);
}

void kpi_shape_renew_geometry(struct kpi_core *core, uint32_t index, const kp_geometry *geometry,
                              struct kpi_box changed)
{
    struct kpi_scene *scene = &core->scene;
    struct kpi_shape *shape = kpi_shape_edit(scene, index);
    struct kpi_geometry_slot *slot = kpi_geometry_slot_edit(scene, shape->geometry);
    const bool grew = !kpi_box_contains(&slot->geometry->bounds, &geometry->bounds);
    kpi_geometry_release(slot->geometry);
    slot->geometry = geometry;
    kpi_shape_revise(scene, index);
    if (shape->leaf == KPI_NONE) {
        shape_changed(core, index);
        return;
    }
    if (grew) {
        derive_shape(scene, shape);
        kpi_leaf_move(core, index);
        kpi_broad_phase_alert(&core->broad, kpi_shape_world_box(scene, shape));
    }
    const struct kpi_solid solid = kpi_shape_solid(scene, shape, (kp_position){0, 0, 0});
    const kp_vec3 middle = kpi_form_stretch(&solid.form, kpi_box_center(changed));
    const kp_vec3 half = kpi_absolute(kpi_form_stretch(&solid.form, kpi_box_half(changed)));
    const struct kpi_box box =
        kpi_box_around_wide(kpi_displace(solid.center, kpi_apply(&solid.axes, middle)),
                            kpi_turned_extents(&solid.axes, half));
    disturb_shape_within(core, index, kpi_box_grow(box, KPI_CONTACT_MARGIN));
}

void kpi_shape_set_polytopes(struct kpi_core *core, uint32_t index, uint32_t first)
{
    struct kpi_shape *shape = kpi_shape_edit(&core->scene, index);
    drop_polytopes(&core->scene, shape);
    shape->polytope = first;
    shape_changed(core, index);
}

void kpi_shape_set_materials(struct kpi_core *core, uint32_t index, const kp_material *materials,
                             uint32_t count)
{
    struct kpi_scene *scene = &core->scene;
    struct kpi_shape *shape = kpi_shape_edit(scene, index);
    struct kpi_runs *slots = kpi_shape_slots(scene, shape);
    const uint32_t first = kpi_runs_add(slots, count);
    clear_slot_materials(scene, shape);
    shape->first_slot = first;
    shape->slot_count = count;
    for (uint32_t i = 0; i < count; i++) {
        ((uint32_t *)slots->items.items)[first + i] = kpi_handle_index(materials[i]);
    }
    count_slot_materials(scene, shape, 1);
    kpi_shape_revise(scene, index);
    shape_changed(core, index);
}

void kpi_collider_changed(struct kpi_core *core, uint32_t index)
{
    const struct kpi_scene *scene = &core->scene;
    for (uint32_t i = kpi_collider_at(scene, index)->first_shape; i != KPI_NONE;
         i = kpi_shape_at(scene, i)->sibling) {
        const uint32_t query_mask = kpi_collider_query_mask(scene, i);
        if (query_mask != kpi_shape_at(scene, i)->query_mask) {
            kpi_shape_edit(scene, i)->query_mask = query_mask;
            shape_changed(core, i);
        }
    }
}

void kpi_material_changed(struct kpi_core *core, uint32_t index)
{
    const struct kpi_scene *scene = &core->scene;
    for (uint32_t i = 0; i < scene->shapes.records.count; i++) {
        const struct kpi_shape *shape = kpi_shape_at(scene, i);
        bool uses = false;
        for (uint32_t slot = 0; kpi_pool_is_live(&scene->shapes, i) && slot <= shape->slot_count;
             slot++) {
            uses |= kpi_shape_material(scene, shape, slot) == index;
        }
        if (uses) {
            shape_changed(core, i);
        }
    }
}
