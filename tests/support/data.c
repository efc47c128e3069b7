#include "support/data.h"

#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LONGEST_PATH = 4096
};

const char checkout_folder[] = CHECKOUT;

struct data_file data_read_or_skip(const char *name)
{
    struct data_file data = {NULL, 0};
    const char *folder = getenv("KINGPIN_DATA");
    char path[LONGEST_PATH];
    snprintf(path, sizeof path, "%s/%s", folder != NULL ? folder : CHECKOUT "/../shared/data",
             name);
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        print_message("skipped: %s is missing\n", path);
        skip();
        return data;
    }
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    data.length = (size_t)ftell(file);
    rewind(file);
    data.text = calloc(data.length + 1, 1);
    assert_non_null(data.text);
    assert_int_equal(fread(data.text, 1, data.length, file), data.length);
    fclose(file);
    return data;
}
