#include "softbody/kernels.h"

#include "math/lanes.h"

#if KPI_WIDTH <= KPI_SOFT_PADDING

#include "softbody/rings_lanes.h"

#define ROW_FLOATS 4U
#define WIDE ((size_t)KPI_WIDTH)

// The slots from `first` to `end` are one batch.
static void pull_loose_batch(const struct kpi_soft *soft, const struct kpi_soft_work *work,
                             uint32_t first, uint32_t end)
{
    const struct kpi_row_pair *pairs = work->pairs;
    struct kpi_row *forces = work->forces;
    const uint32_t *a = soft->slots.end_a;
    const uint32_t *b = soft->slots.end_b;
    float *beams = work->batch;
    for (size_t slot = first; slot < end; slot += KPI_SOFT_PADDING, beams += KPI_BATCH_BLOCK) {
        for (size_t lane = 0; lane < KPI_SOFT_PADDING; lane += KPI_WIDTH) {
            lanes3 span;
            lanes3 rate;
            l3_between_pairs(pairs, a + slot + lane, b + slot + lane, &span, &rate);
            measure_beams(beams + lane, span, rate);
        }
    }
    const size_t plain = kpi_min_u32(kpi_max_u32(first, soft->body->stopped_slots), end);
    beams = work->batch;
    tense_stopped_beams(soft, first, plain, beams);
    tense_plain_beams(soft, plain, end,
                      beams + (plain - first) / KPI_SOFT_PADDING * KPI_BATCH_BLOCK);
    for (size_t slot = first; slot < end; slot += KPI_SOFT_PADDING, beams += KPI_BATCH_BLOCK) {
        for (size_t lane = 0; lane < KPI_SOFT_PADDING; lane += KPI_WIDTH) {
            l3_exchange(forces, a + slot + lane, b + slot + lane, beam_forces(beams + lane));
        }
    }
}

static void pull_loose_beams(const struct kpi_soft *soft, const struct kpi_soft_work *work)
{
    const struct kpi_row *position = soft->position;
    const struct kpi_row *velocity = soft->velocity;
    struct kpi_row_pair *pairs = work->pairs;
    for (size_t i = 0, paired = work->paired; i < paired; i += 2) {
        l_pair_two_rows(position + i, velocity + i, pairs + i);
    }
    for (uint32_t first = work->first_loose; first < work->end_loose; first += KPI_LOOSE_BATCH) {
        pull_loose_batch(soft, work, first, kpi_min_u32(first + KPI_LOOSE_BATCH, work->end_loose));
    }
}

KPI_INLINE void accelerate_floats(float *velocity, float *force, const float *steady,
                                  const float *mobility, size_t i, float h)
{
    const lanes change = l_mul(l_load(force + i), l_scale(l_load(mobility + i), h));
    l_store(velocity + i, l_flush(l_add(l_load(velocity + i), change)));
    l_store(force + i, l_load(steady + i));
}

// The rows are taken as one run of floats, since each part is treated alike.
static void accelerate_nodes(const struct kpi_soft *soft, const struct kpi_soft_work *work, float h)
{
    float *velocity = (float *)soft->velocity;
    float *force = (float *)work->forces;
    const float *steady = (const float *)work->steady;
    const float *mobility = (const float *)soft->mobility;
    const size_t count = (size_t)soft->body->counts.nodes * ROW_FLOATS;
    for (size_t i = 0; i < count; i += ROW_FLOATS * WIDE) {
        accelerate_floats(velocity, force, steady, mobility, i, h);
        accelerate_floats(velocity, force, steady, mobility, i + WIDE, h);
        accelerate_floats(velocity, force, steady, mobility, i + 2 * WIDE, h);
        accelerate_floats(velocity, force, steady, mobility, i + 3 * WIDE, h);
    }
}

// A slow node moves by less than its position can show, so what is rounded off is kept for later.
KPI_INLINE void move_floats(float *position, float *residue, const float *velocity, size_t i,
                            float h)
{
    const lanes before = l_load(position + i);
    const lanes due = l_add(l_load(residue + i), l_scale(l_load(velocity + i), h));
    const lanes after = l_add(before, due);
    l_store(position + i, after);
    l_store(residue + i, l_sub(due, l_sub(after, before)));
}

static void move_nodes(const struct kpi_soft *soft, float h)
{
    float *position = (float *)soft->position;
    float *residue = (float *)soft->residue;
    const float *velocity = (const float *)soft->velocity;
    const size_t count = (size_t)soft->body->counts.nodes * ROW_FLOATS;
    for (size_t i = 0; i < count; i += ROW_FLOATS * WIDE) {
        move_floats(position, residue, velocity, i, h);
        move_floats(position, residue, velocity, i + WIDE, h);
        move_floats(position, residue, velocity, i + 2 * WIDE, h);
        move_floats(position, residue, velocity, i + 3 * WIDE, h);
    }
}

static void clear_box(const struct kpi_soft *soft, float *clearances, const struct kpi_box *box,
                      float margin)
{
    for (uint32_t i = 0; i < soft->body->counts.nodes; i += KPI_WIDTH) {
        const lanes3 place = l3_of_rows(soft->position + i);
        const lanes3 under = l3_sub(l3_set(box->low), place);
        const lanes3 over = l3_sub(place, l3_set(box->high));
        const lanes outside =
            l_max(l_max(l_max(under.x, over.x), l_max(under.y, over.y)), l_max(under.z, over.z));
        l_store(clearances + i, l_min(l_load(clearances + i), l_offset(outside, -margin)));
    }
}

static void clear_plane(const struct kpi_soft *soft, float *clearances, kp_vec3 point,
                        kp_vec3 normal, float margin)
{
    for (uint32_t i = 0; i < soft->body->counts.nodes; i += KPI_WIDTH) {
        const lanes height =
            l3_dot(l3_sub(l3_of_rows(soft->position + i), l3_set(point)), l3_set(normal));
        l_store(clearances + i, l_min(l_load(clearances + i), l_offset(height, -margin)));
    }
}

static kp_vec3 find_extent(const struct kpi_soft *soft, kp_vec3 center,
                           const struct kpi_matrix *axes)
{
    static const float places[KPI_SOFT_PADDING] = {0, 1, 2, 3, 4, 5, 6, 7};
    const lanes3x3 wide = {l3_set(axes->x), l3_set(axes->y), l3_set(axes->z)};
    const uint32_t nodes = soft->body->counts.nodes;
    lanes3 most = l3_zero();
    for (uint32_t i = 0; i < nodes; i += KPI_WIDTH) {
        const lanes3 arm =
            l3_unapply(&wide, l3_sub(l3_of_rows(soft->position + i), l3_set(center)));
        most = l3_select(l_less(l_load(places), l_set((float)(nodes - i))),
                         (lanes3){l_max(most.x, l_abs(arm.x)), l_max(most.y, l_abs(arm.y)),
                                  l_max(most.z, l_abs(arm.z))},
                         most);
    }
    float parts[3 * KPI_WIDTH];
    l3_store_parts(parts, WIDE, most);
    kp_vec3 half = KPI_ZERO;
    for (size_t lane = 0; lane < WIDE; lane++) {
        half = kpi_upper(half, (kp_vec3){parts[lane], parts[WIDE + lane], parts[2 * WIDE + lane]});
    }
    return half;
}

static uint32_t spend_clearance(const struct kpi_soft *soft, float *clearances, float time,
                                float more, uint32_t *spent)
{
    const uint32_t nodes = soft->body->counts.nodes;
    const uint32_t all = l_bits(l_positive(l_one()));
    uint32_t count = 0;
    for (uint32_t first = 0; first < nodes; first += KPI_WIDTH) {
        const lanes speed = l3_length(l3_of_rows(soft->velocity + first));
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
    pull_loose_beams, spread_ring, pull_ring,   accelerate_nodes, move_nodes,
    clear_box,        clear_plane, find_extent, spend_clearance};

#endif
