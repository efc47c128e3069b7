// Changes that know what a number, a word and a line are.
#include "fuzz/harness/target.h"

#include <string.h>

static const char extreme_numbers[] =
    "0|-0|1|-1|2|3|4|7|8|9|16|17|31|32|33|64|65|255|256|257|4096|9999|65536|2147483647|-2147483648|"
    "4294967295|4294967296|1e-45|1e-38|1e-20|1e-9|1e-6|0.0001|0.01|0.5|0.999999|1e3|1e5|1e6|-1e6|"
    "1e9|1e12|-1e12|1e19|1e30|3.4e38|-3.4e38|1e39|1e999|nan|inf|.|1e";

struct piece {
    const uint8_t *bytes;
    size_t size;
};

static size_t place_in(const struct input *input, struct random *random)
{
    return random_below(random, (uint32_t)input->size + 1);
}

static bool is_one_of(uint8_t byte, const char *set)
{
    return byte != 0 && strchr(set, byte) != NULL;
}

// The run of bytes around `place` that has none of `ends`.
static struct piece piece_around(const uint8_t *bytes, size_t size, size_t place, const char *ends)
{
    size_t end = place;
    while (place > 0 && !is_one_of(bytes[place - 1], ends)) {
        place--;
    }
    while (end < size && !is_one_of(bytes[end], ends)) {
        end++;
    }
    return (struct piece){bytes + place, end - place};
}

static struct piece any_of(const char *list, struct random *random)
{
    const size_t size = strlen(list);
    return piece_around((const uint8_t *)list, size, random_below(random, (uint32_t)size), "|");
}

static struct piece any_piece(const struct input *input, const char *ends, struct random *random)
{
    return piece_around(input->bytes, input->size, place_in(input, random), ends);
}

// `old` lies in the input, and `with` may.
static void replace(struct input *input, size_t capacity, struct piece old, struct piece with)
{
    uint8_t copy[256];
    if (with.size > sizeof copy || input->size - old.size + with.size > capacity) {
        return;
    }
    memcpy(copy, with.bytes, with.size);
    const size_t place = (size_t)(old.bytes - input->bytes);
    memmove(input->bytes + place + with.size, old.bytes + old.size, input->size - place - old.size);
    memcpy(input->bytes + place, copy, with.size);
    input->size += with.size - old.size;
}

static void mutate_text(struct input *input, size_t capacity, struct random *random)
{
    static const char separators[] = " ,=\n\t[]()";
    const struct piece line = any_piece(input, "\n", random);
    const struct piece line_start = {line.bytes, 0};
    const struct piece line_end = {(const uint8_t *)"\n", 1};
    struct piece word = any_piece(input, separators, random);
    const uint32_t choice = random_below(random, 10);
    for (uint32_t i = 0; choice < 5 && i < 20; i++) {
        if (word.size == 0 || !is_one_of(word.bytes[0], "-0123456789")) {
            word = any_piece(input, separators, random);
        }
    }
    if (choice < 5) {
        replace(input, capacity, word, any_of(extreme_numbers, random));
    } else if (choice == 5) {
        replace(input, capacity, word, any_piece(input, separators, random));
    } else if (choice == 6) {
        replace(input, capacity, word, any_of(fuzz_target.words, random));
    } else if (choice == 7) {
        replace(input, capacity, line, line_start);
    } else {
        replace(input, capacity, line_start, line_end);
        replace(input, capacity, line_start,
                choice == 8 ? any_piece(input, "\n", random) : any_of(fuzz_target.words, random));
    }
}

static uint32_t wrong_word(uint32_t word, struct random *random)
{
    // NaN, infinity, the largest, 1e30, 1e12, -1e9, 1e6, 1e5, -1, 1e-6, 1e-20 and 1e-40.
    static const uint32_t floats[] = {0x7FC00000, 0x7F800000, 0x7F7FFFFF, 0x7149F2CA,
                                      0x5368D4A5, 0xCE6E6B28, 0x49742400, 0x47C35000,
                                      0xBF800000, 0x358637BD, 0x1E3CE508, 0x000116C2};
    const uint32_t small = random_below(random, 40);
    const uint32_t extreme = floats[random_below(random, COUNT(floats))];
    const uint32_t bit = 1U << random_below(random, 32);
    const uint32_t scaled = word + ((small - 20) << 23);
    const uint32_t as_float[] = {0, extreme, extreme, scaled, scaled, word ^ bit, word ^ 1U << 31};
    const uint32_t as_index[] = {0, UINT32_MAX, word + 1, word - 1, small, small / 8, word ^ bit};
    const bool is_float = word == 0 ? small % 2 == 0 : word + 2 > 1 << 20;
    return (is_float ? as_float : as_index)[random_below(random, COUNT(as_float))];
}

static void mutate_binary(struct input *input, size_t capacity, struct random *random)
{
    const uint32_t words = (uint32_t)input->size / 4;
    const uint32_t choice = random_below(random, 16);
    if (words == 0) {
        const uint64_t bits = random_bits(random);
        replace(input, capacity, (struct piece){input->bytes, 0},
                (struct piece){(const uint8_t *)&bits, sizeof bits});
        return;
    }
    uint8_t *at = input->bytes + (size_t)4 * random_below(random, words);
    const uint8_t *other = input->bytes + (size_t)4 * random_below(random, words);
    uint32_t word;
    memcpy(&word, choice < 2 ? other : at, sizeof word);
    if (choice < 12) {
        word = choice < 2 ? word : wrong_word(word, random);
        memcpy(at, &word, sizeof word);
    } else if (choice < 15) {
        at[random_below(random, 4)] = (uint8_t)random_bits(random);
    } else {
        const size_t added = (size_t)4 * random_below(random, 2);
        replace(input, capacity, (struct piece){at, 4 - added}, (struct piece){other, added});
    }
}

void mutate(struct input *input, size_t capacity, struct random *random)
{
    do {
        (fuzz_target.words != NULL ? mutate_text : mutate_binary)(input, capacity, random);
    } while (random_below(random, 2) == 0);
}
