// Sounds, flames and lights, from what the driver does and how the rear wheels turn.
#ifndef KPI_CUES_CUES_H
#define KPI_CUES_CUES_H

#include "driveline/driver.h"
#include "kingpin/cues.h"

// Only what has a memory is worked out in the step; the rest follows from it when it is read.
struct kpi_cues {
    struct kpi_slot slot;
    float rear_spin;
    float flame_charge;
    uint32_t flames;
    float squeal_pitch;
    float squeal_volume;
    kp_cues_def def;
};

// The vehicle at the end of a step.
struct kpi_cue_senses {
    float speed;        // m/s
    float rear_spin;    // rad/s: the rear wheels' mean.
    float rear_sliding; // m/s: the sum over the rear tires.
};

extern const struct kpi_layout kpi_cues_layout;
extern const struct kpi_schema kpi_cues_schema;

KPI_INLINE struct kpi_cues *kpi_cues_at(const struct kpi_pool *pool, uint32_t index)
{
    return (struct kpi_cues *)pool->records.items + index;
}

// Changes record `index`, or with KPI_NONE adds one, for which room has been reserved. Returns its
// index.
uint32_t kpi_cues_set(struct kpi_pool *pool, uint32_t index, const kp_cues_def *def);

// KPI_NONE is ignored.
void kpi_cues_remove(struct kpi_pool *pool, uint32_t index);

void kpi_cues_step(struct kpi_cues *cues, const struct kpi_driver *driver,
                   const struct kpi_cue_senses *senses, float dt);

// `cues` and `driveline` may each be null.
void kpi_cues_read(const struct kpi_cues *cues, const struct kpi_driver *driver,
                   const struct kpi_driveline *driveline, const kp_pose *chassis,
                   kp_cues_state *out);

#endif
