// The two stages that soft bodies add to a step: one before the rigid bodies' and one after.
#ifndef KPI_SOFTBODY_STEP_H
#define KPI_SOFTBODY_STEP_H

#include "softbody/group.h"

void kpi_softs_init(struct kpi_softs *softs, struct kpi_soft_store *store,
                    struct kpi_memory *memory);
void kpi_softs_free(struct kpi_softs *softs, struct kpi_memory *memory);

// Takes the soft bodies through the step, and leaves their impulses on the rigid bodies.
void kpi_softs_advance(const struct kpi_soft_step *step);

// Collects what rigid wheels did to them, and brings the stand-ins up to date. Applied forces last
// until the `last` step of a call. Returns false if work was dropped for lack of memory.
bool kpi_softs_settle(const struct kpi_soft_step *step, bool last);

#endif
