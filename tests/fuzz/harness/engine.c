// Drives a target from libFuzzer. If FUZZ_CORPUS names a folder, the seeds are first written there.
#include "fuzz/harness/seeds.h"

#include <stdio.h>
#include <stdlib.h>

// NOLINTBEGIN(readability-identifier-naming): libFuzzer gives these their names.
int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    const char *folder = getenv("FUZZ_CORPUS");
    for (uint32_t i = 0; folder != NULL && i < seeds_of_target()->count; i++) {
        const struct input *seed = &seeds_of_target()->at[i];
        char path[4096];
        snprintf(path, sizeof path, "%s/seed-%u", folder, i);
        FILE *file = fopen(path, "wb");
        assert_non_null(file);
        assert_int_equal(fwrite(seed->bytes, 1, seed->size, file), seed->size);
        fclose(file);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    (void)try_copy(bytes, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    struct random random = {seed};
    struct input input = {bytes, size};
    if (random_below(&random, 3) == 0) {
        return LLVMFuzzerMutate(bytes, size, capacity);
    }
    mutate(&input, capacity, &random);
    return input.size;
}
// NOLINTEND(readability-identifier-naming)
