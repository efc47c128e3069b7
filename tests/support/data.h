// Other people's files, which lie in ../shared/data beside the checkout and never in it. The
// environment variable KINGPIN_DATA names another folder.
#ifndef TESTS_SUPPORT_DATA_H
#define TESTS_SUPPORT_DATA_H

#include <stddef.h>

struct data_file {
    char *text; // Ended by an extra zero. The caller frees it.
    size_t length;
};

// Reads a file such as "tires/Sedan_Pac02Tire.tir". If it is missing, says so and skips the test.
struct data_file data_read_or_skip(const char *name);

// The folder that holds `tests`.
extern const char checkout_folder[];

#endif
