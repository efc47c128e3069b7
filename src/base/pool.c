#include "base/pool.h"

static const char *kind_name(uint32_t kind)
{
    static const char *const names[] = {KPI_KIND_NAMES};
    return kind < KPI_COUNT(names) ? names[kind] : names[0];
}

kp_result kpi_pool_reserve(struct kpi_pool *pool, struct kpi_memory *memory, uint32_t count,
                           kp_error *error)
{
    for (uint32_t i = pool->first_free; i != KPI_NONE && count > 0; count--) {
        i = kpi_pool_slot(pool, i)->next_free;
    }
    if (count > KPI_HANDLE_MASK - pool->records.count) {
        return KPI_FAIL(error, KP_ERROR_LIMIT, "no room for another %s: a world holds at most %u",
                        kind_name(pool->kind), KPI_HANDLE_MASK);
    }
    if (!kpi_array_reserve(&pool->records, memory, pool->records.count + count)) {
        return KPI_FAIL(error, KP_ERROR_NO_MEMORY, "the allocator refused memory for another %s",
                        kind_name(pool->kind));
    }
    return KP_OK;
}

uint32_t kpi_pool_add(struct kpi_pool *pool)
{
    uint32_t index = pool->first_free;
    uint32_t generation = 0;
    if (index == KPI_NONE) {
        index = pool->records.count++;
    } else {
        generation = kpi_pool_slot(pool, index)->generation;
        pool->first_free = kpi_pool_slot(pool, index)->next_free;
    }
    struct kpi_slot *slot = kpi_pool_slot(pool, index);
    memset(slot, 0, pool->records.item_size);
    *slot = (struct kpi_slot){generation, KPI_SLOT_LIVE};
    pool->live++;
    return index;
}

void kpi_pool_remove(struct kpi_pool *pool, uint32_t index)
{
    struct kpi_slot *slot = kpi_pool_slot(pool, index);
    slot->generation += pool->kind != KPI_KIND_INTERNAL && slot->generation < KPI_HANDLE_MASK;
    pool->live--;
    // A slot is retired before its generation could wrap.
    if (slot->generation >= KPI_HANDLE_MASK) {
        slot->next_free = KPI_NONE;
        return;
    }
    slot->next_free = pool->first_free;
    pool->first_free = index;
}

void kpi_pool_explain(const struct kpi_pool *pool, uint64_t handle, const char *name,
                      kp_error *error)
{
    const char *wanted = kind_name(pool->kind);
    if (handle == 0) {
        kpi_error_set(error, KP_ERROR_STALE_HANDLE, "%s is 0; it must be the handle of a %s", name,
                      wanted);
    } else if (kpi_handle_kind(handle) != pool->kind) {
        const uint32_t kind = kpi_handle_kind(handle);
        const bool known = kind >= KPI_KIND_BODY && kind <= KPI_KIND_PART;
        kpi_error_set(error, KP_ERROR_STALE_HANDLE, "%s is not the handle of a %s%s%s", name,
                      wanted, known ? ", but of a " : "", known ? kind_name(kind) : "");
    } else {
        kpi_error_set(error, KP_ERROR_STALE_HANDLE, "%s is stale: that %s no longer exists", name,
                      wanted);
    }
}

bool kpi_runs_reserve(struct kpi_runs *runs, struct kpi_memory *memory, uint32_t length)
{
    return runs->first_free[length] != 0 ||
           kpi_array_reserve(&runs->items, memory, runs->items.count + length);
}

uint32_t kpi_runs_add(struct kpi_runs *runs, uint32_t length)
{
    if (length == 0) {
        return 0;
    }
    uint32_t first = runs->items.count;
    if (runs->first_free[length] == 0) {
        runs->items.count += length;
    } else {
        first = runs->first_free[length] - 1;
        memcpy(&runs->first_free[length], kpi_array_at(&runs->items, first), sizeof(uint32_t));
    }
    memset(kpi_array_at(&runs->items, first), 0, (size_t)length * runs->items.item_size);
    return first;
}

void kpi_runs_remove(struct kpi_runs *runs, uint32_t first, uint32_t length)
{
    if (length > 0) {
        memcpy(kpi_array_at(&runs->items, first), &runs->first_free[length], sizeof(uint32_t));
        runs->first_free[length] = first + 1;
    }
}
