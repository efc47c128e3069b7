#include "collision/tree.h"

// Siblings may differ this much in height before balance counts for more than area.
enum {
    TREE_LEAN = 4
};

bool kpi_tree_reserve(struct kpi_tree *tree, struct kpi_memory *memory, uint32_t leaves)
{
    uint32_t needed = 2 * leaves;
    for (uint32_t i = tree->first_free; i != KPI_NONE && needed > 0; needed--) {
        i = kpi_tree_at(tree, i)->parent;
    }
    return kpi_array_reserve(&tree->nodes, memory, tree->nodes.count + needed);
}

static uint32_t tree_take_node(struct kpi_tree *tree)
{
    const uint32_t index = tree->first_free;
    if (index == KPI_NONE) {
        return tree->nodes.count++;
    }
    tree->first_free = kpi_tree_at(tree, index)->parent;
    return index;
}

static void tree_free_node(struct kpi_tree *tree, uint32_t index)
{
    kpi_tree_at(tree, index)->parent = tree->first_free;
    tree->first_free = index;
}

// Puts `fresh` in the place of `old` under `parent`.
static void tree_replace(struct kpi_tree *tree, uint32_t parent, uint32_t old, uint32_t fresh)
{
    kpi_tree_at(tree, fresh)->parent = parent;
    if (parent == KPI_NONE) {
        tree->root = fresh;
    } else {
        uint32_t *child = kpi_tree_at(tree, parent)->child;
        child[child[1] == old] = fresh;
    }
}

// Returns whether the node changed.
static bool tree_refit(struct kpi_tree *tree, struct kpi_tree_node *node)
{
    const struct kpi_tree_node *a = kpi_tree_at(tree, node->child[0]);
    const struct kpi_tree_node *b = kpi_tree_at(tree, node->child[1]);
    const struct kpi_box box = kpi_box_union(a->box, b->box);
    const uint32_t height = 1 + kpi_max_u32(a->height, b->height);
    const bool same = height == node->height && kpi_box_contains(&box, &node->box) &&
                      kpi_box_contains(&node->box, &box);
    node->box = box;
    node->height = height;
    return !same;
}

// Swaps a child with one of its sibling's children, if that saves area or mends the balance.
static void tree_rotate(struct kpi_tree *tree, uint32_t index)
{
    const struct kpi_tree_node *node = kpi_tree_at(tree, index);
    float best = 0;
    uint32_t sinking = KPI_NONE;
    uint32_t rising = KPI_NONE;
    for (uint32_t side = 0; side < 2; side++) {
        const struct kpi_tree_node *child = kpi_tree_at(tree, node->child[side]);
        const struct kpi_tree_node *sibling = kpi_tree_at(tree, node->child[1 - side]);
        for (uint32_t i = 0; i < 2 && sibling->height > 0; i++) {
            const struct kpi_tree_node *up = kpi_tree_at(tree, sibling->child[i]);
            const struct kpi_tree_node *stays = kpi_tree_at(tree, sibling->child[1 - i]);
            float gain =
                kpi_box_area(sibling->box) - kpi_box_area(kpi_box_union(child->box, stays->box));
            if (sibling->height > child->height + TREE_LEAN) {
                gain = up->height >= stays->height ? FLT_MAX : 0;
            } else if (kpi_max_u32(child->height, stays->height) >= up->height + TREE_LEAN) {
                gain = 0;
            }
            if (gain > best) {
                best = gain;
                sinking = node->child[side];
                rising = sibling->child[i];
            }
        }
    }
    if (sinking != KPI_NONE) {
        const uint32_t below = kpi_tree_at(tree, rising)->parent;
        tree_replace(tree, index, sinking, rising);
        tree_replace(tree, below, rising, sinking);
        (void)tree_refit(tree, kpi_tree_at(tree, below));
    }
}

// Descends from `index` by the surface area that each choice would add.
static uint32_t tree_best_sibling(const struct kpi_tree *tree, uint32_t index, struct kpi_box box)
{
    for (;;) {
        const struct kpi_tree_node *node = kpi_tree_at(tree, index);
        if (node->height == 0) {
            return index;
        }
        float costs[2];
        float distances[2];
        for (uint32_t side = 0; side < 2; side++) {
            const struct kpi_tree_node *child = kpi_tree_at(tree, node->child[side]);
            const float joined = kpi_box_area(kpi_box_union(child->box, box));
            costs[side] =
                child->height == 0 ? joined : joined - kpi_box_area(child->box) + kpi_box_area(box);
            distances[side] =
                kpi_length_squared(kpi_sub(kpi_box_center(child->box), kpi_box_center(box)));
        }
        if (kpi_min(costs[0], costs[1]) > kpi_box_area(node->box) && node->height <= TREE_LEAN) {
            return index;
        }
        index =
            node->child[costs[0] == costs[1] ? distances[1] < distances[0] : costs[1] < costs[0]];
    }
}

// Hangs a leaf somewhere below `top`.
static void tree_attach(struct kpi_tree *tree, uint32_t leaf, uint32_t top)
{
    if (top == KPI_NONE) {
        tree_replace(tree, KPI_NONE, KPI_NONE, leaf);
        return;
    }
    const uint32_t sibling = tree_best_sibling(tree, top, kpi_tree_at(tree, leaf)->box);
    uint32_t index = tree_take_node(tree);
    *kpi_tree_at(tree, index) = (struct kpi_tree_node){.child = {sibling, leaf}};
    tree_replace(tree, kpi_tree_at(tree, sibling)->parent, sibling, index);
    kpi_tree_at(tree, sibling)->parent = index;
    kpi_tree_at(tree, leaf)->parent = index;
    for (; index != KPI_NONE; index = kpi_tree_at(tree, index)->parent) {
        tree_rotate(tree, index);
        if (!tree_refit(tree, kpi_tree_at(tree, index))) {
            break;
        }
    }
}

// Takes a leaf out, and returns the sibling that took its parent's place.
static uint32_t tree_detach(struct kpi_tree *tree, uint32_t leaf)
{
    const uint32_t parent = kpi_tree_at(tree, leaf)->parent;
    if (parent == KPI_NONE) {
        tree->root = KPI_NONE;
        return KPI_NONE;
    }
    const struct kpi_tree_node *node = kpi_tree_at(tree, parent);
    const uint32_t sibling = node->child[node->child[0] == leaf];
    uint32_t index = node->parent;
    tree_replace(tree, index, parent, sibling);
    tree_free_node(tree, parent);
    while (index != KPI_NONE && tree_refit(tree, kpi_tree_at(tree, index))) {
        index = kpi_tree_at(tree, index)->parent;
    }
    return sibling;
}

uint32_t kpi_tree_insert(struct kpi_tree *tree, struct kpi_box box, uint32_t item)
{
    const uint32_t leaf = tree_take_node(tree);
    *kpi_tree_at(tree, leaf) = (struct kpi_tree_node){.box = box, .child = {item, KPI_NONE}};
    tree_attach(tree, leaf, tree->root);
    tree->leaves++;
    return leaf;
}

void kpi_tree_remove(struct kpi_tree *tree, uint32_t leaf)
{
    (void)tree_detach(tree, leaf);
    tree_free_node(tree, leaf);
    tree->leaves--;
}

void kpi_tree_move(struct kpi_tree *tree, uint32_t leaf, struct kpi_box box)
{
    // It has seldom gone far, so the search starts from the nearest node that holds the new box.
    uint32_t top = tree_detach(tree, leaf);
    while (top != tree->root && !kpi_box_contains(&kpi_tree_at(tree, top)->box, &box)) {
        top = kpi_tree_at(tree, top)->parent;
    }
    kpi_tree_at(tree, leaf)->box = box;
    tree_attach(tree, leaf, top);
}

uint32_t kpi_tree_next(const struct kpi_tree *tree, const struct kpi_box *box, uint32_t leaf)
{
    uint32_t index = leaf == KPI_NONE ? tree->root : kpi_tree_skip(tree, leaf);
    while (index != KPI_NONE) {
        const struct kpi_tree_node *node = kpi_tree_at(tree, index);
        if (!kpi_box_overlaps(&node->box, box)) {
            index = kpi_tree_skip(tree, index);
        } else if (node->height == 0) {
            break;
        } else {
            index = node->child[0];
        }
    }
    return index;
}
