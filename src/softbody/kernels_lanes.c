#include "softbody/kernels.h"

#include "softbody/rows_lanes.h"

#define SHORTEST_SQUARED 1e-12F // m^2: a shorter beam has no direction.
#define ROW_FLOATS 4U

// Beams go through in batches, stage by stage. One pass would be a chain of dependent operations
// too long for a processor to overlap with the next.
enum {
    BEAM_BATCH = 256
};

struct beam_batch {
    lanes3 span[BEAM_BATCH / KPI_WIDTH];
    lanes squared[BEAM_BATCH / KPI_WIDTH];
    lanes closing[BEAM_BATCH / KPI_WIDTH]; // The span times its rate of change.
    lanes pull[BEAM_BATCH / KPI_WIDTH];    // Tension over length.
};

static lanes overload_beams(const struct kpi_soft *soft, uint32_t slot, uint32_t which,
                            lanes stretch, lanes tension)
{
    float stretches[KPI_WIDTH];
    float tensions[KPI_WIDTH];
    l_store(stretches, stretch);
    l_store(tensions, tension);
    for (; which != 0; which &= which - 1) {
        const uint32_t lane = kpi_lowest_bit(which);
        if (slot + lane < soft->body->counts.beams) {
            tensions[lane] = kpi_beam_overload(soft, slot + lane, stretches[lane], tensions[lane]);
        }
    }
    return l_load(tensions);
}

KPI_INLINE lanes beam_pull(const struct kpi_soft *soft, const struct kpi_beam_slots *slots,
                           uint32_t slot, bool stopped, lanes squared, lanes closing)
{
    const lanes length = l_sqrt(l_at_least(squared, SHORTEST_SQUARED));
    const lanes inverse = l_inverse(length);
    const lanes rest = l_load(slots->rest + slot);
    const lanes stretch = l_sub(length, rest);
    lanes spring = l_load(slots->spring + slot);
    lanes damping = l_load(slots->damping + slot);
    uint32_t overloaded = 0;
    if (stopped) {
        const lanes past = l_max(l_sub_mul(stretch, l_load(slots->high + slot), rest),
                                 l_sub(l_mul(l_load(slots->low + slot), rest), stretch));
        const lanes share = l_clamp(l_mul(past, l_load(slots->ramp + slot)), l_zero(), l_one());
        spring = l_add_mul(spring, l_sub(l_load(slots->stop_spring + slot), spring), share);
        damping = l_add_mul(damping, l_sub(l_load(slots->stop_damping + slot), damping), share);
        overloaded = l_bits(l_less(l_load(slots->snap + slot), stretch));
    }
    lanes tension = l_add_mul(l_mul(spring, stretch), damping, l_mul(closing, inverse));
    overloaded |= l_bits(l_less(l_load(slots->gate + slot), l_abs(tension)));
    if (overloaded != 0) {
        tension = overload_beams(soft, slot, overloaded, stretch, tension);
    }
    return l_mul(tension, inverse);
}

static void pair_rows(const struct kpi_soft *soft, struct kpi_row_pair *pairs)
{
    const struct kpi_row *position = soft->position;
    const struct kpi_row *velocity = soft->velocity;
    for (size_t i = 0, spare = soft->body->counts.nodes; i <= spare; i += 2) {
        l_pair_two_rows(position + i, velocity + i, pairs + i);
    }
}

static void pull_beams(const struct kpi_soft *soft, const struct kpi_row_pair *pairs,
                       struct kpi_row *forces)
{
    const struct kpi_beam_slots slots = soft->slots;
    const uint32_t count = soft->body->slot_count;
    const uint32_t stopped = soft->body->stopped_slots;
    struct beam_batch batch;
    for (uint32_t first = 0; first < count; first += BEAM_BATCH) {
        const size_t blocks = kpi_min_u32(count - first, BEAM_BATCH) / KPI_WIDTH;
        const uint32_t *a = soft->slots.end_a + first;
        const uint32_t *b = soft->slots.end_b + first;
        for (size_t i = 0; i < blocks; i++) {
            lanes3 span;
            lanes3 rate;
            l3_between_pairs(pairs, a + i * KPI_WIDTH, b + i * KPI_WIDTH, &span, &rate);
            batch.span[i] = span;
            batch.squared[i] = l3_dot(span, span);
            batch.closing[i] = l3_dot(span, rate);
        }
        for (uint32_t i = 0; i < blocks; i++) {
            const uint32_t slot = first + i * KPI_WIDTH;
            batch.pull[i] =
                beam_pull(soft, &slots, slot, slot < stopped, batch.squared[i], batch.closing[i]);
        }
        for (size_t i = 0; i < blocks; i++) {
            l3_exchange(forces, a + i * KPI_WIDTH, b + i * KPI_WIDTH,
                        l3_scale(batch.span[i], batch.pull[i]));
        }
    }
}

KPI_INLINE lanes3 load_levers(const float *levers)
{
    return (lanes3){l_load(levers), l_load(levers + KPI_SOFT_PADDING),
                    l_load(levers + 2 * KPI_SOFT_PADDING)};
}

static void measure_rings(const struct kpi_row_pair *pairs, struct kpi_ring_block *block,
                          uint32_t count)
{
    for (uint32_t ring = 0; ring < count; ring += KPI_WIDTH) {
        lanes3 span;
        lanes3 rate;
        l3_between_pairs(pairs, block->axle[0] + ring, block->axle[1] + ring, &span, &rate);
        const lanes3 axis = l3_unit(span);
        const uint32_t *nodes = block->nodes + ring;
        const float *masses = block->masses + ring;
        float *levers = block->levers + ring;
        lanes inertia = l_zero();
        lanes momentum = l_zero();
        for (uint32_t left = block->rays; left > 0; left--) {
            l3_between_pairs(pairs, block->hub + ring, nodes, &span, &rate);
            const lanes3 way = l3_cross(axis, span);
            const lanes3 lever = l3_scale(way, l_load(masses));
            inertia = l_add(inertia, l3_dot(lever, way));
            momentum = l_add(momentum, l3_dot(lever, rate));
            l_store(levers, lever.x);
            l_store(levers + KPI_SOFT_PADDING, lever.y);
            l_store(levers + 2 * KPI_SOFT_PADDING, lever.z);
            nodes += KPI_SOFT_PADDING;
            masses += KPI_SOFT_PADDING;
            levers += 3 * KPI_SOFT_PADDING;
        }
        l_store(block->inertia + ring, inertia);
        l_store(block->momentum + ring, momentum);
    }
}

static void turn_rings(const struct kpi_ring_block *block, uint32_t count, struct kpi_row *forces)
{
    for (uint32_t ring = 0; ring < count; ring += KPI_WIDTH) {
        const lanes acceleration = l_load(block->acceleration + ring);
        const uint32_t *nodes = block->nodes + ring;
        const float *levers = block->levers + ring;
        lanes3 reaction = l3_zero();
        for (uint32_t left = block->rays; left > 0; left--) {
            const lanes3 force = l3_scale(load_levers(levers), acceleration);
            l3_exchange(forces, nodes, NULL, force);
            reaction = l3_sub(reaction, force);
            nodes += KPI_SOFT_PADDING;
            levers += 3 * KPI_SOFT_PADDING;
        }
        l3_exchange(forces, block->hub + ring, NULL, reaction);
    }
}

// The rows are taken as one run of floats, since each part is treated alike.
static void accelerate_nodes(const struct kpi_soft *soft, struct kpi_row *forces,
                             const struct kpi_row *steady, float h)
{
    float *velocity = (float *)soft->velocity;
    float *force = (float *)forces;
    const float *mobility = (const float *)soft->mobility;
    const size_t count = (size_t)soft->body->counts.nodes * ROW_FLOATS;
    for (size_t i = 0; i < count; i += KPI_WIDTH) {
        const lanes change = l_mul(l_load(force + i), l_scale(l_load(mobility + i), h));
        l_store(velocity + i, l_flush(l_add(l_load(velocity + i), change)));
        l_store(force + i, l_load((const float *)steady + i));
    }
}

// A slow node moves by less than its position can show, so what is rounded off is kept for later.
static void move_nodes(const struct kpi_soft *soft, float h)
{
    float *position = (float *)soft->position;
    float *residue = (float *)soft->residue;
    const float *velocity = (const float *)soft->velocity;
    const size_t count = (size_t)soft->body->counts.nodes * ROW_FLOATS;
    for (size_t i = 0; i < count; i += KPI_WIDTH) {
        const lanes before = l_load(position + i);
        const lanes due = l_add(l_load(residue + i), l_scale(l_load(velocity + i), h));
        const lanes after = l_add(before, due);
        l_store(position + i, after);
        l_store(residue + i, l_sub(due, l_sub(after, before)));
    }
}

static uint32_t spend_clearance(const struct kpi_soft *soft, float *clearances, float time,
                                float more, uint32_t *spent)
{
    static const uint32_t in_order[KPI_SOFT_PADDING] = {0,   16,  32,  48,  64,  80,  96,  112,
                                                        128, 144, 160, 176, 192, 208, 224, 240};
    const uint32_t nodes = soft->body->counts.nodes;
    const uint32_t all = l_bits(l_positive(l_one()));
    uint32_t count = 0;
    for (uint32_t first = 0; first < nodes; first += KPI_WIDTH) {
        const lanes speed = l3_length(l3_of_rows(soft->velocity + first, in_order));
        if (l_bits(l_less(speed, l_set(KPI_SOFT_FASTEST))) != all) {
            return KPI_NONE;
        }
        const lanes left = l_sub(l_load(clearances + first), l_line(more, time, speed));
        l_store(clearances + first, left);
        for (uint32_t which = l_bits(l_at_most(left, l_zero())); which != 0; which &= which - 1) {
            spent[count] = first + kpi_lowest_bit(which);
            count += spent[count] < nodes;
        }
    }
    return count;
}

const struct kpi_soft_kernels KPI_ON_LANES(kpi_soft_kernels) = {
    pair_rows,        pull_beams, measure_rings,  turn_rings,
    accelerate_nodes, move_nodes, spend_clearance};
