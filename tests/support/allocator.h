// An allocator that counts, checks the size of what is freed, and refuses on request.
#ifndef TESTS_SUPPORT_ALLOCATOR_H
#define TESTS_SUPPORT_ALLOCATOR_H

#include <stdint.h>

// Starts as zero.
struct allocations {
    uint64_t requests; // Granted or not.
    uint64_t refusals;
    uint64_t live_blocks;
    uint64_t live_bytes;
    uint64_t peak_bytes;
    uint64_t fail_at;   // The request to refuse, counted from 1; or 0.
    uint64_t fail_from; // Refuses this request and all later ones; or 0.
    uint64_t cap;       // Refuses what would take `live_bytes` past this; or 0.
};

// A kp_allocator, whose context is a `struct allocations`. Its blocks are full of garbage, and
// aligned to 8 bytes but not to 16, which is the least that an allocator may do.
void *counting_allocator(void *context, void *block, uint64_t size);

// Refuses the n-th request from now, counted from 1, and no other. With 0, refuses none.
void allocations_fail_nth(struct allocations *allocations, uint64_t n);

#endif
