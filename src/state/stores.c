#include "state/stores.h"

#include "state/core_tables.h"

// Bodies come early, so that a difference is named by a body if it can be.
static const struct kpi_store core_stores[] = {
    {KPI_CORE_STORE("body", scene.bodies, POOL, &kpi_body_record), KPI_TRACKED_AS(BODIES),
     .check = kpi_audit_body},
    {KPI_CORE_STORE("awake", scene.awake, BITSET, &kpi_word_record), KPI_SET_OF_BODIES},
    {KPI_CORE_STORE("shape", scene.shapes, POOL, &kpi_shape_record), KPI_TRACKED_AS(SHAPES),
     .check = kpi_audit_shape, .uses = 1},
    {KPI_CORE_STORE("slot_material", scene.slot_materials, RUNS, &kpi_word_record),
     KPI_TRACKED_AS(SLOT_MATERIALS), .uses = 1},
    {KPI_CORE_STORE("streamed_slot_material", scene.streaming.slot_materials, RUNS,
                    &kpi_word_record),
     .keeping = KPI_NOT_KEPT, .uses = 1},
    {KPI_CORE_STORE("geometry", scene.geometries, ARRAY, &kpi_geometry_slot_record),
     KPI_TRACKED_AS(GEOMETRIES), .check = kpi_audit_geometry_slot, .uses = 1},
    {KPI_CORE_STORE("material", scene.materials, POOL, &kpi_material_record),
     .check = kpi_audit_material},
    {KPI_CORE_STORE("collider", scene.colliders, POOL, &kpi_collider_record),
     KPI_TRACKED_AS(COLLIDERS), .check = kpi_audit_collider},
    {KPI_CORE_STORE("link", scene.links, POOL, &kpi_link_record), .check = kpi_audit_link,
     .uses = 2},
    {KPI_CORE_STORE("contact", contacts.manifolds, POOL, &kpi_manifold_record),
     .check = kpi_audit_manifold},
    {KPI_CORE_STORE("event", events.queue, ARRAY, &kpi_event_record), .check = kpi_audit_event},

    {KPI_CORE_STORE("fixed tree", broad.fixed.nodes, ARRAY, NULL), .keeping = KPI_NOT_KEPT},
    {KPI_CORE_STORE("moving tree", broad.moving.nodes, ARRAY, NULL)},
    {KPI_CORE_STORE("compound trees", broad.compounds.nodes, ARRAY, NULL)},
    {KPI_CORE_STORE("pair", broad.pairs, POOL, NULL)},
    {KPI_CORE_STORE("moved", broad.moved, BITSET, NULL), KPI_SET_OF_BODIES},
};

static void list_stores(struct kpi_store_list *list, const struct kpi_store *stores, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        list->at[list->count++] = &stores[i];
    }
}

struct kpi_store_list kpi_stores_of(const struct kpi_core *core,
                                    const struct kpi_feature_table *const *features)
{
    struct kpi_store_list list = {{core->assembly->settings}, 1};
    list_stores(&list, core_stores, KPI_COUNT(core_stores));
    for (uint32_t i = 0; i < KPI_FEATURE_COUNT; i++) {
        if (features[i] != NULL) {
            list_stores(&list, features[i]->state->stores, features[i]->state->store_count);
        }
    }
    return list;
}
