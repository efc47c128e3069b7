#include "state/audit.h"

uint32_t *kpi_audit_uses(const struct kpi_audit *audit, const void *container)
{
    uint32_t i = 0;
    while (audit->uses[i] == NULL ||
           kpi_store_array(audit->core, audit->stores.at[i]) != container) {
        i++;
    }
    return audit->uses[i];
}

kp_result kpi_audit_run(const struct kpi_audit *audit, const struct kpi_runs *runs, uint32_t first,
                        uint32_t length)
{
    uint32_t *uses = kpi_audit_uses(audit, runs);
    KPI_REQUIRE(audit, length <= KPI_LONGEST_RUN && (uint64_t)first + length <= runs->items.count,
                "a run of items lies outside their table");
    for (uint32_t i = first; i < first + length; i++) {
        KPI_REQUIRE(audit, uses[i]++ == 0, "two runs of items overlap");
    }
    return KP_OK;
}

kp_result kpi_audit_def(const struct kpi_audit *audit, const struct kpi_layout *layout, void *def)
{
    memcpy(def, layout->defaults, sizeof(uint32_t));
    for (uint32_t i = 0; i < layout->field_count; i++) {
        KPI_TRY(kpi_field_check(&layout->fields[i], def, audit->error));
    }
    return KP_OK;
}

// Also counts the live records. A free slot outside the list has been retired.
static kp_result audit_pool(const struct kpi_audit *audit, struct kpi_pool *pool)
{
    const uint32_t count = pool->records.count;
    KPI_REQUIRE(audit, count <= KPI_HANDLE_MASK, "it is longer than a world allows");
    pool->live = 0;
    for (uint32_t i = 0; i < count; i++) {
        KPI_REQUIRE(audit, kpi_pool_slot(pool, i)->generation <= KPI_HANDLE_MASK,
                    "a generation is out of range");
        pool->live += kpi_pool_is_live(pool, i);
    }
    uint32_t length = 0;
    for (uint32_t i = pool->first_free; i != KPI_NONE; i = kpi_pool_slot(pool, i)->next_free) {
        KPI_REQUIRE(audit, i < count && !kpi_pool_is_live(pool, i) && length++ < count,
                    "its list of free slots is broken");
    }
    return KP_OK;
}

static kp_result audit_free_runs(const struct kpi_audit *audit, const struct kpi_runs *runs)
{
    KPI_REQUIRE(audit, runs->first_free[0] == 0, "it has a free run of no length");
    for (uint32_t length = 1; length <= KPI_LONGEST_RUN; length++) {
        for (uint32_t link = runs->first_free[length]; link != 0;) {
            KPI_TRY(kpi_audit_run(audit, runs, link - 1, length));
            memcpy(&link, kpi_array_at(&runs->items, link - 1), sizeof link);
        }
    }
    return KP_OK;
}

static kp_result audit_member(const struct kpi_audit *audit, const struct kpi_state_member *member,
                              const struct kpi_pool *pool, const void *record)
{
    for (uint32_t i = 0; member->rules != 0 && i < kpi_member_length(member); i++) {
        const uint32_t value = (uint32_t)kpi_member_get(member, record, i);
        if ((member->rules & KPI_RULE_AT_MOST) != 0) {
            KPI_TRY(kpi_check_index(member->name, value, member->bound + 1, audit->error));
        } else if (value != KPI_NONE || (member->rules & KPI_RULE_OR_NONE) == 0) {
            if (pool == NULL || !kpi_pool_has(pool, value)) {
                return KPI_FAIL(audit->error, KP_ERROR_PARSE, "%s is %u, which does not exist",
                                member->name, value);
            }
            if ((member->rules & KPI_RULE_OWNS) != 0) {
                kpi_audit_uses(audit, pool)[value]++;
            }
        }
    }
    return KP_OK;
}

// Each pass is over all the stores, and may rely on those before it.
enum audit_pass {
    AUDIT_RULES,
    AUDIT_CHECKS,
    AUDIT_USES,
    AUDIT_PASSES
};

static kp_result audit_record(struct kpi_audit *audit, const struct kpi_cursor *at,
                              const struct kpi_pool *const *targets, const uint32_t *uses,
                              uint32_t pass)
{
    const struct kpi_store *store = at->store;
    audit->index = at->index;
    audit->owner = at->owner;
    if (pass == AUDIT_CHECKS) {
        return store->check != NULL ? store->check(audit, at->record) : KP_OK;
    }
    if (pass == AUDIT_USES) {
        KPI_REQUIRE(audit, store->uses == 0 || uses[at->index] == store->uses,
                    "it has too few or too many owners");
        return KP_OK;
    }
    // Only the free runs have been counted so far. What is left in their items means nothing.
    const bool is_free = store->kind == KPI_STORE_RUNS && uses[at->index] != 0;
    for (uint32_t i = 0; !is_free && i < store->record->member_count; i++) {
        KPI_TRY(audit_member(audit, &store->record->members[i], targets[i], at->record));
    }
    return KP_OK;
}

static kp_result audit_container(struct kpi_audit *audit, uint32_t place, struct kpi_arena *arena)
{
    const struct kpi_store *store = audit->stores.at[place];
    struct kpi_array *array = kpi_store_array(audit->core, store);
    audit->uses[place] = NULL;
    if (store->record == NULL || kpi_store_head_size(store) == 0) {
        return KP_OK;
    }
    audit->uses[place] = kpi_arena_take(arena, array->count, sizeof(uint32_t));
    if (audit->uses[place] == NULL) {
        return kpi_error_no_memory("checking the save", audit->error);
    }
    memset(audit->uses[place], 0, array->count * sizeof(uint32_t));
    if (store->kind == KPI_STORE_POOL) {
        return audit_pool(audit, (struct kpi_pool *)array);
    }
    return store->kind == KPI_STORE_RUNS ? audit_free_runs(audit, (struct kpi_runs *)array) : KP_OK;
}

// The pool that a member's indices lead into; null if it has none.
static const struct kpi_pool *target_of(const struct kpi_audit *audit,
                                        const struct kpi_state_member *member)
{
    for (uint32_t i = 0; member->target != NULL && i < audit->stores.count; i++) {
        if (strcmp(audit->stores.at[i]->name, member->target) == 0) {
            return (const struct kpi_pool *)kpi_store_array(audit->core, audit->stores.at[i]);
        }
    }
    return NULL;
}

static kp_result audit_store(struct kpi_audit *audit, uint32_t place, uint32_t pass)
{
    const struct kpi_store *store = audit->stores.at[place];
    if (store->record == NULL) {
        return KP_OK;
    }
    const struct kpi_pool *targets[KPI_MOST_MEMBERS] = {NULL};
    for (uint32_t i = 0; pass == AUDIT_RULES && i < store->record->member_count; i++) {
        targets[i] = target_of(audit, &store->record->members[i]);
    }
    struct kpi_cursor at = kpi_cursor_start(audit->core, store);
    while (kpi_cursor_next(&at)) {
        const kp_result result = kpi_cursor_is_live(&at)
                                     ? audit_record(audit, &at, targets, audit->uses[place], pass)
                                     : KP_OK;
        KPI_TRY(kpi_error_within(result, store->name, at.index, audit->error));
    }
    return KP_OK;
}

kp_result kpi_audit_world(struct kpi_audit *audit, struct kpi_arena *arena)
{
    for (uint32_t i = 0; i < audit->stores.count; i++) {
        const kp_result result = audit_container(audit, i, arena);
        if (result == KP_ERROR_PARSE && audit->error != NULL) {
            const kp_error fault = *audit->error;
            kpi_error_set(audit->error, result, "table %s: %s", audit->stores.at[i]->name,
                          fault.message);
        }
        KPI_TRY(result);
    }
    for (uint32_t pass = 0; pass < AUDIT_PASSES; pass++) {
        for (uint32_t i = 0; i < audit->stores.count; i++) {
            KPI_TRY(audit_store(audit, i, pass));
        }
    }
    return KP_OK;
}
