// Casts fans of short rays. A short ray's box bounds it well, so the tree is walked by boxes: a
// fan's own as far as that has only one way to go, and then each ray's.
//
// All fans share one queue, so that a node has long been on its way from memory when it is read.
// The order changes no result: each ray keeps its nearest hit, and of equal ones the lowest tag.
#include "geometry/mesh_walk.h"

#if KPI_WIDTH <= KPI_MESH_FAN

// Past its depth the queue is taken from the end, as a stack, which bounds it.
enum {
    FAN_QUEUE = KPI_WIDTH == 1 ? 256 : 512,
    FAN_QUEUE_DEPTH = FAN_QUEUE - KPI_MESH_STACK - KPI_FAN_RAYS * KPI_MESH_FAN,
    WHOLE_FAN = KPI_FAN_RAYS
};

struct fan_visit {
    uint32_t child;
    uint16_t fan;
    uint16_t ray; // Or WHOLE_FAN.
};

struct fan_queue {
    uint32_t first;
    uint32_t end;
    struct fan_visit visits[FAN_QUEUE];
};

KPI_INLINE void fan_push(struct fan_queue *queue, const struct kpi_mesh *mesh,
                         struct fan_visit visit)
{
    walk_prefetch(mesh, visit.child);
    queue->visits[queue->end++ % FAN_QUEUE] = visit;
}

KPI_INLINE void fan_pierce(const struct kpi_mesh_leaf *leaf, const struct kpi_shear *shear,
                           struct kpi_ray_fan *fan, uint32_t ray)
{
    const kp_vec3 origin = fan->rays[ray].origin;
    const struct walk_line line = {*shear, {origin.x, origin.y, origin.z}};
    walk_ray_leaf(leaf, &line, fan->slots, true, &fan->hits[ray].distance, &fan->tags[ray],
                  &fan->hits[ray].normal);
}

// Pushes each child that the ray's box overlaps.
KPI_INLINE void fan_branch(struct fan_queue *queue, const struct kpi_ray_fan *fan,
                           const struct kpi_mesh_node *node, struct fan_visit visit)
{
    const struct kpi_box box = {fan->rays[visit.ray].low, fan->rays[visit.ray].high};
    for (uint32_t bits = walk_box_node(node, &box); bits != 0; bits &= bits - 1) {
        visit.child = node->children[kpi_lowest_bit(bits)];
        fan_push(queue, fan->mesh, visit);
    }
}

// Takes a whole fan one level down, or parts it into its rays.
KPI_INLINE void fan_descend(struct fan_queue *queue, const struct kpi_ray_fan *fan,
                            const struct kpi_box *box, struct fan_visit visit)
{
    const struct kpi_mesh_node *node = kpi_mesh_child(fan->mesh, visit.child);
    const uint32_t bits = walk_box_node(node, box);
    if (bits == 0) {
        return;
    }
    visit.child = node->children[kpi_lowest_bit(bits)];
    if ((bits & (bits - 1)) == 0 && (visit.child & KPI_MESH_LEAF) == 0) {
        fan_push(queue, fan->mesh, visit);
        return;
    }
    for (visit.ray = 0; visit.ray < fan->count; visit.ray++) {
        fan_branch(queue, fan, node, visit);
    }
}

void KPI_ON_LANES(kpi_mesh_cast_fans)(struct kpi_ray_fan *fans, uint32_t count)
{
    struct fan_queue queue;
    struct kpi_box boxes[KPI_RAYS_AT_ONCE];
    struct kpi_shear shears[KPI_RAYS_AT_ONCE];
    queue.first = queue.end = 0;
    for (uint32_t i = 0; i < count; i++) {
        struct kpi_ray_fan *fan = &fans[i];
        boxes[i] = KPI_EMPTY_BOX;
        for (uint32_t j = 0; j < fan->count; j++) {
            fan->tags[j] = KPI_NONE;
            boxes[i] =
                kpi_box_union(boxes[i], (struct kpi_box){fan->rays[j].low, fan->rays[j].high});
        }
        if (fan->count > 0) {
            shears[i] = kpi_shear_of(fan->rays[0].direction);
            queue.visits[queue.end++] = (struct fan_visit){0, (uint16_t)i, WHOLE_FAN};
        }
    }
    while (queue.first != queue.end) {
        const uint32_t place =
            queue.end - queue.first < FAN_QUEUE_DEPTH ? queue.first++ : --queue.end;
        const struct fan_visit visit = queue.visits[place % FAN_QUEUE];
        struct kpi_ray_fan *fan = &fans[visit.fan];
        if (visit.ray == WHOLE_FAN) {
            fan_descend(&queue, fan, &boxes[visit.fan], visit);
        } else if ((visit.child & KPI_MESH_LEAF) == 0) {
            fan_branch(&queue, fan, kpi_mesh_child(fan->mesh, visit.child), visit);
        } else {
            fan_pierce(kpi_mesh_child(fan->mesh, visit.child), &shears[visit.fan], fan, visit.ray);
        }
    }
}

#endif
