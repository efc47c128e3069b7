#include "fuzz/harness/seeds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct seeds seeds;

const struct seeds *seeds_of_target(void)
{
    if (seeds.count == 0) {
        fuzz_target.make_seeds();
    }
    return &seeds;
}

struct input input_of_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    struct input input = {malloc(LONGEST_INPUT), 0};
    input.size = fread(input.bytes, 1, LONGEST_INPUT, file);
    fclose(file);
    return input;
}

void add_seed(const void *bytes, size_t size)
{
    assert_true(seeds.count < COUNT(seeds.at) && size <= LONGEST_INPUT);
    seeds.at[seeds.count++] = (struct input){memcpy(malloc(size), bytes, size), size};
}

void add_seed_text(const char *text)
{
    add_seed(text, strlen(text));
}

void add_seed_file(const char *path)
{
    char whole[4096];
    snprintf(whole, sizeof whole, "%s/%s", CHECKOUT, path);
    const struct input input = input_of_file(whole);
    add_seed(input.bytes, input.size);
    free(input.bytes);
}
