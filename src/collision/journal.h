// Workers may not allocate, raise events or change what others read. So each notes such work in its
// journal, and the calling thread does it afterwards, page by page, in the order that it would have
// had alone.
#ifndef KPI_COLLISION_JOURNAL_H
#define KPI_COLLISION_JOURNAL_H

#include "base/memory.h"

// The manifolds that the narrow phase has built.
struct kpi_found {
    struct kpi_array manifolds;
    struct kpi_memory *memory; // Null on a worker.
    bool overflowed;
};

// What the words mean is up to the stage.
struct kpi_note {
    uint32_t words[4];
};

struct kpi_journal {
    struct kpi_array notes;
    struct kpi_found found;
};

// A range of bodies, and what a worker has noted for them. One whose journal is full stops early,
// and leaves the rest to the calling thread.
struct kpi_page {
    struct kpi_journal *journal; // Null if no worker has been at it.
    uint32_t first_note;
    uint32_t end_note;
    uint32_t first;
    uint32_t next;      // The first body that is not done,
    uint32_t next_pair; // and its first such pair; KPI_NONE for all.
    uint32_t end;
};

KPI_INLINE struct kpi_page kpi_page_of(uint32_t first, uint32_t end)
{
    return (struct kpi_page){.first = first, .next = first, .next_pair = KPI_NONE, .end = end};
}

KPI_INLINE uint32_t kpi_journal_room(const struct kpi_journal *journal)
{
    return journal->notes.capacity - journal->notes.count;
}

// There is room.
KPI_INLINE void kpi_journal_add(struct kpi_journal *journal, struct kpi_note note)
{
    ((struct kpi_note *)journal->notes.items)[journal->notes.count++] = note;
}

KPI_INLINE const uint32_t *kpi_page_note(const struct kpi_page *page, uint32_t index)
{
    return ((const struct kpi_note *)page->journal->notes.items)[index].words;
}

#endif
