// Edits of a tree.
#include "collision/tree.h"

// A code has four words, which take turns from their highest bits down: the size, and then x, z and
// y of the centre. Each coordinate counts cells of about 1 mm, and ends in a byte of the item.
#define TREE_CELLS_PER_METRE 1024.0F
#define TREE_FARTHEST 2147483648.0F // m

// Added to each coordinate. It puts the origin at a third of its cell at every level, so that a
// ground near zero is not cut into an upper and a lower half.
#define TREE_ORIGIN INT64_C(0x55555555555)

enum {
    TREE_ITEM_BITS = 8,
    TREE_KEY_LEVELS = 10, // The bits of each word of a code that staged leaves are sorted by.
    TREE_BUCKETS = 256,
    TREE_FEWEST_SORTED = 32
};

struct tree_code {
    uint64_t words[4];
};

// The position of the highest set bit; `bits` is not 0.
KPI_INLINE uint32_t tree_highest_bit(uint64_t bits)
{
#if defined(__GNUC__)
    return 63 - (uint32_t)__builtin_clzll(bits);
#else
    uint32_t position = 0;
    for (uint32_t step = 32; step > 0; step /= 2) {
        position += (bits >> (position + step)) != 0 ? step : 0;
    }
    return position;
#endif
}

KPI_INLINE int64_t tree_cells(float metres)
{
    return (int64_t)(kpi_clamp(metres, -TREE_FARTHEST, TREE_FARTHEST) * TREE_CELLS_PER_METRE);
}

KPI_INLINE uint64_t tree_coordinate(float metres, uint32_t item)
{
    return (uint64_t)(tree_cells(metres) + TREE_ORIGIN) << TREE_ITEM_BITS | (item & 0xFFU);
}

// The size has one bit: that of the cells that the box fills.
KPI_INLINE struct tree_code tree_code_of(const struct kpi_tree_node *leaf)
{
    const kp_vec3 center = kpi_box_center(leaf->box);
    const float size = kpi_max(kpi_largest(kpi_sub(leaf->box.high, leaf->box.low)), 0);
    const uint32_t item = leaf->child[0];
    return (struct tree_code){
        {tree_coordinate(center.y, item), tree_coordinate(center.z, item >> 8),
         tree_coordinate(center.x, item >> 16),
         (uint64_t)1 << (tree_highest_bit((uint64_t)tree_cells(size) | 1) + TREE_ITEM_BITS)}};
}

// The split that parts two codes, or 0 if they are equal.
KPI_INLINE uint32_t tree_split_between(const struct tree_code *a, const struct tree_code *b)
{
    uint32_t split = 0;
    KPI_UNROLLED
    for (uint32_t i = 0; i < 4; i++) {
        const uint64_t differing = a->words[i] ^ b->words[i];
        const uint32_t own = 4 * tree_highest_bit(differing | 1) + i + 1;
        split = kpi_max_u32(split, differing != 0 ? own : 0);
    }
    return split;
}

KPI_INLINE uint32_t tree_side(const struct tree_code *code, uint32_t split)
{
    return (uint32_t)(code->words[(split - 1) % 4] >> ((split - 1) / 4 % 64)) & 1U;
}

bool kpi_tree_reserve(struct kpi_tree *tree, struct kpi_memory *memory, uint32_t leaves)
{
    return leaves == 0 || kpi_array_reserve(&tree->nodes, memory, 2 * (tree->leaves + leaves) - 1);
}

KPI_INLINE uint32_t tree_take_node(struct kpi_tree *tree)
{
    const uint32_t index = tree->first_free;
    if (index == KPI_NONE) {
        return tree->nodes.count++;
    }
    tree->first_free = kpi_tree_at(tree, index)->parent;
    return index;
}

KPI_INLINE void tree_free_node(struct kpi_tree *tree, uint32_t index)
{
    kpi_tree_at(tree, index)->parent = tree->first_free;
    tree->first_free = index;
}

// Puts `fresh` in the place of `old` under `parent`.
KPI_INLINE void tree_replace(struct kpi_tree *tree, uint32_t parent, uint32_t old, uint32_t fresh)
{
    kpi_tree_at(tree, fresh)->parent = parent;
    if (parent == KPI_NONE) {
        tree->root = fresh;
    } else {
        uint32_t *child = kpi_tree_at(tree, parent)->child;
        child[child[1] == old] = fresh;
    }
}

// Fits a node to its children, and so on up while that changes anything.
static void tree_refit(struct kpi_tree *tree, uint32_t index)
{
    while (index != KPI_NONE) {
        struct kpi_tree_node *node = kpi_tree_at(tree, index);
        const struct kpi_box box = kpi_box_union(kpi_tree_at(tree, node->child[0])->box,
                                                 kpi_tree_at(tree, node->child[1])->box);
        if (kpi_box_contains(&box, &node->box) && kpi_box_contains(&node->box, &box)) {
            return;
        }
        node->box = box;
        index = node->parent;
    }
}

// The leaf below `index` whose code shares the most leading bits with this one.
KPI_INLINE uint32_t tree_descend(const struct kpi_tree *tree, uint32_t index,
                                 const struct tree_code *code)
{
    for (const struct kpi_tree_node *node = kpi_tree_at(tree, index); node->split != 0;
         node = kpi_tree_at(tree, index)) {
        index = node->child[tree_side(code, node->split)];
    }
    return index;
}

// The highest node, from `index` up, whose split is at most this.
KPI_INLINE uint32_t tree_climb(const struct kpi_tree *tree, uint32_t index, uint32_t split)
{
    for (uint32_t up = kpi_tree_at(tree, index)->parent;
         up != KPI_NONE && kpi_tree_at(tree, up)->split <= split;
         up = kpi_tree_at(tree, up)->parent) {
        index = up;
    }
    return index;
}

// Hangs a leaf in its place, or a subtree with a leaf of this code. The search starts from `near`,
// which is any leaf in the tree. Returns false if the tree has one that belongs within the subtree.
static bool tree_attach(struct kpi_tree *tree, uint32_t top, const struct tree_code *code,
                        uint32_t near)
{
    uint32_t split;
    uint32_t sibling;
    for (;;) {
        const struct tree_code other = tree_code_of(kpi_tree_at(tree, near));
        split = tree_split_between(code, &other);
        if (split <= kpi_tree_at(tree, top)->split) {
            return false;
        }
        sibling = tree_climb(tree, near, split);
        if (kpi_tree_at(tree, sibling)->split != split) {
            break;
        }
        near = tree_descend(tree, sibling, code);
    }
    const struct kpi_box box = kpi_tree_at(tree, top)->box;
    const uint32_t side = tree_side(code, split);
    const uint32_t index = tree_take_node(tree);
    struct kpi_tree_node *node = kpi_tree_at(tree, index);
    node->box = kpi_box_union(box, kpi_tree_at(tree, sibling)->box);
    node->child[side] = top;
    node->child[1 - side] = sibling;
    node->split = split;
    tree_replace(tree, kpi_tree_at(tree, sibling)->parent, sibling, index);
    kpi_tree_at(tree, sibling)->parent = index;
    kpi_tree_at(tree, top)->parent = index;
    while (node->parent != KPI_NONE) {
        node = kpi_tree_at(tree, node->parent);
        if (kpi_box_contains(&node->box, &box)) {
            break;
        }
        node->box = kpi_box_union(node->box, box);
    }
    return true;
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
    const uint32_t above = node->parent;
    tree_replace(tree, above, parent, sibling);
    tree_free_node(tree, parent);
    tree_refit(tree, above);
    return sibling;
}

// Lists of leaves and subtrees that are not in the tree yet are linked by `parent`.
KPI_INLINE void tree_push(struct kpi_tree *tree, uint32_t *list, uint32_t index)
{
    kpi_tree_at(tree, index)->parent = *list;
    *list = index;
}

uint32_t kpi_tree_stage(struct kpi_tree *tree, uint32_t *staged, struct kpi_box box, uint32_t item)
{
    const uint32_t leaf = tree_take_node(tree);
    *kpi_tree_at(tree, leaf) = (struct kpi_tree_node){box, *staged, {item, KPI_NONE}, 0};
    tree->leaves++;
    *staged = leaf;
    return leaf;
}

// Puts each of the lowest TREE_KEY_LEVELS bits at four times its position.
KPI_INLINE uint64_t tree_spread(uint64_t bits)
{
    bits = (bits & 0xFFU) | (bits & 0x300U) << 24;
    bits = (bits | bits << 12) & 0x000F000F000FU;
    bits = (bits | bits << 6) & 0x030303030303U;
    return (bits | bits << 3) & 0x111111111111U;
}

// While it is sorted, a leaf holds a key in the two members that it has no use for.
KPI_INLINE void tree_set_key(struct kpi_tree_node *leaf, uint64_t key)
{
    leaf->child[1] = (uint32_t)key;
    leaf->split = (uint32_t)(key >> 32);
}

KPI_INLINE uint64_t tree_key(const struct kpi_tree_node *leaf)
{
    return (uint64_t)leaf->split << 32 | leaf->child[1];
}

KPI_INLINE uint64_t tree_take_key(struct kpi_tree_node *leaf)
{
    const uint64_t key = tree_key(leaf);
    tree_set_key(leaf, KPI_NONE);
    return key;
}

// The keys of a list's leaves are their codes from the first level at which any two may differ.
// Returns how many bits of a code lie below those.
static uint32_t tree_set_keys(struct kpi_tree *tree, uint32_t list)
{
    struct kpi_box all = KPI_EMPTY_BOX;
    for (uint32_t leaf = list; leaf != KPI_NONE; leaf = kpi_tree_at(tree, leaf)->parent) {
        const struct kpi_box box = kpi_tree_at(tree, leaf)->box;
        all = kpi_box_include(kpi_box_include(all, box.low), box.high);
    }
    // Every centre lies between its corners, and no size is greater than its own.
    const struct tree_code low = tree_code_of(&(struct kpi_tree_node){.box = {all.low, all.low}});
    const struct tree_code high =
        tree_code_of(&(struct kpi_tree_node){.box = {all.high, all.high}});
    uint64_t differing =
        tree_code_of(&(struct kpi_tree_node){.box = all}).words[3] | 1U << (TREE_KEY_LEVELS - 1);
    for (uint32_t i = 0; i < 3; i++) {
        differing |= low.words[i] ^ high.words[i];
    }
    const uint32_t level = tree_highest_bit(differing) + 1 - TREE_KEY_LEVELS;
    for (uint32_t leaf = list; leaf != KPI_NONE; leaf = kpi_tree_at(tree, leaf)->parent) {
        const struct tree_code code = tree_code_of(kpi_tree_at(tree, leaf));
        uint64_t key = 0;
        KPI_UNROLLED
        for (uint32_t i = 0; i < 4; i++) {
            key |= tree_spread(code.words[i] >> level) << i;
        }
        tree_set_key(kpi_tree_at(tree, leaf), key);
    }
    return 4 * level;
}

// A radix sort of the links, so it needs no memory.
static uint32_t tree_sort_by_keys(struct kpi_tree *tree, uint32_t list)
{
    for (uint32_t shift = 0; shift < 4 * TREE_KEY_LEVELS; shift += 8) {
        uint32_t heads[TREE_BUCKETS];
        uint32_t *ends[TREE_BUCKETS];
        for (uint32_t i = 0; i < TREE_BUCKETS; i++) {
            ends[i] = &heads[i];
        }
        while (list != KPI_NONE) {
            struct kpi_tree_node *leaf = kpi_tree_at(tree, list);
            uint32_t **end = &ends[(tree_key(leaf) >> shift) % TREE_BUCKETS];
            **end = list;
            *end = &leaf->parent;
            list = leaf->parent;
        }
        for (uint32_t i = TREE_BUCKETS; i-- > 0;) {
            *ends[i] = list;
            list = heads[i];
        }
    }
    return list;
}

// Joins a list of leaves into one subtree. Returns a list of that, and then of the leaves that were
// left out because their keys did not tell them from others.
static uint32_t tree_join_leaves(struct kpi_tree *tree, uint32_t list)
{
    const uint32_t below = tree_set_keys(tree, list);
    uint32_t left_out = KPI_NONE;
    uint32_t open = KPI_NONE; // The lowest of the nodes that still lack their second child.
    uint32_t whole = tree_sort_by_keys(tree, list);
    uint64_t key = tree_take_key(kpi_tree_at(tree, whole));
    for (list = kpi_tree_at(tree, whole)->parent;;) {
        const uint32_t next = list;
        uint32_t split = UINT32_MAX;
        if (next != KPI_NONE) {
            struct kpi_tree_node *leaf = kpi_tree_at(tree, next);
            const uint64_t differing = tree_key(leaf) ^ key;
            key = tree_take_key(leaf);
            list = leaf->parent;
            if (differing == 0) {
                tree_push(tree, &left_out, next);
                continue;
            }
            split = below + tree_highest_bit(differing) + 1;
        }
        while (open != KPI_NONE && kpi_tree_at(tree, open)->split < split) {
            struct kpi_tree_node *node = kpi_tree_at(tree, open);
            node->box = kpi_box_union(node->box, kpi_tree_at(tree, whole)->box);
            node->child[1] = whole;
            kpi_tree_at(tree, whole)->parent = open;
            whole = open;
            open = node->parent;
        }
        if (next == KPI_NONE) {
            tree_push(tree, &left_out, whole);
            return left_out;
        }
        const uint32_t index = tree_take_node(tree);
        *kpi_tree_at(tree, index) =
            (struct kpi_tree_node){kpi_tree_at(tree, whole)->box, open, {whole, KPI_NONE}, split};
        kpi_tree_at(tree, whole)->parent = open = index;
        whole = next;
    }
}

// A subtree among whose leaves the tree has some already is taken apart, as far as that is so.
static void tree_attach_all(struct kpi_tree *tree, uint32_t list)
{
    uint32_t near = KPI_NONE;
    while (list != KPI_NONE) {
        const uint32_t top = list;
        struct kpi_tree_node *node = kpi_tree_at(tree, top);
        list = node->parent;
        if (tree->root == KPI_NONE) {
            tree_replace(tree, KPI_NONE, KPI_NONE, top);
            continue;
        }
        uint32_t leaf = top;
        while (kpi_tree_at(tree, leaf)->split != 0) {
            leaf = kpi_tree_at(tree, leaf)->child[0];
        }
        const struct tree_code code = tree_code_of(kpi_tree_at(tree, leaf));
        near = near != KPI_NONE ? near : tree_descend(tree, tree->root, &code);
        if (tree_attach(tree, top, &code, near)) {
            near = leaf;
        } else {
            tree_push(tree, &list, node->child[1]);
            tree_push(tree, &list, node->child[0]);
            tree_free_node(tree, top);
        }
    }
}

void kpi_tree_insert_staged(struct kpi_tree *tree, uint32_t staged)
{
    uint32_t leaf = staged;
    for (uint32_t i = 1; i < TREE_FEWEST_SORTED && leaf != KPI_NONE; i++) {
        leaf = kpi_tree_at(tree, leaf)->parent;
    }
    tree_attach_all(tree, leaf != KPI_NONE ? tree_join_leaves(tree, staged) : staged);
}

uint32_t kpi_tree_insert(struct kpi_tree *tree, struct kpi_box box, uint32_t item)
{
    uint32_t staged = KPI_NONE;
    const uint32_t leaf = kpi_tree_stage(tree, &staged, box, item);
    tree_attach_all(tree, staged);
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
    struct kpi_tree_node *node = kpi_tree_at(tree, leaf);
    const struct tree_code old = tree_code_of(node);
    node->box = box;
    const struct tree_code code = tree_code_of(node);
    const uint32_t split = tree_split_between(&old, &code);
    if (node->parent == KPI_NONE || split < kpi_tree_at(tree, node->parent)->split) {
        tree_refit(tree, node->parent);
        return;
    }
    // Above the first bit that has changed, its path is as it was.
    const uint32_t top = tree_climb(tree, tree_detach(tree, leaf), split);
    (void)tree_attach(tree, leaf, &code, tree_descend(tree, top, &code));
}
