// Lays out what the kernels work in.
#include "softbody/kernels.h"
#include "softbody/slots.h"

// What all the wheels of a body share.
struct ring_stock {
    float *blocks;
    float *batch;
    uint32_t slots[2]; // The next of plain beam batches, and of those with stops.
};

static size_t blocks_around(const kp_node_wheel_def *def)
{
    return kpi_soft_padded(2 * def->rays) / KPI_SOFT_PADDING;
}

static size_t batch_blocks(const struct kpi_node_wheel *wheel)
{
    return kpi_bit_count(wheel->batches[0] | wheel->batches[1]) * blocks_around(&wheel->def);
}

// Gives the beam batches of these keys their places in the batch, from `beams` on.
static struct kpi_stretch *list_batches(struct kpi_ring *ring, uint32_t keys, size_t length,
                                        float *beams, struct kpi_stretch *stretch)
{
    for (; keys != 0; keys &= keys - 1, beams += length * KPI_BATCH_BLOCK) {
        struct kpi_layer *near = &ring->layers[kpi_lowest_bit(keys) / KPI_BEAM_BATCH_ENDS];
        const uint32_t end = kpi_lowest_bit(keys) % KPI_BEAM_BATCH_ENDS;
        if (end >= KPI_BEAM_BATCH_TO_OWN_HUB) {
            near->spokes[end - KPI_BEAM_BATCH_TO_OWN_HUB] = beams;
            continue;
        }
        float *far = ring->layers[end / KPI_BEAM_BATCH_SHIFTS].first + end % KPI_BEAM_BATCH_SHIFTS;
        for (size_t i = 0; i < length; i++) {
            *stretch++ =
                (struct kpi_stretch){near->first + i * KPI_RING_BLOCK, far + i * KPI_RING_BLOCK,
                                     beams + i * KPI_BATCH_BLOCK};
        }
    }
    return stretch;
}

static bool load_ring(struct kpi_ring *ring, const struct kpi_soft *soft,
                      const struct kpi_node_wheel *wheel, struct ring_stock *stock,
                      struct kpi_arena *arena)
{
    const kp_node_wheel_def *def = &wheel->def;
    const uint32_t around = 2 * def->rays;
    const size_t length = blocks_around(def);
    struct kpi_stretch *stretches = kpi_arena_take(arena, batch_blocks(wheel), sizeof *stretches);
    float *masses = kpi_arena_take(arena, length * KPI_SOFT_PADDING, sizeof *masses);
    if (arena->failed) {
        return false;
    }
    for (uint32_t i = 0; i < length * KPI_SOFT_PADDING; i++) {
        masses[i] = i < around ? soft->nodes[kpi_wheel_first_tire_node(def) + i].def.mass : 0;
    }
    *ring = (struct kpi_ring){.layer_count = def->kind == KP_NODE_WHEEL_SPOKED ? 1 : 2,
                              .used = around % KPI_SOFT_PADDING,
                              .hubs = {def->node_a, def->node_b},
                              .stretches = stretches};
    for (size_t i = 0; i < ring->layer_count; i++) {
        float *first = stock->blocks + i * length * KPI_RING_BLOCK;
        ring->layers[i] = (struct kpi_layer){.first_node = def->first_node + i * around,
                                             .first = first,
                                             .last = first + (length - 1) * KPI_RING_BLOCK,
                                             .masses = i + 1 == ring->layer_count ? masses : NULL};
    }
    float *beams = stock->batch;
    for (uint32_t i = 0; i < 2; i++) {
        const size_t blocks = kpi_bit_count(wheel->batches[i]) * length;
        ring->batches[i] = beams;
        ring->first_slots[i] = stock->slots[i];
        ring->end_slots[i] = stock->slots[i] += (uint32_t)blocks * KPI_SOFT_PADDING;
        stretches = list_batches(ring, wheel->batches[i], length, beams, stretches);
        beams += blocks * KPI_BATCH_BLOCK;
    }
    ring->stretches_end = stretches;
    return true;
}

static bool load_rings(struct kpi_soft_work *work, const struct kpi_soft *soft,
                       struct kpi_arena *arena)
{
    const uint32_t count = soft->body->counts.wheels;
    uint32_t around = 0;
    uint32_t batch = KPI_LOOSE_BATCH / KPI_SOFT_PADDING;
    for (uint32_t i = 0; i < count; i++) {
        around = kpi_max_u32(around, (uint32_t)blocks_around(&soft->wheels[i].def));
        batch = kpi_max_u32(batch, (uint32_t)batch_blocks(&soft->wheels[i]));
    }
    struct ring_stock stock = {.slots = {work->end_loose, 0}};
    stock.blocks = kpi_arena_take(arena, around, sizeof(float[2][KPI_RING_BLOCK]));
    stock.batch = work->batch = kpi_arena_take(arena, batch, sizeof(float[KPI_BATCH_BLOCK]));
    bool loaded = !arena->failed;
    for (uint32_t i = 0; i < count && loaded; i++) {
        loaded = load_ring(&work->rings[i], soft, &soft->wheels[i], &stock, arena);
    }
    return loaded;
}

bool kpi_soft_work_load(struct kpi_soft_work *work, const struct kpi_soft *soft,
                        struct kpi_arena *arena)
{
    const struct kpi_soft_body *body = soft->body;
    work->forces = kpi_arena_take(arena, soft->row_count, sizeof *work->forces);
    work->steady = kpi_arena_take(arena, soft->row_count, sizeof *work->steady);
    work->pairs = kpi_arena_take(arena, soft->row_count, sizeof *work->pairs);
    work->rings = kpi_arena_take(arena, body->counts.wheels, sizeof *work->rings);
    if (arena->failed) {
        return false;
    }
    work->first_loose = kpi_beam_batch_slots(soft, true);
    work->end_loose = body->slot_count - kpi_beam_batch_slots(soft, false);
    uint32_t last = 0;
    for (uint32_t slot = work->first_loose; slot < work->end_loose; slot++) {
        if (!kpi_slot_is_empty(soft, slot)) {
            last = kpi_max_u32(last, kpi_max_u32(soft->slots.end_a[slot], soft->slots.end_b[slot]));
        }
    }
    work->paired = last / (uint32_t)sizeof(struct kpi_row) + 1;
    memset(&work->pairs[body->counts.nodes], 0, sizeof *work->pairs);
    return load_rings(work, soft, arena);
}
