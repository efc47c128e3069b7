// The order in which the kernel takes the beams.
//
// A wheel has one or two layers of nodes: a tire, and perhaps a rim. Most of its beams repeat
// around a layer, from each node to the next, to the hub, and so on. Such a run is a beam batch,
// and has a slot for each node of the layer. Its ends lie side by side, so that lanes need not pick
// them out.
//
//   | beam batches with stops | loose beams with stops, plain loose beams | plain beam batches |
//
// Each part is padded. A slot without a beam joins the first spare row to itself.
#ifndef KPI_SOFTBODY_SLOTS_H
#define KPI_SOFTBODY_SLOTS_H

#include "softbody/body.h"

// A beam batch's key is its layer times KPI_BEAM_BATCH_ENDS, plus where it ends. Below the hubs,
// that is a layer times KPI_BEAM_BATCH_SHIFTS, plus how many nodes further around.
enum {
    KPI_BEAM_BATCH_SHIFTS = 4,
    KPI_BEAM_BATCH_TO_OWN_HUB = 2 * KPI_BEAM_BATCH_SHIFTS,
    KPI_BEAM_BATCH_TO_OTHER_HUB,
    KPI_BEAM_BATCH_ENDS,
    KPI_BEAM_BATCH_KEYS = 2 * KPI_BEAM_BATCH_ENDS
};

// The keys that a wheel of this kind can have, as bits.
uint32_t kpi_beam_batches_possible(const kp_node_wheel_def *wheel);

// How many slots the beam batches of all wheels take: the plain ones, or those with stops.
uint32_t kpi_beam_batch_slots(const struct kpi_soft *soft, bool stopped);

// Sets the body's counts of slots.
void kpi_slots_count(struct kpi_soft_body *body, const kp_soft_model *model);

// Gives each wheel its beam batches, and each beam its slot.
void kpi_slots_arrange(const struct kpi_soft *soft, const kp_soft_model *model);

#endif
