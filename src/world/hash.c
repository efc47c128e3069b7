// The hash of a world's state.
#include "base/hash.h"
#include "vehicle/towing_def.h"
#include "world/world.h"

// Of a live record the first `size` bytes count; of a free one, only what its next handle will be.
static uint64_t hash_pool(uint64_t hash, const struct kpi_pool *pool, size_t size)
{
    hash = kpi_hash_word(hash, pool->records.count);
    for (uint32_t i = 0; i < pool->records.count; i++) {
        hash = kpi_hash_words(hash, kpi_pool_slot(pool, i),
                              kpi_pool_is_live(pool, i) ? size : sizeof(struct kpi_slot));
    }
    return hash;
}

static uint64_t hash_scene(uint64_t hash, const struct kpi_scene *scene)
{
    hash = hash_pool(hash, &scene->bodies, offsetof(struct kpi_body, local_box));
    hash = hash_pool(hash, &scene->shapes, offsetof(struct kpi_shape, box));
    hash = hash_pool(hash, &scene->materials, sizeof(struct kpi_material));
    hash = hash_pool(hash, &scene->links, sizeof(struct kpi_link));
    hash = hash_pool(hash, &scene->colliders, sizeof(struct kpi_collider));
    hash = kpi_hash_words(hash, scene->slot_materials.items.items,
                          scene->slot_materials.items.count * sizeof(uint32_t));
    for (uint32_t i = kpi_bitset_next(&scene->awake, 0); i != KPI_NONE;
         i = kpi_bitset_next(&scene->awake, i + 1)) {
        hash = kpi_hash_word(hash, i);
    }
    const struct kpi_geometry_slot *table = scene->geometries.items;
    for (uint32_t i = 0; i < scene->geometries.count; i++) {
        const uint64_t content =
            table[i].geometry != NULL ? kpi_geometry_hash(table[i].geometry) : 0;
        hash = kpi_hash_words(hash, &content, sizeof content);
    }
    return hash;
}

uint64_t kpi_world_hash(const kp_world *world)
{
    kp_world_def def = world->def;
    def.lanes = KP_LANES_WIDEST;
    uint64_t hash = kpi_hash_words(KPI_HASH_START, &def, sizeof def);
    hash = kpi_hash_words(hash, &world->time, sizeof world->time);
    hash = hash_scene(hash, &world->scene);
    hash = world->softs != NULL ? world->soft_hooks->hash(world, hash) : hash;
    hash = hash_pool(hash, &world->contacts.manifolds, sizeof(struct kpi_manifold));
    hash = hash_pool(hash, &world->joints.pool, sizeof(struct kpi_joint));
    hash = hash_pool(hash, &world->towings, sizeof(struct kpi_towing));
    return kpi_vehicles_hash(&world->vehicles, hash);
}
