#include "damage/reshape.h"

#include "collision/ground.h"
#include "damage/crowding.h"
#include "damage/wheels.h"
#include "vehicle/store.h"
#include "world/edit.h"

static bool shape_has_carving(const struct kpi_scene *scene, const struct kpi_shape *shape,
                              const struct kpi_carving *carving)
{
    uint32_t count = 0;
    for (uint32_t i = shape->polytope; i != KPI_NONE; i = kpi_polytope_at(scene, i)->next) {
        const struct kpi_planes *planes = &kpi_polytope_at(scene, i)->planes;
        if (count == carving->count || !kpi_planes_are_equal(planes, &carving->pieces[count++])) {
            return false;
        }
    }
    return count == carving->count;
}

// Returns false if there is no memory, and then leaves the shape as it is.
static bool give_carving(struct kpi_core *core, uint32_t shape, const struct kpi_carving *carving)
{
    struct kpi_scene *scene = &core->scene;
    if (shape_has_carving(scene, kpi_shape_at(scene, shape), carving)) {
        return true;
    }
    if (scene->polytopes.live + carving->count > KPI_MOST_POLYTOPES ||
        kpi_pool_reserve(&scene->polytopes, &core->memory, carving->count, NULL) != KP_OK) {
        return false;
    }
    uint32_t first = KPI_NONE;
    for (uint32_t i = carving->count; i-- > 0;) {
        const uint32_t index = kpi_pool_add(&scene->polytopes);
        struct kpi_polytope *polytope = kpi_polytope_at(scene, index);
        polytope->next = first;
        polytope->planes = carving->pieces[i];
        if (kpi_polytope_finish(polytope)) {
            kpi_polytope_chain(polytope, index);
            first = index;
        } else {
            kpi_pool_remove(&scene->polytopes, index);
        }
    }
    kpi_shape_set_polytopes(core, shape, first);
    return true;
}

struct reshaping {
    struct kpi_core *core;
    struct kpi_denting denting;
    uint32_t lobes;  // That are left,
    uint32_t shapes; // and the shapes that may want them.
    bool complete;
};

// Of a body's shapes, those that belong to parts, or the others.
static void reshape_shapes(struct reshaping *work, uint32_t body, bool of_parts)
{
    const struct kpi_scene *scene = &work->core->scene;
    for (uint32_t i = kpi_body_at(scene, body)->first_shape; i != KPI_NONE;
         i = kpi_shape_at(scene, i)->next) {
        const struct kpi_shape *shape = kpi_shape_at(scene, i);
        if ((kpi_part_of_shape(shape) != KPI_NONE) != of_parts) {
            continue;
        }
        struct kpi_carving carving;
        carving.count = 0;
        const bool mended =
            of_parts && (kpi_part_at(kpi_damage_of(work->core), kpi_part_of_shape(shape))->flags &
                         KPI_PART_MENDED) != 0;
        if (kpi_shape_can_be_carved(shape) && !mended) {
            // Most need less than an even share, so each may take nearly twice that.
            kpi_shape_carve(&carving, scene, shape, &work->denting,
                            2 * work->lobes /
                                (kpi_min_u32(work->shapes, KPI_DENTED_SHAPES_OF_A_BODY) + 1));
        }
        work->shapes--;
        work->lobes -= carving.count > 0 ? carving.count - 1 : 0;
        work->complete &= give_carving(work->core, i, &carving);
    }
}

// Those of an owner and of its parts.
static uint32_t count_shapes(const struct kpi_core *core,
                             const struct kpi_damage_component *component)
{
    const struct kpi_damage *damage = kpi_damage_of(core);
    uint32_t shapes = kpi_body_at(&core->scene, component->body)->shape_count;
    for (uint32_t i = component->first_part; i != KPI_NONE; i = kpi_part_at(damage, i)->next) {
        const uint32_t body = kpi_part_at(damage, i)->body;
        shapes += body != KPI_NONE ? kpi_body_at(&core->scene, body)->shape_count : 0;
    }
    return shapes;
}

kp_result kpi_reshape_reserve(struct kpi_core *core, uint32_t index, kp_error *error)
{
    const struct kpi_damage_component *component = kpi_component_at(kpi_damage_of(core), index);
    const struct kpi_body *owner = kpi_body_at(&core->scene, component->body);
    const uint32_t shapes = count_shapes(core, component);
    if (kpi_vehicle_of_body(owner) != KPI_NONE) {
        struct kpi_vehicles *vehicles = kpi_vehicles_of(core);
        KPI_TRY(kpi_pool_reserve(&vehicles->wheel_types, &core->memory,
                                 kpi_vehicle_at(vehicles, kpi_vehicle_of_body(owner))->wheel_count,
                                 error));
    }
    return kpi_pool_reserve(&core->scene.polytopes, &core->memory,
                            kpi_most_polytopes(kpi_min_u32(shapes, KPI_DENTED_SHAPES_OF_A_BODY +
                                                                       component->part_count)),
                            error);
}

bool kpi_component_reshape(struct kpi_core *core, uint32_t index)
{
    struct kpi_damage *damage = kpi_damage_of(core);
    struct kpi_damage_component *component = kpi_component_at(damage, index);
    if ((component->flags & KPI_DAMAGED_SHAPED) != 0) {
        return true;
    }
    struct reshaping work;
    work.core = core;
    work.denting.field = &component->field;
    work.denting.lanes = core->kernels.lanes;
    work.lobes = KPI_LOBES_OF_A_BODY;
    work.shapes = count_shapes(core, component);
    const enum kpi_wheel_outcome wheels =
        kpi_wheels_follow_dents(core, component->body, &component->field, 0);
    work.complete = wheels != KPI_WHEELS_LACK_MEMORY;
    if (wheels != KPI_WHEELS_STAY || (component->flags & KPI_DAMAGED_CLEARED) != 0) {
        kpi_body_changed(core, component->body);
    }
    component->flags &= ~(uint32_t)KPI_DAMAGED_CLEARED;
    kpi_warp_of_field(&work.denting.warp, &component->field);
    reshape_shapes(&work, component->body, false);
    reshape_shapes(&work, component->body, true);
    for (uint32_t i = component->first_part; i != KPI_NONE; i = kpi_part_at(damage, i)->next) {
        if (kpi_part_at(damage, i)->state == KP_PART_SWINGING) {
            reshape_shapes(&work, kpi_part_at(damage, i)->body, true);
        }
    }
    kpi_component_stir(damage, index, work.complete ? KPI_DAMAGED_SHAPED : 0);
    return work.complete;
}

bool kpi_part_unshape(struct kpi_core *core, uint32_t index)
{
    const struct kpi_damage *damage = kpi_damage_of(core);
    const struct kpi_scene *scene = &core->scene;
    // A dented part may lie flat on the ground, but its owner's middle is well clear of that.
    const kp_position inside =
        kpi_body_at(scene, kpi_component_at(damage, kpi_part_at(damage, index)->component)->body)
            ->position;
    bool changed = false;
    bool crosses = false;
    for (uint32_t i = kpi_part_first_shape(damage, scene, index); i != KPI_NONE;
         i = kpi_part_next_shape(scene, i)) {
        const struct kpi_shape *shape = kpi_shape_at(scene, i);
        const struct kpi_body *body = kpi_body_at(scene, shape->body);
        if (shape->polytope == KPI_NONE) {
            continue;
        }
        kpi_shape_set_polytopes(core, i, KPI_NONE);
        const kp_vec3 way = kpi_add(kpi_offset(body->position, inside),
                                    kpi_body_arm(body, kpi_box_center(shape->box)));
        struct kpi_hit hit;
        crosses |= kpi_ground_crossed(scene, &core->broad, shape, inside, way, &hit);
        changed = true;
    }
    return !changed || !(crosses || kpi_part_is_blocked(damage, scene, &core->broad, index));
}

static void outline_add_body(struct kpi_outline *outline, const struct kpi_scene *scene,
                             uint32_t body, kp_vec3 direction)
{
    for (uint32_t i = kpi_body_at(scene, body)->first_shape; i != KPI_NONE;
         i = kpi_shape_at(scene, i)->next) {
        const struct kpi_shape *shape = kpi_shape_at(scene, i);
        const struct kpi_box box = kpi_shape_made_box(scene, shape);
        const struct kpi_convex convex = {kpi_shape_form(scene, shape), shape->position,
                                          kpi_matrix_of(shape->rotation), 0};
        if ((shape->flags & KP_SHAPE_SENSOR) != 0) {
            continue;
        }
        const float level =
            kpi_kind_has(shape->kind, KPI_TRAIT_CONVEX)
                ? kpi_dot(kpi_convex_support(&convex, kpi_negate(direction)), direction)
                : kpi_dot(kpi_box_center(box), direction) -
                      kpi_dot(kpi_box_half(box), kpi_absolute(direction));
        outline->box = kpi_box_union(outline->box, box);
        outline->level = kpi_min(outline->level, level);
    }
}

struct kpi_outline kpi_component_outline(const struct kpi_damage *damage,
                                         const struct kpi_scene *scene, uint32_t index,
                                         kp_vec3 direction)
{
    const struct kpi_damage_component *component = kpi_component_at(damage, index);
    struct kpi_outline outline = {KPI_EMPTY_BOX, FLT_MAX};
    outline_add_body(&outline, scene, component->body, direction);
    for (uint32_t i = component->first_part; i != KPI_NONE; i = kpi_part_at(damage, i)->next) {
        if (kpi_part_at(damage, i)->body != KPI_NONE) {
            outline_add_body(&outline, scene, kpi_part_at(damage, i)->body, direction);
        }
    }
    outline.box = (struct kpi_box){kpi_upper(outline.box.low, kpi_splat(-KPI_LONGEST)),
                                   kpi_lower(outline.box.high, kpi_splat(KPI_LONGEST))};
    return outline;
}
