#include "fuzz/calls/caller.h"

#include "fuzz/calls/values.h"
#include "support/fixture.h"
#include "support/serial_host.h"

#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_ITEM = 1024, // bytes
    MOST_TRIES = 12,
    ROOM_FOR_BYTES = 1 << 17
};

// Every array has `length` items and no byte more, so that the sanitizer sees any overrun.
struct call {
    struct caller *caller;
    const struct api_function *function;
    struct random *random;
    uint32_t length;
    union argument arguments[MOST_PARAMETERS];
    void *blocks[MOST_PARAMETERS];
    uint32_t strides[MOST_PARAMETERS];
    uint64_t byte_count;
};

static void *copy_of(const void *bytes, size_t size)
{
    return memcpy(malloc(size + (size == 0)), bytes, size);
}

static uint32_t items_of(const struct call *call, const struct api_parameter *parameter)
{
    const uint32_t length = call->length + (call->length == 0);
    return length * (parameter->spread == 0 ? 2 * length : parameter->spread);
}

// Now and then the structs are those of an older or a newer release.
static void *draw_array(struct call *call, uint32_t place)
{
    const struct api_parameter *parameter = &call->function->parameters[place];
    const struct api_type *type = &api_types[parameter->type];
    const void *last = call->caller->items[parameter->type];
    const bool resized = type->init != NULL && one_in(call->random, 20);
    const uint32_t size =
        resized ? 8 + 8 * random_below(call->random, type->size / 8 + 2) : type->size;
    char *items = calloc(items_of(call, parameter), size);
    for (uint32_t i = 0; i < items_of(call, parameter); i++) {
        uint64_t item[LARGEST_ITEM / sizeof(uint64_t)] = {0};
        if (type->init != NULL) {
            type->init(item, size);
        }
        if (parameter->role != ROLE_OUT) {
            if (last != NULL && !resized && one_in(call->random, 2)) {
                memcpy(item, last, size);
            }
            draw_item(type, item, call->caller->world, call->random);
        }
        memcpy(items + (size_t)i * size, item, size);
    }
    call->strides[place] = size;
    return items;
}

static void *draw_bytes(struct call *call, bool for_output)
{
    const struct caller *caller = call->caller;
    if (for_output) {
        call->byte_count = one_in(call->random, 5) ? call->length : ROOM_FOR_BYTES;
        return malloc(call->byte_count + (call->byte_count == 0));
    }
    const uint32_t age = one_in(call->random, 2) ? 1 : random_below(call->random, KEPT_OUTPUTS);
    const struct input *bytes = &caller->outputs[(caller->output_count - age) % KEPT_OUTPUTS];
    call->byte_count = bytes->size;
    return bytes->bytes == NULL ? NULL : copy_of(bytes->bytes, bytes->size);
}

static void *draw_object(struct call *call, uint32_t kind)
{
    void *const *objects = call->caller->objects[kind];
    void *object = objects[random_below(call->random, KEPT_OBJECTS)];
    return object != NULL || one_in(call->random, 5) ? object : objects[0];
}

static void *draw_block(struct call *call, uint32_t place)
{
    static const char *const names[] = {"sedan", "Tow Truck", "", "long", "%s\xFF"};
    const struct api_parameter *parameter = &call->function->parameters[place];
    const char *name = names[random_below(call->random, COUNT(names))];
    void **objects = NULL;
    switch (parameter->role) {
    case ROLE_OBJECTS:
    case ROLE_NEW_OBJECT:
        objects = calloc(items_of(call, parameter), sizeof *objects);
        for (uint32_t i = 0; parameter->role == ROLE_OBJECTS && i < call->length; i++) {
            objects[i] = draw_object(call, parameter->type);
        }
        return objects;
    case ROLE_BYTES_IN:
    case ROLE_BYTES_OUT:
        return draw_bytes(call, parameter->role == ROLE_BYTES_OUT);
    case ROLE_NAME:
        return copy_of(name, strlen(name) + 1);
    default:
        return draw_array(call, place);
    }
}

// A whole number fills the argument, whichever width the function reads.
static union argument whole_argument(uint64_t value)
{
    return (union argument){.as_long = value};
}

static union argument draw_argument(struct call *call, uint32_t place)
{
    const struct api_parameter *parameter = &call->function->parameters[place];
    struct random *random = call->random;
    union argument value = {.as_long = 0};
    switch (parameter->role) {
    case ROLE_VALUE:
        draw_item(&api_types[parameter->type], &value, call->caller->world, random);
        return value;
    case ROLE_COUNT:
        return whole_argument(one_in(random, 4) ? random_below(random, call->length + 1)
                                                : call->length);
    case ROLE_STRIDE:
        return whole_argument(one_in(random, 40) ? random_below(random, 9)
                                                 : call->strides[parameter->subject]);
    case ROLE_LENGTH:
        return whole_argument(call->byte_count);
    case ROLE_WORLD:
        return (union argument){.pointer = one_in(random, 100) ? NULL : call->caller->world};
    case ROLE_OBJECT:
        return (union argument){.pointer = draw_object(call, parameter->type)};
    case ROLE_ALLOCATOR:
        return (union argument){.allocator = counting_allocator};
    case ROLE_CONTEXT:
        return (union argument){.pointer = &fuzz_memory};
    case ROLE_PARALLEL_FOR:
        return (union argument){.parallel_for = one_in(random, 9) ? NULL : host_backwards};
    case ROLE_ERROR:
        return (union argument){.pointer = one_in(random, 9) ? NULL : ERR};
    default:
        call->blocks[place] = one_in(random, 25) ? NULL : draw_block(call, place);
        return (union argument){.pointer = call->blocks[place]};
    }
}

static void keep_object(struct caller *caller, uint32_t kind, uint32_t place, void *object)
{
    api_objects[kind].destroy(caller->objects[kind][place]);
    caller->objects[kind][place] = object;
}

void caller_keep_object(struct caller *caller, const char *type, uint32_t place, void *object)
{
    uint32_t kind = 0;
    while (strcmp(api_objects[kind].name, type) != 0) {
        assert_true(++kind < api_object_count);
    }
    keep_object(caller, kind, place, object);
}

static void keep_item(struct caller *caller, uint32_t type, const void *item)
{
    free(caller->items[type]);
    caller->items[type] = copy_of(item, api_types[type].size);
}

void caller_keep_item(struct caller *caller, const char *function, const void *item)
{
    uint32_t index = 0;
    while (strcmp(api_functions[index].name, function) != 0) {
        assert_true(++index < api_function_count);
    }
    keep_item(caller, api_functions[index].parameters[0].type, item);
}

// The length that a writer gave comes two places after its bytes.
static void keep_bytes(const struct call *call, uint32_t place)
{
    const struct api_parameter *length = &call->function->parameters[place + 2];
    if (length->role == ROLE_OUT && call->blocks[place + 2] != NULL) {
        uint64_t size = 0;
        memcpy(&size, call->blocks[place + 2], api_types[length->type].size);
        if (size <= call->byte_count) {
            struct input *kept =
                &call->caller->outputs[call->caller->output_count++ % KEPT_OUTPUTS];
            free(kept->bytes);
            *kept = (struct input){copy_of(call->blocks[place], size), size};
        }
    }
}

static void keep_output(const struct call *call, uint32_t place, bool must_be_finite)
{
    const struct api_parameter *parameter = &call->function->parameters[place];
    const struct api_type *type = &api_types[parameter->type];
    char *block = call->blocks[place];
    if (parameter->role == ROLE_NEW_OBJECT) {
        keep_object(call->caller, parameter->type, random_below(call->random, KEPT_OBJECTS),
                    *(void **)block);
    } else if (parameter->role == ROLE_BYTES_OUT) {
        keep_bytes(call, place);
    } else if (parameter->role == ROLE_OUT && call->strides[place] == type->size) {
        for (uint32_t i = 0; must_be_finite && i < items_of(call, parameter); i++) {
            if (!item_is_finite(type, block + (size_t)i * type->size)) {
                fail_msg("%s gave a number that is not finite", call->function->name);
            }
        }
        if (type->init != NULL) {
            keep_item(call->caller, parameter->type, block);
        }
    }
}

// A hash of 0 was not taken.
static void judge(const struct call *call, kp_result result, uint64_t hash)
{
    const struct api_function *function = call->function;
    const uint32_t last = function->parameter_count - 1;
    bool checks_input = function->parameter_count > 0;
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const struct api_parameter *at = &function->parameters[i];
        // With another stride, the numbers lie elsewhere.
        checks_input &=
            at->role != ROLE_STRIDE || call->arguments[i].as_long == call->strides[at->subject];
    }
    checks_input = checks_input && function->parameters[last].role == ROLE_ERROR;
    for (uint32_t i = 0; result == KP_OK && i < function->parameter_count; i++) {
        if (call->blocks[i] != NULL) {
            keep_output(call, i, checks_input);
        }
    }
    if (result != KP_OK && call->arguments[last].pointer != NULL) {
        (void)is_accepted(result);
    }
    if (result != KP_OK && result != KP_ERROR_OVERFLOW && hash != 0 &&
        fixture_hash(call->caller->world) != hash) {
        fail_msg("%s changed the world, and failed: %s", function->name, test_error.message);
    }
}

static kp_result try_call(struct caller *caller, const struct api_function *function,
                          struct random *random)
{
    static const uint32_t lengths[] = {1, 1, 1, 1, 2, 2, 4, 4, 0, 3, 6, 9};
    struct call call = {.caller = caller, .function = function, .random = random};
    call.length = one_in(random, 50) ? 33 : lengths[random_below(random, COUNT(lengths))];
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        call.arguments[i] = draw_argument(&call, i);
    }
    // The hash takes longer than most calls.
    const bool watched = one_in(random, 8);
    const uint64_t hash = watched && function->changes_world ? fixture_hash(caller->world) : 0;
    check_clear_error();
    allocations_fail_nth(&fuzz_memory,
                         watched && one_in(random, 2) ? 1 + random_below(random, 4) : 0);
    const kp_result result = function->call(call.arguments);
    allocations_fail_nth(&fuzz_memory, 0);
    if (getenv("FUZZ_TRACE") != NULL) {
        print_error("%s: %d %s\n", function->name, result, test_error.message);
    }
    judge(&call, result, hash);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        free(call.blocks[i]);
    }
    return result;
}

void caller_call(struct caller *caller, const struct api_function *function, struct random *random)
{
    for (uint32_t i = 0; i < MOST_TRIES && try_call(caller, function, random) != KP_OK; i++) {
    }
}

void caller_finish(struct caller *caller)
{
    for (uint32_t i = 0; i < api_object_count * KEPT_OBJECTS; i++) {
        keep_object(caller, i / KEPT_OBJECTS, i % KEPT_OBJECTS, NULL);
    }
    for (uint32_t i = 0; i < MOST_TYPES; i++) {
        free(caller->items[i]);
    }
    for (uint32_t i = 0; i < KEPT_OUTPUTS; i++) {
        free(caller->outputs[i].bytes);
    }
}
