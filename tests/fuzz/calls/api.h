// The whole API as tables, which tabulate.py writes from kingpin.json during the build.
#ifndef TESTS_FUZZ_CALLS_API_H
#define TESTS_FUZZ_CALLS_API_H

#include "base/pool.h"
#include "kingpin/kingpin.h"

enum {
    MOST_PARAMETERS = 12,
    MOST_TYPES = 128,
    MOST_OBJECT_KINDS = 8
};

enum number_kind {
    NUMBER_FLOAT,
    NUMBER_DOUBLE,
    NUMBER_SECONDS, // A double that time is spent in proportion to.
    NUMBER_BYTE,
    NUMBER_WHOLE,
    NUMBER_FLAGS,
    NUMBER_LONG,
    NUMBER_HANDLE
};

struct api_number {
    uint32_t offset;
    enum number_kind kind;
    enum kpi_kind handle_kind;
};

// A struct, or a single number.
struct api_type {
    uint32_t size;
    void (*init)(void *item, uint32_t size); // Null unless it can grow.
    const struct api_number *numbers;
    uint32_t number_count;
};

enum role {
    ROLE_VALUE,
    ROLE_IN, // This and the next two point to an item or an array.
    ROLE_OUT,
    ROLE_IN_OUT,
    ROLE_COUNT,
    ROLE_STRIDE,
    ROLE_WORLD,
    ROLE_OBJECT, // For these three, `type` is the kind of object.
    ROLE_OBJECTS,
    ROLE_NEW_OBJECT,
    ROLE_BYTES_IN, // These two are followed by their length.
    ROLE_BYTES_OUT,
    ROLE_LENGTH,
    ROLE_NAME,
    ROLE_ALLOCATOR,
    ROLE_CONTEXT,
    ROLE_PARALLEL_FOR,
    ROLE_ERROR
};

struct api_parameter {
    enum role role;
    uint32_t type;
    uint32_t subject; // Of a stride: the parameter that it is for.
    uint32_t spread;  // Of an array of numbers: 3 for each that is counted, or 0 for the square.
};

union argument {
    float as_float;
    double as_double;
    uint32_t as_word;
    uint64_t as_long;
    void *pointer;
    kp_allocator allocator;
    kp_parallel_for parallel_for;
};

struct api_function {
    const char *name;
    kp_result (*call)(const union argument *arguments);
    bool changes_world;
    uint32_t parameter_count;
    struct api_parameter parameters[MOST_PARAMETERS];
};

// What is made apart from a world, such as geometry.
struct api_object {
    const char *name;
    void (*destroy)(void *object);
};

extern const struct api_type api_types[];
extern const struct api_function api_functions[];
extern const struct api_object api_objects[];
extern const uint32_t api_function_count;
extern const uint32_t api_object_count;

#endif
