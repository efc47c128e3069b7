#include "body/scene.h"

#include "base/atomic.h"
#include "geometry/mass.h"

kp_result kpi_scene_init(struct kpi_scene *scene, struct kpi_memory *memory, kp_error *error)
{
    *scene = (struct kpi_scene){.memory = memory,
                                .bodies = KPI_POOL_OF(struct kpi_body, KPI_KIND_BODY),
                                .shapes = KPI_POOL_OF(struct kpi_shape, KPI_KIND_SHAPE),
                                .materials = KPI_POOL_OF(struct kpi_material, KPI_KIND_MATERIAL),
                                .links = KPI_POOL_OF(struct kpi_link, KPI_KIND_INTERNAL),
                                .colliders = KPI_POOL_OF(struct kpi_collider, KPI_KIND_COLLIDER),
                                .slot_materials = {.items = KPI_ARRAY_OF(uint32_t)},
                                .geometries = KPI_ARRAY_OF(struct kpi_geometry_slot),
                                .dops = KPI_POOL_OF(struct kpi_dop, KPI_KIND_INTERNAL),
                                .polytopes = KPI_POOL_OF(struct kpi_polytope, KPI_KIND_INTERNAL),
                                .first_free_geometry = KPI_NONE,
                                .awake = KPI_ARRAY_OF(uint32_t),
                                .woken = KPI_ARRAY_OF(uint32_t),
                                .marks = KPI_ARRAY_OF(uint16_t),
                                .streaming.slot_materials.items = KPI_ARRAY_OF(uint32_t)};
    for (uint32_t i = 0; i < KPI_TRACKED_COUNT; i++) {
        scene->tracker.changes[i] = KPI_NO_CHANGES;
    }
    KPI_TRY(kpi_pool_reserve(&scene->materials, memory, 1, error));
    struct kpi_material *standard = kpi_material_at(scene, kpi_pool_add(&scene->materials));
    standard->friction = KPI_DEFAULT_FRICTION;
    standard->grip = 1;
    return KP_OK;
}

void kpi_scene_free(struct kpi_scene *scene)
{
    const struct kpi_geometry_slot *table = scene->geometries.items;
    for (uint32_t i = 0; i < scene->geometries.count; i++) {
        if (table[i].geometry != NULL) {
            kpi_geometry_release(table[i].geometry);
        }
    }
    struct kpi_array *arrays[] = {&scene->bodies.records,
                                  &scene->shapes.records,
                                  &scene->materials.records,
                                  &scene->links.records,
                                  &scene->colliders.records,
                                  &scene->dops.records,
                                  &scene->polytopes.records,
                                  &scene->slot_materials.items,
                                  &scene->geometries,
                                  &scene->awake,
                                  &scene->woken,
                                  &scene->marks,
                                  &scene->streaming.slot_materials.items};
    for (uint32_t i = 0; i < KPI_COUNT(arrays); i++) {
        kpi_array_free(arrays[i], scene->memory);
    }
    for (uint32_t i = 0; i < KPI_TRACKED_COUNT; i++) {
        kpi_array_free(&scene->tracker.changes[i].chunks, scene->memory);
    }
}

void kpi_scene_note(const struct kpi_scene *scene, enum kpi_tracked array, uint32_t index)
{
    struct kpi_tracker *tracker = (struct kpi_tracker *)&scene->tracker;
    struct kpi_changes *changes = &tracker->changes[array];
    const uint32_t chunk = index / KPI_CHUNK;
    const uint32_t bit = 1U << index % KPI_CHUNK;
    if (!kpi_changes_track(changes, chunk)) {
        return;
    }
    const uint32_t *marks = kpi_chunk_at(changes, chunk)->marks;
    if (tracker->has_workers) {
        kpi_lock(&tracker->lock);
        kpi_changes_mark(changes, chunk, bit);
        kpi_unlock(&tracker->lock);
    } else if ((marks[KPI_FOR_SNAPSHOTS] & marks[KPI_FOR_HASH] & bit) == 0) {
        kpi_changes_mark(changes, chunk, bit);
    }
}

void kpi_handle_note(const struct kpi_scene *scene, uint64_t handle)
{
    static const uint32_t kinds[][2] = {{KPI_KIND_BODY, KPI_TRACKED_BODIES},
                                        {KPI_KIND_SHAPE, KPI_TRACKED_SHAPES},
                                        {KPI_KIND_COLLIDER, KPI_TRACKED_COLLIDERS}};
    for (uint32_t i = 0; i < KPI_COUNT(kinds); i++) {
        if (kinds[i][0] == kpi_handle_kind(handle)) {
            kpi_scene_note(scene, kinds[i][1], kpi_handle_index(handle));
        }
    }
}

struct kpi_array *kpi_tracked_array(const struct kpi_scene *scene, enum kpi_tracked array)
{
    static const uint16_t offsets[] = {
        [KPI_TRACKED_GEOMETRIES] = offsetof(struct kpi_scene, geometries),
        [KPI_TRACKED_SLOT_MATERIALS] = offsetof(struct kpi_scene, slot_materials.items),
        [KPI_TRACKED_COLLIDERS] = offsetof(struct kpi_scene, colliders.records),
        [KPI_TRACKED_BODIES] = offsetof(struct kpi_scene, bodies.records),
        [KPI_TRACKED_SHAPES] = offsetof(struct kpi_scene, shapes.records)};
    return (struct kpi_array *)((const char *)scene + offsets[array]);
}

uint32_t kpi_tracked_room(const struct kpi_scene *scene, enum kpi_tracked array)
{
    if (array == KPI_TRACKED_SHAPES || array == KPI_TRACKED_GEOMETRIES) {
        return scene->streaming.shapes.size;
    }
    return array == KPI_TRACKED_BODIES ? scene->streaming.bodies.size : 0;
}

bool kpi_scene_track(struct kpi_scene *scene, uint32_t bodies, uint32_t shapes)
{
    const uint32_t more[KPI_TRACKED_COUNT] = {
        [KPI_TRACKED_BODIES] = bodies, [KPI_TRACKED_SHAPES] = shapes};
    bool room = true;
    for (uint32_t i = 0; i < KPI_TRACKED_COUNT && room; i++) {
        room = kpi_changes_cover(&scene->tracker.changes[i], scene->memory,
                                 kpi_tracked_array(scene, i)->count + more[i]);
    }
    return room;
}

void kpi_scene_untrack(struct kpi_scene *scene)
{
    for (uint32_t i = 0; i < KPI_TRACKED_COUNT; i++) {
        kpi_changes_reset(&scene->tracker.changes[i], kpi_tracked_room(scene, i) / KPI_CHUNK);
    }
}

void kpi_scene_open_rooms(struct kpi_scene *scene, uint32_t bodies, uint32_t shapes)
{
    struct kpi_geometry_slot *slots = scene->geometries.items;
    kpi_room_open(&scene->streaming.bodies, &scene->bodies, bodies);
    kpi_room_open(&scene->streaming.shapes, &scene->shapes, shapes);
    scene->geometries.count = shapes;
    for (uint32_t i = 0; i < shapes; i++) {
        slots[i] = (struct kpi_geometry_slot){NULL, KPI_NONE};
    }
    kpi_scene_untrack(scene);
}

void kpi_material_count(const struct kpi_scene *scene, const struct kpi_shape *shape,
                        uint32_t material, int32_t change)
{
    struct kpi_material *record = kpi_material_at(scene, material);
    record->users += (uint32_t)change;
    record->streamed_users += kpi_shape_is_streamed(shape) ? (uint32_t)change : 0;
}

uint32_t kpi_shape_solid_slots(const struct kpi_scene *scene, const struct kpi_shape *shape)
{
    uint32_t slots = KPI_ALL_SLOTS;
    if (!kpi_kind_has(shape->kind, KPI_TRAIT_TRIANGLES)) {
        return slots;
    }
    // The slot past the last stands for all that have the shape's own material.
    for (uint32_t i = 0; i <= shape->slot_count && i < KPI_MATERIAL_SLOTS; i++) {
        const uint32_t flags = kpi_material_at(scene, kpi_shape_material(scene, shape, i))->flags;
        if ((flags & KP_MATERIAL_NO_COLLISION) != 0) {
            slots &= ~((i < shape->slot_count ? 1U : KPI_ALL_SLOTS) << i);
        }
    }
    return slots;
}

void kpi_shape_place(const struct kpi_scene *scene, const struct kpi_shape *shape,
                     const kp_position *origin, struct kpi_solid *out)
{
    const struct kpi_body *body = kpi_body_at(scene, shape->body);
    const kp_position center = {body->position.x - origin->x, body->position.y - origin->y,
                                body->position.z - origin->z};
    const struct kpi_form form = kpi_shape_present_form(scene, shape);
    out->form.kind = form.kind;
    out->form.radius = form.radius;
    out->form.half = form.half;
    out->form.geometry = form.geometry;
    out->center = kpi_displace(center, kpi_body_arm(body, shape->position));
    out->axes = kpi_matrix_of(kpi_shape_rotation(scene, shape));
    out->slots = shape->solid_slots;
    out->deformable = shape->deformable - 1;
    out->two_sided = (shape->flags & KP_SHAPE_TWO_SIDED) != 0;
    out->kernels = scene->mesh_kernels;
    out->deformables = shape->deformable != 0 ? scene->deformables : NULL;
}

struct kpi_solid kpi_shape_solid(const struct kpi_scene *scene, const struct kpi_shape *shape,
                                 kp_position origin)
{
    struct kpi_solid solid;
    kpi_shape_place(scene, shape, &origin, &solid);
    return solid;
}

uint32_t kpi_shape_conveying_slots(const struct kpi_scene *scene, const struct kpi_shape *shape)
{
    uint32_t slots = 0;
    for (uint32_t i = 0; i <= shape->slot_count && i < KPI_MATERIAL_SLOTS; i++) {
        if (kpi_material_conveys(kpi_material_at(scene, kpi_shape_material(scene, shape, i)))) {
            // Those past the table all have the shape's own material.
            slots |= i < shape->slot_count ? 1U << i : UINT32_MAX << i;
        }
    }
    return slots;
}

kp_vec3 kpi_surface_velocity(const struct kpi_scene *scene, const struct kpi_shape *shape,
                             uint32_t material, kp_vec3 normal)
{
    const struct kpi_material *record = kpi_material_at(scene, material);
    if (!kpi_material_conveys(record)) {
        return KPI_ZERO;
    }
    return kpi_flatten(kpi_rotate(kpi_shape_rotation(scene, shape), record->surface_velocity),
                       normal);
}

// Leaves the form at its last piece.
KPI_INLINE struct kpi_box bounds_of_pieces(struct kpi_form *form)
{
    struct kpi_box box = kpi_form_bounds(form);
    while (kpi_form_next(form)) {
        box = kpi_box_union(box, kpi_form_bounds(form));
    }
    return box;
}

static struct kpi_box box_in_body(const struct kpi_shape *shape, struct kpi_form form)
{
    if ((shape->query_mask & KPI_STANDS_UPRIGHT) != 0) {
        return kpi_box_around(shape->position, kpi_splat(shape->radius + shape->half.y));
    }
    const struct kpi_box own = bounds_of_pieces(&form);
    const struct kpi_matrix axes =
        form.kind == KP_SHAPE_SPHERE ? KPI_UNIT_MATRIX : kpi_matrix_of(shape->rotation);
    return kpi_box_around(kpi_add(shape->position, kpi_apply(&axes, kpi_box_center(own))),
                          kpi_turned_extents(&axes, kpi_box_half(own)));
}

struct kpi_box kpi_shape_made_box(const struct kpi_scene *scene, const struct kpi_shape *shape)
{
    return shape->polytope == KPI_NONE ? shape->box
                                       : box_in_body(shape, kpi_shape_form(scene, shape));
}

struct kpi_box kpi_shape_present_box(const struct kpi_scene *scene, const struct kpi_shape *shape)
{
    return box_in_body(shape, kpi_shape_present_form(scene, shape));
}

struct kpi_box kpi_shape_world_box(const struct kpi_scene *scene, const struct kpi_shape *shape)
{
    const struct kpi_body *body = kpi_body_at(scene, shape->body);
    struct kpi_form form = kpi_shape_present_form(scene, shape);
    const struct kpi_box own = bounds_of_pieces(&form);
    const struct kpi_matrix axes = kpi_matrix_of(kpi_shape_rotation(scene, shape));
    const kp_position center = kpi_displace(body->position, kpi_body_arm(body, shape->position));
    const kp_vec3 half = form.kind == KP_SHAPE_SPHERE
                             ? kpi_box_half(own)
                             : kpi_turned_extents(&axes, kpi_box_half(own));
    return kpi_box_around_wide(kpi_displace(center, kpi_apply(&axes, kpi_box_center(own))), half);
}

bool kpi_scene_reserve_lists(struct kpi_scene *scene, uint32_t bodies)
{
    return kpi_array_reserve(&scene->marks, scene->memory, bodies) &&
           kpi_array_reserve(&scene->woken, scene->memory, bodies);
}

void kpi_bodies_fetch(const struct kpi_scene *scene, const uint32_t *indices, uint32_t count,
                      struct kpi_body **bodies)
{
    for (uint32_t i = 0; i < count; i++) {
        bodies[i] = kpi_body_edit(scene, indices[i]);
        kpi_prefetch_all(bodies[i], sizeof *bodies[i]);
    }
}

uint32_t kpi_marked_next(const struct kpi_scene *scene, uint32_t place, uint32_t marks)
{
    const uint32_t count = scene->woken.count;
    for (uint64_t four; place + 4 <= count; place += 4) {
        memcpy(&four, kpi_marks_at(scene, place), sizeof four);
        if ((four & marks * UINT64_C(0x0001000100010001)) != 0) {
            break;
        }
    }
    for (; place < count; place++) {
        if ((*kpi_marks_at(scene, place) & marks) != 0) {
            return place;
        }
    }
    return KPI_NONE;
}

void kpi_body_wake(struct kpi_scene *scene, uint32_t index)
{
    if (kpi_body_at(scene, index)->type == KP_BODY_STATIC ||
        !kpi_body_is_enabled(kpi_body_at(scene, index))) {
        return;
    }
    if (kpi_body_at(scene, index)->still_time != 0) {
        kpi_body_edit(scene, index)->still_time =
            0; // Only then, so that workers keep their copies.
    }
    while (index != KPI_NONE && !kpi_body_is_awake(scene, index)) {
        struct kpi_body *body = kpi_body_edit(scene, index);
        kpi_bitset_add(&scene->awake, index);
        // Within a step there is room for every body; between steps the list is not used.
        if (scene->woken.count < kpi_min_u32(scene->woken.capacity, scene->marks.capacity)) {
            ((uint32_t *)scene->woken.items)[scene->woken.count] = index;
            kpi_body_enlist(scene, scene->woken.count++);
        }
        body->still_time = 0;
        index = body->next_asleep;
        body->next_asleep = KPI_NONE;
    }
}

uint32_t kpi_link_add(struct kpi_scene *scene, uint32_t body_a, uint32_t body_b, uint32_t flags,
                      uint32_t owner)
{
    const uint32_t index = kpi_pool_add(&scene->links);
    struct kpi_link *link = kpi_link_at(scene, index);
    link->body[0] = body_a;
    link->body[1] = body_b;
    link->flags = flags;
    link->owner = owner;
    for (uint32_t end = 0; end < 2; end++) {
        struct kpi_body *body = kpi_body_edit(scene, link->body[end]);
        link->next[end] = body->first_link;
        link->previous[end] = KPI_NONE;
        if (body->first_link != KPI_NONE) {
            struct kpi_link *next = kpi_link_at(scene, body->first_link);
            next->previous[kpi_link_end(next, link->body[end])] = index;
        }
        body->first_link = index;
        kpi_body_wake(scene, link->body[end]);
    }
    return index;
}

void kpi_link_remove(struct kpi_scene *scene, uint32_t index)
{
    const struct kpi_link *link = kpi_link_at(scene, index);
    for (uint32_t end = 0; end < 2; end++) {
        const uint32_t body = link->body[end];
        if (link->previous[end] == KPI_NONE) {
            kpi_body_edit(scene, body)->first_link = link->next[end];
        } else {
            struct kpi_link *previous = kpi_link_at(scene, link->previous[end]);
            previous->next[kpi_link_end(previous, body)] = link->next[end];
        }
        if (link->next[end] != KPI_NONE) {
            struct kpi_link *next = kpi_link_at(scene, link->next[end]);
            next->previous[kpi_link_end(next, body)] = link->previous[end];
        }
        kpi_body_wake(scene, body);
    }
    kpi_pool_remove(&scene->links, index);
}

void kpi_link_release(struct kpi_scene *scene, uint32_t index)
{
    struct kpi_link *link = kpi_link_at(scene, index);
    if ((link->flags & KPI_LINK_NO_CONTACT) == 0) {
        kpi_link_remove(scene, index);
        return;
    }
    link->flags = KPI_LINK_NO_CONTACT | KPI_LINK_UNTIL_CLEAR;
    link->owner = KPI_NONE;
    kpi_body_wake(scene, link->body[0]);
    kpi_body_wake(scene, link->body[1]);
}

uint32_t kpi_loose_link_find(const struct kpi_scene *scene, uint32_t body_a, uint32_t body_b)
{
    // The ground may have very many links.
    const uint32_t near = kpi_body_at(scene, body_a)->type == KP_BODY_STATIC ? body_b : body_a;
    const uint32_t far = near == body_a ? body_b : body_a;
    uint32_t found = KPI_NONE;
    for (uint32_t i = kpi_body_at(scene, near)->first_link; i != KPI_NONE;) {
        const struct kpi_link *link = kpi_link_at(scene, i);
        const uint32_t end = kpi_link_end(link, near);
        if (link->body[1 - end] == far && (link->flags & KPI_LINK_BINDS) == 0 &&
            (found == KPI_NONE || (link->flags & KPI_LINK_IGNORES) != 0)) {
            found = i;
        }
        i = link->next[end];
    }
    return found;
}

bool kpi_bodies_pass(const struct kpi_scene *scene, uint32_t body_a, uint32_t body_b)
{
    for (uint32_t i = kpi_body_at(scene, body_a)->first_link; i != KPI_NONE;) {
        const struct kpi_link *link = kpi_link_at(scene, i);
        const uint32_t end = kpi_link_end(link, body_a);
        if (link->body[1 - end] == body_b && (link->flags & KPI_LINK_NO_CONTACT) != 0) {
            return true;
        }
        i = link->next[end];
    }
    return false;
}
