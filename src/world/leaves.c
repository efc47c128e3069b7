#include "world/leaves.h"

#include "base/hash.h"
#include "geometry/geometry.h"

// From what the shape is and where it stands, so that it is the same in whichever slot.
static uint32_t key_of_shape(const struct kpi_scene *scene, const struct kpi_shape *shape,
                             const struct kpi_box *box)
{
    const kp_geometry *geometry = kpi_shape_form(scene, shape).geometry;
    const kp_quat rotation = kpi_shape_rotation(scene, shape);
    const uint32_t words[] = {shape->kind,
                              shape->material,
                              shape->flags,
                              shape->query_mask,
                              shape->filter.category,
                              geometry != NULL ? (uint32_t)kpi_geometry_hash(geometry) : 0,
                              shape->next != KPI_NONE ? kpi_shape_at(scene, shape->next)->key : 0};
    uint64_t hash = kpi_hash_words(KPI_HASH_START, box, sizeof *box);
    hash = kpi_hash_words(hash, &shape->half, sizeof shape->half);
    hash = kpi_hash_words(kpi_hash_words(hash, &rotation, sizeof rotation), words, sizeof words);
    return KPI_FIRST_KEY | (uint32_t)(hash >> 34);
}

void kpi_shape_revise(struct kpi_scene *scene, uint32_t index)
{
    if (index < scene->streaming.shapes.size) {
        struct kpi_shape *shape = kpi_shape_edit(scene, index);
        shape->revision++;
        scene->streaming.history =
            kpi_hash_word(kpi_hash_word(scene->streaming.history, index), shape->key);
    }
}

void kpi_leaf_stage(struct kpi_core *core, uint32_t *staged, uint32_t index)
{
    struct kpi_scene *scene = &core->scene;
    struct kpi_shape *shape = kpi_shape_edit(scene, index);
    const struct kpi_box box = kpi_shape_world_box(scene, shape);
    shape->leaf = kpi_tree_stage(&core->broad.fixed, staged, box, index);
    if (!kpi_shape_is_streamed(shape)) {
        kpi_broad_phase_disturb(&core->broad, scene, box);
        return;
    }
    shape->key = key_of_shape(scene, shape, &box);
    scene->streaming.leaves++;
    kpi_shape_revise(scene, index);
    // Machines stream at different times, so a tile that comes in must wake nothing.
    kpi_broad_phase_alert(&core->broad, box);
}

void kpi_leaf_add(struct kpi_core *core, uint32_t shape)
{
    uint32_t staged = KPI_NONE;
    kpi_leaf_stage(core, &staged, shape);
    kpi_tree_insert_staged(&core->broad.fixed, staged);
}

void kpi_leaf_move(struct kpi_core *core, uint32_t shape)
{
    if (kpi_shape_at(&core->scene, shape)->leaf != KPI_NONE) {
        const struct kpi_shape *record = kpi_shape_edit(&core->scene, shape);
        kpi_tree_move(&core->broad.fixed, record->leaf, kpi_shape_world_box(&core->scene, record));
    }
}

void kpi_leaf_remove(struct kpi_core *core, uint32_t shape)
{
    if (kpi_shape_at(&core->scene, shape)->leaf != KPI_NONE) {
        struct kpi_shape *record = kpi_shape_edit(&core->scene, shape);
        kpi_tree_remove(&core->broad.fixed, record->leaf);
        record->leaf = KPI_NONE;
        core->scene.streaming.leaves -= kpi_shape_is_streamed(record);
        kpi_shape_revise(&core->scene, shape);
    }
}

void kpi_leaf_disturb(struct kpi_core *core, uint32_t shape)
{
    const uint32_t leaf = kpi_shape_at(&core->scene, shape)->leaf;
    if (leaf != KPI_NONE) {
        kpi_broad_phase_disturb(&core->broad, &core->scene,
                                kpi_tree_at(&core->broad.fixed, leaf)->box);
    }
}
