#include "base/bitset.h"
#include "support/random.h"
#include "support/test.h"

enum {
    INDICES = 200
};

static void the_next_member_is_the_one_that_counting_up_finds(void **state)
{
    (void)state;
    struct random random = {1};
    for (uint32_t members = 0; members < 20; members++) {
        uint32_t words[INDICES / 32 + 1] = {0};
        struct kpi_array set = {.items = words, .count = KPI_COUNT(words)};
        for (uint32_t i = 0; i < members; i++) {
            kpi_bitset_add(&set, random_below(&random, INDICES));
        }
        uint32_t next = KPI_NONE;
        for (uint32_t from = INDICES; from-- > 0;) {
            next = kpi_bitset_has(&set, from) ? from : next;
            const uint32_t end = random_below(&random, 2 * INDICES);
            assert_int_equal(kpi_bitset_next(&set, from), next);
            assert_int_equal(kpi_bitset_next_before(&set, from, end), next < end ? next : end);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_next_member_is_the_one_that_counting_up_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
