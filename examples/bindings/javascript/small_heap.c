// malloc() and free() for the small module, on the library's own heap: a tenth of libc's size.
#include "base/heap.h"

#include <stdlib.h>

enum {
    PAGE = 1 << 16,         // bytes
    HEADER = KPI_HEAP_GRAIN // bytes before each piece, which hold its size.
};

static _Alignas(KPI_HEAP_GRAIN) char heap[KPI_HEAP_OVERHEAD + KPI_HEAP_GRAIN];
static bool heap_exists;

// Gives new pages to the heap, as though they had been taken from it. Growing takes long, so this
// adds a quarter to the memory if it can.
static bool grow_heap(size_t bytes)
{
    const size_t needed = bytes / PAGE + 1;
    size_t pages = needed + __builtin_wasm_memory_size(0) / 4;
    size_t first = __builtin_wasm_memory_grow(0, pages);
    if (first == SIZE_MAX) {
        pages = needed;
        first = __builtin_wasm_memory_grow(0, pages);
    }
    if (first != SIZE_MAX) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): pages are known by their numbers.
        kpi_heap_allocate(heap, (void *)(first * PAGE), (uint64_t)pages * PAGE);
    }
    return first != SIZE_MAX;
}

void *malloc(size_t size)
{
    if (size > SIZE_MAX / 4) {
        return NULL;
    }
    if (!heap_exists) {
        kpi_heap_create(heap, sizeof heap);
        heap_exists = true;
    }
    size += HEADER;
    char *piece = kpi_heap_allocate(heap, NULL, size);
    if (piece == NULL && grow_heap(size)) {
        piece = kpi_heap_allocate(heap, NULL, size);
    }
    if (piece == NULL) {
        return NULL;
    }
    memcpy(piece, &size, sizeof size);
    return piece + HEADER;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's name is reserved.
void free(void *block)
{
    if (block != NULL) {
        char *piece = (char *)block - HEADER;
        size_t size;
        memcpy(&size, piece, sizeof size);
        kpi_heap_allocate(heap, piece, size);
    }
}
