#include "base/memory.h"

#include <stdlib.h>

// 0 leaves no slack in what grows, so that a test can refuse each request.
#ifndef KPI_SLACK
#define KPI_SLACK 1
#endif

enum {
    LARGE_BLOCK = 1 << 17, // bytes
    ARENA_ALIGNMENT = 64   // bytes: the widest lanes
};

struct kpi_arena_chunk {
    struct kpi_arena_chunk *older;
    uint64_t size; // Usable bytes, after this header and its alignment.
};

void *kpi_allocate(struct kpi_memory *memory, uint64_t size)
{
    if (size == 0 || size > SIZE_MAX / 2) {
        return NULL;
    }
    void *block = memory->allocator != NULL ? memory->allocator(memory->context, NULL, size)
                                            : malloc((size_t)size);
    if (block != NULL) {
        memory->bytes += size;
    }
    return block;
}

void kpi_free(struct kpi_memory *memory, void *block, uint64_t size)
{
    if (block == NULL) {
        return;
    }
    memory->bytes -= size;
    if (memory->allocator != NULL) {
        memory->allocator(memory->context, block, size);
    } else {
        free(block);
    }
}

// What a block of this size grows by. An eighth, or a sixteenth of a large one, keeps the slack
// small and the copying still linear overall.
static uint64_t slack_for(uint64_t bytes)
{
    return bytes / (bytes < LARGE_BLOCK ? 8 : 16);
}

bool kpi_array_resize(struct kpi_array *array, struct kpi_memory *memory, uint32_t capacity)
{
    void *items = kpi_allocate(memory, (uint64_t)capacity * array->item_size);
    if (items == NULL) {
        return false;
    }
    if (array->count > 0) {
        memcpy(items, array->items, (size_t)array->count * array->item_size);
    }
    kpi_free(memory, array->items, (uint64_t)array->capacity * array->item_size);
    array->items = items;
    array->capacity = capacity;
    return true;
}

bool kpi_array_reserve(struct kpi_array *array, struct kpi_memory *memory, uint32_t capacity)
{
    if (capacity <= array->capacity) {
        return true;
    }
    const uint64_t slack = slack_for((uint64_t)array->capacity * array->item_size);
    const uint32_t grown = array->capacity + KPI_SLACK * ((uint32_t)(slack / array->item_size) + 4);
    return kpi_array_resize(array, memory, kpi_max_u32(capacity, grown));
}

bool kpi_array_extend(struct kpi_array *array, struct kpi_memory *memory, uint32_t count)
{
    if (count <= array->count) {
        return true;
    }
    if (!kpi_array_reserve(array, memory, count)) {
        return false;
    }
    memset(kpi_array_at(array, array->count), 0, (size_t)(count - array->count) * array->item_size);
    array->count = count;
    return true;
}

void *kpi_array_push(struct kpi_array *array, struct kpi_memory *memory)
{
    if (array->count == UINT32_MAX || !kpi_array_extend(array, memory, array->count + 1)) {
        return NULL;
    }
    return kpi_array_at(array, array->count - 1);
}

void kpi_array_free(struct kpi_array *array, struct kpi_memory *memory)
{
    kpi_free(memory, array->items, (uint64_t)array->capacity * array->item_size);
    *array = (struct kpi_array){.item_size = array->item_size};
}

uint64_t kpi_arena_bytes(uint64_t usable)
{
    return sizeof(struct kpi_arena_chunk) + ARENA_ALIGNMENT + usable;
}

bool kpi_arena_reserve(struct kpi_arena *arena, uint64_t size)
{
    struct kpi_arena_chunk *chunk = kpi_allocate(arena->memory, kpi_arena_bytes(size));
    if (chunk == NULL) {
        return false;
    }
    *chunk = (struct kpi_arena_chunk){arena->chunk, size};
    arena->chunk = chunk;
    arena->used = 0;
    return true;
}

void *kpi_arena_take(struct kpi_arena *arena, size_t count, size_t item_size)
{
    const uint64_t mask = ARENA_ALIGNMENT - 1;
    const uint64_t size = ((uint64_t)count * item_size + mask) & ~mask;
    if (arena->chunk == NULL || arena->used + size > arena->chunk->size) {
        if (arena->fixed || !kpi_arena_reserve(arena, size + KPI_SLACK * arena->taken / 4)) {
            arena->failed = true;
            return NULL;
        }
    }
    char *start = (char *)(arena->chunk + 1);
    char *piece = start + ((0 - (uintptr_t)start) & mask) + arena->used;
    arena->used += size;
    arena->taken += size;
    return piece;
}

void kpi_arena_free(struct kpi_arena *arena)
{
    while (arena->chunk != NULL) {
        struct kpi_arena_chunk *chunk = arena->chunk;
        arena->chunk = chunk->older;
        kpi_free(arena->memory, chunk, kpi_arena_bytes(chunk->size));
    }
}

bool kpi_arena_hold(struct kpi_arena *arena, uint64_t size)
{
    if (arena->chunk != NULL && arena->chunk->size >= size) {
        return true;
    }
    kpi_arena_free(arena);
    return kpi_arena_reserve(arena, size + size / 8);
}

void kpi_arena_reset(struct kpi_arena *arena)
{
    if (arena->chunk != NULL && arena->chunk->older != NULL) {
        // If this is refused, the next request tries again and reports it.
        kpi_arena_free(arena);
        // Growing copies nothing here, so a very large arena can do with less slack than an array.
        const uint64_t slack =
            slack_for(arena->taken) / (arena->taken < 8 * (uint64_t)LARGE_BLOCK ? 1 : 2);
        (void)kpi_arena_reserve(arena, arena->taken + slack);
    }
    arena->used = 0;
    arena->taken = 0;
    arena->failed = false;
}

void *kpi_arena_lend(void *context, void *block, uint64_t size)
{
    struct kpi_arena *arena = context;
    const uint64_t room = arena->chunk != NULL ? arena->chunk->size : 0;
    if (block == NULL) {
        arena->used = arena->lent > 0 ? arena->used : 0;
        if (arena->used + size + ARENA_ALIGNMENT > room) {
            return kpi_allocate(arena->memory, size);
        }
        const uint64_t taken = arena->taken;
        block = kpi_arena_take(arena, (size_t)size, 1);
        arena->taken = taken;
        arena->lent++;
        return block;
    }
    if (room == 0 || (uintptr_t)block - (uintptr_t)arena->chunk >= kpi_arena_bytes(room)) {
        kpi_free(arena->memory, block, size);
    } else if (--arena->lent == 0) {
        arena->used = 0;
    }
    return NULL;
}
