// Scenery in bulk, and the room for streaming it.
#include "kingpin/scenery.h"

#include "api/api.h"
#include "world/leaves.h"

static const kp_prop DEFAULT_PROP = {
    .size = sizeof(kp_prop), .shape_count = 1, .pose.rotation = {0, 0, 0, 1}};

static const struct kpi_field PROP_FIELDS[] = {
    KPI_FIELD(kp_prop, flags, UNSIGNED, 0, KP_PROP_STREAMED, ""),
    KPI_FIELD(kp_prop, pose.position, POSITION, 0, 0, "m"),
    KPI_FIELD(kp_prop, pose.rotation, ROTATION, 0, 0, "")};

static const struct kpi_layout prop_layout = KPI_LAYOUT(kp_prop, DEFAULT_PROP, PROP_FIELDS);

void kp_prop_init(kp_prop *prop, uint32_t size)
{
    kpi_struct_init(prop, size, &DEFAULT_PROP);
}

kp_result kp_world_reserve_streamed(kp_world *world, uint32_t bodies, uint32_t shapes,
                                    kp_error *error)
{
    KPI_NEED(world, error);
    KPI_TRY(kpi_check_count("bodies", bodies, 1, KPI_MOST_STREAMED, error));
    KPI_TRY(kpi_check_count("shapes", shapes, 1, KPI_MOST_STREAMED, error));
    struct kpi_scene *scene = &world->core.scene;
    if (scene->bodies.records.count > 0 || scene->shapes.records.count > 0 ||
        scene->geometries.count > 0) {
        return KPI_FAIL(error, KP_ERROR_IN_USE,
                        "the world has had %s already; reserve once, before the first body",
                        scene->streaming.bodies.size > 0 ? "its room" : "bodies");
    }
    bodies = kpi_chunks_of(bodies) * KPI_CHUNK;
    shapes = kpi_chunks_of(shapes) * KPI_CHUNK;
    struct kpi_memory *memory = &world->core.memory;
    if (!kpi_array_reserve(&scene->bodies.records, memory, bodies) ||
        !kpi_array_reserve(&scene->shapes.records, memory, shapes) ||
        !kpi_array_reserve(&scene->geometries, memory, shapes) ||
        !kpi_scene_reserve_lists(scene, bodies) ||
        !kpi_bitset_reserve(&world->core.broad.moved, memory, bodies) ||
        !kpi_bitset_reserve(&scene->awake, memory, bodies)) {
        return kpi_error_no_memory("streamed scenery", error);
    }
    kpi_scene_open_rooms(scene, bodies, shapes);
    return KP_OK;
}

// The arguments of kp_props_create().
struct prop_batch {
    const kp_shape_def *shapes;
    const kp_geometry *const *geometries;
    uint32_t shape_count;
    uint32_t shape_stride;
    const kp_prop *props;
    uint32_t count;
    uint32_t stride;
};

static const kp_geometry *geometry_in_batch(const struct prop_batch *batch, uint32_t index)
{
    return batch->geometries != NULL ? batch->geometries[index] : NULL;
}

static kp_result check_batch_shape(const kp_world *world, const struct prop_batch *batch,
                                   uint32_t index, kp_error *error)
{
    kp_shape_def def;
    KPI_TRY(kpi_struct_read_item(&kpi_shape_layout, batch->shapes, index, batch->shape_stride, &def,
                                 error));
    KPI_TRY(kpi_shape_def_check(&def, geometry_in_batch(batch, index), error));
    return kpi_check_optional(&world->core.scene.materials, def.material, "material", error);
}

// Spares most props the general checks. The props before it have been found sound.
static bool prop_is_ordinary(const struct prop_batch *batch, uint32_t index, kp_prop *prop)
{
    if (index == 0 || batch->stride < sizeof *prop) {
        return false;
    }
    memcpy(prop, (const char *)batch->props + (size_t)index * batch->stride, sizeof *prop);
    const kp_position at = prop->pose.position;
    const kp_quat turn = prop->pose.rotation;
    const float size = fabsf(turn.x) + fabsf(turn.y) + fabsf(turn.z) + fabsf(turn.w);
    return prop->size == sizeof *prop && prop->flags <= KP_PROP_STREAMED && size > 0.5F &&
           size < 4 && fabs(at.x) + fabs(at.y) + fabs(at.z) <= KPI_FARTHEST;
}

static kp_result read_prop(const struct prop_batch *batch, uint32_t index, kp_prop *prop,
                           kp_error *error)
{
    if (!prop_is_ordinary(batch, index, prop)) {
        KPI_TRY(
            kpi_struct_read_item(&prop_layout, batch->props, index, batch->stride, prop, error));
    }
    if ((uint64_t)prop->first_shape + prop->shape_count > batch->shape_count) {
        return KPI_FAIL(error, KP_ERROR_INVALID,
                        "first_shape is %u and shape_count is %u, but the list has %u shapes",
                        prop->first_shape, prop->shape_count, batch->shape_count);
    }
    return KP_OK;
}

// Checks all props, and makes room for them.
static kp_result admit_props(struct kpi_core *core, const struct prop_batch *batch, kp_error *error)
{
    const struct kpi_scene *scene = &core->scene;
    uint32_t bodies[2] = {0, 0}; // Lasting, and streamed.
    uint32_t shapes[2] = {0, 0};
    for (uint32_t i = 0; i < batch->count; i++) {
        kp_prop prop;
        KPI_TRY(kpi_error_within(read_prop(batch, i, &prop, error), "prop", i, error));
        bodies[prop.flags]++;
        shapes[prop.flags] =
            kpi_min_u32(shapes[prop.flags] + prop.shape_count, KPI_HANDLE_MASK + 1);
    }
    KPI_TRY(kpi_room_check(&scene->streaming.bodies, &scene->bodies, bodies[1], "bodies", error));
    KPI_TRY(kpi_room_check(&scene->streaming.shapes, &scene->shapes, shapes[1], "shapes", error));
    return kpi_world_reserve_static(core, bodies[0], shapes[0], shapes[1], error);
}

enum {
    REMEMBERED_SHAPES = 64,
    BOUNDED_AT_ONCE = 16 // Shapes. The processor works on the bounds of several side by side.
};

struct prop_builder {
    struct kpi_core *core;
    const struct prop_batch *batch;
    struct made_shape {
        uint32_t entry; // One more than its place in the list, or 0.
        uint32_t index;
    } made[REMEMBERED_SHAPES]; // For the next ones from the same entry to copy.
    uint32_t leafless[BOUNDED_AT_ONCE];
    uint32_t leafless_count;
    uint32_t staged; // The leaves of the others.
};

static uint32_t add_prop_shape(struct prop_builder *builder, uint32_t body, uint32_t entry,
                               uint64_t tag)
{
    const struct prop_batch *batch = builder->batch;
    struct kpi_scene *scene = &builder->core->scene;
    struct made_shape *made = &builder->made[entry % REMEMBERED_SHAPES];
    kp_shape_def def;
    const kp_shape_def *listed = kpi_struct_item(&kpi_shape_layout, sizeof def, batch->shapes,
                                                 entry, batch->shape_stride, &def);
    tag = listed->tag != 0 ? listed->tag : tag;
    if (made->entry == entry + 1) {
        return kpi_shape_copy_leafless(scene, body, made->index, tag);
    }
    def = *listed;
    def.tag = tag;
    *made = (struct made_shape){
        entry + 1, kpi_shape_add_leafless(scene, body, &def, geometry_in_batch(batch, entry))};
    return made->index;
}

static void stage_prop_leaves(struct prop_builder *builder)
{
    for (uint32_t i = 0; i < builder->leafless_count; i++) {
        kpi_leaf_stage(builder->core, &builder->staged, builder->leafless[i]);
    }
    builder->leafless_count = 0;
}

static uint32_t add_prop(struct prop_builder *builder, const kp_prop *prop)
{
    const uint32_t body =
        kpi_body_add_static(builder->core, &prop->pose, prop->tag, prop->flags != 0);
    for (uint32_t i = prop->first_shape; i < prop->first_shape + prop->shape_count; i++) {
        builder->leafless[builder->leafless_count++] = add_prop_shape(builder, body, i, prop->tag);
        if (builder->leafless_count == BOUNDED_AT_ONCE) {
            stage_prop_leaves(builder);
        }
    }
    return body;
}

kp_result kp_props_create(kp_world *world, const kp_shape_def *shapes,
                          const kp_geometry *const *geometries, uint32_t shape_count,
                          uint32_t shape_stride, const kp_prop *props, uint32_t count,
                          uint32_t stride, kp_body *out, kp_error *error)
{
    const struct prop_batch batch = {shapes, geometries, shape_count, shape_stride,
                                     props,  count,      stride};
    KPI_NEED(world, error);
    KPI_TRY(kpi_check_count("shape_count", shape_count, 0, KPI_HANDLE_MASK, error));
    KPI_TRY(kpi_check_count("count", count, 0, KPI_HANDLE_MASK, error));
    for (uint32_t i = 0; i < shape_count; i++) {
        KPI_TRY(kpi_error_within(check_batch_shape(world, &batch, i, error), "shape", i, error));
    }
    KPI_TRY(admit_props(&world->core, &batch, error));
    struct prop_builder builder = {.core = &world->core, .batch = &batch, .staged = KPI_NONE};
    for (uint32_t i = 0; i < count; i++) {
        kp_prop spare;
        const kp_prop *prop = kpi_struct_item(&prop_layout, sizeof spare, props, i, stride, &spare);
        const uint32_t body = add_prop(&builder, prop);
        if (out != NULL) {
            out[i] = kpi_pool_handle(&world->core.scene.bodies, body);
        }
    }
    stage_prop_leaves(&builder);
    kpi_tree_insert_staged(&world->core.broad.fixed, builder.staged);
    return KP_OK;
}

kp_result kp_bodies_destroy(kp_world *world, const kp_body *bodies, uint32_t count, kp_error *error)
{
    KPI_NEED(world, error);
    const struct kpi_pool *pool = &world->core.scene.bodies;
    KPI_TRY(kpi_check_handles(pool, bodies, count, "body", error));
    for (uint32_t i = 0; i < count; i++) {
        KPI_TRY(kpi_error_within(kpi_check_removable(world, kpi_handle_index(bodies[i]), error),
                                 "item", i, error));
    }
    for (uint32_t i = 0; i < count; i++) {
        // It may have gone with one before it.
        if (kpi_pool_holds(pool, bodies[i])) {
            kpi_body_remove(&world->core, kpi_handle_index(bodies[i]));
        }
    }
    return KP_OK;
}
