#include "support/allocator.h"

#include "support/check.h"

#include <stdlib.h>
#include <string.h>

enum {
    GARBAGE = 0xA5
};

// Each block is preceded by its size.
static void *allocate(struct allocations *allocations, uint64_t size)
{
    const uint64_t request = ++allocations->requests;
    if (request == allocations->fail_at ||
        (allocations->fail_from != 0 && request >= allocations->fail_from) ||
        (allocations->cap != 0 && size > allocations->cap - allocations->live_bytes)) {
        allocations->refusals++;
        return NULL;
    }
    uint64_t *header = malloc(sizeof *header + size);
    if (header == NULL) {
        return NULL;
    }
    *header = size;
    allocations->live_blocks++;
    allocations->live_bytes += size;
    if (allocations->live_bytes > allocations->peak_bytes) {
        allocations->peak_bytes = allocations->live_bytes;
    }
    return memset(header + 1, GARBAGE, size);
}

void *counting_allocator(void *context, void *block, uint64_t size)
{
    struct allocations *allocations = context;
    if (block == NULL) {
        return allocate(allocations, size);
    }
    uint64_t *header = (uint64_t *)block - 1;
    assert_int_equal(*header, size);
    allocations->live_blocks--;
    allocations->live_bytes -= size;
    free(header);
    return NULL;
}

void allocations_fail_nth(struct allocations *allocations, uint64_t n)
{
    allocations->fail_at = n == 0 ? 0 : allocations->requests + n;
    allocations->fail_from = 0;
}
