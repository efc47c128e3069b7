// A tree of boxes that changes one leaf at a time. Its shape never affects a result.
//
// It is a binary radix tree over the Morton codes of the boxes' centres (Karras 2012), with their
// sizes as a fourth coordinate (Vinkler, Bittner and Havran 2017), so that a terrain branches off
// near the root. Its shape follows from the boxes and items that it holds, whatever the order in
// which they came. So it never degrades and is never rebuilt, and an edit takes one path.
#ifndef KPI_COLLISION_TREE_H
#define KPI_COLLISION_TREE_H

#include "base/memory.h"
#include "math/vector.h"

// No path is longer than a code has bits.
#define KPI_TREE_DEPTH 200U

struct kpi_tree_node {
    struct kpi_box box;
    uint32_t parent;   // While free, the next free node.
    uint32_t child[2]; // In a leaf, the first is the item, and the second is its owner's to use.
    uint32_t split;    // One more than the bit of the code that parts its children; 0 for a leaf.
};

struct kpi_tree {
    struct kpi_array nodes;
    uint32_t root;
    uint32_t first_free;
    uint32_t leaves;
};

#define KPI_EMPTY_TREE                                                                             \
    ((struct kpi_tree){KPI_ARRAY_OF(struct kpi_tree_node), KPI_NONE, KPI_NONE, 0})

KPI_INLINE struct kpi_tree_node *kpi_tree_at(const struct kpi_tree *tree, uint32_t index)
{
    return (struct kpi_tree_node *)tree->nodes.items + index;
}

// Makes room for this many more leaves.
bool kpi_tree_reserve(struct kpi_tree *tree, struct kpi_memory *memory, uint32_t leaves);

// Returns the leaf, which keeps its index until it is removed. Items are below 2^24, and no two in
// a tree are equal.
uint32_t kpi_tree_insert(struct kpi_tree *tree, struct kpi_box box, uint32_t item);
void kpi_tree_remove(struct kpi_tree *tree, uint32_t leaf);
void kpi_tree_move(struct kpi_tree *tree, uint32_t leaf, struct kpi_box box);

// Many leaves go in quicker together. This makes one, and adds it to the list `staged`, which
// starts as KPI_NONE. Searches do not find it, and it may not be edited, until that list is
// inserted.
uint32_t kpi_tree_stage(struct kpi_tree *tree, uint32_t *staged, struct kpi_box box, uint32_t item);
void kpi_tree_insert_staged(struct kpi_tree *tree, uint32_t staged);

// The next leaf after `leaf` that overlaps the box, or KPI_NONE. Start from KPI_NONE. It needs no
// stack; a kpi_tree_search is quicker.
uint32_t kpi_tree_next(const struct kpi_tree *tree, const struct kpi_box *box, uint32_t leaf);

// A search for the leaves that overlap a box. It has a queue of the nodes that it has yet to test.
#define KPI_TREE_QUEUE 256U

struct kpi_tree_search {
    struct kpi_box box;
    uint32_t head;
    uint32_t tail;
    uint32_t queue[KPI_TREE_QUEUE];
};

// Starts from a root, which may be KPI_NONE.
KPI_INLINE void kpi_tree_search_below(struct kpi_tree_search *search, struct kpi_box box,
                                      uint32_t root)
{
    search->box = box;
    search->head = 0;
    search->tail = root != KPI_NONE;
    search->queue[0] = root;
}

// Starts a search for the other leaves that overlap this one.
void kpi_tree_search_around(struct kpi_tree_search *search, const struct kpi_tree *tree,
                            uint32_t leaf);

// Lists more leaves, and returns how many: fewer than `capacity` only if they are the last.
uint32_t kpi_tree_search_more(struct kpi_tree_search *search, const struct kpi_tree *tree,
                              uint32_t *leaves, uint32_t capacity);

// A box that moves in a straight line, or a ray, on its way through a tree.
struct kpi_tree_cast {
    // By axis: the side of a node that it comes to first, as a place in a kpi_box,
    uint32_t near_sides[3];
    float front[3]; // and where its own leading and trailing sides start.
    float back[3];
    float reciprocal[3];
    float nearest; // Zero. Compilers would take a branch to compare with the constant.
    uint32_t count;
    struct {
        float distance;
        uint32_t node;
    } stack[KPI_TREE_DEPTH + 1];
};

// With a direction of zero, it meets what the box overlaps.
void kpi_tree_cast_aim(struct kpi_tree_cast *cast, struct kpi_box start, kp_vec3 direction);

// Starts from a root, which may be KPI_NONE. A root that is a leaf is met without a test.
KPI_INLINE void kpi_tree_cast_below(struct kpi_tree_cast *cast, uint32_t root)
{
    cast->count = root != KPI_NONE;
    cast->stack[0].distance = 0;
    cast->stack[0].node = root;
}

// The item of the next leaf that it meets within `reach`, or KPI_NONE. Near ones mostly come first.
uint32_t kpi_tree_cast_next(struct kpi_tree_cast *cast, const struct kpi_tree *tree, float reach);

#endif
