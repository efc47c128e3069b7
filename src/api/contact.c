// Reads a body's manifolds as points of contact.
#include "kingpin/contact.h"

#include "api/api.h"
#include "base/sort.h"
#include "collision/contact_walk.h"
#include "world/step.h"

#define SURELY_SLIDING 0.1F // m/s

enum {
    MOST_SORTED_MANIFOLDS = 128
};

// The caller's array. The count goes on once that is full.
struct contact_list {
    const struct kpi_core *core;
    uint32_t body;
    kp_contact *items;
    uint32_t capacity;
    uint32_t stride;
    uint32_t count;
};

void kp_contact_init(kp_contact *contact, uint32_t size)
{
    kpi_struct_clear(contact, size);
}

// Fills `loads` with the mean N at each point. The points share that as they did in the last
// substep. An impact leaves no force there, and then the nearest ones share it.
static void share_manifold_load(const struct kpi_core *core, const struct kpi_manifold *manifold,
                                float *loads)
{
    const float pressing = kpi_manifold_force(manifold);
    float nearest = FLT_MAX;
    for (uint32_t i = 0; i < manifold->count; i++) {
        nearest = kpi_min(nearest, manifold->separations[i]);
    }
    float sum = 0;
    for (uint32_t i = 0; i < manifold->count; i++) {
        const bool is_near = manifold->separations[i] <= nearest + KPI_TOUCHING_GAP;
        loads[i] = pressing > 0 ? manifold->points[i].force : (float)is_near;
        sum += loads[i];
    }
    // The impulse of a sleeping body is from a step whose length is not known.
    const float dt = kpi_last_step_length(core);
    const bool solved = dt > 0 && kpi_body_is_awake(&core->scene, manifold->body[0]);
    const float mean = solved ? manifold->impulse / dt : pressing;
    for (uint32_t i = 0; i < manifold->count; i++) {
        loads[i] = sum > 0 ? mean * (loads[i] / sum) : 0;
    }
}

// The friction on the first body for each N of load. `sliding` is that body's, in m/s.
static kp_vec3 friction_per_load(const struct kpi_manifold *manifold, kp_vec3 sliding)
{
    const float pressing = kpi_manifold_force(manifold);
    if (pressing > KPI_NEGLIGIBLE) {
        return kpi_scale(manifold->friction_force, -1 / pressing);
    }
    return kpi_scale(sliding, -manifold->friction / kpi_max(kpi_length(sliding), SURELY_SLIDING));
}

static kp_material material_of_end(const struct kpi_scene *scene,
                                   const struct kpi_manifold *manifold, uint32_t end)
{
    return kpi_material_handle(scene,
                               kpi_shape_material(scene, kpi_shape_at(scene, manifold->shape[end]),
                                                  kpi_manifold_slot(manifold, end)));
}

static void list_manifold_points(struct contact_list *list, const struct kpi_manifold *manifold)
{
    const struct kpi_scene *scene = &list->core->scene;
    const uint32_t own = manifold->body[0] == list->body ? 0 : 1;
    const float sign = own == 0 ? 1 : -1;
    float loads[KPI_PATCH_POINTS];
    share_manifold_load(list->core, manifold, loads);
    for (uint32_t i = 0; i < manifold->count; i++) {
        const bool touches = loads[i] > 0 || manifold->separations[i] < KPI_TOUCHING_GAP;
        if (!touches || list->count++ >= list->capacity) {
            continue;
        }
        const kp_vec3 sliding =
            kpi_flatten(kpi_manifold_velocity(scene, manifold, i), manifold->normal);
        const kp_vec3 per_load = kpi_sub(friction_per_load(manifold, sliding), manifold->normal);
        const kp_contact contact = {
            .size = sizeof contact,
            .load = loads[i],
            .shape = kpi_pool_handle(&scene->shapes, manifold->shape[own]),
            .other_shape = kpi_pool_handle(&scene->shapes, manifold->shape[1 - own]),
            .other_body = kpi_pool_handle(&scene->bodies, manifold->body[1 - own]),
            .material = material_of_end(scene, manifold, own),
            .other_material = material_of_end(scene, manifold, 1 - own),
            .point = kpi_displace(kpi_body_at(scene, manifold->body[0])->position,
                                  manifold->points[i].arm),
            .normal = kpi_scale(manifold->normal, -sign),
            .separation = manifold->separations[i],
            .force = kpi_scale(per_load, sign * loads[i]),
            .sliding_speed = kpi_length(sliding),
            .sliding_velocity = kpi_scale(sliding, sign)};
        kpi_struct_write_item(list->items, list->count - 1, list->stride, &contact);
    }
}

// Returns how many manifolds the body has, or any number past those that `indices` holds.
static uint32_t gather_body_manifolds(const struct kpi_core *core, uint32_t body, uint64_t *indices)
{
    uint32_t count = 0;
    for (struct kpi_contact_walk at =
             kpi_contact_walk_of(&core->scene, &core->broad, &core->contacts, body);
         kpi_contact_walk_next(&at);) {
        if (count == MOST_SORTED_MANIFOLDS) {
            return count + 1;
        }
        indices[count++] = (uint64_t)(at.manifold - kpi_manifold_at(&core->contacts, 0));
    }
    return count;
}

// In the order of the manifolds, since that of the pairs is not state.
static void list_body_contacts(struct contact_list *list)
{
    const struct kpi_contacts *contacts = &list->core->contacts;
    uint64_t indices[MOST_SORTED_MANIFOLDS];
    const uint32_t count = gather_body_manifolds(list->core, list->body, indices);
    if (count <= MOST_SORTED_MANIFOLDS) {
        kpi_sort(indices, count);
        for (uint32_t i = 0; i < count; i++) {
            list_manifold_points(list, kpi_manifold_at(contacts, (uint32_t)indices[i]));
        }
        return;
    }
    for (uint32_t i = 0; i < contacts->manifolds.records.count; i++) {
        const struct kpi_manifold *manifold = kpi_manifold_at(contacts, i);
        if (kpi_pool_is_live(&contacts->manifolds, i) &&
            (manifold->body[0] == list->body || manifold->body[1] == list->body)) {
            list_manifold_points(list, manifold);
        }
    }
}

kp_result kp_body_get_contacts(const kp_world *world, kp_body body, kp_contact *out,
                               uint32_t capacity, uint32_t stride, uint32_t *count, kp_error *error)
{
    uint32_t index;
    KPI_TRY(kpi_find_rigid(world, body, "body", &index, error));
    KPI_NEED(count, error);
    KPI_TRY(kpi_check_output(out, capacity, stride, error));
    struct contact_list list = {&world->core, index, out, capacity, stride, 0};
    list_body_contacts(&list);
    *count = list.count;
    return kpi_check_room(out, *count, capacity, error);
}
