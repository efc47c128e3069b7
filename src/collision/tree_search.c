// Searches of a tree, by boxes and by casts.
#include "collision/tree.h"

// A queue this long is worked from its newest end, which adds at most the depth of the tree.
#define TREE_LONG_QUEUE (KPI_TREE_QUEUE - KPI_TREE_DEPTH - 4)

// The node that follows all below `index`, depth first, or KPI_NONE.
KPI_INLINE uint32_t tree_skip(const struct kpi_tree *tree, uint32_t index)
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

uint32_t kpi_tree_next(const struct kpi_tree *tree, const struct kpi_box *box, uint32_t leaf)
{
    uint32_t index = leaf == KPI_NONE ? tree->root : tree_skip(tree, leaf);
    while (index != KPI_NONE) {
        const struct kpi_tree_node *node = kpi_tree_at(tree, index);
        if (!kpi_box_overlaps(&node->box, box)) {
            index = tree_skip(tree, index);
        } else if (node->split == 0) {
            break;
        } else {
            index = node->child[0];
        }
    }
    return index;
}

// It queues the siblings of the nodes on the leaf's path, with the deepest last.
void kpi_tree_search_around(struct kpi_tree_search *search, const struct kpi_tree *tree,
                            uint32_t leaf)
{
    const struct kpi_tree_node *node = kpi_tree_at(tree, leaf);
    uint32_t head = KPI_TREE_QUEUE;
    search->box = node->box;
    for (uint32_t index = leaf; node->parent != KPI_NONE;) {
        const uint32_t up = node->parent;
        node = kpi_tree_at(tree, up);
        search->queue[--head] = node->child[0] ^ node->child[1] ^ index;
        index = up;
    }
    search->head = head;
    search->tail = KPI_TREE_QUEUE;
}

// Breadth first, one test does not wait for the last, and there is no branch to guess.
uint32_t kpi_tree_search_more(struct kpi_tree_search *search, const struct kpi_tree *tree,
                              uint32_t *leaves, uint32_t capacity)
{
    const struct kpi_tree_node *nodes = tree->nodes.items;
    const struct kpi_box box = search->box;
    uint32_t *queue = search->queue;
    uint32_t head = search->head;
    uint32_t tail = search->tail;
    uint32_t count = 0;
    while (head != tail && count < capacity) {
        if (tail - head > TREE_LONG_QUEUE) {
            tail--;
            queue[--head % KPI_TREE_QUEUE] = queue[tail % KPI_TREE_QUEUE];
        }
        const uint32_t index = queue[head++ % KPI_TREE_QUEUE];
        const struct kpi_tree_node *node = &nodes[index];
        const uint32_t overlaps = kpi_box_overlaps(&node->box, &box);
        const uint32_t is_inner = node->split != 0;
        queue[tail % KPI_TREE_QUEUE] = node->child[0];
        queue[(tail + 1) % KPI_TREE_QUEUE] = node->child[1];
        tail += 2 * (overlaps & is_inner);
        leaves[count] = index;
        count += overlaps & ~is_inner;
    }
    search->head = head;
    search->tail = tail;
    return count;
}

KPI_INLINE float tree_box_side(const struct kpi_box *box, uint32_t side)
{
    float value;
    memcpy(&value, (const char *)box + side * sizeof value, sizeof value);
    return value;
}

void kpi_tree_cast_aim(struct kpi_tree_cast *cast, struct kpi_box start, kp_vec3 direction)
{
    const kp_vec3 reciprocal = kpi_reciprocal(direction);
    const float reciprocals[] = {reciprocal.x, reciprocal.y, reciprocal.z};
    cast->nearest = 0;
    KPI_UNROLLED
    for (uint32_t axis = 0; axis < 3; axis++) {
        const uint32_t backward = 3 * (uint32_t)(signbit(reciprocals[axis]) != 0);
        cast->near_sides[axis] = axis + backward;
        cast->front[axis] = tree_box_side(&start, axis + 3 - backward);
        cast->back[axis] = tree_box_side(&start, axis + backward);
        cast->reciprocal[axis] = reciprocals[axis];
    }
}

// Whether the cast is in the box anywhere within `reach`, and if so from what distance.
KPI_INLINE bool tree_cast_enters(const struct kpi_tree_cast *cast, const struct kpi_box *box,
                                 float reach, float *distance)
{
    float enter = cast->nearest;
    KPI_UNROLLED
    for (uint32_t axis = 0; axis < 3; axis++) {
        const uint32_t side = cast->near_sides[axis];
        const float near = tree_box_side(box, side) - cast->front[axis];
        const float far = tree_box_side(box, 2 * axis + 3 - side) - cast->back[axis];
        enter = kpi_max(near * cast->reciprocal[axis], enter);
        reach = kpi_min(far * cast->reciprocal[axis], reach);
    }
    *distance = enter;
    return enter <= reach;
}

KPI_INLINE void tree_prefetch_children(const struct kpi_tree_node *nodes,
                                       const struct kpi_tree_node *node)
{
    for (uint32_t side = 0; side < 2; side++) {
        const struct kpi_tree_node *child = node->split != 0 ? &nodes[node->child[side]] : node;
        kpi_prefetch(child);
        kpi_prefetch(&child->split);
    }
}

uint32_t kpi_tree_cast_next(struct kpi_tree_cast *cast, const struct kpi_tree *tree, float reach)
{
    const struct kpi_tree_node *nodes = tree->nodes.items;
    uint32_t count = cast->count;
    while (count > 0) {
        if (cast->stack[--count].distance > reach) {
            continue;
        }
        for (const struct kpi_tree_node *node = &nodes[cast->stack[count].node];;) {
            if (node->split == 0) {
                cast->count = count;
                return node->child[0];
            }
            const uint32_t a = node->child[0];
            const uint32_t b = node->child[1];
            tree_prefetch_children(nodes, &nodes[a]);
            tree_prefetch_children(nodes, &nodes[b]);
            float to_a;
            float to_b;
            const bool meets_a = tree_cast_enters(cast, &nodes[a].box, reach, &to_a);
            const bool meets_b = tree_cast_enters(cast, &nodes[b].box, reach, &to_b);
            if (meets_a && meets_b) {
                const bool a_first = to_a <= to_b;
                cast->stack[count].distance = kpi_max(to_a, to_b);
                cast->stack[count++].node = a_first ? b : a;
                node = &nodes[a_first ? a : b];
            } else if (meets_a || meets_b) {
                node = &nodes[meets_a ? a : b];
            } else {
                break;
            }
        }
    }
    cast->count = 0;
    return KPI_NONE;
}
