// First fit over a list of holes in address order. Callers know the size of what they free, so a
// piece in use has no header.
#include "base/heap.h"

struct heap_hole {
    struct heap_hole *next;
    size_t size;
};

_Static_assert(sizeof(struct heap_hole) <= KPI_HEAP_GRAIN, "the smallest piece can become a hole");

// The list starts with a hole of no size, which never merges.
static struct heap_hole *heap_head(void *block)
{
    return (struct heap_hole *)((char *)block + (0 - (uintptr_t)block) % KPI_HEAP_GRAIN);
}

static struct heap_hole *hole_after(struct heap_hole *hole, size_t bytes)
{
    return (struct heap_hole *)((char *)hole + bytes);
}

void kpi_heap_create(void *block, size_t bytes)
{
    struct heap_hole *head = heap_head(block);
    *head = (struct heap_hole){hole_after(head, KPI_HEAP_GRAIN), 0};
    const size_t left = bytes - (size_t)((char *)head->next - (char *)block);
    *head->next = (struct heap_hole){NULL, left - left % KPI_HEAP_GRAIN};
}

static void *heap_take(struct heap_hole *before, size_t size)
{
    while (before->next != NULL && before->next->size < size) {
        before = before->next;
    }
    struct heap_hole *hole = before->next;
    if (hole == NULL) {
        return NULL;
    }
    if (hole->size == size) {
        before->next = hole->next;
    } else {
        before->next = hole_after(hole, size);
        *before->next = (struct heap_hole){hole->next, hole->size - size};
    }
    return hole;
}

static void merge_with_next_hole(struct heap_hole *hole)
{
    if (hole->next != NULL && hole_after(hole, hole->size) == hole->next) {
        *hole = (struct heap_hole){hole->next->next, hole->size + hole->next->size};
    }
}

static void heap_give_back(struct heap_hole *before, struct heap_hole *hole, size_t size)
{
    while (before->next != NULL && before->next < hole) {
        before = before->next;
    }
    *hole = (struct heap_hole){before->next, size};
    before->next = hole;
    merge_with_next_hole(hole);
    merge_with_next_hole(before);
}

void *kpi_heap_allocate(void *context, void *block, uint64_t size)
{
    if (context == NULL || size == 0 || size > SIZE_MAX / 2) {
        return NULL;
    }
    if (block == NULL) {
        return heap_take(heap_head(context), (size_t)kpi_heap_cost(size));
    }
    heap_give_back(heap_head(context), block, (size_t)kpi_heap_cost(size));
    return NULL;
}
