// A tree of boxes that changes one leaf at a time. Its shape never affects a result.
#ifndef KPI_COLLISION_TREE_H
#define KPI_COLLISION_TREE_H

#include "base/memory.h"
#include "math/vector.h"

struct kpi_tree_node {
    struct kpi_box box;
    uint32_t parent;   // While free, the next free node.
    uint32_t child[2]; // In a leaf, the first is the item.
    uint32_t height;   // 0 for a leaf.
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

// Returns the leaf, which keeps its index until it is removed.
uint32_t kpi_tree_insert(struct kpi_tree *tree, struct kpi_box box, uint32_t item);
void kpi_tree_remove(struct kpi_tree *tree, uint32_t leaf);
void kpi_tree_move(struct kpi_tree *tree, uint32_t leaf, struct kpi_box box);

// The node that follows all below `index`, depth first, or KPI_NONE. A walk needs no stack.
KPI_INLINE uint32_t kpi_tree_skip(const struct kpi_tree *tree, uint32_t index)
{
    for (uint32_t up = kpi_tree_at(tree, index)->parent; up != KPI_NONE;) {
        const struct kpi_tree_node *parent = kpi_tree_at(tree, up);
        if (parent->child[0] == index) {
            return parent->child[1];
        }
        index = up;
        up = parent->parent;
    }
    return KPI_NONE;
}

// The next leaf after `leaf` that overlaps the box, or KPI_NONE. Start from KPI_NONE.
uint32_t kpi_tree_next(const struct kpi_tree *tree, const struct kpi_box *box, uint32_t leaf);

#endif
