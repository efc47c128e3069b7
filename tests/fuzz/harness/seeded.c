// Drives a target as an ordinary test. With files as arguments, it tries those instead.
#include "fuzz/harness/seeds.h"

#include <stdlib.h>
#include <string.h>

static char **files;

static void every_seed_is_accepted(void **state)
{
    (void)state;
    const struct seeds *seeds = seeds_of_target();
    for (uint32_t i = 0; i < seeds->count; i++) {
        if (!try_copy(seeds->at[i].bytes, seeds->at[i].size)) {
            fail_msg("seed %u: %s", i, test_error.message);
        }
    }
}

static void changed_seeds_are_refused_or_can_be_used(void **state)
{
    (void)state;
    static uint8_t bytes[LONGEST_INPUT];
    const struct seeds *seeds = seeds_of_target();
    struct random random = {1};
    uint32_t used = 0;
    for (uint32_t round = 0; round < fuzz_target.rounds; round++) {
        const struct input *seed = &seeds->at[round % seeds->count];
        struct input input = {memcpy(bytes, seed->bytes, seed->size), seed->size};
        mutate(&input, sizeof bytes, &random);
        used += try_copy(input.bytes, input.size);
    }
    // Otherwise the target hardly gets past the library's first checks.
    assert_above(used, fuzz_target.rounds / 20.0);
}

static void the_files_are_refused_or_can_be_used(void **state)
{
    (void)state;
    for (char **path = files; *path != NULL; path++) {
        const struct input input = input_of_file(*path);
        print_message("%s: %s\n", *path,
                      try_copy(input.bytes, input.size) ? "accepted" : test_error.message);
        free(input.bytes);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest given[] = {cmocka_unit_test(the_files_are_refused_or_can_be_used)};
    const struct CMUnitTest seeded[] = {
        cmocka_unit_test(every_seed_is_accepted),
        cmocka_unit_test(changed_seeds_are_refused_or_can_be_used),
    };
    files = argv + 1;
    return argc > 1 ? cmocka_run_group_tests(given, NULL, NULL)
                    : cmocka_run_group_tests(seeded, NULL, NULL);
}
