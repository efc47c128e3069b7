#include "common/command.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    STATUS_BAD_INPUT = 2,
    LONGEST_MESSAGE = 1024,
    FIRST_READ = 1 << 16,  // bytes
    LARGEST_FILE = 1 << 26 // bytes
};

#define PROGRESS_PERIOD 0.1 // s

kp_error last_error;

static const char *const lanes_names[] = {"widest", "scalar", "sse2", "avx2", "avx512", "neon"};
static bool progress_is_shown;

void give_up(const char *format, ...)
{
    char message[LONGEST_MESSAGE];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);

    // It stays one line, whatever the user's words in it hold.
    for (char *c = message; *c != '\0'; c++) {
        if ((unsigned char)*c < ' ') {
            *c = '?';
        }
    }
    progress_clear();
    fprintf(stderr, "error: %s\n", message);
    exit(STATUS_BAD_INPUT);
}

void must(kp_result result)
{
    if (result != KP_OK) {
        give_up("%s", last_error.message);
    }
}

void *must_allocate(size_t count, size_t size)
{
    void *block = calloc(count > 0 ? count : 1, size);
    if (block == NULL) {
        give_up("out of memory");
    }
    return block;
}

char *must_read_file(const char *path, size_t *length)
{
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        give_up("cannot read %s: %s", path, strerror(errno));
    }

    // A pipe does not tell its size.
    size_t capacity = FIRST_READ;
    char *text = must_allocate(capacity + 1, 1);
    *length = fread(text, 1, capacity, file);
    while (*length == capacity) {
        if (capacity >= LARGEST_FILE) {
            give_up("cannot read %s: it must be under %d MB", path, LARGEST_FILE >> 20);
        }
        capacity *= 2;
        char *longer = memcpy(must_allocate(capacity + 1, 1), text, *length);
        free(text);
        text = longer;
        *length += fread(text + *length, 1, capacity - *length, file);
    }
    if (ferror(file)) {
        give_up("cannot read %s: %s", path, strerror(errno));
    }
    fclose(file);
    return text;
}

FILE *must_create_file(const char *path)
{
    FILE *file = fopen(path, "w");
    if (file == NULL) {
        give_up("cannot write %s: %s", path, strerror(errno));
    }
    return file;
}

void must_close_file(FILE *file, const char *path)
{
    const bool failed = ferror(file) != 0;
    if (fclose(file) != 0 || failed) {
        give_up("cannot write %s: %s", path, strerror(errno));
    }
}

bool argument_next(struct arguments *arguments)
{
    if (arguments->joined != NULL) {
        give_up("%s takes no value", arguments->current);
    }
    char *argument = *arguments->rest;
    if (argument == NULL) {
        return false;
    }
    arguments->rest++;
    arguments->current = argument;
    char *equals = strchr(argument, '=');
    if (argument_is_option(arguments) && equals != NULL) {
        *equals = '\0';
        arguments->joined = equals + 1;
    }
    return true;
}

bool argument_is(const struct arguments *arguments, const char *name)
{
    return strcmp(arguments->current, name) == 0;
}

bool argument_is_option(const struct arguments *arguments)
{
    return arguments->current[0] == '-';
}

const char *argument_text(struct arguments *arguments)
{
    const char *value = arguments->joined;
    arguments->joined = NULL;
    if (value == NULL && *arguments->rest != NULL && strncmp(*arguments->rest, "--", 2) != 0) {
        value = *arguments->rest++;
    }
    if (value == NULL || value[0] == '\0') {
        give_up("%s needs a value", arguments->current);
    }
    return value;
}

double argument_number(struct arguments *arguments, double low, double high)
{
    const char *text = argument_text(arguments);
    char *end = NULL;
    const double number = strtod(text, &end);
    if (end == text || *end != '\0' || !(number >= low && number <= high)) {
        give_up("%s is '%s'; it must be a number from %.10g to %.10g", arguments->current, text,
                low, high);
    }
    return number;
}

uint32_t argument_whole_number(struct arguments *arguments, uint32_t low, uint32_t high)
{
    const double number = argument_number(arguments, low, high);
    if (number != floor(number)) {
        give_up("%s is %g; it must be a whole number", arguments->current, number);
    }
    return (uint32_t)number;
}

uint32_t argument_lanes(struct arguments *arguments)
{
    const char *name = argument_text(arguments);
    for (uint32_t lanes = 0; lanes < LENGTH(lanes_names); lanes++) {
        if (strcmp(name, lanes_names[lanes]) != 0) {
            continue;
        }
        kp_world_def def;
        kp_world_def_init(&def, sizeof def);
        def.lanes = lanes;
        kp_world *world = NULL;
        if (kp_world_create(&def, NULL, NULL, &world, WHY) != KP_OK) {
            give_up("%s %s: %s", arguments->current, name, last_error.message);
        }
        kp_world_destroy(world);
        return lanes;
    }
    give_up("%s is '%s'; it must be scalar, sse2, avx2, avx512 or neon", arguments->current, name);
}

const char *lanes_name(uint32_t lanes)
{
    return lanes < LENGTH(lanes_names) ? lanes_names[lanes] : "unknown";
}

void progress_show(const char *job, double share)
{
    static double shown_at;
    const double now = (double)clock() / CLOCKS_PER_SEC;
    if (now - shown_at < PROGRESS_PERIOD) {
        return;
    }
    shown_at = now;
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "\r\033[K%s: %.0f%%", job, 100 * share);
        progress_is_shown = true;
    }
}

void progress_clear(void)
{
    if (progress_is_shown) {
        fputs("\r\033[K", stderr);
        progress_is_shown = false;
    }
}
