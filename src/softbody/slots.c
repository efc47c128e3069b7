#include "softbody/slots.h"

#include "softbody/beams.h"

// Where a beam would lie in the beam batches of a wheel.
struct batch_place {
    uint32_t key; // KPI_NONE if nowhere.
    uint32_t lane;
};

// The plain beam batches of a wheel, or those with stops.
struct batch_plan {
    uint32_t keys;
    uint32_t slots;
    uint32_t beams;
};

static struct batch_place place_from_node(const kp_node_wheel_def *wheel, uint32_t near,
                                          uint32_t far)
{
    const uint32_t around = 2 * wheel->rays;
    const uint32_t from = near - wheel->first_node;
    const uint32_t to = far - wheel->first_node;
    if (from >= kpi_wheel_node_count(wheel)) {
        return (struct batch_place){KPI_NONE, 0};
    }
    const struct batch_place start = {from / around * KPI_BEAM_BATCH_ENDS, from % around};
    if (far == wheel->node_a || far == wheel->node_b) {
        const bool own = (far == wheel->node_a) == (from % 2 == 0);
        return (struct batch_place){
            start.key + (own ? KPI_BEAM_BATCH_TO_OWN_HUB : KPI_BEAM_BATCH_TO_OTHER_HUB),
            start.lane};
    }
    const uint32_t shift = (to % around + around - start.lane) % around;
    if (to >= kpi_wheel_node_count(wheel) || shift >= KPI_BEAM_BATCH_SHIFTS) {
        return (struct batch_place){KPI_NONE, 0};
    }
    return (struct batch_place){start.key + to / around * KPI_BEAM_BATCH_SHIFTS + shift,
                                start.lane};
}

static struct batch_place place_in_wheel(const kp_node_wheel_def *wheel, const kp_beam_def *beam)
{
    const struct batch_place forward = place_from_node(wheel, beam->node_a, beam->node_b);
    const struct batch_place back = place_from_node(wheel, beam->node_b, beam->node_a);
    return forward.key <= back.key ? forward : back;
}

// A beam batch pays if at least half its slots have a beam. Of two beams in one place, one stays
// loose.
static struct batch_plan plan_batches(const kp_soft_model *model, const kp_node_wheel_def *wheel,
                                      bool stopped, uint32_t barred)
{
    uint8_t taken[KPI_BEAM_BATCH_KEYS][2 * KP_MAX_WHEEL_RAYS / 8] = {{0}};
    uint32_t counts[KPI_BEAM_BATCH_KEYS] = {0};
    for (uint32_t i = 0; i < model->parts[KPI_PART_BEAMS].count; i++) {
        const kp_beam_def *beam = kpi_model_beam(model, i);
        const struct batch_place place = place_in_wheel(wheel, beam);
        if (place.key != KPI_NONE && (beam->kind != KP_BEAM_PLAIN) == stopped) {
            uint8_t *byte = &taken[place.key][place.lane / 8];
            counts[place.key] += (*byte >> place.lane % 8 & 1) == 0;
            *byte |= (uint8_t)(1U << place.lane % 8);
        }
    }
    const uint32_t length = kpi_soft_padded(2 * wheel->rays);
    struct batch_plan plan = {0};
    for (uint32_t key = 0; key < KPI_BEAM_BATCH_KEYS; key++) {
        if (2 * counts[key] >= length && (barred >> key & 1) == 0) {
            plan.keys |= 1U << key;
            plan.slots += length;
            plan.beams += counts[key];
        }
    }
    return plan;
}

// `plans` are of the plain beam batches and of those with stops. No key is in both.
static void plan_wheel(const kp_soft_model *model, uint32_t index, struct batch_plan *plans)
{
    const kp_node_wheel_def *wheel = kpi_array_at(&model->parts[KPI_PART_WHEELS], index);
    plans[0] = plan_batches(model, wheel, false, 0);
    plans[1] = plan_batches(model, wheel, true, plans[0].keys);
}

uint32_t kpi_beam_batches_possible(const kp_node_wheel_def *wheel)
{
    const uint32_t one_layer =
        ((1U << KPI_BEAM_BATCH_SHIFTS) - 1) | 3U << KPI_BEAM_BATCH_TO_OWN_HUB;
    return wheel->kind == KP_NODE_WHEEL_SPOKED ? one_layer : (1U << KPI_BEAM_BATCH_KEYS) - 1;
}

uint32_t kpi_beam_batch_slots(const struct kpi_soft *soft, bool stopped)
{
    uint32_t slots = 0;
    for (uint32_t i = 0; i < soft->body->counts.wheels; i++) {
        const struct kpi_node_wheel *wheel = &soft->wheels[i];
        slots += kpi_bit_count(wheel->batches[stopped]) * kpi_soft_padded(2 * wheel->def.rays);
    }
    return slots;
}

void kpi_slots_count(struct kpi_soft_body *body, const kp_soft_model *model)
{
    uint32_t loose[2] = {0, 0}; // Plain, and with stops.
    uint32_t stranded[2] = {0, 0};
    for (uint32_t i = 0; i < body->counts.beams; i++) {
        loose[kpi_model_beam(model, i)->kind != KP_BEAM_PLAIN]++;
    }
    for (uint32_t i = 0; i < body->counts.wheels; i++) {
        struct batch_plan plans[2];
        plan_wheel(model, i, plans);
        for (uint32_t kind = 0; kind < 2; kind++) {
            loose[kind] -= plans[kind].beams;
            stranded[kind] += plans[kind].slots;
        }
    }
    // Plain beams fill up the last block of those with stops.
    body->stopped_slots = stranded[1] + kpi_soft_padded(loose[1]);
    body->slot_count = stranded[1] + kpi_soft_padded(loose[1] + loose[0]) + stranded[0];
}

static void seat_beam(const struct kpi_soft *soft, uint32_t index, uint32_t slot)
{
    struct kpi_beam *beam = &soft->beams[index];
    beam->slot = slot;
    soft->slots.beam[slot] = index;
    soft->slots.end_a[slot] = beam->def.node_a * (uint32_t)sizeof(struct kpi_row);
    soft->slots.end_b[slot] = beam->def.node_b * (uint32_t)sizeof(struct kpi_row);
}

// These two start at `slot`, and return the one after their last.
static uint32_t seat_batches(const struct kpi_soft *soft, const struct kpi_node_wheel *wheel,
                             bool stopped, uint32_t slot)
{
    const uint32_t keys = wheel->batches[stopped];
    const uint32_t length = kpi_soft_padded(2 * wheel->def.rays);
    for (uint32_t i = 0; i < soft->body->counts.beams; i++) {
        const kp_beam_def *beam = &soft->beams[i].def;
        const struct batch_place place = place_in_wheel(&wheel->def, beam);
        if (place.key == KPI_NONE || (beam->kind != KP_BEAM_PLAIN) != stopped ||
            (keys >> place.key & 1) == 0) {
            continue;
        }
        const uint32_t before = kpi_bit_count(keys & ((1U << place.key) - 1));
        const uint32_t seat = slot + before * length + place.lane;
        if (kpi_slot_is_empty(soft, seat)) {
            seat_beam(soft, i, seat);
        }
    }
    return slot + kpi_bit_count(keys) * length;
}

static uint32_t seat_loose_beams(const struct kpi_soft *soft, bool stopped, uint32_t slot)
{
    for (uint32_t i = 0; i < soft->body->counts.beams; i++) {
        const struct kpi_beam *beam = &soft->beams[i];
        if (beam->slot == KPI_NONE && (beam->def.kind != KP_BEAM_PLAIN) == stopped) {
            seat_beam(soft, i, slot++);
        }
    }
    return slot;
}

void kpi_slots_arrange(const struct kpi_soft *soft, const kp_soft_model *model)
{
    const struct kpi_soft_body *body = soft->body;
    for (uint32_t slot = 0; slot < body->slot_count; slot++) {
        soft->slots.end_a[slot] = soft->slots.end_b[slot] =
            body->counts.nodes * (uint32_t)sizeof(struct kpi_row);
        kpi_slot_silence(soft, slot);
    }
    for (uint32_t i = 0; i < body->counts.beams; i++) {
        soft->beams[i].slot = KPI_NONE;
    }
    uint32_t first_loose = 0;
    for (uint32_t i = 0; i < body->counts.wheels; i++) {
        struct kpi_node_wheel *wheel = &soft->wheels[i];
        struct batch_plan plans[2];
        plan_wheel(model, i, plans);
        wheel->batches[0] = plans[0].keys;
        wheel->batches[1] = plans[1].keys;
        first_loose = seat_batches(soft, wheel, true, first_loose);
    }
    uint32_t slot = body->slot_count - kpi_beam_batch_slots(soft, false);
    for (uint32_t i = 0; i < body->counts.wheels; i++) {
        slot = seat_batches(soft, &soft->wheels[i], false, slot);
    }
    (void)seat_loose_beams(soft, false, seat_loose_beams(soft, true, first_loose));
    for (uint32_t i = 0; i < body->counts.actuators; i++) {
        struct kpi_beam *beam = &soft->beams[soft->actuators[i].def.beam];
        beam->def.yield = 0;
        soft->actuators[i].slot = beam->slot;
    }
}
