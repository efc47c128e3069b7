// The queue that every stage reports to.
#ifndef KPI_COLLISION_EVENTS_H
#define KPI_COLLISION_EVENTS_H

#include "base/memory.h"
#include "kingpin/event.h"

struct kpi_events {
    struct kpi_memory *memory;
    struct kpi_array queue; // Of kp_event.
    uint32_t published;     // How many are the last step's; the rest wait for the next.
    bool overflowed;
};

// Sets the event's size, and queues it. Without memory it is dropped, and the step says so.
KPI_INLINE void kpi_events_raise(struct kpi_events *events, kp_event event)
{
    kp_event *queued = kpi_array_push(&events->queue, events->memory);
    if (queued == NULL) {
        events->overflowed = true;
        return;
    }
    *queued = event;
    queued->size = sizeof event;
}

#endif
