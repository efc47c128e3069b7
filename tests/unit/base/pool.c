#include "base/pool.h"
#include "support/test.h"

static void a_slot_is_retired_before_its_generation_wraps(void **state)
{
    (void)state;
    struct kpi_memory memory = {0};
    struct kpi_pool pool = KPI_POOL_OF(struct kpi_slot, KPI_KIND_BODY);
    assert_ok(kpi_pool_reserve(&pool, &memory, 2, ERR));
    uint32_t index = kpi_pool_add(&pool);
    kpi_pool_slot(&pool, index)->generation = KPI_HANDLE_MASK - 8;
    for (uint32_t life = 0; life < 8; life++) {
        const uint64_t handle = kpi_pool_handle(&pool, index);
        assert_int_equal(kpi_handle_kind(handle), KPI_KIND_BODY);
        kpi_pool_remove(&pool, index);
        index = kpi_pool_add(&pool);
        assert_false(kpi_pool_holds(&pool, handle));
    }
    assert_int_equal(index, 1);
    assert_false(kpi_pool_is_live(&pool, 0));
    kpi_array_free(&pool.records, &memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slot_is_retired_before_its_generation_wraps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
