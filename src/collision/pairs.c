// Finds, adds, removes and sorts the pairs of the broad phase.
#include "collision/broad_phase.h"

enum {
    KNOWN_PAIRS = 48, // Of one body, that a search keeps at hand.
    LEAVES_AT_ONCE = 32,
    FEW_UNSORTED = 12
};

static uint32_t pair_find(const struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                          uint32_t body, uint32_t other, uint32_t shape)
{
    if (kpi_body_at(scene, other)->pair_count < kpi_body_at(scene, body)->pair_count) {
        const uint32_t fewer = other;
        other = body;
        body = fewer;
    }
    for (uint32_t i = kpi_body_at(scene, body)->first_pair; i != KPI_NONE;) {
        const struct kpi_pair *pair = kpi_pair_at(broad, i);
        const uint32_t end = kpi_pair_end(pair, body);
        if (pair->body[1 - end] == other && pair->shape == shape) {
            return i;
        }
        i = pair->next[end];
    }
    return KPI_NONE;
}

// Puts a pair at the front of the list of the body at one of its ends.
KPI_INLINE void pair_enlist(const struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                            uint32_t index, uint32_t end)
{
    struct kpi_pair *pair = kpi_pair_at(broad, index);
    struct kpi_body *owner = kpi_body_pairs(scene, pair->body[end]);
    pair->next[end] = owner->first_pair;
    pair->previous[end] = KPI_NONE;
    if (owner->first_pair != KPI_NONE) {
        struct kpi_pair *next = kpi_pair_at(broad, owner->first_pair);
        next->previous[kpi_pair_end(next, pair->body[end])] = index;
    }
    owner->first_pair = index;
    owner->pair_count++;
    owner->unsorted = kpi_min_u32(owner->unsorted + 1, owner->pair_count);
}

// The pair is new. Returns KPI_NONE if there is no room.
static uint32_t pair_add(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                         uint32_t body, uint32_t other, uint32_t shape)
{
    if (kpi_pool_reserve(&broad->pairs, scene->memory, 1, NULL) != KP_OK) {
        return KPI_NONE;
    }
    const uint32_t type = kpi_body_at(scene, body)->type;
    const uint32_t other_type = kpi_body_at(scene, other)->type;
    const bool swap = type == other_type ? other < body : other_type > type;
    const uint32_t index = kpi_pool_add(&broad->pairs);
    struct kpi_pair *pair = kpi_pair_at(broad, index);
    pair->body[0] = swap ? other : body;
    pair->body[1] = swap ? body : other;
    pair->shape = shape;
    pair->near = 0;
    pair->first_manifold = KPI_NONE;
    if (shape != KPI_NONE) {
        kpi_body_edit(scene, body)->clear.box = KPI_EMPTY_BOX;
    }
    pair_enlist(broad, scene, index, 0);
    pair_enlist(broad, scene, index, 1);
    return index;
}

void kpi_pairs_unthread(const struct kpi_broad_phase *broad, const struct kpi_scene *scene)
{
    for (uint32_t i = 0; i < broad->pairs.records.count; i++) {
        const struct kpi_pair *pair = kpi_pair_at(broad, i);
        if (kpi_pair_is_fixed(pair)) {
            struct kpi_body *owner = kpi_body_pairs(scene, pair->body[1]);
            owner->first_pair = KPI_NONE;
            owner->pair_count = owner->unsorted = 0;
        }
    }
}

void kpi_pairs_thread(const struct kpi_broad_phase *broad, const struct kpi_scene *scene)
{
    kpi_pairs_unthread(broad, scene);
    for (uint32_t i = 0; i < broad->pairs.records.count; i++) {
        if (kpi_pair_is_fixed(kpi_pair_at(broad, i))) {
            pair_enlist(broad, scene, i, 1);
        }
    }
}

uint32_t kpi_pair_ensure(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                         uint32_t body, uint32_t other, uint32_t shape)
{
    const uint32_t found = pair_find(broad, scene, body, other, shape);
    return found != KPI_NONE ? found : pair_add(broad, scene, body, other, shape);
}

// One body's search for new pairs. It adds them to `own`, or else notes them in `journal`.
struct pair_search {
    const struct kpi_broad_phase *broad;
    const struct kpi_scene *scene;
    struct kpi_broad_phase *own;
    struct kpi_journal *journal;
    uint32_t body;
    uint32_t known_count;
    bool knows_all;
    uint32_t known[KNOWN_PAIRS]; // partner_key() of its pairs.
};

static uint32_t partner_key(uint32_t other, uint32_t shape)
{
    return shape != KPI_NONE ? shape | 1U << KPI_HANDLE_BITS : other;
}

static void search_begin(struct pair_search *search, uint32_t body)
{
    uint32_t i = kpi_body_at(search->scene, body)->first_pair;
    uint32_t count = 0;
    while (i != KPI_NONE && count < KNOWN_PAIRS) {
        const struct kpi_pair *pair = kpi_pair_at(search->broad, i);
        const uint32_t end = kpi_pair_end(pair, body);
        search->known[count++] = partner_key(pair->body[1 - end], pair->shape);
        i = pair->next[end];
    }
    search->body = body;
    search->known_count = count;
    search->knows_all = i == KPI_NONE;
}

// The filter of a body that meets others through its one shape alone; otherwise null.
static const struct kpi_filter *lone_filter(const struct kpi_scene *scene, uint32_t index)
{
    const struct kpi_body *body = kpi_body_at(scene, index);
    return body->type == KP_BODY_DYNAMIC && body->shape_count == 1 && body->properties == 0
               ? &kpi_shape_at(scene, body->first_shape)->filter
               : NULL;
}

// Such as the limbs of a ragdoll. Each looks for pairs again when it changes.
static bool bodies_never_meet(const struct kpi_scene *scene, uint32_t body, uint32_t other)
{
    const struct kpi_filter *own = lone_filter(scene, body);
    const struct kpi_filter *others = own != NULL ? lone_filter(scene, other) : NULL;
    return others != NULL && !kpi_filters_meet(*own, *others);
}

// Returns false if there is no room.
static bool search_meet(struct pair_search *search, uint32_t other, uint32_t shape)
{
    const uint32_t key = partner_key(other, shape);
    for (uint32_t i = 0; i < search->known_count; i++) {
        if (search->known[i] == key) {
            return true;
        }
    }
    if (bodies_never_meet(search->scene, search->body, other) ||
        (!search->knows_all &&
         pair_find(search->broad, search->scene, search->body, other, shape) != KPI_NONE)) {
        return true;
    }
    if (search->own != NULL) {
        return pair_add(search->own, search->scene, search->body, other, shape) != KPI_NONE;
    }
    if (kpi_journal_room(search->journal) == 0) {
        return false;
    }
    kpi_journal_add(search->journal, (struct kpi_note){{search->body, other, shape}});
    return true;
}

// Meets all that a search of one of the two trees finds.
KPI_INLINE bool search_tree(struct pair_search *search, struct kpi_tree_search *walk, bool fixed)
{
    const struct kpi_broad_phase *broad = search->broad;
    const struct kpi_tree *tree = fixed ? &broad->fixed : &broad->moving;
    bool complete = true;
    for (uint32_t count = LEAVES_AT_ONCE; count == LEAVES_AT_ONCE;) {
        uint32_t leaves[LEAVES_AT_ONCE];
        count = kpi_tree_search_more(walk, tree, leaves, LEAVES_AT_ONCE);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t item = kpi_tree_at(tree, leaves[i])->child[0];
            if (fixed) {
                complete &= search_meet(search, kpi_shape_at(search->scene, item)->body, item);
            } else if (item > search->body || !kpi_bitset_has(&broad->moved, item)) {
                // Of two that are both searching, the lower finds the pair.
                complete &= search_meet(search, item, KPI_NONE);
            }
        }
    }
    return complete;
}

static bool search_around(struct pair_search *search, uint32_t index)
{
    const struct kpi_broad_phase *broad = search->broad;
    struct kpi_tree_search walk;
    search_begin(search, index);
    kpi_tree_search_around(&walk, &broad->moving, kpi_body_at(search->scene, index)->leaf);
    const bool complete = search_tree(search, &walk, false);
    kpi_tree_search_below(&walk, walk.box, broad->fixed.root);
    return search_tree(search, &walk, true) && complete;
}

static uint32_t next_moved(const struct kpi_broad_phase *broad, uint32_t from, uint32_t end)
{
    return kpi_bitset_next_before(&broad->moved, from, end);
}

void kpi_pairs_survey(const struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                      struct kpi_page *page)
{
    struct pair_search search = {.broad = broad, .scene = scene, .journal = page->journal};
    for (page->next = next_moved(broad, page->next, page->end); page->next < page->end;
         page->next = next_moved(broad, page->next + 1, page->end)) {
        const uint32_t noted = page->journal->notes.count;
        if (!search_around(&search, page->next)) {
            page->journal->notes.count = noted;
            return;
        }
    }
}

bool kpi_pairs_commit(struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                      const struct kpi_page *page)
{
    bool complete = true;
    for (uint32_t i = next_moved(broad, page->first, page->next); i < page->next;
         i = next_moved(broad, i + 1, page->next)) {
        kpi_bitset_remove(&broad->moved, i);
    }
    for (uint32_t i = page->first_note; i < page->end_note; i++) {
        const uint32_t *note = kpi_page_note(page, i);
        if (pair_add(broad, scene, note[0], note[1], note[2]) == KPI_NONE) {
            kpi_bitset_add(&broad->moved, note[0]);
            complete = false;
        }
    }
    struct pair_search search = {.broad = broad, .scene = scene, .own = broad};
    for (uint32_t i = next_moved(broad, page->next, page->end); i < page->end;
         i = next_moved(broad, i + 1, page->end)) {
        if (search_around(&search, i)) {
            kpi_bitset_remove(&broad->moved, i);
        } else {
            complete = false;
        }
    }
    return complete;
}

bool kpi_pair_is_over(const struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                      const struct kpi_pair *pair)
{
    const struct kpi_tree *tree = &broad->moving;
    const struct kpi_box *other =
        pair->shape != KPI_NONE ? kpi_pair_other_box(broad, scene, pair)
                                : &kpi_tree_at(tree, kpi_body_at(scene, pair->body[1])->leaf)->box;
    return !kpi_box_overlaps(&kpi_tree_at(tree, kpi_body_at(scene, pair->body[0])->leaf)->box,
                             other);
}

void kpi_pair_remove(struct kpi_broad_phase *broad, const struct kpi_scene *scene, uint32_t index)
{
    const struct kpi_pair *pair = kpi_pair_at(broad, index);
    for (uint32_t end = 0; end < 2; end++) {
        const uint32_t body = pair->body[end];
        if (pair->previous[end] == KPI_NONE) {
            kpi_body_pairs(scene, body)->first_pair = pair->next[end];
        } else {
            struct kpi_pair *previous = kpi_pair_at(broad, pair->previous[end]);
            previous->next[kpi_pair_end(previous, body)] = pair->next[end];
        }
        if (pair->next[end] != KPI_NONE) {
            struct kpi_pair *next = kpi_pair_at(broad, pair->next[end]);
            next->previous[kpi_pair_end(next, body)] = pair->previous[end];
        }
        kpi_body_pairs(scene, body)->pair_count--;
    }
    kpi_pool_remove(&broad->pairs, index);
}

// Streamed shapes come after all other bodies, by their keys: their indices differ between
// machines.
KPI_INLINE uint64_t pair_rank(const struct kpi_scene *scene, const struct kpi_pair *pair,
                              uint32_t body)
{
    const uint32_t end = kpi_pair_end(pair, body);
    const uint64_t shape = kpi_shape_rank(scene, pair->shape);
    if (end == 0 && kpi_body_is_streamed(scene, pair->body[1])) {
        return shape << 31 | pair->shape;
    }
    return (uint64_t)end << 63 | (uint64_t)pair->body[1 - end] << 32 | shape;
}

KPI_INLINE uint32_t *pair_onward(const struct kpi_broad_phase *broad, uint32_t index, uint32_t body)
{
    struct kpi_pair *pair = kpi_pair_at(broad, index);
    return &pair->next[kpi_pair_end(pair, body)];
}

// Moves the pairs whose rank has `bit` behind the others, and keeps their order otherwise.
static void pairs_split(const struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                        uint32_t *first, uint32_t body, uint64_t bit)
{
    uint32_t heads[] = {KPI_NONE, KPI_NONE};
    uint32_t *tails[] = {&heads[0], &heads[1]};
    for (uint32_t i = *first; i != KPI_NONE;) {
        struct kpi_pair *pair = kpi_pair_at(broad, i);
        const bool behind = (pair_rank(scene, pair, body) & bit) != 0;
        *tails[behind] = i;
        tails[behind] = &pair->next[kpi_pair_end(pair, body)];
        i = *tails[behind];
    }
    *tails[1] = KPI_NONE;
    *tails[0] = heads[1];
    *first = heads[0];
}

// A radix sort, since it may not allocate.
static void pairs_sort_all(const struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                           uint32_t *first, uint32_t body)
{
    uint64_t differing = 0;
    for (uint32_t i = *first; i != KPI_NONE; i = *pair_onward(broad, i, body)) {
        differing |= pair_rank(scene, kpi_pair_at(broad, i), body) ^
                     pair_rank(scene, kpi_pair_at(broad, *first), body);
    }
    for (; differing != 0; differing &= differing - 1) {
        pairs_split(broad, scene, first, body, differing & (0 - differing));
    }
}

// Takes up to `count` pairs off the front, and merges them into the rest.
static void pairs_sort_few(const struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                           uint32_t *first, uint32_t body, uint32_t count)
{
    uint32_t loose[FEW_UNSORTED];
    uint64_t ranks[FEW_UNSORTED];
    uint32_t taken = 0;
    for (; taken < count && *first != KPI_NONE; *first = *pair_onward(broad, *first, body)) {
        const uint64_t rank = pair_rank(scene, kpi_pair_at(broad, *first), body);
        uint32_t place = taken++;
        for (; place > 0 && ranks[place - 1] > rank; place--) {
            ranks[place] = ranks[place - 1];
            loose[place] = loose[place - 1];
        }
        ranks[place] = rank;
        loose[place] = *first;
    }
    for (uint32_t i = 0; i < taken; i++) {
        while (*first != KPI_NONE &&
               pair_rank(scene, kpi_pair_at(broad, *first), body) < ranks[i]) {
            first = pair_onward(broad, *first, body);
        }
        *pair_onward(broad, loose[i], body) = *first;
        *first = loose[i];
    }
}

void kpi_pairs_sort(const struct kpi_broad_phase *broad, const struct kpi_scene *scene,
                    uint32_t body)
{
    struct kpi_body *owner = kpi_body_pairs(scene, body);
    if (owner->unsorted == 0) {
        return;
    }
    if (owner->unsorted <= FEW_UNSORTED) {
        pairs_sort_few(broad, scene, &owner->first_pair, body, owner->unsorted);
    } else {
        pairs_sort_all(broad, scene, &owner->first_pair, body);
    }
    owner->unsorted = 0;
    for (uint32_t i = owner->first_pair, previous = KPI_NONE; i != KPI_NONE;) {
        struct kpi_pair *pair = kpi_pair_at(broad, i);
        const uint32_t end = kpi_pair_end(pair, body);
        if (pair->previous[end] != previous) {
            pair->previous[end] = previous;
        }
        previous = i;
        i = pair->next[end];
    }
}
